/* Bends paving to the ground. Every triangle is cut along one lattice and raised by the same flat facet
 * within each part of it, so tiles that met still meet, and a layer above another stays as far above it. */
#include "assets/model_parts.h"
#include "kinds/grammar/settle/settler.h"

#include <stdlib.h>
#include <string.h>

/* Metres: paving clears the ground by the first, and its edges go into it by the second. With the third,
 * which is the deepest gutter that is raised into sight, it is still lower than a walker's step. */
static const double CLEARANCE = 0.05, SKIRT = 0.15, DEEPEST_GUTTER = 0.2;
static const double FINEST = 1, COARSEST = 2, SLIVER = 1e-8, LEVEL = 0.999;
enum { MOST_CORNERS = 10, CELLS_A_PATCH = 32, MOST_CELLS = 4 * 1000 * 1000 };

typedef struct Corner {
    DioVec3 at, normal;
    DioVec2 uv;
    double color[4];
} Corner;

typedef struct Polygon {
    Corner corners[MOST_CORNERS];
    int count;
} Polygon;

/* The triangles of one material, in a patch. */
typedef struct Layer {
    const DioModelMaterial *material;
    DIO_LIST(DioVertex) vertices;
    DIO_LIST(uint32_t) indices;
} Layer;

typedef struct Paver {
    DioSettler *settler;
    double cell;
    size_t cells_cut;
    DIO_LIST(Layer) layers;
    DIO_LIST(const DioModel *) models;
    bool failed;
} Paver;

/* Steps through a shape's triangles, in the outer world's space and anticlockwise. */
typedef struct Facets {
    DioPart part;
    DioAffine place, normals;
    float tint[3];
    uint32_t next;
} Facets;

static Facets facets_of(const DioSettler *settler, uint32_t shape) {
    const DioGrown *grown = &settler->city->shapes.items[shape];
    Facets facets = {{dio_settler_shape(settler, grown)->model}, dio_settler_place(settler, grown)};
    facets.normals = dio_normal_map(&facets.place);
    dio_rgb_to_linear(grown->color, facets.tint);
    return facets;
}

static bool next_facet(Facets *facets, Polygon *triangle, DioVec3 *normal) {
    if (!facets->part.primitive || facets->next + 3 > facets->part.primitive->index_count) {
        if (!dio_next_part(&facets->part)) return false;
        facets->next = 0;
    }
    bool flips = dio_part_is_mirrored(&facets->part) != (dio_affine_determinant(&facets->place) < 0);
    Corner *corners = triangle->corners;
    triangle->count = 3;
    for (int i = 0; i < 3; i++) {
        DioVertex vertex = dio_part_vertex(&facets->part, facets->part.primitive->indices[facets->next++]);
        Corner *corner = &corners[flips ? 2 - i : i];
        *corner = (Corner){
            dio_affine_point(&facets->place, dio_vec3_of_floats(vertex.position)),
            dio_unit_or_up(dio_affine_direction(&facets->normals, dio_vec3_of_floats(vertex.normal))),
            {vertex.uv[0], vertex.uv[1]}};
        for (int c = 0; c < 4; c++)
            corner->color[c] = vertex.color[c] * (c < 3 ? (double)facets->tint[c] : 1);
    }
    *normal =
        dio_unit3(dio_cross3(dio_sub3(corners[1].at, corners[0].at), dio_sub3(corners[2].at, corners[0].at)));
    return true;
}

double dio_paving_lift(const DioSettler *settler) {
    double depth = 0;
    Polygon triangle;
    DioVec3 normal;
    for (uint32_t i = 0; i < settler->shape_count; i++) {
        if (!settler->blocks[i].is_paving || settler->blocks[i].volume.bottom >= -depth) continue;
        for (Facets facets = facets_of(settler, i); next_facet(&facets, &triangle, &normal);)
            if (normal.y > LEVEL && triangle.corners[0].at.y >= -DEEPEST_GUTTER)
                depth = dio_max(depth, -triangle.corners[0].at.y);
    }
    return depth + CLEARANCE;
}

static Corner between(const Corner *a, const Corner *b, double share) {
    Corner corner = {dio_mix3(a->at, b->at, share), dio_mix3(a->normal, b->normal, share),
                     dio_along(a->uv, dio_sub(b->uv, a->uv), share)};
    for (int c = 0; c < 4; c++) corner.color[c] = a->color[c] + (b->color[c] - a->color[c]) * share;
    return corner;
}

/* Parts it where a point's product with `way` passes `mark`. One that lies in that plane goes after. */
static void cut(Polygon *polygon, DioVec2 way, double mark, Polygon *before) {
    Polygon whole = *polygon;
    bool any_before = false;
    before->count = polygon->count = 0;
    for (int i = 0;
         i < whole.count && before->count + 2 <= MOST_CORNERS && polygon->count + 2 <= MOST_CORNERS; i++) {
        const Corner *a = &whole.corners[i];
        const Corner *b = &whole.corners[(i + 1) % whole.count];
        double from = dio_dot(dio_on_map(a->at), way) - mark;
        double to = dio_dot(dio_on_map(b->at), way) - mark;
        any_before |= from < 0;
        if (from <= 0) before->corners[before->count++] = *a;
        if (from >= 0) polygon->corners[polygon->count++] = *a;
        if ((from < 0 && to > 0) || (from > 0 && to < 0))
            before->corners[before->count++] = polygon->corners[polygon->count++] =
                between(a, b, from / (from - to));
    }
    if (!any_before) before->count = 0;
}

static Layer *layer_of(Paver *paver, const DioModelMaterial *material) {
    for (size_t i = 0; i < paver->layers.count; i++)
        if (paver->layers.items[i].material == material) return &paver->layers.items[i];
    paver->failed |= !DIO_APPEND(paver->layers, (Layer){material});
    return paver->failed ? NULL : &paver->layers.items[paver->layers.count - 1];
}

static DioVertex vertex_of(const Paver *paver, const Corner *corner, double rise) {
    const DioSettler *settler = paver->settler;
    DioVec2 at = dio_on_map(corner->at);
    double step = paver->cell / 2;
    DioVec3 fall = {dio_settler_ground(settler, (DioVec2){at.x - step, at.y}) -
                        dio_settler_ground(settler, (DioVec2){at.x + step, at.y}),
                    0,
                    dio_settler_ground(settler, (DioVec2){at.x, at.y - step}) -
                        dio_settler_ground(settler, (DioVec2){at.x, at.y + step})};
    DioVertex vertex = {.uv = {(float)corner->uv.x, (float)corner->uv.y}};
    dio_store_vector(vertex.position, dio_along3(corner->at, DIO_UP, rise + settler->lift));
    dio_store_vector(vertex.normal,
                     dio_unit_or_up(dio_along3(corner->normal, fall, corner->normal.y / paver->cell)));
    for (int c = 0; c < 4; c++) vertex.color[c] = (uint16_t)dio_clamp(corner->color[c] + 0.5, 0, UINT16_MAX);
    return vertex;
}

/* It lies in the half of a cell whose right angle is at `square`, with sides of `side` along x and z. */
static void add_polygon(Paver *paver, Layer *layer, const Polygon *polygon, DioVec2 square, double side) {
    const Corner *corners = polygon->corners;
    DioVec3 area = {0, 0, 0};
    for (int i = 2; i < polygon->count; i++)
        area = dio_add3(area, dio_cross3(dio_sub3(corners[i - 1].at, corners[0].at),
                                         dio_sub3(corners[i].at, corners[0].at)));
    if (dio_length3(area) < SLIVER) return;
    double height = dio_settler_ground(paver->settler, square);
    DioVec2 slope = {
        (dio_settler_ground(paver->settler, (DioVec2){square.x + side, square.y}) - height) / side,
        (dio_settler_ground(paver->settler, (DioVec2){square.x, square.y + side}) - height) / side};
    uint32_t first = (uint32_t)layer->vertices.count;
    for (uint32_t i = 0; i < (uint32_t)polygon->count; i++) {
        double rise = height + dio_dot(slope, dio_sub(dio_on_map(corners[i].at), square));
        paver->failed |= !DIO_APPEND(layer->vertices, vertex_of(paver, &corners[i], rise));
        if (i >= 2)
            paver->failed |= !DIO_APPEND(layer->indices, first) ||
                             !DIO_APPEND(layer->indices, first + i - 1) ||
                             !DIO_APPEND(layer->indices, first + i);
    }
}

static double first_cell(const Paver *paver, const Polygon *polygon, DioVec2 way) {
    double least = HUGE_VAL;
    for (int i = 0; i < polygon->count; i++)
        least = dio_min(least, dio_dot(dio_on_map(polygon->corners[i].at), way));
    return floor(least / paver->cell);
}

static bool may_cut(Paver *paver, const Polygon *polygon) {
    return polygon->count >= 3 && !paver->failed && paver->cells_cut++ < MOST_CELLS;
}

static void add_triangle(Paver *paver, Layer *layer, Polygon *rest) {
    const DioVec2 east = {1, 0};
    const DioVec2 south = {0, 1};
    const double side = paver->cell;
    Polygon strip;
    Polygon cell;
    Polygon half;
    double column = first_cell(paver, rest, east);
    while (may_cut(paver, rest)) {
        cut(rest, east, ++column * side, &strip);
        double row = first_cell(paver, &strip, south);
        while (may_cut(paver, &strip)) {
            cut(&strip, south, ++row * side, &cell);
            cut(&cell, dio_add(east, south), (column + row - 1) * side, &half);
            add_polygon(paver, layer, &half, (DioVec2){(column - 1) * side, (row - 1) * side}, side);
            add_polygon(paver, layer, &cell, (DioVec2){column * side, row * side}, -side);
        }
    }
}

static void add_shape(Paver *paver, uint32_t shape) {
    double bottom = paver->settler->blocks[shape].volume.bottom;
    bool is_on_ground = bottom < CLEARANCE;
    Polygon triangle;
    DioVec3 normal;
    for (Facets facets = facets_of(paver->settler, shape); next_facet(&facets, &triangle, &normal);) {
        const DioModelMaterial *material = facets.part.primitive->material;
        bool is_underside =
            normal.y < -LEVEL && triangle.corners[0].at.y < CLEARANCE && !material->double_sided;
        Layer *layer = is_underside ? NULL : layer_of(paver, material);
        for (int i = 0; i < 3 && is_on_ground && fabs(normal.y) < 1 - LEVEL; i++)
            if (triangle.corners[i].at.y < bottom + 1e-4)
                triangle.corners[i].at.y -= paver->settler->lift + SKIRT;
        if (layer) add_triangle(paver, layer, &triangle);
    }
}

static void *copy_of(DioArena *arena, const void *items, size_t count, size_t size) {
    void *copy = dio_arena_alloc(arena, count, size);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

static void finish_patch(Paver *paver) {
    DioArena *arena = &paver->settler->city->arena;
    DioPrimitive *primitives = DIO_NEW(arena, DioPrimitive, paver->layers.count + 1);
    DioModelMaterial *materials = DIO_NEW(arena, DioModelMaterial, paver->layers.count + 1);
    DioMesh *mesh = DIO_NEW(arena, DioMesh, 1);
    DioModelNode *node = DIO_NEW(arena, DioModelNode, 1);
    DioModel *model = DIO_NEW(arena, DioModel, 1);
    if ((paver->failed |= arena->failed)) return;
    *model = (DioModel){
        0, "paving", node, mesh, materials, .node_count = 1, .mesh_count = 1, .bounds = DIO_EMPTY_BOUNDS};
    for (Layer *layer = paver->layers.items; layer < paver->layers.items + paver->layers.count; layer++) {
        if (!layer->indices.count) continue;
        DioModelMaterial *material = &materials[model->material_count];
        DioPrimitive *primitive = &primitives[model->material_count++];
        *material = *layer->material;
        *primitive =
            (DioPrimitive){copy_of(arena, layer->vertices.items, layer->vertices.count, sizeof(DioVertex)),
                           NULL,
                           copy_of(arena, layer->indices.items, layer->indices.count, sizeof(uint32_t)),
                           (uint32_t)layer->vertices.count,
                           (uint32_t)layer->indices.count,
                           material,
                           true};
        if ((paver->failed |= arena->failed)) return;
        model->id = dio_model_hash(dio_model_hash(model->id, material->color, sizeof material->color),
                                   primitive->vertices, primitive->vertex_count * sizeof(DioVertex));
        model->bounds = dio_bounds_union(model->bounds, dio_primitive_bounds(primitive));
        model->triangle_count += primitive->index_count / 3;
        layer->vertices.count = layer->indices.count = 0;
    }
    *mesh = (DioMesh){"paving", primitives, model->material_count};
    *node = (DioModelNode){"paving", DIO_NONE, mesh, NULL, DIO_NO_TRANSFORM, DIO_IDENTITY};
    paver->failed |= model->triangle_count && !DIO_APPEND(paver->models, model);
}

typedef struct Tile {
    DioVec2 patch;
    uint32_t shape;
} Tile;

static int compare_patches(const Tile *a, const Tile *b) {
    return a->patch.x != b->patch.x ? (a->patch.x > b->patch.x ? 1 : -1)
                                    : (a->patch.y > b->patch.y) - (a->patch.y < b->patch.y);
}

static int compare_tiles(const void *first, const void *second) {
    const Tile *a = first;
    const Tile *b = second;
    int order = compare_patches(a, b);
    return order ? order : (a->shape > b->shape) - (a->shape < b->shape);
}

bool dio_lay_paving(DioSettler *settler, DioPaving *paving, DioReporter *reporter) {
    Paver paver = {settler, dio_clamp(settler->plot->detail, FINEST, COARSEST)};
    Tile *tiles = DIO_NEW(&settler->scratch, Tile, settler->shape_count + 1);
    if (!tiles) return false;
    size_t count = 0;
    for (uint32_t i = 0; i < settler->shape_count; i++) {
        DioVec2 at = dio_scale(settler->blocks[i].volume.footprint.centre, 1 / (CELLS_A_PATCH * paver.cell));
        if (settler->blocks[i].is_paving) tiles[count++] = (Tile){{floor(at.x), floor(at.y)}, i};
    }
    qsort(tiles, count, sizeof *tiles, compare_tiles);
    for (size_t i = 0; i < count && !paver.failed && paver.cells_cut <= MOST_CELLS; i++) {
        add_shape(&paver, tiles[i].shape);
        if (i + 1 == count || compare_patches(&tiles[i], &tiles[i + 1])) finish_patch(&paver);
    }
    if (paver.cells_cut > MOST_CELLS)
        dio_error(reporter, "limit", DIO_NO_SPAN,
                  "bending its paving to the ground takes more cuts than the limit, %d", MOST_CELLS);
    if (paver.models.count)
        paving->models =
            copy_of(&settler->city->arena, paver.models.items, paver.models.count, sizeof(DioModel *));
    paving->model_count = paving->models ? (uint32_t)paver.models.count : 0;
    for (size_t i = 0; i < paver.layers.count; i++) {
        free(paver.layers.items[i].vertices.items);
        free(paver.layers.items[i].indices.items);
    }
    free(paver.layers.items);
    free(paver.models.items);
    return !paver.failed && !settler->city->arena.failed && paver.cells_cut <= MOST_CELLS;
}
