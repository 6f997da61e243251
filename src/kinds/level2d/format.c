#include "kinds/level2d/format.h"

#include "document/json.h"

#include <string.h>

bool dio_read_rect(const DioNode *node, DioRect *rect, bool *y_up, DioReporter *reporter) {
    DioGeometryRecord record;
    bool sound = dio_schema_read(&dio_rect_schema, node, &record, reporter);
    *rect = (DioRect){record.x.number, record.y.number, record.width.number, record.height.number};
    *y_up = record.y_up.flag;
    return sound && node;
}

static bool read_rot_rect(const DioNode *node, DioRegion *region, DioReporter *reporter) {
    DioGeometryRecord record;
    bool sound = dio_schema_read(&dio_rot_rect_schema, node, &record, reporter);
    region->rect =
        (DioRect){record.x.number - record.width.number / 2, record.y.number - record.height.number / 2,
                  record.width.number, record.height.number};
    region->angle = dio_radians(fmod(record.angle.number, 360));
    region->y_up = record.y_up.flag;
    return sound;
}

static bool read_multiline(const DioNode *node, DioRegion *region, DioArena *arena, DioReporter *reporter) {
    double *points = DIO_NEW(arena, double, 2 * (size_t)node->count);
    if (node->count < 2) dio_error(reporter, "bad-shape", node->span, "a multiline needs two points or more");
    bool sound = points && node->count >= 2;
    DioBox bounds = DIO_EMPTY_BOX;
    for (size_t i = 0; points && i < node->count; i++) {
        DioGeometryRecord record;
        sound &= dio_schema_read(&dio_point_schema, &node->children[i], &record, reporter);
        points[2 * i] = record.x.number;
        points[2 * i + 1] = record.y.number;
        bounds = dio_box_with(bounds, (DioVec2){record.x.number, record.y.number});
    }
    region->rect = dio_rect_of(bounds);
    region->points = points;
    region->point_count = node->count;
    return sound;
}

bool dio_read_geometry(const DioNode *owner, const DioObjectRecord *properties, DioRegion *region,
                       DioArena *arena, DioReporter *reporter) {
    int given = properties->rect.given + properties->rot_rect.given + properties->multiline.given;
    region->node = owner;
    if (given != 1) {
        dio_error(reporter, "bad-shape", owner->span,
                  "it needs exactly one of \"rect\", \"rotRect\" and \"multiline\", and has %s",
                  given ? "several" : "none");
        return false;
    }
    region->shape = properties->rect.given       ? DIO_SHAPE_RECT
                    : properties->rot_rect.given ? DIO_SHAPE_ROT_RECT
                                                 : DIO_SHAPE_MULTILINE;
    if (properties->rect.node)
        return dio_read_rect(properties->rect.node, &region->rect, &region->y_up, reporter);
    if (properties->rot_rect.node) return read_rot_rect(properties->rot_rect.node, region, reporter);
    return properties->multiline.node && read_multiline(properties->multiline.node, region, arena, reporter);
}

const DioNode *dio_region_geometry(const DioRegion *region) {
    static const char *const keys[] = {"rect", "rotRect", "multiline"};
    return dio_node_find(region->node, keys[region->shape]);
}

/* NULL if the index is not a valid one. */
static const char *category_at(const DioLevel2d *level, const DioNode *index) {
    const DioNode *categories = dio_node_find(level->root, "categories");
    double number = dio_node_number(index, -1);
    bool valid = categories && number >= 0 && number < categories->count && number == floor(number);
    return valid ? dio_node_string(&categories->children[(size_t)number], NULL) : NULL;
}

static void suggest_index(const DioLevel2d *level, const DioNode *given, DioReporter *reporter) {
    const DioNode *categories = level->top.categories.node;
    for (uint32_t i = 0; given && given->text && categories && i < categories->count; i++)
        if (strcmp(categories->children[i].text, given->text) == 0) {
            dio_set_fix(reporter, "write its index, %u", i);
            return;
        }
}

static void read_object(DioLevel2d *level, const DioNode *node, DioRegion *region, DioReporter *reporter) {
    const DioSchema format = {dio_object_schema.name, dio_object_schema.fields, DIO_FORMAT_FIELD_COUNT,
                              .open = true};
    const char *category = category_at(level, dio_node_find(node, "category"));
    DioObjectRecord record;
    if (category) dio_scope_enter(reporter, "category", category, 0);
    bool sound = dio_schema_read(&format, node, &record, reporter);
    if (!sound) suggest_index(level, dio_node_find(node, "category"), reporter);
    if (record.category.node && !category && dio_value_count(level->top.categories))
        dio_error(reporter, "bad-number", record.category.node->span,
                  "there is no category %.10g; they run from 0 to %u", record.category.number,
                  level->top.categories.node->count - 1);
    region->name = record.name.text ? record.name.text : "";
    region->y_up = level->settings.y_up;
    sound &= dio_read_geometry(node, &record, region, &level->arena, reporter);
    if (sound) region->category = category;
    if (category) dio_scope_leave(reporter);
}

static void read_scene(DioLevel2d *level, DioReporter *reporter) {
    DioSceneRecord *record = &level->scene;
    DioSceneSettings *settings = &level->settings;
    DioGeometryRecord pixels;
    bool view_y_up = false;
    dio_schema_read(&dio_scene_schema, level->top.scene.node, record, reporter);
    dio_schema_read(&dio_pixel_size_schema, record->pixel_unit_size.node, &pixels, reporter);
    if (!dio_read_rect(record->rect.node, &settings->rect, &settings->y_up, reporter))
        record->rect.node = NULL;
    if (!dio_read_rect(record->view.node, &settings->view, &view_y_up, reporter)) record->view.node = NULL;
    settings->pixels_per_unit[0] = pixels.x.number;
    settings->pixels_per_unit[1] = pixels.y.number;
    settings->step_seconds = record->dt.number;
    for (int i = 0; i < 4; i++)
        settings->background[i] = (uint8_t)((uint32_t)record->background_color.number >> 8 * i);
}

bool dio_level2d_read(DioLevel2d *level, DioReporter *reporter) {
    const DioNode *root = dio_json_parse(&level->arena, reporter);
    return root && dio_level2d_read_tree(level, root, reporter);
}

bool dio_level2d_read_tree(DioLevel2d *level, const DioNode *root, DioReporter *reporter) {
    level->source = reporter->source;
    level->root = root;
    if (level->root->type != DIO_NODE_TABLE) {
        dio_error(reporter, "wrong-type", level->root->span, "a level is a JSON object, not %s",
                  dio_node_type_name(level->root));
        return false;
    }
    const DioNode *version = dio_node_find(level->root, "formatVersion");
    if (dio_node_number(version, 1) > DIO_LEVEL2D_VERSION) {
        dio_error(reporter, "newer-version", version->span,
                  "this level is of a newer format than this Diorama reads, version %d", DIO_LEVEL2D_VERSION);
        return false;
    }
    dio_schema_read(&dio_level2d_schema, level->root, &level->top, reporter);
    if (level->top.categories.node && level->top.categories.node->count == 0)
        dio_error(reporter, "bad-shape", level->top.categories.node->span,
                  "\"categories\" needs a name or more");
    read_scene(level, reporter);
    const DioNode *objects = dio_node_find(level->root, "objects");
    size_t count = objects && objects->type == DIO_NODE_ARRAY ? objects->count : 0;
    level->regions = DIO_NEW(&level->arena, DioRegion, count);
    for (size_t i = 0; level->regions && i < count; i++) {
        level->regions[level->region_count++].index = i;
        if (objects->children[i].type == DIO_NODE_TABLE)
            read_object(level, &objects->children[i], &level->regions[i], reporter);
    }
    return !level->arena.failed;
}
