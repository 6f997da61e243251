/* The order of the passes, and the level's own tables. */
#include "kinds/sector/toml/toml_level.h"

#include "document/toml.h"
#include "kinds/sector/toml/reader.h"

#include <stdlib.h>
#include <string.h>

static const double DEFAULT_CROWN = 0.15;

void dio_enter_sector(DioReader *reader, int32_t sector) {
    const DioNode *name = reader->drafts[sector].name;
    dio_scope_enter(reader->reporter, "sector", name ? name->text : NULL, (size_t)sector);
}

int32_t dio_find_sector(DioReader *reader, const char *name, DioSpan span) {
    int32_t sector = dio_names_find(&reader->level->sector_names, name);
    if (sector == DIO_NONE &&
        dio_error(reader->reporter, "unknown-sector", span, "unknown sector \"%s\"", name))
        dio_did_you_mean(reader->reporter, dio_level_nearest_name(reader->level, name));
    return sector;
}

void dio_no_effect(DioReader *reader, DioValue value, const char *why) {
    if (value.node)
        dio_warning(reader->reporter, "no-effect", value.node->key_span, "\"%s\" has no effect %s",
                    value.node->key, why);
}

void dio_check_inside(DioReader *reader, const char *what, DioSpot spot, DioSpan span, DioSeverity severity) {
    const DioLevel *level = reader->level;
    if (!reader->drafts[spot.sector].sound || dio_spot_is_inside(level, spot)) return;
    const DioSector *sector = &level->sectors[spot.sector];
    if (!(severity == DIO_SEVERITY_ERROR ? dio_error : dio_warning)(
            reader->reporter, "outside", span, "%s at %g,%g,%g is outside sector \"%s\"", what, spot.at.x,
            spot.at.y, spot.z, sector->name))
        return;
    int32_t holder = dio_level_locate(level, spot.at, spot.z);
    if (holder != DIO_NONE) {
        dio_add_to_message(reader->reporter, "; it is in sector \"%s\"", level->sectors[holder].name);
    } else if (dio_sector_contains(level, spot.sector, spot.at)) {
        dio_add_to_message(reader->reporter, ", which runs from z = %g to %g there",
                           dio_flat_height(&sector->floor, spot.at),
                           dio_flat_height(&sector->ceiling, spot.at));
    } else {
        dio_add_to_message(reader->reporter, "; no sector holds that point");
    }
}

bool dio_read_pair(DioReader *reader, DioValue value, const char *form, DioVec2 *pair) {
    if (!value.node) return false;
    if (value.node->count != 2) {
        dio_error(reader->reporter, "wrong-type", value.node->span, "\"%s\" takes two numbers, %s",
                  value.node->key, form);
        return false;
    }
    *pair = (DioVec2){value.node->children[0].number, value.node->children[1].number};
    return true;
}

static void name_sector(DioReader *reader, int32_t index) {
    DioDraft *draft = &reader->drafts[index];
    DioLevel *level = reader->level;
    const DioNode *name = dio_node_find(draft->node, "name");
    level->sectors[index] = (DioSector){.name = "", .mover = DIO_NONE};
    if (!name || !name->text) return;
    draft->name = name;
    const char *copy = dio_arena_string(reader->arena, name->text, strlen(name->text));
    if (!copy) return;
    level->sectors[index].name = copy;
    int32_t first = dio_names_find(&level->sector_names, copy);
    if (first == DIO_NONE) {
        reader->scratch.failed |= !dio_names_set(&level->sector_names, copy, index);
        return;
    }
    reader->links_broken = true;
    dio_error(reader->reporter, "repeated-name", name->span, "there is already a sector \"%s\", on line %u",
              copy, dio_source_line_at(reader->reporter->source, reader->drafts[first].name->span.begin) + 1);
}

static void read_sector(DioReader *reader, int32_t index) {
    DioDraft *draft = &reader->drafts[index];
    DioSectorRecord record;
    dio_enter_sector(reader, index);
    dio_schema_read(&dio_sector_schema, draft->node, &record, reader->reporter);
    reader->any_light |= record.light.given;
    reader->level->sectors[index].light = dio_clamp(record.light.number, 0, 1);
    if (record.light.node && reader->level->sectors[index].light != record.light.number)
        dio_warning(reader->reporter, "out-of-range", record.light.node->span,
                    "\"light\" runs from 0 to 1; %g counts as %g", record.light.number,
                    reader->level->sectors[index].light);
    reader->level->sectors[index].dimming = record.dimming.number;
    draft->things = record.things.node;
    draft->spots = record.spots.node;
    draft->irregular = record.irregular.flag;
    draft->sound = true;
    dio_read_loops(reader, index, &record);
    if (!dio_reader_failed(reader)) dio_read_flats(reader, index, &record);
    dio_scope_leave(reader->reporter);
}

static void read_sectors(DioReader *reader, const DioNode *sectors) {
    DioLevel *level = reader->level;
    reader->drafts = DIO_NEW(&reader->scratch, DioDraft, sectors->count);
    level->sectors = DIO_NEW(reader->arena, DioSector, sectors->count);
    level->movers = DIO_NEW(reader->arena, DioMover, sectors->count);
    if (dio_reader_failed(reader)) return;
    level->sector_count = level->file_sector_count = (int32_t)sectors->count;
    for (int32_t i = 0; i < level->sector_count; i++) {
        reader->drafts[i].node = &sectors->children[i];
        name_sector(reader, i);
    }
    for (int32_t i = 0; i < level->sector_count && !dio_reader_failed(reader); i++) read_sector(reader, i);
}

static void read_fade(DioReader *reader, const DioNode *table) {
    DioFadeRecord record;
    if (!table || !dio_schema_read(&dio_fade_schema, table, &record, reader->reporter)) return;
    if (record.end.number < record.start.number + 1e-3)
        dio_error(reader->reporter, "bad-number", record.end.node->span,
                  "the fade's \"end\" must be beyond its \"start\", %g", record.start.number);
    uint32_t rgb = (uint32_t)record.color.number;
    reader->level->fade = (DioFade){true, record.start.number, record.end.number,
                                    rgb >> 16 | (rgb & 0xFF00) | (rgb & 0xFF) << 16};
}

static void read_player(DioReader *reader, DioValue table) {
    DioLevel *level = reader->level;
    DioPlayerRecord record;
    level->start.sector = DIO_NONE;
    bool sound = dio_schema_read(&dio_player_schema, table.node, &record, reader->reporter);
    level->body =
        (DioBodyShape){record.eye_height.number,
                       record.height.node ? record.height.number : record.eye_height.number + DEFAULT_CROWN,
                       record.radius.number,
                       record.step.number,
                       record.speed.number,
                       record.jump.number,
                       record.reach.number};
    if (record.height.node && level->body.height < level->body.eye_height + 0.01)
        dio_error(reader->reporter, "bad-number", record.height.node->span,
                  "the player's \"height\" must be more than \"eyeHeight\", %g", level->body.eye_height);
    level->start_yaw = record.angle.number;
    if (record.angle.node && fabs(record.angle.number) > 2 * DIO_PI + 0.01) {
        dio_warning(reader->reporter, "out-of-range", record.angle.node->span,
                    "the player's \"angle\" is in radians, and %g looks like degrees", record.angle.number);
        dio_set_fix(reader->reporter, "angle = %.4f", dio_radians(record.angle.number));
    }
    if ((table.given && !table.node) || (record.sector.given && !record.sector.node)) return;
    DioSpan span = table.node ? table.node->span : (DioSpan){0};
    level->start = (DioSpot){DIO_NONE, {record.x.number, record.y.number}, record.z.number};
    level->start.sector = dio_find_sector(reader, record.sector.node ? record.sector.text : "main",
                                          record.sector.node ? record.sector.node->span : span);
    if (level->start.sector == DIO_NONE && !record.sector.node)
        dio_set_fix(reader->reporter, "the player starts in \"main\" unless [player] names a sector; a line "
                                      "player = {...} must come before the first [[sectors]]");
    if (level->start.sector != DIO_NONE && sound)
        dio_check_inside(reader, "the player", level->start, span, DIO_SEVERITY_ERROR);
}

static void read_lights(DioReader *reader, DioValue tables) {
    DioLevel *level = reader->level;
    level->lights = DIO_NEW(reader->arena, DioLight, dio_value_count(tables));
    for (uint32_t i = 0; level->lights && i < dio_value_count(tables); i++) {
        const DioNode *table = &tables.node->children[i];
        DioLightRecord record;
        dio_scope_enter(reader->reporter, "light", NULL, i);
        bool sound = dio_schema_read(&dio_light_schema, table, &record, reader->reporter);
        int32_t sector = record.sector.node
                             ? dio_find_sector(reader, record.sector.text, record.sector.node->span)
                             : DIO_NONE;
        if (sound && sector != DIO_NONE) {
            DioSpot spot = {sector, {record.x.number, record.y.number}, record.z.number};
            dio_check_inside(reader, "the light", spot, table->span, DIO_SEVERITY_ERROR);
            level->lights[level->light_count++] = (DioLight){spot, record.falloff.number};
        }
        dio_scope_leave(reader->reporter);
    }
    for (int32_t i = 0; !reader->any_light && level->light_count == 0 && i < level->sector_count; i++)
        level->sectors[i].light = 1;
}

static bool is_newer_format(DioReader *reader, const DioNode *root) {
    const DioNode *version = dio_node_find(root, "version");
    if (!version || version->type != DIO_NODE_INTEGER || version->number <= DIO_LEVEL_FORMAT_VERSION)
        return false;
    dio_error(reader->reporter, "newer-format", version->span,
              "the level is in format version %s, and this release reads up to %d", version->text,
              DIO_LEVEL_FORMAT_VERSION);
    dio_set_fix(reader->reporter, "use a newer release of Diorama");
    return true;
}

void dio_add_level_folders(DioFinder *finder, const char *path, const char *given, const char *own) {
    const char *folder = dio_path_folder(&finder->arena, path);
    if (given) dio_finder_add_root(finder, given, "");
    if (!folder) return;
    if (own) dio_finder_add_root(finder, folder, own);
    dio_finder_add_root(finder, folder, "");
    dio_finder_add_root(finder, folder, "textures");
    dio_finder_add_root(finder, folder, "../textures");
}

static void add_asset_folders(DioReader *reader, const DioLoad *load, DioValue own) {
    if (load->options.assets && dio_file_stamp(load->options.assets) == 0)
        dio_warning(reader->reporter, "no-effect", DIO_NO_SPAN, "the assets folder \"%s\" does not exist",
                    load->options.assets);
    dio_add_level_folders(&reader->finder, load->path, load->options.assets, own.node ? own.text : NULL);
}

/* Baked light takes the place of the sector's on whatever it reaches. */
static void check_lighting(DioReader *reader, const DioLevelRecord *record) {
    DioLevel *level = reader->level;
    level->lighting = level->light_count ? DIO_LIGHTING_EVEN : (DioLighting)record->lighting.number;
    if (level->lighting != (DioLighting)record->lighting.number)
        dio_no_effect(reader, record->lighting, "in a level with [[lights]]");
    for (int32_t i = 0; reader->any_light && !record->lights.given && i < level->sector_count; i++) {
        if (dio_node_find(reader->drafts[i].node, "light")) continue;
        dio_enter_sector(reader, i);
        dio_warning(reader->reporter, "unlit", dio_span_of(reader->drafts[i].node, "name"),
                    "it is black: it has no \"light\", and other sectors have");
        dio_set_fix(reader->reporter, "add light = 0.8, or light = 0 if that is meant");
        dio_scope_leave(reader->reporter);
    }
}

static void read_level(DioReader *reader, const DioNode *root, const DioLoad *load, const char **name) {
    DioLevelRecord record;
    if (is_newer_format(reader, root)) return;
    dio_schema_read(&dio_level_schema, root, &record, reader->reporter);
    if (load) add_asset_folders(reader, load, record.assets);
    reader->level->pixel_aspect = record.pixel_aspect.number;
    if (record.name.node) *name = dio_arena_string(reader->arena, record.name.text, strlen(record.name.text));
    reader->mipmaps = record.mipmaps.flag;
    read_fade(reader, record.fade.node);
    if (!record.sectors.node) return;
    if (record.sectors.node->count == 0) {
        dio_error(reader->reporter, "missing-key", record.sectors.node->span, "the level has no sectors");
        return;
    }
    read_sectors(reader, record.sectors.node);
    static void (*const passes[])(DioReader *) = {dio_check_shapes,    dio_read_walls,    dio_aim_doors,
                                                  dio_link_interfaces, dio_check_portals, dio_cover_steps};
    for (size_t i = 0; i < DIO_COUNT(passes) && !dio_reader_failed(reader); i++) passes[i](reader);
    if (dio_reader_failed(reader)) return;
    read_player(reader, record.player);
    read_lights(reader, record.lights);
    check_lighting(reader, &record);
    /* An import's own images are all given, but those of its script's breeds are files. */
    if (!load && reader->load && reader->load->breed_count)
        add_asset_folders(reader, reader->load, record.assets);
    dio_read_things(reader, record.things);
    dio_read_spots(reader);
    dio_check_layout(reader);
}

static bool finish(DioReader *reader) {
    reader->arena->failed = dio_reader_failed(reader); /* so the caller can tell this from a bad file */
    bool read = !reader->arena->failed && reader->reporter->error_count == 0;
    free(reader->edges.items);
    free(reader->walls.items);
    free(reader->textures.items);
    free(reader->flat_textures.items);
    dio_names_release(&reader->texture_names);
    dio_names_release(&reader->tags);
    dio_finder_release(&reader->finder);
    dio_arena_release(&reader->scratch);
    return read;
}

bool dio_toml_read_level(DioLevel *level, const char **name, DioArena *arena, DioArena *document,
                         const DioLoad *load) {
    DioReader reader = {.level = level,
                        .arena = arena,
                        .reporter = load->reporter,
                        .load = load,
                        .finder.watch = load->watch,
                        .kept = load->kept};
    *level = (DioLevel){.file_axes = {1, 1, 1}};
    *name = dio_path_stem(arena, load->path);
    if (load->options.level)
        dio_warning(load->reporter, "no-effect", DIO_NO_SPAN,
                    "the file holds one level, so the choice of \"%s\" is ignored", load->options.level);
    const DioNode *root = load->root;
    if (root) {
        load->reporter->source = load->source;
    } else if (dio_file_load_text(&load->file, document, load->reporter)) {
        root = dio_toml_parse(document, load->reporter);
    }
    if (root) read_level(&reader, root, load, name);
    load->reporter->source = NULL;
    return finish(&reader) && root;
}

bool dio_read_level_tree(DioLevel *level, const char **name, DioArena *arena, const DioNode *root,
                         const DioPictures *pictures, const DioLoad *load, DioReporter *reporter) {
    DioReader reader = {.level = level,
                        .arena = arena,
                        .reporter = reporter,
                        .load = load,
                        .finder.watch = load ? load->watch : NULL};
    *level = (DioLevel){.file_axes = {1, 1, 1}};
    dio_give_images(&reader, pictures);
    if (!dio_reader_failed(&reader)) read_level(&reader, root, NULL, name);
    return finish(&reader);
}

bool dio_try_level_tree(const DioNode *root, DioReporter *reporter) {
    DioArena arena = {0};
    DioLevel level = {0};
    DioReader reader = {.level = &level, .arena = &arena, .reporter = reporter, .on_trial = true};
    const char *name = NULL;
    read_level(&reader, root, NULL, &name);
    bool failed = dio_reader_failed(&reader);
    finish(&reader);
    dio_names_release(&level.sector_names);
    dio_arena_release(&arena);
    return !failed;
}
