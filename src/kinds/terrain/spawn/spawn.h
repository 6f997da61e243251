/* Scattering one group by its rule. What is drawn from the generator, and in what order, is part of the
 * format. */
#ifndef DIO_KINDS_TERRAIN_SPAWN_SPAWN_H
#define DIO_KINDS_TERRAIN_SPAWN_SPAWN_H

#include "base/box_tree.h"
#include "base/simd.h"
#include "kinds/terrain/grown/village.h"
#include "kinds/terrain/spawn/crowd.h"
#include "world/scenery.h"

/* Mulberry32. Its state only counts, so a draw can be had without those before it. */
#define DIO_DRAW_STEP 0x6D2B79F5U
static inline double dio_draw_at(uint32_t state, uint32_t draws_ahead) {
    uint32_t bits = state + (draws_ahead + 1) * DIO_DRAW_STEP;
    bits = (bits ^ bits >> 15) * (bits | 1);
    bits ^= bits + (bits ^ bits >> 7) * (bits | 61);
    return (int32_t)((bits ^ bits >> 14) - 0x80000000U) * 0x1p-32 +
           0.5; /* vectors convert only signed numbers */
}

typedef enum DioRefusal {
    DIO_REFUSED_SLOPE,
    DIO_REFUSED_WATER,
    DIO_REFUSED_HEIGHT,
    DIO_REFUSED_MASK,
    DIO_REFUSED_EXCLUSION,
    DIO_REFUSED_VILLAGE,
    DIO_REFUSED_REGION,
    DIO_REFUSED_SPACING,
    DIO_NOT_REFUSED
} DioRefusal;

typedef struct DioSpawnTemplate {
    DioTransform transform;
    double base;   /* the height of its model's lowest point; 0 if it is not lifted */
    double weight; /* with those before it */
} DioSpawnTemplate;

/* A rectangle, grown on all sides. */
typedef struct DioKeepOut {
    DioBox box;
    double margin;
} DioKeepOut;

typedef struct DioKeepOuts {
    const DioKeepOut *items;
    size_t count;
    const DioBoxTree *tree; /* NULL with none */
} DioKeepOuts;

#define DIO_SHORE 0.45 /* ground this far above water is still wet */

typedef struct DioSpawnRule {
    const DioHeightfield *ground;
    uint32_t state; /* of the generator, after any draw for the count */
    size_t asked;
    uint32_t attempts;
    DioVec2 from, to; /* the region's corners, in x and z, as written */
    double normal_step, least_upness;
    const DioWater *waters; /* to keep out of */
    uint32_t water_count;

    const DioSpawnTemplate *templates;
    uint32_t template_count;
    bool takes_turns, aligns, turns;
    double y_offset, least_scale, greatest_scale;
    const double *scales;     /* to choose from, if there are any */
    const DioVec2 *half_yaws; /* the same; the cosine and sine of half of each */
    size_t scale_count, yaw_count;

    /* These only thin out the places that the rest would give, so using one moves nothing that it leaves. */
    double most_upness, lowest, highest;
    const DioHeightfield *mask; /* from 0 to 1; may be NULL */
    const DioKeepOut *keep_outs;
    const DioBoxTree *keep_out_tree; /* may be NULL */
    DioVillage *const *villages;
    size_t village_count;
    DioCrowd *crowd; /* opened; may be NULL */
    double spacing;  /* each instance adds a disc of this radius to it */

    size_t cluster_count;
    double cluster_radius;

    /* Neither changes the result. */
    DioSimd simd;
    uint32_t thread_count;
} DioSpawnRule;

typedef struct DioSpawned {
    DioPose *poses;    /* with room for all that are asked, as has the next */
    uint32_t *choices; /* may be NULL */
    size_t count;
    size_t dropped[DIO_NOT_REFUSED]; /* by what refused the last place tried */
    uint64_t tries_left;             /* it stops when they run out */
} DioSpawned;

bool dio_spawn(const DioSpawnRule *rule, DioSpawned *spawned); /* false when out of memory */

#endif
