/* Copied text is a small level. Things without their sector are under `placed`; they, and lights that name no
 * sector, give `z` from the floor. */
#include "document/toml.h"
#include "document/toml_writer.h"
#include "kinds/sector/edit/rooms/site.h"

#include <string.h>

typedef struct Copier {
    const DioSurvey *survey;
    DioArena arena;
    bool *sectors;
    DioNode *nodes[3]; /* sectors, placed things and lights */
    size_t counts[3];
    const DioNode *definitions;
} Copier;
enum { SECTORS, PLACED, LIGHTS };

static void copy_definition(Copier *copier, const DioSurveyItem *thing) {
    const DioNode *definition = dio_node_find(dio_node_find(copier->survey->root, "things"), thing->name);
    if (definition && !thing->is_spot && !dio_node_find(copier->definitions, thing->name))
        copier->definitions = dio_with(&copier->arena, copier->definitions, thing->name, *definition);
}

static void copy_loose(Copier *copier, const DioSurveyItem *item, int list) {
    DioSpot spot = item->spot;
    if (spot.sector == DIO_NONE || copier->sectors[spot.sector]) return;
    double z = spot.z - dio_survey_height(&copier->survey->sectors[spot.sector].flats[0], spot.at);
    copier->nodes[list][copier->counts[list]++] =
        *dio_with_number(&copier->arena, dio_without(&copier->arena, item->node, "sector"), "z", z);
    if (list == PLACED) copy_definition(copier, item);
}

static const DioNode *copy_parts(Copier *copier, const DioLevelPart *parts, size_t count) {
    static const char *const keys[] = {"sectors", "placed", "lights"};
    const DioSurvey *survey = copier->survey;
    for (size_t i = 0; i < count; i++)
        if (parts[i].type >= DIO_PART_SECTOR && parts[i].type <= DIO_PART_CEILING &&
            dio_survey_has(survey, parts[i]))
            copier->sectors[parts[i].id.sector] = true;
    copier->arena.failed |= !dio_survey_add_inner(survey, copier->sectors);
    for (int32_t i = 0; i < survey->sector_count; i++) {
        if (!copier->sectors[i]) continue;
        copier->nodes[SECTORS][copier->counts[SECTORS]++] = *survey->sectors[i].node;
        for (int32_t j = 0; j < survey->sectors[i].thing_count; j++)
            copy_definition(copier, &survey->sectors[i].things[j]);
    }
    for (const DioSurveyItem *light = survey->lights; light < survey->lights + survey->light_count; light++)
        if (light->spot.sector != DIO_NONE && copier->sectors[light->spot.sector])
            copier->nodes[LIGHTS][copier->counts[LIGHTS]++] = *light->node;
    for (size_t i = 0; i < count; i++) {
        DioVertexId id = parts[i].id;
        if (!dio_survey_has(survey, parts[i])) continue;
        if (parts[i].type == DIO_PART_THING)
            copy_loose(copier, &survey->sectors[id.sector].things[id.index], PLACED);
        if (parts[i].type == DIO_PART_LIGHT) copy_loose(copier, &survey->lights[id.index], LIGHTS);
    }
    const DioNode *root = NULL;
    for (size_t i = 0; i < DIO_COUNT(keys); i++)
        if (copier->counts[i])
            root = dio_with_array(&copier->arena, root, keys[i], copier->nodes[i], copier->counts[i]);
    return copier->definitions ? dio_with(&copier->arena, root, "things", *copier->definitions) : root;
}

void dio_survey_copy(const DioSurvey *survey, const DioLevelPart *parts, size_t count, DioText *text) {
    Copier copier = {survey};
    copier.sectors = DIO_NEW(&copier.arena, bool, survey->sector_count);
    copier.nodes[SECTORS] = DIO_NEW(&copier.arena, DioNode, survey->sector_count);
    copier.nodes[PLACED] = DIO_NEW(&copier.arena, DioNode, count);
    copier.nodes[LIGHTS] = DIO_NEW(&copier.arena, DioNode, count + (size_t)survey->light_count);
    const DioNode *root = copier.arena.failed ? NULL : copy_parts(&copier, parts, count);
    if (root && !copier.arena.failed) dio_toml_write(root, text);
    text->failed |= copier.arena.failed;
    dio_arena_release(&copier.arena);
}

typedef struct Paster {
    DioSite *site;
    const DioSurvey *clip;
    DioVec2 by;
    int32_t first; /* the site's index of the clip's first sector */
} Paster;

/* The text's names mean nothing in this level, so a portal out of it is given one that no sector has. */
static const DioNode *cut_loose(const Paster *paster, const DioNode *wall) {
    DioArena *arena = paster->site->arena;
    const DioNode *stack = dio_array_in(wall, "walls");
    DioNode *bands = stack->count ? DIO_NEW(arena, DioNode, stack->count) : NULL;
    for (uint32_t i = 0; bands && i < stack->count; i++) bands[i] = *cut_loose(paster, &stack->children[i]);
    if (bands) return dio_with_array(arena, wall, "walls", bands, stack->count);
    bool leads_out = dio_node_find(wall, "next") && dio_survey_next(paster->clip, wall) == DIO_NONE;
    return leads_out ? dio_with_name(arena, wall, "next", "") : wall;
}

static void paste_room(const Paster *paster, int32_t index, const char *const *names) {
    DioSite *site = paster->site;
    const DioSurveySector *model = &paster->clip->sectors[index];
    int32_t room = paster->first + index;
    DioSurveySector *sector = &site->now.sectors[room];
    sector->node =
        dio_without(site->arena, dio_with_name(site->arena, model->node, "name", sector->name), "things");
    sector->node = dio_without(site->arena, sector->node, "spots");
    site->rooms[room].source = paster->clip;
    site->rooms[room].base = model->flats[0].z;
    for (int32_t i = 0; i < model->loop_count; i++) dio_site_add_loop(site, room, model->loops[i]);
    for (DioWallWalk walk = {sector}; dio_walk_walls(&walk);) {
        walk.wall->at = dio_point_moved(walk.wall->at, paster->by);
        walk.wall->node = cut_loose(paster, walk.wall->node);
    }
    dio_site_redirect(site, room, paster->clip, names);
    dio_site_reshape(site, room);
    for (int side = 0; side < 2; side++) {
        DioSurveyFlat *flat = &sector->flats[side];
        *flat = model->flats[side];
        if (flat->pair[0] == DIO_NONE) dio_site_close_flat(site, room, side);
        for (int i = 0; i < 2 && model->flats[side].pair[0] != DIO_NONE; i++) flat->pair[i] += paster->first;
    }
    dio_site_slide(site, room, paster->by);
    if (dio_survey_is_lit(site->was) && !dio_survey_is_lit(paster->clip))
        sector->node = dio_with_number(site->arena, sector->node, "light", 1);
}

/* A room that lands inside one of the level's gets a hole there, unless another has made it. */
static void make_holes(DioSite *site, int32_t room) {
    const DioSurveySector *sector = &site->now.sectors[room];
    DioSurveyLoop border = *dio_border_of(sector);
    DioSurveySector outline = dio_lone_loop(&border);
    for (int32_t i = 0; i < site->was->sector_count; i++)
        if (dio_share_air(sector, &site->now.sectors[i], dio_box_centre(sector->box)) &&
            dio_lies_within(site->arena, &outline, &site->now.sectors[i]))
            dio_site_add_loop(site, i, dio_site_hole_for(site, outline.loops, sector->name));
}

static bool is_outermost(const Paster *paster, int32_t index) {
    const DioSurvey *clip = paster->clip;
    for (int32_t i = 0; i < clip->sector_count; i++)
        for (int32_t j = 0; j < clip->sectors[i].loop_count; j++)
            if (dio_is_hole(&clip->sectors[i], &clip->sectors[i].loops[j]) &&
                dio_loop_within(paster->site->arena, dio_border_of(&clip->sectors[index]),
                                &clip->sectors[i].loops[j]))
                return false;
    return true;
}

static void paste_item(const Paster *paster, DioPartType type, DioSurveyItem item) {
    DioSite *site = paster->site;
    const DioNode *definition = dio_node_find(dio_node_find(paster->clip->root, "things"), item.name);
    DioSpot *spot = &item.spot;
    spot->at = dio_point_moved(spot->at, paster->by);
    if (spot->sector != DIO_NONE) {
        spot->sector += paster->first;
    } else if ((spot->sector = dio_survey_locate(site->was, spot->at, site->remodel->heights)) != DIO_NONE) {
        const DioSurveyFlat *flats = site->was->sectors[spot->sector].flats;
        spot->z =
            dio_min(spot->z + dio_survey_height(&flats[0], spot->at), dio_survey_height(&flats[1], spot->at));
    } else {
        dio_site_refuse(site, "There is no sector there to stand in.");
        return;
    }
    if (definition && !item.is_spot) dio_site_define(site, item.name, definition);
    dio_site_add_item(site, type, item);
    site->items.items[site->items.count - 1].is_made =
        paster->clip->sector_count == 0 && type == DIO_PART_THING;
}

static DioVec2 corner_of(const DioSurvey *clip, const DioNode *placed) {
    DioBox box = clip->box;
    for (uint32_t i = 0; i < placed->count; i++)
        box = dio_box_with(box, dio_survey_item(&placed->children[i], 0).spot.at);
    for (int32_t i = 0; i < clip->light_count; i++) box = dio_box_with(box, clip->lights[i].spot.at);
    return box.min;
}

static void paste(DioSite *site, const DioSurvey *clip, DioVec2 at) {
    const DioNode *placed = dio_array_in(clip->root, "placed");
    Paster paster = {site, clip, dio_sub(at, corner_of(clip, placed)), site->was->sector_count};
    const char **names = DIO_NEW(site->arena, const char *, clip->sector_count);
    if (!isfinite(paster.by.x)) dio_site_refuse(site, "The clipboard holds no sectors, things or lights.");
    if (!names || site->refused) return;
    for (int32_t i = 0; i < clip->sector_count; i++)
        names[i] = site->now
                       .sectors[dio_site_add_room(
                           site, *clip->sectors[i].name ? clip->sectors[i].name : "room", false)]
                       .name;
    for (int32_t i = 0; i < clip->sector_count; i++) paste_room(&paster, i, names);
    for (int32_t i = 0; i < clip->sector_count; i++) {
        if (is_outermost(&paster, i)) make_holes(site, paster.first + i);
        for (int32_t j = 0; j < clip->sectors[i].thing_count; j++)
            paste_item(&paster, DIO_PART_THING, clip->sectors[i].things[j]);
    }
    for (uint32_t i = 0; i < placed->count; i++) {
        const DioNode *node = &placed->children[i];
        paste_item(&paster, DIO_PART_THING,
                   (dio_node_find(node, "thing") ? dio_survey_item : dio_survey_spot)(node, DIO_NONE));
    }
    for (int32_t i = 0; i < clip->light_count; i++) paste_item(&paster, DIO_PART_LIGHT, clip->lights[i]);
    if (dio_survey_is_lit(clip) && !dio_survey_is_lit(site->was)) dio_site_light_rooms(site, 1);
    if (paster.first == 0 && clip->sector_count > 0)
        dio_site_start_in(site, 0,
                          dio_nearest_inside(site->now.sectors, dio_box_centre(site->now.sectors[0].box)));
    dio_site_mend_flat_portals(site);
    site->remodel->made.sector = paster.first;
    site->remodel->made_count = clip->sector_count;
}

bool dio_remodel_paste(DioRemodel *remodel, const char *text, DioVec2 at) {
    DioArena arena = {0};
    DioReporter reporter = {.file = ""};
    DioFile file = dio_file_in_memory(text, strlen(text));
    const DioNode *root =
        dio_file_load_text(&file, &arena, &reporter) ? dio_toml_parse(&arena, &reporter) : NULL;
    DioSurvey clip = {0};
    bool read = root && dio_survey_read(&clip, dio_placeless(&arena, root)) && !arena.failed;
    DioSite site;
    if (dio_site_open(&site, remodel, clip.sector_count) && dio_site_takes_point(&site, at) &&
        (read || dio_site_refuse(&site, "The clipboard holds no sectors, things or lights.")))
        paste(&site, &clip, at);
    bool done = dio_site_close(&site);
    dio_survey_release(&clip);
    dio_arena_release(&arena);
    return done;
}
