/* Deleting vertices, loops, sectors and items. */
#include "kinds/sector/edit/rooms/site.h"

#include <stdlib.h>

static bool is_in_hole_of(const DioSite *site, int32_t inner, int32_t outer) {
    const DioSurveySector *sector = &site->now.sectors[inner];
    return dio_are_joined(&site->now, inner, outer) ||
           dio_share_air(sector, &site->now.sectors[outer], dio_box_centre(sector->box));
}

/* A hole stays while any room is left in it, as under a bridge whose deck has gone. */
static bool is_inhabited(DioSite *site, int32_t gone, int32_t outer) {
    for (int32_t i = 0; i < site->now.sector_count; i++)
        if (!site->rooms[i].gone && i != outer &&
            dio_overlap_area(site->arena, &site->now.sectors[i], &site->now.sectors[gone]) > 0 &&
            is_in_hole_of(site, i, outer))
            return true;
    return false;
}

/* The room takes back the hole's area, and the holes of the room that filled it. */
static bool close_hole(DioSite *site, int32_t outer, int32_t loop) {
    const DioSurveyLoop *hole = &site->now.sectors[outer].loops[loop];
    int32_t filler = DIO_NONE;
    for (int32_t i = 0; i < site->now.sector_count; i++) {
        if (!site->rooms[i].gone ||
            !dio_loops_coincide(site->arena, dio_border_of(&site->now.sectors[i]), hole) ||
            !is_in_hole_of(site, i, outer) || is_inhabited(site, i, outer))
            continue;
        site->rooms[i].kin = outer;
        filler = i;
    }
    if (filler == DIO_NONE) return false;
    const DioSurveySector *inner = &site->now.sectors[filler];
    dio_site_remove_loop(site, outer, loop);
    for (int32_t i = 0; i < inner->loop_count; i++)
        if (dio_is_hole(inner, &inner->loops[i]) &&
            !dio_loops_coincide(site->arena, &inner->loops[i], dio_border_of(inner)))
            dio_site_add_loop(site, outer, inner->loops[i]);
    return true;
}

static void close_holes(DioSite *site) {
    for (int32_t i = 0; i < site->now.sector_count; i++) {
        const DioSurveySector *sector = &site->now.sectors[i];
        for (int32_t j = 0; !site->rooms[i].gone && j < sector->loop_count;)
            j += !dio_is_hole(sector, &sector->loops[j]) || !close_hole(site, i, j);
    }
}

static void remove_room(DioSite *site, int32_t sector) {
    site->rooms[sector].gone = site->rooms[sector].reshaped = true;
}

/* A hole with rooms in it goes with them. Any other is emptied, to be taken out when indices no longer count.
 */
static void remove_loop(DioSite *site, DioVertexId id) {
    const DioSurveySector *sector = &site->was->sectors[id.sector];
    const DioSurveyLoop *loop = &sector->loops[id.loop];
    if (id.loop == sector->border) {
        remove_room(site, id.sector);
        return;
    }
    for (int32_t i = 0; !loop->is_fence && i < site->was->sector_count; i++)
        if (i != id.sector && dio_loop_within(site->arena, dio_border_of(&site->was->sectors[i]), loop) &&
            is_in_hole_of(site, i, id.sector)) {
            remove_room(site, i);
            site->rooms[i].kin = id.sector;
        }
    site->now.sectors[id.sector].loops[id.loop].count = DIO_NONE;
}

static void remove_vertices(DioSite *site, const DioLevelPart *parts, size_t count) {
    DioLevelPart *vertices = DIO_NEW(site->arena, DioLevelPart, count);
    bool *doomed = DIO_NEW(site->arena, bool, site->was->wall_count);
    if (!vertices || !doomed) return;
    size_t vertex_count = 0;
    for (size_t i = 0; i < count; i++)
        if (parts[i].type == DIO_PART_VERTEX) vertices[vertex_count++] = parts[i];
    DioVertexMoves joined = {0};
    site->arena->failed |= !dio_survey_moves(site->was, vertices, vertex_count, (DioVec2){0}, &joined);
    for (size_t i = 0; i < joined.count; i++)
        doomed[dio_survey_wall(site->was, joined.items[i].id) - site->was->walls] = true;
    free(joined.items);
    for (size_t i = site->was->wall_count; i-- > 0;) {
        DioVertexId id = site->was->walls[i].origin;
        DioSurveyLoop *loop = &site->now.sectors[id.sector].loops[id.loop];
        if (!doomed[i] || site->rooms[id.sector].gone || loop->count == DIO_NONE) continue;
        if (loop->count <= 3) {
            dio_site_refuse(site, "Sector \"%s\" cannot do with fewer vertices there.",
                            site->was->sectors[id.sector].name);
            return;
        }
        dio_remove_vertex(loop, id.index);
        dio_site_reshape(site, id.sector);
    }
}

static void delete_parts(DioSite *site, const DioLevelPart *parts, size_t count) {
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        DioPartType type = parts[i].type;
        if (type == DIO_PART_THING || type == DIO_PART_LIGHT) dio_site_item(site, parts[i])->gone = true;
        if (type == DIO_PART_LOOP) remove_loop(site, parts[i].id);
        if (type >= DIO_PART_SECTOR && type <= DIO_PART_CEILING) remove_room(site, parts[i].id.sector);
        any |= type != DIO_PART_WALL && type != DIO_PART_PLAYER;
    }
    if (!any) dio_site_refuse(site, "Walls and the player cannot be deleted; a vertex or a sector can.");
    remove_vertices(site, parts, count);
    for (int32_t i = 0; i < site->now.sector_count; i++)
        for (int32_t j = site->now.sectors[i].loop_count; j-- > 0;)
            if (site->now.sectors[i].loops[j].count == DIO_NONE) dio_site_remove_loop(site, i, j);
    close_holes(site);
    dio_site_mend_flat_portals(site);
}

bool dio_remodel_delete(DioRemodel *remodel, const DioLevelPart *parts, size_t count) {
    DioSite site;
    if (dio_site_open(&site, remodel, 0) && dio_site_takes_parts(&site, parts, count))
        delete_parts(&site, parts, count);
    return dio_site_close(&site);
}
