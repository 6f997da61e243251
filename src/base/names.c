#include "base/names.h"

#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

typedef struct DioNameSlot {
    const char *name;
    uint32_t hash;
    int32_t index;
} DioNameSlot;

uint32_t dio_hash_name(const char *name) {
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (; *name; name++) hash = (hash ^ (uint8_t)*name) * 16777619U;
    return hash ^ (hash >> 15);
}

static DioNameSlot *find_slot(const DioNames *names, const char *name, uint32_t hash) {
    for (size_t at = hash;; at++) {
        DioNameSlot *slot = &names->slots[at & (names->capacity - 1)];
        if (!slot->name || (slot->hash == hash && strcmp(slot->name, name) == 0)) return slot;
    }
}

static bool grow(DioNames *names) {
    DioNames grown = {.count = names->count, .capacity = names->capacity ? names->capacity * 2 : 16};
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots) return false;
    for (size_t i = 0; i < names->capacity; i++) {
        DioNameSlot slot = names->slots[i];
        if (slot.name) *find_slot(&grown, slot.name, slot.hash) = slot;
    }
    free(names->slots);
    *names = grown;
    return true;
}

int32_t dio_names_find(const DioNames *names, const char *name) {
    if (names->count == 0) return DIO_NONE;
    const DioNameSlot *slot = find_slot(names, name, dio_hash_name(name));
    return slot->name ? slot->index : DIO_NONE;
}

bool dio_names_set(DioNames *names, const char *name, int32_t index) {
    if (names->count * 2 >= names->capacity && !grow(names)) return false;
    uint32_t hash = dio_hash_name(name);
    DioNameSlot *slot = find_slot(names, name, hash);
    names->count += !slot->name;
    *slot = (DioNameSlot){name, hash, index};
    return true;
}

const char *dio_names_nearest(const DioNames *names, const char *name) {
    DioSuggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < names->capacity; i++)
        if (names->slots[i].name) dio_suggestion_offer(&suggestion, names->slots[i].name);
    return suggestion.best;
}

void dio_names_release(DioNames *names) {
    free(names->slots);
    *names = (DioNames){0};
}
