/* The text's elements, and which of the world's each is. */
#include "kinds/terrain/edit/state.h"

#include <stdlib.h>
#include <string.h>

static bool list_under(const DioNode *node, int32_t parent, DioSceneRows *rows) {
    for (uint32_t i = 0; i < node->count; i++) {
        const DioNode *child = &node->children[i];
        int32_t row = (int32_t)rows->count;
        if (child->type != DIO_NODE_TABLE) continue;
        if (!DIO_APPEND(*rows, (DioSceneRow){child, dio_recipe_named(child->key), parent, 1, DIO_NONE}) ||
            !list_under(child, row, rows))
            return false;
        rows->items[row].extent = (int32_t)rows->count - row;
    }
    return true;
}

bool dio_list_scene_rows(const DioNode *root, DioSceneRows *rows) {
    rows->count = 0;
    if (list_under(root, DIO_NONE, rows)) return true;
    rows->count = 0;
    return false;
}

static void adopt(DioSceneRow *row, const DioTerrainScene *scene, size_t element) {
    row->element = (int32_t)element;
    if (scene->elements[element].breed) row->recipe = dio_recipes;
}

bool dio_scene_rows_refresh(DioDesk *desk) {
    DioSceneRows *rows = &dio_scene_editor(desk)->rows;
    if (!dio_list_scene_rows(dio_document_root(desk->document), rows)) return false;
    const DioTerrainScene *scene = desk->world_is_stale ? NULL : desk->world->state;
    for (size_t row = 0, next = 0; scene && row < rows->count && next < scene->element_count; row++)
        if (scene->elements[next].span.begin == rows->items[row].node->key_span.begin)
            adopt(&rows->items[row], scene, next++);
    return true;
}

const DioElement *dio_row_element(const DioDesk *desk, int32_t row) {
    int32_t index = dio_scene_row(desk, row)->element;
    return index == DIO_NONE ? NULL : &((const DioTerrainScene *)desk->world->state)->elements[index];
}

const DioElement *dio_row_in_space(const DioDesk *desk, int32_t row) {
    const uint32_t everywhere = DIO_PART_BIT(SCENE) | DIO_PART_BIT(TERRAIN) | DIO_PART_BIT(FOG) |
                                DIO_PART_BIT(SKYBOX) | DIO_PART_BIT(FOLLOW) | DIO_PART_BIT(ORBIT);
    const DioElement *element = dio_row_element(desk, row);
    const DioSceneRow *text = dio_scene_row(desk, row);
    if (!element || element->merged || element->in_template || dio_row_has(text, everywhere)) return NULL;
    bool is_daylight = text->extent == 1 && !element->look.models[0] &&
                       (dio_markup_attribute(text->node, "directional-light") ||
                        dio_markup_attribute(text->node, "ambient-light"));
    return is_daylight ? NULL : element;
}

bool dio_row_leads_selection(const DioDesk *desk, int32_t row) {
    if (dio_scene_row(desk, row)->parent == DIO_NONE || !dio_row_is_selected(desk, row)) return false;
    for (row = dio_scene_row(desk, row)->parent; dio_scene_row(desk, row)->parent != DIO_NONE;
         row = dio_scene_row(desk, row)->parent)
        if (dio_row_is_selected(desk, row)) return false;
    return true;
}

/* Its own name, or else that of the first file in it. */
void dio_name_row(const DioSceneRow *row, DioText *name) {
    static const char *const keys[] = {"name", "id", "url", "model-url", "lod-urls", "preset", "to"};
    dio_text_add_printable(name, row->node->key, strlen(row->node->key));
    for (int32_t inner = 0; inner < (row->parent == DIO_NONE ? 1 : dio_min_int(row->extent, 2)); inner++)
        for (size_t i = 0; i < DIO_COUNT(keys); i++) {
            const DioNode *value = dio_markup_attribute(row[inner].node, keys[i]);
            if (!value || !*value->text) continue;
            const char *slash = i > 1 ? strrchr(value->text, '/') : NULL;
            const char *label = slash ? slash + 1 : value->text;
            dio_text_add(name, "  ", 2);
            dio_text_add_printable(name, label, strlen(label));
            return;
        }
}
