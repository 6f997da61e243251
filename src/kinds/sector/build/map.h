/* A Build map's records while they are being read. Its x, y and angles run as ours do; its z runs down. */
#ifndef DIO_SECTOR_BUILD_MAP_H
#define DIO_SECTOR_BUILD_MAP_H

#include "kinds/sector/build/art.h"

#define DIO_BUILD_UNITS 512.0 /* along x and y, in one of ours */
#define DIO_BUILD_Z_UNITS (-8192.0)
#define DIO_BUILD_SHADES 32.0 /* from full light to black */
#define DIO_BUILD_TURN 2048.0

/* A floor or a ceiling, in our units. */
typedef struct DioBuildFlat {
    double z; /* on the sector's first wall, where a slope hinges and textures are anchored */
    DioVec2 gradient;
    uint32_t stat;
    int32_t tile, shade, x_pan, y_pan;
    int32_t bunch; /* of stacked rooms, or DIO_NONE */
} DioBuildFlat;

typedef struct DioBuildSector {
    DioVec2 hinge, hinge_direction;
    DioBuildFlat ceiling, floor;
    int32_t visibility;
} DioBuildSector;

enum { DIO_BUILD_BUNCHES = 256, DIO_BUILD_SKY = 1 };

typedef struct DioBuildMap {
    DioImport *import;
    DioBuildArt art;
    uint32_t version;
    const uint8_t *header;
    DioRecords sector_records, walls, sprites;
    DioBuildSector *sectors;
    int32_t above[DIO_BUILD_BUNCHES], below[DIO_BUILD_BUNCHES]; /* a room on each side, or DIO_NONE */
    DioTally recolored;
} DioBuildMap;

static inline DioVec2 dio_build_point(const uint8_t *record) {
    return (DioVec2){dio_i32(record) / DIO_BUILD_UNITS, dio_i32(record + 4) / DIO_BUILD_UNITS};
}

static inline double dio_build_height(const DioBuildSector *sector, const DioBuildFlat *flat, DioVec2 at) {
    return flat->z + dio_dot(flat->gradient, dio_sub(at, sector->hinge));
}

/* The light that a shade leaves. */
static inline double dio_build_light(int32_t shade) {
    return 1 - shade / DIO_BUILD_SHADES;
}

/* A pan counts 256ths of the power of two that holds the tile. */
static inline double dio_build_pan(int32_t pan, double texels) {
    return ldexp(pan / 256.0, (int)ceil(log2(texels)));
}

/* sectors.c */
void dio_build_read_sectors(DioBuildMap *map);
void dio_build_pair_bunches(DioBuildMap *map); /* once there are rooms */
void dio_build_write_room(void *context, const DioRoom *room);
/* What the room's table says: its light, and the `z` of a flat, which is at the border's first vertex. */
double dio_build_room_light(const DioBuildMap *map, const DioRoom *room);
double dio_build_room_z(const DioBuildMap *map, const DioRoom *room, bool ceiling);

/* walls.c. A side's record is its wall's number. */
void dio_build_add_sides(DioBuildMap *map);
void dio_build_write_wall(void *context, const DioSide *side);

/* sprites.c */
void dio_build_place_sprites(DioBuildMap *map);

#endif
