/* The table of rule sets, and what they all have. */
#include "kinds/level2d/scene.h"

#include <string.h>

const DioRules *const dio_rule_sets[] = {&dio_platformer_rules, &dio_slopes_rules, &dio_physics_rules,
                                         &dio_rpg_rules, NULL};

static void win(DioScene *scene, DioActor *goal) {
    (void)goal;
    dio_scene_finish(scene, DIO_WON);
}

static void lose(DioScene *scene, DioActor *hazard) {
    (void)hazard;
    dio_scene_finish(scene, DIO_LOST);
}

/* An empty "sprite" makes one invisible. */
static void add_marked(DioScene *scene, const DioActorType *type, const DioRegion *region,
                       const char *sprite) {
    DioActor *actor = dio_actor_add_region(scene, type, region);
    if (!scene->properties->sprite.given && !scene->properties->tile.given)
        dio_actor_dress(scene, actor, sprite);
}

static void add_goal(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {.traits = DIO_LOCKS, .touch = win};
    (void)properties;
    add_marked(scene, &type, region, "goal");
}

static void add_hazard(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {.touch = lose};
    (void)properties;
    add_marked(scene, &type, region, "hazard");
}

const DioActorType dio_picture_type = {"Decoration"};

void dio_add_decoration(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    (void)properties;
    dio_actor_add_region(scene, &dio_picture_type, region);
}

const DioCategoryRule dio_common_categories[] = {
    {"Goal", DIO_ANY_RECT, DIO_TAKES_SPRITE, add_goal},
    {"Hazard", DIO_ANY_RECT, DIO_TAKES_SPRITE, add_hazard},
    {"Decoration", DIO_ANY_RECT, DIO_TAKES_SPRITE | DIO_TAKES_COLOR | DIO_TAKES_OPACITY, dio_add_decoration},
    {DIO_SPOT_CATEGORY, DIO_ANY_RECT, DIO_TAKES_SPRITE | DIO_TAKES_WAY, dio_add_waypoint},
    {DIO_DOOR_CATEGORY, DIO_ANY_RECT, DIO_TAKES_SPRITE | DIO_TAKES_WAY, dio_add_waypoint},
    {0},
};

const DioRules dio_no_rules = {
    .name = "none",
    .categories = (const DioCategoryRule[]){{0}},
    .help = "Arrows  fly    Z  faster    Wheel, or Space and A  zoom",
    .takes_overlays = true,
    .image_shapes = DIO_ANY_RECT,
    .image_layer = -1,
};

const DioRules *dio_rules_named(const char *name) {
    for (const DioRules *const *rules = dio_rule_sets; *rules; rules++)
        if (strcmp((*rules)->name, name) == 0) return *rules;
    return strcmp(dio_no_rules.name, name) == 0 ? &dio_no_rules : NULL;
}

const DioCategoryRule *dio_rules_category_at(const DioRules *rules, size_t index) {
    size_t own = 0;
    while (rules->categories[own].name) own++;
    if (index < own) return &rules->categories[index];
    return index - own + 1 < DIO_COUNT(dio_common_categories) ? &dio_common_categories[index - own] : NULL;
}

static bool is_named(const char *known, const char *name, bool any_case) {
    return known && (any_case ? dio_equal_ignoring_case(known, name) : strcmp(known, name) == 0);
}

const DioCategoryRule *dio_rules_category(const DioRules *rules, const char *name, bool any_case) {
    const DioCategoryRule *const tables[] = {rules->categories, dio_common_categories};
    for (size_t i = 0; i < DIO_COUNT(tables); i++)
        for (const DioCategoryRule *rule = tables[i]; rule->name; rule++)
            if (is_named(rule->name, name, any_case) || is_named(rule->alias, name, any_case)) return rule;
    return NULL;
}
