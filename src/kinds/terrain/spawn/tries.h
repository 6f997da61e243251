/* Places tried for a group, in the order drawn. Each property has an array, so that loops over them use
 * vectors. */
#ifndef DIO_KINDS_TERRAIN_SPAWN_TRIES_H
#define DIO_KINDS_TERRAIN_SPAWN_TRIES_H

#include "assets/relief.h"
#include "kinds/terrain/spawn/spawn.h"

/* The odd room keeps the arrays from falling on the same sets of the cache. */
enum {
    DIO_MOST_TRIES = 8192,
    DIO_WIDEST_WINDOW = 512,
    DIO_TRY_ROOM = DIO_MOST_TRIES + DIO_WIDEST_WINDOW + 16
};
enum { DIO_SLICE = 32 }; /* as many as are worked on at once */

typedef struct DioTries {
    double x[DIO_TRY_ROOM], z[DIO_TRY_ROOM], height[DIO_TRY_ROOM], normal_y[DIO_TRY_ROOM];
    float normal_x[DIO_TRY_ROOM], normal_z[DIO_TRY_ROOM];
    uint32_t state[DIO_TRY_ROOM]; /* of the generator, after the draws for the place */
    uint8_t refusal[DIO_TRY_ROOM];
    size_t count;
} DioTries;

/* Sets the height and the normal at these places. */
typedef void DioSounder(const DioRelief *relief, DioTries *tries, size_t first, size_t count);
DioSounder dio_sound_ground, dio_sound_ground_wide; /* the same code; the second is built for AVX2 or NEON */

/* Draws places, and refuses them by each rule but spacing. */
typedef struct DioSurveyor {
    const DioSpawnRule *rule;
    DioRelief relief;
    DioSounder *sound;
    DioVec2 *centres; /* of clusters; the owner frees them */
    uint32_t state, place_draws, instance_draws;
    int32_t mood; /* how many of the latest places passed, less how many did not */
    uint32_t window;
} DioSurveyor;

/* False when out of memory. `tries` is used for choosing centres, and `tried` counts that work. */
bool dio_surveyor_start(DioSurveyor *surveyor, const DioSpawnRule *rule, DioTries *tries, uint64_t *tried);
void dio_survey(DioSurveyor *surveyor, DioTries *tries, size_t at_least);

/* The cosine and sine of `share` of half a turn, to a float's precision, and alike on every machine. */
static inline void dio_half_turn(float share, float *cosine, float *sine) {
    float x = (share - 0.5F) * (float)DIO_PI;
    float s = x * x;
    *cosine = -x * (1 - s * (1.F / 6 - s * (1.F / 120 -
                                            s * (1.F / 5040 - s * (1.F / 362880 - s * (1.F / 39916800.F))))));
    *sine =
        1 - s * (0.5F - s * (1.F / 24 - s * (1.F / 720 - s * (1.F / 40320 - s * (1.F / 3628800 -
                                                                                 s * (1.F / 479001600.F))))));
}

/* poses.c. Writes a pose for each of the tries from `first`, up to a slice of them. */
void dio_pose_tries(const DioSpawnRule *given, const DioTries *tries, size_t first, size_t count,
                    const uint32_t *choices, DioPose *poses);

#endif
