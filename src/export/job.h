/* What the formats share. */
#ifndef DIO_EXPORT_JOB_H
#define DIO_EXPORT_JOB_H

#include "base/batch.h"
#include "export/stream.h"
#include "world/kind.h"

typedef struct DioExport {
    const DioWorld *world;
    const char *path;
    const DioWatch *sources;
    uint32_t thread_count;
    DioReporter reporter;
    DioArena arena;
    DioWriter writer;    /* opened before a format starts, and finished after it */
    DioBatch companions; /* the files beside it */
} DioExport;

/* A format that fails with no error in the reporter or the writer has run out of memory. */
bool dio_write_json(DioExport *job);
bool dio_write_glb(DioExport *job);
bool dio_write_obj(DioExport *job);

DioBytes dio_export_png(DioExport *job, const DioImage *image); /* `data` is NULL after a reported failure */

void dio_add_labels(DioText *text, const DioPlaced *placed); /* as the first members of a JSON object */
DioBounds dio_placed_bounds(const DioPlaced *placed);
/* Whether floats can hold its transform and those bounds. If not, that is reported. */
bool dio_placed_fits(DioExport *job, const DioPlaced *placed, DioBounds bounds);

#endif
