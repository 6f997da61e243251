/* What the parts of the terrain editor share. */
#ifndef DIO_KINDS_TERRAIN_EDIT_STATE_H
#define DIO_KINDS_TERRAIN_EDIT_STATE_H

#include "document/markup.h"
#include "edit/plan.h"
#include "kinds/terrain/play/play.h"
#include "kinds/terrain/read/load.h"
#include "kinds/terrain/read/records.h"

/* An element of the text. They lie in document order, and a pick's index is its place among them. */
typedef struct DioSceneRow {
    const DioNode *node;
    const DioRecipeRow *recipe; /* NULL for an unknown tag */
    int32_t parent, extent;     /* DIO_NONE for a scene; itself and all under it */
    int32_t element;            /* in the world's scene; DIO_NONE if that lacks it */
} DioSceneRow;
typedef DIO_LIST(DioSceneRow) DioSceneRows;

typedef struct DioSceneEditor {
    DioSceneRows rows;
    DioSceneAssets *assets;
    size_t assets_at_first; /* how many things their first load made */
    /* While a drag is shown, the desk's world is the draft, and its own waits here. The draft is kept a
     * little longer, for the load that follows the drop. */
    DioWorld *waiting, *draft;
    bool is_dragging;
    double grip;   /* the height over the ground at which the drag took hold */
    DioVec2 shift; /* how far it has gone */
    DioText model; /* the URL that the model tool places */
} DioSceneEditor;

enum { DIO_PICK_ELEMENT = 1 };
typedef enum DioSceneTool {
    DIO_SCENE_TOOL_BOX = 1,
    DIO_SCENE_TOOL_MODEL,
    DIO_SCENE_TOOL_GROUP,
    DIO_SCENE_TOOL_EXCLUSION,
    DIO_SCENE_TOOL_LIGHT,
    DIO_SCENE_TOOL_SPOT
} DioSceneTool;

static inline DioSceneEditor *dio_scene_editor(const DioDesk *desk) {
    return desk->state;
}
static inline const DioSceneRow *dio_scene_row(const DioDesk *desk, int32_t row) {
    return &dio_scene_editor(desk)->rows.items[row];
}
static inline int32_t dio_scene_row_count(const DioDesk *desk) {
    return (int32_t)dio_scene_editor(desk)->rows.count;
}
static inline DioPick dio_row_pick(int32_t row) {
    return row == DIO_NONE ? (DioPick){0} : (DioPick){DIO_PICK_ELEMENT, {row}};
}
static inline bool dio_row_is_selected(const DioDesk *desk, int32_t row) {
    return dio_desk_is_selected(desk, dio_row_pick(row));
}
static inline bool dio_row_has(const DioSceneRow *row, uint32_t parts) {
    return row->recipe && row->recipe->parts & parts;
}
static inline bool dio_row_is_area(const DioSceneRow *row) {
    return dio_row_has(row, DIO_PART_BIT(GROUP) | DIO_PART_BIT(EXCLUSION));
}

/* rows.c */
bool dio_list_scene_rows(const DioNode *root, DioSceneRows *rows); /* false when out of memory */
bool dio_scene_rows_refresh(DioDesk *desk);
const DioElement *dio_row_element(const DioDesk *desk, int32_t row); /* in the world shown; may be NULL */
/* The same, but NULL unless it has a place of its own in the world. */
const DioElement *dio_row_in_space(const DioDesk *desk, int32_t row);
bool dio_row_leads_selection(const DioDesk *desk, int32_t row); /* it is selected, and nothing above it is */
void dio_name_row(const DioSceneRow *row, DioText *name);

/* ground.c. The surface is the ground, or water where that is higher; y = 0 with neither. */
double dio_scene_ground(const DioDesk *desk, DioVec2 at);
DioVec3 dio_scene_surface(const DioDesk *desk, DioVec2 at);
/* How far along the pointer's ray it meets the surface, raised by so much. HUGE_VAL if it does not. */
double dio_scene_cast(const DioDesk *desk, const DioPointer *pointer, double raised);

/* shapes.c: what is seen of a row, and so can be picked. */
enum { DIO_AREA_POINTS = 96, DIO_AREA_HANDLES = 9 };
DioBounds dio_row_bounds(const DioDesk *desk, int32_t row,
                         const DioAffine *frame);         /* from the world to that */
DioVec3 dio_row_anchor(const DioDesk *desk, int32_t row); /* of one that is in space, as are the next */
bool dio_row_marker(const DioDesk *desk, int32_t row, DioVec2 *pixel); /* false if none is shown */
void dio_area_outline(const DioDesk *desk, int32_t row, DioVec3 points[DIO_AREA_POINTS]);
/* Handles count from 1 over a grid of three by three. Each of the two sides is -1, 0 or 1. */
static inline DioVec2 dio_handle_sides(int32_t handle) {
    int32_t line = (handle - 1) / 3;
    return (DioVec2){(handle - 1) % 3 - 1, line - 1};
}
bool dio_area_handle(const DioDesk *desk, int32_t row, int32_t handle,
                     DioVec2 *pixel); /* false if it has none */

/* picking.c */
typedef struct DioSceneHit {
    int32_t row, handle;
    double distance; /* along the ray */
    int32_t inner;   /* the row of the model that was hit, which `row` may only hold; 0 if none was */
} DioSceneHit;
DioSceneHit dio_scene_hit(const DioDesk *desk, const DioPointer *pointer);
void dio_scene_pick_within(const DioDesk *desk, DioPane pane, const DioBox *band, DioPicks *picks);

/* changes.c notes changes, in the desk's document or in a copy of it, from the desk's world. */
typedef struct DioSceneChange {
    const DioDesk *desk;
    DioDocument *document;
    const DioSceneRow *rows; /* of that document */
    DioArena arena;          /* until the commit */
} DioSceneChange;
void dio_shift_row(DioSceneChange *change, int32_t row, DioVec2 shift, double lift);
void dio_resize_area(DioSceneChange *change, int32_t row, int32_t handle, DioVec2 shift);
void dio_turn_row(DioSceneChange *change, int32_t row, double degrees);

/* gestures.c */
DioSceneChange dio_begin_scene_change(const DioDesk *desk);
void dio_commit_scene_change(DioDesk *desk, DioSceneChange *change, const char *label);
void dio_scene_preview(DioDesk *desk, const DioDrag *drag);
void dio_scene_drop(DioDesk *desk, const DioDrag *drag);
bool dio_scene_wheel(DioDesk *desk, const DioPointer *pointer, double notches);
void dio_scene_nudge(DioDesk *desk, DioVec3 cells); /* to the right, up and away, as near as the axes allow */

/* editor.c. NULL if the text is broken. */
DioWorld *dio_load_edited_scene(DioDesk *desk, const DioLoad *load, const DioWorld *before,
                                size_t *unfinished);

/* clipboard.c */
void dio_delete_elements(DioDesk *desk);
void dio_copy_elements(const DioDesk *desk, DioText *text);
void dio_paste_elements(DioDesk *desk, const char *text);
bool dio_scene_click(DioDesk *desk, const DioPointer *pointer, DioButton button);

void dio_scene_draw(const DioDesk *desk, DioPane pane, DioDrawList *list); /* overlay.c */
void dio_scene_panel(DioDesk *desk, const DioWidgets *widgets);            /* panel.c */

#endif
