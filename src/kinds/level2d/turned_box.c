#include "kinds/level2d/turned_box.h"

#include "world/draw_list.h"

void dio_turned_corners(DioTurnedBox shape, DioVec2 corners[4]) {
    DioVec2 centre = dio_box_centre(shape.box);
    dio_box_corners(shape.box, corners);
    for (int i = 0; shape.angle != 0 && i < 4; i++)
        corners[i] = dio_add(centre, dio_turned(dio_sub(corners[i], centre), shape.angle));
}

/* Half the shape's extent along a direction. */
static double reach(DioBox box, DioVec2 heading, DioVec2 direction) {
    DioVec2 size = dio_box_size(box);
    return (fabs(dio_dot(heading, direction)) * size.x + fabs(dio_cross(heading, direction)) * size.y) / 2;
}

DioBox dio_turned_bounds(DioTurnedBox shape) {
    if (shape.angle == 0) return shape.box;
    DioVec2 heading = dio_heading(shape.angle);
    return dio_box_at(dio_box_centre(shape.box), 2 * reach(shape.box, heading, (DioVec2){1, 0}),
                      2 * reach(shape.box, heading, (DioVec2){0, 1}));
}

double dio_turned_overlap(DioTurnedBox a, DioTurnedBox b, DioVec2 *away) {
    DioVec2 first = dio_turned((DioVec2){1, 0}, a.angle);
    DioVec2 second = dio_turned((DioVec2){1, 0}, b.angle);
    const DioVec2 axes[] = {dio_right_of(second), second, dio_right_of(first), first};
    DioVec2 between = dio_sub(dio_box_centre(a.box), dio_box_centre(b.box));
    double least = HUGE_VAL;
    for (int i = 0; i < 4; i++) {
        double apart = dio_dot(between, axes[i]);
        double depth = reach(a.box, first, axes[i]) + reach(b.box, second, axes[i]) - fabs(apart);
        if (depth < least && away) *away = dio_scale(axes[i], apart > 0 ? 1 : -1);
        least = dio_min(depth, least);
    }
    return least;
}
