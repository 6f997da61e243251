/* Playing the things' animations. A look has one animator, however many things wear it. */
#include "animation/animators.h"
#include "kinds/sector/state.h"
#include "kinds/sector/things.h"

typedef struct DioPlayingLook {
    DioThingLook *look;
    DioAnimator animator;
    int32_t *entities;
    size_t entity_count;
} DioPlayingLook;

void dio_look_show(DioThingLook *look, ptrdiff_t clip, uint32_t frame) {
    size_t facings = look->directional ? DIO_FACINGS : 1;
    for (size_t i = 0; i < facings; i++) look->images[i] = look->animation->images[clip][frame * facings + i];
}

static void show_heaviest(const DioAnimators *set, const DioPlayingLook *playing) {
    DioClipShare shares[DIO_MOST_CLIP_SHARES];
    size_t count = dio_animator_clips(set, playing->animator, shares);
    if (count == 0) return;
    DioClipShare heaviest = shares[0];
    for (size_t i = 1; i < count; i++)
        if (shares[i].weight > heaviest.weight) heaviest = shares[i];
    dio_look_show(playing->look, heaviest.clip - playing->look->animation->machine->clips,
                  heaviest.clip->timeline.steps[heaviest.step].frame);
}

/* Entities are written only when there is something new to say. */
static void describe(DioWorld *world, const DioAnimators *set, const DioPlayingLook *playing) {
    DioAnimatorStatus status = DIO_ANIMATOR_STATUS;
    dio_animator_status(set, playing->animator, &status);
    const DioEntity *first = &world->entities.items[playing->entities[0]];
    if (first->state == status.state && first->frame == status.frame) return;
    for (size_t i = 0; i < playing->entity_count; i++) {
        world->entities.items[playing->entities[i]].state = status.state;
        world->entities.items[playing->entities[i]].frame = status.frame;
    }
}

static void run(DioWorld *world) {
    enum { MOST_EVENTS = 1 << 22 }; /* in a step: many things times many events has no other bound */
    const DioSectorState *state = world->state;
    dio_animators_update(state->animators, world->step_seconds);
    for (size_t i = 0; i < state->playing_count; i++) {
        show_heaviest(state->animators, &state->playing[i]);
        describe(world, state->animators, &state->playing[i]);
    }
    size_t cursor = 0;
    for (const DioAnimationEvent *event; (event = dio_animators_next_event(state->animators, &cursor));) {
        const DioPlayingLook *playing = &state->playing[event->entity];
        for (size_t i = 0; event->type == DIO_ANIMATION_FRAME && i < playing->entity_count &&
                           world->events.count < MOST_EVENTS;
             i++)
            dio_world_emit(world, playing->entities[i], event->name);
    }
}

/* Lists each animated look's entities, in a record at the look's index. */
static bool gather(DioWorld *world, DioSectorState *state) {
    const DioLevel *level = &state->level;
    for (int32_t i = 0; i < level->thing_count; i++)
        if (level->things[i].look->animation)
            state->playing[level->things[i].look - level->looks].entity_count++;
    for (int32_t i = 0; i < level->thing_count; i++) {
        if (!level->things[i].look->animation) continue;
        ptrdiff_t look = level->things[i].look - level->looks;
        DioPlayingLook *playing = &state->playing[look];
        if (!playing->look)
            *playing = (DioPlayingLook){&level->looks[look], 0,
                                        DIO_NEW(&world->arena, int32_t, playing->entity_count)};
        if (!playing->entities) return false;
        playing->entities[playing->entity_count++] = state->first_thing_entity + i;
    }
    return true;
}

bool dio_animations_install(DioWorld *world) {
    DioSectorState *state = world->state;
    state->playing = DIO_NEW(&world->arena, DioPlayingLook, state->level.look_count);
    if (!state->playing || !gather(world, state)) return false;
    for (int32_t i = 0; i < state->level.look_count; i++) {
        DioPlayingLook playing = state->playing[i];
        if (!playing.look) continue;
        const DioLookAnimation *animation = playing.look->animation;
        if (!state->animators && !(state->animators = dio_animators_create())) return false;
        playing.animator = dio_animator_add(state->animators, animation->machine, state->playing_count);
        if (!dio_animator_seek(state->animators, playing.animator, animation->first_state, 0)) return false;
        describe(world, state->animators, &playing);
        if (dio_machine_is_still(animation->machine)) {
            dio_animator_remove(state->animators, playing.animator);
        } else {
            state->playing[state->playing_count++] = playing;
        }
    }
    return state->playing_count == 0 || dio_world_add_system(world, DIO_PRIORITY_ANIMATION, run);
}
