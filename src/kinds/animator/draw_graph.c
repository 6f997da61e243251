/* The panel of states: the current one is lit, as is what it fades from and where it can go. */
#include "kinds/animator/page.h"

static bool is_fading_from(const DioPage *page, const DioMachineState *state) {
    return state && page->status.blend_weight < 1 && state->name == page->status.previous;
}

static bool can_be_taken(const DioPage *page, const DioArrow *arrow) {
    if (page->preview->holding) return false;
    if (arrow->from->state) return arrow->from->state == page->state;
    return !arrow->transition->skips_target || arrow->to->state != page->state;
}

static void draw_arrow(const DioPage *page, const DioArrow *arrow, bool open) {
    enum { HEAD = 8 };
    bool taken = arrow->to->state == page->state && is_fading_from(page, arrow->from->state);
    DioColor color = open ? DIO_PAGE_LIT : taken ? DIO_PAGE_FADING : DIO_PAGE_FAINT;
    if (open && !arrow->from->state) color = dio_color_between(DIO_PAGE_FAINT, DIO_PAGE_LIT, 0.45);
    const DioVec2 *tip = &arrow->points[DIO_ARROW_POINTS - 1];
    for (const DioVec2 *point = arrow->points; point < tip; point++)
        dio_page_line(page, point[0], point[1], taken ? 2.5 : 1.5, color);
    DioVec2 back = dio_sub(tip[-1], *tip);
    if (dio_length(back) > 0)
        dio_page_pointer(page, dio_along(*tip, back, HEAD / dio_length(back)), *tip, HEAD - 1, color);
}

static void draw_label(const DioPage *page, const DioArrow *arrow, bool open) {
    if (!arrow->label[0] || (arrow->crowded && arrow->from->state != page->state)) return;
    dio_page_box(page, arrow->label_box, 4, DIO_PAGE_PANEL);
    DioLettering lettering = {DIO_LABEL_SIZE, open ? DIO_PAGE_INK : DIO_PAGE_QUIET, DIO_ALIGN_CENTRE};
    dio_page_text(page, dio_box_grown(arrow->label_box, -4), lettering, "%s", arrow->label);
}

static void draw_node(const DioPage *page, const DioGraphNode *node) {
    double weight = page->status.blend_weight;
    bool current = node->state == page->state;
    bool pointed_at = node->state && dio_box_holds(node->box, dio_pointer_on_page(&page->world->input)) &&
                      page->world->input.axes[DIO_AXIS_POINTER_X] != 0;
    DioColor fill = node->state ? DIO_PAGE_RAISED : DIO_PAGE_PANEL;
    if (is_fading_from(page, node->state))
        fill = dio_color_between(fill, DIO_PAGE_FADING, 0.7 * (1 - weight));
    if (current) fill = dio_color_between(fill, DIO_PAGE_LIT, weight);
    DioColor rim = current ? DIO_PAGE_LIT : pointed_at ? DIO_PAGE_INK : DIO_PAGE_FAINT;
    double radius = node->state ? 7 : 16;
    dio_page_box(page, node->box, radius, rim);
    dio_page_box(page, dio_box_grown(node->box, -1), radius - 1, fill);
    DioColor ink = current && weight > 0.5 ? DIO_PAGE_BACK : node->state ? DIO_PAGE_INK : DIO_PAGE_QUIET;
    dio_page_text(page, dio_box_grown(node->box, -5),
                  (DioLettering){DIO_NODE_TEXT_SIZE, ink, DIO_ALIGN_CENTRE}, "%s",
                  node->state ? node->state->name : "any state");
    DioVec2 mark = {node->box.min.x + 1, dio_box_centre(node->box).y};
    if (node->state == page->preview->machine->initial)
        dio_page_pointer(page, mark, (DioVec2){mark.x + 5, mark.y}, 8, ink);
}

void dio_page_graph(const DioPage *page) {
    const DioGraph *graph = &page->preview->graph;
    DioBox remark = dio_page_panel(page, DIO_GRAPH_PANEL, "STATES");
    if (graph->states_left_out || graph->arrows_left_out)
        dio_page_text(page, remark, (DioLettering){DIO_LABEL_SIZE, DIO_PAGE_QUIET, DIO_ALIGN_RIGHT},
                      "no room for %zu more states and %zu transitions", graph->states_left_out,
                      graph->arrows_left_out);
    /* Arrows and then labels, each with those that can be taken on top. */
    for (int pass = 0; pass < 4; pass++) {
        for (size_t i = 0; pass == 2 && i < graph->node_count; i++) draw_node(page, &graph->nodes[i]);
        for (const DioArrow *arrow = graph->arrows; arrow < graph->arrows + graph->arrow_count; arrow++)
            if (can_be_taken(page, arrow) == pass % 2)
                (pass < 2 ? draw_arrow : draw_label)(page, arrow, pass % 2);
    }
}
