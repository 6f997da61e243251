/* Solids in `rpg`: stopping, sliding, and never passing through. */
#include "support/scenes.h"

/* Its collider runs from (0.1, 0.3) to (0.9, 1.2). */
#define PLAYER OBJECT("Player", RECT(0, 0, 1, 1))
#define POINT(x, y) "{'x':" #x ",'y':" #y "}"
#define LINE(category, points) OBJECT(category, "'multiline':[" points "]")

static const double STEPS[] = {0.0001, 0.01, 0.3, 1};

static DioBox after_walking(const char *objects, const char *way, const char *other_way, double seconds,
                            double dt) {
    DioWorld *world = load_scene("rpg", objects);
    scene_of(world)->dt = dt;
    if (way) hold(world, way, true);
    if (other_way) hold(world, other_way, true);
    run_steps(world, (int)ceil(seconds / dt), NULL);
    DioBox box = scene_of(world)->player->shape.box;
    dio_world_destroy(world);
    return box;
}

TEST(a_body_stops_flush_with_a_box_or_a_slab_at_any_step) {
    for (const double *dt = STEPS; dt < STEPS + DIO_COUNT(STEPS); dt++) {
        assert_near(after_walking(PLAYER OBJECT("Bush", RECT(3, 0, 1, 1)), "right", NULL, 2, *dt).max.x, 3,
                    1e-5);
        /* A slab lies on the right of its line. */
        assert_near(
            after_walking(PLAYER LINE("Cliff", POINT(-5, 3) "," POINT(5, 3)), "down", NULL, 2, *dt).max.y, 3,
            1e-5);
        assert_near(
            after_walking(PLAYER LINE("Static", POINT(5, 3) "," POINT(-5, 3)), "down", NULL, 2, *dt).max.y,
            2.9, 1e-5);
    }
}

/* The wall rises to the right. The part of 4 u/s that runs along it is 4 cos 30°. */
TEST(a_body_slides_along_a_turned_box) {
    const char *level =
        PLAYER OBJECT("Static", "'rotRect':{'cx':2,'cy':2,'width':90,'height':1,'angle':30,'yUp':false}");
    DioVec2 way = dio_sub(after_walking(level, "right", NULL, 3, 0.01).min,
                          after_walking(level, "right", NULL, 2, 0.01).min);
    assert_near(way.x, 3, 1e-6);
    assert_near(way.y, -sqrt(3), 1e-6);
}

TEST(joints_do_not_snag) {
    const char *const floors[] = {
        PLAYER LINE("Cliff", POINT(-1, 1.2) "," POINT(2, 1.2) "," POINT(3, 1.2) "," POINT(30, 1.2)),
        PLAYER OBJECT("Static", RECT(0, 1.2, 2, 1)) OBJECT("Static", RECT(2, 1.19999, 2, 1))
            OBJECT("Static", RECT(4, 1.1, 30, 1)),
        /* On this side, the slabs' ends part and jut out at each bend. */
        PLAYER LINE("Cliff", POINT(30, 1.3) "," POINT(6, 1.3) "," POINT(4, 1) "," POINT(3, 1) "," POINT(
                                 2, 1.3) "," POINT(-1, 1.3)),
    };
    for (size_t i = 0; i < DIO_COUNT(floors); i++)
        for (const double *dt = STEPS; dt < STEPS + DIO_COUNT(STEPS); dt++) {
            DioBox box = after_walking(floors[i], "right", "down", 3, *dt);
            if (box.min.x < (*dt < 0.1 ? 11 : 8) || box.max.y > 1.21)
                FAIL("floor %zu at %g s a step: (%g, %g)", i, *dt, box.min.x, box.max.y);
        }
}

TEST(a_body_pressed_into_a_corner_lies_still) {
    const char *const corners[] = {PLAYER LINE("Static", POINT(3, -9) "," POINT(3, 3) "," POINT(-9, 3)),
                                   PLAYER LINE("Static", POINT(0, -4) "," POINT(6, 6) "," POINT(-4, 1)),
                                   PLAYER LINE("Static", POINT(7, -9) "," POINT(3, 3) "," POINT(-9, 6))};
    for (size_t i = 0; i < DIO_COUNT(corners); i++) {
        DioBox settled = after_walking(corners[i], "right", "down", 5, 0.01);
        for (int more = 1; more < 4; more++)
            assert_near(
                dio_length(dio_sub(after_walking(corners[i], "right", "down", 5 + more * 0.01, 0.01).min,
                                   settled.min)),
                0, 1e-5);
    }
}

TEST(a_body_placed_in_solids_leaves_by_the_shortest_way) {
    assert_near(after_walking(PLAYER OBJECT("Static", RECT(-2, -9, 20, 20)), NULL, NULL, 0.01, 0.01).max.x,
                -2, 1e-5);
    assert_near(after_walking(PLAYER OBJECT("Static", RECT(-9, -3, 9.5, 20))
                                  OBJECT("Static", RECT(0.5, -3, 9, 20)),
                              NULL, NULL, 0.01, 0.01)
                    .max.y,
                -3, 1e-5);
}

static void drive(DioWorld *world, size_t entity, void *user) {
    (void)user;
    if (dio_world_entity(world, entity)->position[0] < 9) dio_scene_move(world, entity, 0.05, 0);
}

TEST(a_programs_solid_pushes_the_player_but_not_through_a_wall) {
    DioWorld *world = load_scene("rpg", PLAYER LINE("Static", POINT(5, 50) "," POINT(5, -50)));
    const DioActor *player = scene_of(world)->player;
    REQUIRE(dio_scene_add(world, DIO_SCENE_ENTITY(.rect = {-4, -5, 3, 12}, .solid = true, .on_step = drive),
                          NULL));
    run_steps(world, 60, NULL);
    assert_near(player->shape.box.min.x, 2, 1e-5);
    for (int step = 0; step < 300; step++) {
        run_steps(world, 1, NULL);
        assert_true(player->shape.box.max.x < 5 + 1e-5);
    }
    dio_world_destroy(world);
}

/* The judge knows a solid only as four sides, worked out from the file. */
typedef struct Side {
    DioVec2 from, to;
} Side;

enum { MOST_WALKERS = 8, FIELD = 256 };

typedef struct Judge {
    DIO_LIST(Side) sides;
    DioVec2 before[MOST_WALKERS];
    bool visited[FIELD][FIELD];
    bool placed; /* since the last step */
    int steps, cells, contacts, blows;
} Judge;

static void add_sides(Judge *judge, DioVec2 corner, DioVec2 across, DioVec2 down) {
    const DioVec2 corners[] = {corner, dio_add(corner, across), dio_add(dio_add(corner, across), down),
                               dio_add(corner, down)};
    for (int i = 0; i < 4; i++) REQUIRE(DIO_APPEND(judge->sides, (Side){corners[i], corners[(i + 1) % 4]}));
}

static void add_region(Judge *judge, const DioRegion *region) {
    for (size_t i = 1; i < region->point_count; i++) {
        DioVec2 way = dio_sub(dio_region_point(region, i), dio_region_point(region, i - 1));
        if (dio_length(way) > 0)
            add_sides(judge, dio_region_point(region, i - 1), way,
                      dio_scale((DioVec2){-way.y, way.x}, 0.1 / dio_length(way)));
    }
    if (region->shape == DIO_SHAPE_MULTILINE) return;
    DioVec2 across = dio_scale((DioVec2){cos(region->angle), -sin(region->angle)}, region->rect.width);
    DioVec2 down = dio_scale((DioVec2){sin(region->angle), cos(region->angle)}, region->rect.height);
    add_sides(judge, dio_along(dio_box_centre(dio_box_of(region->rect)), dio_add(across, down), -0.5), across,
              down);
}

static bool straddles(Side side, DioVec2 a, DioVec2 b) {
    DioVec2 way = dio_sub(side.to, side.from);
    return dio_cross(way, dio_sub(a, side.from)) * dio_cross(way, dio_sub(b, side.from)) < 0;
}

static bool cuts_box(Side side, DioBox box) {
    return dio_boxes_touch(box, dio_box_with((DioBox){side.from, side.from}, side.to)) &&
           (straddles(side, box.min, box.max) ||
            straddles(side, (DioVec2){box.min.x, box.max.y}, (DioVec2){box.max.x, box.min.y}));
}

/* `from` is NULL where the body was put in place. */
static void judge_body(Judge *judge, DioBox box, const DioVec2 *from) {
    Side move = {from ? *from : dio_box_centre(box), dio_box_centre(box)};
    DioBox near = dio_box_grown(dio_box_with(box, move.from), 0.01);
    for (const Side *side = judge->sides.items; side < judge->sides.items + judge->sides.count; side++) {
        if (!cuts_box(*side, near)) continue;
        judge->contacts += cuts_box(*side, dio_box_grown(box, 1e-4));
        if (cuts_box(*side, dio_box_grown(box, -1e-4)) ||
            (straddles(*side, move.from, move.to) && straddles(move, side->from, side->to)))
            FAIL("step %d: a body passed into a solid at (%g, %g)", judge->steps, move.to.x, move.to.y);
    }
}

static void judge_step(DioWorld *world, void *context) {
    Judge *judge = context;
    const DioScene *scene = scene_of(world);
    bool placed = judge->steps++ == 0 || judge->placed;
    judge->placed = false;
    for (size_t i = 0; dio_world_event(world, i); i++) {
        placed |= strcmp(dio_world_event(world, i)->name, "restart") == 0;
        judge->blows += strcmp(dio_world_event(world, i)->name, "hurt") == 0;
    }
    for (size_t i = 0, walker = 0; i < scene->actors.count && scene->actors.items[i]->region; i++) {
        const DioActor *actor = scene->actors.items[i];
        if (!(actor->traits & DIO_ROAMS)) continue;
        REQUIRE(walker < MOST_WALKERS);
        bool through_portal = actor == scene->player &&
                              dio_length(dio_sub(dio_actor_centre(actor), judge->before[walker])) > 10;
        if (!actor->gone)
            judge_body(judge, actor->shape.box, placed || through_portal ? NULL : &judge->before[walker]);
        judge->before[walker++] = dio_actor_centre(actor);
    }
    DioVec2 at = dio_actor_centre(scene->player);
    REQUIRE(fabs(at.x) < FIELD / 2.0 && fabs(at.y) < FIELD / 2.0);
    bool *visited = &judge->visited[(int)(at.y + FIELD / 2.0)][(int)(at.x + FIELD / 2.0)];
    judge->cells += !*visited;
    *visited = true;
}

/* The way that is favoured changes, so that the walk covers the level. Chance seldom finds a bridge, so
 * the player is now and then put at `far_side`, unless that is NULL. */
static void wander(DioWorld *world, int steps, int fewest_cells, const DioVec2 *far_side) {
    enum { SPELLS = 100 };
    const char *const ways[] = {"right", "down", "left", "up"};
    DioScene *scene = scene_of(world);
    Judge *judge = calloc(1, sizeof *judge);
    REQUIRE(judge);
    for (const DioRegion *region = scene->level.regions;
         region < scene->level.regions + scene->level.region_count; region++)
        if (strstr("Static Bush Cliff", region->category)) add_region(judge, region);
    for (const DioBox *box = scene->tiles.solids; box && box < scene->tiles.solids + scene->tiles.solid_count;
         box++)
        add_sides(judge, box->min, (DioVec2){box->max.x - box->min.x, 0},
                  (DioVec2){0, box->max.y - box->min.y});
    Random random = {7};
    for (uint64_t spell = 0; spell < SPELLS; spell++) {
        judge->placed = far_side && spell >= SPELLS / 2 && spell % 3 == 0;
        if (judge->placed) dio_actor_teleport(scene, scene->player, *far_side);
        uint32_t way = random_below(&random, 5) % 4;
        const char *const actions[] = {ways[way], ways[(way + 1) % 4], ways[(way + 2) % 4],
                                       ways[(way + 3) % 4], NULL};
        play_at_random(world, spell, steps / SPELLS, actions, judge_step, judge);
    }
    print_message("%d cells, %d contacts, %d blows\n", judge->cells, judge->contacts, judge->blows);
    assert_true(judge->cells >= fewest_cells && judge->contacts > steps / 100 && judge->blows > 0);
    free(judge->sides.items);
    free(judge);
    dio_world_destroy(world);
}

TEST(a_random_player_never_passes_through_a_solid_of_the_example) {
    wander(load_level("examples/rpg/level.json"), 100000, 400, &(DioVec2){50, 15});
}

TEST(a_random_player_never_passes_through_a_solid_of_the_sample) {
    const char *path = sample_path("levels/rpg.json");
    if (!path) skip();
    wander(load_level(path), 100000, 600, NULL);
}

/* The pen is convex, so that even a long step is fairly judged as a straight line. */
TEST(blows_and_pushes_drive_nobody_out_of_a_pen_of_slabs_at_any_step) {
#define SOLDIER(x, y)                                                                                        \
    OBJECT("Soldier", RECT(x, y, 1, 1) ",'patrolRect':{'x':0,'y':0,'width':9,'height':9,'yUp':false}")
    for (const double *dt = STEPS; dt < STEPS + DIO_COUNT(STEPS); dt++) {
        DioWorld *world = load_scene("rpg", PLAYER SOLDIER(1, 0) SOLDIER(1, 0) SOLDIER(-1, 1)
                                                LINE("Cliff", POINT(-1, -1) "," POINT(-2, 3) "," POINT(
                                                                  1, 4.5) "," POINT(6, 1) "," POINT(-1, -1)));
        scene_of(world)->dt = *dt;
        wander(world, 10000, *dt < 0.01 ? 1 : 10, NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_body_stops_flush_with_a_box_or_a_slab_at_any_step),
        CASE(a_body_slides_along_a_turned_box),
        CASE(joints_do_not_snag),
        CASE(a_body_pressed_into_a_corner_lies_still),
        CASE(a_body_placed_in_solids_leaves_by_the_shortest_way),
        CASE(a_programs_solid_pushes_the_player_but_not_through_a_wall),
        CASE(a_random_player_never_passes_through_a_solid_of_the_example),
        CASE(a_random_player_never_passes_through_a_solid_of_the_sample),
        CASE(blows_and_pushes_drive_nobody_out_of_a_pen_of_slabs_at_any_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
