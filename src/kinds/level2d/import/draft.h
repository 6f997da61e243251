/* A foreign level on its way to our format. The readers fill it, in pixels with y downwards, and report every
 * fault while its place in the user's file is still known; writing it out cannot go wrong. */
#ifndef DIO_LEVEL2D_IMPORT_DRAFT_H
#define DIO_LEVEL2D_IMPORT_DRAFT_H

#include "document/tree.h"
#include "kinds/level2d/import/part.h"
#include "kinds/level2d/tiles/tiles.h"
#include "world/kind.h"

typedef struct DioDraftImage {
    const char *path; /* as the store knows it */
    const char *name; /* as the level will give it */
    DioVec2 size;
} DioDraftImage;

typedef struct DioDraftTile {
    uint32_t number;
    const DioDraftImage *image;
    DioBox crop; /* zeroed for none */
    DioColor color;
    const double *frames, *durations;
    const DioBox *boxes;
    uint32_t frame_count, box_count;
} DioDraftTile;

typedef struct DioDraftTileset {
    const char *name;
    const DioDraftImage *image;
    DioVec2 tile_size, offset;
    double margin, spacing, columns; /* 0 leaves each out */
    uint32_t first, count;
    bool stretch;
    DioColor key; /* 0 for none */
    DIO_LIST(DioDraftTile) tiles;
} DioDraftTileset;

typedef struct DioDraftChunk {
    DioVec2 at; /* in cells */
    uint32_t width, height;
    const DioTile *cells;
    double opacity;
} DioDraftChunk;

/* How a layer is shown. A group hands this down. */
typedef struct DioDraftStyle {
    DioVec2 offset, parallax;
    double opacity;
    DioColor tint;
    bool hidden, solid, passable;
} DioDraftStyle;
#define DIO_PLAIN_STYLE ((DioDraftStyle){.parallax = {1, 1}, .opacity = 1, .tint = DIO_WHITE})

typedef struct DioDraftLayer {
    const char *name;
    DioDraftStyle style;
    DioVec2 cell;
    int32_t layer;
    int order;
    bool repeat_x, repeat_y, is_backdrop;
    const DioDraftTileset
        *legend; /* where set, the cells are this tileset's, and are written as characters */
    size_t first_chunk, chunk_count;
} DioDraftLayer;

/* A value that carries its name as its key. */
typedef struct DioDraftProperty {
    DioPart origin;
    DioNode value;
} DioDraftProperty;

typedef struct DioDraftProperties {
    const DioDraftProperty *items;
    uint32_t count;
} DioDraftProperties;

typedef enum DioDraftShape {
    DIO_DRAFT_BOX,
    DIO_DRAFT_POINT,
    DIO_DRAFT_POLYLINE,
    DIO_DRAFT_POLYGON
} DioDraftShape;

enum { DIO_LABEL_CLASS, DIO_LABEL_NAME, DIO_LABEL_LAYER_CLASS, DIO_LABEL_LAYER_NAME, DIO_LABEL_COUNT };

typedef struct DioDraftObject {
    DioPart origin;
    const char *id;                      /* by which properties refer to it */
    const char *labels[DIO_LABEL_COUNT]; /* the first that names a category counts; any may be NULL */
    DioDraftShape shape;
    DioVec2 centre, size;
    double angle; /* degrees clockwise */
    const DioVec2 *points;
    uint32_t point_count;
    DioTile tile;
    int32_t layer;
    double opacity;
    double depth; /* orders a layer's objects */
    bool hidden, solid;
    DioDraftProperties properties;
} DioDraftObject;

typedef struct DioDraft {
    const DioLoad *load;
    DioStore *store;
    DioArena arena; /* its `failed` flag covers every call that takes a draft */
    DioPart origin;
    const char *name;             /* of a level among several */
    const DioDraftProperty *game; /* the one that names a rule set, if any */
    DioVec2 unit, parallax_origin;
    DioBox extent;
    DioColor background;
    DIO_LIST(DioDraftImage *) images;
    DIO_LIST(DioDraftTileset *) tilesets;
    DIO_LIST(DioDraftLayer) layers;
    DIO_LIST(DioDraftChunk) chunks;
    DIO_LIST(DioDraftObject) objects;
    int32_t layer_count;
    uint32_t last_number; /* of a tile */
    size_t cell_count, detail_count;
    DIO_LIST(struct DioDraftNote) notes;
    DIO_LIST(DioForeignFile *) files;
    DioNames note_of_message, image_of_file, file_of_path;
} DioDraft;

#define DIO_DRAFT_ADD(draft, list, ...) ((draft)->arena.failed |= !DIO_APPEND(list, __VA_ARGS__))
void dio_draft_release(DioDraft *draft);

/* Parses the file that is being loaded. The node is NULL after an error. */
DioPart dio_draft_open_main(DioDraft *draft);
/* The same for a file that a string names; `what` is for messages. A file is parsed once. */
DioPart dio_draft_open(DioDraft *draft, DioPart name, const char *what);
DioPart dio_draft_open_path(DioDraft *draft, const char *path);
/* Decodes the image that a string names. NULL, after a note, if that fails. */
const DioDraftImage *dio_draft_image(DioDraft *draft, DioPart name);
const DioDraftImage *dio_draft_image_beside(DioDraft *draft, DioPart name, const char *beside);

/* A warning that is given once, at its first place, with a count of the rest. */
void dio_draft_note(DioDraft *draft, DioPart where, const char *format, ...) DIO_PRINTF(3, 4);
void dio_draft_report_notes(DioDraft *draft);

/* These return NULL past a limit, which is reported at `where`, or when out of memory. */
DioTile *dio_draft_cells(DioDraft *draft, DioPart where, double width, double height);
/* It takes `count` numbers from `first`, or from the next that is free if that is higher. */
DioDraftTileset *dio_draft_tileset(DioDraft *draft, DioPart where, DioDraftTileset set);
/* For what a template or a tile hands to each of its objects, which could be far more than the files hold. */
void *dio_draft_details(DioDraft *draft, DioPart where, size_t count, size_t size);

/* Takes `game` from the properties of a whole level, and notes the rest. */
void dio_draft_take_game(DioDraft *draft, DioDraftProperties properties);
/* Adds a layer that holds the chunks added since `first_chunk`. */
void dio_draft_add_layer(DioDraft *draft, DioDraftLayer layer);
/* Adds a layer of one picture, which `layer.cell` is the size of. A zeroed crop means all of it. */
void dio_draft_add_backdrop(DioDraft *draft, DioPart where, DioDraftLayer layer, DioDraftTileset set,
                            DioBox crop);

void dio_read_tiled(DioDraft *draft, DioPart map);
void dio_read_ldtk(DioDraft *draft, DioPart root);

#endif
