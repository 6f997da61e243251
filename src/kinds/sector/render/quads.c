/* Quads drawn over the surfaces, tested pixel by pixel against what is already there, so those that cross
 * each other or overhang a portal come out right. */
#include "kinds/sector/render/tile.h"

static const double NEAR_PLANE = 1e-5;
static const float LIFT = 1.0002F;  /* lets a rug show on the floor that it lies in */
static const double TRIMMED = 1e-4; /* of a quad's height, so that rounding cannot wrap its texture */

DioRect dio_pixels_in(const DioTile *tile, DioBox box) {
    int32_t height = tile->target.height;
    return (DioRect){
        dio_ceil_within(box.min.x - tile->left, 0, tile->width), dio_ceil_within(box.min.y, 0, height),
        dio_ceil_within(box.max.x - tile->left, 0, tile->width), dio_ceil_within(box.max.y, 0, height)};
}

DioRect dio_sheet_area(const DioTile *tile, DioSheet sheet) {
    const DioView *view = &tile->scene.view;
    DioVec3 corners[4] = {sheet.origin, dio_along3(sheet.origin, sheet.s_axis, 1)};
    corners[2] = dio_along3(corners[1], sheet.t_axis, 1);
    corners[3] = dio_along3(corners[0], sheet.t_axis, 1);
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
                point = dio_along3(point, dio_along3(other, point, -1),
                                   (NEAR_PLANE - point.z) / (other.z - point.z));
            box = dio_box_with(box, (DioVec2){view->centre_x + view->focal_x * point.x / point.z,
                                              view->horizon + view->focal_y * point.y / point.z});
            if (corners[i].z >= NEAR_PLANE) break;
        }
    return dio_pixels_in(tile, box);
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

/* An upright quad is a wall with holes, and takes the walls' fast loop. */
static void paint_upright(DioTile *tile, const DioQuad *quad, DioRect area, const DioWindow *window,
                          DioHoles holes) {
    const DioPlaneJob *plane = &quad->job;
    double horizon = tile->scene.view.horizon;
    double t_at_eye = (tile->scene.view.eye.z - quad->sheet.origin.z) / quad->sheet.t_axis.z;
    DioLinear edges[2];
    for (int i = 0; i < 2; i++) {
        double rows = ((i ? 1 - TRIMMED : TRIMMED) - t_at_eye) / plane->t.per_y;
        edges[i] = (DioLinear){(float)(horizon + rows * plane->nearness.at_zero),
                               (float)(rows * plane->nearness.per_x)};
    }
    DioWallJob job = {
        .look = plane->look,
        .nearness = {plane->nearness.at_zero, plane->nearness.per_x},
        .along = {plane->s.at_zero, plane->s.per_x},
        .u = {plane->u.at_zero, plane->u.per_x},
        .v = {(float)(plane->v.at_zero + plane->v.per_y * t_at_eye), plane->v.per_x},
        .light_x = {plane->light_x.at_zero, plane->light_x.per_x},
        .v_per_row = plane->v.per_y * plane->t.per_y,
        .light_y = (float)(plane->light_y.at_zero + plane->light_y.per_y * t_at_eye),
        .light_y_per_row = plane->light_y.per_y * plane->t.per_y,
        .horizon = (float)horizon,
    };
    const DioPaint *paint = tile->scene.paint;
    paint->cover(&tile->spare_cover, area, edges[0], edges[1]);
    if (window)
        paint->trim(&tile->spare_cover, dio_tile_line(tile, window->top),
                    dio_tile_line(tile, window->bottom));
    paint->plan_columns(&tile->columns, &tile->spare_cover, &job);
    paint->columns(&tile->target, &tile->spare_cover, &tile->columns, &job.look, holes);
    dio_cover_clear(&tile->spare_cover);
}

static bool is_upright(DioSheet sheet) {
    return sheet.t_axis.z < 0 && sheet.s_axis.z == 0;
}

/* Blends the quads that meet some rows, in runs of columns over which their order holds for all of those. */
static void blend_rows(DioTile *tile, DioRect rows, bool upright) {
    const DioQuad *quads = tile->translucent.items;
    size_t count = 0;
    for (size_t i = 0; i < tile->translucent.count; i++)
        if (!dio_rect_is_empty(dio_rect_overlap(rows, quads[i].area)))
            tile->order.items[count++] = (int32_t)i;
    for (DioRect run = rows; run.x0 < rows.x1; run.x0 = run.x1) {
        run.x1 = order_at(quads, tile->order.items, count, (DioRect){run.x0, rows.y0, rows.x1, rows.y1});
        for (size_t i = 0; i < count; i++) {
            const DioQuad *quad = &quads[tile->order.items[i]];
            DioRect area = dio_rect_overlap(run, quad->area);
            if (dio_rect_is_empty(area)) continue;
            if (upright) paint_upright(tile, quad, area, NULL, DIO_BLENDED);
            if (!upright) tile->scene.paint->thing(&tile->target, area, &quad->job, DIO_PASS_TRANSLUCENT);
        }
    }
}

void dio_quads_finish(DioTile *tile) {
    const DioQuad *quads = tile->translucent.items;
    DioRect all = DIO_NO_AREA;
    bool upright = true;
    for (size_t i = 0; i < tile->translucent.count; i++) {
        all = dio_rect_joined(all, quads[i].area);
        upright &= is_upright(quads[i].sheet);
    }
    if (upright) {
        blend_rows(tile, all, true);
    } else {
        for (size_t i = 0; i < tile->translucent.count; i++)
            if (quads[i].job.look.texture.partly_solid)
                tile->scene.paint->thing(&tile->target, quads[i].area, &quads[i].job, DIO_PASS_SOLID);
        for (int32_t y = all.y0; y < all.y1; y++)
            blend_rows(tile, (DioRect){all.x0, y, all.x1, y + 1}, false);
    }
    tile->translucent.count = 0;
}

static void lift(DioRamp *affine) {
    *affine = (DioRamp){affine->at_zero * LIFT, affine->per_x * LIFT, affine->per_y * LIFT};
}

static void prepare(DioQuad *quad) {
    quad->job.look.texture.last_mip = 0; /* mipmaps would blur what is cut out */
    lift(&quad->job.nearness);
    lift(&quad->job.s);
    lift(&quad->job.t);
}

bool dio_quad_is_cutout(DioSheet sheet, const DioTexture *texture) {
    return is_upright(sheet) && !texture->translucent;
}

void dio_quad_paint_in_window(DioTile *tile, DioQuad *quad, const DioWindow *window, DioHoles holes) {
    prepare(quad);
    paint_upright(tile, quad, quad->area, window, holes);
}

void dio_quad_paint(DioTile *tile, DioQuad *quad) {
    prepare(quad);
    if (quad->job.look.texture.translucent) {
        if (tile->translucent.count == DIO_MOST_TRANSLUCENT) dio_quads_finish(tile);
        tile->translucent.items[tile->translucent.count++] = *quad;
    } else if (is_upright(quad->sheet)) {
        paint_upright(tile, quad, quad->area, NULL, DIO_HOLES_AND_DEPTH);
    } else {
        tile->scene.paint->thing(&tile->target, quad->area, &quad->job, DIO_PASS_SOLID);
    }
}

void dio_quad_paint_sunk(DioTile *tile, DioQuad *quad, DioRect area, const DioHit *flat) {
    quad->job.ground = dio_surface_nearness(tile, flat);
    tile->scene.paint->thing(&tile->target, area, &quad->job, DIO_PASS_SUNK);
}
