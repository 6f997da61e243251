/* A restless user in each kind's editor. */
#include "support/desks.h"

enum { MOVES = 120, SEEDS = 2 };

static DioArena arena;

static DioPane any_pane(const DioDesk *desk, Random *random) {
    return !desk->editor->scene || (desk->editor->has_plan && random_below(random, 3)) ? DIO_PANE_PLAN
                                                                                       : DIO_PANE_SCENE;
}

/* It tries for a place where something can be picked. */
static void point_somewhere(DioDesk *desk, Random *random) {
    DioPane pane = any_pane(desk, random);
    unsigned modifiers = random_below(random, 4) ? 0 : random_below(random, 8);
    for (int tries = desk->drag ? 1 : 10; tries > 0; tries--) {
        DioVec2 pixel = {random_between(random, -10, DESK_WIDTH + 10),
                         random_between(random, -10, DESK_HEIGHT + 10)};
        dio_desk_point(desk, pane, pixel, modifiers);
        if (desk->hovered.type) break;
    }
}

static void press_some_key(DioDesk *desk, Random *random) {
    uint32_t count = 0;
    while (dio_desk_command(desk, count)) count++;
    const DioEditCommand *command = dio_desk_command(desk, random_below(random, count));
    if (command->key) {
        dio_desk_key(desk, command->key, command->modifiers);
    } else {
        dio_desk_run(desk, command);
    }
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void touch_some_widget(DioDesk *desk, Random *random) {
    static const char *const typed[] = {"", "a", "2", "k = [1, \"é\"]", "<\"&\\"};
    const char *lines = desk_panel(desk);
    if (!*lines) return;
    const char *line = lines + random_below(random, (uint32_t)strlen(lines));
    while (line > lines && line[-1] != '\n') line--;
    line = dio_arena_string(&arena, line, strcspn(line, "\n"));
    const char *name = line + strcspn(line, " ");
    if (!*name++ || strchr(name, '#') || strchr(name, '(') != strstr(name, "(faint)")) return;
    const char *equals = strstr(name, " = ");
    if (starts_with(line, "button ") || starts_with(line, "row ")) desk_panel_press(desk, name);
    if (!equals || strstr(lines, dio_arena_print(&arena, " %.*s", (int)(equals + 3 - name), name)) !=
                       strstr(lines, line) + (name - 1 - line))
        return; /* an earlier widget has this label */
    const char *label = dio_arena_string(&arena, name, (size_t)(equals - name));
    if (starts_with(line, "string "))
        desk_panel_set(desk, label, typed[random_below(random, DIO_COUNT(typed))]);
    if (starts_with(line, "flag ")) desk_panel_set(desk, label, strstr(equals, "true") ? "false" : "true");
    if (starts_with(line, "slider ")) desk_panel_hold(desk, label, random_below(random, 2) ? "0" : "2");
    if (!starts_with(line, "numbers ")) return;
    const char *others = equals + 3 + strcspn(equals + 3, " ");
    desk_panel_set(desk, label,
                   dio_arena_print(&arena, "%d%.*s", (int)random_below(random, 9) - 2,
                                   (int)strcspn(others, "("), others));
}

static void fidget(DioDesk *desk, Random *random) {
    DioButton button = random_below(random, 4) ? DIO_BUTTON_LEFT : DIO_BUTTON_RIGHT;
    uint32_t move = random_below(random, 16);
    if (desk->prompt.question) dio_desk_answer(desk, move % 3 ? "x y" : NULL);
    if (move < 7) {
        point_somewhere(desk, random);
        dio_desk_press(desk, button);
        if (move > 3) point_somewhere(desk, random);
        if (move == 6) press_some_key(desk, random);
        desk_draw(desk, desk->pointer.pane);
        dio_desk_release(desk, button);
    } else if (move < 11) {
        press_some_key(desk, random);
    } else if (move < 14) {
        touch_some_widget(desk, random);
    } else if (move == 14) {
        desk_wheel(desk, (double)random_below(random, 3) - 1, random_below(random, 8));
    } else {
        dio_desk_key(desk, DIO_KEY_ESCAPE, 0);
        const DioDiagnostic *problem = dio_diagnostics_get(desk->problems, 0);
        if (problem) dio_desk_jump_to(desk, problem);
    }
    desk_status(desk);
}

static void check_history(const char *path, uint64_t seed) {
    DioDesk *desk = desk_open_path(NULL, path, NULL);
    Random random = {seed};
    for (int i = 0; i < MOVES; i++) fidget(desk, &random);
    while (dio_desk_key(desk, DIO_KEY_ESCAPE, 0)) continue;
    const char *edited = dio_arena_string(&arena, desk_text(desk), strlen(desk_text(desk)));
    int steps = 0;
    while (dio_desk_key(desk, 'z', DIO_CONTROL)) steps++;
    assert_string_equal(desk_text(desk), desk_file_text(path));
    assert_int_equal(desk->soundness, DIO_SOUND);
    assert_false(dio_desk_has_edits(desk));
    assert_true(steps > 0);
    for (; steps > 0; steps--) desk_redo(desk);
    assert_string_equal(desk_text(desk), edited);
    dio_desk_close(desk);
}

TEST(whatever_is_done_undoing_it_all_gives_the_file_back_and_redoing_the_edits) {
    static const char *const paths[] = {"examples/starters/sector/level.toml", "examples/physics/level.json",
                                        "examples/starters/grammar/city.grammar",
                                        "examples/starters/animator/hero.anim.json",
                                        "examples/island/island.html"};
    for (size_t i = 0; i < DIO_COUNT(paths); i++)
        for (uint64_t seed = 1; desk_kind_of(paths[i])->editor && seed <= SEEDS; seed++)
            check_history(paths[i], seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(whatever_is_done_undoing_it_all_gives_the_file_back_and_redoing_the_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
