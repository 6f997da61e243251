/* A random player of `physics` never gets into a solid, judged from the level's regions and the gears'
 * angles. */
#include "support/rigid_levels.h"

enum { STEPS = 100000, LONGEST_LIFE = 1000, STRETCH = 4, MOST_STRETCHES = 64 };
static const double WAIST = 0.72, DEEPEST = 0.15;

typedef struct Walk {
    const double *starts; /* how far right of the level's own */
    size_t start_count, lives;
    Random random;
    DioVec2 last;
    int age;
    double deepest;
    size_t airborne, near_solid;
    bool visited[MOST_STRETCHES];
} Walk;

static bool parts(DioVec2 from, DioVec2 to, DioVec2 a, DioVec2 b) {
    DioVec2 way = dio_sub(to, from);
    return dio_cross(way, dio_sub(a, from)) * dio_cross(way, dio_sub(b, from)) < 0;
}

/* From an edge to the upright line through the capsule; 0 if the capsule's centre has just crossed it. */
static double edge_distance(const Walk *walk, DioVec2 at, DioVec2 from, DioVec2 to) {
    DioVec2 low = {at.x, at.y - WAIST / 2};
    DioVec2 high = {at.x, at.y + WAIST / 2};
    if (parts(from, to, walk->last, at) && parts(walk->last, at, from, to)) return 0;
    return dio_min(dio_min(distance_to(low, from, to), distance_to(high, from, to)),
                   dio_min(distance_to(from, low, high), distance_to(to, low, high)));
}

static double box_distance(const Walk *walk, DioVec2 at, DioVec2 centre, DioVec2 across, double height) {
    DioVec2 up = dio_scale((DioVec2){-across.y, across.x}, height / dio_length(across));
    DioVec2 corner = dio_along(dio_along(centre, across, -0.5), up, -0.5);
    const DioVec2 sides[] = {across, up, dio_scale(across, -1), dio_scale(up, -1)};
    double least = HUGE_VAL;
    for (int i = 0; i < 4; corner = dio_add(corner, sides[i++]))
        least = dio_min(least, edge_distance(walk, at, corner, dio_add(corner, sides[i])));
    return least;
}

static double gear_distance(const Walk *walk, DioVec2 at, const DioRegion *gear, double angle) {
    DioVec2 centre = dio_box_centre(dio_box_of(gear->rect));
    double width = gear->rect.width;
    double least = distance_to(centre, (DioVec2){at.x, at.y - WAIST / 2}, (DioVec2){at.x, at.y + WAIST / 2}) -
                   0.45 * width;
    for (int i = 0; i < 12 && least < 2; i++) {
        DioVec2 out = dio_heading(angle + i * DIO_PI / 6);
        least = dio_min(least, box_distance(walk, at, dio_along(centre, out, 0.475 * width),
                                            dio_scale(out, 0.05 * width), 0.11 * width));
    }
    return least;
}

static double region_distance(const Walk *walk, DioVec2 at, const DioRegion *region) {
    double least = HUGE_VAL;
    for (size_t i = 1; i < region->point_count; i++) {
        DioVec2 from = dio_region_point(region, i - 1);
        DioVec2 way = dio_sub(dio_region_point(region, i), from);
        if (dio_length(way) == 0 || fabs(from.x + way.x / 2 - at.x) > fabs(way.x) / 2 + 2) continue;
        DioVec2 centre =
            dio_along(dio_along(from, way, 0.5), (DioVec2){way.y, -way.x}, 0.25 / dio_length(way));
        least = dio_min(least, box_distance(walk, at, centre, way, 0.5));
    }
    DioVec2 centre = dio_box_centre(dio_box_of(region->rect));
    if (region->point_count || fabs(centre.x - at.x) > region->rect.width + region->rect.height) return least;
    if (strcmp(region->category, "Static") != 0) return least;
    return box_distance(walk, at, centre, dio_scale(dio_heading(region->angle), region->rect.width),
                        region->rect.height);
}

static void judge(DioWorld *world, Walk *walk) {
    const DioScene *scene = scene_of(world);
    DioVec2 at = dio_actor_centre(scene->player);
    double least = HUGE_VAL;
    for (size_t i = 0; i < scene->level.region_count; i++)
        least = dio_min(least, region_distance(walk, at, &scene->level.regions[i]));
    for (size_t i = 0; i < scene->awake.count; i++) {
        const DioActor *actor = scene->awake.items[i];
        if (actor->region && strcmp(actor->region->category, "Gear") == 0)
            least = dio_min(least, gear_distance(walk, at, actor->region, actor->shape.angle));
    }
    if (least < RADIUS - DEEPEST)
        FAIL("at step %llu the player is %g deep in a solid, at %g, %g", (unsigned long long)world->step,
             RADIUS - least, at.x, at.y);
    walk->deepest = dio_max(walk->deepest, RADIUS - least);
    walk->near_solid += least < RADIUS + 0.01;
    walk->airborne += least > RADIUS + 1;
    walk->visited[(size_t)dio_clamp(at.x / STRETCH, 0, MOST_STRETCHES - 1)] = true;
    walk->last = at;
}

/* Lives are short and start all over the level, since a random player seldom gets far. */
static void watch(DioWorld *world, void *context) {
    Walk *walk = context;
    DioScene *scene = scene_of(world);
    if (scene->status == DIO_PLAYING && walk->age > 0) judge(world, walk);
    dio_world_set_axis(world, "pointer-x", random_between(&walk->random, -1, 1));
    dio_world_set_axis(world, "pointer-y", random_between(&walk->random, 0, 1));
    if (scene->status == DIO_PLAYING && walk->age++ % LONGEST_LIFE != 0) return;
    dio_scene_restart(scene);
    REQUIRE(dio_scene_move(world, DIO_THE_PLAYER, walk->starts[walk->lives++ % walk->start_count], 6));
    walk->last = dio_actor_centre(scene->player);
    walk->age = 1;
}

static void walk_level(const char *path, const double *starts, size_t start_count) {
    static const char *const actions[] = {"right", "left", "jump", "run", "dash", "fire", "click", NULL};
    DioWorld *world = load_level(path);
    Walk walk = {starts, start_count};
    play_at_random(world, 2, STEPS, actions, watch, &walk);
    printf("%zu lives; %.3f deep at most\n", walk.lives, walk.deepest);
    for (size_t i = 0; (double)(i + 4) * STRETCH < scene_of(world)->bounds.max.x; i++)
        if (!walk.visited[i + 1]) FAIL("the player never got to %zu", (i + 1) * STRETCH);
    REQUIRE(walk.near_solid > STEPS / 5 && walk.airborne > STEPS / 10);
    dio_world_destroy(world);
}

TEST(in_the_example) {
    static const double starts[] = {0, 22, 46, 58, 78, 94, 103, 120, 144, 160, 185, 197, 212, 228};
    walk_level("examples/physics/level.json", starts, DIO_COUNT(starts));
}

TEST(in_the_sample) {
    static const double starts[] = {0, 20, 38};
    const char *path = sample_path("levels/physics.json");
    if (path) walk_level(path, starts, DIO_COUNT(starts));
}

int main(void) {
    if (lacks_box2d()) return 0;
    const struct CMUnitTest tests[] = {
        CASE(in_the_example),
        CASE(in_the_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
