#include "kinds/level2d/tiles/merge.h"

#include <stdlib.h>

/* Edges that should meet can differ in their last bits, so they are compared on a fine grid. */
static int compare_edges(double a, double b) {
    const double grid = 1 << 20;
    a = floor(a * grid + 0.5);
    b = floor(b * grid + 0.5);
    return (a > b) - (a < b);
}

static int compare_bands(const DioBox *a, const DioBox *b) {
    int order = compare_edges(a->min.y, b->min.y);
    return order ? order : compare_edges(a->max.y, b->max.y);
}

static int compare_boxes(const void *first, const void *second) {
    const DioBox *a = first;
    const DioBox *b = second;
    int order = compare_bands(a, b);
    return order ? order : compare_edges(a->min.x, b->min.x);
}

static bool absorb(DioBox *last, DioBox box) {
    bool continues = compare_bands(last, &box) == 0 && compare_edges(box.min.x, last->min.x) >= 0 &&
                     compare_edges(box.min.x, last->max.x) <= 0;
    if (continues) *last = dio_box_union(*last, box);
    return continues;
}

bool dio_boxes_add(DioBoxes *boxes, DioBox box) {
    return (boxes->count && absorb(&boxes->items[boxes->count - 1], box)) || DIO_APPEND(*boxes, box);
}

static void merge_rows_and_transpose(DioBoxes *boxes) {
    qsort(boxes->items, boxes->count, sizeof(DioBox), compare_boxes);
    size_t kept = 1;
    for (size_t i = 1; i < boxes->count; i++)
        if (!absorb(&boxes->items[kept - 1], boxes->items[i])) boxes->items[kept++] = boxes->items[i];
    boxes->count = kept;
    for (DioBox *box = boxes->items; box < boxes->items + kept; box++)
        *box = (DioBox){{box->min.y, box->min.x}, {box->max.y, box->max.x}};
}

void dio_boxes_merge(DioBoxes *boxes) {
    for (int axis = 0; axis < 2 && boxes->count; axis++) merge_rows_and_transpose(boxes);
}
