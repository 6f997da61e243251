/* What the parts of the Tiled reader share. */
#ifndef DIO_LEVEL2D_IMPORT_TILED_H
#define DIO_LEVEL2D_IMPORT_TILED_H

#include "kinds/level2d/import/draft.h"
#include "kinds/level2d/import/shape.h"

/* What a tile hands to the objects that show it. */
typedef struct DioTiledTile {
    uint32_t id;
    DioPart origin;
    const char *class;
    bool acts;    /* its class is a category, so where it is painted it is an object */
    DioVec2 size; /* of its own image */
    DioDraftProperties properties;
} DioTiledTile;

typedef struct DioTiledTileset {
    DioDraftTileset *draft;
    DioVec2 anchor;      /* of its objects, as fractions of their size */
    DioTiledTile *tiles; /* by id */
    uint32_t tile_count;
} DioTiledTileset;

/* The tilesets of a map or a template, by first gid. */
typedef struct DioTiledGids {
    struct DioTiledGidRange *ranges;
    uint32_t count;
    bool incomplete; /* after an error */
} DioTiledGids;

typedef struct DioTiled {
    DioDraft *draft;
    DioTiledGids gids;
    int order;
    bool infinite;
    uint32_t first_stray; /* the first gid found that no tileset has */

    DIO_LIST(const DioTiledTileset *) tilesets; /* those in files of their own */
    DIO_LIST(struct DioTiledTemplate *) templates;
    DioNames tileset_of_path, template_of_path;
} DioTiled;

/* An object's or a tile's class, which has had two names. */
static inline const char *dio_tiled_class(DioPart part) {
    const char *class = dio_part_text(part, "class");
    return class ? class : dio_part_text(part, "type");
}

/* Whether a file is a "map", a "tileset" or a "template"; reports if not. */
bool dio_tiled_is(DioPart root, const char *kind);

DioDraftProperties dio_tiled_properties(DioDraft *draft, DioPart owner);
/* Whether the property is one that says if a thing is solid, and if so, what it says. */
bool dio_tiled_solidity(const DioDraftProperty *property, bool *solid);

/* Reads the tilesets that a map or a template lists. */
DioTiledGids dio_tiled_read_tilesets(DioTiled *tiled, DioPart owner);
const DioTiledTileset *dio_tiled_read_tileset(DioDraft *draft, DioPart table, uint32_t first);
bool dio_tiled_is_known(const DioTiledGids *gids, uint32_t gid);
/* Our tile for a gid, or 0 after a note. `set` may be NULL. */
DioTile dio_tiled_tile(DioTiled *tiled, const DioTiledGids *gids, uint32_t gid, DioPart where,
                       const DioTiledTileset **set);
const DioTiledTile *dio_tiled_find_tile(const DioTiledTileset *set,
                                        uint32_t id); /* NULL if it is not listed */
/* The image of a tileset, a tile or an image layer; NULL if it has none that can be drawn. */
const DioDraftImage *dio_tiled_image(DioDraft *draft, DioPart owner, DioColor *key);

/* Adds a tile layer's chunks to the draft. */
void dio_tiled_read_cells(DioTiled *tiled, DioPart layer, const DioDraftLayer *kept);
/* Decodes base64 and unpacks it into exactly `size` bytes. Reports at `where` if it holds any other count. */
bool dio_tiled_unpack(DioDraft *draft, DioPart where, int compression, uint8_t *bytes, size_t size);
extern const char *const dio_tiled_compressions[];

/* `base` holds what the layer gives to each of its objects. */
void dio_tiled_read_objects(DioTiled *tiled, DioPart layer, const DioDraftObject *base,
                            const DioDraftStyle *style);
/* Counts an object against the limit, with what it inherits, which is written out for each. False past it. */
bool dio_tiled_charge_for(DioDraft *draft, const DioDraftObject *object, size_t details);
/* The solid parts of a tile. */
void dio_tiled_read_boxes(DioDraft *draft, DioPart group, DioDraftTile *tile);
/* What places an object besides its own x and y. All but the shift come from its tile. */
typedef struct DioTiledPivot {
    DioVec2 shift, anchor, offset, tile_size;
} DioTiledPivot;
/* Fills in the shape of an object, whose template's is `model` (or has no node). */
void dio_tiled_read_shape(DioDraft *draft, DioPart object, DioPart model, DioTiledPivot pivot,
                          DioDraftObject *shape);
/* Whichever of an object and its template gives a key. */
static inline DioPart dio_tiled_giver(DioPart object, DioPart model, const char *key) {
    return dio_part_has(object, key) ? object : model;
}

#endif
