#include "assets/model_reduce.h"

#include <string.h>

enum { FEWEST_CARDS = 16, MOST_TWINS = 64 };
#define LEAST_CARD_SHARE 0.25 /* a card grows to twice its size at most */

bool dio_soup_begin(DioSoup *soup, DioReduction *reduction, size_t corner_count) {
    const DioPrimitive *source = reduction->source;
    uint32_t *indices = DIO_NEW(&reduction->scratch, uint32_t, corner_count);
    soup->vertices = DIO_NEW(&reduction->scratch, DioVertex, corner_count);
    soup->joints = source->joints ? DIO_NEW(&reduction->scratch, DioVertexJoints, corner_count) : NULL;
    soup->primitive =
        (DioPrimitive){soup->vertices, soup->joints, indices, 0, 0, source->material, source->has_colors};
    for (uint32_t i = 0; indices && i < corner_count; i++) indices[i] = i;
    return !reduction->scratch.failed;
}

static DioVertex *add_corner(DioSoup *soup, const DioPrimitive *source, uint32_t vertex) {
    uint32_t place = soup->primitive.vertex_count++;
    soup->primitive.index_count++;
    soup->vertices[place] = source->vertices[vertex];
    if (soup->joints) soup->joints[place] = source->joints[vertex];
    return &soup->vertices[place];
}

static uint32_t root_of(uint32_t *parents, uint32_t vertex) {
    while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

uint32_t *dio_join_vertices(DioReduction *reduction, const uint32_t *same) {
    const DioPrimitive *source = reduction->source;
    uint32_t *parents = DIO_NEW(&reduction->scratch, uint32_t, source->vertex_count);
    if (!parents) return NULL;
    memcpy(parents, same, source->vertex_count * sizeof *parents);
    for (uint32_t i = 0; i < source->index_count; i++) {
        uint32_t a = root_of(parents, source->indices[i]);
        uint32_t b = root_of(parents, source->indices[i - i % 3]);
        parents[a > b ? a : b] = a > b ? b : a;
    }
    for (uint32_t i = 0; i < source->vertex_count; i++) parents[i] = root_of(parents, i);
    return parents;
}

typedef struct Painter {
    const DioReduction *reduction;
    const uint32_t *patches; /* over which the paint is unbroken */
    uint32_t *next_twin;     /* at the same place; 0 ends the chain */
} Painter;

static double paint_distance(const DioVertex *a, const DioVertex *b) {
    double distance = fabs((double)a->uv[0] - b->uv[0]) + fabs((double)a->uv[1] - b->uv[1]);
    for (int i = 0; i < 3; i++) distance += fabs((double)a->color[i] - b->color[i]) / UINT16_MAX;
    return distance;
}

static double agreement(const DioVertex *vertex, DioVec3 normal) {
    return dio_dot3(dio_vec3_of_floats(vertex->normal), normal);
}

/* A corner keeps paint of its own if it has any from the model triangle's patch. Otherwise it takes that of
 * the model's nearest corner, so that no triangle spans two colours of a palette. */
static void paint_corner(const Painter *painter, uint32_t vertex, const uint32_t *model, DioVec3 normal,
                         DioVertex *corner) {
    const DioVertex *vertices = painter->reduction->source->vertices;
    const DioVertex *paint = NULL;
    uint32_t twin = painter->reduction->by_place[vertex];
    for (int i = 0; i < MOST_TWINS && (i == 0 || twin); i++, twin = painter->next_twin[twin]) {
        const DioVertex *other = &vertices[twin];
        if (agreement(other, normal) > agreement(corner, normal))
            memcpy(corner->normal, other->normal, sizeof corner->normal);
        if (painter->patches[twin] == painter->patches[model[0]] &&
            (!paint ||
             paint_distance(other, &vertices[model[0]]) < paint_distance(paint, &vertices[model[0]])))
            paint = other;
    }
    double least = paint ? -1 : HUGE_VAL;
    if (!paint) paint = &vertices[model[0]];
    for (int i = 0; i < 3; i++) {
        double distance = dio_length3(
            dio_sub3(dio_vec3_of_floats(vertices[model[i]].position), dio_vec3_of_floats(corner->position)));
        if (distance < least) paint = &vertices[model[i]], least = distance;
    }
    memcpy(corner->uv, paint->uv, sizeof corner->uv);
    memcpy(corner->color, paint->color, sizeof corner->color);
}

/* The source triangle under most of a new one, so that a small detail does not colour all of it. */
static const uint32_t *find_model(const Painter *painter, const DioPrimitive *shape, size_t triangle) {
    enum { SAMPLES = 4 };
    const uint32_t *found[SAMPLES];
    const DioPrimitive *source = painter->reduction->source;
    DioVec3 centre = dio_centre_of(shape, triangle);
    uint32_t last = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        DioVec3 point = i ? dio_mix3(centre, dio_corner_of(shape, 3 * triangle + i - 1), 0.5) : centre;
        last = dio_surface_nearest(&painter->reduction->surface, point, last, 0).triangle;
        found[i] = &source->indices[3 * (size_t)last];
    }
    size_t best = 0;
    double least = HUGE_VAL;
    for (size_t i = 0; i < SAMPLES; i++) {
        double sum = 0;
        for (size_t j = 0; j < SAMPLES; j++)
            sum += paint_distance(&source->vertices[*found[i]], &source->vertices[*found[j]]);
        if (sum < least) best = i, least = sum;
    }
    return found[best];
}

static bool is_flat(const DioVertex *vertices, const uint32_t *corners) {
    DioVec3 normal = dio_unit3(dio_triangle_normal(vertices, corners));
    for (int i = 0; i < 3; i++)
        if (agreement(&vertices[corners[i]], normal) < 0.9999) return false;
    return true;
}

bool dio_repaint(DioReduction *reduction, const uint32_t *corners, size_t count, DioSoup *soup) {
    const DioPrimitive *source = reduction->source;
    Painter painter = {reduction, dio_join_vertices(reduction, reduction->by_paint),
                       DIO_NEW(&reduction->scratch, uint32_t, source->vertex_count)};
    if (!painter.patches || !painter.next_twin || !dio_soup_begin(soup, reduction, count)) return false;
    bool smooth = false;
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        uint32_t first = reduction->by_place[i];
        if (first == i) continue;
        painter.next_twin[i] = painter.next_twin[first];
        painter.next_twin[first] = i;
    }
    for (uint32_t i = 0; i < source->index_count && !smooth; i += 3)
        smooth = !is_flat(source->vertices, &source->indices[i]);
    DioPrimitive shape = {.vertices = source->vertices, .indices = corners};
    for (size_t i = 0; i < count; i += 3) {
        DioVec3 normal = dio_unit3(dio_triangle_normal(source->vertices, &corners[i]));
        if (dio_dot3(normal, normal) == 0) continue;
        const uint32_t *model = find_model(&painter, &shape, i / 3);
        for (size_t j = 0; j < 3; j++) {
            DioVertex *corner = add_corner(soup, source, corners[i + j]);
            paint_corner(&painter, corners[i + j], model, normal, corner);
            if (!smooth) dio_vec3_to_floats(normal, corner->normal);
        }
    }
    return true;
}

typedef struct Card {
    DioVec3 sum;
    uint32_t corner_count;
    bool kept;
} Card;

/* By the golden ratio, so that no pattern in the order of the cards shows. */
static uint32_t choose_cards(Card *cards, uint32_t count, double share, uint32_t *largest) {
    uint32_t found = 0;
    for (Card *card = cards; card < cards + count; card++) {
        if (!card->corner_count) continue;
        card->kept = fmod(found++ * 0.6180339887498949, 1) < share;
        if (card->corner_count > *largest) *largest = card->corner_count;
    }
    return found;
}

bool dio_thin_out(DioReduction *reduction, double share, DioSoup *soup) {
    const DioPrimitive *source = reduction->source;
    const uint32_t *pieces = reduction->pieces;
    Card *cards = DIO_NEW(&reduction->scratch, Card, source->vertex_count);
    if (!cards) return false;
    for (uint32_t i = 0; i < source->index_count; i++) {
        Card *card = &cards[pieces[source->indices[i]]];
        card->sum = dio_add3(card->sum, dio_corner_of(source, i));
        card->corner_count++;
    }
    share = dio_max(share, LEAST_CARD_SHARE);
    uint32_t largest = 0;
    if (choose_cards(cards, source->vertex_count, share, &largest) < FEWEST_CARDS ||
        largest > source->index_count / 8 || !dio_soup_begin(soup, reduction, source->index_count))
        return false;
    DioBounds box = dio_primitive_bounds(source);
    for (uint32_t i = 0; i < source->index_count; i++) {
        const Card *card = &cards[pieces[source->indices[i]]];
        if (!card->kept) continue;
        DioVec3 grown = dio_mix3(dio_scale3(card->sum, 1.0 / card->corner_count), dio_corner_of(source, i),
                                 1 / sqrt(share));
        dio_vec3_to_floats(dio_nearest_in_bounds(&box, grown),
                           add_corner(soup, source, source->indices[i])->position);
    }
    return true;
}
