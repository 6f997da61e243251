/* Using an editor as a user does, without a window. Each function fails the test if it cannot do its part. */
#ifndef DIO_TESTS_DESKS_H
#define DIO_TESTS_DESKS_H

#include "edit/plan.h"
#include "support/testing.h"

enum { DESK_WIDTH = 800, DESK_HEIGHT = 600 }; /* of each pane */

/* Writes the text to the scratch folder and opens it as the kind that recognises it. Close it with
 * dio_desk_close. All of these point XDG_STATE_HOME at the scratch folder. */
DioDesk *desk_open(const char *name, const char *text);
DioDesk *desk_open_as(const DioKind *kind, const char *name,
                      const char *text); /* a NULL text is a new file */
/* Opens a file where it is, so save it only under a scratch path. The kind and the options may be NULL. */
DioDesk *desk_open_path(const DioKind *kind, const char *path, const DioLoadOptions *options);
const DioKind *desk_kind_of(const char *path); /* NULL if none recognises it */
void desk_use_scratch_state(void);

const char *desk_text(const DioDesk *desk);   /* until the next edit */
const char *desk_file_text(const char *path); /* these and the like last until the program ends */
const char *desk_status(const DioDesk *desk);
const char *desk_problems(const DioDesk *desk);      /* a line each: "error CODE LINE:COLUMN MESSAGE" */
size_t desk_draw(const DioDesk *desk, DioPane pane); /* counts the items */
void desk_wait(DioDesk *desk, double seconds);       /* ticks at 60 frames a second */

/* In the plan, in the world's units. A point out of view is brought into it. */
void desk_point(DioDesk *desk, DioVec2 at, unsigned modifiers);
void desk_click(DioDesk *desk, DioVec2 at, unsigned modifiers);
void desk_right_click(DioDesk *desk, DioVec2 at);
void desk_hold(DioDesk *desk, DioVec2 from, DioVec2 to, unsigned modifiers); /* a drag that is not let go */
void desk_drag(DioDesk *desk, DioVec2 from, DioVec2 to, unsigned modifiers);
void desk_let_go(DioDesk *desk);
void desk_wheel(DioDesk *desk, double notches, unsigned modifiers); /* where the pointer is */

/* The same in a pane's pixels. The first gives those of a point of an orbiting scene. */
DioVec2 desk_pixel_of(const DioDesk *desk, DioVec3 point);
void desk_click_pixel(DioDesk *desk, DioPane pane, DioVec2 pixel, DioButton button, unsigned modifiers);
void desk_hold_pixels(DioDesk *desk, DioPane pane, DioVec2 from, DioVec2 to, DioButton button,
                      unsigned modifiers);
void desk_drag_pixels(DioDesk *desk, DioPane pane, DioVec2 from, DioVec2 to, DioButton button,
                      unsigned modifiers);

void desk_key(DioDesk *desk, int key, unsigned modifiers); /* it must mean something */
void desk_undo(DioDesk *desk);
void desk_redo(DioDesk *desk);
void desk_run(DioDesk *desk, const char *label); /* the first command of this label that applies */

/* panels.c. The panel with every section open, a line for each widget, such as "numbers size = 1 2",
 * "flag solid = true (faint)", "color tint = #80a0c0ff", "button Add", "row hall (chosen)", "section Light".
 */
const char *desk_panel(DioDesk *desk);
/* Gives a widget a value, spelt as in those lines. "size#2" is the second widget labelled "size", and a grid
 * of pictures is labelled "swatches". */
void desk_panel_set(DioDesk *desk, const char *label, const char *value);
void desk_panel_hold(DioDesk *desk, const char *label, const char *value); /* a slider that is not let go */
void desk_panel_press(DioDesk *desk, const char *label);                   /* a button or a row */

#endif
