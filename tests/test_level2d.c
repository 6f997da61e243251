/* A 2D level's checks, and the choice of its rule set. */
#include "support/scenes.h"

#include <stdio.h>

#define PLAYER OBJECT("Player", RECT(3, 0, 1, 1))
#define PLAYER_UP OBJECT("Player", RECT_UP(3, 0, 1, 1))
#define WALL(...) OBJECT("Static", __VA_ARGS__)
#define LINE "'multiline':[{'x':0,'y':0},{'x':1,'y':0}]"
#define TURNED(angle) "'rotRect':{'cx':10,'cy':20,'width':4,'height':2,'angle':" #angle ",'yUp':false}"

static DioDiagnostics *found;

static bool loads(const char *text, const DioLoadOptions *options) {
    dio_diagnostics_clear(found);
    DioWorld *world = try_scene(text, options, found);
    dio_world_destroy(world);
    return world != NULL;
}

/* The text has one fault, which starts at its @. The message holds each of the parts of `words`, split at |.
 */
static void expect(DioSeverity severity, const char *marked, const char *words) {
    char *text = strdup(marked);
    REQUIRE(text && strchr(text, '@'));
    uint32_t line = 1;
    uint32_t column = 1;
    char *at = text;
    for (; *at != '@'; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xC0) != 0x80);
    }
    memmove(at, at + 1, strlen(at));
    bool loaded = loads(text, NULL);
    const DioDiagnostic *first = dio_diagnostics_get(found, 0);
    if (!first) FAIL("nothing is reported for %s", words);
    if (dio_diagnostics_count(found) != 1)
        FAIL("%s, and also %s", first->message, dio_diagnostics_get(found, 1)->message);
    if (first->line != line || first->column != column || first->severity != severity ||
        loaded != (severity == DIO_SEVERITY_WARNING))
        FAIL("%u:%u: %s, not at %u:%u", first->line, first->column, first->message, line, column);
    for (size_t length = 0; *words; words += length + (words[length] == '|')) {
        length = strcspn(words, "|");
        if (!memmem(first->message, strlen(first->message), words, length))
            FAIL("\"%s\" lacks %.*s", first->message, (int)length, words);
    }
    free(text);
}

static void refused(const char *game, const char *objects, const char *words) {
    expect(DIO_SEVERITY_ERROR, level_text(game, "", objects), words);
}

/* A sound level with one piece of its text replaced. Valid until the next call. */
static const char *changed(const char *game, const char *old, const char *new) {
    static char text[2048];
    const char *whole = level_text(game, "", strcmp(game, "physics") == 0 ? PLAYER_UP : PLAYER);
    const char *at = strstr(whole, old);
    REQUIRE(at);
    snprintf(text, sizeof text, "%.*s%s%s", (int)(at - whole), whole, new, at + strlen(old));
    return text;
}

static void refused_with(const char *old, const char *new, const char *words) {
    expect(DIO_SEVERITY_ERROR, changed("platformer", old, new), words);
}

TEST(the_file_must_be_there_and_hold_a_json_object) {
    dio_diagnostics_clear(found);
    assert_null(dio_level2d_open("no/such/level.json", found));
    assert_string_equal(dio_diagnostics_get(found, 0)->file, "no/such/level.json");
    expect(DIO_SEVERITY_ERROR, "\n @[1]", "a level is a JSON object, not an array");
    expect(DIO_SEVERITY_ERROR, "@12", "not a number");
    expect(DIO_SEVERITY_ERROR, "@", "the file is empty");
    expect(DIO_SEVERITY_ERROR, "{'a': [1, 2@\n", "ends before its brackets are closed");
    expect(DIO_SEVERITY_ERROR, "{'é': [1, 2@,\n]}", "no comma before a closing bracket");
    expect(DIO_SEVERITY_ERROR, "{\r\n  @// why\r\n}", "no comments");
    expect(DIO_SEVERITY_ERROR, "{'a': 1\n @'b': 2}", "not valid JSON");
    expect(DIO_SEVERITY_ERROR, "{'a': @tru}", "not valid JSON");
    expect(DIO_SEVERITY_ERROR, "{} @{}", "not valid JSON");
    expect(DIO_SEVERITY_ERROR, "{'a': '@\xFF'}", "not UTF-8");
    char deep[400] = "";
    memset(deep, '[', sizeof deep - 1);
    deep[256] = '@';
    expect(DIO_SEVERITY_ERROR, deep, "limit, 256");
    refused_with("{'game'", "{'formatVersion':@2,'game'", "newer format");
}

TEST(categories_are_names_and_objects_are_tables) {
    refused_with("['Player','Spare']", "@[]", "categories|a name or more");
    refused_with("['Player','Spare']", "@'Player'", "categories|an array");
    refused_with("'Spare'", "@7", "categories[1]|not a number");
    refused_with("'objects':[", "'objects':[@7,", "objects[0]|not a number");
    expect(DIO_SEVERITY_ERROR,
           "{'game':'none','categories':['A'],'objects':@{},'scene':{" RECT(
               0, 0, 1, 1) ",'pixelUnitSize':{'x':1,'y':1},'dt':1}}",
           "objects|an array");
    assert_true(loads(level_text("none", "", ""), NULL));
}

TEST(a_category_is_a_whole_index_and_a_name_is_a_string) {
    refused_with("'category':0", "'category':@0.5", "objects[0].category|whole number");
    refused_with("'category':0", "'category':@'0'", "objects[0].category|not a string");
    refused_with("'category':0", "'category':@-1", "objects[0].category|from 0 to 1");
    refused_with("'category':0", "'category':@2", "objects[0].category|from 0 to 1");
    refused_with("{'category':0,", "@{", "objects[0]|no \"category\"");
    refused("platformer", PLAYER WALL(RECT(0, 0, 1, 1) ",'name':@3"),
            "objects[1].name, category \"Static\"|a string");
    assert_true(loads(changed("platformer", "'category':0", "'name':'','layer':2.0,'category':0.0"), NULL));
    assert_int_equal(dio_diagnostics_count(found), 0);
}

TEST(an_object_has_exactly_one_geometry) {
    refused("platformer", PLAYER "@" WALL("'name':'a'"), "objects[1], category \"Static\"|has none");
    refused("platformer", PLAYER "@" WALL(RECT(0, 0, 1, 1) "," LINE),
            "objects[1], category \"Static\"|has several");
}

TEST(every_field_of_a_geometry_is_there_and_finite) {
    refused("platformer", PLAYER WALL(RECT(0, 0, @0, 1)),
            "objects[1].rect.width, category \"Static\"|above 0");
    refused("platformer", PLAYER WALL(RECT(0, 0, 1, @-1)),
            "objects[1].rect.height, category \"Static\"|above 0");
    refused("platformer", PLAYER WALL(RECT(@1e39, 0, 1, 1)), "objects[1].rect.x, category \"Static\"");
    refused("platformer", PLAYER WALL(RECT(0, @1e999, 1, 1)),
            "objects[1].rect.y, category \"Static\"|finite");
    refused("platformer", PLAYER WALL(RECT(@null, 0, 1, 1)),
            "objects[1].rect.x, category \"Static\"|not null");
    refused("platformer", PLAYER WALL("'rect':@{'x':0,'y':0,'width':1,'height':1}"),
            "objects[1].rect, category \"Static\"|no \"yUp\"");
    refused("platformer", PLAYER WALL("'rect':{'x':0,'y':0,'width':1,'height':1,'yUp':@0}"),
            "objects[1].rect.yUp, category \"Static\"|true or false");
    refused("platformer", PLAYER WALL("'rotRect':@{'cx':0,'cy':0,'width':1,'height':1,'yUp':false}"),
            "objects[1].rotRect, category \"Static\"|no \"angle\"");
    refused("platformer", PLAYER WALL("'rect':@[]"), "objects[1].rect, category \"Static\"|a table");
    refused("rpg", PLAYER WALL("'multiline':[{'x':0,'y':0},@{'x':1}]"),
            "objects[1].multiline[1], category \"Static\"|no \"y\"");
    refused("rpg", PLAYER WALL("'multiline':@[{'x':0,'y':0}]"),
            "objects[1].multiline, category \"Static\"|two points");
    assert_true(loads(
        level_text("rpg", "", PLAYER WALL("'multiline':[{'x':1,'y':1},{'x':1,'y':1}]") WALL(TURNED(-1e30))),
        NULL));
}

TEST(the_scene_has_bounds_a_scale_and_a_step) {
    expect(DIO_SEVERITY_ERROR, "@{'game':'none','categories':['A'],'objects':[]}", "no \"scene\"");
    refused_with("'width':400", "'width':@0", "scene.rect.width|above 0");
    refused_with("'dt'", "'view':{'x':0,'y':0,'width':1,'height':@-2,'yUp':false},'dt'",
                 "scene.view.height|above 0");
    refused_with("'x':16", "'x':@0", "scene.pixelUnitSize.x|above 0");
    refused_with("'y':16", "'y':@1.5", "scene.pixelUnitSize.y|whole");
    refused_with("0.01", "@0", "scene.dt|above 0");
    refused_with("0.01", "@1e39", "scene.dt");
    expect(DIO_SEVERITY_WARNING, changed("platformer", "0.01", "@1e-30"), "played as 0.0001 seconds");
}

TEST(a_colour_is_four_bytes) {
    refused_with("'dt'", "'backgroundColor':@[1,2,3],'dt'", "scene.backgroundColor|four whole numbers");
    refused_with("'dt'", "'backgroundColor':[1,2,3,@256],'dt'", "scene.backgroundColor[3]|0 to 255");
    refused("slopes", PLAYER WALL(RECT(0, 0, 1, 1) ",'color':[1,@2.5,3,4]"),
            "objects[1].color[1], category \"Static\"|whole");
}

TEST(each_category_and_geometry_belongs_to_the_rule_set) {
    refused("platformer", PLAYER "{'category':@<Slope>," RECT(0, 0, 1, 1) "},",
            "objects[1].category, category \"Slope\"|belongs to slopes");
    refused("slopes", PLAYER "{'category':@<walker>," RECT(0, 0, 1, 1) "},",
            "objects[1]|did you mean \"Walker\"?");
    refused("rpg", "{'category':@<Mario>," RECT(0, 0, 1, 1) "},", "objects[0]|rpg has no category \"Mario\"");
    refused("platformer", PLAYER WALL("@" TURNED(30)),
            "objects[1].rotRect, category \"Static\"|not a rotated rectangle");
    refused("platformer", PLAYER WALL("@" LINE), "objects[1].multiline, category \"Static\"|not a multiline");
    refused("slopes", PLAYER OBJECT("Platform", "@" RECT(0, 0, 1, 1)),
            "objects[1].rect, category \"Platform\"|takes a multiline");
    refused("slopes", PLAYER OBJECT("Platform", "'multiline':[{'x':0,'y':0},@{'x':1,'y':0.01}]"),
            "objects[1].multiline[1], category \"Platform\"|level");
    refused("physics", PLAYER_UP OBJECT("Terrain", "@" RECT_UP(0, 0, 1, 1)),
            "objects[1].rect, category \"Terrain\"|takes a multiline");
    assert_true(loads(level_text("platformer", "", PLAYER WALL(TURNED(0)) WALL(TURNED(360))), NULL));
}

TEST(there_is_one_player_and_every_sprite_is_found) {
    expect(DIO_SEVERITY_ERROR,
           changed("platformer", "'objects':[\n{'category':0," RECT(3, 0, 1, 1) "}", "@'objects':["),
           "no object is a \"Player\"");
    refused("platformer", PLAYER "@" OBJECT("Mario", RECT(0, 0, 1, 1)),
            "objects[1], category \"Mario\"|objects[0] is that already");
    refused("platformer", PLAYER WALL(RECT(0, 0, 1, 1) ",'sprite':@'terain'"),
            "objects[1].sprite, category \"Static\"|level.sprites.json|sprites/terain.png|did you mean "
            "\"terrain\"?");
    refused("platformer", PLAYER WALL(RECT(0, 0, 1, 1) ",'sprite':@'../a'"),
            "objects[1].sprite, category \"Static\"|path");
    refused("platformer", PLAYER WALL(RECT(0, 0, 1, 1) ",'sprite':@'a\\\\b'"), "objects[1].sprite|path");
}

TEST(every_built_in_sprite_and_alias_resolves_in_every_game) {
    static const char *const names[] = {"terrain",      "platform",
                                        "brick",        "wall",
                                        "block",        "wood",
                                        "coin",         "gear",
                                        "slime",        "fire",
                                        "powerup",      "life",
                                        "mushroom_red", "mushroom_green",
                                        "box",          "bonus",
                                        "bonus_empty",  "block_question",
                                        "block_empty",  "player",
                                        "thrower",      "walker",
                                        "npc",          "soldier",
                                        "projectile",   "mario_run",
                                        "supermario_x", "link_stand",
                                        "player_jump",  "hammer_brother_walk",
                                        "goomba_walk",  "npc_example",
                                        "soldier_a",    "hammer",
                                        "pipe",         "pipe3",
                                        "pipe14",       "map",
                                        "level_1_1",    "fg_ground",
                                        "overworld",    "linkhouse",
                                        "bg_sky",       "rain",
                                        "bg_houses",    "bg_grass",
                                        "fg_fog",       ""};
    for (const DioRules *const *rules = dio_rule_sets; *rules; rules++) {
        DioText objects = {0};
        dio_text_print(&objects, "%s", (*rules)->y_up ? PLAYER_UP : PLAYER);
        for (size_t i = 0; i < DIO_COUNT(names); i++)
            dio_text_print(&objects, OBJECT("Decoration", "%s,'sprite':'%s'"),
                           (*rules)->y_up ? RECT_UP(0, 0, 1, 1) : RECT(0, 0, 1, 1), names[i]);
        dio_world_destroy(load_scene((*rules)->name, dio_text_string(&objects)));
        dio_text_release(&objects);
    }
    refused("platformer", PLAYER WALL(RECT(0, 0, 1, 1) ",'sprite':@'pipe3a'"), "unknown sprite");
}

TEST(properties_have_their_types_and_values) {
    refused("platformer", PLAYER OBJECT("Lift", RECT(0, 0, 1, 1) ",'range':@0"),
            "objects[1].range, category \"Lift\"|above 0");
    refused("platformer", PLAYER OBJECT("Lift", RECT(0, 0, 1, 1) ",'vertical':@'yes'"),
            "objects[1].vertical, category \"Lift\"|true or false");
    refused("platformer", PLAYER WALL(RECT(0, 0, 1, 1) ",'layer':@1.5"),
            "objects[1].layer, category \"Static\"|whole");
    refused("slopes", PLAYER OBJECT("Block", RECT(0, 0, 1, 1) ",'content':@'coins'"),
            "objects[1].content, category \"Block\"|did you mean \"coin\"?");
    refused("rpg", PLAYER "@" OBJECT("Portal", RECT(0, 0, 1, 1)), "objects[1], category \"Portal\"|name");
    refused("rpg", PLAYER "@" OBJECT("Soldier", RECT(0, 0, 1, 1)),
            "objects[1], category \"Soldier\"|patrolRect");
    refused("rpg",
            PLAYER OBJECT("Soldier",
                          RECT(0, 0, 1, 1) ",'patrolRect':{'x':0,'y':0,'width':@0,'height':1,'yUp':false}"),
            "objects[1].patrolRect.width, category \"Soldier\"");
}

TEST(images_and_overlays_are_checked_where_they_are_used) {
    expect(DIO_SEVERITY_ERROR,
           level_text("physics", "'overlays':[{'placement':@'front','sprite':'rain'}],", PLAYER_UP),
           "overlays[0].placement");
    expect(DIO_SEVERITY_ERROR, level_text("physics", "'overlays':[@{'placement':'foreground'}],", PLAYER_UP),
           "overlays[0]|no \"sprite\"");
    expect(DIO_SEVERITY_ERROR,
           level_text("physics", "'overlays':[{'placement':'foreground','sprite':'rain','seamless':@true}],",
                      PLAYER_UP),
           "does not repeat");
    expect(DIO_SEVERITY_ERROR, level_text("rpg", "'backgroundImages':[@{" RECT(0, 0, 1, 1) "}],", PLAYER),
           "backgroundImages[0]|no \"sprite\"");
    expect(DIO_SEVERITY_ERROR, level_text("slopes", "'backgroundImages':[{@" TURNED(5) "}],", PLAYER),
           "backgroundImages[0].rotRect|upright");
    expect(DIO_SEVERITY_ERROR, level_text("slopes", "'backgroundImages':@3,", PLAYER), "an array");
}

TEST(y_runs_the_way_the_rule_set_needs) {
    expect(DIO_SEVERITY_ERROR,
           "{'game':'platformer','categories':['Player'],'objects':[{'category':0," RECT_UP(
               0, 0, 1, 1) "}],"
                           "'scene':{'rect':{'x':0,'y':0,'width':9,'height':9,'yUp':@true},'pixelUnitSize':{'"
                           "x':1,'y':1},'dt':1}}",
           "platformer needs \"yUp\": false");
    expect(DIO_SEVERITY_ERROR,
           "{'game':'physics','categories':['Player'],'objects':[{'category':0," RECT(
               0, 0, 1, 1) "}],"
                           "'scene':{'rect':{'x':0,'y':0,'width':9,'height':9,'yUp':@false},'pixelUnitSize':{"
                           "'x':1,'y':1},'dt':1}}",
           "physics needs \"yUp\": true");
    const char *upward = PLAYER WALL("'rect':{'x':0,'y':0,'width':1,'height':1,'yUp':@true}");
    refused("slopes", upward, "objects[1].rect.yUp, category \"Static\"|differs");
    expect(DIO_SEVERITY_WARNING, level_text("platformer", "", upward),
           "objects[1].rect.yUp, category \"Static\"|differs");
}

TEST(what_is_ignored_is_reported) {
    expect(DIO_SEVERITY_WARNING,
           level_text("platformer", "", PLAYER WALL(RECT(0, 0, 1, 1) ",@'color':[0,0,0,0]")),
           "objects[1].color, category \"Static\"|ignored");
    expect(DIO_SEVERITY_WARNING,
           level_text("platformer", "", PLAYER OBJECT("Lift", RECT(0, 0, 1, 1) ",@'rnage':2")),
           "did you mean \"range\"?");
    expect(DIO_SEVERITY_WARNING,
           level_text("platformer", "", PLAYER WALL(RECT(0, 0, 1, 1) ",'layer':1,@'layer':2")),
           "the last counts");
    expect(DIO_SEVERITY_WARNING, level_text("platformer", "@'backgroundImages':[7],", PLAYER),
           "platformer ignores \"backgroundImages\"");
    expect(DIO_SEVERITY_WARNING, level_text("rpg", "@'overlays':[],", PLAYER), "rpg ignores \"overlays\"");
    expect(DIO_SEVERITY_WARNING, level_text("rpg", "@'enemies':[],", PLAYER), "ignored");
    assert_true(loads(
        level_text("rpg", "'core_version':[null],", PLAYER OBJECT("Portal", RECT(0, 0, 1, 1) ",'name':'A'")),
        NULL));
    assert_int_equal(dio_diagnostics_count(found), 1);
    assert_non_null(strstr(dio_diagnostics_get(found, 0)->message, "category \"Portal\""));
}

TEST(every_fault_is_listed_in_one_pass) {
    assert_false(loads(level_text("slopes", "",
                                  PLAYER WALL(RECT(0, 0, 0, 1)) OBJECT("Gear", RECT(0, 0, 1, 1))
                                      WALL(RECT(0, 0, 1, 1) ",'sprite':'x'")
                                          WALL(RECT(0, 0, 1, 1) ",'sprite':'x'") PLAYER),
                       NULL));
    assert_int_equal(dio_diagnostics_total(found, DIO_SEVERITY_ERROR), 5);
}

static void expect_game(const char *text, const char *option, const char *game) {
    dio_diagnostics_clear(found);
    DioWorld *world = try_scene(text, DIO_LOAD_OPTIONS(.game = option), found);
    REQUIRE(world);
    assert_string_equal(dio_scene_game(world), game);
    dio_world_destroy(world);
}

TEST(the_option_wins_then_the_key_then_the_categories_in_use) {
    expect_game(level_text("slopes", "", PLAYER), "rpg", "rpg");
    expect_game(level_text("slopes", "", PLAYER), NULL, "slopes");
    expect_game(level_text("", "", PLAYER OBJECT("HammerBrother", RECT(9, 0, 1, 1))), NULL, "platformer");
    expect_game(level_text("", "", PLAYER OBJECT("Coin", RECT(9, 0, 1, 1))), NULL, "slopes");
    expect_game(level_text("", "", OBJECT("Link", RECT(9, 0, 1, 1))), NULL, "rpg");
    expect_game(changed("physics", "'game':'physics',", ""), NULL, "physics");
    expect_game(level_text("none", "", OBJECT("Anything", LINE ",'range':-1")), NULL, "none");
    assert_int_equal(dio_diagnostics_count(found), 0);

    expect_game(level_text("", "", OBJECT("Mario", RECT(9, 0, 1, 1))), NULL, "platformer");
    assert_non_null(strstr(dio_diagnostics_get(found, 0)->fix, "--game"));
    expect_game(level_text("", "'backgroundImages':[],", OBJECT("Mario", RECT(9, 0, 1, 1))), NULL, "slopes");
    assert_non_null(strstr(dio_diagnostics_get(found, 0)->message, "played as slopes"));
}

TEST(a_level_that_fits_no_rule_set_or_several_says_why) {
    refused("", OBJECT("Coin", RECT(0, 0, 1, 1)) "{'category':@<Bush>," RECT(0, 0, 1, 1) "},",
            "\"Bush\" belongs to rpg|\"Coin\" of objects[0]|slopes");
    refused("", PLAYER "{'category':@<static>," RECT(0, 0, 1, 1) "},", "did you mean \"Static\"?");
    char text[2048];
    snprintf(text, sizeof text, "%s", changed("", "\n'categories'", "\n@'categories'"));
    expect(DIO_SEVERITY_ERROR, text, "platformer, slopes and rpg");
    refused_with("'platformer'", "@'slope'", "did you mean \"slopes\"?");
    assert_false(loads(level_text("", "", PLAYER), DIO_LOAD_OPTIONS(.game = "racing")));
    assert_non_null(strstr(dio_diagnostics_get(found, 0)->message, "platformer, slopes, physics and rpg"));
}

TEST(each_sample_opens_with_no_warning_as_the_game_it_is_named_after) {
    static const struct {
        const char *game, *file;
        size_t objects;
    } samples[] = {{"platformer", "levels/platformer.json", 12},
                   {"slopes", "levels/slopes.json", 19},
                   {"physics", "levels/physics.json", 10},
                   {"rpg", "levels/rpg.json", 13}};
    for (size_t i = 0; i < DIO_COUNT(samples) && sample_path(samples[i].file); i++) {
        dio_diagnostics_clear(found);
        DioWorld *world = dio_world_load(sample_path(samples[i].file), NULL, found);
        REQUIRE(world && dio_diagnostics_count(found) == 0);
        assert_string_equal(dio_scene_game(world), samples[i].game);
        assert_int_equal(dio_scene_level(world)->region_count, samples[i].objects);
        assert_string_equal(dio_world_player(world)->category, "Player");
        assert_int_equal(run_steps(world, 300, "die"), 0);
        dio_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_file_must_be_there_and_hold_a_json_object),
        CASE(categories_are_names_and_objects_are_tables),
        CASE(a_category_is_a_whole_index_and_a_name_is_a_string),
        CASE(an_object_has_exactly_one_geometry),
        CASE(every_field_of_a_geometry_is_there_and_finite),
        CASE(the_scene_has_bounds_a_scale_and_a_step),
        CASE(a_colour_is_four_bytes),
        CASE(each_category_and_geometry_belongs_to_the_rule_set),
        CASE(there_is_one_player_and_every_sprite_is_found),
        CASE(every_built_in_sprite_and_alias_resolves_in_every_game),
        CASE(properties_have_their_types_and_values),
        CASE(images_and_overlays_are_checked_where_they_are_used),
        CASE(y_runs_the_way_the_rule_set_needs),
        CASE(what_is_ignored_is_reported),
        CASE(every_fault_is_listed_in_one_pass),
        CASE(the_option_wins_then_the_key_then_the_categories_in_use),
        CASE(a_level_that_fits_no_rule_set_or_several_says_why),
        CASE(each_sample_opens_with_no_warning_as_the_game_it_is_named_after),
    };
    found = dio_diagnostics_create();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    dio_diagnostics_destroy(found);
    return failures;
}
