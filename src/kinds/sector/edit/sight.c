#include "kinds/sector/edit/sight.h"

#include "kinds/sector/beams.h"
#include "kinds/sector/things.h"

static const double NEAREST = 0.05;

static DioView view_of(const DioOutlook *outlook) {
    DioImage size = {NULL, (uint32_t)outlook->size.x, (uint32_t)outlook->size.y, 0};
    return dio_view_through(outlook->level, &outlook->lens, &size);
}

static bool project(const DioView *view, DioVec2 at, double z, DioVec3 *seen) {
    DioVec2 offset = dio_sub(at, view->eye.at);
    double depth = dio_dot(view->forward, offset);
    if (depth < NEAREST) return false;
    *seen = (DioVec3){view->centre_x + 0.5 + view->focal_x * dio_cross(view->forward, offset) / depth,
                      view->horizon + 0.5 + view->focal_y * (view->eye.z - z) / depth, depth};
    return true;
}

bool dio_sight_project(const DioOutlook *outlook, DioVec2 at, double z, DioVec3 *seen) {
    DioView view = view_of(outlook);
    return project(&view, at, z, seen);
}

DioVec2 dio_sight_units_per_pixel(const DioOutlook *outlook, double depth) {
    DioView view = view_of(outlook);
    return (DioVec2){depth / view.focal_x, depth / view.focal_y};
}

static DioBox thing_box(const DioLevel *level, const DioView *view, const DioThing *thing) {
    DioRange heights = dio_thing_heights(level, thing);
    DioThingType type = thing->look->type;
    DioVec2 facing = type == DIO_THING_FACE ? view->forward : dio_heading(thing->angle);
    DioVec2 half = {0, thing->size[0] / 2};
    if (type == DIO_THING_FLAT) half = (DioVec2){thing->size[0] / 2, thing->size[1] / 2};
    if (type == DIO_THING_VOXEL)
        half = dio_scale(
            (DioVec2){thing->size[0] * thing->look->cells[0], thing->size[1] * thing->look->cells[1]},
            0.5 / DIO_CELLS_PER_UNIT);
    DioBox box = DIO_EMPTY_BOX;
    for (int i = 0; i < 8; i++) {
        DioVec2 at = dio_along(dio_along(thing->spot.at, facing, i & 1 ? half.x : -half.x),
                               dio_right_of(facing), i & 2 ? half.y : -half.y);
        DioVec3 seen;
        if (!project(view, at, i & 4 ? heights.high : heights.low, &seen)) return DIO_EMPTY_BOX;
        box = dio_box_with(box, (DioVec2){seen.x, seen.y});
    }
    return box;
}

DioBox dio_sight_thing(const DioOutlook *outlook, const DioThing *thing) {
    DioView view = view_of(outlook);
    return thing_box(outlook->level, &view, thing);
}

static DioSighting sighting_of(const DioHit *hit) {
    switch (hit->part) {
    case DIO_PART_FLOOR: return (DioSighting){DIO_SEEN_FLOOR, hit->sector};
    case DIO_PART_CEILING: return (DioSighting){DIO_SEEN_CEILING, hit->sector};
    case DIO_PART_FLOOR_SIDE: return (DioSighting){DIO_SEEN_FLOOR, hit->band->next};
    case DIO_PART_CEILING_SIDE: return (DioSighting){DIO_SEEN_CEILING, hit->band->next};
    case DIO_PART_UPPER:
    case DIO_PART_LOWER:
        return (DioSighting){hit->part == DIO_PART_UPPER ? DIO_SEEN_UPPER : DIO_SEEN_LOWER, hit->wall->sector,
                             hit->wall, (int32_t)(hit->band - hit->wall->bands)};
    default: return (DioSighting){0};
    }
}

static void trace(const DioLevel *level, const DioView *view, DioWindow window, DioBeamSink *sink,
                  void *context) {
    DioBeams beams = {0};
    if (dio_beams_reserve(&beams, level)) {
        dio_beams_aim(&beams, level, view);
        dio_beams_trace(&beams, window, sink, context);
    }
    dio_beams_release(&beams);
}

typedef struct Probe {
    const DioLevel *level;
    DioView view;
    int32_t x, y;
    DioSighting nearest;
} Probe;

/* A sprite that faces the eye is not picked by its air. */
static bool covers(const Probe *probe, const DioThing *thing) {
    DioBox box = thing_box(probe->level, &probe->view, thing);
    DioVec2 share = {(probe->x + 0.5 - box.min.x) / (box.max.x - box.min.x),
                     (probe->y + 0.5 - box.min.y) / (box.max.y - box.min.y)};
    if (!(share.x >= 0 && share.x < 1 && share.y >= 0 && share.y < 1)) return false;
    if (thing->look->type != DIO_THING_FACE || !dio_thing_is_seen(thing)) return true;
    const DioTexture *image = dio_thing_image(thing, probe->view.eye.at);
    return dio_texel(image, (int32_t)(share.x * image->width), (int32_t)(share.y * image->height)) >> 31;
}

static void probe_things(Probe *probe, const DioSector *sector) {
    for (int32_t i = 0; i < sector->thing_count; i++) {
        const DioThing *thing = &probe->level->things[sector->things[i]];
        double depth = dio_dot(probe->view.forward, dio_sub(thing->spot.at, probe->view.eye.at));
        /* Its near side is what must be in front of a surface. */
        if (thing->look->type != DIO_THING_FACE) depth = dio_max(depth - thing->reach, NEAREST);
        if (depth < probe->nearest.depth && covers(probe, thing))
            probe->nearest =
                (DioSighting){DIO_SEEN_THING, thing->spot.sector, .thing = thing, .depth = depth};
    }
}

static double depth_of(const Probe *probe, const DioHit *hit) {
    if (hit->part > DIO_PART_FLOOR) return 1 / dio_line_at(hit->nearness, probe->x);
    const DioSector *sector = &probe->level->sectors[hit->sector];
    const DioFlat *flat = hit->part == DIO_PART_FLOOR ? &sector->floor : &sector->ceiling;
    const DioView *view = &probe->view;
    double closing = (view->horizon - probe->y) / view->focal_y -
                     dio_line_at(dio_view_dot_ray(view, flat->gradient), probe->x);
    return fabs((dio_flat_height(flat, view->eye.at) - view->eye.z) / closing);
}

static bool probe_hit(void *context, const DioHit *hit, const DioWindow *window) {
    Probe *probe = context;
    if (!(dio_line_at(window->top, probe->x) <= probe->y && probe->y < dio_line_at(window->bottom, probe->x)))
        return false;
    if (hit->part == DIO_PART_ROOM) probe_things(probe, &probe->level->sectors[hit->sector]);
    DioSighting sighting = sighting_of(hit);
    if (sighting.seen) sighting.depth = depth_of(probe, hit);
    if (sighting.seen && sighting.depth < probe->nearest.depth) probe->nearest = sighting;
    return true;
}

DioSighting dio_sight_at(const DioOutlook *outlook, DioVec2 pixel) {
    if (!(pixel.x >= 0 && pixel.y >= 0 && pixel.x < outlook->size.x && pixel.y < outlook->size.y))
        return (DioSighting){0};
    Probe probe = {outlook->level, view_of(outlook), (int32_t)pixel.x, (int32_t)pixel.y, {.depth = HUGE_VAL}};
    trace(probe.level, &probe.view, (DioWindow){probe.x, probe.x + 1, {probe.y - 0.5, 0}, {probe.y + 0.5, 0}},
          probe_hit, &probe);
    return probe.nearest;
}

typedef struct Tinting {
    DioTinter *tint;
    const void *context;
    DioDrawList *list;
} Tinting;

static bool tint_hit(void *context, const DioHit *hit, const DioWindow *window) {
    const Tinting *tinting = context;
    DioSighting sighting = sighting_of(hit);
    DioColor color = sighting.seen ? tinting->tint(tinting->context, &sighting) : 0;
    if (!color) return true;
    DioVec2 corners[4];
    for (int end = 0; end < 2; end++) {
        double x = end ? window->x1 : window->x0;
        double top = dio_line_at(window->top, x - 0.5);
        corners[end] = (DioVec2){x, top + 0.5};
        corners[3 - end] = (DioVec2){x, dio_max(dio_line_at(window->bottom, x - 0.5), top) + 0.5};
    }
    dio_draw_shape(tinting->list, corners, color);
    return true;
}

void dio_sight_tint(const DioOutlook *outlook, DioTinter *tint, const void *context, DioDrawList *list) {
    DioView view = view_of(outlook);
    trace(outlook->level, &view, (DioWindow){0, view.columns, {-0.5, 0}, {outlook->size.y - 0.5, 0}},
          tint_hit, &(Tinting){tint, context, list});
}
