/* The interface that each kind of world fills. Nothing outside a kind asks which one it has. */
#ifndef DIO_WORLD_KIND_H
#define DIO_WORLD_KIND_H

#include "assets/watch.h"
#include "base/files.h"
#include "base/pool.h"
#include "base/simd.h"
#include "document/schema.h"
#include "world/draw_list.h"
#include "world/placed.h"
#include "world/world.h"

#include <diorama/city.h>
#include <diorama/render.h>

typedef struct DioLoad {
    const char *path;
    DioFile file;
    DioLoadOptions options;
    DioReporter *reporter;
    DioWatch *watch; /* may be NULL */
    /* The file's text and tree, where an editor has them already. They last only as long as the call. */
    const DioSource *source;
    const DioNode *root;
    void *kept;                     /* what the kind's editor keeps from one load to the next; may be NULL */
    const struct DioEngine *engine; /* may be NULL */
    const struct DioBreed *breeds;  /* what the world's script defines */
    size_t breed_count;
    /* For a world inside another: that one's load, and the ground that it stands on. Either may be NULL. */
    const struct DioLoad *outer;
    const struct DioPlot *plot;
} DioLoad;

/* A frame's rows, and the pixels in a row, are padded to a multiple of this, and may be overwritten. */
enum { DIO_FRAME_PADDING = 16 };

typedef struct DioDraw {
    DioImage *frame;
    DioPool *pool;
    DioSimd simd;
    const DioCamera *camera; /* checked, with its field of view filled in; NULL for a map of everything */
    bool map;
    void **cache; /* the kind's own, kept between frames */
    DioReporter *reporter;
} DioDraw;

typedef enum DioControlScheme { DIO_CONTROLS_FIRST_PERSON, DIO_CONTROLS_FLAT } DioControlScheme;

/* Who is looking: the player, someone who wants all of it from afar, or a plain picture. */
typedef enum DioSight { DIO_SIGHT_PICTURE, DIO_SIGHT_MAP, DIO_SIGHT_WINDOW } DioSight;

/* A function here that fails without reporting an error has run out of memory. */
typedef struct DioKind {
    const char *name;
    const char *files;       /* for messages: what it opens */
    const DioSchema *schema; /* NULL if its text is no tree of values */
    bool (*recognise)(const char *path, const DioFile *file);
    bool (*load)(DioWorld *world, const DioLoad *load);
    /* Writes a foreign file as our own text, to a file or into a folder, and adds its path to `written`. */
    bool (*convert)(const DioLoad *load, const char *output, DioText *written);
    const char *extension;            /* of that text */
    void (*release)(DioWorld *world); /* what is not in the world's arena */
    /* After a reload: carries the player over from the world before, where that still fits. */
    void (*resume)(DioWorld *world, const DioWorld *before);
    void (*camera)(const DioWorld *world, double blend, DioCamera *camera);
    /* A view of all of it, for a picture so many times as wide as high. A field of view of 0 is filled in.
     * May be NULL. */
    void (*overview)(const DioWorld *world, double aspect, DioCamera *camera);
    /* A kind either draws its own pixels... */
    bool (*draw)(const DioWorld *world, const DioDraw *draw);
    void (*release_cache)(void *cache);
    /* ...or fills a draw list. The camera is NULL for a map of everything. */
    void (*compose)(const DioWorld *world, const DioCamera *camera, DioSight sight, DioDrawList *list);
    /* The frame's size where none is asked for. May be NULL, as may the next. */
    void (*best_size)(const DioWorld *world, DioSight sight, uint32_t size[2]);
    /* False for an unknown name. A NaN only asks whether the name is known. */
    bool (*set_parameter)(DioWorld *world, const char *name, double value);
    /* In the order made; false if the visitor stopped. NULL in a kind that has nothing to export. */
    bool (*each_placed)(const DioWorld *world, DioPlacedVisitor *visit, void *context);
    /* For a kind that draws its own pixels: the world as it is now, as a world of meshes with +Y up, which
     * has scenery, `compose` and `each_placed`. It borrows from `world`. A camera, if there is one, is
     * changed to match. */
    DioWorld *(*as_meshes)(const DioWorld *world, DioCamera *camera, DioReporter *reporter);
    /* In a kind that grows, as dio_city_trail. */
    bool (*explain)(const DioWorld *world, size_t shape, DioTrailVisitor *visit, void *user);
    const struct DioEditor *editor;
    const struct DioStagehand *stagehand;
    DioControlScheme controls;
    bool grows; /* it has constants, symbols and a sun that options may set, and the parameter "grow" */
} DioKind;

/* For a map round a camera: the height of the ground there, and the least that the map shows. */
typedef struct DioMapFloor {
    double height, least_span;
} DioMapFloor;
/* vista.c: `compose` and `best_size` for a world that has scenery. The first adds nothing that moves. */
void dio_compose_scenery(const DioWorld *world, const DioCamera *camera, DioSight sight, DioMapFloor floor,
                         DioDrawList *list);
void dio_best_size_for_scenery(const DioWorld *world, DioSight sight, uint32_t size[2]);

#endif
