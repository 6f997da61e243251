#include "kinds/terrain/read/rules.h"

#include "kinds/terrain/spawn/standing.h"

static const double BARE_FOOTPRINT = 0.8, LEAST_YAW_STEP = 0.001;
enum { MASK_SAMPLES = 128 };

static bool gives(const DioGroupPlan *plan, const void *member) {
    return dio_written(plan->draft, member) != NULL;
}

static bool is_sound(const DioGroupPlan *plan, const void *member) {
    return !gives(plan, member) || !dio_written(plan->draft, member)->refused;
}

static DioSpan span_of(const DioGroupPlan *plan, const void *member) {
    return dio_written_span(plan->draft, member);
}

/* Takes a pair of bounds in order. */
static void read_bounds(DioSceneReader *reader, const DioGroupPlan *plan, const char *name, const double *low,
                        const double *high, double *least, double *greatest) {
    *least = dio_min(*low, *high);
    *greatest = dio_max(*low, *high);
    if (*low > *high && is_sound(plan, low) && is_sound(plan, high))
        dio_warning(reader->reporter, "reversed", span_of(plan, gives(plan, low) ? low : high),
                    "\"%s-min\", %g, is above \"%s-max\", %g, so they are swapped", name, *low, name, *high);
}

static void read_region(DioSceneReader *reader, DioGroupPlan *plan) {
    const DioGroupRecord *record = plan->record;
    DioVec3 anchor = plan->draft->element->world.origin;
    plan->rule.from = (DioVec2){anchor.x + record->region_min.x, anchor.z + record->region_min.z};
    plan->rule.to = (DioVec2){anchor.x + record->region_max.x, anchor.z + record->region_max.z};
    DioBox region = plan->draft->element->area = dio_plan_region(plan);
    DioSpan span =
        span_of(plan, gives(plan, &record->region_min) ? &record->region_min : &record->region_max);
    if (!is_sound(plan, &record->region_min) || !is_sound(plan, &record->region_max)) return;
    if (region.min.x == region.max.x || region.min.y == region.max.y) {
        dio_warning(reader->reporter, "empty-region", span, "the region has no area");
        dio_set_fix(reader->reporter,
                    "give \"region-min\" and \"region-max\" as x, y and z, differing in x and in z");
    }
    DioBox land = reader->ground ? dio_heightfield_box(reader->ground) : region;
    if (!dio_box_encloses(land, region))
        dio_warning(reader->reporter, "off-terrain", span,
                    "the region reaches past the terrain, which runs from x %g to %g and z %g to %g",
                    land.min.x, land.max.x, land.min.y, land.max.y);
}

/* How much of the region the mask leaves. */
static double mask_cover(const DioSpawnRule *rule) {
    double sum = 0;
    for (int row = 0; rule->mask && row < MASK_SAMPLES; row++)
        for (int column = 0; column < MASK_SAMPLES; column++)
            sum += dio_heightfield_raw(
                rule->mask, rule->from.x + (rule->to.x - rule->from.x) * (column + 0.5) / MASK_SAMPLES,
                rule->from.y + (rule->to.y - rule->from.y) * (row + 0.5) / MASK_SAMPLES);
    return rule->mask ? sum / (MASK_SAMPLES * MASK_SAMPLES) : 1;
}

static void count_by_density(DioSceneReader *reader, DioGroupPlan *plan) {
    const DioSpawnRule *rule = &plan->rule;
    double area = fabs(rule->to.x - rule->from.x) * fabs(rule->to.y - rule->from.y) / 1e6 * mask_cover(rule);
    plan->asked = floor(plan->record->density * area + 0.5);
    if (plan->asked == 0 && is_sound(plan, &plan->record->density))
        dio_warning(reader->reporter, "too-few", plan->count_span,
                    "%g to a square kilometre, over %g of them, rounds to no instance", plan->record->density,
                    area);
}

static void count_by_range(DioSceneReader *reader, DioGroupPlan *plan) {
    const DioGroupRecord *record = plan->record;
    if (!gives(plan, &record->count_min) || !gives(plan, &record->count_max)) {
        dio_error(reader->reporter, "missing-key", plan->count_span,
                  "a range needs both \"count-min\" and \"count-max\"");
        return;
    }
    double least = 0;
    double most = 0;
    read_bounds(reader, plan, "count", &record->count_min, &record->count_max, &least, &most);
    plan->asked = least + floor(dio_draw_at(plan->rule.state, 0) * (most - least + 1));
    plan->rule.state += DIO_DRAW_STEP;
}

static void read_count(DioSceneReader *reader, DioGroupPlan *plan) {
    const DioGroupRecord *record = plan->record;
    const double *const ways[] = {&record->count, &record->density,
                                  gives(plan, &record->count_max) ? &record->count_max : &record->count_min};
    const double *way = NULL;
    size_t given = 0;
    for (size_t i = 0; i < DIO_COUNT(ways); i++) {
        given += gives(plan, ways[i]);
        if (gives(plan, ways[i])) way = ways[i];
    }
    plan->count_span = span_of(plan, way);
    if (given != 1) {
        dio_error(reader->reporter, given ? "conflict" : "missing-key", plan->count_span,
                  "it has %s way of counting", given ? "more than one" : "no");
        dio_set_fix(reader->reporter,
                    "give \"count\", or \"density-per-km2\", or \"count-min\" and \"count-max\"");
    } else if (way == &record->count) {
        plan->asked = floor(record->count);
    } else {
        (way == &record->density ? count_by_density : count_by_range)(reader, plan);
    }
}

static void read_scales(DioSceneReader *reader, DioGroupPlan *plan) {
    const DioGroupRecord *record = plan->record;
    DioSpawnRule *rule = &plan->rule;
    double *scales = DIO_NEW(&reader->scratch, double, record->scales.count);
    rule->scales = scales;
    for (size_t i = 0; scales && i < record->scales.count; i++) {
        double scale = record->scales.items[i];
        if (scale > 0) scales[rule->scale_count++] = scale;
        if (scale <= 0)
            dio_warning(reader->reporter, "no-effect", span_of(plan, &record->scales),
                        "%g in \"scale-discrete\" is dropped, as it is not above 0", scale);
        rule->greatest_scale = dio_max(rule->greatest_scale, scale);
    }
    if (!rule->scale_count)
        read_bounds(reader, plan, "scale", &record->scale_min, &record->scale_max, &rule->least_scale,
                    &rule->greatest_scale);
    if (!rule->scale_count && record->scale_spread == DIO_SPREAD_DISCRETE && is_sound(plan, &record->scales))
        dio_error(reader->reporter, "missing-key", span_of(plan, &record->scale_spread),
                  "a discrete scale needs a factor above 0 in \"scale-discrete\"");
    const double *bound = gives(plan, &record->scale_min) ? &record->scale_min : &record->scale_max;
    if (rule->scale_count && gives(plan, bound))
        dio_warning(reader->reporter, "no-effect", span_of(plan, bound),
                    "\"scale-min\" and \"scale-max\" have no effect beside \"scale-discrete\"");
}

static void check_yaws(DioSceneReader *reader, const DioGroupPlan *plan) {
    const DioGroupRecord *record = plan->record;
    const void *const members[] = {&record->yaw_spread, &record->yaws, &record->yaw_step};
    for (size_t i = 0; !record->random_yaw && i < DIO_COUNT(members); i++)
        if (gives(plan, members[i]))
            dio_warning(reader->reporter, "no-effect", span_of(plan, members[i]),
                        "\"%s\" has no effect without \"random-yaw\"",
                        dio_written(plan->draft, members[i])->value->key);
    if (record->yaw_spread == DIO_SPREAD_DISCRETE && !record->yaws.count && !gives(plan, &record->yaw_step) &&
        is_sound(plan, &record->yaws))
        dio_error(reader->reporter, "missing-key", span_of(plan, &record->yaw_spread),
                  "a discrete yaw needs \"yaw-discrete-deg\" or \"yaw-step-deg\"");
    if (record->random_yaw && record->yaws.count && gives(plan, &record->yaw_step))
        dio_warning(reader->reporter, "no-effect", span_of(plan, &record->yaw_step),
                    "\"yaw-step-deg\" has no effect beside \"yaw-discrete-deg\"");
}

static void read_yaws(DioSceneReader *reader, DioGroupPlan *plan) {
    const DioGroupRecord *record = plan->record;
    check_yaws(reader, plan);
    size_t count = record->yaws.count;
    if (!count && record->yaw_step > 0 && record->yaw_step < LEAST_YAW_STEP) {
        dio_error(reader->reporter, "limit", span_of(plan, &record->yaw_step),
                  "\"yaw-step-deg\" is finer than the limit, %g", LEAST_YAW_STEP);
        return;
    }
    while (!record->yaws.count && record->yaw_step > 0 && (double)count * record->yaw_step < 360 - 1e-9)
        count++;
    DioVec2 *yaws = DIO_NEW(&reader->scratch, DioVec2, count);
    for (size_t i = 0; yaws && i < count; i++)
        yaws[i] =
            dio_heading(dio_radians(record->yaws.count ? record->yaws.items[i]
                                                       : round((double)i * record->yaw_step * 1000) / 1000) /
                        2);
    plan->rule.half_yaws = yaws;
    plan->rule.yaw_count = count;
}

/* Half the width of a template's models; negative if it has none. */
static double half_width(const DioElement *root) {
    DioBounds bounds = DIO_EMPTY_BOUNDS;
    DioAffine own =
        dio_affine_of((DioTransform){.rotation = root->local.rotation, .scale = root->local.scale});
    for (const DioElement *element = root; element < root + root->extent; element++) {
        DioAffine place = dio_affine_product(&own, &element->world);
        if (element->look.models[0])
            bounds = dio_bounds_union(bounds, dio_bounds_through(element->look.models[0]->bounds, &place));
    }
    return dio_max(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z) / 2;
}

static void add_template(DioSceneReader *reader, DioGroupPlan *plan, const DioDraft *draft,
                         DioSpawnTemplate *template) {
    const DioElement *element = draft->element;
    const DioLabels *labels = dio_part(draft, DIO_PART_LABELS);
    bool lifted = plan->record->grounding == DIO_GROUND_AABB && *element->url && element->look.models[0];
    *template =
        (DioSpawnTemplate){element->local, lifted ? element->look.models[0]->bounds.min.y : 0,
                           labels->weight + (template > plan->rule.templates ? template[-1].weight : 0)};
    if (plan->rule.takes_turns && dio_written(draft, &labels->weight))
        dio_warning(reader->reporter, "no-effect", dio_written_span(draft, &labels->weight),
                    "\"weight\" has no effect where templates take turns");
    double radius = plan->record->footprint > 0 ? plan->record->footprint : half_width(element);
    plan->footprint =
        dio_max(plan->footprint, (radius < 0 ? BARE_FOOTPRINT : radius) * plan->rule.greatest_scale);
}

static void read_templates(DioSceneReader *reader, DioGroupPlan *plan) {
    const DioDraft *end = plan->draft + plan->draft->element->extent;
    uint32_t count = 0;
    for (const DioDraft *child = plan->draft + 1; child < end; child += child->element->extent) count++;
    const DioElement **elements = DIO_NEW(reader->arena, const DioElement *, count);
    DioSpawnTemplate *templates = DIO_NEW(&reader->scratch, DioSpawnTemplate, count);
    plan->group->templates = elements;
    plan->rule.templates = templates;
    for (const DioDraft *child = plan->draft + 1; elements && templates && child < end;
         child += child->element->extent) {
        elements[plan->group->template_count++] = child->element;
        add_template(reader, plan, child, &templates[plan->rule.template_count++]);
    }
    if (count) return;
    dio_error(reader->reporter, "no-template", plan->draft->element->span, "it has no template");
    dio_set_fix(reader->reporter, "put what it scatters inside it, such as a <GLTFLoader>");
    dio_note_unfinished(reader);
}

static void read_thinning(DioSceneReader *reader, DioGroupPlan *plan) {
    const DioGroupRecord *record = plan->record;
    DioSpawnRule *rule = &plan->rule;
    rule->most_upness = cos(dio_radians(record->min_slope)) + (record->min_slope > 0 ? 0 : 1);
    rule->lowest = gives(plan, &record->min_height) ? record->min_height : -HUGE_VAL;
    rule->highest = gives(plan, &record->max_height) ? record->max_height : HUGE_VAL;
    if (rule->lowest > rule->highest)
        read_bounds(reader, plan, "height", &record->min_height, &record->max_height, &rule->lowest,
                    &rule->highest);
    if (record->min_slope > 0 && record->min_slope >= record->max_slope)
        dio_warning(reader->reporter, "reversed", span_of(plan, &record->min_slope),
                    "no ground is this steep and within \"max-slope-deg\", which is %g", record->max_slope);
    if (gives(plan, &record->cluster_radius) && !gives(plan, &record->cluster_count))
        dio_warning(reader->reporter, "no-effect", span_of(plan, &record->cluster_radius),
                    "\"cluster-radius\" has no effect without \"cluster-count\"");
    plan->mask = (DioHeightfield){.origin = reader->ground ? reader->ground->origin : (DioVec3){0},
                                  .size = reader->ground ? reader->ground->size : 1,
                                  .max_height = 1};
    if (record->mask && dio_read_heights(reader, plan->draft, &record->mask, &plan->mask, false))
        rule->mask = &plan->mask;
}

void dio_plan_group(DioSceneReader *reader, DioGroupPlan *plan) {
    const DioGroupRecord *record = plan->record;
    const DioHeightfield *ground = reader->ground;
    const DioScenery *scenery = &reader->scene->scenery;
    plan->rule = (DioSpawnRule){.ground = ground,
                                .state = dio_seed_of(reader, record->seed),
                                .attempts = (uint32_t)dio_max(record->attempts, 1),
                                .normal_step = record->auto_step && ground
                                                   ? dio_max(2 * ground->size / ground->columns, 0.75)
                                                   : record->normal_step,
                                .least_upness = dio_least_upness(record->max_slope),
                                .waters = scenery->waters,
                                .water_count = record->avoids_water ? scenery->water_count : 0,
                                .takes_turns = record->pick == DIO_PICK_ROUND_ROBIN,
                                .aligns = record->aligns,
                                .turns = record->random_yaw,
                                .y_offset = record->base_y_offset,
                                .cluster_count = (size_t)record->cluster_count,
                                .cluster_radius = record->cluster_radius,
                                .simd = reader->simd,
                                .thread_count = reader->load->options.thread_count};
    if (!reader->has_terrain) {
        dio_error(reader->reporter, "no-terrain", plan->draft->element->span,
                  "it needs a <Terrain>, and the scene has none");
        dio_note_unfinished(reader);
    }
    dio_report_idle_turn(reader, plan->draft, "a group; give them to its templates");
    read_region(reader, plan);
    read_thinning(reader, plan);
    read_count(reader, plan);
    read_scales(reader, plan);
    read_yaws(reader, plan);
    read_templates(reader, plan);
}
