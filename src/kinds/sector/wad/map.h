/* A Doom map's records while they are being read. */
#ifndef DIO_SECTOR_WAD_MAP_H
#define DIO_SECTOR_WAD_MAP_H

#include "kinds/sector/level.h"
#include "kinds/sector/wad/art.h"

#define DIO_DOOM_UNITS 32.0 /* map units, and texels, in one of ours */

typedef struct DioRecords {
    const uint8_t *data;
    uint32_t count, size;
} DioRecords;

static inline const uint8_t *dio_record(DioRecords records, uint32_t index) {
    return index < records.count ? records.data + (size_t)index * records.size : NULL;
}

typedef struct DioDoomMap {
    DioLevel *level;
    DioArena *arena;
    DioWad wad;
    DioWadArt art;
    DioRecords things, lines, sides, vertices, sectors;
    DioMaterial sky;
} DioDoomMap;

/* Byte offsets in a LINEDEFS record. */
enum {
    DIO_LINE_VERTICES = 0,
    DIO_LINE_FLAGS = 4,
    DIO_LINE_SPECIAL = 6,
    DIO_LINE_TAG = 8,
    DIO_LINE_SIDES = 10
};

/* The sector on a line's front (0) or back (1), or DIO_NONE. */
int32_t dio_doom_side_sector(const DioDoomMap *map, const uint8_t *line, int side);
/* Both return false when out of memory. */
bool dio_doom_build_walls(DioDoomMap *map);
bool dio_doom_add_movers(DioDoomMap *map);

#endif
