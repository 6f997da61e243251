/* Finds all that must move with a selection. */
#include "kinds/sector/edit/rooms/site.h"

#include <stdlib.h>

typedef struct Gathering {
    const DioSurvey *survey;
    DioArena arena;
    DioVec2 by;
    DioVertexMoves *moves;
    int32_t *move_of; /* for each of the survey's walls: its place in `moves`, from 1 */
    bool *sectors;
} Gathering;

static bool is_inner(DioArena *arena, const DioSurvey *survey, int32_t inner, int32_t outer,
                     const DioSurveyLoop *hole) {
    const DioSurveySector *sector = &survey->sectors[inner];
    return inner != outer && dio_loop_within(arena, dio_border_of(sector), hole) &&
           (dio_are_joined(survey, inner, outer) ||
            dio_share_air(sector, &survey->sectors[outer], dio_box_centre(sector->box)));
}

/* Returns whether it marked any. */
static bool mark_inside(DioArena *arena, const DioSurvey *survey, int32_t outer, const DioSurveyLoop *hole,
                        bool *sectors) {
    bool any = false;
    for (int32_t i = 0; i < survey->sector_count; i++)
        if (!sectors[i] && is_inner(arena, survey, i, outer, hole)) any = sectors[i] = true;
    return any;
}

bool dio_survey_add_inner(const DioSurvey *survey, bool *sectors) {
    DioArena arena = {0};
    for (bool more = true; more;) {
        more = false;
        for (int32_t i = 0; i < survey->sector_count; i++) {
            const DioSurveySector *sector = &survey->sectors[i];
            for (int32_t j = 0; sectors[i] && j < sector->loop_count; j++)
                more |= dio_is_hole(sector, &sector->loops[j]) &&
                        mark_inside(&arena, survey, i, &sector->loops[j], sectors);
        }
    }
    bool failed = arena.failed;
    dio_arena_release(&arena);
    return !failed;
}

static void add_move(Gathering *gathering, const DioSurveyWall *wall, DioVec2 to) {
    int32_t *place = &gathering->move_of[wall - gathering->survey->walls];
    if (*place) return;
    if (DIO_APPEND(*gathering->moves, (DioVertexMove){wall->origin, to}))
        *place = (int32_t)gathering->moves->count;
    gathering->arena.failed |= !*place;
}

/* A number that does not move keeps all its digits. */
DioVec2 dio_point_moved(DioVec2 at, DioVec2 by) {
    return (DioVec2){by.x == 0 ? at.x : dio_tidy_number(at.x + by.x),
                     by.y == 0 ? at.y : dio_tidy_number(at.y + by.y)};
}

static void add_vertex(Gathering *gathering, const DioSurveyWall *wall) {
    add_move(gathering, wall, dio_point_moved(wall->at, gathering->by));
}

static void add_loop(Gathering *gathering, const DioSurveyLoop *loop) {
    for (int32_t i = 0; i < loop->count; i++) add_vertex(gathering, &loop->walls[i]);
}

static bool add_hole(Gathering *gathering, int32_t sector, const DioSurveyLoop *hole) {
    add_loop(gathering, hole);
    return !hole->is_fence &&
           mark_inside(&gathering->arena, gathering->survey, sector, hole, gathering->sectors);
}

/* A sector takes along the hole that it fills, and the storeys that it opens into. */
static bool add_bound_to(Gathering *gathering, int32_t index) {
    const DioSurvey *survey = gathering->survey;
    const DioSurveySector *sector = &survey->sectors[index];
    bool more = false;
    for (int32_t i = 0; i < survey->sector_count; i++) {
        const DioSurveySector *other = &survey->sectors[i];
        if (gathering->sectors[i] || !dio_boxes_touch(sector->box, other->box)) continue;
        if (dio_share_flat_portal(sector, other)) more = gathering->sectors[i] = true;
        for (int32_t j = 0; j < other->loop_count; j++) {
            const DioSurveyLoop *hole = &other->loops[j];
            if (dio_is_hole(other, hole) &&
                dio_loops_coincide(&gathering->arena, dio_border_of(sector), hole) &&
                is_inner(&gathering->arena, survey, index, i, hole))
                more |= add_hole(gathering, i, hole);
        }
    }
    return more;
}

static void add_whole(Gathering *gathering, const DioLevelPart *parts, size_t count) {
    const DioSurvey *survey = gathering->survey;
    bool more = false;
    for (size_t i = 0; i < count; i++) {
        DioVertexId id = parts[i].id;
        if (!dio_survey_has(survey, parts[i]) || parts[i].type < DIO_PART_LOOP ||
            parts[i].type > DIO_PART_CEILING)
            continue;
        more = true;
        if (parts[i].type == DIO_PART_LOOP && id.loop != survey->sectors[id.sector].border) {
            add_hole(gathering, id.sector, &survey->sectors[id.sector].loops[id.loop]);
        } else {
            gathering->sectors[id.sector] = true;
        }
    }
    while (more) {
        more = false;
        gathering->arena.failed |= !dio_survey_add_inner(survey, gathering->sectors);
        for (int32_t i = 0; i < survey->sector_count; i++)
            more |= gathering->sectors[i] && add_bound_to(gathering, i);
    }
    for (int32_t i = 0; i < survey->sector_count; i++)
        for (int32_t j = 0; gathering->sectors[i] && j < survey->sectors[i].loop_count; j++)
            add_loop(gathering, &survey->sectors[i].loops[j]);
}

static DioVec2 destination(const Gathering *gathering, const DioSurveyWall *wall) {
    int32_t place = gathering->move_of[wall - gathering->survey->walls];
    return place ? gathering->moves->items[place - 1].to : wall->at;
}

/* Adds the vertices of joined rooms that lie between two, or at one if they are the same. */
static void add_riders(Gathering *gathering, const DioSurveyWall *a, const DioSurveyWall *b) {
    const DioSurvey *survey = gathering->survey;
    DioBox box = dio_box_grown(dio_box_with((DioBox){a->at, a->at}, b->at), DIO_CONTACT);
    DioVec2 from = destination(gathering, a);
    DioVec2 to = destination(gathering, b);
    for (int32_t i = 0; i < survey->sector_count; i++) {
        if (!dio_boxes_touch(box, survey->sectors[i].box)) continue;
        for (DioWallWalk walk = {&survey->sectors[i]}; dio_walk_walls(&walk);) {
            DioVec2 at = walk.wall->at;
            bool rides = a == b ? dio_points_meet(at, a->at)
                                : dio_lies_between(at, a->at, b->at) && !dio_lies_between(at, from, to);
            if (!rides || gathering->move_of[walk.wall - survey->walls] ||
                !dio_are_joined(survey, a->origin.sector, i))
                continue;
            double share = a == b ? 0 : dio_length(dio_sub(at, a->at)) / dio_length(dio_sub(b->at, a->at));
            add_move(gathering, walk.wall,
                     a == b ? from : dio_tidy_point(dio_along(from, dio_sub(to, from), share)));
        }
    }
}

/* All that coincide are found first, so that both ends of a wall are known before what lies along it. */
static void spread(Gathering *gathering, size_t first, bool with_riders) {
    const DioSurvey *survey = gathering->survey;
    for (size_t met = first, ridden = first;
         met < gathering->moves->count || (with_riders && ridden < met);) {
        bool meets = met < gathering->moves->count;
        DioVertexId id = gathering->moves->items[meets ? met++ : ridden++].id;
        const DioSurveyLoop *loop = &survey->sectors[id.sector].loops[id.loop];
        const DioSurveyWall *wall = &loop->walls[id.index];
        add_riders(gathering, wall, meets ? wall : &loop->walls[(id.index + 1) % loop->count]);
        if (!meets) add_riders(gathering, &loop->walls[(id.index + loop->count - 1) % loop->count], wall);
    }
}

bool dio_survey_gather(const DioSurvey *survey, const DioLevelPart *parts, size_t count, DioVec2 by,
                       DioGathered *gathered) {
    Gathering gathering = {survey, .by = by, &gathered->moves, .sectors = gathered->sectors};
    gathering.move_of = DIO_NEW(&gathering.arena, int32_t, survey->wall_count);
    if (!gathering.sectors) gathering.sectors = DIO_NEW(&gathering.arena, bool, survey->sector_count);
    gathered->moves.count = 0;
    if (!gathering.arena.failed) {
        add_whole(&gathering, parts, count);
        gathered->whole_count = gathered->moves.count;
        for (size_t i = 0; i < count; i++) {
            DioVertexId id = parts[i].id;
            if (parts[i].type > DIO_PART_WALL || !dio_survey_wall(survey, id)) continue;
            const DioSurveyLoop *loop = &survey->sectors[id.sector].loops[id.loop];
            add_vertex(&gathering, &loop->walls[id.index]);
            if (parts[i].type == DIO_PART_WALL)
                add_vertex(&gathering, &loop->walls[(id.index + 1) % loop->count]);
        }
        spread(&gathering, gathered->whole_count, by.x != 0 || by.y != 0);
    }
    bool failed = gathering.arena.failed;
    dio_arena_release(&gathering.arena);
    return !failed;
}

bool dio_survey_moves(const DioSurvey *survey, const DioLevelPart *parts, size_t count, DioVec2 by,
                      DioVertexMoves *moves) {
    DioGathered gathered = {*moves};
    bool done = dio_survey_gather(survey, parts, count, by, &gathered);
    *moves = gathered.moves;
    return done;
}
