/* The table of kinds, and loading with the extras that the command needs. */
#ifndef DIO_API_KINDS_H
#define DIO_API_KINDS_H

#include "world/engine.h"

extern const DioKind *const dio_kinds[]; /* ends with NULL */
extern const DioEngine dio_engine;

typedef struct DioLoaded {
    DioWorld *world;     /* NULL on failure */
    const DioKind *kind; /* NULL if no kind recognised the file */
} DioLoaded;

/* The kind of a file, which may be new. NULL if it has none or cannot be read, which is reported. */
const DioKind *dio_kind_at(const char *path, DioDiagnostics *diagnostics);
/* As dio_world_load. Whatever the load reads or misses is added to `watch`, which may be NULL. */
DioLoaded dio_load(const char *path, const DioLoadOptions *options, DioWatch *watch,
                   DioDiagnostics *diagnostics);
/* Gives options that name no size the one that suits the world, if it has one. */
void dio_choose_size(const DioWorld *world, DioSight sight, DioRendererOptions *options);
/* Writes a foreign file as our own text, to a file or into a folder, and adds its path to `written`. */
bool dio_convert(const char *path, const DioLoadOptions *options, const char *output, DioText *written,
                 DioDiagnostics *diagnostics);

#endif
