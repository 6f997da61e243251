/* Things and grates. Each is one or more flat quads, tested pixel by pixel against what is already there,
 * so those that cross each other or overhang a portal come out right. */
#include "kinds/sector/things.h"
#include "kinds/sector/render/tile.h"

#include <stdlib.h>

enum { MOST_BACKDROPS = 2048, MOST_GRATES = 1024, MOST_TRANSLUCENT = 1024 };
static const double NEAR_PLANE = 1e-5;
static const float LIFT = 1.0002F; /* lets a rug show on the floor that it lies in */
static const DioRect NO_AREA = {DIO_TILE_WIDTH, DIO_PAST_LAST_ROW, 0, 0};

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

typedef struct DioGrate {
    DioHit hit;
    DioRect area;
} DioGrate;

typedef struct DioQuad {
    DioPlaneJob job;
    DioRect area;
} DioQuad;

bool dio_things_reserve(DioTile *tile, const DioLevel *level) {
    size_t count = (size_t)level->thing_count;
    if (!DIO_RESERVE(tile->sightings, count)) return false;
    while (tile->sightings.count < count) tile->sightings.items[tile->sightings.count++] = (DioSighting){0};
    return DIO_RESERVE(tile->sighted, count) && DIO_RESERVE(tile->backdrops, MOST_BACKDROPS) &&
           DIO_RESERVE(tile->grates, MOST_GRATES) && DIO_RESERVE(tile->translucent, MOST_TRANSLUCENT) &&
           DIO_RESERVE(tile->order, MOST_TRANSLUCENT);
}

void dio_things_release(DioTile *tile) {
    free(tile->backdrops.items);
    free(tile->sightings.items);
    free(tile->sighted.items);
    free(tile->grates.items);
    free(tile->translucent.items);
    free(tile->order.items);
}

void dio_things_begin(DioTile *tile) {
    tile->serial++;
    tile->backdrops.count = tile->sighted.count = tile->grates.count = tile->translucent.count = 0;
}

static bool is_empty(DioRect area) {
    return area.x0 >= area.x1 || area.y0 >= area.y1;
}

static DioRect overlap(DioRect a, DioRect b) {
    return (DioRect){dio_max_int(a.x0, b.x0), dio_max_int(a.y0, b.y0), dio_min_int(a.x1, b.x1),
                     dio_min_int(a.y1, b.y1)};
}

static DioRect joined(DioRect a, DioRect b) {
    if (is_empty(b)) return a;
    return (DioRect){dio_min_int(a.x0, b.x0), dio_min_int(a.y0, b.y0), dio_max_int(a.x1, b.x1),
                     dio_max_int(a.y1, b.y1)};
}

/* The tile's pixels within a box of the frame, with room for rounding. */
static DioRect pixels_in(const DioTile *tile, DioBox box) {
    box = dio_box_grown(box, 0.01);
    int32_t height = tile->target.height;
    return (DioRect){
        dio_ceil_within(box.min.x - tile->left, 0, tile->width), dio_ceil_within(box.min.y, 0, height),
        dio_ceil_within(box.max.x - tile->left, 0, tile->width), dio_ceil_within(box.max.y, 0, height)};
}

static DioRect area_of_window(const DioTile *tile, const DioWindow *window) {
    double left = window->x0;
    double right = window->x1 - 1;
    return pixels_in(
        tile,
        (DioBox){{left, dio_min(dio_line_at(window->top, left), dio_line_at(window->top, right))},
                 {right, dio_max(dio_line_at(window->bottom, left), dio_line_at(window->bottom, right))}});
}

static DioVec3 moved(DioVec3 point, DioVec3 axis, double share) {
    return (DioVec3){point.x + axis.x * share, point.y + axis.y * share, point.z + axis.z * share};
}

static DioRect area_of_sheet(const DioTile *tile, DioSheet sheet) {
    const DioView *view = &tile->scene.view;
    DioVec3 corners[4] = {sheet.origin, moved(sheet.origin, sheet.s_axis, 1)};
    corners[2] = moved(corners[1], sheet.t_axis, 1);
    corners[3] = moved(corners[0], sheet.t_axis, 1);
    for (int i = 0; i < 4; i++) {
        DioVec2 offset = dio_sub((DioVec2){corners[i].x, corners[i].y}, view->eye.at);
        corners[i] = (DioVec3){dio_cross(view->forward, offset), view->eye.z - corners[i].z,
                               dio_dot(view->forward, offset)};
    }
    DioBox box = DIO_EMPTY_BOX;
    for (int i = 0; i < 4; i++)
        for (int side = 1; side <= 3; side += 2) {
            /* A corner behind the eye gives way to the points where its two edges meet the near plane. */
            DioVec3 point = corners[i];
            DioVec3 other = corners[(i + side) % 4];
            if (point.z < NEAR_PLANE && other.z < NEAR_PLANE) continue;
            if (point.z < NEAR_PLANE)
                point = moved(point, moved(other, point, -1), (NEAR_PLANE - point.z) / (other.z - point.z));
            box = dio_box_with(box, (DioVec2){view->centre_x + view->focal_x * point.x / point.z,
                                              view->horizon + view->focal_y * point.y / point.z});
            if (corners[i].z >= NEAR_PLANE) break;
        }
    return pixels_in(tile, box);
}

static DioVec3 level_vector(DioVec2 direction, double length) {
    return (DioVec3){direction.x * length, direction.y * length, 0};
}

static DioSheet sprite_sheet(const DioScene *scene, const DioThing *thing) {
    DioVec3 centre = {thing->spot.at.x, thing->spot.at.y, dio_thing_z(scene->level, thing)};
    DioVec2 facing = thing->look->type == DIO_THING_FACE ? scene->view.forward : dio_heading(thing->angle);
    DioSheet sheet = {.s_axis = level_vector(dio_right_of(facing), thing->size[0]),
                      .t_axis = {0, 0, -thing->size[1]}};
    if (thing->look->type == DIO_THING_FLAT)
        sheet = (DioSheet){.s_axis = level_vector(facing, thing->size[0]),
                           .t_axis = level_vector(dio_right_of(facing), thing->size[1])};
    sheet.origin = moved(moved(centre, sheet.s_axis, -0.5), sheet.t_axis, -0.5);
    return sheet;
}

/* A voxel model's first corner, and one cell along each of its axes. */
typedef struct Grid {
    DioVec3 origin, cell[3];
} Grid;

static Grid voxel_grid(const DioScene *scene, const DioThing *thing) {
    DioVec2 facing = dio_heading(thing->angle);
    Grid grid = {{thing->spot.at.x, thing->spot.at.y, dio_thing_z(scene->level, thing)},
                 {level_vector(facing, thing->size[0] / DIO_CELLS_PER_UNIT),
                  level_vector(dio_right_of(facing), thing->size[1] / DIO_CELLS_PER_UNIT),
                  {0, 0, thing->size[2] / DIO_CELLS_PER_UNIT}}};
    for (int axis = 0; axis < 2; axis++)
        grid.origin = moved(grid.origin, grid.cell[axis], -0.5 * thing->look->cells[axis]);
    return grid;
}

static DioSheet grid_sheet(const Grid *grid, const int32_t corner[3], int32_t axis, int32_t width,
                           int32_t height) {
    DioSheet sheet = {grid->origin, moved((DioVec3){0}, grid->cell[(axis + 1) % 3], width),
                      moved((DioVec3){0}, grid->cell[(axis + 2) % 3], height)};
    for (int i = 0; i < 3; i++) sheet.origin = moved(sheet.origin, grid->cell[i], corner[i]);
    return sheet;
}

static DioRect area_of_thing(const DioTile *tile, const DioThing *thing) {
    if (thing->look->type != DIO_THING_VOXEL) return area_of_sheet(tile, sprite_sheet(&tile->scene, thing));
    const int32_t *cells = thing->look->cells;
    Grid grid = voxel_grid(&tile->scene, thing);
    DioRect area = NO_AREA;
    for (int32_t side = 0; side < 6; side++) {
        int32_t axis = side % 3;
        int32_t corner[3] = {0};
        corner[axis] = side / 3 * cells[axis];
        area = joined(area, area_of_sheet(tile, grid_sheet(&grid, corner, axis, cells[(axis + 1) % 3],
                                                           cells[(axis + 2) % 3])));
    }
    return area;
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

static void note_room(DioTile *tile, const DioSector *sector, const DioWindow *window) {
    if (sector->thing_count == 0) return;
    DioRect room = area_of_window(tile, window);
    if (sector->ceiling.material.sky) room.y0 = 0; /* a tree may stand taller than the walls */
    for (int32_t i = 0; i < sector->thing_count; i++) {
        const DioThing *thing = &tile->scene.level->things[sector->things[i]];
        if (!may_reach_tile(tile, thing)) continue;
        DioSighting *sighting = &tile->sightings.items[sector->things[i]];
        if (sighting->serial != tile->serial) {
            *sighting = (DioSighting){tile->serial, area_of_thing(tile, thing), NO_AREA};
            tile->sighted.items[tile->sighted.count++] = sector->things[i];
        }
        sighting->area = joined(sighting->area, overlap(sighting->bounds, room));
    }
}

static void note_grate(DioTile *tile, const DioHit *hit, const DioWindow *window) {
    DioGrate *grate = tile->grates.items;
    DioGrate *end = grate + tile->grates.count;
    while (grate < end && (grate->hit.band != hit->band || grate->hit.wall != hit->wall)) grate++;
    if (grate == end && tile->grates.count == MOST_GRATES) return;
    if (grate == end) tile->grates.items[tile->grates.count++] = (DioGrate){*hit, NO_AREA};
    grate->area = joined(grate->area, area_of_window(tile, window));
}

/* Writes the backdrops' nearness within each of some areas. */
static void write_nearness(DioTile *tile, const DioRect *areas, size_t area_count) {
    for (size_t i = 0; i < tile->backdrops.count; i++) {
        const DioBackdrop *backdrop = &tile->backdrops.items[i];
        DioRect whole = area_of_window(tile, &backdrop->window);
        DioAffine nearness = {0};
        for (size_t j = 0; j < area_count; j++) {
            DioRect area = overlap(whole, areas[j]);
            if (is_empty(area)) continue;
            if (tile->spare_cover.x1 == 0) {
                dio_cover_add(&tile->spare_cover, tile, &backdrop->window);
                nearness = dio_surface_nearness(tile, &backdrop->hit);
            }
            tile->scene.paint->nearness(&tile->target, &tile->spare_cover, area, nearness);
        }
        dio_cover_clear(&tile->spare_cover);
    }
    tile->backdrops.count = 0;
}

void dio_things_note(DioTile *tile, const DioHit *hit, const DioWindow *window) {
    if (hit->part == DIO_PART_ROOM) {
        note_room(tile, &tile->scene.level->sectors[hit->sector], window);
    } else if (hit->part == DIO_PART_OPENING) {
        if (hit->band->middle.texture) note_grate(tile, hit, window);
    } else {
        if (tile->backdrops.count == MOST_BACKDROPS)
            write_nearness(tile, &(DioRect){0, 0, tile->width, tile->target.height}, 1);
        tile->backdrops.items[tile->backdrops.count++] = (DioBackdrop){*hit, *window};
    }
}

static float nearness_at(const DioQuad *quad, int32_t x, int32_t y) {
    return quad->job.nearness.at_zero + quad->job.nearness.per_x * (float)x +
           quad->job.nearness.per_y * (float)y;
}

/* Sorts the quads far to near at column x, and returns the first column at which that order fails. */
static int32_t order_at(const DioQuad *quads, int32_t *order, size_t count, DioRect row) {
    for (size_t i = 1; i < count; i++)
        for (size_t j = i; j > 0 && nearness_at(&quads[order[j - 1]], row.x0, row.y0) >
                                        nearness_at(&quads[order[j]], row.x0, row.y0);
             j--) {
            int32_t nearer = order[j - 1];
            order[j - 1] = order[j];
            order[j] = nearer;
        }
    for (size_t i = 1; i < count; i++) {
        const DioQuad *farther = &quads[order[i - 1]];
        const DioQuad *nearer = &quads[order[i]];
        double closing = farther->job.nearness.per_x - nearer->job.nearness.per_x;
        double gap = nearness_at(nearer, row.x0, row.y0) - nearness_at(farther, row.x0, row.y0);
        if (closing > 0) row.x1 = dio_ceil_within(row.x0 + gap / closing, row.x0 + 1, row.x1);
    }
    return row.x1;
}

static void blend_translucent(DioTile *tile) {
    const DioQuad *quads = tile->translucent.items;
    DioRect all = NO_AREA;
    for (size_t i = 0; i < tile->translucent.count; i++) all = joined(all, quads[i].area);
    for (int32_t y = all.y0; y < all.y1; y++) {
        size_t count = 0;
        for (size_t i = 0; i < tile->translucent.count; i++)
            if (y >= quads[i].area.y0 && y < quads[i].area.y1) tile->order.items[count++] = (int32_t)i;
        for (DioRect run = {all.x0, y, all.x1, y + 1}; run.x0 < all.x1; run.x0 = run.x1) {
            run.x1 = order_at(quads, tile->order.items, count, (DioRect){run.x0, y, all.x1, y + 1});
            for (size_t i = 0; i < count; i++) {
                const DioQuad *quad = &quads[tile->order.items[i]];
                DioRect area = overlap(run, quad->area);
                if (!is_empty(area))
                    tile->scene.paint->thing(&tile->target, area, &quad->job, DIO_PASS_TRANSLUCENT);
            }
        }
    }
    tile->translucent.count = 0;
}

static void paint_quad(DioTile *tile, DioQuad *quad) {
    quad->job.look.texture.last_mip = 0; /* mipmaps would blur what is cut out */
    tile->scene.paint->thing(&tile->target, quad->area, &quad->job, DIO_PASS_SOLID);
    if (!quad->job.look.texture.translucent) return;
    if (tile->translucent.count == MOST_TRANSLUCENT) blend_translucent(tile);
    tile->translucent.items[tile->translucent.count++] = *quad;
}

static void lift(DioAffine *affine) {
    *affine = (DioAffine){affine->at_zero * LIFT, affine->per_x * LIFT, affine->per_y * LIFT};
}

static void paint_sheet(DioTile *tile, DioSheet sheet, const DioTexture *texture, DioRect area) {
    if (is_empty(area)) return;
    DioQuad quad = {{.look = dio_look_of(&tile->scene, texture, 1, NULL), .u = {0, 1, 0}, .v = {0, 0, 1}},
                    area};
    if (!dio_aim_plane(&quad.job, tile, sheet)) return;
    lift(&quad.job.nearness);
    lift(&quad.job.s);
    lift(&quad.job.t);
    paint_quad(tile, &quad);
}

static void paint_voxels(DioTile *tile, const DioThing *thing, DioRect area) {
    Grid grid = voxel_grid(&tile->scene, thing);
    DioSpot eye = tile->scene.view.eye;
    DioVec3 offset = moved((DioVec3){eye.at.x, eye.at.y, eye.z}, grid.origin, -1);
    double eye_cell[3];
    for (int i = 0; i < 3; i++) {
        DioVec3 cell = grid.cell[i];
        eye_cell[i] = (offset.x * cell.x + offset.y * cell.y + offset.z * cell.z) /
                      (cell.x * cell.x + cell.y * cell.y + cell.z * cell.z);
    }
    for (int32_t i = 0; i < thing->look->face_count; i++) {
        const DioVoxelFace *face = &thing->look->faces[i];
        if ((eye_cell[face->axis] > face->corner[face->axis]) != face->positive) continue;
        DioSheet sheet =
            grid_sheet(&grid, face->corner, face->axis, face->texture->width, face->texture->height);
        paint_sheet(tile, sheet, face->texture, overlap(area, area_of_sheet(tile, sheet)));
    }
}

static void paint_thing(DioTile *tile, const DioThing *thing, DioRect area) {
    const DioScene *scene = &tile->scene;
    DioVec2 to_eye = dio_sub(scene->view.eye.at, thing->spot.at);
    int64_t facing = 0;
    switch (thing->look->type) {
    case DIO_THING_VOXEL: paint_voxels(tile, thing, area); return;
    case DIO_THING_WALL:
        if (!thing->shows_back && dio_dot(to_eye, dio_heading(thing->angle)) > 0) return;
        break;
    case DIO_THING_FLAT:
        if (!(scene->view.eye.z > dio_thing_z(scene->level, thing) ? thing->shows_top
                                                                   : thing->shows_underside))
            return;
        break;
    case DIO_THING_FACE:
        if (thing->look->directional)
            facing =
                (int64_t)floor(0.5 - (atan2(to_eye.y, to_eye.x) + thing->angle) * DIO_FACINGS / (2 * DIO_PI));
        break;
    }
    paint_sheet(tile, sprite_sheet(scene, thing), thing->look->images[facing & (DIO_FACINGS - 1)], area);
}

static void paint_grate(DioTile *tile, const DioGrate *grate) {
    const DioLevel *level = tile->scene.level;
    const DioWall *wall = grate->hit.wall;
    const DioBand *band = grate->hit.band;
    DioRange at_start = dio_band_opening(level, wall, band, wall->a);
    DioRange at_end = dio_band_opening(level, wall, band, wall->b);
    double bottom = dio_max(dio_min(at_start.low, at_end.low), band->middle_bottom);
    double top = dio_min(dio_max(at_start.high, at_end.high), band->middle_top);
    DioQuad quad = {.area = grate->area};
    if (top > bottom &&
        dio_wall_plane(&quad.job, tile, &grate->hit, dio_wall_mapping(level, &grate->hit, &band->middle), top,
                       wall->length, top - bottom))
        paint_quad(tile, &quad);
}

/* Depth is wanted only under things: for each pair of groups, between the highest and the lowest. */
enum { ZONE_WIDTH = 2 * DIO_BLOCK, ZONES = DIO_TILE_WIDTH / ZONE_WIDTH };

static void widen_zones(DioRect zones[ZONES], DioRect area) {
    for (int32_t i = area.x0 / ZONE_WIDTH; i * ZONE_WIDTH < area.x1; i++)
        zones[i] = joined(zones[i], (DioRect){i * ZONE_WIDTH, area.y0, (i + 1) * ZONE_WIDTH, area.y1});
}

void dio_things_paint(DioTile *tile) {
    if (tile->sighted.count == 0 && tile->grates.count == 0) return;
    DioRect zones[ZONES];
    for (int i = 0; i < ZONES; i++) zones[i] = NO_AREA;
    for (size_t i = 0; i < tile->sighted.count; i++)
        widen_zones(zones, tile->sightings.items[tile->sighted.items[i]].area);
    for (size_t i = 0; i < tile->grates.count; i++) widen_zones(zones, tile->grates.items[i].area);
    write_nearness(tile, zones, ZONES);

    for (size_t i = 0; i < tile->grates.count; i++) paint_grate(tile, &tile->grates.items[i]);
    for (size_t i = 0; i < tile->sighted.count; i++) {
        int32_t thing = tile->sighted.items[i];
        DioRect area = tile->sightings.items[thing].area;
        if (!is_empty(area)) paint_thing(tile, &tile->scene.level->things[thing], area);
    }
    blend_translucent(tile);
}
