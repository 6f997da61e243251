/* Draws the lit patches into a lightmap for each surface that has any. */
#include "kinds/sector/light/bake.h"

#include "base/pool.h"
#include "kinds/sector/light/coverage.h"

#include <stdlib.h>
#include <string.h>

/* A large level gets fewer samples to a unit, so that loading stays quick and the maps stay in cache. */
static const double FINEST_DENSITY = 32;
static const double SAMPLE_BUDGET = 2e6;
enum { LONGEST_SIDE = 1024 };
static const float LEAST_SHARE = 0.05F; /* a cell with less of the surface than this copies a neighbour */

typedef struct Surface {
    const DioSector *sector;
    const DioWall *wall; /* or else */
    const DioFlat *flat;
    const DioLightmap **owner;
    DioBox extent;
    const DioPatch *patches, *patches_end;
    DioLightmap *map;
    uint8_t *pairs;
} Surface;

typedef struct Scratch {
    float *changes, *light;
    float shares[LONGEST_SIDE];
} Scratch;

typedef struct Baker {
    DioLevel *level;
    DioPatches patches;
    DIO_LIST(Surface) surfaces;
    Scratch *scratch; /* for each thread */
} Baker;

static DioVec2 in_cells(const DioLightmap *map, DioVec2 point) {
    return (DioVec2){(point.x - map->origin.x) * map->density.x, (point.y - map->origin.y) * map->density.y};
}

static DioBox add_quad(const DioCoverage *coverage, const DioLightmap *map, const DioVec2 corners[4]) {
    DioBox box = DIO_EMPTY_BOX;
    for (int i = 0; i < 4; i++) {
        dio_coverage_add_edge(coverage, in_cells(map, corners[i]), in_cells(map, corners[(i + 1) % 4]));
        box = dio_box_with(box, in_cells(map, corners[i]));
    }
    return box;
}

static void wall_corners(const Surface *surface, DioVec2 corners[4]) {
    for (int i = 0; i < 4; i++) {
        bool at_end = i == 1 || i == 2;
        const DioFlat *flat = i < 2 ? &surface->sector->ceiling : &surface->sector->floor;
        corners[i] = (DioVec2){at_end ? surface->wall->length : 0,
                               dio_flat_height(flat, at_end ? surface->wall->b : surface->wall->a)};
    }
}

/* From the light to the centre of a cell, as three offsets that change steadily along a row. */
static void offsets_to_cell(const Surface *surface, DioSpot light, int32_t x, int32_t y, float offsets[3]) {
    const DioLightmap *map = surface->map;
    DioVec2 point = {map->origin.x + (x + 0.5) / map->density.x, map->origin.y + (y + 0.5) / map->density.y};
    DioVec2 at = surface->wall ? dio_along(surface->wall->a, surface->wall->direction, point.x) : point;
    offsets[0] = (float)(at.x - light.at.x);
    offsets[1] = (float)(at.y - light.at.y);
    offsets[2] = (float)((surface->wall ? point.y : dio_flat_height(surface->flat, at)) - light.z);
}

static void add_light(const Surface *surface, const DioLight *light, const DioCoverage *coverage, DioBox box,
                      Scratch *scratch) {
    int32_t width = coverage->width;
    int32_t x0 = dio_ceil_within(box.min.x - 1.5, 0, width);
    int32_t x1 = dio_ceil_within(box.max.x + 0.5, 0, width);
    int32_t y1 = dio_ceil_within(box.max.y + 0.5, 0, coverage->height);
    float falloff = (float)light->falloff;
    for (int32_t y = dio_ceil_within(box.min.y - 1.5, 0, coverage->height); y < y1; y++) {
        float first[3];
        float step[3];
        offsets_to_cell(surface, light->spot, 0, y, first);
        offsets_to_cell(surface, light->spot, width, y, step);
        for (int i = 0; i < 3; i++) step[i] = (step[i] - first[i]) / (float)width;
        dio_coverage_take_row(coverage, y, x0, x1, scratch->shares);
        float *row = scratch->light + (ptrdiff_t)y * width;
#pragma omp simd
        for (int32_t x = x0; x < x1; x++) {
            float a = first[0] + step[0] * (float)x;
            float b = first[1] + step[1] * (float)x;
            float c = first[2] + step[2] * (float)x;
            row[x] += scratch->shares[x] / (1 + falloff * sqrtf(a * a + b * b + c * c));
        }
    }
}

/* Gives each gap, marked by a negative value, the nearest value along a row or a column. */
static void fill_gaps(float *line, int32_t count, ptrdiff_t stride) {
    for (int32_t start = 0; start < count; start++) {
        int32_t end = start;
        while (end < count && line[end * stride] < 0) end++;
        if (end - start == count) return;
        for (int32_t i = start; i < end; i++)
            line[i * stride] =
                line[(end == count || (start > 0 && i - start < end - i) ? start - 1 : end) * stride];
        start = end;
    }
}

/* Light was summed over the part of each cell that is surface; this makes it a mean. */
static void divide_by_surface(const DioLevel *level, const Surface *surface, const DioCoverage *coverage,
                              Scratch *scratch) {
    if (surface->wall) {
        DioVec2 corners[4];
        wall_corners(surface, corners);
        add_quad(coverage, surface->map, corners);
    } else {
        for (const DioWall *wall = dio_walls_begin(level, surface->sector);
             wall < dio_walls_end(level, surface->sector); wall++)
            dio_coverage_add_edge(coverage, in_cells(surface->map, wall->a), in_cells(surface->map, wall->b));
    }
    bool empty_row = false;
    for (int32_t y = 0; y < coverage->height; y++) {
        float *row = scratch->light + (ptrdiff_t)y * coverage->width;
        dio_coverage_take_row(coverage, y, 0, coverage->width, scratch->shares);
        for (int32_t x = 0; x < coverage->width; x++)
            row[x] = scratch->shares[x] < LEAST_SHARE ? -1 : row[x] / scratch->shares[x];
        fill_gaps(row, coverage->width, 1);
        empty_row |= row[0] < 0;
    }
    for (int32_t x = 0; empty_row && x < coverage->width; x++)
        fill_gaps(scratch->light + x, coverage->height, coverage->width);
}

static void store_pairs(const Surface *surface, const float *light) {
    ptrdiff_t width = surface->map->width;
    ptrdiff_t pitch = 2 * (width + 1);
    double ambient =
        dio_max(surface->sector->light - (surface->wall ? surface->wall->shade : surface->flat->shade), 0);
    for (int32_t y = 0; y < surface->map->height; y++) {
        uint8_t *row = surface->pairs + y * pitch;
        for (ptrdiff_t x = 0; x < width; x++) {
            row[2 * x] = (uint8_t)(dio_min(ambient + dio_max(light[y * width + x], 0), 1) * 255 + 0.5);
            if (y > 0) row[2 * x + 1 - pitch] = row[2 * x];
        }
    }
}

static void bake_surface(void *context, size_t task, uint32_t thread) {
    const Baker *baker = context;
    const Surface *surface = &baker->surfaces.items[task];
    Scratch *scratch = &baker->scratch[thread];
    DioCoverage coverage = {scratch->changes, surface->map->width, surface->map->height};
    memset(scratch->light, 0, (size_t)coverage.width * (size_t)coverage.height * sizeof(float));
    for (const DioPatch *patch = surface->patches; patch < surface->patches_end;) {
        int32_t light = patch->light;
        DioBox box = DIO_EMPTY_BOX;
        for (; patch < surface->patches_end && patch->light == light; patch++)
            box = dio_box_union(box, add_quad(&coverage, surface->map, patch->corners));
        add_light(surface, &baker->level->lights[light], &coverage, box, scratch);
    }
    divide_by_surface(baker->level, surface, &coverage, scratch);
    store_pairs(surface, scratch->light);
}

static Surface describe_surface(DioLevel *level, int32_t number) {
    if (number >= level->wall_count) {
        DioSector *sector = &level->sectors[(number - level->wall_count) / 2];
        DioFlat *flat = (number - level->wall_count) % 2 ? &sector->ceiling : &sector->floor;
        return (Surface){sector, .flat = flat, .owner = &flat->lightmap, .extent = sector->box};
    }
    DioWall *wall = &level->walls[number];
    Surface surface = {&level->sectors[wall->sector], wall, .owner = &wall->lightmap,
                       .extent = DIO_EMPTY_BOX};
    DioVec2 corners[4];
    wall_corners(&surface, corners);
    for (int i = 0; i < 4; i++) surface.extent = dio_box_with(surface.extent, corners[i]);
    return surface;
}

/* A counting sort: it keeps each surface's patches in order of light on every system. */
static bool group_by_surface(Baker *baker, DioArena *scratch) {
    int32_t count = baker->level->wall_count + 2 * baker->level->sector_count;
    size_t *ends = DIO_NEW(scratch, size_t, count + 1);
    DioPatch *sorted = DIO_NEW(scratch, DioPatch, baker->patches.count);
    if (!ends || !sorted) return false;
    for (size_t i = 0; i < baker->patches.count; i++) ends[baker->patches.items[i].surface + 1]++;
    for (int32_t i = 0; i < count; i++) ends[i + 1] += ends[i];
    for (size_t i = 0; i < baker->patches.count; i++)
        sorted[ends[baker->patches.items[i].surface]++] = baker->patches.items[i];
    for (size_t first = 0; first < baker->patches.count; first = ends[sorted[first].surface]) {
        Surface surface = describe_surface(baker->level, sorted[first].surface);
        surface.patches = sorted + first;
        surface.patches_end = sorted + ends[sorted[first].surface];
        DioVec2 size = dio_sub(surface.extent.max, surface.extent.min);
        if (size.x > 1e-6 && size.y > 1e-6 && !DIO_APPEND(baker->surfaces, surface)) return false;
    }
    return true;
}

/* Returns the floats of scratch memory that the largest map needs, or 0 when out of memory. */
static size_t allocate_maps(Baker *baker, DioArena *arena) {
    double area = 0;
    for (size_t i = 0; i < baker->surfaces.count; i++) {
        DioVec2 size = dio_sub(baker->surfaces.items[i].extent.max, baker->surfaces.items[i].extent.min);
        area += size.x * size.y;
    }
    double density = dio_min(FINEST_DENSITY, sqrt(SAMPLE_BUDGET / area));
    size_t largest = 1;
    for (size_t i = 0; i < baker->surfaces.count; i++) {
        Surface *surface = &baker->surfaces.items[i];
        DioVec2 size = dio_sub(surface->extent.max, surface->extent.min);
        int32_t width = dio_ceil_within(size.x * density, 2, LONGEST_SIDE);
        int32_t height = dio_ceil_within(size.y * density, 2, LONGEST_SIDE);
        surface->map = DIO_NEW(arena, DioLightmap, 1);
        surface->pairs = DIO_NEW(arena, uint8_t, 2 * (width + 1) * height);
        if (!surface->map || !surface->pairs) return 0;
        *surface->map = (DioLightmap){
            surface->pairs, width, height, surface->extent.min, {width / size.x, height / size.y}};
        *surface->owner = surface->map;
        size_t floats = (size_t)(width + 2) * (size_t)height;
        if (floats > largest) largest = floats;
    }
    return largest;
}

static bool bake_surfaces(Baker *baker, DioPool *pool, size_t largest, DioArena *scratch) {
    baker->scratch = DIO_NEW(scratch, Scratch, dio_pool_thread_count(pool));
    for (uint32_t i = 0; baker->scratch && i < dio_pool_thread_count(pool); i++) {
        baker->scratch[i].changes = DIO_NEW(scratch, float, largest);
        baker->scratch[i].light = DIO_NEW(scratch, float, largest);
    }
    if (!scratch->failed) dio_pool_run(pool, baker->surfaces.count, bake_surface, baker);
    return !scratch->failed;
}

static void open_movers(DioLevel *level, bool open) {
    for (int32_t i = 0; i < level->mover_count; i++) {
        DioSector *sector = &level->sectors[level->movers[i].sector];
        sector->floor.z = open ? dio_flat_travel(level, sector, &sector->floor).low : sector->floor.rest;
        sector->ceiling.z =
            open ? dio_flat_travel(level, sector, &sector->ceiling).high : sector->ceiling.rest;
    }
}

bool dio_bake_light(DioLevel *level, DioArena *arena, uint32_t thread_count) {
    if (level->light_count == 0) return true;
    Baker baker = {.level = level};
    DioArena scratch = {0};
    DioPool *pool = dio_pool_create(thread_count);
    open_movers(level, true);
    bool found = pool && dio_find_patches(level, &baker.patches) && group_by_surface(&baker, &scratch);
    size_t largest = found ? allocate_maps(&baker, arena) : 0;
    bool baked = largest && bake_surfaces(&baker, pool, largest, &scratch);
    open_movers(level, false);
    dio_pool_destroy(pool);
    dio_arena_release(&scratch);
    free(baker.patches.items);
    free(baker.surfaces.items);
    return baked;
}
