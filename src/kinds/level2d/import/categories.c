#include "kinds/level2d/import/categories.h"

#include "base/suggest.h"

enum { LONGEST_NAME = 31, MOST_CATEGORIES = 32 };

/* Where several know as many names, the first wins. */
static const char *const games[] = {"slopes", "rpg", "physics", "platformer", NULL};

static const char *const walls[] = {"wall",    "solid",    "ground", "collision", "collider", "obstacle",
                                    "blocker", "blocking", "dirt",   "stone",     "rock",     NULL};
static const char *const passages[] = {"ladder",     "water", "lava", "air",    "empty", "none",    "floor",
                                       "background", "rope",  "vine", "oneway", "spike", "trigger", NULL};
static const char *const players[] = {"playerstart", "playerspawn", NULL};
static const char *const areas[] = {"static", "terrain", "hazard",     "goal", "platform", "bush",
                                    "cliff",  "clipper", "decoration", "pipe", NULL};

typedef struct Word {
    char whole[LONGEST_NAME + 1], singular[LONGEST_NAME + 1];
} Word;

/* "Player_Starts" gives "playerstarts" and "playerstart". */
static Word word_of(const char *name) {
    Word word = {0};
    size_t length = 0;
    for (size_t i = 0; name && i < LONGEST_NAME && name[i]; i++)
        if (!strchr(" _-", name[i])) word.whole[length++] = dio_lower(name[i]);
    bool sibilant =
        dio_ends_with_ignoring_case(word.whole, "xes") || dio_ends_with_ignoring_case(word.whole, "shes");
    memcpy(word.singular, word.whole,
           sibilant ? length - 2 : length - (length && word.whole[length - 1] == 's'));
    return word;
}

static bool is_among(const char *name, const char *const *words) {
    Word word = word_of(name);
    for (; *words; words++)
        if (strcmp(*words, word.singular) == 0) return true;
    return false;
}

bool dio_names_wall(const char *name) {
    return is_among(name, walls);
}

bool dio_names_passage(const char *name) {
    return is_among(name, passages);
}

bool dio_category_is_area(const DioCategoryRule *rule) {
    return rule && is_among(rule->name, areas);
}

static const DioCategoryRule *category_in(const DioRules *rules, const char *name) {
    if (!name) return NULL;
    Word word = word_of(name);
    const DioCategoryRule *rule = dio_rules_category(rules, word.whole, true);
    if (!rule) rule = dio_rules_category(rules, word.singular, true);
    if (!rule && dio_names_wall(name)) rule = dio_rules_category(rules, "Static", false);
    if (!rule && is_among(name, players)) rule = dio_rules_category(rules, DIO_PLAYER_CATEGORY, false);
    return rule;
}

const DioCategoryRule *dio_any_category(const char *name) {
    const DioCategoryRule *rule = NULL;
    for (const char *const *game = games; *game && !rule; game++)
        rule = category_in(dio_rules_named(*game), name);
    return rule;
}

const DioCategoryRule *dio_object_category(const DioRules *rules, const DioDraftObject *object) {
    const DioCategoryRule *rule = NULL;
    for (int i = 0; i <= DIO_LABEL_COUNT && !rule; i++) {
        const char *label = i < DIO_LABEL_COUNT ? object->labels[i] : object->solid ? "Static" : NULL;
        rule = rules == &dio_no_rules ? dio_any_category(label) : category_in(rules, label);
    }
    return rule;
}

/* How many of its categories the level uses; 0 if the player is not among them. */
static size_t score_of(const DioDraft *draft, const DioRules *rules) {
    const DioCategoryRule *used[MOST_CATEGORIES];
    size_t count = 0;
    bool has_player = false;
    for (size_t i = 0; i < draft->objects.count; i++) {
        const DioCategoryRule *rule = dio_object_category(rules, &draft->objects.items[i]);
        size_t at = 0;
        while (at < count && used[at] != rule) at++;
        if (rule && at == count && count < MOST_CATEGORIES) used[count++] = rule;
        has_player |= dio_category_is(rule, DIO_PLAYER_CATEGORY);
    }
    return has_player ? count : 0;
}

static const DioRules *best_rules(const DioDraft *draft) {
    const DioRules *best = &dio_no_rules;
    size_t best_score = 0;
    for (const char *const *game = games; *game; game++) {
        size_t score = score_of(draft, dio_rules_named(*game));
        if (score <= best_score) continue;
        best = dio_rules_named(*game);
        best_score = score;
    }
    return best;
}

const DioRules *dio_draft_choose_rules(DioDraft *draft) {
    const char *option = draft->load->options.game;
    const char *name = option ? option : draft->game ? draft->game->value.text : NULL;
    if (!name) return best_rules(draft);
    DioPart where = option ? (DioPart){draft->origin.file} : draft->game->origin;
    const DioRules *rules = dio_rules_named(option ? name : word_of(name).whole);
    if (rules && (rules == &dio_no_rules || score_of(draft, rules))) return rules;
    if (rules) {
        dio_draft_note(draft, where,
                       "no object has the class Player, so the level is shown but not played as %s",
                       rules->name);
        return &dio_no_rules;
    }
    /* The map's property may be meant for another program. */
    (option ? dio_error
            : dio_warning)(&where.file->reporter, "unknown-choice", dio_part_span(where),
                           "unknown game \"%s\"; the games are platformer, slopes, physics and rpg", name);
    dio_did_you_mean(&where.file->reporter, dio_nearest_name(name, games));
    return option ? NULL : best_rules(draft);
}
