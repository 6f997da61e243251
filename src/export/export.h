/* Writing a world for other programs. An exporter knows a world only by what its kind has placed, and by its
 * scenery. */
#ifndef DIO_EXPORT_EXPORT_H
#define DIO_EXPORT_EXPORT_H

#include "world/kind.h"

bool dio_is_export_path(const char *path); /* by its ending */

typedef struct DioExportOptions {
    const DioWatch *sources; /* files that it must not replace; may be NULL */
    uint32_t thread_count;   /* 0 means one per core; never changes the file */
} DioExportOptions;

bool dio_export(const DioWorld *world, const char *path, DioExportOptions options,
                DioDiagnostics *diagnostics);

#endif
