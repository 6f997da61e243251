/* A heightfield's formulas, made ready for sampling it many times. */
#ifndef DIO_ASSETS_RELIEF_H
#define DIO_ASSETS_RELIEF_H

#include "assets/heightfield.h"

typedef struct DioRelief {
    const uint16_t *samples;
    size_t stride;
    double column_at_zero, columns_per_metre, last_column;
    double row_at_zero, rows_per_metre, last_row;
    double base, height_scale; /* metres, and metres for each unit of a sample */
    double smoothing, spread, normal_step;
} DioRelief;

static inline DioRelief dio_relief_of(const DioHeightfield *field, double normal_step) {
    double last_column = field->columns - 1;
    double last_row = field->rows - 1;
    return (DioRelief){.samples = field->samples,
                       .stride = dio_heightfield_stride(field),
                       .column_at_zero = (0.5 - field->origin.x / field->size) * last_column,
                       .columns_per_metre = last_column / field->size,
                       .last_column = last_column,
                       .row_at_zero = (0.5 + field->origin.z / field->size) * last_row,
                       .rows_per_metre = -last_row / field->size,
                       .last_row = last_row,
                       .base = field->origin.y,
                       .height_scale = field->max_height / UINT16_MAX,
                       .smoothing = field->smoothing,
                       .spread = field->spread * field->size / field->columns,
                       .normal_step = dio_max(normal_step, 0.0001)};
}

/* Along one axis: a sample's offset, and the share of the way to the next. */
typedef struct DioReliefStop {
    size_t offset;
    double share;
} DioReliefStop;

static inline DioReliefStop dio_relief_column(const DioRelief *relief, double x) {
    double at = dio_clamp(relief->column_at_zero + x * relief->columns_per_metre, 0, relief->last_column);
    return (DioReliefStop){(size_t)(int32_t)at, at - (int32_t)at};
}

static inline DioReliefStop dio_relief_row(const DioRelief *relief, double z) {
    double at = dio_clamp(relief->row_at_zero + z * relief->rows_per_metre, 0, relief->last_row);
    return (DioReliefStop){(size_t)(int32_t)at * relief->stride, at - (int32_t)at};
}

/* In a sample's units. */
static inline double dio_relief_blend(const DioRelief *relief, DioReliefStop column, DioReliefStop row) {
    const uint16_t *near = relief->samples + row.offset + column.offset;
    const uint16_t *far = near + relief->stride;
    double first = near[0] + (near[1] - near[0]) * column.share;
    return first + (far[0] + (far[1] - far[0]) * column.share - first) * row.share;
}

static inline double dio_relief_ground(const DioRelief *relief, double x, double z) {
    DioReliefStop column = dio_relief_column(relief, x);
    DioReliefStop row = dio_relief_row(relief, z);
    double here = dio_relief_blend(relief, column, row);
    double around = dio_relief_blend(relief, dio_relief_column(relief, x + relief->spread), row) +
                    dio_relief_blend(relief, dio_relief_column(relief, x - relief->spread), row) +
                    dio_relief_blend(relief, column, dio_relief_row(relief, z + relief->spread)) +
                    dio_relief_blend(relief, column, dio_relief_row(relief, z - relief->spread));
    return relief->base + relief->height_scale * (here + relief->smoothing * ((here + around) * 0.2 - here));
}

/* How far the unsmoothed surface falls for each metre along x, and along z. */
static inline DioVec2 dio_relief_fall(const DioRelief *relief, double x, double z) {
    DioReliefStop column = dio_relief_column(relief, x);
    DioReliefStop row = dio_relief_row(relief, z);
    double step = relief->normal_step;
    DioVec2 drop = {dio_relief_blend(relief, dio_relief_column(relief, x - step), row) -
                        dio_relief_blend(relief, dio_relief_column(relief, x + step), row),
                    dio_relief_blend(relief, column, dio_relief_row(relief, z - step)) -
                        dio_relief_blend(relief, column, dio_relief_row(relief, z + step))};
    return dio_scale(drop, relief->height_scale / (2 * step));
}

static inline DioVec3 dio_normal_of_fall(DioVec2 fall) {
    return dio_scale3((DioVec3){fall.x, 1, fall.y}, 1 / sqrt(1 + dio_dot(fall, fall)));
}

static inline DioVec3 dio_relief_normal(const DioRelief *relief, double x, double z) {
    return dio_normal_of_fall(dio_relief_fall(relief, x, z));
}

#endif
