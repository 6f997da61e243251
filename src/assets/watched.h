/* What a watch holds, for those who list it. */
#ifndef DIO_ASSETS_WATCHED_H
#define DIO_ASSETS_WATCHED_H

#include "assets/watch.h"

typedef struct DioWatched {
    const char *path;
    uint64_t stamp;
} DioWatched;

#endif
