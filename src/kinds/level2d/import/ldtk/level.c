/* One LDtk level, and the definitions that it refers to. */
#include "kinds/level2d/import/ldtk/ldtk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void index_definitions(DioLdtk *ldtk, const char *kind) {
    DioDraft *draft = ldtk->draft;
    DioPart part;
    for (DioParts parts = dio_parts(dio_part_table(ldtk->project, "defs"), kind, NULL);
         dio_parts_next(&parts, &part);) {
        const char *key = dio_arena_print(&draft->arena, "%s %d", kind,
                                          (int)dio_part_needed_number(part, "uid", DIO_LDTK_UID));
        draft->arena.failed |=
            !key || !DIO_APPEND(ldtk->definitions, (DioLdtkDefinition){part}) ||
            !dio_names_set(&ldtk->definition_of_key, key, (int32_t)ldtk->definitions.count - 1);
    }
}

static DioLdtkDefinition *find_definition(const DioLdtk *ldtk, const char *kind, double uid) {
    char name[32];
    snprintf(name, sizeof name, "%s %d", kind, (int)uid);
    int32_t index = dio_names_find(&ldtk->definition_of_key, name);
    return index == DIO_NONE ? NULL : &ldtk->definitions.items[index];
}

static void mark_dressed_grids(DioLdtk *ldtk) {
    for (size_t i = 0; i < ldtk->definitions.count; i++) {
        double uid =
            dio_part_number(ldtk->definitions.items[i].part, "autoSourceLayerDefUid", DIO_LDTK_UID, -1);
        DioLdtkDefinition *source = find_definition(ldtk, "layers", uid);
        if (source) source->dressed = true;
    }
}

DioLdtkDefinition *dio_ldtk_definition(DioLdtk *ldtk, const char *kind, DioPart owner, const char *key) {
    DioPart value = dio_part_value(owner, key);
    double uid = 0;
    if (!value.node || !dio_part_as_number(value, key, DIO_LDTK_UID, &uid)) return NULL;
    DioLdtkDefinition *found = find_definition(ldtk, kind, uid);
    if (!found)
        DIO_PART_ERROR(value, "unknown-name", "none of the project's %s has the uid %d", kind, (int)uid);
    return found;
}

const DioDraftImage *dio_ldtk_image(DioLdtk *ldtk, DioLdtkDefinition *tileset) {
    if (tileset->opened) return tileset->image;
    tileset->opened = true;
    if (dio_part_text(tileset->part, "relPath")) {
        tileset->image = dio_draft_image(ldtk->draft, dio_part_value(tileset->part, "relPath"));
    } else {
        dio_draft_note(ldtk->draft, tileset->part,
                       dio_part_has(tileset->part, "embedAtlas") ? "LDtk's own icons are not drawn"
                                                                 : "a tileset without an image is not drawn");
    }
    return tileset->image;
}

static void read_background(DioLdtk *ldtk, DioPart level) {
    DioDraft *draft = ldtk->draft;
    if (!dio_part_text(level, "bgRelPath")) return;
    /* The path leads from the project, also in a level's own file. */
    const DioDraftImage *image =
        dio_draft_image_beside(draft, dio_part_value(level, "bgRelPath"), ldtk->project.file->reporter.file);
    if (!image) return;
    DioPart position = dio_part_table(level, "__bgPos");
    double corner[] = {0, 0};
    double scale[] = {1, 1};
    double part[] = {0, 0, image->size.x, image->size.y};
    const char *mode = dio_part_text(level, "bgPos");
    bool repeats = mode && strcmp(mode, "Repeat") == 0;
    dio_part_numbers(position, "topLeftPx", DIO_PIXELS, corner, 2);
    dio_part_numbers(position, "scale", (DioRange){1e-5, 1e5}, scale, 2);
    if (!repeats) dio_part_numbers(position, "cropRect", DIO_PIXELS, part, 4);
    DioBox crop = {
        {dio_max(0, floor(part[0])), dio_max(0, floor(part[1]))},
        {dio_min(image->size.x, ceil(part[0] + part[2])), dio_min(image->size.y, ceil(part[1] + part[3]))}};
    if (crop.min.x >= crop.max.x || crop.min.y >= crop.max.y) return;
    DioDraftLayer layer = {"background", DIO_PLAIN_STYLE, .layer = draft->layer_count++, .repeat_x = repeats,
                           .repeat_y = repeats};
    layer.cell = (DioVec2){(crop.max.x - crop.min.x) * scale[0], (crop.max.y - crop.min.y) * scale[1]};
    layer.style.offset = (DioVec2){corner[0] + dio_clamp(crop.min.x - part[0], -1, 0) * scale[0],
                                   corner[1] + dio_clamp(crop.min.y - part[1], -1, 0) * scale[1]};
    dio_draft_add_backdrop(draft, level, layer, (DioDraftTileset){layer.name, image, .stretch = true}, crop);
}

static void read_layer(DioLdtk *ldtk, DioPart instance) {
    const DioLdtkDefinition *found = dio_ldtk_definition(ldtk, "layers", instance, "layerDefUid");
    DioPart definition = found ? found->part : (DioPart){instance.file};
    double grid = dio_part_needed_number(instance, "__gridSize", DIO_LDTK_GRID);
    DioDraftLayer layer = {
        dio_part_text(instance, "__identifier"), DIO_PLAIN_STYLE, {grid, grid}, ldtk->draft->layer_count++};
    layer.style.offset = dio_part_point(instance, "__pxTotalOffsetX", "__pxTotalOffsetY", DIO_PIXELS, 0);
    layer.style.opacity = dio_part_number(instance, "__opacity", DIO_FRACTION, 1);
    layer.style.hidden = !dio_part_flag(instance, "visible", true);
    DioVec2 lag = dio_part_point(definition, "parallaxFactorX", "parallaxFactorY", (DioRange){-1e3, 1e3}, 0);
    layer.style.parallax = dio_sub(layer.style.parallax, lag);
    if ((lag.x != 0 || lag.y != 0) && dio_part_flag(definition, "parallaxScaling", false))
        dio_draft_note(ldtk->draft, dio_part_value(definition, "parallaxScaling"),
                       "a layer's parallax moves it but does not scale it");
    DioDraftLayer grid_layer = layer;
    grid_layer.style.hidden |= found && found->dressed;
    dio_ldtk_read_grid(ldtk, instance, definition, grid_layer);
    dio_ldtk_read_tiles(ldtk, instance, definition, layer);
    dio_ldtk_read_entities(ldtk, instance, &layer);
}

/* The grid that the walls are on suits the games best; without one, the project's. */
static double unit_of(const DioLdtk *ldtk, DioPart level) {
    DioPart instance;
    for (DioParts parts = dio_parts(level, "layerInstances", NULL); dio_parts_next(&parts, &instance);) {
        const DioNode *cells = dio_part_value(instance, "intGridCsv").node;
        if (cells && cells->count) return dio_part_number(instance, "__gridSize", DIO_LDTK_GRID, 1);
    }
    return dio_part_number(ldtk->project, "defaultGridSize", DIO_LDTK_GRID, 16);
}

static void read_level(DioLdtk *ldtk, DioPart level) {
    DioDraft *draft = ldtk->draft;
    index_definitions(ldtk, "layers");
    mark_dressed_grids(ldtk);
    index_definitions(ldtk, "entities");
    index_definitions(ldtk, "tilesets");
    draft->origin = level;
    draft->unit.x = draft->unit.y = unit_of(ldtk, level);
    draft->extent.max.x = dio_part_needed_number(level, "pxWid", DIO_WHOLE(1, DIO_PIXELS.max));
    draft->extent.max.y = dio_part_needed_number(level, "pxHei", DIO_WHOLE(1, DIO_PIXELS.max));
    draft->parallax_origin = dio_box_centre(draft->extent);
    draft->background = dio_part_color(level, "__bgColor", 0);
    dio_draft_take_game(draft, dio_ldtk_fields(draft, level));
    if (!dio_part_need(level, "layerInstances") || draft->load->reporter->error_count) return;
    read_background(ldtk, level);
    const DioNode *layers = dio_part_value(level, "layerInstances").node;
    for (uint32_t i = layers->count; i-- > 0;) read_layer(ldtk, (DioPart){level.file, &layers->children[i]});
}

void dio_read_ldtk(DioDraft *draft, DioPart root) {
    DioLdtk ldtk = {draft};
    DioPart level = dio_ldtk_find_level(&ldtk, root);
    if (level.node) read_level(&ldtk, level);
    free(ldtk.definitions.items);
    dio_names_release(&ldtk.definition_of_key);
    dio_names_release(&ldtk.tile_of_picture);
}
