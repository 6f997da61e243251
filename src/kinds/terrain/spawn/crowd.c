#include "kinds/terrain/spawn/crowd.h"

#include <stdlib.h>
#include <string.h>

enum { IN_A_BUCKET = 4, COUNT_BITS = 3, SMALLEST_POWER = -12 };

/* One cache line. */
typedef struct DioCrowdBucket {
    float x[IN_A_BUCKET], z[IN_A_BUCKET], squared_radius[IN_A_BUCKET];
    uint32_t state; /* how many it holds; and above that, the spare bucket with more, counted from 1 */
    uint32_t unused[3];
} DioCrowdBucket;

static DioCrowdLayer *layer_for(DioCrowd *crowd, double radius) {
    uint64_t bits = 0;
    memcpy(&bits, &radius, sizeof bits);
    int32_t power = (int32_t)(bits >> 52) - 1023;
    return &crowd->layers[dio_min_int(dio_max_int(power - SMALLEST_POWER, 0), DIO_CROWD_LAYERS - 1)];
}

void dio_crowd_plan(DioCrowd *crowd, double radius, size_t count) {
    if (!(radius > 0) || !count) return;
    DioCrowdLayer *layer = layer_for(crowd, radius);
    if (!layer->planned) crowd->used[crowd->used_count++] = layer;
    layer->planned += count;
    layer->reach = dio_max(layer->reach, radius);
}

/* A disc reaches into at most two cells each way. Larger cells mean fewer to look in, but they must stay
 * small where the discs gather in a part of the region. */
bool dio_crowd_open(DioCrowd *crowd, DioBox region) {
    DioVec2 size = dio_sub(region.max, region.min);
    crowd->origin = dio_box_centre(region);
    for (size_t i = 0; i < crowd->used_count; i++) {
        DioCrowdLayer *layer = crowd->used[i];
        double even = sqrt(2 * size.x * size.y / (double)layer->planned);
        layer->cells_per_metre = 1 / dio_max(dio_clamp(even, 2.001 * layer->reach, 16 * layer->reach), 1e-6);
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

void dio_crowd_probe(const DioCrowd *crowd, DioVec2 point, DioCrowdProbe *probe) {
    point = dio_sub(point, crowd->origin);
    probe->x = (float)point.x;
    probe->z = (float)point.y;
    for (size_t i = 0; i < crowd->used_count; i++) {
        const DioCrowdLayer layer = *crowd->used[i];
        uint32_t columns[] = {cell_at(&layer, point.x - layer.reach), cell_at(&layer, point.x + layer.reach)};
        uint32_t rows[] = {cell_at(&layer, point.y - layer.reach), cell_at(&layer, point.y + layer.reach)};
        for (size_t corner = 0; corner < 4; corner++)
            dio_prefetch(probe->buckets[4 * i + corner] =
                             bucket_at(&layer, columns[corner % 2], rows[corner / 2]));
    }
}

/* Empty slots have no radius, so all are tested, without a branch. */
static inline void test_bucket(const DioCrowdBucket *bucket, float x, float z,
                               int32_t covering[IN_A_BUCKET]) {
#pragma omp simd
    for (int i = 0; i < IN_A_BUCKET; i++)
        covering[i] |= -((bucket->x[i] - x) * (bucket->x[i] - x) + (bucket->z[i] - z) * (bucket->z[i] - z) <
                         bucket->squared_radius[i]);
}

static inline bool any_of(const int32_t covering[IN_A_BUCKET]) {
    return covering[0] | covering[1] | covering[2] | covering[3];
}

bool dio_crowd_covers(DioCrowd *crowd, const DioCrowdProbe *probe) {
    int32_t covering[IN_A_BUCKET] = {0};
    uint32_t states = 0;
    for (size_t i = 0; i < 4 * crowd->used_count; i++) {
        test_bucket(probe->buckets[i], probe->x, probe->z, covering);
        states |= probe->buckets[i]->state;
    }
    for (size_t i = 0; states >> COUNT_BITS && i < 4 * crowd->used_count; i++)
        for (uint32_t more = probe->buckets[i]->state >> COUNT_BITS; more && !any_of(covering);
             crowd->detours++) {
            test_bucket(&crowd->spare.items[more - 1], probe->x, probe->z, covering);
            more = crowd->spare.items[more - 1].state >> COUNT_BITS;
        }
    return any_of(covering);
}

void dio_crowd_release(DioCrowd *crowd) {
    for (size_t i = 0; i < crowd->used_count; i++) free(crowd->used[i]->buckets);
    free(crowd->spare.items);
    *crowd = (DioCrowd){0};
}
