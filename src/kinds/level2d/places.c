/* Finding actors by place: those that stay put are in a tree, and those that roam are in a hashed grid. */
#include "kinds/level2d/scene.h"

#include <stdlib.h>

static const double CELL = 4; /* units */
enum { FEWEST_BUCKETS = 256, FEWEST_WITH_BREEDS = 2048, FARTHEST_CELL = 1 << 29 };

static void widen_reach(DioScene *scene, const DioActor *actor) {
    DioVec2 half = dio_scale(dio_box_size(actor->shape.box), 0.5);
    DioVec2 picture = {dio_max(-actor->picture.min.x, actor->picture.max.x),
                       dio_max(-actor->picture.min.y, actor->picture.max.y)};
    double radius = sqrt(dio_max(dio_dot(half, half), dio_dot(picture, picture)));
    scene->roamer_reach = dio_max(scene->roamer_reach, radius + actor->travel);
}

DioBox dio_actor_reach(const DioActor *actor) {
    DioVec2 centre = dio_actor_centre(actor);
    DioBox picture =
        dio_box_moved(actor->picture,
                      dio_sub(dio_add(centre, dio_turned(dio_box_centre(actor->picture), actor->shape.angle)),
                              dio_box_centre(actor->picture)));
    DioBox reach = dio_box_union(dio_turned_bounds(actor->shape),
                                 dio_turned_bounds((DioTurnedBox){picture, actor->shape.angle}));
    return dio_box_grown(reach, actor->travel);
}

static int32_t cell_of(double position) {
    return (int32_t)floor(dio_clamp(position / CELL, -FARTHEST_CELL, FARTHEST_CELL));
}

/* Cells side by side get buckets side by side, which the cache likes. */
static DioActor **bucket_of(const DioScene *scene, const int32_t cell[2]) {
    return &scene->buckets[((uint32_t)cell[0] + (uint32_t)cell[1] * 0x9E3779B1U) & (scene->bucket_count - 1)];
}

void dio_places_update(DioScene *scene, DioActor *actor) {
    if (!(actor->traits & DIO_ROAMS)) return;
    actor->filed_at = dio_actor_centre(actor);
    widen_reach(scene, actor);
    const int32_t cell[2] = {cell_of(actor->filed_at.x), cell_of(actor->filed_at.y)};
    if (actor->hashed && !actor->gone && cell[0] == actor->cell[0] && cell[1] == actor->cell[1]) return;
    if (actor->hashed) *actor->link = actor->next;
    if (actor->hashed && actor->next) actor->next->link = actor->link;
    actor->hashed = !actor->gone;
    if (actor->gone) return;
    actor->cell[0] = cell[0];
    actor->cell[1] = cell[1];
    actor->link = bucket_of(scene, cell);
    actor->next = *actor->link;
    if (actor->next) actor->next->link = &actor->next;
    *actor->link = actor;
}

bool dio_places_build(DioScene *scene) {
    size_t count = scene->actors.count;
    DioBox *boxes = DIO_RESERVE(scene->fixed, count) ? malloc((count + 1) * sizeof *boxes) : NULL;
    if (!boxes) return false;
    for (size_t i = 0; i < count; i++) {
        DioActor *actor = scene->actors.items[i];
        if (actor->traits & DIO_ROAMS) continue;
        boxes[scene->fixed.count] = dio_actor_reach(actor);
        scene->fixed.items[scene->fixed.count++] = actor;
    }
    bool built = dio_box_tree_build(&scene->fixed_tree, &scene->arena, boxes, (int32_t)scene->fixed.count);
    free(boxes);
    size_t bucket_count = scene->breed_count ? FEWEST_WITH_BREEDS : FEWEST_BUCKETS;
    while (bucket_count < 2 * (count - scene->fixed.count)) bucket_count *= 2;
    scene->buckets = DIO_NEW(&scene->arena, DioActor *, bucket_count);
    if (!built || !scene->buckets) return false;
    scene->bucket_count = bucket_count;
    for (size_t i = 0; i < count; i++) dio_places_update(scene, scene->actors.items[i]);
    return true;
}

DioNear dio_near(const DioScene *scene, DioBox box, unsigned traits) {
    DioNear near = {.scene = scene, .traits = traits, .fixed = {&scene->fixed_tree, box}};
    DioBox centres = dio_box_grown(box, scene->roamer_reach + scene->roamer_drift);
    near.first[0] = cell_of(centres.min.x);
    near.last[0] = cell_of(centres.max.x);
    near.cell[0] = near.first[0] - 1;
    near.cell[1] = cell_of(centres.min.y);
    near.last[1] = cell_of(centres.max.y);
    near.every_bucket =
        (near.last[0] - near.cell[0]) * (near.last[1] - near.cell[1] + 1.0) > (double)scene->bucket_count;
    return near;
}

static bool is_wanted(const DioNear *near, const DioActor *actor) {
    return (!near->traits || actor->traits & near->traits) && !actor->gone &&
           dio_boxes_touch(near->pictures ? dio_actor_reach(actor) : dio_turned_bounds(actor->shape),
                           near->fixed.box);
}

static bool next_bucket(DioNear *near) {
    if (near->every_bucket || !near->scene->bucket_count) {
        if (near->bucket == near->scene->bucket_count) return false;
        near->roamer = near->scene->buckets[near->bucket++];
        return true;
    }
    if (++near->cell[0] > near->last[0]) {
        near->cell[0] = near->first[0];
        near->cell[1]++;
    }
    if (near->cell[1] > near->last[1]) return false;
    near->roamer = *bucket_of(near->scene, near->cell);
    return true;
}

bool dio_near_next(DioNear *near) {
    for (int32_t index = 0; dio_box_query_next(&near->fixed, &index);) {
        near->actor = near->scene->fixed.items[index];
        if (!(near->actor->traits & DIO_ROAMS) && is_wanted(near, near->actor))
            return true; /* or it was uprooted */
    }
    do {
        while (near->roamer) {
            DioActor *actor = near->actor = near->roamer;
            near->roamer = actor->next;
            bool here =
                near->every_bucket || (actor->cell[0] == near->cell[0] && actor->cell[1] == near->cell[1]);
            if (here && is_wanted(near, actor)) return true;
        }
    } while (next_bucket(near));
    return false;
}

static int compare_indices(const void *first, const void *second) {
    return (*(DioActor *const *)first)->index - (*(DioActor *const *)second)->index;
}

void dio_actors_sort(DioActor **actors, size_t count) {
    if (count > 1) qsort(actors, count, sizeof *actors, compare_indices);
}

/* Drawing changes nothing in a scene but this list, which is only room to work in. */
static DioActors *scratch_of(const DioScene *scene) {
    return &((DioScene *)scene->world->state)->drawn;
}

size_t dio_scene_gather(const DioScene *scene, DioBox box) {
    DioActors *drawn = scratch_of(scene);
    size_t first = drawn->count;
    DioNear near = dio_near(scene, box, 0);
    near.pictures = true;
    while (dio_near_next(&near) && DIO_APPEND(*drawn, near.actor)) {
    }
    if (drawn->count) dio_actors_sort(drawn->items + first, drawn->count - first);
    return first;
}

size_t dio_scene_gather_images(const DioScene *scene, DioBox box) {
    DioActors *drawn = scratch_of(scene);
    size_t first = drawn->count;
    DioBoxQuery query = {&scene->image_tree, box};
    for (int32_t index = 0;
         dio_box_query_next(&query, &index) && DIO_APPEND(*drawn, &scene->images[index]);) {
    }
    if (drawn->count) dio_actors_sort(drawn->items + first, drawn->count - first);
    return first;
}

void dio_scene_forget(const DioScene *scene, size_t first) {
    scratch_of(scene)->count = first;
}
