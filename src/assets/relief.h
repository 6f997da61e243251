/* A heightfield's formulas, made ready for sampling it many times. */
#ifndef DIO_ASSETS_RELIEF_H
#define DIO_ASSETS_RELIEF_H

#include "assets/heightfield.h"

/* Samples lie in strips of eight columns, row after row, so that those round a point share cache lines. A
 * strip's last column is the next one's first, and its last row is repeated: a sample's neighbours are always
 * at hand. */
enum { DIO_STRIP = 8 };

typedef struct DioRelief {
    const uint16_t *samples;
    uint32_t strip_length;
    double column_at_zero, columns_per_metre, last_column;
    double row_at_zero, rows_per_metre, last_row;
    double base, height_scale; /* metres, and metres for each unit of a sample */
    double smoothing, spread, normal_step;
} DioRelief;

static inline DioRelief dio_relief_of(const DioHeightfield *field, double normal_step) {
    double last_column = field->columns - 1;
    double last_row = field->rows - 1;
    return (DioRelief){.samples = field->samples,
                       .strip_length = (field->rows + 1) * DIO_STRIP,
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
    uint32_t offset;
    double share;
} DioReliefStop;

/* These two take a place in samples, within the heightfield, and the next two one in metres. */
static inline DioReliefStop dio_relief_column_at(const DioRelief *relief, double at) {
    uint32_t column = (uint32_t)(int32_t)at;
    uint32_t strip = column * 18725 >> 17; /* divides by seven, in a way that vectors can */
    return (DioReliefStop){strip * (relief->strip_length - (DIO_STRIP - 1)) + column, at - (int32_t)at};
}

static inline DioReliefStop dio_relief_row_at(double at) {
    return (DioReliefStop){(uint32_t)(int32_t)at * DIO_STRIP, at - (int32_t)at};
}

static inline DioReliefStop dio_relief_column(const DioRelief *relief, double x) {
    return dio_relief_column_at(
        relief, dio_clamp(relief->column_at_zero + x * relief->columns_per_metre, 0, relief->last_column));
}

static inline DioReliefStop dio_relief_row(const DioRelief *relief, double z) {
    return dio_relief_row_at(
        dio_clamp(relief->row_at_zero + z * relief->rows_per_metre, 0, relief->last_row));
}

/* A sample and the one to its right. */
static inline uint32_t dio_sample_pair(const uint16_t *sample) {
    return sample[0] | (uint32_t)sample[1] << 16;
}

static inline double dio_blend_pairs(uint32_t near, uint32_t far, double across, double down) {
    double first = (int32_t)(near & 0xFFFF) + ((int32_t)(near >> 16) - (int32_t)(near & 0xFFFF)) * across;
    double second = (int32_t)(far & 0xFFFF) + ((int32_t)(far >> 16) - (int32_t)(far & 0xFFFF)) * across;
    return first + (second - first) * down;
}

/* In a sample's units. */
static inline double dio_relief_blend(const DioRelief *relief, DioReliefStop column, DioReliefStop row) {
    const uint16_t *sample = relief->samples + row.offset + column.offset;
    return dio_blend_pairs(dio_sample_pair(sample), dio_sample_pair(sample + DIO_STRIP), column.share,
                           row.share);
}

/* From the blend at a point, and the sum of the four at `spread` round it. */
static inline double dio_relief_smoothed(const DioRelief *relief, double here, double around) {
    return relief->base + relief->height_scale * (here + relief->smoothing * ((here + around) * 0.2 - here));
}

static inline double dio_relief_ground(const DioRelief *relief, double x, double z) {
    DioReliefStop column = dio_relief_column(relief, x);
    DioReliefStop row = dio_relief_row(relief, z);
    return dio_relief_smoothed(
        relief, dio_relief_blend(relief, column, row),
        dio_relief_blend(relief, dio_relief_column(relief, x + relief->spread), row) +
            dio_relief_blend(relief, dio_relief_column(relief, x - relief->spread), row) +
            dio_relief_blend(relief, column, dio_relief_row(relief, z + relief->spread)) +
            dio_relief_blend(relief, column, dio_relief_row(relief, z - relief->spread)));
}

/* From how far a surface falls for each metre along x, and along z. */
static inline DioVec3 dio_normal_of_fall(DioVec2 fall) {
    return dio_scale3((DioVec3){fall.x, 1, fall.y}, 1 / sqrt(1 + dio_dot(fall, fall)));
}

/* From how far the blends drop, over `normal_step` each way. */
static inline DioVec3 dio_relief_normal_of(const DioRelief *relief, DioVec2 drop) {
    return dio_normal_of_fall(dio_scale(drop, relief->height_scale / (2 * relief->normal_step)));
}

static inline DioVec3 dio_relief_normal(const DioRelief *relief, double x, double z) {
    DioReliefStop column = dio_relief_column(relief, x);
    DioReliefStop row = dio_relief_row(relief, z);
    double step = relief->normal_step;
    return dio_relief_normal_of(
        relief, (DioVec2){dio_relief_blend(relief, dio_relief_column(relief, x - step), row) -
                              dio_relief_blend(relief, dio_relief_column(relief, x + step), row),
                          dio_relief_blend(relief, column, dio_relief_row(relief, z - step)) -
                              dio_relief_blend(relief, column, dio_relief_row(relief, z + step))});
}

#endif
