/* What script.c asks of the part that links Lua. */
#ifndef DIO_SCRIPT_RUNNER_H
#define DIO_SCRIPT_RUNNER_H

#include "script/script.h"

/* Runs the top level of the script at `path`. NULL on failure, which is reported. */
DioScript *dio_script_declare(DioLoad *load, const char *path);
/* Adds nothing, and returns false, before the first step or if the state is not plain data. */
bool dio_script_write_live_state(DioScript *script, DioText *json);

#endif
