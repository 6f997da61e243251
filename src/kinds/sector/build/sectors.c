/* Floors and ceilings: their slopes, textures and skies, and the bunches that stack rooms. */
#include "kinds/sector/build/map.h"

enum {
    SLOPED = 0x02,
    SWAP_XY = 0x04,
    DOUBLE_DENSITY = 0x08,
    FLIP_X = 0x10,
    FLIP_Y = 0x20,
    ALIGNED = 0x40,
    MASKED = 0x180,
    BLOCKS = 0x200,
    STACKED = 0x400
};
enum { FIRST_VERSION_WITH_STACKS = 9, SLOPE_OF_45_DEGREES = 4096, UNITS_A_TEXEL = 16 };
enum { SKY_COLUMNS_PER_TURN = 1024, SKY_ROWS_PER_TANGENT = 160 };

static DioBuildFlat read_flat(const DioBuildMap *map, const DioBuildSector *sector, const uint8_t *record,
                              ptrdiff_t floor) {
    const uint8_t *look = record + 16 + 8 * floor;
    DioBuildFlat flat = {dio_i32(record + 4 + 4 * floor) / DIO_BUILD_Z_UNITS,
                         {0},
                         dio_u16(record + 12 + 2 * floor),
                         dio_i16(look),
                         dio_i8(look + 4),
                         look[6],
                         look[7],
                         DIO_NONE};
    if (flat.stat & SLOPED) {
        DioVec2 exact = dio_scale(dio_right_of(sector->hinge_direction),
                                  (double)-dio_i16(look + 2) / SLOPE_OF_45_DEGREES);
        flat.gradient = (DioVec2){round(exact.x * 1e9) / 1e9, round(exact.y * 1e9) / 1e9};
    }
    if (map->version >= FIRST_VERSION_WITH_STACKS && flat.stat & STACKED) {
        flat.bunch = flat.x_pan;
        flat.x_pan = 0;
    }
    return flat;
}

void dio_build_read_sectors(DioBuildMap *map) {
    map->sectors = DIO_NEW(&map->import->scratch, DioBuildSector, map->sector_records.count);
    DioTally too_old = {0};
    for (int32_t i = 0; map->sectors && (uint32_t)i < map->sector_records.count; i++) {
        const uint8_t *record = dio_record(map->sector_records, (uint32_t)i);
        const uint8_t *first = dio_record(map->walls, dio_u16(record));
        const uint8_t *second = first ? dio_record(map->walls, dio_u16(first + 8)) : NULL;
        DioBuildSector *sector = &map->sectors[i];
        *sector = (DioBuildSector){.hinge_direction = {1, 0}, .visibility = record[32]};
        if (first) sector->hinge = dio_build_point(first);
        DioVec2 run = second ? dio_sub(dio_build_point(second), sector->hinge) : (DioVec2){0};
        if (dio_length(run) > 0) sector->hinge_direction = dio_scale(run, 1 / dio_length(run));
        sector->ceiling = read_flat(map, sector, record, 0);
        sector->floor = read_flat(map, sector, record, 1);
        if (map->version < FIRST_VERSION_WITH_STACKS && (sector->floor.stat | sector->ceiling.stat) & STACKED)
            dio_tally(&too_old, i);
        if (record[21] || record[29]) dio_tally(&map->recolored, i);
    }
    dio_tally_report(map->import, &too_old, "bad-map", "sector",
                     "marked as stacked, which counts only from version 9");
}

static bool meets_bunch(const DioBuildMap *map, const DioBuildSector *sector, const DioBuildFlat *flat) {
    const DioBuildSector *above =
        &map->sectors[map->import->rooms.rooms.items[map->above[flat->bunch]].sector];
    return fabs(dio_build_height(above, &above->floor, sector->hinge) - flat->z) < 0.01;
}

void dio_build_pair_bunches(DioBuildMap *map) {
    const DioRooms *rooms = &map->import->rooms;
    for (int i = 0; i < DIO_BUILD_BUNCHES; i++) map->above[i] = map->below[i] = DIO_NONE;
    for (int32_t i = (int32_t)rooms->rooms.count - 1; i >= 0; i--) {
        const DioBuildSector *sector = &map->sectors[rooms->rooms.items[i].sector];
        if (sector->floor.bunch != DIO_NONE) map->above[sector->floor.bunch] = i;
        if (sector->ceiling.bunch != DIO_NONE) map->below[sector->ceiling.bunch] = i;
    }
    DioTally lonely = {0};
    DioTally covered = {0};
    DioTally apart = {0};
    for (int32_t i = 0; (uint32_t)i < 2 * map->sector_records.count; i++) {
        DioBuildFlat *flat = i % 2 ? &map->sectors[i / 2].floor : &map->sectors[i / 2].ceiling;
        if (flat->bunch == DIO_NONE) continue;
        bool paired = map->above[flat->bunch] != DIO_NONE && map->below[flat->bunch] != DIO_NONE;
        if (!paired || flat->stat & (MASKED | BLOCKS)) dio_tally(paired ? &covered : &lonely, i / 2);
        if (paired && !meets_bunch(map, &map->sectors[i / 2], flat)) dio_tally(&apart, i / 2);
        if (!paired) flat->bunch = DIO_NONE;
    }
    dio_tally_report(map->import, &apart, "bad-map", "sector", "not at the height of the rest of its bunch");
    dio_tally_report(map->import, &lonely, "bad-map", "sector",
                     "in a bunch with nothing on its other side, so left closed");
    dio_tally_report(map->import, &covered, "unsupported", "sector",
                     "a masked or blocking floor between stacked rooms is left wholly open");
}

double dio_build_room_light(const DioBuildMap *map, const DioRoom *room) {
    return dio_clamp(dio_build_light(map->sectors[room->sector].floor.shade), 0, 1);
}

double dio_build_room_z(const DioBuildMap *map, const DioRoom *room, bool ceiling) {
    const DioRooms *rooms = &map->import->rooms;
    const DioBuildSector *sector = &map->sectors[room->sector];
    return dio_build_height(sector, ceiling ? &sector->ceiling : &sector->floor,
                            dio_outline_side(rooms, &rooms->outlines.items[room->border], 0)->a);
}

/* A sky has tiles of a power of two across, as many as make a turn, and its middle row on the horizon. */
static void write_sky(DioBuildMap *map, const DioBuildFlat *flat, DioPicture picture) {
    const DioTexture *tile = picture.texture;
    double repeats = ldexp(1, (int)round(log2((double)SKY_COLUMNS_PER_TURN / tile->width)));
    dio_import_skin(map->import, "texture",
                    (DioWallSkin){picture,
                                  {1 / dio_max(repeats, 1), (double)tile->height / SKY_ROWS_PER_TANGENT},
                                  {0, -tile->height * fmod(0.5 + flat->y_pan / 256.0, 1)}});
    dio_import_flag(map->import, "backdrop", true);
}

static void write_texture(DioBuildMap *map, const DioBuildSector *sector, const DioBuildFlat *flat,
                          DioPicture picture) {
    /* Texels for each unit along x and y. Unless aligned to the first wall, v runs against y. */
    double density = DIO_BUILD_UNITS / UNITS_A_TEXEL * (flat->stat & DOUBLE_DENSITY ? 2 : 1);
    DioVec2 rates[2] = {{density, 0}, {0, -density}};
    DioVec2 origin = {0};
    if (flat->stat & ALIGNED) {
        origin = sector->hinge;
        rates[0] = dio_scale(sector->hinge_direction, density);
        rates[1] =
            dio_scale(dio_right_of(sector->hinge_direction), density * hypot(1, dio_length(flat->gradient)));
    }
    bool swap = flat->stat & SWAP_XY;
    DioVec2 u = dio_scale(rates[swap], flat->stat & FLIP_X ? -1 : 1);
    DioVec2 v = dio_scale(rates[!swap], flat->stat & FLIP_Y ? -1 : 1);
    double angle = remainder(atan2(u.y, u.x), DIO_PI);
    DioVec2 size = {picture.texture->width, picture.texture->height};
    dio_import_skin(
        map->import, "texture",
        (DioWallSkin){picture,
                      {size.x / dio_dot(dio_heading(angle), u), size.y / dio_cross(dio_heading(angle), v)},
                      {dio_dot(u, origin) - dio_build_pan(flat->x_pan, size.x),
                       dio_dot(v, origin) - dio_build_pan(flat->y_pan, size.y)}});
    dio_import_number(map->import, "angle", dio_degrees(angle));
}

static void write_flat(DioBuildMap *map, const DioRoom *room, bool ceiling) {
    DioImport *import = map->import;
    DioTree *tree = &import->tree;
    const DioBuildSector *sector = &map->sectors[room->sector];
    const DioBuildFlat *flat = ceiling ? &sector->ceiling : &sector->floor;
    dio_tree_open_table(tree, ceiling ? "ceiling" : "floor");
    dio_tree_number(tree, "z", dio_build_room_z(map, room, ceiling));
    if (dio_length(flat->gradient) > 0) dio_tree_pair(tree, "tilt", flat->gradient.x, flat->gradient.y);
    DioPicture picture =
        flat->bunch == DIO_NONE ? dio_build_picture(&map->art, (DioTileUse){flat->tile}) : (DioPicture){0};
    if (flat->bunch != DIO_NONE) {
        dio_tree_open_array(tree, "next");
        dio_tree_string(tree, NULL, import->rooms.rooms.items[map->above[flat->bunch]].name);
        dio_tree_string(tree, NULL, import->rooms.rooms.items[map->below[flat->bunch]].name);
        dio_tree_close(tree);
    } else if (picture.texture && flat->stat & DIO_BUILD_SKY) {
        write_sky(map, flat, picture);
    } else if (picture.texture) {
        write_texture(map, sector, flat, picture);
        dio_import_number(import, "shade", dio_build_room_light(map, room) - dio_build_light(flat->shade));
    }
    dio_tree_close(tree);
}

void dio_build_write_room(void *context, const DioRoom *room) {
    DioBuildMap *map = context;
    dio_tree_number(&map->import->tree, "light", dio_build_room_light(map, room));
    /* At the usual visibility, each 1024 units of depth are one shade darker. A sector's own adds sixteenths.
     */
    int32_t sixteenths = (map->sectors[room->sector].visibility + 16) % 256;
    dio_import_number(map->import, "dimming", sixteenths / 16.0 * DIO_BUILD_UNITS / 1024 / DIO_BUILD_SHADES);
    write_flat(map, room, false);
    write_flat(map, room, true);
}
