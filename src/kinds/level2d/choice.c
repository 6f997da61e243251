/* Which rule set plays a level. */
#include "base/suggest.h"
#include "kinds/level2d/scene.h"

#include <string.h>

enum { GAME_COUNT = 4, EVERY_GAME = (1 << GAME_COUNT) - 1, PLATFORMER_AND_SLOPES = 3 };

const DioCategory *dio_program_category(const DioLoadOptions *options, const char *name) {
    for (size_t i = 0; options->categories && i < options->category_count; i++) {
        const DioCategory *category =
            (const void *)((const char *)options->categories + i * options->categories->struct_size);
        if (category->name && category->construct && strcmp(category->name, name) == 0) return category;
    }
    return NULL;
}

const DioBreed *dio_load_breed(const DioLoad *load, const char *name, bool any_case) {
    for (size_t i = 0; i < load->breed_count; i++)
        if (any_case ? dio_equal_ignoring_case(load->breeds[i].name, name)
                     : strcmp(load->breeds[i].name, name) == 0)
            return &load->breeds[i];
    return NULL;
}

/* A bit for each rule set. */
static unsigned games_knowing(const char *category) {
    unsigned games = 0;
    for (int i = 0; i < GAME_COUNT; i++)
        games |= (unsigned)(dio_rules_category(dio_rule_sets[i], category, false) != NULL) << i;
    return games;
}

static void add_games(DioReporter *reporter, unsigned games, const char *last_joint) {
    for (int i = 0; i < GAME_COUNT; i++) {
        if (!(games >> i & 1)) continue;
        unsigned later = games >> (i + 1);
        dio_add_to_message(reporter, "%s%s", dio_rule_sets[i]->name,
                           !later                ? ""
                           : later & (later - 1) ? ", "
                                                 : last_joint);
    }
}

static const char *nearest_category(const DioLoad *load, const char *name, unsigned games) {
    DioSuggestion suggestion = {.wanted = name};
    for (size_t i = 0; load && i < load->breed_count; i++)
        dio_suggestion_offer(&suggestion, load->breeds[i].name);
    for (int i = 0; i <= GAME_COUNT; i++)
        for (const DioCategoryRule *rule = i < GAME_COUNT ? dio_rule_sets[i]->categories
                                                          : dio_common_categories;
             rule->name && (i == GAME_COUNT || games >> i & 1); rule++) {
            dio_suggestion_offer(&suggestion, rule->name);
            if (rule->alias) dio_suggestion_offer(&suggestion, rule->alias);
        }
    return suggestion.best;
}

void dio_report_unknown_category(const DioRules *rules, const DioLoad *load, const DioRegion *region,
                                 DioReporter *reporter) {
    unsigned games = rules ? 0 : EVERY_GAME;
    for (int i = 0; i < GAME_COUNT; i++) games |= (unsigned)(dio_rule_sets[i] == rules) << i;
    DioSpan span = dio_node_find(region->node, "category")->span;
    if (!dio_error(reporter, "unknown-category", span, "%s has %s category \"%s\"",
                   rules ? rules->name : "no rule set", rules ? "no" : "the", region->category))
        return;
    unsigned others = games_knowing(region->category);
    if (others) dio_add_to_message(reporter, "; it belongs to ");
    add_games(reporter, others, " and ");
    if (!others) dio_did_you_mean(reporter, nearest_category(load, region->category, games));
}

typedef struct Inference {
    unsigned games;
    const DioRegion *narrowed_by; /* the last region that ruled a game out */
    bool failed;
} Inference;

static void consider(Inference *inference, const DioRegion *region, const DioLoad *load) {
    DioReporter *reporter = load->reporter;
    unsigned games = games_knowing(region->category);
    if (games & inference->games) {
        if (inference->games & ~games) inference->narrowed_by = region;
        inference->games &= games;
        return;
    }
    inference->failed = true;
    dio_scope_enter(reporter, "category", region->category, 0);
    if (!games || !inference->narrowed_by) {
        dio_report_unknown_category(NULL, load, region, reporter);
    } else {
        dio_error(reporter, "conflict", dio_node_find(region->node, "category")->span, "\"%s\" belongs to ",
                  region->category);
        add_games(reporter, games, " and ");
        dio_add_to_message(reporter, ", but \"%s\" of objects[%zu] makes this a level for ",
                           inference->narrowed_by->category, inference->narrowed_by->index);
        add_games(reporter, inference->games, " or ");
    }
    dio_scope_leave(reporter);
}

static const DioRules *only_game(unsigned games) {
    for (int i = 0; i < GAME_COUNT; i++)
        if (games == 1U << i) return dio_rule_sets[i];
    return NULL;
}

static const DioRules *infer(const DioLevel2d *level, const DioLoad *load) {
    DioReporter *reporter = load->reporter;
    Inference inference = {EVERY_GAME};
    const char *last = NULL;
    for (const DioRegion *region = level->regions; region < level->regions + level->region_count; region++) {
        if (!region->category || (region->category == last && !inference.failed)) continue;
        if (!dio_program_category(&load->options, region->category) &&
            !dio_load_breed(load, region->category, false))
            consider(&inference, region, load);
        last = region->category;
    }
    if (inference.failed) return NULL;
    unsigned games = inference.games;
    for (int i = 0; level->scene.rect.node && i < GAME_COUNT; i++)
        if (dio_rule_sets[i]->y_up != level->settings.y_up) games &= ~(1U << i);
    /* Where only the direction is wrong, the rule set's own checks say so. */
    if (!games) return dio_rule_sets[__builtin_ctz(inference.games)];
    if (only_game(games)) return only_game(games);
    if (reporter->error_count) return NULL; /* a faulty object may have been the one to tell */
    DioSpan span = dio_node_find(level->root, "categories")->key_span;
    const DioRules *guess = level->top.background_images.given ? &dio_slopes_rules : &dio_platformer_rules;
    if (games == PLATFORMER_AND_SLOPES) {
        dio_warning(reporter, "guessed-game", span,
                    "these fit both platformer and slopes, so the level is played as %s", guess->name);
    } else {
        dio_error(reporter, "which-game", span, "these fit more than one rule set: ");
        add_games(reporter, games, " and ");
    }
    dio_set_fix(reporter, "choose with a key such as \"game\": \"%s\", or with --game", guess->name);
    return games == PLATFORMER_AND_SLOPES ? guess : NULL;
}

const DioRules *dio_choose_rules(const DioLevel2d *level, const DioLoad *load, const char *game) {
    DioReporter *reporter = load->reporter;
    const char *name = game ? game : level->top.game.text;
    if (!name) return level->top.game.given ? NULL : infer(level, load);
    const DioRules *rules = dio_rules_named(name);
    if (rules) return rules;
    dio_error(reporter, "unknown-choice", DIO_NO_SPAN, "unknown game \"%s\"; the games are ", name);
    add_games(reporter, EVERY_GAME, " and ");
    dio_did_you_mean(reporter,
                     dio_nearest_name(name, dio_schema_field(&dio_level2d_schema, "game")->choices));
    return NULL;
}

/* The first of those that know the most objects, with the direction of y to break a tie. */
const DioRules *dio_likeliest_rules(const DioLevel2d *level) {
    size_t scores[GAME_COUNT] = {0};
    for (size_t i = 0; i < level->region_count; i++) {
        unsigned games = level->regions[i].category ? games_knowing(level->regions[i].category) : 0;
        for (int game = 0; game < GAME_COUNT; game++) scores[game] += games >> game & 1 ? 2 : 0;
    }
    int best = 0;
    for (int game = 0; game < GAME_COUNT; game++) {
        scores[game] += dio_rule_sets[game]->y_up == level->settings.y_up;
        if (scores[game] > scores[best]) best = game;
    }
    return dio_rule_sets[best];
}
