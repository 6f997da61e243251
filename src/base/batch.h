/* Several files written as one piece of work. If that fails, the files and folders that it added go again. */
#ifndef DIO_BASE_BATCH_H
#define DIO_BASE_BATCH_H

#include "base/files.h"

typedef struct DioBatch {
    DioArena arena;
    DIO_LIST(const char *) added;
} DioBatch;

/* Call this before writing to `path`, or making the folders that lead to it. False when out of memory, which
 * is reported. */
bool dio_batch_expect(DioBatch *batch, const char *path, DioDiagnostics *diagnostics);
/* The same, and then makes those folders and writes the file. */
bool dio_batch_write(DioBatch *batch, const char *path, DioBytes bytes, DioDiagnostics *diagnostics);
/* Gives `succeeded`. */
bool dio_batch_end(DioBatch *batch, bool succeeded);

#endif
