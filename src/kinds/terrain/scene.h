/* A terrain scene once it is read, placed and spawned. Play never changes it. */
#ifndef DIO_KINDS_TERRAIN_SCENE_H
#define DIO_KINDS_TERRAIN_SCENE_H

#include "animation/guise.h"
#include "kinds/terrain/components.h"
#include "kinds/terrain/grown/village.h"

#include <diorama/animation.h>
#include <diorama/terrain.h>

/* Elements lie in one array in document order, so each is followed by those under it. */
typedef struct DioElement {
    const char *recipe;                         /* its tag, spelled as in the manual */
    const char *name, *id, *tag, *layer, *role; /* empty if not given, as is the next */
    const char *url;
    DioSpan span;                    /* of the tag's name */
    const struct DioElement *parent; /* NULL at the top, and for a template */
    size_t extent;                   /* itself and all under it */
    bool merged;                     /* its components have gone to its parent, so it is no entity */
    bool left_out;                   /* by its own `place` or an ancestor's */
    bool in_template;
    bool is_instance; /* it is placed or spawned, or under what is */
    /* It has a body that is not fixed, an agent, a player, an animator, a waypoint, a user's recipe or a
     * breed, or a name by which a script may find it; or an ancestor has. Its look is then not in the
     * scenery. */
    bool moves;
    bool waits_for_script; /* only a name makes it move, so until then its body is fixed */
    bool is_placed;        /* by its own `place` */
    bool is_sprite;        /* by its tag */
    DioTransform local;
    DioAffine world; /* in a template, from the template's root, whose own transform is in each pose */
    DioBox area;     /* a group's region or an exclusion's rectangle, in the world's x and z */
    double margin;   /* round an exclusion's */

    /* NULL where it has none. An entity with a body has a collider, and the other way round. */
    DioModelLook look;
    const DioMachine *machine;    /* animates look.models[0] */
    const struct DioCards *cards; /* as in a DioGuise */
    const DioRigidbody *body;
    const DioCollider *collider;
    const DioEmitter *emitter;
    const DioAgent *agent;
    const DioWalker *player;
    const DioChaseCamera *camera;
    const DioLightSource *light;
    const DioAudioSource *sound;
    const DioVillage *village;
    const struct DioElement
        *spots; /* the village's, which are in no array of elements and count as templates */
    size_t spot_count;
    const DioLandmark *landmark;
    const struct DioTerrainBreed *breed;
    const DioRecipe *custom;
    const DioNode *custom_attributes; /* of that, or of its breed */
} DioElement;

typedef struct DioTerrainBreed {
    const DioBreed *defined;
    DioBounds bounds;
    DioElement element; /* of each that a script spawns */
} DioTerrainBreed;

typedef struct DioGroup {
    const DioElement *element;
    const DioElement *const *templates;
    uint32_t template_count;
    DioPose *poses;
    uint32_t *choices; /* each instance's template; NULL if there is only one */
    size_t count;
    const struct DioSpawning *spawning; /* how it went; NULL if it was not run */
} DioGroup;

/* The most entities that may move, glow, sound or emit. Plain models and fixed bodies are not counted. */
enum { DIO_MAX_LIVE_OBJECTS = 100000 };

typedef struct DioTerrainScene {
    const DioElement *elements;
    const DioGroup *groups;        /* in document order */
    const DioTerrainBreed *breeds; /* as the load lists them */
    size_t element_count, group_count, breed_count;
    /* Never NULL, and among the elements: those that the file lacks are added at the end. */
    const DioElement *player, *camera;
    DIO_LIST(DioVillage *) villages; /* in document order; it has a share in each */
    DioScenery scenery;
    uint64_t seed;
    struct DioTerrainPlay *play;
    struct DioSceneAssets *assets; /* an editor's, in which it has a share; else NULL */
} DioTerrainScene;

static inline const DioElement *dio_group_template(const DioGroup *group, size_t instance) {
    return group->templates[group->choices ? group->choices[instance] : 0];
}

/* `place` works on a GameObject, whose own turn it replaces; and on these, which keep theirs. */
static inline bool dio_element_has_front(const DioElement *element) {
    return element->landmark || element->breed || element->is_sprite;
}

static inline DioBounds dio_landmark_bounds(const DioLandmark *landmark) {
    return (DioBounds){{-landmark->radius, 0, -landmark->radius},
                       {landmark->radius, landmark->height, landmark->radius}};
}

/* Whether it needs an entity of its own in play. */
static inline bool dio_element_is_live(const DioElement *element) {
    return element->moves || element->emitter || element->light || element->sound;
}

#endif
