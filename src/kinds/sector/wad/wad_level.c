/* Finds a map in a WAD, and writes its sectors. Doom's y points north, so it is negated. */
#include "kinds/sector/wad/wad_level.h"

#include "base/suggest.h"
#include "kinds/sector/wad/map.h"

#include <string.h>

enum { SKY_COLUMNS_PER_TURN = 1024, SKY_HORIZON_ROW = 100, SKY_ROWS_PER_TANGENT = 160 };
static const char SKY_FLAT[] = "F_SKY1";

static bool recognise(const char *path, const DioFile *file) {
    char magic[4];
    bool marked = dio_file_read(file, 0, magic, sizeof magic) &&
                  (memcmp(magic, "IWAD", 4) == 0 || memcmp(magic, "PWAD", 4) == 0);
    return marked || dio_ends_with_ignoring_case(path, ".wad");
}

static bool is_marker(const DioWad *wad, int32_t lump) {
    const char *next = lump + 1 < (int32_t)wad->lumps.count ? wad->lumps.items[lump + 1].name.text : "";
    return strcmp(next, "THINGS") == 0 || strcmp(next, "TEXTMAP") == 0;
}

/* The last map of that name. With no name, that of the first map in the file itself, or else in its base. */
static int32_t find_marker(DioWad *wad, const char *wanted, int32_t first_own_lump) {
    int32_t first = DIO_NONE;
    int32_t last = DIO_NONE;
    for (int32_t i = 0; (size_t)i < wad->lumps.count; i++) {
        if (!is_marker(wad, i)) continue;
        if (first == DIO_NONE || (first < first_own_lump && i >= first_own_lump)) first = i;
        last = i;
    }
    if (first == DIO_NONE) {
        dio_error(wad->reporter, "bad-wad", DIO_NO_SPAN, "the WAD holds no map");
        return DIO_NONE;
    }
    DioSuggestion suggestion = {.wanted = wanted ? wanted : wad->lumps.items[first].name.text};
    for (int32_t i = last; i >= 0; i--)
        if (is_marker(wad, i) && dio_equal_ignoring_case(wad->lumps.items[i].name.text, suggestion.wanted))
            return i;
    for (int32_t i = 0; i <= last; i++)
        if (is_marker(wad, i)) dio_suggestion_offer(&suggestion, wad->lumps.items[i].name.text);
    dio_error(wad->reporter, "unknown-level", DIO_NO_SPAN, "there is no map \"%s\"", suggestion.wanted);
    dio_did_you_mean(wad->reporter, suggestion.best);
    dio_set_fix(wad->reporter, "the maps run from %s to %s", wad->lumps.items[first].name.text,
                wad->lumps.items[last].name.text);
    return DIO_NONE;
}

/* A lump among those that follow a map's marker. */
static int32_t find_map_lump(const DioWad *wad, int32_t marker, const char *name) {
    enum { MOST_MAP_LUMPS = 11 };
    for (int32_t i = marker + 1;
         i < (int32_t)wad->lumps.count && i <= marker + MOST_MAP_LUMPS && !is_marker(wad, i) &&
         wad->lumps.items[i].file == wad->lumps.items[marker].file;
         i++)
        if (strcmp(wad->lumps.items[i].name.text, name) == 0) return i;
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
    return read_records(wad, marker, "SECTORS", 26, &map->sector_records) && read;
}

static void read_sectors(DioDoomMap *map) {
    map->sectors = DIO_NEW(&map->import->scratch, DioDoomSector, map->sector_records.count);
    DioTally inverted = {0};
    DioTally special = {0};
    for (int32_t i = 0; map->sectors && (uint32_t)i < map->sector_records.count; i++) {
        const uint8_t *record = dio_record(map->sector_records, (uint32_t)i);
        DioDoomSector *sector = &map->sectors[i];
        *sector = (DioDoomSector){dio_i16(record),
                                  dio_max_int(dio_i16(record), dio_i16(record + 2)),
                                  dio_i16(record + 20),
                                  dio_lump_name(record + 4),
                                  dio_lump_name(record + 12),
                                  .tag = dio_u16(record + 24)};
        sector->under_sky = strcmp(sector->ceiling_flat.text, SKY_FLAT) == 0;
        if (dio_i16(record + 2) < sector->floor) dio_tally(&inverted, i);
        if (dio_u16(record + 22)) dio_tally(&special, i);
    }
    dio_tally_report(map->import, &inverted, "bad-wad", "sector",
                     "the ceiling is below the floor, and is raised to it");
    dio_tally_report(map->import, &special, "unsupported", "sector",
                     "a special (flicker, damage or a secret) does nothing");
}

static DioWallSkin sky_of(DioDoomMap *map) {
    DioLumpName name = {"SKY1"};
    double number = 0;
    if (map->name[0] == 'E' && map->name[1] >= '1' && map->name[1] <= '4') name.text[3] = map->name[1];
    if (strncmp(map->name, "MAP", 3) == 0 && dio_parse_number(map->name + 3, &number))
        name.text[3] = (char)('1' + (number > 11) + (number > 20));
    DioPicture sky = dio_wad_wall_picture(&map->art, name);
    if (!sky.texture) sky = dio_wad_flat_picture(&map->art, dio_lump_name((const uint8_t *)SKY_FLAT));
    if (!sky.texture) return (DioWallSkin){0};
    return (DioWallSkin){sky,
                         {(double)-sky.texture->width / SKY_COLUMNS_PER_TURN,
                          (double)sky.texture->height / SKY_ROWS_PER_TANGENT},
                         {0, -SKY_HORIZON_ROW}};
}

static void write_flat(DioDoomMap *map, const char *key, int32_t z, DioLumpName name) {
    DioImport *import = map->import;
    bool sky = strcmp(name.text, SKY_FLAT) == 0;
    DioWallSkin skin = sky ? sky_of(map) : (DioWallSkin){dio_wad_flat_picture(&map->art, name)};
    if (!sky && skin.picture.texture)
        skin.size = (DioVec2){skin.picture.texture->width / DIO_DOOM_UNITS,
                              skin.picture.texture->height / DIO_DOOM_UNITS};
    dio_tree_open_table(&import->tree, key);
    dio_tree_number(&import->tree, "z", z / DIO_DOOM_UNITS);
    dio_import_skin(import, "texture", skin);
    dio_import_flag(import, "backdrop", sky);
    dio_tree_close(&import->tree);
}

static void write_room(void *context, const DioRoom *room) {
    DioDoomMap *map = context;
    const DioDoomSector *sector = &map->sectors[room->sector];
    dio_tree_number(&map->import->tree, "light",
                    sector->light >= 255 ? 1 : dio_max_int(sector->light, 0) / 256.0);
    write_flat(map, "floor", sector->floor, sector->floor_flat);
    write_flat(map, "ceiling", sector->ceiling, sector->ceiling_flat);
    dio_doom_write_mover(map, room);
}

static bool write_level(DioDoomMap *map) {
    DioImport *import = map->import;
    read_sectors(map);
    if (!import->scratch.failed) dio_doom_add_sides(map);
    if (!dio_import_make_rooms(import, (int32_t)map->sector_records.count, "bad-wad")) return false;
    dio_doom_plan_movers(map);
    dio_tree_string(&import->tree, "name", map->name);
    dio_tree_string(&import->tree, "lighting", "doom");
    dio_tree_number(&import->tree, "pixelAspect", 1.2);
    if (!import->scratch.failed) dio_doom_read_things(map);
    dio_import_rooms(import, (DioRoomWriter){map, write_room, dio_doom_write_wall});
    dio_tally_report(import, &map->blank_lines, "missing-image", "linedef",
                     "a solid wall with no texture shows another of its own or its floor's");
    return true;
}

/* Of a PWAD: lumps for later ports that would change how its map looks. */
static void report_unread_lumps(const DioWad *wad, int32_t first_own_lump) {
    static const char *const names[] = {"DEHACKED", "DECORATE", "ZSCRIPT",  "MAPINFO",
                                        "UMAPINFO", "ZMAPINFO", "TEXTURES", "TX_START"};
    for (size_t i = 0; i < DIO_COUNT(names); i++)
        if (dio_wad_find(wad, DIO_LUMPS_GLOBAL, names[i]) >= first_own_lump)
            dio_warning(wad->reporter, "unsupported", DIO_NO_SPAN,
                        "%s is not read, so what it adds or changes is not shown", names[i]);
}

static bool read_map(DioDoomMap *map, size_t first_own_lump) {
    DioWad *wad = &map->wad;
    int32_t marker = find_marker(wad, map->import->load->options.level, (int32_t)first_own_lump);
    if (marker == DIO_NONE) return false;
    map->name = dio_import_text(map->import, "%s", wad->lumps.items[marker].name.text);
    if (first_own_lump > 0) report_unread_lumps(wad, (int32_t)first_own_lump);
    if ((size_t)marker < first_own_lump && !map->import->load->options.level)
        dio_warning(wad->reporter, "no-effect", DIO_NO_SPAN,
                    "it holds no map, so its base's first is opened");
    dio_scope_enter(wad->reporter, "map", map->name, 0);
    bool read =
        read_map_lumps(map, marker) && dio_wad_art_open(&map->art, wad, map->import) && write_level(map);
    dio_scope_leave(wad->reporter);
    return read;
}

static bool add_base(DioWad *wad, DioFile *file, const DioLoad *load) {
    const char *path = load->options.base;
    const char *problem = dio_watch_add(load->watch, path) ? dio_file_open(file, path) : "out of memory";
    if (problem)
        dio_error(wad->reporter, "cannot-read", DIO_NO_SPAN, "cannot open the base, %s: %s", path, problem);
    return !problem && dio_wad_add(wad, file, path);
}

static bool read_wad(DioImport *import) {
    const DioLoad *load = import->load;
    if (load->options.assets)
        dio_warning(import->reporter, "no-effect", DIO_NO_SPAN,
                    "a WAD holds its own art, so the assets folder is ignored");
    DioDoomMap map = {.import = import, .wad = {import->reporter, &import->scratch}};
    DioFile base = {.descriptor = -1};
    bool read = !load->options.base || add_base(&map.wad, &base, load);
    size_t first_own_lump = map.wad.lumps.count;
    read = read && dio_wad_add(&map.wad, &load->file, load->path) && read_map(&map, first_own_lump);
    dio_wad_art_release(&map.art);
    dio_wad_release(&map.wad);
    dio_file_close(&base);
    return read;
}

const DioImporter dio_wad_importer = {recognise, read_wad, {DIO_DOOM_UNITS, -DIO_DOOM_UNITS, DIO_DOOM_UNITS}};
