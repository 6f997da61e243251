/* Spawning only the groups that an edit has changed. */
#include "kinds/terrain/read/rules.h"

#include <string.h>

#define WITH(hash, ...)                                                                                      \
    dio_model_hash(hash, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))

/* While the assets last, one address means one set of samples. */
uint64_t dio_hash_heights(uint64_t hash, const DioHeightfield *field) {
    if (!field) return WITH(hash, 0);
    return WITH(hash ^ (uintptr_t)field->samples, field->origin.x, field->origin.y, field->origin.z,
                field->size, field->max_height, field->smoothing, field->spread);
}

/* Those that are far from the region count only for clusters, which may reach out of it. */
static uint64_t with_keep_outs(uint64_t hash, const DioSceneReader *reader, const DioGroupPlan *plan) {
    const DioKeepOut *keep_out = plan->rule.keep_outs;
    for (const DioDraft *draft = reader->drafts; draft < reader->drafts + reader->count; draft++) {
        if (!draft->parts[DIO_PART_EXCLUSION] || draft->element->left_out) continue;
        if (plan->rule.cluster_count ||
            dio_boxes_touch(dio_box_grown(keep_out->box, keep_out->margin), dio_plan_region(plan)))
            hash = dio_model_hash(hash, keep_out, sizeof *keep_out);
        keep_out++;
    }
    return hash;
}

uint64_t dio_spawning_key(const DioSceneReader *reader, const DioGroupPlan *plan) {
    const DioSpawnRule *rule = &plan->rule;
    uint64_t hash =
        WITH(reader->assets->id ^ plan->crowd_key, rule->state, (double)rule->asked, rule->attempts,
             rule->from.x, rule->from.y, rule->to.x, rule->to.y, rule->normal_step, rule->least_upness,
             rule->takes_turns, rule->aligns, rule->turns, rule->y_offset, rule->least_scale,
             rule->greatest_scale, rule->most_upness, rule->lowest, rule->highest, rule->crowd != NULL,
             rule->spacing, (double)rule->cluster_count, rule->cluster_radius);
    hash = dio_hash_heights(dio_hash_heights(hash, rule->ground), rule->mask);
    hash = dio_model_hash(hash, rule->waters, rule->water_count * sizeof *rule->waters);
    hash = dio_model_hash(hash, rule->templates, rule->template_count * sizeof *rule->templates);
    hash = dio_model_hash(hash, rule->scales, rule->scale_count * sizeof *rule->scales);
    hash = dio_model_hash(hash, rule->half_yaws, rule->yaw_count * sizeof *rule->half_yaws);
    for (size_t i = 0; i < rule->village_count; i++) {
        const DioVillage *village = rule->villages[i];
        if (rule->cluster_count ||
            dio_boxes_touch(dio_box_grown(village->box, village->clearance), dio_plan_region(plan)))
            hash = dio_model_hash(hash, &village->key, sizeof village->key);
    }
    return with_keep_outs(hash, reader, plan) | 1;
}

bool dio_spawn_as_before(const DioSceneReader *reader, uint64_t key, DioSpawned *spawned) {
    const DioTerrainScene *before = key && reader->reuse->before ? reader->reuse->before->state : NULL;
    for (size_t i = 0; before && i < before->group_count; i++) {
        const DioGroup *group = &before->groups[i];
        if (!group->spawning || group->spawning->key != key || group->spawning->tries >= spawned->tries_left)
            continue;
        spawned->count = group->count;
        spawned->tries_left -= group->spawning->tries;
        memcpy(spawned->dropped, group->spawning->dropped, sizeof spawned->dropped);
        memcpy(spawned->poses, group->poses, group->count * sizeof *group->poses);
        if (spawned->choices) memcpy(spawned->choices, group->choices, group->count * sizeof *group->choices);
        return true;
    }
    return false;
}
