/* Discs on the ground, by the million, and whether a point is in any of them. */
#ifndef DIO_KINDS_TERRAIN_SPAWN_CROWD_H
#define DIO_KINDS_TERRAIN_SPAWN_CROWD_H

#include "base/geometry.h"
#include "base/memory.h"

enum { DIO_CROWD_LAYERS = 48 };

/* Discs of about one size, in a hash table of square cells. */
typedef struct DioCrowdLayer {
    size_t planned;
    double reach, cells_per_metre;
    struct DioCrowdBucket *buckets;
    uint32_t bucket_count;
} DioCrowdLayer;

/* Empty when zeroed. Plan for every disc, open it, and then add them and ask. */
typedef struct DioCrowd {
    DioCrowdLayer layers[DIO_CROWD_LAYERS];
    DioCrowdLayer *used[DIO_CROWD_LAYERS];
    size_t used_count;
    DioVec2 origin;
    DIO_LIST(struct DioCrowdBucket) spare; /* for full buckets to overflow into */
    uint64_t detours;                      /* how often asking has had to look at one of those */
} DioCrowd;

void dio_crowd_plan(DioCrowd *crowd, double radius, size_t count);
bool dio_crowd_open(DioCrowd *crowd,
                    DioBox region); /* where they will be; this and the next fail with no memory */
bool dio_crowd_add(DioCrowd *crowd, DioVec2 centre, double radius);

/* Asking is in two steps, so that memory is fetched between them. Discs added meanwhile count. */
typedef struct DioCrowdProbe {
    float x, z;
    const struct DioCrowdBucket *buckets[4 * DIO_CROWD_LAYERS];
} DioCrowdProbe;
void dio_crowd_probe(const DioCrowd *crowd, DioVec2 point, DioCrowdProbe *probe);
bool dio_crowd_covers(DioCrowd *crowd, const DioCrowdProbe *probe);

void dio_crowd_release(DioCrowd *crowd);

#endif
