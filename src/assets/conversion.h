/* Writing what `convert` makes, and never over anything that a person has made or changed. */
#ifndef DIO_ASSETS_CONVERSION_H
#define DIO_ASSETS_CONVERSION_H

#include "base/batch.h"
#include "document/node.h"

/* A converted text starts with a checksum of the rest, by which an untouched one is known. */
typedef struct DioSeal {
    const char *before, *after; /* the text round the checksum */
} DioSeal;
extern const DioSeal dio_toml_seal, dio_json_seal;
#define DIO_JSON_SEAL_KEY "converted" /* which a JSON format's schema must allow */

typedef struct DioConversion {
    DioArena *arena;
    DioReporter *reporter;
    const DioSeal *seal;
    const char *path, *folder; /* of the text; set by dio_conversion_begin */
    DioBatch batch;            /* for the owner to end */
} DioConversion;

/* `output` is the file if it ends in `extension`, and otherwise a folder for `stem` + `extension`. False if
 * something that must not be replaced is there, which is reported. */
bool dio_conversion_begin(DioConversion *conversion, const char *output, const char *stem,
                          const char *extension);
/* Writes an asset into `subfolder` ("." for none) of the text's folder, under the last part of `name` made
 * safe, and numbered if another file has that name. Returns its path from the text, or NULL on failure. */
const char *dio_conversion_add(DioConversion *conversion, const char *subfolder, const char *name,
                               DioBytes bytes);
/* These write the text, which comes last so that it never stands without its assets, and add its path to
 * `written`. */
bool dio_conversion_finish(DioConversion *conversion, const char *body, DioText *written);
bool dio_conversion_finish_json(DioConversion *conversion, const DioNode *root, DioText *written);

#endif
