/* Each Build wall is one side of a line. */
#include "kinds/sector/build/map.h"

/* Byte offsets in a wall, and the bits of its cstat. */
enum {
    POINT2 = 8,
    NEXT_WALL = 10,
    NEXT_SECTOR = 12,
    CSTAT = 14,
    TILE = 16,
    OVER_TILE = 18,
    SHADE = 20,
    PALETTE,
    X_REPEAT,
    Y_REPEAT,
    X_PAN,
    Y_PAN
};
enum {
    BLOCKS = 0x01,
    SWAP_LOWER = 0x02,
    ALIGN_BOTTOM = 0x04,
    FLIP_X = 0x08,
    MASKED = 0x10,
    ONE_WAY = 0x20,
    TRANSLUCENT = 0x80,
    FLIP_Y = 0x100,
    FAINT = 0x200
};

static void add_side(DioBuildMap *map, int32_t sector, uint32_t index, int32_t *side_of_wall) {
    DioImport *import = map->import;
    const uint8_t *wall = dio_record(map->walls, index);
    const uint8_t *end = dio_record(map->walls, dio_u16(wall + POINT2));
    DioSide side = {dio_build_point(wall), dio_build_point(end ? end : wall), sector, DIO_NONE,
                    (int32_t)index};
    if (!end) {
        dio_warning(import->reporter, "bad-map", DIO_NO_SPAN,
                    "wall %u ends at wall %d (point2), but there are %u; it is left out", index,
                    dio_i16(wall + POINT2), map->walls.count);
    } else if (dio_max(dio_length(side.a), dio_length(side.b)) > DIO_LARGEST_NUMBER) {
        dio_warning(import->reporter, "bad-map", DIO_NO_SPAN,
                    "wall %u is too far from the origin, and is left out", index);
    } else if (side.a.x == side.b.x && side.a.y == side.b.y) {
        dio_warning(import->reporter, "bad-map", DIO_NO_SPAN, "wall %u has zero length, and is left out",
                    index);
    } else {
        side_of_wall[index] = (int32_t)import->rooms.sides.count;
        import->scratch.failed |= !DIO_APPEND(import->rooms.sides, side);
        if (wall[PALETTE]) dio_tally(&map->recolored, sector);
    }
}

/* The side that runs back along this one, in the sector that its wall names. */
static int32_t find_opposite(const DioBuildMap *map, const DioSide *side, const int32_t *side_of_wall) {
    const DioSide *sides = map->import->rooms.sides.items;
    const uint8_t *wall = dio_record(map->walls, (uint32_t)side->record);
    uint32_t named = dio_u16(wall + NEXT_WALL);
    int32_t sector = dio_i16(wall + NEXT_SECTOR);
    if (named < map->walls.count && side_of_wall[named] >= 0 && sides[side_of_wall[named]].sector == sector)
        return side_of_wall[named];
    const uint8_t *next = dio_record(map->sector_records, (uint32_t)sector);
    for (uint32_t i = next ? dio_u16(next) : 0;
         next && i < dio_u16(next) + dio_u16(next + 2) && i < map->walls.count; i++) {
        const DioSide *other = side_of_wall[i] >= 0 ? &sides[side_of_wall[i]] : NULL;
        if (other && other->a.x == side->b.x && other->a.y == side->b.y && other->b.x == side->a.x &&
            other->b.y == side->a.y)
            return side_of_wall[i];
    }
    return DIO_NONE;
}

void dio_build_add_sides(DioBuildMap *map) {
    enum { UNCLAIMED = -2 };
    DioImport *import = map->import;
    int32_t *side_of_wall = DIO_NEW(&import->scratch, int32_t, map->walls.count);
    for (uint32_t i = 0; side_of_wall && i < map->walls.count; i++) side_of_wall[i] = UNCLAIMED;
    for (int32_t i = 0; (uint32_t)i < map->sector_records.count && !import->scratch.failed; i++) {
        const uint8_t *sector = dio_record(map->sector_records, (uint32_t)i);
        uint32_t index = dio_u16(sector);
        uint32_t end = index + dio_u16(sector + 2);
        for (; index < end && index < map->walls.count && side_of_wall[index] == UNCLAIMED; index++) {
            side_of_wall[index] = DIO_NONE;
            add_side(map, i, index, side_of_wall);
        }
        if (index < end)
            dio_warning(import->reporter, "bad-map", DIO_NO_SPAN,
                        "sector %d claims walls %u to %u, but wall %u %s; the rest are left out", i,
                        dio_u16(sector), end - 1, index,
                        index < map->walls.count ? "belongs to another" : "is past the last");
    }
    for (size_t i = 0; i < import->rooms.sides.count && !import->scratch.failed; i++) {
        DioSide *side = &import->rooms.sides.items[i];
        const uint8_t *wall = dio_record(map->walls, (uint32_t)side->record);
        if (dio_i16(wall + NEXT_SECTOR) < 0) continue;
        side->opposite = find_opposite(map, side, side_of_wall);
        if (side->opposite == DIO_NONE ||
            import->rooms.sides.items[side->opposite].record != (int32_t)dio_u16(wall + NEXT_WALL))
            dio_warning(import->reporter, "bad-map", DIO_NO_SPAN,
                        "wall %d leads to wall %d of sector %d, which is not there; it is %s", side->record,
                        dio_i16(wall + NEXT_WALL), dio_i16(wall + NEXT_SECTOR),
                        side->opposite == DIO_NONE ? "made solid" : "joined to the wall that faces it");
    }
}

typedef struct Face {
    DioBuildMap *map;
    const DioSide *side;
    const uint8_t *wall;
    const DioRoom *room, *beyond;
    const DioBuildSector *own, *next;
} Face;

static bool has(const uint8_t *wall, uint32_t bits) {
    return dio_u16(wall + CSTAT) & bits;
}

/* Build hangs the picture from `anchor`, and our format from `ours`. `look` gives the pans and the y flip. */
static void hang(const Face *face, const char *key, DioTileUse use, const uint8_t *look, double anchor,
                 double ours) {
    const double least = 1 / 64.0; /* a repeat of 0 stretches one texel over everything */
    DioPicture picture = dio_build_picture(&face->map->art, use);
    if (!picture.texture) return;
    DioVec2 size = {picture.texture->width, picture.texture->height};
    double columns = dio_max(8 * face->wall[X_REPEAT], least);
    double rows_a_unit = dio_max(face->wall[Y_REPEAT] * -DIO_BUILD_Z_UNITS / 2048, least);
    double x_sign = has(face->wall, FLIP_X) ? -1 : 1;
    double y_sign = has(look, FLIP_Y) ? -1 : 1;
    double length = dio_length(dio_sub(face->side->b, face->side->a));
    dio_import_skin(
        face->map->import, key,
        (DioWallSkin){picture,
                      {x_sign * dio_clamp(length * size.x / columns, 1e-5, DIO_LARGEST_NUMBER),
                       y_sign * dio_min(size.y / rows_a_unit, DIO_LARGEST_NUMBER)},
                      {-look[X_PAN] - (x_sign < 0 ? columns : 0),
                       y_sign * ((ours - anchor) * rows_a_unit - dio_build_pan(look[Y_PAN], size.y))}});
}

/* Whether the next sector's flat comes inside this one's anywhere along the wall. */
static bool has_step(const Face *face, bool upper) {
    const DioBuildFlat *own = upper ? &face->own->ceiling : &face->own->floor;
    const DioBuildFlat *next = upper ? &face->next->ceiling : &face->next->floor;
    for (int i = 0; i < 2; i++) {
        DioVec2 end = i ? face->side->b : face->side->a;
        double rise = dio_build_height(face->next, next, end) - dio_build_height(face->own, own, end);
        if ((upper ? -rise : rise) > 1e-4) return true;
    }
    return false;
}

static bool is_sky(const DioBuildFlat *flat) {
    return flat->stat & DIO_BUILD_SKY && flat->bunch == DIO_NONE;
}

static void write_middle(const Face *face) {
    const uint8_t *wall = face->wall;
    const DioBuildSector *own = face->own;
    const DioBuildSector *next = face->next;
    bool bottom = has(wall, ALIGN_BOTTOM);
    DioTileUse use = {dio_i16(wall + OVER_TILE), .opaque = has(wall, ONE_WAY)};
    double anchor = bottom ? own->ceiling.z : next->ceiling.z;
    if (!use.opaque) {
        anchor = bottom ? dio_max(own->floor.z, next->floor.z) : dio_min(own->ceiling.z, next->ceiling.z);
        /* A stand-in has no holes, so it is made faint instead. */
        use.thirds = face->map->art.absent ? 1 : !has(wall, TRANSLUCENT) ? 0 : has(wall, FAINT) ? 1 : 2;
    }
    hang(face, "middle", use, wall, anchor,
         dio_min(dio_build_room_z(face->map, face->room, true),
                 dio_build_room_z(face->map, face->beyond, true)));
}

/* Returns the wall whose shade shows. */
static const uint8_t *write_portal(const Face *face) {
    DioImport *import = face->map->import;
    const uint8_t *wall = face->wall;
    const uint8_t *lower =
        has(wall, SWAP_LOWER)
            ? dio_record(face->map->walls, (uint32_t)import->rooms.sides.items[face->side->opposite].record)
            : wall;
    bool sky_above = is_sky(&face->own->ceiling) && is_sky(&face->next->ceiling);
    bool sky_below = is_sky(&face->own->floor) && is_sky(&face->next->floor);
    bool has_upper = !sky_above && has_step(face, true);
    bool has_middle = has(wall, MASKED | ONE_WAY);
    dio_tree_string(&import->tree, "next", face->beyond->name);
    if (has_upper)
        hang(face, "upper", (DioTileUse){dio_i16(wall + TILE)}, wall,
             (has(wall, ALIGN_BOTTOM) ? face->own : face->next)->ceiling.z,
             dio_build_room_z(face->map, face->beyond, true));
    if (!sky_below && has_step(face, false))
        hang(face, "lower", (DioTileUse){dio_i16(lower + TILE)}, lower,
             has(lower, ALIGN_BOTTOM) ? face->own->ceiling.z : face->next->floor.z,
             dio_build_room_z(face->map, face->beyond, false));
    dio_import_flag(import, "bare", sky_above || sky_below);
    if (has_middle) write_middle(face);
    if (has_middle != has(wall, BLOCKS)) dio_tree_boolean(&import->tree, "solid", !has_middle);
    return has_upper || has_middle ? wall : lower;
}

void dio_build_write_wall(void *context, const DioSide *side) {
    DioBuildMap *map = context;
    const DioRooms *rooms = &map->import->rooms;
    Face face = {map, side, dio_record(map->walls, (uint32_t)side->record), &rooms->rooms.items[side->room],
                 dio_room_beyond(rooms, side)};
    if (!face.wall) return; /* every side was made from one */
    face.own = &map->sectors[face.room->sector];
    const uint8_t *shaded = face.wall;
    if (face.beyond) {
        face.next = &map->sectors[face.beyond->sector];
        shaded = write_portal(&face);
    } else {
        hang(&face, "texture", (DioTileUse){dio_i16(face.wall + TILE)}, face.wall,
             has(face.wall, ALIGN_BOTTOM) ? face.own->floor.z : face.own->ceiling.z,
             dio_build_room_z(map, face.room, true));
    }
    dio_import_number(map->import, "shade",
                      dio_build_room_light(map, face.room) - dio_build_light(dio_i8(shaded + SHADE)));
}
