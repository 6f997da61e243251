/* The panel: the outline round the selection, and then its attributes and property strings. */
#include "kinds/terrain/edit/state.h"

#include <string.h>

enum { MOST_LISTED = 500, DEEPEST_INDENT = 8 };

typedef struct Panel {
    DioDesk *desk;
    const DioWidgets *widgets;
    DioArena arena;
    const DioSceneRow *first;
    const DioNode **elements; /* those selected that have its tag */
    size_t count;
} Panel;

static bool show_row(Panel *panel, int32_t row, int depth) {
    DioDesk *desk = panel->desk;
    const DioSceneRow *text = dio_scene_row(desk, row);
    DioText name = {0};
    dio_text_print(&name, "%*s", 2 * dio_min_int(depth, DEEPEST_INDENT), "");
    dio_name_row(text, &name);
    if (text->extent > 1 && text->parent != DIO_NONE) dio_text_print(&name, "  (%d)", text->extent - 1);
    bool clicked =
        panel->widgets->row(panel->widgets->ui, dio_text_string(&name), 0, dio_row_is_selected(desk, row));
    dio_text_release(&name);
    if (!clicked) return false;
    dio_desk_select_none(desk);
    if (row) dio_desk_select(desk, dio_row_pick(row));
    if (dio_row_in_space(desk, row)) dio_desk_show(desk, dio_row_pick(row));
    return true;
}

/* Gives the depth of what is under the row, or -1 after a click. */
static int show_path(Panel *panel, int32_t row) {
    int32_t parent = dio_scene_row(panel->desk, row)->parent;
    int depth = parent == DIO_NONE ? 0 : show_path(panel, parent);
    return depth < 0 || show_row(panel, row, depth) ? -1 : depth + 1;
}

/* One element, with the way down to it and its children. Further scenes follow the first one's children. */
static bool show_outline(Panel *panel, int32_t focus) {
    const DioDesk *desk = panel->desk;
    int depth = show_path(panel, focus);
    int32_t end = focus ? focus + dio_scene_row(desk, focus)->extent : dio_scene_row_count(desk);
    for (int32_t row = focus + 1, listed = 0; depth >= 0 && row < end;
         row += dio_scene_row(desk, row)->extent) {
        if (listed++ == MOST_LISTED) {
            panel->widgets->text(panel->widgets->ui, "There are more: click them in the picture.", 0);
            break;
        }
        if (show_row(panel, row, dio_scene_row(desk, row)->parent == DIO_NONE ? 0 : depth)) return true;
    }
    return depth < 0;
}

static void take_defaults(Panel *panel, DioField *fields, size_t count, const char *defaults) {
    DioNode string = {DIO_NODE_STRING, .key = "", .key_span = DIO_NO_SPAN, .span = DIO_NO_SPAN,
                      .text = defaults};
    for (DioField *field = fields; defaults && field < fields + count; field++) {
        const DioNode *value = dio_markup_property(&string, field->key, &panel->arena);
        for (size_t i = 0; value && field->choices && field->choices[i]; i++)
            if (strcmp(field->choices[i], value->text) == 0) field->initial = (double)i;
        const char *cursor = value ? value->text : "";
        if (field->type == DIO_FIELD_COLOR && value) {
            uint32_t color = 0;
            DioField at_start = {field->key, .type = DIO_FIELD_COLOR};
            dio_attribute_read(&at_start, value, &color, &panel->arena, &(DioReporter){.muted = true});
            field->initial = color;
        } else if (!field->choices) {
            dio_scan_number(&cursor, &field->initial);
        }
    }
}

static bool is_alias(const DioSchema *schema, const DioField *field) {
    for (const DioField *earlier = schema->fields; earlier < field; earlier++)
        if (earlier->offset == field->offset) return true;
    return false;
}

/* Whether a field is worth a line where the table does not give it. */
static bool is_offered(const Panel *panel, DioPart part, const DioField *field, bool in_string) {
    const DioSceneRow *row = panel->first;
    const DioElement *element = dio_row_element(panel->desk, (int32_t)(row - dio_scene_row(panel->desk, 0)));
    if (is_alias(&dio_part_rows[part].schema, field) || strcmp(field->key, "rot") == 0) return false;
    const DioModel *model = element ? element->look.models[0] : NULL;
    bool is_of_sprites = field->offset >= offsetof(DioModelRecord, width);
    if (part == DIO_PART_MODEL && is_of_sprites) return row->recipe->is_sprite || (model && model->is_card);
    if (part == DIO_PART_LABELS)
        return strcmp(field->key, "name") == 0 ||
               (strcmp(field->key, "profile") == 0 && dio_row_has(row, DIO_PART_BIT(GROUP))) ||
               (strcmp(field->key, "weight") == 0 && element && element->in_template && !element->parent);
    if (part != DIO_PART_TRANSFORM || in_string || dio_row_has(row, DIO_PART_BIT(TRANSFORM))) return true;
    if (dio_markup_attribute(row->node, "transform") || dio_markup_attribute(row->node, "place"))
        return false;
    if (dio_row_has(row, DIO_PART_BIT(TERRAIN) | DIO_PART_BIT(WATER))) return strcmp(field->key, "pos") == 0;
    return !element || element->in_template ||
           (dio_row_in_space(panel->desk, (int32_t)(row - dio_scene_row(panel->desk, 0))) &&
            !dio_row_is_area(row));
}

static const char *const *breed_properties(const Panel *panel) {
    const DioElement *element =
        dio_row_element(panel->desk, (int32_t)(panel->first - dio_scene_row(panel->desk, 0)));
    return element && element->breed ? element->breed->defined->properties : NULL;
}

/* The fields of some parts, with the defaults that this element's tag and profile give them. */
static DioSchema schema_of(Panel *panel, uint32_t parts, const DioNode *table) {
    const DioSceneRow *row = panel->first;
    const char *const *properties = table == row->node ? breed_properties(panel) : NULL;
    size_t property_count = 0;
    while (properties && properties[property_count]) property_count++;
    size_t most = property_count;
    for (DioPart part = 0; part < DIO_PART_COUNT; part++)
        most += parts >> part & 1 ? dio_part_rows[part].schema.field_count : 0;
    DioField *fields = DIO_NEW(&panel->arena, DioField, most + 1);
    size_t count = 0;
    for (DioPart part = 0; fields && part < DIO_PART_COUNT; part++) {
        const DioSchema *schema = &dio_part_rows[part].schema;
        for (size_t i = 0; parts >> part & 1 && i < schema->field_count; i++)
            if (dio_markup_attribute(table, schema->fields[i].key) ||
                is_offered(panel, part, &schema->fields[i], table != row->node))
                fields[count++] = schema->fields[i];
    }
    for (size_t i = 0; fields && i < property_count; i++)
        fields[count++] =
            (DioField){properties[i], .type = DIO_FIELD_STRING, "A property that the script defines."};
    const DioNode *profile = dio_markup_attribute(row->node, "profile");
    if (!fields || !row->recipe) return (DioSchema){"", fields, count};
    take_defaults(panel, fields, count, row->recipe->defaults);
    for (const DioProfile *each = dio_profiles; profile && each->name; each++)
        if (dio_equal_ignoring_case(profile->text, each->name) &&
            (each->recipe ? strcmp(each->recipe, row->recipe->name) == 0
                          : dio_row_has(row, DIO_PART_BIT(GROUP))))
            take_defaults(panel, fields, count, each->defaults);
    return (DioSchema){"", fields, count};
}

static bool is_property_string(const DioNode *attribute) {
    return attribute->type == DIO_NODE_STRING && !strchr(attribute->key, '.') &&
           strchr(attribute->text, ':') && dio_part_named(attribute->key) != DIO_PART_COUNT;
}

static bool show_attributes(Panel *panel) {
    const DioNode *node = panel->first->node;
    const char **hidden = DIO_NEW(&panel->arena, const char *, node->count + 1);
    if (!hidden || !panel->widgets->section(panel->widgets->ui, "Attributes", true)) return false;
    for (uint32_t i = 0, count = 0; i < node->count; i++)
        if (is_property_string(&node->children[i])) hidden[count++] = node->children[i].key;
    uint32_t own = panel->first->recipe ? panel->first->recipe->parts : 0;
    DioSchema schema = schema_of(panel, own | DIO_PART_BIT(LABELS) | DIO_PART_BIT(TRANSFORM), node);
    return dio_desk_properties(panel->desk, panel->widgets,
                               (DioProperties){panel->elements, panel->count,
                                               (const DioSchema *const[]){&schema, NULL}, hidden, true});
}

static bool show_property_string(Panel *panel, const char *key) {
    const DioWidgets *widgets = panel->widgets;
    DioNode *tables = DIO_NEW(&panel->arena, DioNode, panel->count);
    const DioNode **shown = DIO_NEW(&panel->arena, const DioNode *, panel->count);
    if (!tables || !shown || !widgets->section(widgets->ui, key, true)) return false;
    size_t count = 0;
    for (size_t i = 0; i < panel->count; i++) {
        const DioNode *attribute = dio_markup_attribute(panel->elements[i], key);
        if (attribute)
            tables[i] = dio_attribute_properties(attribute, &panel->arena, &(DioReporter){.muted = true});
        if (attribute) shown[count++] = &tables[i];
    }
    DioSchema schema = schema_of(panel, (uint32_t)1 << dio_part_named(key), tables);
    if (dio_desk_properties(
            panel->desk, widgets,
            (DioProperties){shown, count, (const DioSchema *const[]){&schema, NULL}, NULL, true}))
        return true;
    const char *label = dio_arena_print(&panel->arena, "Remove %s", key);
    if (!label || !widgets->button(widgets->ui, (DioLabel){label})) return false;
    for (size_t i = 0; i < panel->count; i++)
        dio_markup_set(panel->desk->document, panel->elements[i], key, NULL, NULL, &panel->arena);
    dio_desk_commit(panel->desk, label);
    return true;
}

static void show_properties(Panel *panel) {
    const DioDesk *desk = panel->desk;
    panel->elements = DIO_NEW(&panel->arena, const DioNode *, desk->selection.count + 1);
    if (!panel->elements) return;
    const DioNode *node = panel->elements[panel->count++] = panel->first->node;
    for (size_t i = 1; i < desk->selection.count; i++) {
        const DioNode *other = dio_scene_row(desk, desk->selection.items[i].index[0])->node;
        if (dio_equal_ignoring_case(other->key, node->key)) panel->elements[panel->count++] = other;
    }
    if (show_attributes(panel)) return;
    for (uint32_t i = 0; i < node->count; i++) {
        const DioNode *child = &node->children[i];
        if (is_property_string(child) && dio_markup_attribute(node, child->key) == child &&
            show_property_string(panel, child->key))
            return;
    }
}

void dio_scene_panel(DioDesk *desk, const DioWidgets *widgets) {
    if (!dio_scene_row_count(desk)) return;
    int32_t focus = desk->selection.count ? desk->selection.items->index[0] : 0;
    Panel panel = {desk, widgets, .first = dio_scene_row(desk, focus)};
    if (!widgets->section(widgets->ui, "Outline", true) || !show_outline(&panel, focus))
        show_properties(&panel);
    dio_arena_release(&panel.arena);
}
