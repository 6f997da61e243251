/* A machine as it is run. Nothing in it changes once it is made. */
#ifndef DIO_ANIMATION_MACHINE_H
#define DIO_ANIMATION_MACHINE_H

#include "animation/expression.h"
#include "animation/sprites.h"
#include "animation/timeline.h"
#include "assets/model.h"

#define DIO_DEFAULT_FPS 12.0
#define DIO_DEFAULT_BLEND_TIME 0.1
/* Of all a machine's clips together: a few bytes of tags can ask for a great many. */
enum { DIO_MAX_CLIP_FRAMES = 1 << 20 };

typedef struct DioAnimationClip {
    DioTimeline timeline;
    const char *name;
    const DioFrame *frames; /* only what draws looks at these */
    uint32_t frame_count;
    /* A model's clip has these and no `frames`. At time t it shows its motion at `start` + `rate` * t. */
    const DioModelClip *motion;
    double start, rate;
} DioAnimationClip;

/* What a state with no clip plays: it is over as soon as it starts. */
extern const DioAnimationClip dio_no_clip;

typedef struct DioTransition {
    const struct DioMachineState *target;
    DioCondition *callback;
    void *user;
    DioExpression expression;
    double blend_time;
    bool has_exit_time;
    bool skips_target; /* it is from any state but that */
    const char *when;  /* as written; empty for none */
} DioTransition;

typedef struct DioTransitions {
    const DioTransition *items;
    uint32_t count;
} DioTransitions;

typedef struct DioBlendStop {
    const DioAnimationClip *clip;
    double at;
} DioBlendStop;

/* Clips along a parameter. An animator's clock runs on the heaviest, through a copy of the state that has
 * that clip, and so only the clock's rate and the weights are a blend's own business. */
typedef struct DioBlend {
    const DioBlendStop *stops;      /* rising */
    struct DioMachineState *copies; /* one for each stop */
    uint32_t count, parameter;
} DioBlend;

typedef struct DioMachineState {
    /* What every update reads comes first. */
    double speed;
    const DioStep *steps;      /* the clip's */
    const DioTransition *lone; /* set if all that there is to test is one callback */
    bool polls;                /* a test can change its answer while no parameter changes */
    bool uses_time, has_exit_time;
    int64_t test_cost;                      /* in instructions, of all its transitions */
    const DioAnimationClip *clip;           /* of a blend, its first */
    const DioBlend *blend;                  /* may be NULL */
    const struct DioMachineState *original; /* itself, unless it is a blend's copy */
    DioTransitions transitions[2];          /* those from any state, then its own */
    const char *name;
} DioMachineState;

struct DioMachine {
    const DioAnimationClip *clips;
    const DioMachineState *states, *initial;
    const DioParameter *parameters;
    uint32_t clip_count, state_count, parameter_count;
    DioNameIndex state_names, parameter_names;
    const DioModel *model; /* NULL for sprites */
    DioArena arena;        /* holds all this where the public API made it, and is otherwise empty */
};

/* Works out the rest of each state from its clip and transitions. */
void dio_states_prepare(DioMachineState *states, uint32_t count);

#endif
