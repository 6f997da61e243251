/* Turns a draft into the tree of our own format. */
#ifndef DIO_LEVEL2D_IMPORT_WRITER_H
#define DIO_LEVEL2D_IMPORT_WRITER_H

#include "kinds/level2d/import/categories.h"
#include "kinds/level2d/import/shape.h"
#include "world/stagehand.h"

/* An object, made to suit its category. */
typedef struct DioCast {
    DioDraftObject object;
    const char *category;
    const DioCategoryRule *rule; /* NULL for a category that no rule set has */
    const DioBreed *breed;       /* NULL unless the category is a script's */
    const DioNode *known;        /* the properties that the category takes, as it takes them */
    const DioNode *others;
    uint32_t known_count, other_count;
    const DioDraftObject *patrol;
    const char *sprite; /* in place of the category's usual one */
    bool is_ramp, rises_right;

} DioCast;

typedef struct DioWriter {
    DioDraft *draft;
    const DioRules *rules;
    DioTree tree;
    DIO_LIST(DioCast) cast;
    DioNames object_of_id, tile_of_sprite;
    bool has_player, has_art;
    DioBox player;
    int32_t layer_shift;
} DioWriter;

/* Fills `cast`, and notes whatever does not suit the rule set. */
void dio_cast_objects(DioWriter *writer);
/* Sorts a cast's properties into known and others. False, after a note, if a known one is bad. */
bool dio_cast_properties(DioWriter *writer, DioCast *cast);

/* NULL when out of memory. */
const DioNode *dio_write_level(DioWriter *writer);
void dio_write_tiles(DioWriter *writer);

/* From pixels with y downwards to the scene's units. */
DioVec2 dio_writer_point(const DioWriter *writer, DioVec2 pixels);
void dio_write_pair(DioTree *tree, const char *key, DioVec2 pair);
void dio_write_color(DioTree *tree, const char *key, DioColor color);
DioNode dio_tile_node(DioArena *arena, const char *key, DioTile tile);

#endif
