/* Where Box2D is left out there are no bodies, and a level that needs them says so. */
#include "physics/bodies.h"

#ifndef DIO_HAS_BOX2D
#pragma GCC diagnostic ignored "-Wunused-parameter"

bool dio_physics_is_built_in(void) {
    return false;
}

DioPhysics *dio_physics_create(const DioPhysicsDef *definition) {
    return NULL;
}

void dio_physics_destroy(DioPhysics *physics) {}

bool dio_physics_step(DioPhysics *physics, double seconds) {
    return false;
}

size_t dio_physics_probe(const DioPhysics *physics, DioVec2 point, double reach, DioBodyId ignored,
                         DioSurface *found, size_t capacity) {
    return 0;
}

DioBodyId dio_body_create(DioPhysics *physics, const DioBodyDef *definition, const DioShapeDef *shapes,
                          size_t shape_count) {
    return (DioBodyId){0};
}

void dio_body_destroy(DioPhysics *physics, DioBodyId id) {}

bool dio_body_get_state(const DioPhysics *physics, DioBodyId id, DioBodyState *state) {
    return false;
}

void dio_body_set_velocity(DioPhysics *physics, DioBodyId id, DioVec2 velocity) {}

void dio_body_apply_impulse(DioPhysics *physics, DioBodyId id, DioVec2 impulse, DioVec2 point) {}

#endif
