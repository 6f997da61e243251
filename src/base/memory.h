/* Arenas for what shares a lifetime, and lists for what grows. Both are empty and usable when zeroed. */
#ifndef DIO_BASE_MEMORY_H
#define DIO_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

#define DIO_COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct DioArena {
    struct DioArenaBlock *blocks;
    bool failed; /* stays set once an allocation has failed */
} DioArena;

/* Zeroed memory, or NULL when there is none. */
void *dio_arena_alloc(DioArena *arena, size_t count, size_t size);
char *dio_arena_string(DioArena *arena, const char *text, size_t length);
void dio_arena_release(DioArena *arena);
#define DIO_NEW(arena, Type, count) ((Type *)dio_arena_alloc(arena, (size_t)(count), sizeof(Type)))

/* The owner frees `items`. */
#define DIO_LIST(Type)                                                                                       \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }
bool dio_grow(void *items_pointer, size_t *capacity, size_t wanted, size_t item_size);
#define DIO_RESERVE(list, wanted)                                                                            \
    ((wanted) <= (list).capacity || dio_grow(&(list).items, &(list).capacity, wanted, sizeof(*(list).items)))
/* False when out of memory. */
#define DIO_APPEND(list, ...)                                                                                \
    (DIO_RESERVE(list, (list).count + 1) ? ((list).items[(list).count++] = (__VA_ARGS__), true) : false)

/* For a large buffer that is swept often: aligned, on huge pages where offered. Release with free. */
void *dio_alloc_pages(size_t size);

/* The empty statement keeps a compiler from dropping a function that does nothing else. */
static inline void dio_prefetch(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile("");
}

/* Copies between public structs that begin with `struct_size`, as many fields as both sides know. */
void dio_copy_sized(void *to, const void *from);

#endif
