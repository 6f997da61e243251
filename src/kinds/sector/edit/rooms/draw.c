/* New rooms from an outline: beside others or inside one, pillars, bridges and openings between storeys. */
#include "kinds/sector/edit/rooms/site.h"

enum { MOST_POINTS = 4096 };
static const double STOREY = 3, SLAB = 0.25, LEAST_HEADROOM = 0.5;

/* An outline that runs clockwise, and the same as a sector. */
typedef struct Shape {
    DioSurveyLoop loop;
    DioSurveySector area;
} Shape;

static bool edges_cross(const DioWall *a, const DioWall *b) {
    return dio_wall_side(a, b->a) * dio_wall_side(a, b->b) < 0 &&
           dio_wall_side(b, a->a) * dio_wall_side(b, a->b) < 0;
}

static bool meets_itself(const DioSurveyLoop *loop) {
    for (int32_t i = 0; i < loop->count; i++) {
        DioWall edge = dio_wall_between(loop->walls[i].at, dio_survey_wall_end(loop, i), 0);
        for (int32_t j = 0; j < loop->count; j++) {
            DioWall other = dio_wall_between(loop->walls[j].at, dio_survey_wall_end(loop, j), 0);
            bool neighbours = (i + 1) % loop->count == j || (j + 1) % loop->count == i;
            if (i != j && (dio_points_meet(other.a, edge.a) || dio_lies_between(other.a, edge.a, edge.b) ||
                           (!neighbours && edges_cross(&edge, &other))))
                return true;
        }
    }
    return false;
}

static bool read_sketch(DioSite *site, DioSketch sketch, Shape *shape) {
    if (sketch.count > MOST_POINTS) return dio_site_refuse(site, "The outline has too many corners.");
    DioSurveyLoop *loop = &shape->loop;
    *loop =
        (DioSurveyLoop){NULL, "border", DIO_NEW(site->arena, DioSurveyWall, dio_max_int(sketch.count, 0))};
    if (!loop->walls) return false;
    for (int32_t i = 0; i < sketch.count; i++) {
        if (!dio_site_takes_point(site, sketch.points[i])) return false;
        if (!dio_points_meet(sketch.points[i], sketch.points[(i + 1) % sketch.count]))
            loop->walls[loop->count++] = (DioSurveyWall){dio_tidy_point(sketch.points[i]), {DIO_NONE}};
    }
    if (loop->count < 3) return dio_site_refuse(site, "An outline needs at least three corners.");
    if (meets_itself(loop)) return dio_site_refuse(site, "The outline crosses or touches itself.");
    shape->area = dio_lone_loop(loop);
    dio_survey_measure(&shape->area);
    if (dio_sector_area(&shape->area) < 0) *loop = dio_site_hole_for(site, loop, "border");
    return !site->arena->failed;
}

static bool is_enclosed(DioSite *site, const DioSurveySector *sector, const DioSurveyLoop *loop,
                        const Shape *shape) {
    if (loop->is_fence) return dio_survey_contains(&shape->area, dio_box_centre(loop->box));
    return dio_is_hole(sector, loop) && dio_loop_within(site->arena, loop, &shape->loop);
}

/* It may go round the room's holes, but not through them, nor be one of them. */
static bool fits_in(DioSite *site, const DioSurveySector *sector, const Shape *shape) {
    if (!dio_loop_within(site->arena, &shape->loop, dio_border_of(sector))) return false;
    for (int32_t i = 0; i < sector->loop_count; i++) {
        DioSurveySector hole = dio_lone_loop(&sector->loops[i]);
        if (dio_is_hole(sector, hole.loops) && dio_overlap_area(site->arena, &hole, &shape->area) > 0 &&
            !is_enclosed(site, sector, hole.loops, shape))
            return false;
    }
    return dio_overlap_area(site->arena, sector, &shape->area) > 0;
}

/* The highest room that it fits in, or the lowest. */
static int32_t room_round(DioSite *site, const Shape *shape, DioRange heights, bool lowest) {
    int32_t best = DIO_NONE;
    for (int32_t i = 0; i < site->was->sector_count; i++) {
        const DioSurveySector *sector = &site->was->sectors[i];
        if (dio_reaches_into(sector, heights) && fits_in(site, sector, shape) &&
            (best == DIO_NONE || (sector->flats[0].z > site->was->sectors[best].flats[0].z) != lowest))
            best = i;
    }
    return best;
}

static bool can_hold(DioSite *site, int32_t room, const char *what) {
    if (room == DIO_NONE) return dio_site_refuse(site, "%s must lie within one sector.", what);
    const DioSurveySector *sector = &site->was->sectors[room];
    return !dio_is_irregular(sector) ||
           dio_site_refuse(site, "Sector \"%s\" is irregular, so nothing can be cut from it.", sector->name);
}

/* The room with most wall along it, of those whose floor is in `floors`. */
static int32_t room_beside(DioSite *site, const Shape *shape, DioRange heights, DioRange floors) {
    int32_t best = DIO_NONE;
    double longest = DIO_CONTACT;
    for (int32_t i = 0; i < site->was->sector_count; i++) {
        const DioSurveySector *sector = &site->was->sectors[i];
        if (!dio_reaches_into(sector, heights) || sector->flats[0].z < floors.low ||
            sector->flats[0].z > floors.high)
            continue;
        double length = dio_shared_length(&shape->loop, sector);
        bool higher = best != DIO_NONE && sector->flats[0].z > site->was->sectors[best].flats[0].z;
        if (length <= longest + (higher ? -DIO_CONTACT : DIO_CONTACT)) continue;
        longest = length;
        best = i;
    }
    return best;
}

static void set_flat(DioSite *site, int32_t room, int side, double z, const DioNode *like) {
    static const char *const keys[] = {"texture", "isRelative", "angle", "shade", "parallax", "backdrop"};
    const DioNode *table = dio_with_number(site->arena, NULL, "z", z);
    for (size_t i = 0; i < DIO_COUNT(keys); i++) table = dio_with_key_of(site->arena, table, keys[i], like);
    if (!dio_node_find(table, "texture"))
        table = dio_with_name(site->arena, table, "texture", dio_site_wall_texture(site, room));
    DioSurveySector *sector = &site->now.sectors[room];
    sector->flats[side] =
        (DioSurveyFlat){table, dio_tidy_number(z), dio_tidy_number(z), .pair = {DIO_NONE, DIO_NONE}};
    sector->node = dio_without(site->arena, sector->node, dio_wedge_keys[side]);
}

static int32_t add_room(DioSite *site, const char *name, bool numbered, const DioSurveyLoop *border,
                        int32_t like) {
    int32_t room = dio_site_add_room(site, name, numbered);
    DioSurveySector *sector = &site->now.sectors[room];
    const DioNode *model = like == DIO_NONE ? NULL : site->now.sectors[like].node;
    sector->node = dio_with_key_of(site->arena, sector->node, "light", model);
    sector->node = dio_with_key_of(site->arena, sector->node, "dimming", model);
    dio_site_add_loop(site, room, *border);
    if (site->remodel->made_count++ == 0) site->remodel->made.sector = room;
    return room;
}

/* A room with walls of its own, that looks like another. */
static int32_t add_plain_room(DioSite *site, const char *name, const Shape *shape, int32_t like,
                              DioRange heights) {
    int32_t room = add_room(site, name, true, &shape->loop, like);
    site->rooms[room].kin = like; /* only while its textures are chosen */
    const DioNode *wall = dio_with_name(site->arena, NULL, "texture", dio_site_wall_texture(site, room));
    for (int side = 0; side < 2; side++)
        set_flat(site, room, side, side ? heights.high : heights.low,
                 like == DIO_NONE ? NULL : site->now.sectors[like].flats[side].node);
    for (DioWallWalk walk = {&site->now.sectors[room]}; dio_walk_walls(&walk);) walk.wall->node = wall;
    site->rooms[room].kin = DIO_NONE;
    return room;
}

/* Where the outline runs along its parent's walls, it takes them over. */
static DioSurveyLoop inner_border(DioSite *site, const DioSurveySector *parent, const Shape *shape) {
    DioSurveyLoop border = shape->loop;
    for (DioWallWalk walk = {parent}; dio_walk_walls(&walk);) dio_site_cut(site, &border, walk.wall->at);
    DioSurveyWall *walls = DIO_NEW(site->arena, DioSurveyWall, border.count);
    if (!walls) return border;
    for (int32_t i = 0; i < border.count; i++) {
        DioVec2 from = border.walls[i].at;
        DioVec2 to = dio_survey_wall_end(&border, i);
        walls[i] = border.walls[i];
        for (DioWallWalk walk = {parent}; dio_walk_walls(&walk);)
            if (!walk.loop->is_fence && dio_lies_between(dio_halfway(from, to), walk.wall->at, walk.end) &&
                dio_dot(dio_sub(to, from), dio_sub(walk.end, walk.wall->at)) > 0)
                walls[i] = (DioSurveyWall){from, walk.wall->origin, walk.wall->node};
    }
    border.walls = walls;
    return border;
}

/* It has its parent's floor and ceiling, and the holes that the outline goes round. */
static int32_t add_inner_room(DioSite *site, const char *name, bool numbered, const Shape *shape,
                              int32_t parent) {
    const DioSurveySector *outer = &site->was->sectors[parent];
    DioSurveyLoop border = inner_border(site, outer, shape);
    int32_t room = add_room(site, name, numbered, &border, parent);
    DioSurveySector *sector = &site->now.sectors[room];
    site->rooms[room].kin = parent;
    site->rooms[room].base = outer->flats[0].z;
    for (int side = 0; side < 2; side++) {
        sector->flats[side] = outer->flats[side];
        sector->flats[side].to = outer->flats[side].z;
        sector->node = dio_with_key_of(site->arena, sector->node, dio_wedge_keys[side], outer->node);
    }
    for (int32_t i = 0; i < outer->loop_count; i++)
        if (!outer->loops[i].is_fence && is_enclosed(site, outer, &outer->loops[i], shape))
            dio_site_add_loop(site, room, outer->loops[i]);
    return room;
}

/* The fences inside it go to `heir`. */
static void cut_hole(DioSite *site, int32_t parent, const Shape *shape, int32_t heir) {
    DioSurveySector *outer = &site->now.sectors[parent];
    const char **names = DIO_NEW(site->arena, const char *, site->now.sector_count);
    if (!names) return;
    for (int32_t i = outer->loop_count; i-- > 0;) {
        if (!is_enclosed(site, outer, &outer->loops[i], shape)) continue;
        if (outer->loops[i].is_fence) dio_site_add_loop(site, heir, outer->loops[i]);
        dio_site_remove_loop(site, parent, i);
    }
    names[parent] = site->now.sectors[heir].name;
    dio_site_redirect(site, heir, &site->now, names);
    dio_site_add_loop(site, parent, dio_site_hole_for(site, &shape->loop, names[parent]));
}

static bool fills(DioSite *site, int32_t room, const Shape *shape) {
    return dio_loop_within(site->arena, dio_border_of(&site->was->sectors[room]), &shape->loop);
}

static bool leaves_some(DioSite *site, int32_t room, const Shape *shape) {
    return !dio_lies_within(site->arena, &site->was->sectors[room], &shape->area) ||
           dio_site_refuse(site, "That would leave nothing of sector \"%s\".", site->was->sectors[room].name);
}

static int32_t carve(DioSite *site, const char *name, const Shape *shape, int32_t parent) {
    int32_t room = add_inner_room(site, name, true, shape, parent);
    if (leaves_some(site, parent, shape)) cut_hole(site, parent, shape, room);
    return room;
}

/* Rooms that the height filter hides are made way for. Any other that is in the way is refused. */
static bool make_way(DioSite *site, const Shape *shape, DioRange filter, DioRange *heights) {
    for (int32_t i = 0; i < site->was->sector_count; i++) {
        const DioSurveySector *sector = &site->was->sectors[i];
        DioRange taken = dio_air_at(sector, dio_box_centre(shape->loop.box));
        if (!dio_range_is_open(dio_range_within(taken, *heights)) ||
            dio_overlap_area(site->arena, sector, &shape->area) == 0)
            continue;
        if (taken.high < filter.low) heights->low = taken.high + SLAB;
        if (taken.low > filter.high) heights->high = taken.low - SLAB;
        if (dio_reaches_into(sector, filter) || heights->high - heights->low < LEAST_HEADROOM)
            return dio_site_refuse(site, "The outline crosses sector \"%s\".", sector->name);
    }
    return true;
}

static void draw_apart(DioSite *site, const Shape *shape, int32_t neighbour) {
    DioRange filter = site->remodel->heights;
    int32_t like = neighbour != DIO_NONE ? neighbour : site->was->sector_count - 1;
    DioRange heights = {0, STOREY};
    if (like != DIO_NONE) {
        const DioSurveySector *sector = &site->was->sectors[like];
        DioVec2 near = dio_nearest_inside(sector, dio_box_centre(shape->loop.box));
        heights = dio_air_at(sector, near);
        if (!dio_range_is_open(heights)) heights.high = heights.low + STOREY;
    }
    if (neighbour == DIO_NONE && isfinite(filter.low) &&
        (heights.high < filter.low || heights.low > filter.high))
        heights = (DioRange){filter.low, filter.low + STOREY};
    if (!make_way(site, shape, filter, &heights)) return;
    int32_t room = add_plain_room(site, "room", shape, like, heights);
    DioVec2 centre = dio_box_centre(shape->loop.box);
    if (site->was->sector_count == 0)
        dio_site_start_in(
            site, room,
            dio_survey_contains(&shape->area, centre) ? centre : dio_nearest_inside(&shape->area, centre));
}

static void draw(DioSite *site, const Shape *shape) {
    DioRange filter = site->remodel->heights;
    int32_t parent = room_round(site, shape, filter, false);
    /* The highest room counts, as in picking: an upper storey may be extended over a cellar. */
    DioRange floors = {parent == DIO_NONE ? -HUGE_VAL : site->was->sectors[parent].flats[1].z + DIO_CONTACT,
                       HUGE_VAL};
    int32_t neighbour = room_beside(site, shape, filter, floors);
    if (parent == DIO_NONE || neighbour != DIO_NONE) {
        draw_apart(site, shape, neighbour);
    } else if (can_hold(site, parent, "It")) {
        carve(site, "room", shape, parent);
    }
}

bool dio_remodel_draw(DioRemodel *remodel, DioSketch sketch) {
    DioSite site;
    Shape shape;
    if (dio_site_open(&site, remodel, 1) && read_sketch(&site, sketch, &shape)) draw(&site, &shape);
    return dio_site_close(&site);
}

static void add_pillar(DioSite *site, const Shape *shape) {
    int32_t parent = room_round(site, shape, site->remodel->heights, false);
    if (!can_hold(site, parent, "A pillar") || !leaves_some(site, parent, shape)) return;
    int32_t loop = dio_site_add_loop(site, parent, dio_site_hole_for(site, &shape->loop, "pillar"));
    site->remodel->made = (DioVertexId){parent, loop, 0};
    site->remodel->made_count = 1;
}

bool dio_remodel_pillar(DioRemodel *remodel, DioSketch sketch) {
    DioSite site;
    Shape shape;
    if (dio_site_open(&site, remodel, 0) && read_sketch(&site, sketch, &shape)) add_pillar(&site, &shape);
    return dio_site_close(&site);
}

static void add_bridge(DioSite *site, const Shape *shape, double z, double thickness) {
    int32_t parent = isnan(z) ? DIO_NONE : room_round(site, shape, (DioRange){z, z - thickness}, false);
    if (parent == DIO_NONE) parent = room_round(site, shape, site->remodel->heights, false);
    if (!can_hold(site, parent, "A bridge") || !leaves_some(site, parent, shape)) return;
    const DioSurveySector *outer = &site->was->sectors[parent];
    DioRange air = {outer->flats[0].z, outer->flats[1].z};
    DioRange floors = isnan(z) ? (DioRange){air.low + thickness + LEAST_HEADROOM, air.high - LEAST_HEADROOM}
                               : (DioRange){z, z};
    int32_t landing = room_beside(site, shape, DIO_ALL_HEIGHTS, floors);
    if (isnan(z))
        z = landing == DIO_NONE ? air.low + dio_min((air.high - air.low) / 2, STOREY)
                                : site->was->sectors[landing].flats[0].z;
    if (!(thickness >= 0 && z - thickness > air.low + DIO_CONTACT && z < air.high - DIO_CONTACT)) {
        dio_site_refuse(site, "The deck must fit between the floor (%g) and the ceiling (%g) of \"%s\".",
                        air.low, air.high, outer->name);
        return;
    }
    int32_t over = add_inner_room(site, "bridge", true, shape, parent);
    const char *name = dio_arena_print(site->arena, "under-%s", site->now.sectors[over].name);
    int32_t under = add_inner_room(site, name ? name : "under", false, shape, parent);
    const DioNode *deck =
        dio_with_key_of(site->arena, NULL, "texture",
                        site->was->sectors[landing == DIO_NONE ? parent : landing].flats[0].node);
    set_flat(site, over, 0, z, deck);
    set_flat(site, under, 1, z - thickness, deck);
    site->rooms[over].is_deck = true;
    cut_hole(site, parent, shape, under);
}

bool dio_remodel_bridge(DioRemodel *remodel, DioSketch sketch, double z, double thickness) {
    DioSite site;
    Shape shape;
    if (dio_site_open(&site, remodel, 2) && read_sketch(&site, sketch, &shape))
        add_bridge(&site, &shape, z, thickness);
    return dio_site_close(&site);
}

static bool can_open(DioSite *site, int32_t room, int side) {
    const DioSurveySector *sector = &site->was->sectors[room];
    const DioSurveyFlat *flat = &sector->flats[side];
    if (dio_node_find(flat->node, "next"))
        return dio_site_refuse(site, "The %s of \"%s\" is open already.", dio_flat_keys[side], sector->name);
    return (flat->to == flat->z && flat->rise == 0 && dio_length(flat->gradient) == 0) ||
           dio_site_refuse(site, "The %s of \"%s\" slopes or moves, so it cannot be opened.",
                           dio_flat_keys[side], sector->name);
}

/* Opens `room` on that side into `other`. */
static void open_between(DioSite *site, int32_t room, int32_t other, int side) {
    int32_t pair[2] = {side ? other : room, side ? room : other};
    for (int i = 0; i < 2; i++) {
        DioSurveyFlat *flat = &site->now.sectors[pair[i]].flats[i];
        const DioNode *table = dio_with_number(site->arena, NULL, "z", flat->z);
        *flat = (DioSurveyFlat){table, flat->z, flat->z, .pair = {pair[0], pair[1]}};
        site->rooms[pair[i]].touched = true;
    }
}

static void add_opening(DioSite *site, const Shape *shape, int side) {
    int32_t near = room_round(site, shape, site->remodel->heights, false);
    if (!can_hold(site, near, "An opening") || !can_open(site, near, side)) return;
    double z = site->was->sectors[near].flats[side].z;
    DioRange beyond = side ? (DioRange){z + DIO_CONTACT, HUGE_VAL} : (DioRange){-HUGE_VAL, z - DIO_CONTACT};
    int32_t far = room_round(site, shape, beyond, side);
    if (far != DIO_NONE && (!can_hold(site, far, "An opening") || !can_open(site, far, !side))) return;
    double end = far != DIO_NONE ? site->was->sectors[far].flats[!side].z : z + (side ? STOREY : -STOREY);
    DioRange gap = {dio_min(z, end), dio_max(z, end)};
    if (!make_way(site, shape, DIO_ALL_HEIGHTS, &gap)) return;
    int32_t last = fills(site, near, shape) ? near : carve(site, "opening", shape, near);
    if (end != z) {
        int32_t shaft = add_plain_room(site, far == DIO_NONE ? "storey" : "shaft", shape, near, gap);
        open_between(site, last, shaft, side);
        last = shaft;
    }
    if (far != DIO_NONE)
        open_between(site, last, fills(site, far, shape) ? far : carve(site, "opening", shape, far), side);
}

bool dio_remodel_opening(DioRemodel *remodel, DioSketch sketch, bool upwards) {
    DioSite site;
    Shape shape;
    if (dio_site_open(&site, remodel, 3) && read_sketch(&site, sketch, &shape))
        add_opening(&site, &shape, upwards);
    return dio_site_close(&site);
}
