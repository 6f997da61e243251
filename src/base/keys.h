/* Numbers each different run of bytes, from 0, and keeps a copy. Empty when zeroed. */
#ifndef DIO_BASE_KEYS_H
#define DIO_BASE_KEYS_H

#include "base/files.h"
#include "base/names.h"

typedef struct DioKeys {
    DioText bytes; /* end to end, so keys of one type are an array of it */
    DIO_LIST(uint32_t) ends;
    uint32_t *slots; /* a key's number + 1 */
    size_t slot_count;
} DioKeys;

/* The key's number, which is the count before the call if it is new. DIO_NONE when out of memory. */
int32_t dio_keys_add(DioKeys *keys, const void *key, size_t size);
bool dio_keys_hold(const DioKeys *keys, const void *key, size_t size);
DioBytes dio_keys_get(const DioKeys *keys, size_t number);
static inline size_t dio_keys_count(const DioKeys *keys) {
    return keys->ends.count;
}
void dio_keys_release(DioKeys *keys);

#endif
