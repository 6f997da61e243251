/* The ground's formulas for many places at once, in loops that a compiler turns into vectors. It gives the
 * bits that dio_relief_ground and dio_relief_normal do. */
#ifndef DIO_KINDS_TERRAIN_SPAWN_SOUNDING_H
#define DIO_KINDS_TERRAIN_SPAWN_SOUNDING_H

#include "kinds/terrain/spawn/tries.h"

/* Along each axis there are five stops; and nine of their crossings, in the shape of a plus, are blended. */
enum {
    HERE,
    SPREAD_AFTER,
    SPREAD_BEFORE,
    STEP_BEFORE,
    STEP_AFTER,
    STOPS,
    BLENDS = 2 * STOPS - 1,
    ALONG_Z = STOPS - 1
};

typedef struct Stops {
    uint32_t offset[STOPS][DIO_SLICE];
    double share[STOPS][DIO_SLICE];
} Stops;

typedef struct Slice {
    Stops columns, rows;
    size_t first, count;
} Slice;

static inline void find_stops(DioRelief relief, const double *restrict x, const double *restrict z,
                              size_t count, Stops *restrict columns, Stops *restrict rows) {
    const double shifts[STOPS] = {0, relief.spread, -relief.spread, -relief.normal_step, relief.normal_step};
    for (size_t stop = 0; stop < STOPS; stop++)
        for (size_t i = 0; i < count; i++) {
            DioReliefStop column = dio_relief_column(&relief, x[i] + shifts[stop]);
            DioReliefStop row = dio_relief_row(&relief, z[i] + shifts[stop]);
            columns->offset[stop][i] = column.offset;
            columns->share[stop][i] = column.share;
            rows->offset[stop][i] = row.offset;
            rows->share[stop][i] = row.share;
        }
}

static inline void blend_stops(const uint16_t *samples, const Stops *columns, size_t column,
                               const Stops *rows, size_t row, size_t count, double *restrict blends) {
    uint32_t near[DIO_SLICE];
    uint32_t far[DIO_SLICE];
    for (size_t i = 0; i < count; i++) {
        const uint16_t *sample = samples + columns->offset[column][i] + rows->offset[row][i];
        near[i] = dio_sample_pair(sample);
        far[i] = dio_sample_pair(sample + DIO_STRIP);
    }
    for (size_t i = 0; i < count; i++)
        blends[i] = dio_blend_pairs(near[i], far[i], columns->share[column][i], rows->share[row][i]);
}

static inline void fetch(const DioRelief *relief, const Slice *slice, size_t from, size_t to) {
    const bool spreads_further = relief->spread > relief->normal_step;
    const size_t before = spreads_further ? SPREAD_BEFORE : STEP_BEFORE;
    const size_t after = spreads_further ? SPREAD_AFTER : STEP_AFTER;
    for (size_t i = from; i < to && i < slice->count; i++) {
        const uint16_t *row = relief->samples + slice->rows.offset[HERE][i];
        const uint16_t *column = relief->samples + slice->columns.offset[HERE][i];
        dio_prefetch(row + slice->columns.offset[before][i]);
        dio_prefetch(row + slice->columns.offset[before][i] + DIO_STRIP);
        dio_prefetch(row + slice->columns.offset[after][i]);
        dio_prefetch(row + slice->columns.offset[after][i] + DIO_STRIP);
        dio_prefetch(column + slice->rows.offset[after][i]);
        dio_prefetch(column + slice->rows.offset[before][i] + DIO_STRIP);
    }
}

/* Memory costs as much as arithmetic here, so the next slice's is fetched a little at a time meanwhile. */
static inline void sound_slice(DioRelief relief, DioTries *tries, const Slice *slice, const Slice *next) {
    const size_t share = DIO_SLICE / (BLENDS - 1);
    const size_t first = slice->first;
    const size_t count = slice->count;
    double blends[BLENDS][DIO_SLICE];
    for (size_t blend = 0; blend < BLENDS; blend++) {
        fetch(&relief, next, blend * share, (blend + 1) * share);
        blend_stops(relief.samples, &slice->columns, blend < STOPS ? blend : HERE, &slice->rows,
                    blend < STOPS ? HERE : blend - ALONG_Z, count, blends[blend]);
    }
    for (size_t i = 0; i < count; i++) {
        DioVec3 normal = dio_relief_normal_of(
            &relief, (DioVec2){blends[STEP_BEFORE][i] - blends[STEP_AFTER][i],
                               blends[ALONG_Z + STEP_BEFORE][i] - blends[ALONG_Z + STEP_AFTER][i]});
        tries->normal_x[first + i] = (float)normal.x;
        tries->normal_y[first + i] = normal.y;
        tries->normal_z[first + i] = (float)normal.z;
        tries->height[first + i] =
            dio_relief_smoothed(&relief, blends[HERE][i],
                                blends[SPREAD_AFTER][i] + blends[SPREAD_BEFORE][i] +
                                    blends[ALONG_Z + SPREAD_AFTER][i] + blends[ALONG_Z + SPREAD_BEFORE][i]);
    }
}

static inline void sound_ground(DioRelief relief, DioTries *tries, size_t first, size_t count) {
    Slice slices[2];
    size_t done = 0;
    for (size_t turn = 0; turn == 0 || slices[(turn - 1) % 2].count; turn++) {
        Slice *next = &slices[turn % 2];
        next->first = first + done;
        next->count = count - done < DIO_SLICE ? count - done : DIO_SLICE;
        done += next->count;
        find_stops(relief, tries->x + next->first, tries->z + next->first, next->count, &next->columns,
                   &next->rows);
        if (turn == 0) fetch(&relief, next, 0, DIO_SLICE);
        if (turn > 0) sound_slice(relief, tries, &slices[(turn - 1) % 2], next);
    }
}

#endif
