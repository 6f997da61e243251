/* The files that one load reads, on disk or built in. Each picture and model is decoded once. */
#ifndef DIO_ASSETS_STORE_H
#define DIO_ASSETS_STORE_H

#include "assets/bitmap.h"
#include "assets/finder.h"
#include "base/embedded.h"
#include "base/files.h"

/* A path that starts with this names a file of the repository's art/ folder, which is built in. */
#define DIO_BUILT_IN "built-in:/"
extern const DioEmbeddedFile dio_built_in_files[];

/* Start one as `{.arena = arena, .finder.watch = watch}`. Running out of memory sets the arena's flag. */
typedef struct DioStore {
    DioArena *arena; /* holds the pictures, which outlast the store */
    DioFinder finder;
    DioNames bitmap_of_path;
    DIO_LIST(const DioBitmap *) bitmaps;
    DioNames model_of_path;
    DIO_LIST(const struct DioModel *) models; /* NULL for one that failed */
} DioStore;

/* The path of the file that `name` means where the file `beside` says it, or NULL if there is none. It
 * forgives letter case and backslashes, and is watched either way. Paths last as long as the store. */
const char *dio_store_locate(DioStore *store, const char *beside, const char *name);

/* These take a path that exists. A failure returns NULL and sets `problem`. */
DioBytes dio_store_bytes(DioStore *store, const char *path, DioArena *arena, const char **problem);
const DioBitmap *dio_store_bitmap(DioStore *store, const char *path, const char **problem);
/* Decodes a PNG, JPEG or WebP that is inside another file. */
const DioBitmap *dio_store_decode(DioStore *store, DioBytes bytes, const char **problem);
/* Reads the reporter's file and points the reporter at the text. A failure is reported. */
bool dio_store_text(DioStore *store, DioArena *arena, DioReporter *reporter);

void dio_store_release(DioStore *store);

#endif
