#ifndef DIO_BASE_GRAPH_H
#define DIO_BASE_GRAPH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct DioEdge {
    uint32_t from, to;
} DioEdge;

/* Gives nodes that can each reach the other the same number, below `node_count`. No edge leads to a higher
 * number. It takes linear time and does not recurse. False when out of memory. `finished`, which may be NULL,
 * lists the nodes with each after those that it leads to, but for the edges that close a cycle. */
bool dio_find_components(uint32_t node_count, const DioEdge *edges, size_t edge_count, uint32_t *components,
                         uint32_t *finished);

#endif
