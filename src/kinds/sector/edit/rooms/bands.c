/* Turns a wall into the solid wall, portal or stack that the rooms across it call for, and keeps as much of
 * what it was as still fits. */
#include "kinds/sector/edit/rooms/site.h"

#include <stdlib.h>

typedef struct Band {
    const DioNode *table;
    int32_t next;
    DioRange was;  /* the heights that it had */
    DioRange core; /* those that it must have */
    double top;
} Band;

typedef struct Stack {
    DioSite *site;
    const DioWall *where;
    const DioSurveySector *own;
    DioRange air;
    Band *olds, *bands;
    size_t old_count, count, portal_count;
    bool laid_by_hand; /* it has solid bands, whose heights are the author's */
} Stack;

bool dio_site_leads_to(const DioSite *site, const DioNode *table, int32_t sector) {
    int32_t next = dio_survey_next(&site->now, table);
    return next != DIO_NONE && (next == sector || next == site->rooms[sector].kin ||
                                (site->rooms[next].gone && site->rooms[next].kin == sector));
}

static const DioNode *without_grate(DioArena *arena, const DioNode *table) {
    static const char *const keys[] = {"middle", "middleHeight", "middleZ", "solid"};
    for (size_t i = 0; i < DIO_COUNT(keys); i++) table = dio_without(arena, table, keys[i]);
    return table;
}

static const DioNode *as_solid(const Stack *stack, const DioNode *table) {
    static const char *const keys[] = {"next", "upper", "lower", "bare", "tripwire", "walls"};
    DioArena *arena = stack->site->arena;
    const char *texture = dio_name_in(table, "texture");
    if (texture && !dio_node_find(table, "next")) return table;
    if (!texture && dio_name_in(table, "lower")) table = dio_without(arena, table, "parallax");
    if (!texture) texture = dio_name_in(table, dio_name_in(table, "lower") ? "lower" : "upper");
    if (!texture) table = dio_without(arena, table, "parallax");
    if (!texture) texture = dio_site_wall_texture(stack->site, stack->where->sector);
    table = dio_with_name(arena, without_grate(arena, table), "texture", texture);
    for (size_t i = 0; i < DIO_COUNT(keys); i++) table = dio_without(arena, table, keys[i]);
    return table;
}

/* A solid wall keeps its texture for the steps, and for the day that the portal goes. */
static const DioNode *as_portal(const Stack *stack, const DioNode *table, int32_t next) {
    DioArena *arena = stack->site->arena;
    const DioSiteRoom *rooms = stack->site->rooms;
    if (dio_flag_in(table, "parallax") && !dio_node_find(table, "next") && dio_name_in(table, "texture"))
        table = dio_without(arena, dio_with_name(arena, table, "upper", dio_name_in(table, "texture")),
                            "texture");
    /* A railing would bar the way on to a new bridge. */
    if ((rooms[next].is_deck || rooms[stack->where->sector].is_deck) && dio_node_find(table, "middleHeight"))
        table = without_grate(arena, table);
    return dio_with_name(arena, table, "next", stack->site->now.sectors[next].name);
}

static void read_olds(Stack *stack, const DioNode *tables) {
    double bottom = -HUGE_VAL;
    for (size_t i = 0; i < stack->old_count; i++) {
        const DioNode *table = tables ? &tables[i] : NULL;
        double base = stack->site->rooms[stack->where->sector].base;
        double top = i + 1 < stack->old_count ? base + dio_number_in(table, "z", 0) : HUGE_VAL;
        stack->olds[i] = (Band){table, dio_survey_next(&stack->site->now, table), {bottom, top}};
        stack->laid_by_hand |= stack->old_count > 1 && !dio_node_find(table, "next");
        for (size_t j = 0; j < i && stack->olds[i].next != DIO_NONE; j++)
            stack->laid_by_hand |= stack->olds[j].next == stack->olds[i].next;
        bottom = top;
    }
}

static void add_portal(Stack *stack, int32_t next) {
    const DioSurveySector *beyond = &stack->site->now.sectors[next];
    DioRange opening =
        dio_range_within(stack->air, dio_air_at(beyond, dio_halfway(stack->where->a, stack->where->b)));
    size_t first = stack->count;
    const Band *meant = NULL;
    const Band *there = stack->olds;
    for (const Band *old = stack->olds; old < stack->olds + stack->old_count; old++) {
        DioRange core = dio_range_within(opening, old->was);
        if (old->was.low <= (opening.low + opening.high) / 2) there = old;
        if (!dio_site_leads_to(stack->site, old->table, next)) continue;
        if (!meant || old->next == next) meant = old;
        if (stack->laid_by_hand && dio_range_is_open(core))
            stack->bands[stack->count++] = (Band){as_portal(stack, old->table, next), next, old->was, core};
    }
    if (stack->count > first) return;
    const DioNode *table = meant ? meant->table : there->table;
    if (!meant && (dio_node_find(table, "next") || dio_node_find(table, "walls"))) table = NULL;
    stack->bands[stack->count++] =
        (Band){as_portal(stack, table, next), next, meant ? meant->was : DIO_ALL_HEIGHTS, opening};
}

static int compare_bands(const void *first, const void *second) {
    const Band *a = first;
    const Band *b = second;
    if (a->core.low != b->core.low) return a->core.low > b->core.low ? 1 : -1;
    if (a->core.high != b->core.high) return a->core.high > b->core.high ? 1 : -1;
    return a->next - b->next;
}

/* Adds what the portals, which are in order, leave of an old band. */
static void add_solid(Stack *stack, const Band *old) {
    DioRange rest = dio_range_within(old->was, stack->air);
    for (size_t i = 0; i < stack->portal_count; i++)
        if (dio_site_leads_to(stack->site, old->table, stack->bands[i].next)) return;
    for (size_t i = 0; i <= stack->portal_count; i++) {
        DioRange core = i < stack->portal_count ? stack->bands[i].core : (DioRange){HUGE_VAL, HUGE_VAL};
        DioRange below = {rest.low, dio_min(rest.high, core.low)};
        if (dio_range_is_open(below))
            stack->bands[stack->count++] = (Band){as_solid(stack, old->table), DIO_NONE, old->was, below};
        rest.low = dio_max(rest.low, core.high);
    }
}

static double boundary(const Band *below, const Band *above) {
    double old = isfinite(below->was.high) ? below->was.high : above->was.low;
    double low = below->core.high;
    double high = above->core.low;
    bool fits = low > high ? old > below->core.low && old < above->core.high
                           : old >= low - 1e-9 && old <= high + 1e-9;
    return fits ? old : (low + high) / 2;
}

/* Drops the bands that the format has no way to write: below the floor's own height, or over the ceiling's.
 */
static void set_tops(Stack *stack) {
    double bottom = stack->own->flats[0].z;
    double ceiling = dio_max(stack->own->flats[1].z, stack->own->flats[1].to);
    size_t count = 0;
    for (size_t i = 0; i < stack->count && isfinite(bottom); i++) {
        Band band = stack->bands[i];
        band.top = i + 1 < stack->count ? boundary(&band, &stack->bands[i + 1]) : HUGE_VAL;
        if (band.top > ceiling - DIO_CONTACT) band.top = HUGE_VAL;
        if (band.top < bottom + DIO_CONTACT) continue;
        stack->bands[count++] = band;
        bottom = band.top;
    }
    stack->count = count;
}

/* How much of a step a wedge hides all along the wall. */
static double wedge_rise(const DioSurveyFlat *flat, const DioWall *where, double up) {
    if (flat->tilted) return 0;
    return dio_max(dio_min(up * (dio_survey_height(flat, where->a) - flat->z),
                           up * (dio_survey_height(flat, where->b) - flat->z)),
                   0);
}

static bool shows_step(const Stack *stack, const Band *band, double bottom, int side) {
    const DioSurveySector *beyond = &stack->site->now.sectors[band->next];
    for (int i = 0; i < 2; i++) {
        DioVec2 end = i ? stack->where->b : stack->where->a;
        DioRange air = dio_air_at(stack->own, end);
        air.low += wedge_rise(&stack->own->flats[0], stack->where, 1);
        air.high -= wedge_rise(&stack->own->flats[1], stack->where, -1);
        DioRange travel = dio_travel_at(&beyond->flats[side], end);
        DioRange step = side ? (DioRange){travel.low, band->top} : (DioRange){bottom, travel.high};
        if (dio_range_is_open(dio_range_within(dio_range_within(air, (DioRange){bottom, band->top}), step)))
            return true;
    }
    return false;
}

static const DioNode *with_steps(const Stack *stack, const Band *band, double bottom) {
    DioSite *site = stack->site;
    const DioNode *table = band->table;
    if (band->next == DIO_NONE || dio_node_find(table, "texture") || dio_flag_in(table, "bare")) return table;
    const DioNode *sky = stack->own->flats[1].node;
    for (int side = 0; side < 2; side++) {
        const char *key = side ? "upper" : "lower";
        if (dio_node_find(table, key) || !shows_step(stack, band, bottom, side)) continue;
        bool under_sky = side && dio_flag_in(sky, "parallax") && dio_name_in(sky, "texture") &&
                         dio_flag_in(site->now.sectors[band->next].flats[1].node, "parallax");
        table = dio_with_name(site->arena, table, key,
                              under_sky ? dio_name_in(sky, "texture")
                                        : dio_site_wall_texture(site, stack->where->sector));
        if (under_sky) table = dio_with(site->arena, table, "parallax", dio_boolean_value(true));
    }
    return table;
}

static const DioNode *write_stack(const Stack *stack, const DioNode *old) {
    DioArena *arena = stack->site->arena;
    DioNode *tables = DIO_NEW(arena, DioNode, stack->count);
    if (!tables) return old;
    for (size_t i = 0; i < stack->count; i++) {
        const DioNode *table = with_steps(stack, &stack->bands[i], i ? stack->bands[i - 1].top : -HUGE_VAL);
        table = i + 1 < stack->count
                    ? dio_with_number(arena, table, "z", stack->bands[i].top - stack->own->flats[0].z)
                    : dio_without(arena, table, "z");
        tables[i] = *table;
    }
    bool was_stack = dio_array_in(old, "walls")->count > 0;
    DioNode wall = {DIO_NODE_TABLE};
    if (stack->count == 1 && (!was_stack || stack->old_count > 1)) {
        wall = *dio_with_key_of(arena, tables, "shade", old);
    } else {
        for (size_t i = 0; i < stack->count; i++) tables[i] = *dio_without(arena, &tables[i], "shade");
        wall = *dio_with_array(arena, was_stack ? old : dio_with_key_of(arena, NULL, "shade", old), "walls",
                               tables, stack->count);
    }
    if (dio_tables_alike(&wall, old)) return old;
    DioNode *result = DIO_NEW(arena, DioNode, 1);
    if (!result) return old;
    *result = wall;
    result->span = old ? old->span : (DioSpan){0};
    return result;
}

const DioNode *dio_site_wall(DioSite *site, const DioWall *where, const DioNode *old, const DioLinks *links) {
    const DioNode *tables = NULL;
    Stack stack = {site, where, &site->now.sectors[where->sector]};
    stack.air = dio_air_at(stack.own, dio_halfway(where->a, where->b));
    stack.old_count = old ? dio_wall_tables(old, &tables) : 1;
    stack.olds = DIO_NEW(site->arena, Band, stack.old_count);
    size_t most_portals = (size_t)links->count * stack.old_count;
    stack.bands = stack.old_count <= DIO_MOST_LINKS * (size_t)4
                      ? DIO_NEW(site->arena, Band, (most_portals + 1) * (stack.old_count + 1))
                      : NULL;
    if (!stack.olds || !stack.bands) return old;
    read_olds(&stack, tables);
    for (int32_t i = 0; i < links->count; i++) add_portal(&stack, links->sectors[i]);
    stack.portal_count = stack.count;
    qsort(stack.bands, stack.count, sizeof(Band), compare_bands);
    bool shut = stack.count == 1 && !dio_range_is_open(stack.bands[0].core);
    for (size_t i = 0; stack.laid_by_hand && !shut && i < stack.old_count; i++)
        add_solid(&stack, &stack.olds[i]);
    if (stack.count == 0) stack.bands[stack.count++] = (Band){as_solid(&stack, tables), DIO_NONE};
    qsort(stack.bands, stack.count, sizeof(Band), compare_bands);
    set_tops(&stack);
    return write_stack(&stack, old);
}
