/* Finds a world's assets by name, forgiving letter case and backslashes, and notes what to watch. */
#ifndef DIO_ASSETS_FINDER_H
#define DIO_ASSETS_FINDER_H

#include "assets/watch.h"
#include "base/names.h"

/* Start one as `{.watch = watch}`. */
typedef struct DioFinder {
    DioWatch *watch;
    DioArena arena; /* its `failed` flag covers every call here */
    DIO_LIST(const char *) roots;
    DIO_LIST(struct DioListing) listings;
    DioNames listing_of_folder;
} DioFinder;

/* Adds `folder`/`relative` to the places searched, after those already added. */
void dio_finder_add_root(DioFinder *finder, const char *folder, const char *relative);
/* The path of `name` + `extension`, or NULL. A name in the exact case wins, in whichever root. */
const char *dio_finder_find(DioFinder *finder, const char *name, const char *extension);
/* The same for one file, `relative` to a folder that need not be a root. */
const char *dio_finder_follow(DioFinder *finder, const char *folder, const char *relative);
/* The paths of all files with this extension in one root, in order of name. */
typedef DIO_LIST(const char *) DioPaths;
void dio_finder_list(DioFinder *finder, size_t root, const char *extension, DioPaths *paths);
/* The nearest name that exists with this extension, or NULL. */
const char *dio_finder_suggest(DioFinder *finder, const char *name, const char *extension);
void dio_finder_release(DioFinder *finder);

#endif
