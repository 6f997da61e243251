/* Slopes, and things that are not upright and opaque. */
#include "kinds/sector/render/vector/kernels.h"

typedef struct PlanePoint {
    Floats depth, s, t;
} PlanePoint;

DIO_INLINE Floats affine_at(DioRamp affine, Floats x, Floats y) {
    return plus(plus(floats(affine.at_zero), scaled(y, affine.per_y)), scaled(x, affine.per_x));
}

DIO_INLINE PlanePoint plane_point(const DioPlaneJob *job, Floats x, Floats y) {
    Floats depth =
        quotient(floats(1), max_floats(affine_at(job->nearness, x, y), floats(DIO_LEAST_NEARNESS)));
    return (PlanePoint){depth, product(affine_at(job->s, x, y), depth),
                        product(affine_at(job->t, x, y), depth)};
}

DIO_INLINE Ints coarse_phase_of(Floats repeats) {
    return truncated(scaled(clamped(repeats, -DIO_MOST_REPEATS, DIO_MOST_REPEATS), 65536));
}

DIO_INLINE Ints plane_texel(const DioPlaneJob *job, PlanePoint point, Mip mip) {
    Ints phases = join_halves(coarse_phase_of(affine_at(job->u, point.s, point.t)),
                              shifted_up(coarse_phase_of(affine_at(job->v, point.s, point.t)), 16));
    Ints index = texel_index(phases, mip.size, ints(job->look.texture.pitch | 1 << 16));
    return gather(job->look.texture.texels, add(mip.first_texel, index), 4);
}

DIO_INLINE Light plane_light(const DioPlaneJob *job, PlanePoint point) {
    Light light = faded_light(&job->look, point.depth);
    if (job->look.lightmap)
        light.gain = light_at(job->look.lightmap, affine_at(job->light_x, point.s, point.t),
                              affine_at(job->light_y, point.s, point.t), light.gain);
    return light;
}

DIO_INLINE Ints plane_shade(const DioPlaneJob *job, PlanePoint point, Ints texel, bool plain) {
    if (plain) return opaque(texel);
    Light light = plane_light(job, point);
    return shade(texel, light.gain, light.haze);
}

/* For each row of a band, what holds at the left edge of a group. */
typedef struct Knots {
    alignas(32) int32_t gain[DIO_BLOCK];
    int32_t step[DIO_BLOCK], haze[DIO_BLOCK], first_texel[DIO_BLOCK], size[DIO_BLOCK];
} Knots;

static void tie_knots(Knots *knots, const DioPlaneJob *job, int32_t top, int32_t first, int32_t end) {
    for (int32_t group = first; group <= end; group++) {
        PlanePoint point = plane_point(job, floats((float)(group * DIO_BLOCK)), counting_from(top));
        Light light = plane_light(job, point);
        Mip mip = mip_of(&job->look, point.depth);
        store(knots[group].gain, light.gain);
        store(knots[group].haze, light.haze);
        store(knots[group].first_texel, mip.first_texel);
        store(knots[group].size, mip.size);
        if (group > first) store(knots[group - 1].step, gain_step(load(knots[group - 1].gain), light.gain));
    }
}

void dio_vector_slope(const DioTarget *target, const DioCover *cover, const DioPlaneJob *shared_job) {
    const DioPlaneJob job = *shared_job; /* a local copy cannot change under the stores */
    bool plain = dio_look_is_plain(&job.look);
    Reach reach;
    measure_reach(&reach, cover);
    for (int32_t top = dio_block_start(reach.top); top < reach.bottom; top += DIO_BLOCK) {
        Groups band = groups_in(&reach, top, top + DIO_BLOCK);
        if (!band.touched) continue;
        Knots knots[DIO_GROUPS + 1];
        int32_t first = first_group(band.touched);
        int32_t end = group_past_last(band.touched);
        tie_knots(knots, &job, top, first, end);
        for (int32_t y = dio_max_int(top, reach.top); y < dio_min_int(top + DIO_BLOCK, reach.bottom); y++) {
            uint32_t *pixels = target->pixels + y * target->stride;
            /* Dividing first, and fetching after, keeps the two long waits apart. */
            PlanePoint points[DIO_GROUPS];
            for (int32_t group = first; group < end; group++)
                points[group] = plane_point(&job, counting_from(group * DIO_BLOCK), floats((float)y));
            for (int32_t group = first, row = y - top; group < end; group++) {
                const Knots *knot = &knots[group];
                Ints texel = plane_texel(&job, points[group],
                                         (Mip){ints(knot->first_texel[row]), ints(knot->size[row])});
                Ints pixel = plain ? opaque(texel)
                                   : shade(texel, gains_along(knot->gain[row], knot->step[row]),
                                           ints(knot->haze[row]));
                store_covered(pixels, cover, band, group, y, pixel);
            }
        }
    }
}

void dio_vector_plane(const DioTarget *target, const DioCover *cover, const DioPlaneJob *shared_job) {
    const DioPlaneJob job = *shared_job;
    bool plain = dio_look_is_plain(&job.look);
    Reach reach;
    measure_reach(&reach, cover);
    for (int32_t y = reach.top; y < reach.bottom; y++) {
        uint32_t *pixels = target->pixels + y * target->stride;
        for (unsigned left = groups_in(&reach, y, y + 1).touched; left; left &= left - 1) {
            int32_t x = first_group(left) * DIO_BLOCK;
            PlanePoint point = plane_point(&job, counting_from(x), floats((float)y));
            store_where(
                pixels + x, covered(cover, x, y),
                plane_shade(&job, point, plane_texel(&job, point, mip_of(&job.look, point.depth)), plain));
        }
    }
}

void dio_vector_nearness(const DioTarget *target, const DioCover *cover, DioRamp nearness) {
    for (int32_t x = dio_block_start(cover->x0); x < cover->x1; x += DIO_BLOCK) {
        Ints top = load(cover->top + x);
        Ints bottom = load(cover->bottom + x);
        Floats columns = counting_from(x);
        float *depths = target->nearness + x;
        for (int32_t y = least(top), end = greatest(bottom); y < end; y++)
            store_where(depths + (ptrdiff_t)y * DIO_TILE_WIDTH, within(ints(y), top, bottom),
                        bits_of(affine_at(nearness, columns, floats((float)y))));
    }
}

void dio_vector_thing(const DioTarget *target, DioRect area, const DioPlaneJob *shared_job,
                      DioThingPass pass) {
    const DioPlaneJob job = *shared_job;
    bool plain = dio_look_is_plain(&job.look);
    for (int32_t y = area.y0; y < area.y1; y++) {
        uint32_t *pixels = target->pixels + y * target->stride;
        float *depths = target->nearness + (ptrdiff_t)y * DIO_TILE_WIDTH;
        for (int32_t x = dio_block_start(area.x0); x < area.x1; x += DIO_BLOCK) {
            Floats nearness = affine_at(job.nearness, counting_from(x), floats((float)y));
            Floats behind = load_floats(depths + x);
            Ints shown = exceeds(nearness, max_floats(behind, floats(DIO_LEAST_NEARNESS)));
            if (pass == DIO_PASS_SUNK) {
                Floats ground = affine_at(job.ground, counting_from(x), floats((float)y));
                shown =
                    either(shown, exceeds(scaled(ground, DIO_SAME_GROUND), magnitude(minus(behind, ground))));
            }
            shown = both(shown, within(add(ints(x), lane_numbers()), ints(area.x0), ints(area.x1)));
            if (!any_sign(shown)) continue;
            PlanePoint point = plane_point(&job, counting_from(x), floats((float)y));
            shown = both(shown, both(at_least(min_floats(point.s, point.t), floats(0)),
                                     at_least(floats(1), max_floats(point.s, point.t))));
            if (!any_sign(shown)) continue;
            point.s = clamped(point.s, 0, DIO_THING_EDGE);
            point.t = clamped(point.t, 0, DIO_THING_EDGE);
            Ints texel = plane_texel(&job, point, mip_of(&job.look, point.depth));
            Ints alpha = shifted_down(texel, 24);
            shown = both(shown, pass == DIO_PASS_TRANSLUCENT ? within(alpha, ints(1), ints(255))
                                                             : greater(alpha, ints(254)));
            if (!any_sign(shown)) continue;
            Ints pixel = plane_shade(&job, point, texel, plain);
            if (pass != DIO_PASS_TRANSLUCENT) store_where(depths + x, shown, bits_of(nearness));
            store_where(pixels + x, shown,
                        pass != DIO_PASS_TRANSLUCENT ? pixel : blend(load(pixels + x), pixel, alpha));
        }
    }
}
