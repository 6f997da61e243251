#include "base/batch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool dio_batch_expect(DioBatch *batch, const char *path, DioDiagnostics *diagnostics) {
    for (const char *end = path; *end;) {
        end += 1 + strcspn(end + 1, "/");
        const char *part = dio_arena_string(&batch->arena, path, (size_t)(end - path));
        /* Through a folder that is not there yet, ".." may name one that is. */
        if (part && dio_ends_with_ignoring_case(part, "/..") && !dio_path_exists(part)) break;
        if (part && (dio_path_exists(part) || DIO_APPEND(batch->added, part))) continue;
        dio_report_out_of_memory(&(DioReporter){.list = diagnostics});
        return false;
    }
    return true;
}

bool dio_batch_write(DioBatch *batch, const char *path, DioBytes bytes, DioDiagnostics *diagnostics) {
    return dio_batch_expect(batch, path, diagnostics) && dio_make_folders_for(path, diagnostics) &&
           dio_file_replace(path, bytes.data, bytes.size, diagnostics);
}

bool dio_batch_end(DioBatch *batch, bool succeeded) {
    for (size_t i = batch->added.count; !succeeded && i-- > 0;) remove(batch->added.items[i]);
    free(batch->added.items);
    dio_arena_release(&batch->arena);
    *batch = (DioBatch){0};
    return succeeded;
}
