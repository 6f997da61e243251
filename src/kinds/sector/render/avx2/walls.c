/* Upright surfaces in AVX2. */
#include "kinds/sector/render/avx2/kernels.h"

void dio_avx2_plan_columns(DioColumns *columns, const DioCover *cover, const DioWallJob *shared_job) {
    const DioWallJob job = *shared_job; /* a local copy cannot change under the stores */
    float horizon = dio_clampf(job.horizon, -1e9F, 1e9F);
    int32_t horizon_row = (int32_t)horizon;
    for (int32_t at = dio_block_start(cover->x0); at < cover->x1; at += DIO_BLOCK) {
        Floats x = clamped(counting_from(at), (float)cover->x0, (float)(cover->x1 - 1));
        Floats nearness = _mm256_max_ps(linear_at(job.nearness, x), floats(DIO_LEAST_NEARNESS));
        Floats depth = floats(1) / nearness;
        Floats along = linear_at(job.along, x) * depth;
        Mip mip = mip_of(&job.look, depth);
        Ints u = high_half(phase_of(linear_at(job.u, along)));
        _mm256_store_ps(columns->nearness + at, nearness);
        store(columns->first_texel + at,
              add(mip.first_texel, texel_index(u, mip.size, ints(job.look.texture.pitch))));
        store(columns->height + at, high_half(mip.size));

        Floats v_step = floats(job.v_per_row) * depth;
        Ints phase_step = phase_of(v_step);
        Ints at_horizon_row =
            phase_of(linear_at(job.v, along) + v_step * floats((float)horizon_row - horizon));
        store(columns->phase_step + at, phase_step);
        store(columns->phase + at, _mm256_sub_epi32(at_horizon_row, times(phase_step, ints(horizon_row))));

        Light light = faded_light(&job.look, depth);
        Floats light_step = floats(job.light_y_per_row) * depth;
        store(columns->gain + at, light.gain);
        store(columns->haze + at, light.haze);
        _mm256_store_ps(columns->light_x + at, linear_at(job.light_x, along));
        _mm256_store_ps(columns->light_y + at, floats(job.light_y) - light_step * floats(horizon));
        _mm256_store_ps(columns->light_y_step + at, light_step);
    }
}

typedef struct Four {
    Ints row[4];
} Four;

/* Four texels down from each lane's index: eight loads serve up to 32 pixels. */
DIO_INLINE Four gather_four(const uint32_t *texels, const Lanes *at) {
    Ints pairs[4];
    for (int i = 0; i < 4; i++)
        pairs[i] =
            _mm256_loadu2_m128i((const void *)(texels + at->of[i + 4]), (const void *)(texels + at->of[i]));
    Ints upper_left = _mm256_unpacklo_epi32(pairs[0], pairs[1]);
    Ints upper_right = _mm256_unpacklo_epi32(pairs[2], pairs[3]);
    Ints lower_left = _mm256_unpackhi_epi32(pairs[0], pairs[1]);
    Ints lower_right = _mm256_unpackhi_epi32(pairs[2], pairs[3]);
    return (Four){
        {_mm256_unpacklo_epi64(upper_left, upper_right), _mm256_unpackhi_epi64(upper_left, upper_right),
         _mm256_unpacklo_epi64(lower_left, lower_right), _mm256_unpackhi_epi64(lower_left, lower_right)}};
}

/* `place` counts texels in its top two bits, and is at most `last`. */
DIO_INLINE Ints pick(const Four *four, Ints place, int last) {
    if (last == 0) return four->row[0];
    Ints odd = add(place, place);
    Ints early = choose(odd, four->row[1], four->row[0]);
    return last == 1
               ? early
               : choose(place, last == 2 ? four->row[2] : choose(odd, four->row[3], four->row[2]), early);
}

/* Like the shading, this is always a constant. */
typedef enum Masking { FILLED, COVERED, CUT_OUT } Masking;

typedef struct BlockWriter {
    uint32_t *pixels;
    ptrdiff_t stride;
    Ints gain, gain_step, haze;
    Ints above_top, above_bottom; /* negative while the row is above these */
    float *depths;
    Floats nearness;
} BlockWriter;

DIO_INLINE void move_down(BlockWriter *writer, int count, Shading shading) {
    writer->pixels += count * writer->stride;
    writer->depths += (ptrdiff_t)count * DIO_TILE_WIDTH;
    writer->above_top = add(writer->above_top, ints(count));
    writer->above_bottom = add(writer->above_bottom, ints(count));
    for (int i = 0; shading == MAPPED && i < count; i++)
        writer->gain = _mm256_add_epi16(writer->gain, writer->gain_step);
}

DIO_INLINE void write_row(BlockWriter *writer, Ints texel, Shading shading, Masking masking) {
    Ints pixel = shading == PLAIN ? opaque(texel) : shade(texel, writer->gain, writer->haze);
    Ints shown = _mm256_andnot_si256(writer->above_top, writer->above_bottom);
    if (masking == CUT_OUT) {
        shown &= texel & exceeds(writer->nearness, _mm256_load_ps(writer->depths));
        store_where(writer->depths, shown, _mm256_castps_si256(writer->nearness));
    }
    if (masking == FILLED) {
        store(writer->pixels, pixel);
    } else {
        store_where(writer->pixels, shown, pixel);
    }
    move_down(writer, 1, shading);
}

typedef struct WallGroups {
    Ints v_step[DIO_GROUPS]; /* 16.16 texels a row */
    unsigned magnified;      /* at most one texel a row */
    unsigned within_two;     /* a block's rows lie in two texels */
} WallGroups;

/* Where the upper and the lower half of a block start in the texture. */
typedef struct BlockStart {
    Lanes texel[2];
    Ints place[2];
} BlockStart;

DIO_INLINE Ints phase_at(const DioColumns *columns, int32_t x, int32_t y) {
    return add(load(columns->phase + x), times(load(columns->phase_step + x), ints(y)));
}

DIO_INLINE void start_block(BlockStart *start, const DioColumns *columns, const WallGroups *groups,
                            int32_t group, int32_t y) {
    int32_t x = group * DIO_BLOCK;
    Ints v = times(high_half(phase_at(columns, x, y)), load(columns->height + x));
    for (int half = 0; half < 2; half++, v = add(v, _mm256_slli_epi32(groups->v_step[group], 2))) {
        store(&start->texel[half], add(load(columns->first_texel + x), high_half(v)));
        start->place[half] = _mm256_srli_epi32(_mm256_slli_epi32(v, 16), 2);
    }
}

/* Writes `count` rows that lie within `span` texels. */
DIO_INLINE void write_rows(BlockWriter *writer, Four four, Ints place, Ints place_step, int count, int span,
                           Shading shading, Masking masking) {
    if (masking == CUT_OUT && !signs(four.row[0] | four.row[1] | four.row[span - 2] | four.row[span - 1])) {
        move_down(writer, count, shading);
        return;
    }
    if (span == 2) { /* one bit chooses, so it goes straight into the sign */
        place = add(place, place);
        place_step = add(place_step, place_step);
    }
#pragma GCC unroll 8
    for (int row = 0; row < count; row++, place = add(place, place_step))
        write_row(writer,
                  span == 2 && row > 0 ? choose(place, four.row[1], four.row[0]) : pick(&four, place, row),
                  shading, masking);
}

DIO_INLINE void write_wall_block(BlockWriter *writer, const DioColumns *columns, const WallGroups *groups,
                                 const BlockStart *start, const uint32_t *texels, int32_t group, int32_t y,
                                 Shading shading, Masking masking) {
    Ints place_step = _mm256_slli_epi32(groups->v_step[group], 14);
    if (groups->within_two >> group & 1) {
        write_rows(writer, gather_four(texels, &start->texel[0]), start->place[0], place_step, DIO_BLOCK, 2,
                   shading, masking);
    } else if (groups->magnified >> group & 1) {
#pragma GCC unroll 1
        for (int half = 0; half < 2; half++)
            write_rows(writer, gather_four(texels, &start->texel[half]), start->place[half], place_step,
                       DIO_BLOCK / 2, 4, shading, masking);
    } else {
        int32_t x = group * DIO_BLOCK;
        Ints phase = phase_at(columns, x, y);
#pragma GCC unroll 1
        for (int row = 0; row < DIO_BLOCK; row++, phase = add(phase, load(columns->phase_step + x))) {
            Ints index = add(load(columns->first_texel + x),
                             _mm256_mulhi_epu16(high_half(phase), load(columns->height + x)));
            write_row(writer, gather(texels, index, 4), shading, masking);
        }
    }
}

DIO_INLINE void describe_groups(WallGroups *groups, const DioCover *cover, const DioColumns *columns) {
    groups->magnified = groups->within_two = 0;
    for (int32_t x = dio_block_start(cover->x0); x < cover->x1; x += DIO_BLOCK) {
        int32_t group = x / DIO_BLOCK;
        Ints height = load(columns->height + x);
        Ints phase_step = load(columns->phase_step + x);
        Ints longest = add(times(high_half(phase_step), height), height);
        groups->v_step[group] = _mm256_srli_epi32(times(_mm256_srli_epi32(phase_step, 8), height), 8);
        groups->magnified |= (unsigned)!signs(_mm256_cmpgt_epi32(longest, ints(65536))) << group;
        groups->within_two |= (unsigned)!signs(_mm256_cmpgt_epi32(longest, ints(65536 / 7))) << group;
    }
}

/* The gain at the top of each block, and under the last of each group. */
enum { KNOTS = DIO_TILE_HEIGHT / DIO_BLOCK + 1 };
typedef Ints WallLight[KNOTS][DIO_GROUPS];

static void light_groups(WallLight light, const DioCover *cover, const Reach *reach,
                         const DioColumns *columns, DioLightmap map) {
    for (int32_t x = dio_block_start(cover->x0); x < cover->x1; x += DIO_BLOCK) {
        int32_t group = x / DIO_BLOCK;
        if (reach->any_top[group] == DIO_PAST_LAST_ROW) continue;
        Floats light_x = _mm256_load_ps(columns->light_x + x);
        Floats light_y = _mm256_load_ps(columns->light_y + x);
        Floats light_y_step = _mm256_load_ps(columns->light_y_step + x);
        Ints gain = load(columns->gain + x);
        LightSpot spots[KNOTS];
        int32_t first = reach->any_top[group] / DIO_BLOCK;
        int32_t last = (reach->any_bottom[group] + DIO_BLOCK - 1) / DIO_BLOCK;
        Floats y = floats((float)(first * DIO_BLOCK));
        for (int32_t i = first; i <= last; i++, y += floats(DIO_BLOCK))
            find_light(&spots[i], &map, light_x, light_y + light_y_step * y);
        for (int32_t i = first; i <= last; i++) light[i][group] = read_light(&spots[i], &map, gain);
    }
}

DIO_INLINE void paint_columns_as(const DioTarget *target, const DioCover *cover, const DioColumns *columns,
                                 const DioLook *look, Shading shading, bool cut_out) {
    Reach reach;
    WallGroups groups;
    WallLight light;
    measure_reach(&reach, cover);
    describe_groups(&groups, cover, columns);
    if (shading == MAPPED) light_groups(light, cover, &reach, columns, *look->lightmap);
    const uint32_t *texels = look->texture.texels;
    const DioTarget frame = *target;
    for (int32_t y = dio_block_start(reach.top); y < reach.bottom; y += DIO_BLOCK) {
        Groups band = groups_in(&reach, y, y + DIO_BLOCK);
        BlockStart starts[DIO_GROUPS];
        if (!band.touched) continue;
        for (int32_t group = first_group(band.touched); group < group_past_last(band.touched); group++)
            start_block(&starts[group], columns, &groups, group, y);
        for (unsigned left = band.touched; left; left &= left - 1) {
            int32_t group = first_group(left);
            int32_t x = group * DIO_BLOCK;
            BlockWriter writer = {
                .pixels = frame.pixels + y * frame.stride + x,
                .stride = frame.stride,
                .gain = shading == MAPPED ? light[y / DIO_BLOCK][group] : load(columns->gain + x),
                .haze = load(columns->haze + x),
                .above_top = _mm256_sub_epi32(ints(y), load(cover->top + x)),
                .above_bottom = _mm256_sub_epi32(ints(y), load(cover->bottom + x)),
                .depths = frame.nearness + (ptrdiff_t)y * DIO_TILE_WIDTH + x,
                .nearness = _mm256_load_ps(columns->nearness + x),
            };
            if (shading == MAPPED) writer.gain_step = gain_step(writer.gain, light[y / DIO_BLOCK + 1][group]);
            if (cut_out) {
                write_wall_block(&writer, columns, &groups, &starts[group], texels, group, y, shading,
                                 CUT_OUT);
            } else if (band.filled >> group & 1) {
                write_wall_block(&writer, columns, &groups, &starts[group], texels, group, y, shading,
                                 FILLED);
            } else {
                write_wall_block(&writer, columns, &groups, &starts[group], texels, group, y, shading,
                                 COVERED);
            }
        }
    }
}

DIO_INLINE void paint_columns(const DioTarget *target, const DioCover *cover, const DioColumns *columns,
                              const DioLook *look, bool cut_out) {
    if (look->lightmap) {
        paint_columns_as(target, cover, columns, look, MAPPED, cut_out);
    } else if (dio_look_is_plain(look)) {
        paint_columns_as(target, cover, columns, look, PLAIN, cut_out);
    } else {
        paint_columns_as(target, cover, columns, look, EVEN, cut_out);
    }
}

void dio_avx2_columns(const DioTarget *target, const DioCover *cover, const DioColumns *columns,
                      const DioLook *look) {
    paint_columns(target, cover, columns, look, false);
}

void dio_avx2_cutout(const DioTarget *target, const DioCover *cover, const DioColumns *columns,
                     const DioLook *look) {
    paint_columns(target, cover, columns, look, true);
}
