/* The tables of the tile format, as dio_schema_read fills them. */
#ifndef DIO_LEVEL2D_TILES_RECORDS_H
#define DIO_LEVEL2D_TILES_RECORDS_H

#include "kinds/level2d/tiles/tiles.h"

typedef struct DioTilesetRecord {
    DioValue name, image, tile_size, margin, spacing, columns, count, offset, stretch, color_key, first,
        tiles;
} DioTilesetRecord;

typedef struct DioTileRecord {
    DioValue tile, image, crop, color, frames, durations, boxes;
} DioTileRecord;

typedef struct DioTileLayerRecord {
    DioValue name, x, y, cell_size, rows, chunks, legend, layer, order, opacity, tint, visible, parallax,
        parallax_origin, repeat_x, repeat_y, solid;
} DioTileLayerRecord;

typedef struct DioChunkRecord {
    DioValue column, row, rows, opacity;
} DioChunkRecord;

/* The bits of the choice `order`. */
enum { DIO_ORDER_LEFTWARDS = 1, DIO_ORDER_UPWARDS = 2, DIO_ORDER_LISTED = 4 };
extern const char *const dio_tile_orders[];

extern const DioSchema dio_tile_schema, dio_chunk_schema;

/* Reads the {x, y} under `key` of a table of that schema. An absent one gives its defaults. */
DioVec2 dio_read_tile_pair(const DioSchema *schema, const char *key, DioValue value, DioReporter *reporter);
/* Reads an {x, y, width, height} in pixels. False after an error. */
bool dio_read_pixel_box(const DioNode *table, DioBox *box, DioReporter *reporter);

#endif
