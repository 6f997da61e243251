/* The panel: the selection's properties or else the level's, and the categories. A part gives true once it
 * has changed the text, after which nothing that was read before is valid. */
#include "kinds/level2d/edit/edit.h"

#include <string.h>

static DioTouch ask_string(const DioWidgets *widgets, DioLabel label, const char *value, DioText *text) {
    dio_text_add(text, value, strlen(value));
    DioTouch touch = widgets->string(widgets->ui, label, text);
    return text->failed ? DIO_TOUCH_NONE : touch;
}

static bool show_name(DioDesk *desk, const DioWidgets *widgets, const DioRegion *region) {
    DioText name = {0};
    DioLabel label = {"name", dio_schema_field(&dio_object_schema, "name")->help, !*region->name};
    bool done = ask_string(widgets, label, region->name, &name) == DIO_TOUCH_DONE;
    if (done) dio_edit2d_set_name(desk, dio_text_string(&name));
    dio_text_release(&name);
    return done;
}

static bool show_category(DioDesk *desk, const DioWidgets *widgets, const DioRegion *region) {
    const DioEdit2d *edit = dio_edit2d(desk);
    size_t chosen = edit->marks[region->index].category;
    if (widgets->choice(widgets->ui, (DioLabel){"category", "Space gives the next."}, edit->category_names,
                        edit->category_count, &chosen) != DIO_TOUCH_DONE)
        return false;
    dio_edit2d_set_category(desk, chosen);
    return true;
}

/* The same numbers for both forms of rectangle, so that none jumps as one becomes the other. */
static bool show_rectangle(DioDesk *desk, const DioWidgets *widgets, const DioRegion *region) {
    double corner[] = {dio_tidy_number(region->rect.x), dio_tidy_number(region->rect.y)};
    double size[] = {region->rect.width, region->rect.height};
    double degrees = dio_tidy_number(dio_degrees(region->angle));
    DioRect rect = region->rect;
    double angle = region->angle;
    DioTouch touch = widgets->numbers(
        widgets->ui, (DioLabel){"x, y", "The least corner, before it is turned."}, corner, 2);
    if (touch) rect = (DioRect){corner[0], corner[1], rect.width, rect.height};
    if (!touch)
        touch = widgets->numbers(widgets->ui, (DioLabel){"size", "Its width and height, in units."}, size, 2);
    if (!touch && (touch = widgets->numbers(widgets->ui, (DioLabel){"angle", "Degrees, counter-clockwise."},
                                            &degrees, 1)))
        angle = dio_radians(degrees);
    if (!touch) return false;
    rect.width = size[0];
    rect.height = size[1];
    if (!(dio_tidy_number(dio_min(size[0], size[1])) > 0)) {
        dio_desk_say(desk, "Width and height must be above 0");
        return false;
    }
    dio_region_note_rectangle(desk->document, region, rect, angle);
    (touch == DIO_TOUCH_HELD ? dio_desk_commit_held : dio_desk_commit)(desk, "Reshape");
    return true;
}

/* Those that every selected region's category reads. */
static bool show_properties(DioDesk *desk, const DioWidgets *widgets) {
    static const char *const hidden[] = {"category", "name", "rect", "rotRect", "multiline", NULL};
    DioEdit2d *edit = dio_edit2d(desk);
    if (!DIO_RESERVE(edit->tables, desk->selection.count)) return false;
    unsigned takes = ~0U;
    const DioCategoryUse *shared = NULL;
    edit->tables.count = 0;
    for (size_t i = 0; i < desk->selection.count; i++) {
        const DioRegion *region = dio_picked_region(desk, desk->selection.items[i]);
        if (!region) continue;
        const DioCategoryUse *use = &edit->scene->uses[edit->marks[region->index].category];
        takes &= use->rule ? use->rule->properties : 0;
        shared = !edit->tables.count || shared == use ? use : NULL;
        edit->tables.items[edit->tables.count++] = region->node;
    }
    DioField fields[sizeof(DioObjectRecord) / sizeof(DioValue)];
    DioSchema schema = {dio_object_schema.name, fields, dio_object_fields(takes, fields)};
    const DioSchema *const schemas[] = {shared && shared->rule ? &shared->schema : &schema, NULL};
    return dio_desk_properties(desk, widgets,
                               (DioProperties){edit->tables.items, edit->tables.count, schemas, hidden}) ||
           (takes & DIO_TAKES_SPRITE && dio_edit2d_show_sprites(desk, widgets));
}

static bool show_table(DioDesk *desk, const DioWidgets *widgets, const DioNode *table,
                       const DioSchema *schema, const char *const *hidden) {
    return table && table->type == DIO_NODE_TABLE &&
           dio_desk_properties(desk, widgets,
                               (DioProperties){&table, 1, (const DioSchema *[]){schema, NULL}, hidden});
}

static bool show_selection(DioDesk *desk, const DioWidgets *widgets) {
    const DioRegion *first = dio_picked_region(desk, desk->selection.items[0]);
    if (!widgets->section(widgets->ui, "Selection", true)) return false;
    DioText title = {0};
    if (desk->selection.count > 1) dio_text_print(&title, "%zu regions", desk->selection.count);
    if (desk->selection.count == 1) dio_text_print(&title, "objects[%d]", desk->selection.items[0].index[0]);
    widgets->text(widgets->ui, dio_text_string(&title), 0);
    dio_text_release(&title);
    /* One that breaks the format shows its keys as they are, to be mended. */
    if (!first)
        return show_table(desk, widgets, desk->editor->node_of(desk, desk->selection.items[0]),
                          &dio_object_schema, NULL);
    bool has_rectangle = dio_lone_region(desk) && first->shape != DIO_SHAPE_MULTILINE;
    return show_category(desk, widgets, first) || show_name(desk, widgets, first) ||
           (has_rectangle && show_rectangle(desk, widgets, first)) || show_properties(desk, widgets);
}

/* Gives the tool that suits it, unless the one in the hand does. */
static void draw_with(DioDesk *desk, size_t category) {
    DioEdit2d *edit = dio_edit2d(desk);
    const DioCategoryRule *rule = dio_edit2d_rule(desk, edit->categories[category].name);
    unsigned shapes = rule ? rule->shapes : DIO_ANY_RECT | DIO_LINES;
    bool line = shapes == DIO_LINES || (shapes & DIO_LINES && desk->tool == DIO_REGION_TOOL_LINE);
    int32_t tool = line ? DIO_REGION_TOOL_LINE : DIO_REGION_TOOL_RECTANGLE;
    dio_desk_select_none(desk);
    if (desk->tool != tool) dio_desk_take_tool(desk, tool);
    edit->category = category;
}

static bool is_filed(const DioDesk *desk, const DioCategoryRule *rule) {
    const DioEdit2d *edit = dio_edit2d(desk);
    for (size_t i = 0; i < edit->filed_count; i++)
        if (dio_edit2d_rule(desk, edit->categories[i].name) == rule) return true;
    return false;
}

/* The game's categories that the file lacks. */
static bool offer_missing(DioDesk *desk, const DioWidgets *widgets) {
    const DioScene *scene = dio_edit2d(desk)->scene;
    const DioCategoryRule *chosen = NULL;
    for (size_t i = 0; dio_scene_category_at(scene, i); i++) {
        const DioCategoryRule *rule = dio_scene_category_at(scene, i);
        if (is_filed(desk, rule) || dio_scene_category(scene, rule->name) != rule) continue;
        DioText text = {0};
        dio_text_print(&text, "+ %s", rule->name);
        if (widgets->row(widgets->ui, dio_text_string(&text), 0, false)) chosen = rule;
        dio_text_release(&text);
    }
    if (chosen) dio_edit2d_add_category(desk, chosen->name);
    if (chosen && dio_edit2d(desk)->scene) draw_with(desk, dio_edit2d(desk)->category);
    return chosen;
}

static bool show_rows(DioDesk *desk, const DioWidgets *widgets, size_t first, size_t end) {
    const DioEdit2d *edit = dio_edit2d(desk);
    size_t chosen = end;
    DioText text = {0};
    for (size_t i = first; i < end; i++) {
        text.length = 0;
        dio_text_print(&text, "%s", edit->categories[i].name);
        if (edit->categories[i].uses) dio_text_print(&text, "  (%zu)", edit->categories[i].uses);
        if (widgets->row(widgets->ui, dio_text_string(&text), edit->categories[i].color, i == edit->category))
            chosen = i;
    }
    dio_text_release(&text);
    if (chosen < end) draw_with(desk, chosen);
    return chosen < end;
}

static bool show_categories(DioDesk *desk, const DioWidgets *widgets) {
    const DioEdit2d *edit = dio_edit2d(desk);
    if (!widgets->section(widgets->ui, "Categories", true)) return false;
    if (show_rows(desk, widgets, 0, edit->filed_count) || offer_missing(desk, widgets)) return true;
    if (widgets->button(widgets->ui, (DioLabel){"Add", "A category of your own."}))
        dio_edit2d_ask_new_category(desk);
    widgets->same_line(widgets->ui);
    if (widgets->button(widgets->ui, (DioLabel){"Rename", "The category that is marked."}))
        dio_edit2d_ask_category_name(desk);
    return edit->category_count > edit->filed_count &&
           widgets->section(widgets->ui, "Spare categories", false) &&
           show_rows(desk, widgets, edit->filed_count, edit->category_count);
}

static bool show_scene(DioDesk *desk, const DioWidgets *widgets, const DioNode *table) {
    static const char *const of_slopes[] = {"deathY", NULL};
    const DioScene *scene = dio_edit2d(desk)->scene;
    bool has_no_use = scene && scene->rules != &dio_slopes_rules && !dio_node_find(table, "deathY");
    return widgets->section(widgets->ui, "Scene", true) &&
           show_table(desk, widgets, table, &dio_scene_schema, has_no_use ? of_slopes : NULL);
}

static bool show_level(DioDesk *desk, const DioWidgets *widgets) {
    static const char *const hidden[] = {"categories",   "objects",   "scene",      "backgroundImages",
                                         "overlays",     "tilesets",  "tileLayers", "formatVersion",
                                         "core_version", "converted", "$schema",    NULL};
    const DioNode *root = dio_document_root(desk->document);
    if (widgets->section(widgets->ui, "Level", true)) {
        if (dio_edit2d(desk)->scene && !dio_node_find(root, "scene") &&
            widgets->button(
                widgets->ui,
                (DioLabel){"Add scene", "Bounds round all the regions, with the usual scale and step."})) {
            dio_edit2d_add_scene(desk);
            return true;
        }
        if (desk->options.game) widgets->text(widgets->ui, "--game overrides the file's game.", 0);
        if (show_table(desk, widgets, root, &dio_level2d_schema, hidden)) return true;
    }
    if (show_scene(desk, widgets, dio_node_find(root, "scene"))) return true;
    const DioNode *images = dio_edit2d_array(desk, "backgroundImages");
    if (!images || !widgets->section(widgets->ui, "Background images", false)) return false;
    for (uint32_t i = 0; i < images->count; i++) {
        widgets->text(widgets->ui,
                      dio_node_string(dio_node_find(&images->children[i], "sprite"), "(no sprite)"),
                      DIO_SELECTED_COLOR);
        if (show_table(desk, widgets, &images->children[i], &dio_image_schema, NULL)) return true;
    }
    return false;
}

void dio_edit2d_panel(DioDesk *desk, const DioWidgets *widgets) {
    if (desk->selection.count && show_selection(desk, widgets)) return;
    if (dio_edit2d(desk)->scene && show_categories(desk, widgets)) return;
    if (!desk->selection.count) show_level(desk, widgets);
}
