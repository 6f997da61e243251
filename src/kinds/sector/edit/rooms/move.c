/* Moving, raising and splitting. */
#include "kinds/sector/edit/rooms/site.h"

#include <stdlib.h>

/* A vertex that a neighbour's longer wall must be given, and where it then goes. */
typedef struct Kink {
    int32_t sector, loop;
    DioVec2 from, to;
} Kink;

typedef struct Mover {
    DioSite *site;
    DioGathered gathered;
    DioVec2 *to; /* for each wall of the survey as it was */
    DIO_LIST(Kink) kinks;
} Mover;

static DioVec2 destination(const Mover *mover, const DioSurveyWall *wall) {
    return mover->to[wall - mover->site->was->walls];
}

/* A portal follows a vertex that leaves it. */
static void find_kinks(Mover *mover, DioVertexMove move) {
    const DioSurvey *was = mover->site->was;
    DioVec2 from = dio_survey_wall(was, move.id)->at;
    for (int32_t i = 0; i < was->sector_count; i++) {
        if (!dio_boxes_touch(dio_box_around(from, DIO_CONTACT), was->sectors[i].box)) continue;
        for (DioWallWalk walk = {&was->sectors[i]}; dio_walk_walls(&walk);) {
            DioVertexId id = dio_walk_place(&walk, i);
            const DioSurveyWall *after = &walk.loop->walls[(id.index + 1) % walk.loop->count];
            if (dio_lies_between(from, walk.wall->at, walk.end) &&
                dio_wall_names(was, walk.wall->node, move.id.sector) &&
                !dio_lies_between(move.to, destination(mover, walk.wall), destination(mover, after)))
                mover->site->arena->failed |= !DIO_APPEND(mover->kinks, (Kink){i, id.loop, from, move.to});
        }
    }
}

static DioVec2 new_place(const Mover *mover, const DioSurveyWall *wall) {
    const DioSurveyWall *origin = dio_survey_wall(mover->site->was, wall->origin);
    if (dio_points_meet(origin->at, wall->at)) return destination(mover, origin);
    for (size_t i = 0; i < mover->kinks.count; i++)
        if (dio_points_meet(mover->kinks.items[i].from, wall->at)) return mover->kinks.items[i].to;
    return wall->at;
}

/* A vertex that is dropped on the next becomes one with it. */
static void shift_room(Mover *mover, int32_t index) {
    DioSurveySector *sector = &mover->site->now.sectors[index];
    for (DioWallWalk walk = {sector}; dio_walk_walls(&walk);) walk.wall->at = new_place(mover, walk.wall);
    for (DioSurveyLoop *loop = sector->loops; loop < sector->loops + sector->loop_count; loop++)
        for (int32_t i = loop->count; i-- > 0;)
            if (loop->count > 3 && dio_points_meet(loop->walls[i].at, dio_survey_wall_end(loop, i)))
                dio_remove_vertex(loop, i);
    dio_site_reshape(mover->site, index);
}

static void move_vertices(Mover *mover, DioVec2 by) {
    DioSite *site = mover->site;
    const DioVertexMoves *moves = &mover->gathered.moves;
    for (size_t i = 0; i < site->was->wall_count; i++) mover->to[i] = site->was->walls[i].at;
    for (size_t i = 0; i < moves->count; i++) {
        mover->to[dio_survey_wall(site->was, moves->items[i].id) - site->was->walls] = moves->items[i].to;
        site->rooms[moves->items[i].id.sector].reshaped = true;
    }
    for (size_t i = mover->gathered.whole_count; i < moves->count; i++) find_kinks(mover, moves->items[i]);
    for (size_t i = 0; i < mover->kinks.count; i++) {
        Kink kink = mover->kinks.items[i];
        dio_site_cut(site, &site->now.sectors[kink.sector].loops[kink.loop], kink.from);
        site->rooms[kink.sector].reshaped = true;
    }
    for (int32_t i = 0; i < site->now.sector_count; i++) {
        if (site->rooms[i].reshaped) shift_room(mover, i);
        if (mover->gathered.sectors[i]) dio_site_slide(site, i, by);
    }
}

static bool rides(const Mover *mover, const DioSiteItem *item) {
    return item->was.sector != DIO_NONE && mover->gathered.sectors[item->was.sector];
}

static void move(DioSite *site, const DioLevelPart *parts, size_t count, DioVec2 by) {
    Mover mover = {site, .gathered.sectors = DIO_NEW(site->arena, bool, site->was->sector_count),
                   DIO_NEW(site->arena, DioVec2, site->was->wall_count)};
    site->arena->failed |=
        !site->arena->failed && !dio_survey_gather(site->was, parts, count, by, &mover.gathered);
    if (!site->arena->failed) {
        move_vertices(&mover, by);
        for (DioSiteItem *item = site->items.items; item < site->items.items + site->items.count; item++)
            if (rides(&mover, item)) item->now.spot.at = dio_point_moved(item->was.at, by);
        for (size_t i = 0; i < count; i++) {
            DioSiteItem *item = dio_site_item(site, parts[i]);
            if (!item || rides(&mover, item)) continue;
            dio_site_move_item(site, item, dio_point_moved(item->was.at, by));
            item->is_made = count == 1;
            site->remodel->made_count = count == 1;
        }
    }
    free(mover.gathered.moves.items);
    free(mover.kinks.items);
}

bool dio_remodel_move(DioRemodel *remodel, const DioLevelPart *parts, size_t count, DioVec2 by) {
    DioSite site;
    if (dio_site_open(&site, remodel, 0) && dio_site_takes_parts(&site, parts, count) &&
        dio_site_takes_point(&site, by))
        move(&site, parts, count, by);
    return dio_site_close(&site);
}

/* Flats are numbered two to a sector. All of a flat portal is at one height. */
static void mark_flat(const DioSurvey *survey, bool *raised, int32_t flat) {
    const DioSurveyFlat *own = &survey->sectors[flat / 2].flats[flat % 2];
    raised[flat] = true;
    for (int32_t i = 0; own->pair[0] != DIO_NONE && i < 2 * survey->sector_count; i++)
        raised[i] |= dio_same_pair(own, &survey->sectors[i / 2].flats[i % 2]);
}

static void raise_room(DioSite *site, int32_t index, const bool raised[2], double by) {
    DioSurveySector *sector = &site->now.sectors[index];
    bool whole = raised[0] && raised[1];
    for (int side = 0; side < 2; side++) {
        DioSurveyFlat *flat = &sector->flats[side];
        const DioNode *mover = dio_node_find(sector->node, dio_mover_keys[side]);
        if (!raised[side]) continue;
        flat->z = dio_tidy_number(flat->z + by);
        if (!dio_node_find(mover, "to")) flat->to = flat->z;
        if (!dio_node_find(mover, "to") || !whole) continue;
        flat->to += by;
        sector->node = dio_with(site->arena, sector->node, dio_mover_keys[side],
                                *dio_with_number(site->arena, mover, "to", flat->to));
    }
    if (whole) site->rooms[index].base += by;
    if (sector->flats[0].z > sector->flats[1].z)
        dio_site_refuse(site, "The floor of \"%s\" would be above its ceiling.", sector->name);
    dio_site_reshape(site, index);
}

/* The player, and things that stand or hang, keep to their flat. */
static bool follows(const DioSite *site, const DioSiteItem *item, const bool raised[2]) {
    if (raised[0] == raised[1] || item->type == DIO_PART_LIGHT) return raised[0] && raised[1];
    if (item->type == DIO_PART_PLAYER) return raised[0];
    const DioSurveyFlat *flats = site->was->sectors[item->was.sector].flats;
    double reach = dio_number_in(item->now.node, "h", 1) / 2 + 0.05;
    if (item->was.z - dio_survey_height(&flats[0], item->was.at) <= reach) return raised[0];
    return raised[1] && dio_survey_height(&flats[1], item->was.at) - item->was.z <= reach;
}

static void raise_parts(DioSite *site, const DioLevelPart *parts, size_t count, double by) {
    bool *raised = DIO_NEW(site->arena, bool, 2 * site->was->sector_count);
    if (!raised) return;
    for (size_t i = 0; i < count; i++) {
        DioPartType type = parts[i].type;
        DioSiteItem *item = dio_site_item(site, parts[i]);
        if (item && item->was.sector != DIO_NONE) {
            const DioSurveyFlat *flats = site->was->sectors[item->was.sector].flats;
            item->now.spot.z = dio_clamp(item->was.z + by, dio_survey_height(&flats[0], item->was.at),
                                         dio_survey_height(&flats[1], item->was.at));
        }
        if (type != DIO_PART_SECTOR && type != DIO_PART_FLOOR && type != DIO_PART_CEILING) continue;
        const DioSurveySector *sector = &site->was->sectors[parts[i].id.sector];
        bool shut_door = dio_node_find(sector->node, "door") && sector->flats[0].z == sector->flats[1].z;
        if (type != DIO_PART_CEILING) mark_flat(site->was, raised, 2 * parts[i].id.sector);
        if (type != DIO_PART_FLOOR || shut_door) mark_flat(site->was, raised, 2 * parts[i].id.sector + 1);
    }
    for (int32_t i = 0; i < site->was->sector_count; i++) {
        const bool *own = &raised[(ptrdiff_t)2 * i];
        if (own[0] || own[1]) raise_room(site, i, own, by);
    }
    for (int32_t i = 0; i < site->was->sector_count; i++) {
        DioSurveySector *sector = &site->now.sectors[i];
        double to = sector->flats[1].to;
        dio_survey_aim_door(&site->now, sector);
        if (sector->flats[1].to != to) dio_site_reshape(site, i);
    }
    for (DioSiteItem *item = site->items.items; item < site->items.items + site->items.count; item++)
        if (item->was.sector != DIO_NONE && follows(site, item, &raised[(ptrdiff_t)2 * item->was.sector]))
            item->now.spot.z = item->was.z + by;
}

bool dio_remodel_raise(DioRemodel *remodel, const DioLevelPart *parts, size_t count, double by) {
    DioSite site;
    if (dio_site_open(&site, remodel, 0) && dio_site_takes_parts(&site, parts, count) &&
        dio_site_takes_point(&site, (DioVec2){by, 0}))
        raise_parts(&site, parts, count, by);
    return dio_site_close(&site);
}

static void split(DioSite *site, DioVertexId id, DioVec2 near) {
    const DioSurveyLoop *loop = &site->was->sectors[id.sector].loops[id.loop];
    DioWall line = dio_wall_between(loop->walls[id.index].at, dio_survey_wall_end(loop, id.index), id.sector);
    DioVec2 at = dio_tidy_point(dio_wall_nearest(&line, near));
    if (loop->is_fence || !dio_lies_between(at, line.a, line.b)) {
        dio_site_refuse(site,
                        loop->is_fence ? "A fence has just two ends." : "There is a vertex there already.");
        return;
    }
    for (int32_t i = 0; i < site->now.sector_count; i++) {
        DioSurveySector *sector = &site->now.sectors[i];
        if (!dio_boxes_touch(dio_box_around(at, DIO_CONTACT), sector->box) ||
            !dio_are_joined(site->was, id.sector, i))
            continue;
        for (int32_t j = 0; j < sector->loop_count; j++)
            site->rooms[i].touched |= dio_site_cut(site, &sector->loops[j], at) != DIO_NONE;
    }
    site->remodel->made = (DioVertexId){id.sector, id.loop, id.index + 1};
    site->remodel->made_count = 1;
}

bool dio_remodel_split(DioRemodel *remodel, DioVertexId wall, DioVec2 at) {
    DioSite site;
    if (dio_site_open(&site, remodel, 0) &&
        dio_site_takes_parts(&site, &(DioLevelPart){DIO_PART_WALL, wall}, 1) &&
        dio_site_takes_point(&site, at))
        split(&site, wall, at);
    return dio_site_close(&site);
}
