/* An IntGrid becomes a layer of flat colours, hidden where tiles dress it. Its walls are solid, and a value
 * that is named as a category also becomes objects. */
#include "kinds/level2d/import/categories.h"
#include "kinds/level2d/import/ldtk/ldtk.h"
#include "kinds/level2d/import/shape.h"
#include "kinds/level2d/tiles/merge.h"

#include <stdlib.h>

#define UNKNOWN_COLOR DIO_RGBA(128, 128, 128, 255)

typedef struct Value {
    double number;
    DioPart part;
    const char *name;
    DioTile tile; /* 0 until a cell has it */
    bool makes_objects;
    DioBoxes boxes;
} Value;

typedef struct Grid {
    DioDraft *draft;
    DioDraftLayer layer;
    DioDraftTileset *set;
    DIO_LIST(Value) values; /* by number */
} Grid;

static int compare_values(const void *first, const void *second) {
    const Value *a = first;
    const Value *b = second;
    return (a->number > b->number) - (a->number < b->number);
}

static void read_values(Grid *grid, DioPart definition) {
    DioPart part;
    for (DioParts parts = dio_parts(definition, "intGridValues", NULL); dio_parts_next(&parts, &part);)
        DIO_DRAFT_ADD(grid->draft, grid->values,
                      (Value){dio_part_number(part, "value", DIO_WHOLE(0, INT32_MAX), parts.next), part,
                              dio_part_text(part, "identifier")});
    if (grid->values.count) qsort(grid->values.items, grid->values.count, sizeof(Value), compare_values);
}

static void take_into_use(Grid *grid, Value *value) {
    DioDraft *draft = grid->draft;
    value->tile = grid->set->first + (DioTile)grid->set->tiles.count;
    DioDraftTile tile = {value->tile,
                         .color = dio_part_color(value->part, "color", UNKNOWN_COLOR) | DIO_BLACK};
    value->makes_objects = !dio_names_wall(value->name) && dio_any_category(value->name);
    bool solid = dio_names_wall(value->name) || (dio_names_wall(grid->layer.name) && !value->makes_objects &&
                                                 !dio_names_passage(value->name));
    DioBox *box = solid ? DIO_NEW(&draft->arena, DioBox, 1) : NULL;
    if (box) box->max = grid->layer.cell;
    tile.boxes = box;
    tile.box_count = box != NULL;
    DIO_DRAFT_ADD(draft, grid->set->tiles, tile);
    if (solid || value->makes_objects) return;
    dio_draft_note(
        draft, value->part,
        "the IntGrid value %.0f%s%.60s%s is named as neither a wall nor a category, so it is not solid",
        value->number, value->name ? ", \"" : "", value->name ? value->name : "", value->name ? "\"," : "");
}

static DioTile read_cell(Grid *grid, DioPart part, size_t column, size_t row) {
    Value wanted = {0};
    if (!dio_part_as_number(part, "intGridCsv", DIO_WHOLE(0, INT32_MAX), &wanted.number) ||
        wanted.number == 0)
        return 0;
    Value *value = grid->values.count ? bsearch(&wanted, grid->values.items, grid->values.count,
                                                sizeof wanted, compare_values)
                                      : NULL;
    if (!value) {
        dio_draft_note(grid->draft, part, "an IntGrid value that its layer does not define is left out");
        return 0;
    }
    if (!value->tile) take_into_use(grid, value);
    DioVec2 corner =
        dio_along(grid->layer.style.offset, (DioVec2){(double)column, (double)row}, grid->layer.cell.x);
    if (value->makes_objects)
        grid->draft->arena.failed |=
            !dio_boxes_add(&value->boxes, (DioBox){corner, dio_add(corner, grid->layer.cell)});
    return value->tile;
}

static void add_object(Grid *grid, const Value *value, DioBox box) {
    DioDraftObject object = {value->part, .labels = {value->name}, .layer = grid->layer.layer, .opacity = 1};
    dio_draft_make_box(&object, box);
    DIO_DRAFT_ADD(grid->draft, grid->draft->objects, object);
}

/* A row of coins is many coins, and a row of spikes one hazard. */
static void add_objects(Grid *grid, Value *value) {
    double side = grid->layer.cell.x;
    bool merges = dio_category_is_area(dio_any_category(value->name));
    if (merges) dio_boxes_merge(&value->boxes);
    for (const DioBox *box = value->boxes.items; box < value->boxes.items + value->boxes.count; box++) {
        if (merges) add_object(grid, value, *box);
        for (long i = 0; !merges && i < lround((box->max.x - box->min.x) / side); i++) {
            double left = box->min.x + (double)i * side;
            add_object(grid, value, (DioBox){{left, box->min.y}, {left + side, box->max.y}});
        }
    }
}

static void read_cells(Grid *grid, DioPart instance, DioPart list) {
    DioDraft *draft = grid->draft;
    double width = dio_part_needed_number(instance, "__cWid", DIO_WHOLE(1, DIO_PIXELS.max));
    double height = dio_part_needed_number(instance, "__cHei", DIO_WHOLE(1, DIO_PIXELS.max));
    if (width * height != list.node->count) {
        DIO_PART_ERROR(list, "bad-data", "the grid holds %u cells, but %.0f by %.0f needs %.0f",
                       list.node->count, width, height, width * height);
        return;
    }
    DioTile *cells = dio_draft_cells(draft, list, width, height);
    grid->set = dio_draft_tileset(draft, list,
                                  (DioDraftTileset){grid->layer.name, .count = (uint32_t)grid->values.count});
    if (!cells || !grid->set) return;
    for (size_t i = 0; i < list.node->count; i++)
        cells[i] = read_cell(grid, (DioPart){list.file, &list.node->children[i]}, i % (size_t)width,
                             i / (size_t)width);
    grid->layer.first_chunk = draft->chunks.count;
    grid->layer.legend = grid->set;
    DIO_DRAFT_ADD(draft, draft->chunks, (DioDraftChunk){{0, 0}, (uint32_t)width, (uint32_t)height, cells, 1});
    dio_draft_add_layer(draft, grid->layer);
}

void dio_ldtk_read_grid(DioLdtk *ldtk, DioPart instance, DioPart definition, DioDraftLayer layer) {
    DioPart list = dio_parts(instance, "intGridCsv", NULL).list;
    const DioNode *old = dio_part_value(instance, "intGrid").node;
    if (!list.node && old && old->count)
        dio_draft_note(ldtk->draft, instance,
                       "an IntGrid from before LDtk 0.8 is left out; save the project again");
    if (!list.node || !list.node->count) return;
    const DioNode *tiles = dio_part_value(instance, "autoLayerTiles").node;

    Grid grid = {ldtk->draft, layer};
    grid.layer.style.hidden |= tiles && tiles->count;
    read_values(&grid, definition);
    if (dio_draft_details(ldtk->draft, instance, grid.values.count, 0)) read_cells(&grid, instance, list);
    for (size_t i = 0; i < grid.values.count; i++) {
        if (grid.values.items[i].boxes.count) add_objects(&grid, &grid.values.items[i]);
        free(grid.values.items[i].boxes.items);
    }
    free(grid.values.items);
}
