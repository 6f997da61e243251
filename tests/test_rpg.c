/* The rule set `rpg`: what it accepts, the player, portals, talks and pictures. */
#include "kinds/level2d/rpg/dialogue.h"
#include "support/scenes.h"

#include <diorama/opengl.h>
#include <stdio.h>

/* Its centre is at (0.5, 0.75). */
#define PLAYER OBJECT("Player", RECT(0, 0, 1, 1))
#define LINE "'multiline':[{'x':5,'y':5},{'x':9,'y':5}]"
#define TURNED "'rotRect':{'cx':9,'cy':9,'width':2,'height':1,'angle':30,'yUp':false}"
#define PORTAL(name, ...) OBJECT("Portal", "'name':'" name "'," __VA_ARGS__)

static DioVec2 centre_of(const DioWorld *world) {
    return dio_actor_centre(scene_of(world)->player);
}

static void walk(DioWorld *world, const char *way, int steps) {
    hold(world, way, true);
    run_steps(world, steps, NULL);
    hold(world, way, false);
}

static void expect_only(const char *objects, DioSeverity severity, const char *code) {
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = try_scene(level_text("rpg", "", objects), NULL, found);
    if (dio_diagnostics_count(found) != 1) FAIL("%zu messages for %s", dio_diagnostics_count(found), objects);
    assert_string_equal(dio_diagnostics_get(found, 0)->code, code);
    assert_int_equal(dio_diagnostics_get(found, 0)->severity, severity);
    assert_true((world != NULL) == (severity == DIO_SEVERITY_WARNING));
    dio_world_destroy(world);
    dio_diagnostics_destroy(found);
}

TEST(each_category_takes_its_geometries_and_no_others) {
    dio_world_destroy(load_scene("rpg",
                                 OBJECT("Link", TURNED) OBJECT("Static", LINE) OBJECT("Static", TURNED)
                                     OBJECT("Bush", TURNED) OBJECT("Cliff", LINE) OBJECT("Clipper", TURNED)
                                         PORTAL("a", TURNED) PORTAL("a", TURNED) OBJECT("NPC", TURNED)));
    const char *const refused[] = {PLAYER OBJECT("Bush", LINE), PLAYER OBJECT("Cliff", RECT(5, 5, 1, 1)),
                                   PLAYER PORTAL("a", LINE),    PLAYER OBJECT("Clipper", LINE),
                                   PLAYER OBJECT("NPC", LINE),  PLAYER OBJECT("Soldier", LINE),
                                   OBJECT("Player", LINE)};
    for (size_t i = 0; i < DIO_COUNT(refused); i++) expect_only(refused[i], DIO_SEVERITY_ERROR, "bad-shape");
    expect_only(PLAYER OBJECT("Link", TURNED), DIO_SEVERITY_ERROR, "two-players");
}

TEST(a_portal_needs_a_name_and_a_soldier_a_sound_patrol) {
#define SOLDIER(...) PLAYER OBJECT("Soldier", TURNED __VA_ARGS__)
    expect_only(PLAYER OBJECT("Portal", TURNED), DIO_SEVERITY_ERROR, "missing-key");
    expect_only(PLAYER PORTAL("", TURNED), DIO_SEVERITY_ERROR, "missing-key");
    expect_only(SOLDIER(""), DIO_SEVERITY_ERROR, "missing-key");
    expect_only(SOLDIER(",'patrolRect':3"), DIO_SEVERITY_ERROR, "wrong-type");
    expect_only(SOLDIER(",'patrolRect':{'x':0,'y':0,'width':1,'height':1}"), DIO_SEVERITY_ERROR,
                "missing-key");
    expect_only(SOLDIER(",'patrolRect':{'x':0,'y':0,'width':0,'height':1,'yUp':false}"), DIO_SEVERITY_ERROR,
                "bad-number");
    expect_only(SOLDIER(",'patrolRect':{'x':0,'y':0,'width':1,'height':1,'yUp':true}"), DIO_SEVERITY_WARNING,
                "wrong-direction");
    expect_only(PLAYER OBJECT("NPC", TURNED ",'text':7"), DIO_SEVERITY_ERROR, "wrong-type");
}

TEST(the_sample_is_taken_for_an_rpg_without_a_warning) {
    const char *path = sample_path("levels/rpg.json");
    if (!path) skip();
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = dio_world_load(path, NULL, found);
    REQUIRE(world && dio_diagnostics_count(found) == 0);
    assert_string_equal(dio_scene_game(world), "rpg");
    assert_int_equal(count_living(world, "Cliff"), 3); /* of four segments, one has no length */
    walk(world, "up", 200);
    assert_near(centre_of(world).x, -6, 1e-9); /* in the room, outside the scene */
    assert_near(dio_box_centre(scene_of(world)->view).y, -1.75, 1e-9);
    dio_world_destroy(world);
    dio_diagnostics_destroy(found);
}

/* Category 14 of that file is spare, and becomes the player's. */
TEST(the_editors_own_output_plays_once_it_has_a_scene_and_a_player) {
    const char *path = sample_path("agpunicas/EditorScene.json");
    if (!path) skip();
    assert_null(dio_world_load(path, NULL, NULL));
    static char file[1 << 15];
    FILE *stream = fopen(path, "rb");
    REQUIRE(stream && fread(file, 1, sizeof file - 1, stream) && fclose(stream) == 0);
    char *spare = strstr(file, "\"Category 14\"");
    char *end = strrchr(file, ']');
    REQUIRE(spare && end);
    *spare = *end = '\0';
    DioText text = {0};
    dio_text_print(&text,
                   "%s'Link'%s,{'category':14," RECT(140, 179, 1, 1.5) "}],'scene':{" RECT(
                       0, 0, 256, 256) ",'pixelUnitSize':{'x':16,'y':16},'dt':0.01}}",
                   file, spare + strlen("'Category 14'"));
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = try_scene(text.bytes, NULL, found);
    REQUIRE(world && dio_diagnostics_count(found) == 0);
    assert_string_equal(dio_scene_game(world), "rpg");
    walk(world, "left", 12);
    walk(world, "up", 300); /* through a door 1 wide, to the portal from -9 to -7 */
    assert_near(centre_of(world).x, -8, 1e-9);
    dio_world_destroy(world);
    dio_diagnostics_destroy(found);
    dio_text_release(&text);
}

TEST(the_player_has_its_size_and_speed_and_the_camera_is_centred_on_it) {
    DioWorld *world = load_scene("rpg", OBJECT("Player", RECT(0, 0, 7, 7)));
    const DioScene *scene = scene_of(world);
    assert_near(scene->player->shape.box.min.x, 0.1, 1e-9);
    assert_near(scene->player->shape.box.max.y, 1.2, 1e-9);
    assert_near(dio_box_size(scene->player->picture).y, 1.5, 1e-9);
    hold(world, "up", true);
    walk(world, "right", 100);
    hold(world, "up", false);
    const double gone = 0.01 * (1 + 2 + 3 + 97 * 4); /* 100 u/s² is 1 u/s in each step */
    assert_near(dio_world_player(world)->position[0], gone, 1e-9);
    assert_near(dio_world_player(world)->position[1], -gone, 1e-9);
    run_steps(world, 50, NULL);
    assert_near(dio_world_player(world)->position[0], gone + 0.01 * (3 + 2 + 1), 1e-9);
    assert_near(scene->view.min.x, 4.5 - 8, 1e-9);
    assert_near(scene->view.max.y, -3.25 + 7, 1e-9);
    dio_world_destroy(world);
}

TEST(the_player_faces_four_ways_and_keeps_its_facing_on_a_diagonal) {
    const char *const cases[][3] = {{"up", "left", "walk_up"},
                                    {"left", "down", "walk_side"},
                                    {"down", "right", "walk_down"},
                                    {"right", "up", "walk_side"}};
    DioWorld *world = load_scene("rpg", PLAYER);
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        walk(world, cases[i][0], 10);
        hold(world, cases[i][0], true);
        walk(world, cases[i][1], 10);
        hold(world, cases[i][0], false);
        assert_string_equal(dio_world_player(world)->state, cases[i][2]);
        assert_int_equal(scene_of(world)->player->flipped, i == 1);
    }
    dio_world_destroy(world);
}

TEST(an_npc_stands_still_and_pushes_the_player_out_by_a_tenth_of_the_overlap_a_step) {
    DioWorld *world = load_scene("rpg", PLAYER OBJECT("NPC", RECT(0.6, 0, 5, 5)));
    run_steps(world, 10, NULL);
    assert_near(scene_of(world)->player->shape.box.max.x, 0.6 + 0.3 * pow(0.9, 10), 1e-9);
    assert_near(actor_named(world, "NPC")->shape.box.max.x, 1.6, 1e-9);
    assert_near(actor_named(world, "NPC")->shape.box.max.y, 1.3, 1e-9);
    dio_world_destroy(world);
}

TEST(a_portal_takes_a_second_each_way_and_its_twin_waits_to_be_left) {
    DioWorld *world =
        load_scene("rpg", PORTAL("a", RECT(2, 0, 1, 1)) PORTAL("a", RECT(-90, 20, 2, 2)) PLAYER);
    hold(world, "right", true);
    for (int step = 0; !run_steps(world, 1, "portal"); step++) REQUIRE(step < 100);
    double entered_at = centre_of(world).x;
    run_steps(world, 99, NULL);
    assert_near(centre_of(world).x, entered_at, 0);
    for (int step = 0; step < 100; step++) {
        run_steps(world, 1, NULL);
        assert_near(dio_length(dio_sub(centre_of(world), (DioVec2){-89, 21})), 0, 1e-9);
    }
    assert_int_equal(run_steps(world, 100, "portal"), 0);
    assert_near(centre_of(world).x, -89 + 3.94, 1e-9);
    hold(world, "right", false);
    walk(world, "left", 200);
    assert_near(centre_of(world).x, 2.5, 1e-9);
    dio_world_destroy(world);
}

TEST(portals_that_are_not_a_pair_are_warned_of_and_do_nothing) {
    const char *const levels[] = {PLAYER PORTAL("a", RECT(2, 0, 1, 1)),
                                  PLAYER PORTAL("a", RECT(2, 0, 1, 1)) PORTAL("a", RECT(4, 0, 1, 1))
                                      PORTAL("a", RECT(6, 0, 1, 1))};
    for (size_t i = 0; i < DIO_COUNT(levels); i++) {
        expect_only(levels[i], DIO_SEVERITY_WARNING, "unpaired-portal");
        DioWorld *world = try_scene(level_text("rpg", "", levels[i]), NULL, NULL);
        hold(world, "right", true);
        assert_int_equal(run_steps(world, 300, "portal"), 0);
        dio_world_destroy(world);
    }
}

static bool starts_a_talk(const char *objects, const char *key) {
    DioWorld *world = load_scene("rpg", objects);
    tap(world, key);
    bool talks = run_steps(world, 1, "talk");
    dio_world_destroy(world);
    return talks;
}

/* The player faces down, and its collider ends at 1.2. */
TEST(an_npc_talks_to_a_player_who_faces_it_within_a_unit) {
    assert_true(starts_a_talk(PLAYER OBJECT("NPC", RECT(0, 2.15, 1, 1)), "use"));
    assert_true(starts_a_talk(PLAYER OBJECT("NPC", RECT(0, 2.15, 1, 1) ",'text':''"), "enter"));
    assert_false(starts_a_talk(PLAYER OBJECT("NPC", RECT(0, 2.25, 1, 1)), "use"));
    assert_false(starts_a_talk(PLAYER OBJECT("NPC", RECT(0, -1.1, 1, 1)), "use"));
    assert_false(starts_a_talk(PLAYER OBJECT("NPC", RECT(1, 0, 1, 1)), "use"));
}

static void expect_line(DioWorld *world, int line, const char *text) {
    run_steps(world, 200, NULL);
    DioRpgPage page = dio_rpg_page(scene_of(world));
    assert_int_equal(page.lengths[line], strlen(text));
    assert_memory_equal(page.lines[line], text, strlen(text));
}

TEST(a_talk_is_wrapped_by_letters_and_paged_and_ends_in_a_choice) {
#define WORDS "Καλημέρα κόσμε, здравствуй мир, Καλημέρα" /* 40 letters */
    DioWorld *world =
        load_scene("rpg", PLAYER OBJECT("NPC", RECT(0, 2, 1, 1) ",'text':'" WORDS " κόσμε\\nthree\\nfour'"));
    const DioRpgDialogue *dialogue = &dio_rpg_game(scene_of(world))->dialogue;
    for (int time = 0; time < 2; time++) {
        tap(world, "use");
        expect_line(world, 0, WORDS);
        expect_line(world, 1, "κόσμε");
        tap(world, "use");
        expect_line(world, 0, "four");
        walk(world, "down", 20);
    }
    walk(world, "up", 20);
    assert_near(centre_of(world).y, 0.75, 0);
    assert_non_null(dialogue->speaker);
    tap(world, "use");
    walk(world, "up", 20);
    assert_null(dialogue->speaker);
    assert_true(centre_of(world).y < 0.5);
    dio_world_destroy(world);
}

enum { WIDTH = 256, HEIGHT = 224 }; /* the usual view, at 16 pixels to a unit */
typedef uint32_t Picture[HEIGHT][WIDTH];
#define ON_MEADOW "'backgroundImages':[{'sprite':'map'," RECT(-20, -20, 40, 40) "}],"

static void take_picture(const char *objects, int steps, Picture picture) {
    DioWorld *world = try_scene(level_text("rpg", ON_MEADOW, objects), NULL, NULL);
    DioRenderer *renderer = dio_renderer_create(
        DIO_RENDERER_OPTIONS(.width = WIDTH, .height = HEIGHT, .backend = dio_opengl()), NULL);
    REQUIRE(world && renderer);
    run_steps(world, steps, NULL);
    const DioImage *image = dio_render(renderer, world, NULL, NULL);
    REQUIRE(image);
    for (uint32_t y = 0; y < HEIGHT; y++)
        for (uint32_t x = 0; x < WIDTH; x++) picture[y][x] = pixel_of(image, x, y);
    dio_renderer_destroy(renderer);
    dio_world_destroy(world);
}

static int count_changes(const char *before, const char *after) {
    static Picture pictures[2];
    take_picture(before, 0, pictures[0]);
    take_picture(after, 0, pictures[1]);
    int count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) count += pictures[0][y][x] != pictures[1][y][x];
    return count;
}

TEST(a_clipper_hides_a_character_whatever_its_angle) {
#define OWL OBJECT("NPC", RECT(3, 0, 1, 1))
#define CLIPPER(height)                                                                                      \
    OBJECT("Clipper", "'rotRect':{'cx':3.5,'cy':0,'width':1.25,'height':" #height ",'angle':90,'yUp':"       \
                      "false}")
    int whole = count_changes(PLAYER, PLAYER OWL);
    assert_true(whole > 150);
    assert_int_equal(count_changes(PLAYER, PLAYER CLIPPER(3) OWL), 0);
    assert_in_range(count_changes(PLAYER, PLAYER OWL CLIPPER(1.25)), whole / 4, whole * 3 / 4);
}

TEST(who_stands_lower_is_drawn_in_front_unless_a_layer_says_otherwise) {
#define LOWER(...) OBJECT("NPC", RECT(3, 0.5, 1, 1) __VA_ARGS__)
    assert_int_equal(count_changes(PLAYER LOWER("") OWL, PLAYER OWL LOWER(",'layer':9")), 0);
    assert_true(count_changes(PLAYER LOWER("") OWL, PLAYER OWL LOWER(",'layer':0")) > 50);
}

TEST(a_map_picture_shows_each_kind_of_collider) {
    assert_in_range(count_changes(PLAYER, PLAYER OBJECT("Static", RECT(3, 0, 2, 1))), 32 * 16, 34 * 18);
    assert_true(count_changes(PLAYER, PLAYER OBJECT("Bush", RECT(3, 0, 1, 1))) > 100);
    assert_true(count_changes(PLAYER, PLAYER OBJECT("Cliff", LINE)) > 100);
    assert_true(count_changes(PLAYER, PLAYER OBJECT("Static", LINE)) > 100);
    assert_true(count_changes(PLAYER, PLAYER PORTAL("a", RECT(3, 0, 1, 0.5))) > 100);
}

TEST(the_wipe_is_a_circle_that_closes_on_the_player) {
    static Picture picture;
    take_picture(PLAYER PORTAL("a", RECT(0, 0, 1, 1)) PORTAL("a", RECT(9, 9, 1, 1)), 50, picture);
    double radius = hypot(WIDTH, HEIGHT) / 4; /* half of the way from the corners */
    for (int y = 32; y < HEIGHT; y++)         /* below the hearts */
        for (int x = 0; x < WIDTH; x++) {
            double outside = hypot(x - WIDTH / 2.0, y - HEIGHT / 2.0) - radius;
            if (fabs(outside) > 3) assert_int_equal(picture[y][x] == DIO_BLACK, outside > 0);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_category_takes_its_geometries_and_no_others),
        CASE(a_portal_needs_a_name_and_a_soldier_a_sound_patrol),
        CASE(the_sample_is_taken_for_an_rpg_without_a_warning),
        CASE(the_editors_own_output_plays_once_it_has_a_scene_and_a_player),
        CASE(the_player_has_its_size_and_speed_and_the_camera_is_centred_on_it),
        CASE(the_player_faces_four_ways_and_keeps_its_facing_on_a_diagonal),
        CASE(an_npc_stands_still_and_pushes_the_player_out_by_a_tenth_of_the_overlap_a_step),
        CASE(a_portal_takes_a_second_each_way_and_its_twin_waits_to_be_left),
        CASE(portals_that_are_not_a_pair_are_warned_of_and_do_nothing),
        CASE(an_npc_talks_to_a_player_who_faces_it_within_a_unit),
        CASE(a_talk_is_wrapped_by_letters_and_paged_and_ends_in_a_choice),
        CASE(a_clipper_hides_a_character_whatever_its_angle),
        CASE(who_stands_lower_is_drawn_in_front_unless_a_layer_says_otherwise),
        CASE(a_map_picture_shows_each_kind_of_collider),
        CASE(the_wipe_is_a_circle_that_closes_on_the_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
