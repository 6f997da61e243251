/* The editor of 2D levels. What it picks are regions, by their place in `objects`. */
#ifndef DIO_LEVEL2D_EDIT_H
#define DIO_LEVEL2D_EDIT_H

#include "document/tree.h"
#include "edit/plan.h"
#include "kinds/level2d/scene.h"

extern const DioEditor dio_level2d_editor;

enum { DIO_PICK_REGION = 1 };
enum { DIO_REGION_TOOL_RECTANGLE = 1, DIO_REGION_TOOL_LINE };

/* A rectangle's edges are bits, before it is turned, so that a corner is two of them. A line has a handle on
 * each point and on each middle between two, in the order of travel. */
enum {
    DIO_GRIP_LEAST_X = 1,
    DIO_GRIP_MOST_X = 2,
    DIO_GRIP_LEAST_Y = 4,
    DIO_GRIP_MOST_Y = 8,
    DIO_GRIP_TURN = 16,
    DIO_GRIP_LINE
};

/* One of the file's categories, or a spare one after them. */
typedef struct DioOfferedCategory {
    const char *name;
    DioColor color;
    size_t uses;
} DioOfferedCategory;

/* What drawing and picking need of each region, close together. */
typedef struct DioRegionMark {
    DioBox bounds; /* empty for one that breaks the format */
    size_t category;
} DioRegionMark;

typedef struct DioEdit2d {
    /* These last until the text changes. */
    DioArena arena;
    const DioScene *scene; /* NULL if the text gave no world */
    const DioRegion *regions;
    DioRegionMark *marks;
    size_t region_count;
    DioOfferedCategory *categories;
    const char **category_names;        /* the same, for a widget */
    size_t category_count, filed_count; /* on offer, and in the file */
    DIO_LIST(const char *) sprites;     /* on offer; listed when first shown */

    bool opened;
    size_t kept_count;        /* the categories that the file came with, which stay even if they are spare */
    size_t category;          /* what the tools draw */
    DIO_LIST(DioVec2) clicks; /* of the tool, so far */
    double notches;           /* of the wheel, short of a whole one */

    /* A drag moves the selection or reshapes one region. */
    DioVec2 shift;
    DioRegion reshaped; /* its node is NULL if there is none */
    DIO_LIST(double) points;

    DIO_LIST(const DioNode *) tables; /* the selection's, as the panel last found them */
} DioEdit2d;

static inline DioEdit2d *dio_edit2d(const DioDesk *desk) {
    return desk->state;
}
static inline DioPick dio_region_pick(size_t index) {
    return (DioPick){DIO_PICK_REGION, {(int32_t)index}};
}
/* NULL if there is no such object, or it breaks the format. */
static inline const DioRegion *dio_picked_region(const DioDesk *desk, DioPick pick) {
    const DioEdit2d *edit = dio_edit2d(desk);
    size_t index = (size_t)pick.index[0];
    bool exists = pick.type == DIO_PICK_REGION && index < edit->region_count;
    return exists && edit->regions[index].category ? &edit->regions[index] : NULL;
}
/* Only a region that is selected alone has handles. */
static inline const DioRegion *dio_lone_region(const DioDesk *desk) {
    return desk->selection.count == 1 ? dio_picked_region(desk, desk->selection.items[0]) : NULL;
}
static inline DioTurnedBox dio_region_box(const DioDesk *desk, const DioRegion *region) {
    return (DioTurnedBox){dio_box_of(region->rect), desk->plan.y_up ? region->angle : 0 - region->angle};
}

/* Whether a drag shows it `shift` from where the text has it. */
static inline bool dio_region_is_moving(const DioDesk *desk, size_t index) {
    DioVec2 shift = dio_edit2d(desk)->shift;
    return (shift.x != 0 || shift.y != 0) && dio_desk_is_selected(desk, dio_region_pick(index));
}
static inline const DioRegion *dio_shown_region(const DioEdit2d *edit, size_t index) {
    return edit->reshaped.node && edit->reshaped.index == index ? &edit->reshaped : &edit->regions[index];
}

/* editor.c */
const DioNode *dio_edit2d_array(const DioDesk *desk, const char *key); /* at the top; NULL if it is not one */

/* blank.c */
void dio_edit2d_blank(const DioDesk *desk, DioText *text);
void dio_edit2d_add_scene(DioDesk *desk); /* to a level that has none, round its regions */
void dio_tree_rect(DioTree *tree, const char *key, DioRect rect, bool y_up);

/* categories.c */
bool dio_edit2d_read_categories(DioDesk *desk);
/* Notes the spares that the file gains or loses, so that it has this category and all that are in use. The
 * selection's are left out of those if it `leaves` them. */
void dio_edit2d_file_categories(DioDesk *desk, size_t category, bool leaves);
const DioCategoryRule *dio_edit2d_rule(const DioDesk *desk, const char *category); /* NULL if unknown */
/* These commit. */
void dio_edit2d_rename_category(DioDesk *desk, const char *name); /* the current one */
void dio_edit2d_add_category(DioDesk *desk, const char *name);    /* and makes it current */
void dio_edit2d_set_category(DioDesk *desk, size_t category);     /* of the selection, as is the next */
void dio_edit2d_set_name(DioDesk *desk, const char *name);

/* picking.c */
DioPick dio_edit2d_pick(const DioDesk *desk, const DioPointer *pointer, int32_t *handle);
DioPick dio_edit2d_pick_again(const DioDesk *desk, const DioPointer *pointer, DioPick pick);
void dio_edit2d_pick_within(const DioDesk *desk, DioPane pane, const DioBox *band, DioPicks *picks);
DioVec2 dio_grip_place(const DioDesk *desk, const DioRegion *region, int32_t grip);

/* geometry.c: these note changes to a region's text, and to no number that stays the same. */
void dio_region_note_move(DioDocument *document, const DioRegion *region, DioVec2 by);
void dio_region_note_rectangle(DioDocument *document, const DioRegion *region, DioRect rect, double angle);
void dio_region_note_point(DioDocument *document, const DioRegion *region, size_t index, DioVec2 to);
void dio_region_note_new_point(DioDocument *document, const DioRegion *region, size_t before, DioVec2 at);

/* dragging.c */
void dio_edit2d_preview(DioDesk *desk, const DioDrag *drag);
void dio_edit2d_drop(DioDesk *desk, const DioDrag *drag);
bool dio_edit2d_wheel(DioDesk *desk, const DioPointer *pointer, double notches);

/* tools.c */
bool dio_edit2d_can_add(DioDesk *desk); /* and says why not */
bool dio_edit2d_click(DioDesk *desk, const DioPointer *pointer, DioButton button);
void dio_edit2d_finish_tool(DioDesk *desk);
DioBox dio_edit2d_tool_box(const DioDesk *desk); /* that a click would make, or begin with */
void dio_edit2d_remove(DioDesk *desk);

/* clipboard.c */
void dio_edit2d_copy(const DioDesk *desk, DioText *text);
void dio_edit2d_paste(DioDesk *desk, const char *text);

/* commands.c */
extern const DioEditCommand dio_edit2d_commands[];
void dio_edit2d_describe(const DioDesk *desk, DioText *status);
void dio_edit2d_ask_category_name(DioDesk *desk);
void dio_edit2d_ask_new_category(DioDesk *desk);

/* world.c, draw.c, labels.c and panel.c */
void dio_edit2d_draw_world(const DioDesk *desk, const DioView *view);
void dio_edit2d_draw(const DioDesk *desk, DioPane pane, DioDrawList *list);
void dio_edit2d_draw_labels(const DioDesk *desk, const DioView *view);
void dio_edit2d_panel(DioDesk *desk, const DioWidgets *widgets);

/* sprites.c. For those tables; true if it changed them. */
bool dio_edit2d_show_sprites(DioDesk *desk, const DioWidgets *widgets);

#endif
