/* A box turned about its centre. */
#ifndef DIO_LEVEL2D_TURNED_BOX_H
#define DIO_LEVEL2D_TURNED_BOX_H

#include "base/geometry.h"

typedef struct DioTurnedBox {
    DioBox box;
    double angle; /* radians from +x towards +y */
} DioTurnedBox;

static inline DioVec2 dio_box_size(DioBox box) {
    return dio_sub(box.max, box.min);
}
static inline DioBox dio_box_moved(DioBox box, DioVec2 by) {
    return (DioBox){dio_add(box.min, by), dio_add(box.max, by)};
}
static inline DioBox dio_box_at(DioVec2 centre, double width, double height) {
    return (DioBox){{centre.x - width / 2, centre.y - height / 2},
                    {centre.x + width / 2, centre.y + height / 2}};
}
static inline DioVec2 dio_turned(DioVec2 offset, double angle) {
    if (angle == 0) return offset;
    DioVec2 heading = dio_heading(angle);
    return dio_along(dio_scale(heading, offset.x), dio_right_of(heading), offset.y);
}

void dio_turned_corners(DioTurnedBox shape, DioVec2 corners[4]);
DioBox dio_turned_bounds(DioTurnedBox shape);
/* How deep they overlap, or a negative number if they are apart. `away`, which may be NULL, gets the
 * direction in which `a` leaves `b` soonest. */
double dio_turned_overlap(DioTurnedBox a, DioTurnedBox b, DioVec2 *away);

#endif
