#include "kinds/level2d/rpg/path.h"

#include "kinds/level2d/rpg/body.h"

#include <string.h>

static const double GRID = 0.5; /* units */
enum { MOST_NODES = 4096, SLOT_COUNT = 2 * MOST_NODES, NEIGHBOURS = 8 };

typedef struct Node {
    int32_t x, y;          /* cells from the search's origin */
    int32_t parent;        /* DIO_NONE next to the start */
    int32_t place;         /* in the heap; DIO_NONE once it has been expanded */
    double cost, estimate; /* from the start; and of the whole path through it */
} Node;

struct DioRpgSearch {
    DioVec2 origin, goal;
    uint32_t obstacles;
    Node nodes[MOST_NODES];
    uint16_t slots[SLOT_COUNT]; /* a hash table of nodes, counted from 1 */
    int32_t heap[MOST_NODES];   /* the open nodes, with the most promising first */
    int32_t node_count, heap_count;
};

DioRpgSearch *dio_rpg_search_create(DioArena *arena) {
    return DIO_NEW(arena, DioRpgSearch, 1);
}

static DioVec2 point_of(const DioRpgSearch *search, int32_t x, int32_t y) {
    return dio_along(search->origin, (DioVec2){x, y}, GRID);
}

/* By straight and diagonal moves, with nothing in the way. */
static double grid_distance(DioVec2 from, DioVec2 to) {
    double x = fabs(to.x - from.x);
    double y = fabs(to.y - from.y);
    return dio_max(x, y) + (sqrt(2) - 1) * dio_min(x, y);
}

/* Of two as good, the one further along goes first, so that open ground is not searched all over. */
static bool goes_before(const DioRpgSearch *search, int32_t first, int32_t second) {
    const double rounding = 1e-9;
    const Node *a = &search->nodes[first];
    const Node *b = &search->nodes[second];
    return fabs(a->estimate - b->estimate) > rounding ? a->estimate < b->estimate : a->cost > b->cost;
}

static void put_in_heap(DioRpgSearch *search, int32_t node, int32_t place) {
    search->heap[place] = node;
    search->nodes[node].place = place;
}

static void raise_in_heap(DioRpgSearch *search, int32_t node) {
    int32_t place = search->nodes[node].place;
    for (; place > 0 && goes_before(search, node, search->heap[(place - 1) / 2]); place = (place - 1) / 2)
        put_in_heap(search, search->heap[(place - 1) / 2], place);
    put_in_heap(search, node, place);
}

static int32_t take_best(DioRpgSearch *search) {
    int32_t best = search->heap[0];
    int32_t last = search->heap[--search->heap_count];
    int32_t place = 0;
    for (int32_t child = 1; child < search->heap_count; place = child, child = 2 * child + 1) {
        child += child + 1 < search->heap_count &&
                 goes_before(search, search->heap[child + 1], search->heap[child]);
        if (!goes_before(search, search->heap[child], last)) break;
        put_in_heap(search, search->heap[child], place);
    }
    put_in_heap(search, last, place);
    search->nodes[best].place = DIO_NONE;
    return best;
}

/* Opens the node of a cell if it is new. DIO_NONE when there is no room for more. */
static int32_t node_at(DioRpgSearch *search, int32_t x, int32_t y) {
    uint32_t slot = ((uint32_t)x * 0x9E3779B1U + (uint32_t)y * 0x85EBCA77U) >> 16;
    for (; search->slots[slot % SLOT_COUNT]; slot++) {
        int32_t node = search->slots[slot % SLOT_COUNT] - 1;
        if (search->nodes[node].x == x && search->nodes[node].y == y) return node;
    }
    if (search->node_count == MOST_NODES) return DIO_NONE;
    search->nodes[search->node_count] = (Node){x, y, .place = search->heap_count++, .cost = HUGE_VAL};
    search->slots[slot % SLOT_COUNT] = (uint16_t)(search->node_count + 1);
    return search->node_count++;
}

static void reach(DioRpgSearch *search, int32_t x, int32_t y, int32_t parent, double cost) {
    int32_t index = node_at(search, x, y);
    if (index == DIO_NONE) return;
    Node *node = &search->nodes[index];
    if (node->place == DIO_NONE || cost >= node->cost) return;
    node->parent = parent;
    node->cost = cost;
    node->estimate = cost + grid_distance(point_of(search, x, y), search->goal);
    raise_in_heap(search, index);
}

/* The moves are swept, since a slab may lie between two free cells. */
static void expand(DioRpgSearch *search, const DioScene *scene, int32_t index, DioBox box) {
    static const DioVec2 moves[NEIGHBOURS] = {{0, -1},  {0, 1},  {-1, 0}, {1, 0},
                                              {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    bool blocked[NEIGHBOURS] = {0};
    for (DioNear near = dio_near(scene, dio_box_grown(box, GRID), search->obstacles); dio_near_next(&near);)
        for (int i = 0; i < NEIGHBOURS; i++)
            blocked[i] = blocked[i] ||
                         dio_rpg_sweep_against(box, dio_scale(moves[i], GRID), near.actor->shape).share < 1;
    Node node = search->nodes[index];
    for (int i = 0; i < NEIGHBOURS; i++)
        if (!blocked[i])
            reach(search, node.x + (int32_t)moves[i].x, node.y + (int32_t)moves[i].y, index,
                  node.cost + GRID * dio_length(moves[i]));
}

/* The path is traced from its end, so a full one drops its furthest turn. */
static void add_turn(DioRpgPath *path, DioVec2 turn) {
    if (path->count == DIO_RPG_MOST_TURNS)
        memmove(path->turns, path->turns + 1, (size_t)--path->count * sizeof turn);
    path->turns[path->count++] = turn;
}

static DioRpgPath trace_back(const DioRpgSearch *search, int32_t last) {
    DioRpgPath path = {{search->goal}, 1};
    DioVec2 onwards = {0};
    for (int32_t index = last; index != DIO_NONE; index = search->nodes[index].parent) {
        const Node *node = &search->nodes[index];
        const Node *parent = node->parent == DIO_NONE ? node : &search->nodes[node->parent];
        DioVec2 way = {node->x - parent->x, node->y - parent->y};
        if (index == last || way.x != onwards.x || way.y != onwards.y)
            add_turn(&path, point_of(search, node->x, node->y));
        onwards = way;
    }
    return path;
}

DioRpgPath dio_rpg_find_path(DioRpgSearch *search, const DioScene *scene, DioBox box, DioVec2 goal,
                             uint32_t obstacles) {
    DioVec2 start = dio_box_centre(box);
    search->origin = (DioVec2){round(start.x / GRID) * GRID, round(start.y / GRID) * GRID};
    search->goal = goal;
    search->obstacles = obstacles;
    search->node_count = search->heap_count = 0;
    memset(search->slots, 0, sizeof search->slots);
    for (int32_t y = -1; y <= 1; y++)
        for (int32_t x = -1; x <= 1; x++)
            if (dio_rpg_way_is_clear(scene, box, point_of(search, x, y), obstacles))
                reach(search, x, y, DIO_NONE, grid_distance(start, point_of(search, x, y)));
    while (search->heap_count) {
        int32_t best = take_best(search);
        DioVec2 point = point_of(search, search->nodes[best].x, search->nodes[best].y);
        DioBox there = dio_box_moved(box, dio_sub(point, start));
        if (grid_distance(point, goal) <= 2 * GRID && dio_rpg_way_is_clear(scene, there, goal, obstacles))
            return trace_back(search, best);
        expand(search, scene, best, there);
    }
    return (DioRpgPath){0};
}
