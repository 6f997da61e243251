/* Gives the places that are tried to instances in turn. Batches of them go through three stages, which in a
 * large group run at once: surveying, settling and posing. */
#include "base/pool.h"
#include "kinds/terrain/spawn/tries.h"

#include <stdlib.h>

enum { PROBES = 16, LEAST_BATCH = 64, WORTH_A_THREAD = 8 * DIO_MOST_TRIES };
enum { HOPELESS = 10 * 1000 * 1000 }; /* places refused in a row */

typedef struct Settler {
    const DioSpawnRule *rule;
    DioSpawned spawned;
    size_t settled;            /* instances made or dropped */
    uint32_t failures, in_row; /* of this instance; and since the last success */
    bool failed;
} Settler;

static uint32_t choose_template(const DioSpawnRule *rule, uint32_t state, size_t turn) {
    if (rule->takes_turns) return (uint32_t)(turn % rule->template_count);
    double mark = dio_draw_at(state, 0) * rule->templates[rule->template_count - 1].weight;
    uint32_t first = 0;
    for (uint32_t left = rule->template_count; left > 1; left -= left / 2)
        first += rule->templates[first + left / 2 - 1].weight <= mark ? left / 2 : 0;
    return first;
}

static inline void count_refusal(Settler *settler, size_t refusal) {
    bool hopeless = ++settler->in_row == HOPELESS;
    if (++settler->failures < settler->rule->attempts && !hopeless) return;
    size_t dropped = hopeless ? settler->rule->asked - settler->settled : 1;
    settler->spawned.dropped[refusal] += dropped;
    settler->settled += dropped;
    settler->failures = 0;
}

static void move_try(DioTries *tries, size_t from, size_t to) {
    tries->x[to] = tries->x[from];
    tries->z[to] = tries->z[from];
    tries->height[to] = tries->height[from];
    tries->normal_x[to] = tries->normal_x[from];
    tries->normal_y[to] = tries->normal_y[from];
    tries->normal_z[to] = tries->normal_z[from];
    tries->state[to] = tries->state[from];
}

/* Moves those that are taken to the front, and counts them. */
static size_t take_places(Settler *settler, DioTries *tries) {
    const DioSpawnRule rule = *settler->rule;
    uint32_t *choices = settler->spawned.choices ? settler->spawned.choices + settler->spawned.count : NULL;
    size_t taken = 0;
    DioCrowdProbe probes[PROBES];
    for (size_t i = 0, probed = 0, count = tries->count; i < count && settler->settled < rule.asked; i++) {
        size_t refusal = tries->refusal[i];
        for (; rule.crowd && probed < count && probed < i + PROBES; probed++)
            if (tries->refusal[probed] == DIO_NOT_REFUSED)
                dio_crowd_probe(rule.crowd, (DioVec2){tries->x[probed], tries->z[probed]},
                                &probes[probed % PROBES]);
        if (rule.crowd && refusal == DIO_NOT_REFUSED && dio_crowd_covers(rule.crowd, &probes[i % PROBES]))
            refusal = DIO_REFUSED_SPACING;
        if (refusal != DIO_NOT_REFUSED) {
            count_refusal(settler, refusal);
            continue;
        }
        if (rule.crowd)
            settler->failed |= !dio_crowd_add(rule.crowd, (DioVec2){tries->x[i], tries->z[i]}, rule.spacing);
        if (choices) choices[taken] = choose_template(&rule, tries->state[i], settler->settled);
        if (taken != i) move_try(tries, i, taken);
        taken++;
        settler->settled++;
        settler->failures = settler->in_row = 0;
    }
    return taken;
}

static void spend(DioSpawned *spawned, uint64_t tries) {
    spawned->tries_left -= tries < spawned->tries_left ? tries : spawned->tries_left;
}

/* Leaves in `tries` only those that are taken. */
static void settle(Settler *shared, DioTries *tries) {
    Settler settler = *shared; /* so that the threads write to no cache line in common */
    DioCrowd *crowd = settler.rule->crowd;
    size_t taken = take_places(&settler, tries);
    spend(&settler.spawned, tries->count + (crowd ? crowd->detours / 4 : 0));
    if (crowd) crowd->detours = 0;
    tries->count = taken;
    settler.spawned.count += taken;
    *shared = settler;
}

enum { SETTLING, SURVEYING, POSING, STAGES }; /* the longest first */

typedef struct Pipeline {
    DioSurveyor surveyor;
    Settler settler;
    const DioSpawned *spawned;
    DioTries *tries[STAGES];
    size_t batch, posed;
} Pipeline;

static void pose(Pipeline *pipeline, const DioTries *tries) {
    const DioSpawned *spawned = pipeline->spawned;
    for (size_t first = 0, at = pipeline->posed; first < tries->count; first += DIO_SLICE, at += DIO_SLICE)
        dio_pose_tries(pipeline->surveyor.rule, tries, first,
                       tries->count - first < DIO_SLICE ? tries->count - first : DIO_SLICE,
                       spawned->choices ? spawned->choices + at : NULL, spawned->poses + at);
    pipeline->posed += tries->count;
}

static void run_stage(void *context, size_t stage, uint32_t thread) {
    Pipeline *pipeline = context;
    (void)thread;
    if (stage == SURVEYING) dio_survey(&pipeline->surveyor, pipeline->tries[stage], pipeline->batch);
    if (stage == SETTLING) settle(&pipeline->settler, pipeline->tries[stage]);
    if (stage == POSING) pose(pipeline, pipeline->tries[stage]);
}

static void run(Pipeline *pipeline, DioPool *pool, DioTries *room) {
    const Settler *settler = &pipeline->settler;
    DioTries **tries = pipeline->tries;
    for (size_t stage = 0; stage < STAGES; stage++) (tries[stage] = room + stage)->count = 0;
    while (!settler->failed && settler->settled < settler->rule->asked && settler->spawned.tries_left) {
        size_t wanted = settler->rule->asked - settler->settled + settler->failures + LEAST_BATCH;
        pipeline->batch = wanted < DIO_MOST_TRIES ? wanted : DIO_MOST_TRIES;
        if (pool) dio_pool_run(pool, STAGES, run_stage, pipeline);
        for (size_t stage = 0; !pool && stage < STAGES; stage++) run_stage(pipeline, stage, 0);
        DioTries *done = tries[POSING];
        tries[POSING] = tries[SETTLING];
        tries[SETTLING] = tries[SURVEYING];
        tries[SURVEYING] = done;
    }
    pose(pipeline, tries[POSING]);
}

bool dio_spawn(const DioSpawnRule *rule, DioSpawned *spawned) {
    DioTries *tries = malloc(STAGES * sizeof *tries);
    Pipeline pipeline = {.settler = {rule, *spawned}, spawned};
    bool threaded = rule->asked >= WORTH_A_THREAD && rule->thread_count != 1;
    DioPool *pool = threaded ? dio_pool_create(2) : NULL;
    uint64_t tried = 0;
    bool started =
        tries && (pool || !threaded) && dio_surveyor_start(&pipeline.surveyor, rule, tries, &tried);
    spend(&pipeline.settler.spawned, tried);
    if (started) run(&pipeline, pool, tries);
    *spawned = pipeline.settler.spawned;
    dio_pool_destroy(pool);
    free(pipeline.surveyor.centres);
    free(tries);
    return started && !pipeline.settler.failed;
}
