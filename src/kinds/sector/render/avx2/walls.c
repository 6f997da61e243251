/* Upright surfaces in AVX2. */
#include "kinds/sector/render/avx2/kernels.h"

typedef struct Four {
    Ints row[4];
} Four;

/* Four texels down from each lane's index: eight loads serve up to 32 pixels. */
DIO_INLINE Four gather_four(const uint32_t *texels, Ints indices) {
    Offsets at = offsets_of(indices);
    Ints pairs[4];
    for (int i = 0; i < 4; i++)
        pairs[i] =
            _mm256_loadu2_m128i((const void *)(texels + at.of[i + 4]), (const void *)(texels + at.of[i]));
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

DIO_INLINE void write_wall_block(BlockWriter *writer, const DioColumns *columns, const WallGroups *groups,
                                 const uint32_t *texels, int32_t group, int32_t y, Shading shading,
                                 Masking masking) {
    int32_t x = group * DIO_BLOCK;
    Ints first = load(columns->first_texel + x);
    Ints height = load(columns->height + x);
    Ints phase_step = load(columns->phase_step + x);
    Ints phase = add(load(columns->phase + x), times(phase_step, ints(y)));
    if (!(groups->magnified >> group & 1)) {
        for (int row = 0; row < DIO_BLOCK; row++, phase = add(phase, phase_step))
            write_row(writer, gather(texels, add(first, _mm256_mulhi_epu16(high_half(phase), height)), 4),
                      shading, masking);
        return;
    }
    Ints v = times(high_half(phase), height);
    Ints place_step = _mm256_slli_epi32(groups->v_step[group], 14);
    bool within_two = groups->within_two >> group & 1;
    for (int half = 0; half < 2; half++, v = add(v, _mm256_slli_epi32(groups->v_step[group], 2))) {
        Four four = gather_four(texels, add(first, high_half(v)));
        if (masking == CUT_OUT && !signs((four.row[0] | four.row[1]) | (four.row[2] | four.row[3]))) {
            if (within_two) return;
            move_down(writer, 4, shading);
            continue;
        }
        Ints place = _mm256_srli_epi32(_mm256_slli_epi32(v, 16), 2);
        if (within_two) {
#pragma GCC unroll 8
            for (int row = 0; row < DIO_BLOCK; row++, place = add(place, place_step))
                write_row(writer, pick(&four, place, row > 0), shading, masking);
            return;
        }
#pragma GCC unroll 4
        for (int row = 0; row < 4; row++, place = add(place, place_step))
            write_row(writer, pick(&four, place, row), shading, masking);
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
typedef Ints WallLight[DIO_TILE_HEIGHT / DIO_BLOCK + 1][DIO_GROUPS];

/* All in one go, because the samples do not wait for each other. */
static void light_groups(WallLight light, const DioCover *cover, const Reach *reach,
                         const DioColumns *columns, DioLightmap map) {
    for (int32_t x = dio_block_start(cover->x0); x < cover->x1; x += DIO_BLOCK) {
        int32_t group = x / DIO_BLOCK;
        if (reach->any_top[group] == DIO_PAST_LAST_ROW) continue;
        Floats light_x = _mm256_load_ps(columns->light_x + x);
        Floats light_y = _mm256_load_ps(columns->light_y + x);
        Floats light_y_step = _mm256_load_ps(columns->light_y_step + x);
        Ints gain = both_halves(load(columns->gain + x));
        for (int32_t y = dio_block_start(reach->any_top[group]); y < reach->any_bottom[group] + DIO_BLOCK;
             y += DIO_BLOCK)
            light[y / DIO_BLOCK][group] =
                light_at(&map, light_x, light_y + light_y_step * floats((float)y), gain);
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
        for (unsigned left = band.touched; left; left &= left - 1) {
            int32_t group = first_group(left);
            int32_t x = group * DIO_BLOCK;
            BlockWriter writer = {
                .pixels = frame.pixels + y * frame.stride + x,
                .stride = frame.stride,
                .gain =
                    shading == MAPPED ? light[y / DIO_BLOCK][group] : both_halves(load(columns->gain + x)),
                .haze = load(columns->haze + x),
                .above_top = _mm256_sub_epi32(ints(y), load(cover->top + x)),
                .above_bottom = _mm256_sub_epi32(ints(y), load(cover->bottom + x)),
                .depths = frame.nearness + (ptrdiff_t)y * DIO_TILE_WIDTH + x,
                .nearness = _mm256_load_ps(columns->nearness + x),
            };
            if (shading == MAPPED) writer.gain_step = gain_step(writer.gain, light[y / DIO_BLOCK + 1][group]);
            if (cut_out) {
                write_wall_block(&writer, columns, &groups, texels, group, y, shading, CUT_OUT);
            } else if (band.filled >> group & 1) {
                write_wall_block(&writer, columns, &groups, texels, group, y, shading, FILLED);
            } else {
                write_wall_block(&writer, columns, &groups, texels, group, y, shading, COVERED);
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
