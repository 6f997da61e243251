/* What the readers of other engines' maps share. Each makes the document that the same level would be in
 * TOML, and the TOML reader takes it from there. So a map and its conversion cannot differ. */
#ifndef DIO_SECTOR_IMPORT_H
#define DIO_SECTOR_IMPORT_H

#include "document/tree.h"
#include "kinds/sector/import/rooms.h"
#include "kinds/sector/level.h"
#include "kinds/sector/pictures.h"
#include "world/kind.h"

typedef struct DioRecords {
    const uint8_t *data;
    uint32_t count, size;
} DioRecords;

/* NULL past the end. */
static inline const uint8_t *dio_record(DioRecords records, uint32_t index) {
    return index < records.count ? records.data + (size_t)index * records.size : NULL;
}

/* A [things.NAME] table. */
typedef struct DioDefinition {
    const char *name, *texture;
    DioThingType type;
    bool directional, solid, bright, overlaps_flats;
} DioDefinition;

typedef struct DioPlacement {
    const char *thing;
    DioSpot centre; /* its sector is a room */
    double width, height, angle, shade;
    bool hides_back, hides_top, hides_underside;
} DioPlacement;

/* Running out of memory, or passing a limit, sets the `failed` flag of `scratch`. */
typedef struct DioImport {
    const DioLoad *load;
    DioReporter *reporter;
    DioArena *arena; /* the level's, which keeps the textures */
    DioArena scratch;
    DioTree tree;
    DioRooms rooms;
    DioPictures pictures;
    DioNames picture_names;
    size_t texel_count;
    DIO_LIST(DioDefinition) definitions;
    DioNames definition_names;
    DIO_LIST(DioPlacement) placements;
    DioText words;
} DioImport;

typedef struct DioImporter {
    bool (*recognise)(const char *path, const DioFile *file);
    /* Fills the root table. Returns false, or reports an error, on failure. */
    bool (*read)(DioImport *import);
    double file_axes[3];
} DioImporter;

/* import.c. Start with `{.load = load, .arena = arena}`, and release it whether or not this gives a root. */
DioNode *dio_import_read(DioImport *import, const DioImporter *importer);
void dio_import_release(DioImport *import);
bool dio_import_level(const DioImporter *importer, DioLevel *level, const char **name, DioArena *arena,
                      const DioLoad *load);
/* Each gives text that lasts as long as the import; it is empty when out of memory. */
const char *dio_import_keep_words(DioImport *import);
const char *dio_import_text(DioImport *import, const char *format, ...) DIO_PRINTF(2, 3);

/* Makes the rooms from the sides added, and reports what had to be mended. False if there are none. */
bool dio_import_make_rooms(DioImport *import, int32_t sector_count, const char *code);

/* Counts the records with one fault, for a single warning that names the first few. */
typedef struct DioTally {
    size_t count;
    int32_t first[6];
} DioTally;
void dio_tally(DioTally *tally, int32_t record);
/* If there are any, warns as "`label`s 3, 4 and 9: `fault`". */
void dio_tally_report(DioImport *import, const DioTally *tally, const char *code, const char *label,
                      const char *fault);

/* art.c. A picture's texture is NULL where there is none. */
DioPicture dio_import_find_picture(const DioImport *import, const char *name);
/* Clear pixels, within the limits. `pixels` is NULL on failure; otherwise the caller frees it. */
DioImage dio_import_canvas(DioImport *import, int32_t width, int32_t height);
bool dio_import_spend_texels(DioImport *import, size_t count); /* false past the limit, which is reported */
/* Draws the pixels of one image that are not clear on another. */
void dio_image_stamp(const DioImage *canvas, const DioImage *image, int32_t left, int32_t top, bool mirrored);
DioPicture dio_import_add_picture(DioImport *import, const char *name,
                                  DioImage canvas); /* and frees the canvas */
/* Plain tiles in a colour that `kin` decides, for art that is not there. */
DioImage dio_import_stand_in(DioImport *import, const char *kin);
/* `folder` and a name from a file, with all that could mislead a path or a texture value spelt out in hex. */
const char *dio_import_safe_name(DioImport *import, const char *folder, const char *name);

/* writer.c */

/* A texture value. */
typedef struct DioWallSkin {
    DioPicture picture;
    DioVec2 size, shift;
} DioWallSkin;

/* Each writes nothing for what is the format's default. */
void dio_import_skin(DioImport *import, const char *key, DioWallSkin skin);
void dio_import_number(DioImport *import, const char *key, double number);
void dio_import_flag(DioImport *import, const char *key, bool flag);

void dio_import_define(DioImport *import, DioDefinition definition); /* the first of a name counts */
void dio_import_place(DioImport *import, DioPlacement placement);
/* The sector of `eye` is a room; `angle` is in radians. */
void dio_import_player(DioImport *import, DioSpot eye, double angle, const DioBodyShape *body);

/* Each writes the keys of one table: a room's but for its name, loops and things, or a wall's. */
typedef struct DioRoomWriter {
    void *context;
    void (*room)(void *context, const DioRoom *room);
    void (*wall)(void *context, const DioSide *side);
} DioRoomWriter;
/* Writes the things' definitions and the sectors. Each sector ends with `irregular = true`. */
void dio_import_rooms(DioImport *import, DioRoomWriter writer);

/* regular.c: takes the mark off each sector that passes the checker without it. */
bool dio_import_regularise(DioImport *import, DioNode *root);

/* convert.c */
bool dio_import_convert(const DioImporter *importer, const DioLoad *load, const char *output,
                        DioText *written);

#endif
