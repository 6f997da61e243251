/* A step of a terrain scene, with the player walking, against the same scene with nothing else in it. What is
 * fixed or at rest should cost nothing. */
#include "timing.h"

#include <diorama/diorama.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 200 };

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
    return 0;
}
