/* Terrain scenes as a kind of world. */
#include "kinds/terrain/kind.h"

#include "edit/editor.h"
#include "kinds/terrain/play/play.h"
#include "kinds/terrain/read/load.h"
#include "kinds/terrain/read/records.h"

#include <stdlib.h>

static const double LEAST_MAP_SPAN = 10;

static bool recognise(const char *path, const DioFile *file) {
    (void)file;
    return dio_ends_with_ignoring_case(path, ".html") || dio_ends_with_ignoring_case(path, ".htm") ||
           dio_ends_with_ignoring_case(path, ".xml");
}

bool dio_terrain_fill(DioWorld *world, const DioLoad *request, DioSceneReuse *reuse) {
    DioTerrainScene *scene = world->state = DIO_NEW(&world->arena, DioTerrainScene, 1);
    if (!scene || !dio_terrain_load(world, request, reuse)) return false;
    world->name =
        *scene->elements->name ? scene->elements->name : dio_path_stem(&world->arena, request->path);
    return world->name &&
           DIO_APPEND(world->stats, (DioStat){"instances", dio_terrain_count_instances(scene)}) &&
           DIO_APPEND(world->stats, (DioStat){"groups", scene->group_count});
}

static bool load(DioWorld *world, const DioLoad *request) {
    return dio_terrain_fill(world, request, NULL);
}

static void release(DioWorld *world) {
    const DioTerrainScene *scene = world->state;
    dio_terrain_play_release(world);
    for (size_t i = 0; i < scene->group_count; i++) {
        free(scene->groups[i].poses);
        free(scene->groups[i].choices);
    }
    for (size_t i = 0; i < scene->villages.count; i++) dio_village_let_go(scene->villages.items[i]);
    free(scene->villages.items);
    dio_scene_assets_let_go(scene->assets);
}

static void compose(const DioWorld *world, const DioCamera *camera, DioSight sight, DioDrawList *list) {
    DioMapFloor floor = {0, LEAST_MAP_SPAN};
    if (camera) dio_world_ground(world, camera->position[0], camera->position[2], &floor.height, NULL);
    dio_compose_scenery(world, camera, sight, floor, list);
    dio_terrain_play_show(world, camera ? camera->lag : 0, list);
}

bool dio_world_ground(const DioWorld *world, double x, double z, double *height, double normal[3]) {
    const double usual_step = 0.75;
    if (!world->scenery || !world->scenery->land_count || !isfinite(x + z)) return false;
    const DioHeightfield *field = &world->scenery->lands->field;
    if (height) *height = dio_heightfield_ground(field, x, z);
    DioVec3 up = normal ? dio_heightfield_normal(field, x, z, usual_step) : DIO_UP;
    for (int i = 0; normal && i < 3; i++) normal[i] = (double[]){up.x, up.y, up.z}[i];
    return true;
}

const DioKind dio_terrain_kind = {
    .name = "terrain",
    .files = "terrain scenes (.html, .xml)",
    .schema = &dio_terrain_schema,
    .recognise = recognise,
    .load = load,
    .extension = ".html",
    .release = release,
    .resume = dio_terrain_play_resume,
    .camera = dio_terrain_play_camera,
    .compose = compose,
    .best_size = dio_best_size_for_scenery,
    .each_placed = dio_terrain_each_placed,
    .editor = &dio_terrain_editor,
    .stagehand = &dio_terrain_stagehand,
    .controls = DIO_CONTROLS_FIRST_PERSON,
};
