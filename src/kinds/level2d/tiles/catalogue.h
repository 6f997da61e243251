/* What each tile number stands for. */
#ifndef DIO_LEVEL2D_TILES_CATALOGUE_H
#define DIO_LEVEL2D_TILES_CATALOGUE_H

#include "kinds/level2d/tiles/tiles.h"

typedef struct DioTileStep {
    uint32_t number;
    double end; /* seconds into the animation */
} DioTileStep;

/* A tile that its tileset lists. */
typedef struct DioTileDetail {
    uint32_t number;
    DioSpan span;
    DioFrame frame; /* without a bitmap, the sheet's */
    DioColor color;
    const DioTileStep *steps;
    const DioBox *boxes; /* in pixels; NULL if it gives none */
    uint32_t step_count, box_count;
} DioTileDetail;

typedef struct DioTileset {
    uint32_t first, count;
    DioSpan span;
    const DioBitmap *sheet; /* may be NULL */
    int32_t width, height, margin, spacing, columns, rows;
    DioVec2 offset;
    bool stretch;
    const DioTileDetail *details; /* by number */
    uint32_t detail_count;
} DioTileset;

typedef struct DioTileCatalogue {
    const DioTileset *sets; /* by first number */
    uint32_t set_count;
    bool incomplete; /* after an error, so an unknown number may be no fault of its own */
} DioTileCatalogue;

/* NULL when out of memory. */
const DioTileCatalogue *dio_tile_catalogue_read(const DioTileSource *source);

typedef struct DioTileLook {
    const DioTileset *set;       /* NULL for an unknown number */
    const DioTileDetail *detail; /* may be NULL */
    DioFrame frame;              /* its bitmap may be NULL */
} DioTileLook;
DioTileLook dio_tile_look(const DioTileCatalogue *catalogue, DioTile tile);
/* The look of whichever frame an animated tile shows. */
DioTileLook dio_tile_look_at(const DioTileCatalogue *catalogue, DioTile tile, double time);
/* Reports a number that no tileset has. */
bool dio_tile_check(const DioTileCatalogue *catalogue, DioTile tile, DioSpan span, DioReporter *reporter);

/* Where a tile's picture goes for a cell, both with y downwards. */
DioBox dio_tile_box(const DioTileLook *look, DioTile tile, DioBox cell, DioVec2 pixels_per_unit);
DioPlace dio_tile_flipped(DioTile tile, DioPlace place);

#endif
