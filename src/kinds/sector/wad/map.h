/* A Doom map's records while they are being read. Heights here are in Doom's units. */
#ifndef DIO_SECTOR_WAD_MAP_H
#define DIO_SECTOR_WAD_MAP_H

#include "kinds/sector/wad/art.h"

#define DIO_DOOM_UNITS 32.0 /* map units, and texels, in one of ours */

/* A door, a lift or a floor that moves. */
typedef struct DioDoomMover {
    bool moves, door;
    int32_t to, speed, wait; /* speed is in quarters of a unit each tic, and wait in tics */
    uint32_t tag;
} DioDoomMover;

typedef struct DioDoomSector {
    int32_t floor, ceiling, light;
    DioLumpName floor_flat, ceiling_flat;
    bool under_sky;
    uint32_t tag;
    DioDoomMover mover;
} DioDoomSector;

typedef struct DioDoomMap {
    DioImport *import;
    DioWad wad;
    DioWadArt art;
    const char *name;
    DioRecords things, lines, sides, vertices, sector_records;
    DioDoomSector *sectors;
    uint8_t *goals_of_tag; /* a bit for each way in which its sectors move */
    DioTally blank_lines;
} DioDoomMap;

/* Byte offsets in a LINEDEFS record. */
enum {
    DIO_LINE_VERTICES = 0,
    DIO_LINE_FLAGS = 4,
    DIO_LINE_SPECIAL = 6,
    DIO_LINE_TAG = 8,
    DIO_LINE_SIDES = 10
};

static inline DioVec2 dio_doom_point(const uint8_t *record) {
    return (DioVec2){dio_i16(record) / DIO_DOOM_UNITS, -dio_i16(record + 2) / DIO_DOOM_UNITS};
}

/* lines.c. A side's record is twice its line's number, and one more for the back. */
int32_t dio_doom_side_sector(const DioDoomMap *map, const uint8_t *line, int side); /* or DIO_NONE */
void dio_doom_add_sides(DioDoomMap *map);
void dio_doom_write_wall(void *context, const DioSide *side);

/* specials.c */
void dio_doom_plan_movers(DioDoomMap *map);
void dio_doom_write_mover(DioDoomMap *map, const DioRoom *room);
void dio_doom_write_trigger(DioDoomMap *map, const uint8_t *line, bool front, bool portal);

/* things.c: writes the player, and places the rest. */
void dio_doom_read_things(DioDoomMap *map);

/* thing_types.c */
enum { DIO_DOOM_SOLID = 1, DIO_DOOM_BRIGHT = 2, DIO_DOOM_SHADOW = 4 };

typedef struct DioDoomThingType {
    uint16_t number;
    const char *name;
    const char *sprite; /* four letters and a frame; NULL for a marker, which is never seen */
    uint8_t flags;
    uint8_t hangs; /* its height, if it hangs from the ceiling */
} DioDoomThingType;

const DioDoomThingType *dio_doom_thing_type(uint32_t number); /* NULL if unknown */

#endif
