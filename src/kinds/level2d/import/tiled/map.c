/* A Tiled map and its tree of layers. */
#include "base/limits.h"
#include "kinds/level2d/import/tiled/tiled.h"
#include "kinds/level2d/tiles/records.h"

#include <stdlib.h>
#include <string.h>

static DioDraftStyle read_style(DioDraft *draft, DioPart layer, DioDraftStyle style) {
    const DioRange factor = {-DIO_LARGEST_NUMBER, DIO_LARGEST_NUMBER};
    DioVec2 parallax = dio_part_point(layer, "parallaxx", "parallaxy", factor, 1);
    style.parallax.x = dio_clamp(style.parallax.x * parallax.x, factor.min, factor.max);
    style.parallax.y = dio_clamp(style.parallax.y * parallax.y, factor.min, factor.max);
    style.offset = dio_add(style.offset, dio_part_point(layer, "offsetx", "offsety", DIO_PIXELS, 0));
    style.opacity *= dio_part_number(layer, "opacity", DIO_FRACTION, 1);
    const char *tint = dio_part_text(layer, "tintcolor");
    if (tint && *tint != '#') {
        dio_draft_note(draft, dio_part_value(layer, "tintcolor"),
                       "a tint that does not start with # is ignored, as it is by Tiled");
    } else {
        style.tint = dio_color_product(style.tint, dio_part_color(layer, "tintcolor", DIO_WHITE));
    }
    style.hidden |= !dio_part_flag(layer, "visible", true);
    const char *mode = dio_part_text(layer, "mode");
    if (mode && strcmp(mode, "normal") != 0)
        dio_draft_note(draft, dio_part_value(layer, "mode"), "a layer's blend mode is left out");
    DioDraftProperties properties = dio_tiled_properties(draft, layer);
    for (uint32_t i = 0; i < properties.count; i++) {
        if (dio_tiled_solidity(&properties.items[i], &style.solid)) {
            style.passable = !style.solid;
        } else {
            dio_draft_note(draft, properties.items[i].origin,
                           "a layer's properties are left out, but for \"solid\"");
        }
    }
    return style;
}

static void read_image_layer(DioDraft *draft, DioPart part, DioDraftLayer layer) {
    DioDraftTileset set = {layer.name};
    set.image = dio_tiled_image(draft, part, &set.key);
    if (!set.image) return;
    layer.cell = set.image->size;
    layer.style.offset = dio_add(layer.style.offset, dio_part_point(part, "x", "y", DIO_PIXELS, 0));
    layer.style.solid = layer.style.passable = false;
    layer.repeat_x = dio_part_flag(part, "repeatx", false);
    layer.repeat_y = dio_part_flag(part, "repeaty", false);
    dio_draft_add_backdrop(draft, part, layer, set, (DioBox){0});
}

enum { TILES, OBJECTS, IMAGE, GROUP, OTHER };

static int type_of(DioPart layer) {
    static const char *const elements[] = {"layer", "objectgroup", "imagelayer", "group"};
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    int type = 0;
    if (layer.file->xml) {
        while (type < OTHER && strcmp(elements[type], layer.node->key) != 0) type++;
        return type;
    }
    size_t errors = layer.file->reporter.error_count;
    if (dio_part_need(layer, "type")) type = dio_part_choice(layer, "type", types);
    return layer.file->reporter.error_count == errors ? type : OTHER;
}

static void read_layers(DioTiled *tiled, DioPart owner, DioDraftStyle inherited) {
    DioDraft *draft = tiled->draft;
    DioPart part;
    for (DioParts parts = dio_parts(owner, "layers", NULL); dio_parts_next(&parts, &part);) {
        int type = type_of(part);
        if (type == OTHER) continue;
        DioDraftLayer layer = {dio_part_text(part, "name"), read_style(draft, part, inherited), draft->unit,
                               draft->layer_count};
        draft->layer_count += type != GROUP;
        if (type == GROUP) {
            read_layers(tiled, part, layer.style);
        } else if (type == IMAGE) {
            read_image_layer(draft, part, layer);
        } else if (type == OBJECTS) {
            DioDraftObject base = {
                .labels = {[DIO_LABEL_LAYER_CLASS] = dio_part_text(part, "class"), layer.name},
                .layer = layer.layer};
            dio_tiled_read_objects(tiled, part, &base, &layer.style);
        } else {
            layer.order = tiled->order;
            layer.first_chunk = draft->chunks.count;
            dio_tiled_read_cells(tiled, part, &layer);
            dio_draft_add_layer(draft, layer);
        }
    }
}

static bool is_orthogonal(DioPart map) {
    const char *orientation = dio_part_text(map, "orientation");
    if (!orientation || strcmp(orientation, "orthogonal") == 0) return true;
    DIO_PART_ERROR(dio_part_value(map, "orientation"), "unsupported",
                   "%s maps are not supported, only orthogonal ones", orientation);
    return false;
}

/* Tiled measures an infinite map in blocks of its own, whatever size of chunk it saves. */
static DioBox painted_blocks(const DioDraft *draft) {
    const double side = 16;
    DioBox box = DIO_EMPTY_BOX;
    for (size_t i = 0; i < draft->layers.count; i++) {
        const DioDraftLayer *layer = &draft->layers.items[i];
        for (size_t j = 0; !layer->is_backdrop && j < layer->chunk_count; j++) {
            const DioDraftChunk *chunk = &draft->chunks.items[layer->first_chunk + j];
            for (size_t y = 0; y < chunk->height; y++)
                for (size_t x = 0; x < chunk->width; x++)
                    if (chunk->cells[y * chunk->width + x])
                        box = dio_box_with(box, dio_add(chunk->at, (DioVec2){(double)x, (double)y}));
        }
    }
    return (DioBox){{floor(box.min.x / side) * side, floor(box.min.y / side) * side},
                    {(floor(box.max.x / side) + 1) * side, (floor(box.max.y / side) + 1) * side}};
}

/* An infinite map is as large as its tiles, or without any, as its objects. */
static DioBox extent_of(const DioTiled *tiled, DioVec2 size) {
    const DioDraft *draft = tiled->draft;
    DioBox cells = tiled->infinite ? painted_blocks(draft) : (DioBox){.max = size};
    if (cells.min.x < cells.max.x && cells.min.y < cells.max.y)
        return (DioBox){{cells.min.x * draft->unit.x, cells.min.y * draft->unit.y},
                        {cells.max.x * draft->unit.x, cells.max.y * draft->unit.y}};
    DioBox extent = {.max = {dio_max(size.x, 1) * draft->unit.x, dio_max(size.y, 1) * draft->unit.y}};
    for (size_t i = 0; i < draft->objects.count; i++)
        extent = dio_box_union(extent, dio_draft_bounds(&draft->objects.items[i]));
    return extent;
}

void dio_read_tiled(DioDraft *draft, DioPart map) {
    if (!dio_tiled_is(map, "map") || !is_orthogonal(map)) return;
    DioTiled tiled = {draft};
    tiled.infinite = dio_part_flag(map, "infinite", false);
    tiled.order = dio_part_choice(map, "renderorder", dio_tile_orders);
    draft->origin = map;
    draft->unit.x = dio_part_needed_number(map, "tilewidth", DIO_WHOLE(1, DIO_MAX_IMAGE_SIDE));
    draft->unit.y = dio_part_needed_number(map, "tileheight", DIO_WHOLE(1, DIO_MAX_IMAGE_SIDE));
    draft->background = dio_part_color(map, "backgroundcolor", 0);
    draft->parallax_origin = dio_part_point(map, "parallaxoriginx", "parallaxoriginy", DIO_PIXELS, 0);
    DioVec2 size = {dio_part_needed_number(map, "width", DIO_WHOLE(!tiled.infinite, INT32_MAX))};
    size.y = dio_part_needed_number(map, "height", DIO_WHOLE(!tiled.infinite, INT32_MAX));
    dio_draft_take_game(draft, dio_tiled_properties(draft, map));
    tiled.gids = dio_tiled_read_tilesets(&tiled, map);
    read_layers(&tiled, map, DIO_PLAIN_STYLE);
    draft->extent = extent_of(&tiled, size);
    free(tiled.tilesets.items);
    free(tiled.templates.items);
    dio_names_release(&tiled.tileset_of_path);
    dio_names_release(&tiled.template_of_path);
}
