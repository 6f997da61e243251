/* What a kind wants drawn, for whichever renderer: flat shapes, sprites and text, in the frame's pixels with
 * y downwards. Items draw by rising plane, then layer, then in the order given. What is off the frame is
 * dropped. */
#ifndef DIO_WORLD_DRAW_LIST_H
#define DIO_WORLD_DRAW_LIST_H

#include "assets/bitmap.h"
#include "base/geometry.h"
#include "base/memory.h"
#include "world/vista.h"

typedef uint32_t DioColor; /* 0xAABBGGRR; alpha is not multiplied in */
#define DIO_RGBA(red, green, blue, alpha)                                                                    \
    ((DioColor)(red) | (DioColor)(green) << 8 | (DioColor)(blue) << 16 | (DioColor)(alpha) << 24)
#define DIO_WHITE 0xFFFFFFFFU
#define DIO_BLACK 0xFF000000U

/* Where a frame's canvas goes: its top-left corner, and its top and left edges. Flips and turns are in these.
 */
typedef struct DioPlace {
    DioVec2 corner, across, down;
} DioPlace;

static inline DioPlace dio_place_of(DioBox box) {
    return (DioPlace){box.min, {box.max.x - box.min.x, 0}, {0, box.max.y - box.min.y}};
}
static inline DioPlace dio_place_mirrored(DioPlace place) {
    return (DioPlace){dio_add(place.corner, place.across), dio_scale(place.across, -1), place.down};
}
static inline DioPlace dio_place_upside_down(DioPlace place) {
    return (DioPlace){dio_add(place.corner, place.down), place.across, dio_scale(place.down, -1)};
}

/* Part of a bitmap, and the map from the frame's pixels to its texels: u[0]*x + u[1]*y + u[2], and so for v.
 */
typedef struct DioSampling {
    const DioBitmap *bitmap;
    int32_t x, y, width, height;
    double u[3], v[3];
    float weight;
} DioSampling;

typedef enum DioItemType {
    DIO_ITEM_FLAT,
    DIO_ITEM_SPRITE,
    DIO_ITEM_PATTERN,
    DIO_ITEM_MIX,
    DIO_ITEM_GLYPH
} DioItemType;

typedef struct DioItem {
    DioItemType type;
    DioColor color;
    float corners[4][2];   /* of a convex shape, in order; a glyph's cell */
    int32_t clip[4];       /* left, top, right, bottom */
    uint32_t first, count; /* its paints; for a glyph, its character and size */
} DioItem;

typedef struct DioItemOrder {
    int64_t layer;
    uint32_t item;
} DioItemOrder;

/* Empty when zeroed. It keeps its memory from frame to frame. */
typedef struct DioDrawList {
    int32_t width, height;
    int32_t plane; /* of what is drawn next; a small number */
    int64_t layer; /* the same; at most 2^32 either way */
    DioBox clip;   /* nothing is drawn outside this; set it with dio_draw_clip */
    DioBox stage;  /* the part of the frame that the pointer's axes span */
    DIO_LIST(DioItem) items;
    DIO_LIST(DioSampling) paints;
    DIO_LIST(DioItemOrder) order;
    DioVista vista;
    bool is_overlay; /* what is in the frame already stays, under it */
    bool failed;     /* memory ran out */
} DioDrawList;

/* A frame starts black. */
void dio_draw_begin(DioDrawList *list, uint32_t width, uint32_t height);
bool dio_draw_end(DioDrawList *list); /* sorts `order`; false if memory ran out */
/* Makes what has been drawn so many times as large, for a display with small pixels. */
void dio_draw_enlarge(DioDrawList *list, float factor);
void dio_draw_release(DioDrawList *list);
/* Narrows the clip to a box, and returns the one to put back in `clip` afterwards. */
DioBox dio_draw_clip(DioDrawList *list, DioBox box);

/* A convex shape; a triangle repeats a corner. */
void dio_draw_shape(DioDrawList *list, const DioVec2 corners[4], DioColor color);
void dio_draw_box(DioDrawList *list, DioBox box, DioColor color);
void dio_draw_line(DioDrawList *list, DioVec2 from, DioVec2 to, double width, DioColor color);
void dio_draw_outline(DioDrawList *list, const DioVec2 corners[4], double width, DioColor color);

/* A place that is not slanted is moved to whole pixels, so that at a whole scale all texels are equal. */
void dio_draw_frame(DioDrawList *list, const DioFrame *frame, DioPlace place, DioColor tint);
/* A crossfade. The first frame's canvas goes to `place`, and the others meet it at their pivots. */
void dio_draw_mix(DioDrawList *list, const DioFrameShare *shares, size_t count, DioPlace place,
                  DioColor tint);
/* Fills a convex shape with copies of a frame, one of which is at `place`. */
void dio_draw_pattern(DioDrawList *list, const DioFrame *frame, const DioVec2 given[4], DioPlace place,
                      DioColor tint);

/* One line of monospaced UTF-8, `size` pixels high, from its top-left corner. */
void dio_draw_text(DioDrawList *list, const char *text, size_t length, DioVec2 corner, int32_t size,
                   DioColor color);
static inline int32_t dio_text_advance(int32_t size) {
    return (size * 53 + 50) / 100;
}
/* How many bytes of `text` make its first line, broken at a space to fit `columns`. `next` is the rest. */
size_t dio_text_line(const char *text, size_t columns, const char **next);

static inline void dio_box_corners(DioBox box, DioVec2 corners[4]) {
    corners[0] = box.min;
    corners[1] = (DioVec2){box.max.x, box.min.y};
    corners[2] = box.max;
    corners[3] = (DioVec2){box.min.x, box.max.y};
}

#endif
