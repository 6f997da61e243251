/* Making a machine from a document. A file, a sheet and a plan in C all come this way, and so are checked
 * alike. */
#ifndef DIO_ANIMATION_READER_H
#define DIO_ANIMATION_READER_H

#include "animation/machine.h"
#include "animation/records.h"
#include "animation/sheet.h"

/* Fill in the fields up to `sprites_only`. */
typedef struct DioMachineReader {
    DioStore *store;
    DioReporter *reporter;
    const DioSheet *sheet; /* may be NULL, as may the next two */
    const DioBitmap *bitmap;
    const DioNamedCondition *conditions;
    size_t condition_count;
    const DioModel *model; /* takes the place of any that the file names */
    bool sprites_only;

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
void dio_read_model_clips(DioMachineReader *reader);
void dio_read_machine_states(DioMachineReader *reader);
const DioBlend *dio_read_blend(DioMachineReader *reader, const DioStateRecord *record); /* NULL on failure */
/* For the store's reader, but with problems reported as that file's. */
const DioMachine *dio_machine_read_with(DioMachineReader reader, const char *path);

/* These two serve clips of both sorts. */
const char *dio_machine_locate(DioMachineReader *reader, const DioNode *name);
void dio_read_clip_order(const DioClipRecord *record, DioTiming *timing, DioReporter *reporter);
/* Warns that a key, if it is given, has no effect here. */
void dio_ignore_key(DioMachineReader *reader, DioValue value, const char *because);
/* Reads an event that is placed by its frame, or else by its time. */
bool dio_read_event(DioMachineReader *reader, const DioNode *node, bool timed, DioFrameEventRecord *record);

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
