/* Each side of a Doom line becomes a wall of its sector. */
#include "kinds/sector/wad/map.h"

enum { IMPASSABLE = 0x01, UPPER_UNPEGGED = 0x08, LOWER_UNPEGGED = 0x10, NO_SIDE = 0xFFFF };
enum { SIDE_UPPER = 4, SIDE_LOWER = 12, SIDE_MIDDLE = 20, SIDE_SECTOR = 28 }; /* byte offsets */

static const uint8_t *side_of(const DioDoomMap *map, const uint8_t *line, int side) {
    uint32_t index = dio_u16(line + DIO_LINE_SIDES + (ptrdiff_t)2 * side);
    return index == NO_SIDE ? NULL : dio_record(map->sides, index);
}

int32_t dio_doom_side_sector(const DioDoomMap *map, const uint8_t *line, int side) {
    const uint8_t *record = side_of(map, line, side);
    return record && dio_u16(record + SIDE_SECTOR) < map->sectors.count
               ? (int32_t)dio_u16(record + SIDE_SECTOR)
               : DIO_NONE;
}

static bool read_ends(const DioDoomMap *map, const uint8_t *line, DioVec2 ends[2]) {
    for (ptrdiff_t i = 0; i < 2; i++) {
        const uint8_t *vertex = dio_record(map->vertices, dio_u16(line + DIO_LINE_VERTICES + 2 * i));
        if (!vertex) return false;
        ends[i] = (DioVec2){dio_i16(vertex) / DIO_DOOM_UNITS, -dio_i16(vertex + 2) / DIO_DOOM_UNITS};
    }
    return ends[0].x != ends[1].x || ends[0].y != ends[1].y;
}

/* The texture's top row is at `top`, plus the anchor's height if there is one. */
static DioMaterial hang(const DioTexture *texture, const uint8_t *side, DioAnchor anchor, double top) {
    if (!texture) return (DioMaterial){0};
    DioVec2 scale = {DIO_DOOM_UNITS / texture->width, DIO_DOOM_UNITS / texture->height};
    return (DioMaterial){
        texture,
        scale,
        {(double)dio_i16(side) / texture->width, (double)dio_i16(side + 2) / texture->height + top * scale.y},
        anchor};
}

static void read_steps(DioDoomMap *map, const uint8_t *side, uint32_t flags, const DioSector *own,
                       DioBand *band) {
    const DioSector *next = &map->level->sectors[band->next];
    const DioTexture *upper = dio_wad_wall_texture(&map->art, dio_lump_name(side + SIDE_UPPER));
    const DioTexture *lower = dio_wad_wall_texture(&map->art, dio_lump_name(side + SIDE_LOWER));
    band->upper = flags & UPPER_UNPEGGED ? hang(upper, side, DIO_ANCHOR_FIXED, own->ceiling.z)
                                         : hang(upper, side, DIO_ANCHOR_NEXT_CEILING, 0);
    band->lower = flags & LOWER_UNPEGGED ? hang(lower, side, DIO_ANCHOR_FIXED, own->ceiling.z)
                                         : hang(lower, side, DIO_ANCHOR_NEXT_FLOOR, 0);
    /* A step with no texture takes the flat's beyond it, and between two skies it is sky. */
    if (!upper || (own->ceiling.material.sky && next->ceiling.material.sky))
        band->upper = next->ceiling.material;
    if (!lower) band->lower = next->floor.material;
}

static void read_band(DioDoomMap *map, const uint8_t *line, int side_index, const DioSector *own,
                      DioBand *band) {
    const uint8_t *side = side_of(map, line, side_index);
    uint32_t flags = dio_u16(line + DIO_LINE_FLAGS);
    const DioTexture *middle = dio_wad_wall_texture(&map->art, dio_lump_name(side + SIDE_MIDDLE));
    *band = (DioBand){
        .top = HUGE_VAL, .next = dio_doom_side_sector(map, line, !side_index), .blocks = flags & IMPASSABLE};
    if (band->next == DIO_NONE) {
        band->upper =
            hang(middle, side, DIO_ANCHOR_FIXED, flags & LOWER_UNPEGGED ? own->floor.z : own->ceiling.z);
        return;
    }
    read_steps(map, side, flags, own, band);
    if (!middle) return;
    const DioSector *next = &map->level->sectors[band->next];
    double height = middle->height / DIO_DOOM_UNITS;
    double top = flags & LOWER_UNPEGGED ? dio_max(own->floor.z, next->floor.z) + height
                                        : dio_min(own->ceiling.z, next->ceiling.z);
    band->middle = hang(middle, side, DIO_ANCHOR_FIXED, top);
    band->middle_top = top + dio_i16(side + 2) / DIO_DOOM_UNITS;
    band->middle_bottom = band->middle_top - height;
}

static void count_sides(DioDoomMap *map, uint32_t index) {
    const uint8_t *line = dio_record(map->lines, index);
    DioVec2 ends[2];
    if (!read_ends(map, line, ends)) {
        dio_warning(map->wad.reporter, "bad-wad", DIO_NO_SPAN,
                    "line %u has zero length or a vertex out of range, and is left out", index);
        return;
    }
    for (int side = 0; side < 2; side++) {
        int32_t sector = dio_doom_side_sector(map, line, side);
        if (sector != DIO_NONE) {
            map->level->sectors[sector].wall_count++;
        } else if (dio_u16(line + DIO_LINE_SIDES + (ptrdiff_t)2 * side) != NO_SIDE) {
            dio_warning(map->wad.reporter, "bad-wad", DIO_NO_SPAN,
                        "the %s of line %u has a sidedef or sector out of range, and is left out",
                        side ? "back" : "front", index);
        }
    }
}

bool dio_doom_build_walls(DioDoomMap *map) {
    DioLevel *level = map->level;
    for (uint32_t i = 0; i < map->lines.count; i++) count_sides(map, i);
    for (DioSector *sector = level->sectors; sector < level->sectors + level->sector_count; sector++) {
        sector->first_wall = level->wall_count;
        level->wall_count += sector->wall_count;
        sector->wall_count = 0;
    }
    level->walls = DIO_NEW(map->arena, DioWall, level->wall_count);
    DioBand *bands = DIO_NEW(map->arena, DioBand, level->wall_count);
    if (!level->walls || !bands) return false;
    for (uint32_t i = 0; i < 2 * map->lines.count; i++) {
        const uint8_t *line = dio_record(map->lines, i / 2);
        int side = (int)(i % 2);
        int32_t sector_index = dio_doom_side_sector(map, line, side);
        DioVec2 ends[2];
        if (sector_index == DIO_NONE || !read_ends(map, line, ends)) continue;
        DioSector *sector = &level->sectors[sector_index];
        int32_t index = sector->first_wall + sector->wall_count++;
        level->walls[index] = dio_wall_between(ends[side], ends[!side], sector_index);
        level->walls[index].bands = &bands[index];
        level->walls[index].band_count = 1;
        read_band(map, line, side, sector, &bands[index]);
    }
    return true;
}
