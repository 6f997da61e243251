/* Places are tried a batch at a time, in passes, so that memory can be fetched well before it is needed. */
#include "kinds/terrain/spawn/spawn.h"

#include "assets/relief.h"
#include "base/random.h"
#include "kinds/terrain/spawn/standing.h"

#include <stdlib.h>

enum { BATCH = 128, GROUND_AHEAD = 6, CROWD_AHEAD = 12, CENTRE_ATTEMPTS = 64 };
enum { HOPELESS = 10 * 1000 * 1000 }; /* places refused in a row */
static const double SHORE = 0.45;     /* ground this far above water is still wet */

typedef struct Try {
    DioVec2 at;
    DioVec3 normal;
    double height;
    uint32_t state; /* after the draws for its place */
    uint32_t choice;
    DioRefusal refusal;
} Try;

typedef struct Spawner {
    const DioSpawnRule *rule;
    DioSpawned *spawned;
    DioRelief relief;
    DioBox region;
    DioVec2 *centres;
    bool thins;
    uint32_t state, place_draws, instance_draws;
    size_t settled;            /* instances made or dropped */
    uint32_t failures, in_row; /* of this instance; and since the last success */
    bool failed;
} Spawner;

static DioVec2 anywhere(const DioSpawnRule *rule, uint32_t state) {
    return (DioVec2){rule->from.x + dio_draw_at(state, 0) * (rule->to.x - rule->from.x),
                     rule->from.y + dio_draw_at(state, 1) * (rule->to.y - rule->from.y)};
}

/* The cosine and sine of `share` of half a turn, to ten places, and alike on every machine. */
static inline DioVec2 half_turn(double share) {
    double x = (share - 0.5) * DIO_PI;
    double s = x * x;
    double s2 = s * s;
    double s4 = s2 * s2;
    double sine = (1 - s * (1.0 / 6)) + s2 * (1.0 / 120 - s * (1.0 / 5040)) +
                  s4 * ((1.0 / 362880 - s * (1.0 / 39916800)) + s2 * (1.0 / 6227020800 - s * (1.0 / 1307674368000)));
    double cosine = (1 - s * 0.5) + s2 * (1.0 / 24 - s * (1.0 / 720)) +
                    s4 * ((1.0 / 40320 - s * (1.0 / 3628800)) + s2 * (1.0 / 479001600 - s * (1.0 / 87178291200)));
    return (DioVec2){-x * sine, cosine};
}

static inline DioVec2 place_at(const Spawner *spawner, uint32_t state) {
    const DioSpawnRule *rule = spawner->rule;
    if (!spawner->centres) return anywhere(rule, state);
    DioVec2 half = half_turn(dio_draw_at(state, 1));
    DioVec2 heading = {half.x * half.x - half.y * half.y, 2 * half.x * half.y};
    return dio_along(spawner->centres[(size_t)(dio_draw_at(state, 2) * (double)rule->cluster_count)], heading,
                     rule->cluster_radius * sqrt(dio_draw_at(state, 0)));
}

static bool is_wet(const DioSpawnRule *rule, const Try *try) {
    for (const DioWater *water = rule->waters; water < rule->waters + rule->water_count; water++)
        if (try->height < water->centre.y + SHORE && fabs(try->at.x - water->centre.x) <= water->size / 2 &&
            fabs(try->at.y - water->centre.z) <= water->size / 2)
            return true;
    return false;
}

static inline DioRefusal survey(const Spawner *spawner, Try *try) {
    try->normal = dio_relief_normal(&spawner->relief, try->at.x, try->at.y);
    if (try->normal.y < spawner->rule->least_upness) return DIO_REFUSED_SLOPE;
    try->height = dio_relief_ground(&spawner->relief, try->at.x, try->at.y);
    return spawner->rule->water_count && is_wet(spawner->rule, try) ? DIO_REFUSED_WATER : DIO_NOT_REFUSED;
}

static inline void prefetch_ground(const DioRelief *relief, DioVec2 at) {
    const uint16_t *column = relief->samples + dio_relief_column(relief, at.x).offset;
    const double rows[] = {at.y, at.y - relief->normal_step, at.y + relief->normal_step};
    for (size_t i = 0; i < DIO_COUNT(rows); i++) {
        const uint16_t *sample = column + dio_relief_row(relief, rows[i]).offset;
        __builtin_prefetch(sample);
        __builtin_prefetch(sample + relief->stride);
    }
}

/* The first pass. Only slope and water decide where the next place's draws begin. */
static void try_places(Spawner *spawner, Try *tries, size_t count) {
    uint32_t stride = (spawner->place_draws + spawner->instance_draws) * DIO_DRAW_STEP;
    uint32_t state = spawner->state;
    for (Try *try = tries; try < tries + count; try++) {
        prefetch_ground(&spawner->relief, place_at(spawner, state + GROUND_AHEAD * stride));
        try->at = place_at(spawner, state);
        try->state = state + spawner->place_draws * DIO_DRAW_STEP;
        try->refusal = survey(spawner, try);
        if (try->refusal == DIO_NOT_REFUSED) {
            state += stride;
        } else {
            state = try->state;
            for (uint32_t i = 1; i < GROUND_AHEAD / 2; i++) prefetch_ground(&spawner->relief, place_at(spawner, state + i * stride));
        }
    }
    spawner->state = state;
}

static bool is_kept_out(const DioSpawnRule *rule, DioVec2 at) {
    DioBoxQuery query = {.tree = rule->keep_out_tree, .box = {at, at}};
    for (int32_t index = 0; dio_box_query_next(&query, &index);) {
        DioKeepOut keep_out = rule->keep_outs[index];
        DioVec2 nearest = {dio_clamp(at.x, keep_out.box.min.x, keep_out.box.max.x), dio_clamp(at.y, keep_out.box.min.y, keep_out.box.max.y)};
        if (dio_length(dio_sub(at, nearest)) <= keep_out.margin) return true;
    }
    return false;
}

static DioRefusal thin_out(const Spawner *spawner, const Try *try) {
    const DioSpawnRule *rule = spawner->rule;
    if (try->normal.y > rule->most_upness) return DIO_REFUSED_SLOPE;
    if (try->height < rule->lowest || try->height > rule->highest) return DIO_REFUSED_HEIGHT;
    if (spawner->centres && !dio_box_encloses(spawner->region, (DioBox){try->at, try->at})) return DIO_REFUSED_REGION;
    if (rule->mask && dio_random_between(&(DioRandom){try->state}, 0, 1) >= dio_heightfield_raw(rule->mask, try->at.x, try->at.y))
        return DIO_REFUSED_MASK;
    return rule->keep_out_tree && is_kept_out(rule, try->at) ? DIO_REFUSED_EXCLUSION : DIO_NOT_REFUSED;
}

static uint32_t choose_template(const DioSpawnRule *rule, uint32_t state, size_t turn) {
    if (rule->template_count == 1) return 0;
    if (rule->takes_turns) return (uint32_t)(turn % rule->template_count);
    double mark = dio_draw_at(state, 0) * rule->templates[rule->template_count - 1].weight;
    uint32_t first = 0;
    for (uint32_t left = rule->template_count; left > 1; left -= left / 2)
        first += rule->templates[first + left / 2 - 1].weight <= mark ? left / 2 : 0;
    return first;
}

static void count_refusal(Spawner *spawner, DioRefusal refusal) {
    bool hopeless = ++spawner->in_row == HOPELESS;
    if (++spawner->failures < spawner->rule->attempts && !hopeless) return;
    size_t dropped = hopeless ? spawner->rule->asked - spawner->settled : 1;
    spawner->spawned->dropped[refusal] += dropped;
    spawner->settled += dropped;
    spawner->failures = 0;
}

/* The second pass gives the places to instances in turn, and moves those that are taken to the front. */
static size_t settle(Spawner *spawner, Try *tries, size_t count) {
    const DioSpawnRule *rule = spawner->rule;
    size_t taken = 0;
    for (size_t i = 0; spawner->thins && i < count; i++)
        if (tries[i].refusal == DIO_NOT_REFUSED) tries[i].refusal = thin_out(spawner, &tries[i]);
    for (size_t i = 0, fetched = 0; i < count && spawner->settled < rule->asked; i++) {
        for (; rule->crowd && fetched < count && fetched <= i + CROWD_AHEAD; fetched++)
            if (tries[fetched].refusal == DIO_NOT_REFUSED) dio_crowd_prefetch(rule->crowd, tries[fetched].at);
        Try *try = &tries[i];
        if (rule->crowd && try->refusal == DIO_NOT_REFUSED && dio_crowd_covers(rule->crowd, try->at)) try->refusal = DIO_REFUSED_SPACING;
        if (try->refusal != DIO_NOT_REFUSED) {
            count_refusal(spawner, try->refusal);
            continue;
        }
        if (rule->crowd) spawner->failed |= !dio_crowd_add(rule->crowd, try->at, rule->spacing);
        try->choice = choose_template(rule, try->state, spawner->settled++);
        spawner->failures = spawner->in_row = 0;
        tries[taken++] = *try;
    }
    return taken;
}

static inline DioPose pose_of(const DioSpawnRule *rule, const Try *try) {
    const DioSpawnTemplate *template = &rule->templates[try->choice];
    double draw = dio_draw_at(try->state, !rule->takes_turns);
    double factor = rule->scale_count ? rule->scales[(size_t)(draw * (double)rule->scale_count)]
                                      : rule->least_scale + draw * (rule->greatest_scale - rule->least_scale);
    draw = dio_draw_at(try->state, !rule->takes_turns + 1U);
    DioVec2 yaw = !rule->turns ? (DioVec2){1, 0} : rule->yaw_count ? rule->half_yaws[(size_t)(draw * (double)rule->yaw_count)] : half_turn(draw);
    DioVec3 up = rule->aligns ? try->normal : DIO_UP;
    DioQuat rotation = dio_quat_product((DioQuat){up.x * yaw.y, up.y * yaw.y, up.z * yaw.y, yaw.x}, dio_tilt_onto(up));
    if (template->transform.rotation.w != 1) rotation = dio_quat_product(rotation, template->transform.rotation);
    DioVec3 scale = dio_scale3(template->transform.scale, factor);
    DioVec3 position = dio_add3((DioVec3){try->at.x, try->height + rule->y_offset, try->at.y}, template->transform.position);
    return dio_pose_of((DioTransform){dio_along3(position, up, dio_lift_of(template->base, scale.y)), rotation, scale});
}

/* Each centre is on ground that would take an instance, if any is found. They have a generator of their own. */
static bool choose_centres(Spawner *spawner) {
    const DioSpawnRule *rule = spawner->rule;
    DioVec2 *centres = calloc(rule->cluster_count, sizeof *centres);
    uint32_t state = ~rule->state;
    for (size_t i = 0; centres && i < rule->cluster_count && spawner->spawned->tries_left; i++)
        for (int attempt = 0; attempt < CENTRE_ATTEMPTS; attempt++) {
            Try try = {.at = centres[i] = anywhere(rule, state)};
            try.state = state += 2 * DIO_DRAW_STEP;
            spawner->spawned->tries_left -= spawner->spawned->tries_left > 0;
            if (survey(spawner, &try) == DIO_NOT_REFUSED && thin_out(spawner, &try) == DIO_NOT_REFUSED) break;
        }
    spawner->centres = centres;
    return centres != NULL;
}

bool dio_spawn(const DioSpawnRule *given, DioSpawned *spawned) {
    const DioSpawnRule rule = *given;
    Spawner spawner = {&rule, spawned, dio_relief_of(rule.ground, rule.normal_step),
                       dio_box_with((DioBox){rule.from, rule.from}, rule.to),
                       .thins = rule.most_upness < 1 || isfinite(rule.lowest) || isfinite(rule.highest) || rule.mask ||
                                rule.keep_out_tree || rule.cluster_count,
                       .state = rule.state,
                       .place_draws = rule.cluster_count ? 3 : 2,
                       .instance_draws = !rule.takes_turns + 1U + rule.turns};
    spawner.failed = rule.cluster_count && !choose_centres(&spawner);
    Try tries[BATCH];
    while (!spawner.failed && spawner.settled < rule.asked && spawned->tries_left) {
        try_places(&spawner, tries, BATCH);
        size_t taken = settle(&spawner, tries, BATCH);
        for (size_t i = 0; i < taken; i++) spawned->poses[spawned->count + i] = pose_of(&rule, &tries[i]);
        for (size_t i = 0; spawned->choices && i < taken; i++) spawned->choices[spawned->count + i] = tries[i].choice;
        spawned->count += taken;
        uint64_t spent = BATCH + (rule.crowd ? rule.crowd->detours / 4 : 0);
        spawned->tries_left -= spent < spawned->tries_left ? spent : spawned->tries_left;
        if (rule.crowd) rule.crowd->detours = 0;
    }
    free(spawner.centres);
    return !spawner.failed;
}
