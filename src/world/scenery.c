#include "world/scenery.h"

#include "base/random.h"

#include <time.h>

/* Two sceneries at one address were made at different times. */
uint64_t dio_scenery_fresh_id(const DioScenery *scenery) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return dio_random_bits(&(DioRandom){(uintptr_t)scenery}) + (uint64_t)now.tv_sec * 1000000000U +
           (uint64_t)now.tv_nsec;
}
