/* The geometry of Tiled's objects, in a map and in a tile's collision shapes. */
#include "kinds/level2d/import/tiled/tiled.h"

#include <string.h>

#define SPACE " \t\r\n"

/* In XML a shape is an element, and in JSON a key. */
static DioPart shape_named(DioPart object, const char *name) {
    if (!object.node) return object;
    DioPart part = (object.file->xml ? dio_part_table : dio_part_value)(object, name);
    if (part.node && part.node->type == DIO_NODE_BOOLEAN && part.node->number == 0) part.node = NULL;
    return part;
}

enum { POLYGON, POLYLINE, POINT, ELLIPSE, CAPSULE, TEXT, RECTANGLE };
static const char *const shape_names[] = {"polygon", "polyline", "point", "ellipse", "capsule", "text"};

static int shape_of(DioPart object) {
    int shape = 0;
    while (shape < RECTANGLE && !shape_named(object, shape_names[shape]).node) shape++;
    return shape;
}

static bool scan_coordinate(const char **cursor, double *number) {
    return dio_scan_number(cursor, number) && fabs(*number) <= DIO_PIXELS.max;
}

static DioVec2 *read_xml_points(DioDraft *draft, DioPart object, DioPart element, uint32_t *count) {
    const char *cursor = dio_part_text(element, "points");
    size_t commas = 0;
    for (const char *at = cursor; at && *at; at++) commas += *at == ',';
    DioVec2 *points = dio_draft_details(draft, object, commas, sizeof *points);
    while (points && cursor && *(cursor += strspn(cursor, SPACE))) {
        DioVec2 point;
        if (!scan_coordinate(&cursor, &point.x) || *cursor++ != ',' || !scan_coordinate(&cursor, &point.y)) {
            DIO_PART_ERROR(dio_part_value(element, "points"), "bad-data",
                           "point %u is not two numbers, such as 8,-16", *count + 1);
            break;
        }
        points[(*count)++] = point;
    }
    return points;
}

static DioVec2 *read_points(DioDraft *draft, DioPart object, DioPart owner, const char *name,
                            uint32_t *count) {
    if (owner.file->xml) return read_xml_points(draft, object, shape_named(owner, name), count);
    DioParts parts = dio_parts(owner, name, NULL);
    DioVec2 *points =
        dio_draft_details(draft, object, parts.list.node ? parts.list.node->count : 0, sizeof *points);
    for (DioPart point; points && dio_parts_next(&parts, &point);)
        points[(*count)++] = dio_part_point(point, "x", "y", DIO_PIXELS, 0);
    return points;
}

static DioVec2 turned(DioVec2 point, double degrees) {
    DioVec2 heading = dio_heading(dio_radians(degrees));
    return dio_along(dio_scale(heading, point.x), dio_right_of(heading), point.y);
}

static double inherited(DioPart object, DioPart model, const char *key, DioRange range) {
    return dio_part_number(dio_tiled_giver(object, model, key), key, range, 0);
}

void dio_tiled_read_shape(DioDraft *draft, DioPart object, DioPart model, DioTiledPivot pivot,
                          DioDraftObject *shape) {
    DioVec2 at = dio_part_point(object, "x", "y", DIO_PIXELS, 0);
    shape->depth = at.y;
    at = dio_add(at, pivot.shift);
    shape->angle = inherited(object, model, "rotation", DIO_PIXELS);
    DioVec2 size = {inherited(object, model, "width", DIO_PIXELS),
                    inherited(object, model, "height", DIO_PIXELS)};
    if (size.x == 0) size.x = pivot.tile_size.x;
    if (size.y == 0) size.y = pivot.tile_size.y;
    DioVec2 middle = {size.x * (0.5 - pivot.anchor.x), size.y * (0.5 - pivot.anchor.y)};
    if (pivot.tile_size.x > 0 && pivot.tile_size.y > 0)
        middle = dio_add(middle, (DioVec2){pivot.offset.x * size.x / pivot.tile_size.x,
                                           pivot.offset.y * size.y / pivot.tile_size.y});
    shape->centre = dio_add(at, turned(middle, shape->angle));
    shape->size = (DioVec2){fabs(size.x), fabs(size.y)};
    DioPart owner = shape_of(object) == RECTANGLE ? model : object;
    int kind = shape_of(owner);
    if (kind == ELLIPSE || kind == CAPSULE)
        dio_draft_note(draft, object, "a round shape becomes its rectangle");
    if (kind == TEXT) dio_draft_note(draft, object, "the words of a text object are left out");
    shape->shape = kind == POINT || (size.x == 0 && size.y == 0) ? DIO_DRAFT_POINT : DIO_DRAFT_BOX;
    if (kind == POINT || kind == POLYGON || kind == POLYLINE) shape->centre = at;
    if (kind != POLYGON && kind != POLYLINE) return;
    DioVec2 *points = read_points(draft, object, owner, shape_names[kind], &shape->point_count);
    for (uint32_t i = 0; points && i < shape->point_count; i++)
        points[i] = dio_add(at, turned(points[i], shape->angle));
    shape->points = points;
    shape->shape = kind == POLYGON ? DIO_DRAFT_POLYGON : DIO_DRAFT_POLYLINE;
    shape->angle = 0;
}

void dio_tiled_read_boxes(DioDraft *draft, DioPart group, DioDraftTile *tile) {
    const double least = 1e-3;
    const DioBox allowed = dio_box_around((DioVec2){0, 0}, DIO_LARGEST_NUMBER / 2);
    DioParts parts = dio_parts(group, "objects", "object");
    DioBox *boxes = parts.list.node ? DIO_NEW(&draft->arena, DioBox, parts.list.node->count) : NULL;
    for (DioPart object; boxes && dio_parts_next(&parts, &object);) {
        DioDraftObject shape = {0};
        dio_tiled_read_shape(draft, object, (DioPart){0}, (DioTiledPivot){0}, &shape);
        DioBox box = dio_draft_bounds(&shape);
        DioVec2 size = dio_sub(box.max, box.min);
        if (size.x < least || size.y < least || box.min.x < allowed.min.x || box.min.y < allowed.min.y ||
            box.max.x > allowed.max.x || box.max.y > allowed.max.y) {
            dio_draft_note(draft, object, "a tile's collision shape that is flat or huge is left out");
            continue;
        }
        if (!dio_draft_fills_bounds(&shape))
            dio_draft_note(draft, object, "a tile's slanted collision shape becomes the box around it");
        boxes[tile->box_count++] = box;
    }
    tile->boxes = boxes;
}
