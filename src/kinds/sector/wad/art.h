/* A WAD's patches, wall textures and flats, in full colour. */
#ifndef DIO_SECTOR_WAD_ART_H
#define DIO_SECTOR_WAD_ART_H

#include "kinds/sector/import/import.h"
#include "kinds/sector/wad/archive.h"

typedef struct DioPatchImage {
    DioImage image;    /* no pixels if the lump is not a picture */
    int32_t left, top; /* the origin of a sprite */
    bool tried;
} DioPatchImage;

typedef struct DioWadArt {
    DioImport *import;
    DioWad *wad;
    bool absent; /* there is no palette, so this is a PWAD without its base */
    uint8_t palette[256][4];
    DioBytes patch_names;
    DioPatchImage *patches; /* for each lump */
    DIO_LIST(DioBytes) definitions;
    DioNames definition_names;
    DIO_LIST(DioPicture) found;
    DioNames found_walls, found_flats;
} DioWadArt;

/* Release it whether or not this succeeds. */
bool dio_wad_art_open(DioWadArt *art, DioWad *wad, DioImport *import);
void dio_wad_art_release(DioWadArt *art);
/* What is missing is reported once, and a stand-in is used. A wall's picture has no texture for "-". */
DioPicture dio_wad_wall_picture(DioWadArt *art, DioLumpName name);
DioPicture dio_wad_flat_picture(DioWadArt *art, DioLumpName name);

/* patch.c: a lump in Doom's picture format, or a PNG. */
const DioPatchImage *dio_wad_patch(DioWadArt *art, int32_t lump);
bool dio_is_png(DioBytes lump);

#endif
