/* LDtk's entities, with their pictures and fields. */
#include "kinds/level2d/import/ldtk/ldtk.h"

#include <string.h>

DioDraftProperties dio_ldtk_fields(DioDraft *draft, DioPart owner) {
    DioParts parts = dio_parts(owner, "fieldInstances", NULL);
    DioDraftProperty *items =
        parts.list.node ? dio_draft_details(draft, owner, parts.list.node->count, sizeof *items) : NULL;
    DioDraftProperties properties = {items};
    for (DioPart field; items && dio_parts_next(&parts, &field);) {
        DioPart value = dio_part_value(field, "__value");
        const char *name = dio_part_need(field, "__identifier") ? dio_part_text(field, "__identifier") : NULL;
        if (!value.node || !name) continue;
        items[properties.count] = (DioDraftProperty){value, *value.node};
        items[properties.count++].value.key = name;
    }
    return properties;
}

/* Each different picture is one tile of a tileset that grows, as long as it is the last. */
static DioTile tile_of(DioLdtk *ldtk, DioPart where, const DioDraftImage *image, DioBox crop) {
    DioDraft *draft = ldtk->draft;
    const char *key = dio_arena_print(&draft->arena, "%.0f %.0f %.0f %.0f %s", crop.min.x, crop.min.y,
                                      crop.max.x, crop.max.y, image->path);
    if (!key) return 0;
    int32_t known = dio_names_find(&ldtk->tile_of_picture, key);
    if (known != DIO_NONE) return (DioTile)known;
    DioDraftTileset *set = ldtk->pictures;
    if (set && set->first + set->count - 1 == draft->last_number && draft->last_number < DIO_TILE_NUMBER) {
        set->count++;
        draft->last_number++;
    } else {
        set = ldtk->pictures = dio_draft_tileset(draft, where, (DioDraftTileset){"entities"});
    }
    if (!set) return 0;
    DIO_DRAFT_ADD(draft, set->tiles, (DioDraftTile){draft->last_number, image, crop});
    draft->arena.failed |= !dio_names_set(&ldtk->tile_of_picture, key, (int32_t)draft->last_number);
    return draft->last_number;
}

static void read_picture(DioLdtk *ldtk, DioPart entity, DioDraftObject *object) {
    const DioRange pixels = DIO_WHOLE(0, DIO_PIXELS.max);
    DioPart tile = dio_part_table(entity, "__tile");
    DioLdtkDefinition *tileset = dio_ldtk_definition(ldtk, "tilesets", tile, "tilesetUid");
    const DioDraftImage *image = tileset ? dio_ldtk_image(ldtk, tileset) : NULL;
    if (!image) return;
    double rect[] = {dio_part_number(tile, "x", pixels, 0), dio_part_number(tile, "y", pixels, 0),
                     dio_part_number(tile, "w", pixels, 0), dio_part_number(tile, "h", pixels, 0)};
    dio_part_numbers(tile, "srcRect", pixels, rect, 4); /* before LDtk 1.0 */
    DioBox crop = {{rect[0], rect[1]},
                   {dio_min(rect[0] + rect[2], image->size.x), dio_min(rect[1] + rect[3], image->size.y)}};
    if (crop.min.x >= crop.max.x || crop.min.y >= crop.max.y) {
        dio_draft_note(ldtk->draft, tile, "a tile that is not in its tileset's image is left out");
        return;
    }
    object->tile = tile_of(ldtk, tile, image, crop);
    const DioLdtkDefinition *definition = dio_ldtk_definition(ldtk, "entities", entity, "defUid");
    if (!definition) return;
    object->opacity *= dio_part_number(definition->part, "tileOpacity", DIO_FRACTION, 1);
    const char *mode = dio_part_text(definition->part, "tileRenderMode");
    if (!mode || strcmp(mode, "Stretch") == 0 || (rect[2] == object->size.x && rect[3] == object->size.y))
        return;
    bool scales = strcmp(mode, "FitInside") == 0 || strcmp(mode, "Cover") == 0;
    if (!scales || rect[2] * object->size.y != rect[3] * object->size.x)
        dio_draft_note(ldtk->draft, entity, "an entity's picture is stretched, not drawn as \"%.30s\"", mode);
}

static void read_entity(DioLdtk *ldtk, DioPart entity, const DioDraftLayer *layer) {
    double at[] = {0, 0};
    double pivot[] = {0, 0};
    if (dio_part_need(entity, "px")) dio_part_numbers(entity, "px", DIO_PIXELS, at, 2);
    dio_part_numbers(entity, "__pivot", (DioRange){-100, 100}, pivot, 2);
    DioDraftObject object = {
        entity,
        dio_part_text(entity, "iid"),
        .labels =
            {[DIO_LABEL_CLASS] = dio_part_text(entity, "__identifier"), [DIO_LABEL_LAYER_NAME] = layer->name},
        .size = dio_part_point(entity, "width", "height", DIO_LENGTH, layer->cell.x),
        .layer = layer->layer,
        .opacity = layer->style.opacity,
        .hidden = layer->style.hidden,
        .properties = dio_ldtk_fields(ldtk->draft, entity),
    };
    object.centre = dio_add(layer->style.offset, (DioVec2){at[0] + (0.5 - pivot[0]) * object.size.x,
                                                           at[1] + (0.5 - pivot[1]) * object.size.y});
    for (uint32_t i = 0; i < object.properties.count; i++) {
        const DioNode *value = &object.properties.items[i].value;
        if (dio_equal_ignoring_case(value->key, "name") && value->text && *value->text)
            object.labels[DIO_LABEL_NAME] = value->text;
    }
    read_picture(ldtk, entity, &object);
    DIO_DRAFT_ADD(ldtk->draft, ldtk->draft->objects, object);
}

void dio_ldtk_read_entities(DioLdtk *ldtk, DioPart instance, const DioDraftLayer *layer) {
    DioPart entity;
    DioParts parts = dio_parts(instance, "entityInstances", NULL);
    while (dio_parts_next(&parts, &entity)) read_entity(ldtk, entity, layer);
    if (parts.next && (layer->style.parallax.x != 1 || layer->style.parallax.y != 1))
        dio_draft_note(ldtk->draft, instance, "the parallax of an entity layer is left out");
}
