/* Small steps that operations are made of: adding and removing rooms, loops and vertices. */
#include "kinds/sector/edit/rooms/site.h"

#include <string.h>

void dio_site_reshape(DioSite *site, int32_t sector) {
    site->rooms[sector].reshaped = site->rooms[sector].touched = true;
    dio_survey_measure(&site->now.sectors[sector]);
}

void dio_site_slide(DioSite *site, int32_t sector, DioVec2 by) {
    DioSurveyFlat *flats = site->now.sectors[sector].flats;
    for (int side = 0; side < 2; side++) flats[side].rise -= dio_dot(flats[side].gradient, by);
}

const char *dio_numbered_name(DioArena *arena, const char *name, int number) {
    size_t length = strlen(name);
    while (length > 0 && name[length - 1] >= '0' && name[length - 1] <= '9') length--;
    return dio_arena_print(arena, "%.*s%d", (int)length, name, number);
}

int32_t dio_site_add_room(DioSite *site, const char *name, bool numbered) {
    const char *fresh = numbered ? NULL : name;
    for (int number = numbered ? 1 : 2;
         !site->arena->failed && (!fresh || dio_names_find(&site->now.names, fresh) != DIO_NONE); number++)
        fresh = dio_numbered_name(site->arena, name, number);
    int32_t index = site->now.sector_count++;
    DioSurveyFlat flat = {.pair = {DIO_NONE, DIO_NONE}};
    fresh = fresh ? fresh : name;
    site->now.sectors[index] = (DioSurveySector){dio_with_name(site->arena, NULL, "name", fresh),
                                                 fresh,
                                                 {flat, flat},
                                                 .border = DIO_NONE,
                                                 .box = DIO_EMPTY_BOX};
    site->rooms[index] = (DioSiteRoom){site->was, DIO_NONE, .reshaped = true, .touched = true};
    site->arena->failed |= !dio_names_set(&site->now.names, fresh, index);
    return index;
}

static bool has_loop_named(const DioSurveySector *sector, const char *name) {
    for (int32_t i = 0; i < sector->loop_count; i++)
        if (strcmp(sector->loops[i].name, name) == 0) return true;
    return false;
}

int32_t dio_site_add_loop(DioSite *site, int32_t index, DioSurveyLoop loop) {
    DioSurveySector *sector = &site->now.sectors[index];
    const char *name = loop.name;
    for (int number = 2; name && !loop.is_fence && has_loop_named(sector, name); number++)
        name = dio_numbered_name(site->arena, loop.name, number);
    DioSurveyLoop *loops = DIO_NEW(site->arena, DioSurveyLoop, sector->loop_count + 1);
    DioSurveyWall *walls = DIO_NEW(site->arena, DioSurveyWall, loop.count);
    if (!name || !loops || !walls) return DIO_NONE;
    for (int32_t i = 0; i < loop.count; i++) walls[i] = loop.walls[i];
    loop.walls = walls;
    loop.name = name;
    int32_t place = sector->loop_count;
    while (!loop.is_fence && place > 0 && sector->loops[place - 1].is_fence) place--;
    for (int32_t i = 0; i < sector->loop_count; i++) loops[i + (i >= place)] = sector->loops[i];
    loops[place] = loop;
    sector->loops = loops;
    sector->loop_count++;
    if (strcmp(name, "border") == 0) sector->border = place;
    dio_site_reshape(site, index);
    return place;
}

void dio_site_remove_loop(DioSite *site, int32_t index, int32_t loop) {
    DioSurveySector *sector = &site->now.sectors[index];
    memmove(&sector->loops[loop], &sector->loops[loop + 1],
            (size_t)(--sector->loop_count - loop) * sizeof *sector->loops);
    sector->border -= sector->border > loop;
    dio_site_reshape(site, index);
}

DioSurveyLoop dio_site_hole_for(DioSite *site, const DioSurveyLoop *border, const char *name) {
    DioSurveyLoop hole = {NULL, name, DIO_NEW(site->arena, DioSurveyWall, border->count), .box = border->box};
    for (; hole.walls && hole.count < border->count; hole.count++)
        hole.walls[hole.count] =
            (DioSurveyWall){border->walls[(border->count - hole.count) % border->count].at, {DIO_NONE}};
    return hole;
}

int32_t dio_site_cut(DioSite *site, DioSurveyLoop *loop, DioVec2 at) {
    int32_t made = DIO_NONE;
    for (int32_t i = 0; !loop->is_fence && i < loop->count; i++) {
        if (!dio_lies_between(at, loop->walls[i].at, dio_survey_wall_end(loop, i))) continue;
        DioSurveyWall *walls = DIO_NEW(site->arena, DioSurveyWall, loop->count + 1);
        if (!walls) break;
        for (int32_t j = 0; j <= loop->count; j++) walls[j] = loop->walls[j - (j > i)];
        made = ++i;
        walls[made].at = at;
        loop->walls = walls;
        loop->count++;
    }
    return made;
}

void dio_remove_vertex(DioSurveyLoop *loop, int32_t index) {
    memmove(&loop->walls[index], &loop->walls[index + 1],
            (size_t)(--loop->count - index) * sizeof *loop->walls);
}

static const DioNode *redirected(DioArena *arena, const DioNode *wall, const DioSurvey *from,
                                 const char *const *names) {
    const DioNode *stack = dio_array_in(wall, "walls");
    DioNode *bands = NULL;
    for (uint32_t i = 0; i < stack->count; i++) {
        const DioNode *band = redirected(arena, &stack->children[i], from, names);
        if (band == &stack->children[i]) continue;
        if (!bands && (bands = DIO_NEW(arena, DioNode, stack->count)))
            memcpy(bands, stack->children, stack->count * sizeof *bands);
        if (bands) bands[i] = *band;
    }
    if (bands) return dio_with_array(arena, wall, "walls", bands, stack->count);
    int32_t next = dio_survey_next(from, wall);
    return next != DIO_NONE && names[next] ? dio_with_name(arena, wall, "next", names[next]) : wall;
}

void dio_site_redirect(DioSite *site, int32_t sector, const DioSurvey *from, const char *const *names) {
    for (DioWallWalk walk = {&site->now.sectors[sector]}; dio_walk_walls(&walk);) {
        const DioNode *wall = redirected(site->arena, walk.wall->node, from, names);
        site->rooms[sector].touched |= wall != walk.wall->node;
        walk.wall->node = wall;
    }
}

static const char *plain_texture(const DioNode *table) {
    static const char *const keys[] = {"texture", "lower", "upper"};
    for (size_t i = 0; i < DIO_COUNT(keys) && !dio_flag_in(table, "parallax"); i++)
        if (dio_name_in(table, keys[i])) return dio_name_in(table, keys[i]);
    return NULL;
}

/* Among its first walls, where solid ones count for more than steps. NULL if they have none. */
static const char *commonest_texture(const DioSurveySector *sector) {
    struct {
        const char *texture;
        int votes;
    } seen[32] = {0};
    size_t best = 0;
    for (DioWallWalk walk = {sector}; dio_walk_walls(&walk);) {
        const DioNode *table = NULL;
        const char *texture = dio_wall_tables(walk.wall->node, &table) ? plain_texture(table) : NULL;
        if (!texture) continue;
        size_t i = 0;
        while (i < DIO_COUNT(seen) && seen[i].texture && strcmp(seen[i].texture, texture) != 0) i++;
        if (i == DIO_COUNT(seen)) break;
        seen[i].texture = texture;
        seen[i].votes +=
            (dio_node_find(table, "next") ? 1 : 4) * (walk.loop == dio_border_of(sector) ? 4 : 1);
        if (seen[i].votes > seen[best].votes) best = i;
    }
    return seen[best].texture;
}

const char *dio_site_wall_texture(const DioSite *site, int32_t index) {
    const DioSurveySector *sector = &site->now.sectors[index];
    int32_t kin = site->rooms[index].kin;
    const char *texture =
        index < site->was->sector_count ? commonest_texture(&site->was->sectors[index]) : NULL;
    if (!texture && kin != DIO_NONE) texture = commonest_texture(&site->now.sectors[kin]);
    if (!texture) texture = commonest_texture(sector);
    for (DioWallWalk walk = {sector}; !texture && dio_walk_walls(&walk);) {
        int32_t next = dio_survey_next(&site->now, walk.wall->node);
        if (next != DIO_NONE) texture = commonest_texture(&site->now.sectors[next]);
    }
    if (!texture) texture = plain_texture(sector->flats[0].node);
    return texture ? texture : "-";
}

void dio_site_close_flat(DioSite *site, int32_t index, int side) {
    DioSurveySector *sector = &site->now.sectors[index];
    DioSurveyFlat *flat = &sector->flats[side];
    if (!dio_node_find(flat->node, "next")) return;
    const DioNode *like = NULL;
    for (DioWallWalk walk = {sector}; !dio_name_in(like, "texture") && dio_walk_walls(&walk);) {
        int32_t next = dio_survey_next(&site->now, walk.wall->node);
        if (next != DIO_NONE) like = site->now.sectors[next].flats[side].node;
    }
    flat->pair[0] = flat->pair[1] = DIO_NONE;
    flat->node = dio_without(site->arena, flat->node, "next");
    site->rooms[index].touched = true;
    if (dio_name_in(flat->node, "texture")) return;
    const char *texture = plain_texture(like) ? plain_texture(like) : dio_site_wall_texture(site, index);
    flat->node = dio_with_name(site->arena, flat->node, "texture", texture);
}

/* A flat portal whose sides no longer cover one area is shut. Else it is named after rooms that are left. */
static void mend_flat_portal(DioSite *site, DioSurveyFlat portal) {
    double areas[2] = {0, 0};
    int32_t names[2] = {portal.pair[0], portal.pair[1]};
    for (int32_t i = 0; i < 2 * site->now.sector_count; i++) {
        const DioSurveySector *sector = &site->now.sectors[i / 2];
        if (site->rooms[i / 2].gone || !dio_same_pair(&sector->flats[i % 2], &portal)) continue;
        areas[i % 2] += dio_sector_area(sector);
        if (site->rooms[names[i % 2]].gone) names[i % 2] = i / 2;
    }
    bool whole = fabs(areas[0] - areas[1]) <= DIO_CONTACT * areas[0];
    for (int32_t i = 0; i < 2 * site->now.sector_count; i++) {
        DioSurveyFlat *flat = &site->now.sectors[i / 2].flats[i % 2];
        if (site->rooms[i / 2].gone || !dio_same_pair(flat, &portal)) continue;
        if (whole) memcpy(flat->pair, names, sizeof names);
        if (!whole) dio_site_close_flat(site, i / 2, i % 2);
    }
}

void dio_site_mend_flat_portals(DioSite *site) {
    for (int32_t i = 0; i < 2 * site->now.sector_count; i++) {
        const DioSurveyFlat *flat = &site->now.sectors[i / 2].flats[i % 2];
        const DioSiteRoom *room = &site->rooms[i / 2];
        if (flat->pair[0] != DIO_NONE &&
            (room->reshaped || site->rooms[flat->pair[0]].gone || site->rooms[flat->pair[1]].gone))
            mend_flat_portal(site, *flat);
    }
}
