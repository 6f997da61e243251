/* The text of a new level. */
#include "document/json.h"
#include "kinds/level2d/edit/edit.h"

enum { VIEWS_ACROSS = 3, ART_PIXELS = 16 };
static const double USUAL_STEP = 0.01;

void dio_tree_rect(DioTree *tree, const char *key, DioRect rect, bool y_up) {
    dio_tree_open_table(tree, key);
    dio_tree_number(tree, "x", dio_tidy_number(rect.x));
    dio_tree_number(tree, "y", dio_tidy_number(rect.y));
    dio_tree_number(tree, "width", dio_tidy_number(rect.width));
    dio_tree_number(tree, "height", dio_tidy_number(rect.height));
    dio_tree_boolean(tree, "yUp", y_up);
    dio_tree_close(tree);
}

static DioSceneSettings usual_settings(const DioRules *rules) {
    DioRect rect = rules == &dio_no_rules ? dio_platformer_rules.view : rules->view;
    rect.width *= VIEWS_ACROSS;
    if (!rules->side_on) rect.height *= 2;
    return (DioSceneSettings){rect, .y_up = rules->y_up, .background = {90, 160, 230, 255},
                              .pixels_per_unit = {ART_PIXELS, ART_PIXELS}, .step_seconds = USUAL_STEP};
}

static void add_scene(DioTree *tree, const DioSceneSettings *settings) {
    dio_tree_open_table(tree, "scene");
    dio_tree_rect(tree, "rect", settings->rect, settings->y_up);
    if (settings->view.width > 0) dio_tree_rect(tree, "view", settings->view, settings->y_up);
    dio_tree_open_table(tree, "pixelUnitSize");
    dio_tree_number(tree, "x", settings->pixels_per_unit[0]);
    dio_tree_number(tree, "y", settings->pixels_per_unit[1]);
    dio_tree_close(tree);
    dio_tree_number(tree, "dt", settings->step_seconds);
    dio_tree_open_array(tree, "backgroundColor");
    for (int i = 0; i < 4; i++) dio_tree_number(tree, NULL, settings->background[i]);
    dio_tree_close(tree);
    dio_tree_close(tree);
}

/* Without a painting, these games' ground and walls could not be seen. */
static void add_map(DioTree *tree, const DioSceneSettings *settings) {
    dio_tree_open_array(tree, "backgroundImages");
    dio_tree_open_table(tree, NULL);
    dio_tree_rect(tree, "rect", settings->rect, settings->y_up);
    dio_tree_string(tree, "sprite", "map");
    dio_tree_close(tree);
    dio_tree_close(tree);
}

void dio_edit2d_blank(const DioDesk *desk, DioText *text) {
    const DioScene *played = desk->played && desk->played->kind == desk->kind ? desk->played->state : NULL;
    const DioRules *rules = desk->options.game ? dio_rules_named(desk->options.game)
                            : played           ? played->rules
                                               : NULL;
    if (!rules) rules = &dio_platformer_rules;
    DioSceneSettings settings =
        played && played->rules == rules ? played->level.settings : usual_settings(rules);
    DioArena arena = {0};
    DioTree tree = {&arena};
    dio_tree_string(&tree, "core_version", DIO_VERSION);
    dio_tree_string(&tree, "game", rules->name);
    dio_tree_open_array(&tree, "categories");
    for (size_t i = 0; dio_rules_category_at(rules, i); i++)
        dio_tree_string(&tree, NULL, dio_rules_category_at(rules, i)->name);
    dio_tree_close(&tree);
    add_scene(&tree, &settings);
    if (rules->map_sprites && rules->image_shapes) add_map(&tree, &settings);
    dio_tree_open_array(&tree, "objects");
    dio_tree_close(&tree);
    const DioNode *root = dio_tree_finish(&tree);
    if (root) dio_json_write(root, text);
    dio_text_add(text, "\n", 1);
    text->failed |= !root;
    dio_arena_release(&arena);
}

void dio_edit2d_add_scene(DioDesk *desk) {
    const DioEdit2d *edit = dio_edit2d(desk);
    DioSceneSettings settings = usual_settings(edit->scene->rules);
    DioBox box = dio_box_of(settings.rect);
    for (size_t i = 0; i < edit->region_count; i++) box = dio_box_union(box, edit->marks[i].bounds);
    settings.rect =
        dio_rect_of((DioBox){{floor(box.min.x), floor(box.min.y)}, {ceil(box.max.x), ceil(box.max.y)}});
    DioArena arena = {0};
    DioTree tree = {&arena};
    add_scene(&tree, &settings);
    const DioNode *holder = dio_tree_finish(&tree);
    if (holder) {
        dio_document_insert(desk->document, dio_document_root(desk->document),
                            dio_edit2d_array(desk, "objects"), holder->children);
        dio_desk_commit(desk, "Add scene");
    } else {
        dio_desk_say(desk, "Out of memory");
    }
    dio_arena_release(&arena);
}
