/* What a kind fills in to be edited. The desk (desk.h) does what every kind needs, and calls these for the
 * rest. None of it needs a window. A function may be NULL where a kind has no use for it. */
#ifndef DIO_EDIT_EDITOR_H
#define DIO_EDIT_EDITOR_H

#include "document/document.h"
#include "edit/widgets.h"
#include "world/kind.h"

typedef struct DioDesk DioDesk;

/* Something that can be picked, in the kind's own numbering: an object, or a sector's loop's vertex. Unused
 * indices are 0. It names a place in the document, and so outlasts a reload. */
typedef struct DioPick {
    int32_t type; /* 0 is nothing */
    int32_t index[3];
} DioPick;
typedef DIO_LIST(DioPick) DioPicks;

/* A plan is a flat drawing of the kind's own, which pans and zooms. A scene is the world as its kind draws
 * it, from the desk's camera. With both, they stand side by side. */
typedef enum DioPane { DIO_PANE_PLAN, DIO_PANE_SCENE, DIO_PANE_COUNT } DioPane;

typedef enum DioSceneView {
    DIO_SCENE_NONE,
    DIO_SCENE_ORBIT, /* the desk circles the camera round a point, with +Y up */
    DIO_SCENE_FLY,   /* the desk asks `fly` to move it */
    DIO_SCENE_LIVE   /* a flat world that keeps stepping, and gets the clicks that pick nothing */
} DioSceneView;

enum { DIO_SHIFT = 1, DIO_CONTROL = 2, DIO_ALT = 4 };
typedef enum DioButton { DIO_BUTTON_LEFT, DIO_BUTTON_MIDDLE, DIO_BUTTON_RIGHT } DioButton;

typedef struct DioPointer {
    DioPane pane;
    DioVec2 pixel;          /* from the pane's top-left corner */
    DioVec2 at;             /* in a plan: in the world's units, not snapped */
    DioVec3 eye, direction; /* in an orbiting scene: the ray through it */
    unsigned modifiers;
} DioPointer;

typedef struct DioDrag {
    DioPick pick;
    int32_t handle; /* 0 is the body, which moves the whole selection; others are the kind's own */
    DioPointer from, to;
} DioDrag;

/* A key is a lower-case ASCII character, or one of these. */
enum {
    DIO_KEY_ENTER = '\r',
    DIO_KEY_BACKSPACE = '\b',
    DIO_KEY_TAB = '\t',
    DIO_KEY_ESCAPE = 27,
    DIO_KEY_DELETE = 127,
    DIO_KEY_LEFT,
    DIO_KEY_RIGHT,
    DIO_KEY_UP,
    DIO_KEY_DOWN,
    DIO_KEY_PAGE_UP,
    DIO_KEY_PAGE_DOWN,
    DIO_KEY_HOME
};

/* One table of these gives the keys, the toolbar and the help. Of several on one key, the first that applies
 * runs; the kind's come before the desk's own. */
typedef struct DioEditCommand {
    int key; /* 0 for a button alone */
    unsigned modifiers;
    const char *label, *help;             /* a word or two; a short sentence */
    bool (*applies)(const DioDesk *desk); /* NULL means always */
    void (*run)(DioDesk *desk);           /* NULL picks up `tool` */
    int32_t tool;
    bool in_toolbar;
} DioEditCommand;

/* An unfinished document can be saved but not played. A broken one breaks its format, and is not saved. */
typedef enum DioSoundness { DIO_SOUND, DIO_UNFINISHED, DIO_BROKEN } DioSoundness;

typedef struct DioEditor {
    bool has_plan;
    DioSceneView scene;
    double cell;                    /* of the grid, at first */
    const DioEditCommand *commands; /* ends with a NULL label */
    size_t state_size;              /* of the desk's `state`, which starts zeroed */
    void (*release)(DioDesk *desk); /* what that state holds */

    /* Files. The first gives NULL for a foreign file, which must be converted before it is edited. */
    const DioSyntax *(*syntax)(const char *path, const DioFile *file);
    void (*blank)(const DioDesk *desk, DioText *text); /* a new file */
    /* After every change of the text. It reports every problem, and gives a world to show if there can be
     * one; if not, the desk keeps the last. NULL here means the kind's plain load, in which every error
     * breaks. */
    DioSoundness (*load)(DioDesk *desk, const DioLoad *load, DioWorld **world);
    /* Then, to read again whatever the state keeps of the document and the world. False when out of memory.
     */
    bool (*refresh)(DioDesk *desk);

    /* Picking. `node_of` gives NULL for a pick that no longer exists. */
    const DioNode *(*node_of)(const DioDesk *desk, DioPick pick);
    DioPick (*pick)(const DioDesk *desk, const DioPointer *pointer, int32_t *handle);
    /* What a plain click selects, when what is picked is all that is selected: the next under the pointer. */
    DioPick (*pick_again)(const DioDesk *desk, const DioPointer *pointer, DioPick pick);
    bool (*is_ground)(DioPick pick); /* a drag from it draws a band, unless it is selected */
    /* Whatever a band in the pane's pixels takes in; all there is if the band is NULL. */
    void (*pick_within)(const DioDesk *desk, DioPane pane, const DioBox *band, DioPicks *picks);
    DioPick (*pick_at_offset)(const DioDesk *desk, uint32_t offset); /* a byte of the text */
    void (*chosen)(DioDesk *desk, DioPick pick); /* a click or a jump has just selected it */
    /* In a plan only x and y count. A pick of nothing asks for the whole world's. */
    DioBounds (*bounds)(const DioDesk *desk, DioPick pick);

    /* Dragging. The first shows the result, and changes no text; NULL puts all back. The second notes
     * changes, and commits. Unless the first has held commits, all is put back before the second, which
     * an arrow key calls alone. */
    void (*preview)(DioDesk *desk, const DioDrag *drag);
    void (*drop)(DioDesk *desk, const DioDrag *drag);
    /* A press while a tool is held, or of the right button; and the wheel with Shift. False if not used. */
    bool (*click)(DioDesk *desk, const DioPointer *pointer, DioButton button);
    bool (*wheel)(DioDesk *desk, const DioPointer *pointer, double notches);
    void (*put_down)(DioDesk *desk); /* the tool that is still in `tool` */
    /* Moves the desk's camera: to its right, forwards and up in metres, and by degrees to the right and
     * upwards. */
    void (*fly)(DioDesk *desk, DioVec3 move, DioVec2 turn);

    /* The selection. Copied text goes to the system's clipboard, so pasted text may be anything. */
    void (*remove)(DioDesk *desk);
    void (*copy)(const DioDesk *desk, DioText *text);
    void (*paste)(DioDesk *desk, const char *text); /* at the pointer; it selects what is new */

    /* All of a plan, its grid included (see plan.h), or what lies over a scene. */
    void (*draw)(const DioDesk *desk, DioPane pane, DioDrawList *list);
    void (*panel)(DioDesk *desk, const DioWidgets *widgets);
    void (*describe)(const DioDesk *desk,
                     DioText *status); /* for the bar: the tool, what the mouse does now */
} DioEditor;

#endif
