/* Dragging one object and all of them in a 2D level of 10,000, from near and with all of it in view. */
#include "editing.h"
#include "kinds/level2d/kind.h"

#include <unistd.h>

/* The level is as wide for its height as the pane, so that from afar its objects are as large as they can be.
 */
enum { COLUMNS = 125, ROWS = 80, NEAR_ZOOM = 32 };
static const double SPACING = 1.25;

static void add_object(DioText *text, int index) {
    static const char *const sprites[] = {"brick", "terrain", "wall", "coin"};
    int row = index / COLUMNS;
    double x = index % COLUMNS * SPACING;
    double y = row * SPACING;
    dio_text_print(text, "%s\n      {\"category\": %d, ", index ? "," : "",
                   !index            ? 0
                   : index % 10 == 9 ? 2
                                     : 1);
    if (index % 10 == 9) {
        dio_text_print(
            text, "\"multiline\": [{\"x\": %g, \"y\": %g}, {\"x\": %g, \"y\": %g}, {\"x\": %g, \"y\": %g}]}",
            x, y, x + 0.5, y + 1, x + 1, y);
        return;
    }
    if (index % 10 == 8) {
        dio_text_print(text, "\"name\": \"crate %d\", \"rotRect\": {\"cx\": %g, \"cy\": %g, \"angle\": 30, ",
                       index, x + 0.5, y + 0.5);
    } else {
        dio_text_print(text, "\"rect\": {\"x\": %g, \"y\": %g, ", x, y);
    }
    dio_text_print(text, "\"width\": 1, \"height\": 1, \"yUp\": true}");
    if (index) dio_text_print(text, ", \"sprite\": \"%s\"", sprites[index % 4]);
    dio_text_print(text, "}");
}

static bool write_level(const char *path) {
    DioText text = {0};
    dio_text_print(
        &text,
        "{\n   \"game\": \"physics\",\n   \"categories\": [\"Player\", \"Static\", \"Terrain\"],\n"
        "   \"scene\": {\"rect\": {\"x\": 0, \"y\": 0, \"width\": %g, \"height\": %g, \"yUp\": true}, "
        "\"pixelUnitSize\": {\"x\": 16, \"y\": 16}, \"dt\": 0.01},\n   \"objects\": [",
        COLUMNS * SPACING, ROWS * SPACING);
    for (int i = 0; i < COLUMNS * ROWS; i++) add_object(&text, i);
    dio_text_print(&text, "\n   ]\n}\n");
    bool written = !text.failed && dio_file_replace(path, text.bytes, text.length, NULL);
    dio_text_release(&text);
    return written;
}

/* At 9 pixels to a unit, nearly all of it is in view, and every region is still large enough for an outline.
 */
static bool measure(DioDesk *desk) {
    dio_desk_show(desk, (DioPick){0});
    const struct {
        const char *name;
        double zoom;
    } views[] = {{"zoomed in", NEAR_ZOOM}, {"most in view", 9}, {"all in view", desk->plan.zoom}};
    const DioVec2 from = {60 * SPACING + 0.5, 40 * SPACING + 0.5};
    bool sound = true;
    for (size_t i = 0; i < 2 * DIO_COUNT(views); i++) {
        bool all = i >= DIO_COUNT(views);
        char name[64];
        snprintf(name, sizeof name, "%s, %s", all ? "every object" : "one object",
                 views[i % DIO_COUNT(views)].name);
        desk->plan.zoom = views[i % DIO_COUNT(views)].zoom;
        dio_desk_select_none(desk);
        if (all) dio_desk_key(desk, 'a', DIO_CONTROL);
        sound &= measure_drag(desk, name, from, dio_add(from, (DioVec2){5, 3}));
    }
    return sound;
}

int main(void) {
    char folder[] = "/tmp/diorama-editing-XXXXXX";
    char path[sizeof folder + sizeof "/level.json"];
    if (!mkdtemp(folder)) return 1;
    snprintf(path, sizeof path, "%s/level.json", folder);
    DioDesk *desk = write_level(path) ? dio_desk_open(&dio_level2d_kind, path, NULL, NULL, NULL) : NULL;
    print_editing_header("a 2D level of 10,000 objects");
    if (desk) dio_desk_resize(desk, DIO_PANE_PLAN, (DioVec2){EDITING_WIDTH, EDITING_HEIGHT});
    bool sound = desk && measure(desk);
    dio_desk_close(desk);
    unlink(path);
    rmdir(folder);
    return sound ? 0 : 1;
}
