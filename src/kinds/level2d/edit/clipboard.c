/* Regions are copied as a level that holds only them, so that their categories can be found by name in
 * another, and so that a whole level's text can be pasted too. */
#include "document/json.h"
#include "kinds/level2d/edit/edit.h"

#include <string.h>

static void add_source(const DioDesk *desk, const DioNode *node, DioText *text) {
    dio_text_add(text, dio_document_source(desk->document)->text + node->span.begin,
                 node->span.end - node->span.begin);
}

void dio_edit2d_copy(const DioDesk *desk, DioText *text) {
    static const char *const kept[] = {"categories", "scene"};
    const DioNode *objects = dio_edit2d_array(desk, "objects");
    dio_text_print(text, "{\n");
    for (size_t i = 0; i < DIO_COUNT(kept); i++) {
        const DioNode *node = dio_node_find(dio_document_root(desk->document), kept[i]);
        if (!node) continue;
        dio_text_print(text, "   \"%s\": ", kept[i]);
        add_source(desk, node, text);
        dio_text_print(text, ",\n");
    }
    dio_text_print(text, "   \"objects\": [");
    for (size_t i = 0, count = 0; objects && i < objects->count; i++) {
        if (!dio_desk_is_selected(desk, dio_region_pick(i))) continue;
        dio_text_print(text, "%s\n      ", count++ ? "," : "");
        add_source(desk, &objects->children[i], text);
    }
    dio_text_print(text, "\n   ]\n}\n");
}

typedef struct Paste {
    DioDesk *desk;
    DioLevel2d level;
    bool flips; /* y runs the other way here, and what is pasted should look as it did */
    DioVec2 shift;
    DioNames categories; /* by their pasted names, those that have been found or added */
    size_t filed_count;
} Paste;

/* Gives a node a copy of its children, which may be changed. It is left with none when out of memory. */
static DioNode *own_children(Paste *paste, DioNode *node) {
    DioNode *children = DIO_NEW(&paste->level.arena, DioNode, node->count);
    if (!children) node->count = 0;
    for (uint32_t i = 0; i < node->count; i++) children[i] = node->children[i];
    node->children = children;
    return children;
}

static bool is_key(const DioNode *node, const char *key) {
    return strcmp(node->key, key) == 0;
}

static void change(DioNode *node, DioNode value) {
    value.key = node->key;
    if (node->number != value.number) *node = value;
}

/* A point, or a rectangle of either form. */
static void place(Paste *paste, DioNode *table) {
    if (table->type != DIO_NODE_TABLE) return;
    double height = dio_node_number(dio_node_find(table, "height"), 0);
    DioNode *children = own_children(paste, table);
    for (uint32_t i = 0; i < table->count; i++) {
        DioNode *node = &children[i];
        double y = !paste->flips ? node->number : -node->number - (is_key(node, "y") ? height : 0);
        if (is_key(node, "x") || is_key(node, "cx"))
            change(node, dio_number_value(dio_tidy_number(node->number + paste->shift.x)));
        if (is_key(node, "y") || is_key(node, "cy"))
            change(node, dio_number_value(dio_tidy_number(y + paste->shift.y)));
        if (is_key(node, "yUp")) change(node, dio_boolean_value(paste->desk->plan.y_up));
    }
}

/* The first of that name, or else one that the rule set takes for the same. */
static int32_t find_category(const DioDesk *desk, const DioRegion *region) {
    const DioEdit2d *edit = dio_edit2d(desk);
    const DioCategoryRule *rule = dio_edit2d_rule(desk, region->category);
    int32_t alias = DIO_NONE;
    for (size_t i = 0; i < edit->filed_count; i++) {
        if (strcmp(edit->categories[i].name, region->category) == 0) return (int32_t)i;
        if (alias == DIO_NONE && rule && dio_edit2d_rule(desk, edit->categories[i].name) == rule)
            alias = (int32_t)i;
    }
    return alias;
}

static size_t category_for(Paste *paste, const DioRegion *region) {
    const DioEdit2d *edit = dio_edit2d(paste->desk);
    size_t own = dio_region_category(region);
    if (own < edit->filed_count && strcmp(edit->categories[own].name, region->category) == 0) return own;
    int32_t found = dio_names_find(&paste->categories, region->category);
    if (found == DIO_NONE) found = find_category(paste->desk, region);
    if (found == DIO_NONE) {
        DioNode name = dio_string_value(region->category);
        dio_document_insert(paste->desk->document, dio_edit2d_array(paste->desk, "categories"), NULL, &name);
        found = (int32_t)paste->filed_count++;
    }
    paste->level.arena.failed |= !dio_names_set(&paste->categories, region->category, found);
    return (size_t)found;
}

static void note_pasted(Paste *paste, const DioRegion *region, const DioNode *objects) {
    DioNode object = *region->node;
    DioNode *children = own_children(paste, &object);
    for (uint32_t i = 0; i < object.count; i++) {
        DioNode *node = &children[i];
        DioNode *points = is_key(node, "multiline") ? own_children(paste, node) : NULL;
        for (uint32_t point = 0; points && point < node->count; point++) place(paste, &points[point]);
        if (is_key(node, "rect") || is_key(node, "rotRect") || is_key(node, "patrolRect")) place(paste, node);
        if (is_key(node, "category")) change(node, dio_number_value((double)category_for(paste, region)));
    }
    dio_document_insert(paste->desk->document, objects, NULL, &object);
}

/* Reads the text, and aims its middle at the pointer. False unless it has regions, all of them sound. */
static bool read_pasted(Paste *paste, const char *text) {
    DioLevel2d *level = &paste->level;
    DioReporter reporter = {.source = dio_source_create(&level->arena, text, strlen(text))};
    if (!reporter.source || !dio_level2d_read(level, &reporter) || !level->region_count) return false;
    DioBox bounds = DIO_EMPTY_BOX;
    for (size_t i = 0; i < level->region_count; i++) {
        if (!level->regions[i].category) return false;
        bounds = dio_box_union(bounds, dio_box_of(level->regions[i].rect));
    }
    paste->flips = level->scene.rect.node && level->settings.y_up != paste->desk->plan.y_up;
    DioVec2 centre = dio_box_centre(bounds);
    if (paste->flips) centre.y = -centre.y;
    paste->shift = dio_snap_point(paste->desk, dio_sub(paste->desk->pointer.at, centre));
    return true;
}

static void add_pasted(Paste *paste, const DioNode *objects) {
    DioDesk *desk = paste->desk;
    size_t first = objects->count;
    for (size_t i = 0; i < paste->level.region_count; i++)
        note_pasted(paste, &paste->level.regions[i], objects);
    if (paste->level.arena.failed) {
        dio_document_discard(desk->document);
        dio_desk_say(desk, "Out of memory");
    } else if (dio_desk_commit(desk, "Paste")) {
        dio_desk_select_none(desk);
        for (size_t i = 0; i < paste->level.region_count; i++)
            dio_desk_select(desk, dio_region_pick(first + i));
    }
}

void dio_edit2d_paste(DioDesk *desk, const char *text) {
    const DioNode *objects = dio_edit2d_array(desk, "objects");
    Paste paste = {desk, .filed_count = dio_edit2d(desk)->filed_count};
    if (!dio_edit2d_can_add(desk)) return;
    if (read_pasted(&paste, text)) {
        add_pasted(&paste, objects);
    } else {
        dio_desk_say(desk, paste.level.arena.failed ? "Out of memory"
                                                    : "The clipboard holds no regions of a 2D level");
    }
    dio_names_release(&paste.categories);
    dio_arena_release(&paste.level.arena);
}
