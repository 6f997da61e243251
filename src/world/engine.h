/* What a load may ask of the parts of the engine that a kind cannot include. */
#ifndef DIO_WORLD_ENGINE_H
#define DIO_WORLD_ENGINE_H

#include "world/kind.h"

typedef struct DioEngine {
    /* Loads a file of any kind, without its script, to be part of the world that `inner->outer` is loading.
     * Fill in all of `inner` but `file` and `engine`. NULL on failure, which is reported. */
    DioWorld *(*load_inner)(DioLoad *inner);
} DioEngine;

#endif
