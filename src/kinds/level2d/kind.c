/* 2D levels as a kind of world. */
#include "kinds/level2d/kind.h"

#include "kinds/level2d/edit/edit.h"
#include "kinds/level2d/import/import.h"
#include "kinds/level2d/scene.h"

static const char SHARED_HELP[] = "I  use    C  colliders    R  regions    M  free camera    Esc  pause    E "
                                  " edit    F1  this help    Q  leave";

static bool recognise(const char *path, const DioFile *file) {
    return dio_ends_with_ignoring_case(path, ".json") || dio_level2d_is_foreign(path, file);
}

static bool load(DioWorld *world, const DioLoad *request) {
    DioScene *scene = world->state = DIO_NEW(&world->arena, DioScene, 1);
    if (!scene) return false;
    scene->world = world;
    if (!dio_scene_load(scene, request)) return false;
    world->name = dio_node_string(scene->level.top.name.node, dio_path_stem(&world->arena, request->path));
    world->help =
        dio_arena_print(&world->arena, "%s\n%s", scene->rules->help,
                        scene->player ? SHARED_HELP : "R  regions    E  edit    F1  this help    Q  leave");
    world->game = scene->rules->name;
    return !world->arena.failed && dio_scene_add_systems(scene) &&
           DIO_APPEND(world->stats, (DioStat){"objects", scene->level.region_count}) &&
           DIO_APPEND(world->stats, (DioStat){"tiles", scene->tiles.count});
}

static bool convert(const DioLoad *request, const char *output, DioText *written) {
    if (dio_level2d_is_foreign(request->path, &request->file))
        return dio_level2d_convert(request, output, written);
    dio_error(request->reporter, "unsupported", DIO_NO_SPAN,
              "it is no map of Tiled's or LDtk's, so there is nothing to convert");
    return false;
}

static void release(DioWorld *world) {
    dio_scene_release(world->state);
}

static bool same_place(DioBox a, DioBox b) {
    return a.min.x == b.min.x && a.min.y == b.min.y && a.max.x == b.max.x && a.max.y == b.max.y;
}

/* The player stays where it had got to, unless its start is what was edited. */
static void resume(DioWorld *world, const DioWorld *before) {
    DioScene *scene = world->state;
    const DioScene *old = before->state;
    if (scene->rules != old->rules) return;
    scene->paused = old->paused;
    scene->shows_colliders = old->shows_colliders;
    scene->shows_regions = old->shows_regions;
    scene->free_camera = old->free_camera;
    if (same_place(scene->first_view, old->first_view)) scene->free_view = old->free_view;
    if (!scene->player || !old->player || old->status != DIO_PLAYING ||
        !same_place(dio_box_of(scene->player->region->rect), dio_box_of(old->player->region->rect)))
        return;
    scene->start = old->start;
    dio_actor_teleport(scene, scene->player, dio_actor_centre(old->player));
    dio_scene_aim(scene, old->view.min);
    if (scene->rules->follow) scene->rules->follow(scene);
    dio_scene_settle(scene);
}

static void camera_of(const DioWorld *world, double blend, DioCamera *camera) {
    const DioScene *scene = world->state;
    DioVec2 centre = dio_along(dio_box_centre(scene->free_camera ? scene->free_view : scene->view),
                               scene->view_moved, blend - 1);
    camera->position[0] = centre.x;
    camera->position[1] = centre.y;
    camera->position[2] = scene->free_camera ? dio_box_size(scene->free_view).y : 0;
}

const DioKind dio_level2d_kind = {
    .name = "level2d",
    .files = "2D levels (.json), Tiled maps (.tmx, .tmj) and LDtk projects (.ldtk)",
    .schema = &dio_level2d_schema,
    .recognise = recognise,
    .load = load,
    .convert = convert,
    .extension = ".json",
    .release = release,
    .resume = resume,
    .camera = camera_of,
    .compose = dio_scene_compose,
    .best_size = dio_scene_best_size,
    .editor = &dio_level2d_editor,
    .stagehand = &dio_level2d_stagehand,
    .controls = DIO_CONTROLS_FLAT,
};
