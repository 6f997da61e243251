/* What lies under the pointer in the plan, or in a band, and what a point snaps to. */
#include "kinds/sector/edit/studio.h"

typedef struct Search {
    const DioDesk *desk;
    const DioSurvey *survey;
    DioVec2 at;
    const DioVec2 *ignored;
    double distance; /* of what was found; at first, the reach */
    DioPick found;
} Search;

static Search search_at(const DioDesk *desk, DioVec2 at, double pixels) {
    return (Search){desk, &dio_studio(desk)->survey, at, .distance = pixels / desk->plan.zoom};
}

static void offer(Search *search, DioPick pick, double distance) {
    if (!(distance < search->distance)) return;
    search->distance = distance;
    search->found = pick;
}

static double distance_to(const Search *search, DioVec2 at) {
    return dio_length(dio_sub(at, search->at));
}

static bool is_ignored(const Search *search, DioVec2 at) {
    return search->ignored && dio_length(dio_sub(at, *search->ignored)) < 1e-3;
}

/* Of several in one place, a hair decides: first for what is selected, then for the side that the pointer is
 * on, then for the highest floor. */
static double handicap(const Search *search, DioPick pick, bool is_behind) {
    double floor = search->survey->sectors[pick.index[0]].flats[0].z;
    return 1e-6 * (2 - 4 * dio_desk_is_selected(search->desk, pick) + 2 * is_behind - atan(floor) / 2);
}

static void search_loop(Search *search, const DioSurveyLoop *loop, DioPick pick) {
    for (int32_t i = 0; i < loop->count; i++) {
        DioVec2 from = loop->walls[i].at;
        DioVec2 to = pick.type == DIO_PICKED_WALL ? dio_survey_wall_end(loop, i) : from;
        DioBox box = dio_box_with((DioBox){from, from}, to);
        if (!dio_boxes_touch(box, dio_box_around(search->at, search->distance + 1e-5)) ||
            is_ignored(search, from) || is_ignored(search, to))
            continue;
        pick.index[2] = i;
        if (pick.type == DIO_PICKED_VERTEX) {
            bool is_behind = !dio_survey_contains(&search->survey->sectors[pick.index[0]], search->at);
            offer(search, pick, distance_to(search, from) + handicap(search, pick, is_behind));
        } else if (from.x != to.x || from.y != to.y) {
            DioWall wall = dio_wall_between(from, to, 0);
            offer(search, pick,
                  dio_wall_distance(&wall, search->at) +
                      handicap(search, pick, dio_wall_side(&wall, search->at) < 0));
        }
    }
}

static bool search_loops(Search *search, int32_t type) {
    DioBox near = dio_box_around(search->at, search->distance);
    for (int32_t i = 0; i < search->survey->sector_count; i++) {
        const DioSurveySector *sector = &search->survey->sectors[i];
        if (!dio_boxes_touch(sector->box, near) || !dio_studio_counts(search->desk, i)) continue;
        for (int32_t j = 0; j < sector->loop_count; j++)
            search_loop(search, &sector->loops[j], (DioPick){type, {i, j}});
    }
    return search->found.type;
}

typedef void ItemVisitor(void *context, DioPick pick, const DioSurveyItem *item);

static void each_item(const DioDesk *desk, ItemVisitor *visit, void *context) {
    const DioSurvey *survey = &dio_studio(desk)->survey;
    if (survey->player.node && dio_studio_counts(desk, survey->player.spot.sector))
        visit(context, (DioPick){DIO_PICKED_PLAYER}, &survey->player);
    for (int32_t i = 0; i < survey->light_count; i++)
        if (dio_studio_counts(desk, survey->lights[i].spot.sector))
            visit(context, (DioPick){DIO_PICKED_LIGHT, {0, 0, i}}, &survey->lights[i]);
    for (int32_t i = 0; i < survey->sector_count; i++)
        for (int32_t j = 0; j < survey->sectors[i].thing_count && dio_studio_counts(desk, i); j++)
            visit(context, (DioPick){DIO_PICKED_THING, {i, 0, j}}, &survey->sectors[i].things[j]);
}

static void offer_item(void *context, DioPick pick, const DioSurveyItem *item) {
    Search *search = context;
    double distance = distance_to(search, item->spot.at);
    if (distance < search->distance + 1e-5)
        offer(search, pick, distance - 1e-6 * dio_desk_is_selected(search->desk, pick));
}

static bool is_on_arrow(const Search *search, DioVec2 at, double angle) {
    DioVec2 tip = dio_along(at, dio_heading(angle), DIO_ARROW_PIXELS / search->desk->plan.zoom);
    return distance_to(search, tip) * search->desk->plan.zoom <= DIO_GRAB_PIXELS;
}

/* Whether a sector comes before another, from the top down. */
static bool is_over(const DioSurvey *survey, int32_t sector, int32_t other) {
    double rise = survey->sectors[sector].flats[0].z - survey->sectors[other].flats[0].z;
    return rise > 0 || (rise == 0 && sector > other);
}

/* The highest at a point that is under `above`, which may be DIO_NONE. */
static DioPick sector_under(const DioDesk *desk, DioVec2 at, int32_t above) {
    const DioSurvey *survey = &dio_studio(desk)->survey;
    DioPick best = {0};
    for (int32_t i = 0; i < survey->sector_count; i++)
        if (dio_boxes_touch(survey->sectors[i].box, (DioBox){at, at}) && dio_studio_counts(desk, i) &&
            (above == DIO_NONE || is_over(survey, above, i)) &&
            (!best.type || is_over(survey, i, best.index[0])) && dio_survey_contains(&survey->sectors[i], at))
            best = (DioPick){DIO_PICKED_SECTOR, {i}};
    return best;
}

DioPick dio_studio_pick_in_plan(const DioDesk *desk, DioVec2 at, int32_t *handle) {
    Search search = search_at(desk, at, DIO_GRAB_PIXELS + 3);
    const DioSurveyItem *player = &search.survey->player;
    DioVec2 camera = {desk->camera.position[0], desk->camera.position[1]};
    *handle = DIO_HANDLE_TURN;
    if (dio_desk_is_selected(desk, (DioPick){DIO_PICKED_PLAYER}) &&
        is_on_arrow(&search, player->spot.at, player->angle))
        return (DioPick){DIO_PICKED_PLAYER};
    if (desk->world && is_on_arrow(&search, camera, dio_radians(desk->camera.yaw)))
        return (DioPick){DIO_PICKED_CAMERA};
    *handle = 0;
    if (desk->world) offer_item(&search, (DioPick){DIO_PICKED_CAMERA}, &(DioSurveyItem){.spot.at = camera});
    each_item(desk, offer_item, &search);
    if (search.found.type) return search.found;
    search = search_at(desk, at, DIO_GRAB_PIXELS);
    if (search_loops(&search, DIO_PICKED_VERTEX) || search_loops(&search, DIO_PICKED_WALL))
        return search.found;
    /* One that is selected can be dragged, though it is under another. */
    DioPick top = sector_under(desk, at, DIO_NONE);
    for (DioPick pick = top; pick.type; pick = sector_under(desk, at, pick.index[0]))
        if (dio_desk_is_selected(desk, pick)) return pick;
    return top;
}

DioPick dio_studio_pick_again(const DioDesk *desk, const DioPointer *pointer, DioPick pick) {
    if (pointer->pane != DIO_PANE_PLAN) return pick;
    if (pick.type == DIO_PICKED_SECTOR) {
        DioPick next = sector_under(desk, pointer->at, pick.index[0]);
        return next.type ? next : sector_under(desk, pointer->at, DIO_NONE);
    }
    /* The camera starts on the player, and hides it. */
    Search search = search_at(desk, pointer->at, DIO_GRAB_PIXELS + 3);
    if (pick.type == DIO_PICKED_CAMERA) each_item(desk, offer_item, &search);
    return search.found.type ? search.found : pick;
}

typedef struct Haul {
    DioBox box;
    DioPicks *picks;
} Haul;

static void haul(const Haul *into, DioPick pick, DioBox box) {
    if (dio_box_encloses(into->box, box)) (void)DIO_APPEND(*into->picks, pick);
}

static void haul_item(void *context, DioPick pick, const DioSurveyItem *item) {
    haul(context, pick, (DioBox){item->spot.at, item->spot.at});
}

/* The sectors that are wholly in the band, or else its vertices; and the things in it. */
void dio_studio_pick_within(const DioDesk *desk, DioPane pane, const DioBox *band, DioPicks *picks) {
    const DioSurvey *survey = &dio_studio(desk)->survey;
    if (band && pane != DIO_PANE_PLAN) return;
    Haul into = {dio_box_around((DioVec2){0}, HUGE_VAL), picks};
    if (band) into.box = (DioBox){dio_plan_from_pixel(desk, band->min), dio_plan_from_pixel(desk, band->max)};
    size_t before = picks->count;
    for (int32_t i = 0; i < survey->sector_count; i++)
        if (dio_studio_counts(desk, i))
            haul(&into, (DioPick){DIO_PICKED_SECTOR, {i}}, survey->sectors[i].box);
    bool took_sectors = picks->count > before;
    for (int32_t i = 0; !took_sectors && i < survey->sector_count; i++) {
        const DioSurveySector *sector = &survey->sectors[i];
        for (int32_t j = 0; j < sector->loop_count && dio_studio_counts(desk, i); j++)
            for (int32_t k = 0; k < sector->loops[j].count; k++)
                haul(&into, (DioPick){DIO_PICKED_VERTEX, {i, j, k}},
                     dio_box_around(sector->loops[j].walls[k].at, 0));
    }
    each_item(desk, haul_item, &into);
}

DioVec2 dio_studio_snap(const DioDesk *desk, DioVec2 at, const DioVec2 *ignored) {
    Search search = search_at(desk, at, DIO_GRAB_PIXELS);
    search.ignored = ignored;
    if (search_loops(&search, DIO_PICKED_VERTEX))
        return dio_survey_wall(search.survey, dio_picked_id(search.found))->at;
    DioVec2 snapped = dio_snap_point(desk, at);
    const DioSurveyLoop *loop =
        search_loops(&search, DIO_PICKED_WALL) ? dio_picked_loop(search.survey, search.found) : NULL;
    if (!loop) return snapped;
    int32_t index = search.found.index[2];
    DioWall wall = dio_wall_between(loop->walls[index].at, dio_survey_wall_end(loop, index), 0);
    snapped = dio_wall_nearest(&wall, snapped);
    return (DioVec2){dio_tidy_number(snapped.x), dio_tidy_number(snapped.y)};
}
