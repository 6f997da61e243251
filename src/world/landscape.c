#include "world/landscape.h"

#include "assets/model_builder.h"
#include "assets/model_parts.h"
#include "assets/relief.h"

enum { FINE_SEGMENTS = 1024, COARSE_SEGMENTS = 256, BAND_TEXELS = 1024 };

/* A grid of vertices, in rows from +Z to -Z. */
static DioPlainModel *make_sheet(DioArena *arena, const char *name, uint32_t columns, uint32_t rows) {
    DioPlainModel *sheet =
        dio_plain_model(arena, name, (size_t)columns * rows, (size_t)(columns - 1) * (rows - 1) * 6);
    if (!sheet) return NULL;
    sheet->model.bounds = DIO_EMPTY_BOUNDS;
    sheet->primitive.vertex_count = columns * rows;
    sheet->material.name = name;
    for (uint32_t near = 0; near < columns * (rows - 1); near++) {
        if (near % columns == columns - 1) continue;
        uint32_t far = near + columns;
        dio_plain_add_triangle(sheet, near, near + 1, far);
        dio_plain_add_triangle(sheet, near + 1, far + 1, far);
    }
    return sheet;
}

static void set_vertex(DioPlainModel *sheet, size_t index, DioVec3 position, DioVec3 normal, DioVec2 uv) {
    DioVertex *vertex = &sheet->vertices[index];
    *vertex = dio_vertex_of((DioVec3){0}, normal, uv);
    dio_store_vector(vertex->position, position);
    sheet->model.bounds = dio_bounds_with(sheet->model.bounds, position);
}

DioModel *dio_model_of_water(DioArena *arena, const DioWater *water) {
    DioPlainModel *sheet = make_sheet(arena, "water", 2, 2);
    if (!sheet) return NULL;
    for (size_t i = 0; i < 4; i++) {
        DioVec2 uv = {i % 2 == 1, i >= 2};
        set_vertex(sheet, i, (DioVec3){(uv.x - 0.5) * water->size, 0, (0.5 - uv.y) * water->size}, DIO_UP,
                   uv);
    }
    dio_store_vector(sheet->material.color, water->tint);
    sheet->material.color[3] = (float)dio_clamp(water->opacity, 0, 1);
    sheet->material.roughness = 0.1F;
    sheet->material.alpha = DIO_ALPHA_BLEND;
    sheet->material.double_sided = true;
    return &sheet->model;
}

/* The samples along one side that get a line of vertices, as fractions of the side. */
typedef struct Lines {
    double at[FINE_SEGMENTS + COARSE_SEGMENTS + 8];
    uint32_t count;
} Lines;

static int32_t step_for(int32_t span, int32_t most_segments) {
    return dio_max_int((span + most_segments - 1) / most_segments, 1);
}

/* `from` and `to` are the fractions between which things stand. */
static void choose_lines(Lines *lines, uint32_t samples, double from, double to) {
    int32_t last = dio_max_int((int32_t)samples - 1, 1);
    bool whole = last <= FINE_SEGMENTS;
    int32_t first_fine = whole ? 0 : dio_ceil_within(from * last - 2, 0, last);
    int32_t last_fine = whole ? last : dio_ceil_within(to * last + 1, 0, last);
    int32_t fine = step_for(last_fine - first_fine, FINE_SEGMENTS);
    int32_t coarse = step_for(last, COARSE_SEGMENTS);
    lines->count = 0;
    for (int32_t sample = 0; sample < last;) {
        lines->at[lines->count++] = (double)sample / last;
        sample = sample < first_fine ? dio_min_int(sample + coarse, first_fine)
                                     : sample + (sample < last_fine ? fine : coarse);
    }
    lines->at[lines->count++] = 1;
}

static double spacing_at(const Lines *lines, uint32_t line) {
    return line ? lines->at[line] - lines->at[line - 1] : lines->at[1];
}

static DioVec3 linear_of(DioRgb color) {
    float linear[3];
    dio_rgb_to_linear(color, linear);
    return dio_vec3_of_floats(linear);
}

/* From 0 to 1, smoothly, within `softness` of the edge. */
static double past(double value, double edge, double softness) {
    double share = dio_clamp(0.5 + (value - edge) / (2 * dio_max(softness, 1e-4)), 0, 1);
    return share * share * (3 - 2 * share);
}

/* As a texture, since few programs show vertex colours until they are told to. */
static const DioBitmap *paint_bands(DioArena *arena, const DioLand *land, const DioRelief *relief) {
    uint32_t side = (uint32_t)dio_clamp(2 * dio_max(land->field.columns, land->field.rows), 64, BAND_TEXELS);
    DioImage image = {DIO_NEW(arena, uint8_t, (size_t)side * side * 4), side, side, (size_t)side * 4};
    DioBitmap *bitmap = image.pixels ? DIO_NEW(arena, DioBitmap, 1) : NULL;
    if (!bitmap) return NULL;
    const DioVec3 low = linear_of(land->low);
    const DioVec3 mid = linear_of(land->mid);
    const DioVec3 high = linear_of(land->high);
    const DioVec3 rock = linear_of(land->rock);
    uint8_t *pixel = image.pixels;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++, pixel += 4) {
            double x = ((column + 0.5) / side - 0.5) * land->field.size;
            double z = (0.5 - (row + 0.5) / side) * land->field.size;
            double height = dio_relief_ground(relief, x, z) / land->field.max_height;
            double slope = 1 - dio_relief_normal(relief, x, z).y;
            DioVec3 color = dio_mix3(low, mid, past(height, land->shore_height, 0.008));
            color = dio_mix3(color, high, past(height, land->snow_height, 0.02));
            color = dio_mix3(color, rock, past(slope, land->slope_threshold, land->slope_softness));
            const double channels[] = {color.x, color.y, color.z};
            for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)lrint(255 * dio_linear_to_srgb(channels[i]));
            pixel[3] = UINT8_MAX;
        }
    }
    *bitmap = dio_bitmap_of(image);
    return bitmap;
}

static bool dress_land(DioArena *arena, const DioLand *land, const DioRelief *relief,
                       DioModelMaterial *material) {
    const DioBitmap *bitmap =
        land->texture || !land->has_bands ? land->texture : paint_bands(arena, land, relief);
    if (!bitmap) dio_rgb_to_linear(land->color, material->color);
    material->color_texture = (DioModelTexture){bitmap, {DIO_WRAP_CLAMP, DIO_WRAP_CLAMP}};
    material->roughness = (float)dio_clamp(land->roughness, 0, 1);
    material->metalness = (float)dio_clamp(land->metalness, 0, 1);
    return bitmap || !land->has_bands;
}

DioModel *dio_model_of_land(DioArena *arena, const DioLand *land, DioBounds footprint) {
    DioHeightfield field = land->field;
    DioVec3 least = dio_scale3(dio_sub3(footprint.min, field.origin), 1 / field.size);
    DioVec3 greatest = dio_scale3(dio_sub3(footprint.max, field.origin), 1 / field.size);
    field.origin = (DioVec3){0};
    Lines columns;
    Lines rows;
    choose_lines(&columns, field.columns, 0.5 + least.x, 0.5 + greatest.x);
    choose_lines(&rows, field.rows, 0.5 - greatest.z, 0.5 - least.z);
    DioPlainModel *sheet = make_sheet(arena, "land", columns.count, rows.count);
    DioRelief relief = dio_relief_of(&field, field.size / field.columns);
    if (!sheet || !dress_land(arena, land, &relief, &sheet->material)) return NULL;
    for (uint32_t row = 0; row < rows.count; row++) {
        for (uint32_t column = 0; column < columns.count; column++) {
            DioVec2 uv = {columns.at[column], rows.at[row]};
            double x = (uv.x - 0.5) * field.size;
            double z = (0.5 - uv.y) * field.size;
            relief.normal_step = dio_min(spacing_at(&columns, column), spacing_at(&rows, row)) * field.size;
            set_vertex(sheet, (size_t)row * columns.count + column,
                       (DioVec3){x, dio_relief_ground(&relief, x, z), z}, dio_relief_normal(&relief, x, z),
                       uv);
        }
    }
    return &sheet->model;
}
