/* Writes `tilesets` and `tileLayers`, leaving out whatever has its default. */
#include "kinds/level2d/import/writer.h"
#include "kinds/level2d/tiles/records.h"
#include "kinds/level2d/tiles/rows.h"

#define LEGEND "#+=*%@&$abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

enum { MOST_ALIGNED_CELLS = 1 << 20 }; /* nobody reads a larger grid, and spaces would only fill the file */

static const char *keep(DioArena *arena, DioText *text) {
    arena->failed |= text->failed;
    const char *kept = dio_arena_string(arena, text->bytes, text->length);
    dio_text_release(text);
    return kept;
}

DioNode dio_tile_node(DioArena *arena, const char *key, DioTile tile) {
    if (tile <= DIO_TILE_NUMBER) return (DioNode){DIO_NODE_INTEGER, .key = key, .number = tile};
    DioText text = {0};
    dio_tile_write(tile, &text);
    return (DioNode){DIO_NODE_STRING, .key = key, .text = keep(arena, &text)};
}

static void write_unless(DioTree *tree, const char *key, double number, double usual) {
    if (number != usual) dio_tree_number(tree, key, number);
}

static void write_pair_unless(DioTree *tree, const char *key, DioVec2 pair, double usual) {
    if (pair.x != usual || pair.y != usual) dio_write_pair(tree, key, pair);
}

static void write_numbers(DioTree *tree, const char *key, const double *numbers, uint32_t count) {
    dio_tree_open_array(tree, key);
    for (uint32_t i = 0; i < count; i++) dio_tree_number(tree, NULL, numbers[i]);
    dio_tree_close(tree);
}

static void write_box(DioTree *tree, const char *key, DioBox box) {
    dio_tree_open_table(tree, key);
    write_unless(tree, "x", box.min.x, 0);
    write_unless(tree, "y", box.min.y, 0);
    dio_tree_number(tree, "width", box.max.x - box.min.x);
    dio_tree_number(tree, "height", box.max.y - box.min.y);
    dio_tree_close(tree);
}

static void write_tile(DioTree *tree, const DioDraftTile *tile) {
    dio_tree_open_table(tree, NULL);
    dio_tree_number(tree, "tile", tile->number);
    if (tile->image) dio_tree_string(tree, "image", tile->image->name);
    if (tile->crop.max.x > 0) write_box(tree, "crop", tile->crop);
    if (tile->color) dio_write_color(tree, "color", tile->color);
    if (tile->frame_count) write_numbers(tree, "frames", tile->frames, tile->frame_count);
    if (tile->frame_count) write_numbers(tree, "durations", tile->durations, tile->frame_count);
    if (tile->box_count) dio_tree_open_array(tree, "boxes");
    for (uint32_t i = 0; i < tile->box_count; i++) write_box(tree, NULL, tile->boxes[i]);
    if (tile->box_count) dio_tree_close(tree);
    dio_tree_close(tree);
}

static void write_tileset(DioTree *tree, const DioDraftTileset *set) {
    dio_tree_open_table(tree, NULL);
    if (set->name) dio_tree_string(tree, "name", set->name);
    dio_tree_number(tree, "first", set->first);
    if (set->image) dio_tree_string(tree, "image", set->image->name);
    write_pair_unless(tree, "tileSize", set->tile_size, 0);
    write_unless(tree, "margin", set->margin, 0);
    write_unless(tree, "spacing", set->spacing, 0);
    write_unless(tree, "columns", set->columns, 0);
    if (!set->image || set->columns != 0) dio_tree_number(tree, "count", set->count);
    write_pair_unless(tree, "offset", set->offset, 0);
    if (set->stretch) dio_tree_boolean(tree, "stretch", true);
    if (set->key)
        dio_tree_string(tree, "colorKey",
                        dio_arena_print(tree->arena, "#%02x%02x%02x", set->key & 255, set->key >> 8 & 255,
                                        set->key >> 16 & 255));
    if (set->tiles.count) dio_tree_open_array(tree, "tiles");
    for (size_t i = 0; i < set->tiles.count; i++) write_tile(tree, &set->tiles.items[i]);
    if (set->tiles.count) dio_tree_close(tree);
    dio_tree_close(tree);
}

static size_t length_of(DioTile tile) {
    size_t length = 1 + (size_t)__builtin_popcount(tile & ~DIO_TILE_NUMBER);
    for (tile &= DIO_TILE_NUMBER; tile >= 10; tile /= 10) length++;
    return length;
}

static const char *row_text(DioArena *arena, const DioTile *cells, size_t count, size_t width,
                            const DioDraftTileset *legend) {
    DioText text = {0};
    while (count && !legend && !cells[count - 1]) count--;
    for (size_t i = 0; i < count; i++) {
        size_t length = length_of(cells[i]);
        if (!legend) dio_text_add(&text, "             ", (i > 0) + (width > length ? width - length : 0));
        if (cells[i] && !legend) {
            dio_tile_write(cells[i], &text);
        } else {
            dio_text_add(&text, cells[i] && legend ? &LEGEND[cells[i] - legend->first] : ".", 1);
        }
    }
    return keep(arena, &text);
}

static size_t rows_used(const DioDraftChunk *chunk) {
    size_t count = (size_t)chunk->width * chunk->height;
    while (count && !chunk->cells[count - 1]) count--;
    return (count + chunk->width - 1) / chunk->width;
}

static void write_rows(DioTree *tree, const DioDraftChunk *chunk, const DioDraftTileset *legend) {
    size_t rows = rows_used(chunk);
    size_t width = 0;
    for (size_t i = 0; rows * chunk->width <= MOST_ALIGNED_CELLS && i < rows * chunk->width; i++)
        if (length_of(chunk->cells[i]) > width) width = length_of(chunk->cells[i]);
    dio_tree_open_array(tree, "rows");
    for (size_t row = 0; row < rows; row++)
        dio_tree_string(
            tree, NULL,
            row_text(tree->arena, chunk->cells + row * chunk->width, chunk->width, width, legend));
    dio_tree_close(tree);
}

static void write_cells(DioWriter *writer, const DioDraftLayer *layer) {
    DioTree *tree = &writer->tree;
    const DioDraftTileset *legend =
        layer->legend && layer->legend->tiles.count < sizeof LEGEND ? layer->legend : NULL;
    if (legend) dio_tree_open_table(tree, "legend");
    for (size_t i = 0; legend && i < legend->tiles.count; i++)
        dio_tree_number(tree, dio_arena_string(tree->arena, &LEGEND[i], 1), legend->tiles.items[i].number);
    if (legend) dio_tree_close(tree);
    const DioDraftChunk *chunks =
        layer->chunk_count ? &writer->draft->chunks.items[layer->first_chunk] : NULL;
    if (layer->chunk_count == 1 && chunks->at.x == 0 && chunks->at.y == 0 && chunks->opacity == 1) {
        write_rows(tree, chunks, legend);
        return;
    }
    dio_tree_open_array(tree, "chunks");
    for (size_t i = 0; i < layer->chunk_count; i++) {
        if (!rows_used(&chunks[i])) continue;
        dio_tree_open_table(tree, NULL);
        dio_tree_number(tree, "column", chunks[i].at.x);
        dio_tree_number(tree, "row", chunks[i].at.y);
        write_unless(tree, "opacity", chunks[i].opacity, 1);
        write_rows(tree, &chunks[i], legend);
        dio_tree_close(tree);
    }
    dio_tree_close(tree);
}

static void write_layer(DioWriter *writer, const DioDraftLayer *layer) {
    DioTree *tree = &writer->tree;
    const DioDraft *draft = writer->draft;
    const DioDraftStyle *style = &layer->style;
    DioVec2 corner = dio_writer_point(writer, style->offset);
    dio_tree_open_table(tree, NULL);
    if (layer->name) dio_tree_string(tree, "name", layer->name);
    dio_tree_number(tree, "layer", layer->layer + writer->layer_shift);
    write_unless(tree, "x", corner.x, 0);
    write_unless(tree, "y", corner.y, 0);
    write_pair_unless(tree, "cellSize",
                      (DioVec2){layer->cell.x / draft->unit.x, layer->cell.y / draft->unit.y}, 1);
    if (layer->order) dio_tree_string(tree, "order", dio_tile_orders[layer->order]);
    write_unless(tree, "opacity", style->opacity, 1);
    if (style->tint != DIO_WHITE) dio_write_color(tree, "tint", style->tint);
    if (style->hidden) dio_tree_boolean(tree, "visible", false);
    write_pair_unless(tree, "parallax", style->parallax, 1);
    if (style->parallax.x != 1 || style->parallax.y != 1)
        write_pair_unless(tree, "parallaxOrigin", dio_writer_point(writer, draft->parallax_origin), 0);
    if (layer->repeat_x) dio_tree_boolean(tree, "repeatX", true);
    if (layer->repeat_y) dio_tree_boolean(tree, "repeatY", true);
    if (style->solid || style->passable) dio_tree_boolean(tree, "solid", style->solid);
    write_cells(writer, layer);
    dio_tree_close(tree);
}

void dio_write_tiles(DioWriter *writer) {
    DioTree *tree = &writer->tree;
    const DioDraft *draft = writer->draft;
    if (draft->tilesets.count) dio_tree_open_array(tree, "tilesets");
    for (size_t i = 0; i < draft->tilesets.count; i++) write_tileset(tree, draft->tilesets.items[i]);
    if (draft->tilesets.count) dio_tree_close(tree);
    if (draft->layers.count) dio_tree_open_array(tree, "tileLayers");
    for (size_t i = 0; i < draft->layers.count; i++) write_layer(writer, &draft->layers.items[i]);
    if (draft->layers.count) dio_tree_close(tree);
}
