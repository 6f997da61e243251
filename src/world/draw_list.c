#include "world/draw_list.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_COPIES = 4096 }; /* of a trimmed frame in one pattern */

void dio_draw_begin(DioDrawList *list, uint32_t width, uint32_t height) {
    list->width = (int32_t)width;
    list->height = (int32_t)height;
    list->layer = list->plane = 0;
    list->stage = list->clip = (DioBox){{0, 0}, {width, height}};
    list->items.count = list->paints.count = list->order.count = 0;
    DioVista *vista = &list->vista;
    vista->scenery = NULL;
    vista->figures.count = vista->nodes.count = vista->particles.count = vista->lights.count = 0;
    list->is_overlay = list->failed = false;
}

static int compare_order(const void *first, const void *second) {
    const DioItemOrder *a = first;
    const DioItemOrder *b = second;
    if (a->layer != b->layer) return a->layer < b->layer ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

bool dio_draw_end(DioDrawList *list) {
    if (list->order.count) qsort(list->order.items, list->order.count, sizeof(DioItemOrder), compare_order);
    return !list->failed;
}

void dio_draw_enlarge(DioDrawList *list, float factor) {
    list->width = (int32_t)lroundf((float)list->width * factor);
    list->height = (int32_t)lroundf((float)list->height * factor);
    for (size_t i = 0; i < list->items.count; i++) {
        DioItem *item = &list->items.items[i];
        bool is_glyph = item->type == DIO_ITEM_GLYPH;
        for (size_t j = 0; j < 4; j++) item->clip[j] = (int32_t)lroundf((float)item->clip[j] * factor);
        for (size_t j = 0; j < 8; j++) {
            float *at = &item->corners[j / 2][j % 2];
            *at = is_glyph ? roundf(*at * factor) : *at * factor;
        }
        if (is_glyph) item->count = (uint32_t)lroundf((float)item->count * factor);
    }
    for (size_t i = 0; i < 2 * list->paints.count; i++) {
        list->paints.items[i / 2].u[i % 2] /= factor;
        list->paints.items[i / 2].v[i % 2] /= factor;
    }
}

void dio_draw_release(DioDrawList *list) {
    free(list->items.items);
    free(list->paints.items);
    free(list->order.items);
    free(list->vista.figures.items);
    free(list->vista.nodes.items);
    free(list->vista.particles.items);
    free(list->vista.lights.items);
    *list = (DioDrawList){0};
}

/* Unlike round(), it treats both sides of zero alike, so a size does not depend on the position. */
static DioVec2 snapped(DioVec2 point) {
    const double past_noise = 0.5 + 1.0 / 4096;
    return (DioVec2){floor(point.x + past_noise), floor(point.y + past_noise)};
}

static DioBox overlap(DioBox a, DioBox b) {
    return (DioBox){{dio_max(a.min.x, b.min.x), dio_max(a.min.y, b.min.y)},
                    {dio_min(a.max.x, b.max.x), dio_min(a.max.y, b.max.y)}};
}

DioBox dio_draw_clip(DioDrawList *list, DioBox box) {
    DioBox before = list->clip;
    list->clip = overlap((DioBox){snapped(box.min), snapped(box.max)}, before);
    return before;
}

static DioBox bounds_of(const DioVec2 corners[4]) {
    DioBox bounds = DIO_EMPTY_BOX;
    for (int i = 0; i < 4; i++) bounds = dio_box_with(bounds, corners[i]);
    return bounds;
}

static bool is_upright(const DioVec2 at[4]) {
    return (at[0].y == at[1].y && at[1].x == at[2].x && at[2].y == at[3].y && at[3].x == at[0].x) ||
           (at[0].x == at[1].x && at[1].y == at[2].y && at[2].x == at[3].x && at[3].y == at[0].y);
}

/* An upright box is cut to the clip here, so that it joins any batch and its numbers stay small. */
static DioItem *add_item(DioDrawList *list, DioItemType type, const DioVec2 corners[4], DioColor color) {
    DioBox bounds = bounds_of(corners);
    DioBox seen = overlap(bounds, list->clip);
    if (!(seen.min.x < seen.max.x && seen.min.y < seen.max.y) || color >> 24 == 0 ||
        !isfinite(corners[0].x + corners[0].y + corners[2].x + corners[2].y))
        return NULL;
    DioVec2 cut[4];
    bool cuts = type != DIO_ITEM_GLYPH && is_upright(corners);
    if (cuts) dio_box_corners(seen, cut);
    bool whole = seen.min.x == bounds.min.x && seen.min.y == bounds.min.y && seen.max.x == bounds.max.x &&
                 seen.max.y == bounds.max.y;
    DioBox clip = cuts || whole ? (DioBox){{0, 0}, {list->width, list->height}} : list->clip;
    DioItem item = {
        type, color, .first = (uint32_t)list->paints.count,
        .clip = {(int32_t)clip.min.x, (int32_t)clip.min.y, (int32_t)clip.max.x, (int32_t)clip.max.y}};
    for (int i = 0; i < 4; i++) {
        item.corners[i][0] = (float)dio_clamp(cuts ? cut[i].x : corners[i].x, -1e9, 1e9);
        item.corners[i][1] = (float)dio_clamp(cuts ? cut[i].y : corners[i].y, -1e9, 1e9);
    }
    list->failed |= !DIO_RESERVE(list->paints, list->paints.count + DIO_MOST_SHARES) ||
                    !DIO_APPEND(list->items, item) ||
                    !DIO_APPEND(list->order, (DioItemOrder){list->plane * ((int64_t)1 << 34) + list->layer,
                                                            (uint32_t)list->items.count - 1});
    return list->failed ? NULL : &list->items.items[list->items.count - 1];
}

void dio_draw_shape(DioDrawList *list, const DioVec2 corners[4], DioColor color) {
    add_item(list, DIO_ITEM_FLAT, corners, color);
}

void dio_draw_box(DioDrawList *list, DioBox box, DioColor color) {
    DioVec2 corners[4];
    dio_box_corners((DioBox){snapped(box.min), snapped(box.max)}, corners);
    dio_draw_shape(list, corners, color);
}

void dio_draw_line(DioDrawList *list, DioVec2 from, DioVec2 to, double width, DioColor color) {
    double length = dio_length(dio_sub(to, from));
    if (!(length > 0)) return;
    DioVec2 side = dio_scale(dio_right_of(dio_sub(to, from)), width / 2 / length);
    const DioVec2 corners[] = {dio_sub(from, side), dio_sub(to, side), dio_add(to, side),
                               dio_add(from, side)};
    dio_draw_shape(list, corners, color);
}

void dio_draw_outline(DioDrawList *list, const DioVec2 corners[4], double width, DioColor color) {
    for (int i = 0; i < 4; i++) dio_draw_line(list, corners[i], corners[(i + 1) % 4], width, color);
}

static DioVec2 point_of(DioPlace place, double across, double down) {
    return dio_along(dio_along(place.corner, place.across, across), place.down, down);
}

static void corners_of(DioPlace place, DioVec2 corners[4]) {
    for (int i = 0; i < 4; i++) corners[i] = point_of(place, i == 1 || i == 2, i >= 2);
}

static DioPlace snapped_place(DioPlace place) {
    if (place.across.x * place.across.y != 0 || place.down.x * place.down.y != 0) return place;
    DioVec2 corner = snapped(place.corner);
    return (DioPlace){corner, dio_sub(snapped(point_of(place, 1, 0)), corner),
                      dio_sub(snapped(point_of(place, 0, 1)), corner)};
}

/* Where the frame's texels go, as they are stored. */
static DioPlace stored_place(const DioFrame *frame, DioPlace canvas) {
    double width = frame->canvas_width;
    double height = frame->canvas_height;
    DioPlace place = {point_of(canvas, frame->left / width, frame->top / height),
                      dio_scale(canvas.across, frame->width / width),
                      dio_scale(canvas.down, frame->height / height)};
    return frame->rotated ? (DioPlace){point_of(place, 0, 1), dio_scale(place.down, -1), place.across}
                          : place;
}

static void add_paint(DioDrawList *list, DioItem *item, const DioFrame *frame, DioPlace place, float weight) {
    DioSampling *paint = &list->paints.items[list->paints.count++];
    *paint = (DioSampling){frame->bitmap,
                           frame->x,
                           frame->y,
                           frame->rotated ? frame->height : frame->width,
                           frame->rotated ? frame->width : frame->height,
                           .weight = weight};
    double area = dio_cross(place.across, place.down);
    DioVec2 u = dio_scale(dio_right_of(place.down), area != 0 ? -paint->width / area : 0);
    DioVec2 v = dio_scale(dio_right_of(place.across), area != 0 ? paint->height / area : 0);
    memcpy(paint->u, (double[]){u.x, u.y, -dio_dot(u, place.corner)}, sizeof paint->u);
    memcpy(paint->v, (double[]){v.x, v.y, -dio_dot(v, place.corner)}, sizeof paint->v);
    item->count++;
}

void dio_draw_frame(DioDrawList *list, const DioFrame *frame, DioPlace place, DioColor tint) {
    DioVec2 corners[4];
    place = stored_place(frame, snapped_place(place));
    corners_of(place, corners);
    DioItem *item = add_item(list, DIO_ITEM_SPRITE, corners, tint);
    if (item) add_paint(list, item, frame, place, 1);
}

static DioPlace aligned_on_pivot(const DioFrame *frame, const DioFrame *first, DioPlace place) {
    DioPlace aligned = {point_of(place, first->pivot_x, first->pivot_y),
                        dio_scale(place.across, (double)frame->canvas_width / first->canvas_width),
                        dio_scale(place.down, (double)frame->canvas_height / first->canvas_height)};
    aligned.corner = point_of(aligned, -frame->pivot_x, -frame->pivot_y);
    return snapped_place(aligned);
}

void dio_draw_mix(DioDrawList *list, const DioFrameShare *shares, size_t count, DioPlace place,
                  DioColor tint) {
    if (count == 1) dio_draw_frame(list, shares->frame, place, tint);
    if (count <= 1) return;
    DioPlace places[DIO_MOST_SHARES];
    DioVec2 corners[4];
    DioBox bounds = DIO_EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        places[i] = stored_place(shares[i].frame, aligned_on_pivot(shares[i].frame, shares->frame, place));
        corners_of(places[i], corners);
        bounds = dio_box_union(bounds, bounds_of(corners));
    }
    dio_box_corners(bounds, corners);
    DioItem *item = add_item(list, DIO_ITEM_MIX, corners, tint);
    for (size_t i = 0; item && i < count; i++)
        add_paint(list, item, shares[i].frame, places[i], shares[i].weight);
}

/* A trimmed frame has gaps between its copies, so each is drawn by itself, within the shape's bounds. */
static void draw_copies(DioDrawList *list, const DioFrame *frame, DioBox bounds, DioPlace place,
                        DioColor tint) {
    DioBox before = dio_draw_clip(list, bounds);
    DioVec2 corners[4];
    dio_box_corners(list->clip, corners);
    double area = dio_cross(place.across, place.down);
    for (int i = 0; i < 4; i++) {
        DioVec2 offset = dio_sub(corners[i], place.corner);
        corners[i] = (DioVec2){floor(dio_cross(offset, place.down) / area),
                               floor(dio_cross(place.across, offset) / area)};
    }
    DioBox cells = bounds_of(corners);
    int32_t columns = dio_ceil_within(cells.max.x - cells.min.x + 1, 1, MOST_COPIES);
    int32_t rows = dio_ceil_within(cells.max.y - cells.min.y + 1, 0, MOST_COPIES / columns);
    for (int32_t row = 0; row < rows; row++)
        for (int32_t column = 0; column < columns; column++)
            dio_draw_frame(list, frame,
                           (DioPlace){point_of(place, cells.min.x + column, cells.min.y + row), place.across,
                                      place.down},
                           tint);
    list->clip = before;
}

void dio_draw_pattern(DioDrawList *list, const DioFrame *frame, const DioVec2 given[4], DioPlace place,
                      DioColor tint) {
    if (frame->width != frame->canvas_width || frame->height != frame->canvas_height) {
        draw_copies(list, frame, bounds_of(given), place, tint);
        return;
    }
    DioVec2 corners[4];
    for (int i = 0; i < 4; i++) corners[i] = is_upright(given) ? snapped(given[i]) : given[i];
    DioItem *item = add_item(list, DIO_ITEM_PATTERN, corners, tint);
    if (is_upright(given)) place.corner = snapped(place.corner);
    if (item) add_paint(list, item, frame, stored_place(frame, place), 1);
}

void dio_draw_text(DioDrawList *list, const char *text, size_t length, DioVec2 corner, int32_t size,
                   DioColor color) {
    corner = snapped(corner);
    for (const char *end = text + length; text < end && corner.x < list->width;) {
        uint32_t character = dio_utf8_next(&text, end);
        DioVec2 corners[4];
        dio_box_corners((DioBox){corner, {corner.x + dio_text_advance(size), corner.y + size}}, corners);
        corner.x += dio_text_advance(size);
        DioItem *item = character > ' ' ? add_item(list, DIO_ITEM_GLYPH, corners, color) : NULL;
        if (item) item->first = character;
        if (item) item->count = (uint32_t)size;
    }
}

size_t dio_text_line(const char *text, size_t columns, const char **next) {
    const char *end = text + strnlen(text, 4 * columns + 8);
    const char *cursor = text;
    const char *space = NULL;
    for (size_t column = 0; cursor < end && *cursor != '\n' && (column < columns || column == 0); column++) {
        dio_utf8_next(&cursor, end);
        if (*cursor == ' ') space = cursor;
    }
    if (*cursor && *cursor != '\n' && space) cursor = space;
    *next = cursor + (*cursor == ' ' || *cursor == '\n');
    return (size_t)(cursor - text);
}
