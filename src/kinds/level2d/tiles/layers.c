/* Reads `tileLayers`. */
#include "kinds/level2d/tiles/map.h"
#include "kinds/level2d/tiles/merge.h"
#include "kinds/level2d/tiles/records.h"
#include "kinds/level2d/tiles/rows.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_RUN = 64, MOST_SOLIDS = 20000000 };

typedef struct Reader {
    DioTiles *tiles;
    DioTileMap *map;
    DioArena *arena;
    DioReporter *reporter;
    DioRowReader rows;
    DIO_LIST(DioTileRun) runs;
    DioBoxes solids;
    size_t tile_box_count; /* of the solids that tiles' own boxes have made */
    /* Of the layer being read: */
    DioTileLayerRecord record;
    DioTileLayer *layer;
    DioBox extent; /* in cells */
} Reader;

static void add_solid(Reader *reader, DioBox box) {
    reader->arena->failed |= !dio_boxes_add(&reader->solids, box);
}

static void add_tile_boxes(Reader *reader, const DioTileLook *look, DioTile tile, DioBox cell) {
    DioVec2 unit = reader->map->pixels_per_unit;
    DioPlace place = dio_tile_flipped(tile, dio_place_of(dio_tile_box(look, tile, cell, unit)));
    DioVec2 size = {look->frame.canvas_width, look->frame.canvas_height};
    if (size.x == 0) size = (DioVec2){reader->layer->cell.x * unit.x, reader->layer->cell.y * unit.y};
    reader->tile_box_count += look->detail->box_count;
    for (uint32_t i = 0; i < look->detail->box_count && reader->tile_box_count <= MOST_SOLIDS; i++) {
        const DioVec2 ends[] = {look->detail->boxes[i].min, look->detail->boxes[i].max};
        DioBox box = DIO_EMPTY_BOX;
        for (int end = 0; end < 2; end++)
            box = dio_box_with(box, dio_along(dio_along(place.corner, place.across, ends[end].x / size.x),
                                              place.down, ends[end].y / size.y));
        add_solid(reader, box);
    }
}

/* The frames of an animation may differ in size; a few of them are enough to tell. */
static DioBox reach_of(const Reader *reader, const DioTileLook *look, DioTile tile, DioBox cell) {
    enum { MOST_FRAMES_MEASURED = 16 };
    DioBox box = dio_tile_box(look, tile, cell, reader->map->pixels_per_unit);
    for (uint32_t i = 0; look->detail && i < look->detail->step_count && i < MOST_FRAMES_MEASURED; i++) {
        DioTileLook frame = dio_tile_look(reader->tiles->catalogue, look->detail->steps[i].number);
        box = dio_box_union(box, dio_tile_box(&frame, tile, cell, reader->map->pixels_per_unit));
    }
    return box;
}

static void add_run(Reader *reader, DioTileRun run) {
    const DioValue solid = reader->record.solid;
    for (uint32_t i = 0; i < run.count; i++) {
        DioTile tile = run.cells[i];
        if (!tile) continue;
        DioBox cell = dio_tile_cell(run.layer, run.at.x + i, run.at.y);
        DioTileLook look = dio_tile_look(reader->tiles->catalogue, tile);
        run.box = dio_box_union(run.box, reach_of(reader, &look, tile, cell));
        reader->tiles->count += reader->record.visible.flag;
        if (look.detail && look.detail->boxes) {
            if (solid.flag || !solid.given) add_tile_boxes(reader, &look, tile, cell);
        } else if (solid.flag) {
            add_solid(reader, cell);
        }
    }
    reader->tiles->bounds = dio_box_union(reader->tiles->bounds, dio_tile_map_turn(reader->map, run.box));
    DioTile *cells = reader->record.visible.flag ? DIO_NEW(reader->arena, DioTile, run.count) : NULL;
    if (!cells) return;
    run.cells = memcpy(cells, run.cells, run.count * sizeof *cells);
    run.sequence = (uint32_t)reader->runs.count;
    reader->arena->failed |= !DIO_APPEND(reader->runs, run);
}

static void read_rows(Reader *reader, DioValue rows, DioVec2 at, double opacity) {
    DioColor tint = reader->record.tint.node ? (DioColor)reader->record.tint.number : DIO_WHITE;
    tint = (tint & 0xFFFFFF) | (DioColor)lround((tint >> 24) * reader->record.opacity.number * opacity) << 24;
    for (uint32_t row = 0; row < dio_value_count(rows); row++) {
        dio_rows_read(&reader->rows, &rows.node->children[row]);
        const DioTile *cells = reader->rows.cells.items;
        size_t count = reader->rows.cells.count;
        reader->extent = dio_box_union(reader->extent, (DioBox){at, {at.x + (double)count, at.y + row + 1}});
        for (size_t begin = 0, end = 1; begin < count; begin = end++) {
            if (!cells[begin]) continue;
            for (size_t i = end; i < count && i < begin + LONGEST_RUN; i++)
                if (cells[i]) end = i + 1;
            add_run(reader, (DioTileRun){reader->layer,
                                         cells + begin,
                                         {at.x + (double)begin, at.y + row},
                                         DIO_EMPTY_BOX,
                                         (uint32_t)(end - begin),
                                         .tint = tint});
        }
    }
}

static void read_layer(Reader *reader, const DioNode *table, DioTileLayer *layer) {
    const DioSchema *schema = &dio_tile_layer_schema;
    DioTileLayerRecord *record = &reader->record;
    dio_schema_read(schema, table, record, reader->reporter);
    *layer = (DioTileLayer){
        .corner = {record->x.number, reader->map->y_up ? -record->y.number : record->y.number},
        .cell = dio_read_tile_pair(schema, "cellSize", record->cell_size, reader->reporter),
        .parallax = dio_read_tile_pair(schema, "parallax", record->parallax, reader->reporter),
        .parallax_origin =
            dio_read_tile_pair(schema, "parallaxOrigin", record->parallax_origin, reader->reporter),
        .layer = (int32_t)record->layer.number,
        .order = (int)record->order.number,
    };
    if (reader->map->y_up) layer->parallax_origin.y *= -1;
    if (!record->rows.given && !record->chunks.given)
        dio_error(reader->reporter, "missing-key", table->span, "the tile layer has no \"rows\"");
    reader->layer = layer;
    reader->extent = DIO_EMPTY_BOX;
    dio_rows_set_legend(&reader->rows, record->legend.node);
    read_rows(reader, record->rows, (DioVec2){0, 0}, 1);
    for (uint32_t i = 0; i < dio_value_count(record->chunks); i++) {
        DioChunkRecord chunk;
        dio_schema_read(&dio_chunk_schema, &record->chunks.node->children[i], &chunk, reader->reporter);
        read_rows(reader, chunk.rows, (DioVec2){chunk.column.number, chunk.row.number}, chunk.opacity.number);
    }
    DioVec2 cells = dio_sub(reader->extent.max, reader->extent.min);
    if (record->repeat_x.flag) layer->period.x = cells.x * layer->cell.x;
    if (record->repeat_y.flag) layer->period.y = cells.y * layer->cell.y;
}

static void keep_results(Reader *reader) {
    dio_boxes_merge(&reader->solids);
    DioBox *solids = DIO_NEW(reader->arena, DioBox, reader->solids.count);
    DioTileRun *runs = DIO_NEW(reader->arena, DioTileRun, reader->runs.count);
    if (!solids || !runs) return;
    for (size_t i = 0; i < reader->solids.count; i++)
        solids[i] = dio_tile_map_turn(reader->map, reader->solids.items[i]);
    for (size_t i = 0; i < reader->runs.count; i++) runs[i] = reader->runs.items[i];
    reader->tiles->solids = solids;
    reader->tiles->solid_count = reader->solids.count;
    reader->arena->failed |= !dio_tile_map_index(reader->map, runs, reader->runs.count, reader->arena);
    if (!reader->arena->failed) reader->tiles->map = reader->map;
}

bool dio_tiles_read(DioTiles *tiles, const DioTileSource *source) {
    size_t errors = source->reporter->error_count;
    uint32_t count = source->layers ? source->layers->count : 0;
    DioArena *arena = source->store->arena;
    *tiles = (DioTiles){.bounds = DIO_EMPTY_BOX, .catalogue = dio_tile_catalogue_read(source)};
    DioTileMap *map = DIO_NEW(arena, DioTileMap, 1);
    DioTileLayer *layers = DIO_NEW(arena, DioTileLayer, count);
    if (!tiles->catalogue || !map || !layers) return false;
    *map = (DioTileMap){.pixels_per_unit = source->pixels_per_unit, .y_up = source->y_up};
    Reader reader = {tiles, map, arena, source->reporter, .rows = {tiles->catalogue, source->reporter}};
    for (uint32_t i = 0; i < count; i++) {
        bool was_within = reader.tile_box_count <= MOST_SOLIDS;
        read_layer(&reader, &source->layers->children[i], &layers[i]);
        if (was_within && reader.tile_box_count > MOST_SOLIDS)
            dio_error(reader.reporter, "limit", source->layers->children[i].span,
                      "the tiles have more solid boxes than the limit, %d", MOST_SOLIDS);
    }
    arena->failed |= reader.rows.failed;
    if (!arena->failed && source->reporter->error_count == errors) keep_results(&reader);
    dio_rows_release(&reader.rows);
    free(reader.runs.items);
    free(reader.solids.items);
    return tiles->map != NULL;
}
