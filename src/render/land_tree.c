#include "render/land_tree.h"

#include "assets/relief.h"

#include <stdlib.h>

enum { MOST_SEGMENTS = 1 << (DIO_CHUNK_GRADES - 1), MOST_LEVELS = 20, MOST_RATIO = 8 };
/* Below the land's own levels, for where things would be seen to float or sink. */
enum { SPARE_LEVELS = 3 };
enum { CACHE_BYTES = 24 << 20, CACHE_CHUNKS = 4096 };

typedef struct Square {
    int32_t level;
    uint32_t column, row;
} Square;

DioLandTree dio_land_tree_of(const DioLand *land) {
    DioLandTree tree = {land, 2, (int32_t)dio_clamp(land->levels, 1, MOST_LEVELS)};
    while (tree.segments < land->resolution && tree.segments < MOST_SEGMENTS) tree.segments *= 2;
    return tree;
}

static size_t chunk_bytes(const DioLandTree *tree) {
    return sizeof(DioChunk) + dio_chunk_side(tree) * dio_chunk_side(tree) * sizeof(float);
}

/* At any height that the land could have. */
static DioBounds bounds_of(const DioHeightfield *field, Square square) {
    double size = ldexp(field->size, -square.level);
    DioVec3 corner = {field->origin.x - field->size / 2 + square.column * size,
                      field->origin.y + dio_min(field->max_height, 0),
                      field->origin.z - field->size / 2 + square.row * size};
    return (DioBounds){corner, dio_add3(corner, (DioVec3){size, fabs(field->max_height), size})};
}

/* Each square is cut along the diagonal from its least corner to its greatest. */
static double grade_error(const float *first, size_t side, int32_t segments, int32_t step) {
    float error = 0;
    for (int32_t row = 0; row <= segments; row++)
        for (int32_t column = 0; column <= segments; column++) {
            int32_t left = dio_min_int(column & -step, segments - step);
            int32_t top = dio_min_int(row & -step, segments - step);
            const float *near = first + (size_t)top * side + left;
            const float *far = near + (size_t)step * side;
            float u = (float)(column - left) / (float)step;
            float v = (float)(row - top) / (float)step;
            float drawn = u > v ? near[0] + u * (near[step] - near[0]) + v * (far[step] - near[step])
                                : near[0] + v * (far[0] - near[0]) + u * (far[step] - far[0]);
            float miss = fabsf(drawn - first[(size_t)row * side + (size_t)column]);
            error = miss > error ? miss : error;
        }
    return error;
}

static void sample_heights(const DioLandTree *tree, DioChunk *chunk) {
    DioRelief relief = dio_relief_of(&tree->land->field, 1);
    relief.base = 0;
    size_t side = dio_chunk_side(tree);
    DioVec3 corner = chunk->bounds.min;
    double step = (chunk->bounds.max.x - corner.x) / tree->segments;
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (int32_t row = 0; row <= tree->segments; row++)
        for (int32_t column = 0; column <= tree->segments; column++) {
            float *height = chunk->heights + (size_t)(row + 1) * side + column + 1;
            DioVec2 at = {corner.x + column * step, corner.z + row * step};
            *height = (float)dio_relief_ground(&relief, at.x, at.y);
            low = dio_min(*height, low);
            high = dio_max(*height, high);
            if (row % 2 == 0 || column % 2 == 0) continue; /* a quarter of the squares tell how rough it is */
            double middle = dio_relief_ground(&relief, at.x - step / 2, at.y - step / 2);
            chunk->errors[0] = dio_max(fabs(middle - (*height + *(height - side - 1)) / 2), chunk->errors[0]);
        }
    chunk->bounds.min.y = tree->land->field.origin.y + low;
    chunk->bounds.max.y = tree->land->field.origin.y + high;
}

/* A neighbour's edge joins points of the ground on or near this one's, so it cannot pass under a skirt that
 * hangs well below the whole chunk. The land's own edge has none. */
static void hang_skirt(const DioLandTree *tree, DioChunk *chunk, Square square) {
    const DioLand *land = tree->land;
    size_t side = dio_chunk_side(tree);
    double size = chunk->bounds.max.x - chunk->bounds.min.x;
    double depth = dio_max(land->skirt_depth, size / 16 + (chunk->bounds.max.y - chunk->bounds.min.y) / 2);
    float foot = (float)(chunk->bounds.min.y - land->field.origin.y - depth);
    chunk->skirt_lean = dio_clamp(land->skirt_width * size, 0, depth / 16);
    uint32_t last = (1U << square.level) - 1;
    float *heights = chunk->heights;
    for (size_t i = 1; i < side - 1; i++) {
        heights[i * side] = square.column ? foot : heights[i * side + 1];
        heights[i * side + side - 1] = square.column < last ? foot : heights[i * side + side - 2];
    }
    for (size_t i = 0; i < side; i++) {
        heights[i] = square.row ? foot : heights[side + i];
        heights[(side - 1) * side + i] = square.row < last ? foot : heights[(side - 2) * side + i];
    }
}

static DioChunk *chunk_of(DioLandTree *tree, Square square) {
    uint64_t id = (uint64_t)square.level << 56 | (uint64_t)square.row << 28 | square.column;
    DioChunk *chunk = dio_id_claim(&tree->chunks, id, chunk_bytes(tree));
    if (!chunk || chunk->is_made) return chunk;
    chunk->is_made = true;
    chunk->bounds = bounds_of(&tree->land->field, square);
    sample_heights(tree, chunk);
    hang_skirt(tree, chunk, square);
    size_t side = dio_chunk_side(tree);
    for (int32_t grade = 1; 1 << grade <= tree->segments; grade++)
        chunk->errors[grade] = grade_error(chunk->heights + side + 1, side, tree->segments, 1 << grade);
    return chunk;
}

static bool splits(const DioLandTree *tree, const DioChunk *chunk, int32_t level, const DioView *view,
                   const DioQuality *quality) {
    const DioLand *land = tree->land;
    double size = chunk->bounds.max.x - chunk->bounds.min.x;
    double step = size / tree->segments;
    double distance = dio_distance_to_box(view->eye, chunk->bounds);
    double pixel = dio_view_pixel(view, distance);
    double patience = chunk->was_split && !quality->is_still ? dio_clamp(land->lod_hysteresis, 1, 2) : 1;
    bool is_near = view->is_map || distance < size * dio_min(land->lod_distance_ratio, MOST_RATIO) * patience;
    if (!is_near || step < 2 * pixel || level + 1 >= tree->levels + SPARE_LEVELS) return false;
    bool skips_samples = step * dio_max(land->field.columns, land->field.rows) > 1.01 * land->field.size;
    bool is_for_show = land->wireframe || land->shows_chunk_borders;
    if ((skips_samples || is_for_show) && level + 1 < tree->levels) return true;
    return !is_for_show && chunk->errors[0] * patience > quality->land_error * pixel;
}

static bool choose_in(DioLandTree *tree, Square square, const DioView *view, const DioQuality *quality) {
    if (!dio_view_touches(view, bounds_of(&tree->land->field, square))) return true;
    DioChunk *chunk = chunk_of(tree, square);
    if (!chunk) return false;
    bool is_split = splits(tree, chunk, square.level, view, quality);
    if (!view->is_shadow) chunk->was_split = is_split;
    for (uint32_t i = 0; is_split && i < 4; i++)
        if (!choose_in(tree, (Square){square.level + 1, 2 * square.column + i % 2, 2 * square.row + i / 2},
                       view, quality))
            return false;
    if (is_split || !dio_view_touches(view, chunk->bounds)) return true;
    DioChunkChoice choice = {chunk, 0, dio_distance_to_box(view->eye, chunk->bounds)};
    double allowed =
        quality->land_error * dio_view_pixel(view, choice.distance) * (choice.distance > view->range ? 3 : 1);
    while (!tree->land->wireframe && 2 << choice.grade <= tree->segments &&
           chunk->errors[choice.grade + 1] <= allowed)
        choice.grade++;
    return DIO_APPEND(tree->chosen, choice);
}

static int nearest_first(const void *first, const void *second) {
    const DioChunkChoice *a = first;
    const DioChunkChoice *b = second;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return (a->chunk->record.id > b->chunk->record.id) - (a->chunk->record.id < b->chunk->record.id);
}

bool dio_land_choose(DioLandTree *tree, const DioView *view, const DioQuality *quality) {
    tree->chosen.count = 0;
    if (!choose_in(tree, (Square){0}, view, quality)) return false;
    if (tree->chosen.count)
        qsort(tree->chosen.items, tree->chosen.count, sizeof *tree->chosen.items, nearest_first);
    return true;
}

void dio_land_tidy(DioLandTree *tree, DioRecordVisitor *release) {
    if (tree->chunks.count > CACHE_CHUNKS || tree->chunks.count * chunk_bytes(tree) > CACHE_BYTES)
        dio_id_sweep(&tree->chunks, release);
    tree->chunks.now++;
}

void dio_land_release(DioLandTree *tree, DioRecordVisitor *release) {
    dio_id_release(&tree->chunks, release);
    free(tree->chosen.items);
}

/* The row or column of `heights` that a grade's nth line is, where the first and last are the skirt's. */
static size_t line_of(const DioLandTree *tree, int32_t grade, int32_t n) {
    return n ? (size_t)dio_min_int(1 + ((n - 1) << grade), tree->segments + 2) : 0;
}

DioChunkIndices dio_chunk_indices(const DioLandTree *tree, int32_t grade, uint16_t *indices) {
    DioChunkIndices made = {0};
    int32_t last = (tree->segments >> grade) + 1;
    for (int skirt = 0; skirt < 2; skirt++) {
        made.surface_count = made.count;
        for (int32_t row = 0; row <= last; row++)
            for (int32_t column = 0; column <= last; column++) {
                if ((row % last == 0 || column % last == 0) != skirt) continue;
                static const int32_t corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
                for (int i = 0; i < 6; i++)
                    indices[made.count++] =
                        (uint16_t)(line_of(tree, grade, row + corners[i][1]) * dio_chunk_side(tree) +
                                   line_of(tree, grade, column + corners[i][0]));
            }
    }
    return made;
}
