/* One update of many animators, beside the usual design: a hash map of states in every entity.
 *
 * Each entity has "idle" (2 frames at 8 a second) and "walk" (4 at 12), a transition each way and one frame
 * event. The step is 1/60, and all switch state every 60 updates. Times are the thread's own. */
#include "base/names.h"
#include "timing.h"

#include <diorama/animation.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STEP (1.0 / 60)
enum { PERIOD = 60, SAMPLES = 600, RUNS = 5 };

typedef struct Game {
    bool moving;
    size_t footsteps;
} Game;

static bool is_moving(uint64_t entity, void *game) {
    (void)entity;
    return ((Game *)game)->moving;
}

static bool is_still(uint64_t entity, void *game) {
    (void)entity;
    return !((Game *)game)->moving;
}

static void hear(const DioAnimationEvent *event, void *game) {
    ((Game *)game)->footsteps += event->type == DIO_ANIMATION_FRAME;
}

static const DioRectangle frames[] = {{0, 0, 64, 64},   {64, 0, 64, 64},  {128, 0, 64, 64},
                                      {192, 0, 64, 64}, {256, 0, 64, 64}, {320, 0, 64, 64}};
static const DioFrameEvent footstep = {3, "step"};

/* The baseline. Entities lie in one array and share their clips; each owns a map from names to its states,
 * which own their transitions, and finds its current state there once an update. It keeps no queue, reports
 * no entries or exits, and does not catch up on frames that a long step skips. */
typedef struct PlainClip {
    const DioRectangle *frames;
    uint32_t frame_count;
    float fps;
} PlainClip;

typedef struct PlainTransition {
    char target[32];
    DioCondition *condition;
    void *user;
    float blend_time;
} PlainTransition;

typedef struct PlainState {
    char name[32];
    const PlainClip *clip;
    float speed;
    PlainTransition *transitions;
    size_t transition_count;
} PlainState;

typedef struct PlainEntity {
    DioNames state_of_name;
    PlainState *states;
    char current[32], previous[32];
    float time, blend_weight, blend_time, scale;
    bool paused;
    uint32_t frame;
    const DioFrameEvent *events;
    size_t event_count;
    DioAnimationListener *listener;
    void *user;
} PlainEntity;

static bool make_plain(PlainEntity *entity, Game *game) {
    static const PlainClip clips[] = {{frames, 2, 8}, {frames + 2, 4, 12}};
    *entity = (PlainEntity){.states = calloc(2, sizeof(PlainState)),
                            .current = "idle",
                            .blend_weight = 1,
                            .scale = 1,
                            .events = &footstep,
                            .event_count = 1,
                            .listener = hear,
                            .user = game};
    for (int i = 0; entity->states && i < 2; i++) {
        PlainState *state = &entity->states[i];
        *state = (PlainState){"", &clips[i], 1, malloc(sizeof(PlainTransition)), 1};
        memcpy(state->name, i ? "walk" : "idle", 5);
        if (!state->transitions || !dio_names_set(&entity->state_of_name, state->name, i)) return false;
        *state->transitions = i ? (PlainTransition){"idle", is_still, game, 0.1F}
                                : (PlainTransition){"walk", is_moving, game, 0.1F};
    }
    return entity->states != NULL;
}

static void release_plain(PlainEntity *entity) {
    for (int i = 0; entity->states && i < 2; i++) free(entity->states[i].transitions);
    free(entity->states);
    dio_names_release(&entity->state_of_name);
}

static void update_plain(PlainEntity *entity, uint64_t number, float seconds) {
    if (entity->paused) return;
    const PlainState *state = &entity->states[dio_names_find(&entity->state_of_name, entity->current)];
    for (size_t i = 0; i < state->transition_count; i++) {
        const PlainTransition *transition = &state->transitions[i];
        if (!transition->condition(number, transition->user)) continue;
        memcpy(entity->previous, entity->current, sizeof entity->current);
        memcpy(entity->current, transition->target, sizeof entity->current);
        entity->time = entity->blend_weight = 0;
        entity->blend_time = transition->blend_time;
        state = &entity->states[dio_names_find(&entity->state_of_name, entity->current)];
        break;
    }
    entity->time += seconds * state->speed * entity->scale;
    if (entity->blend_weight < 1) entity->blend_weight += seconds * entity->scale / entity->blend_time;
    uint32_t frame = (uint32_t)(entity->time * state->clip->fps + 1e-4F) % state->clip->frame_count;
    for (size_t i = 0; frame != entity->frame && i < entity->event_count; i++)
        if (entity->events[i].frame == frame)
            entity->listener(
                &(DioAnimationEvent){.frame = frame, .entity = number, .name = entity->events[i].name},
                entity->user);
    entity->frame = frame;
}

typedef enum Design { BASELINE, CALLBACKS, EXPRESSIONS, DESIGNS } Design;

typedef struct Crowd {
    Design design;
    size_t count, updates;
    Game game;
    PlainEntity *plain;
    DioMachine *machine;
    DioAnimators *set;
    DioAnimator *ids;
} Crowd;

static DioMachine *make_machine(Design design, Game *game) {
    const DioClipPlan clips[] = {DIO_CLIP_PLAN(.name = "idle", .frames = frames, .frame_count = 2, .fps = 8),
                                 DIO_CLIP_PLAN(.name = "walk", .frames = frames + 2, .frame_count = 4)};
    const DioTransitionPlan transitions[] = {
        DIO_TRANSITION_PLAN(.from = "idle", .to = "walk", .condition = is_moving, .user = game),
        DIO_TRANSITION_PLAN(.from = "walk", .to = "idle", .condition = is_still, .user = game),
        DIO_TRANSITION_PLAN(.from = "idle", .to = "walk", .when = "moveX != 0"),
        DIO_TRANSITION_PLAN(.from = "walk", .to = "idle", .when = "moveX == 0")};
    bool written = design == EXPRESSIONS;
    return dio_machine_create(
        DIO_MACHINE_PLAN(.clips = clips, .clip_count = 2, .transitions = transitions + (written ? 2 : 0),
                         .transition_count = 2, .parameters = &DIO_PARAMETER(.name = "moveX"),
                         .parameter_count = written, .events = &footstep, .event_count = 1),
        NULL);
}

static bool populate(Crowd *crowd) {
    if (crowd->design == BASELINE) {
        bool made = (crowd->plain = calloc(crowd->count, sizeof(PlainEntity))) != NULL;
        for (size_t i = 0; made && i < crowd->count; i++) made = make_plain(&crowd->plain[i], &crowd->game);
        return made;
    }
    crowd->machine = make_machine(crowd->design, &crowd->game);
    crowd->set = dio_animators_create();
    crowd->ids = calloc(crowd->count, sizeof(DioAnimator));
    bool made = crowd->set && crowd->ids;
    if (made) dio_animators_listen(crowd->set, hear, &crowd->game);
    for (size_t i = 0; made && i < crowd->count; i++)
        made = (crowd->ids[i] = dio_animator_add(crowd->set, crowd->machine, i)) != 0;
    return made;
}

static void disperse(Crowd *crowd) {
    for (size_t i = 0; crowd->plain && i < crowd->count; i++) release_plain(&crowd->plain[i]);
    free(crowd->plain);
    free(crowd->ids);
    dio_animators_destroy(crowd->set);
    dio_machine_destroy(crowd->machine);
}

/* Setting the parameter, when it changes, is part of the time. */
static void update(Crowd *crowd) {
    if (crowd->updates++ % PERIOD == 0) {
        crowd->game.moving = !crowd->game.moving;
        for (size_t i = 0; crowd->design == EXPRESSIONS && i < crowd->count; i++)
            dio_animator_set(crowd->set, crowd->ids[i], 0, crowd->game.moving);
    }
    if (crowd->set) dio_animators_update(crowd->set, STEP);
    for (size_t i = 0; crowd->plain && i < crowd->count; i++) update_plain(&crowd->plain[i], i, (float)STEP);
}

static double thread_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec * 1e-3;
}

/* A few animators are timed in batches, since the clock would cost more than they do. */
static bool measure(Design design, size_t count, double *median, double *mean) {
    Crowd crowd = {design, count};
    size_t batch = count < 1000 ? PERIOD : 1;
    double times[SAMPLES] = {0};
    bool made = populate(&crowd);
    for (int i = 0; made && i < 2 * PERIOD; i++) update(&crowd);
    *mean = 0;
    for (int i = 0; made && i < SAMPLES; i++) {
        double started = thread_microseconds();
        for (size_t j = 0; j < batch; j++) update(&crowd);
        times[i] = (thread_microseconds() - started) / (double)batch;
        *mean += times[i] / SAMPLES;
    }
    *median = median_of(times, SAMPLES);
    disperse(&crowd);
    /* Each takes three steps in a second of walking, and walks half the time. */
    return made && crowd.game.footsteps == count * 3 * (crowd.updates / PERIOD / 2);
}

int main(void) {
    static const char *const names[] = {"a hash map each", "callbacks", "expressions"};
    static const size_t counts[] = {100, 100000};
    for (size_t size = 0; size < 2; size++) {
        double medians[DESIGNS][RUNS];
        double means[DESIGNS][RUNS];
        for (int i = 0; i < DESIGNS * RUNS; i++) {
            if (measure((Design)(i % DESIGNS), counts[size], &medians[i % DESIGNS][i / DESIGNS],
                        &means[i % DESIGNS][i / DESIGNS]))
                continue;
            fputs("the benchmark could not run, or lost events\n", stderr);
            return 1;
        }
        printf("%zu animators, microseconds an update:\n", counts[size]);
        for (int design = 0; design < DESIGNS; design++) {
            double median = median_of(medians[design], RUNS);
            double mean = median_of(means[design], RUNS);
            printf("  %-16s median %8.2f (%4.1f times as fast)   mean %8.2f (%4.1f times)\n", names[design],
                   median, median_of(medians[BASELINE], RUNS) / median, mean,
                   median_of(means[BASELINE], RUNS) / mean);
        }
    }
    return 0;
}
