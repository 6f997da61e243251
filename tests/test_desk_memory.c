/* Any allocation of the desk's may fail, and neither the file nor the history is the worse for it. */
#include "support/allocations.h"
#include "support/dots.h"

static void edit(DioDesk *desk) {
    dio_desk_resize(desk, DIO_PANE_PLAN, (DioVec2){DESK_WIDTH, DESK_HEIGHT});
    dio_desk_recover(desk, true);
    desk_drag(desk, (DioVec2){-1, -1}, (DioVec2){6, 1}, 0);
    desk_drag(desk, (DioVec2){4, 0}, (DioVec2){4, 2}, 0);
    dio_desk_key(desk, 'd', DIO_CONTROL);
    desk_right_click(desk, (DioVec2){2, 4});
    dio_desk_key(desk, DIO_KEY_ENTER, 0);
    dio_desk_key(desk, DIO_KEY_DELETE, 0);
    dio_desk_key(desk, 'z', DIO_CONTROL);
    dio_desk_tick(desk, 1, (DioVec3){0});
}

static void undo_all(DioDesk *desk) {
    while (dio_desk_key(desk, 'z', DIO_CONTROL)) continue;
    assert_string_equal(desk_text(desk), THREE_DOTS);
}

static void leave_edits_behind(void) {
    remove_scratch_folder("state");
    DioDesk *desk = dots_open(THREE_DOTS);
    desk_drag(desk, (DioVec2){8, 6}, (DioVec2){8, 7}, 0);
    dio_desk_leave_edits(desk);
    dio_desk_close(desk);
}

TEST(any_allocation_may_fail_from_opening_to_saving) {
    const char *path = scratch_path("dots.json");
    DioDiagnostics *found = dio_diagnostics_create();
    bool was_refused = true;
    for (long turn = 0; was_refused; turn++) {
        leave_edits_behind();
        dio_diagnostics_clear(found);
        refused = allocations + turn;
        DioDesk *desk = dio_desk_open(dots_kind(DIO_SCENE_NONE), path, NULL, NULL, found);
        if (desk) edit(desk);
        bool saved = desk && dio_desk_save(desk, NULL, false) == DIO_SAVED;
        was_refused = allocations > refused;
        refused = -1;
        assert_true(saved || was_refused);
        assert_true(desk || dio_diagnostics_total(found, DIO_SEVERITY_ERROR));
        assert_string_equal(desk_file_text(path), saved ? desk_text(desk) : THREE_DOTS);
        if (desk) undo_all(desk);
        dio_desk_close(desk);
    }
    dio_diagnostics_destroy(found);
}

static DioTouch type_a_key(void *ui, DioLabel label, DioText *value) {
    (void)ui;
    if (strcmp(label.text, "add a key") != 0) return DIO_TOUCH_NONE;
    dio_text_print(value, "list = [1, 2]");
    return DIO_TOUCH_DONE;
}

TEST(any_allocation_may_fail_in_the_property_panel) {
    bool was_refused = true;
    for (long turn = 0; was_refused; turn++) {
        DioDesk *desk = dots_open("{\"dots\": []}");
        const DioNode *root = dio_document_root(desk->document);
        refused = allocations + turn;
        dio_desk_properties(
            desk, &(DioWidgets){.string = type_a_key},
            (DioProperties){&root, 1, (const DioSchema *const[]){NULL}, (const char *const[]){"dots", NULL}});
        was_refused = allocations > refused;
        refused = -1;
        if (was_refused && !dio_desk_has_edits(desk)) {
            assert_string_equal(desk_text(desk), "{\"dots\": []}");
        } else {
            assert_string_equal(desk_text(desk), "{\"dots\": [], \"list\": [1, 2]}");
        }
        dio_desk_close(desk);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(any_allocation_may_fail_from_opening_to_saving),
        CASE(any_allocation_may_fail_in_the_property_panel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
