/* The pixel loops in AVX2. A lane is a column, so each store is a piece of a row. */
#include "kinds/sector/render/lanes_avx2.h"

typedef enum Shading { PLAIN, EVEN, MAPPED } Shading; /* always a constant, so each gets its own loop */

/* For each group of eight columns, the rows that any of them cover and the rows that all do. */
typedef struct Reach {
    alignas(32) int32_t any_top[DIO_GROUPS];
    int32_t any_bottom[DIO_GROUPS], all_top[DIO_GROUPS], all_bottom[DIO_GROUPS];
    int32_t top, bottom;
} Reach;

/* The groups that some rows touch, and those they fill, as bits. */
typedef struct Groups {
    unsigned touched, filled;
} Groups;

DIO_INLINE __m128i narrowed(Ints rows) {
    return _mm_packs_epi32(_mm256_castsi256_si128(rows), _mm256_extracti128_si256(rows, 1));
}

DIO_INLINE int32_t least(Ints rows) {
    return _mm_cvtsi128_si32(_mm_minpos_epu16(narrowed(rows))) & 0xFFFF;
}

DIO_INLINE int32_t greatest(Ints rows) {
    return ~_mm_cvtsi128_si32(_mm_minpos_epu16(~narrowed(rows))) & 0xFFFF;
}

static void measure_reach(Reach *reach, const DioCover *cover) {
    *reach = (Reach){.top = DIO_PAST_LAST_ROW};
    for (int32_t x = dio_block_start(cover->x0); x < cover->x1; x += DIO_BLOCK) {
        int32_t group = x / DIO_BLOCK;
        reach->any_top[group] = least(load(cover->top + x));
        reach->all_top[group] = greatest(load(cover->top + x));
        reach->all_bottom[group] = least(load(cover->bottom + x));
        reach->any_bottom[group] = greatest(load(cover->bottom + x));
        reach->top = dio_min_int(reach->top, reach->any_top[group]);
        reach->bottom = dio_max_int(reach->bottom, reach->any_bottom[group]);
    }
}

DIO_INLINE Groups groups_in(const Reach *reach, int32_t y0, int32_t y1) {
    Groups groups = {0};
    for (int i = 0; i < DIO_GROUPS; i += 8) {
        groups.touched |= signs(_mm256_cmpgt_epi32(ints(y1), load(reach->any_top + i)) &
                                _mm256_cmpgt_epi32(load(reach->any_bottom + i), ints(y0)))
                          << i;
        groups.filled |= signs(_mm256_cmpgt_epi32(ints(y0 + 1), load(reach->all_top + i)) &
                               _mm256_cmpgt_epi32(load(reach->all_bottom + i), ints(y1 - 1)))
                         << i;
    }
    return groups;
}

DIO_INLINE int32_t first_group(unsigned groups) {
    return __builtin_ctz(groups);
}
DIO_INLINE int32_t group_past_last(unsigned groups) {
    return 32 - __builtin_clz(groups);
}

DIO_INLINE Ints covered(const DioCover *cover, int32_t x, int32_t y) {
    return within(ints(y), load(cover->top + x), load(cover->bottom + x));
}

/* Walls */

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

typedef struct BlockWriter {
    uint32_t *pixels;
    ptrdiff_t stride;
    Ints gain, gain_step, haze;
    Ints above_top, above_bottom; /* negative while the row is above these */
} BlockWriter;

DIO_INLINE void write_row(BlockWriter *writer, Ints texel, Shading shading, bool filled) {
    Ints pixel = shading == PLAIN ? opaque(texel) : shade(texel, writer->gain, writer->haze);
    if (filled) {
        store(writer->pixels, pixel);
    } else {
        store_where(writer->pixels, _mm256_andnot_si256(writer->above_top, writer->above_bottom), pixel);
        writer->above_top = add(writer->above_top, ints(1));
        writer->above_bottom = add(writer->above_bottom, ints(1));
    }
    if (shading == MAPPED) writer->gain = _mm256_add_epi16(writer->gain, writer->gain_step);
    writer->pixels += writer->stride;
}

typedef struct WallGroups {
    Ints v_step[DIO_GROUPS]; /* 16.16 texels a row */
    Ints gain[DIO_GROUPS];   /* at the top of the next block */
    unsigned magnified;      /* at most one texel a row */
    unsigned within_two;     /* a block's rows lie in two texels */
} WallGroups;

DIO_INLINE Ints column_light(const DioColumns *columns, const DioLook *look, int32_t x, int32_t y) {
    Floats light_y =
        _mm256_load_ps(columns->light_y + x) + _mm256_load_ps(columns->light_y_step + x) * floats((float)y);
    return light_at(look->lightmap, _mm256_load_ps(columns->light_x + x), light_y,
                    both_halves(load(columns->gain + x)));
}

DIO_INLINE void write_wall_block(BlockWriter *writer, const DioColumns *columns, const WallGroups *groups,
                                 const uint32_t *texels, int32_t group, int32_t y, Shading shading,
                                 bool filled) {
    int32_t x = group * DIO_BLOCK;
    Ints first = load(columns->first_texel + x);
    Ints height = load(columns->height + x);
    Ints phase_step = load(columns->phase_step + x);
    Ints phase = add(load(columns->phase + x), times(phase_step, ints(y)));
    if (!(groups->magnified >> group & 1)) {
        for (int row = 0; row < DIO_BLOCK; row++, phase = add(phase, phase_step))
            write_row(writer, gather(texels, add(first, _mm256_mulhi_epu16(high_half(phase), height)), 4),
                      shading, filled);
        return;
    }
    Ints v = times(high_half(phase), height);
    Ints place_step = _mm256_slli_epi32(groups->v_step[group], 14);
    bool within_two = groups->within_two >> group & 1;
    for (int half = 0; half < 2; half++, v = add(v, _mm256_slli_epi32(groups->v_step[group], 2))) {
        Four four = gather_four(texels, add(first, high_half(v)));
        Ints place = _mm256_srli_epi32(_mm256_slli_epi32(v, 16), 2);
        if (within_two) {
#pragma GCC unroll 8
            for (int row = 0; row < DIO_BLOCK; row++, place = add(place, place_step))
                write_row(writer, pick(&four, place, row > 0), shading, filled);
            return;
        }
#pragma GCC unroll 4
        for (int row = 0; row < 4; row++, place = add(place, place_step))
            write_row(writer, pick(&four, place, row), shading, filled);
    }
}

DIO_INLINE void paint_columns_as(const DioTarget *target, const DioCover *cover, const DioColumns *columns,
                                 const DioLook *look, Shading shading) {
    Reach reach;
    measure_reach(&reach, cover);
    WallGroups groups;
    groups.magnified = groups.within_two = 0;
    for (int32_t x = dio_block_start(cover->x0); x < cover->x1; x += DIO_BLOCK) {
        int32_t group = x / DIO_BLOCK;
        Ints height = load(columns->height + x);
        Ints phase_step = load(columns->phase_step + x);
        Ints longest = add(times(high_half(phase_step), height), height);
        groups.v_step[group] = _mm256_srli_epi32(times(_mm256_srli_epi32(phase_step, 8), height), 8);
        groups.magnified |= (unsigned)!signs(_mm256_cmpgt_epi32(longest, ints(65536))) << group;
        groups.within_two |= (unsigned)!signs(_mm256_cmpgt_epi32(longest, ints(65536 / 7))) << group;
        groups.gain[group] = shading == MAPPED
                                 ? column_light(columns, look, x, dio_block_start(reach.any_top[group]))
                                 : both_halves(load(columns->gain + x));
    }
    const uint32_t *texels = look->texture.texels;
    const DioTarget frame = *target;
    for (int32_t y = dio_block_start(reach.top); y < reach.bottom; y += DIO_BLOCK) {
        Groups band = groups_in(&reach, y, y + DIO_BLOCK);
        for (unsigned left = band.touched; left; left &= left - 1) {
            int32_t group = first_group(left);
            int32_t x = group * DIO_BLOCK;
            BlockWriter writer = {frame.pixels + y * frame.stride + x, frame.stride, groups.gain[group],
                                  .haze = load(columns->haze + x)};
            if (shading == MAPPED) {
                groups.gain[group] = column_light(columns, look, x, y + DIO_BLOCK);
                writer.gain_step = gain_step(writer.gain, groups.gain[group]);
            }
            if (band.filled >> group & 1) {
                write_wall_block(&writer, columns, &groups, texels, group, y, shading, true);
            } else {
                writer.above_top = _mm256_sub_epi32(ints(y), load(cover->top + x));
                writer.above_bottom = _mm256_sub_epi32(ints(y), load(cover->bottom + x));
                write_wall_block(&writer, columns, &groups, texels, group, y, shading, false);
            }
        }
    }
}

static void paint_columns(const DioTarget *target, const DioCover *cover, const DioColumns *columns,
                          const DioLook *look) {
    if (look->lightmap) {
        paint_columns_as(target, cover, columns, look, MAPPED);
    } else if (dio_look_is_plain(look)) {
        paint_columns_as(target, cover, columns, look, PLAIN);
    } else {
        paint_columns_as(target, cover, columns, look, EVEN);
    }
}

/* Flats */

/* The gain of each row of a band at the left edge of each group, and its step from there. */
typedef struct BandLight {
    alignas(32) int32_t gain[DIO_GROUPS + 1][DIO_BLOCK];
    int32_t step[DIO_GROUPS][DIO_BLOCK];
} BandLight;

DIO_INLINE Floats flat_axis_at(DioFlatAxis axis, Floats depth, int32_t x) {
    return floats(axis.eye) + depth * floats(dio_linear_at(axis.ray, (float)x));
}

static void light_band(BandLight *light, const DioFlatJob *job, const DioRows *rows, int32_t first,
                       int32_t end) {
    const DioLightmap map = *job->look.lightmap;
    Floats depth = _mm256_load_ps(rows->depth);
    Ints row_gain = both_halves(load(rows->gain));
    for (int32_t group = first; group <= end; group++)
        store(light->gain[group], light_at(&map, flat_axis_at(job->light_x, depth, group * DIO_BLOCK),
                                           flat_axis_at(job->light_y, depth, group * DIO_BLOCK), row_gain));
    for (int32_t group = first; group < end; group++)
        store(light->step[group], gain_step(load(light->gain[group]), load(light->gain[group + 1])));
}

DIO_INLINE void paint_flat_row(uint32_t *pixels, const DioCover *cover, const DioFlatJob *job,
                               const DioRows *rows, const BandLight *light, Groups band, int32_t y,
                               Shading shading) {
    int32_t row = y & (DIO_BLOCK - 1);
    int32_t first = first_group(band.touched);
    int32_t end = group_past_last(band.touched);
    const uint32_t *texels = job->look.texture.texels + rows->first_texel[row];
    Ints columns = add(ints(first * DIO_BLOCK), lane_numbers());
    Ints u = add(bits(rows->u[row]), times(bits(rows->u_step[row]), columns));
    Ints v = add(bits(rows->v[row]), times(bits(rows->v_step[row]), columns));
    Ints u_step = _mm256_slli_epi32(bits(rows->u_step[row]), 3);
    Ints v_step = _mm256_slli_epi32(bits(rows->v_step[row]), 3);
    Ints size = ints(rows->size[row]);
    Ints pitch_and_one = ints(job->look.texture.pitch | 1 << 16);
    Ints gain = both_halves(ints(rows->gain[row]));
    Ints haze = bits(rows->haze[row]);
    for (int32_t group = first; group < end; group++, u = add(u, u_step), v = add(v, v_step)) {
        int32_t x = group * DIO_BLOCK;
        Ints texel =
            gather(texels, texel_index(_mm256_blend_epi16(high_half(u), v, 0xAA), size, pitch_and_one), 4);
        if (shading == MAPPED)
            gain = _mm256_add_epi16(
                ints(light->gain[group][row]),
                _mm256_mullo_epi16(ints(light->step[group][row]), both_halves(lane_numbers())));
        Ints pixel = shading == PLAIN ? opaque(texel) : shade(texel, gain, haze);
        if (band.filled >> group & 1) {
            store(pixels + x, pixel);
        } else {
            store_where(pixels + x, covered(cover, x, y), pixel);
        }
    }
}

DIO_INLINE void paint_flat_as(const DioTarget *target, const DioCover *cover, const DioFlatJob *job,
                              Shading shading) {
    Reach reach;
    measure_reach(&reach, cover);
    for (int32_t top = dio_block_start(reach.top); top < reach.bottom; top += DIO_BLOCK) {
        int32_t y0 = dio_max_int(top, reach.top);
        int32_t y1 = dio_min_int(top + DIO_BLOCK, reach.bottom);
        Groups band = groups_in(&reach, y0, y1);
        if (!band.touched) continue;
        DioRows rows;
        BandLight light;
        dio_plan_rows(&rows, job, top);
        if (shading == MAPPED)
            light_band(&light, job, &rows, first_group(band.touched), group_past_last(band.touched));
        for (int32_t y = y0; y < y1; y++)
            paint_flat_row(target->pixels + y * target->stride, cover, job, &rows, &light, band, y, shading);
    }
}

static void paint_flat(const DioTarget *target, const DioCover *cover, const DioFlatJob *job) {
    if (job->look.lightmap) {
        paint_flat_as(target, cover, job, MAPPED);
    } else if (dio_look_is_plain(&job->look)) {
        paint_flat_as(target, cover, job, PLAIN);
    } else {
        paint_flat_as(target, cover, job, EVEN);
    }
}

/* Planes */

typedef struct PlanePoint {
    Floats depth, s, t;
} PlanePoint;

DIO_INLINE Floats columns_from(int32_t x) {
    return _mm256_cvtepi32_ps(add(ints(x), lane_numbers()));
}

DIO_INLINE Floats affine_at(DioAffine affine, Floats x, Floats y) {
    return (floats(affine.at_zero) + floats(affine.per_y) * y) + floats(affine.per_x) * x;
}

DIO_INLINE PlanePoint plane_point(const DioPlaneJob *job, Floats x, Floats y) {
    Floats depth = floats(1) / _mm256_max_ps(affine_at(job->nearness, x, y), floats(DIO_LEAST_NEARNESS));
    return (PlanePoint){depth, affine_at(job->s, x, y) * depth, affine_at(job->t, x, y) * depth};
}

DIO_INLINE Ints coarse_phase_of(Floats repeats) {
    return truncated(clamped(repeats, -DIO_MOST_REPEATS, DIO_MOST_REPEATS) * floats(65536));
}

DIO_INLINE Ints mip_at(const DioLook *look, Floats depth) {
    Floats texels = _mm256_max_ps(
        _mm256_max_ps(depth * floats(look->blur), depth * depth * floats(look->blur_squared)), floats(1));
    Ints exponent = _mm256_srai_epi32(add(_mm256_castps_si256(texels), ints(-1)), 23);
    return _mm256_min_epi32(add(exponent, ints(-126)), ints(look->texture.last_mip));
}

DIO_INLINE Ints plane_texel(const DioPlaneJob *job, PlanePoint point) {
    const DioTexture *texture = &job->look.texture;
    Ints phases =
        _mm256_blend_epi16(coarse_phase_of(affine_at(job->u, point.s, point.t)),
                           _mm256_slli_epi32(coarse_phase_of(affine_at(job->v, point.s, point.t)), 16), 0xAA);
    Ints pitch_and_one = ints(texture->pitch | 1 << 16);
    if (texture->last_mip == 0)
        return gather(texture->texels,
                      texel_index(phases, ints(texture->width | texture->height << 16), pitch_and_one), 4);
    Ints mip = mip_at(&job->look, point.depth);
    Ints size = _mm256_srlv_epi32(ints(texture->width), mip) |
                _mm256_slli_epi32(_mm256_srlv_epi32(ints(texture->height), mip), 16);
    Ints twice = ints(2 * texture->width);
    Ints first_column = add(_mm256_sub_epi32(twice, _mm256_srlv_epi32(twice, mip)), mip);
    /* A size that has shifted down to 0 gives texel 0, just as a size of 1 does. */
    return gather(texture->texels,
                  add(times(first_column, ints(texture->pitch)), texel_index(phases, size, pitch_and_one)),
                  4);
}

DIO_INLINE Ints plane_shade(const DioPlaneJob *job, PlanePoint point, Ints texel, bool plain) {
    const DioLook *look = &job->look;
    if (plain) return opaque(texel);
    Floats fade = clamped((point.depth - floats(look->fade_start)) * floats(look->fade_rate), 0, 1);
    Ints haziness = both_halves(truncated(fade * floats(DIO_FULL_GAIN)));
    Ints gain = times_gain(both_halves(ints(look->gain)),
                           _mm256_sub_epi16(both_halves(ints(DIO_FULL_GAIN)), haziness));
    if (look->lightmap)
        gain = light_at(look->lightmap, affine_at(job->light_x, point.s, point.t),
                        affine_at(job->light_y, point.s, point.t), gain);
    return shade(texel, gain, dim(bits(look->fade_color), haziness) | bits(DIO_OPAQUE));
}

static void paint_plane(const DioTarget *target, const DioCover *cover, const DioPlaneJob *shared_job) {
    const DioPlaneJob job = *shared_job; /* a local copy cannot change under the stores */
    bool plain = dio_look_is_plain(&job.look);
    Reach reach;
    measure_reach(&reach, cover);
    for (int32_t y = reach.top; y < reach.bottom; y++) {
        uint32_t *pixels = target->pixels + y * target->stride;
        for (unsigned left = groups_in(&reach, y, y + 1).touched; left; left &= left - 1) {
            int32_t x = first_group(left) * DIO_BLOCK;
            PlanePoint point = plane_point(&job, columns_from(x), floats((float)y));
            store_where(pixels + x, covered(cover, x, y),
                        plane_shade(&job, point, plane_texel(&job, point), plain));
        }
    }
}

static void paint_nearness(const DioTarget *target, const DioCover *cover, DioRect area, DioAffine nearness) {
    for (int32_t x = dio_block_start(area.x0); x < area.x1; x += DIO_BLOCK) {
        Ints top = choose(within(add(ints(x), lane_numbers()), ints(area.x0), ints(area.x1)),
                          load(cover->top + x), ints(DIO_PAST_LAST_ROW));
        Ints bottom = load(cover->bottom + x);
        Floats columns = columns_from(x);
        float *depths = target->nearness + x;
        for (int32_t y = dio_max_int(area.y0, least(top)), end = dio_min_int(area.y1, greatest(bottom));
             y < end; y++)
            store_where(depths + (ptrdiff_t)y * DIO_TILE_WIDTH, within(ints(y), top, bottom),
                        _mm256_castps_si256(affine_at(nearness, columns, floats((float)y))));
    }
}

DIO_INLINE Ints blend(Ints under, Ints over, Ints alpha) {
    Ints gain = both_halves(_mm256_slli_epi32(alpha, 7) | _mm256_srli_epi32(alpha, 1));
    return shade(over, gain, dim(under, _mm256_sub_epi16(both_halves(ints(DIO_FULL_GAIN)), gain))) |
           bits(DIO_OPAQUE);
}

DIO_INLINE Ints exceeds(Floats a, Floats b) {
    return _mm256_castps_si256(_mm256_cmp_ps(a, b, _CMP_GT_OQ));
}
DIO_INLINE Ints at_least(Floats a, Floats b) {
    return _mm256_castps_si256(_mm256_cmp_ps(a, b, _CMP_GE_OQ));
}

static void paint_thing(const DioTarget *target, DioRect area, const DioPlaneJob *shared_job,
                        DioThingPass pass) {
    const DioPlaneJob job = *shared_job;
    bool plain = dio_look_is_plain(&job.look);
    for (int32_t y = area.y0; y < area.y1; y++) {
        uint32_t *pixels = target->pixels + y * target->stride;
        float *depths = target->nearness + (ptrdiff_t)y * DIO_TILE_WIDTH;
        for (int32_t x = dio_block_start(area.x0); x < area.x1; x += DIO_BLOCK) {
            Floats nearness = affine_at(job.nearness, columns_from(x), floats((float)y));
            Ints shown =
                within(add(ints(x), lane_numbers()), ints(area.x0), ints(area.x1)) &
                exceeds(nearness, _mm256_max_ps(_mm256_load_ps(depths + x), floats(DIO_LEAST_NEARNESS)));
            if (!signs(shown)) continue;
            PlanePoint point = plane_point(&job, columns_from(x), floats((float)y));
            shown &= at_least(_mm256_min_ps(point.s, point.t), floats(-DIO_THING_MARGIN)) &
                     at_least(floats(1 + DIO_THING_MARGIN), _mm256_max_ps(point.s, point.t));
            if (!signs(shown)) continue;
            point.s = clamped(point.s, 0, DIO_THING_EDGE);
            point.t = clamped(point.t, 0, DIO_THING_EDGE);
            Ints texel = plane_texel(&job, point);
            Ints alpha = _mm256_srli_epi32(texel, 24);
            shown &= pass == DIO_PASS_SOLID ? _mm256_cmpeq_epi32(alpha, ints(255))
                                            : within(alpha, ints(1), ints(255));
            if (!signs(shown)) continue;
            Ints pixel = plane_shade(&job, point, texel, plain);
            if (pass == DIO_PASS_SOLID) store_where(depths + x, shown, _mm256_castps_si256(nearness));
            store_where(pixels + x, shown,
                        pass == DIO_PASS_SOLID ? pixel : blend(load(pixels + x), pixel, alpha));
        }
    }
}

const DioPaint dio_paint_avx2 = {
    dio_add_cover, dio_plan_columns, paint_columns, paint_flat, paint_plane, paint_nearness, paint_thing,
};
