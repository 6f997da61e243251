/* From a place to a transform. Turns are worked out in floats, as they are kept in floats. */
#include "kinds/terrain/spawn/standing.h"
#include "kinds/terrain/spawn/tries.h"

typedef struct Slice {
    double scale_draw[DIO_SLICE], yaw_draw[DIO_SLICE];
    float cosine[DIO_SLICE], sine[DIO_SLICE]; /* of half the yaw */
    float up[3][DIO_SLICE], tilts[DIO_SLICE], turn[4][DIO_SLICE];
} Slice;

static void draw_yaws(const DioSpawnRule *rule, const uint32_t *states, size_t count, Slice *restrict slice) {
    const uint32_t skipped = !rule->takes_turns;
    for (size_t i = 0; i < count; i++) {
        slice->scale_draw[i] = dio_draw_at(states[i], skipped);
        slice->yaw_draw[i] = dio_draw_at(states[i], skipped + 1);
        dio_half_turn((float)slice->yaw_draw[i], &slice->cosine[i], &slice->sine[i]);
    }
    for (size_t i = 0; (rule->yaw_count || !rule->turns) && i < count; i++) {
        DioVec2 half = rule->turns ? rule->half_yaws[(size_t)(slice->yaw_draw[i] * (double)rule->yaw_count)]
                                   : (DioVec2){1, 0};
        slice->cosine[i] = (float)half.x;
        slice->sine[i] = (float)half.y;
    }
}

static void find_ups(bool aligns, const DioTries *tries, size_t first, size_t count, Slice *restrict slice) {
    for (size_t i = 0; i < count; i++) {
        double upness = aligns ? tries->normal_y[first + i] : 1;
        slice->up[0][i] = aligns ? tries->normal_x[first + i] : 0;
        slice->up[1][i] = (float)upness;
        slice->up[2][i] = aligns ? tries->normal_z[first + i] : 0;
        slice->tilts[i] = (float)(upness > DIO_LEVEL_UPNESS ? 0.0 : 1.0);
    }
}

/* The yaw about `up`, after dio_tilt_onto(up). */
static void find_turns(size_t count, Slice *slice) {
    for (size_t i = 0; i < count; i++) {
        float factor = slice->tilts[i] / sqrtf(2 + 2 * slice->up[1][i]);
        float tilt_x = slice->up[2][i] * factor;
        float tilt_z = -slice->up[0][i] * factor;
        float tilt_w = (1 + slice->up[1][i]) * factor + (1 - slice->tilts[i]);
        float x = slice->up[0][i] * slice->sine[i];
        float y = slice->up[1][i] * slice->sine[i];
        float z = slice->up[2][i] * slice->sine[i];
        float w = slice->cosine[i];
        slice->turn[0][i] = w * tilt_x + x * tilt_w + y * tilt_z;
        slice->turn[1][i] = y * tilt_w + z * tilt_x - x * tilt_z;
        slice->turn[2][i] = w * tilt_z + z * tilt_w - y * tilt_x;
        slice->turn[3][i] = w * tilt_w;
    }
}

void dio_pose_tries(const DioSpawnRule *given, const DioTries *tries, size_t first, size_t count,
                    const uint32_t *choices, DioPose *poses) {
    const DioSpawnRule rule = *given;
    Slice slice;
    draw_yaws(&rule, tries->state + first, count, &slice);
    find_ups(rule.aligns, tries, first, count, &slice);
    find_turns(count, &slice);
    for (size_t i = 0; i < count; i++) {
        const DioSpawnTemplate *template = &rule.templates[choices ? choices[i] : 0];
        double factor =
            rule.scale_count
                ? rule.scales[(size_t)(slice.scale_draw[i] * (double)rule.scale_count)]
                : rule.least_scale + slice.scale_draw[i] * (rule.greatest_scale - rule.least_scale);
        DioVec3 scale = dio_scale3(template->transform.scale, factor);
        DioVec3 stand = {tries->x[first + i], tries->height[first + i] + rule.y_offset, tries->z[first + i]};
        DioVec3 position = dio_along3(dio_add3(stand, template->transform.position),
                                      (DioVec3){slice.up[0][i], slice.up[1][i], slice.up[2][i]},
                                      dio_lift_of(template->base, scale.y));
        poses[i] = (DioPose){{(float)position.x, (float)position.y, (float)position.z},
                             {slice.turn[0][i], slice.turn[1][i], slice.turn[2][i], slice.turn[3][i]},
                             {(float)scale.x, (float)scale.y, (float)scale.z}};
        if (template->transform.rotation.w != 1)
            poses[i] = dio_pose_of((DioTransform){
                position,
                dio_quat_product(dio_pose_transform(&poses[i]).rotation, template->transform.rotation),
                scale});
    }
}
