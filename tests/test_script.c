/* The Lua API, on a world of plain boxes. */
#include "support/stages.h"

#define LOG "local log = '' local function note(word) log = log .. word .. ' ' d.status(log) end "

static void press(DioWorld *world, const char *action) {
    dio_world_set_action(world, action, true);
    steps(world, 1);
    dio_world_set_action(world, action, false);
}

TEST(a_definition_becomes_a_breed) {
    DioWorld *world =
        stage("\nd.define('Gem', {look = 'gem', clip = 'spin', width = 0.5, height = 2, solid = true,"
              " dynamic = true, properties = {value = 1, kind = 'ruby'}}) d.define('Bare', {})");
    const DioBreed *gem = stage_of(world)->breeds;
    assert_string_equal(gem->name, "Gem");
    assert_string_equal(gem->look, "gem");
    assert_string_equal(gem->clip, "spin");
    assert_true(gem->width == 0.5 && gem->height == 2 && gem->solid && gem->dynamic && !gem->directional);
    assert_string_equal(gem->properties[0], "kind");
    assert_string_equal(gem->properties[1], "value");
    assert_true(!gem->properties[2] && gem->line == 2 && strstr(gem->file, "stage.lua"));
    assert_true(!gem[1].look && !gem[1].clip && !gem[1].properties[0]);
    dio_world_destroy(world);
}

#define GEM "d.define('Gem', {properties = {value = 1, speed = 1.0, lit = false, word = 'no'},"
TEST(properties_take_the_type_of_their_defaults) {
    DioWorld *world = stage_with(
        LOG GEM
        " start = function(e) note(('%s:%s,%s,%s,%q'):format(e.name, e.value, e.speed, e.lit, e.word)) end})",
        (Staging){"[[0, \"a\", 5], [0, \"b\", 7, {\"value\": \"3\", \"SPEED\": 2, \"lit\": \"True\", "
                  "\"word\": 12}]]"});
    steps(world, 2);
    expect_status(world, "a:1,1.0,false,\"no\" b:3,2.0,true,\"12\" ");
    dio_world_destroy(world);

    DioDiagnostics *list = dio_diagnostics_create();
    assert_null(
        stage_with(GEM "})", (Staging){"[[0, \"b\", 7, {\"value\": \"many\"}]]", .diagnostics = list}));
    expect_only(list, 1, "\"value\" is a number, but the world gives \"many\" to Gem \"b\"", "");
    dio_diagnostics_destroy(list);
}

TEST(handlers_run_in_the_order_documented) {
    DioWorld *world = stage_with(
        LOG
        "d.define('Gem', {start = function(e) note('own-start') e:emit('hello') end,"
        " touch = function(_, other) note('touch:' .. other.category) end,"
        " step = function(_, dt) assert(dt == 1 / 60) note('own-step') end,"
        " event = function(_, name) note(name) end})"
        "d.on('step', function() note('step') end) d.on('event', function(e, n) note(e.name .. ':' .. n) end)"
        "d.on('start', function() note('start') d.after(0, function() note('timer') end) end)",
        (Staging){"[[0, \"a\", 0.5]]"});
    steps(world, 2);
    expect_status(world, "start own-start hello a:hello touch:player own-step step timer own-step step ");
    dio_world_destroy(world);
}

TEST(entities_are_found_and_read) {
    expect_success(
        "local lever = d.find('lever') assert(lever == d.find('lever') and lever == d.all('Switch')[1])"
        "assert(lever.name == 'lever' and lever.category == 'switch' and lever.state == 'idle')"
        "assert(lever.frame == 7 and lever.removed == false and lever.mine == nil)"
        "lever.mine = 4 assert(d.find('lever').mine == 4 and tostring(lever) == 'switch \"lever\"')"
        "assert(d.find('none') == nil and d.find('') == nil and #d.all('Gem') == 0)"
        "lever:move(3, 4, 12) assert(d.player():distance(lever) == 13)"
        "local keys = '' for key in pairs(lever) do keys = keys .. key end assert(keys == 'categoryminename')"
        "lever:move(1, 2) assert(select(3, lever:position()) == 12)"
        "assert(select(2, d.ground(1, 9, 3)) == -2 and d.ground(-1, 0, 0) == nil)");
}

TEST(requests_reach_the_stagehand) {
    static const char *const cases[][2] = {{"e:turn(450)", "turn 1 90"},
                                           {"e:push(1, 2)", "push 1 1 2 0"},
                                           {"e:set('speed', 2.5)", "set 1 speed 2.5"},
                                           {"e:set('lit', false)", "set 1 lit 0"},
                                           {"e:set('jump')", "set 1 jump 1"},
                                           {"e:open()", "open 1 1"},
                                           {"e:close()", "open 1 0"},
                                           {"d.floor('pit', -8, 2)", "flat pit 0 -8 2"},
                                           {"d.ceiling('pit', 9, 1)", "flat pit 1 9 1"}};
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        char script[200];
        snprintf(script, sizeof script, "d.on('start', function() local e = d.find('lever') assert(%s) end)",
                 cases[i][0]);
        DioWorld *world = stage(script);
        steps(world, 1);
        expect_status(world, "");
        assert_string_equal(stage_of(world)->asked, cases[i][1]);
        dio_world_destroy(world);
    }
}

TEST(what_a_kind_refuses_is_a_warning_given_once) {
    expect_failure("assert(select(2, d.player():remove()) == 'the player cannot be removed')",
                   "'remove' did nothing: the player cannot be removed");
    expect_failure("assert(d.find('lever'):lock() == false)", "this kind of world has no such thing");
    expect_failure("assert(d.spawn('Gem', 0, -200) == nil)", "under the stage");
}

TEST(a_spawned_entity_starts_at_once_and_steps_from_the_next_step) {
    DioWorld *world =
        stage(LOG GEM " start = function(e) note(e.value .. e.word) end, step = function() note('step') end})"
                      "d.on('start', function() local gem = d.spawn('Gem', 5, 6, {value = 9, name = 'z'})"
                      " note('made') assert(d.find('z') == gem and gem.name == 'z') end)");
    steps(world, 1);
    expect_status(world, "9no made ");
    steps(world, 1);
    expect_status(world, "9no made step ");
    dio_world_destroy(world);
}

TEST(a_handle_never_speaks_for_the_next_entity_of_its_number) {
    DioWorld *world =
        stage("d.define('Gem', {}) d.define('Key', {event = function() error('not mine') end})"
              "d.on('start', function() local old = d.spawn('Gem', 1, 2, 3, {name = 'old', mine = 1})"
              " old:emit('bye') old:remove() local new = d.spawn('Key', 4, 5, 6)"
              " assert(old ~= new and old.removed and not new.removed and new.mine == nil)"
              " assert(old.category == 'Gem' and old.state == 'removed' and old.mine == 1)"
              " assert(select(3, old:position()) == 3 and not d.find('old') and #d.all('Gem') == 0)"
              " assert(old:remove() and not new.removed)\n"
              " assert(not old:move(9, 9) and new:position() == 4) d.status('done') end)");
    steps(world, 2);
    assert_int_equal(world->entities.count, 4);
    expect_problem(world, 2, "'move' did nothing: the entity has been removed");
    expect_status(world, "done");
    dio_world_destroy(world);
}

static void take_lever(DioWorld *world) {
    if (world->step != 1) return;
    dio_world_emit(world, LEVER, "taken");
    stage_remove(world, LEVER);
}

TEST(an_entity_hears_the_event_that_it_goes_with) {
    DioWorld *world =
        stage(LOG "d.on('start', function() d.find('lever'):on('taken', function(e)"
                  " note(e.name .. tostring(e.removed) .. tostring(d.find('lever'))) end) end)");
    dio_world_add_system(world, DIO_PRIORITY_MOVEMENT, take_lever);
    steps(world, 3);
    expect_status(world, "levertruenil ");
    dio_world_destroy(world);
}

TEST(a_touch_is_heard_once_as_it_begins) {
    DioWorld *world = stage_with(
        LOG "d.define('Gem', {touch = function(e, o) note(e.name .. '+' .. o.name) end})"
            "d.define('Rock', {})"
            "d.on('start', function() d.find('lever'):on('touch', function(_, o)"
            " note('lever+' .. o.name) o:remove() d.spawn('Rock', 50, 0, {name = 'new'}) end) end)",
        (Staging){"[[0, \"a\", 50], [1, \"b\", 50.9], [1, \"c\", 52]]"});
    steps(world, 3);
    expect_status(world, "a+b ");
    stage_move(world, 4, (DioVec3){60});
    steps(world, 1);
    stage_move(world, 4, (DioVec3){50});
    steps(world, 2);
    expect_status(world, "a+b a+b ");
    stage_move(world, 4, (DioVec3){10});
    steps(world, 3);
    expect_status(world, "a+b a+b lever+b a+new ");
    dio_world_destroy(world);
}

TEST(only_the_nearest_usable_hears_use) {
    DioWorld *world = stage_with(
        LOG "d.define('Gem', {use = function(e) note(e.name) e:remove() end}) d.define('Rock', {})"
            "d.on('start', function() d.find('lever'):on('use', function() note('lever') end) end)",
        (Staging){"[[0, \"far\", 2.5], [0, \"near\", -2], [1, \"rock\", 1], [0, \"out\", 3.5]]"});
    for (int i = 0; i < 3; i++) press(world, "use");
    stage_move(world, PLAYER, (DioVec3){9});
    press(world, "use");
    expect_status(world, "near far lever ");
    dio_world_destroy(world);
}

TEST(a_locked_waypoint_keeps_the_player) {
    DioWorld *world = stage(
        LOG
        "d.on('start', function() local gate = d.find('gate') gate:lock()"
        " gate:on('enter', function() note('enter') d.after(0.5, function() gate:unlock() end) end) end)");
    steps(world, 1);
    stage_move(world, PLAYER, (DioVec3){20});
    steps(world, 31);
    assert_string_equal(dio_text_string(&world->story->destination), "");
    steps(world, 1);
    assert_string_equal(dio_text_string(&world->story->destination), "beyond.toml");
    expect_status(world, "enter ");
    dio_world_destroy(world);
}

TEST(timers_run_by_time_then_in_order) {
    DioWorld *world = stage(LOG "d.on('start', function() for i, t in ipairs{3, 1, 2, 1, 0.1, 3, 2} do"
                                " d.after(t, function() assert(d.time() == t) note(i) end) end end)");
    steps(world, 200);
    expect_status(world, "5 2 4 3 7 1 6 ");
    dio_world_destroy(world);
}

TEST(input_is_read_and_text_is_shown) {
    DioWorld *world =
        stage(LOG "d.on('step', function() if d.pressed('jump') then note('pressed') end"
                  " if d.held('jump') then note('held') else d.say('a\\nb\\27', 2) d.finish('end') end end)");
    dio_world_set_action(world, "jump", true);
    steps(world, 2);
    assert_false(world->story->has_ended);
    dio_world_set_action(world, "jump", false);
    steps(world, 1);
    expect_status(world, "pressed held held ");
    assert_memory_equal(dio_text_string(&world->story->caption), "a\nb", 3);
    assert_null(strchr(dio_text_string(&world->story->caption), 27));
    assert_true(world->story->caption_left == 2 && world->story->has_ended);
    assert_string_equal(dio_text_string(&world->story->ending), "end");
    dio_world_destroy(world);
}

TEST(a_restart_starts_everything_again) {
    const char *things = "[[0, \"a\", 5]]";
    DioWorld *world = stage_with(
        LOG "local first d.define('Gem', {start = function(e) note(tostring(e.seen)) e.seen = 1 end})"
            "d.on('start', function() note(tostring(first and first.removed))"
            " first = d.find('a') d.after(0.1, function() note('timer') end) end)",
        (Staging){things});
    steps(world, 2);
    dio_story_restart(world);
    world->entities.count = 0;
    stage_fill(world, things, &(DioReporter){0});
    steps(world, 30);
    expect_status(world, "nil nil true nil timer ");
    dio_world_destroy(world);
}

TEST(sounds_and_doors_are_beside_the_file_that_names_them) {

    write_lua("parts/Chime.wav", "RIFF");
    write_lua("parts/story.lua",
              "return {diorama.sound('chime.wav'), diorama.sound('chime.wav', {loop = true}),\n"
              "diorama.door('keep.toml#gate')}");
    DioWorld *world =
        stage("local s = require 'parts.story' d.on('start', function() s[1]:play() s[2]:play() end)"
              "d.on('event', error) d.on('step', function() if d.time() > 0 then s[2]:stop() s[3]:enter() "
              "end end)");
    const DioSound *sounds = world->sounds.items;
    assert_true(world->sounds.count == 2 && sounds[0].size == 4 && !sounds[0].loops &&
                !sounds[0].starts_playing);
    assert_true(sounds[1].loops && sounds[1].muffling == 1);
    steps(world, 1);
    assert_string_equal(dio_world_event(world, 0)->name, sounds[0].event);
    assert_true(sounds[1].muffling == 0);
    steps(world, 1);
    assert_true(sounds[1].muffling == 1);
    assert_string_equal(dio_text_string(&world->story->destination), "parts/keep.toml#gate");
    const DioScriptDoor *door = dio_script_door(world->story->script, 0);
    assert_true(door->line == 2 && strstr(door->file, "story.lua") &&
                !dio_script_door(world->story->script, 1));
    expect_status(world, "");
    dio_world_destroy(world);
    remove_scratch_folder("parts");
}

TEST(a_fault_at_the_top_level_fails_the_load) {
    expect_refusal("\nd.define('Gem', {hieght = 1})", 2, "unknown key \"hieght\"; did you mean \"height\"?");
    expect_refusal("d.define('Gem', {solid = 1})", 1, "\"solid\" must be a boolean, not a number");
    expect_refusal("d.define('Gem', {width = 0/0})", 1, "\"width\" must be above 0");
    expect_refusal("d.define('Gem', {properties = {state = 1}})", 1, "every entity has it already");
    expect_refusal("d.define('Gem', {properties = {list = {}}})", 1, "a number, a string or a boolean");
    expect_refusal("d.define('Gem', {})\nd.define('gem', {})", 2, "defined already, at stage.lua:1");
    expect_refusal("d.defnie('Gem', {})", 1, "did you mean \"define\"?");
    expect_refusal("d.on('stpe', print)", 1, "did you mean \"step\"?");
    expect_refusal("pritn(1)", 1, "did you mean \"print\"?");
    expect_refusal("\n\nd.player()", 3, "before there is a world");
    expect_refusal("\nd.sound('none.wav')", 2, "cannot read the sound \"none.wav\"");
    expect_refusal("d.sound('/none.wav')", 1, "from this file's folder");
    expect_refusal("d.door('')", 1, "FILE#SPOT");
    expect_refusal("\nerror({})", 2, "error was called with a table");
    expect_refusal("\nerror('bare', 0)", 2, "bare");
    expect_refusal("for i = 1, 2000 do d.door('a') end", 1, "more doors than the limit, 1000");
}

TEST(a_syntax_error_is_shown_in_its_line_in_any_encoding) {
    const char text[] = "-- \xC3\xA9\r\nlocal \xC3\xA9 = 1\r\n";
    const char good[] =
        "local s = [[\r\n\xC3\xA9\r\n]] assert(s == '\\u{e9}\\n')\r\n  local a = 1 + then\r\n";
    const DioEncoding encodings[] = {{0}, {.marks = 1}, {true, false, 1}, {true, true, 1}};
    DioDiagnostics *list = dio_diagnostics_create();
    for (size_t i = 0; i < 2 * DIO_COUNT(encodings); i++) {
        DioText bytes = {0};
        dio_source_encode(encodings[i / 2], good,
                          i % 2 ? strlen(good) : (size_t)(strstr(good, "  local") - good), &bytes);
        write_scratch("stage.lua", bytes.bytes, bytes.length);
        dio_text_release(&bytes);
        DioWorld *world = stage_open_file((Staging){.diagnostics = list});
        assert_int_equal(!world, i % 2);
        dio_world_destroy(world);
        if (world) continue;
        assert_int_equal(dio_diagnostics_get(list, 0)->column, 17);
        assert_string_equal(dio_diagnostics_get(list, 0)->excerpt, "  local a = 1 + then");
        expect_only(list, 4, "unexpected symbol near 'then'", "");
    }
    dio_diagnostics_destroy(list);
    expect_refusal(text, 2, "expected near");
}

TEST(a_handler_that_fails_is_switched_off_and_the_rest_go_on) {
    expect_failure("d.player():mvoe(1, 2)", "did you mean \"move\"?");
    expect_failure("d.spawn('Gme', 0, 0)", "unknown category \"Gme\"; did you mean \"Gem\"?");
    expect_failure("d.all('Gems')", "did you mean \"Gem\"?");
    expect_failure("d.held('jmup')", "did you mean \"jump\"?");
    expect_failure("d.player().position()", "with a colon");
    expect_failure("d.player():distance({})", "entity expected");
    expect_failure("d.player():move(0/0, 1)", "within a million");
    expect_failure("d.player().state = 'x'", "\"state\" cannot be set");
    expect_failure("d.define('Late', {})", "for the script's top level");
    expect_failure("require 'late'", "for the script's top level");
    expect_failure("coroutine.yield()", "outside a coroutine");

    DioWorld *world =
        stage_with("local n = 0 d.define('Gem', {step = function() n = n + 1 d.status(n)\nerror('no') end})",
                   (Staging){"[[0, \"a\", 5], [0, \"b\", 7]]"});
    steps(world, 3);
    expect_problem(world, 2, "no");
    expect_status(world, "1");
    dio_world_destroy(world);
}

TEST(print_is_a_warning_and_is_capped) {
    DioWorld *world = stage("d.on('step', function() print('at', d.time(), nil) end)");
    steps(world, 1);
    expect_problem(world, 1, "at 0.0 nil");
    steps(world, 100);
    assert_int_equal(dio_diagnostics_total(world->story->problems, DIO_SEVERITY_WARNING), 50);
    assert_non_null(strstr(dio_diagnostics_get(world->story->problems, 49)->message, "limit"));
    dio_world_destroy(world);
}

TEST(required_files_run_once_and_are_watched) {
    DioWatch watch = {0};
    write_lua("counter.lua", "runs = (runs or 0) + 1 return {}");
    dio_world_destroy(stage_with("assert(require 'counter' == require './Counter.lua' and runs == 1)",
                                 (Staging){.watch = &watch}));
    assert_true(dio_watch_holds(&watch, scratch_path("counter.lua")) &&
                dio_watch_holds(&watch, scratch_path("stage.lua")));
    dio_watch_release(&watch);
    write_lua("faulty.lua", "\n\nlocal a = nil + 1");
    expect_refusal("require 'faulty'", 3, "arithmetic on a nil value");
    expect_refusal("require 'absent'", 1, "there is no absent.lua");
}

TEST(a_world_may_have_no_script_or_leave_it_unrun) {
    DioWorld *world = stage_with("error('run')", (Staging){.options.flags = DIO_LOAD_UNSCRIPTED});
    assert_null(world->story->script);
    dio_world_destroy(world);
    remove(scratch_path("stage.lua"));
    world = stage_open_file((Staging){0});
    REQUIRE(world && !world->story->script);
    dio_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_definition_becomes_a_breed),
        CASE(properties_take_the_type_of_their_defaults),
        CASE(handlers_run_in_the_order_documented),
        CASE(entities_are_found_and_read),
        CASE(requests_reach_the_stagehand),
        CASE(what_a_kind_refuses_is_a_warning_given_once),
        CASE(a_spawned_entity_starts_at_once_and_steps_from_the_next_step),
        CASE(a_handle_never_speaks_for_the_next_entity_of_its_number),
        CASE(an_entity_hears_the_event_that_it_goes_with),
        CASE(a_touch_is_heard_once_as_it_begins),
        CASE(only_the_nearest_usable_hears_use),
        CASE(a_locked_waypoint_keeps_the_player),
        CASE(timers_run_by_time_then_in_order),
        CASE(input_is_read_and_text_is_shown),
        CASE(a_restart_starts_everything_again),
        CASE(sounds_and_doors_are_beside_the_file_that_names_them),
        CASE(a_fault_at_the_top_level_fails_the_load),
        CASE(a_syntax_error_is_shown_in_its_line_in_any_encoding),
        CASE(a_handler_that_fails_is_switched_off_and_the_rest_go_on),
        CASE(print_is_a_warning_and_is_capped),
        CASE(required_files_run_once_and_are_watched),
        CASE(a_world_may_have_no_script_or_leave_it_unrun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
