/* What the desk's own files share. */
#ifndef DIO_EDIT_INSIDE_H
#define DIO_EDIT_INSIDE_H

#include "base/keys.h"
#include "edit/paths.h"
#include "edit/plan.h"

enum { DIO_DESK_FOV = 90 }; /* degrees across, where a kind names none */

typedef enum DioGestureType {
    DIO_GESTURE_NONE,
    DIO_GESTURE_PRESS, /* a click so far */
    DIO_GESTURE_DRAG,
    DIO_GESTURE_BAND,
    DIO_GESTURE_VIEW,
    DIO_GESTURE_PLAY, /* a live world has the button */
    DIO_GESTURE_SPENT /* nothing more happens until the button is let go */
} DioGestureType;

typedef struct DioGesture {
    DioGestureType type;
    DioButton button;
    DioDrag drag;
} DioGesture;

/* The selection round one step of undo. */
typedef struct DioStepPicks {
    uint64_t version; /* that it led to */
    DioPicks before, after;
} DioStepPicks;

typedef struct DioSteps {
    DIO_LIST(DioStepPicks) picks;
    DioPicks at_start; /* of the action under way */
    int actions;       /* under way, one inside another */
    bool is_open;      /* the kind may yet select what the last step made */
    bool is_held;
} DioSteps;

/* The file as it was last read or written. */
typedef struct DioOnDisk {
    DioText bytes;
    DioEncoding encoding;
    uint64_t version; /* of the document that matches them */
    uint64_t stamp;
    bool exists, is_gone;
    bool has_changed; /* and neither version has been chosen */
    bool must_ask;    /* the text does not come from these bytes */
} DioOnDisk;

/* A file of unsaved edits. Its lock tells other editors that it has an owner. */
typedef struct DioAside {
    DioText path; /* empty if there is none */
    int descriptor;
} DioAside;

typedef struct DioRecovery {
    DioAside own, offered;
    bool offer_is_stale, has_complained;
    bool is_current; /* `own` holds the next */
    uint64_t version;
    double waited;
} DioRecovery;

typedef struct DioDeskBreeds {
    const char *path; /* of the file whose script was read */
    const struct DioBreed *items;
    size_t count;
    DIO_LIST(struct DioScript *) scripts; /* a world or a kind may still borrow from any that was read */
    DioWatch watch;
    DioDiagnostics *problems;
} DioDeskBreeds;

typedef struct DioDeskInside {
    DioArena arena; /* for paths */
    DioWatch watch;
    DioDeskBreeds breeds;
    DioKeys selected;
    uint64_t selectings; /* counts the calls that changed the selection */
    DioGesture gesture;
    DioSteps steps;
    DioOnDisk disk;
    DioRecovery recovery;
    bool is_fitted[DIO_PANE_COUNT], has_camera, has_pointer, is_putting_down;
    double orbit; /* from the camera to the point that it circles */
    double spare_notches, unstepped, unpolled, message_seconds;
    char message[4400]; /* fixed, so that it can say that memory has run out */
} DioDeskInside;

/* desk.c */
void dio_desk_say_why(DioDesk *desk, const char *what,
                      const DioDiagnostics *found); /* with the first error */
void dio_desk_say_out_of_memory(DioDesk *desk);

/* loading.c */
bool dio_desk_load(DioDesk *desk); /* false when out of memory */
void dio_desk_step_world(DioDesk *desk, double seconds);
void dio_desk_click_world(DioDesk *desk, DioButton button, bool down);

/* selection.c */
void dio_picks_copy(DioPicks *to, const DioPicks *from); /* empty when out of memory */
void dio_desk_select_only(DioDesk *desk, const DioPicks *picks);
void dio_desk_toggle(DioDesk *desk, DioPick pick);
void dio_desk_select_within(DioDesk *desk, DioPane pane, const DioBox *band);
void dio_desk_prune_selection(DioDesk *desk);

/* steps.c. An action is whatever one input makes a kind do. */
void dio_desk_begin_action(DioDesk *desk);
void dio_desk_end_action(DioDesk *desk);
void dio_desk_settle_step(DioDesk *desk);
bool dio_desk_cancel_held(DioDesk *desk); /* whether there was any */
void dio_desk_undo(DioDesk *desk);
void dio_desk_redo(DioDesk *desk);
/* Makes this the whole text, as a step. If it cannot, it says `failure` and why. */
bool dio_desk_take_text(DioDesk *desk, const char *text, size_t size, const char *label, const char *failure);
void dio_steps_release(DioSteps *steps);

/* gestures.c */
DioPointer dio_desk_pointer(const DioDesk *desk, DioPane pane, DioVec2 pixel, unsigned modifiers);
void dio_desk_hover(DioDesk *desk);
void dio_desk_point_again(DioDesk *desk);    /* after the view has changed */
bool dio_desk_cancel_gesture(DioDesk *desk); /* whether there was a drag or a band */
void dio_desk_interrupt(DioDesk *desk);      /* ends all that is under way, before the text is used */
bool dio_desk_band(const DioDesk *desk, DioBox *band);

/* views.c */
void dio_desk_frame(DioDesk *desk, DioBounds bounds);
DioBounds dio_desk_bounds(const DioDesk *desk, DioPick pick);
void dio_desk_zoom(DioDesk *desk, DioPane pane, DioVec2 pixel, double notches);
void dio_desk_drag_view(DioDesk *desk, DioButton button, DioVec2 from, DioVec2 to);
void dio_desk_move_camera(DioDesk *desk, DioVec3 move, double seconds);
void dio_desk_take_camera(DioDesk *desk, const DioWorld *world);

/* orbit.c */
DioVec3 dio_orbit_eye(const DioDesk *desk);
DioVec3 dio_orbit_ray(const DioDesk *desk, DioVec2 pixel);
double dio_orbit_zoom(const DioDesk *desk); /* pixels in a unit, at the point that it circles */
void dio_orbit_start(DioDesk *desk, const DioWorld *played);
void dio_orbit_show_all(DioDesk *desk);
void dio_orbit_frame(DioDesk *desk, DioBounds bounds);
void dio_orbit_turn(DioDesk *desk, DioVec2 degrees);
void dio_orbit_pan(DioDesk *desk, DioVec2 from, DioVec2 to);
void dio_orbit_approach(DioDesk *desk, DioVec2 pixel, double factor);
void dio_orbit_move(DioDesk *desk, DioVec3 move);

/* breeds.c. The first reads the script if it has changed, and adds its problems to the desk's. */
void dio_desk_follow_script(DioDesk *desk);
void dio_desk_release_breeds(DioDesk *desk);
/* following.c */
bool dio_desk_read_file(const char *path, DioText *bytes, DioReporter *reporter);
void dio_desk_encode(const DioDesk *desk, DioText *bytes); /* as the file last was, which may have changed */
void dio_desk_match_file(DioDesk *desk, DioText *bytes);   /* takes them */
void dio_desk_follow_file(DioDesk *desk);
/* recovery.c */
void dio_desk_seek_lost_edits(DioDesk *desk);
void dio_desk_keep_aside(DioDesk *desk, double seconds);
void dio_desk_drop_aside(DioDesk *desk);
void dio_aside_let_go(DioAside *aside);

static inline DioBytes dio_bytes_of(const DioText *text) {
    return (DioBytes){(const uint8_t *)dio_text_string(text), text->length};
}

#endif
