/* Draws the tiles that are in view. */
#include "kinds/level2d/tiles/map.h"
#include "kinds/level2d/tiles/records.h"

#include <stdlib.h>
#include <string.h>

/* A layer that repeats more often than this in one view is too fine to make out. */
enum { MOST_COPIES = 1 << 18 };
enum { USUAL_SIGHTINGS = 1024 };

typedef struct Sighting {
    const DioTileRun *run;
    DioVec2 shift; /* in pixels */
} Sighting;

typedef struct Painter {
    const DioTiles *tiles;
    const DioView *view;
    DioVec2 scale; /* with y downwards */
    DIO_LIST(Sighting) sightings;
    Sighting *first_room; /* on the stack, so that a usual frame allocates nothing */
} Painter;

static void draw_look(DioDrawList *list, const DioTileLook *look, DioPlace place, DioColor tint) {
    if (look->frame.bitmap) {
        dio_draw_frame(list, &look->frame, place, tint);
    } else if (look->detail && look->detail->color) {
        DioVec2 across = dio_add(place.corner, place.across);
        const DioVec2 corners[] = {place.corner, across, dio_add(across, place.down),
                                   dio_add(place.corner, place.down)};
        dio_draw_shape(list, corners, dio_color_product(look->detail->color, tint));
    }
}

void dio_tiles_draw_one(const DioTiles *tiles, DioTile tile, const DioView *view, DioPlace place,
                        DioColor tint) {
    DioTileLook look = dio_tile_look_at(tiles->catalogue, tile, view->time);
    draw_look(view->list, &look, dio_tile_flipped(tile, place), tint);
}

static DioVec2 in_pixels(const Painter *painter, DioVec2 length) {
    return (DioVec2){length.x * painter->scale.x, length.y * painter->scale.y};
}

static void draw_run(const Painter *painter, Sighting sighting) {
    const DioTileRun *run = sighting.run;
    const DioView *view = painter->view;
    DioVec2 origin = dio_add(view->origin, sighting.shift);
    view->list->layer = run->layer->layer;
    for (uint32_t step = 0; step < run->count; step++) {
        uint32_t i = run->layer->order & DIO_ORDER_LEFTWARDS ? run->count - 1 - step : step;
        DioTile tile = run->cells[i];
        if (!tile) continue;
        DioTileLook look = dio_tile_look_at(painter->tiles->catalogue, tile, view->time);
        DioBox box = dio_tile_box(&look, tile, dio_tile_cell(run->layer, run->at.x + i, run->at.y),
                                  painter->tiles->map->pixels_per_unit);
        box = (DioBox){dio_add(origin, in_pixels(painter, box.min)),
                       dio_add(origin, in_pixels(painter, box.max))};
        if (dio_boxes_touch(box, view->list->clip))
            draw_look(view->list, &look, dio_tile_flipped(tile, dio_place_of(box)), run->tint);
    }
}

static void add_sighting(Painter *painter, Sighting sighting) {
    size_t count = painter->sightings.count;
    if (count == USUAL_SIGHTINGS && painter->sightings.items == painter->first_room) {
        Sighting *moved = malloc(count * sizeof *moved);
        painter->view->list->failed |= !moved;
        if (!moved) return;
        painter->sightings.items = memcpy(moved, painter->first_room, count * sizeof *moved);
    }
    painter->view->list->failed |= !DIO_APPEND(painter->sightings, sighting);
}

/* How many copies, `period` apart, reach into the view on one axis; `shift` moves to the first of them. */
static int32_t count_copies(double period, double low, double high, double seen_low, double seen_high,
                            double *shift) {
    if (!(period > 0)) return 1;
    double first = ceil((seen_low - high - *shift) / period);
    double last = floor((seen_high - low - *shift) / period);
    *shift += first * period;
    return dio_ceil_within(last - first + 1, 0, MOST_COPIES);
}

static void sight_group(Painter *painter, const DioTileGroup *group, DioBox seen) {
    const DioTileLayer *layer = group->runs->layer;
    DioVec2 away =
        painter->view->whole ? (DioVec2){0, 0} : dio_sub(dio_box_centre(seen), layer->parallax_origin);
    DioVec2 first = {away.x * (1 - layer->parallax.x), away.y * (1 - layer->parallax.y)};
    /* A shift of whole pixels keeps the tiles' widths steady as the view moves. */
    first = (DioVec2){round(first.x * painter->scale.x) / painter->scale.x,
                      round(first.y * painter->scale.y) / painter->scale.y};
    int32_t columns =
        count_copies(layer->period.x, group->box.min.x, group->box.max.x, seen.min.x, seen.max.x, &first.x);
    int32_t rows =
        count_copies(layer->period.y, group->box.min.y, group->box.max.y, seen.min.y, seen.max.y, &first.y);
    size_t most =
        layer->period.x > 0 || layer->period.y > 0 ? painter->sightings.count + MOST_COPIES : SIZE_MAX;
    for (int32_t copy = 0;
         copy < MOST_COPIES && copy < (int64_t)columns * rows && painter->sightings.count < most; copy++) {
        int32_t row = copy / columns;
        DioVec2 shift = {first.x + copy % columns * layer->period.x, first.y + row * layer->period.y};
        DioBoxQuery query = {.tree = &group->tree,
                             .box = {dio_sub(seen.min, shift), dio_sub(seen.max, shift)}};
        for (int32_t index = 0; dio_box_query_next(&query, &index);)
            add_sighting(painter, (Sighting){&group->runs[index], in_pixels(painter, shift)});
    }
}

static int compare_sightings(const void *first, const void *second) {
    const Sighting *a = first;
    const Sighting *b = second;
    if (a->run != b->run) return a->run->sequence < b->run->sequence ? -1 : 1;
    if (a->shift.y != b->shift.y) return a->shift.y < b->shift.y ? -1 : 1;
    return (a->shift.x > b->shift.x) - (a->shift.x < b->shift.x);
}

void dio_tiles_draw(const DioTiles *tiles, const DioView *view) {
    if (!tiles->map) return;
    Sighting room[USUAL_SIGHTINGS];
    Painter painter = {tiles, view, {view->scale.x, fabs(view->scale.y)}, {room, 0, USUAL_SIGHTINGS}, room};
    for (size_t i = 0; i < tiles->map->group_count; i++)
        sight_group(&painter, &tiles->map->groups[i], dio_tile_map_turn(tiles->map, view->seen));
    if (painter.sightings.count)
        qsort(painter.sightings.items, painter.sightings.count, sizeof(Sighting), compare_sightings);
    for (size_t i = 0; i < painter.sightings.count; i++) draw_run(&painter, painter.sightings.items[i]);
    if (painter.sightings.items != room) free(painter.sightings.items);
}
