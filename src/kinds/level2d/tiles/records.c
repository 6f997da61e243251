#include "kinds/level2d/tiles/records.h"

#include "base/limits.h"

typedef struct Pair {
    DioValue x, y;
} Pair;

typedef struct PixelBox {
    DioValue x, y, width, height;
} PixelBox;

#define SCHEMA(name, fields)                                                                                 \
    { name, fields, DIO_COUNT(fields) }
#define FAR .min = -1e10, .max = 1e10
#define PAIR(type, ...)                                                                                      \
    {                                                                                                        \
        DIO_FIELD(Pair, x, "x", type, "Across.", __VA_ARGS__),                                               \
            DIO_FIELD(Pair, y, "y", type, "Down.", __VA_ARGS__)                                              \
    }

static const DioField tile_size_fields[] =
    PAIR(INTEGER, .required = true, .min = 1, .max = DIO_MAX_IMAGE_SIDE);
static const DioField cell_size_fields[] = PAIR(NUMBER, .initial = 1, .positive = true, .max = 1e10);
static const DioField parallax_fields[] = PAIR(NUMBER, .initial = 1);
static const DioField point_fields[] = PAIR(NUMBER, FAR);
static const DioSchema tile_size_schema = SCHEMA("tile size", tile_size_fields);
static const DioSchema cell_size_schema = SCHEMA("cell size", cell_size_fields);
static const DioSchema parallax_schema = SCHEMA("parallax", parallax_fields);
static const DioSchema point_schema = SCHEMA("point", point_fields);

static const DioField box_fields[] = {
    DIO_FIELD(PixelBox, x, "x", NUMBER, "Pixels from the left edge."),
    DIO_FIELD(PixelBox, y, "y", NUMBER, "Pixels from the top edge."),
    DIO_FIELD(PixelBox, width, "width", NUMBER, "In pixels.", .required = true, .positive = true, .max = 1e6),
    DIO_FIELD(PixelBox, height, "height", NUMBER, "In pixels.", .required = true, .positive = true,
              .max = 1e6),
};
static const DioSchema box_schema = SCHEMA("pixel box", box_fields);

#define TILE(...) DIO_FIELD(DioTileRecord, __VA_ARGS__)
static const DioField tile_fields[] = {
    TILE(tile, "tile", INTEGER, "Its number, as rows give it.", .required = true, .min = 1,
         .max = DIO_TILE_NUMBER),
    TILE(image, "image", STRING, "A picture of its own."),
    TILE(crop, "crop", TABLE, "The part of its own image, or else of the tileset's, that it shows.",
         .element = &box_schema),
    TILE(color, "color", RGBA, "A flat colour that fills the cell, in place of a picture."),
    TILE(frames, "frames", NUMBERS, "The tiles that it shows in turn.", .min = 1, .max = DIO_TILE_NUMBER),
    TILE(durations, "durations", NUMBERS,
         "Seconds for each frame; the last holds for the rest. 0.1 if absent.", .positive = true, .max = 1e7),
    TILE(boxes, "boxes", TABLES, "Its solid parts, in place of the whole cell.", .element = &box_schema),
};
const DioSchema dio_tile_schema = SCHEMA("tile", tile_fields);

#define TILESET(...) DIO_FIELD(DioTilesetRecord, __VA_ARGS__)
static const DioField tileset_fields[] = {
    TILESET(name, "name", STRING, "A label."),
    TILESET(image, "image", STRING, "A PNG or JPEG, from the level's folder."),
    TILESET(tile_size, "tileSize", TABLE, "In pixels. Without it the whole image is one tile.",
            .element = &tile_size_schema),
    TILESET(margin, "margin", INTEGER, "Pixels before the first row and column.", .max = DIO_MAX_IMAGE_SIDE),
    TILESET(spacing, "spacing", INTEGER, "Pixels between tiles.", .max = DIO_MAX_IMAGE_SIDE),
    TILESET(columns, "columns", INTEGER, "Tiles in a row; as many as fit if absent.", .computed = true,
            .min = 1, .max = DIO_MAX_IMAGE_SIDE),
    TILESET(count, "count", INTEGER, "How many numbers it takes. Those past the image show nothing.",
            .computed = true, .min = 1, .max = DIO_TILE_NUMBER),
    TILESET(offset, "offset", TABLE, "Moves its tiles within their cells, in pixels to the right and down.",
            .element = &point_schema),
    TILESET(stretch, "stretch", BOOLEAN, "Its tiles fill their cells, whatever their size."),
    TILESET(color_key, "colorKey", COLOR, "A colour that stands for transparent."),
    TILESET(first, "first", INTEGER, "The number of its first tile; if absent, the next that is free.",
            .computed = true, .min = 1, .max = DIO_TILE_NUMBER),
    TILESET(tiles, "tiles", TABLES, "What is special about single tiles.", .element = &dio_tile_schema),
};
const DioSchema dio_tileset_schema = SCHEMA("tileset", tileset_fields);

static const DioField chunk_fields[] = {
    DIO_FIELD(DioChunkRecord, column, "column", NUMBER, "Cells to the right of the layer's corner.", FAR),
    DIO_FIELD(DioChunkRecord, row, "row", NUMBER, "Cells below the layer's corner.", FAR),
    DIO_FIELD(DioChunkRecord, rows, "rows", NAMES, "As a layer's.", .required = true),
    DIO_FIELD(DioChunkRecord, opacity, "opacity", NUMBER, "Multiplies the layer's.", .initial = 1, .max = 1),
};
const DioSchema dio_chunk_schema = SCHEMA("chunk", chunk_fields);

const char *const dio_tile_orders[] = {"right-down", "left-down", "right-up", "left-up", "as-listed", NULL};

#define LAYER(...) DIO_FIELD(DioTileLayerRecord, __VA_ARGS__)
static const DioField layer_fields[] = {
    LAYER(name, "name", STRING, "A label."),
    LAYER(x, "x", NUMBER, "Of its top-left corner as seen, in units.", FAR),
    LAYER(y, "y", NUMBER, "Of the same corner, also where y runs up.", FAR),
    LAYER(cell_size, "cellSize", TABLE, "In units; 1 by 1 if absent.", .element = &cell_size_schema),
    LAYER(rows, "rows", NAMES, "From the top: tile numbers with flip letters, such as \"0 12 13h\"."),
    LAYER(chunks, "chunks", TABLES, "More rows, each lot at a place of its own.",
          .element = &dio_chunk_schema),
    LAYER(legend, "legend", ANY, "Gives a tile to a character; each character of a row is then one cell."),
    LAYER(layer, "layer", INTEGER, "Its place in the order of drawing, shared with objects.", .initial = -1,
          .min = -1e9, .max = 1e9),
    LAYER(order, "order", CHOICE, "How its cells are drawn, where tiles overlap.",
          .choices = dio_tile_orders),
    LAYER(opacity, "opacity", NUMBER, "From 0 to 1.", .initial = 1, .max = 1),
    LAYER(tint, "tint", RGBA, "Multiplies its colours."),
    LAYER(visible, "visible", BOOLEAN, "A hidden layer can still be solid.", .initial = 1),
    LAYER(parallax, "parallax", TABLE, "1 moves with the world, and 0 is pinned to the screen.",
          .element = &parallax_schema),
    LAYER(parallax_origin, "parallaxOrigin", TABLE, "With the view centred here, parallax moves nothing.",
          .element = &point_schema),
    LAYER(repeat_x, "repeatX", BOOLEAN, "Its picture repeats sideways without end."),
    LAYER(repeat_y, "repeatY", BOOLEAN, "Its picture repeats up and down without end."),
    LAYER(solid, "solid", BOOLEAN, "Whether its tiles are solid. If absent, only those that have boxes are.",
          .computed = true),
};
const DioSchema dio_tile_layer_schema = SCHEMA("tile layer", layer_fields);

DioVec2 dio_read_tile_pair(const DioSchema *schema, const char *key, DioValue value, DioReporter *reporter) {
    Pair pair;
    dio_schema_read(dio_schema_field(schema, key)->element, value.node, &pair, reporter);
    return (DioVec2){pair.x.number, pair.y.number};
}

bool dio_read_pixel_box(const DioNode *table, DioBox *box, DioReporter *reporter) {
    PixelBox record;
    bool sound = dio_schema_read(&box_schema, table, &record, reporter);
    box->min = (DioVec2){record.x.number, record.y.number};
    box->max = dio_add(box->min, (DioVec2){record.width.number, record.height.number});
    return sound;
}
