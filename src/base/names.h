/* A map from names to indices. It borrows the names, and is empty when zeroed. */
#ifndef DIO_BASE_NAMES_H
#define DIO_BASE_NAMES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DIO_NONE = -1 }; /* an index that refers to nothing */

typedef struct DioNames {
    struct DioNameSlot *slots;
    size_t count, capacity;
} DioNames;

uint32_t dio_hash_name(const char *name);                        /* the same on every machine */
int32_t dio_names_find(const DioNames *names, const char *name); /* DIO_NONE if absent */
/* Adds or replaces. False when out of memory. */
bool dio_names_set(DioNames *names, const char *name, int32_t index);
const char *dio_names_nearest(const DioNames *names, const char *name); /* NULL if none is near */
void dio_names_release(DioNames *names);

#endif
