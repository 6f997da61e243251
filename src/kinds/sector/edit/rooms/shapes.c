/* Questions about the shapes and heights of surveyed sectors. */
#include "kinds/sector/edit/rooms/site.h"

const char *const dio_flat_keys[2] = {"floor", "ceiling"};
const char *const dio_wedge_keys[2] = {"slopeFloor", "slopeCeil"};
const char *const dio_mover_keys[2] = {"lift", "door"};

bool dio_walk_walls(DioWallWalk *walk) {
    int32_t loop = walk->loop ? (int32_t)(walk->loop - walk->sector->loops) : 0;
    int32_t index = walk->loop ? (int32_t)(walk->wall - walk->loop->walls) + 1 : 0;
    for (; loop < walk->sector->loop_count; loop++, index = 0) {
        walk->loop = &walk->sector->loops[loop];
        if (index >= walk->loop->count) continue;
        walk->wall = &walk->loop->walls[index];
        walk->end = dio_survey_wall_end(walk->loop, index);
        return true;
    }
    return false;
}

DioVertexId dio_walk_place(const DioWallWalk *walk, int32_t sector) {
    return (DioVertexId){sector, (int32_t)(walk->loop - walk->sector->loops),
                         (int32_t)(walk->wall - walk->loop->walls)};
}

const DioSurveyLoop *dio_border_of(const DioSurveySector *sector) {
    static const DioSurveyLoop none = {.name = ""};
    return sector->border == DIO_NONE ? &none : &sector->loops[sector->border];
}

bool dio_is_hole(const DioSurveySector *sector, const DioSurveyLoop *loop) {
    return !loop->is_fence && loop != dio_border_of(sector);
}

bool dio_is_irregular(const DioSurveySector *sector) {
    return dio_flag_in(sector->node, "irregular");
}

DioSurveySector dio_lone_loop(DioSurveyLoop *loop) {
    return (DioSurveySector){.loops = loop, .loop_count = 1, .box = loop->box};
}

static bool box_holds(DioBox box, DioVec2 at) {
    return dio_box_encloses(dio_box_grown(box, DIO_CONTACT), (DioBox){at, at});
}

bool dio_survey_contains(const DioSurveySector *sector, DioVec2 at) {
    bool inside = false;
    if (!box_holds(sector->box, at)) return false;
    for (DioWallWalk walk = {sector}; dio_walk_walls(&walk);)
        inside ^= !walk.loop->is_fence && dio_edge_is_passed(walk.wall->at, walk.end, at);
    return inside;
}

DioLoop dio_loop_points(DioArena *arena, const DioSurveyLoop *loop) {
    DioLoop points = {.points = DIO_NEW(arena, DioVec2, loop->count), .box = loop->box};
    for (; points.points && points.count < loop->count; points.count++)
        points.points[points.count] = loop->walls[points.count].at;
    return points;
}

double dio_sector_area(const DioSurveySector *sector) {
    double sum = 0;
    for (DioWallWalk walk = {sector}; dio_walk_walls(&walk);)
        sum += dio_cross(dio_sub(walk.wall->at, sector->box.min), dio_sub(walk.end, sector->box.min));
    return sum / 2;
}

static DioDraft draft_of(DioArena *arena, const DioSurveySector *sector) {
    DioDraft draft = {.loops = DIO_NEW(arena, DioLoop, sector->loop_count)};
    for (; draft.loops && draft.loop_count < sector->loop_count; draft.loop_count++)
        draft.loops[draft.loop_count] = dio_loop_points(arena, &sector->loops[draft.loop_count]);
    return draft;
}

/* The area that rounding may leave along a box's sides. */
static double sliver(DioBox box) {
    return DIO_CONTACT * (box.max.x - box.min.x + box.max.y - box.min.y);
}

double dio_overlap_area(DioArena *arena, const DioSurveySector *a, const DioSurveySector *b) {
    if (!dio_boxes_touch(dio_box_grown(a->box, -DIO_CONTACT), b->box)) return 0;
    DioDraft first = draft_of(arena, a);
    DioDraft second = draft_of(arena, b);
    double area = fabs(dio_shared_area(&first, &second));
    return area > dio_min(sliver(a->box), sliver(b->box)) ? area : 0;
}

bool dio_lies_within(DioArena *arena, const DioSurveySector *inner, const DioSurveySector *outer) {
    if (!dio_box_encloses(dio_box_grown(outer->box, DIO_CONTACT), inner->box)) return false;
    double shared = dio_overlap_area(arena, inner, outer);
    return shared > 0 && fabs(dio_sector_area(inner)) - shared <= sliver(inner->box);
}

bool dio_loop_within(DioArena *arena, const DioSurveyLoop *inner, const DioSurveyLoop *outer) {
    DioSurveyLoop loops[2] = {*inner, *outer};
    DioSurveySector shapes[2] = {dio_lone_loop(&loops[0]), dio_lone_loop(&loops[1])};
    return dio_lies_within(arena, &shapes[0], &shapes[1]);
}

bool dio_loops_coincide(DioArena *arena, const DioSurveyLoop *a, const DioSurveyLoop *b) {
    return dio_box_encloses(dio_box_grown(a->box, DIO_CONTACT), b->box) && dio_loop_within(arena, a, b) &&
           dio_loop_within(arena, b, a);
}

double dio_shared_length(const DioSurveyLoop *loop, const DioSurveySector *sector) {
    double length = 0;
    if (!dio_boxes_touch(dio_box_grown(loop->box, DIO_CONTACT), sector->box)) return 0;
    for (int32_t i = 0; i < loop->count; i++) {
        DioWall wall = dio_wall_between(loop->walls[i].at, dio_survey_wall_end(loop, i), 0);
        for (DioWallWalk walk = {sector}; dio_walk_walls(&walk);) {
            DioWall other = dio_wall_between(walk.wall->at, walk.end, 0);
            DioRange run = dio_run_back(&wall, &other);
            if (!walk.loop->is_fence) length += run.high - run.low;
        }
    }
    return length;
}

bool dio_points_meet(DioVec2 a, DioVec2 b) {
    return fabs(a.x - b.x) <= DIO_CONTACT && fabs(a.y - b.y) <= DIO_CONTACT;
}

bool dio_lies_between(DioVec2 at, DioVec2 a, DioVec2 b) {
    if (!box_holds(dio_box_with((DioBox){a, a}, b), at) || dio_points_meet(at, a) || dio_points_meet(at, b))
        return false;
    DioWall wall = dio_wall_between(a, b, 0);
    return dio_wall_distance(&wall, at) <= DIO_CONTACT;
}

bool dio_stands_in(const DioSurveySector *sector, DioVec2 at) {
    static const DioVec2 hairs[] = {{0, 0}, {2, 1}, {-1, 2}, {-2, -1}, {1, -2}};
    for (size_t i = 0; i < DIO_COUNT(hairs); i++)
        if (dio_survey_contains(sector, dio_along(at, hairs[i], 1e-7))) return true;
    return false;
}

DioVec2 dio_nearest_inside(const DioSurveySector *sector, DioVec2 at) {
    static const double depths[] = {0.5, 0.1, 0.01};
    DioVec2 best = at;
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < DIO_COUNT(depths) && nearest == HUGE_VAL; i++)
        for (DioWallWalk walk = {sector}; dio_walk_walls(&walk);) {
            DioWall wall = dio_wall_between(walk.wall->at, walk.end, 0);
            double margin = dio_min(depths[i], wall.length / 2);
            double along =
                dio_clamp(dio_dot(dio_sub(at, wall.a), wall.direction), margin, wall.length - margin);
            DioVec2 inside = dio_tidy_point(
                dio_along(dio_along(wall.a, wall.direction, along), dio_right_of(wall.direction), depths[i]));
            double distance = dio_length(dio_sub(inside, at));
            if (!(distance < nearest) || !dio_survey_contains(sector, inside)) continue;
            nearest = distance;
            best = inside;
        }
    return best;
}

bool dio_reaches_into(const DioSurveySector *sector, DioRange heights) {
    return sector->flats[0].z <= heights.high && sector->flats[1].z >= heights.low;
}

DioRange dio_travel_at(const DioSurveyFlat *flat, DioVec2 at) {
    double rise = flat->tilted ? dio_survey_height(flat, at) - flat->z : 0;
    return (DioRange){dio_min(flat->z, flat->to) + rise, dio_max(flat->z, flat->to) + rise};
}

DioRange dio_air_at(const DioSurveySector *sector, DioVec2 at) {
    return (DioRange){dio_travel_at(&sector->flats[0], at).low, dio_travel_at(&sector->flats[1], at).high};
}

bool dio_share_air(const DioSurveySector *a, const DioSurveySector *b, DioVec2 at) {
    return dio_range_is_open(dio_range_within(dio_air_at(a, at), dio_air_at(b, at)));
}

bool dio_wall_names(const DioSurvey *survey, const DioNode *wall, int32_t sector) {
    const DioNode *tables = NULL;
    for (uint32_t i = dio_wall_tables(wall, &tables); i-- > 0;)
        if (dio_survey_next(survey, &tables[i]) == sector) return true;
    return false;
}

bool dio_same_pair(const DioSurveyFlat *a, const DioSurveyFlat *b) {
    return a->pair[0] != DIO_NONE && a->pair[0] == b->pair[0] && a->pair[1] == b->pair[1];
}

bool dio_share_flat_portal(const DioSurveySector *a, const DioSurveySector *b) {
    return dio_same_pair(&a->flats[0], &b->flats[1]) || dio_same_pair(&a->flats[1], &b->flats[0]);
}

static bool leads_to(const DioSurvey *survey, int32_t from, int32_t to) {
    for (DioWallWalk walk = {&survey->sectors[from]}; dio_walk_walls(&walk);)
        if (dio_wall_names(survey, walk.wall->node, to)) return true;
    return false;
}

bool dio_are_joined(const DioSurvey *survey, int32_t a, int32_t b) {
    return a == b || dio_share_flat_portal(&survey->sectors[a], &survey->sectors[b]) ||
           leads_to(survey, a, b) || leads_to(survey, b, a);
}
