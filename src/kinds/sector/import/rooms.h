/* Makes rooms, each one border with its holes and fences, out of the loose sides of another engine's sectors.
 * Those may have several outlines, none that closes, or sides that name the wrong sector. */
#ifndef DIO_SECTOR_IMPORT_ROOMS_H
#define DIO_SECTOR_IMPORT_ROOMS_H

#include "base/box_tree.h"
#include "base/names.h"

/* One face of a line, with its sector on its right. */
typedef struct DioSide {
    DioVec2 a, b; /* never the same */
    int32_t sector;
    int32_t opposite; /* the other face, or DIO_NONE */
    int32_t record;   /* the reader's own number for it */
    int32_t room;     /* set here; DIO_NONE if it faces nothing */
    bool invented;    /* it closes a gap, and has the record of the side before it */
} DioSide;

typedef struct DioOutline {
    int32_t first, count; /* in `order` */
    int32_t sector, room;
    int32_t next; /* in the same room, or DIO_NONE */
    double area;  /* positive for a border */
    DioBox box;
} DioOutline;

typedef struct DioRoom {
    const char *name; /* the sector's number; its later rooms add ".2" and so on */
    int32_t sector;
    int32_t border; /* an outline, which leads on to the others */
} DioRoom;

/* What was wrong with a sector. */
enum { DIO_SECTOR_UNCLOSED = 1, DIO_SECTOR_SELF_REFERENCING = 2 };

typedef struct DioRooms {
    DioArena *arena; /* its `failed` flag covers every call here */
    DIO_LIST(DioSide) sides;
    DIO_LIST(int32_t) order;
    DIO_LIST(DioOutline) outlines;
    DIO_LIST(DioRoom) rooms; /* in order of sector */
    DioBoxTree borders;      /* of the outlines */
    int32_t sector_count;
    int32_t *first_room; /* for each sector, and one more that ends the last */
    uint8_t *faults;     /* for each sector */
} DioRooms;

/* Call this once the sides are added. */
void dio_rooms_make(DioRooms *rooms, int32_t sector_count);
void dio_rooms_release(DioRooms *rooms);
/* The room round a point, one of `sector` if there is a choice; DIO_NONE if there is none. */
int32_t dio_rooms_find(const DioRooms *rooms, DioVec2 at, int32_t sector);
DioVec2 dio_room_inner_point(const DioRooms *rooms, int32_t room);

/* outlines.c: chains the sides, and adds what closes them. */
void dio_trace_outlines(DioRooms *rooms);

static inline const DioSide *dio_outline_side(const DioRooms *rooms, const DioOutline *outline,
                                              int32_t index) {
    return &rooms->sides.items[rooms->order.items[outline->first + index]];
}

static inline bool dio_outline_is_fence(const DioOutline *outline) {
    return outline->count == 2;
}

static inline int32_t dio_room_count(const DioRooms *rooms, int32_t sector) {
    return rooms->first_room[sector + 1] - rooms->first_room[sector];
}

/* NULL for a solid wall. */
static inline const DioRoom *dio_room_beyond(const DioRooms *rooms, const DioSide *side) {
    int32_t room = side->opposite == DIO_NONE ? DIO_NONE : rooms->sides.items[side->opposite].room;
    return room == DIO_NONE ? NULL : &rooms->rooms.items[room];
}

#endif
