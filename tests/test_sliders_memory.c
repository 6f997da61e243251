/* The grammars' and the animators' editors when an allocation fails. The sanitizers find what leaks. */
#include "kinds/animator/kind.h"
#include "kinds/grammar/kind.h"
#include "support/allocations.h"
#include "support/desks.h"

/* Refuses each allocation of the edits in turn. Whatever came of them, undoing gives the file back. */
static void starve(const DioKind *kind, const char *name, const char *text, void (*edit)(DioDesk *desk)) {
    DioDesk *desk = desk_open_as(kind, name, text);
    long count = 0;
    for (long turn = -1; turn < count; turn++) {
        allocations = 0;
        refused = turn;
        edit(desk);
        refused = -1;
        if (turn < 0) count = allocations;
        if (turn < 0) assert_string_not_equal(desk_text(desk), text);
        dio_desk_answer(desk, NULL);
        while (dio_document_undo_label(desk->document)) desk_undo(desk);
        assert_string_equal(desk_text(desk), text);
        dio_desk_reload(desk);
        assert_int_equal(desk->soundness, DIO_SOUND);
    }
    dio_desk_close(desk);
}

static void edit_grammar(DioDesk *desk) {
    dio_desk_point(desk, DIO_PANE_SCENE, (DioVec2){DESK_WIDTH / 2.0, DESK_HEIGHT / 2.0}, 0);
    dio_desk_press(desk, DIO_BUTTON_LEFT);
    dio_desk_release(desk, DIO_BUTTON_LEFT);
    dio_desk_key(desk, 'l', 0);
    dio_desk_key(desk, 'n', 0);
}

static void edit_animator(DioDesk *desk) {
    dio_desk_key(desk, 'a', DIO_CONTROL);
    dio_desk_key(desk, 'd', DIO_CONTROL);
    dio_desk_key(desk, 'r', 0);
    dio_desk_answer(desk, "other");
    dio_desk_key(desk, DIO_KEY_DELETE, 0);
}

TEST(a_grammar_survives_any_failed_allocation) {
    starve(&dio_grammar_kind, "a.grammar", "const a = 2\nbounds(0, 0, 0, a, a, a)\nA := box\n", edit_grammar);
}

TEST(an_animator_survives_any_failed_allocation) {
    write_plain_png("a.png", 4, 4, 0xFF2080C0);
    starve(&dio_animator_kind, "a.anim.json",
           "{\"image\": \"a.png\", \"grid\": {\"w\": 4, \"h\": 4}, \"clips\": {\"up\": {\"frames\": [0]}}}",
           edit_animator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_grammar_survives_any_failed_allocation),
        CASE(an_animator_survives_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
