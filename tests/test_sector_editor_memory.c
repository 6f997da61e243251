/* Any allocation of the sector editor's may fail, and undoing still gives the text back. */
#include "support/allocations.h"
#include "support/shop.h"

#include "kinds/sector/edit/studio.h"

static void draw(const DioDesk *desk) {
    DioDrawList list = {0};
    for (DioPane pane = 0; pane < DIO_PANE_COUNT; pane++) {
        dio_draw_begin(&list, DESK_WIDTH, DESK_HEIGHT);
        dio_desk_draw(desk, pane, &list);
    }
    dio_draw_release(&list);
}

static void edit(DioDesk *desk) {
    dio_gallery_list(&dio_studio(desk)->gallery);
    desk_hold(desk, (DioVec2){0, 6}, (DioVec2){-1, 7}, 0);
    draw(desk);
    desk_let_go(desk);
    desk_click_pixel(desk, DIO_PANE_SCENE, (DioVec2){400, 500}, DIO_BUTTON_LEFT, 0);
    dio_desk_key(desk, 'l', 0);
    desk_click(desk, (DioVec2){4, 2}, 0);
    draw(desk);
}

TEST(any_allocation_may_fail_in_a_drag_and_a_drawing) {
    bool was_refused = true;
    for (long turn = 0; was_refused; turn++) {
        DioDesk *desk = open_with_images(SHOP_LEVEL);
        refused = allocations + turn;
        edit(desk);
        was_refused = allocations > refused;
        refused = -1;
        assert_true(was_refused || strstr(desk_text(desk), "-1,7]"));
        while (dio_desk_key(desk, 'z', DIO_CONTROL)) continue;
        assert_string_equal(desk_text(desk), SHOP_LEVEL);
        dio_desk_close(desk);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(any_allocation_may_fail_in_a_drag_and_a_drawing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
