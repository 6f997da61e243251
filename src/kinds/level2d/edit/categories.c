/* The categories on offer, and giving regions a category or a name. An index never changes its meaning. */
#include "kinds/level2d/edit/edit.h"

#include <stdio.h>
#include <string.h>

enum { FEWEST_OFFERED = 30 };
#define SPARE_NAME "Category %zu"

/* Each hue is the golden angle from the last, so that neighbours differ however many there are. */
static DioColor color_at(size_t index) {
    double hue = 6 + (double)index * 2.39996;
    DioColor color = DIO_BLACK;
    for (int channel = 0; channel < 3; channel++)
        color |= (DioColor)dio_clamp(175 + 110 * cos(hue - channel * 2 * DIO_PI / 3), 0, 255) << 8 * channel;
    return color;
}

bool dio_edit2d_read_categories(DioDesk *desk) {
    DioEdit2d *edit = dio_edit2d(desk);
    const DioNode *names = dio_node_find(dio_document_root(desk->document), "categories");
    size_t filed = names ? names->count : 0;
    size_t count = filed > FEWEST_OFFERED ? filed : FEWEST_OFFERED;
    edit->categories = DIO_NEW(&edit->arena, DioOfferedCategory, count);
    for (size_t i = 0; edit->categories && i < count; i++)
        edit->categories[i] = (DioOfferedCategory){i < filed ? dio_node_string(&names->children[i], "")
                                                             : dio_arena_print(&edit->arena, SPARE_NAME, i),
                                                   color_at(i)};
    edit->category_names = DIO_NEW(&edit->arena, const char *, count);
    if (edit->arena.failed) return false;
    for (size_t i = 0; i < count; i++) edit->category_names[i] = edit->categories[i].name;
    edit->category_count = count;
    edit->filed_count = filed;
    if (!edit->opened) edit->kept_count = filed;
    edit->opened = true;
    if (edit->category >= count) edit->category = count - 1;
    return true;
}

const DioCategoryRule *dio_edit2d_rule(const DioDesk *desk, const char *category) {
    const DioScene *scene = dio_edit2d(desk)->scene;
    return scene ? dio_scene_category(scene, category) : NULL;
}

static bool is_needless(const DioDesk *desk, size_t category, bool leaves) {
    const DioEdit2d *edit = dio_edit2d(desk);
    char spare[32];
    snprintf(spare, sizeof spare, SPARE_NAME, category);
    if (category < edit->kept_count || strcmp(edit->categories[category].name, spare) != 0) return false;
    size_t uses = edit->categories[category].uses;
    for (size_t i = 0; leaves && i < desk->selection.count; i++) {
        const DioRegion *region = dio_picked_region(desk, desk->selection.items[i]);
        uses -= region && edit->marks[region->index].category == category;
    }
    return uses == 0;
}

static void note_new_name(DioDesk *desk, const DioNode *names, const char *name) {
    DioNode value = dio_string_value(name);
    dio_document_insert(desk->document, names, NULL, &value);
}

void dio_edit2d_file_categories(DioDesk *desk, size_t category, bool leaves) {
    const DioEdit2d *edit = dio_edit2d(desk);
    const DioNode *names = dio_edit2d_array(desk, "categories");
    if (!names) return;
    for (size_t i = edit->filed_count; i <= category && i < edit->category_count; i++)
        note_new_name(desk, names, edit->categories[i].name);
    for (size_t i = edit->filed_count; i > category + 1 && is_needless(desk, i - 1, leaves); i--)
        dio_document_remove(desk->document, names, &names->children[i - 1]);
}

static bool name_category(DioDesk *desk, size_t category, const char *name, const char *label) {
    const DioEdit2d *edit = dio_edit2d(desk);
    const DioNode *names = dio_edit2d_array(desk, "categories");
    if (!*name) dio_desk_say(desk, "A category needs a name");
    if (!*name || !names || !edit->scene) return false;
    if (category < edit->filed_count) {
        DioNode value = dio_string_value(name);
        dio_document_replace(desk->document, names, &names->children[category], &value);
    } else {
        if (category > edit->filed_count) dio_edit2d_file_categories(desk, category - 1, false);
        note_new_name(desk, names, name);
    }
    return dio_desk_commit(desk, label);
}

void dio_edit2d_rename_category(DioDesk *desk, const char *name) {
    const DioEdit2d *edit = dio_edit2d(desk);
    if (edit->scene && strcmp(edit->categories[edit->category].name, name) != 0)
        name_category(desk, edit->category, name, "Rename category");
}

void dio_edit2d_add_category(DioDesk *desk, const char *name) {
    DioEdit2d *edit = dio_edit2d(desk);
    size_t category = edit->filed_count;
    if (name_category(desk, category, name, "Add category")) edit->category = category;
}

void dio_edit2d_set_category(DioDesk *desk, size_t category) {
    bool any = false;
    for (size_t i = 0; i < desk->selection.count; i++) {
        const DioRegion *region = dio_picked_region(desk, desk->selection.items[i]);
        if (region) dio_document_put_number(desk->document, region->node, "category", (double)category);
        any |= region != NULL;
    }
    if (!any) return;
    dio_edit2d_file_categories(desk, category, true);
    dio_desk_commit(desk, "Change category");
}

void dio_edit2d_set_name(DioDesk *desk, const char *name) {
    DioNode value = dio_string_value(name);
    for (size_t i = 0; i < desk->selection.count; i++) {
        const DioRegion *region = dio_picked_region(desk, desk->selection.items[i]);
        if (region) dio_document_put(desk->document, region->node, "name", *name ? &value : NULL);
    }
    dio_desk_commit(desk, "Rename");
}
