/* Finds a map in a WAD, and reads its sectors and its start. Doom's y points north, so it is negated. */
#include "kinds/sector/wad/wad_level.h"

#include "base/suggest.h"
#include "kinds/sector/wad/map.h"

#include <stdio.h>
#include <string.h>

enum { SKY_COLUMNS_PER_TURN = 1024, SKY_HORIZON_ROW = 100, SKY_ROWS_PER_TANGENT = 160, PLAYER_START = 1 };

bool dio_wad_recognise(const char *path, const DioFile *file) {
    char magic[4];
    bool marked = dio_file_read(file, 0, magic, sizeof magic) &&
                  (memcmp(magic, "IWAD", 4) == 0 || memcmp(magic, "PWAD", 4) == 0);
    return marked || dio_ends_with_ignoring_case(path, ".wad");
}

static bool is_marker(const DioWad *wad, int32_t lump) {
    const char *next = lump + 1 < wad->lump_count ? wad->lumps[lump + 1].name.text : "";
    return strcmp(next, "THINGS") == 0 || strcmp(next, "TEXTMAP") == 0;
}

static int32_t find_marker(DioWad *wad, const char *wanted) {
    int32_t first = DIO_NONE;
    int32_t last = DIO_NONE;
    int32_t found = DIO_NONE;
    DioSuggestion suggestion = {.wanted = wanted};
    for (int32_t i = 0; i < wad->lump_count; i++) {
        if (!is_marker(wad, i)) continue;
        if (first == DIO_NONE) first = i;
        last = i;
        if (dio_equal_ignoring_case(wad->lumps[i].name.text, wanted ? wanted : wad->lumps[first].name.text))
            found = i;
        if (wanted) dio_suggestion_offer(&suggestion, wad->lumps[i].name.text);
    }
    if (first == DIO_NONE) {
        dio_error(wad->reporter, "bad-wad", DIO_NO_SPAN, "the WAD holds no map");
    } else if (found == DIO_NONE) {
        dio_error(wad->reporter, "unknown-level", DIO_NO_SPAN, "there is no map \"%s\"", wanted);
        dio_did_you_mean(wad->reporter, suggestion.best);
        dio_set_fix(wad->reporter, "the maps run from %s to %s", wad->lumps[first].name.text,
                    wad->lumps[last].name.text);
    }
    return found;
}

/* A lump among those that follow a map's marker. */
static int32_t find_map_lump(const DioWad *wad, int32_t marker, const char *name) {
    enum { MOST_MAP_LUMPS = 11 };
    for (int32_t i = marker + 1; i < wad->lump_count && i <= marker + MOST_MAP_LUMPS && !is_marker(wad, i);
         i++)
        if (strcmp(wad->lumps[i].name.text, name) == 0) return i;
    return DIO_NONE;
}

static bool read_records(DioWad *wad, int32_t marker, const char *name, uint32_t size, DioRecords *records) {
    int32_t lump = find_map_lump(wad, marker, name);
    if (lump == DIO_NONE) dio_error(wad->reporter, "bad-wad", DIO_NO_SPAN, "there is no %s lump", name);
    DioBytes bytes = dio_wad_read(wad, lump);
    if (bytes.size % size)
        dio_warning(wad->reporter, "bad-wad", DIO_NO_SPAN,
                    "%s ends in the middle of record %zu, which is left out", name, bytes.size / size);
    *records = (DioRecords){bytes.data, (uint32_t)(bytes.size / size), size};
    return bytes.data != NULL;
}

static bool read_map_lumps(DioDoomMap *map, int32_t marker) {
    DioWad *wad = &map->wad;
    bool udmf = find_map_lump(wad, marker, "TEXTMAP") != DIO_NONE;
    if (udmf || find_map_lump(wad, marker, "BEHAVIOR") != DIO_NONE) {
        dio_error(wad->reporter, "unsupported", DIO_NO_SPAN, "it is in %s format; only Doom's own is read",
                  udmf ? "UDMF" : "Hexen");
        return false;
    }
    bool read = read_records(wad, marker, "THINGS", 10, &map->things);
    read &= read_records(wad, marker, "LINEDEFS", 14, &map->lines);
    read &= read_records(wad, marker, "SIDEDEFS", 30, &map->sides);
    read &= read_records(wad, marker, "VERTEXES", 4, &map->vertices);
    return read_records(wad, marker, "SECTORS", 26, &map->sectors) && read;
}

static DioMaterial sky_of(DioDoomMap *map, const char *map_name) {
    DioLumpName name = {"SKY1"};
    double number = 0;
    if (map_name[0] == 'E' && map_name[1] >= '1' && map_name[1] <= '4') name.text[3] = map_name[1];
    if (strncmp(map_name, "MAP", 3) == 0 && dio_parse_number(map_name + 3, &number))
        name.text[3] = (char)('1' + (number > 11) + (number > 20));
    const DioTexture *texture = dio_wad_wall_texture(&map->art, name);
    if (!texture) texture = map->art.stand_in;
    return (DioMaterial){
        texture,
        {(double)-SKY_COLUMNS_PER_TURN / texture->width, (double)SKY_ROWS_PER_TANGENT / texture->height},
        {0, (double)SKY_HORIZON_ROW / texture->height},
        .sky = true};
}

static DioFlat read_flat(DioDoomMap *map, const uint8_t *height, const uint8_t *flat_name,
                         const char *map_name) {
    DioFlat flat = {.z = dio_i16(height) / DIO_DOOM_UNITS, .rest = dio_i16(height) / DIO_DOOM_UNITS};
    DioLumpName name = dio_lump_name(flat_name);
    if (strcmp(name.text, "F_SKY1") == 0) {
        if (!map->sky.texture) map->sky = sky_of(map, map_name);
        flat.material = map->sky;
    } else {
        flat.material =
            (DioMaterial){dio_wad_flat(&map->art, name), {DIO_DOOM_UNITS / 64, DIO_DOOM_UNITS / 64}};
    }
    return flat;
}

static bool read_sectors(DioDoomMap *map, const char *map_name) {
    DioLevel *level = map->level;
    level->sectors = DIO_NEW(map->arena, DioSector, map->sectors.count);
    if (!level->sectors) return false;
    for (uint32_t i = 0; i < map->sectors.count; i++) {
        const uint8_t *record = dio_record(map->sectors, i);
        char digits[12];
        DioSector *sector = &level->sectors[level->sector_count++];
        *sector = (DioSector){
            .name = dio_arena_string(map->arena, digits, (size_t)snprintf(digits, sizeof digits, "%u", i)),
            .floor = read_flat(map, record, record + 4, map_name),
            .ceiling = read_flat(map, record + 2, record + 12, map_name),
            .light = dio_clamp(dio_i16(record + 20) / 255.0, 0, 1),
            .mover = DIO_NONE,
        };
        sector->ceiling.z = sector->ceiling.rest = dio_max(sector->ceiling.z, sector->floor.z);
        if (!sector->name || !dio_names_set(&level->sector_names, sector->name, (int32_t)i)) return false;
    }
    return true;
}

static int32_t sector_under(const DioLevel *level, DioVec2 at) {
    DioBoxQuery query = {.tree = &level->sector_tree, .box = {at, at}};
    for (int32_t i = 0; dio_box_query_next(&query, &i);)
        if (dio_sector_contains(level, i, at)) return i;
    return DIO_NONE;
}

static bool read_start(DioDoomMap *map) {
    DioLevel *level = map->level;
    DioReporter *reporter = map->wad.reporter;
    const uint8_t *start = NULL;
    for (uint32_t i = 0; i < map->things.count; i++)
        if (dio_u16(dio_record(map->things, i) + 6) == PLAYER_START) start = dio_record(map->things, i);
    if (!start) {
        dio_error(reporter, "bad-wad", DIO_NO_SPAN, "THINGS has no player start (type 1)");
        return false;
    }
    DioVec2 at = {dio_i16(start) / DIO_DOOM_UNITS, -dio_i16(start + 2) / DIO_DOOM_UNITS};
    int32_t sector = sector_under(level, at);
    if (sector == DIO_NONE) {
        dio_error(reporter, "outside", DIO_NO_SPAN, "the player start at %d,%d is outside the map",
                  dio_i16(start), dio_i16(start + 2));
        return false;
    }
    level->start = (DioSpot){
        sector, at,
        dio_min(level->sectors[sector].floor.z + level->body.eye_height, level->sectors[sector].ceiling.z)};
    level->start_yaw = -dio_radians(dio_i16(start + 4));
    if (map->things.count > 1)
        dio_warning(reporter, "unsupported", DIO_NO_SPAN, "%u things besides the player are not shown",
                    map->things.count - 1);
    return true;
}

static bool read_map(DioDoomMap *map, const char *wanted, const char **name) {
    DioWad *wad = &map->wad;
    int32_t marker = find_marker(wad, wanted);
    if (marker == DIO_NONE) return false;
    const char *map_name = wad->lumps[marker].name.text;
    *name = dio_arena_string(map->arena, map_name, strlen(map_name));
    dio_scope_enter(wad->reporter, "map", map_name, 0);
    bool read = read_map_lumps(map, marker) && dio_wad_art_open(&map->art, wad, map->arena) &&
                read_sectors(map, map_name) && dio_doom_build_walls(map) &&
                dio_level_index(map->level, map->arena) && dio_doom_add_movers(map) && read_start(map);
    dio_scope_leave(wad->reporter);
    return read;
}

bool dio_wad_read_level(DioLevel *level, const char **name, DioArena *arena, const DioLoad *load) {
    /* The radius is a little under Doom's 16, so that a round body fits its narrowest gaps. */
    const DioBodyShape marine = {41 / DIO_DOOM_UNITS, 56 / DIO_DOOM_UNITS, 15 / DIO_DOOM_UNITS,
                                 24 / DIO_DOOM_UNITS, .speed = 8,          .jump = 1};
    *level = (DioLevel){.body = marine, .pixel_aspect = 1.2, .file_units = DIO_DOOM_UNITS, .file_y_up = true};
    if (load->options.assets)
        dio_warning(load->reporter, "no-effect", DIO_NO_SPAN,
                    "a WAD holds its own art, so the assets folder is ignored");
    DioDoomMap map = {.level = level, .arena = arena};
    bool read = dio_wad_open(&map.wad, &load->file, load->reporter) &&
                read_map(&map, load->options.level, name) && !map.wad.scratch.failed && !arena->failed &&
                load->reporter->error_count == 0;
    dio_wad_art_release(&map.art);
    dio_wad_release(&map.wad);
    return read;
}
