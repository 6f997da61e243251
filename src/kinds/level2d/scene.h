/* A 2D level being played: what every rule set shares. Positions are the file's own. */
#ifndef DIO_LEVEL2D_SCENE_H
#define DIO_LEVEL2D_SCENE_H

#include "base/random.h"
#include "kinds/level2d/actor.h"
#include "kinds/level2d/tiles/tiles.h"
#include "world/kind.h"
#include "world/stagehand.h"

typedef enum DioStatus { DIO_PLAYING, DIO_LOST, DIO_WON } DioStatus;

/* The draw list's planes. */
enum {
    DIO_PLANE_SKY = -1,
    DIO_PLANE_WORLD,
    DIO_PLANE_MASK,
    DIO_PLANE_WEATHER = 3,
    DIO_PLANE_GUIDES,
    DIO_PLANE_HUD
};

#define DIO_CONTACT 0.03 /* a solid is touched from this near, since nothing gets into it */
#define DIO_COLLIDER_COLOR DIO_RGBA(64, 255, 96, 255)

typedef struct DioSceneTrigger {
    DioBox box;
    size_t watched;
    DioTriggerCallback *callback;
    void *user;
    bool inside, spent;
} DioSceneTrigger;

typedef struct DioOverlay {
    const DioLook *look;
    DioVec2 parallax;
    bool foreground, seamless;
} DioOverlay;

/* What one of the file's categories comes to in the rule set. */
typedef struct DioCategoryUse {
    const DioCategoryRule *rule;
    DioCategory program; /* if its `construct` is set, in place of the rule */
    DioSchema schema;
} DioCategoryUse;

typedef struct DioSceneBreed {
    DioBreed breed;
    DioCategoryRule rule;
    const DioLook *look; /* may be NULL */
    size_t property_count;
    DioNode *values; /* room for one of each property */
} DioSceneBreed;

typedef DIO_LIST(DioActor *) DioActors;

struct DioScene {
    /* These last as long as the world. */
    DioWorld *world;
    DioLevel2d level;
    /* Set before loading for an editor, which only draws it. It then loads whatever its faults, and borrows
     * the load's tree; drawing does not read that. */
    bool is_still;
    bool breaks_format;
    const DioRules *rules;
    DioCategoryUse *uses; /* one for each of the file's categories */
    DioSceneBreed *breeds;
    size_t breed_count;
    DioStore store;
    DioLooks looks;
    DioTiles tiles;
    DioActor *images; /* the background images, which are no entities */
    size_t image_count;
    DioBoxTree image_tree;
    DioOverlay *overlays;
    size_t overlay_count;
    DioBox bounds, first_view;
    double dt;
    DioRandom random;
    bool has_map, paused, free_camera, shows_colliders, shows_regions;
    DioBox free_view;
    int32_t lives;                      /* spare ones, in a game that counts them */
    DIO_LIST(const char *) event_names; /* copies of those that a program gave */

    /* While constructors run. */
    DioReporter *reporter;
    const DioRegion *region;
    const char *category;
    const DioObjectRecord *properties;

    /* These last until the level starts again. */
    DioArena arena;
    void *game;       /* the rule set's own */
    DioActor *player; /* NULL only in "none" */
    DioInput input;   /* what the player may act on: nothing, once the game is lost or won */
    DioStatus status;
    DioBox start; /* where the player began, or last arrived */
    double time, ended_at;
    DioBox view;
    DioVec2 view_moved; /* in this step */
    DioActors actors;
    size_t spawned; /* by a script, and not removed */
    DIO_LIST(DioSceneTrigger) triggers;

    /* Finding actors by place, and waking them. */
    DioActors fixed, awake, moved, removed, drawn;
    DioBoxTree fixed_tree;
    DioActor **buckets; /* of roamers */
    size_t bucket_count;
    double roamer_reach, roamer_drift;
    DioVec2 woke_at[2]; /* where the view and the player were */
    DioActor *unused, *dummy;
    bool running;   /* the constructors are done */
    bool disturbed; /* by a program */
};

/* A scene that could not start again, or has run out of memory, stands still. */
static inline bool dio_scene_is_live(const DioScene *scene) {
    return !scene->paused && scene->running && !scene->arena.failed;
}

/* build.c */
bool dio_scene_load(DioScene *scene, const DioLoad *load);
void dio_scene_restart(DioScene *scene);
void dio_scene_release(DioScene *scene);
/* Loads a sprite that a constructor needs beyond its category's list. NULL on failure, which is reported. */
const DioLook *dio_scene_look(DioScene *scene, const char *name);
void dio_scene_load_looks(DioScene *scene, const char *names); /* with spaces between; accepts NULL */
/* These report what the rule set does not allow. */
bool dio_scene_check_shape(const DioScene *scene, const DioRegion *region, unsigned shapes,
                           const char *subject);
void dio_scene_check_direction(const DioScene *scene, const DioNode *rectangle);

/* choice.c. NULL on failure, which is reported. */
const DioRules *dio_choose_rules(const DioLevel2d *level, const DioLoad *load, const char *game);
const DioRules *dio_likeliest_rules(const DioLevel2d *level); /* where none could be chosen */
void dio_report_unknown_category(const DioRules *rules, const DioLoad *load, const DioRegion *region,
                                 DioReporter *reporter);
const DioBreed *dio_load_breed(const DioLoad *load, const char *name, bool any_case);     /* NULL if none */
const DioCategory *dio_program_category(const DioLoadOptions *options, const char *name); /* NULL if none */

/* breeds.c. A script's categories come before the rule set's, and hide those of the same name. */
bool dio_breeds_read(DioScene *scene, const DioLoad *load);
const DioSceneBreed *dio_scene_breed(const DioScene *scene, const char *name); /* these three may give NULL */
const DioCategoryRule *dio_scene_category(const DioScene *scene, const char *name);
const DioCategoryRule *dio_scene_category_at(const DioScene *scene, size_t index);
size_t dio_breed_fields(const DioSceneBreed *kept, DioField *fields, size_t count); /* appends its own */
DioActor *dio_breed_add(DioScene *scene, const DioSceneBreed *kept, DioBox box, const DioNode *properties);
/* Moves a dynamic body as `mover` says. One that is solid carries and pushes what it meets. */
typedef void DioDrift(DioScene *scene, DioActor *body);
void dio_body_drift(DioScene *scene, DioActor *body, DioDrift *mover);

/* spots.c */
void dio_scene_arrive(DioScene *scene, DioBox spot, double yaw);
void dio_scene_leap(DioScene *scene, DioVec2 centre); /* moves the player, and the camera if it must */
void dio_actor_face(DioScene *scene, DioActor *actor, double yaw); /* 0 is right, and 90 up the screen */

/* stagehand.c */
extern const DioStagehand dio_level2d_stagehand;

/* backdrop.c */
void dio_backdrop_read(DioScene *scene);
void dio_backdrop_draw(const DioScene *scene, const DioView *view); /* the colour, the images and the tiles */
void dio_overlays_draw(const DioScene *scene, const DioView *view);
/* Covers a box with the backdrop, hiding the actors there. */
void dio_scene_draw_mask(const DioScene *scene, DioBox box, const DioView *view);

/* actor.c and places.c */
bool dio_actor_make_dummy(DioScene *scene);
void dio_actor_take_properties(DioScene *scene, DioActor *actor, const DioObjectRecord *properties);
void dio_actor_publish(DioScene *scene, const DioActor *actor); /* to its entity */
void dio_actor_publish_place(DioScene *scene, const DioActor *actor);
void dio_actor_wake(DioScene *scene, DioActor *actor);
void dio_actor_sleep(DioScene *scene, DioActor *actor);
DioBox dio_actor_reach(const DioActor *actor); /* all that it may touch or draw on */
bool dio_places_build(DioScene *scene);
void dio_places_update(DioScene *scene, DioActor *actor); /* of a roamer that has come, moved or gone */
/* Adds what may be drawn in a box to `drawn`, in file order, and returns where it starts, which is given to
 * dio_scene_forget afterwards. */
size_t dio_scene_gather(const DioScene *scene, DioBox box);
size_t dio_scene_gather_images(const DioScene *scene, DioBox box);
void dio_scene_forget(const DioScene *scene, size_t first);
void dio_actors_sort(DioActor **actors, size_t count); /* into file order */

/* step.c */
bool dio_scene_add_systems(DioScene *scene);
void dio_scene_settle(DioScene *scene); /* files what has moved, and wakes what is near the view */
void dio_scene_finish(DioScene *scene, DioStatus status); /* only the first call of a game counts */
/* The stick and the arrows, each from -1 to 1, with y up. */
DioVec2 dio_input_direction(const DioInput *input);
/* Moves the view's least corner here, or as near as the scene allows. One that starts outside the scene may
 * stay so. */
void dio_scene_aim(DioScene *scene, DioVec2 corner);
/* A camera that only goes right, to keep the player at most `lead` from its left edge. */
void dio_scene_scroll_right(DioScene *scene, double lead);
/* The least x that the player may walk to under such a camera. */
double dio_scene_left_limit(const DioScene *scene);

/* compose.c */
void dio_scene_compose(const DioWorld *world, const DioCamera *camera, DioSight sight, DioDrawList *list);
size_t dio_scene_gather_in_order(const DioScene *scene, DioBox seen); /* that of drawing */
void dio_scene_draw_actor(const DioScene *scene, const DioActor *actor, const DioView *view);
void dio_scene_best_size(const DioWorld *world, DioSight sight, uint32_t size[2]);

/* hud.c */
int32_t dio_hud_text_size(const DioView *view);
/* With a dark edge. `align` is 0 to start at `at`, 0.5 to be centred on it and 1 to end there. */
void dio_hud_text(const DioView *view, const char *text, DioVec2 at, int32_t size, double align,
                  DioColor color);
void dio_hud_draw(const DioScene *scene, const DioView *view);

/* sounds.c */
void dio_scene_load_sounds(DioScene *scene);

/* As its entity has it. */
static inline DioVec2 dio_actor_position(const DioScene *scene, const DioActor *actor) {
    return dio_add(dio_actor_centre(actor), scene->rules->y_up ? (DioVec2){0} : actor->picture.min);
}

/* Counter-clockwise on the screen, as an angle from +x towards +y. */
static inline double dio_scene_angle(const DioScene *scene, double radians) {
    return scene->level.settings.y_up ? radians : 0 - radians;
}

#endif
