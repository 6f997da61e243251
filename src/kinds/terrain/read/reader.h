/* What the steps of loading a scene share. Each carries on past errors, so that one run reports them all. */
#ifndef DIO_KINDS_TERRAIN_READ_READER_H
#define DIO_KINDS_TERRAIN_READ_READER_H

#include "kinds/terrain/read/load.h"
#include "kinds/terrain/read/records.h"

typedef struct DioWritten {
    const void *member;
    const DioNode *value;
    bool refused;
    const struct DioWritten *earlier;
} DioWritten;

/* An element as it is being read. */
typedef struct DioDraft {
    DioElement *element;
    const DioRecipeRow *recipe; /* for a user's, its base */
    struct DioDraft *parent;    /* for a template, its group */
    struct DioDraft *host;      /* that it gives its parts to; itself unless it is merged */
    void *parts[DIO_PART_COUNT];
    const DioWritten *written; /* what the file gave, the latest first */
} DioDraft;

typedef struct DioSceneReader {
    const DioLoad *load;
    DioReporter *reporter;
    DioWorld *world;
    DioTerrainScene *scene;
    DioArena *arena, scratch;
    DioSceneAssets *assets;
    DioSceneReuse *reuse; /* NULL outside an editor */
    const char *folder, *asset_root;
    DioElement *elements;
    DioDraft *drafts; /* one for each element */
    size_t count;
    DioRecipe *recipes;                  /* the user's */
    const DioHeightfield *ground;        /* the first terrain's; NULL if there is none, or it failed */
    const struct DioKeepOuts *keep_outs; /* once all is placed */
    bool has_terrain;
    DioSimd simd;
} DioSceneReader;

static inline void *dio_part(const DioDraft *draft, DioPart part) {
    return draft->parts[part];
}
static inline bool dio_is_template(const DioDraft *draft) {
    return draft->parent && draft->parent->parts[DIO_PART_GROUP];
}
static inline bool dio_reader_failed(const DioSceneReader *reader) {
    return reader->arena->failed || reader->scratch.failed || reader->assets->store.arena->failed;
}
/* After an error that says only that something is still to come. An editor shows the scene without it. */
static inline void dio_note_unfinished(DioSceneReader *reader) {
    if (reader->reuse) reader->reuse->unfinished++;
}
static inline bool dio_scene_is_broken(const DioSceneReader *reader) {
    return reader->reporter->error_count > (reader->reuse ? reader->reuse->unfinished : 0);
}

/* settings.c. The file's value for a member of one of the draft's records, sound or not; NULL if it gave
 * none. */
const DioWritten *dio_written(const DioDraft *draft, const void *member);
DioSpan dio_written_span(const DioDraft *draft, const void *member); /* with none, that of the tag */
void *dio_add_part(DioSceneReader *reader, DioDraft *draft,
                   DioPart part); /* or finds it; NULL when out of memory */
void dio_read_settings(DioSceneReader *reader, DioDraft *draft, const DioNode *node);
/* Starts each message with the element, until the next call. */
void dio_speak_of(DioSceneReader *reader, const DioDraft *draft);

/* elements.c. False if there is no scene at all. */
bool dio_read_elements(DioSceneReader *reader, const DioNode *scenes);
DioDraft *dio_supply_element(DioSceneReader *reader, const char *recipe); /* one that the file lacks */

/* urls.c. Each takes a member that holds a URL, and gives NULL after a report. */
const char *dio_locate_url(DioSceneReader *reader, const char *url, DioSpan span, bool needed);
const DioBitmap *dio_read_picture(DioSceneReader *reader, const DioDraft *draft, const char *const *url);
DioBytes dio_read_bytes(DioSceneReader *reader, const DioDraft *draft, const char *const *url);
bool dio_read_heights(DioSceneReader *reader, const DioDraft *draft, const char *const *url,
                      DioHeightfield *field, bool outlasts_load);
bool dio_make_hills(DioSceneReader *reader, uint32_t seed,
                    DioHeightfield *field); /* false when out of memory */
/* So that each file is read, and each thing made, once. A NULL key stands for no memory. */
const void *dio_made_before(const DioSceneReader *reader, const char *key);
void dio_remember_made(DioSceneReader *reader, const char *key, const void *thing);

/* looks.c. The first is NULL after a report. */
const DioGuise *dio_read_guise(DioSceneReader *reader, const DioGuiseWish *wish);
void dio_give_look(DioSceneReader *reader, DioDraft *draft);

/* breeds.c: what a script adds to a scene. */
void dio_read_breeds(DioSceneReader *reader); /* before the elements */
const DioTerrainBreed *dio_terrain_breed_named(const DioSceneReader *reader,
                                               const char *name); /* may be NULL */
void dio_free_named_elements(DioSceneReader *reader); /* so that it can move them; after placing */

void dio_give_components(DioSceneReader *reader, DioDraft *draft); /* entities.c */
void dio_report_idle_turn(DioSceneReader *reader, const DioDraft *draft, const char *what);
void dio_supply_player_and_camera(DioSceneReader *reader);
void dio_read_lands(DioSceneReader *reader);        /* surroundings.c; before placing */
void dio_read_surroundings(DioSceneReader *reader); /* after it */
void dio_place_elements(DioSceneReader *reader);    /* place.c */
void dio_read_keep_outs(DioSceneReader *reader);    /* clearance.c */
void dio_grow_villages(DioSceneReader *reader);     /* grown/grow.c */
void dio_adopt_spots(DioSceneReader *reader, DioElement *grammar, const char *path); /* grown/spots.c */
void dio_spawn_groups(DioSceneReader *reader);                                       /* groups.c */
void dio_gather_scenery(DioSceneReader *reader);                                     /* scenery.c */

/* A seed in a file, with the load's own added. */
static inline uint32_t dio_seed_of(const DioSceneReader *reader, double written) {
    return (uint32_t)((uint64_t)(int64_t)fmod(floor(written), 0x1p32) + reader->load->options.seed);
}

#endif
