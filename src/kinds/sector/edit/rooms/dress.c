/* Textures and names. */
#include "kinds/sector/edit/rooms/site.h"

#include <string.h>

typedef struct Brush {
    DioSite *site;
    const char *texture;
    double z; /* NaN for all heights */
    bool used;
} Brush;

static const DioNode *painted(Brush *brush, const DioNode *table, const char *key) {
    const char *old = dio_name_in(table, key);
    const char *size = old && !strchr(brush->texture, ' ') ? strchr(old, ' ') : NULL;
    const char *value = dio_arena_print(brush->site->arena, "%s%s", brush->texture, size ? size : "");
    brush->used = true;
    return value ? dio_with_name(brush->site->arena, table, key, value) : table;
}

static bool touches(const Brush *brush, DioRange heights) {
    return dio_range_is_open(heights) && !(brush->z < heights.low || brush->z > heights.high);
}

static const DioNode *painted_portal(Brush *brush, const DioNode *table, DioRange band,
                                     const DioSurveySector *next, DioVec2 at) {
    DioArena *arena = brush->site->arena;
    DioRange steps[2] = {{-HUGE_VAL, dio_travel_at(&next->flats[0], at).high},
                         {dio_travel_at(&next->flats[1], at).low, HUGE_VAL}};
    bool shown[2];
    bool hit[2];
    for (int side = 0; side < 2; side++) {
        steps[side] = dio_range_within(steps[side], band);
        shown[side] = dio_range_is_open(steps[side]);
        hit[side] = touches(brush, steps[side]);
    }
    if (!hit[0] && !hit[1]) return dio_node_find(table, "middle") ? painted(brush, table, "middle") : table;
    const char *both = dio_name_in(table, "texture");
    if (both && hit[0] == shown[0] && hit[1] == shown[1]) return painted(brush, table, "texture");
    if (both)
        table = dio_with_name(
            arena, dio_with_name(arena, dio_without(arena, table, "texture"), "upper", both), "lower", both);
    if (hit[0]) table = painted(brush, table, "lower");
    if (hit[1]) table = painted(brush, table, "upper");
    return dio_node_find(table, "lower") && dio_node_find(table, "upper") ? dio_without(arena, table, "bare")
                                                                          : table;
}

/* Where many walls are painted at once, the sky and grates are left out. */
static void paint_wall(Brush *brush, int32_t index, DioSurveyLoop *loop, int32_t wall, bool alone) {
    DioSite *site = brush->site;
    const DioSurveySector *sector = &site->now.sectors[index];
    const DioNode *node = loop->walls[wall].node;
    const DioNode *tables = NULL;
    uint32_t count = dio_wall_tables(node, &tables);
    DioNode *bands = count ? DIO_NEW(site->arena, DioNode, count) : NULL;
    if (!bands) return;
    DioVec2 at = dio_halfway(loop->walls[wall].at, dio_survey_wall_end(loop, wall));
    DioRange band = {0, -HUGE_VAL};
    for (uint32_t i = 0; i < count; i++) {
        const DioNode *table = &tables[i];
        int32_t next = dio_survey_next(&site->now, table);
        band = (DioRange){band.high,
                          i + 1 < count ? sector->flats[0].z + dio_number_in(table, "z", 0) : HUGE_VAL};
        if (touches(brush, band) && (alone || (table->count > 0 && !dio_flag_in(table, "parallax"))))
            table = next == DIO_NONE
                        ? painted(brush, table, "texture")
                        : painted_portal(brush, table, dio_range_within(band, dio_air_at(sector, at)),
                                         &site->now.sectors[next], at);
        bands[i] = alone ? *table : *dio_with_key_of(site->arena, table, "middle", &tables[i]);
    }
    loop->walls[wall].node =
        tables == node ? bands : dio_with_array(site->arena, node, "walls", bands, count);
}

static void paint(Brush *brush, DioLevelPart part) {
    if (part.type > DIO_PART_CEILING) return;
    DioSurveySector *sector = &brush->site->now.sectors[part.id.sector];
    brush->site->rooms[part.id.sector].touched = true;
    if (part.type == DIO_PART_FLOOR || part.type == DIO_PART_CEILING) {
        DioSurveyFlat *flat = &sector->flats[part.type == DIO_PART_CEILING];
        if (!dio_node_find(flat->node, "next")) flat->node = painted(brush, flat->node, "texture");
    } else if (part.type <= DIO_PART_WALL) {
        paint_wall(brush, part.id.sector, &sector->loops[part.id.loop], part.id.index, true);
    } else {
        for (DioWallWalk walk = {sector}; dio_walk_walls(&walk);) {
            DioVertexId id = dio_walk_place(&walk, part.id.sector);
            if (part.type == DIO_PART_SECTOR || id.loop == part.id.loop)
                paint_wall(brush, id.sector, walk.loop, id.index, false);
        }
    }
}

bool dio_remodel_texture(DioRemodel *remodel, const DioLevelPart *parts, size_t count, const char *texture,
                         double z) {
    DioSite site;
    Brush brush = {&site, texture, z};
    if (dio_site_open(&site, remodel, 0) && dio_site_takes_parts(&site, parts, count)) {
        for (size_t i = 0; i < count; i++) paint(&brush, parts[i]);
        if (!brush.used) dio_site_refuse(&site, "That is open, so it shows no texture.");
    }
    return dio_site_close(&site);
}

static void rename_room(DioSite *site, int32_t index, const char *name) {
    DioSurveySector *sector = &site->now.sectors[index];
    int32_t holder = dio_names_find(&site->now.names, name);
    const char **names = DIO_NEW(site->arena, const char *, site->now.sector_count);
    if (!*name) dio_site_refuse(site, "A sector needs a name.");
    if (holder != DIO_NONE && holder != index)
        dio_site_refuse(site, "There is already a sector \"%s\".", name);
    if (site->refused || !names) return;
    names[index] = name;
    for (int32_t i = 0; i < site->now.sector_count; i++) dio_site_redirect(site, i, site->was, names);
    if (dio_names_find(&site->now.names, sector->name) == index)
        site->arena->failed |= !dio_names_set(&site->now.names, sector->name, DIO_NONE);
    site->arena->failed |= !dio_names_set(&site->now.names, name, index);
    sector->name = name;
    sector->node = dio_with_name(site->arena, sector->node, "name", name);
}

bool dio_remodel_rename(DioRemodel *remodel, int32_t sector, const char *name) {
    DioSite site;
    if (dio_site_open(&site, remodel, 0) &&
        dio_site_takes_parts(&site, &(DioLevelPart){DIO_PART_SECTOR, {sector}}, 1))
        rename_room(&site, sector, name);
    return dio_site_close(&site);
}
