/* Dragging things on the example island. A frame is the draft's load, its overlay and its list of what moves.
 */
#include "editing.h"
#include "kinds/terrain/kind.h"

#include <string.h>

static bool list_scene(const DioDesk *desk, DioDrawList *list) {
    dio_draw_begin(list, EDITING_WIDTH, EDITING_HEIGHT);
    desk->kind->compose(desk->world, &desk->camera, DIO_SIGHT_WINDOW, list);
    dio_desk_draw(desk, DIO_PANE_SCENE, list);
    return dio_draw_end(list);
}

/* Selects what follows some words of the text, and gives the pixel at which it can be taken hold of. */
static bool take_hold(DioDesk *desk, const char *words, DioVec2 at, DioVec2 *pixel) {
    const char *text = dio_document_source(desk->document)->text;
    const char *found = strstr(text, words);
    double height = 0;
    dio_world_ground(desk->world, at.x, at.y, &height, NULL);
    desk->camera = DIO_CAMERA(.position = {at.x, height + 40, at.y + 25}, .pitch = -60, .fov = 70);
    dio_desk_select_none(desk);
    if (found) dio_desk_select(desk, desk->editor->pick_at_offset(desk, (uint32_t)(found - text)));
    return found && dio_scene_to_pixel(desk, (DioVec3){at.x, dio_max(height, 0), at.y}, pixel);
}

static bool time_scene_drag(DioDesk *desk, DioVec2 from, DioVec2 to, DioDrawList *list, DragTimes *times) {
    uint64_t version = dio_document_version(desk->document);
    double frames[EDITING_FRAMES];
    bool sound = true;
    dio_desk_point(desk, DIO_PANE_SCENE, from, 0);
    dio_desk_press(desk, DIO_BUTTON_LEFT);
    for (int i = 0; i < EDITING_FRAMES; i++) {
        double started = cpu_ms();
        dio_desk_point(desk, DIO_PANE_SCENE, dio_along(from, dio_sub(to, from), (i + 1.0) / EDITING_FRAMES),
                       0);
        sound &= list_scene(desk, list);
        frames[i] = cpu_ms() - started;
    }
    *times = (DragTimes){median_of(frames, EDITING_FRAMES), .items = list->items.count};
    double started = cpu_ms();
    dio_desk_release(desk, DIO_BUTTON_LEFT);
    sound &= list_scene(desk, list);
    times->edit = cpu_ms() - started;
    return sound && desk->soundness == DIO_SOUND && dio_document_version(desk->document) != version &&
           dio_desk_key(desk, 'z', DIO_CONTROL);
}

int main(void) {
    static const struct {
        const char *name, *words;
        DioVec2 at;
    } drags[] = {{"the camp", "name=\"campfire\"", {4.5, 42}},
                 {"a corner of the sheep's region", "name=\"sheep\"", {40, 46}},
                 {"a corner of the region of 16,000 tufts", "name=\"grass\"", {135, 135}},
                 {"an exclusion, which moves most groups", "at=\"58 105\"", {58, 105}}};
    DioDesk *desk = dio_desk_open(&dio_terrain_kind, "examples/island/island.html", NULL, NULL, NULL);
    bool sound = desk != NULL;
    if (desk) dio_desk_resize(desk, DIO_PANE_SCENE, (DioVec2){EDITING_WIDTH, EDITING_HEIGHT});
    print_editing_header("the example island");
    for (size_t i = 0; sound && i < DIO_COUNT(drags); i++) {
        DioVec2 from;
        sound =
            take_hold(desk, drags[i].words, drags[i].at, &from) &&
            measure_drag_by(desk, drags[i].name, from, dio_add(from, (DioVec2){120, 45}), time_scene_drag);
    }
    dio_desk_close(desk);
    return sound ? 0 : 1;
}
