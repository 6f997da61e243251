#include "world/breeds.h"

#include "base/suggest.h"

#include <string.h>

void dio_breed_check_properties(const DioBreed *breed, const DioNode *table, DioReporter *reporter) {
    for (const DioNode *value = table->children; value < table->children + table->count; value++) {
        DioSuggestion suggestion = {.wanted = value->key};
        const char *const *key = breed->properties;
        for (; key && *key && strcmp(*key, value->key) != 0; key++) dio_suggestion_offer(&suggestion, *key);
        if (key && *key) continue;
        dio_warning(reporter, "unknown-key", value->key_span, "\"%s\" has no property \"%s\"", breed->name,
                    value->key);
        dio_did_you_mean(reporter, suggestion.best);
    }
}
