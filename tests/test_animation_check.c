/* Each fault in an animator's file is reported once, at its place. */
#include "app/messages.h"
#include "support/machines.h"

#define TOP "{'image': 'hero.png', 'grid': {'w': 64, 'h': 64},\n'parameters': {'speed': 0, 'on': true},\n"
#define CLIP(keys) TOP "'clips': {'idle': {" keys "}}}"
#define WITH(keys) TOP "'clips': {'idle': {'frames': [0]}, 'walk': {'frames': [1]}},\n" keys "}"
#define WHEN(text) WITH("'any': [{'to': 'walk', 'when': '" text "'}]")
#define PARAMETERS(keys)                                                                                     \
    "{'image': 'hero.png', 'grid': {'w': 8, 'h': 8}, 'clips': {'a': {'frames': [0]}},\n'parameters': {" keys \
    "}}"
#define FRAME "{'frame': {'x': 0, 'y': 0, 'w': 8, 'h': 8}, 'duration': 100}"
#define SHEET(meta) "{'frames': {'f1': " FRAME ", 'f2': " FRAME "},\n'meta': {'image': 'hero.png', " meta "}}"

/* A ^ in the text is not written, and marks where a diagnostic is expected. */
typedef struct Fault {
    const char *text, *code, *words;
} Fault;

static void expect(const char *name, Fault fault, DioSeverity severity) {
    DioText text = {0};
    uint32_t places[8][2] = {{0}};
    size_t count = 0;
    uint32_t line = 1;
    uint32_t column = 1;
    for (const char *at = fault.text; *at; at++) {
        if (*at == '^') {
            places[count][0] = line;
            places[count++][1] = column;
            continue;
        }
        dio_text_add(&text, at, 1);
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xC0) != 0x80);
    }
    DioDiagnostics *found = dio_diagnostics_create();
    DioMachine *machine = dio_machine_load(write_json(name, text.bytes), NULL, found);
    bool right = dio_diagnostics_count(found) == count && !machine == (severity == DIO_SEVERITY_ERROR);
    for (size_t i = 0; right && i < count; i++) {
        const DioDiagnostic *one = dio_diagnostics_get(found, i);
        right = one->line == places[i][0] && one->column == places[i][1] && one->severity == severity;
        right &= i > 0 ||
                 (strcmp(one->code, fault.code) == 0 && strstr(one->message, fault.words ? fault.words : ""));
    }
    if (!right) dio_print_diagnostics(stderr, found);
    if (!right) FAIL("expected %s in %s", fault.code, fault.text);
    dio_machine_destroy(machine);
    dio_diagnostics_destroy(found);
    dio_text_release(&text);
}

TEST(errors_in_a_file) {
    static const Fault faults[] = {
        {WITH("'initial': ^'idel'"), "unknown-state", "did you mean \"idle\""},
        {WITH("'states': {'idle': {'transitions': [{'to': ^'wlak'}]}, 'walk': {}}"), "unknown-state",
         "did you mean \"walk\""},
        {WITH("'states': {'idle': {'clip': ^'walks'}}"), "unknown-clip", "did you mean \"walk\""},
        {WITH("'states': {^'run': {}}"), "unknown-clip"},
        {WITH("'states': {'idle': {}, ^'idle': {}}"), "duplicate-name"},
        {WITH("'states': {'idle': {'speed': ^-1}}"), "bad-number"},
        {WITH("'states': {'idle': ^3}"), "wrong-type"},
        {WITH("'any': [{'to': 'idle', 'blendTime': ^-0.1}]"), "bad-number"},
        {WITH("'any': [^{'when': 'on'}]"), "missing-key"},
        {WITH("'blendTime': ^-1"), "bad-number"},
        {WITH("'pivot': ^[1]"), "wrong-type"},
        {WITH("'version': ^2, 'novelty': 1"), "newer-version"},
        {CLIP("'frames': ^[]"), "no-frames"},
        {TOP "'clips': {^'idle': {'fps': 3}}}", "no-frames"},
        {TOP "'clips': {'a': {'frames': [0]}, ^'a': {'frames': [0]}}}", "duplicate-name"},
        {CLIP("'frames': [0], 'fps': ^0"), "bad-number", "above 0"},
        {CLIP("'frames': [0, 1], 'durations': [1, ^0]"), "bad-number", "above 0"},
        {CLIP("'frames': [0, 1], 'durations': ^[1]"), "wrong-count"},
        {CLIP("'frames': [31, ^32]"), "frame-outside", "32 cells"},
        {CLIP("'frames': [^{'x': 449, 'y': 0, 'w': 64, 'h': 64}]"), "frame-outside"},
        {CLIP("'frames': [^{'x': 0, 'y': 0, 'w': 300, 'h': 8, 'rotated': true}]"), "frame-outside"},
        {CLIP("'frames': [^'first', ^-1, ^0.5, ^1e999]"), "unknown-frame"},
        {CLIP("'frames': [0, 1], 'events': [{'frame': ^2, 'name': 'e'}]"), "event-past-end"},
        {CLIP("'frames': [0], 'direction': ^'ping-pong'"), "unknown-choice", "did you mean \"pingpong\""},
        {CLIP("'frames': [0], 'repeat': ^1e30"), "bad-number"},
        {PARAMETERS("'t': {'type': 'trigger', 'hold': ^-1}"), "bad-number"},
        {PARAMETERS("'x': 0, ^'x': 1, ^'time': 0"), "duplicate-name"},
        {PARAMETERS("'x': ^'0', 'y': {'type': 'number', 'value': ^true}"), "wrong-type"},
        {"{'image': ^'gone.png', 'grid': {'w': 8, 'h': 8}, 'clips': {'a': {'frames': [0]}}}", "missing-file"},
        {"{'image': ^'t.anim.json', 'grid': {'w': 8, 'h': 8}, 'clips': {'a': {'frames': [0]}}}", "bad-image"},
        {"{'image': 'hero.png', 'clips': {'a': {'frames': [^0]}}}", "unknown-frame", "grid"},
        {"{'sheet': ^'gone.json', 'clips': {'a': {'fps': 2}}, 'states': {'b': {}}}", "missing-file"},
        {"{'sheet': 's.json', 'clips': {'a': {'frames': [^'f3', ^2]}}}", "unknown-frame", "did you mean"},
        {"^^{}", "missing-key"},
        {"^[]", "wrong-type"},
        {TOP "'clips': {'a': {'frames': [^99], 'fps': ^-1}},\n'states': {^'b': {'transitions': [{'to': ^'c', "
             "'when': '^of'}]}}}",
         "frame-outside"},
    };
    write_json("s.json", SHEET("'scale': 1"));
    for (size_t i = 0; i < DIO_COUNT(faults); i++) expect("t.anim.json", faults[i], DIO_SEVERITY_ERROR);
}

TEST(errors_inside_a_condition) {
    static const Fault faults[] = {
        {WHEN("on && ^sped > 0"), "unknown-parameter", "did you mean \"speed\""},
        {WHEN("^finshed"), "unknown-parameter", "did you mean \"finished\""},
        {WHEN("\\u006fn\\t\\u0026& ^\\u00e9\\ud83d\\ude00 || ^é ||\\n^nope"), "unknown-parameter"},
        {WHEN("^speed"), "wrong-type", "boolean"},
        {WHEN("on && ^speed"), "wrong-type"},
        {WHEN("!^speed"), "wrong-type"},
        {WHEN("-^on < 1 || abs^(on) > ^true"), "wrong-type"},
        {WHEN("speed == ^on"), "wrong-type"},
        {WHEN("^0 < speed < 1"), "wrong-type"},
        {WHEN("speed ^= 1"), "syntax", "did you mean \"==\""},
        {WHEN("on ^and on"), "syntax", "did you mean \"&&\""},
        {WHEN("speed ^+ 1 > 2"), "syntax"},
        {WHEN("(on^"), "syntax"},
        {WHEN("on^)"), "syntax"},
        {WHEN("speed > ^"), "syntax"},
        {WHEN("speed > ^1e999"), "syntax"},
        {WHEN("^"), "syntax"},
        {WITH("'any': [{'to': 'walk', 'when': ^'@ready'}]"), "unknown-callback"},
    };
    for (size_t i = 0; i < DIO_COUNT(faults); i++) expect("t.anim.json", faults[i], DIO_SEVERITY_ERROR);
}

TEST(a_condition_may_nest_256_deep_and_be_of_any_length) {
    for (int depth = 256; depth <= 257; depth++) {
        DioText when = {0};
        DioText text = {0};
        for (int i = 0; i < 20000; i++) dio_text_print(&when, "on && ");
        for (int i = 1; i <= depth; i++) dio_text_print(&when, "on || on && %s(", i == 257 ? "^" : "");
        dio_text_print(&when, "on");
        for (int i = 0; i < depth; i++) dio_text_print(&when, ")");
        dio_text_print(&text, WHEN("%s"), when.bytes);
        expect("t.anim.json", (Fault){text.bytes, "limit", "256"},
               depth == 257 ? DIO_SEVERITY_ERROR : DIO_SEVERITY_WARNING);
        dio_text_release(&when);
        dio_text_release(&text);
    }
}

TEST(warnings_in_a_file) {
    static const Fault faults[] = {
        {CLIP("'frames': [0], ^'lop': false"), "unknown-key", "did you mean \"loop\""},
        {CLIP("'frames': [0], ^'fps': 2, 'durations': [1], ^'loop': true, 'repeat': 2"), "no-effect"},
        {WITH("'states': {'idle': {}, ^'walk': {'transitions': [{'to': 'idle'}]}}"), "unreachable-state"},
        {WITH("'states': {'idle': {'transitions': [{'to': 'walk'}, ^{'to': 'idle', 'when': 'on'}]}, 'walk': "
              "{}}"),
         "hidden-transition"},
        {WITH("'states': {'idle': {'transitions': [{'to': 'walk', 'when': '1 < 2', 'hasExitTime': true}, "
              "{'to': 'idle', 'when': 'on'},"
              "^{'to': 'idle', 'hasExitTime': true}]}, 'walk': {}}"),
         "hidden-transition"},
        {WITH("'any': [{'to': 'walk'}], 'states': {'idle': {'transitions': [^{'to': 'idle'}]}, 'walk': "
              "{'transitions': [{'to': 'idle'}]}}"),
         "hidden-transition"},
        {WITH("'states': {'idle': {'transitions': [{'to': 'idle', ^'self': true}]}}"), "no-effect"},
    };
    for (size_t i = 0; i < DIO_COUNT(faults); i++) expect("t.anim.json", faults[i], DIO_SEVERITY_WARNING);
}

TEST(faults_in_a_sheet) {
    static const Fault faults[] = {
        {SHEET("'frameTags': [{'name': 'run', 'from': 1, 'to': ^2}]"), "unknown-frame",
         "\"run\" runs to frame 2, but the sheet has only 2 frames; the export"},
        {SHEET("'frameTags': [{'name': 'run', 'from': 1, 'to': ^0}]"), "no-frames"},
        {SHEET("'frameTags': [{'name': 'run', 'from': 0, 'to': 1, 'repeat': ^'often'}]"), "bad-number"},
        {SHEET("'related_multi_packs': [^'gone.json']"), "missing-file"},
        {"{'frames': [" FRAME "], 'meta': {'image': ^'gone.png'}}", "missing-file"},
        {"{'frames': ^[], 'meta': {'image': 'hero.png'}}", "no-frames"},
        {"{'frames': [^3, ^{}, {'frame': ^{'x': 510, 'y': 0, 'w': 8, 'h': 8}, 'duration': ^0}], 'meta': "
         "{'image': 'hero.png'}}",
         "wrong-type"},
        {"{'frames': {'f1': " FRAME
         "}, 'animations': {'a': [^'f2'], 'b': ^[]}, 'meta': {'image': 'hero.png'}}",
         "unknown-frame"},
    };
    for (size_t i = 0; i < DIO_COUNT(faults); i++) expect("t.json", faults[i], DIO_SEVERITY_ERROR);
    expect(
        "t.json",
        (Fault){SHEET("'frameTags': [{'name': 'a', 'from': 0, 'to': 0}, {'name': ^'a', 'from': 0, 'to': 1}]"),
                "duplicate-name", "\"a_2\""},
        DIO_SEVERITY_WARNING);
    expect("t.json", (Fault){SHEET("'slices': [^{'name': 'box', 'keys': []}]"), "no-effect"},
           DIO_SEVERITY_WARNING);
}

TEST(a_plan_is_checked_as_a_file_is) {
    DioDiagnostics *found = dio_diagnostics_create();
    DioClipPlan clip =
        DIO_CLIP_PLAN(.name = "idle", .frames = &(DioRectangle){0, 0, 8, 8}, .frame_count = 1, .fps = -1);
    DioTransitionPlan transitions[] = {DIO_TRANSITION_PLAN(.from = "idel", .to = "idle"),
                                       DIO_TRANSITION_PLAN(.from = "idle", .to = "idle", .when = "x >")};
    assert_null(dio_machine_create(
        DIO_MACHINE_PLAN(.clips = &clip, .clip_count = 1, .transitions = transitions, .transition_count = 2),
        found));
    assert_int_equal(dio_diagnostics_count(found), 4);
    assert_string_equal(dio_diagnostics_get(found, 1)->message, "clip \"idle\": \"fps\" must be above 0");
    assert_null(dio_machine_create(NULL, NULL));
    dio_diagnostics_destroy(found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(errors_in_a_file),
        CASE(errors_inside_a_condition),
        CASE(a_condition_may_nest_256_deep_and_be_of_any_length),
        CASE(warnings_in_a_file),
        CASE(faults_in_a_sheet),
        CASE(a_plan_is_checked_as_a_file_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
