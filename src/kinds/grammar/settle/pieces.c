/* Tells paving from buildings, and finds which shapes make one building, from how they lie on each other. */
#include "kinds/grammar/settle/settler.h"

/* Metres: a gap that is none; how far a step may stand out from its house; and a sign from its wall. */
static const double CONTACT = 0.1, DOORSTEP = 0.6, HANGING = 0.75;
static const double EARTHWORK = 2.5; /* the highest bridge or quay, which goes deeper than it rises */
static const double PLINTH_SHARE = 0.4, LEAST_PLINTH = 0.02;
enum { MOST_NEIGHBOURS = 4096, MOST_GENERATIONS = 64 };

typedef struct Neighbours {
    const DioSettler *settler;
    DioBoxQuery query;
    int32_t left;
} Neighbours;

static Neighbours neighbours_of(const DioSettler *settler, const DioVolume *volume, double reach) {
    return (Neighbours){settler,
                        {&settler->tree, dio_box_grown(dio_footprint_box(&volume->footprint), reach)},
                        settler->shape_count ? MOST_NEIGHBOURS : 0};
}

static DioLoose *next_neighbour(Neighbours *near) {
    int32_t index = 0;
    return near->left-- > 0 && dio_box_query_next(&near->query, &index) ? &near->settler->blocks[index]
                                                                        : NULL;
}

uint32_t dio_piece_root(const DioSettler *settler, uint32_t block) {
    DioLoose *blocks = settler->blocks;
    while (blocks[block].link != block) block = blocks[block].link = blocks[blocks[block].link].link;
    return block;
}

static DioLoose *piece_of(const DioSettler *settler, const DioLoose *block) {
    return &settler->blocks[dio_piece_root(settler, (uint32_t)(block - settler->blocks))];
}

static void join(const DioSettler *settler, const DioLoose *a, const DioLoose *b) {
    DioLoose *first = piece_of(settler, a);
    DioLoose *second = piece_of(settler, b);
    DioLoose *root = first < second ? first : second;
    root->is_grounded = first->is_grounded || second->is_grounded;
    root->is_dropped = first->is_dropped || second->is_dropped;
    first->link = second->link = root->link;
}

static double gap_between(const DioVolume *a, const DioVolume *b) {
    double upright = dio_max(a->bottom - b->top, b->bottom - a->top);
    return upright > HANGING ? upright : dio_max(upright, dio_footprint_gap(&a->footprint, &b->footprint));
}

static bool is_over_middle_of(const DioVolume *upper, const DioVolume *lower) {
    return dio_footprint_distance(&upper->footprint, lower->footprint.centre) == 0;
}

static bool carries(const DioVolume *lower, const DioVolume *upper) {
    return lower->bottom < upper->bottom && lower->top >= upper->bottom - CONTACT &&
           lower->top <= (upper->bottom + upper->top) / 2 && is_over_middle_of(upper, lower);
}

/* Of two that stand on the ground. */
static bool takes_in(const DioVolume *larger, const DioVolume *smaller) {
    double area = dio_footprint_area(&larger->footprint);
    double other = dio_footprint_area(&smaller->footprint);
    double distance = dio_footprint_distance(&larger->footprint, smaller->footprint.centre);
    return other <= area && distance <= (other < area / 4 ? DOORSTEP : 0) &&
           gap_between(larger, smaller) <= CONTACT;
}

static const DioSymbol *symbol_of_step(const DioSettler *settler, uint32_t step) {
    const DioCity *city = settler->city;
    return &settler->grammar->symbols.items[city->origins.items[city->steps.items[step - 1].origin]->index];
}

static bool gather_blocks(DioSettler *settler) {
    const DioCity *city = settler->city;
    DioBox *boxes = DIO_NEW(&settler->scratch, DioBox, settler->shape_count + 1);
    settler->blocks = DIO_NEW(&settler->scratch, DioLoose, settler->count + 1);
    if (!boxes || !settler->blocks) return false;
    for (uint32_t i = 0; i < settler->count; i++) {
        bool is_shape = i < settler->shape_count;
        uint32_t index = is_shape ? i : i - settler->shape_count;
        const DioGrown *grown = is_shape ? &city->shapes.items[index] : &city->markers.items[index];
        DioAffine frame = dio_grown_frame(grown);
        DioBounds box = is_shape ? dio_settler_shape(settler, grown)->model->bounds : (DioBounds){0};
        settler->blocks[i] = (DioLoose){
            dio_volume_of(settler->plot, box, &frame),
            is_shape ? city->step_of_shape.items[index] : settler->siting->step_of_marker.items[index], i};
        if (is_shape) boxes[i] = dio_footprint_box(&settler->blocks[i].volume.footprint);
    }
    return !settler->shape_count ||
           dio_box_tree_build(&settler->tree, &settler->scratch, boxes, (int32_t)settler->shape_count);
}

/* All that grows from a symbol with a manner has that manner; and, unless it is draped, is one piece. */
static bool obey_manners(DioSettler *settler) {
    size_t steps = settler->city->steps.count;
    uint32_t *owners = DIO_NEW(&settler->scratch, uint32_t, steps + 1);
    const DioLoose **firsts = DIO_NEW(&settler->scratch, const DioLoose *, steps + 1);
    if (!owners || !firsts) return false;
    for (uint32_t step = 1; step <= steps; step++)
        owners[step] = symbol_of_step(settler, step)->settles
                           ? step
                           : owners[settler->city->steps.items[step - 1].parent];
    for (DioLoose *block = settler->blocks; block < settler->blocks + settler->count; block++) {
        uint32_t owner = owners[block->step];
        if (!owner) continue;
        block->manner = symbol_of_step(settler, owner)->settles;
        if (block->manner == DIO_SETTLE_DRAPED) continue;
        if (firsts[owner]) join(settler, firsts[owner], block);
        firsts[owner] = block;
    }
    return true;
}

static bool is_plinth(const DioSettler *settler, const DioVolume *slab) {
    Neighbours near = neighbours_of(settler, slab, 0);
    for (const DioLoose *other; slab->top > LEAST_PLINTH && (other = next_neighbour(&near));) {
        const DioVolume *upper = &other->volume;
        if (upper->top > DIO_PAVING_HEIGHT && upper->bottom > LEAST_PLINTH && carries(slab, upper) &&
            dio_footprint_area(&upper->footprint) >= PLINTH_SHARE * dio_footprint_area(&slab->footprint))
            return true;
    }
    return false;
}

static void find_paving(const DioSettler *settler) {
    for (DioLoose *block = settler->blocks; block < settler->blocks + settler->shape_count; block++) {
        const DioVolume *volume = &block->volume;
        bool is_buried = !block->manner && volume->top < -DIO_BURIED_DEPTH;
        bool is_flat = volume->top <= DIO_PAVING_HEIGHT && volume->bottom <= DIO_PAVING_HEIGHT / 2 &&
                       volume->top <= dio_max(volume->footprint.half.y, CONTACT);
        bool is_earthwork = volume->top <= EARTHWORK && -volume->bottom >= dio_max(volume->top, 1);
        if (is_buried) block->is_dropped = true;
        block->is_paving = block->manner
                               ? block->manner == DIO_SETTLE_DRAPED
                               : !is_buried && (is_flat || is_earthwork) && !is_plinth(settler, volume);
    }
}

static void find_feet(const DioSettler *settler, DioLoose *block) {
    const DioVolume *volume = &block->volume;
    if (block->is_paving || block->is_dropped) return;
    double floor = 0;
    Neighbours near = neighbours_of(settler, volume, 0);
    for (const DioLoose *other; (other = next_neighbour(&near));) {
        if (!other->is_paving || !is_over_middle_of(&other->volume, volume)) continue;
        block->is_on_paving = true;
        floor = dio_max(floor, other->volume.top);
    }
    block->stands = volume->bottom <= floor + CONTACT && volume->top >= 0;
    piece_of(settler, block)->is_grounded |= block->stands;
}

static bool belongs_to(const DioVolume *whole, bool stands, const DioLoose *part) {
    return stands && part->stands && takes_in(whole, &part->volume);
}

static void join_firmly(const DioSettler *settler, const DioLoose *block) {
    if (block->is_paving) return;
    Neighbours near = neighbours_of(settler, &block->volume, DOORSTEP);
    for (const DioLoose *other; (other = next_neighbour(&near));)
        if (!other->is_paving && !block->manner && !other->manner &&
            (carries(&other->volume, &block->volume) || belongs_to(&block->volume, block->stands, other)))
            join(settler, block, other);
}

/* Whether it grew from that step, and has no solid of its own on the ground. */
static bool depends_on(const DioSettler *settler, const DioLoose *block, uint32_t ancestor) {
    const DioSiting *siting = settler->siting;
    uint32_t step = block->step;
    for (int i = 0; i < MOST_GENERATIONS && step > ancestor; i++) {
        uint32_t site = siting->site_of_step.items[step - 1];
        const DioSite *granted = site ? &siting->granted.items[site - 1] : NULL;
        if (granted && granted->is_solid && granted->step == step) return false;
        step = settler->city->steps.items[step - 1].parent;
    }
    return step == ancestor;
}

/* A roof goes with its refused walls, and a door with its refused house. */
static void drop_dependants(const DioSettler *settler, const DioSite *gap) {
    Neighbours near = neighbours_of(settler, &gap->volume, DOORSTEP);
    for (const DioLoose *other; (other = next_neighbour(&near));) {
        if (other->is_paving || !depends_on(settler, other, gap->step)) continue;
        DioLoose *piece = piece_of(settler, other);
        piece->is_dropped |= carries(&gap->volume, &other->volume) || belongs_to(&gap->volume, true, other) ||
                             (!piece->is_grounded && gap_between(&gap->volume, &other->volume) <= CONTACT);
    }
}

typedef struct Hook {
    const DioLoose *host;
    double distance;
} Hook;

static void find_hook(const DioSettler *settler, const DioLoose *block, Hook *hook) {
    const DioVolume *volume = &block->volume;
    const DioLoose *piece = piece_of(settler, block);
    double middle = (volume->bottom + volume->top) / 2;
    Neighbours near = neighbours_of(settler, volume, HANGING);
    for (const DioLoose *other; (other = next_neighbour(&near));) {
        double gap = other->is_paving ? HUGE_VAL : gap_between(volume, &other->volume);
        if (gap > HANGING || piece_of(settler, other) == piece) continue;
        double distance = dio_max(gap, 0) / CONTACT +
                          dio_footprint_distance(&other->volume.footprint, volume->footprint.centre) +
                          fabs(middle - dio_clamp(middle, other->volume.bottom, other->volume.top));
        if (!hook->host || distance < hook->distance) *hook = (Hook){other, distance};
    }
}

/* Each piece in the air takes the one nearest to it, so it never ties two buildings together. */
static bool hang_the_rest(const DioSettler *settler, Hook *hooks) {
    for (const DioLoose *block = settler->blocks; block < settler->blocks + settler->count; block++) {
        const DioLoose *piece = piece_of(settler, block);
        if (!block->is_paving && !piece->is_grounded && !piece->is_dropped)
            find_hook(settler, block, &hooks[piece - settler->blocks]);
    }
    bool joined = false;
    for (uint32_t i = 0; i < settler->count; i++) {
        if (hooks[i].host) join(settler, &settler->blocks[i], hooks[i].host);
        joined |= hooks[i].host != NULL;
        hooks[i].host = NULL;
    }
    return joined;
}

/* One on the ground inside a building is on its floor. */
static void house_marker(const DioSettler *settler, const DioLoose *marker) {
    Neighbours near = neighbours_of(settler, &marker->volume, 0);
    for (const DioLoose *other; marker->stands && !marker->manner && (other = next_neighbour(&near));) {
        if (!other->stands || !is_over_middle_of(&other->volume, &marker->volume)) continue;
        join(settler, other, marker);
        return;
    }
}

bool dio_find_pieces(DioSettler *settler) {
    Hook *hooks = DIO_NEW(&settler->scratch, Hook, settler->count + 1);
    if (!hooks || !gather_blocks(settler) || !obey_manners(settler)) return false;
    DioLoose *blocks = settler->blocks;
    find_paving(settler);
    for (uint32_t i = 0; i < settler->count; i++) find_feet(settler, &blocks[i]);
    for (uint32_t i = 0; i < settler->shape_count; i++) join_firmly(settler, &blocks[i]);
    for (uint32_t i = settler->shape_count; i < settler->count; i++) house_marker(settler, &blocks[i]);
    for (size_t i = 0; i < settler->siting->gaps.count; i++)
        drop_dependants(settler, &settler->siting->gaps.items[i]);
    for (bool joined = true; joined;) joined = hang_the_rest(settler, hooks);
    return true;
}
