/* Tarjan's strongly connected components, with its path kept in the nodes. */
#include "base/graph.h"

#include "base/memory.h"

typedef struct Node {
    size_t next_edge;        /* its edges are a list; this and the links count from 1 */
    uint32_t order, lowest;  /* from 1, as visited; and the earliest that it reaches and is still open */
    uint32_t caller, opened; /* the node before it on the path, and among the open; from 1 */
    bool closed;
} Node;

typedef struct Search {
    Node *nodes;
    const size_t *links;
    const DioEdge *edges;
    uint32_t *components, *finished;
    uint32_t visited, found, last_open;
} Search;

static uint32_t open_node(Search *search, uint32_t index, uint32_t caller) {
    Node *node = &search->nodes[index];
    node->order = node->lowest = ++search->visited;
    node->caller = caller;
    node->opened = search->last_open;
    return search->last_open = index + 1;
}

static void close_component(Search *search, uint32_t root) {
    for (uint32_t index = UINT32_MAX; index != root; search->last_open = search->nodes[index].opened) {
        index = search->last_open - 1;
        search->nodes[index].closed = true;
        search->components[index] = search->found;
    }
    search->found++;
}

static void search_from(Search *search, uint32_t root) {
    for (uint32_t at = open_node(search, root, 0); at;) {
        Node *node = &search->nodes[at - 1];
        if (!node->next_edge) {
            if (node->lowest == node->order) close_component(search, at - 1);
            if (search->finished) *search->finished++ = at - 1;
            at = node->caller;
            continue;
        }
        uint32_t to = search->edges[node->next_edge - 1].to;
        const Node *next = &search->nodes[to];
        if (!next->order) {
            at = open_node(search, to, at); /* and this edge is looked at again on the way back */
            continue;
        }
        if (!next->closed && next->lowest < node->lowest) node->lowest = next->lowest;
        node->next_edge = search->links[node->next_edge - 1];
    }
}

bool dio_find_components(uint32_t node_count, const DioEdge *edges, size_t edge_count, uint32_t *components,
                         uint32_t *finished) {
    DioArena arena = {0};
    size_t *links = DIO_NEW(&arena, size_t, edge_count);
    Search search = {DIO_NEW(&arena, Node, node_count), links, edges};
    search.components = components;
    search.finished = finished;
    bool ready = links && search.nodes;
    for (size_t i = edge_count; ready && i-- > 0;) {
        links[i] = search.nodes[edges[i].from].next_edge;
        search.nodes[edges[i].from].next_edge = i + 1;
    }
    for (uint32_t i = 0; ready && i < node_count; i++)
        if (!search.nodes[i].order) search_from(&search, i);
    dio_arena_release(&arena);
    return ready;
}
