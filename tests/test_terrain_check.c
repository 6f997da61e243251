/* What the checker says of a terrain scene, and where. */
#include "support/testing.h"

#include "base/text.h"

#define LAND "<Terrain world-size='100' max-height='0'></Terrain>"
#define HILLS "<Terrain world-size='100' max-height='200'></Terrain>"
#define SCENE(elements) "<Scene>" elements "</Scene>"
#define BOX "<static-part></static-part>"
#define REGION " region-min='-9 0 -9' region-max='9 0 9'"
#define GROUP_OF(attributes, templates) "<SpawnGroup " attributes REGION ">" templates "</SpawnGroup>"
#define GROUP(attributes) SCENE(LAND GROUP_OF(attributes, BOX))
#define TEMPLATE(template) SCENE(LAND GROUP_OF("count='1'", template))
#define TAG(name, attributes) SCENE(LAND "<" name " " attributes "></" name ">")
#define PINE "url='/models/pine.glb'"

/* The scene has just this one thing wrong, which is marked at `marked` by a message that has `says` in it. */
typedef struct Fault {
    const char *scene, *marked, *says;
} Fault;

static DioWorld *load_from(const char *path, const char *text, DioDiagnostics *found) {
    return dio_world_load_memory(path, text, strlen(text), DIO_LOAD_OPTIONS(.assets = "examples/island"),
                                 found);
}

static void expect_faults(const Fault *faults, size_t count, DioSeverity severity) {
    for (const Fault *fault = faults; fault < faults + count; fault++) {
        DioDiagnostics *found = dio_diagnostics_create();
        DioWorld *world = load_from("tests/scene.html", fault->scene, found);
        const DioDiagnostic *first = dio_diagnostics_get(found, 0);
        const DioDiagnostic *second = dio_diagnostics_get(found, 1);
        if (!first || second)
            FAIL("%s\ngave %s, and then %s", fault->scene, first ? first->message : "nothing",
                 second ? second->message : "nothing");
        if (first->severity != severity || first->line != 1 || !strstr(first->message, fault->says) ||
            strncmp(fault->scene + first->column - 1, fault->marked, strlen(fault->marked)) != 0 ||
            (world != NULL) != (severity == DIO_SEVERITY_WARNING))
            FAIL("%s\ngave, at column %u: %s", fault->scene, first->column, first->message);
        dio_world_destroy(world);
        dio_diagnostics_destroy(found);
    }
}

TEST(broken_markup_is_an_error_at_the_tag) {
    static const Fault faults[] = {
        {"<html><!-- <Scene></Scene> --><script>'<Scene></Scene>'</script></html>", "<html", "no <Scene>"},
        {"", "", "no <Scene>"},
        {"<Scene>" LAND, "Scene>", "<Scene> is never closed"},
        {"<body><Scene>" LAND "</body>", "Scene>", "<Scene> is never closed"},
        {SCENE("<Fog>"), "Fog", "<Fog> is never closed"},
        {SCENE("<Fog></Fig>"), "Fig", "does not close <Fog> on line 1; did you mean \"Fog\""},
        {SCENE("</Water>"), "Water", "does not close <Scene>"},
        {SCENE("<Fog near='1' </Fog>"), "Fog", "has no \">\""},
        {SCENE("<Fog near='1 far='2'></Fog>"), "'1 far", "\"near\" has no closing quote"},
        {SCENE("<Fog near=\"1></Fog>"), "\"1>", "no closing quote"},
        {SCENE("<!-- never ends"), "<!--", "ends inside this comment"},
        {"<Scene><Fog near=1", "Fog", "ends inside this tag"},
        {SCENE("<Terain></Terain>"), "Terain", "unknown tag <Terain>; did you mean \"Terrain\""},
        {SCENE("<div></div>"), "div", "unknown tag"},
        {SCENE(SCENE("")), "Scene></Scene></", "cannot stand inside"},
        {TEMPLATE(BOX LAND), "Terrain world-size='100' max-height='0'></Terrain></Sp",
         "cannot stand inside a group"},
        {TAG("GameObject", "name='caf\xE9'"), "caf", "not UTF-8"},
    };
    expect_faults(faults, DIO_COUNT(faults), DIO_SEVERITY_ERROR);
}

TEST(a_value_of_the_wrong_form_is_an_error_at_the_value) {
    static const Fault faults[] = {
        {TAG("Fog", "near='close'"), "close", "<Fog>: \"near\" takes a finite number"},
        {TAG("Fog", "near='1e999'"), "1e999", "finite"},
        {TAG("Fog", "near='NaN'"), "NaN", "finite"},
        {TAG("Fog", "near='0x10'"), "0x10", "finite"},
        {TAG("Fog", "near=''"), "''", "one number, and has 0"},
        {TAG("Fog", "density='0,5'"), "0,5", "not \"0,5\""},
        {TAG("GameObject", "name='a' pos='1 2,5 3'"), "2,5", "<GameObject name=\"a\">: \"pos\""},
        {TAG("GameObject", "pos='1 2'"), "1 2", "three numbers or one, and has 2"},
        {TAG("GameObject", "transform='scale: 1 2 3 4'"), "1 2 3 4", "has 4"},
        {TAG("GameObject", "transform='rot: 1 2'"), "1 2", "three numbers or four"},
        {TAG("dynamic-part", "vel='1'"), "1'", "three numbers, and has 1"},
        {TAG("GameObject", "transform='pos: 0; scale 2'"), "scale 2", "has no \":\""},
        {TAG("GameObject", "transform='pos: 0; scael: 2'"), "scael", "did you mean \"scale\""},
        {GROUP("count=1 pick-strategy='randum'"), "randum", "did you mean \"random\""},
        {GROUP("count=1 ground-align='abb'"), "abb", "did you mean \"aabb\""},
        {GROUP("count=1 scale-distribution='normal'"), "normal", "unknown scale-distribution"},
        {GROUP("count=1 random-yaw='ture'"), "ture", "did you mean \"true\""},
        {TAG("dynamic-part", "shape='cone'"), "cone", "unknown shape"},
        {TAG("ParticleSystem", "preset='smok'"), "smok", "did you mean \"smoke\""},
        {TAG("static-part", "color='#fff'"), "#fff", "takes a colour"},
        {TAG("static-part", "collider.friction='-1'"), "-1", "from 0"},
        {SCENE("<Terrain world-size='0'></Terrain>"), "0'", "above 0"},
        {SCENE("<Terrain collision-resolution='48'></Terrain>"), "'48", "32, 64 or 128"},
    };
    expect_faults(faults, DIO_COUNT(faults), DIO_SEVERITY_ERROR);
}

TEST(a_file_that_is_needed_and_cannot_be_had_is_an_error_with_its_path) {
    static const Fault faults[] = {
        {SCENE("<Terrain heightmap='no%20such.png'></Terrain>"), "'no%20", "no file \"tests/no such.png\""},
        {SCENE("<Terrain heightmap='CMakeLists.txt'></Terrain>"), "'CMake",
         "cannot read \"tests/CMakeLists.txt\": it is not a PNG"},
        {TAG("GLTFLoader", "url='../examples/island/models/pien.glb'"), "'../", "did you mean \"pine.glb\""},
        {TAG("GLTFLoader", "url='https://example.org/a.glb'"), "'https", "nothing is fetched"},
        {TAG("Skybox", "url='data:image/png,'"), "'data", "has a scheme"},
        {TAG("GLTFLoader", ""), "GLTFLoader", "no \"url\""},
        {TAG("GLTFLoader", "url='models/hero.glb' clip='wlak'"), "'wlak", "did you mean \"walk\""},
        {GROUP("count=1 density-mask='none.png'"), "'none", "no file"},
    };
    expect_faults(faults, DIO_COUNT(faults), DIO_SEVERITY_ERROR);
    DioDiagnostics *found = dio_diagnostics_create();
    assert_null(load_from("tests/scene.html", TAG("GLTFLoader", "url='CMakeLists.txt'"), found));
    assert_string_equal(dio_diagnostics_get(found, 0)->file, "tests/CMakeLists.txt");
    assert_non_null(
        strstr(dio_diagnostics_get(found, 1)->message, "cannot use the model \"tests/CMakeLists.txt\""));
    dio_diagnostics_destroy(found);
}

TEST(a_group_or_a_place_that_cannot_work_is_an_error) {
    static const Fault faults[] = {
        {SCENE(GROUP_OF("count=1", BOX)), "SpawnGroup", "needs a <Terrain>"},
        {SCENE("<GameObject place='at: 1 2'></GameObject>"), "1 2", "needs a <Terrain>"},
        {TEMPLATE(""), "SpawnGroup", "no template"},
        {GROUP(""), "SpawnGroup", "no way of counting"},
        {GROUP("count=1 density-per-km2=5000"), "5000", "more than one way"},
        {GROUP("count=1 count-min=2 count-max=3"), "3", "more than one way"},
        {GROUP("count-min=2"), "2", "needs both"},
        {GROUP("count-max=2"), "2", "needs both"},
        {GROUP("count=0.9"), "0.9", "at least 1"},
        {GROUP("density-per-km2=-1"), "-1", "at least 0"},
        {GROUP("count-min=-1 count-max=2"), "-1", "at least 0"},
        {GROUP("count-min=1.5 count-max=2"), "1.5", "whole number"},
        {GROUP("count=1 scale-distribution=discrete"), "discrete", "needs a factor above 0"},
        {GROUP("count=1 random-yaw yaw-distribution=discrete"), "discrete", "needs \"yaw-discrete-deg\" or"},
        {GROUP("count=1 random-yaw yaw-step-deg=0"), "0 ", "above 0"},
        {GROUP("count=1 random-yaw yaw-step-deg=361"), "361", "to 360"},
        {GROUP("count=1 random-yaw yaw-step-deg=1e-9"), "1e-9", "finer than the limit"},
        {TAG("GameObject", "place='y-offset: 1'"), "GameObject", "has no \"at\""},
        {TAG("GameObject", "place='at: 1 2 3'"), "1 2 3", "two numbers, and has 3"},
        {TAG("GameObject", "place='at: 1'"), "1'", "two numbers, and has 1"},
        {TAG("SpawnExclusion", "at='1 2'"), "SpawnExclusion", "no \"radius\""},
    };
    expect_faults(faults, DIO_COUNT(faults), DIO_SEVERITY_ERROR);
}

TEST(too_many_instances_are_refused_before_any_is_made) {
    static const Fault faults[] = {
        {GROUP("count=20000001"), "20000001", "asks for 20000001 instances, more than the limit, 20000000"},
        {GROUP("density-per-km2=1e18"), "1e18", "3.24e+14 instances, more than the limit"},
        {GROUP("density-per-km2=1e300"), "1e300", "more than the limit"},
        {GROUP("count-min=1e15 count-max=1e15"), "1e15", "more than the limit"},
        {SCENE(LAND GROUP_OF("count=15e6", BOX) GROUP_OF("count=6e6", BOX)), "6e6", "21000000 instances"},
        {SCENE(LAND GROUP_OF("count=7e6", "<GameObject>" BOX BOX "</GameObject>")), "7e6",
         "21000000 instances"},
        {SCENE(LAND GROUP_OF("count=1e5", "<dynamic-part></dynamic-part>")), "1e5",
         "100001 things that move"},
    };
    expect_faults(faults, DIO_COUNT(faults), DIO_SEVERITY_ERROR);
    const char *text = GROUP("count=11");
    assert_null(
        dio_world_load_memory("a.html", text, strlen(text), DIO_LOAD_OPTIONS(.max_instances = 10), NULL));
    DioWorld *world =
        dio_world_load_memory("a.html", text, strlen(text), DIO_LOAD_OPTIONS(.max_instances = 11), NULL);
    assert_int_equal(dio_world_each_instance(world, NULL, NULL), 11);
    dio_world_destroy(world);
}

TEST(what_is_unknown_or_repeated_is_a_warning) {
    static const Fault faults[] = {
        {SCENE("<Fog near=2 />"), "Fog", "a browser would leave it open"},
        {SCENE("<Fog near=2/>"), "Fog", "a browser would leave it open"},
        {SCENE("< Fog>"), "< Fog", "read as text"},
        {SCENE("<script>if (a <b) '</Scene>'</script>"), "script", "<script> is ignored"},
        {SCENE("") "<Water></Water>", "Water", "outside <Scene>"},
        {TAG("GameObject", "position='1 2 3'"), "position", "did you mean \"pos\""},
        {SCENE("<Terrain height=20></Terrain>"), "height", "did you mean \"max-height\""},
        {TAG("OrbitCamera", "target-pitch=30"), "30", "in radians"},
        {TAG("static-part", "pos='0 -2 0'"), "static-part", "its top is at -1.5, and the ground there at 0"},
        {GROUP("count=1 scale=2"), "2", "no effect on a group"},
        {TAG("Fog", "densty=1"), "densty", "did you mean \"density\""},
        {TAG("Fog", "near=1 NEAR=2"), "NEAR", "given again"},
        {TAG("GameObject", "directional-lite='intensity: 1'"), "directional-lite",
         "did you mean \"directional-light\""},
        {TAG("GameObject", "collider.frction=1"), "collider.frction", "did you mean \"friction\""},
        {TAG("GameObject", "place='at: 0 0; y-ofset: 1'"), "y-ofset", "did you mean \"y-offset\""},
        {TAG("static-part", "place='at: 0 0'"), "0 0", "anything but a <GameObject>"},
        {TEMPLATE("<GameObject place='at: 5 5'></GameObject>"), "5 5", "ignored in a template"},
        {GROUP("count=1 profile=tre"), "tre", "did you mean \"tree\""},
        {TEMPLATE("<dynamic-part profile=physic-crate></dynamic-part>"), "physic-",
         "did you mean \"physics-crate\""},
        {TEMPLATE("<GLTFLoader " PINE " profile=tree></GLTFLoader>"), "tree", "is for a <SpawnGroup>"},
        {TEMPLATE("<static-part profile=physics-crate></static-part>"), "physics-crate",
         "is for a <dynamic-part>"},
        {TEMPLATE("<static-part role=visul></static-part>"), "visul", "did you mean \"visual\""},
    };
    expect_faults(faults, DIO_COUNT(faults), DIO_SEVERITY_WARNING);
}

TEST(what_the_ground_refuses_or_lacks_is_a_warning) {
    static const Fault faults[] = {
        {SCENE(HILLS GROUP_OF("count=5 max-slope-deg=0 max-slope-attempts=1", BOX)), "5",
         "0 of the 5 instances asked for; dropped: 5 for slope"},
        {SCENE(LAND "<Water></Water>" GROUP_OF("count=5 avoid-water", BOX)), "5", "5 for water"},
        {GROUP("count=5 min-spacing=100"), "5", "1 of the 5 instances asked for; dropped: 4 for spacing"},
        {GROUP("count=5 height-min=1"), "5", "5 for height"},
        {SCENE(LAND "<SpawnExclusion radius=50></SpawnExclusion>" GROUP_OF("count=5", BOX)), "5 ",
         "5 for exclusion"},
        {GROUP("density-per-km2=1500"), "1500", "rounds to no instance"},
        {SCENE(HILLS "<GameObject place='at: 30 30; max-slope-deg: 1'></GameObject>"), "30 30",
         "degrees, and \"max-slope-deg\" is 1"},
        {SCENE(LAND "<SpawnGroup count=1 region-max='5 5 0'>" BOX "</SpawnGroup>"), "'5 5 0", "no area"},
        {GROUP("count=1 pos='45 0 0'"), "'-9 0 -9", "past the terrain, which runs from x -50 to 50"},
        {TAG("GameObject", "place='at: 0 51'"), "0 51", "past the terrain"},
        {GROUP("count=1 scale-min=3 scale-max=2"), "3", "swapped"},
        {GROUP("count-min=3 count-max=2"), "3", "swapped"},
        {GROUP("count=1 height-min=3 height-max=-2"), "3", "swapped"},
    };
    expect_faults(faults, DIO_COUNT(faults), DIO_SEVERITY_WARNING);
}

TEST(what_has_no_effect_is_a_warning) {
    static const Fault faults[] = {
        {GROUP("count=1 scale-discrete='1 -2'"), "'1 -2", "-2 in \"scale-discrete\" is dropped"},
        {GROUP("count=1 scale-discrete=2 scale-min=3"), "3", "no effect beside"},
        {GROUP("count=1 yaw-step-deg=90"), "90", "without \"random-yaw\""},
        {GROUP("count=1 yaw-discrete-deg=90"), "90", "without \"random-yaw\""},
        {GROUP("count=1 yaw-distribution=linear"), "linear", "without \"random-yaw\""},
        {GROUP("count=1 cluster-radius=3"), "3", "without \"cluster-count\""},
        {TAG("GameObject", "place='at: 0 0' euler='0 90 0'"), "'0 90 0",
         "replaces the object's own rotation"},
        {SCENE("<Terrain transform='euler: 0 9 0'></Terrain>"), "0 9 0", "no effect on a terrain"},
        {TEMPLATE("<static-part><PointLight></PointLight></static-part>"), "PointLight",
         "template has no children"},
        {TEMPLATE("<Fog></Fog>"), "Fog", "no effect in a template"},
        {TAG("GameObject", "script='a.ts'"), "'a.ts", "is not run"},
        {TAG("GameObject", "weight=2"), "2", "only on a template"},
        {SCENE("<GameObject><NPC pos='0 1 0'></NPC></GameObject>"), "pos", "merges into its parent"},
        {SCENE("<dynamic-part><GameObject>" BOX "</GameObject></dynamic-part>"), "static-part",
         "inside another"},
        {TAG("Skybox", "url='sky.png'"), "'sky", "no file \"tests/sky.png\""},
        {SCENE("<Terrain texture='CMakeLists.txt'></Terrain>"), "'CMake", "cannot read"},
        {TAG("AudioSource", "url='a.wav'"), "'a.wav", "no file"},
        {TAG("AudioSource", ""), "AudioSource", "no \"url\""},
        {TAG("Water", "pos='0 1 0' water-level=2"), "2", "the height of its position, 1"},
        {TAG("OrbitCamera", "bloom='intensity: 1'"), "bloom", "is not drawn"},
        {TAG("OrbitCamera", "noise='opacity: 0.1; blend: add'"), "blend", "without \"blend\""},
        {TAG("PointLight", "cast-shadow=1"), "1", "only the sun"},
        {SCENE("<Fog></Fog><Fog near=2></Fog>"), "Fog near", "at most 1"},
        {SCENE("<Player></Player><Player speed=2></Player>"), "Player speed", "only the first player"},
    };
    expect_faults(faults, DIO_COUNT(faults), DIO_SEVERITY_WARNING);
}

TEST(one_run_reports_every_fault_with_its_line_and_column) {
    DioDiagnostics *found = dio_diagnostics_create();
    assert_null(load_from("a.html",
                          "\xEF\xBB\xBF<Scene>\r\n<Fog near=x></Fog>\r\n<Tree></Tree>\r\n"
                          "<GameObject name='\xC3\xA9' transform='pos: 0;\r\n  size: 1'>\r\n</Scene>",
                          found));
    static const uint32_t places[][2] = {{2, 11}, {3, 2}, {4, 2}, {5, 3}};
    assert_int_equal(dio_diagnostics_count(found), DIO_COUNT(places));
    for (size_t i = 0; i < DIO_COUNT(places); i++) {
        assert_int_equal(dio_diagnostics_get(found, i)->line, places[i][0]);
        assert_int_equal(dio_diagnostics_get(found, i)->column, places[i][1]);
    }
    dio_diagnostics_destroy(found);
}

TEST(endless_nesting_is_refused_and_many_closed_tags_load) {
    DioText deep = {0};
    DioText wide = {0};
    dio_text_print(&deep, "<Scene>");
    dio_text_print(&wide, "<Scene>" LAND);
    for (int i = 0; i < 300000; i++) dio_text_add(&deep, "<entity>", 8);
    for (int i = 0; i < 8000; i++) dio_text_print(&wide, "<entity place='at: 1 1'/>");
    dio_text_print(&wide, "</Scene>");
    expect_faults(&(Fault){deep.bytes, "entity", "deeper than the limit, 256"}, 1, DIO_SEVERITY_ERROR);
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = load_from("a.XML", wide.bytes, found);
    assert_int_equal(dio_diagnostics_count(found), 0);
    assert_int_equal(dio_world_each_instance(world, NULL, NULL), 8000);
    dio_world_destroy(world);
    dio_diagnostics_destroy(found);
    dio_text_release(&deep);
    dio_text_release(&wide);
}

TEST(a_recipe_that_cannot_be_used_is_refused) {
    const DioRecipe bad[] = {DIO_RECIPE(.name = "fog"), DIO_RECIPE(.name = ""),
                             DIO_RECIPE(.name = "Lamp", .base = "Lantern"),
                             DIO_RECIPE(.name = "Wood", .base = "SpawnGroup")};
    for (size_t i = 0; i < DIO_COUNT(bad); i++) {
        DioDiagnostics *found = dio_diagnostics_create();
        assert_null(dio_world_load_memory("a.html", SCENE(""), strlen(SCENE("")),
                                          DIO_LOAD_OPTIONS(.recipes = &bad[i], .recipe_count = 1), found));
        assert_string_equal(dio_diagnostics_get(found, 0)->code, "bad-option");
        dio_diagnostics_destroy(found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(broken_markup_is_an_error_at_the_tag),
        CASE(a_value_of_the_wrong_form_is_an_error_at_the_value),
        CASE(a_file_that_is_needed_and_cannot_be_had_is_an_error_with_its_path),
        CASE(a_group_or_a_place_that_cannot_work_is_an_error),
        CASE(too_many_instances_are_refused_before_any_is_made),
        CASE(what_is_unknown_or_repeated_is_a_warning),
        CASE(what_the_ground_refuses_or_lacks_is_a_warning),
        CASE(what_has_no_effect_is_a_warning),
        CASE(one_run_reports_every_fault_with_its_line_and_column),
        CASE(endless_nesting_is_refused_and_many_closed_tags_load),
        CASE(a_recipe_that_cannot_be_used_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
