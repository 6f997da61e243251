#include "assets/finder.h"

#include "base/packed.h"
#include "base/suggest.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct DioListing {
    DIO_LIST(const char *) entries; /* sorted, so that no choice depends on the file system */
    DioNames exact, lowered;
} DioListing;

static char *lowered_copy(DioArena *arena, const char *name) {
    char *copy = dio_arena_string(arena, name, strlen(name));
    for (char *letter = copy; letter && *letter; letter++) *letter = dio_lower(*letter);
    return copy;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

typedef struct Reading {
    DioArena *arena;
    DioListing *listing;
    bool complete;
} Reading;

static bool add_entry(const char *name, size_t length, void *context) {
    Reading *reading = context;
    DioListing *listing = reading->listing;
    const char *last = listing->entries.count ? listing->entries.items[listing->entries.count - 1] : "";
    if (strncmp(last, name, length) == 0 && !last[length]) return true;
    const char *copy = dio_arena_string(reading->arena, name, length);
    return reading->complete = copy && DIO_APPEND(listing->entries, copy);
}

static void read_entries(const char *folder, Reading *reading) {
    DIR *stream = opendir(folder);
    DioPackedPath split;
    if (!stream && errno == ENOTDIR && dio_path_split(folder, &split))
        dio_packed_list(&split, add_entry, reading);
    if (!stream) return;
    for (const struct dirent *entry; reading->complete && (entry = readdir(stream));)
        add_entry(entry->d_name, strlen(entry->d_name), reading);
    closedir(stream);
}

static bool read_listing(DioArena *arena, const char *folder, DioListing *listing) {
    Reading reading = {arena, listing, true};
    read_entries(folder, &reading);
    bool complete = reading.complete;
    const char **names = listing->entries.items;
    size_t count = listing->entries.count;
    if (count) qsort(names, count, sizeof *names, compare_names);
    listing->entries.count = 0;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || strcmp(names[i], names[i - 1]) != 0) names[listing->entries.count++] = names[i];
    for (size_t i = listing->entries.count; complete && i-- > 0;) {
        const char *lowered = lowered_copy(arena, listing->entries.items[i]);
        complete = lowered && dio_names_set(&listing->lowered, lowered, (int32_t)i) &&
                   dio_names_set(&listing->exact, listing->entries.items[i], (int32_t)i);
    }
    return complete;
}

/* Valid until another folder is listed. */
static const DioListing *list_folder(DioFinder *finder, const char *folder) {
    int32_t known = dio_names_find(&finder->listing_of_folder, folder);
    if (known != DIO_NONE) return &finder->listings.items[known];
    size_t index = finder->listings.count;
    const char *key = dio_arena_string(&finder->arena, folder, strlen(folder));
    bool listed = key && DIO_APPEND(finder->listings, (DioListing){0}) &&
                  read_listing(&finder->arena, folder, &finder->listings.items[index]) &&
                  dio_names_set(&finder->listing_of_folder, key, (int32_t)index);
    finder->arena.failed |= !listed;
    return listed ? &finder->listings.items[index] : NULL;
}

static const char *step_into(DioFinder *finder, const char *folder, const char *name, bool any_case) {
    const DioListing *listing = list_folder(finder, folder);
    if (!listing) return NULL;
    int32_t index = dio_names_find(&listing->exact, name);
    const char *lowered = index == DIO_NONE && any_case ? lowered_copy(&finder->arena, name) : NULL;
    if (lowered) index = dio_names_find(&listing->lowered, lowered);
    return index == DIO_NONE ? NULL : dio_path_join(&finder->arena, folder, listing->entries.items[index]);
}

/* Follows `relative` from `folder`, a part at a time. On a miss, gives the folder where it stopped. */
static const char *resolve(DioFinder *finder, const char **folder, const char *relative, bool any_case) {
    const char *path = *folder;
    while (path && *relative) {
        size_t length = strcspn(relative, "/\\");
        const char *part = dio_arena_string(&finder->arena, relative, length);
        *folder = path;
        if (length) path = part ? step_into(finder, path, part, any_case) : NULL;
        relative += length + (relative[length] != '\0');
    }
    return path;
}

void dio_finder_add_root(DioFinder *finder, const char *folder, const char *relative) {
    const char *parent = folder;
    const char *root = resolve(finder, &parent, relative, true);
    if (!root) root = dio_path_join(&finder->arena, folder, relative); /* it may appear later */
    finder->arena.failed |= !root || !DIO_APPEND(finder->roots, root);
}

const char *dio_finder_find(DioFinder *finder, const char *name, const char *extension) {
    DioText file = {0};
    dio_text_print(&file, "%s%s", name, extension);
    const char *path = NULL;
    for (int any_case = 0; any_case < 2; any_case++)
        for (size_t i = 0; !path && !file.failed && i < finder->roots.count; i++) {
            const char *folder = finder->roots.items[i];
            path = resolve(finder, &folder, file.bytes, any_case);
        }
    bool watched = !path || dio_watch_add(finder->watch, path);
    /* A missing asset is waited for by watching where it would appear. */
    for (size_t i = 0; !path && !file.failed && i < finder->roots.count; i++) {
        const char *folder = finder->roots.items[i];
        resolve(finder, &folder, file.bytes, true);
        watched &= dio_watch_add(finder->watch, folder);
    }
    finder->arena.failed |= file.failed || !watched;
    dio_text_release(&file);
    return path;
}

const char *dio_finder_follow(DioFinder *finder, const char *folder, const char *relative) {
    const char *reached = folder;
    const char *path = resolve(finder, &reached, relative, true);
    if (path && dio_is_folder(path)) path = NULL;
    const char *watched = path ? path : dio_path_join(&finder->arena, folder, relative);
    finder->arena.failed |= !watched || !dio_watch_add(finder->watch, watched);
    return path;
}

void dio_finder_list(DioFinder *finder, size_t root, const char *extension, DioPaths *paths) {
    const DioListing *listing = list_folder(finder, finder->roots.items[root]);
    for (size_t i = 0; listing && i < listing->entries.count; i++) {
        if (!dio_ends_with_ignoring_case(listing->entries.items[i], extension)) continue;
        const char *path =
            dio_path_join(&finder->arena, finder->roots.items[root], listing->entries.items[i]);
        finder->arena.failed |= !path || !dio_watch_add(finder->watch, path) || !DIO_APPEND(*paths, path);
    }
}

const char *dio_finder_suggest(DioFinder *finder, const char *name, const char *extension) {
    DioSuggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < finder->roots.count; i++) {
        const DioListing *listing = list_folder(finder, finder->roots.items[i]);
        for (size_t j = 0; listing && j < listing->entries.count; j++) {
            const char *entry = listing->entries.items[j];
            if (!dio_ends_with_ignoring_case(entry, extension)) continue;
            const char *stem = dio_arena_string(&finder->arena, entry, strlen(entry) - strlen(extension));
            if (stem) dio_suggestion_offer(&suggestion, stem);
        }
    }
    return suggestion.best;
}

void dio_finder_release(DioFinder *finder) {
    for (size_t i = 0; i < finder->listings.count; i++) {
        free(finder->listings.items[i].entries.items);
        dio_names_release(&finder->listings.items[i].exact);
        dio_names_release(&finder->listings.items[i].lowered);
    }
    free(finder->listings.items);
    free(finder->roots.items);
    dio_names_release(&finder->listing_of_folder);
    dio_arena_release(&finder->arena);
}
