/* A world's Lua script: the file of the same name beside it, ending in ".lua". */
#ifndef DIO_SCRIPT_SCRIPT_H
#define DIO_SCRIPT_SCRIPT_H

#include "world/kind.h"
#include "world/story.h"

typedef struct DioScript DioScript;

/* Before the kind loads: finds and watches the script, runs its top level and gives `load` its breeds.
 * `script` is NULL if there is none. False on failure, which is reported. */
bool dio_script_open(DioLoad *load, DioScript **script);
/* After the kind has loaded: adds the script's sounds and its system to the world, which then owns it even on
 * failure. Its `start` handlers run in the first step, and find the story's `carried` state there. */
bool dio_script_attach(DioScript *script, DioWorld *world, DioReporter *reporter);
void dio_script_close(DioScript *script); /* one that was never attached; accepts NULL */

/* A door that the script declares. `file` and `line` are of the declaration. */
typedef struct DioScriptDoor {
    const char *leads_to, *file;
    uint32_t line;
} DioScriptDoor;
const DioScriptDoor *dio_script_door(const DioScript *script, size_t index); /* NULL past the last */

/* Appends the game's state as it is now, as a JSON object. Without a script, or before its first step, that
 * is the story's `carried`. */
void dio_script_write_state(const DioWorld *world, DioText *json);

#endif
