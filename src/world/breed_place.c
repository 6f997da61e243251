#include "world/breed_place.h"

#include <string.h>

DioSpan dio_breed_place(const DioBreed *breed, DioArena *scratch, DioReporter *reporter) {
    if (!breed->file) return DIO_NO_SPAN;
    if (!reporter->source || strcmp(reporter->file, breed->file) != 0) {
        DioReporter silent = {.file = breed->file};
        dio_store_text(&(DioStore){.arena = scratch}, scratch, &silent);
        reporter->file = breed->file;
        reporter->source = silent.source;
    }
    const DioSource *source = reporter->source;
    bool has_line = source && breed->line && breed->line <= dio_source_line_at(source, source->size) + 1;
    return has_line ? dio_source_line(source, breed->line - 1) : DIO_NO_SPAN;
}
