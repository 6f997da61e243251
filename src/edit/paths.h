/* Paths in full. Both give NULL when out of memory. */
#ifndef DIO_EDIT_PATHS_H
#define DIO_EDIT_PATHS_H

#include "base/memory.h"

const char *dio_full_path(DioArena *arena, const char *path);
const char *dio_path_past_links(DioArena *arena, const char *path);

#endif
