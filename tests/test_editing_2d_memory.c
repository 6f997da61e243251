/* Each allocation of a spell of editing a 2D level is refused in turn. */
#include "support/allocations.h"
#include "support/flat_levels.h"

#include "kinds/level2d/kind.h"

static const char BEFORE[] =
    FLAT_LEVEL(GAME(none), "false", "\"Wall\"", OBJECT(0, LINE(POINT(2, 2) ", " POINT(8, 2))));

static void click_at(DioDesk *desk, DioVec2 at) {
    dio_desk_point(desk, DIO_PANE_PLAN, dio_plan_to_pixel(desk, at), 0);
    dio_desk_press(desk, DIO_BUTTON_LEFT);
    dio_desk_release(desk, DIO_BUTTON_LEFT);
}

static void edit(DioDesk *desk) {
    DioDrawList list = {0};
    dio_desk_resize(desk, DIO_PANE_PLAN, AT(DESK_WIDTH, DESK_HEIGHT));
    click_at(desk, AT(3.5, 2));
    dio_desk_point(desk, DIO_PANE_PLAN, dio_plan_to_pixel(desk, AT(5, 2)), 0);
    dio_desk_press(desk, DIO_BUTTON_LEFT);
    dio_desk_point(desk, DIO_PANE_PLAN, dio_plan_to_pixel(desk, AT(5, 5)), 0);
    dio_draw_begin(&list, DESK_WIDTH, DESK_HEIGHT);
    dio_desk_draw(desk, DIO_PANE_PLAN, &list);
    dio_draw_release(&list);
    dio_desk_release(desk, DIO_BUTTON_LEFT);
    dio_desk_paste(desk, RPG(""));
    dio_desk_key(desk, 'r', 0);
    dio_desk_answer(desk, "new");
    dio_desk_key(desk, 'l', 0);
    click_at(desk, AT(1, 9));
    click_at(desk, AT(4, 9));
    dio_desk_key(desk, DIO_KEY_ESCAPE, 0);
}

/* Gives how many objects it ended with, or 0 if it could not start. */
static size_t edit_refusing(const char *path, long allocation) {
    allocations = 0;
    refused = allocation;
    DioDesk *desk = dio_desk_open(&dio_level2d_kind, path, NULL, NULL, NULL);
    if (desk) edit(desk);
    refused = -1;
    long made = allocations;
    size_t count = desk ? dio_node_find(dio_document_root(desk->document), "objects")->count : 0;
    if (desk) {
        dio_desk_reload(desk);
        assert_int_equal(desk->soundness, DIO_SOUND);
        while (dio_document_undo_label(desk->document)) desk_undo(desk);
        assert_text(desk, BEFORE);
    }
    dio_desk_close(desk);
    allocations = made;
    return count;
}

TEST(an_edit_that_runs_out_of_memory_leaves_a_sound_level_that_can_be_undone) {
    desk_use_scratch_state();
    const char *path = write_scratch("level.json", BEFORE, strlen(BEFORE));
    assert_int_equal(edit_refusing(path, -1), 3);
    long total = allocations;
    long stride = total / 500 + 1; /* under a sanitizer, each part of an arena is an allocation */
    size_t spoilt = 0;
    for (long allocation = 0; allocation < total; allocation += stride)
        spoilt += edit_refusing(path, allocation) < 3;
    assert_true(spoilt > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(an_edit_that_runs_out_of_memory_leaves_a_sound_level_that_can_be_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
