/* What a load may ask of the parts of the engine that a kind cannot include. */
#ifndef DIO_WORLD_ENGINE_H
#define DIO_WORLD_ENGINE_H

#include "world/kind.h"

struct DioScript;

typedef struct DioEngine {
    /* Loads a file of any kind, without its script, to be part of the world that `inner->outer` is loading.
     * Fill in all of `inner` but `file` and `engine`. NULL on failure, which is reported. */
    DioWorld *(*load_inner)(DioLoad *inner);
    /* For an editor, which needs a script's breeds: dio_script_open and dio_script_close. */
    bool (*open_script)(DioLoad *load, struct DioScript **script);
    void (*close_script)(struct DioScript *script);
} DioEngine;

#endif
