/* What things are dragged over. */
#include "kinds/terrain/edit/state.h"

static const double FURTHEST = 1e5, LEAST_STEP = 0.1;
enum { MOST_STEPS = 2000, HALVINGS = 40 };

double dio_scene_ground(const DioDesk *desk, DioVec2 at) {
    const DioScenery *scenery = desk->world ? desk->world->scenery : NULL;
    return scenery && scenery->land_count ? dio_heightfield_ground(&scenery->lands->field, at.x, at.y) : 0;
}

DioVec3 dio_scene_surface(const DioDesk *desk, DioVec2 at) {
    const DioScenery *scenery = desk->world ? desk->world->scenery : NULL;
    double height = dio_scene_ground(desk, at);
    for (uint32_t i = 0; scenery && i < scenery->water_count; i++) {
        const DioWater *water = &scenery->waters[i];
        if (dio_box_encloses(dio_box_around(dio_on_map(water->centre), water->size / 2), (DioBox){at, at}))
            height = dio_max(height, water->centre.y);
    }
    return (DioVec3){at.x, height, at.y};
}

static double gap_at(const DioDesk *desk, const DioPointer *pointer, double distance, double raised) {
    DioVec3 point = dio_along3(pointer->eye, pointer->direction, distance);
    return point.y - dio_scene_surface(desk, dio_on_map(point)).y - raised;
}

double dio_scene_cast(const DioDesk *desk, const DioPointer *pointer, double raised) {
    if (!(dio_length3(pointer->direction) > 0)) return HUGE_VAL;
    double gap = gap_at(desk, pointer, 0, raised);
    bool is_above = gap > 0;
    double near = 0;
    double far = 0;
    for (int i = 0; (gap > 0) == is_above; i++) {
        if (i == MOST_STEPS || far > FURTHEST) return HUGE_VAL;
        near = far;
        far += dio_max(fabs(gap) / 2, dio_max(LEAST_STEP, far / 200));
        gap = gap_at(desk, pointer, far, raised);
    }
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (near + far) / 2;
        *((gap_at(desk, pointer, middle, raised) > 0) == is_above ? &near : &far) = middle;
    }
    return far;
}
