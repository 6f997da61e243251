#include "base/keys.h"

#include <stdlib.h>
#include <string.h>

static uint64_t stir(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

static size_t hash_of(DioBytes key) {
    uint64_t hash = key.size;
    uint64_t word = 0;
    size_t at = 0;
    for (; at + sizeof word <= key.size; at += sizeof word) {
        memcpy(&word, key.data + at, sizeof word);
        hash = stir(hash, word);
    }
    for (word = 0; at < key.size; at++) word = word << 8 | key.data[at];
    return (size_t)stir(hash, word);
}

DioBytes dio_keys_get(const DioKeys *keys, size_t number) {
    uint32_t start = number ? keys->ends.items[number - 1] : 0;
    return (DioBytes){(const uint8_t *)dio_text_string(&keys->bytes) + start,
                      keys->ends.items[number] - start};
}

static uint32_t *slot_of(const DioKeys *keys, DioBytes key) {
    for (size_t at = hash_of(key);; at++) {
        uint32_t *slot = &keys->slots[at & (keys->slot_count - 1)];
        if (!*slot) return slot;
        DioBytes held = dio_keys_get(keys, *slot - 1);
        if (held.size == key.size && memcmp(held.data, key.data, key.size) == 0) return slot;
    }
}

bool dio_keys_hold(const DioKeys *keys, const void *key, size_t size) {
    return keys->slot_count && *slot_of(keys, (DioBytes){key, size});
}

static bool grow(DioKeys *keys) {
    size_t count = keys->slot_count ? keys->slot_count * 2 : 64;
    uint32_t *slots = calloc(count, sizeof *slots);
    if (!slots) return false;
    free(keys->slots);
    keys->slots = slots;
    keys->slot_count = count;
    for (uint32_t i = 0; i < keys->ends.count; i++) *slot_of(keys, dio_keys_get(keys, i)) = i + 1;
    return true;
}

int32_t dio_keys_add(DioKeys *keys, const void *key, size_t size) {
    if (keys->ends.count * 2 >= keys->slot_count && !grow(keys)) return DIO_NONE;
    uint32_t *slot = slot_of(keys, (DioBytes){key, size});
    if (*slot) return (int32_t)*slot - 1;
    if (keys->bytes.length + size > INT32_MAX) return DIO_NONE;
    dio_text_add(&keys->bytes, key, size);
    if (keys->bytes.failed || !DIO_APPEND(keys->ends, (uint32_t)keys->bytes.length)) return DIO_NONE;
    *slot = (uint32_t)keys->ends.count;
    return (int32_t)*slot - 1;
}

void dio_keys_release(DioKeys *keys) {
    dio_text_release(&keys->bytes);
    free(keys->ends.items);
    free(keys->slots);
    *keys = (DioKeys){0};
}
