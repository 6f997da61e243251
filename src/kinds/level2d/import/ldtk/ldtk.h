/* What the parts of the LDtk reader share. */
#ifndef DIO_LEVEL2D_IMPORT_LDTK_H
#define DIO_LEVEL2D_IMPORT_LDTK_H

#include "base/limits.h"
#include "kinds/level2d/import/draft.h"

#define DIO_LDTK_UID DIO_WHOLE(INT32_MIN, INT32_MAX)
#define DIO_LDTK_GRID DIO_WHOLE(1, DIO_MAX_IMAGE_SIDE)

typedef struct DioLdtkDefinition {
    DioPart part;
    bool dressed;               /* of an IntGrid: another layer makes its tiles from it */
    bool opened;                /* of a tileset, as are the rest: its image has been looked for */
    const DioDraftImage *image; /* may be NULL */
    DioDraftTileset *tileset;
} DioLdtkDefinition;

typedef struct DioLdtk {
    DioDraft *draft;
    DioPart project;
    DIO_LIST(DioLdtkDefinition) definitions;
    DioNames definition_of_key, tile_of_picture;
    DioDraftTileset *pictures; /* of entities */
} DioLdtk;

/* What the uid under `key` refers to among "layers", "entities" or "tilesets". NULL if the key is null, or
 * after an error. */
DioLdtkDefinition *dio_ldtk_definition(DioLdtk *ldtk, const char *kind, DioPart owner, const char *key);
const DioDraftImage *dio_ldtk_image(DioLdtk *ldtk, DioLdtkDefinition *tileset);

/* Finds the level that was asked for, in its own file if it has one. The node is NULL after an error. */
DioPart dio_ldtk_find_level(DioLdtk *ldtk, DioPart root);

/* Each takes a layer instance, and `layer` as far as all kinds of layer have it in common. */
void dio_ldtk_read_grid(DioLdtk *ldtk, DioPart instance, DioPart definition, DioDraftLayer layer);
void dio_ldtk_read_tiles(DioLdtk *ldtk, DioPart instance, DioPart definition, DioDraftLayer layer);
void dio_ldtk_read_entities(DioLdtk *ldtk, DioPart instance, const DioDraftLayer *layer);

DioDraftProperties dio_ldtk_fields(DioDraft *draft, DioPart owner);

#endif
