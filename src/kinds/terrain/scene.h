/* A terrain scene once it is read, placed and spawned. Play never changes it. */
#ifndef DIO_KINDS_TERRAIN_SCENE_H
#define DIO_KINDS_TERRAIN_SCENE_H

#include "kinds/terrain/components.h"
#include "world/world.h"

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
    /* It has a body that is not fixed, an agent, a player, an animator or a user's recipe, or an ancestor
     * has. Its look is then not in the scenery. */
    bool moves;
    bool is_placed; /* by its own `place` */
    DioTransform local;
    DioAffine world; /* in a template, from the template's root, whose own transform is in each pose */
    DioBox area;     /* a group's region or an exclusion's rectangle, in the world's x and z */
    double margin;   /* round an exclusion's */

    /* NULL where it has none. An entity with a body has a collider, and the other way round. */
    DioModelLook look;
    const DioMachine *machine; /* animates look.models[0] */
    const DioRigidbody *body;
    const DioCollider *collider;
    const DioEmitter *emitter;
    const DioAgent *agent;
    const DioWalker *player;
    const DioChaseCamera *camera;
    const DioLightSource *light;
    const DioAudioSource *sound;
    const DioRecipe *custom;
    const DioNode *custom_attributes;
} DioElement;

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
    const DioGroup *groups; /* in document order */
    size_t element_count, group_count;
    /* Never NULL, and among the elements: those that the file lacks are added at the end. */
    const DioElement *player, *camera;
    DioScenery scenery;
    uint64_t seed;
    struct DioTerrainPlay *play;
    struct DioSceneAssets *assets; /* an editor's, in which it has a share; else NULL */
} DioTerrainScene;

static inline const DioElement *dio_group_template(const DioGroup *group, size_t instance) {
    return group->templates[group->choices ? group->choices[instance] : 0];
}

/* Whether it needs an entity of its own in play. */
static inline bool dio_element_is_live(const DioElement *element) {
    return element->moves || element->emitter || element->light || element->sound;
}

#endif
