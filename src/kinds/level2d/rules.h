/* A rule set turns a level's regions into a game. It is a table of categories, and a few hooks. */
#ifndef DIO_LEVEL2D_RULES_H
#define DIO_LEVEL2D_RULES_H

#include "kinds/level2d/format.h"
#include "kinds/level2d/view.h"

typedef struct DioScene DioScene;
typedef struct DioActor DioActor;

/* The geometries that a category allows. A rotRect at angle 0 is upright. */
enum { DIO_UPRIGHT = 1, DIO_TURNED = 2, DIO_LINES = 4, DIO_ANY_RECT = DIO_UPRIGHT | DIO_TURNED };

typedef struct DioCategoryRule {
    const char *name;
    unsigned shapes;
    unsigned properties; /* DIO_TAKES_...; every category takes a layer */
    /* Reports what is wrong to scene->reporter. It runs again, muted, whenever the level starts again. */
    void (*construct)(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties);
    const char *alias; /* may be NULL */
    const char
        *sprites; /* the fixed names that it may show, with spaces between; they are loaded with the level */
} DioCategoryRule;

#define DIO_PLAYER_CATEGORY "Player"
#define DIO_SPOT_CATEGORY "Spot"
#define DIO_DOOR_CATEGORY "Door"
#define DIO_LARGEST_MOVER 256.0 /* units across, of a box, a gear or anything dynamic */

typedef struct DioRules {
    const char *name;
    const DioCategoryRule *categories; /* ends with a NULL name */
    const char *map_sprites;           /* those that its `map` pictures are drawn with */
    const char *help;                  /* its own keys */
    bool y_up;
    bool side_on;          /* Enter pauses, and a player who falls out of the scene dies */
    bool strict_direction; /* a rectangle whose yUp is not the scene's is an error */
    bool triggers_on_exit;
    bool counts_lives;
    bool takes_overlays;
    bool images_need_sprite;
    unsigned image_shapes;                       /* of backgroundImages; 0 if it ignores them */
    int32_t layer, image_layer, character_layer; /* defaults */
    DioRect view;                                /* the default */
    const struct DioActorType *solid;            /* for solid tiles, and the solids that a program adds */
    const struct DioActorType *body;             /* for what a script calls dynamic */
    unsigned body_shapes;
    unsigned floors;   /* traits of what can be stood on, though it is not solid */
    size_t state_size; /* of scene->game, which is zeroed at each start */

    /* Each may be NULL. They run at each start, before the constructors and after them... */
    void (*begin)(DioScene *scene);
    void (*link)(DioScene *scene);
    /* ...before the next start, and at the end, however far the start got... */
    void (*release)(DioScene *scene);
    /* ...and in each step, before the actors and after them. */
    void (*simulate)(DioScene *scene);
    void (*follow)(DioScene *scene); /* moves scene->view; it also runs once at each start */
    /* Moves a solid that a program added, carrying and pushing what it meets. NULL moves it and nothing else.
     */
    void (*move_solid)(DioScene *scene, DioActor *actor, DioVec2 by);
    /* Sets a velocity; false if the actor is not one that has any. Only "none" lacks it. */
    bool (*push)(DioScene *scene, DioActor *actor, DioVec2 velocity);
    void (*face)(DioScene *scene, DioActor *actor, DioVec2 way); /* y is up; NULL flips it left or right */
    /* Fills a `map` picture, which was asked for as `name`, before the actors trace themselves on it. */
    void (*draw_ground)(const DioScene *scene, const char *name, DioBox box, const DioView *view);
    /* For qsort: the order in which the actors of a layer are drawn, in place of the file's. */
    int (*draw_order)(const void *first, const void *second);
    void (*draw_hud)(const DioScene *scene, const DioView *view);
} DioRules;

extern const DioRules dio_platformer_rules, dio_slopes_rules, dio_physics_rules, dio_rpg_rules;
extern const DioRules dio_no_rules;                   /* "none", which only shows a level */
extern const DioRules *const dio_rule_sets[];         /* the four games; ends with NULL */
extern const DioCategoryRule dio_common_categories[]; /* in every rule set; ends with a NULL name */

/* An actor that is only a picture, and the constructor of one. */
extern const struct DioActorType dio_picture_type;
void dio_add_decoration(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties);

void dio_add_waypoint(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties);
/* For a category that a script defines. */
struct DioBreed;
DioCategoryRule dio_breed_rule(const DioRules *rules, const struct DioBreed *breed);

const DioRules *dio_rules_named(const char *name); /* NULL if unknown */
/* Its own, and then the common ones. NULL past the end. */
const DioCategoryRule *dio_rules_category_at(const DioRules *rules, size_t index);
/* By name or alias, the common categories included. NULL if unknown. */
const DioCategoryRule *dio_rules_category(const DioRules *rules, const char *name, bool any_case);

static inline unsigned dio_region_shape(const DioRegion *region) {
    return region->shape == DIO_SHAPE_MULTILINE ? DIO_LINES : region->angle == 0 ? DIO_UPRIGHT : DIO_TURNED;
}

#endif
