#include "base/suggest.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST = 64 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours. Case is free. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t change = above[j - 1] + (dio_lower(a[i - 1]) != dio_lower(b[j - 1]));
            row[j] = least(change, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && dio_lower(a[i - 1]) == dio_lower(b[j - 2]) &&
                dio_lower(a[i - 2]) == dio_lower(b[j - 1]))
                row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void dio_suggestion_offer(DioSuggestion *suggestion, const char *name) {
    size_t wanted_length = strlen(suggestion->wanted);
    size_t length = strlen(name);
    if (wanted_length > LONGEST || length > LONGEST) return;
    size_t shorter = least(wanted_length, length);
    size_t longer = wanted_length + length - shorter;
    size_t distance = edit_distance(suggestion->wanted, wanted_length, name, length);
    bool near = distance <= (longer + 1) / 3 && distance < shorter;
    bool extends = shorter >= 3 && distance == longer - shorter && distance <= shorter + 2;
    if ((near || extends) && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

const char *dio_nearest_name(const char *wanted, const char *const *names) {
    DioSuggestion suggestion = {.wanted = wanted};
    for (; *names; names++) dio_suggestion_offer(&suggestion, *names);
    return suggestion.best;
}
