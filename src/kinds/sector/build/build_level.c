/* Finds a Build map's records, in a file of its own or in a GRP, and writes its start. */
#include "kinds/sector/build/build_level.h"

#include "base/suggest.h"
#include "kinds/sector/build/map.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 20, OLDEST_VERSION = 7, NEWEST_VERSION = 9 };
static const char EXTENSION[] = ".map";

static bool recognise(const char *path, const DioFile *file) {
    return dio_ends_with_ignoring_case(path, EXTENSION) || dio_ends_with_ignoring_case(path, ".grp") ||
           dio_is_group(file);
}

static const char *level_name(DioImport *import, const char *file) {
    const char *stem = dio_path_stem(&import->scratch, file);
    return stem ? stem : "";
}

static bool choose_member(DioImport *import, const DioMembers *members, DioMember *chosen) {
    const char *wanted = import->load->options.level;
    DioSuggestion suggestion = {.wanted = wanted};
    const char *first = NULL;
    const char *last = NULL;
    for (const DioMember *member = members->items; member < members->items + members->count; member++) {
        if (!dio_ends_with_ignoring_case(member->name, EXTENSION)) continue;
        last = level_name(import, member->name);
        *chosen = *member;
        if (!wanted || dio_equal_ignoring_case(wanted, last) || dio_equal_ignoring_case(wanted, member->name))
            return true;
        if (!first) first = last;
        dio_suggestion_offer(&suggestion, last);
    }
    if (!first) {
        dio_error(import->reporter, "bad-map", DIO_NO_SPAN, "the archive holds no map");
        return false;
    }
    dio_error(import->reporter, "unknown-level", DIO_NO_SPAN, "there is no map \"%s\"", wanted);
    dio_did_you_mean(import->reporter, suggestion.best);
    dio_set_fix(import->reporter, "the maps run from %s to %s", first, last);
    return false;
}

static bool find_map(DioImport *import, DioMember *map) {
    const DioLoad *load = import->load;
    *map = (DioMember){load->path, load->file, 0, load->file.size};
    if (!dio_is_group(&load->file) && !dio_ends_with_ignoring_case(load->path, ".grp")) {
        if (load->options.level)
            dio_warning(import->reporter, "no-effect", DIO_NO_SPAN,
                        "the file holds one level, so the choice of \"%s\" is ignored", load->options.level);
        return true;
    }
    DioMembers members = {0};
    dio_group_list(&load->file, "the archive", &import->scratch, &members, import->reporter);
    bool found = !import->scratch.failed && choose_member(import, &members, map);
    free(members.items);
    return found;
}

/* Names the formats that share the extension. */
static bool check_version(DioReporter *reporter, DioBytes start) {
    uint32_t version = start.size >= 4 ? dio_u32(start.data) : OLDEST_VERSION;
    if (version >= OLDEST_VERSION && version <= NEWEST_VERSION) return true;
    if (memcmp(start.data, "BLM\x1A", 4) == 0) {
        dio_error(reporter, "unsupported", DIO_NO_SPAN, "it is a map of Blood (BLM)");
    } else if (memcmp(start.data, "--ED", 4) == 0) {
        dio_error(reporter, "unsupported", DIO_NO_SPAN, "it is an EDuke32 text map (version 10)");
    } else if (version < 256) {
        dio_error(reporter, "unsupported", DIO_NO_SPAN, "it is a Build map of version %u", version);
    } else if (start.data[0] == '{' || memcmp(start.data, "//", 2) == 0 ||
               memcmp(start.data, "Vers", 4) == 0) {
        dio_error(reporter, "unsupported", DIO_NO_SPAN, "it is a text map, such as Quake's or a source map");
    } else {
        dio_error(reporter, "bad-map", DIO_NO_SPAN, "it does not start like a Build map");
    }
    dio_add_to_message(reporter, "; only Build maps of versions %d to %d are read", OLDEST_VERSION,
                       NEWEST_VERSION);
    return false;
}

static bool read_records(DioImport *import, const DioMember *file, size_t *offset, const char *label,
                         DioRecords *records) {
    DioBytes count = dio_member_read(file, *offset, 2, &import->scratch);
    records->count = count.data ? dio_u16(count.data) : 0;
    *offset += 2;
    if (count.data)
        records->data =
            dio_member_read(file, *offset, (size_t)records->count * records->size, &import->scratch).data;
    if (!count.data && !import->scratch.failed)
        dio_error(import->reporter, "bad-map", DIO_NO_SPAN, "the file is cut short before its count of %ss",
                  label);
    if (count.data && !records->data && !import->scratch.failed)
        dio_error(import->reporter, "bad-map", DIO_NO_SPAN, "the file is cut short in %s %zu of %u", label,
                  (file->size - *offset) / records->size, records->count);
    *offset += (size_t)records->count * records->size;
    return records->data != NULL;
}

static bool read_file(DioBuildMap *map, const DioMember *file) {
    DioImport *import = map->import;
    size_t offset = HEADER_SIZE;
    DioBytes header = dio_member_read(file, 0, file->size < offset ? file->size : offset, &import->scratch);
    if (!header.data || !check_version(import->reporter, header)) return false;
    if (header.size < HEADER_SIZE) {
        dio_error(import->reporter, "bad-map", DIO_NO_SPAN, "the file is cut short in its header");
        return false;
    }
    map->header = header.data;
    map->version = dio_u32(header.data);
    bool whole = read_records(import, file, &offset, "sector", &map->sector_records) &&
                 read_records(import, file, &offset, "wall", &map->walls) &&
                 read_records(import, file, &offset, "sprite", &map->sprites);
    if (whole && offset < file->size)
        dio_warning(import->reporter, "unsupported", DIO_NO_SPAN,
                    "%zu bytes after the last sprite are ignored", file->size - offset);
    return whole;
}

static void write_player(DioBuildMap *map) {
    DioImport *import = map->import;
    DioVec2 at = dio_build_point(map->header + 4);
    DioSpot eye = {dio_rooms_find(&import->rooms, at, dio_i16(map->header + 18)), at};
    if (eye.sector == DIO_NONE) {
        dio_warning(import->reporter, "outside", DIO_NO_SPAN,
                    "the start is outside the map, so the player starts in sector %s",
                    import->rooms.rooms.items->name);
        eye = (DioSpot){0, dio_room_inner_point(&import->rooms, 0)};
    }
    int32_t found = import->rooms.rooms.items[eye.sector].sector;
    if (found != dio_i16(map->header + 18) && eye.at.x == at.x && eye.at.y == at.y)
        dio_warning(import->reporter, "outside", DIO_NO_SPAN,
                    "the start names sector %d, but is in sector %d", dio_i16(map->header + 18), found);
    const DioBuildSector *sector = &map->sectors[found];
    const DioBodyShape body = {.eye_height = 1.25,
                               .height = 1.375,
                               .radius = 0.3,
                               .step = 0.625,
                               .speed = 7,
                               .jump = 1.5,
                               .reach = 2};
    double floor = dio_build_height(sector, &sector->floor, eye.at);
    double ceiling = dio_build_height(sector, &sector->ceiling, eye.at);
    eye.z = dio_i32(map->header + 12) / DIO_BUILD_Z_UNITS;
    if (eye.z <= floor || eye.z >= ceiling) eye.z = dio_min(floor + body.eye_height, (floor + ceiling) / 2);
    dio_import_player(import, eye, dio_i16(map->header + 16) * 2 * DIO_PI / DIO_BUILD_TURN, &body);
}

static bool write_level(DioBuildMap *map, const char *name) {
    DioImport *import = map->import;
    dio_build_read_sectors(map);
    if (!import->scratch.failed) dio_build_add_sides(map);
    if (!dio_import_make_rooms(import, (int32_t)map->sector_records.count, "bad-map")) return false;
    dio_build_pair_bunches(map);
    dio_tree_string(&import->tree, "name", name);
    write_player(map);
    dio_build_art_open(&map->art, import);
    dio_build_place_sprites(map);
    dio_import_rooms(import, (DioRoomWriter){map, dio_build_write_room, dio_build_write_wall});
    dio_build_art_close(&map->art);
    if (map->recolored.count)
        dio_warning(import->reporter, "unsupported", DIO_NO_SPAN,
                    "palette swaps, such as those in sector %d, are ignored", map->recolored.first[0]);
    return true;
}

static bool read_map(DioImport *import) {
    DioBuildMap map = {.import = import, .sector_records.size = 40, .walls.size = 32, .sprites.size = 44};
    DioMember file;
    if (!find_map(import, &file)) return false;
    const char *name = level_name(import, file.name);
    bool in_archive = file.offset > 0;
    if (in_archive) dio_scope_enter(import->reporter, "map", name, 0);
    bool read = read_file(&map, &file) && write_level(&map, name);
    if (in_archive) dio_scope_leave(import->reporter);
    return read;
}

const DioImporter dio_build_importer = {
    recognise, read_map, {DIO_BUILD_UNITS, DIO_BUILD_UNITS, DIO_BUILD_Z_UNITS}};
