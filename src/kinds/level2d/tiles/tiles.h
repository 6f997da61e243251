/* A level's `tilesets` and `tileLayers`, which docs/tiles.md describes:
 *
 *   "tilesets": [{"image": "tiles.png", "tileSize": {"x": 16, "y": 16}}],
 *   "tileLayers": [
 *      {"x": 0, "y": -2, "rows": ["0 12 13h", "1 1 1"]},
 *      {"solid": true, "legend": {"#": 1, "/": "5h"}, "rows": ["../#", "####"]}
 *   ]
 */
#ifndef DIO_LEVEL2D_TILES_H
#define DIO_LEVEL2D_TILES_H

#include "assets/store.h"
#include "document/schema.h"
#include "kinds/level2d/view.h"

/* The elements of the two arrays. */
extern const DioSchema dio_tileset_schema, dio_tile_layer_schema;

/* A number from 1, or 0 for none, under three flips. The bits are Tiled's. */
typedef uint32_t DioTile;
#define DIO_TILE_MIRRORED 0x80000000U
#define DIO_TILE_UPSIDE_DOWN 0x40000000U
#define DIO_TILE_TRANSPOSED 0x20000000U /* applied first */
#define DIO_TILE_NUMBER 0x0FFFFFFFU

static inline DioColor dio_color_product(DioColor a, DioColor b) {
    DioColor product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 255) * (b >> shift & 255) + 127) / 255 << shift;
    return product;
}

/* It all lives in the store's arena. A zeroed one has no tiles. */
typedef struct DioTiles {
    const DioBox *solids; /* merged, in scene units */
    size_t solid_count;
    DioBox bounds; /* of all tiles, in scene units, if `count` is above 0 */
    size_t count;  /* of filled cells in visible layers */
    const struct DioTileCatalogue *catalogue;
    const struct DioTileMap *map;
} DioTiles;

typedef struct DioTileSource {
    const DioNode *tilesets, *layers; /* arrays of tables; either may be NULL */
    DioStore *store;
    const char *path; /* of the level */
    DioVec2 pixels_per_unit;
    bool y_up;
    DioReporter *reporter;
} DioTileSource;

/* Reports every problem. False after an error, or when memory ran out, which sets the arena's flag. */
bool dio_tiles_read(DioTiles *tiles, const DioTileSource *source);
/* Draws the layers, each on its own `layer`, which it leaves in the list. */
void dio_tiles_draw(const DioTiles *tiles, const DioView *view);

/* Reads a `tile` property: a number, or a string such as "13h". False after an error, which is reported. */
bool dio_tiles_resolve(const DioTiles *tiles, const DioNode *value, DioTile *tile, DioReporter *reporter);
/* Stretches one tile over a place in the frame, on the list's present layer. */
void dio_tiles_draw_one(const DioTiles *tiles, DioTile tile, const DioView *view, DioPlace place,
                        DioColor tint);

#endif
