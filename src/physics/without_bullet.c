/* Where Bullet is left out there are no bodies in space, and a scene that needs them says so. */
#include "physics/dynamics.h"

#ifndef DIO_HAS_BULLET
#pragma GCC diagnostic ignored "-Wunused-parameter"

bool dio_dynamics_is_built_in(void) {
    return false;
}

DioDynamics *dio_dynamics_create(const DioDynamicsDef *definition) {
    return NULL;
}

void dio_dynamics_destroy(DioDynamics *dynamics) {}

void dio_dynamics_step(DioDynamics *dynamics, DioMotionVisitor *visit, void *context) {}

size_t dio_dynamics_each_awake(const DioDynamics *dynamics, DioMotionVisitor *visit, void *context) {
    return 0;
}

void dio_dynamics_each_sensed(DioDynamics *dynamics, DioSensedVisitor *visit, void *context) {}

bool dio_dynamics_sweep(DioDynamics *dynamics, const DioHull *hull, DioVec3 motion,
                        const DioTouchFilter *filter, DioTouch *touch) {
    return false;
}

bool dio_dynamics_overlap(DioDynamics *dynamics, const DioHull *hull, const DioTouchFilter *filter,
                          DioTouch *touch) {
    return false;
}

size_t dio_dynamics_count_at(DioDynamics *dynamics, DioVec3 point) {
    return 0;
}

DioMass *dio_mass_create(DioDynamics *dynamics, const DioMassDef *definition) {
    return NULL;
}

DioMass *dio_mass_create_triangle(DioDynamics *dynamics, const DioVec3 corners[3], int32_t tag) {
    return NULL;
}

void dio_mass_destroy(DioDynamics *dynamics, DioMass *body, bool wakes_neighbours) {}

void dio_mass_place(DioDynamics *dynamics, DioMass *body, DioVec3 centre, DioQuat rotation) {}

void dio_mass_drive(DioDynamics *dynamics, DioMass *body, DioVec3 centre, DioQuat rotation) {}

void dio_mass_set_velocity(DioDynamics *dynamics, DioMass *body, DioVec3 velocity, DioVec3 spin, bool wakes) {
}

#endif
