/* A region's new place and shape, as changes to its text. */
#include "kinds/level2d/edit/edit.h"

static const double DUST = 5e-7; /* what tidying would take away */

static void note_number(DioDocument *document, const DioNode *table, const char *key, double number) {
    const DioNode *node = dio_node_find(table, key);
    if (fabs(node->number - number) <= DUST) return;
    DioNode value = dio_number_value(dio_tidy_number(number));
    dio_document_replace(document, table, node, &value);
}

static void note_moved(DioDocument *document, const DioNode *table, bool centred, DioVec2 by) {
    const char *x = centred ? "cx" : "x";
    const char *y = centred ? "cy" : "y";
    if (by.x != 0) note_number(document, table, x, dio_node_find(table, x)->number + by.x);
    if (by.y != 0) note_number(document, table, y, dio_node_find(table, y)->number + by.y);
}

void dio_region_note_move(DioDocument *document, const DioRegion *region, DioVec2 by) {
    const DioNode *geometry = dio_region_geometry(region);
    for (size_t i = 0; i < region->point_count; i++) note_moved(document, &geometry->children[i], false, by);
    if (region->shape != DIO_SHAPE_MULTILINE)
        note_moved(document, geometry, region->shape == DIO_SHAPE_ROT_RECT, by);
}

/* A `rect` becomes a `rotRect` or the other way, with every key where it was. */
static void note_other_form(DioDocument *document, const DioRegion *region, double degrees) {
    const DioNode *geometry = dio_region_geometry(region);
    bool turned = degrees != 0;
    dio_document_rename(document, region->node, geometry, turned ? "rotRect" : "rect");
    dio_document_rename(document, geometry, dio_node_find(geometry, turned ? "x" : "cx"),
                        turned ? "cx" : "x");
    dio_document_rename(document, geometry, dio_node_find(geometry, turned ? "y" : "cy"),
                        turned ? "cy" : "y");
    DioNode angle = dio_number_value(degrees);
    angle.key = "angle";
    if (turned && !dio_node_find(geometry, "angle")) {
        dio_document_insert(document, geometry, dio_node_find(geometry, "yUp"), &angle);
    } else {
        dio_document_put(document, geometry, "angle", turned ? &angle : NULL);
    }
}

void dio_region_note_rectangle(DioDocument *document, const DioRegion *region, DioRect rect, double angle) {
    const DioNode *geometry = dio_region_geometry(region);
    double degrees = dio_tidy_number(remainder(dio_degrees(angle), 360));
    bool turned = degrees != 0;
    bool was_turned = region->shape == DIO_SHAPE_ROT_RECT;
    if (turned != was_turned) note_other_form(document, region, degrees);
    if (turned && was_turned && angle != region->angle) note_number(document, geometry, "angle", degrees);
    note_number(document, geometry, was_turned ? "cx" : "x", rect.x + (turned ? rect.width / 2 : 0));
    note_number(document, geometry, was_turned ? "cy" : "y", rect.y + (turned ? rect.height / 2 : 0));
    note_number(document, geometry, "width", rect.width);
    note_number(document, geometry, "height", rect.height);
}

void dio_region_note_point(DioDocument *document, const DioRegion *region, size_t index, DioVec2 to) {
    const DioNode *point = &dio_region_geometry(region)->children[index];
    note_number(document, point, "x", to.x);
    note_number(document, point, "y", to.y);
}

void dio_region_note_new_point(DioDocument *document, const DioRegion *region, size_t before, DioVec2 at) {
    const DioNode *line = dio_region_geometry(region);
    DioNode numbers[] = {dio_number_value(dio_tidy_number(at.x)), dio_number_value(dio_tidy_number(at.y))};
    numbers[0].key = "x";
    numbers[1].key = "y";
    dio_document_insert(document, line, &line->children[before], &(DioNode){DIO_NODE_TABLE, 2, numbers});
}
