/* Sector levels as a kind of world. Here positions pass between the file's axes and units and ours. */
#include "kinds/sector/kind.h"

#include "kinds/sector/build/build_level.h"
#include "kinds/sector/edit/editor.h"
#include "kinds/sector/light/bake.h"
#include "kinds/sector/meshes/meshes.h"
#include "kinds/sector/state.h"
#include "kinds/sector/toml/toml_level.h"
#include "kinds/sector/wad/wad_level.h"

#include <diorama/animation.h>

#include <stdlib.h>

static void to_file(const DioLevel *level, DioSpot spot, double position[3]) {
    DioVec3 point = dio_spot_to_file(level, spot);
    position[0] = point.x;
    position[1] = point.y;
    position[2] = point.z;
}

void dio_sector_place_entity(DioWorld *world, int32_t entity, DioSpot spot) {
    const DioLevel *level = &((const DioSectorState *)world->state)->level;
    world->entities.items[entity].sector = level->sectors[spot.sector].name;
    to_file(level, spot, world->entities.items[entity].position);
}

/* NULL for our own format, or one that is not ours to read. */
static const DioImporter *importer_of(const char *path, const DioFile *file) {
    static const DioImporter *const importers[] = {&dio_wad_importer, &dio_build_importer};
    for (size_t i = 0; i < DIO_COUNT(importers); i++)
        if (importers[i]->recognise(path, file)) return importers[i];
    return NULL;
}

static bool recognise(const char *path, const DioFile *file) {
    return dio_ends_with_ignoring_case(path, ".toml") || importer_of(path, file);
}

static const DioImporter *choose_importer(const DioLoad *request) {
    const DioImporter *importer = importer_of(request->path, &request->file);
    if (request->options.base && importer != &dio_wad_importer)
        dio_warning(request->reporter, "no-effect", DIO_NO_SPAN,
                    "only a WAD has a base, so \"%s\" is ignored", request->options.base);
    return importer;
}

static bool convert(const DioLoad *request, const char *output, DioText *written) {
    const DioImporter *importer = choose_importer(request);
    if (!importer)
        dio_error(request->reporter, "unsupported", DIO_NO_SPAN, "it is in Diorama's own format already");
    return importer && dio_import_convert(importer, request, output, written);
}

static bool add_stats(DioWorld *world, const DioLevel *level) {
    return DIO_APPEND(world->stats, (DioStat){"sectors", (size_t)level->file_sector_count}) &&
           DIO_APPEND(world->stats, (DioStat){"walls", (size_t)level->wall_count}) &&
           DIO_APPEND(world->stats, (DioStat){"things", (size_t)level->thing_count}) &&
           DIO_APPEND(world->stats, (DioStat){"lights", (size_t)level->light_count});
}

static bool load(DioWorld *world, const DioLoad *request) {
    DioSectorState *state = world->state = DIO_NEW(&world->arena, DioSectorState, 1);
    if (!state) return false;
    DioLevel *level = &state->level;
    const DioImporter *importer = choose_importer(request);
    DioArena document = {0};
    bool read = importer ? dio_import_level(importer, level, &world->name, &world->arena, request)
                         : dio_toml_read_level(level, &world->name, &world->arena, &document, request);
    bool loaded = read && dio_level_find_skylines(level) && dio_things_link(level, &world->arena) &&
                  dio_player_install(world) && dio_cast_add_things(world);
    dio_arena_release(&document);
    return loaded && dio_bake_light(level, &world->arena, request->options.thread_count) &&
           dio_movers_install(world) && dio_cast_add_spots(world) && dio_shifts_install(world) &&
           dio_animations_install(world) && add_stats(world, level);
}

static void release(DioWorld *world) {
    DioSectorState *state = world->state;
    dio_names_release(&state->level.sector_names);
    dio_animators_destroy(state->animators);
    dio_cast_release(&state->cast);
    free(state->shifts.items);
}

/* Finds the old eye a place in the new level, whose room may have been renamed, reshaped or raised. */
static bool find_place(const DioLevel *level, const char *sector, DioSpot *eye) {
    eye->sector = dio_names_find(&level->sector_names, sector);
    if (eye->sector != DIO_NONE && dio_spot_is_inside(level, *eye)) return true;
    int32_t holder = dio_level_locate(level, eye->at, eye->z);
    if (holder != DIO_NONE) eye->sector = holder;
    if (eye->sector == DIO_NONE || !dio_sector_contains(level, eye->sector, eye->at)) return false;
    *eye = dio_spot_settle(level, *eye);
    return true;
}

static void resume(DioWorld *world, const DioWorld *before) {
    DioSectorState *state = world->state;
    const DioSectorState *old = before->state;
    DioSpot eye = old->player.body.eye;
    dio_movers_resume(world, old);
    state->player.flying = old->player.flying;
    if (find_place(&state->level, old->level.sectors[eye.sector].name, &eye)) {
        dio_player_place(world, eye, old->player.yaw, old->player.pitch);
    } else {
        dio_player_place(world, dio_spot_settle(&state->level, state->level.start), state->level.start_yaw,
                         0);
    }
}

static void camera_of(const DioWorld *world, double blend, DioCamera *camera) {
    const DioLevel *level = &((const DioSectorState *)world->state)->level;
    DioSectorLens lens;
    dio_player_view(world, blend, &lens);
    to_file(level, lens.eye, camera->position);
    camera->yaw = dio_yaw_to_file(level, lens.yaw);
    camera->pitch = dio_degrees(lens.pitch);
    camera->sector = level->sectors[lens.eye.sector].name;
}

/* Says what a camera outside the map probably missed by. */
static void hint_heights(const DioLevel *level, DioVec2 at, DioReporter *reporter) {
    DioBoxQuery query = {.tree = &level->sector_tree, .box = {at, at}};
    for (int32_t i = 0; dio_box_query_next(&query, &i);) {
        if (!dio_sector_contains(level, i, at)) continue;
        const DioSector *sector = &level->sectors[i];
        dio_add_to_message(reporter, "; sector \"%s\" is there, from z = %g to %g", sector->name,
                           dio_flat_height(&sector->floor, at) * level->file_axes[2] + 0.0,
                           dio_flat_height(&sector->ceiling, at) * level->file_axes[2] + 0.0);
    }
}

/* An imported sector whose outline crosses itself may not hold its own player, whose view is still drawn. */
static bool is_players_eye(const DioSectorState *state, DioSpot spot) {
    DioSpot eye = state->player.body.eye;
    return spot.sector == eye.sector && hypot(dio_length(dio_sub(spot.at, eye.at)), spot.z - eye.z) < 1e-6;
}

static bool place_eye(const DioSectorState *state, const DioCamera *camera, DioSpot *eye,
                      DioReporter *reporter) {
    const DioLevel *level = &state->level;
    eye->sector = camera->sector ? dio_names_find(&level->sector_names, camera->sector)
                                 : dio_level_locate(level, eye->at, eye->z);
    if (eye->sector != DIO_NONE && (dio_spot_is_inside(level, *eye) || is_players_eye(state, *eye)))
        return true;
    if (eye->sector == DIO_NONE && camera->sector) {
        dio_error(reporter, "unknown-sector", DIO_NO_SPAN, "the camera names an unknown sector \"%s\"",
                  camera->sector);
        dio_did_you_mean(reporter, dio_level_nearest_name(level, camera->sector));
        return false;
    }
    dio_error(reporter, "outside", DIO_NO_SPAN, "the camera at %g,%g,%g is outside ", camera->position[0],
              camera->position[1], camera->position[2]);
    if (camera->sector) {
        dio_add_to_message(reporter, "sector \"%s\"", camera->sector);
    } else {
        dio_add_to_message(reporter, "the map");
    }
    hint_heights(level, eye->at, reporter);
    return false;
}

static DioSectorLens lens_of(const DioLevel *level, const DioCamera *camera) {
    return (DioSectorLens){
        .eye = dio_spot_from_file(level,
                                  (DioVec3){camera->position[0], camera->position[1], camera->position[2]}),
        .yaw = dio_yaw_from_file(level, camera->yaw),
        .pitch = dio_radians(camera->pitch),
        .fov = dio_radians(camera->fov),
        .pixel_aspect = camera->pixel_aspect > 0 ? camera->pixel_aspect : level->pixel_aspect,
    };
}

static bool draw(const DioWorld *world, const DioDraw *request) {
    const DioLevel *level = &((const DioSectorState *)world->state)->level;
    const DioCamera *camera = request->camera;
    if (!camera) return dio_sector_draw_map(level, NULL, request);
    DioSectorLens lens = lens_of(level, camera);
    if (request->map) return dio_sector_draw_map(level, &lens, request);
    return place_eye(world->state, camera, &lens.eye, request->reporter) &&
           dio_sector_draw(level, &lens, request);
}

static DioWorld *as_meshes(const DioWorld *world, DioCamera *camera, DioReporter *reporter) {
    const DioLevel *level = &((const DioSectorState *)world->state)->level;
    DioSectorLens lens = camera ? lens_of(level, camera) : (DioSectorLens){0};
    if (camera && camera->sector && !place_eye(world->state, camera, &lens.eye, reporter)) return NULL;
    DioWorld *meshes = dio_sector_meshes(level, world->name, camera ? &lens : NULL, camera);
    if (!meshes) dio_report_out_of_memory(reporter);
    return meshes;
}

const DioKind dio_sector_kind = {
    .name = "sector",
    .files = "sector levels (.toml), Doom maps (.wad) and Build maps (.map, .grp)",
    .schema = &dio_level_schema,
    .recognise = recognise,
    .load = load,
    .convert = convert,
    .extension = ".toml",
    .release = release,
    .resume = resume,
    .camera = camera_of,
    .draw = draw,
    .as_meshes = as_meshes,
    .release_cache = dio_sector_release_cache,
    .editor = &dio_sector_editor,
    .stagehand = &dio_sector_stagehand,
};
