/* The world that holds a level's meshes. */
#include "kinds/sector/meshes/maker.h"
#include "kinds/sector/things.h"

enum { ROOMS, THINGS, SCATTER_COUNT };

typedef struct Meshes {
    const DioLevel *level;
    DioScenery scenery;
    DioScatter scatters[SCATTER_COUNT];
    DioPrefab rooms;
    DioPose rooms_pose;
    DioCamera camera;
} Meshes;

DioPrefab dio_mesh_prefab(DioMeshMaker *maker, const DioModel *model, bool casts_shadow) {
    DioPiece *piece = model && model->triangle_count ? DIO_NEW(maker->arena, DioPiece, 1) : NULL;
    /* It is its own coarser forms, so that no renderer makes any. */
    if (piece)
        *piece = (DioPiece){{{model, model, model}, {HUGE_VAL, HUGE_VAL}, .casts_shadow = casts_shadow},
                            DIO_IDENTITY};
    return (DioPrefab){piece, piece != NULL};
}

static const DioModel *model_of(const DioPrefab *prefab) {
    return prefab->piece_count ? prefab->pieces->look.models[0] : NULL;
}

static bool each_placed(const DioWorld *world, DioPlacedVisitor *visit, void *context) {
    const Meshes *meshes = world->state;
    DioPlaced rooms = {"level",         "", world->name, "", model_of(&meshes->rooms), DIO_IDENTITY,
                       DIO_NO_TRANSFORM};
    if (rooms.model && !visit(&rooms, context)) return false;
    const DioScatter *things = &meshes->scatters[THINGS];
    for (size_t i = 0; i < things->count; i++) {
        DioTransform transform = dio_pose_transform(&things->poses[i]);
        DioPlaced thing = {"thing",
                           "",
                           meshes->level->things[i].look->name,
                           "",
                           model_of(&things->prefabs[things->choices[i]]),
                           dio_affine_of(transform),
                           transform,
                           .is_instance = true};
        if (!visit(&thing, context)) return false;
    }
    return true;
}

static void compose(const DioWorld *world, const DioCamera *camera, DioSight sight, DioDrawList *list) {
    const DioLevel *level = ((const Meshes *)world->state)->level;
    dio_compose_scenery(world, camera, sight, (DioMapFloor){world->scenery->bounds.min.y, 8}, list);
    const DioLight *sun = dio_lamp_for_sun(level);
    for (int32_t i = 0; i < level->light_count; i++)
        if (&level->lights[i] != sun)
            list->failed |= !DIO_APPEND(list->vista.lights, dio_mesh_lamp(level, &level->lights[i]));
}

static void camera_of(const DioWorld *world, double blend, DioCamera *camera) {
    (void)blend;
    *camera = ((const Meshes *)world->state)->camera;
}

static void release(DioWorld *world) {
    (void)world; /* all is in its arena */
}

static const DioKind meshes_kind = {.name = "sector",
                                    .release = release,
                                    .camera = camera_of,
                                    .compose = compose,
                                    .best_size = dio_best_size_for_scenery,
                                    .each_placed = each_placed};

/* The middle of the picture shows the same point, although a level's own pitch is a shear. */
static DioCamera camera_through(const DioLevel *level, const DioSectorLens *lens) {
    DioVec3 eye = dio_mesh_point(level, lens->eye.at, lens->eye.z);
    return DIO_CAMERA(.position = {eye.x, eye.y, eye.z}, .yaw = -90 - dio_degrees(lens->yaw),
                      .pitch = dio_clamp(dio_degrees(atan(tan(lens->pitch) * level->pixel_aspect)), -89, 89),
                      .fov = dio_degrees(lens->fov),
                      .pixel_aspect = dio_clamp(lens->pixel_aspect / level->pixel_aspect, 0.1, 10));
}

static bool add_bounds(const DioPlaced *placed, void *context) {
    DioBounds *bounds = context;
    if (placed->model)
        *bounds = dio_bounds_union(*bounds, dio_bounds_through(placed->model->bounds, &placed->place));
    return true;
}

static void fill(DioWorld *world, Meshes *meshes, DioMeshMaker *maker) {
    const DioLevel *level = meshes->level = maker->level;
    dio_coats_begin(maker);
    const DioModel *rooms = dio_mesh_rooms(maker, world->name);
    maker->arena->failed |= !rooms;
    meshes->rooms = dio_mesh_prefab(maker, rooms, true);
    meshes->rooms_pose = dio_pose_of(DIO_NO_TRANSFORM);
    meshes->scatters[ROOMS] = (DioScatter){&meshes->rooms_pose, NULL, 1, &meshes->rooms, 1};
    meshes->scatters[THINGS] = dio_mesh_things(maker);
    DioSectorLens start = {level->start, level->start_yaw, 0, DIO_PI / 2, level->pixel_aspect};
    meshes->camera = camera_through(level, maker->lens ? maker->lens : &start);
    DioVec3 inside = dio_mesh_point(level, level->start.at, level->start.z);
    meshes->scenery =
        (DioScenery){dio_scenery_fresh_id(&meshes->scenery), .scatters = meshes->scatters,
                     .scatter_count = level->thing_count ? SCATTER_COUNT : 1, .bounds = {inside, inside}};
    meshes->scenery.suns = dio_mesh_sun(maker);
    meshes->scenery.sun_count = meshes->scenery.suns != NULL;
    dio_mesh_air(maker, &meshes->scenery);
    world->state = meshes;
    world->scenery = &meshes->scenery;
    if (!maker->arena->failed) each_placed(world, add_bounds, &meshes->scenery.bounds);
}

/* A copy with only the things that are seen, which its sectors' lists no longer fit. NULL when out of memory.
 */
static const DioLevel *visible_part(const DioLevel *level, DioArena *arena) {
    DioLevel *copy = DIO_NEW(arena, DioLevel, 1);
    DioThing *things = DIO_NEW(arena, DioThing, level->thing_count);
    if (!copy || !things) return NULL;
    *copy = *level;
    copy->things = things;
    copy->thing_count = 0;
    for (int32_t i = 0; i < level->thing_count; i++)
        if (dio_thing_is_seen(&level->things[i])) things[copy->thing_count++] = level->things[i];
    return copy;
}

DioWorld *dio_sector_meshes(const DioLevel *level, const char *name, const DioSectorLens *lens,
                            DioCamera *camera) {
    DioWorld *world = dio_world_create(&meshes_kind);
    if (!world) return NULL;
    world->name = name;
    DioMeshMaker maker = {visible_part(level, &world->arena), lens, &world->arena};
    Meshes *meshes = DIO_NEW(&world->arena, Meshes, 1);
    if (meshes && maker.level) fill(world, meshes, &maker);
    dio_coats_release(&maker);
    if (meshes && !world->arena.failed) {
        if (lens) *camera = meshes->camera;
        return world;
    }
    dio_world_destroy(world);
    return NULL;
}
