/* Levels of detail. Shapes are simplified by place alone where seams would hold them, and painted again. */
#include "assets/model_reduce.h"

#ifdef DIO_HAS_MESHOPT

#include <meshoptimizer.h>
#include <string.h>

enum { FEWEST_TRIANGLES = 8, FEWEST_IN_A_PIECE = 6, MOST_SPARED = 6, MOST_TO_RETRY = 20000 };
#define UNUSED UINT32_MAX /* how the library marks a vertex of no triangle */
#define SMALL_ERROR 0.05  /* of a primitive's size */
#define NEAR_ENOUGH 1.3   /* times the triangles that were asked for */

typedef enum Method { KEEP_SEAMS, WELD, CLUSTER } Method;

typedef struct Goal {
    double share;
    bool retries; /* only a small model is worth many attempts */
} Goal;

typedef struct Attempt {
    DioSoup soup; /* of no triangles if it came to nothing */
    double error;
    Method method;
    uint32_t spared[MOST_SPARED], spared_count; /* pieces that have triangles set aside for them */
    uint32_t worst_piece;
} Attempt;

static uint32_t *find_twins(DioReduction *reduction, bool by_paint) {
    const DioPrimitive *source = reduction->source;
    struct meshopt_Stream streams[5] = {{source->vertices->position, sizeof(float[3]), sizeof(DioVertex)}};
    size_t count = 1;
    if (source->joints)
        streams[count++] =
            (struct meshopt_Stream){source->joints, sizeof *source->joints, sizeof *source->joints};
    if (by_paint && source->material->color_texture.bitmap)
        streams[count++] = (struct meshopt_Stream){source->vertices->uv, sizeof(float[2]), sizeof(DioVertex)};
    if (by_paint)
        streams[count++] =
            (struct meshopt_Stream){source->vertices->color, sizeof(uint16_t[4]), sizeof(DioVertex)};
    uint32_t *twins = DIO_NEW(&reduction->scratch, uint32_t, source->vertex_count);
    uint32_t *firsts = DIO_NEW(&reduction->scratch, uint32_t, source->vertex_count);
    if (!twins || !firsts) return NULL;
    meshopt_generateVertexRemapMulti(twins, source->indices, source->index_count, source->vertex_count,
                                     streams, count);
    for (uint32_t i = source->vertex_count; i-- > 0;)
        if (twins[i] != UNUSED) firsts[twins[i]] = i;
    for (uint32_t i = 0; i < source->vertex_count; i++) twins[i] = twins[i] == UNUSED ? i : firsts[twins[i]];
    return twins;
}

static void measure(DioReduction *reduction, Attempt *attempt) {
    const DioPrimitive *made = &attempt->soup.primitive;
    DioSurface surface;
    if (!made->index_count || !dio_surface_build(&surface, &reduction->scratch, made)) return;
    DioGap lost = dio_surface_gap(&surface, reduction->source);
    attempt->error = dio_max(lost.distance, dio_surface_gap(&reduction->surface, made).distance);
    attempt->worst_piece = reduction->pieces[lost.vertex];
}

static bool is_cut_out(const DioPrimitive *primitive) {
    return primitive->material->alpha != DIO_ALPHA_OPAQUE && primitive->material->color_texture.bitmap;
}

/* The library takes any two vertices at one place for a seam, used or not, so it is given only those in use.
 */
typedef struct Welded {
    float *positions;
    uint32_t *numbers, *originals, count;
} Welded;

static Welded weld(DioReduction *reduction, const uint32_t *same) {
    const DioPrimitive *source = reduction->source;
    Welded welded = {DIO_NEW(&reduction->scratch, float, 3 * (size_t)source->vertex_count),
                     DIO_NEW(&reduction->scratch, uint32_t, source->vertex_count),
                     DIO_NEW(&reduction->scratch, uint32_t, source->vertex_count), 0};
    for (uint32_t i = 0; i < source->vertex_count && !reduction->scratch.failed; i++) {
        welded.numbers[i] = same[i] == i ? welded.count : welded.numbers[same[i]];
        if (same[i] != i) continue;
        memcpy(welded.positions + (size_t)3 * welded.count, source->vertices[i].position, sizeof(float[3]));
        welded.originals[welded.count++] = i;
    }
    return welded;
}

/* Those that are not spared make the last group. */
static uint32_t group_of(const Attempt *attempt, uint32_t piece) {
    uint32_t group = 0;
    while (group < attempt->spared_count && attempt->spared[group] != piece) group++;
    return group;
}

static size_t run(const Welded *welded, Method method, bool keeps_outline, uint32_t *corners, size_t count,
                  size_t wanted) {
    if (wanted >= count) return count;
    if (method == CLUSTER)
        return meshopt_simplifySloppy(corners, corners, count, welded->positions, welded->count,
                                      sizeof(float[3]), wanted, 1, NULL);
    return meshopt_simplify(corners, corners, count, welded->positions, welded->count, sizeof(float[3]),
                            wanted, 1, keeps_outline ? meshopt_SimplifyLockBorder : 0, NULL);
}

static void try_attempt(DioReduction *reduction, size_t wanted, Attempt *attempt) {
    const DioPrimitive *source = reduction->source;
    Welded welded =
        weld(reduction, attempt->method == KEEP_SEAMS ? reduction->by_paint : reduction->by_place);
    uint32_t *corners = DIO_NEW(&reduction->scratch, uint32_t, source->index_count);
    attempt->soup = (DioSoup){0};
    attempt->error = 0;
    if (reduction->scratch.failed) return;
    size_t made = 0;
    for (uint32_t group = 0; group <= attempt->spared_count; group++) {
        size_t count = 0;
        for (const uint32_t *index = source->indices; index < source->indices + source->index_count; index++)
            if (group_of(attempt, reduction->pieces[*index]) == group)
                corners[made + count++] = welded.numbers[*index];
        double due = group < attempt->spared_count ? (double)count * (double)wanted / source->index_count
                                                   : (double)wanted - (double)made;
        made += run(&welded, attempt->method, is_cut_out(source), corners + made, count,
                    3 * (size_t)dio_max(due / 3, FEWEST_IN_A_PIECE));
    }
    for (size_t i = 0; i < made; i++) corners[i] = welded.originals[corners[i]];
    if (made < source->index_count && dio_repaint(reduction, corners, made, &attempt->soup))
        measure(reduction, attempt);
}

static bool is_better(const Attempt *attempt, const Attempt *best, size_t wanted) {
    double count = attempt->soup.primitive.index_count;
    double best_count = best->soup.primitive.index_count;
    double enough = (double)wanted * NEAR_ENOUGH;
    if (count == 0 || best_count == 0) return count > 0;
    return best_count > enough ? count < best_count : count <= enough && attempt->error < 0.8 * best->error;
}

static bool is_good(const Attempt *attempt, size_t wanted, double small) {
    uint32_t count = attempt->soup.primitive.index_count;
    return count > 0 && count <= (double)wanted * NEAR_ENOUGH && attempt->error <= small;
}

/* A thin piece, such as a trunk, costs the library almost nothing to lose. */
static void spare_lost_pieces(DioReduction *reduction, size_t wanted, double small, Attempt *attempt) {
    for (Attempt next = *attempt; next.error > small && next.spared_count < MOST_SPARED &&
                                  group_of(&next, next.worst_piece) == next.spared_count;) {
        next.spared[next.spared_count++] = next.worst_piece;
        try_attempt(reduction, wanted, &next);
        if (is_better(&next, attempt, wanted)) *attempt = next;
    }
}

/* Clustering would join limbs that move apart, and cut-outs must keep their outlines and their texture. */
static Attempt find_best(DioReduction *reduction, Goal goal) {
    const DioPrimitive *source = reduction->source;
    size_t wanted = 3 * (size_t)dio_max(goal.share * source->index_count / 3, FEWEST_TRIANGLES);
    Attempt best = {0};
    if (is_cut_out(source) && !source->joints && dio_thin_out(reduction, goal.share, &best.soup)) {
        measure(reduction, &best);
        return best;
    }
    bool has_seams =
        memcmp(reduction->by_place, reduction->by_paint, source->vertex_count * sizeof(uint32_t)) != 0;
    DioBounds box = dio_primitive_bounds(source);
    double small = SMALL_ERROR * dio_length3(dio_sub3(box.max, box.min));
    Method last = is_cut_out(source) ? KEEP_SEAMS : source->joints ? WELD : CLUSTER;
    for (Method method = KEEP_SEAMS; method <= last && !is_good(&best, wanted, small); method++) {
        Attempt attempt = {.method = method};
        if (method != WELD || has_seams) try_attempt(reduction, wanted, &attempt);
        if (method != CLUSTER && attempt.error > small && goal.retries)
            spare_lost_pieces(reduction, wanted, small, &attempt);
        if (is_better(&attempt, &best, wanted)) best = attempt;
    }
    return is_cut_out(source) && best.error > small ? (Attempt){0} : best;
}

/* Shares the vertices that are alike. */
static void keep(DioArena *arena, const DioSoup *soup, DioPrimitive *kept) {
    size_t count = soup->primitive.index_count;
    uint32_t *indices = DIO_NEW(arena, uint32_t, count);
    if (!indices) return;
    const struct meshopt_Stream streams[] = {
        {soup->vertices, sizeof(DioVertex), sizeof(DioVertex)},
        {soup->joints, sizeof(DioVertexJoints), sizeof(DioVertexJoints)}};
    size_t used =
        meshopt_generateVertexRemapMulti(indices, NULL, count, count, streams, soup->joints ? 2 : 1);
    DioVertex *vertices = DIO_NEW(arena, DioVertex, used);
    DioVertexJoints *joints = soup->joints ? DIO_NEW(arena, DioVertexJoints, used) : NULL;
    if (vertices) meshopt_remapVertexBuffer(vertices, soup->vertices, count, sizeof *vertices, indices);
    if (joints) meshopt_remapVertexBuffer(joints, soup->joints, count, sizeof *joints, indices);
    *kept = (DioPrimitive){vertices,        joints,         indices,         (uint32_t)used,
                           (uint32_t)count, kept->material, kept->has_colors};
}

/* Returns the error. */
static double simplify_primitive(DioArena *arena, const DioPrimitive *source, Goal goal, DioPrimitive *made) {
    *made = *source;
    if (source->index_count <= 3 * 2 * FEWEST_TRIANGLES) return 0;
    DioReduction reduction = {.source = source};
    reduction.by_place = find_twins(&reduction, false);
    reduction.by_paint = find_twins(&reduction, true);
    if (reduction.by_place) reduction.pieces = dio_join_vertices(&reduction, reduction.by_place);
    Attempt best = {0};
    if (reduction.pieces && reduction.by_paint &&
        dio_surface_build(&reduction.surface, &reduction.scratch, source))
        best = find_best(&reduction, goal);
    if (best.soup.primitive.index_count) keep(arena, &best.soup, made);
    arena->failed |= reduction.scratch.failed;
    dio_arena_release(&reduction.scratch);
    return best.error;
}

static double simplify_mesh(DioArena *arena, const DioMesh *source, Goal goal, DioMesh *made) {
    DioPrimitive *primitives = DIO_NEW(arena, DioPrimitive, source->primitive_count);
    *made = (DioMesh){source->name, primitives, source->primitive_count};
    double error = 0;
    for (uint32_t i = 0; primitives && i < source->primitive_count; i++)
        error = dio_max(simplify_primitive(arena, &source->primitives[i], goal, &primitives[i]), error);
    return error;
}

static double enlargement(const DioModel *model, const DioModelNode *node) {
    DioAffine map = node->skin ? dio_skin_at_rest(model, node->skin) : node->rest;
    return dio_max(dio_length3(map.x), dio_max(dio_length3(map.y), dio_length3(map.z)));
}

const DioModel *dio_model_simplified(DioArena *arena, const DioModel *model, double share, double *error) {
    *error = 0;
    if (!(share < 1) || !model->triangle_count) return model;
    DioModel *made = DIO_NEW(arena, DioModel, 1);
    DioMesh *meshes = DIO_NEW(arena, DioMesh, model->mesh_count);
    DioModelNode *nodes = DIO_NEW(arena, DioModelNode, model->node_count);
    double *errors = DIO_NEW(arena, double, model->mesh_count);
    if (!made || !meshes || !nodes || !errors) return NULL;
    size_t corners = 0;
    for (const DioMesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++)
        for (uint32_t i = 0; i < mesh->primitive_count; i++) corners += mesh->primitives[i].index_count;
    Goal goal = {share, corners / 3 <= MOST_TO_RETRY};
    for (uint32_t i = 0; i < model->mesh_count; i++)
        errors[i] = simplify_mesh(arena, &model->meshes[i], goal, &meshes[i]);
    if (arena->failed) return NULL;
    for (uint32_t i = 0; i < model->node_count; i++) {
        nodes[i] = model->nodes[i];
        if (!nodes[i].mesh) continue;
        ptrdiff_t mesh = nodes[i].mesh - model->meshes;
        nodes[i].mesh = &meshes[mesh];
        *error = dio_max(errors[mesh] * enlargement(model, &nodes[i]), *error);
    }
    *made = *model;
    made->id = dio_model_hash(model->id, &share, sizeof share);
    made->meshes = meshes;
    made->nodes = nodes;
    made->triangle_count = dio_model_count_triangles(made);
    return made->triangle_count < model->triangle_count ? made : model;
}

#else

const DioModel *dio_model_simplified(DioArena *arena, const DioModel *model, double share, double *error) {
    (void)arena, (void)share;
    *error = 0;
    return model;
}

#endif
