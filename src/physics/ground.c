#include "physics/ground.h"

static const double RIM = 0.5; /* land is felt this far past its edge, so that slopes there can be measured */

static double spacing_of(const DioLand *land) {
    double segment = land->field.size / (exp2(land->levels - 1) * land->collision_resolution);
    return dio_max(segment, land->field.size / dio_max(land->field.columns, land->field.rows));
}

bool dio_ground_prepare(DioGround *ground, const DioScenery *scenery, DioArena *arena) {
    *ground =
        (DioGround){scenery, DIO_NEW(arena, DioRelief, scenery->land_count + 1), DIO_EMPTY_BOX, HUGE_VAL};
    for (uint32_t i = 0; ground->reliefs && i < scenery->land_count; i++) {
        const DioHeightfield *field = &scenery->lands[i].field;
        ground->reliefs[i] = dio_relief_of(field, 0);
        ground->fence =
            dio_box_union(ground->fence, dio_box_around(dio_on_map(field->origin), field->size / 2));
        ground->spacing = dio_min(spacing_of(&scenery->lands[i]), ground->spacing);
    }
    return ground->reliefs;
}

static bool is_in_square(DioVec3 at, DioVec3 centre, double half) {
    return fabs(at.x - centre.x) <= half && fabs(at.z - centre.z) <= half;
}

double dio_ground_height(const DioGround *ground, DioVec3 at) {
    double height = ground->has_floor ? ground->floor : -HUGE_VAL;
    for (uint32_t i = 0; i < ground->scenery->land_count; i++) {
        const DioHeightfield *field = &ground->scenery->lands[i].field;
        if (is_in_square(at, field->origin, field->size / 2 + RIM))
            height = dio_max(dio_relief_ground(&ground->reliefs[i], at.x, at.z), height);
    }
    return height;
}

double dio_ground_water(const DioGround *ground, DioVec3 at) {
    double height = -HUGE_VAL;
    for (uint32_t i = 0; i < ground->scenery->water_count; i++) {
        const DioWater *water = &ground->scenery->waters[i];
        if (is_in_square(at, water->centre, water->size / 2)) height = dio_max(water->centre.y, height);
    }
    return height;
}

static double fall_along(const DioGround *ground, DioVec3 at, DioVec3 axis, double reach) {
    double drop = dio_ground_height(ground, dio_along3(at, axis, -reach)) -
                  dio_ground_height(ground, dio_along3(at, axis, reach));
    return isfinite(drop) ? drop / (2 * reach) : 0;
}

DioVec3 dio_ground_normal(const DioGround *ground, DioVec3 at, double reach) {
    return dio_normal_of_fall((DioVec2){fall_along(ground, at, (DioVec3){1, 0, 0}, reach),
                                        fall_along(ground, at, (DioVec3){0, 0, 1}, reach)});
}

DioVec3 dio_ground_fenced(const DioGround *ground, DioVec3 from, DioVec3 to, double margin) {
    DioBox start = dio_box_around(dio_on_map(from), 0);
    if (!dio_boxes_touch(ground->fence, start)) return to;
    DioBox room = dio_box_union(dio_box_grown(ground->fence, -margin), start);
    return (DioVec3){dio_clamp(to.x, room.min.x, room.max.x), to.y, dio_clamp(to.z, room.min.y, room.max.y)};
}
