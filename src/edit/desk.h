/* One file being edited: its text, the world made from that, the views, the selection and the gesture under
 * way. It needs no window: a shell, a test or a benchmark feeds it input and draws its lists. */
#ifndef DIO_EDIT_DESK_H
#define DIO_EDIT_DESK_H

#include "edit/editor.h"
#include "world/engine.h"

typedef struct DioPlanView {
    DioVec2 centre;
    double zoom;  /* pixels in a unit */
    bool y_up;    /* a kind sets it in `refresh` */
    DioBox first; /* and this, if the plan is to open on less than everything */
} DioPlanView;

/* A line of text that is being asked for. */
typedef struct DioPrompt {
    const char *question; /* NULL if there is none */
    DioText answer;
    void (*accept)(DioDesk *desk, const char *answer);
} DioPrompt;

struct DioDesk {
    const DioKind *kind;
    const DioEditor *editor;
    void *state;      /* the kind's own */
    const char *path; /* in full */
    DioLoadOptions options;
    const DioEngine *engine; /* may be NULL */
    const DioWorld *played;  /* what was being played when the desk opened, until it is open; may be NULL */

    DioDocument *document;
    DioWorld *world; /* the last that could be made; NULL before there is one */
    bool world_is_stale;
    DioSoundness soundness;
    DioDiagnostics *problems; /* of the present text */

    DioVec2 pane_sizes[DIO_PANE_COUNT];
    DioPlanView plan;
    DioCamera camera;
    double cell;
    bool shows_grid, snaps;

    DioPicks selection; /* in the order picked */
    DioPick hovered;
    int32_t hovered_handle;
    DioPointer pointer;
    const DioDrag *drag; /* NULL unless one is under way */
    int32_t tool;        /* 0 selects; others are the kind's own */
    DioPrompt prompt;

    struct DioDeskInside *inside;
};

/* For kinds. */

/* Commits the changes noted in the document, and reloads. On failure it says why, and nothing has changed. */
bool dio_desk_commit(DioDesk *desk, const char *label);
/* The same for each frame of a slider, or of a drag that is best shown by reloading: all up to the next plain
 * commit are one step with it, and Esc takes them back. */
bool dio_desk_commit_held(DioDesk *desk, const char *label);
/* A load of the desk's file, with its options and its script's breeds, that has no text yet. */
DioLoad dio_desk_request(const DioDesk *desk, DioReporter *reporter);
void dio_desk_reload(DioDesk *desk);                                        /* after a change of `options` */
void dio_desk_say(DioDesk *desk, const char *format, ...) DIO_PRINTF(2, 3); /* for a moment, in the bar */
void dio_desk_ask(DioDesk *desk, const char *question, const char *answer,
                  void (*accept)(DioDesk *desk, const char *answer));
void dio_desk_take_tool(DioDesk *desk, int32_t tool); /* puts down the one before */

void dio_desk_select_none(DioDesk *desk);
void dio_desk_select(DioDesk *desk, DioPick pick);            /* adds it */
bool dio_desk_is_selected(const DioDesk *desk, DioPick pick); /* quick, however many are */
void dio_desk_show(DioDesk *desk, DioPick pick);              /* brings it into view; nothing means all */

static inline bool dio_same_pick(DioPick a, DioPick b) {
    return a.type == b.type && a.index[0] == b.index[0] && a.index[1] == b.index[1] &&
           a.index[2] == b.index[2];
}

/* properties.c: a widget for each field of these schemas, showing the first table, and then its keys that
 * none knows. A change goes to all the tables, and commits; it then gives true, and the caller must stop
 * using its nodes. Both lists end with NULL, and `hidden` may be NULL. */
typedef struct DioProperties {
    const DioNode *const *tables;
    size_t table_count;
    const DioSchema *const *schemas;
    const char *const *hidden; /* keys that the kind shows in its own way */
    bool is_markup; /* every value is a string, and tables are child elements, which are left out */
} DioProperties;
bool dio_desk_properties(DioDesk *desk, const DioWidgets *widgets, DioProperties properties);

/* For shells. */

/* Opens a file, or a blank one that the first save creates. NULL on failure, which is reported. */
DioDesk *dio_desk_open_in(const DioEngine *engine, const DioKind *kind, const char *path,
                          const DioLoadOptions *options, const DioWorld *played, DioDiagnostics *diagnostics);
/* The same for a file that stands alone, with no script and no world inside it. */
DioDesk *dio_desk_open(const DioKind *kind, const char *path, const DioLoadOptions *options,
                       const DioWorld *played, DioDiagnostics *diagnostics);
void dio_desk_close(DioDesk *desk); /* accepts NULL */

/* Input, in a pane's pixels. The first size given fits the world into view. */
void dio_desk_resize(DioDesk *desk, DioPane pane, DioVec2 size);
void dio_desk_point(DioDesk *desk, DioPane pane, DioVec2 pixel, unsigned modifiers);
void dio_desk_press(DioDesk *desk, DioButton button);
void dio_desk_release(DioDesk *desk, DioButton button);
void dio_desk_wheel(DioDesk *desk, DioVec2 notches);
bool dio_desk_key(DioDesk *desk, int key, unsigned modifiers); /* whether it meant anything */
void dio_desk_answer(DioDesk *desk, const char *answer);       /* ends the prompt; NULL discards it */
/* Once a frame. `move` is the keys held that fly a camera: right, forwards and up, each from -1 to 1. */
void dio_desk_tick(DioDesk *desk, double seconds, DioVec3 move);
bool dio_desk_is_flying(const DioDesk *desk); /* the right button is down in a scene, so WASD move */

/* Adds to a list begun at the pane's size: a whole plan, or what lies over a scene. */
void dio_desk_draw(const DioDesk *desk, DioPane pane, DioDrawList *list);
const char *dio_desk_message(const DioDesk *desk); /* what was last said, while it lasts; else "" */
void dio_desk_describe(const DioDesk *desk, DioText *status);
/* The kind's commands and then the desk's own; NULL past the end. */
const DioEditCommand *dio_desk_command(const DioDesk *desk, size_t index);
void dio_desk_run(DioDesk *desk, const DioEditCommand *command);
void dio_desk_jump_to(DioDesk *desk, const DioDiagnostic *problem); /* selects and shows what it is about */
void dio_desk_copy(DioDesk *desk, DioText *text);
void dio_desk_paste(DioDesk *desk, const char *text);

/* saving.c */
typedef enum DioSaving { DIO_SAVED, DIO_SAVE_FAILED, DIO_SAVE_CONFLICT } DioSaving;
/* Says how it went. A conflict is a file that another program has changed, or another file already at a new
 * path, and only `overwrite` replaces it. A NULL path means its own; any other becomes its own. */
DioSaving dio_desk_save(DioDesk *desk, const char *path, bool overwrite);
bool dio_desk_has_edits(const DioDesk *desk);
/* With no edits of its own, a desk follows its file as it ticks. With some, this is true until one of the two
 * versions is chosen. Taking the file's can be undone. */
bool dio_desk_file_changed(const DioDesk *desk);
void dio_desk_take_file(DioDesk *desk);
void dio_desk_keep_edits(DioDesk *desk); /* a save will still ask */
/* Edits are kept aside as they are made. After a crash, they are offered until one of these is called. */
bool dio_desk_can_recover(const DioDesk *desk);
bool dio_desk_recovery_is_stale(const DioDesk *desk); /* the file has changed since they were made */
void dio_desk_recover(DioDesk *desk, bool wanted);
/* Before a close that the user did not ask for: the edits will be offered as after a crash. */
void dio_desk_leave_edits(DioDesk *desk);

#endif
