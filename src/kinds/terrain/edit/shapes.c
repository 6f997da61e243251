/* Where each element is seen: its bounds, its marker, or its outline and handles on the ground. */
#include "kinds/terrain/edit/state.h"

static const double MARKER_RANGE = 45; /* of those that belong to something larger */
static const double MARKER_REACH = 0.25;

void dio_area_outline(const DioDesk *desk, int32_t row, DioVec3 points[DIO_AREA_POINTS]) {
    const DioElement *element = dio_row_element(desk, row);
    DioVec2 corners[4];
    dio_box_corners(element->area, corners);
    int per_side = DIO_AREA_POINTS / 4;
    bool is_disc = dio_length(dio_sub(element->area.max, element->area.min)) == 0;
    int in_arc = is_disc ? per_side : element->margin > 0 ? per_side / 4 : 0;
    for (int i = 0; i < DIO_AREA_POINTS; i++) {
        int side = i / per_side;
        int step = i % per_side;
        double turned = step < in_arc ? (double)step / in_arc : 1;
        double gone = step < in_arc ? 0 : (double)(step - in_arc) / (per_side - in_arc);
        DioVec2 at = dio_along(corners[side], dio_sub(corners[(side + 1) % 4], corners[side]), gone);
        points[i] = dio_scene_surface(
            desk, dio_along(at, dio_heading((2 + side + turned) * DIO_PI / 2), element->margin));
    }
}

bool dio_area_handle(const DioDesk *desk, int32_t row, int32_t handle, DioVec2 *pixel) {
    const DioElement *element = dio_row_element(desk, row);
    DioVec2 sides = dio_handle_sides(handle);
    DioVec2 half = dio_scale(dio_sub(element->area.max, element->area.min), 0.5);
    bool is_disc = element->margin > 0 && dio_length(half) == 0;
    if (dio_length(sides) == 0 || (is_disc && dio_length(sides) > 1)) return false;
    DioVec2 at = dio_add(dio_box_centre(element->area), (DioVec2){sides.x * half.x, sides.y * half.y});
    return dio_scene_to_pixel(
        desk, dio_scene_surface(desk, dio_along(at, sides, element->margin / dio_length(sides))), pixel);
}

DioVec3 dio_row_anchor(const DioDesk *desk, int32_t row) {
    const DioElement *element = dio_row_element(desk, row);
    return dio_row_is_area(dio_scene_row(desk, row)) ? dio_scene_surface(desk, dio_box_centre(element->area))
                                                     : dio_terrain_play_place(desk->world, element).origin;
}

static DioBounds models_bounds(const DioDesk *desk, const DioElement *root, const DioAffine *frame) {
    DioBounds bounds = DIO_EMPTY_BOUNDS;
    for (const DioElement *element = root; element < root + root->extent; element++) {
        if (element->village && element->village->shapes.count)
            bounds =
                dio_bounds_union(bounds, dio_bounds_through(element->village->world->scenery->bounds, frame));
        if (!element->look.models[0] || element->in_template || element->left_out) continue;
        DioAffine place = dio_terrain_play_place(desk->world, element);
        place = dio_affine_product(frame, &place);
        bounds = dio_bounds_union(bounds, dio_bounds_through(element->look.models[0]->bounds, &place));
    }
    return bounds;
}

DioBounds dio_row_bounds(const DioDesk *desk, int32_t row, const DioAffine *frame) {
    const DioElement *element = dio_row_in_space(desk, row);
    if (!element || element->left_out) return DIO_EMPTY_BOUNDS;
    DioBounds bounds = models_bounds(desk, element, frame);
    if (dio_row_is_area(dio_scene_row(desk, row))) {
        DioVec3 points[DIO_AREA_POINTS];
        dio_area_outline(desk, row, points);
        for (size_t i = 0; i < DIO_AREA_POINTS; i++)
            bounds = dio_bounds_with(bounds, dio_affine_point(frame, points[i]));
    }
    if (element->landmark || element->breed) {
        DioAffine place = dio_affine_product(frame, &element->world);
        DioBounds own = element->breed ? element->breed->bounds : dio_landmark_bounds(element->landmark);
        bounds = dio_bounds_union(bounds, dio_bounds_through(own, &place));
    }
    if (!dio_bounds_are_empty(bounds)) return bounds;
    const DioCollider *collider = element->collider;
    DioVec3 half =
        collider ? dio_scale3(collider->size, 0.5) : (DioVec3){MARKER_REACH, MARKER_REACH, MARKER_REACH};
    DioAffine place = dio_affine_product(frame, &element->world);
    return dio_bounds_through((DioBounds){dio_scale3(half, -1), half}, &place);
}

bool dio_row_marker(const DioDesk *desk, int32_t row, DioVec2 *pixel) {
    const DioElement *element = dio_row_in_space(desk, row);
    if (!element || element->look.models[0] || element->left_out) return false;
    DioVec3 anchor = dio_row_anchor(desk, row);
    const double *eye = desk->camera.position;
    bool is_near = dio_length3(dio_sub3(anchor, (DioVec3){eye[0], eye[1], eye[2]})) < MARKER_RANGE;
    bool only_wraps = element->extent == 2 && element[1].look.models[0];
    bool stands_alone = !element->parent && dio_bounds_are_empty(models_bounds(desk, element, &DIO_IDENTITY));
    bool is_shown = !dio_row_is_area(dio_scene_row(desk, row)) && !only_wraps &&
                    (is_near || stands_alone || dio_row_has(dio_scene_row(desk, row), DIO_PART_BIT(GRAMMAR)));
    return (is_shown || dio_row_is_selected(desk, row)) && dio_scene_to_pixel(desk, anchor, pixel);
}
