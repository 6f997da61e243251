/* Did-you-mean: offer every known name, and `best` is the one nearest to `wanted`, if any is near. */
#ifndef DIO_BASE_SUGGEST_H
#define DIO_BASE_SUGGEST_H

#include <stddef.h>

typedef struct DioSuggestion {
    const char *wanted;
    const char *best;
    size_t distance;
} DioSuggestion;

void dio_suggestion_offer(DioSuggestion *suggestion, const char *name);
/* The nearest of a list that ends with NULL, or NULL. */
const char *dio_nearest_name(const char *wanted, const char *const *names);

#endif
