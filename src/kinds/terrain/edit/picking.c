/* What is under the pointer. */
#include "kinds/terrain/edit/state.h"

enum { MOST_INSTANCES_TRIED = 200000 }; /* a larger group is picked by its outline */
static const double LEAST_SIZE = 0.02;  /* over its distance, of an instance that can be picked */

typedef struct Ray {
    DioVec3 from, direction;
} Ray;

static Ray ray_within(Ray ray, const DioAffine *place) {
    DioAffine inverse = dio_affine_inverse(place);
    return (Ray){dio_affine_point(&inverse, ray.from), dio_affine_direction(&inverse, ray.direction)};
}

static bool meets_bounds(Ray ray, DioBounds bounds, double limit) {
    DioVec3 low = dio_sub3(bounds.min, ray.from);
    DioVec3 high = dio_sub3(bounds.max, ray.from);
    const double slabs[3][3] = {
        {low.x, high.x, ray.direction.x}, {low.y, high.y, ray.direction.y}, {low.z, high.z, ray.direction.z}};
    double near = 0;
    for (int i = 0; i < 3; i++) {
        const double *slab = slabs[i];
        if (slab[2] == 0 && (slab[0] > 0 || slab[1] < 0)) return false;
        if (slab[2] == 0) continue;
        near = dio_max(dio_min(slab[0] / slab[2], slab[1] / slab[2]), near);
        limit = dio_min(dio_max(slab[0] / slab[2], slab[1] / slab[2]), limit);
    }
    return near <= limit;
}

/* Each of these gives the distance to what the ray meets, or the limit if that is nearer. */
static double cast_at_primitive(Ray ray, const DioPrimitive *primitive, double limit) {
    for (const uint32_t *corner = primitive->indices;
         corner + 2 < primitive->indices + primitive->index_count; corner += 3) {
        DioVec3 first = dio_vec3_of_floats(primitive->vertices[corner[0]].position);
        DioVec3 a = dio_sub3(dio_vec3_of_floats(primitive->vertices[corner[1]].position), first);
        DioVec3 b = dio_sub3(dio_vec3_of_floats(primitive->vertices[corner[2]].position), first);
        DioVec3 normal = dio_cross3(a, b);
        double facing = -dio_dot3(ray.direction, normal);
        if (facing == 0) continue;
        DioVec3 offset = dio_sub3(ray.from, first);
        DioVec3 swept = dio_cross3(offset, ray.direction);
        double u = dio_dot3(b, swept) / facing;
        double v = -dio_dot3(a, swept) / facing;
        double distance = dio_dot3(offset, normal) / facing;
        if (u >= 0 && v >= 0 && u + v <= 1 && distance > 0 && distance < limit) limit = distance;
    }
    return limit;
}

static DioAffine facing_ray(Ray ray, const DioAffine *place) {
    DioVec3 scale = {dio_length3(place->x), dio_length3(place->y), dio_length3(place->x)};
    return dio_affine_of((DioTransform){
        place->origin, dio_quat_about(DIO_UP, atan2(-ray.direction.x, -ray.direction.z)), scale});
}

static double cast_at_model(Ray ray, const DioModel *model, const DioAffine *place, double limit) {
    DioAffine turned = model->is_card ? facing_ray(ray, place) : *place;
    ray = ray_within(ray, &turned);
    if (!meets_bounds(ray, model->bounds, limit)) return limit;
    for (const DioModelNode *node = model->nodes; node < model->nodes + model->node_count; node++) {
        if (!node->mesh) continue;
        DioAffine rest = node->skin ? dio_skin_at_rest(model, node->skin) : node->rest;
        Ray inner = ray_within(ray, &rest);
        for (uint32_t i = 0; i < node->mesh->primitive_count; i++)
            limit = cast_at_primitive(inner, &node->mesh->primitives[i], limit);
    }
    return limit;
}

static double reach_of(const DioGroup *group) {
    double reach = 0;
    const DioElement *root = group->element;
    for (const DioElement *element = root + 1; element < root + root->extent; element++) {
        if (!element->look.models[0]) continue;
        DioBounds bounds = dio_bounds_through(element->look.models[0]->bounds, &element->world);
        reach = dio_max(reach, dio_length3((DioVec3){dio_max(-bounds.min.x, bounds.max.x),
                                                     dio_max(-bounds.min.y, bounds.max.y),
                                                     dio_max(-bounds.min.z, bounds.max.z)}));
    }
    return reach;
}

static double cast_at_group(Ray ray, const DioGroup *group, double limit) {
    double reach = reach_of(group);
    for (size_t i = 0; group->count <= MOST_INSTANCES_TRIED && i < group->count; i++) {
        const DioPose *pose = &group->poses[i];
        DioVec3 offset = dio_sub3(dio_vec3_of_floats(pose->position), ray.from);
        double radius =
            reach * dio_max(dio_max(fabsf(pose->scale[0]), fabsf(pose->scale[1])), fabsf(pose->scale[2]));
        double along = dio_dot3(offset, ray.direction);
        if (dio_dot3(offset, offset) - along * along > radius * radius || radius < LEAST_SIZE * along)
            continue;
        const DioElement *root = dio_group_template(group, i);
        DioAffine stand = dio_affine_of(dio_pose_transform(pose));
        for (const DioElement *element = root; element < root + root->extent; element++) {
            const DioModelLook *look = &element->look;
            DioAffine place = dio_affine_product(&stand, &element->world);
            if (look->models[0] && (look->max_distance == 0 || along < look->max_distance))
                limit = cast_at_model(ray, look->models[0], &place, limit);
        }
    }
    return limit;
}

static double cast_at_village(Ray ray, const DioVillage *village, double limit) {
    for (size_t i = 0; village->shapes.count <= MOST_INSTANCES_TRIED && i < village->shapes.count; i++)
        limit = cast_at_model(ray, village->shapes.items[i].model, &village->shapes.items[i].place, limit);
    return limit;
}

/* A selected thing that holds it takes the click, as does one that holds nothing else. */
static int32_t owner_of(const DioDesk *desk, int32_t row) {
    for (int32_t above = row; above != DIO_NONE; above = dio_scene_row(desk, above)->parent)
        if (dio_row_is_selected(desk, above) && dio_row_in_space(desk, above)) return above;
    for (int32_t parent = dio_scene_row(desk, row)->parent; parent != DIO_NONE;
         parent = dio_scene_row(desk, row)->parent) {
        const DioElement *holder = dio_row_in_space(desk, parent);
        size_t models = 0;
        for (size_t i = 0; holder && i < holder->extent && models < 2; i++)
            models += holder[i].look.models[0] != NULL;
        if (models != 1) break;
        row = parent;
    }
    return row;
}

static DioSceneHit hit_model(const DioDesk *desk, const DioPointer *pointer, double limit) {
    const DioTerrainScene *scene = desk->world->state;
    const DioGroup *group = scene->groups;
    Ray ray = {pointer->eye, pointer->direction};
    DioSceneHit hit = {DIO_NONE, 0, limit};
    for (int32_t row = 0; row < dio_scene_row_count(desk); row++) {
        const DioElement *element = dio_row_element(desk, row);
        if (!element || element->in_template) continue;
        DioAffine place = dio_terrain_play_place(desk->world, element);
        bool is_group = group < scene->groups + scene->group_count && group->element == element;
        double distance = is_group           ? cast_at_group(ray, group++, hit.distance)
                          : element->village ? cast_at_village(ray, element->village, hit.distance)
                          : element->look.models[0] && !element->left_out
                              ? cast_at_model(ray, element->look.models[0], &place, hit.distance)
                              : hit.distance;
        if (distance < hit.distance)
            hit = (DioSceneHit){is_group ? row : owner_of(desk, row), 0, distance, row};
    }
    return hit;
}

static double pixels_from_outline(const DioDesk *desk, int32_t row, DioVec2 pixel) {
    DioVec3 points[DIO_AREA_POINTS];
    dio_area_outline(desk, row, points);
    double least = HUGE_VAL;
    for (size_t i = 0; i < DIO_AREA_POINTS; i++) {
        DioVec2 from;
        DioVec2 to;
        if (!dio_scene_to_pixel(desk, points[i], &from) ||
            !dio_scene_to_pixel(desk, points[(i + 1) % DIO_AREA_POINTS], &to))
            continue;
        DioVec2 edge = dio_sub(to, from);
        double share =
            dio_clamp(dio_dot(dio_sub(pixel, from), edge) / dio_max(dio_dot(edge, edge), 1e-9), 0, 1);
        least = dio_min(dio_length(dio_sub(pixel, dio_along(from, edge, share))), least);
    }
    return least;
}

static bool is_area_in_view(const DioDesk *desk, int32_t row) {
    const DioElement *element = dio_row_in_space(desk, row);
    return element && !element->left_out && dio_row_is_area(dio_scene_row(desk, row));
}

/* The nearest handle or marker. What is selected wins a tie. */
static DioSceneHit hit_mark(const DioDesk *desk, const DioPointer *pointer, double ground) {
    DioSceneHit hit = {DIO_NONE};
    double nearest = DIO_GRAB_PIXELS + 2;
    for (int32_t row = 0; row < dio_scene_row_count(desk); row++) {
        bool is_selected = dio_row_is_selected(desk, row);
        int32_t handles = is_selected && is_area_in_view(desk, row) ? DIO_AREA_HANDLES : 0;
        for (int32_t handle = 0; handle <= handles; handle++) {
            DioVec2 pixel;
            if (!(handle ? dio_area_handle(desk, row, handle, &pixel) : dio_row_marker(desk, row, &pixel)))
                continue;
            double pixels = dio_length(dio_sub(pixel, pointer->pixel)) - is_selected;
            if (pixels >= nearest) continue;
            nearest = pixels;
            hit = (DioSceneHit){row, handle,
                                handles ? ground
                                        : dio_length3(dio_sub3(dio_row_anchor(desk, row), pointer->eye))};
        }
    }
    return hit;
}

static DioSceneHit hit_outline(const DioDesk *desk, const DioPointer *pointer, bool selected, double ground) {
    DioSceneHit hit = {DIO_NONE, 0, ground};
    double nearest = DIO_GRAB_PIXELS;
    for (int32_t row = 0; row < dio_scene_row_count(desk); row++) {
        if (dio_row_is_selected(desk, row) != selected || !is_area_in_view(desk, row)) continue;
        double pixels = pixels_from_outline(desk, row, pointer->pixel);
        if (pixels < nearest) hit.row = row;
        nearest = dio_min(pixels, nearest);
    }
    return hit;
}

DioSceneHit dio_scene_hit(const DioDesk *desk, const DioPointer *pointer) {
    if (desk->world_is_stale) return (DioSceneHit){DIO_NONE};
    double ground = dio_scene_cast(desk, pointer, 0);
    DioVec2 at =
        isfinite(ground) ? dio_on_map(dio_along3(pointer->eye, pointer->direction, ground)) : (DioVec2){0};
    bool is_opaque =
        desk->world->scenery->land_count && dio_scene_surface(desk, at).y == dio_scene_ground(desk, at);
    DioSceneHit hit = hit_mark(desk, pointer, ground);
    if (hit.row == DIO_NONE) hit = hit_outline(desk, pointer, true, ground);
    if (hit.row == DIO_NONE) hit = hit_model(desk, pointer, is_opaque ? ground : HUGE_VAL);
    return hit.row == DIO_NONE ? hit_outline(desk, pointer, false, ground) : hit;
}

static bool band_holds(const DioDesk *desk, const DioBox *band, DioBounds bounds) {
    DioVec2 pixel;
    return !dio_bounds_are_empty(bounds) &&
           dio_scene_to_pixel(desk, dio_mix3(bounds.min, bounds.max, 0.5), &pixel) &&
           dio_box_encloses(*band, (DioBox){pixel, pixel});
}

static bool band_holds_area(const DioDesk *desk, const DioBox *band, int32_t row) {
    DioVec3 points[DIO_AREA_POINTS];
    dio_area_outline(desk, row, points);
    size_t held = 0;
    while (held < DIO_AREA_POINTS && band_holds(desk, band, (DioBounds){points[held], points[held]})) held++;
    return held == DIO_AREA_POINTS;
}

/* The outermost things whose middles are in the band, and areas that are wholly in it. */
void dio_scene_pick_within(const DioDesk *desk, DioPane pane, const DioBox *band, DioPicks *picks) {
    (void)pane;
    for (int32_t row = 0; row < dio_scene_row_count(desk);) {
        bool is_taken = dio_row_in_space(desk, row) &&
                        !dio_row_has(dio_scene_row(desk, row), DIO_PART_BIT(WATER)) &&
                        (!band || (is_area_in_view(desk, row)
                                       ? band_holds_area(desk, band, row)
                                       : band_holds(desk, band, dio_row_bounds(desk, row, &DIO_IDENTITY))));
        if (is_taken && !DIO_APPEND(*picks, dio_row_pick(row))) return;
        row += is_taken ? dio_scene_row(desk, row)->extent : 1;
    }
}
