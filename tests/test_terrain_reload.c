/* A scene whose files change while it is open, and scenes that are damaged at random. */
#include "support/testing.h"

#include "app/session.h"

#include <stdio.h>

static bool check_height(const DioInstance *instance, void *height) {
    assert_near(instance->position[1], *(double *)height, 1e-4);
    return true;
}

static void expect_everything_at(DioSession *session, double height) {
    double ground = 0;
    REQUIRE(dio_world_ground(session->world, 3, 4, &ground, NULL));
    assert_near(ground, height, 1e-9);
    assert_int_equal(dio_world_each_instance(session->world, check_height, &height), 51);
    step_for(session->world, 2);
    assert_near(dio_world_player(session->world)->position[1], height, 0.02);
}

TEST(a_new_heightmap_puts_everything_on_the_new_ground) {
    static const char scene[] =
        "<Scene><Terrain heightmap='land.png' max-height='25.5'/><GameObject place='at: 1 2'/>"
        "<SpawnGroup count='50' region-max='90 0 90'><GameObject/></SpawnGroup></Scene>";
    write_plain_png("land.png", 4, 4, 0xFF000032);
    DioSession session = {write_scratch("scene.xml", scene, strlen(scene)), *DIO_LOAD_OPTIONS(.seed = 0)};
    REQUIRE(dio_session_load(&session, NULL) && !dio_watch_changed(&session.watch));
    expect_everything_at(&session, 5);

    write_scratch("land.png", "\x89PNG\r\n\x1a\n", 8); /* half saved */
    REQUIRE(dio_watch_changed(&session.watch) && !dio_session_load(&session, NULL));
    expect_everything_at(&session, 5);

    write_plain_png("land.png", 7, 3, 0xFF0000C8);
    REQUIRE(dio_watch_changed(&session.watch) && dio_session_load(&session, NULL));
    expect_everything_at(&session, 20);
    dio_session_release(&session);
}

static const char *save_again(DioObject *object, const DioNode *attributes, void *is_due) {
    (void)object, (void)attributes;
    if (*(bool *)is_due) write_plain_png("land.png", 5, 9, 0xFF000064);
    *(bool *)is_due = false;
    return NULL;
}

static const char *write_land_of_size(int size, int height) {
    char scene[300];
    int length = snprintf(
        scene, sizeof scene,
        "<Scene><Terrain heightmap='land.png' world-size='%d' max-height='%d'/><Saver place='at: 1 2'/>"
        "<SpawnGroup count='50' region-max='90 0 90'><GameObject/></SpawnGroup></Scene>",
        size, height);
    return write_scratch("scene.xml", scene, (size_t)length);
}

TEST(a_new_size_is_followed_and_so_is_an_image_saved_during_that_reload) {
    bool is_due = false;
    DioRecipe saver = DIO_RECIPE(.name = "Saver", .construct = save_again, .user = &is_due);
    write_plain_png("land.png", 4, 4, 0xFF000032);
    DioSession session = {write_land_of_size(200, 51),
                          *DIO_LOAD_OPTIONS(.recipes = &saver, .recipe_count = 1)};
    REQUIRE(dio_session_load(&session, NULL));
    expect_everything_at(&session, 10);

    write_land_of_size(5000, 102);
    is_due = true;
    REQUIRE(dio_watch_changed(&session.watch) && dio_session_load(&session, NULL) && !is_due);
    expect_everything_at(&session, 20);
    REQUIRE(dio_watch_changed(&session.watch) && dio_session_load(&session, NULL));
    expect_everything_at(&session, 40);
    REQUIRE(!dio_watch_changed(&session.watch));
    dio_session_release(&session);
}

TEST(a_scene_damaged_at_random_loads_or_says_where_it_is_wrong) {
    static const char sound[] =
        "<html><!-- c --><Scene sky=red><Terrain heightmap='land.png' world-size=90></Terrain><Water size=9 "
        "/>"
        "<GameObject place='at: 1 2; y-offset: 1' name=\"&lt;&#233;\"><NPC></NPC><static-part euler='1 2 "
        "3'/></GameObject>"
        "<SpawnGroup profile=tree count=20 min-spacing=1 cluster-count=2 region-max='40 0 40' "
        "scale-discrete='1 2'>"
        "<GameObject "
        "collider.size=2><PointLight/></GameObject></SpawnGroup><script>a<b</script></Scene></html>";
    static const char spice[] = "<>/'\"&;:=-e9. !#\n\xFF";
    write_plain_png("land.png", 4, 4, 0xFF000032);
    const char *path = scratch_path("scene.html");
    Random random = {1};
    DioDiagnostics *found = dio_diagnostics_create();
    int loaded = 0;
    for (int round = 0; round < 1500; round++) {
        char text[sizeof sound];
        memcpy(text, sound, sizeof sound);
        for (uint32_t changes = 1 + random_below(&random, 3); changes--;)
            text[random_below(&random, sizeof sound - 1)] = spice[random_below(&random, sizeof spice - 1)];
        dio_diagnostics_clear(found);
        DioWorld *world = dio_world_load_memory(
            path, text, round % 9 ? sizeof sound - 1 : random_below(&random, sizeof sound), NULL, found);
        REQUIRE((world == NULL) == (dio_diagnostics_total(found, DIO_SEVERITY_ERROR) > 0));
        for (size_t i = 0; i < dio_diagnostics_count(found); i++)
            REQUIRE(dio_diagnostics_get(found, i)->line > 0);
        if (world) dio_world_step(world);
        loaded += world != NULL;
        dio_world_destroy(world);
    }
    REQUIRE(loaded > 100 && loaded < 1400);
    dio_diagnostics_destroy(found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_new_heightmap_puts_everything_on_the_new_ground),
        CASE(a_new_size_is_followed_and_so_is_an_image_saved_during_that_reload),
        CASE(a_scene_damaged_at_random_loads_or_says_where_it_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
