#include "kinds/terrain/spawn/crowd.h"

#include <stdlib.h>
#include <string.h>

enum { IN_A_BUCKET = 5, COUNT_BITS = 3, SMALLEST_POWER = -12 };

/* One cache line. */
typedef struct DioCrowdBucket {
    float x[IN_A_BUCKET], z[IN_A_BUCKET], squared_radius[IN_A_BUCKET];
    uint32_t state; /* how many it holds; and above that, the spare bucket with more, counted from 1 */
} DioCrowdBucket;

typedef struct Cells {
    uint32_t left, top, right, bottom;
} Cells;

static DioCrowdLayer *layer_for(DioCrowd *crowd, double radius) {
    int power = 0;
    (void)frexp(radius, &power);
    return &crowd->layers[dio_min_int(dio_max_int(power - SMALLEST_POWER, 0), DIO_CROWD_LAYERS - 1)];
}

void dio_crowd_plan(DioCrowd *crowd, double radius, size_t count) {
    if (!(radius > 0) || !count) return;
    DioCrowdLayer *layer = layer_for(crowd, radius);
    if (!layer->planned) crowd->used[crowd->used_count++] = layer;
    layer->planned += count;
    layer->reach = dio_max(layer->reach, radius);
}

/* Larger cells mean fewer to look in, but they must stay small where the discs gather in a part of the region. */
bool dio_crowd_open(DioCrowd *crowd, DioBox region) {
    DioVec2 size = dio_sub(region.max, region.min);
    crowd->origin = dio_box_centre(region);
    for (size_t i = 0; i < crowd->used_count; i++) {
        DioCrowdLayer *layer = crowd->used[i];
        double even = sqrt(size.x * size.y / (double)layer->planned);
        layer->cells_per_metre = 1 / dio_max(dio_clamp(even, 2 * layer->reach, 16 * layer->reach), 1e-6);
        layer->bucket_count = (uint32_t)(layer->planned / 2 + 1);
        layer->buckets = dio_alloc_pages(layer->bucket_count * sizeof(DioCrowdBucket));
        if (!layer->buckets) return false;
        memset(layer->buckets, 0, layer->bucket_count * sizeof(DioCrowdBucket));
    }
    return true;
}

static uint32_t cell_at(const DioCrowdLayer *layer, double metres) {
    const double shift = 0x1p30; /* so that truncating rounds down */
    return (uint32_t)(int64_t)dio_clamp(metres * layer->cells_per_metre + shift, 0, 2 * shift);
}

static Cells cells_near(const DioCrowdLayer *layer, DioVec2 point) {
    return (Cells){cell_at(layer, point.x - layer->reach), cell_at(layer, point.y - layer->reach),
                   cell_at(layer, point.x + layer->reach), cell_at(layer, point.y + layer->reach)};
}

static DioCrowdBucket *bucket_at(const DioCrowdLayer *layer, uint32_t column, uint32_t row) {
    uint32_t hash = column * 0x9E3779B1U + row * 0xC13FA9A9U;
    return &layer->buckets[(uint64_t)hash * layer->bucket_count >> 32];
}

bool dio_crowd_add(DioCrowd *crowd, DioVec2 centre, double radius) {
    if (!(radius > 0)) return true;
    const DioCrowdLayer *layer = layer_for(crowd, radius);
    centre = dio_sub(centre, crowd->origin);
    DioCrowdBucket *bucket = bucket_at(layer, cell_at(layer, centre.x), cell_at(layer, centre.y));
    if (bucket->state % (1 << COUNT_BITS) == IN_A_BUCKET) {
        if (!DIO_APPEND(crowd->spare, *bucket)) return false;
        *bucket = (DioCrowdBucket){.state = (uint32_t)crowd->spare.count << COUNT_BITS};
    }
    uint32_t slot = bucket->state++ % (1 << COUNT_BITS);
    bucket->x[slot] = (float)centre.x;
    bucket->z[slot] = (float)centre.y;
    bucket->squared_radius[slot] = (float)(radius * radius);
    return true;
}

/* Empty slots have no radius, so all are tested, without a branch. */
static bool bucket_covers(DioCrowd *crowd, const DioCrowdBucket *bucket, float x, float z) {
    for (;; crowd->detours++) {
        int covering = 0;
        for (int i = 0; i < IN_A_BUCKET; i++)
            covering |= (bucket->x[i] - x) * (bucket->x[i] - x) + (bucket->z[i] - z) * (bucket->z[i] - z) < bucket->squared_radius[i];
        if (covering || !(bucket->state >> COUNT_BITS)) return covering;
        bucket = &crowd->spare.items[(bucket->state >> COUNT_BITS) - 1];
    }
}

bool dio_crowd_covers(DioCrowd *crowd, DioVec2 point) {
    point = dio_sub(point, crowd->origin);
    for (size_t i = 0; i < crowd->used_count; i++) {
        Cells cells = cells_near(crowd->used[i], point);
        for (uint32_t row = cells.top; row <= cells.bottom; row++)
            for (uint32_t column = cells.left; column <= cells.right; column++)
                if (bucket_covers(crowd, bucket_at(crowd->used[i], column, row), (float)point.x, (float)point.y)) return true;
    }
    return false;
}

void dio_crowd_prefetch(const DioCrowd *crowd, DioVec2 point) {
    for (size_t i = 0; i < crowd->used_count; i++) {
        const DioCrowdLayer *layer = crowd->used[i];
        Cells cells = cells_near(layer, dio_sub(point, crowd->origin));
        __builtin_prefetch(bucket_at(layer, cells.left, cells.top));
        __builtin_prefetch(bucket_at(layer, cells.right, cells.top));
        __builtin_prefetch(bucket_at(layer, cells.left, cells.bottom));
        __builtin_prefetch(bucket_at(layer, cells.right, cells.bottom));
    }
}

void dio_crowd_release(DioCrowd *crowd) {
    for (size_t i = 0; i < crowd->used_count; i++) free(crowd->used[i]->buckets);
    free(crowd->spare.items);
    *crowd = (DioCrowd){0};
}
