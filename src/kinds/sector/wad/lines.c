/* Each side of a Doom line becomes a wall. */
#include "kinds/sector/wad/map.h"

enum { IMPASSABLE = 0x01, UPPER_UNPEGGED = 0x08, LOWER_UNPEGGED = 0x10, NO_SIDE = 0xFFFF };
enum { SIDE_UPPER = 4, SIDE_LOWER = 12, SIDE_MIDDLE = 20, SIDE_SECTOR = 28 }; /* byte offsets */

static uint32_t sidedef_number(const uint8_t *line, int side) {
    return dio_u16(line + DIO_LINE_SIDES + (ptrdiff_t)2 * side);
}

static const uint8_t *sidedef_of(const DioDoomMap *map, const uint8_t *line, int side) {
    return sidedef_number(line, side) == NO_SIDE ? NULL : dio_record(map->sides, sidedef_number(line, side));
}

int32_t dio_doom_side_sector(const DioDoomMap *map, const uint8_t *line, int side) {
    const uint8_t *sidedef = sidedef_of(map, line, side);
    return sidedef && dio_u16(sidedef + SIDE_SECTOR) < map->sector_records.count
               ? (int32_t)dio_u16(sidedef + SIDE_SECTOR)
               : DIO_NONE;
}

static bool read_ends(DioDoomMap *map, uint32_t index, DioVec2 ends[2]) {
    const uint8_t *line = dio_record(map->lines, index);
    for (ptrdiff_t i = 0; i < 2; i++) {
        uint32_t number = dio_u16(line + DIO_LINE_VERTICES + 2 * i);
        const uint8_t *vertex = dio_record(map->vertices, number);
        if (!vertex) {
            dio_warning(map->wad.reporter, "bad-wad", DIO_NO_SPAN,
                        "linedef %u names vertex %u, but VERTEXES has %u; the line is left out", index,
                        number, map->vertices.count);
            return false;
        }
        ends[i] = dio_doom_point(vertex);
    }
    if (ends[0].x != ends[1].x || ends[0].y != ends[1].y) return true;
    dio_warning(map->wad.reporter, "bad-wad", DIO_NO_SPAN, "linedef %u has zero length, and is left out",
                index);
    return false;
}

static void report_lost_side(DioDoomMap *map, uint32_t index, int side) {
    const uint8_t *line = dio_record(map->lines, index);
    const uint8_t *sidedef = sidedef_of(map, line, side);
    if (sidedef) {
        dio_warning(map->wad.reporter, "bad-wad", DIO_NO_SPAN,
                    "sidedef %u names sector %u, but SECTORS has %u; that side of linedef %u is left out",
                    sidedef_number(line, side), dio_u16(sidedef + SIDE_SECTOR), map->sector_records.count,
                    index);
    } else if (sidedef_number(line, side) != NO_SIDE) {
        dio_warning(map->wad.reporter, "bad-wad", DIO_NO_SPAN,
                    "linedef %u names sidedef %u, but SIDEDEFS has %u; that side is left out", index,
                    sidedef_number(line, side), map->sides.count);
    } else if (side == 0) {
        dio_warning(map->wad.reporter, "bad-wad", DIO_NO_SPAN, "linedef %u has no front sidedef", index);
    }
}

void dio_doom_add_sides(DioDoomMap *map) {
    DioRooms *rooms = &map->import->rooms;
    for (uint32_t i = 0; i < map->lines.count && !rooms->arena->failed; i++) {
        const uint8_t *line = dio_record(map->lines, i);
        DioVec2 ends[2];
        if (!read_ends(map, i, ends)) continue;
        const int32_t sectors[] = {dio_doom_side_sector(map, line, 0), dio_doom_side_sector(map, line, 1)};
        int32_t first = (int32_t)rooms->sides.count;
        for (int side = 0; side < 2; side++) {
            if (sectors[side] == DIO_NONE) report_lost_side(map, i, side);
            DioSide face = {ends[side], ends[!side], sectors[side],
                            sectors[!side] == DIO_NONE ? DIO_NONE : first + !side, (int32_t)(2 * i) + side};
            rooms->arena->failed |= sectors[side] != DIO_NONE && !DIO_APPEND(rooms->sides, face);
        }
    }
}

typedef struct Face {
    DioDoomMap *map;
    const uint8_t *sidedef;
    uint32_t flags;
    const DioDoomSector *own, *next;
} Face;

static DioPicture picture_of(const Face *face, int part) {
    return dio_wad_wall_picture(&face->map->art, dio_lump_name(face->sidedef + part));
}

/* Doom hangs the picture `drop` below where our format would. */
static void hang(const Face *face, const char *key, DioPicture picture, int32_t drop) {
    if (!picture.texture) return;
    dio_import_skin(
        face->map->import, key,
        (DioWallSkin){picture,
                      {picture.texture->width / DIO_DOOM_UNITS, picture.texture->height / DIO_DOOM_UNITS},
                      {-dio_i16(face->sidedef), drop - dio_i16(face->sidedef + 2)}});
}

static void write_solid(const Face *face, const DioSide *side) {
    DioPicture picture = picture_of(face, SIDE_MIDDLE);
    if (!picture.texture && !side->invented && face->own->ceiling > face->own->floor)
        dio_tally(&face->map->blank_lines, side->record / 2);
    if (!picture.texture) picture = picture_of(face, SIDE_LOWER);
    if (!picture.texture) picture = picture_of(face, SIDE_UPPER);
    if (!picture.texture) picture = dio_wad_flat_picture(&face->map->art, face->own->floor_flat);
    hang(face, "texture", picture, face->flags & LOWER_UNPEGGED ? face->own->ceiling - face->own->floor : 0);
}

static bool has_mover(const Face *face, bool door) {
    return (face->own->mover.moves && face->own->mover.door == door) ||
           (face->next->mover.moves && face->next->mover.door == door);
}

static void write_steps(const Face *face) {
    const DioDoomSector *own = face->own;
    const DioDoomSector *next = face->next;
    bool two_skies = own->under_sky && next->under_sky;
    DioPicture upper = two_skies ? (DioPicture){0} : picture_of(face, SIDE_UPPER);
    DioPicture lower = picture_of(face, SIDE_LOWER);
    hang(face, "upper", upper, face->flags & UPPER_UNPEGGED ? next->ceiling - own->ceiling : 0);
    hang(face, "lower", lower,
         face->flags & LOWER_UNPEGGED ? next->floor - (two_skies ? next : own)->ceiling : 0);
    dio_import_flag(face->map->import, "bare",
                    two_skies ||
                        (!upper.texture && (next->ceiling < own->ceiling || has_mover(face, true))) ||
                        (!lower.texture && (next->floor > own->floor || has_mover(face, false))));
    /* Doom sees over a low sky, unless the sector under it is shut or differently lit. */
    bool shut = next->ceiling <= own->floor || next->floor >= own->ceiling;
    dio_import_flag(face->map->import, "parallax",
                    two_skies && (shut || (next->light != own->light && next->ceiling <= own->ceiling)));
}

/* A middle is shown once from top to bottom, so its y offset moves it and not the picture on it. */
static bool write_middle(const Face *face) {
    DioPicture middle = picture_of(face, SIDE_MIDDLE);
    if (!middle.texture) return false;
    int32_t offset = dio_i16(face->sidedef + 2);
    int32_t top = offset + (face->flags & LOWER_UNPEGGED
                                ? dio_max_int(face->own->floor, face->next->floor) + middle.texture->height
                                : dio_min_int(face->own->ceiling, face->next->ceiling));
    hang(face, "middle", middle, offset);
    dio_tree_pair(&face->map->import->tree, "middleZ", (top - middle.texture->height) / DIO_DOOM_UNITS,
                  top / DIO_DOOM_UNITS);
    return true;
}

void dio_doom_write_wall(void *context, const DioSide *side) {
    DioDoomMap *map = context;
    DioImport *import = map->import;
    const uint8_t *line = dio_record(map->lines, (uint32_t)side->record / 2);
    const DioRoom *beyond = dio_room_beyond(&import->rooms, side);
    Face face = {map, sidedef_of(map, line, side->record % 2), dio_u16(line + DIO_LINE_FLAGS),
                 &map->sectors[import->rooms.rooms.items[side->room].sector],
                 beyond ? &map->sectors[beyond->sector] : NULL};
    if (!face.sidedef) return; /* every side was made from one */
    if (beyond) {
        dio_tree_string(&import->tree, "next", beyond->name);
        write_steps(&face);
        bool blocks = face.flags & IMPASSABLE;
        if (write_middle(&face) != blocks) dio_tree_boolean(&import->tree, "solid", blocks);
    } else {
        write_solid(&face, side);
    }
    if (!side->invented) dio_doom_write_trigger(map, line, side->record % 2 == 0, beyond != NULL);
}
