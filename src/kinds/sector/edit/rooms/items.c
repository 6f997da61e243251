/* Things, spots, lights and the player: placing them, and keeping them inside their rooms. */
#include "kinds/sector/edit/rooms/site.h"

#include <string.h>

static const double EYE_HEIGHT = 1.5, LAMP_HEIGHT = 2, LAMP_FALLOFF = 0.5;
static const double DUSK = 0.5; /* of rooms that were fully lit, once there is a lamp to see */

DioSiteItem *dio_site_item(DioSite *site, DioLevelPart part) {
    for (size_t i = 0; i < site->items.count; i++) {
        const DioSiteItem *item = &site->items.items[i];
        if (item->type != part.type || (part.type == DIO_PART_THING && item->was.sector != part.id.sector))
            continue;
        return &site->items.items[i + (part.type == DIO_PART_PLAYER ? 0 : (size_t)part.id.index)];
    }
    return NULL;
}

static bool has_spot_named(const DioSite *site, const char *name) {
    for (size_t i = 0; i < site->items.count; i++)
        if (site->items.items[i].now.is_spot && strcmp(site->items.items[i].now.name, name) == 0) return true;
    return false;
}

/* No two spots may have one name. */
static void name_afresh(DioSite *site, DioSurveyItem *spot) {
    const char *fresh = spot->name;
    for (int number = 2; fresh && has_spot_named(site, fresh); number++)
        fresh = dio_numbered_name(site->arena, spot->name, number);
    spot->name = fresh ? fresh : spot->name;
    spot->node = dio_with_name(site->arena, dio_without(site->arena, spot->node, "z"), "name", spot->name);
}

void dio_site_add_item(DioSite *site, DioPartType type, DioSurveyItem item) {
    if (item.is_spot) name_afresh(site, &item);
    site->arena->failed |= !DIO_APPEND(site->items, (DioSiteItem){type, item, {DIO_NONE}});
}

static DioRange heights_at(const DioSurveySector *sector, DioVec2 at) {
    return (DioRange){dio_survey_height(&sector->flats[0], at), dio_survey_height(&sector->flats[1], at)};
}

static double distance_from(const DioSurveySector *sector, DioSpot spot) {
    DioRange heights = heights_at(sector, spot.at);
    return dio_max(dio_max(heights.low - spot.z, spot.z - heights.high), 0);
}

static bool holds(const DioSurveySector *sector, DioSpot spot) {
    return distance_from(sector, spot) < 1e-6 && dio_stands_in(sector, spot.at);
}

/* The room nearest in height of those that hold a spot in plan. */
static int32_t room_for(const DioSite *site, DioSpot spot, DioRange heights) {
    int32_t best = DIO_NONE;
    double nearest = HUGE_VAL;
    for (int32_t i = 0; i < site->now.sector_count; i++) {
        const DioSurveySector *sector = &site->now.sectors[i];
        if (site->rooms[i].gone || !dio_reaches_into(sector, heights) || !dio_stands_in(sector, spot.at))
            continue;
        double distance = distance_from(sector, spot);
        if (distance > nearest || (distance == nearest && i != spot.sector)) continue;
        nearest = distance;
        best = i;
    }
    return best;
}

/* The loader allows less than tidying moves a number by, so a slope is given a hair of room. */
static void keep_between_flats(const DioSite *site, DioSpot *spot) {
    const DioSurveySector *sector = &site->now.sectors[spot->sector];
    DioRange heights = heights_at(sector, spot->at);
    double margin = dio_min(DIO_CONTACT, (heights.high - heights.low) / 2);
    if (spot->z < heights.low + 1e-6)
        spot->z = heights.low + (dio_length(sector->flats[0].gradient) > 0 ? margin : 0);
    if (spot->z > heights.high - 1e-6)
        spot->z = heights.high - (dio_length(sector->flats[1].gradient) > 0 ? margin : 0);
}

static double height_over_floor(const DioSurvey *survey, DioSpot spot) {
    return spot.z - heights_at(&survey->sectors[spot.sector], spot.at).low;
}

void dio_site_move_item(DioSite *site, DioSiteItem *item, DioVec2 to) {
    DioSpot spot = {item->was.sector, dio_tidy_point(to), item->was.z};
    spot.sector = room_for(site, spot, site->remodel->heights);
    if (spot.sector == DIO_NONE) {
        dio_site_refuse(site, "There is no sector there to stand in.");
        return;
    }
    if (item->was.sector != DIO_NONE)
        spot.z = heights_at(&site->now.sectors[spot.sector], spot.at).low +
                 height_over_floor(site->was, item->was);
    keep_between_flats(site, &spot);
    item->now.spot = spot;
}

void dio_site_start_in(DioSite *site, int32_t sector, DioVec2 at) {
    DioSurveyItem *player = &dio_site_item(site, (DioLevelPart){DIO_PART_PLAYER})->now;
    DioRange heights = heights_at(&site->now.sectors[sector], at);
    double eye = heights.low + dio_number_in(player->node, "eyeHeight", EYE_HEIGHT);
    player->spot = (DioSpot){sector, at, eye < heights.high ? eye : (heights.low + heights.high) / 2};
}

/* The player's room has gone: the nearest that is high enough will do. */
static void move_player_out(DioSite *site, DioSpot spot) {
    int32_t best = DIO_NONE;
    double nearest = HUGE_VAL;
    for (int32_t i = 0; i < site->now.sector_count; i++) {
        const DioSurveySector *sector = &site->now.sectors[i];
        double distance = dio_length(dio_sub(dio_box_centre(sector->box), spot.at));
        if (sector->flats[1].z - sector->flats[0].z <= EYE_HEIGHT) distance += DIO_LARGEST_NUMBER;
        if (site->rooms[i].gone || !(distance < nearest)) continue;
        nearest = distance;
        best = i;
    }
    if (best == DIO_NONE) {
        dio_site_refuse(site, "A level needs at least one sector.");
        return;
    }
    const DioSurveySector *sector = &site->now.sectors[best];
    dio_site_start_in(site, best,
                      dio_stands_in(sector, spot.at) ? spot.at : dio_nearest_inside(sector, spot.at));
}

static void house(DioSite *site, DioSiteItem *item) {
    DioSpot *spot = &item->now.spot;
    const DioSurveySector *own = &site->now.sectors[spot->sector];
    if (site->rooms[spot->sector].gone) {
        item->gone = item->type != DIO_PART_PLAYER;
        if (!item->gone) move_player_out(site, *spot);
        return;
    }
    if (holds(own, *spot)) return;
    /* What the author left outside is not ours to move. */
    if (item->was.sector != DIO_NONE && !holds(&site->was->sectors[item->was.sector], item->was)) return;
    int32_t other = dio_stands_in(own, spot->at)
                        ? spot->sector
                        : room_for(site, *spot, (DioRange){own->flats[0].z + DIO_CONTACT, own->flats[1].z});
    if (other == DIO_NONE) spot->at = dio_nearest_inside(own, spot->at);
    if (other != DIO_NONE) spot->sector = other;
    keep_between_flats(site, spot);
}

void dio_site_house_items(DioSite *site) {
    for (size_t i = 0; i < site->items.count; i++) {
        DioSiteItem *item = &site->items.items[i];
        int32_t sector = item->now.spot.sector;
        if (!item->gone && sector != DIO_NONE && site->rooms[sector].reshaped) house(site, item);
    }
}

void dio_site_define(DioSite *site, const char *name, const DioNode *definition) {
    const DioNode *definitions = dio_node_find(site->now.root, "things");
    if (dio_node_find(definitions, name)) return;
    site->now.root = dio_with(site->arena, site->now.root, "things",
                              *dio_with(site->arena, definitions, name, *definition));
}

bool dio_survey_is_lit(const DioSurvey *survey) {
    for (int32_t i = 0; i < survey->sector_count; i++)
        if (dio_node_find(survey->sectors[i].node, "light")) return true;
    return survey->light_count > 0;
}

void dio_site_light_rooms(DioSite *site, double light) {
    for (int32_t i = 0; i < site->now.sector_count; i++) {
        DioSurveySector *sector = &site->now.sectors[i];
        if (dio_node_find(sector->node, "light")) continue;
        sector->node = dio_with_number(site->arena, sector->node, "light", light);
        site->rooms[i].touched = true;
    }
}

/* On the floor. False after refusing. */
static bool find_spot(DioSite *site, DioVec2 at, DioSpot *spot) {
    if (!dio_site_takes_point(site, at)) return false;
    *spot = (DioSpot){.at = dio_tidy_point(at)};
    spot->sector = dio_survey_locate(site->was, spot->at, site->remodel->heights);
    if (spot->sector == DIO_NONE) return dio_site_refuse(site, "There is no sector there to stand in.");
    spot->z = heights_at(&site->now.sectors[spot->sector], spot->at).low;
    return true;
}

static void add_made(DioSite *site, DioPartType type, const DioNode *table, DioSpot spot) {
    keep_between_flats(site, &spot);
    dio_site_add_item(site, type, (DioSurveyItem){table, "", spot});
    site->items.items[site->items.count - 1].is_made = true;
    site->remodel->made_count = 1;
}

/* It has the size of the last one of its name, and that one's height over the floor. */
static void add_thing(DioSite *site, const char *name, DioSpot spot) {
    const char *type = dio_name_in(dio_node_find(dio_node_find(site->was->root, "things"), name), "type");
    double height = type && (strcmp(type, "voxel") == 0 || strcmp(type, "flat") == 0) ? 0 : 0.5;
    const DioNode *table = dio_with_name(site->arena, NULL, "thing", name);
    bool is_first = true; /* else it may be the script that defines it */
    for (size_t i = site->items.count; i-- > 0;) {
        const DioSiteItem *like = &site->items.items[i];
        if (like->type != DIO_PART_THING || like->now.is_spot || strcmp(like->now.name, name) != 0) continue;
        table = dio_without(site->arena, dio_without(site->arena, like->now.node, "name"), "angle");
        table = dio_placeless(site->arena, table);
        is_first = false;
        height = height_over_floor(site->was, like->was);
        break;
    }
    spot.z += height;
    if (is_first) dio_site_define(site, name, dio_with_name(site->arena, NULL, "texture", name));
    add_made(site, DIO_PART_THING, table, spot);
}

bool dio_remodel_add_thing(DioRemodel *remodel, const char *name, DioVec2 at) {
    DioSite site;
    DioSpot spot;
    if (dio_site_open(&site, remodel, 0) && (*name || dio_site_refuse(&site, "A thing needs a name.")) &&
        find_spot(&site, at, &spot))
        add_thing(&site, name, spot);
    return dio_site_close(&site);
}

bool dio_remodel_add_spot(DioRemodel *remodel, DioVec2 at) {
    DioSite site;
    DioSpot spot;
    if (dio_site_open(&site, remodel, 0) && find_spot(&site, at, &spot)) {
        dio_site_add_item(&site, DIO_PART_THING, (DioSurveyItem){NULL, "spot1", spot, .is_spot = true});
        site.items.items[site.items.count - 1].is_made = true;
        remodel->made_count = 1;
    }
    return dio_site_close(&site);
}

bool dio_remodel_add_light(DioRemodel *remodel, DioVec2 at) {
    DioSite site;
    DioSpot spot;
    if (dio_site_open(&site, remodel, 0) && find_spot(&site, at, &spot)) {
        const DioSurveySector *sector = &site.now.sectors[spot.sector];
        spot.z += dio_min(LAMP_HEIGHT, (heights_at(sector, spot.at).high - spot.z) * 0.75);
        const DioNode *table = dio_with_name(site.arena, NULL, "sector", sector->name);
        static const char *const keys[] = {"x", "y", "z", "falloff"};
        for (size_t i = 0; i < DIO_COUNT(keys); i++)
            table = dio_with_number(site.arena, table, keys[i], LAMP_FALLOFF);
        if (!dio_survey_is_lit(site.was)) dio_site_light_rooms(&site, DUSK);
        add_made(&site, DIO_PART_LIGHT, table, spot);
    }
    return dio_site_close(&site);
}

bool dio_remodel_place_player(DioRemodel *remodel, DioVec2 at, double angle) {
    DioSite site;
    DioSpot spot;
    if (dio_site_open(&site, remodel, 0) && find_spot(&site, at, &spot)) {
        DioSurveyItem *player = &dio_site_item(&site, (DioLevelPart){DIO_PART_PLAYER})->now;
        dio_site_start_in(&site, spot.sector, spot.at);
        if (isfinite(angle) && angle != player->angle)
            player->node = dio_with_number(site.arena, player->node, "angle",
                                           round(remainder(angle, 2 * DIO_PI) * 1e4) / 1e4);
    }
    return dio_site_close(&site);
}
