/* A machine's states and transitions, laid out once as boxes, arrows and labels. */
#ifndef DIO_ANIMATOR_GRAPH_H
#define DIO_ANIMATOR_GRAPH_H

#include "animation/machine.h"

enum { DIO_GRAPH_ROWS = 9, DIO_GRAPH_COLUMNS = 8, DIO_GRAPH_MOST_ARROWS = 160, DIO_ARROW_POINTS = 25 };
enum { DIO_LABEL_SIZE = 13, DIO_NODE_TEXT_SIZE = 15 };

typedef struct DioGraphNode {
    const DioMachineState *state; /* NULL for "any state" */
    DioBox box;
    int32_t column;
} DioGraphNode;

typedef struct DioArrow {
    const DioTransition *transition;
    const DioGraphNode *from, *to;
    DioVec2 points[DIO_ARROW_POINTS];
    const char *label;
    DioBox label_box;
    bool crowded; /* the label found no room of its own */
} DioArrow;

/* What does not fit is left out, and counted. */
typedef struct DioGraph {
    DioGraphNode nodes[DIO_GRAPH_ROWS * DIO_GRAPH_COLUMNS];
    DioArrow arrows[DIO_GRAPH_MOST_ARROWS];
    size_t node_count, arrow_count, states_left_out, arrows_left_out;
    bool is_fan; /* every arrow is from any state, into one column */
} DioGraph;

/* Running out of memory sets the arena's flag. */
void dio_graph_lay_out(DioGraph *graph, const DioMachine *machine, DioBox area, DioArena *arena);
/* Its later stages. The first leaves a large graph in its columns. */
void dio_graph_untangle(DioGraph *graph, DioBox area);
void dio_graph_route(DioGraph *graph, DioBox area);

static inline bool dio_box_holds(DioBox box, DioVec2 point) {
    return dio_boxes_touch(box, (DioBox){point, point});
}

#endif
