/* Build's tiles, from TILESnnn.ART and PALETTE.DAT, loose or in a GRP. */
#ifndef DIO_SECTOR_BUILD_ART_H
#define DIO_SECTOR_BUILD_ART_H

#include "kinds/sector/build/group.h"
#include "kinds/sector/import/import.h"

typedef struct DioArtTile {
    int32_t width, height;      /* 0 if there is no such tile */
    int32_t centre_x, centre_y; /* how far a sprite's origin is from its middle */
    size_t member, offset;
} DioArtTile;

typedef struct DioBuildArt {
    DioImport *import;
    DioMembers members; /* those that win come first */
    DIO_LIST(DioFile) opened;
    bool absent;
    uint8_t palette[256][4];
    DioArtTile *tiles;
    DioTally missing;
} DioBuildArt;

/* How a tile is shown. */
typedef struct DioTileUse {
    int32_t number;
    bool flip_x, flip_y;
    bool opaque;     /* its clear texels show their colour */
    int32_t thirds;  /* of opacity, for one that is translucent; else 0 */
    int32_t shift_x; /* it stands this many texels left of the middle of a wider picture */
} DioTileUse;

void dio_build_art_open(DioBuildArt *art, DioImport *import);
void dio_build_art_close(DioBuildArt *art); /* and reports what was missing */
/* A stand-in's size, for one that is missing. */
DioArtTile dio_build_tile(const DioBuildArt *art, int32_t number);
DioPicture dio_build_picture(DioBuildArt *art, DioTileUse use);

#endif
