/* A three-quarter view that holds all of a city, whatever its outline. */
#include "assets/model_parts.h"
#include "kinds/grammar/world/town.h"

/* Degrees. What is flat is seen from higher up than what is tall. */
static const double YAW = 35, FOV = 40, FLAT_PITCH = -34, TALL_PITCH = -12;
static const double FILL = 0.95; /* of the picture */
static const double HEART = 100,
                    HEART_HEIGHTS =
                        8; /* its side is at least so many blocks, and so many of the city's heights */
static const double LARGE_SHARE = 0.1; /* of the city */
enum { MOST_TRIANGLES = 100000 };
enum { MOST_SHAPES = 200000 }; /* past which it shows only the heart */

/* The four sides of the view, each pushed in until it touches the city. */
typedef struct Framing {
    DioVec3 outward[4];
    double reach[4];
    size_t triangles; /* held by their corners */
} Framing;

static void hold(Framing *framing, DioBounds box, const DioAffine *frame) {
    DioVec3 middle = dio_affine_point(frame, dio_mix3(box.min, box.max, 0.5));
    DioVec3 half = dio_scale3(dio_sub3(box.max, box.min), 0.5);
    for (int i = 0; i < 4; i++) {
        DioVec3 out = framing->outward[i];
        double reach = dio_dot3(out, middle) + half.x * fabs(dio_dot3(out, frame->x)) +
                       half.y * fabs(dio_dot3(out, frame->y)) + half.z * fabs(dio_dot3(out, frame->z));
        framing->reach[i] = dio_max(reach, framing->reach[i]);
    }
}

/* The box round a large disc or a hill would leave the picture half empty. */
static void hold_shape(Framing *framing, const DioModel *model, const DioAffine *frame, double city_size) {
    DioBounds box = dio_bounds_through(model->bounds, frame);
    if (dio_length3(dio_sub3(box.max, box.min)) < LARGE_SHARE * city_size ||
        model->triangle_count > MOST_TRIANGLES - framing->triangles) {
        hold(framing, model->bounds, frame);
        return;
    }
    framing->triangles += model->triangle_count;
    for (DioPart part = {model}; dio_next_part(&part);)
        for (uint32_t i = 0; i < part.primitive->index_count; i++) {
            DioVertex vertex = dio_part_vertex(&part, part.primitive->indices[i]);
            DioVec3 at = dio_vec3_of_floats(vertex.position);
            hold(framing, (DioBounds){at, at}, frame);
        }
}

/* Seen whole, a vast flat city would be specks. This is the part round its first shape. */
static DioBounds heart_of(const DioTown *town) {
    DioBounds all = town->scenery.bounds;
    if (!town->city->shapes.count) return all;
    double half = dio_max(HEART * town->unit, HEART_HEIGHTS * (all.max.y - all.min.y)) / 2;
    DioVec3 first = dio_grown_frame(town->city->shapes.items).origin;
    DioVec3 middle = {dio_clamp(first.x, all.min.x + half, all.max.x - half), 0,
                      dio_clamp(first.z, all.min.z + half, all.max.z - half)};
    return (DioBounds){{dio_max(middle.x - half, all.min.x), all.min.y, dio_max(middle.z - half, all.min.z)},
                       {middle.x + half, all.max.y, middle.z + half}};
}

static void hold_city(Framing *framing, const DioTown *town) {
    size_t count = town->city->shapes.count;
    if (count == 0 || count > MOST_SHAPES) hold(framing, heart_of(town), &DIO_IDENTITY);
    for (size_t i = 0; count <= MOST_SHAPES && i < count; i++) {
        const DioGrown *grown = &town->city->shapes.items[i];
        DioAffine frame = dio_grown_frame(grown);
        hold_shape(framing, dio_town_shape(town, grown)->model, &frame,
                   dio_length3(dio_sub3(town->scenery.bounds.max, town->scenery.bounds.min)));
    }
}

void dio_town_overview(const DioWorld *world, double aspect, DioCamera *camera) {
    const DioTown *town = world->state;
    DioVec3 size = dio_sub3(town->scenery.bounds.max, town->scenery.bounds.min);
    camera->yaw = YAW;
    camera->pitch = FLAT_PITCH + (TALL_PITCH - FLAT_PITCH) * dio_min(size.y / dio_max(size.x, size.z), 1);
    if (camera->fov == 0) camera->fov = FOV;
    DioVec3 forward = dio_gaze(dio_radians(YAW), dio_radians(camera->pitch));
    DioVec3 right = dio_gaze(dio_radians(YAW - 90), 0);
    DioVec3 axes[2] = {right, dio_cross3(right, forward)};
    double across = FILL * tan(dio_radians(camera->fov) / 2);
    double slopes[2] = {across, across / aspect};
    Framing framing = {0};
    for (int i = 0; i < 4; i++) {
        framing.outward[i] = dio_along3(dio_scale3(axes[i / 2], i % 2 ? -1 : 1), forward, -slopes[i / 2]);
        framing.reach[i] = -HUGE_VAL;
    }
    hold_city(&framing, town);
    /* Each pair of sides meets in a line. The eye is midway between both pairs, as far back as the further
     * line. */
    DioVec3 eye = {0, 0, 0};
    double depth = HUGE_VAL;
    for (size_t i = 0; i < 2; i++) {
        eye = dio_along3(eye, axes[i], (framing.reach[2 * i] - framing.reach[2 * i + 1]) / 2);
        depth = dio_min(-(framing.reach[2 * i] + framing.reach[2 * i + 1]) / (2 * slopes[i]), depth);
    }
    eye = dio_along3(eye, forward, depth);
    camera->position[0] = eye.x;
    camera->position[1] = eye.y;
    camera->position[2] = eye.z;
}
