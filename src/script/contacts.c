/* A box is filed once, by its least corner, in a hashed grid whose cells are at least twice its size. It then
 * looks for others in its own grid and in the coarser ones. */
#include "script/contacts.h"

#include <stdlib.h>

enum { LEVELS = 20, MOST_COMPARISONS = 50 * DIO_MAX_CONTACTS, NO_TOUCHER = -1 };
#define FINEST_CELL (1.0 / 16) /* each level's cells are four times the last's */

typedef struct Level {
    bool is_used;
    double cells_a_unit;
    DioVec3 largest;
} Level;

typedef struct Search {
    DioContactFinder *finder;
    DioContacts *contacts;
    Level levels[LEVELS];
    size_t comparisons;
    bool lacks_memory;
} Search;

/* The grid is set off from round numbers, since a row of things on a cell's edge would lie in two. */
static int32_t cell_along(double place, const Level *level) {
    const double middle = 1 << 29;
    return (int32_t)dio_clamp(place * level->cells_a_unit + middle + 0.61, 0, 2 * middle);
}

static void cell_of(DioVec3 point, const Level *level, int32_t cell[3]) {
    cell[0] = cell_along(point.x, level);
    cell[1] = cell_along(point.y, level);
    cell[2] = cell_along(point.z, level);
}

static int32_t *bucket_of(const DioContactFinder *finder, const int32_t cell[3], uint8_t level) {
    uint64_t hash = (uint64_t)cell[0] * 0x9E3779B97F4A7C15U + (uint64_t)cell[1] * 0xC2B2AE3D27D4EB4FU +
                    (uint64_t)cell[2] * 0xD6E8FEB86659FD93U + level * 0xBF58476D1CE4E5B9U;
    return &finder->buckets.items[(hash >> 32) * finder->buckets.count >> 32];
}

static void file(Search *search, int32_t index) {
    DioToucher *toucher = &search->finder->touchers.items[index];
    DioVec3 size = dio_sub3(toucher->bounds.max, toucher->bounds.min);
    double longest = dio_max(size.x, dio_max(size.y, size.z));
    Level *level = search->levels;
    while (level < &search->levels[LEVELS - 1] && longest * level->cells_a_unit > 0.5) level++;
    level->is_used = true;
    level->largest = (DioVec3){dio_max(size.x, level->largest.x), dio_max(size.y, level->largest.y),
                               dio_max(size.z, level->largest.z)};
    toucher->level = (uint8_t)(level - search->levels);
    cell_of(toucher->bounds.min, level, toucher->cell);
    int32_t *bucket = bucket_of(search->finder, toucher->cell, toucher->level);
    toucher->next = *bucket;
    *bucket = index;
}

static bool note(Search *search, const DioToucher *listener, const DioToucher *other) {
    if (!listener->listens || !other->is_felt) return true;
    if (search->contacts->count == DIO_MAX_CONTACTS) return false;
    search->lacks_memory = !DIO_APPEND(*search->contacts, (DioContact){listener->entity, other->entity});
    return !search->lacks_memory;
}

static bool search_cell(Search *search, const DioToucher *toucher, const int32_t cell[3], uint8_t level) {
    for (int32_t at = *bucket_of(search->finder, cell, level); at != NO_TOUCHER;) {
        const DioToucher *other = &search->finder->touchers.items[at];
        at = other->next;
        if (level == toucher->level && other <= toucher) break; /* a bucket runs from last to first */
        if (++search->comparisons > MOST_COMPARISONS) return false;
        if (other->cell[0] != cell[0] || other->cell[1] != cell[1] || other->cell[2] != cell[2] ||
            other->level != level || !dio_bounds_touch(toucher->bounds, other->bounds))
            continue;
        if (!note(search, toucher, other) || !note(search, other, toucher)) return false;
    }
    return true;
}

static bool search_level(Search *search, const DioToucher *toucher, uint8_t index) {
    const Level *level = &search->levels[index];
    int32_t low[3];
    int32_t high[3];
    int32_t cell[3];
    /* A hair more than the largest, which was rounded. */
    cell_of(dio_along3(toucher->bounds.min, level->largest, -1.000001), level, low);
    cell_of(toucher->bounds.max, level, high);
    for (cell[0] = low[0]; cell[0] <= high[0]; cell[0]++)
        for (cell[1] = low[1]; cell[1] <= high[1]; cell[1]++)
            for (cell[2] = low[2]; cell[2] <= high[2]; cell[2]++)
                if (++search->comparisons > MOST_COMPARISONS || !search_cell(search, toucher, cell, index))
                    return false;
    return true;
}

int dio_contact_order(const void *first, const void *second) {
    const DioContact *a = first;
    const DioContact *b = second;
    return a->listener != b->listener ? a->listener - b->listener : a->other - b->other;
}

bool dio_contacts_find(DioContactFinder *finder, DioContacts *contacts) {
    Search search = {finder, contacts};
    size_t count = finder->touchers.count;
    contacts->count = 0;
    if (!DIO_RESERVE(finder->buckets, 4 * count)) return false;
    finder->buckets.count = 4 * count;
    for (size_t i = 0; i < finder->buckets.count; i++) finder->buckets.items[i] = NO_TOUCHER;
    for (int i = 0; i < LEVELS; i++) search.levels[i].cells_a_unit = ldexp(1 / FINEST_CELL, -2 * i);
    for (size_t i = 0; i < count; i++) file(&search, (int32_t)i);

    uint8_t used[LEVELS];
    size_t used_count = 0;
    for (int i = 0; i < LEVELS; i++)
        if (search.levels[i].is_used) used[used_count++] = (uint8_t)i;
    bool found = true;
    for (size_t i = 0; found && i < count; i++)
        for (size_t j = used_count; found && j-- > 0 && used[j] >= finder->touchers.items[i].level;)
            found = search_level(&search, &finder->touchers.items[i], used[j]);
    if (contacts->count) qsort(contacts->items, contacts->count, sizeof(DioContact), dio_contact_order);
    finder->gave_up = !found;
    return !search.lacks_memory;
}

void dio_contact_finder_release(DioContactFinder *finder) {
    free(finder->touchers.items);
    free(finder->buckets.items);
}
