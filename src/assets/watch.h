/* The files and folders that a load depended on, as they were then. Empty when zeroed. */
#ifndef DIO_ASSETS_WATCH_H
#define DIO_ASSETS_WATCH_H

#include "base/memory.h"
#include "base/names.h"

typedef struct DioWatch {
    DioArena arena;
    DioNames known;
    DIO_LIST(struct DioWatched) files;
} DioWatch;

/* Call before reading the file. A NULL watch does nothing. False when out of memory. */
bool dio_watch_add(DioWatch *watch, const char *path);
bool dio_watch_add_all(DioWatch *watch, const DioWatch *other);
bool dio_watch_changed(const DioWatch *watch);
bool dio_watch_holds(const DioWatch *watch, const char *path); /* that file, under any name; accepts NULL */
void dio_watch_release(DioWatch *watch);

#endif
