/* Whole models: other people's, ours as other tools write them again, and damaged ones. */
#include "animation/rig.h"
#include "support/sketches.h"

#include <fcntl.h>
#include <glob.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define HERO_MODEL "examples/island/models/hero.glb"

/* False, after a report, if the tool is not installed. */
static bool run_tool(const char *const *words) {
    char *arguments[12] = {0};
    for (size_t i = 0; words[i]; i++) memcpy(&arguments[i], &words[i], sizeof *words);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = 0;
    bool started = posix_spawnp(&child, words[0], &actions, NULL, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    if (!started) printf("Skipped: %s is not installed\n", words[0]);
    REQUIRE(!started || (waitpid(child, &status, 0) == child && status == 0));
    return started;
}
#define RUN_TOOL(...) run_tool((const char *const[]){__VA_ARGS__, NULL})

/* Sums over the surface, which do not depend on how a tool orders or groups it. */
typedef struct Measures {
    double area, volume;
    DioVec3 moment;
} Measures;

static Measures measure(const DioModel *model, const DioAffine *nodes) {
    Measures sums = {0};
    for (uint32_t node = 0; node < model->node_count; node++)
        for (uint32_t i = 0; model->nodes[node].mesh && i < model->nodes[node].mesh->primitive_count; i++) {
            const DioPrimitive *primitive = &model->nodes[node].mesh->primitives[i];
            for (uint32_t j = 0; j < primitive->index_count; j += 3) {
                DioVec3 at[3];
                for (uint32_t k = 0; k < 3; k++)
                    at[k] = place_vertex(model, nodes, node, primitive, primitive->indices[j + k]);
                DioVec3 normal = dio_cross3(dio_sub3(at[1], at[0]), dio_sub3(at[2], at[0]));
                sums.area += dio_length3(normal) / 2;
                sums.volume += dio_dot3(at[0], normal) / 6;
                sums.moment =
                    dio_along3(sums.moment, dio_add3(at[0], dio_add3(at[1], at[2])), dio_length3(normal) / 6);
            }
        }
    return sums;
}

static Measures measure_in_clip(Loaded *loaded, uint32_t clip, double time) {
    DioStore store = {.arena = &loaded->arena};
    DioAnimators *set = dio_animators_create();
    DioAnimator id = dio_animator_add(set, dio_rig_for_clip(&store, loaded->model, clip), 0);
    DioAffine *nodes = DIO_NEW(&loaded->arena, DioAffine, loaded->model->node_count);
    REQUIRE(id && nodes);
    dio_animators_update(set, time);
    dio_rig_pose(set, id, loaded->model, 0, nodes);
    dio_animators_destroy(set);
    return measure(loaded->model, nodes);
}

static void assert_alike(Measures got, Measures expected) {
    assert_near(got.area / expected.area, 1, 0.003);
    assert_near(got.volume / expected.volume, 1, 0.003);
    assert_near(dio_length3(dio_sub3(got.moment, expected.moment)) / expected.area, 0, 0.003);
}

static void compare_with_hero(const char *path, bool with_clips) {
    Loaded other = try_model(path);
    if (lacks_library(&other)) return;
    Loaded hero = load_model(HERO_MODEL);
    REQUIRE(other.model && hero.model->clip_count > 0);
    assert_alike(measure(other.model, NULL), measure(hero.model, NULL));
    assert_near(dio_length3(dio_sub3(other.model->bounds.max, hero.model->bounds.max)), 0, 0.01);
    for (uint32_t i = 0; with_clips && i < hero.model->clip_count; i++) {
        assert_string_equal(other.model->clips[i].name, hero.model->clips[i].name);
        assert_alike(measure_in_clip(&other, i, 0.2), measure_in_clip(&hero, i, 0.2));
    }
    unload(&other);
    unload(&hero);
}

TEST(what_gltfpack_quantizes_and_compresses_has_the_same_shape_and_motion) {
    const char *const options[] = {"-kn", "-c", "-cc"};
    for (size_t i = 0; i < DIO_COUNT(options); i++) {
        const char *path = scratch_path(i == 1 ? "packed.gltf" : "packed.glb");
        if (!RUN_TOOL("gltfpack", "-i", HERO_MODEL, "-o", path, "-af", "100", options[i])) return;
        compare_with_hero(path, true);
    }
}

TEST(what_assimp_writes_has_the_same_shape) {
    if (RUN_TOOL("assimp", "export", HERO_MODEL, scratch_path("other.gltf"), "-fgltf2"))
        compare_with_hero(scratch_path("other.gltf"), false);
}

TEST(every_sample_model_loads_without_a_warning) {
    const char *data = getenv("DIORAMA_DATA");
    const char *const folders[] = {"*", "*/*", "*/*/*", "*/*/*/*", "*/*/*/*/*"};
    size_t count = 0;
    for (size_t i = 0; i < DIO_COUNT(folders); i++) {
        char pattern[4096];
        snprintf(pattern, sizeof pattern, "%s/%s/*.glb", data ? data : "../shared/data", folders[i]);
        glob_t found = {0};
        glob(pattern, 0, NULL, &found);
        for (size_t j = 0; j < found.gl_pathc; j++, count++) {
            Loaded loaded = load_model(found.gl_pathv[j]);
            assert_true(measure(loaded.model, NULL).area > 0);
            unload(&loaded);
        }
        globfree(&found);
    }
    if (count == 0) printf("Skipped: the sample models are not here\n");
}

/* Mostly a digit for a digit, which gets past the JSON parser. */
static void damage(uint8_t *bytes, size_t size, Random *random) {
    size_t at = random_below(random, (uint32_t)size);
    bool in_text = random_below(random, 3);
    for (size_t tries = 0;
         in_text && tries < 200 && !(bytes[at] >= '0' && bytes[at] <= '9' && at && bytes[at - 1] == ':');
         tries++)
        at = random_below(random, (uint32_t)size);
    bytes[at] = (uint8_t)(in_text ? '0' + random_below(random, 10) : random_below(random, 256));
}

TEST(a_damaged_model_is_refused_or_is_sound) {
    const char *paths[] = {"examples/island/models/sheep.glb", "tests/models/draco.gltf",
                           scratch_path("packed.glb")};
    size_t count = RUN_TOOL("gltfpack", "-i", paths[0], "-o", paths[2], "-cc") ? 3 : 2;
    Random random = {5};
    size_t outcomes[2] = {0};
    for (size_t i = 0; i < 100 * count; i++) {
        DioArena arena = {0};
        const char *problem = NULL;
        DioBytes file = dio_store_bytes(&(DioStore){.arena = &arena}, paths[i % count], &arena, &problem);
        uint8_t *bytes = DIO_NEW(&arena, uint8_t, file.size);
        REQUIRE(file.data && bytes);
        memcpy(bytes, file.data, file.size);
        for (uint32_t j = 1 + random_below(&random, 3); j > 0; j--) damage(bytes, file.size, &random);
        Loaded loaded = try_model(write_scratch("damaged.glb", bytes, file.size));
        outcomes[!loaded.model]++;
        double error = 0;
        if (loaded.model && i % 10 == 0) check_model(dio_model_simplified(&arena, loaded.model, 0.3, &error));
        if (loaded.model && loaded.model->clip_count) REQUIRE(measure_in_clip(&loaded, 0, 0.3).area >= 0);
        unload(&loaded);
        dio_arena_release(&arena);
    }
    assert_true(outcomes[0] > 10 && outcomes[1] > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(what_gltfpack_quantizes_and_compresses_has_the_same_shape_and_motion),
        CASE(what_assimp_writes_has_the_same_shape),
        CASE(every_sample_model_loads_without_a_warning),
        CASE(a_damaged_model_is_refused_or_is_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
