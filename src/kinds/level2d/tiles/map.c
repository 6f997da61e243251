#include "kinds/level2d/tiles/map.h"

#include "kinds/level2d/tiles/records.h"

#include <stdlib.h>

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

static int compare_for_drawing(const void *first, const void *second) {
    const DioTileRun *a = first;
    const DioTileRun *b = second;
    if (a->layer != b->layer) return a->layer < b->layer ? -1 : 1;
    if (a->layer->order == DIO_ORDER_LISTED) return compare_numbers(a->sequence, b->sequence);
    int order = compare_numbers(a->at.y, b->at.y) * (a->layer->order & DIO_ORDER_UPWARDS ? -1 : 1);
    if (!order) order = compare_numbers(a->at.x, b->at.x) * (a->layer->order & DIO_ORDER_LEFTWARDS ? -1 : 1);
    return order ? order : compare_numbers(a->sequence, b->sequence);
}

static int compare_scrolling(const DioTileLayer *a, const DioTileLayer *b) {
    if (a == b) return 0;
    bool a_repeats = a->period.x > 0 || a->period.y > 0;
    bool b_repeats = b->period.x > 0 || b->period.y > 0;
    if (a_repeats || b_repeats) return a_repeats != b_repeats ? a_repeats - b_repeats : a < b ? -1 : 1;
    int order = compare_numbers(a->parallax.x, b->parallax.x);
    if (!order) order = compare_numbers(a->parallax.y, b->parallax.y);
    if (!order) order = compare_numbers(a->parallax_origin.x, b->parallax_origin.x);
    return order ? order : compare_numbers(a->parallax_origin.y, b->parallax_origin.y);
}

static int compare_for_grouping(const void *first, const void *second) {
    const DioTileRun *a = first;
    const DioTileRun *b = second;
    int order = compare_scrolling(a->layer, b->layer);
    return order ? order : compare_numbers(a->sequence, b->sequence);
}

static size_t group_end(const DioTileRun *runs, size_t begin, size_t count) {
    size_t end = begin + 1;
    while (end < count && compare_scrolling(runs[begin].layer, runs[end].layer) == 0) end++;
    return end;
}

bool dio_tile_map_index(DioTileMap *map, DioTileRun *runs, size_t count, DioArena *arena) {
    if (!count) return true;
    qsort(runs, count, sizeof *runs, compare_for_drawing);
    for (size_t i = 0; i < count; i++) runs[i].sequence = (uint32_t)i;
    qsort(runs, count, sizeof *runs, compare_for_grouping);
    size_t group_count = 0;
    for (size_t begin = 0; begin < count; begin = group_end(runs, begin, count)) group_count++;
    DioTileGroup *groups = DIO_NEW(arena, DioTileGroup, group_count);
    DioBox *boxes = malloc(count * sizeof *boxes);
    bool built = groups && boxes;
    for (size_t begin = 0, end = 0; built && begin < count; begin = end) {
        end = group_end(runs, begin, count);
        DioTileGroup *group = &groups[map->group_count++];
        *group = (DioTileGroup){runs + begin, .box = DIO_EMPTY_BOX};
        for (size_t i = begin; i < end; i++) {
            boxes[i] = runs[i].box;
            group->box = dio_box_union(group->box, boxes[i]);
        }
        built = dio_box_tree_build(&group->tree, arena, boxes + begin, (int32_t)(end - begin));
    }
    map->groups = groups;
    free(boxes);
    return built;
}
