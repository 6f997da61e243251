#include "base/memory.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Under AddressSanitizer each allocation is a block of its own, so that overruns show. */
#ifdef DIO_SANITIZE
enum { BLOCK_SIZE = 0 };
#else
enum { BLOCK_SIZE = 64 * 1024 };
#endif

typedef struct DioArenaBlock {
    struct DioArenaBlock *next;
    size_t used, capacity;
    alignas(max_align_t) unsigned char bytes[];
} DioArenaBlock;

enum { HUGE_PAGE = 2 << 20 };

/* The advice covers whole pages, so that a mapping is not split and can still be grown in place. */
static void ask_for_huge_pages(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    size_t before = size < HUGE_PAGE ? 0 : (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
    if (size >= HUGE_PAGE) madvise((char *)memory - before, before + size, MADV_HUGEPAGE);
#else
    (void)memory, (void)size;
#endif
}

static DioArenaBlock *add_block(DioArena *arena, size_t size) {
    bool shared = size + 1 <= BLOCK_SIZE / 4;
    size_t capacity = shared ? BLOCK_SIZE : size;
    DioArenaBlock *block = calloc(1, sizeof *block + capacity);
    if (!block) return NULL;
    ask_for_huge_pages(block, sizeof *block + capacity);
    block->capacity = capacity;
    /* A block made for one large request goes behind the one being filled. */
    DioArenaBlock **link = shared || !arena->blocks ? &arena->blocks : &arena->blocks->next;
    block->next = *link;
    *link = block;
    return block;
}

void *dio_arena_alloc(DioArena *arena, size_t count, size_t size) {
    const size_t align = alignof(max_align_t);
    DioArenaBlock *block = NULL;
    size_t bytes = 0;
    if (size == 0 || count <= SIZE_MAX / 2 / size) {
        bytes = count * size;
        block = arena->blocks;
        if (!block || block->used + bytes > block->capacity) block = add_block(arena, bytes);
    }
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    void *memory = block->bytes + block->used;
    block->used += (bytes + align - 1) / align * align;
    return memory;
}

char *dio_arena_string(DioArena *arena, const char *text, size_t length) {
    char *copy = dio_arena_alloc(arena, length + 1, 1);
    if (copy && length) memcpy(copy, text, length);
    return copy;
}

void dio_arena_release(DioArena *arena) {
    for (DioArenaBlock *block = arena->blocks, *next = NULL; block; block = next) {
        next = block->next;
        free(block);
    }
    *arena = (DioArena){0};
}

bool dio_grow(void *items_pointer, size_t *capacity, size_t wanted, size_t item_size) {
    size_t grown = *capacity < 8 ? 16 : *capacity * 2;
    if (grown < wanted) grown = wanted;
    if (grown > SIZE_MAX / 2 / item_size) return false;
    void *items = NULL;
    memcpy(&items, items_pointer, sizeof items);
    items = realloc(items, grown * item_size);
    if (!items) return false;
    if (grown * item_size >= 2 * (size_t)HUGE_PAGE) ask_for_huge_pages(items, grown * item_size);
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}

void *dio_alloc_pages(size_t size) {
    size_t align = size >= HUGE_PAGE ? HUGE_PAGE : 64;
    size = (size + align - 1) / align * align;
    void *memory = aligned_alloc(align, size);
    if (memory) ask_for_huge_pages(memory, size);
    return memory;
}

void dio_copy_sized(void *to, const void *from) {
    if (!from) return;
    uint32_t to_size = 0;
    uint32_t from_size = 0;
    memcpy(&to_size, to, sizeof to_size);
    memcpy(&from_size, from, sizeof from_size);
    memcpy(to, from, to_size < from_size ? to_size : from_size);
    memcpy(to, &to_size, sizeof to_size);
}
