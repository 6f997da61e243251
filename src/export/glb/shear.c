#include "export/glb/shear.h"

enum { MOST_SWEEPS = 12 };

static double squared(DioVec3 a) {
    return dio_dot3(a, a);
}

static double squared_size(const DioAffine *map) {
    return squared(map->x) + squared(map->y) + squared(map->z);
}

bool dio_is_sheared(const DioPlaced *placed) {
    if (!placed->model) return false;
    const DioAffine *exact = &placed->place;
    DioAffine plain = dio_affine_of(placed->transform);
    DioAffine error = {dio_sub3(plain.x, exact->x), dio_sub3(plain.y, exact->y), dio_sub3(plain.z, exact->z)};
    return squared_size(&error) > 1e-11 * squared_size(exact);
}

/* Jacobi's method: turning the map's input about each axis in turn sets its columns at right angles. */
void dio_split_shear(const DioAffine *map, DioTransform *parent, DioTransform *child) {
    static const DioVec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    DioVec3 columns[] = {map->x, map->y, map->z};
    DioQuat turn = DIO_NO_TURN;
    for (int step = 0; step < 3 * MOST_SWEEPS; step++) {
        DioVec3 *a = &columns[(step + 1) % 3];
        DioVec3 *b = &columns[(step + 2) % 3];
        double overlap = dio_dot3(*a, *b);
        /* The smaller of the two turns that would do: the other swaps the columns, and may never settle. */
        double angle = overlap == 0 ? 0 : atan(2 * overlap / (squared(*a) - squared(*b))) / 2;
        DioVec3 turned = dio_along3(dio_scale3(*a, cos(angle)), *b, sin(angle));
        *b = dio_along3(dio_scale3(*b, cos(angle)), *a, -sin(angle));
        *a = turned;
        turn = dio_quat_product(dio_quat_about(axes[step % 3], -angle), turn);
    }
    /* What is left of a flattened axis is rounding, and points anywhere. */
    for (int i = 0; i < 3; i++)
        if (squared(columns[i]) < 1e-24 * squared_size(map)) columns[i] = (DioVec3){0};
    *parent = dio_transform_of(&(DioAffine){columns[0], columns[1], columns[2], map->origin});
    *child = (DioTransform){{0, 0, 0}, turn, {1, 1, 1}};
}
