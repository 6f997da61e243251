/* When the library allocates, and what it does when it cannot. */
#include "animation/rig.h"
#include "physics/dynamics.h"
#include "support/allocations.h"
#include "support/machines.h"

#include <stdio.h>

static void draw_many_frames(const char *path) {
    DioWorld *world = load_level(path);
    long before = allocations;
    DioRenderer *renderer =
        dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 400, .height = 240, .thread_count = 3), NULL);
    REQUIRE(dio_render(renderer, world, NULL, NULL));
    REQUIRE(allocations > before);
    dio_world_set_action(world, "forward", true);
    dio_world_set_axis(world, "look-x", 0.2);
    for (int frame = 0; frame < 40; frame++) {
        step_for(world, 0.3);
        before = allocations;
        REQUIRE(dio_render(renderer, world, NULL, NULL) && dio_render_map(renderer, world, NULL, NULL));
        assert_int_equal(allocations, before);
    }
    dio_renderer_destroy(renderer);
    dio_world_destroy(world);
}

TEST(no_frame_but_the_first_allocates) {
    for_each_level(draw_many_frames);
}

/* A 2D level is only loaded, since OpenGL has allocators of its own. */
static bool load_and_draw(const char *path, DioDiagnostics *found) {
    DioWorld *world = dio_world_load(path, DIO_LOAD_OPTIONS(.thread_count = 1, .assets = TEST_ASSETS), found);
    if (world && dio_scene_game(world)) {
        dio_world_destroy(world);
        return true;
    }
    DioRenderer *renderer =
        world ? dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 32, .height = 20, .thread_count = 1), found)
              : NULL;
    bool drawn = renderer && dio_render(renderer, world, NULL, found);
    dio_renderer_destroy(renderer);
    dio_world_destroy(world);
    return drawn;
}

static bool is_out_of_memory(const DioDiagnostics *found) {
    for (size_t i = 0; i < dio_diagnostics_count(found); i++)
        if (strcmp(dio_diagnostics_get(found, i)->message, "out of memory") == 0) return true;
    return false;
}

/* Under AddressSanitizer this also shows that nothing leaks. */
TEST(an_allocation_that_fails_ends_in_an_error) {
    static const char *const paths[] = {"tests/levels/tangle.toml",       "tests/levels/storeys.toml",
                                        GENERATED_MAPS "/build9.map",     GENERATED_MAPS "/untidy.wad",
                                        "examples/platformer/level.json", "examples/slopes/level.json",
                                        "examples/physics/level.json",    "examples/rpg/level.json"};
    DioDiagnostics *found = dio_diagnostics_create();
    for (size_t i = 0; i < DIO_COUNT(paths); i++) {
        dio_diagnostics_clear(found);
        allocations = 0;
        REQUIRE(load_and_draw(paths[i], found));
        for (long total = allocations, next = 0; next < total; next += 1 + total / 500) {
            dio_diagnostics_clear(found);
            allocations = 0;
            refused = next;
            bool drawn = load_and_draw(paths[i], found);
            refused = -1;
            /* If it was the text of a warning, that says so. */
            if (drawn ? !is_out_of_memory(found) : dio_diagnostics_total(found, DIO_SEVERITY_ERROR) == 0)
                FAIL("%s: allocation %ld failed unnoticed", paths[i], next);
        }
    }
    dio_diagnostics_destroy(found);
}

TEST(a_terrain_scene_that_runs_out_of_memory_in_loading_says_so) {
    static const char scene[] =
        "<Scene><Terrain heightmap='../../art/sprites/block.png' texture='../../art/sprites/block.png' "
        "max-height='1'/>"
        "<Water pos='0 -9 0'/><Fog/><SpawnExclusion radius='1'/><AudioSource "
        "url='../../art/sounds/jump.wav'/>"
        "<GameObject name='a&amp;b' place='at: 2 2'><GLTFLoader url='models/fern.glb' "
        "lod-urls='models/fern.glb models/log.glb'/>"
        "<NPC/><Collider/></GameObject><SpawnGroup profile='tree' count='9' region-max='40 0 40' "
        "cluster-count='3' "
        "avoid-overlaps='1' yaw-step-deg='90' scale-discrete='1 2' max-slope-attempts='999' "
        "max-slope-deg='90' "
        "density-mask='../../art/sprites/block.png'><static-part/><dynamic-part/></SpawnGroup></Scene>";
    DioDiagnostics *found = dio_diagnostics_create();
    for (long next = -1, total = 0; next < total; next++) {
        dio_diagnostics_clear(found);
        allocations = 0;
        refused = next;
        DioWorld *world =
            dio_world_load_memory("examples/island/small.xml", scene, strlen(scene), NULL, found);
        refused = -1;
        if (next < 0) total = allocations;
        if ((dio_diagnostics_count(found) == 0) != (next < 0) ||
            (!world && !dio_diagnostics_total(found, DIO_SEVERITY_ERROR)))
            FAIL("allocation %ld failed unnoticed", next);
        dio_world_destroy(world);
    }
    dio_diagnostics_destroy(found);
}

/* A step cannot fail, so it goes on without what it could not have. */
TEST(a_terrain_scene_plays_on_when_an_allocation_fails) {
    static const char scene[] =
        "<Scene><Terrain heightmap='../../art/sprites/block.png' max-height='0'/><NPC behavior='wander'/>"
        "<PlayerGLTF url='models/hero.glb' pos='0 3 0'><ParticleSystem/></PlayerGLTF>"
        "<static-part pos='0 1 0' size='4 2 4'/><static-part pos='0 3 0' is-sensor='1'/>"
        "<SpawnGroup count='9' region-min='3 0 0' region-max='9 0 "
        "9'><static-part/><dynamic-part/></SpawnGroup></Scene>";
    for (long next = 0, total = 1; next < total; next++) {
        DioWorld *world =
            dio_world_load_memory("examples/island/small.xml", scene, strlen(scene), NULL, NULL);
        REQUIRE(world);
        allocations = 0;
        refused = next;
        step_for(world, 0.4);
        refused = -1;
        total = allocations;
        assert_near(dio_world_player(world)->position[1], dio_dynamics_is_built_in() ? 2 : 0, 0.01);
        dio_world_destroy(world);
    }
}

TEST(an_export_that_runs_out_of_memory_says_so_and_leaves_no_file) {
    static const char scene[] =
        "<Scene><Terrain heightmap='../../art/sprites/block.png' color-low='red'/><Water/>"
        "<GameObject place='at: 0 0'><GLTFLoader url='models/deer.glb'/><GLTFLoader "
        "url='models/fern.glb'/></GameObject>"
        "<SpawnGroup count='3' max-slope-deg='90' region-max='9 0 9'><static-part/></SpawnGroup></Scene>";
    DioWorld *world = dio_world_load_memory("examples/island/small.xml", scene, strlen(scene), NULL, NULL);
    REQUIRE(world);
    DioDiagnostics *found = dio_diagnostics_create();
    const char *const paths[] = {scratch_path("out.json"), scratch_path("out.glb"), scratch_path("out.obj")};
    for (size_t i = 0; i < DIO_COUNT(paths); i++) {
        REQUIRE(
            dio_world_export(world, paths[i], NULL)); /* so that the files beside it are there each time */
        allocations = 0;
        REQUIRE(dio_world_export(world, paths[i], NULL) && remove(paths[i]) == 0);
        for (long total = allocations, next = 0; next < total; next += 1 + total / 150) {
            dio_diagnostics_clear(found);
            allocations = 0;
            refused = next;
            bool written = dio_world_export(world, paths[i], found);
            refused = -1;
            if (written || dio_diagnostics_total(found, DIO_SEVERITY_ERROR) == 0 || remove(paths[i]) == 0)
                FAIL("%s: allocation %ld failed unnoticed", paths[i], next);
        }
    }
    dio_diagnostics_destroy(found);
    dio_world_destroy(world);
}

TEST(a_warm_update_of_animators_allocates_nothing) {
    DioMachine *machine = dio_machine_load(HERO, NULL, NULL);
    DioAnimators *set = dio_animators_create();
    DioAnimator ids[100];
    for (size_t i = 0; i < DIO_COUNT(ids); i++) ids[i] = dio_animator_add(set, machine, i);
    for (int update = 0; update < 1200; update++) {
        if (update == 600) allocations = 0;
        for (size_t i = 0; i < DIO_COUNT(ids); i++) {
            REQUIRE(dio_animator_set_number(set, ids[i], "speed", floor(update % 120 / 40.0)));
            if (update % 300 == 50) dio_animator_trigger(set, ids[i], "cheer");
        }
        REQUIRE(dio_animators_update(set, 1.0 / 60));
    }
    assert_int_equal(allocations, 0);
    dio_animators_destroy(set);
    dio_machine_destroy(machine);
}

static bool load_and_animate(const char *path, DioDiagnostics *found) {
    if (path) {
        DioWorld *world = dio_world_load(path, DIO_LOAD_OPTIONS(.thread_count = 1), found);
        if (world) step_for(world, 0.1);
        dio_world_destroy(world);
        return world != NULL;
    }
    DioClipPlan clip = DIO_CLIP_PLAN(.name = "a", .frames = &(DioRectangle){0, 0, 1, 1}, .frame_count = 1);
    DioMachine *machine = dio_machine_create(
        DIO_MACHINE_PLAN(.clips = &clip, .clip_count = 1, .transition_count = 1,
                         .transitions = &DIO_TRANSITION_PLAN(.to = "a", .when = "time > 1")),
        found);
    dio_machine_destroy(machine);
    return machine != NULL;
}

TEST(an_animator_that_runs_out_of_memory_says_so) {
    write_json(
        "b.json",
        "{'frames': {'b1.png': {'frame': {'x': 0, 'y': 0, 'w': 8, 'h': 8}}}, 'meta': {'image': 'hero.png'}}");
    const char *paths[] = {
        NULL, HERO,
        write_json("a.json", "{'frames': {'a1.png': {'frame': {'x': 0, 'y': 0, 'w': 8, 'h': 8}}}, 'meta': "
                             "{'image': 'hero.png', 'related_multi_packs': ['b.json']}}"),
        write_json("a.anim.json", "{'sheet': 'a.json', 'clips': {'c': {'frames': ['a1', 1]}}}"),
        write_json("a.toml",
                   "player = {sector = 'a', x = 1, y = 1, z = 1.8}\nthings.a = {animation = "
                   "'a.anim.json'}\nthings.b.clips.b.frames = ['hero', 'hero']\n"
                   "[[sectors]]\nname = 'a'\nfloor = {z = 0, texture = 'hero'}\nceiling = {z = 3, texture = "
                   "'hero'}\n"
                   "things = [{thing = 'a', x = 2, y = 1, z = 1}, {thing = 'b', x = 2, y = 1, z = 1}]\n"
                   "loops = [{name = 'border', v = [0,0, 9,0, 0,9], walls = [{texture = 'hero'}, {texture = "
                   "'hero'}, {texture = 'hero'}]}]")};
    DioDiagnostics *found = dio_diagnostics_create();
    for (size_t i = 0; i < DIO_COUNT(paths); i++) {
        allocations = 0;
        REQUIRE(load_and_animate(paths[i], NULL));
        for (long total = allocations, next = 0; next < total; next++) {
            dio_diagnostics_clear(found);
            allocations = 0;
            refused = next;
            bool loaded = load_and_animate(paths[i], found);
            refused = -1;
            if (!loaded && dio_diagnostics_total(found, DIO_SEVERITY_ERROR) == 0)
                FAIL("case %zu: allocation %ld failed unnoticed", i, next);
        }
    }
    dio_diagnostics_destroy(found);
}

TEST(an_allocation_that_fails_in_an_import_is_reported) {
    static const char *const paths[] = {"tests/levels/cave.tmx", "tests/levels/cave.tmj",
                                        "tests/levels/cave.ldtk"};
    DioDiagnostics *found = dio_diagnostics_create();
    for (size_t i = 0, usual = 0; i < DIO_COUNT(paths); i++)
        for (long next = -1, total = 0; next < total; next += 1 + total / 500) {
            dio_diagnostics_clear(found);
            allocations = 0;
            refused = next;
            DioWorld *world =
                dio_world_load(paths[i], DIO_LOAD_OPTIONS(.thread_count = 1, .game = "none"), found);
            refused = -1;
            if (next < 0) total = allocations;
            if (next < 0) usual = dio_diagnostics_count(found);
            bool as_usual = world && !is_out_of_memory(found) && dio_diagnostics_count(found) == usual;
            if (as_usual != (next < 0)) FAIL("%s: allocation %ld failed unnoticed", paths[i], next);
            dio_world_destroy(world);
        }
    dio_diagnostics_destroy(found);
}

TEST(a_game_that_runs_out_of_memory_in_play_comes_to_no_harm) {
    for (long next = 0; next < 120; next += 3) {
        DioWorld *world = load_level("examples/slopes/level.json");
        dio_world_set_action(world, "right", true);
        allocations = 0;
        refused = next;
        step_for(world, 30);
        refused = -1;
        REQUIRE(allocations > 0);
        dio_world_destroy(world);
    }
}

static bool load_simplify_and_rig(const char *path, DioDiagnostics *found) {
    DioArena arena = {0};
    DioStore store = {.arena = &arena};
    DioReporter reporter = {.list = found};
    const DioModel *model = dio_store_model(&store, path, &reporter);
    REQUIRE(model || reporter.error_count);
    double error = 0;
    bool made = model && dio_model_simplified(&arena, model, 0.5, &error) &&
                (!model->clip_count || dio_rig_for_walker(&store, model, 2));
    REQUIRE(made || !model || arena.failed);
    made &= !arena.failed;
    dio_store_release(&store);
    dio_arena_release(&arena);
    return made;
}

TEST(a_model_that_runs_out_of_memory_says_so) {
    static const char *const paths[] = {"examples/island/models/sheep.glb",
                                        "examples/island/models/grass.glb"};
    for (size_t i = 0; i < DIO_COUNT(paths); i++) {
        allocations = 0;
        REQUIRE(load_simplify_and_rig(paths[i], NULL));
        for (long total = allocations, next = 0; next < total; next += 1 + total / 60) {
            allocations = 0;
            refused = next;
            bool made = load_simplify_and_rig(paths[i], NULL);
            refused = -1;
            if (made) FAIL("%s: allocation %ld failed unnoticed", paths[i], next);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(no_frame_but_the_first_allocates),
        CASE(an_allocation_that_fails_ends_in_an_error),
        CASE(a_terrain_scene_that_runs_out_of_memory_in_loading_says_so),
        CASE(a_terrain_scene_plays_on_when_an_allocation_fails),
        CASE(an_export_that_runs_out_of_memory_says_so_and_leaves_no_file),
        CASE(a_warm_update_of_animators_allocates_nothing),
        CASE(an_animator_that_runs_out_of_memory_says_so),
        CASE(an_allocation_that_fails_in_an_import_is_reported),
        CASE(a_game_that_runs_out_of_memory_in_play_comes_to_no_harm),
        CASE(a_model_that_runs_out_of_memory_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
