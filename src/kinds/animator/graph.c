/* Placing states in columns, by how many transitions lead to them from the start. */
#include "kinds/animator/graph.h"

#include "world/draw_list.h"

#include <string.h>

enum { NODE_HEIGHT = 32, LEAST_NODE_WIDTH = 84, MOST_NODE_WIDTH = 190 };

typedef struct Placer {
    DioGraph *graph;
    const DioMachine *machine;
    int32_t heights[DIO_GRAPH_COLUMNS];
    size_t followed; /* nodes whose transitions have been */
} Placer;

static const DioGraphNode *node_of(const DioGraph *graph, const DioMachineState *state) {
    for (size_t i = 0; i < graph->node_count; i++)
        if (graph->nodes[i].state == state) return &graph->nodes[i];
    return NULL;
}

static DioTransitions transitions_of(const DioMachine *machine, const DioGraphNode *node) {
    return node->state ? node->state->transitions[1] : machine->initial->transitions[0];
}

/* A full column spills into the next that has room, going round. */
static void place(Placer *placer, const DioMachineState *state, int32_t column, int32_t most_rows) {
    DioGraph *graph = placer->graph;
    if (graph->node_count == DIO_COUNT(graph->nodes) || node_of(graph, state)) return;
    for (int32_t tried = 0; placer->heights[column %= DIO_GRAPH_COLUMNS] >= most_rows; column++)
        if (++tried == DIO_GRAPH_COLUMNS) most_rows = DIO_GRAPH_ROWS;
    placer->heights[column]++;
    graph->nodes[graph->node_count++] = (DioGraphNode){state, .column = column};
}

static void follow(Placer *placer) {
    for (; placer->followed < placer->graph->node_count; placer->followed++) {
        const DioGraphNode *node = &placer->graph->nodes[placer->followed];
        DioTransitions transitions = transitions_of(placer->machine, node);
        for (uint32_t i = 0; i < transitions.count; i++)
            place(placer, transitions.items[i].target, node->column + 1, DIO_GRAPH_ROWS);
    }
}

static void choose_columns(Placer *placer) {
    const DioMachine *machine = placer->machine;
    bool has_any = machine->initial->transitions[0].count > 0;
    if (!has_any || machine->initial->transitions[1].count > 0)
        place(placer, machine->initial, 0, DIO_GRAPH_ROWS);
    follow(placer);
    if (has_any) place(placer, NULL, 0, DIO_GRAPH_ROWS);
    follow(placer);
    /* States that nothing leads to fill out a block. */
    int32_t rows = dio_min_int((int32_t)ceil(sqrt(machine->state_count)), DIO_GRAPH_ROWS);
    for (uint32_t i = 0; i < machine->state_count; i++) {
        place(placer, &machine->states[i], 0, rows);
        follow(placer);
    }
}

static double width_for_names(const DioGraph *graph) {
    size_t longest = strlen("any state");
    for (size_t i = 0; i < graph->node_count; i++) {
        const char *name = graph->nodes[i].state ? graph->nodes[i].state->name : "";
        size_t length = dio_utf8_length(name, name + strlen(name));
        if (length > longest) longest = length;
    }
    return dio_clamp((double)longest * dio_text_advance(DIO_NODE_TEXT_SIZE) + 20, LEAST_NODE_WIDTH,
                     MOST_NODE_WIDTH);
}

static void set_boxes(const Placer *placer, DioBox area) {
    DioGraph *graph = placer->graph;
    int32_t columns = 1;
    for (size_t i = 0; i < graph->node_count; i++) columns = dio_max_int(columns, graph->nodes[i].column + 1);
    DioVec2 size = dio_sub(area.max, area.min);
    double width = dio_min(width_for_names(graph), size.x / columns - 12);
    /* Arrows need all the room that there is between columns; without them, columns look better centred. */
    double inset = graph->arrow_count && columns > 1 ? width / 2 + 12 : size.x / columns / 2;
    int32_t rows[DIO_GRAPH_COLUMNS] = {0};
    for (DioGraphNode *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        DioVec2 centre = {area.min.x + inset +
                              (size.x - 2 * inset) * node->column / dio_max_int(columns - 1, 1),
                          area.min.y + size.y * (rows[node->column]++ + 0.5) / placer->heights[node->column]};
        DioVec2 half = {width / 2, NODE_HEIGHT / 2.0};
        node->box = (DioBox){dio_sub(centre, half), dio_add(centre, half)};
    }
}

static const char *label_of(const DioTransition *transition, DioArena *arena) {
    if (!transition->has_exit_time) return transition->when;
    const char *label =
        dio_arena_print(arena, "at end%s%s", transition->when[0] ? ", " : "", transition->when);
    return label ? label : "";
}

static void add_arrows(DioGraph *graph, const DioMachine *machine, DioArena *arena) {
    graph->states_left_out = machine->state_count;
    graph->arrows_left_out = machine->initial->transitions[0].count;
    for (uint32_t i = 0; i < machine->state_count; i++)
        graph->arrows_left_out += machine->states[i].transitions[1].count;
    for (const DioGraphNode *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        graph->states_left_out -= node->state != NULL;
        DioTransitions transitions = transitions_of(machine, node);
        for (uint32_t i = 0; i < transitions.count && graph->arrow_count < DIO_GRAPH_MOST_ARROWS; i++) {
            const DioGraphNode *target = node_of(graph, transitions.items[i].target);
            if (target)
                graph->arrows[graph->arrow_count++] = (DioArrow){
                    &transitions.items[i], node, target, .label = label_of(&transitions.items[i], arena)};
        }
    }
    graph->arrows_left_out -= graph->arrow_count;
}

void dio_graph_lay_out(DioGraph *graph, const DioMachine *machine, DioBox area, DioArena *arena) {
    Placer placer = {graph, machine};
    choose_columns(&placer);
    add_arrows(graph, machine, arena);
    set_boxes(&placer, area);
    graph->is_fan = graph->node_count == graph->arrow_count + 1;
    for (size_t i = 0; i < graph->arrow_count; i++)
        graph->is_fan &= !graph->arrows[i].from->state && graph->arrows[i].to == &graph->nodes[i + 1] &&
                         graph->arrows[i].to->column == 1;
    if (!graph->is_fan) dio_graph_untangle(graph, area);
    dio_graph_route(graph, area);
}
