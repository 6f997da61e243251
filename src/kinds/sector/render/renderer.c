/* Sets up a frame and shares its tiles among the threads. */
#include "kinds/sector/render/renderer.h"

#include "kinds/sector/render/tile.h"

#include <stdlib.h>
#include <string.h>

/* Round numbers in a camera would put pixels' centres exactly on corners and texel edges. */
static const double OFF_ROUND = 1.234567e-7;
enum { SMALL_FRAME_ROWS = 600 };

typedef struct Painter {
    DioTile tile;
    alignas(64) float nearness[DIO_TILE_WIDTH * DIO_TILE_HEIGHT];
    size_t last_task;
    uint64_t frame; /* the one its beams are aimed at */
} Painter;

typedef struct Cache {
    DioScene scene;
    DioImage image;
    uint64_t frame;
    DioBearing *bearings;
    double bearings_focal;
    uint32_t painter_count;
    Painter *painters[]; /* allocated apart, so that no two threads share a cache line */
} Cache;

static const DioPaint *const paint_of[DIO_SIMD_COUNT] = {
    [DIO_SIMD_SCALAR] = &dio_paint_scalar,
#ifdef DIO_HAS_AVX2
    [DIO_SIMD_AVX2] = &dio_paint_vector,
#endif
#ifdef DIO_HAS_NEON
    [DIO_SIMD_NEON] = &dio_paint_vector,
#endif
};

static size_t tiles_across(const DioImage *image) {
    return (image->width + DIO_TILE_WIDTH - 1) / DIO_TILE_WIDTH;
}

void dio_sector_release_cache(void *memory) {
    Cache *cache = memory;
    for (uint32_t i = 0; i < cache->painter_count; i++) {
        DioTile *tile = &cache->painters[i]->tile;
        dio_beams_release(&tile->beams);
        dio_overlay_release(tile);
        free(cache->painters[i]);
    }
    free(cache->bearings);
    free(cache);
}

static bool add_painter(Cache *cache) {
    Painter *painter = dio_alloc_pages(sizeof *painter);
    if (!painter) return false;
    memset(painter, 0, sizeof *painter);
    cache->painters[cache->painter_count++] = painter;
    DioTile *tile = &painter->tile;
    for (size_t i = 0; i < DIO_COUNT(tile->pending); i++) dio_cover_reset(&tile->pending[i].cover);
    dio_cover_reset(&tile->spare_cover);
    tile->target = (DioTarget){.stride = (ptrdiff_t)(cache->image.stride / 4), .nearness = painter->nearness};
    return true;
}

static Cache *create_cache(const DioDraw *draw) {
    uint32_t threads = dio_pool_thread_count(draw->pool);
    Cache *cache = calloc(1, sizeof *cache + threads * sizeof(Painter *));
    if (!cache) return NULL;
    cache->image = *draw->frame;
    cache->bearings = calloc(tiles_across(draw->frame) * DIO_TILE_WIDTH, sizeof *cache->bearings);
    bool complete = cache->bearings != NULL;
    while (complete && cache->painter_count < threads) complete = add_painter(cache);
    if (complete) return cache;
    dio_sector_release_cache(cache);
    return NULL;
}

static bool take_hit(void *context, const DioHit *hit, const DioWindow *window) {
    DioTile *tile = context;
    DioHit shown = dio_surface_shown(&tile->scene, hit);
    if (shown.part <= DIO_PART_NOTHING) dio_surfaces_add(tile, &shown, window);
    dio_overlay_note(tile, &shown, window);
    return true;
}

static ptrdiff_t first_pixel(const DioImage *image, size_t task) {
    return (ptrdiff_t)(task / tiles_across(image) * DIO_TILE_HEIGHT * (image->stride / 4) +
                       task % tiles_across(image) * DIO_TILE_WIDTH);
}

static void draw_tile(void *context, size_t task, uint32_t thread) {
    Cache *cache = context;
    Painter *painter = cache->painters[thread];
    DioTile *tile = &painter->tile;
    if (painter->frame != cache->frame) dio_beams_aim(&tile->beams, cache->scene.level, &cache->scene.view);
    painter->frame = cache->frame;
    int32_t top = (int32_t)(task / tiles_across(&cache->image)) * DIO_TILE_HEIGHT;
    tile->left = (int32_t)(task % tiles_across(&cache->image)) * DIO_TILE_WIDTH;
    tile->width = dio_min_int(DIO_TILE_WIDTH, cache->scene.view.columns - tile->left);
    tile->target.height = dio_min_int(DIO_TILE_HEIGHT, (int32_t)cache->image.height - top);
    tile->target.pixels = (uint32_t *)(void *)cache->image.pixels + first_pixel(&cache->image, task);
    size_t next = task + 1 == painter->last_task && task > 0 ? task - 1 : task + 1;
    tile->target.ahead = first_pixel(&cache->image, next) - first_pixel(&cache->image, task);
    painter->last_task = task;
    tile->scene = cache->scene;
    tile->beams.view.horizon = tile->scene.view.horizon -= top;
    DioWindow window = {tile->left, tile->left + tile->width, {-0.5, 0}, {tile->target.height - 0.5, 0}};
    dio_overlay_begin(tile);
    dio_beams_trace(&tile->beams, window, take_hit, tile);
    dio_surfaces_finish(tile);
    dio_overlay_paint(tile);
}

DioView dio_view_through(const DioLevel *level, const DioSectorLens *lens, const DioImage *image) {
    DioView view = {.eye = dio_spot_settle(level, lens->eye),
                    .forward = dio_heading(lens->yaw + OFF_ROUND),
                    .columns = (int32_t)image->width};
    view.focal_x = image->width / 2.0 / tan(lens->fov / 2);
    view.focal_y = view.focal_x * lens->pixel_aspect;
    view.centre_x = image->width / 2.0 - 0.5;
    view.horizon = image->height / 2.0 - 0.5 + view.focal_y * tan(lens->pitch + OFF_ROUND);
    return view;
}

static void update_bearings(Cache *cache) {
    const DioView *view = &cache->scene.view;
    if (cache->bearings_focal == view->focal_x) return;
    cache->bearings_focal = view->focal_x;
    for (size_t x = 0; x < tiles_across(&cache->image) * DIO_TILE_WIDTH; x++) {
        double angle = atan(((double)x - view->centre_x) / view->focal_x);
        cache->bearings[x] = (DioBearing){angle / (2 * DIO_PI), cos(angle), 1 / cos(angle)};
    }
}

bool dio_sector_draw(const DioLevel *level, const DioSectorLens *lens, const DioDraw *draw) {
    if (!*draw->cache) *draw->cache = create_cache(draw);
    Cache *cache = *draw->cache;
    if (!cache) return false;
    for (uint32_t i = 0; i < cache->painter_count; i++) {
        DioTile *tile = &cache->painters[i]->tile;
        if (!dio_beams_reserve(&tile->beams, level) || !dio_overlay_reserve(tile, level)) return false;
    }
    cache->frame++;
    cache->scene = (DioScene){level, dio_view_through(level, lens, draw->frame), paint_of[draw->simd],
                              cache->bearings, draw->frame->height < SMALL_FRAME_ROWS};
    update_bearings(cache);
    dio_pool_run(draw->pool,
                 tiles_across(draw->frame) * ((draw->frame->height + DIO_TILE_HEIGHT - 1) / DIO_TILE_HEIGHT),
                 draw_tile, cache);
    return true;
}
