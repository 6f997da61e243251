/* What is drawn over the scene: areas, markers, and frames round what is selected. */
#include "kinds/terrain/edit/state.h"

#define REGION_COLOR DIO_RGBA(150, 255, 170, 120)
#define EXCLUSION_COLOR DIO_RGBA(255, 130, 110, 140)
static const double ARROW_PAST_EDGE = 1;
enum { MOST_LABELS = 12, MARKER_PIXELS = 6, LABEL_RISE = 18 };

static void draw_edge(const DioDesk *desk, DioDrawList *list, DioVec3 from, DioVec3 to, double width,
                      DioColor color) {
    DioVec2 ends[2];
    if (dio_scene_to_pixel(desk, from, &ends[0]) && dio_scene_to_pixel(desk, to, &ends[1]) &&
        dio_length(ends[0]) + dio_length(ends[1]) < 1e5)
        dio_draw_line(list, ends[0], ends[1], width, color);
}

static void draw_area(const DioDesk *desk, DioDrawList *list, int32_t row, DioColor emphasis) {
    DioVec3 points[DIO_AREA_POINTS];
    dio_area_outline(desk, row, points);
    DioColor plain =
        dio_row_has(dio_scene_row(desk, row), DIO_PART_BIT(GROUP)) ? REGION_COLOR : EXCLUSION_COLOR;
    for (size_t i = 0; i < DIO_AREA_POINTS; i++)
        draw_edge(desk, list, points[i], points[(i + 1) % DIO_AREA_POINTS], emphasis ? 2.5 : 1.25,
                  emphasis ? emphasis : plain);
    DioVec2 pixel;
    for (int32_t handle = 1; dio_row_is_selected(desk, row) && handle <= DIO_AREA_HANDLES; handle++)
        if (dio_area_handle(desk, row, handle, &pixel))
            dio_draw_handle(list, pixel,
                            dio_same_pick(desk->hovered, dio_row_pick(row)) && desk->hovered_handle == handle
                                ? DIO_HOVERED_COLOR
                                : DIO_SELECTED_COLOR);
}

static DioVec3 corner_of(DioBounds bounds, int corner) {
    return (DioVec3){corner & 1 ? bounds.max.x : bounds.min.x, corner & 2 ? bounds.max.y : bounds.min.y,
                     corner & 4 ? bounds.max.z : bounds.min.z};
}

/* A box that turns with the thing. */
static void draw_frame(const DioDesk *desk, DioDrawList *list, int32_t row, DioColor color) {
    const DioElement *element = dio_row_element(desk, row);
    if (element->extent > 1 && element->is_placed && !dio_element_has_front(element) &&
        element[1].extent == element->extent - 1)
        element++;
    DioAffine place = dio_terrain_play_place(desk->world, element);
    DioAffine frame = dio_affine_inverse(&place);
    DioBounds bounds = dio_row_bounds(desk, row, &frame);
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(corner & axis))
                draw_edge(desk, list, dio_affine_point(&place, corner_of(bounds, corner)),
                          dio_affine_point(&place, corner_of(bounds, corner | axis)), 1.5, color);
}

/* An arrow along the way that one who arrives faces. */
static void draw_facing(const DioDesk *desk, DioDrawList *list, const DioElement *element, DioColor color) {
    const DioAffine *place = &element->world;
    double yaw = dio_radians(element->landmark->yaw) + atan2(place->z.x, place->z.z);
    DioVec3 tip = dio_along3(place->origin, dio_gaze(yaw, 0), element->landmark->radius + ARROW_PAST_EDGE);
    draw_edge(desk, list, place->origin, tip, 2, color);
    for (int side = -1; side <= 1; side += 2)
        draw_edge(desk, list, tip, dio_along3(tip, dio_gaze(yaw + side * 0.5, 0), -ARROW_PAST_EDGE / 2), 2,
                  color);
}

static void draw_diamond(DioDrawList *list, DioVec2 at, double reach, DioColor color) {
    dio_draw_shape(
        list,
        (DioVec2[]){{at.x, at.y - reach}, {at.x + reach, at.y}, {at.x, at.y + reach}, {at.x - reach, at.y}},
        color);
}

static DioColor marker_color(const DioElement *element) {
    if (element->landmark)
        return element->landmark->leads_to ? DIO_RGBA(255, 170, 70, 255) : DIO_RGBA(110, 240, 220, 255);
    return element->light     ? DIO_RGBA(255, 240, 140, 255)
           : element->sound   ? DIO_RGBA(120, 200, 255, 255)
           : element->emitter ? DIO_RGBA(255, 140, 200, 255)
                              : DIO_RGBA(225, 230, 235, 255);
}

static void draw_name(const DioDesk *desk, DioDrawList *list, int32_t row, DioColor color) {
    DioBounds bounds = dio_row_bounds(desk, row, &DIO_IDENTITY);
    DioVec3 top = dio_mix3(bounds.min, bounds.max, 0.5);
    top.y = bounds.max.y;
    DioVec2 pixel;
    if (!dio_scene_to_pixel(desk, dio_row_is_area(dio_scene_row(desk, row)) ? dio_row_anchor(desk, row) : top,
                            &pixel))
        return;
    DioText name = {0};
    dio_name_row(dio_scene_row(desk, row), &name);
    list->layer = 2;
    dio_draw_label(list, dio_text_string(&name), (DioVec2){pixel.x, pixel.y - LABEL_RISE}, color);
    list->failed |= name.failed;
    dio_text_release(&name);
}

void dio_scene_draw(const DioDesk *desk, DioPane pane, DioDrawList *list) {
    (void)pane;
    for (int32_t row = 0; row < dio_scene_row_count(desk); row++) {
        const DioElement *element = dio_row_in_space(desk, row);
        if (!element || element->left_out) continue;
        bool is_hovered = dio_same_pick(desk->hovered, dio_row_pick(row));
        DioColor emphasis = dio_row_is_selected(desk, row) ? DIO_SELECTED_COLOR
                            : is_hovered                   ? DIO_HOVERED_COLOR
                                                           : 0;
        list->layer = emphasis != 0;
        if (dio_row_is_area(dio_scene_row(desk, row)))
            draw_area(desk, list, row, emphasis);
        else if (emphasis || element->landmark)
            draw_frame(desk, list, row, emphasis ? emphasis : marker_color(element));
        if (element->landmark) draw_facing(desk, list, element, emphasis ? emphasis : marker_color(element));
        DioVec2 pixel;
        if (dio_row_marker(desk, row, &pixel)) {
            draw_diamond(list, pixel, MARKER_PIXELS + 2, DIO_RGBA(0, 0, 0, 170));
            draw_diamond(list, pixel, MARKER_PIXELS, emphasis ? emphasis : marker_color(element));
        }
        if (is_hovered || (emphasis && desk->selection.count <= MOST_LABELS))
            draw_name(desk, list, row, emphasis);
    }
    list->layer = 0;
}
