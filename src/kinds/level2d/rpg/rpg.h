/* What the parts of the top-down game share. Y runs down. */
#ifndef DIO_RPG_RPG_H
#define DIO_RPG_RPG_H

#include "kinds/level2d/scene.h"

enum {
    DIO_RPG_CHARACTER = DIO_FIRST_OWN_TRAIT,
    DIO_RPG_WALKS = DIO_FIRST_OWN_TRAIT << 1, /* it is pushed about, and stays out of solids */
    DIO_RPG_TALKS = DIO_FIRST_OWN_TRAIT << 2,
};

enum { DIO_RPG_HEARTS = 3 };

typedef struct DioRpgPlayer {
    DioActor actor;
    DioVec2 facing;  /* along an axis */
    DioVec2 knocked; /* how far a blow has yet to throw it */
    int32_t hearts;
    bool swinging;
    double swung; /* seconds */
    double safe_until;
} DioRpgPlayer;

typedef struct DioRpgPortal {
    DioActor actor;
    struct DioRpgPortal *next; /* the next of its name, in a ring */
    size_t count;              /* of that name; only the first keeps it */
    uint64_t untouched_from;   /* the step by which a touch is a new entry */
} DioRpgPortal;

/* The player's way through a portal. */
typedef struct DioRpgPassage {
    const DioRpgPortal *to; /* NULL if there is none */
    double began_at;
    bool arrived;
} DioRpgPassage;

typedef struct DioRpgDialogue {
    const DioActor *speaker; /* NULL while the box is shut */
    const char *page;        /* the text, from the start of the page that shows */
    double turned_at;
    int32_t choice;
} DioRpgDialogue;

typedef struct DioRpgGame {
    uint64_t step;
    DioNames portals; /* the first actor of each name */
    DioRpgPassage passage;
    DioRpgDialogue dialogue;
    struct DioRpgSearch *search; /* room to look for paths in; NULL without soldiers */
    double search_booked_until;
} DioRpgGame;

static inline DioRpgGame *dio_rpg_game(const DioScene *scene) {
    return scene->game;
}
/* The clock is a sum of steps, and may fall short of a round time by its rounding. */
static inline bool dio_rpg_is_due(const DioScene *scene, double time) {
    return scene->time >= time - scene->dt / 1000;
}
/* Whether the player can be steered, and so be chased and hurt. */
static inline bool dio_rpg_player_is_free(const DioScene *scene) {
    const DioRpgGame *game = scene->game;
    return scene->status == DIO_PLAYING && !game->passage.to && !game->dialogue.speaker;
}

typedef void DioRpgConstructor(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties);
DioRpgConstructor dio_rpg_add_static, dio_rpg_add_bush, dio_rpg_add_cliff, dio_rpg_add_clipper,
    dio_rpg_add_portal, dio_rpg_add_npc, dio_rpg_add_soldier, dio_rpg_add_player;

/* scenery.c */
extern const DioActorType dio_rpg_solid_type;
void dio_rpg_draw_ground(const DioScene *scene, const char *name, DioBox box, const DioView *view);

/* character.c. The picture's corner is the region's, and `collider` is measured from there. */
DioActor *dio_rpg_add_character(DioScene *scene, const DioActorType *type, const char *sprite, DioVec2 size,
                                DioBox collider);
/* The axis nearest to `way`. On a diagonal it keeps `facing`, if that is one of the two. */
DioVec2 dio_rpg_turn(DioVec2 facing, DioVec2 way);
void dio_rpg_pose(DioScene *scene, DioActor *actor, DioVec2 facing, double speed);
DioVec2 dio_rpg_give_way(DioScene *scene,
                         DioActor *actor); /* to those that it overlaps; returns their push */
int dio_rpg_draw_order(const void *first, const void *second);

/* loose.c */
extern const DioActorType dio_rpg_body_type;
bool dio_rpg_push(DioScene *scene, DioActor *actor, DioVec2 velocity);
void dio_rpg_face(DioScene *scene, DioActor *actor, DioVec2 way);

/* player.c */
void dio_rpg_throw_player(DioRpgPlayer *player, DioVec2 velocity);   /* for as long as a blow does */
bool dio_rpg_hurt_player(DioScene *scene, const DioActor *attacker); /* false if the player is safe */

/* sword.c */
void dio_rpg_swing(DioScene *scene, DioRpgPlayer *player, bool asked);
void dio_rpg_draw_sword(const DioScene *scene, const DioRpgPlayer *player, const DioView *view);
void dio_rpg_outline_sword(const DioScene *scene, const DioRpgPlayer *player, const DioView *view);

/* soldier.c */
void dio_rpg_knock_out(DioScene *scene, DioActor *soldier);

/* portal.c */
void dio_rpg_check_portals(DioScene *scene);
void dio_rpg_step_passage(DioScene *scene);
void dio_rpg_draw_wipe(const DioScene *scene, const DioView *view);

#endif
