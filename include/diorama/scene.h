/* Your own categories and triggers in a 2D level that is being played. A call on another kind of world, or on
 * an entity that is not there, returns false or NULL. */
#ifndef DIORAMA_SCENE_H
#define DIORAMA_SCENE_H

#include <diorama/level2d.h>
#include <diorama/world.h>

/* List these in DioLoadOptions. One joins every rule set, in place of any category of its name. */
typedef struct DioCategory {
    uint32_t struct_size;
    const char *name;
    /* Called for each region of the category, when the level loads and whenever it starts again. Returns
     * NULL, or what is wrong with the region, which fails the load. */
    const char *(*construct)(DioWorld *world, const DioRegion *region, void *user);
    void *user;
} DioCategory;
#define DIO_CATEGORY(...) ((DioCategory){.struct_size = sizeof(DioCategory), __VA_ARGS__})

typedef void DioEntityCallback(DioWorld *world, size_t entity, void *user);

typedef struct DioSceneEntity {
    uint32_t struct_size;
    int32_t layer;
    DioRect rect;
    const char *sprite; /* found as a level's are; NULL for none */
    uint8_t color[4];   /* red, green, blue and alpha, behind the sprite */
    bool solid;
    DioEntityCallback *on_step;  /* at each step while it is awake */
    DioEntityCallback *on_touch; /* at each step while the player touches it */
    void *user;
} DioSceneEntity;
#define DIO_SCENE_ENTITY(...) (&(DioSceneEntity){.struct_size = sizeof(DioSceneEntity), __VA_ARGS__})

/* In a constructor, the entity takes the region's name and category. `entity` may be NULL. An entity lasts
 * until it is removed or the level starts again; after that its number may go to another. */
DIO_API bool dio_scene_add(DioWorld *world, const DioSceneEntity *description, size_t *entity);
/* Moves an entity that you added by so many units; a solid one pushes as a lift does. The player is put there
 * at once. */
DIO_API bool dio_scene_move(DioWorld *world, size_t entity, double x, double y);
DIO_API bool dio_scene_remove(DioWorld *world, size_t entity); /* any but the player */
/* An event, which plays the sound of that name if the level has one. */
DIO_API bool dio_scene_emit(DioWorld *world, size_t entity, const char *name);
DIO_API bool dio_scene_end(DioWorld *world, bool won); /* as a Goal or a Hazard does */

#define DIO_THE_PLAYER SIZE_MAX /* stands for its entity, even before it is made */

/* Calls back when `watched` enters the rectangle and, in `platformer` and `slopes`, when it leaves. A trigger
 * lasts until the level starts again. */
typedef void DioTriggerCallback(DioWorld *world, bool entered, void *user);
DIO_API bool dio_scene_add_trigger(DioWorld *world, DioRect rect, size_t watched,
                                   DioTriggerCallback *callback, void *user);

DIO_API const DioLevel2d *dio_scene_level(const DioWorld *world);
DIO_API const char *dio_scene_game(const DioWorld *world); /* the rule set's name */

#endif
