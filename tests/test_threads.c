/* Each path that uses threads writes the same bytes with four as with one. ThreadSanitizer watches this test.
 */
#include "support/commands.h"

static void expect_the_same(const char *line) {
    uint64_t digests[2];
    for (int many = 0; many < 2; many++) {
        char whole[400];
        snprintf(whole, sizeof whole, "%s --threads %d", line, many ? 4 : 1);
        reset_output_folder();
        uint64_t before = digest_of(output_folder);
        if (run_command(whole) != 0) FAIL("%s: %s", whole, what_was_said());
        digests[many] = digest_of(output_folder);
        REQUIRE(digests[many] != before);
    }
    if (digests[0] != digests[1]) FAIL("%s depends on the number of threads", line);
}

TEST(baking_light_and_drawing_frames) {
    expect_the_same("render examples/keep/keep.toml --size 800x600 -o @/view.png");
    expect_the_same("render examples/keep/keep.toml --size 400x300 --seconds 0.2 -o @/view.gif");
}

TEST(drawing_a_map) {
    expect_the_same("render examples/keep/keep.toml --map --size 800x600 -o @/map.png");
}

TEST(spawning) {
    static const char scene[] =
        "<Scene><Terrain seed='7' world-size='900' max-height='60'/>"
        "<SpawnGroup count='70000' min-spacing='1' max-slope-deg='20' "
        "region-min='-400 0 -400' region-max='400 0 400'><GameObject/></SpawnGroup></Scene>";
    char line[400];
    snprintf(line, sizeof line, "export %s -o @/wood.json", write_scratch("wood.xml", scene, strlen(scene)));
    expect_the_same(line);
}

TEST(writing_obj) {
    expect_the_same("export examples/town/town.grammar -o @/town.obj");
}

#ifdef TRACING
TEST(tracing_paths) {
    expect_the_same("render " WORLDS "city.grammar --path-trace --samples 2 --size 96x64 -o @/city.png");
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(baking_light_and_drawing_frames),
        CASE(drawing_a_map),
        CASE(spawning),
        CASE(writing_obj),
#ifdef TRACING
        CASE(tracing_paths),
#endif
    };
    return cmocka_run_group_tests(tests, begin_commands, NULL);
}
