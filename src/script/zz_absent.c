/* Temporary: no world has a script until the rest of this folder defines these. Then delete this file. */
#include "script/script.h"

#define WEAK __attribute__((weak))

WEAK bool dio_script_open(DioLoad *load, DioScript **script) {
    (void)load;
    *script = NULL;
    return true;
}

WEAK bool dio_script_attach(DioScript *script, DioWorld *world, DioReporter *reporter) {
    (void)script, (void)world, (void)reporter;
    return true;
}

WEAK void dio_script_close(DioScript *script) {
    (void)script;
}

WEAK const DioScriptDoor *dio_script_door(const DioScript *script, size_t index) {
    (void)script, (void)index;
    return NULL;
}

WEAK void dio_script_write_state(const DioWorld *world, DioText *json) {
    dio_text_print(json, "%s", dio_text_string(&world->story->carried));
}
