/* What the parts of the animators' editor share. All but the running preview is read from the document, so a
 * file that does not load can still be mended. */
#ifndef DIO_KINDS_ANIMATOR_EDIT_EDITING_H
#define DIO_KINDS_ANIMATOR_EDIT_EDITING_H

#include "animation/records.h"
#include "edit/plan.h"
#include "kinds/animator/preview.h"

/* The first index is a state's, or that of an entry of "clips". */
enum { DIO_PICK_STATE = 1, DIO_PICK_ANY_STATE, DIO_PICK_CLIP };

static inline DioPreview *dio_desk_preview(const DioDesk *desk) {
    return desk->world ? desk->world->state : NULL;
}

/* names.c */
/* A key of the file's root; NULL unless it is of this type. */
const DioNode *dio_animator_part(const DioDesk *desk, const char *key, DioNodeType type);
const DioNode *dio_listed_states(const DioDesk *desk);             /* NULL where each clip is a state */
const char *dio_state_name(const DioDesk *desk, int32_t index);    /* NULL past the last */
int32_t dio_state_named(const DioDesk *desk, const char *name);    /* DIO_NONE if there is none */
const DioNode *dio_state_node(const DioDesk *desk, int32_t index); /* NULL unless it is a listed table */
const DioNode *dio_transitions_of(const DioNode *state);           /* NULL if it has no array of them */
/* The name of the clip that a state plays; NULL for a blend, or for none. The state's node may be NULL. */
const char *dio_clip_of_state(const DioNode *state, const char *name);
bool dio_state_plays(const DioNode *state, const char *name, const char *clip);
bool dio_condition_reads(const char *condition, const char *parameter);
int32_t dio_selected_state(const DioDesk *desk); /* the latest, or DIO_NONE */

/* states.c. Each of these is one step of undo. */
/* Where each clip is a state, writes them out as part of the next step. False on failure. */
bool dio_list_states_in_file(DioDesk *desk);
void dio_add_state(DioDesk *desk, const char *name);
void dio_rename_state(DioDesk *desk, const char *name);
void dio_remove_states(DioDesk *desk);
void dio_start_in_state(DioDesk *desk);
/* Notes new children for a table or an array under `key`, which is made if need be. */
void dio_add_entries(DioDesk *desk, const DioNode *table, const char *key, DioNode entries);

/* clipboard.c */
void dio_copy_states(const DioDesk *desk, DioText *text);
void dio_paste_states(DioDesk *desk, const char *text);

/* parameters.c */
void dio_list_parameters(DioDesk *desk, const DioWidgets *widgets);
bool dio_parameters_differ(const DioDesk *desk); /* from the file's */
void dio_store_parameters(DioDesk *desk);

/* panel.c */
void dio_animator_panel(DioDesk *desk, const DioWidgets *widgets);
void dio_play_pick(DioDesk *desk, DioPick pick); /* and stays in that state */

#endif
