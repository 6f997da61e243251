/* An animator as a world: one entity to watch and steer.
 *
 * The preview is laid out on a page of a fixed size, which is scaled to the frame. So a click means the same
 * whatever the window's size, and a recording of one replays without a window. */
#ifndef DIO_ANIMATOR_PREVIEW_H
#define DIO_ANIMATOR_PREVIEW_H

#include "kinds/animator/graph.h"
#include "world/kind.h"

enum { DIO_PAGE_WIDTH = 1280, DIO_PAGE_HEIGHT = 720, DIO_RECENT_EVENTS = 7 };
#define DIO_SPRITE_PANEL ((DioBox){{20, 56}, {380, 376}})
#define DIO_CONTROLS_PANEL ((DioBox){{20, 388}, {380, 700}})
#define DIO_GRAPH_PANEL ((DioBox){{392, 56}, {1260, 504}})
#define DIO_TIMELINE_PANEL ((DioBox){{392, 516}, {988, 700}})
#define DIO_EVENTS_PANEL ((DioBox){{1000, 516}, {1260, 700}})

/* The rows of the controls are the machine's parameters, and then these. */
typedef enum DioSetting {
    DIO_SETTING_STATE,
    DIO_SETTING_RATE,
    DIO_SETTING_TRANSITIONS,
    DIO_SETTING_COUNT
} DioSetting;
enum { DIO_ROWS_SHOWN = 9 };

typedef struct DioRecentEvent {
    DioAnimationEvent event;
    uint64_t step;
} DioRecentEvent;

typedef struct DioModelStage {
    DioScenery scenery;
    DioSun sun;
    DioModelLook look;
} DioModelStage;

typedef struct DioPreview {
    const DioMachine *machine;
    const DioMachine *held; /* the same with no transitions, for looking at one state */
    bool holding;
    DioAnimators *set;
    DioAnimator animator;
    int32_t entity;
    const char **event_names; /* for each state: "enter:NAME", "exit:NAME" and "finish:NAME" */
    DioBox bounds;            /* of a sprite */
    DioModelStage stage;      /* for a model */
    DioGraph graph;
    int32_t picked, first_row, steps_held;
    DioRecentEvent recent[DIO_RECENT_EVENTS]; /* newest first */
    size_t recent_count;
} DioPreview;

/* controls.c */
DioAnimatorStatus dio_preview_status(const DioPreview *preview);
const DioMachineState *dio_preview_state(const DioPreview *preview); /* one of `machine`'s */
/* Swaps the animator for one that is as like `before`'s as its machine allows. False when out of memory. */
bool dio_preview_restart(DioPreview *preview, const DioPreview *before);
void dio_preview_hold(DioPreview *preview, bool holding); /* in its state, by leaving out the transitions */
void dio_preview_steer(DioPreview *preview, const DioInput *input);
int32_t dio_preview_row_count(const DioPreview *preview);
DioBox dio_row_box(int32_t place);           /* of the rows that are shown, from 0 */
DioBox dio_row_button(DioBox row, int side); /* -1 for less, and 1 for more */
DioVec2 dio_pointer_on_page(const DioInput *input);

/* compose.c */
void dio_preview_compose(const DioWorld *world, const DioCamera *camera, DioSight sight, DioDrawList *list);
void dio_preview_best_size(const DioWorld *world, DioSight sight, uint32_t size[2]);

/* stage.c */
void dio_stage_set_up(DioModelStage *stage, const DioModel *model);
/* Shows the posed model in a box of the frame. It is under the flat items, so they must leave the box clear.
 */
void dio_stage_show(const DioPreview *preview, DioDrawList *list, DioBox box);

/* convert.c */
bool dio_convert_sheet(const DioLoad *load, const char *output, DioText *written);

#endif
