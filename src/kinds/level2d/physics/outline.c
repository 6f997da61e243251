/* The colliders that are no boxes, as the C key shows them. */
#include "kinds/level2d/physics/physics.h"

enum { HALF_CIRCLE_SIDES = 16 };
static const double LINE_WIDTH = 2; /* pixels */

static DioVec2 on_screen(const DioActor *actor, DioVec2 offset, const DioView *view) {
    DioVec2 centre = dio_along(dio_actor_centre(actor), actor->moved, -view->lag);
    return dio_view_point(
        view, dio_add(centre, dio_turned(offset, actor->shape.angle - actor->turned * view->lag)));
}

static void outline_box(const DioActor *actor, const DioShapeDef *shape, const DioView *view) {
    DioVec2 corners[4];
    dio_turned_corners((DioTurnedBox){dio_box_at(shape->centre, shape->width, shape->height), shape->angle},
                       corners);
    for (int i = 0; i < 4; i++) corners[i] = on_screen(actor, corners[i], view);
    dio_draw_outline(view->list, corners, LINE_WIDTH, DIO_COLLIDER_COLOR);
}

/* A circle is a capsule with no waist. */
static void outline_capsule(const DioActor *actor, const DioShapeDef *shape, const DioView *view) {
    double waist = shape->type == DIO_CAPSULE_SHAPE ? shape->height - shape->width : 0;
    DioVec2 last = on_screen(actor, dio_add(shape->centre, (DioVec2){shape->width / 2, -waist / 2}), view);
    for (int half = 0; half < 2; half++)
        for (int i = 0; i <= HALF_CIRCLE_SIDES; i++) {
            DioVec2 end = {shape->centre.x, shape->centre.y + (0.5 - half) * waist};
            DioVec2 heading = dio_heading(DIO_PI * (half + (double)i / HALF_CIRCLE_SIDES));
            DioVec2 next = on_screen(actor, dio_along(end, heading, shape->width / 2), view);
            if (i > 0 || waist > 0) dio_draw_line(view->list, last, next, LINE_WIDTH, DIO_COLLIDER_COLOR);
            last = next;
        }
}

void dio_outline_shapes(const DioActor *actor, const DioShapeDef *shapes, size_t count, const DioView *view) {
    for (size_t i = 0; i < count; i++)
        (shapes[i].type == DIO_BOX_SHAPE ? outline_box : outline_capsule)(actor, &shapes[i], view);
}
