/* How a moving point changes sector. */
#include "kinds/sector/trace.h"
#include "support/cameras.h"

static DioWorld *world;
static const DioLevel *level;
static DioSpot spot;

static void start(const char *sector, double x, double y, double z) {
    spot = (DioSpot){sector_named(level, sector), {x, y}, z};
}

static void arrives(double x, double y, double z, const char *sector) {
    spot = dio_trace(level, spot, (DioVec2){x, y}, z);
    assert_string_equal(level->sectors[spot.sector].name, sector);
    REQUIRE(spot.at.x == x && spot.at.y == y && spot.z == z);
}

static void is_stopped(double x, double y, double z, const char *sector, Point at) {
    spot = dio_trace(level, spot, (DioVec2){x, y}, z);
    assert_string_equal(level->sectors[spot.sector].name, sector);
    assert_near(hypot(hypot(spot.at.x - at.x, spot.at.y - at.y), spot.z - at.z), 0, 1e-3);
}

TEST(a_portal_is_passed_only_within_its_opening) {
    start("mid-hall", 1, 4, 1);
    arrives(-1, 4, 1, "side");
    start("mid-hall", 1, 4, 2.8);
    is_stopped(-1, 4, 2.8, "mid-hall", (Point){0, 4, 2.8});
    start("mid-hall", 1, 4, -0.5);
    is_stopped(-1, 4, -0.5, "mid-hall", (Point){0, 4, -0.5});
}

TEST(a_stack_uses_the_band_at_the_crossing_and_a_solid_band_blocks) {
    start("mid-hall", 7, 4, 2);
    arrives(9, 4, 2, "high-nook");
    start("mid-hall", 5, 4, 0.5);
    arrives(9, 4, -0.9, "low-nook"); /* this band's top is at height 0 exactly */
    start("mid-hall", 7, 4, 0.5);
    is_stopped(9, 4, 0.5, "mid-hall", (Point){8, 4, 0.5});
}

TEST(a_flat_portal_leads_to_the_member_that_holds_the_point) {
    start("mid-hall", 4, 4, 0);
    arrives(4, 4, -2, "plinth");
    start("mid-hall", 1, 1, 0);
    arrives(1, 1, -2, "cellar");
    start("cellar", 1, 7, -2);
    arrives(1, 7, 0, "under");
    is_stopped(1, 7, 2, "under", (Point){1, 7, 0.4});
}

TEST(rising_and_sinking_on_one_spot_returns_to_the_inner_sector) {
    start("plinth", 4.5, 4, -3);
    arrives(4.5, 4, 4, "beam");
    arrives(4.5, 4, -3, "plinth");
}

TEST(after_walking_under_a_beam_a_climb_enters_it) {
    start("cellar", 1, 1, -2);
    arrives(5, 1, -2, "cellar");
    arrives(5, 1, 4, "beam");
}

TEST(leaving_the_shaft_and_coming_back_elsewhere_finds_what_is_really_above) {
    start("mid-hall", 5, 4, 1);
    arrives(-2, 4, 1, "side");
    arrives(1, 3, 1, "mid-hall");
    arrives(1, 3, 4, "roof");
}

TEST(a_step_that_cuts_an_inner_corner_ends_in_the_outer_sector) {
    start("cellar", 2.1, 3.5, -2);
    arrives(2.1, 4.5, -2, "cellar");
}

TEST(a_long_step_ends_in_the_last_sector) {
    start("side", -1, 4, 2);
    arrives(5, 4, -1.5, "plinth"); /* two thin sectors, a wall portal and a flat portal */
}

TEST(a_point_on_an_edge_or_a_vertex_belongs_to_exactly_one_side) {
    static const DioVec2 points[] = {{2, 4}, {4, 2}, {6, 4}, {4, 6}, {3, 3}, {5, 5}, {3.1, 5.1}, {4.7, 2.7}};
    for (size_t i = 0; i < DIO_COUNT(points); i++) {
        assert_int_equal(dio_sector_contains(level, sector_named(level, "cellar"), points[i]) +
                             dio_sector_contains(level, sector_named(level, "plinth"), points[i]),
                         1);
        start("cellar", 1, 1, -2);
        spot = dio_trace(level, spot, points[i], -2);
        arrives(4, 4, -2, "plinth");
    }
    start("cellar", 1, 4, -2);
    arrives(7, 4, -2, "cellar"); /* in by one vertex and out by another */
    start("cellar", 1, 5, -2);
    arrives(5, 1, -2, "cellar"); /* along an edge */
}

/* Half of the targets are vertices and flats' own heights. */
static void wander(const char *path) {
    DioWorld *other = load_level(path);
    const DioLevel *map = level_of(other);
    Random random = {3};
    int changes = 0;
    for (int i = 0; i < 400; i++) {
        RayCamera from = random_camera(map, &random, (Place)(i % PLACES), 1, 1);
        DioSpot at = {from.sector, {from.eye.x, from.eye.y}, from.eye.z};
        for (int j = 0; j < 20; j++) {
            Point to = random_camera(map, &random, j % 2 ? ANYWHERE : (Place)(1 + j / 2 % 3), 1, 1).eye;
            DioSpot end = dio_trace(map, at, (DioVec2){to.x, to.y}, j % 3 ? at.z : to.z);
            if (!sector_holds(map, end.sector, (Point){end.at.x, end.at.y, end.z}, 1e-6))
                FAIL("%s: trace %d, %d left its sector", path, i, j);
            changes += end.sector != at.sector;
            at = end;
        }
    }
    REQUIRE(changes > 100 || map->sector_count == 1);
    dio_world_destroy(other);
}

TEST(after_any_moves_the_point_is_inside_its_sector) {
    for_each_level(wander);
}

int main(void) {
    world = load_level("tests/levels/storeys.toml");
    level = level_of(world);
    const struct CMUnitTest tests[] = {
        CASE(a_portal_is_passed_only_within_its_opening),
        CASE(a_stack_uses_the_band_at_the_crossing_and_a_solid_band_blocks),
        CASE(a_flat_portal_leads_to_the_member_that_holds_the_point),
        CASE(rising_and_sinking_on_one_spot_returns_to_the_inner_sector),
        CASE(after_walking_under_a_beam_a_climb_enters_it),
        CASE(leaving_the_shaft_and_coming_back_elsewhere_finds_what_is_really_above),
        CASE(a_step_that_cuts_an_inner_corner_ends_in_the_outer_sector),
        CASE(a_long_step_ends_in_the_last_sector),
        CASE(a_point_on_an_edge_or_a_vertex_belongs_to_exactly_one_side),
        CASE(after_any_moves_the_point_is_inside_its_sector),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    dio_world_destroy(world);
    return failures;
}
