/* Writing a world for other programs. An exporter knows a world only by what its kind has placed, and by its
 * scenery. */
#ifndef DIO_EXPORT_EXPORT_H
#define DIO_EXPORT_EXPORT_H

#include "world/kind.h"

bool dio_is_export_path(const char *path); /* by its ending */
/* As dio_world_export, but refuses to replace any of `sources`, which may be NULL. */
bool dio_export(const DioWorld *world, const char *path, const DioWatch *sources,
                DioDiagnostics *diagnostics);

#endif
