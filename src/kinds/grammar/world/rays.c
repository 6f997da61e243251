/* Finding the shape that a ray meets: by runs of shapes, then by their boxes, then by their triangles. */
#include "assets/model_parts.h"
#include "kinds/grammar/world/town.h"

/* Distances are in lengths of `direction`, and so are the same in every frame. */
typedef struct Sight {
    DioVec3 eye, direction;
} Sight;

static void narrow(double from, double way, double low, double high, double within[2]) {
    if (way == 0) {
        if (from < low || from > high) within[1] = -1;
        return;
    }
    within[0] = dio_max(within[0], ((way > 0 ? low : high) - from) / way);
    within[1] = dio_min(within[1], ((way > 0 ? high : low) - from) / way);
}

static bool enters(Sight sight, DioBounds box, double before) {
    double within[2] = {0, before};
    narrow(sight.eye.x, sight.direction.x, box.min.x, box.max.x, within);
    narrow(sight.eye.y, sight.direction.y, box.min.y, box.max.y, within);
    narrow(sight.eye.z, sight.direction.z, box.min.z, box.max.z, within);
    return within[0] <= within[1];
}

/* Möller and Trumbore's test. */
static double distance_to_triangle(Sight sight, const DioVec3 corners[3]) {
    const double slack = 1e-9; /* so that no ray slips between two triangles */
    DioVec3 first = dio_sub3(corners[1], corners[0]);
    DioVec3 second = dio_sub3(corners[2], corners[0]);
    DioVec3 across = dio_cross3(sight.direction, second);
    double volume = dio_dot3(first, across);
    if (volume == 0) return HUGE_VAL;
    DioVec3 offset = dio_sub3(sight.eye, corners[0]);
    DioVec3 up = dio_cross3(offset, first);
    double u = dio_dot3(offset, across) / volume;
    double v = dio_dot3(sight.direction, up) / volume;
    double distance = dio_dot3(second, up) / volume;
    return u >= -slack && v >= -slack && u + v <= 1 + slack && distance >= 0 ? distance : HUGE_VAL;
}

static double distance_to_model(Sight sight, const DioModel *model) {
    double nearest = HUGE_VAL;
    for (DioPart part = {model}; dio_next_part(&part);)
        for (uint32_t i = 0; i + 2 < part.primitive->index_count; i += 3) {
            DioVec3 corners[3];
            for (uint32_t j = 0; j < 3; j++) {
                DioVertex vertex = dio_part_vertex(&part, part.primitive->indices[i + j]);
                corners[j] = dio_vec3_of_floats(vertex.position);
            }
            nearest = dio_min(distance_to_triangle(sight, corners), nearest);
        }
    return nearest;
}

static double distance_to_block(Sight sight, const DioTown *town, const DioGrown *grown, double before) {
    DioAffine frame = dio_grown_frame(grown);
    DioAffine inverse = dio_affine_inverse(&frame);
    Sight inside = {dio_affine_point(&inverse, sight.eye), dio_affine_direction(&inverse, sight.direction)};
    const DioModel *model = dio_town_shape(town, grown)->model;
    return enters(inside, model->bounds, before) ? distance_to_model(inside, model) : HUGE_VAL;
}

double dio_town_cast_ray(const DioTown *town, DioVec3 from, DioVec3 direction, size_t *shape) {
    Sight sight = {from, direction};
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < town->city->shapes.count; i++) {
        if (i % DIO_TOWN_RUN == 0 && !enters(sight, town->runs[i / DIO_TOWN_RUN], nearest)) {
            i += DIO_TOWN_RUN - 1;
            continue;
        }
        double distance = distance_to_block(sight, town, &town->city->shapes.items[i], nearest);
        if (distance < nearest) *shape = i;
        nearest = dio_min(distance, nearest);
    }
    return nearest;
}
