/* The instance list, and all else that has a shape, in document order. */
#include "kinds/terrain/kind.h"

typedef struct Visit {
    DioPlacedVisitor *visit;
    void *context;
} Visit;

static bool visit_element(Visit visit, const DioElement *element, const DioAffine *place,
                          const DioTransform *transform) {
    return visit.visit(&(DioPlaced){element->recipe, element->url, element->name, element->role,
                                    element->look.models[0], *place,
                                    transform ? *transform : dio_transform_of(place), element->is_instance},
                       visit.context);
}

static bool visit_group(Visit visit, const DioGroup *group) {
    for (size_t i = 0; i < group->count; i++) {
        const DioElement *root = dio_group_template(group, i);
        DioTransform transform = dio_pose_transform(&group->poses[i]);
        DioAffine pose = dio_affine_of(transform);
        if (!visit_element(visit, root, &pose, &transform)) return false;
        for (const DioElement *element = root + 1; element < root + root->extent; element++) {
            DioAffine place = dio_affine_product(&pose, &element->world);
            if (!visit_element(visit, element, &place,
                               element->merged && element->parent == root ? &transform : NULL))
                return false;
        }
    }
    return true;
}

/* The player that a scene is given, having no place in the file, is not part of it. */
bool dio_terrain_each_placed(const DioWorld *world, DioPlacedVisitor *visitor, void *context) {
    const DioTerrainScene *scene = world->state;
    const DioGroup *group = scene->groups;
    Visit visit = {visitor, context};
    for (const DioElement *element = scene->elements; element < scene->elements + scene->element_count;
         element++) {
        bool shows = !element->left_out && element->span.begin != UINT32_MAX &&
                     (element->is_instance || element->look.models[0]);
        if (group < scene->groups + scene->group_count && group->element == element) {
            if (!visit_group(visit, group++)) return false;
            element += element->extent - 1;
        } else if (shows && !visit_element(visit, element, &element->world,
                                           element->parent ? NULL : &element->local)) {
            return false;
        }
        const DioWorld *inner = element->village ? element->village->world : NULL;
        if (inner && !inner->kind->each_placed(inner, visitor, context)) return false;
    }
    return true;
}

size_t dio_terrain_count_instances(const DioTerrainScene *scene) {
    size_t count = 0;
    for (const DioElement *element = scene->elements; element < scene->elements + scene->element_count;
         element++)
        count += element->is_instance && !element->in_template && !element->left_out;
    for (const DioGroup *group = scene->groups; group < scene->groups + scene->group_count; group++) {
        count -= group->element->is_instance && !group->element->left_out;
        if (!group->choices && group->count) count += group->count * group->templates[0]->extent;
        for (size_t i = 0; group->choices && i < group->count; i++)
            count += dio_group_template(group, i)->extent;
    }
    for (size_t i = 0; i < scene->villages.count; i++) count += scene->villages.items[i]->instance_count;
    return count;
}
