/* An animator as a world's entity shows it, and as a script drives it. */
#ifndef DIO_ANIMATION_ENTITIES_H
#define DIO_ANIMATION_ENTITIES_H

#include "animation/animators.h"

#include <diorama/world.h>

/* Sets the entity's state and frame. The animator must exist. */
static inline void dio_animator_describe(const DioAnimators *set, DioAnimator animator, DioEntity *entity) {
    const DioAnimatorRecord *record = dio_animator_record(set, animator);
    const DioClock *clock = dio_clock_of(set, record);
    entity->state = clock->state->name;
    entity->frame = dio_clock_frame(clock, record);
}

/* Why a script cannot set a parameter; NULL if it can. `machine` may be NULL. */
static inline const char *dio_parameter_refusal(const DioMachine *machine, const char *name) {
    if (!machine) return "it has no animator";
    return dio_machine_find_parameter(machine, name) == DIO_NONE ? "its animator has no such parameter"
                                                                 : NULL;
}

/* For one that is not refused. To a boolean or a trigger, anything but 0 is true. */
static inline void dio_animator_obey(DioAnimators *set, DioAnimator animator, const char *name,
                                     double value) {
    const DioMachine *machine = dio_animator_record(set, animator)->machine;
    int32_t parameter = dio_machine_find_parameter(machine, name);
    dio_animator_set(set, animator, parameter,
                     machine->parameters[parameter].type == DIO_PARAMETER_NUMBER ? value : value != 0);
}

#endif
