/* Writing a file of any size so that it appears whole or not at all. */
#ifndef DIO_BASE_WRITER_H
#define DIO_BASE_WRITER_H

#include "base/report.h"

typedef struct DioWriter {
    const char *path; /* borrowed */
    char *target;     /* where `path` leads, if it exists */
    DioText temporary;
    int descriptor;
    int error; /* the first errno value; once it is set, nothing more is written */
    bool in_place, synced;
    uint64_t position, unsynced;
} DioWriter;

/* A failure here or below is reported by dio_writer_finish. */
DioWriter dio_writer_open(const char *path);
/* Parts may come in any order, unless the path is a pipe. False once anything has failed, as is the next. */
bool dio_writer_put(DioWriter *writer, uint64_t offset, const void *bytes, size_t size);
bool dio_writer_sync(DioWriter *writer); /* after which there is little left that can fail */
/* A path from which to read what is written so far. NULL for a pipe or a device, and out of memory. */
const char *dio_writer_draft(const DioWriter *writer, DioArena *arena);

/* Call one of these. The first syncs the file and renames it over the path. The second leaves no trace. */
bool dio_writer_finish(DioWriter *writer, DioDiagnostics *diagnostics);
void dio_writer_abandon(DioWriter *writer);

#endif
