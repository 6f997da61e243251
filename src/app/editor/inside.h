/* What the shell's files share. Lengths are in points, which the desk takes for pixels. */
#ifndef DIO_APP_EDITOR_INSIDE_H
#define DIO_APP_EDITOR_INSIDE_H

#include "app/editor/shell.h"
#include "app/editor/ui.h"
#include "document/json_writer.h"
#include "edit/desk.h"
#include "render/gl/picture.h"

typedef enum DioDialog {
    DIO_DIALOG_NONE,
    DIO_DIALOG_PROMPT,
    DIO_DIALOG_OPEN,
    DIO_DIALOG_SAVE_AS,
    DIO_DIALOG_UNSAVED,
    DIO_DIALOG_CONFLICT,
    DIO_DIALOG_CHANGED,
    DIO_DIALOG_RECOVER,
    DIO_DIALOG_HELP
} DioDialog;

/* What is to follow a save. */
typedef enum DioSequel { DIO_THEN_STAY, DIO_THEN_QUIT, DIO_THEN_PLAY, DIO_THEN_OPEN } DioSequel;

typedef enum DioDivider { DIO_DIVIDER_NONE, DIO_DIVIDER_PANES, DIO_DIVIDER_PANEL } DioDivider;

typedef struct DioShellLayout {
    float panel_width; /* 0 until its divider is moved */
    float plan_share, toolbar_height, problems_height, alert_height;
    bool hides_hints;
    DioUiBox stage, panes[DIO_PANE_COUNT], panel, problems, status, dividers[3];
} DioShellLayout;

typedef struct DioShellInput {
    DioUiInput ui;
    unsigned modifiers;
    unsigned buttons; /* a bit for each that the desk has down */
    DioPane pane;     /* which has the pointer while any is */
    DioDivider divider;
    bool moved, in_pane;
    bool is_spent;      /* the last key went to no field, and so its text must not */
    int unused_key;     /* the last key, if it meant nothing */
    unsigned held, hit; /* bits for the keys that fly; the second since the last tick */
    uint32_t time;      /* of the last pass, in milliseconds */
    uint32_t marks;     /* presses of Pause, by which a test knows that its input has been seen */
} DioShellInput;

/* What a scene was drawn from. */
typedef struct DioSceneMark {
    const DioWorld *world;
    uint64_t version, step;
    double camera[6];
} DioSceneMark;

/* What is kept in OpenGL, and so only while the shell runs. */
typedef struct DioShellPictures {
    DioGlPicture panes[DIO_PANE_COUNT], scene; /* the last has nothing over it */
    DioRenderer *renderer;
    uint32_t made_for[2];
    DioSceneMark mark;
    bool panes_are_due, scene_is_due;
    DioText notes[DIO_PANE_COUNT]; /* why there is no picture */
    DIO_LIST(DioGlPicture) swatches;
    DioNames swatch_names;
    DioArena arena;
} DioShellPictures;

struct DioShell {
    DioSession *session;
    DioLoadOptions options; /* for other files */
    DioDesk *desk;
    bool returns_to_play, has_other_file;
    DioShellEnd end;

    DioScreen *screen;
    DioUi *ui;
    float scale, pointer_scale; /* pixels in a point, and points in a unit of SDL's mouse */
    SDL_Cursor *cursors[3];
    char *clipboard;
    DioShellLayout layout;
    DioShellInput input;
    DioShellPictures pictures;
    bool frame_is_due;
    uint32_t frames, message_hash;

    DioDialog dialog;
    DioSequel sequel;
    DioText answer;
    DioText other_path; /* to be opened */
    DioText save_path;  /* empty for the desk's own */
    DioText alert;      /* shown until the next key or click */

    const char *report_path; /* NULL unless a report is asked for */
    DioJson *report;         /* during the pass that is drawn */
};

static inline bool dio_ui_box_holds(DioUiBox box, float x, float y) {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

/* host.c */
bool dio_shell_start_ui(DioShell *shell); /* also after the scale has changed */
void dio_shell_stop_ui(DioShell *shell);
float dio_shell_measure(DioShell *shell); /* the window; gives the scale that suits it */

/* input.c */
void dio_shell_start_input(DioShell *shell);
void dio_shell_handle(DioShell *shell, const SDL_Event *event);
void dio_shell_follow_pointer(DioShell *shell); /* moves are gathered until this, or any other event */
void dio_shell_settle(DioShell *shell);         /* passes enough for the focus and typed text to land */
void dio_shell_leave_field(DioShell *shell);    /* taking in what was typed */
DioDivider dio_shell_divider(const DioShell *shell);

/* keys.c */
void dio_shell_handle_key(DioShell *shell, const SDL_KeyboardEvent *event);
void dio_shell_handle_text(DioShell *shell, const char *text);
DioVec3 dio_shell_take_flight(DioShell *shell);

/* commands.c */
typedef struct DioKeyName {
    char text[32];
} DioKeyName;
DioKeyName dio_key_name(int key, unsigned modifiers);
enum { DIO_KEY_F1 = 256, DIO_KEY_F5 };
bool dio_shell_command(DioShell *shell, int key, unsigned modifiers); /* whether the key meant anything */
void dio_shell_list_tools(DioShell *shell);
void dio_shell_list_help(DioShell *shell);
void dio_shell_write_hints(DioShell *shell, DioUiBox box);

/* files.c */
DioDesk *dio_shell_open_desk(const char *path, const DioLoadOptions *options, const DioWorld *played,
                             DioDiagnostics *diagnostics);
void dio_shell_alert(DioShell *shell, const char *format, ...) DIO_PRINTF(2, 3);
void dio_shell_save(DioShell *shell, bool overwrite);        /* to `save_path`, and then goes on */
void dio_shell_save_then(DioShell *shell, DioSequel sequel); /* to its own path */
void dio_shell_ask_then(DioShell *shell, DioSequel sequel);  /* about edits, if there are any */
void dio_shell_go_on(DioShell *shell);                       /* to the sequel */
void dio_shell_open(DioShell *shell, const char *path);

/* dialogs.c */
void dio_shell_ask(DioShell *shell, DioDialog dialog);
void dio_shell_raise_dialogs(DioShell *shell); /* those that the desk needs */
bool dio_shell_answer_key(DioShell *shell, int key);
void dio_shell_list_dialog(DioShell *shell);
const char *dio_dialog_name(DioDialog dialog);

/* layout.c: one pass over all the widgets. True if one gave a change. */
bool dio_shell_pass(DioShell *shell);

/* status.c */
float dio_shell_status_height(const DioShell *shell);
void dio_shell_write_status(DioShell *shell);
void dio_shell_set_title(DioShell *shell);

/* panes.c */
void dio_shell_touch(DioShell *shell); /* anything may have changed */
void dio_shell_notice_changes(DioShell *shell);
void dio_shell_paint_panes(DioShell *shell);
void dio_shell_show_panes(DioShell *shell);
void dio_shell_release_pictures(DioShell *shell);

/* report.c */
void dio_shell_report_widget(void *context, const char *label, DioUiBox box);
void dio_shell_report(DioShell *shell); /* makes a pass of its own */

#endif
