#ifndef DIO_KINDS_TERRAIN_READ_LOAD_H
#define DIO_KINDS_TERRAIN_READ_LOAD_H

#include "document/html.h"
#include "kinds/terrain/scene.h"
#include "world/kind.h"

/* What has been read and made from a scene's other files. */
typedef struct DioSceneAssets {
    DioStore store;
    DioNames made; /* paths, heights, solids and machines, by what they were made from */
    DIO_LIST(const void *) things;
    /* The rest are for an editor, whose worlds share one of these. */
    DioArena arena;
    DioWatch watch;
    uint64_t id;
    size_t shares;
} DioSceneAssets;

DioSceneAssets *dio_scene_assets_create(void);        /* with one share; NULL when out of memory */
void dio_scene_assets_let_go(DioSceneAssets *assets); /* of one share; accepts NULL */

/* What an editor's load takes from those before it. */
typedef struct DioSceneReuse {
    DioSceneAssets *assets;
    const DioWorld *before; /* may be NULL */
    size_t unfinished;      /* it counts here the errors in spite of which it makes a world */
} DioSceneReuse;

/* Fills the world's state, a zeroed scene, and starts it. `reuse` may be NULL. */
bool dio_terrain_load(DioWorld *world, const DioLoad *load, DioSceneReuse *reuse);

DioHtmlOptions dio_scene_markup(bool is_xml);
static inline bool dio_scene_is_xml(const char *path) {
    return dio_ends_with_ignoring_case(path, ".xml");
}

#endif
