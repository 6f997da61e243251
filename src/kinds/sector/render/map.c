/* The overhead map: the highest floor at each point, with the walls drawn over it. */
#include "kinds/sector/render/renderer.h"

#include "kinds/sector/render/paint_shared.h"

enum { TILE = 64 };
static const double UNITS_SHOWN = 36; /* across the shorter side, around a camera */
static const uint32_t BACKGROUND = 0xFF1C1612, SOLID = 0xFFF0F4F4, STEP = 0xFF202020, MOVER = 0xFF40C8FF,
                      THING = 0xFF70E070, PLAYER = 0xFF3048FF, SPOT = 0xFFFFD050, EXIT = 0xFFFF60E8;

typedef struct Map {
    const DioLevel *level;
    const DioImage *frame;
    DioSectorLens player;
    DioVec2 origin; /* the place of pixel (0, 0) */
    double scale;   /* pixels to a unit */
    double cut;     /* floors above this height are left out */
    double pen;     /* half the width of a line, in pixels */
} Map;

/* A piece of the picture, small enough to keep its heights on the stack. */
typedef struct Tile {
    const Map *map;
    int32_t x0, y0, x1, y1;
    float height[TILE][TILE];
} Tile;

static uint32_t *pixel_at(const Tile *tile, int32_t x, int32_t y) {
    return (uint32_t *)(void *)(tile->map->frame->pixels + (size_t)y * tile->map->frame->stride) + x;
}

static DioVec2 to_pixels(const Map *map, DioVec2 at) {
    return dio_scale(dio_sub(at, map->origin), map->scale);
}

static int32_t wrapped(double repeats, int32_t size) {
    return dio_min_int((int32_t)((repeats - floor(repeats)) * size), size - 1);
}

static uint32_t floor_color(const Map *map, const DioSector *sector, DioVec2 at) {
    const DioMaterial *material = &sector->floor.material;
    const DioLightmap *lightmap = sector->floor.lightmap;
    double light = sector->light;
    if (lightmap) {
        int32_t x =
            dio_ceil_within((at.x - lightmap->origin.x) * lightmap->density.x - 1, 0, lightmap->width - 1);
        int32_t y =
            dio_ceil_within((at.y - lightmap->origin.y) * lightmap->density.y - 1, 0, lightmap->height - 1);
        light = lightmap->pairs[(ptrdiff_t)2 * (y * (lightmap->width + 1) + x)] / 255.0;
    }
    const DioTexture *texture = material->texture;
    const DioLook look = {.texture = *texture,
                          .blur = (float)(fabs(material->scale.x) * texture->width / map->scale)};
    int32_t mip = dio_mip_at(&look, 1);
    DioVec2 place = dio_flat_place(&sector->floor, at);
    int32_t u = wrapped(place.x, dio_mip_size(texture->width, mip));
    int32_t v = wrapped(place.y, dio_mip_size(texture->height, mip));
    uint32_t texel = dio_texel(texture, dio_mip_first_column(texture->width, mip) + u, v);
    return dio_dim(texel, (int32_t)((0.35 + 0.65 * light) * DIO_FULL_GAIN)) | DIO_OPAQUE;
}

static void fill_floor(Tile *tile, const DioSector *sector) {
    const Map *map = tile->map;
    if (sector->floor.beyond || sector->floor.material.sky || sector->floor.z > map->cut) return;
    int32_t end = dio_ceil_within(to_pixels(map, sector->box.max).y, tile->y0, tile->y1);
    for (int32_t y = dio_ceil_within(to_pixels(map, sector->box.min).y, tile->y0, tile->y1); y < end; y++) {
        double row = map->origin.y + y / map->scale;
        uint64_t inside = 0; /* a bit for each column; every wall crossed flips those to its right */
        for (const DioWall *wall = dio_walls_begin(map->level, sector);
             wall < dio_walls_end(map->level, sector); wall++) {
            if ((wall->a.y <= row) == (wall->b.y <= row)) continue;
            DioVec2 crossing = dio_along(wall->a, wall->direction, (row - wall->a.y) / wall->direction.y);
            int32_t column = dio_ceil_within(to_pixels(map, crossing).x - tile->x0, 0, TILE);
            if (column < TILE) inside ^= UINT64_MAX << column;
        }
        for (int32_t x = tile->x0; x < tile->x1 && inside; x++, inside >>= 1) {
            DioVec2 at = {map->origin.x + x / map->scale, row};
            float z = (float)dio_flat_height(&sector->floor, at);
            float *highest = &tile->height[y - tile->y0][x - tile->x0];
            if (!(inside & 1) || z <= *highest) continue;
            *highest = z;
            *pixel_at(tile, x, y) = floor_color(map, sector, at);
        }
    }
}

/* A line with round ends, between points in pixels. It is faint where a floor above `top` hides it. */
static void stroke(const Tile *tile, DioVec2 from, DioVec2 to, double radius, uint32_t color, double top) {
    DioBox box = dio_box_grown(dio_box_with((DioBox){from, from}, to), radius + 1);
    DioVec2 run = dio_sub(to, from);
    double inverse = 1 / dio_max(dio_dot(run, run), 1e-9);
    int32_t x0 = dio_ceil_within(box.min.x, tile->x0, tile->x1);
    int32_t x1 = dio_ceil_within(box.max.x, tile->x0, tile->x1);
    int32_t y1 = dio_ceil_within(box.max.y, tile->y0, tile->y1);
    for (int32_t y = dio_ceil_within(box.min.y, tile->y0, tile->y1); y < y1; y++)
        for (int32_t x = x0; x < x1; x++) {
            DioVec2 offset = dio_sub((DioVec2){x, y}, from);
            double distance =
                dio_length(dio_along(offset, run, -dio_clamp(dio_dot(offset, run) * inverse, 0, 1)));
            double share = dio_min(radius + 0.5 - distance, 1) *
                           (tile->height[y - tile->y0][x - tile->x0] > top ? 0.3 : 1);
            if (share <= 0) continue;
            int32_t gain = (int32_t)(share * (DIO_FULL_GAIN - 256));
            uint32_t *pixel = pixel_at(tile, x, y);
            /* The two gains add up to a little under full, so no channel can carry into the next. */
            *pixel = (dio_dim(color, gain) + dio_dim(*pixel, DIO_FULL_GAIN - 256 - gain)) | DIO_OPAQUE;
        }
}

static void stroke_walls(const Tile *tile, const DioSector *sector, bool solid_ones) {
    const Map *map = tile->map;
    if (sector->floor.z > map->cut) return;
    for (const DioWall *wall = dio_walls_begin(map->level, sector); wall < dio_walls_end(map->level, sector);
         wall++) {
        const DioSector *next =
            wall->bands->next == DIO_NONE ? NULL : &map->level->sectors[wall->bands->next];
        bool solid = !next || (wall->bands->blocks && wall->bands->rail == 0) ||
                     (next->floor.z > map->cut && wall->band_count == 1);
        bool moves = sector->mover != DIO_NONE;
        bool step = solid || wall->band_count > 1 || next->floor.z != sector->floor.z || next->floor.sloped;
        if ((solid || moves) != solid_ones || !(step || moves)) continue;
        stroke(tile, to_pixels(map, wall->a), to_pixels(map, wall->b), map->pen * (solid_ones ? 1 : 0.6),
               moves   ? MOVER
               : solid ? SOLID
                       : STEP,
               sector->ceiling.z);
    }
}

static void mark_things(const Tile *tile, const DioSector *sector) {
    for (int32_t i = 0; i < sector->thing_count && sector->floor.z <= tile->map->cut; i++) {
        DioSpot spot = tile->map->level->things[sector->things[i]].spot;
        DioVec2 at = to_pixels(tile->map, spot.at);
        if (&tile->map->level->sectors[spot.sector] == sector)
            stroke(tile, at, at, tile->map->pen * 2.5, THING, sector->ceiling.z);
    }
}

/* A square as large as it is, and a line the way that it faces. */
static void mark_spots(const Tile *tile) {
    const Map *map = tile->map;
    for (const DioNamedSpot *spot = map->level->spots; spot < map->level->spots + map->level->spot_count;
         spot++) {
        const DioSector *sector = &map->level->sectors[spot->sector];
        if (sector->floor.z > map->cut) continue;
        uint32_t color = spot->leads_to ? EXIT : SPOT;
        DioVec2 at = to_pixels(map, spot->at);
        double half = dio_max(spot->radius * map->scale, 4 * map->pen);
        DioVec2 corner = {half, half};
        for (int side = 0; side < 4; side++, corner = dio_right_of(corner))
            stroke(tile, dio_add(at, corner), dio_add(at, dio_right_of(corner)), map->pen, color,
                   sector->ceiling.z);
        stroke(tile, at, dio_along(at, dio_heading(dio_radians(spot->degrees)), 1.5 * half), map->pen, color,
               sector->ceiling.z);
    }
}

static void mark_player(const Tile *tile) {
    const Map *map = tile->map;
    DioVec2 at = to_pixels(map, map->player.eye.at);
    DioVec2 tip = dio_along(at, dio_heading(map->player.yaw), 9 * map->pen);
    for (int pass = 0; pass < 2; pass++)
        for (int side = -1; side <= 1; side += 2)
            stroke(tile, tip, dio_along(at, dio_heading(map->player.yaw + side * 2.4), 8 * map->pen),
                   map->pen * (pass ? 1.8 : 3), pass ? PLAYER : SOLID, HUGE_VAL);
}

static size_t tiles_across(uint32_t pixels) {
    return (pixels + TILE - 1) / TILE;
}

static void draw_tile(void *context, size_t task, uint32_t thread) {
    (void)thread;
    const Map *map = context;
    Tile tile = {.map = map,
                 .x0 = (int32_t)(task % tiles_across(map->frame->width)) * TILE,
                 .y0 = (int32_t)(task / tiles_across(map->frame->width)) * TILE};
    tile.x1 = dio_min_int(tile.x0 + TILE, (int32_t)map->frame->width);
    tile.y1 = dio_min_int(tile.y0 + TILE, (int32_t)map->frame->height);
    for (int32_t y = tile.y0; y < tile.y1; y++)
        for (int32_t x = tile.x0; x < tile.x1; x++) {
            *pixel_at(&tile, x, y) = BACKGROUND;
            tile.height[y - tile.y0][x - tile.x0] = -HUGE_VALF;
        }
    DioBox box = {dio_along(map->origin, (DioVec2){tile.x0, tile.y0}, 1 / map->scale),
                  dio_along(map->origin, (DioVec2){tile.x1, tile.y1}, 1 / map->scale)};
    for (int layer = 0; layer < 4; layer++) {
        DioBoxQuery query = {.tree = &map->level->sector_tree,
                             .box = dio_box_grown(box, (3 * map->pen + 1) / map->scale)};
        for (int32_t i = 0; dio_box_query_next(&query, &i);) {
            const DioSector *sector = &map->level->sectors[i];
            if (layer == 0) fill_floor(&tile, sector);
            if (layer == 1 || layer == 2) stroke_walls(&tile, sector, layer == 2);
            if (layer == 3) mark_things(&tile, sector);
        }
    }
    mark_spots(&tile);
    mark_player(&tile);
}

bool dio_sector_draw_map(const DioLevel *level, const DioSectorLens *lens, const DioDraw *draw) {
    DioVec2 size = {draw->frame->width, draw->frame->height};
    double shorter = dio_min(size.x, size.y);
    Map map = {level,
               draw->frame,
               {level->start, level->start_yaw},
               .cut = HUGE_VAL,
               .pen = dio_max(shorter / 720, 0.6)};
    DioVec2 centre;
    if (lens) {
        map.player = *lens;
        map.scale = shorter / UNITS_SHOWN;
        map.cut = lens->eye.z;
        centre = lens->eye.at;
    } else {
        DioBox all = DIO_EMPTY_BOX;
        for (int32_t i = 0; i < level->sector_count; i++) all = dio_box_union(all, level->sectors[i].box);
        map.scale = 0.94 * dio_min(size.x / (all.max.x - all.min.x), size.y / (all.max.y - all.min.y));
        centre = dio_box_centre(all);
    }
    map.origin = dio_along(centre, dio_sub(size, (DioVec2){1, 1}), -0.5 / map.scale);
    dio_pool_run(draw->pool, tiles_across(draw->frame->width) * tiles_across(draw->frame->height), draw_tile,
                 &map);
    return true;
}
