/* What the parts of the sector editor share. The plan is drawn from the survey of the text, so that it shows
 * a level with errors too; the 3D pane shows the last world that loaded. */
#ifndef DIO_SECTOR_EDIT_STUDIO_H
#define DIO_SECTOR_EDIT_STUDIO_H

#include "edit/plan.h"
#include "kinds/sector/edit/gallery.h"
#include "kinds/sector/edit/rooms/remodel.h"
#include "kinds/sector/edit/sight.h"

/* A pick's indices are a DioVertexId. A wall picked in the 3D pane is one of its faces: DIO_PICKED_FACE plus
 * twice the band, plus 1 for a lower step. */
enum {
    DIO_PICKED_VERTEX = 1,
    DIO_PICKED_WALL,
    DIO_PICKED_SECTOR,
    DIO_PICKED_FLOOR,
    DIO_PICKED_CEILING,
    DIO_PICKED_THING, /* or a spot */
    DIO_PICKED_LIGHT,
    DIO_PICKED_PLAYER,
    DIO_PICKED_CAMERA,
    DIO_PICKED_FACE
};
enum { DIO_HANDLE_TURN = 1, DIO_ARROW_PIXELS = 26 };

/* Those up to DIO_PEN_SHAFT draw an outline. */
enum {
    DIO_PEN_ROOM = 1,
    DIO_PEN_RECTANGLE,
    DIO_PEN_PILLAR,
    DIO_PEN_BRIDGE,
    DIO_PEN_SHAFT,
    DIO_PEN_THING,
    DIO_PEN_SPOT,
    DIO_PEN_LIGHT,
    DIO_PEN_PLAYER
};

typedef DIO_LIST(DioLevelPart) DioLevelParts;

/* A drag's result, shown on copies of the survey and of the world's level. */
typedef struct DioRehearsal {
    bool is_on;
    DioSurvey survey;
    DioVertexMoves moves;
    DioWorld *world; /* whose level has been replaced; may be NULL */
    DioLevel level;  /* what it had */
    DioArena arena;
} DioRehearsal;

typedef struct DioStudio {
    DioSurvey survey;
    DioLevelMemory memory;
    DioGallery gallery;
    DioRehearsal rehearsal;

    DioText camera_sector;
    DioVec3 beyond; /* how far the camera has been pushed into a wall */
    bool is_dragging;
    DioCamera camera_before; /* the drag */
    double grip_depth;       /* of what a drag in the 3D pane took hold of */

    bool is_cut; /* only the sectors that reach this height count */
    double cut;

    DIO_LIST(DioVec2) outline;
    bool deck_is_given, shaft_goes_down;
    double deck, deck_thickness;
    DioText thing;
    size_t coat;    /* what the picker gives a selected sector: its floor, ceiling or walls */
    DioColor mixed; /* a plain colour while it is being chosen; else 0 */
    double notches; /* of the wheel, that have not made a step yet */
} DioStudio;

static inline DioStudio *dio_studio(const DioDesk *desk) {
    return desk->state;
}
static inline const DioSurvey *dio_studio_shown(const DioDesk *desk) {
    const DioStudio *studio = desk->state;
    return studio->rehearsal.is_on ? &studio->rehearsal.survey : &studio->survey;
}
static inline DioVertexId dio_picked_id(DioPick pick) {
    return (DioVertexId){pick.index[0], pick.index[1], pick.index[2]};
}
static inline DioPick dio_studio_pick(int32_t type, DioVertexId id) {
    return (DioPick){type, {id.sector, id.loop, id.index}};
}
static inline bool dio_picks_a_wall(DioPick pick) {
    return pick.type == DIO_PICKED_WALL || pick.type >= DIO_PICKED_FACE;
}
static inline bool dio_picks_a_room(DioPick pick) {
    return pick.type >= DIO_PICKED_SECTOR && pick.type <= DIO_PICKED_CEILING;
}
static inline double dio_height_step(const DioDesk *desk) {
    return desk->cell / 2;
}

/* picks.c */
const DioNode *dio_studio_node_of(const DioDesk *desk, DioPick pick);
const DioSurveyItem *dio_picked_item(const DioSurvey *survey, DioPick pick); /* NULL for other picks */
const DioSurveyLoop *dio_picked_loop(const DioSurvey *survey, DioPick pick); /* of a vertex or a wall */
DioPick dio_studio_pick_at_offset(const DioDesk *desk, uint32_t offset);
DioBounds dio_studio_bounds(const DioDesk *desk, DioPick pick);
/* The selection, with `sectors_as` for whole sectors. The caller frees the items. */
DioLevelParts dio_selected_parts(const DioDesk *desk, DioPartType sectors_as);
DioLevelPart dio_picked_part(DioPick pick, DioPartType sectors_as);
/* The wall of the text that a wall of the world is part of. False if there is none. */
bool dio_survey_find_wall(const DioSurvey *survey, int32_t sector, const DioWall *wall, DioVertexId *id);
/* The same for a thing, whose index it gives. */
int32_t dio_survey_find_thing(const DioSurvey *survey, int32_t sector, const DioThing *thing);

/* storeys.c: the height filter. */
DioRange dio_studio_heights(const DioDesk *desk);
bool dio_studio_counts(const DioDesk *desk, int32_t sector); /* true for DIO_NONE */
void dio_studio_step_cut(DioDesk *desk, int way);

/* plan_picking.c */
DioPick dio_studio_pick_in_plan(const DioDesk *desk, DioVec2 at, int32_t *handle);
DioPick dio_studio_pick_again(const DioDesk *desk, const DioPointer *pointer, DioPick pick);
void dio_studio_pick_within(const DioDesk *desk, DioPane pane, const DioBox *band, DioPicks *picks);
/* To a vertex, a wall or the grid. Vertices at `ignored`, which may be NULL, and their walls do not count. */
DioVec2 dio_studio_snap(const DioDesk *desk, DioVec2 at, const DioVec2 *ignored);

/* plan_rooms.c and plan_marks.c */
void dio_studio_draw_rooms(const DioDesk *desk, DioDrawList *list);
void dio_studio_draw_marks(const DioDesk *desk, DioDrawList *list);
void dio_studio_fill(const DioDesk *desk, const DioSurveySector *sector, DioColor color, DioDrawList *list);
void dio_draw_flag(DioDrawList *list, const DioSurveyItem *spot, DioVec2 pixel, unsigned alpha);
void dio_draw_lamp(DioDrawList *list, DioVec2 pixel, unsigned alpha);
/* The name of an image that shows a thing's definition, in the buffer if need be; "" if there is none. */
const char *dio_definition_image(const DioNode *definition, char *buffer, size_t size);

/* flight.c. The camera is always inside the level that is shown. */
DioLevel *dio_studio_level(const DioDesk *desk); /* NULL before there is a world */
bool dio_studio_outlook(const DioDesk *desk, DioOutlook *outlook);
void dio_studio_settle_camera(DioDesk *desk);
void dio_studio_put_camera(DioDesk *desk, DioVec2 at);
void dio_studio_fly(DioDesk *desk, DioVec3 move, DioVec2 turn);

/* scene.c */
DioPick dio_studio_pick_in_scene(const DioDesk *desk, DioVec2 pixel, double *depth);
void dio_studio_draw_scene(const DioDesk *desk, DioDrawList *list);

/* drags.c and rehearsal.c */
void dio_studio_preview(DioDesk *desk, const DioDrag *drag);
void dio_studio_drop(DioDesk *desk, const DioDrag *drag);
void dio_rehearse(DioDesk *desk, const DioLevelParts *parts, DioVec2 by, double rise);
void dio_rehearsal_end(DioDesk *desk);
void dio_rehearsal_release(DioRehearsal *rehearsal);

/* actions.c */
DioRemodel dio_studio_remodel(const DioDesk *desk);
/* Commits what an operation noted, or says why it refused. */
bool dio_studio_finish(DioDesk *desk, const DioRemodel *remodel, bool done, const char *label);
void dio_studio_move(DioDesk *desk, DioVec2 by);
void dio_studio_raise(DioDesk *desk, DioPartType sectors_as, double by);
void dio_studio_split(DioDesk *desk, DioPick wall, DioVec2 at);
void dio_studio_rename(DioDesk *desk, const char *name);
void dio_studio_coat(DioDesk *desk, const char *texture);
void dio_studio_remove(DioDesk *desk);
void dio_studio_copy(const DioDesk *desk, DioText *text);
void dio_studio_paste(DioDesk *desk, const char *text);

/* pens.c */
bool dio_studio_click(DioDesk *desk, const DioPointer *pointer, DioButton button);
void dio_studio_close_outline(DioDesk *desk);
const char *dio_studio_thing(const DioDesk *desk); /* the name that the thing tool places; may be "" */
void dio_studio_draw_pen(const DioDesk *desk, DioDrawList *list);

/* pickers.c */
void dio_studio_choose_thing(DioDesk *desk, const DioWidgets *widgets);
bool dio_studio_choose_coat(DioDesk *desk, const DioWidgets *widgets); /* whether it changed the text */

/* commands.c, panel.c */
extern const DioEditCommand dio_studio_commands[];
bool dio_studio_wheel(DioDesk *desk, const DioPointer *pointer, double notches);
void dio_studio_describe(const DioDesk *desk, DioText *status);
void dio_studio_panel(DioDesk *desk, const DioWidgets *widgets);

#endif
