/* What the file's script defines, so that the editor knows those categories. No handler runs. */
#include "base/relay.h"
#include "edit/inside.h"

#include <stdlib.h>

/* On failure the last good breeds stay, so that a slip in the script does not break the file too. */
static void read_script(DioDesk *desk) {
    DioDeskBreeds *breeds = &desk->inside->breeds;
    dio_watch_release(&breeds->watch);
    dio_diagnostics_destroy(breeds->problems);
    breeds->problems = dio_diagnostics_create();
    breeds->path = desk->path;
    DioReporter reporter = {.list = breeds->problems, .file = desk->path};
    DioLoad load = {desk->path,     dio_file_in_memory("", 0), desk->options, &reporter,
                    &breeds->watch, .engine = desk->engine};
    struct DioScript *script = NULL;
    if (!DIO_RESERVE(breeds->scripts, breeds->scripts.count + 1) ||
        !desk->engine->open_script(&load, &script))
        return;
    if (script) breeds->scripts.items[breeds->scripts.count++] = script;
    breeds->items = load.breeds;
    breeds->count = load.breed_count;
}

void dio_desk_follow_script(DioDesk *desk) {
    DioDeskBreeds *breeds = &desk->inside->breeds;
    if (!desk->engine) return;
    if (breeds->path != desk->path || dio_watch_changed(&breeds->watch)) read_script(desk);
    dio_diagnostics_relay(breeds->problems, DIO_SEVERITY_ERROR, desk->problems);
    dio_diagnostics_relay(breeds->problems, DIO_SEVERITY_WARNING, desk->problems);
}

DioLoad dio_desk_request(const DioDesk *desk, DioReporter *reporter) {
    return (DioLoad){.path = desk->path,
                     .options = desk->options,
                     .reporter = reporter,
                     .engine = desk->engine,
                     .breeds = desk->inside->breeds.items,
                     .breed_count = desk->inside->breeds.count};
}

void dio_desk_release_breeds(DioDesk *desk) {
    DioDeskBreeds *breeds = &desk->inside->breeds;
    for (size_t i = 0; i < breeds->scripts.count; i++) desk->engine->close_script(breeds->scripts.items[i]);
    free(breeds->scripts.items);
    dio_watch_release(&breeds->watch);
    dio_diagnostics_destroy(breeds->problems);
}
