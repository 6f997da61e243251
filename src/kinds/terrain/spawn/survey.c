/* Where a place's draws begin depends on whether slope or water refused the one before. So a window of places
 * is drawn on the guess that all go as most have of late, and kept as far as the first that does not. */
#include "base/random.h"
#include "kinds/terrain/spawn/sounding.h"

#include <stdlib.h>

enum { LEAST_WINDOW = 4, STRONGEST_MOOD = 16, CENTRE_ATTEMPTS = 64 };

void dio_sound_ground(const DioRelief *relief, DioTries *tries, size_t first, size_t count) {
    sound_ground(*relief, tries, first, count);
}

static void draw_places(const DioSurveyor *surveyor, DioTries *tries, uint32_t stride, size_t count) {
    const DioSpawnRule *rule = surveyor->rule;
    const DioVec2 from = rule->from;
    const DioVec2 size = dio_sub(rule->to, from);
    const size_t first = tries->count;
    const uint32_t state = surveyor->state;
    const uint32_t place_step = surveyor->place_draws * DIO_DRAW_STEP;
    for (uint32_t i = 0; i < count; i++) {
        tries->x[first + i] = from.x + dio_draw_at(state + i * stride, 0) * size.x;
        tries->z[first + i] = from.y + dio_draw_at(state + i * stride, 1) * size.y;
        tries->state[first + i] = state + i * stride + place_step;
    }
    for (uint32_t i = 0; surveyor->centres && i < count; i++) {
        float cosine = 0;
        float sine = 0;
        dio_half_turn((float)dio_draw_at(state + i * stride, 1), &cosine, &sine);
        double distance = rule->cluster_radius * sqrt(dio_draw_at(state + i * stride, 0));
        DioVec2 centre =
            surveyor->centres[(size_t)(dio_draw_at(state + i * stride, 2) * (double)rule->cluster_count)];
        tries->x[first + i] = centre.x + distance * (cosine * cosine - sine * sine);
        tries->z[first + i] = centre.y + distance * (2 * cosine * sine);
    }
}

static DioRefusal judge_ground(const DioSpawnRule *rule, const DioTries *tries, size_t i) {
    if (tries->normal_y[i] < rule->least_upness) return DIO_REFUSED_SLOPE;
    for (const DioWater *water = rule->waters; water < rule->waters + rule->water_count; water++)
        if (tries->height[i] < water->centre.y + DIO_SHORE &&
            fabs(tries->x[i] - water->centre.x) <= water->size / 2 &&
            fabs(tries->z[i] - water->centre.z) <= water->size / 2)
            return DIO_REFUSED_WATER;
    return DIO_NOT_REFUSED;
}

static void survey_window(DioSurveyor *surveyor, DioTries *tries) {
    const bool hopes = surveyor->mood >= 0;
    const size_t first = tries->count;
    const size_t end = first + surveyor->window;
    draw_places(surveyor, tries,
                (surveyor->place_draws + (hopes ? surveyor->instance_draws : 0)) * DIO_DRAW_STEP,
                surveyor->window);
    surveyor->sound(&surveyor->relief, tries, first, surveyor->window);
    const DioSpawnRule rule = *surveyor->rule;
    bool passes = hopes;
    size_t i = first;
    for (; i < end && passes == hopes; i++)
        passes = (tries->refusal[i] = (uint8_t)judge_ground(&rule, tries, i)) == DIO_NOT_REFUSED;
    tries->count = i;
    surveyor->state = tries->state[i - 1] + (passes ? surveyor->instance_draws : 0) * DIO_DRAW_STEP;
    int32_t kept = (int32_t)(i - first);
    int32_t mood = surveyor->mood + (hopes ? 1 : -1) * (passes == hopes ? kept : kept - 2);
    surveyor->mood = dio_max_int(dio_min_int(mood, STRONGEST_MOOD), -STRONGEST_MOOD);
    uint32_t window = passes == hopes ? surveyor->window + LEAST_WINDOW * (1 + surveyor->window / 32)
                                      : surveyor->window / 2 / LEAST_WINDOW * LEAST_WINDOW;
    surveyor->window = window < LEAST_WINDOW        ? LEAST_WINDOW
                       : window > DIO_WIDEST_WINDOW ? DIO_WIDEST_WINDOW
                                                    : window;
}

static bool is_kept_out(const DioSpawnRule *rule, DioVec2 at) {
    DioBoxQuery query = {.tree = rule->keep_out_tree, .box = {at, at}};
    for (int32_t index = 0; dio_box_query_next(&query, &index);) {
        DioKeepOut keep_out = rule->keep_outs[index];
        DioVec2 nearest = {dio_clamp(at.x, keep_out.box.min.x, keep_out.box.max.x),
                           dio_clamp(at.y, keep_out.box.min.y, keep_out.box.max.y)};
        if (dio_length(dio_sub(at, nearest)) <= keep_out.margin) return true;
    }
    return false;
}

static DioRefusal thin_out(const DioSurveyor *surveyor, const DioTries *tries, size_t i) {
    const DioSpawnRule *rule = surveyor->rule;
    DioVec2 at = {tries->x[i], tries->z[i]};
    if (tries->normal_y[i] > rule->most_upness) return DIO_REFUSED_SLOPE;
    if (tries->height[i] < rule->lowest || tries->height[i] > rule->highest) return DIO_REFUSED_HEIGHT;
    if (surveyor->centres &&
        !dio_box_encloses(dio_box_with((DioBox){rule->from, rule->from}, rule->to), (DioBox){at, at}))
        return DIO_REFUSED_REGION;
    if (rule->mask && dio_random_between(&(DioRandom){tries->state[i]}, 0, 1) >=
                          dio_heightfield_raw(rule->mask, at.x, at.y))
        return DIO_REFUSED_MASK;
    if (rule->keep_out_tree && is_kept_out(rule, at)) return DIO_REFUSED_EXCLUSION;
    for (size_t j = 0; j < rule->village_count; j++)
        if (dio_village_claims(rule->villages[j], &(DioFootprint){at, {1, 0}})) return DIO_REFUSED_VILLAGE;
    return DIO_NOT_REFUSED;
}

void dio_survey(DioSurveyor *surveyor, DioTries *tries, size_t at_least) {
    const DioSpawnRule *rule = surveyor->rule;
    for (tries->count = 0; tries->count < at_least;) survey_window(surveyor, tries);
    bool thins = rule->most_upness < 1 || isfinite(rule->lowest) || isfinite(rule->highest) || rule->mask ||
                 rule->keep_out_tree || rule->village_count || surveyor->centres;
    for (size_t i = 0; thins && i < tries->count; i++)
        if (tries->refusal[i] == DIO_NOT_REFUSED) tries->refusal[i] = (uint8_t)thin_out(surveyor, tries, i);
}

/* Centres are places that would take an instance, where those can be found, from a generator of their own. */
static DioVec2 *choose_centres(DioSurveyor surveyor, DioTries *tries, uint64_t *tried) {
    size_t count = surveyor.rule->cluster_count;
    DioVec2 *centres = calloc(count, sizeof *centres);
    surveyor.state = ~surveyor.state;
    for (size_t found = 0, attempts = 0; centres && found < count; *tried += tries->count) {
        dio_survey(&surveyor, tries, CENTRE_ATTEMPTS);
        for (size_t i = 0; i < tries->count && found < count; i++) {
            if (tries->refusal[i] != DIO_NOT_REFUSED && ++attempts < CENTRE_ATTEMPTS) continue;
            centres[found++] = (DioVec2){tries->x[i], tries->z[i]};
            attempts = 0;
        }
    }
    return centres;
}

bool dio_surveyor_start(DioSurveyor *surveyor, const DioSpawnRule *rule, DioTries *tries, uint64_t *tried) {
    *surveyor = (DioSurveyor){rule,
                              dio_relief_of(rule->ground, rule->normal_step),
                              dio_sound_ground,
                              .state = rule->state,
                              .place_draws = 2,
                              .instance_draws = !rule->takes_turns + 1U + rule->turns,
                              .window = LEAST_WINDOW};
#if defined(DIO_HAS_AVX2) || defined(DIO_HAS_NEON)
    if (rule->simd != DIO_SIMD_SCALAR) surveyor->sound = dio_sound_ground_wide;
#endif
    if (!rule->cluster_count) return true;
    surveyor->centres = choose_centres(*surveyor, tries, tried);
    surveyor->place_draws = 3;
    return surveyor->centres != NULL;
}
