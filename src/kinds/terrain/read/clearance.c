/* What a group keeps clear of: exclusions, earlier instances and colliders. */
#include "kinds/terrain/read/rules.h"

void dio_read_keep_outs(DioSceneReader *reader) {
    int32_t count = 0;
    for (size_t i = 0; i < reader->count; i++) count += reader->drafts[i].parts[DIO_PART_EXCLUSION] != NULL;
    DioKeepOut *keep_outs = DIO_NEW(&reader->scratch, DioKeepOut, count);
    DioBox *boxes = DIO_NEW(&reader->scratch, DioBox, count);
    DioBoxTree *tree = DIO_NEW(&reader->scratch, DioBoxTree, 1);
    DioKeepOuts *all = DIO_NEW(&reader->scratch, DioKeepOuts, 1);
    if (!keep_outs || !boxes || !tree || !all) return;
    count = 0;
    for (const DioDraft *draft = reader->drafts; draft < reader->drafts + reader->count; draft++) {
        const DioExclusionRecord *record = dio_part(draft, DIO_PART_EXCLUSION);
        if (!record || draft->element->left_out) continue;
        dio_speak_of(reader, draft);
        if (!dio_written(draft, &record->radius) && !dio_written(draft, &record->size))
            dio_error(reader->reporter, "missing-key", draft->element->span,
                      "it has no \"radius\" and no \"size\"");
        DioVec2 centre =
            dio_add(record->at, (DioVec2){draft->element->world.origin.x, draft->element->world.origin.z});
        keep_outs[count] = (DioKeepOut){
            {dio_along(centre, record->size, -0.5), dio_along(centre, record->size, 0.5)}, record->radius};
        draft->element->area = keep_outs[count].box;
        draft->element->margin = record->radius;
        boxes[count] = dio_box_grown(keep_outs[count].box, record->radius);
        count++;
    }
    *all = (DioKeepOuts){keep_outs, (size_t)count, count ? tree : NULL};
    reader->keep_outs = all;
    reader->scratch.failed |= count && !dio_box_tree_build(tree, &reader->scratch, boxes, count);
}

/* The crowd is gone over twice: to plan for its discs, and then to add them. */
typedef struct Gathering {
    DioCrowd *crowd;
    DioBox region;
    uint64_t *key;
    bool adds;
} Gathering;

static bool gather(const Gathering *gathering, DioVec2 centre, double radius) {
    if (!dio_boxes_touch(gathering->region, dio_box_around(centre, radius))) return true;
    if (gathering->adds) return dio_crowd_add(gathering->crowd, centre, radius);
    double disc[] = {centre.x, centre.y, radius};
    if (gathering->key) *gathering->key = dio_model_hash(*gathering->key, disc, sizeof disc);
    dio_crowd_plan(gathering->crowd, radius, 1);
    return true;
}

static bool gather_group(const Gathering *gathering, const DioGroupPlan *earlier, const DioGroupPlan *plan) {
    const DioGroupRecord *record = plan->record;
    double radius =
        dio_max(record->others_spacing, record->avoids_overlaps ? earlier->footprint + plan->footprint : 0);
    for (size_t i = 0; radius > 0 && i < earlier->group->count; i++) {
        const float *position = earlier->group->poses[i].position;
        if (!gather(gathering, (DioVec2){position[0], position[2]}, radius)) return false;
    }
    return true;
}

static bool gather_collider(const Gathering *gathering, const DioElement *element, double footprint) {
    const DioCollider *collider = element->collider;
    if (!collider || collider->is_sensor || element->in_template || element->left_out) return true;
    DioVec3 half = dio_scale3(collider->size, 0.5);
    if (collider->shape != DIO_SOLID_BOX) half.z = half.x;
    DioBounds bounds = dio_bounds_through(
        collider->fitted ? element->look.models[0]->bounds
                         : (DioBounds){dio_sub3(collider->centre, half), dio_add3(collider->centre, half)},
        &element->world);
    DioBox box = {{bounds.min.x, bounds.min.z}, {bounds.max.x, bounds.max.z}};
    DioVec2 size = dio_sub(box.max, box.min);
    return gather(gathering, dio_box_centre(box),
                  footprint +
                      (collider->shape == DIO_SOLID_BOX ? dio_length(size) : dio_max(size.x, size.y)) / 2);
}

static bool gather_all(const Gathering *gathering, const DioSceneReader *reader, const DioGroupPlan *first,
                       const DioGroupPlan *plan) {
    bool gathered = true;
    for (const DioGroupPlan *earlier = first; gathered && earlier < plan; earlier++)
        gathered = gather_group(gathering, earlier, plan);
    for (size_t i = 0; gathered && plan->record->avoids_overlaps && i < reader->count; i++)
        gathered = gather_collider(gathering, &reader->elements[i], plan->footprint);
    return gathered;
}

bool dio_gather_crowd(const DioSceneReader *reader, const DioGroupPlan *first, DioGroupPlan *plan,
                      DioCrowd *crowd) {
    const DioGroupRecord *record = plan->record;
    if (record->spacing == 0 && record->others_spacing == 0 && !record->avoids_overlaps) return true;
    Gathering gathering = {crowd, dio_plan_region(plan), reader->reuse ? &plan->crowd_key : NULL};
    DioSpawnRule *rule = &plan->rule;
    rule->crowd = crowd;
    rule->spacing = dio_max(record->spacing, record->avoids_overlaps ? 2 * plan->footprint : 0);
    dio_crowd_plan(crowd, rule->spacing, rule->asked);
    gather_all(&gathering, reader, first, plan);
    gathering.adds = true;
    return dio_crowd_open(crowd, gathering.region) && gather_all(&gathering, reader, first, plan);
}
