/* Finds the sectors of an import that the checker would refuse, so that only those stay marked irregular. */
#include "kinds/sector/import/import.h"
#include "kinds/sector/toml/toml_level.h"

#include <string.h>

typedef struct Trial {
    const DioNode *marked; /* the sectors, each with the mark as its last key */
    DioNode *sectors;      /* copies, without it until they are blamed */
    size_t start;          /* the player's, which is to blame for an error outside any sector */
    bool changed;
} Trial;

static void blame_sector(const DioReporter *reporter) {
    Trial *trial = reporter->context;
    bool in_sector = reporter->scope_count > 0 && strcmp(reporter->scopes[0].label, "sector") == 0;
    size_t index = in_sector ? reporter->scopes[0].index : trial->start;
    trial->changed |= trial->sectors[index].count != trial->marked[index].count;
    trial->sectors[index] = trial->marked[index];
}

static bool reads(DioImport *import, const DioNode *root, DioReporter *reporter) {
    DioLevel level;
    DioArena arena = {0};
    const char *name = NULL;
    bool read = dio_read_level_tree(&level, &name, &arena, root, &import->pictures, NULL, reporter);
    import->scratch.failed |= arena.failed;
    dio_names_release(&level.sector_names);
    dio_arena_release(&arena);
    return read;
}

static DioNode *copy_children(DioArena *arena, DioNode *parent) {
    DioNode *copies = DIO_NEW(arena, DioNode, parent->count);
    if (copies) parent->children = memcpy(copies, parent->children, parent->count * sizeof *copies);
    return copies;
}

bool dio_import_regularise(DioImport *import, DioNode *root) {
    DioNode *keys = copy_children(&import->scratch, root);
    if (!keys) return false;
    DioNode *list = keys + (dio_node_find(root, "sectors") - keys);
    Trial trial = {.marked = list->children, .changed = true};
    trial.sectors = copy_children(&import->scratch, list);
    if (!trial.sectors) return false;
    const char *start = dio_node_find(dio_node_find(root, "player"), "sector")->text;
    for (size_t i = 0; i < list->count; i++) {
        trial.sectors[i].count--;
        if (strcmp(import->rooms.rooms.items[i].name, start) == 0) trial.start = i;
    }
    /* One fault can hide another. */
    while (trial.changed) {
        trial.changed = false;
        if (reads(import, root, &(DioReporter){.on_error = blame_sector, .context = &trial})) return true;
        /* For want of memory, a sound sector may have been blamed. */
        if (import->scratch.failed) return false;
    }
    return reads(import, root, import->reporter);
}
