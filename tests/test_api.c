/* The public API's promises, and reading files however they were saved. */
#include "support/testing.h"

#include <locale.h>

static const char LEVEL[] = "name = 'café'\nplayer = {x = 1.5, y = 1, z = 1}\n[[sectors]]\nname = "
                            "'main'\nfloor = {texture = 12}\nceiling = {z = 2.5, texture = '-'}\n"
                            "loops = [{name = 'border', v = [0,0, 4,0, 4,4], walls = [{texture = '-'}, "
                            "{texture = 'Wall 0.5,1.5'}, {texture = '-'}]}]\n";

static uint32_t wall_color(const char *path, const char *assets) {
    DioWorld *world = dio_world_load(path, DIO_LOAD_OPTIONS(.assets = assets), NULL);
    DioRenderer *renderer = dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 8, .height = 8), NULL);
    REQUIRE(world);
    uint32_t color =
        pixel_of(dio_render(renderer, world, &DIO_CAMERA(.position = {3, 1, 1}), NULL), 4, 4) & 0xFFFFFF;
    dio_renderer_destroy(renderer);
    dio_world_destroy(world);
    return color;
}

TEST(an_image_is_sought_beside_the_level_then_in_textures_and_its_exact_case_wins) {
    const char *path = write_scratch("my game é/levels/one.TOML", LEVEL, strlen(LEVEL));
    assert_int_equal(wall_color(path, NULL), 0xFF00FF);
    static const char *const better[] = {"my game é/Textures/WALL.PNG", "my game é/levels/wall.png",
                                         "my game é/Textures/Wall.png", "my game é/levels/textures/Wall.png",
                                         "my game é/levels/Wall.png"};
    for (uint32_t i = 0; i < DIO_COUNT(better); i++) {
        write_plain_png(better[i], 3, 5, 0xFF000001 + i);
        assert_int_equal(wall_color(path, NULL), 1 + i);
    }
    write_plain_png("mod/Wall.png", 1, 1, 0x00000009); /* alpha counts only on things */
    assert_int_equal(wall_color(path, scratch_path("mod")), 9);
}

static void expect_same_level(const DioText *file) {
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = dio_world_load_memory("x.toml", file->bytes, file->length, NULL, found);
    REQUIRE(world);
    assert_string_equal(dio_world_name(world), "café");
    assert_near(level_of(world)->walls[1].bands->upper.scale.y, 1 / 1.5, 0);
    const DioDiagnostic *missing = dio_diagnostics_get(found, 0);
    REQUIRE(missing->line == 5 && missing->column == 20 && strstr(missing->message, "\"12.png\""));
    assert_string_equal(missing->excerpt, "floor = {texture = 12}");
    dio_diagnostics_destroy(found);
    dio_world_destroy(world);
}

TEST(byte_order_marks_crlf_and_utf16_read_like_a_clean_file) {
    enum { PLAIN, WINDOWS, UTF16_LITTLE, UTF16_BIG, FORMS };
    static const char *const marks[] = {"", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"};
    for (int form = PLAIN; form < FORMS; form++) {
        DioText file = {0};
        dio_text_print(&file, "%s", marks[form]);
        for (const char *at = LEVEL; *at;) {
            uint32_t letter = dio_utf8_next(&at, LEVEL + sizeof LEVEL);
            if (form == WINDOWS && letter == '\n') dio_text_print(&file, "\r");
            if (form < UTF16_LITTLE) dio_text_add_code_point(&file, letter);
            if (form >= UTF16_LITTLE)
                dio_text_add(&file, (char[]){0, (char)letter, 0} + (form == UTF16_LITTLE), 2);
        }
        expect_same_level(&file);
        dio_text_release(&file);
    }
}

TEST(a_host_with_a_decimal_comma_changes_nothing) {
    DioText command = {0};
    dio_text_print(&command, "localedef -i de_DE -f ISO-8859-1 '%s' >/dev/null 2>&1",
                   scratch_path("locales/comma"));
    bool built = system(command.bytes) == 0; // NOLINT(cert-env33-c)
    dio_text_release(&command);
    setenv("LOCPATH", scratch_path("locales"), 1);
    if (!built || !setlocale(LC_NUMERIC, "comma")) {
        print_message("Skipped: there is no locale with a decimal comma\n");
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
    DioText file = {0};
    dio_text_print(&file, "%s# %g", LEVEL, 0.5);
    REQUIRE(dio_ends_with_ignoring_case(file.bytes, "0.5"));
    expect_same_level(&file);
    dio_text_release(&file);
    const char rule[] = "start box turn(0.5)\n";
    DioGrammar *grammar = dio_grammar_parse(NULL, rule, strlen(rule), NULL);
    char *printed = grammar ? dio_grammar_print(grammar, NULL, NULL) : NULL;
    REQUIRE(printed && strcmp(printed, rule) == 0);
    free(printed);
    dio_grammar_destroy(grammar);
    setlocale(LC_NUMERIC, "C");
}

TEST(a_program_built_with_shorter_structs_gets_defaults_and_is_not_overrun) {
    DioRendererOptions options = {offsetof(DioRendererOptions, width), 1, 77, 77, "nonsense"};
    DioRenderer *renderer = dio_renderer_create(&options, NULL);
    DioWorld *world = load_level(KEEP);
    DioCamera camera = {.struct_size = offsetof(DioCamera, pitch), .pitch = 1234};
    dio_world_camera(world, 1, &camera);
    assert_near(camera.position[2], 1.5, 0);
    assert_near(camera.pitch, 1234, 0);
    assert_int_equal(camera.struct_size, offsetof(DioCamera, pitch));
    assert_int_equal(dio_render(renderer, world, &camera, NULL)->width, 1280);
    dio_world_destroy(world);
    dio_renderer_destroy(renderer);
}

static void expect_refusal(bool succeeded, DioDiagnostics *found, const char *says) {
    assert_false(succeeded);
    const DioDiagnostic *first = dio_diagnostics_get(found, 0);
    if (!first || !strstr(first->message, says))
        FAIL("expected \"%s\", got \"%s\"", says, first ? first->message : "");
    dio_diagnostics_clear(found);
}

TEST(a_wrong_call_is_refused_with_its_reason) {
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = load_level(KEEP);
    DioRenderer *renderer = dio_renderer_create(NULL, NULL);
    expect_refusal(dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 16385), found), found, "16384");
    expect_refusal(dio_renderer_create(DIO_RENDERER_OPTIONS(.simd = "mmx"), found), found, "has scalar");
    expect_refusal(dio_render(renderer, world, &DIO_CAMERA(.position = {NAN}), found), found, "finite");
    expect_refusal(dio_render(renderer, world, &DIO_CAMERA(.pitch = 90), found), found, "pitch");
    expect_refusal(dio_render(renderer, world, &DIO_CAMERA(.position = {0, 8, -1}), found), found,
                   "\"court\" is there, from z = 0 to 20");
    expect_refusal(dio_render(renderer, world, &DIO_CAMERA(.sector = "brige"), found), found,
                   "did you mean \"bridge\"?");
    expect_refusal(dio_world_load("tests", NULL, found), found, "it is a folder");
    expect_refusal(dio_world_load("LICENSE", NULL, found), found, "(.toml)");
    expect_refusal(dio_image_write_png(dio_render(renderer, world, NULL, NULL), "tests/absent/x.png", found),
                   found, "cannot write");
    assert_false(dio_world_set_action(world, "dance", true));
    assert_false(dio_world_set_axis(world, "move-x", NAN));
    dio_renderer_destroy(renderer);
    dio_world_destroy(world);
    dio_diagnostics_destroy(found);
}

TEST(one_renderer_draws_one_world_after_another) {
    DioRenderer *used = dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 200, .height = 120), NULL);
    static const char *const paths[] = {"tests/levels/tangle.toml", KEEP, "tests/levels/storeys.toml",
                                        "tests/levels/tangle.toml"};
    for (size_t i = 0; i < DIO_COUNT(paths); i++) {
        DioWorld *world = load_level(paths[i]);
        DioRenderer *fresh = dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 200, .height = 120), NULL);
        const DioImage *image = dio_render(used, world, NULL, NULL);
        assert_memory_equal(image->pixels, dio_render(fresh, world, NULL, NULL)->pixels,
                            image->stride * image->height);
        dio_renderer_destroy(fresh);
        dio_world_destroy(world);
    }
    dio_renderer_destroy(used);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(an_image_is_sought_beside_the_level_then_in_textures_and_its_exact_case_wins),
        CASE(byte_order_marks_crlf_and_utf16_read_like_a_clean_file),
        CASE(a_host_with_a_decimal_comma_changes_nothing),
        CASE(a_program_built_with_shorter_structs_gets_defaults_and_is_not_overrun),
        CASE(a_wrong_call_is_refused_with_its_reason),
        CASE(one_renderer_draws_one_world_after_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
