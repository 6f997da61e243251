/* Each allocation of a 2D level with a script's categories, a door and a restart is refused in turn. */
#include "support/allocations.h"
#include "support/scenes.h"

#include "kinds/level2d/kind.h"
#include "world/waypoints.h"

/* Whether it got as far as starting again. */
static bool play_refusing(const char *json, long allocation) {
    const DioBreed breed = {
        "Gem", "coin", "idle", 1, 1, .dynamic = true, .properties = (const char *const[]){"value", NULL}};
    const DioStagehand *hand = &dio_level2d_stagehand;
    DioLoad load = {"level.json",          dio_file_in_memory(json, strlen(json)),
                    {sizeof load.options}, &(DioReporter){0},
                    .breeds = &breed,      .breed_count = 1};
    allocations = 0;
    refused = allocation;
    DioWorld *world = dio_world_create(&dio_level2d_kind);
    if (world) world->story->keeps_news = true;
    bool loaded = world && dio_level2d_kind.load(world, &load) && dio_waypoints_install(world);
    for (int32_t i = 0, entity = 0; loaded && i < 40; i++) {
        if (hand->spawn(world, 0, (DioVec3){i, -5}, &entity)) continue;
        assert_null(hand->move(world, entity, (DioVec3){i, -9}));
        if (i % 2) assert_null(hand->remove(world, entity));
    }
    bool restarted = loaded && run_steps(world, 160, "restart") == 1;
    refused = -1;
    if (restarted && dio_scene_is_live(scene_of(world)))
        REQUIRE(count_living(world, "Gem") == 1 && world->story->waypoints.count == 1);
    dio_world_destroy(world);
    return restarted;
}

TEST(a_level_fails_or_plays_on_whole) {
    char *json = with_double_quotes(level_text(
        "platformer", "",
        OBJECT("Player", RECT(3, 0, 1, 1)) OBJECT("Hazard", RECT(3, 0, 1, 1))
            OBJECT("Gem", RECT(6, 0, 1, 1) ",'value':2") OBJECT("Door", RECT(9, 0, 1, 1) ",'to':'a.json'")));
    REQUIRE(play_refusing(json, -1));
    for (long i = 0, count = allocations; i < count; i++) play_refusing(json, i);
    free(json);
}

int main(void) {
    const struct CMUnitTest tests[] = {CASE(a_level_fails_or_plays_on_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
