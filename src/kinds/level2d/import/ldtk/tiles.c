/* The tiles of an LDtk layer. Those that share a cell go into layers of their own, one above another. */
#include "kinds/level2d/import/ldtk/ldtk.h"
#include "kinds/level2d/tiles/records.h"

#include <stdlib.h>

typedef struct Placed {
    DioVec2 at; /* in cells */
    DioTile tile;
    uint32_t index, depth;
    double opacity;
} Placed;

typedef struct Reader {
    DioDraft *draft;
    DioPart instance;
    DioDraftLayer layer;
    const DioDraftTileset *set;
    DIO_LIST(Placed) tiles;
} Reader;

static DioDraftTileset *open_tileset(DioLdtk *ldtk, DioLdtkDefinition *definition) {
    if (definition->tileset) return definition->tileset;
    DioPart part = definition->part;
    DioDraftTileset set = {dio_part_text(part, "identifier"), dio_ldtk_image(ldtk, definition)};
    set.tile_size.x = set.tile_size.y = dio_part_needed_number(part, "tileGridSize", DIO_LDTK_GRID);
    set.margin = dio_part_number(part, "padding", DIO_WHOLE(0, DIO_MAX_IMAGE_SIDE), 0);
    set.spacing = dio_part_number(part, "spacing", DIO_WHOLE(0, DIO_MAX_IMAGE_SIDE), 0);
    DioVec2 size =
        set.image ? set.image->size : dio_part_point(part, "pxWid", "pxHei", DIO_WHOLE(0, DIO_PIXELS.max), 0);
    /* LDtk also uses the tiles that the image's edge cuts short. */
    double step = set.tile_size.x + set.spacing;
    set.columns = dio_clamp(ceil((size.x - set.margin) / step), 1, DIO_MAX_IMAGE_SIDE);
    set.count =
        (uint32_t)(set.columns * dio_clamp(ceil((size.y - set.margin) / step), 1, DIO_MAX_IMAGE_SIDE));
    return definition->tileset = dio_draft_tileset(ldtk->draft, part, set);
}

static void read_tile(Reader *reader, DioPart part) {
    const DioDraftTileset *set = reader->set;
    double at[2];
    double source[2];
    if (!dio_part_need(part, "px") || !dio_part_numbers(part, "px", DIO_PIXELS, at, 2) ||
        !dio_part_need(part, "src") || !dio_part_numbers(part, "src", DIO_PIXELS, source, 2))
        return;
    double column = (source[0] - set->margin) / (set->tile_size.x + set->spacing);
    double row = (source[1] - set->margin) / (set->tile_size.y + set->spacing);
    if (column < 0 || row < 0 || column != floor(column) || row != floor(row) || column >= set->columns ||
        row * set->columns >= set->count) {
        dio_draft_note(reader->draft, dio_part_value(part, "src"),
                       "a tile that is not in its tileset's image is left out");
        return;
    }
    unsigned flips = (unsigned)dio_part_number(part, "f", DIO_WHOLE(0, 3), 0);
    DioTile tile = set->first + (DioTile)(row * set->columns + column);
    tile |= (flips & 1 ? DIO_TILE_MIRRORED : 0) | (flips & 2 ? DIO_TILE_UPSIDE_DOWN : 0);
    DIO_DRAFT_ADD(reader->draft, reader->tiles,
                  (Placed){{at[0] / reader->layer.cell.x, at[1] / reader->layer.cell.y},
                           tile,
                           (uint32_t)reader->tiles.count,
                           0,
                           dio_part_number(part, "a", DIO_FRACTION, 1)});
}

static void add_alone(Reader *reader, const Placed *placed) {
    DioTile *cell = DIO_NEW(&reader->draft->arena, DioTile, 1);
    if (cell) *cell = placed->tile;
    DIO_DRAFT_ADD(reader->draft, reader->draft->chunks,
                  (DioDraftChunk){placed->at, 1, 1, cell, placed->opacity});
}

/* These share no cell. A grid holds the opaque ones, unless it would be nearly all empty. */
static void add_layer(Reader *reader, const Placed *tiles, size_t count) {
    enum { CELLS_FOR_A_TILE = 64 };
    DioDraft *draft = reader->draft;
    reader->layer.first_chunk = draft->chunks.count;
    DioBox box = {{0, 0}, {0, 0}};
    double opaque = 0;
    for (size_t i = 0; i < count; i++) {
        if (tiles[i].opacity == 1) box = dio_box_with(box, tiles[i].at);
        opaque += tiles[i].opacity == 1;
    }
    DioVec2 size = {box.max.x - box.min.x + 1, box.max.y - box.min.y + 1};
    DioTile *cells = size.x * size.y <= opaque * CELLS_FOR_A_TILE
                         ? dio_draft_cells(draft, reader->instance, size.x, size.y)
                         : NULL;
    if (cells)
        DIO_DRAFT_ADD(draft, draft->chunks,
                      (DioDraftChunk){box.min, (uint32_t)size.x, (uint32_t)size.y, cells, 1});
    for (const Placed *placed = tiles; placed < tiles + count; placed++) {
        if (cells && placed->opacity == 1) {
            cells[(size_t)((placed->at.y - box.min.y) * size.x + placed->at.x - box.min.x)] = placed->tile;
        } else {
            add_alone(reader, placed);
        }
    }
    dio_draft_add_layer(draft, reader->layer);
}

static int compare_placed(const void *first, const void *second) {
    const Placed *a = first;
    const Placed *b = second;
    if (a->depth != b->depth) return a->depth < b->depth ? -1 : 1;
    if (a->at.y != b->at.y) return a->at.y < b->at.y ? -1 : 1;
    if (a->at.x != b->at.x) return a->at.x < b->at.x ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static void add_stacked(Reader *reader, size_t count) {
    Placed *tiles = reader->tiles.items;
    qsort(tiles, count, sizeof *tiles, compare_placed);
    for (size_t i = 1; i < count; i++)
        if (tiles[i].at.x == tiles[i - 1].at.x && tiles[i].at.y == tiles[i - 1].at.y)
            tiles[i].depth = tiles[i - 1].depth + 1;
    qsort(tiles, count, sizeof *tiles, compare_placed);
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && tiles[end].depth == tiles[begin].depth) end++;
        add_layer(reader, tiles + begin, end - begin);
    }
}

static bool is_on_grid(DioVec2 at) {
    return at.x == floor(at.x) && at.y == floor(at.y);
}

/* From the first tile that reaches into other cells, they can overlap in any way, and keep their order. */
static void add_as_listed(Reader *reader, size_t first) {
    reader->layer.first_chunk = reader->draft->chunks.count;
    reader->layer.order = DIO_ORDER_LISTED;
    for (size_t i = first; i < reader->tiles.count; i++) add_alone(reader, &reader->tiles.items[i]);
    dio_draft_add_layer(reader->draft, reader->layer);
}

void dio_ldtk_read_tiles(DioLdtk *ldtk, DioPart instance, DioPart definition, DioDraftLayer layer) {
    DioParts lists[] = {dio_parts(instance, "autoLayerTiles", NULL), dio_parts(instance, "gridTiles", NULL)};
    if (!(lists[0].list.node && lists[0].list.node->count) &&
        !(lists[1].list.node && lists[1].list.node->count))
        return;
    if (!dio_part_has(instance, "__tilesetDefUid"))
        dio_draft_note(ldtk->draft, instance, "the tiles of a layer that has no tileset are left out");
    DioLdtkDefinition *tileset = dio_ldtk_definition(ldtk, "tilesets", instance, "__tilesetDefUid");
    Reader reader = {ldtk->draft, instance, layer, tileset ? open_tileset(ldtk, tileset) : NULL};
    if (!reader.set) return;
    /* A tile of another size than the cell meets it at the layer's pivot; ours meet at the bottom left. */
    DioVec2 pivot = dio_part_point(definition, "tilePivotX", "tilePivotY", DIO_FRACTION, 0);
    double slack = layer.cell.x - reader.set->tile_size.x;
    reader.layer.style.offset =
        dio_add(layer.style.offset, (DioVec2){pivot.x * slack, (pivot.y - 1) * slack});
    for (size_t i = 0; i < DIO_COUNT(lists); i++)
        for (DioPart part; dio_parts_next(&lists[i], &part);) read_tile(&reader, part);
    size_t tidy = 0;
    while (slack >= 0 && tidy < reader.tiles.count && is_on_grid(reader.tiles.items[tidy].at)) tidy++;
    if (tidy) add_stacked(&reader, tidy);
    if (tidy < reader.tiles.count) add_as_listed(&reader, tidy);
    free(reader.tiles.items);
}
