/* The level document: its records, and the checks that hold whatever the game. */
#ifndef DIO_LEVEL2D_FORMAT_H
#define DIO_LEVEL2D_FORMAT_H

#include "base/files.h"
#include "base/geometry.h"
#include "document/schema.h"

#include <diorama/level2d.h>

enum { DIO_LEVEL2D_VERSION = 1 };

typedef struct DioTopRecord {
    DioValue categories, objects, scene, game, version, core_version, schema, converted, name;
    DioValue background_images, overlays, tilesets, tile_layers;
} DioTopRecord;

typedef struct DioSceneRecord {
    DioValue rect, pixel_unit_size, dt, view, background_color, death_y, wake_distance;
} DioSceneRecord;

/* A `rect`, a `rotRect` or a point. */
typedef struct DioGeometryRecord {
    DioValue x, y, width, height, angle, y_up;
} DioGeometryRecord;

/* An object or a background image. What its category does not take is left zeroed. */
typedef struct DioObjectRecord {
    DioValue category, name, rect, rot_rect, multiline, own;
    DioValue layer, sprite, tile, seamless, color, opacity, hidden, vertical, range, invincible, rises_right,
        content, text, patrol_rect, sight, to, trigger, facing;
    DioValue bred; /* any key that is a script's */
} DioObjectRecord;

/* In the order of their rows in dio_object_schema, which follow those of the format itself. */
enum { DIO_FORMAT_FIELD_COUNT = 6 };
enum {
    DIO_TAKES_LAYER = 1,
    DIO_TAKES_SPRITE = 2 | 4 | 8, /* with tile and seamless */
    DIO_TAKES_COLOR = 16,
    DIO_TAKES_OPACITY = 32 | 64,  /* with hidden */
    DIO_TAKES_TRAVEL = 128 | 256, /* vertical and range */
    DIO_TAKES_INVINCIBLE = 512,
    DIO_TAKES_RISES_RIGHT = 1024,
    DIO_TAKES_CONTENT = 2048,
    DIO_TAKES_TEXT = 4096,
    DIO_TAKES_PATROL = 8192 | 16384,        /* patrolRect and sight */
    DIO_TAKES_WAY = 32768 | 65536 | 131072, /* to, trigger and facing */
};

typedef enum DioFacing { DIO_FACES_RIGHT, DIO_FACES_UP, DIO_FACES_LEFT, DIO_FACES_DOWN } DioFacing;

typedef enum DioContent {
    DIO_CONTENT_NONE,
    DIO_CONTENT_COIN,
    DIO_CONTENT_POWERUP,
    DIO_CONTENT_LIFE,
    DIO_CONTENT_STAR
} DioContent;

typedef struct DioOverlayRecord {
    DioValue placement, sprite, parallax, seamless;
} DioOverlayRecord;

extern const DioSchema dio_level2d_schema, dio_scene_schema, dio_object_schema, dio_image_schema,
    dio_overlay_schema, dio_rect_schema, dio_rot_rect_schema, dio_point_schema, dio_parallax_schema,
    dio_pixel_size_schema;

struct DioLevel2d {
    DioArena arena;
    const char *path;
    const DioSource *source;
    const DioNode *root;
    DioTopRecord top;
    DioSceneRecord scene;
    DioSceneSettings settings;
    DioRegion *regions; /* one that failed its checks has a NULL category */
    size_t region_count;
};

/* Fills a zeroed level from the reporter's source, which is in the level's arena, and reports every fault.
 * Returns whether it has a document to go on with, faulty or not. */
bool dio_level2d_read(DioLevel2d *level, DioReporter *reporter);
/* The same from a tree of that source, which the level borrows. */
bool dio_level2d_read_tree(DioLevel2d *level, const DioNode *root, DioReporter *reporter);
/* Reads the one geometry among `properties`; `owner` is the table that holds it. */
bool dio_read_geometry(const DioNode *owner, const DioObjectRecord *properties, DioRegion *region,
                       DioArena *arena, DioReporter *reporter);
bool dio_read_rect(const DioNode *node, DioRect *rect, bool *y_up, DioReporter *reporter);

/* Fills `fields`, which has room for all of dio_object_schema's, with those that a category takes. */
size_t dio_object_fields(unsigned takes, DioField *fields);

/* The node of a region's `rect`, `rotRect` or `multiline`, for messages. */
const DioNode *dio_region_geometry(const DioRegion *region);

static inline DioBox dio_box_of(DioRect rect) {
    return (DioBox){{rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}};
}
static inline DioRect dio_rect_of(DioBox box) {
    return (DioRect){box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y};
}
static inline size_t dio_region_category(const DioRegion *region) {
    return (size_t)dio_node_find(region->node, "category")->number;
}
static inline DioVec2 dio_region_point(const DioRegion *region, size_t index) {
    return (DioVec2){region->points[2 * index], region->points[2 * index + 1]};
}

#endif
