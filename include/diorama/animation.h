/* Animation. A machine holds clips, states and transitions; it is read-only, and any number of
 * animators share it. Gameplay sets an animator's parameters and hears its events. This needs no world and no
 * renderer. Times are in seconds, and frames count from 0. See docs/animation.md. */
#ifndef DIORAMA_ANIMATION_H
#define DIORAMA_ANIMATION_H

#include <diorama/image.h>

typedef struct DioMachine DioMachine;

/* A transition's test. It runs during an update, and may read animators but not change them. */
typedef bool DioCondition(uint64_t entity, void *user);

/* What "@name" calls. This struct will not grow. */
typedef struct DioNamedCondition {
    const char *name;
    DioCondition *test;
    void *user;
} DioNamedCondition;

typedef struct DioMachineOptions {
    uint32_t struct_size;
    const DioNamedCondition *conditions;
    size_t condition_count;
} DioMachineOptions;
#define DIO_MACHINE_OPTIONS(...) (&(DioMachineOptions){.struct_size = sizeof(DioMachineOptions), __VA_ARGS__})

/* Reads an .anim.json, or an export of Aseprite or TexturePacker. Reports every problem that it finds, and
 * returns NULL if any is an error. `options` may be NULL. */
DIO_API DioMachine *dio_machine_load(const char *path, const DioMachineOptions *options,
                                     DioDiagnostics *diagnostics);
DIO_API void dio_machine_destroy(DioMachine *machine); /* after its animators; accepts NULL */

/* A machine described in C. Its parts mean what they do in a file. The next two structs will not grow. */
typedef struct DioRectangle {
    int32_t x, y, width, height;
} DioRectangle;

typedef struct DioFrameEvent {
    uint32_t frame;
    const char *name;
} DioFrameEvent;

typedef enum DioDirection { DIO_FORWARD, DIO_REVERSE, DIO_PINGPONG, DIO_PINGPONG_REVERSE } DioDirection;

typedef struct DioClipPlan {
    uint32_t struct_size;
    DioDirection direction;
    const char *name;
    const DioRectangle *frames;
    size_t frame_count;
    double fps;              /* 0 means 12 */
    const double *durations; /* one for each frame, in place of `fps` */
    bool once;               /* "loop": false */
    uint32_t repeat;
    const DioFrameEvent *events;
    size_t event_count;
} DioClipPlan;
#define DIO_CLIP_PLAN(...) ((DioClipPlan){.struct_size = sizeof(DioClipPlan), __VA_ARGS__})

/* A clip of a blend, and the parameter's value at which it alone shows. This struct will not grow. */
typedef struct DioBlendClip {
    const char *clip;
    double at;
} DioBlendClip;

typedef struct DioStatePlan {
    uint32_t struct_size;
    bool no_clip, frozen; /* "clip": null, and "speed": 0 */
    const char *name;
    const char *clip;  /* NULL means the one of the state's name */
    double speed;      /* 0 means 1 */
    const char *blend; /* a number parameter, by which the state mixes `clips` in place of playing `clip` */
    const DioBlendClip *clips;
    size_t clip_count;
} DioStatePlan;
#define DIO_STATE_PLAN(...) ((DioStatePlan){.struct_size = sizeof(DioStatePlan), __VA_ARGS__})

typedef struct DioTransitionPlan {
    uint32_t struct_size;
    bool has_exit_time, self;
    bool cut;                /* "blendTime": 0 */
    const char *from, *to;   /* from NULL means from any state */
    const char *when;        /* an expression... */
    DioCondition *condition; /* ...or a callback; with neither it always passes */
    void *user;
    double blend_time; /* 0 means 0.1 */
} DioTransitionPlan;
#define DIO_TRANSITION_PLAN(...) ((DioTransitionPlan){.struct_size = sizeof(DioTransitionPlan), __VA_ARGS__})

typedef enum DioParameterType {
    DIO_PARAMETER_NUMBER,
    DIO_PARAMETER_BOOLEAN,
    DIO_PARAMETER_TRIGGER
} DioParameterType;

typedef struct DioParameter {
    uint32_t struct_size;
    DioParameterType type;
    const char *name;
    double initial; /* 1 for true */
    double hold;    /* how long a trigger waits to be used */
} DioParameter;
#define DIO_PARAMETER(...) ((DioParameter){.struct_size = sizeof(DioParameter), __VA_ARGS__})

typedef struct DioMachinePlan {
    uint32_t struct_size;
    const DioImage *image; /* may be NULL; its pixels are borrowed, and all else is copied */
    const double *pivot;   /* two fractions of a frame; NULL means the bottom centre */
    const char *initial;   /* NULL means the first state */
    const DioClipPlan *clips;
    size_t clip_count;
    const DioStatePlan *states; /* with none, each clip is a state */
    size_t state_count;
    const DioTransitionPlan *transitions;
    size_t transition_count;
    const DioParameter *parameters;
    size_t parameter_count;
    const DioFrameEvent *events; /* for every state */
    size_t event_count;
} DioMachinePlan;
#define DIO_MACHINE_PLAN(...) (&(DioMachinePlan){.struct_size = sizeof(DioMachinePlan), __VA_ARGS__})

/* Checks the plan as it would a file. NULL on failure. */
DIO_API DioMachine *dio_machine_create(const DioMachinePlan *plan, DioDiagnostics *diagnostics);

/* These two return NULL past the end. */
DIO_API const char *dio_machine_state(const DioMachine *machine, size_t index);
DIO_API const DioParameter *dio_machine_parameter(const DioMachine *machine, size_t index);
DIO_API int32_t dio_machine_find_parameter(const DioMachine *machine, const char *name); /* -1 if unknown */

/* Animators that are updated together. They may have different machines. */
typedef struct DioAnimators DioAnimators;
/* Never 0, and never given out twice. With 0, or one that was removed, a call does nothing and is false. */
typedef uint64_t DioAnimator;

DIO_API DioAnimators *dio_animators_create(void);      /* NULL when out of memory */
DIO_API void dio_animators_destroy(DioAnimators *set); /* accepts NULL */
/* Starts in the machine's initial state. `entity` is yours, for conditions and events. 0 on failure. */
DIO_API DioAnimator dio_animator_add(DioAnimators *set, const DioMachine *machine, uint64_t entity);
DIO_API bool dio_animator_remove(DioAnimators *set, DioAnimator animator);

/* Advances them all, and then delivers their events. False if `seconds` is negative or not finite, which
 * changes nothing; or if events were lost, because memory ran out or the step held over a million. */
DIO_API bool dio_animators_update(DioAnimators *set, double seconds);

typedef enum DioAnimationEventType {
    DIO_ANIMATION_FRAME,
    DIO_ANIMATION_ENTER,
    DIO_ANIMATION_EXIT,
    DIO_ANIMATION_FINISH
} DioAnimationEventType;

typedef struct DioAnimationEvent {
    DioAnimationEventType type;
    uint32_t frame;
    DioAnimator animator;
    uint64_t entity;
    const char *state;
    const char *name; /* a frame event's own, or else "enter", "exit" or "finish" */
} DioAnimationEvent;

/* The last update's events in turn, then NULL; start `cursor` at 0. Those of a removed animator are left out.
 * Between calls, and in a listener, you may do anything but update or destroy the set. */
DIO_API const DioAnimationEvent *dio_animators_next_event(const DioAnimators *set, size_t *cursor);
typedef void DioAnimationListener(const DioAnimationEvent *event, void *user);
DIO_API void dio_animators_listen(DioAnimators *set, DioAnimationListener *listener, void *user);

/* Each of these returns false, and changes nothing, for an unknown name, a wrong type or a bad number. */
DIO_API bool dio_animator_play(DioAnimators *set, DioAnimator animator, const char *state); /* a cut */
DIO_API bool dio_animator_pause(DioAnimators *set, DioAnimator animator);
DIO_API bool dio_animator_resume(DioAnimators *set, DioAnimator animator);
DIO_API bool dio_animator_set_speed(DioAnimators *set, DioAnimator animator, double speed);
DIO_API bool dio_animator_set_number(DioAnimators *set, DioAnimator animator, const char *name, double value);
DIO_API bool dio_animator_set_boolean(DioAnimators *set, DioAnimator animator, const char *name, bool value);
DIO_API bool dio_animator_trigger(DioAnimators *set, DioAnimator animator, const char *name);
DIO_API bool dio_animator_reset(DioAnimators *set, DioAnimator animator, const char *name); /* a trigger */
/* The quick way, by dio_machine_find_parameter. A boolean or a trigger takes 1 or 0. */
DIO_API bool dio_animator_set(DioAnimators *set, DioAnimator animator, int32_t parameter, double value);
DIO_API double dio_animator_get(const DioAnimators *set, DioAnimator animator, int32_t parameter);

/* True while that state is current and not paused, even after its clip has finished. */
DIO_API bool dio_animator_is_playing(const DioAnimators *set, DioAnimator animator, const char *state);
DIO_API bool dio_animator_finished(const DioAnimators *set, DioAnimator animator);

typedef struct DioAnimatorStatus {
    uint32_t struct_size;
    uint32_t frame; /* an index into the clip's frames; a model's clip has one more at each event */
    const char *state, *previous; /* `previous` is empty at first */
    double time;                  /* since the state was entered: scaled, and not wrapped */
    double blend_weight;          /* the state's share of the picture */
    double speed;
    bool paused, finished;
} DioAnimatorStatus;
#define DIO_ANIMATOR_STATUS ((DioAnimatorStatus){.struct_size = sizeof(DioAnimatorStatus)})
DIO_API bool dio_animator_status(const DioAnimators *set, DioAnimator animator, DioAnimatorStatus *status);

/* One of the clips that make the picture. To draw it yourself, align the frames on their pivots and add them
 * up by weight, in premultiplied alpha. */
typedef struct DioAnimationLayer {
    uint32_t struct_size;
    uint32_t frame;
    const char *clip;
    double time; /* within the clip */
    double weight;
    const DioImage *image; /* alpha is not multiplied in; NULL if the plan had none */
    DioRectangle area;     /* in the image; the size is the upright one */
    bool rotated;          /* stored turned 90 degrees clockwise, so `height` wide and `width` tall */
    int32_t left, top;     /* its place on the canvas that it was trimmed from */
    int32_t canvas_width, canvas_height;
    double pivot[2]; /* fractions of the canvas */
    /* A model's clip has no image. It shows this one of the glTF file's animations, at this time in it. */
    int32_t animation; /* -1 for a sprite */
    double animation_time;
} DioAnimationLayer;
#define DIO_ANIMATION_LAYER ((DioAnimationLayer){.struct_size = sizeof(DioAnimationLayer)})
/* Layer 0 is the current state's clip, or the heavier of the two that it blends; then come the lighter, and
 * those fading out. False past the end. */
DIO_API bool dio_animator_layer(const DioAnimators *set, DioAnimator animator, size_t index,
                                DioAnimationLayer *layer);

#endif
