/* Each region's category and name. A label is left out where its region is a speck or another label is in
 * the way, so the pane's size bounds how many there are. */
#include "kinds/level2d/edit/edit.h"

#include <stdio.h>
#include <string.h>

enum { LABEL_SIZE = 13, LABEL_HEIGHT = 18, SMALLEST_LABELLED = 14, LONGEST_PART = 32 };
enum { COLUMNS = 256, ROWS = 128 }; /* of the cells that tell which parts of the pane are taken */

typedef struct Labeller {
    const DioDesk *desk;
    const DioView *view;
    bool taken[ROWS][COLUMNS];
} Labeller;

static bool claim(Labeller *labeller, DioBox box) {
    const DioDrawList *list = labeller->view->list;
    int32_t left = dio_ceil_within(box.min.x * COLUMNS / list->width - 1, 0, COLUMNS);
    int32_t right = dio_ceil_within(box.max.x * COLUMNS / list->width, left, COLUMNS);
    int32_t top = dio_ceil_within(box.min.y * ROWS / list->height - 1, 0, ROWS);
    int32_t bottom = dio_ceil_within(box.max.y * ROWS / list->height, top, ROWS);
    for (int32_t row = top; row < bottom; row++)
        if (memchr(labeller->taken[row] + left, true, (size_t)(right - left))) return false;
    for (int32_t row = top; row < bottom; row++)
        memset(labeller->taken[row] + left, true, (size_t)(right - left));
    return true;
}

/* The middle of the segment whose middle is nearest to a point. */
static DioVec2 middle_near(const DioRegion *line, DioVec2 point) {
    DioVec2 best = {HUGE_VAL, HUGE_VAL};
    for (size_t i = 1; i < line->point_count; i++) {
        DioVec2 middle = dio_scale(dio_add(dio_region_point(line, i - 1), dio_region_point(line, i)), 0.5);
        if (dio_length(dio_sub(middle, point)) < dio_length(dio_sub(best, point))) best = middle;
    }
    return best;
}

/* Of the region's part that is in the pane. */
static DioBox shown_box(const Labeller *labeller, const DioRegion *region, DioBox bounds) {
    const DioView *view = labeller->view;
    DioVec2 shift = dio_region_is_moving(labeller->desk, region->index) ? dio_edit2d(labeller->desk)->shift
                                                                        : (DioVec2){0};
    if (region->shape == DIO_SHAPE_MULTILINE)
        bounds = dio_box_around(middle_near(region, dio_sub(dio_box_centre(view->seen), shift)), 0);
    DioBox box = dio_view_box(view, dio_box_moved(bounds, shift));
    DioBox pane = view->list->clip;
    return (DioBox){{dio_max(box.min.x, pane.min.x), dio_max(box.min.y, pane.min.y)},
                    {dio_min(box.max.x, pane.max.x), dio_min(box.max.y, pane.max.y)}};
}

/* How many bytes of a text are shown, and its characters, which are added to `count`. */
static int shown_length(const char *text, size_t *count) {
    const char *end = text + strnlen(text, 4 * (size_t)LONGEST_PART);
    const char *cursor = text;
    for (int i = 0; i < LONGEST_PART && cursor < end; i++, ++*count) dio_utf8_next(&cursor, end);
    return (int)(cursor - text);
}

static bool is_speck(DioBox bounds, const DioView *view) {
    return dio_max(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y) * view->scale.x <
           SMALLEST_LABELLED;
}

/* Inside the region if it fits, and else just below. */
static void label(Labeller *labeller, size_t index, bool always) {
    const DioEdit2d *edit = dio_edit2d(labeller->desk);
    const DioRegion *region = dio_shown_region(edit, index);
    DioBox bounds = edit->marks[index].bounds;
    if (region == &edit->reshaped) bounds = dio_turned_bounds(dio_region_box(labeller->desk, region));
    DioBox box = shown_box(labeller, region, bounds);
    if (box.min.x > box.max.x || box.min.y > box.max.y) return;
    size_t characters = *region->name ? 2 : 0;
    int category_length = shown_length(region->category, &characters);
    int name_length = shown_length(region->name, &characters);
    double width = (double)(characters + 1) * dio_text_advance(LABEL_SIZE);
    DioVec2 centre = dio_box_centre(box);
    if (box.max.x - box.min.x < width || box.max.y - box.min.y < LABEL_HEIGHT) {
        if (!always && labeller->view->scale.x < SMALLEST_LABELLED) return;
        centre.y = box.max.y + LABEL_HEIGHT / 2.0 + DIO_GRAB_PIXELS / 2.0;
    }
    const DioDrawList *list = labeller->view->list;
    centre = (DioVec2){dio_clamp(centre.x, width / 2, list->width - width / 2),
                       dio_min(centre.y, list->height - LABEL_HEIGHT / 2.0)};
    if (!claim(labeller, dio_box_at(centre, width, LABEL_HEIGHT))) return;
    char text[8 * LONGEST_PART + 3];
    snprintf(text, sizeof text, "%.*s%s%.*s", category_length, region->category, name_length ? ": " : "",
             name_length, region->name);
    dio_draw_label(labeller->view->list, text, centre, edit->categories[edit->marks[index].category].color);
}

/* What is pointed at comes first, and then what has a name. */
void dio_edit2d_draw_labels(const DioDesk *desk, const DioView *view) {
    const DioEdit2d *edit = dio_edit2d(desk);
    Labeller labeller = {desk, view};
    const DioRegion *lone = dio_lone_region(desk);
    const DioRegion *hovered = desk->tool || desk->drag ? NULL : dio_picked_region(desk, desk->hovered);
    if (lone) label(&labeller, lone->index, true);
    if (hovered) label(&labeller, hovered->index, true);
    DioBox wanted = dio_box_union(view->seen, dio_view_shifted(view, edit->shift).seen);
    for (int named = 1; named >= 0; named--)
        for (size_t i = 0; i < edit->region_count; i++)
            if (dio_boxes_touch(edit->marks[i].bounds, wanted) && !is_speck(edit->marks[i].bounds, view) &&
                (*edit->regions[i].name != 0) == named)
                label(&labeller, i, false);
}
