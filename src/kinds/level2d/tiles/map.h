/* Tile layers as they are kept: short runs of cells, found through trees of boxes, so that empty space costs
 * nothing. Lengths are in scene units, but y always runs down. */
#ifndef DIO_LEVEL2D_TILES_MAP_H
#define DIO_LEVEL2D_TILES_MAP_H

#include "base/box_tree.h"
#include "kinds/level2d/tiles/catalogue.h"

typedef struct DioTileLayer {
    DioVec2 corner, cell;
    DioVec2 parallax, parallax_origin;
    DioVec2 period; /* 0 on an axis where it does not repeat */
    int32_t layer;
    int order;
} DioTileLayer;

typedef struct DioTileRun {
    const DioTileLayer *layer;
    const DioTile *cells;
    DioVec2 at; /* in cells from the layer's corner */
    DioBox box; /* of its pictures */
    uint32_t count, sequence;
    DioColor tint;
} DioTileRun;

/* The runs of layers that scroll together. A layer that repeats is alone in its group. */
typedef struct DioTileGroup {
    const DioTileRun *runs;
    DioBoxTree tree;
    DioBox box;
} DioTileGroup;

typedef struct DioTileMap {
    const DioTileGroup *groups;
    size_t group_count;
    DioVec2 pixels_per_unit;
    bool y_up;
} DioTileMap;

static inline DioBox dio_tile_cell(const DioTileLayer *layer, double column, double row) {
    DioVec2 corner = layer->corner;
    return (DioBox){{corner.x + column * layer->cell.x, corner.y + row * layer->cell.y},
                    {corner.x + (column + 1) * layer->cell.x, corner.y + (row + 1) * layer->cell.y}};
}

/* Between the scene's y and ours, either way. */
static inline DioBox dio_tile_map_turn(const DioTileMap *map, DioBox box) {
    return map->y_up ? (DioBox){{box.min.x, -box.max.y}, {box.max.x, -box.min.y}} : box;
}

/* Sorts the runs, numbers them in drawing order and fills the groups. False when out of memory. */
bool dio_tile_map_index(DioTileMap *map, DioTileRun *runs, size_t count, DioArena *arena);

#endif
