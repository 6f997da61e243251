#include "animation/name_index.h"

#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

static int compare_entries(const void *first, const void *second) {
    const DioIndexedName *a = first;
    const DioIndexedName *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

DioNameIndex dio_name_index_of(DioIndexedName *entries, size_t count) {
    if (count) qsort(entries, count, sizeof *entries, compare_entries);
    return (DioNameIndex){entries, count};
}

int32_t dio_name_index_find(DioNameIndex names, const char *name) {
    size_t low = 0;
    for (size_t high = names.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(names.entries[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < names.count && strcmp(names.entries[low].name, name) == 0 ? names.entries[low].index
                                                                           : DIO_NONE;
}

const char *dio_name_index_nearest(DioNameIndex names, const char *name) {
    DioSuggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < names.count; i++) dio_suggestion_offer(&suggestion, names.entries[i].name);
    return suggestion.best;
}

int32_t dio_name_index_require(DioNameIndex names, const char *name, const char *code, const char *what,
                               DioSpan span, DioReporter *reporter) {
    int32_t index = dio_name_index_find(names, name);
    if (index == DIO_NONE && dio_error(reporter, code, span, "unknown %s \"%s\"", what, name))
        dio_did_you_mean(reporter, dio_name_index_nearest(names, name));
    return index;
}
