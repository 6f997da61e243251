/* Gives each border a room, and each hole and fence to the border round it. */
#include "kinds/sector/import/rooms.h"

#include <stdio.h>
#include <stdlib.h>

static const double HAIR = 1e-5;

static bool surrounds(const DioRooms *rooms, const DioOutline *outline, DioVec2 at) {
    bool inside = false;
    for (int32_t i = 0; i < outline->count; i++) {
        const DioSide *side = dio_outline_side(rooms, outline, i);
        inside ^= dio_edge_is_passed(side->a, side->b, at);
    }
    return inside;
}

/* The smallest border round the point, but one of `sector` before any other. NULL if there is none. */
static const DioOutline *border_round(const DioRooms *rooms, DioVec2 at, int32_t sector) {
    const DioOutline *best = NULL;
    DioBoxQuery query = {.tree = &rooms->borders, .box = {at, at}};
    for (int32_t i = 0; dio_box_query_next(&query, &i);) {
        const DioOutline *border = &rooms->outlines.items[i];
        bool own = border->sector == sector;
        bool better = !best || (own != (best->sector == sector) ? own
                                : border->area != best->area    ? border->area < best->area
                                                                : border < best);
        if (better && surrounds(rooms, border, at)) best = border;
    }
    return best;
}

int32_t dio_rooms_find(const DioRooms *rooms, DioVec2 at, int32_t sector) {
    const DioOutline *border = border_round(rooms, at, sector);
    /* A point on an outer wall may count as outside. */
    for (int i = 0; !border && i < 8; i++)
        border = border_round(rooms, dio_along(at, dio_heading(0.4 + i * DIO_PI / 4), HAIR), sector);
    return border ? border->room : DIO_NONE;
}

static DioVec2 beside(const DioSide *side, double distance) {
    DioVec2 run = dio_sub(side->b, side->a);
    return dio_along(dio_along(side->a, run, 0.5), dio_right_of(run), distance / dio_length(run));
}

DioVec2 dio_room_inner_point(const DioRooms *rooms, int32_t room) {
    const DioSide *side = dio_outline_side(rooms, &rooms->outlines.items[rooms->rooms.items[room].border], 0);
    for (int halvings = 0; halvings < 12; halvings++) {
        DioVec2 at = beside(side, ldexp(1, -halvings));
        if (dio_rooms_find(rooms, at, DIO_NONE) == room) return at;
    }
    return beside(side, HAIR);
}

static void name_rooms(DioRooms *rooms) {
    for (size_t i = 0; i < rooms->rooms.count; i++) {
        DioRoom *room = &rooms->rooms.items[i];
        int32_t number = (int32_t)i - rooms->first_room[room->sector] + 1;
        char name[24];
        int length = number == 1 ? snprintf(name, sizeof name, "%d", room->sector)
                                 : snprintf(name, sizeof name, "%d.%d", room->sector, number);
        room->name = dio_arena_string(rooms->arena, name, (size_t)length);
    }
}

static void add_rooms(DioRooms *rooms, int32_t sector_count) {
    DioBox *boxes = DIO_NEW(rooms->arena, DioBox, rooms->outlines.count);
    int32_t *made = DIO_NEW(rooms->arena, int32_t, sector_count);
    if (!boxes || !made) return;
    for (size_t i = 0; i < rooms->outlines.count; i++)
        rooms->first_room[rooms->outlines.items[i].sector + 1] += rooms->outlines.items[i].area > 0;
    for (int32_t i = 0; i < sector_count; i++) rooms->first_room[i + 1] += rooms->first_room[i];
    rooms->arena->failed |= !DIO_RESERVE(rooms->rooms, (size_t)rooms->first_room[sector_count]);
    if (rooms->arena->failed) return;
    rooms->rooms.count = (size_t)rooms->first_room[sector_count];
    for (int32_t i = 0; (size_t)i < rooms->outlines.count; i++) {
        DioOutline *outline = &rooms->outlines.items[i];
        boxes[i] = outline->area > 0 ? outline->box : DIO_EMPTY_BOX;
        if (outline->area <= 0) continue;
        outline->room = rooms->first_room[outline->sector] + made[outline->sector]++;
        rooms->rooms.items[outline->room] = (DioRoom){.sector = outline->sector, .border = i};
    }
    name_rooms(rooms);
    rooms->arena->failed |=
        !dio_box_tree_build(&rooms->borders, rooms->arena, boxes, (int32_t)rooms->outlines.count);
}

static void house(DioRooms *rooms, int32_t index) {
    DioOutline *outline = &rooms->outlines.items[index];
    const DioSide *side = dio_outline_side(rooms, outline, 0);
    bool two_faced =
        dio_outline_is_fence(outline) && side->opposite == rooms->order.items[outline->first + 1];
    /* Doom shows lines that face one sector both ways as part of whichever sector they stand in. */
    const DioOutline *border = border_round(rooms, beside(side, HAIR), outline->sector);
    if (!border || border->sector != outline->sector)
        rooms->faults[outline->sector] |= two_faced ? DIO_SECTOR_SELF_REFERENCING : DIO_SECTOR_UNCLOSED;
    if (!border) return;
    DioOutline *head = &rooms->outlines.items[rooms->rooms.items[border->room].border];
    outline->room = head->room;
    outline->next = head->next;
    head->next = index;
}

void dio_rooms_make(DioRooms *rooms, int32_t sector_count) {
    rooms->sector_count = sector_count;
    rooms->first_room = DIO_NEW(rooms->arena, int32_t, sector_count + 1);
    rooms->faults = DIO_NEW(rooms->arena, uint8_t, sector_count);
    if (!rooms->arena->failed) dio_trace_outlines(rooms);
    if (!rooms->arena->failed) add_rooms(rooms, sector_count);
    for (size_t i = 0; i < rooms->sides.count; i++) rooms->sides.items[i].room = DIO_NONE;
    for (int32_t i = (int32_t)rooms->outlines.count - 1; i >= 0 && !rooms->arena->failed; i--) {
        const DioOutline *outline = &rooms->outlines.items[i];
        if (outline->area <= 0) house(rooms, i);
        for (int32_t j = 0; j < outline->count; j++)
            rooms->sides.items[rooms->order.items[outline->first + j]].room = outline->room;
    }
}

void dio_rooms_release(DioRooms *rooms) {
    free(rooms->sides.items);
    free(rooms->order.items);
    free(rooms->outlines.items);
    free(rooms->rooms.items);
}
