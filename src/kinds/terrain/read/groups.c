/* Runs the groups in turn, once all that they ask for is known to be within the limits. */
#include "base/limits.h"
#include "kinds/terrain/read/rules.h"

#include <string.h>

enum { TRIES_FOR_EACH = 32 }; /* of the instances allowed */
static const char *const refusal_names[DIO_NOT_REFUSED] = {"slope",     "water",   "height", "mask",
                                                           "exclusion", "village", "region", "spacing"};

static double most_instances(const DioSceneReader *reader) {
    uint64_t given = reader->load->options.max_instances;
    return given ? dio_min((double)given, INT32_MAX) : DIO_MAX_INSTANCES;
}

double dio_instances_left(const DioSceneReader *reader) {
    double left = most_instances(reader);
    for (size_t i = 0; i < reader->scene->villages.count; i++)
        left -= (double)reader->scene->villages.items[i]->instance_count;
    return left;
}

static size_t live_among(const DioElement *first, size_t count) {
    size_t live = 0;
    for (const DioElement *element = first; element < first + count; element++)
        live += !element->merged && dio_element_is_live(element);
    return live;
}

/* Each instance is counted as its group's largest template. */
static bool check_limits(DioSceneReader *reader, const DioGroupPlan *plans, size_t count) {
    double instances = most_instances(reader) - dio_instances_left(reader);
    double live = 0;
    for (const DioElement *element = reader->elements; element < reader->elements + reader->count; element++)
        live += element->in_template ? 0 : (double)live_among(element, 1);
    dio_speak_of(reader, NULL);
    DioSpan span = reader->elements->span;
    double most = most_instances(reader);
    for (const DioGroupPlan *plan = plans;
         plan < plans + count && instances <= most && live <= DIO_MAX_LIVE_OBJECTS; plan++) {
        double largest = 0;
        double liveliest = 0;
        for (uint32_t i = 0; i < plan->group->template_count; i++) {
            const DioElement *root = plan->group->templates[i];
            largest = dio_max(largest, (double)root->extent);
            liveliest = dio_max(liveliest, (double)live_among(root, root->extent));
        }
        instances += plan->asked * largest;
        live += plan->asked * liveliest;
        dio_speak_of(reader, plan->draft);
        span = plan->count_span;
    }
    if (instances > most) {
        dio_error(reader->reporter, "limit", span,
                  "the scene asks for %.10g instances, more than the limit, %.10g", instances, most);
        dio_set_fix(reader->reporter, "ask for fewer, or raise the limit with --max-instances");
    } else if (live > DIO_MAX_LIVE_OBJECTS) {
        dio_error(reader->reporter, "limit", span,
                  "the scene asks for %.10g things that move, emit, shine or sound, more than the limit, %d",
                  live, DIO_MAX_LIVE_OBJECTS);
    }
    return instances <= most && live <= DIO_MAX_LIVE_OBJECTS;
}

static void report_outcome(DioSceneReader *reader, const DioGroupPlan *plan, const DioSpawned *spawned) {
    const DioElement *element = plan->draft->element;
    DioStat *dropped = DIO_NEW(reader->arena, DioStat, DIO_NOT_REFUSED);
    DioOutcome outcome = {element->name,
                          dio_source_line_at(reader->reporter->source, element->span.begin) + 1,
                          plan->rule.asked, spawned->count, dropped};
    for (size_t i = 0; dropped && i < DIO_NOT_REFUSED; i++)
        if (spawned->dropped[i])
            dropped[outcome.reason_count++] = (DioStat){refusal_names[i], spawned->dropped[i]};
    reader->arena->failed |= !DIO_APPEND(reader->world->outcomes, outcome);
    if (!outcome.reason_count) return;
    dio_warning(reader->reporter, "too-few", plan->count_span,
                "it made %zu of the %zu instances asked for; dropped:", outcome.made, outcome.asked);
    for (size_t i = 0; i < outcome.reason_count; i++)
        dio_add_to_message(reader->reporter, "%s %zu for %s", i ? "," : "", dropped[i].value,
                           dropped[i].name);
    dio_set_fix(reader->reporter, "raise \"max-slope-attempts\", loosen those rules or move the region");
}

static bool run_group(DioSceneReader *reader, const DioGroupPlan *first, DioGroupPlan *plan,
                      uint64_t *tries_left) {
    DioGroup *group = plan->group;
    if (!group->template_count || !reader->ground) return true; /* it is unfinished */
    size_t asked = plan->rule.asked = (size_t)plan->asked;
    DioSpawned spawned = {dio_alloc_pages((asked + 1) * sizeof(DioPose)),
                          group->template_count > 1 ? dio_alloc_pages((asked + 1) * sizeof(uint32_t)) : NULL,
                          .tries_left = *tries_left};
    group->poses = spawned.poses;
    group->choices = spawned.choices;
    DioCrowd crowd = {0};
    DioSpawning *spawning = DIO_NEW(reader->arena, DioSpawning, 1);
    bool ready = spawning && spawned.poses && (group->template_count == 1 || spawned.choices) &&
                 dio_gather_crowd(reader, first, plan, &crowd);
    uint64_t key = ready && reader->reuse ? dio_spawning_key(reader, plan) : 0;
    reader->arena->failed |=
        !ready || !(dio_spawn_as_before(reader, key, &spawned) || dio_spawn(&plan->rule, &spawned));
    if (ready) {
        *spawning = (DioSpawning){key, *tries_left - spawned.tries_left};
        memcpy(spawning->dropped, spawned.dropped, sizeof spawned.dropped);
        group->spawning = spawning;
    }
    dio_crowd_release(&crowd);
    plan->rule.crowd = NULL;
    group->count = spawned.count;
    *tries_left = spawned.tries_left;
    dio_speak_of(reader, plan->draft);
    if (!*tries_left) {
        dio_error(reader->reporter, "limit", plan->count_span,
                  "the scene tries more places than the limit, %d for each instance allowed", TRIES_FOR_EACH);
        dio_set_fix(reader->reporter,
                    "lower \"max-slope-attempts\", or move the region to ground that suits it");
    }
    if (*tries_left && !dio_reader_failed(reader)) report_outcome(reader, plan, &spawned);
    return *tries_left && !dio_reader_failed(reader);
}

void dio_spawn_groups(DioSceneReader *reader) {
    DioTerrainScene *scene = reader->scene;
    size_t most = 0;
    for (size_t i = 0; i < reader->count; i++) most += reader->drafts[i].parts[DIO_PART_GROUP] != NULL;
    DioGroupPlan *plans = DIO_NEW(&reader->scratch, DioGroupPlan, most);
    DioGroup *groups = DIO_NEW(reader->arena, DioGroup, most);
    scene->groups = groups;
    for (const DioDraft *draft = reader->drafts; plans && groups && draft < reader->drafts + reader->count;
         draft++) {
        if (!draft->parts[DIO_PART_GROUP]) continue;
        DioGroupPlan *plan = &plans[scene->group_count];
        *plan = (DioGroupPlan){draft, dio_part(draft, DIO_PART_GROUP), &groups[scene->group_count++]};
        plan->group->element = draft->element;
        dio_speak_of(reader, draft);
        dio_plan_group(reader, plan);
        plan->rule.keep_outs = reader->keep_outs->items;
        plan->rule.keep_out_tree = reader->keep_outs->tree;
        plan->rule.villages = scene->villages.items;
        plan->rule.village_count = scene->villages.count;
        if (draft->element->left_out) plan->asked = 0;
    }
    if (dio_reader_failed(reader) || !check_limits(reader, plans, scene->group_count) ||
        dio_scene_is_broken(reader))
        return;
    uint64_t tries_left = TRIES_FOR_EACH * (uint64_t)dio_max(most_instances(reader), DIO_MAX_INSTANCES);
    for (size_t i = 0; i < scene->group_count && run_group(reader, plans, &plans[i], &tries_left);) i++;
}
