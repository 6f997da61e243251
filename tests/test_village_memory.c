/* A grammar in a terrain scene, through the library: reloading, the camera, and running out of memory. */
#include "support/allocations.h"
#include "support/testing.h"

#include "app/session.h"

static const char SCENE[] =
    "<Scene><Terrain heightmap='land.png' world-size='64' max-height='25.5'/><Player pos='0 5 0'/>"
    "<OrbitCamera target-pitch='0' target-distance='8'/><SpawnExclusion at='20 0' radius='1'/>"
    "<Grammar url='main.grammar' define='high: 4'/><Grammar url='main.grammar' pos='0 0 -20'/>"
    "<SpawnGroup count='5' region-max='20 0 20'><GameObject/></SpawnGroup></Scene>";
static const char MAIN[] =
    "include \"part.grammar\"\nconst high = 3\nnode Gate\n"
    "A := Hut at(0, 0, 3.5) and Hut at(20, 0, 0) and Road and Gate and mesh(\"m.obj\") at(9, 0, 0)\n"
    "Hut := box scale(8, high, 6) and wedge at(0, high, 0) scale(8, 2, 6)\n";
static const char MESH[] = "v 0 0 0\nv 1 0 0\nv 0 3 0\nf 1 2 3\n";

static void write_text(const char *name, const char *text) {
    write_scratch(name, text, strlen(text));
}

static const char *write_scene(void) {
    write_plain_png("land.png", 4, 4, 0xFF000032);
    write_text("main.grammar", MAIN);
    write_text("part.grammar", "node Road = box scale(2, 0.1, 1)\n");
    write_text("m.obj", MESH);
    return write_scratch("scene.xml", SCENE, strlen(SCENE));
}

static bool note_top(const DioInstance *instance, void *top) {
    if (strcmp(instance->symbol, "Hut") == 0) *(double *)top = fmax(*(double *)top, instance->position[1]);
    return true;
}

static void expect_reload(DioSession *session, size_t instances, double eaves) {
    double top = 0;
    REQUIRE(dio_watch_changed(&session->watch) && dio_session_load(session, NULL));
    REQUIRE(!dio_watch_changed(&session->watch));
    assert_int_equal(dio_world_each_instance(session->world, note_top, &top), instances);
    assert_near(top, eaves, 1e-4);
}

/* There are three huts of two shapes; a road, a gate and a mesh for each grammar; and five spawned. */
TEST(it_grows_again_when_any_of_its_files_changes) {
    DioSession session = {write_scene(), *DIO_LOAD_OPTIONS(.seed = 0)};
    REQUIRE(dio_session_load(&session, NULL) && !dio_watch_changed(&session.watch));
    write_text("part.grammar", "node Road = box scale(2, 0.1, 1) and box at(2, 0, 0) scale(2, 0.1, 1)\n");
    expect_reload(&session, 19, 9);
    write_text("m.obj", "v 0 0 0\nv 1.5 0 0\nv 0 3 0\nf 1 2 3\n");
    expect_reload(&session, 19, 9);
    write_plain_png("land.png", 7, 3, 0xFF0000C8);
    expect_reload(&session, 19, 24);
    write_text("main.grammar", "const high = 1\nHut := box at(0, high, 0)\n");
    expect_reload(&session, 7, 24);
    dio_session_release(&session);
}

/* The hut's wall is half a metre behind the player. */
TEST(the_camera_stays_out_of_a_house) {
    DioWorld *world = load_level(write_scene());
    step_for(world, 0.5);
    DioCamera camera = DIO_CAMERA(.fov = 0);
    dio_world_camera(world, 1, &camera);
    assert_near(camera.position[2], 0.3, 0.03);
    dio_world_destroy(world);
}

TEST(any_allocation_may_fail_in_growing_settling_or_walking) {
    const char *path = write_scene();
    long failures = 0;
    for (long nth = 0, was_refused = true; was_refused; nth++) {
        DioDiagnostics *found = dio_diagnostics_create();
        refused = allocations + nth;
        DioWorld *world = dio_world_load(path, DIO_LOAD_OPTIONS(.thread_count = 1), found);
        if (world) step_for(world, 0.05);
        was_refused = allocations > refused;
        refused = -1;
        assert_int_equal(world != NULL, dio_diagnostics_total(found, DIO_SEVERITY_ERROR) == 0);
        assert_true(world || was_refused);
        if (world) assert_int_equal(dio_world_each_instance(world, note_top, &(double){0}), 17);
        failures += !world;
        dio_world_destroy(world);
        dio_diagnostics_destroy(found);
    }
    assert_true(failures > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(it_grows_again_when_any_of_its_files_changes),
        CASE(the_camera_stays_out_of_a_house),
        CASE(any_allocation_may_fail_in_growing_settling_or_walking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
