/* Making a machine from a document. A file, a sheet and a plan in C all come this way, and so are checked
 * alike. */
#ifndef DIO_ANIMATION_READER_H
#define DIO_ANIMATION_READER_H

#include "animation/machine.h"
#include "animation/records.h"
#include "animation/sheet.h"

/* Fill in the fields up to `condition_count`. */
typedef struct DioMachineReader {
    DioStore *store;
    DioReporter *reporter;
    const DioSheet *sheet; /* may be NULL, as may the next two */
    const DioBitmap *bitmap;
    const DioNamedCondition *conditions;
    size_t condition_count;

    DioArena *arena, scratch;
    DioMachine *machine;
    const DioNode *root;
    DioMachineRecord top;
    DioNameIndex clip_names;
    bool clips_unknown; /* the sheet failed, so no name can be called wrong */
} DioMachineReader;

/* NULL on failure, which is reported. */
DioMachine *dio_machine_from_document(DioMachineReader *reader, const DioNode *root);
/* The same for the reporter's text, which may be a sheet's. */
DioMachine *dio_machine_from_text(DioMachineReader *reader);
/* Moves the arena that holds a machine into it, or releases the arena if there is none. */
DioMachine *dio_machine_own(DioMachine *machine, DioArena *arena);

void dio_read_machine_clips(DioMachineReader *reader);
void dio_read_machine_states(DioMachineReader *reader);

/* A copy that lasts as long as the machine. It is empty if memory ran out. */
const char *dio_machine_string(DioMachineReader *reader, const char *text);
/* Indexes a table's keys, and reports those given twice. */
DioNameIndex dio_index_keys(DioMachineReader *reader, const DioNode *table, const char *what);
/* A table's entries are named in messages by their JSON path or, where there is no text, by these. */
void dio_entry_enter(DioMachineReader *reader, const char *label, const char *name);
void dio_entry_leave(DioMachineReader *reader);
/* The value of a key, even if the schema refused it for one bad item. NULL unless it is of this type. */
const DioNode *dio_find_of_type(const DioNode *table, const char *key, DioNodeType type);

#endif
