/* The terrain editor when an allocation fails. The sanitizers find what leaks. */
#include "support/allocations.h"
#include "support/desks.h"

static const char SCENE[] =
    "<Scene><Terrain heightmap='black.png' world-size='40'/>\n"
    "  <GameObject place='at: 0 0' name='a&amp;b'><static-part size='6'/></GameObject>\n"
    "  <SpawnGroup count='2' region-min='9 0 9' region-max='15 0 15'><static-part/></SpawnGroup>\n"
    "</Scene>\n";

static void drag(DioDesk *desk) {
    dio_desk_press(desk, DIO_BUTTON_LEFT);
    dio_desk_point(desk, DIO_PANE_SCENE, (DioVec2){DESK_WIDTH / 2.0 + 40, DESK_HEIGHT / 2.0}, 0);
    dio_desk_release(desk, DIO_BUTTON_LEFT);
}

static void paste(DioDesk *desk) {
    dio_desk_paste(desk, "<dynamic-part name='&lt;'/>");
}

/* Refuses each allocation of an edit in turn. Whatever came of it, undoing gives the file back. */
static void starve(void (*edit)(DioDesk *desk)) {
    write_plain_png("black.png", 2, 2, 0xFF000000);
    DioDesk *desk = desk_open("scene.xml", SCENE);
    desk->camera = DIO_CAMERA(.position = {0, 30, 5}, .pitch = -80, .fov = 70);
    for (long turn = -1, count = 0; turn < count; turn++) {
        dio_desk_select_none(desk);
        dio_desk_point(desk, DIO_PANE_SCENE, (DioVec2){DESK_WIDTH / 2.0, DESK_HEIGHT / 2.0}, 0);
        allocations = 0;
        refused = turn;
        edit(desk);
        refused = -1;
        if (turn < 0) count = allocations;
        if (turn < 0) assert_string_not_equal(desk_text(desk), SCENE);
        while (dio_document_undo_label(desk->document)) desk_undo(desk);
        assert_string_equal(desk_text(desk), SCENE);
        dio_desk_reload(desk);
        assert_int_equal(desk->soundness, DIO_SOUND);
    }
    dio_desk_close(desk);
}

TEST(a_drag_survives_any_failed_allocation) {
    starve(drag);
}

TEST(a_paste_survives_any_failed_allocation) {
    starve(paste);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_drag_survives_any_failed_allocation),
        CASE(a_paste_survives_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
