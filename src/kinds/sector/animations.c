/* Playing the things' animations. A look has one animator, however many things wear it; a thing has its own
 * if it is of a breed, or once a script sets one of its parameters. */
#include "animation/entities.h"
#include "kinds/sector/state.h"
#include "kinds/sector/things.h"

/* An animator's owner is the index of a playing look, or this plus that of a thing. */
static const uint64_t A_THING = 1ULL << 32;

typedef struct DioPlayingLook {
    DioThingLook *look;
    DioAnimator animator;
    int32_t *things; /* that wore it at first */
    size_t thing_count;
    const char *state;
    uint32_t frame;
} DioPlayingLook;

static DioAnimatorStatus status_of(const DioSectorState *state, DioAnimator animator) {
    DioAnimatorStatus status = DIO_ANIMATOR_STATUS;
    dio_animator_status(state->animators, animator, &status);
    return status;
}

/* NULL for a thing that has left its look's animator. */
static const DioThingState *sharer(const DioSectorState *state, int32_t index) {
    const DioThingState *thing = &state->cast.things.items[index];
    return thing->animator || state->level.things[index].removed ? NULL : thing;
}

/* Entities are written only when there is something new to say. */
static void show_look(DioWorld *world, DioPlayingLook *playing) {
    const DioSectorState *state = world->state;
    DioShown shown;
    if (dio_animator_shown(state->animators, playing->animator, &shown)) dio_look_show(playing->look, shown);
    DioAnimatorStatus status = status_of(state, playing->animator);
    if (playing->state == status.state && playing->frame == status.frame) return;
    playing->state = status.state;
    playing->frame = status.frame;
    for (size_t i = 0; i < playing->thing_count; i++) {
        const DioThingState *thing = sharer(state, playing->things[i]);
        if (!thing) continue;
        world->entities.items[thing->entity].state = status.state;
        world->entities.items[thing->entity].frame = status.frame;
    }
}

static void show_thing(DioWorld *world, int32_t index) {
    const DioSectorState *state = world->state;
    const DioThingState *own = &state->cast.things.items[index];
    DioThing *thing = &state->level.things[index];
    DioShown shown;
    if (dio_animator_shown(state->animators, own->animator, &shown))
        thing->images = dio_look_images(thing->look, shown);
    dio_animator_describe(state->animators, own->animator, &world->entities.items[own->entity]);
}

static void report(DioWorld *world, const DioAnimationEvent *event) {
    enum { MOST_EVENTS = 1 << 22 }; /* in a step: many things times many events has no other bound */
    const DioSectorState *state = world->state;
    if (event->entity >= A_THING) {
        dio_world_emit(world, state->cast.things.items[event->entity - A_THING].entity, event->name);
        return;
    }
    const DioPlayingLook *playing = &state->playing[event->entity];
    for (size_t i = 0; i < playing->thing_count && world->events.count < MOST_EVENTS; i++) {
        const DioThingState *thing = sharer(state, playing->things[i]);
        if (thing) dio_world_emit(world, thing->entity, event->name);
    }
}

static void run(DioWorld *world) {
    const DioSectorState *state = world->state;
    dio_animators_update(state->animators, world->step_seconds);
    for (size_t i = 0; i < state->animators->clocks.count; i++) {
        uint64_t owner = state->animators->clocks.items[i].entity;
        if (owner >= A_THING) {
            show_thing(world, (int32_t)(owner - A_THING));
        } else {
            show_look(world, &state->playing[owner]);
        }
    }
    size_t cursor = 0;
    for (const DioAnimationEvent *event; (event = dio_animators_next_event(state->animators, &cursor));)
        if (event->type == DIO_ANIMATION_FRAME) report(world, event);
}

/* 0 when out of memory. */
static DioAnimator add(DioSectorState *state, const DioMachine *machine, uint64_t owner, int32_t first_state,
                       double time) {
    DioAnimator animator = dio_animator_add(state->animators, machine, owner);
    dio_animator_seek(state->animators, animator, first_state, time);
    return animator;
}

bool dio_thing_animator_start(DioWorld *world, int32_t index) {
    DioSectorState *state = world->state;
    const DioLookAnimation *animation = state->level.things[index].look->animation;
    if (!animation) return true;
    DioAnimator *animator = &state->cast.things.items[index].animator;
    *animator = add(state, animation->machine, A_THING + (uint64_t)index, animation->first_state, 0);
    if (*animator) show_thing(world, index);
    return *animator != 0;
}

void dio_thing_animator_stop(DioWorld *world, int32_t index) {
    DioSectorState *state = world->state;
    DioAnimator *animator = &state->cast.things.items[index].animator;
    if (*animator) dio_animator_remove(state->animators, *animator);
    *animator = 0;
}

/* Its own animator goes on from where the shared one is. */
static bool break_step(DioWorld *world, int32_t index) {
    DioSectorState *state = world->state;
    const DioThingLook *look = state->level.things[index].look;
    DioAnimator shared = state->playing[look - state->level.looks].animator;
    if (!shared || world->step == 0) return dio_thing_animator_start(world, index);
    const DioMachine *machine = look->animation->machine;
    DioAnimatorStatus status = status_of(state, shared);
    DioAnimator *animator = &state->cast.things.items[index].animator;
    *animator = add(state, machine, A_THING + (uint64_t)index, dio_machine_find_state(machine, status.state),
                    dio_max(status.time, 0));
    if (*animator) show_thing(world, index);
    return *animator != 0;
}

const char *dio_thing_animator_set(DioWorld *world, int32_t index, const char *name, double value) {
    DioSectorState *state = world->state;
    const DioLookAnimation *animation = state->level.things[index].look->animation;
    const char *refusal = dio_parameter_refusal(animation ? animation->machine : NULL, name);
    if (refusal) return refusal;
    if (!state->cast.things.items[index].animator && !break_step(world, index)) return DIO_NO_MEMORY;
    dio_animator_obey(state->animators, state->cast.things.items[index].animator, name, value);
    return NULL;
}

static bool is_shared(const DioThingLook *look) {
    return look->animation && !look->breed;
}

/* Lists the things that share each look's animator, in a record at the look's index. */
static bool gather(DioWorld *world, DioSectorState *state) {
    const DioLevel *level = &state->level;
    for (int32_t i = 0; i < level->thing_count; i++)
        state->playing[level->things[i].look - level->looks].thing_count += is_shared(level->things[i].look);
    for (int32_t i = 0; i < level->thing_count; i++) {
        if (!is_shared(level->things[i].look)) continue;
        ptrdiff_t look = level->things[i].look - level->looks;
        DioPlayingLook *playing = &state->playing[look];
        if (!playing->look)
            *playing = (DioPlayingLook){&level->looks[look], 0,
                                        DIO_NEW(&world->arena, int32_t, playing->thing_count)};
        if (!playing->things) return false;
        playing->things[playing->thing_count++] = i;
    }
    return true;
}

static bool start_look(DioWorld *world, DioPlayingLook *playing) {
    DioSectorState *state = world->state;
    const DioLookAnimation *animation = playing->look->animation;
    playing->animator =
        add(state, animation->machine, (uint64_t)(playing - state->playing), animation->first_state, 0);
    if (!playing->animator) return false;
    show_look(world, playing);
    if (dio_machine_is_still(animation->machine)) {
        dio_animator_remove(state->animators, playing->animator);
        playing->animator = 0;
    }
    return true;
}

bool dio_animations_install(DioWorld *world) {
    DioSectorState *state = world->state;
    const DioLevel *level = &state->level;
    bool any = false;
    for (int32_t i = 0; i < level->look_count; i++) any |= level->looks[i].animation != NULL;
    if (!any) return true;
    state->playing = DIO_NEW(&world->arena, DioPlayingLook, level->look_count);
    state->animators = dio_animators_create();
    if (!state->playing || !state->animators || !gather(world, state)) return false;
    for (int32_t i = 0; i < level->look_count; i++)
        if (state->playing[i].look && !start_look(world, &state->playing[i])) return false;
    for (int32_t i = 0; i < level->thing_count; i++)
        if (level->things[i].look->breed && !dio_thing_animator_start(world, i)) return false;
    return dio_world_add_system(world, DIO_PRIORITY_ANIMATION, run);
}
