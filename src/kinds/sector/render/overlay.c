/* Notes the things and grates that a tile's beams pass, and the depth behind them, then has them drawn. */
#include "kinds/sector/render/tile.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BACKDROPS = 2048, MOST_GRATES = 2048 };

/* A painted surface, kept in case a thing needs its depth. */
typedef struct DioBackdrop {
    DioHit hit;
    DioWindow window;
} DioBackdrop;

typedef struct DioSighting {
    uint64_t serial;
    DioRect bounds; /* of the thing */
    DioRect area;   /* of the part within the windows onto its sectors */
} DioSighting;

/* A cutout is painted in each window that shows it, farthest first, and needs no depth unless a thing is
 * near. Any other is painted once, by depth. */
typedef struct DioGrate {
    DioHit hit;
    DioRect area;
    bool cutout;
    DioWindow window;
} DioGrate;

bool dio_overlay_reserve(DioTile *tile, const DioLevel *level) {
    size_t count = (size_t)level->thing_count;
    if (!DIO_RESERVE(tile->sightings, count)) return false;
    while (tile->sightings.count < count) tile->sightings.items[tile->sightings.count++] = (DioSighting){0};
    return DIO_RESERVE(tile->sighted, count) && DIO_RESERVE(tile->backdrops, MOST_BACKDROPS) &&
           DIO_RESERVE(tile->grates, MOST_GRATES) && DIO_RESERVE(tile->translucent, DIO_MOST_TRANSLUCENT) &&
           DIO_RESERVE(tile->order, DIO_MOST_TRANSLUCENT);
}

void dio_overlay_release(DioTile *tile) {
    free(tile->backdrops.items);
    free(tile->sightings.items);
    free(tile->sighted.items);
    free(tile->grates.items);
    free(tile->translucent.items);
    free(tile->order.items);
}

static DioRect area_of_window(const DioTile *tile, const DioWindow *window) {
    double left = window->x0;
    double right = window->x1 - 1;
    DioBox box = {{left, dio_min(dio_line_at(window->top, left), dio_line_at(window->top, right))},
                  {right, dio_max(dio_line_at(window->bottom, left), dio_line_at(window->bottom, right))}};
    return dio_pixels_in(tile, dio_box_grown(box, 0.01)); /* the painters round in floats */
}

/* A quick test that most things fail, as a tile is narrow. */
static bool may_reach_tile(const DioTile *tile, const DioThing *thing) {
    const DioView *view = &tile->scene.view;
    DioVec2 offset = dio_sub(thing->spot.at, view->eye.at);
    double depth = dio_dot(view->forward, offset);
    double across = dio_cross(view->forward, offset) * view->focal_x;
    double left = tile->left - 1 - view->centre_x;
    double right = left + tile->width + 1;
    return across - left * depth >= -thing->reach * (view->focal_x + fabs(left)) &&
           across - right * depth <= thing->reach * (view->focal_x + fabs(right));
}

static void note_things(DioTile *tile, const int32_t *things, int32_t count, DioRect room) {
    const DioView *view = &tile->scene.view;
    for (int32_t i = 0; i < count; i++) {
        const DioThing *thing = &tile->scene.level->things[things[i]];
        if (!may_reach_tile(tile, thing) || !thing->look->images[0]) continue;
        DioSighting *sighting = &tile->sightings.items[things[i]];
        if (sighting->serial != tile->serial)
            *sighting = (DioSighting){tile->serial, dio_thing_area(tile, thing), DIO_NO_AREA};
        DioRect seen = dio_rect_overlap(sighting->bounds, room);
        if (dio_rect_is_empty(seen)) continue;
        if (dio_rect_is_empty(sighting->area)) tile->sighted.items[tile->sighted.count++] = things[i];
        sighting->area = dio_rect_joined(sighting->area, seen);
        tile->overlaid = dio_rect_joined(tile->overlaid, seen);
        tile->deepest = dio_max(tile->deepest,
                                dio_dot(view->forward, dio_sub(thing->spot.at, view->eye.at)) + thing->reach);
    }
}

/* Where the grate stands: t runs from its top to its bottom. */
static DioSheet grate_sheet(const DioLevel *level, const DioHit *hit) {
    const DioWall *wall = hit->wall;
    const DioBand *band = hit->band;
    if (band->rail > 0) {
        DioSheet sheet =
            dio_wall_sheet(wall, dio_rail_top(level, wall, band, wall->a), wall->length, band->rail);
        sheet.s_axis.z = dio_rail_top(level, wall, band, wall->b) - sheet.origin.z;
        return sheet;
    }
    DioRange at_start = dio_band_opening(level, wall, band, wall->a);
    DioRange at_end = dio_band_opening(level, wall, band, wall->b);
    double top = dio_min(dio_max(at_start.high, at_end.high), band->middle_top);
    return dio_wall_sheet(wall, top, wall->length,
                          top - dio_max(dio_min(at_start.low, at_end.low), band->middle_bottom));
}

static void note_grate(DioTile *tile, const DioHit *hit, const DioWindow *window) {
    const DioView *view = &tile->scene.view;
    DioSheet sheet = grate_sheet(tile->scene.level, hit);
    DioRange heights = {sheet.origin.z + sheet.t_axis.z + dio_min(sheet.s_axis.z, 0),
                        sheet.origin.z + dio_max(sheet.s_axis.z, 0)};
    DioWindow own = {window->x0, window->x1, dio_view_row(view, hit->nearness, heights.high),
                     dio_view_row(view, hit->nearness, heights.low)};
    DioRect seen = dio_rect_overlap(area_of_window(tile, window), area_of_window(tile, &own));
    if (heights.low >= heights.high || dio_rect_is_empty(seen)) return;
    if (dio_quad_is_cutout(sheet, hit->band->middle.texture)) {
        if (tile->grates.count < MOST_GRATES)
            tile->grates.items[tile->grates.count++] = (DioGrate){*hit, seen, true, *window};
        return;
    }
    DioGrate *grate = tile->grates.items;
    DioGrate *end = grate + tile->grates.count;
    while (grate < end && (grate->hit.band != hit->band || grate->hit.wall != hit->wall)) grate++;
    if (grate == end && tile->grates.count == MOST_GRATES) return;
    if (grate == end) tile->grates.items[tile->grates.count++] = (DioGrate){*hit, DIO_NO_AREA};
    grate->area = dio_rect_joined(grate->area, seen);
    tile->overlaid = dio_rect_joined(tile->overlaid, seen);
    tile->deepest = dio_max(tile->deepest, 1 / dio_min(dio_line_at(hit->nearness, window->x0),
                                                       dio_line_at(hit->nearness, window->x1 - 1)));
}

static double nearest_in(DioRamp nearness, DioRect area) {
    return nearness.at_zero + (double)nearness.per_x * (nearness.per_x > 0 ? area.x1 - 1 : area.x0) +
           (double)nearness.per_y * (nearness.per_y > 0 ? area.y1 - 1 : area.y0);
}

static void clear_nearness(DioTile *tile, DioRect area) {
    for (int32_t y = area.y0; !tile->nearness_cleared && y < area.y1; y++)
        memset(tile->target.nearness + (ptrdiff_t)y * DIO_TILE_WIDTH + area.x0, 0,
               (size_t)(area.x1 - area.x0) * sizeof(float));
    tile->nearness_cleared = true;
}

/* Only the surfaces nearer than `deepest` can hide anything, so only those are written. */
static void write_nearness(DioTile *tile, DioRect area, double deepest) {
    clear_nearness(tile, area);
    for (size_t i = 0; i < tile->backdrops.count; i++) {
        const DioBackdrop *backdrop = &tile->backdrops.items[i];
        DioRect part = dio_rect_overlap(area, area_of_window(tile, &backdrop->window));
        if (dio_rect_is_empty(part)) continue;
        DioRamp nearness = dio_surface_nearness(tile, &backdrop->hit);
        if (nearest_in(nearness, part) <= 1 / deepest) continue;
        tile->scene.paint->cover(&tile->spare_cover, part, dio_tile_line(tile, backdrop->window.top),
                                 dio_tile_line(tile, backdrop->window.bottom));
        tile->scene.paint->nearness(&tile->target, &tile->spare_cover, nearness);
        dio_cover_clear(&tile->spare_cover);
    }
    tile->backdrops.count = 0;
}

static DioRect whole_of(const DioTile *tile) {
    return (DioRect){0, 0, tile->width, tile->target.height};
}

void dio_overlay_begin(DioTile *tile) {
    tile->serial++;
    tile->backdrops.count = tile->sighted.count = tile->grates.count = tile->translucent.count = 0;
    tile->overlaid = DIO_NO_AREA;
    tile->deepest = 0;
    tile->nearness_cleared = tile->shows_sky = false;
}

void dio_overlay_note(DioTile *tile, const DioHit *hit, const DioWindow *window) {
    const DioSector *sector = &tile->scene.level->sectors[hit->sector];
    if (hit->part == DIO_PART_ROOM) {
        if (sector->thing_count)
            note_things(tile, sector->things, sector->thing_count, area_of_window(tile, window));
    } else if (hit->part == DIO_PART_OPENING) {
        if (hit->band->middle.texture) note_grate(tile, hit, window);
    } else if (dio_surface_is_sky(tile->scene.level, hit)) {
        tile->shows_sky = true;
    } else {
        if (tile->backdrops.count == MOST_BACKDROPS) write_nearness(tile, whole_of(tile), HUGE_VAL);
        tile->backdrops.items[tile->backdrops.count++] = (DioBackdrop){*hit, *window};
    }
}

static bool meets_overlay(const DioTile *tile, const DioGrate *grate) {
    return !dio_rect_is_empty(dio_rect_overlap(grate->area, tile->overlaid));
}

static void paint_grate(DioTile *tile, const DioGrate *grate) {
    const DioHit *hit = &grate->hit;
    DioSheet sheet = grate_sheet(tile->scene.level, hit);
    DioWallMapping mapping = dio_wall_mapping(tile->scene.level, hit, &hit->band->middle);
    if (hit->band->rail > 0)
        mapping.at_start.y -= mapping.v_per_z * sheet.origin.z; /* it hangs from the rail */
    DioQuad quad = {.area = grate->area, .sheet = sheet};
    if (!dio_wall_plane(&quad.job, tile, hit, mapping, sheet)) return;
    if (grate->cutout) {
        dio_quad_paint_in_window(tile, &quad, &grate->window,
                                 meets_overlay(tile, grate) ? DIO_HOLES_AND_DEPTH : DIO_HOLES);
    } else {
        dio_quad_paint(tile, &quad);
    }
}

static void prepare_nearness(DioTile *tile) {
    DioRect used = tile->overlaid;
    for (size_t i = 0; i < tile->grates.count; i++)
        if (meets_overlay(tile, &tile->grates.items[i]))
            used = dio_rect_joined(used, tile->grates.items[i].area);
    clear_nearness(tile, used);
    write_nearness(tile, tile->overlaid, tile->deepest);
}

void dio_overlay_paint(DioTile *tile) {
    const DioLevel *level = tile->scene.level;
    if (tile->shows_sky) note_things(tile, level->towering, level->towering_count, whole_of(tile));
    if (!dio_rect_is_empty(tile->overlaid)) prepare_nearness(tile);
    /* Beams meet a window before those that lie behind it. */
    for (size_t i = tile->grates.count; i-- > 0;)
        if (tile->grates.items[i].cutout) paint_grate(tile, &tile->grates.items[i]);
    for (size_t i = 0; i < tile->grates.count; i++)
        if (!tile->grates.items[i].cutout) paint_grate(tile, &tile->grates.items[i]);
    for (size_t i = 0; i < tile->sighted.count; i++) {
        int32_t thing = tile->sighted.items[i];
        dio_thing_paint(tile, &tile->scene.level->things[thing], tile->sightings.items[thing].area);
    }
    dio_quads_finish(tile);
}
