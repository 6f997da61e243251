/* What the vector loops share. A lane is a column, so each store is a piece of a row. */
#ifndef DIO_SECTOR_VECTOR_KERNELS_H
#define DIO_SECTOR_VECTOR_KERNELS_H

#include "kinds/sector/render/vector/arithmetic.h"

void dio_vector_plan_columns(DioColumns *columns, const DioCover *cover, const DioWallJob *job);
void dio_vector_columns(const DioTarget *target, const DioCover *cover, const DioColumns *columns,
                        const DioLook *look, DioHoles holes);
void dio_vector_flat(const DioTarget *target, const DioCover *cover, const DioFlatJob *job);
void dio_vector_slope(const DioTarget *target, const DioCover *cover, const DioPlaneJob *job);
void dio_vector_plane(const DioTarget *target, const DioCover *cover, const DioPlaneJob *job);
void dio_vector_nearness(const DioTarget *target, const DioCover *cover, DioRamp nearness);
void dio_vector_thing(const DioTarget *target, DioRect area, const DioPlaneJob *job, DioThingPass pass);

typedef enum Shading { PLAIN, EVEN, MAPPED } Shading; /* always a constant, so each gets its own loop */

/* For each group of eight columns, the rows that any of them cover and the rows that all do. */
typedef struct Reach {
    alignas(32) int32_t any_top[DIO_GROUPS];
    int32_t any_bottom[DIO_GROUPS], all_top[DIO_GROUPS], all_bottom[DIO_GROUPS];
    int32_t top, bottom;
} Reach;

/* The groups that some rows touch, and those they fill, as bits. */
typedef struct Groups {
    unsigned touched, filled;
} Groups;

static inline void measure_reach(Reach *reach, const DioCover *cover) {
    for (int i = 0; i < DIO_GROUPS; i += 8) {
        store(reach->any_top + i, ints(0));
        store(reach->any_bottom + i, ints(0));
        store(reach->all_top + i, ints(0));
        store(reach->all_bottom + i, ints(0));
    }
    reach->top = DIO_PAST_LAST_ROW;
    reach->bottom = 0;
    for (int32_t x = dio_block_start(cover->x0); x < cover->x1; x += DIO_BLOCK) {
        int32_t group = x / DIO_BLOCK;
        reach->any_top[group] = least(load(cover->top + x));
        reach->all_top[group] = greatest(load(cover->top + x));
        reach->all_bottom[group] = least(load(cover->bottom + x));
        reach->any_bottom[group] = greatest(load(cover->bottom + x));
        reach->top = dio_min_int(reach->top, reach->any_top[group]);
        reach->bottom = dio_max_int(reach->bottom, reach->any_bottom[group]);
    }
}

DIO_INLINE Groups groups_in(const Reach *reach, int32_t y0, int32_t y1) {
    Groups groups = {0};
    for (int i = 0; i < DIO_GROUPS; i += 8) {
        groups.touched |= signs(both(greater(ints(y1), load(reach->any_top + i)),
                                     greater(load(reach->any_bottom + i), ints(y0))))
                          << i;
        groups.filled |= signs(both(greater(ints(y0 + 1), load(reach->all_top + i)),
                                    greater(load(reach->all_bottom + i), ints(y1 - 1))))
                         << i;
    }
    return groups;
}

DIO_INLINE int32_t first_group(unsigned groups) {
    return __builtin_ctz(groups);
}
DIO_INLINE int32_t group_past_last(unsigned groups) {
    return 32 - __builtin_clz(groups);
}

/* Surfaces come in no order that the processor can foresee, so each block asks for its share of the next
 * tile: two blocks lie in the same cache lines, and each takes half of the rows. The address may be past the
 * frame. */
DIO_INLINE void look_ahead(const DioTarget *target, const uint32_t *block, size_t group) {
    uintptr_t row =
        (uintptr_t)block +
        sizeof *block * (uintptr_t)(target->ahead + (ptrdiff_t)(group % 2) * DIO_BLOCK / 2 * target->stride);
    for (uintptr_t i = 0; i < DIO_BLOCK / 2; i++)
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        __builtin_prefetch((const void *)(row + i * sizeof *block * (uintptr_t)target->stride), 0, 2);
}

DIO_INLINE Ints covered(const DioCover *cover, int32_t x, int32_t y) {
    return within(ints(y), load(cover->top + x), load(cover->bottom + x));
}

DIO_INLINE void store_covered(uint32_t *row, const DioCover *cover, Groups band, int32_t group, int32_t y,
                              Ints pixel) {
    int32_t x = group * DIO_BLOCK;
    if (band.filled >> group & 1) {
        store(row + x, pixel);
    } else {
        store_where(row + x, covered(cover, x, y), pixel);
    }
}

#endif
