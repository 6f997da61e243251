/* Tiled's object layers, with what objects take from their templates and tiles. */
#include "kinds/level2d/import/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>

typedef struct DioTiledTemplate {
    DioPart object;
    DioTiledGids gids;
    DioDraftProperties properties;
} DioTiledTemplate;

static const DioTiledTemplate *read_template(DioTiled *tiled, DioPart path) {
    DioDraft *draft = tiled->draft;
    DioPart root = dio_draft_open(draft, path, "template");
    if (!root.node) return NULL;
    int32_t known = dio_names_find(&tiled->template_of_path, root.file->reporter.file);
    if (known != DIO_NONE) return tiled->templates.items[known];
    DioTiledTemplate *template = DIO_NEW(&draft->arena, DioTiledTemplate, 1);
    if (template && dio_tiled_is(root, "template")) {
        template->object = dio_part_table(root, "object");
        if (!template->object.node) DIO_PART_ERROR(root, "missing-key", "the template has no object");
        template->gids = dio_tiled_read_tilesets(tiled, root);
        template->properties = dio_tiled_properties(draft, template->object);
    }
    draft->arena.failed |= !DIO_APPEND(tiled->templates, template) ||
                           !dio_names_set(&tiled->template_of_path, root.file->reporter.file,
                                          (int32_t)tiled->templates.count - 1);
    return template;
}

/* Later layers override earlier ones. */
static DioDraftProperties combine(DioDraft *draft, DioPart object, const DioDraftProperties layers[3]) {
    size_t total = (size_t)layers[0].count + layers[1].count + layers[2].count;
    DioDraftProperty *items = total ? dio_draft_details(draft, object, total, sizeof *items) : NULL;
    DioDraftProperties combined = {items};
    DioNames places = {0};
    for (int layer = 0; items && layer < 3; layer++)
        for (uint32_t i = 0; i < layers[layer].count; i++) {
            const DioDraftProperty *property = &layers[layer].items[i];
            int32_t place = dio_names_find(&places, property->value.key);
            if (place == DIO_NONE) place = (int32_t)combined.count++;
            draft->arena.failed |= !dio_names_set(&places, property->value.key, place);
            items[place] = *property;
        }
    dio_names_release(&places);
    return combined;
}

bool dio_tiled_charge_for(DioDraft *draft, const DioDraftObject *object, size_t details) {
    enum { BYTES_OF_A_DETAIL = 128 };
    size_t bytes = 0;
    for (int i = DIO_LABEL_CLASS; i <= DIO_LABEL_NAME; i++)
        bytes += object->labels[i] ? strlen(object->labels[i]) : 0;
    for (uint32_t i = 0; i < object->properties.count; i++) {
        DioSpan span = object->properties.items[i].origin.node->span;
        bytes += span.end - span.begin;
    }
    return dio_draft_details(draft, object->origin, details + bytes / BYTES_OF_A_DETAIL, 0) != NULL;
}

static void read_object(DioTiled *tiled, DioPart part, DioDraftObject object, const DioDraftStyle *style) {
    static const DioTiledTemplate no_template;
    static const DioTiledTile no_tile;
    DioDraft *draft = tiled->draft;
    const DioTiledTemplate *template =
        dio_part_text(part, "template") ? read_template(tiled, dio_part_value(part, "template")) : NULL;
    if (!template) template = &no_template;
    DioPart model = template->object;

    const DioTiledTileset *set = NULL;
    DioPart giver = dio_tiled_giver(part, model, "gid");
    uint32_t gid = (uint32_t)dio_part_number(giver, "gid", DIO_WHOLE(0, UINT32_MAX), 0);
    object.tile = dio_tiled_tile(tiled, giver.node == part.node ? &tiled->gids : &template->gids, gid,
                                 dio_part_value(giver, "gid"), &set);
    const DioTiledTile *tile =
        set ? dio_tiled_find_tile(set, (object.tile & DIO_TILE_NUMBER) - set->draft->first) : NULL;
    DioTiledPivot pivot = {style->offset, .anchor.y = gid != 0};
    if (set)
        pivot = (DioTiledPivot){style->offset, set->anchor, set->draft->offset,
                                tile ? tile->size : set->draft->tile_size};
    if (!tile) tile = &no_tile;
    dio_tiled_read_shape(draft, part, model, pivot, &object);

    const char *class = dio_tiled_class(part);
    if (!class) class = dio_tiled_class(model);
    object.origin = part;
    object.id =
        dio_arena_print(&draft->arena, "%.0f", dio_part_number(part, "id", DIO_WHOLE(0, UINT32_MAX), -1));
    object.labels[DIO_LABEL_CLASS] = class ? class : tile->class;
    object.labels[DIO_LABEL_NAME] = dio_part_text(dio_tiled_giver(part, model, "name"), "name");
    object.hidden = style->hidden | !dio_part_flag(dio_tiled_giver(part, model, "visible"), "visible", true);
    object.opacity = style->opacity * ((style->tint >> 24) / 255.0) *
                     dio_part_number(dio_tiled_giver(part, model, "opacity"), "opacity", DIO_FRACTION, 1);
    object.properties = combine(
        draft, part,
        (DioDraftProperties[]){tile->properties, template->properties, dio_tiled_properties(draft, part)});
    dio_tiled_charge_for(draft, &object, 0);
    object.solid = style->solid;
    for (uint32_t i = 0; i < object.properties.count; i++)
        dio_tiled_solidity(&object.properties.items[i], &object.solid);
    DIO_DRAFT_ADD(draft, draft->objects, object);
}

static int compare_depths(const void *first, const void *second) {
    const DioDraftObject *a = first;
    const DioDraftObject *b = second;
    if (a->depth != b->depth) return a->depth < b->depth ? -1 : 1;
    return a->origin.node < b->origin.node ? -1 : 1;
}

void dio_tiled_read_objects(DioTiled *tiled, DioPart layer, const DioDraftObject *base,
                            const DioDraftStyle *style) {
    DioDraft *draft = tiled->draft;
    size_t first = draft->objects.count;
    DioPart part;
    for (DioParts parts = dio_parts(layer, "objects", "object"); dio_parts_next(&parts, &part);)
        read_object(tiled, part, *base, style);
    bool pictured = false;
    for (size_t i = first; i < draft->objects.count; i++) pictured |= draft->objects.items[i].tile != 0;
    bool by_index = dio_part_choice(layer, "draworder", (const char *const[]){"topdown", "index", NULL});
    if (!pictured) return;
    if (!by_index)
        qsort(draft->objects.items + first, draft->objects.count - first, sizeof *base, compare_depths);
    if (style->parallax.x != 1 || style->parallax.y != 1)
        dio_draft_note(draft, layer, "the parallax of an object layer is left out");
    if ((style->tint | DIO_BLACK) != DIO_WHITE)
        dio_draft_note(draft, layer, "the tint of an object layer is left out");
}
