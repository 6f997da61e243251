/* Writes the scene and the objects. */
#include "kinds/level2d/import/writer.h"

#include <stdlib.h>

#define STEP_SECONDS 0.01

/* Noise from turning and dividing would only clutter the text. */
static double tidy(double number) {
    return round(number * 1e7) / 1e7;
}

DioVec2 dio_writer_point(const DioWriter *writer, DioVec2 pixels) {
    const DioDraft *draft = writer->draft;
    if (writer->rules->y_up) pixels.y = draft->extent.min.y + draft->extent.max.y - pixels.y;
    return (DioVec2){tidy(pixels.x / draft->unit.x), tidy(pixels.y / draft->unit.y)};
}

void dio_write_pair(DioTree *tree, const char *key, DioVec2 pair) {
    dio_tree_open_table(tree, key);
    dio_tree_number(tree, "x", pair.x);
    dio_tree_number(tree, "y", pair.y);
    dio_tree_close(tree);
}

void dio_write_color(DioTree *tree, const char *key, DioColor color) {
    dio_tree_open_array(tree, key);
    for (int shift = 0; shift < 32; shift += 8) dio_tree_number(tree, NULL, color >> shift & 255);
    dio_tree_close(tree);
}

static void write_copy(DioTree *tree, const DioNode *node) {
    dio_tree_add(tree, *node);
    for (uint32_t i = 0; i < node->count; i++) write_copy(tree, &node->children[i]);
    if (node->type == DIO_NODE_TABLE || node->type == DIO_NODE_ARRAY) dio_tree_close(tree);
}

static void write_size(DioWriter *writer, double width, double height) {
    const double least = 1e-7;
    dio_tree_number(&writer->tree, "width", dio_max(tidy(width), least));
    dio_tree_number(&writer->tree, "height", dio_max(tidy(height), least));
}

static void write_rect(DioWriter *writer, const char *key, DioBox box) {
    DioTree *tree = &writer->tree;
    DioVec2 unit = writer->draft->unit;
    DioVec2 corner =
        dio_writer_point(writer, (DioVec2){box.min.x, writer->rules->y_up ? box.max.y : box.min.y});
    dio_tree_open_table(tree, key);
    dio_tree_number(tree, "x", corner.x);
    dio_tree_number(tree, "y", corner.y);
    write_size(writer, (box.max.x - box.min.x) / unit.x, (box.max.y - box.min.y) / unit.y);
    dio_tree_boolean(tree, "yUp", writer->rules->y_up);
    dio_tree_close(tree);
}

static void write_turned(DioWriter *writer, const DioDraftObject *object) {
    DioTree *tree = &writer->tree;
    DioVec2 unit = writer->draft->unit;
    DioVec2 centre = dio_writer_point(writer, object->centre);
    DioVec2 heading = dio_heading(dio_radians(object->angle));
    DioVec2 across = {heading.x / unit.x, heading.y / unit.y};
    DioVec2 down = {heading.y / unit.x, heading.x / unit.y};
    dio_tree_open_table(tree, "rotRect");
    dio_tree_number(tree, "cx", centre.x);
    dio_tree_number(tree, "cy", centre.y);
    write_size(writer, object->size.x * dio_length(across), object->size.y * dio_length(down));
    dio_tree_number(tree, "angle", tidy(-dio_degrees(atan2(across.y, across.x))));
    dio_tree_boolean(tree, "yUp", writer->rules->y_up);
    dio_tree_close(tree);
}

/* A solid line lies to the right of its travel, so a polygon goes clockwise to be solid inside. */
static void write_lines(DioWriter *writer, const DioDraftObject *object) {
    bool closed = object->shape == DIO_DRAFT_POLYGON;
    bool backwards = closed && !dio_draft_runs_clockwise(object);
    uint32_t count = object->point_count;
    dio_tree_open_array(&writer->tree, "multiline");
    for (uint32_t i = 0; count && i < count + closed; i++)
        dio_write_pair(&writer->tree, NULL,
                       dio_writer_point(writer, object->points[(backwards ? count - i : i) % count]));
    dio_tree_close(&writer->tree);
}

static void write_others(DioWriter *writer, const DioCast *cast) {
    DioTree *tree = &writer->tree;
    const char *class = cast->object.labels[DIO_LABEL_CLASS];
    if (class &&
        (class == cast->category || cast->breed || dio_category_is(dio_any_category(class), cast->category)))
        class = NULL;
    if (!class && !cast->other_count) return;
    dio_tree_open_table(tree, "properties");
    if (class) dio_tree_string(tree, "class", class);
    for (uint32_t i = 0; i < cast->other_count; i++) write_copy(tree, &cast->others[i]);
    dio_tree_close(tree);
}

static void write_object(DioWriter *writer, const DioCast *cast, int32_t category) {
    DioTree *tree = &writer->tree;
    const DioDraftObject *object = &cast->object;
    const DioNode known = {DIO_NODE_TABLE, cast->known_count, cast->known};
    unsigned takes =
        cast->rule && writer->rules != &dio_no_rules ? cast->rule->properties : DIO_TAKES_OPACITY;
    dio_tree_open_table(tree, NULL);
    dio_tree_number(tree, "category", category);
    if (object->labels[DIO_LABEL_NAME]) dio_tree_string(tree, "name", object->labels[DIO_LABEL_NAME]);
    if (dio_draft_is_lines(object)) {
        write_lines(writer, object);
    } else if (object->angle != 0) {
        write_turned(writer, object);
    } else {
        write_rect(writer, "rect", dio_draft_bounds(object));
    }
    dio_tree_number(tree, "layer", object->layer + writer->layer_shift);
    if (object->tile) dio_tree_add(tree, dio_tile_node(tree->arena, "tile", object->tile));
    if (cast->sprite && !dio_node_find(&known, "sprite")) dio_tree_string(tree, "sprite", cast->sprite);
    if ((takes & DIO_TAKES_OPACITY) && object->opacity < 1)
        dio_tree_number(tree, "opacity", tidy(object->opacity));
    if ((takes & DIO_TAKES_OPACITY) && object->hidden) dio_tree_boolean(tree, "hidden", true);
    if (cast->is_ramp && !dio_node_find(&known, "risesRight"))
        dio_tree_boolean(tree, "risesRight", cast->rises_right);
    if (cast->patrol || (takes & DIO_TAKES_PATROL))
        write_rect(writer, "patrolRect", dio_draft_bounds(cast->patrol ? cast->patrol : object));
    for (uint32_t i = 0; i < known.count; i++) write_copy(tree, &known.children[i]);
    write_others(writer, cast);
    dio_tree_close(tree);
}

/* The rule sets' own first views suit levels that start near the origin. */
static DioBox first_view(const DioWriter *writer) {
    const DioDraft *draft = writer->draft;
    DioBox extent = draft->extent;
    DioVec2 size = {writer->rules->view.width * draft->unit.x, writer->rules->view.height * draft->unit.y};
    DioVec2 corner = dio_along(dio_box_centre(writer->player), size, -0.5);
    corner.x = dio_max(dio_min(corner.x, extent.max.x - size.x), extent.min.x);
    corner.y = dio_min(dio_max(corner.y, extent.min.y), extent.max.y - size.y);
    return (DioBox){corner, dio_add(corner, size)};
}

static void write_scene(DioWriter *writer) {
    DioTree *tree = &writer->tree;
    const DioDraft *draft = writer->draft;
    dio_tree_open_table(tree, "scene");
    write_rect(writer, "rect", draft->extent);
    dio_write_pair(tree, "pixelUnitSize", draft->unit);
    dio_tree_number(tree, "dt", STEP_SECONDS);
    if (writer->rules->side_on) write_rect(writer, "view", first_view(writer));
    if (writer->rules == &dio_slopes_rules)
        dio_tree_number(tree, "deathY", dio_writer_point(writer, draft->extent.max).y + 1);
    if (draft->background) dio_write_color(tree, "backgroundColor", draft->background);
    dio_tree_close(tree);
}

const DioNode *dio_write_level(DioWriter *writer) {
    DioTree *tree = &writer->tree;
    DioNames categories = {0};
    *tree = (DioTree){.arena = &writer->draft->arena};
    dio_tree_string(tree, "game", writer->rules->name);
    dio_tree_open_array(tree, "categories");
    for (size_t i = 0; i < writer->cast.count; i++) {
        const char *name = writer->cast.items[i].category;
        if (dio_names_find(&categories, name) != DIO_NONE) continue;
        tree->arena->failed |= !dio_names_set(&categories, name, (int32_t)categories.count);
        dio_tree_string(tree, NULL, name);
    }
    if (!writer->cast.count) dio_tree_string(tree, NULL, "Static");
    dio_tree_close(tree);
    write_scene(writer);
    dio_tree_open_array(tree, "objects");
    for (size_t i = 0; i < writer->cast.count; i++)
        write_object(writer, &writer->cast.items[i],
                     dio_names_find(&categories, writer->cast.items[i].category));
    dio_tree_close(tree);
    dio_write_tiles(writer);
    dio_names_release(&categories);
    return dio_tree_finish(tree);
}
