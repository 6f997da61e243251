/* Events for what enters and leaves sensors. */
#include "kinds/terrain/play/state.h"

#include <stdlib.h>

/* A spawned sensor may be no entity. It then notices only the player, in whose name it speaks. */
static void note(int32_t sensor, int32_t visitor, void *context) {
    DioTerrainPlay *play = context;
    if (sensor == DIO_NONE && visitor != play->world->player) return;
    (void)DIO_APPEND(play->sensed,
                     (uint64_t)(sensor == DIO_NONE ? visitor : sensor) << 32 | (uint32_t)visitor);
}

static int compare_pairs(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static void tell_of_those_missing(DioWorld *world, const DioSensed *pairs, const DioSensed *from,
                                  const char *event) {
    size_t other = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        while (other < from->count && from->items[other] < pairs->items[i]) other++;
        if (other < from->count && from->items[other] == pairs->items[i]) {
            other++;
        } else {
            dio_world_emit(world, (int32_t)(pairs->items[i] >> 32), event);
        }
    }
}

void dio_sensors_step(DioTerrainPlay *play) {
    DioSensed spare = play->sensed_before;
    play->sensed_before = play->sensed;
    play->sensed = spare;
    play->sensed.count = 0;
    dio_dynamics_each_sensed(play->dynamics, note, play);
    if (play->sensed.count) qsort(play->sensed.items, play->sensed.count, sizeof(uint64_t), compare_pairs);
    tell_of_those_missing(play->world, &play->sensed_before, &play->sensed, "exit");
    tell_of_those_missing(play->world, &play->sensed, &play->sensed_before, "enter");
}
