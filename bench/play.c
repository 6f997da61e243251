/* A step of a terrain scene, with the player walking, against the same scene with nothing else in it. What is
 * fixed or at rest should cost nothing. */
#include "timing.h"

#include "kinds/terrain/kind.h"
#include "world/stagehand.h"

#include <diorama/diorama.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 200, MOVED = 1000 };

typedef struct Crowd {
    const char *name, *template;
    int count, steps_before;
} Crowd;

static const Crowd crowds[] = {
    {"the player alone", "<GameObject/>", 1, 50},
    {"fixed posts", "<static-part size='0.4 5 0.4'/>", 1000000, 50},
    {"crates at rest", "<dynamic-part profile='physics-crate'/>", 10000, 1000},
    {"balls that bounce", "<dynamic-part shape='sphere' restitution='1' pos='0 20 0'/>", 1000, 50},
    {"wanderers", "<NPC behavior='wander'/>", 1000, 50},
};

/* The median, in milliseconds; negative if it does not load. */
static double time_steps(const Crowd *crowd, double *first) {
    char text[512];
    snprintf(
        text, sizeof text,
        "<Scene><Terrain world-size='4000' max-height='100'/><SpawnGroup profile='physics-box' count='%d' "
        "region-min='-1990 0 -1990' region-max='1990 0 1990'>%s</SpawnGroup></Scene>",
        crowd->count, crowd->template);
    DioWorld *world = dio_world_load_memory("bench.xml", text, strlen(text), NULL, NULL);
    if (!world) return -1;
    double times[STEPS];
    for (int i = -crowd->steps_before; i < STEPS; i++) {
        dio_world_set_action(world, "forward", i >= 0);
        double start = now_ms();
        dio_world_step(world);
        if (i >= 0) times[i] = now_ms() - start;
        if (i == -crowd->steps_before) *first = now_ms() - start;
    }
    dio_world_destroy(world);
    qsort(times, STEPS, sizeof *times, compare_times);
    return times[STEPS / 2];
}

static DioVec3 orbit_of(int entity, int step) {
    int row = entity / 32;
    return (DioVec3){4.0 * (entity % 32) + cos(step * 0.1), 12, 4.0 * row + sin(step * 0.1)};
}

/* The median step in which each of a breed is moved, as by a script; negative if they cannot be spawned. */
static double time_moves(bool solid) {
    static const char text[] = "<Scene><Terrain world-size='400' max-height='10'/></Scene>";
    const DioBreed breed = {"Mote", .width = 0.5, .height = 0.5, .solid = solid};
    DioLoad load = {"bench.xml",
                    dio_file_in_memory(text, sizeof text - 1),
                    *DIO_LOAD_OPTIONS(.seed = 0),
                    &(DioReporter){0},
                    .breeds = &breed,
                    .breed_count = 1};
    DioWorld *world = dio_world_create(&dio_terrain_kind);
    const DioStagehand *hand = dio_terrain_kind.stagehand;
    bool ready = world && dio_terrain_kind.load(world, &load);
    int32_t entities[MOVED];
    for (int i = 0; ready && i < MOVED; i++) ready = !hand->spawn(world, 0, orbit_of(i, 0), &entities[i]);
    double times[STEPS] = {0};
    for (int step = 0; ready && step < STEPS; step++) {
        double start = now_ms();
        dio_world_step(world);
        for (int i = 0; i < MOVED; i++) hand->move(world, entities[i], orbit_of(i, step));
        times[step] = now_ms() - start;
    }
    dio_world_destroy(world);
    qsort(times, STEPS, sizeof *times, compare_times);
    return ready ? times[STEPS / 2] : -1;
}

int main(void) {
    double alone = 0;
    printf("%-20s %9s %14s %10s %8s\n", "Playing terrain", "count", "first step ms", "step ms", "ratio");
    for (const Crowd *crowd = crowds; crowd < crowds + sizeof crowds / sizeof *crowds; crowd++) {
        double first = 0;
        double step = time_steps(crowd, &first);
        if (step < 0) return 1;
        if (crowd == crowds) alone = step;
        printf("%-20s %9d %14.2f %10.4f %8.1f\n", crowd->name, crowd->count, first, step, step / alone);
    }
    for (int solid = 0; solid < 2; solid++) {
        double step = time_moves(solid);
        if (step < 0) return 1;
        printf("%-20s %9d %14s %10.4f %8.1f\n", solid ? "solids, each moved" : "entities, each moved", MOVED,
               "", step, step / alone);
    }
    return 0;
}
