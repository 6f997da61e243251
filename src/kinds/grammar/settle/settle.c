/* Each piece is raised as one: upright on a foundation, upright and sunk, or leaning with the ground. */
#include "assets/model_parts.h"
#include "kinds/grammar/build/define.h"
#include "kinds/grammar/settle/settler.h"

#include <stdlib.h>
#include <string.h>

/* Metres: the tallest piece that leans, the widest foot that is sunk, and a foundation's depth in the soil.
 */
static const double LEANING_HEIGHT = 2, NARROW = 1.5, FOOTING = 0.25, LEAST_GAP = 0.02, LEAST_ARM = 0.25;
static const double SOLE_SHARE = 0.05; /* of a model's height */
static const DioRgb STONE = 0x8E877B;

/* What is added to the height of each point of a piece. */
typedef struct Footing {
    DioFootprint widest; /* of its feet; or, with none, of a shape */
    double lowest, highest, top;
    bool has_feet, is_on_paving, has_foundation;
    DioSettling manner;
    double height; /* at the middle of `widest` */
    DioVec2 slope;
} Footing;

typedef struct Mason {
    DioSettler *settler;
    const DioBounds *soles; /* of each of the grammar's shapes */
    Footing *footings;      /* at each root */
    DIO_LIST(DioGrown) shapes;
    uint32_t *foundation_uses; /* for each use, counted from 1 */
} Mason;

/* The part of a model that is at its bottom: a tree's is its trunk. */
static DioBounds sole_of(const DioModel *model) {
    DioBounds all = model->bounds;
    double level =
        dio_clamp(0, all.min.y, (all.min.y + all.max.y) / 2) + SOLE_SHARE * (all.max.y - all.min.y);
    DioBounds sole = DIO_EMPTY_BOUNDS;
    for (DioPart part = {model}; dio_next_part(&part);)
        for (uint32_t i = 0; i < part.primitive->vertex_count; i++) {
            DioVertex vertex = dio_part_vertex(&part, i);
            if (vertex.position[1] <= level)
                sole = dio_bounds_with(sole, dio_vec3_of_floats(vertex.position));
        }
    return dio_bounds_are_empty(sole) ? all : sole;
}

static bool is_upright(const DioAffine *place) {
    return place->y.y > 0.99 * dio_length3(place->y);
}

static DioFootprint foot_of(const Mason *mason, uint32_t block) {
    const DioSettler *settler = mason->settler;
    const DioGrown *grown = &settler->city->shapes.items[block];
    DioAffine place = dio_settler_place(settler, grown);
    return is_upright(&place)
               ? dio_footprint_under(mason->soles[settler->city->uses.items[grown->use].shape], &place)
               : settler->blocks[block].volume.footprint;
}

static double rise_at(const Footing *footing, DioVec2 at) {
    return footing->height + dio_dot(footing->slope, dio_sub(at, footing->widest.centre));
}

/* The least and the greatest height of the ground over a footing's plane. */
static DioVec2 ground_range(const DioSettler *settler, const DioFootprint *foot, const Footing *plane) {
    DioVec2 range = {HUGE_VAL, -HUGE_VAL};
    DioVec2 at;
    for (DioFootprintWalk walk = {foot, settler->plot->detail}; dio_footprint_next(&walk, &at);) {
        double height = dio_settler_ground(settler, at) - rise_at(plane, at);
        range = (DioVec2){dio_min(range.x, height), dio_max(range.y, height)};
    }
    return range;
}

static void measure(const Mason *mason, uint32_t index) {
    const DioSettler *settler = mason->settler;
    const DioLoose *block = &settler->blocks[index];
    uint32_t root = dio_piece_root(settler, index);
    Footing *footing = &mason->footings[root];
    if (root == index)
        *footing =
            (Footing){block->volume.footprint, HUGE_VAL, -HUGE_VAL, .is_on_paving = block->is_on_paving};
    if (block->manner) footing->manner = block->manner;
    if (index >= settler->shape_count || block->is_paving) return;
    footing->top = dio_max(footing->top, block->volume.top);
    if (!block->stands) return;
    DioFootprint foot = foot_of(mason, index);
    DioVec2 range = ground_range(settler, &foot, &(Footing){0});
    footing->lowest = dio_min(footing->lowest, range.x);
    footing->highest = dio_max(footing->highest, range.y);
    footing->is_on_paving = block->is_on_paving || (footing->has_feet && footing->is_on_paving);
    if (!footing->has_feet || foot.half.x > footing->widest.half.x) footing->widest = foot;
    footing->has_feet = true;
}

/* Its two ends are on the ground, so that the lengths of a fence meet; then it sinks over any hollow. */
static void lean(const DioSettler *settler, Footing *footing) {
    DioFootprint foot = footing->widest;
    foot.half = (DioVec2){dio_max(foot.half.x, LEAST_ARM), dio_max(foot.half.y, LEAST_ARM)};
    double ahead = dio_settler_ground(settler, dio_footprint_point(&foot, 1, 0));
    double behind = dio_settler_ground(settler, dio_footprint_point(&foot, -1, 0));
    double across = dio_settler_ground(settler, dio_footprint_point(&foot, 0, 1)) -
                    dio_settler_ground(settler, dio_footprint_point(&foot, 0, -1));
    footing->slope = dio_along(dio_scale(foot.along, (ahead - behind) / (2 * foot.half.x)),
                               dio_right_of(foot.along), across / (2 * foot.half.y));
    footing->height = (ahead + behind) / 2;
    footing->height += ground_range(settler, &footing->widest, footing).x;
}

static void found(const DioSettler *settler, Footing *footing) {
    bool leans = footing->manner ? footing->manner == DIO_SETTLE_LEANING : footing->top <= LEANING_HEIGHT;
    if (!footing->has_feet) {
        footing->height = dio_settler_ground(settler, footing->widest.centre);
    } else if (leans) {
        lean(settler, footing);
    } else {
        footing->has_foundation = 2 * footing->widest.half.x >= NARROW;
        footing->height = footing->has_foundation ? footing->highest : footing->lowest;
    }
    if (footing->is_on_paving) footing->height += settler->lift;
}

static DioGrown grown_at(const DioAffine *place, DioRgb color, uint32_t use) {
    DioGrown grown = {.color = color, .use = use};
    dio_store_vector(grown.frame, place->x);
    dio_store_vector(grown.frame + 3, place->y);
    dio_store_vector(grown.frame + 6, place->z);
    dio_store_vector(grown.frame + 9, place->origin);
    return grown;
}

static DioGrown raised(const DioSettler *settler, const DioGrown *grown, const Footing *footing) {
    DioAffine place = dio_settler_place(settler, grown);
    DioVec3 *axes[] = {&place.x, &place.y, &place.z};
    for (size_t i = 0; i < DIO_COUNT(axes); i++) axes[i]->y += dio_dot(footing->slope, dio_on_map(*axes[i]));
    place.origin.y += rise_at(footing, dio_on_map(place.origin));
    return grown_at(&place, grown->color, grown->use);
}

/* A round primitive gets a round one. */
static bool find_foundation_use(const Mason *mason, const DioGrown *grown, uint32_t *use) {
    DioSettler *settler = mason->settler;
    const DioGrammarShape *shape = dio_settler_shape(settler, grown);
    bool is_round = !shape->is_mesh && (!strcmp(shape->name, "cylinder") || !strcmp(shape->name, "cone"));
    DioShapeUse made = settler->city->uses.items[grown->use];
    if (!mason->foundation_uses[grown->use]) {
        DioNext next = {0};
        const DioWord *word =
            dio_word_meaning(DIO_WORD_PRIMITIVE, is_round ? DIO_PRIMITIVE_CYLINDER : DIO_PRIMITIVE_BOX);
        if (!dio_define_primitive(settler->grammar, word, &next) || settler->grammar->arena.failed)
            return false;
        made.shape = (int32_t)next.index;
        if (!DIO_APPEND(settler->city->uses, made)) return false;
        mason->foundation_uses[grown->use] = (uint32_t)settler->city->uses.count;
    }
    *use = mason->foundation_uses[grown->use] - 1;
    return true;
}

static bool add_foundation(Mason *mason, uint32_t index, const Footing *footing) {
    const DioSettler *settler = mason->settler;
    const DioGrown *grown = &settler->city->shapes.items[index];
    DioFootprint foot = foot_of(mason, index);
    double top = footing->height + settler->blocks[index].volume.bottom;
    double bottom = ground_range(settler, &foot, &(Footing){0}).x;
    double floor = bottom + (footing->is_on_paving ? settler->lift : 0);
    if (top - floor <= LEAST_GAP || foot.half.y < LEAST_GAP) return true;
    bottom -= FOOTING;
    DioVec2 along = dio_scale(foot.along, 2 * foot.half.x);
    DioVec2 across = dio_scale(dio_right_of(foot.along), 2 * foot.half.y);
    DioAffine place = {{along.x, 0, along.y},
                       {0, top - bottom, 0},
                       {across.x, 0, across.y},
                       {foot.centre.x, bottom, foot.centre.y}};
    DioRgb color = dio_settler_shape(settler, grown)->is_mesh ? STONE : grown->color;
    uint32_t use = 0;
    return find_foundation_use(mason, grown, &use) && DIO_APPEND(mason->shapes, grown_at(&place, color, use));
}

static bool raise_shapes(Mason *mason, DioPaving *paving) {
    const DioSettler *settler = mason->settler;
    for (uint32_t i = 0; i < settler->shape_count; i++) {
        uint32_t root = dio_piece_root(settler, i);
        const Footing *footing = &mason->footings[root];
        if (settler->blocks[i].is_paving || settler->blocks[root].is_dropped) continue;
        if (!DIO_APPEND(mason->shapes, raised(settler, &settler->city->shapes.items[i], footing)) ||
            (footing->has_foundation && settler->blocks[i].stands && !add_foundation(mason, i, footing)))
            return false;
    }
    for (uint32_t i = 0; i < settler->shape_count; i++) {
        if (!settler->blocks[i].is_paving) continue;
        const DioGrown *grown = &settler->city->shapes.items[i];
        DioVec2 at = dio_on_map(dio_settler_place(settler, grown).origin);
        Footing footing = {.height = dio_settler_ground(settler, at) + settler->lift};
        if (!DIO_APPEND(mason->shapes, raised(settler, grown, &footing))) return false;
        paving->shape_count++;
    }
    return true;
}

static void raise_markers(const Mason *mason) {
    const DioSettler *settler = mason->settler;
    DioCity *city = settler->city;
    city->markers.count = 0;
    for (uint32_t i = settler->shape_count; i < settler->count; i++) {
        uint32_t root = dio_piece_root(settler, i);
        if (!settler->blocks[root].is_dropped)
            city->markers.items[city->markers.count++] =
                raised(settler, &city->markers.items[i - settler->shape_count], &mason->footings[root]);
    }
}

/* Shapes, and solids that reach the surface, so that a green can be kept clear with no shape on it. */
static bool cover_ground(const DioSettler *settler) {
    const DioPlot *plot = settler->plot;
    for (size_t i = 0; i < settler->siting->granted.count; i++) {
        const DioSite *site = &settler->siting->granted.items[i];
        if (site->is_solid && site->volume.top >= 0 && !plot->cover(plot->context, &site->volume.footprint))
            return false;
    }
    const DioFootprint *last = NULL;
    for (uint32_t i = 0; i < settler->shape_count; i++) {
        const DioFootprint *footprint = &settler->blocks[i].volume.footprint;
        if (settler->blocks[dio_piece_root(settler, i)].is_dropped ||
            (last && dio_footprint_encloses(last, footprint, 0)))
            continue;
        if (!plot->cover(plot->context, last = footprint)) return false;
    }
    return true;
}

static bool raise_all(DioSettler *settler, DioPaving *paving) {
    DioCity *city = settler->city;
    DioBounds *soles = DIO_NEW(&settler->scratch, DioBounds, settler->grammar->shapes.count + 1);
    Mason mason = {settler, soles, DIO_NEW(&settler->scratch, Footing, settler->count + 1),
                   .foundation_uses = DIO_NEW(&settler->scratch, uint32_t, city->uses.count + 1)};
    if (!soles || !mason.footings || !mason.foundation_uses) return false;
    for (size_t i = 0; i < settler->grammar->shapes.count; i++)
        soles[i] = sole_of(settler->grammar->shapes.items[i].model);
    for (uint32_t i = 0; i < settler->count; i++) measure(&mason, i);
    for (uint32_t i = 0; i < settler->count; i++)
        if (settler->blocks[i].link == i) found(settler, &mason.footings[i]);
    bool done = raise_shapes(&mason, paving);
    raise_markers(&mason);
    free(city->shapes.items);
    city->shapes.items = mason.shapes.items;
    city->shapes.count = mason.shapes.count;
    city->shapes.capacity = mason.shapes.capacity;
    city->step_of_shape.count = 0; /* the order has changed */
    return done;
}

bool dio_settle(DioGrammar *grammar, DioCity *city, const DioSiting *siting, DioPaving *paving,
                DioReporter *reporter) {
    DioSettler settler = {grammar,
                          city,
                          siting,
                          siting->plot,
                          .shape_count = (uint32_t)city->shapes.count,
                          .count = (uint32_t)(city->shapes.count + city->markers.count)};
    bool done = dio_find_pieces(&settler);
    if (done) settler.lift = dio_paving_lift(&settler);
    done = done && dio_lay_paving(&settler, paving, reporter) && cover_ground(&settler) &&
           raise_all(&settler, paving);
    dio_arena_release(&settler.scratch);
    return done;
}
