#include "render/trace/surface.h"

static uint32_t wrapped(int64_t texel, int64_t size, DioWrap wrap) {
    if (texel >= 0 && texel < size) return (uint32_t)texel;
    if (wrap == DIO_WRAP_CLAMP) return (uint32_t)(texel < 0 ? 0 : size - 1);
    int64_t period = wrap == DIO_WRAP_MIRROR ? 2 * size : size;
    texel %= period;
    texel += texel < 0 ? period : 0;
    return (uint32_t)(texel < size ? texel : period - 1 - texel);
}

static inline void add_texel(DioTexel *sum, const DioImage *image, uint32_t column, uint32_t row,
                             const float *linear, double weight) {
    const uint8_t *bytes = image->pixels + row * image->stride + 4 * (size_t)column;
    sum->color =
        linear
            ? dio_along3(sum->color, (DioVec3){linear[bytes[0]], linear[bytes[1]], linear[bytes[2]]}, weight)
            : dio_along3(sum->color, (DioVec3){bytes[0], bytes[1], bytes[2]}, weight * (1.0 / 255));
    sum->alpha += bytes[3] * weight * (1.0 / 255);
}

/* The whole number at or below `at`, which is left with the rest. */
static int64_t take_whole(double *at) {
    double within = dio_clamp(*at, -1e15, 1e15);
    int64_t whole = (int64_t)within;
    whole -= within < (double)whole;
    *at = within - (double)whole;
    return whole;
}

DioTexel dio_texture_at(const DioModelTexture *texture, DioVec2 uv, const float *linear) {
    if (!texture->bitmap) return (DioTexel){{1, 1, 1}, 1};
    const DioImage *image = &texture->bitmap->image;
    double centre = texture->nearest ? 0 : 0.5;
    DioVec2 at = {uv.x * image->width - centre, uv.y * image->height - centre};
    int64_t x = take_whole(&at.x);
    int64_t y = take_whole(&at.y);
    uint32_t left = wrapped(x, image->width, texture->wrap[0]);
    uint32_t top = wrapped(y, image->height, texture->wrap[1]);
    DioTexel sum = {0};
    add_texel(&sum, image, left, top, linear, texture->nearest ? 1 : (1 - at.x) * (1 - at.y));
    if (texture->nearest) return sum;
    uint32_t right = wrapped(x + 1, image->width, texture->wrap[0]);
    uint32_t bottom = wrapped(y + 1, image->height, texture->wrap[1]);
    add_texel(&sum, image, right, top, linear, at.x * (1 - at.y));
    add_texel(&sum, image, left, bottom, linear, (1 - at.x) * at.y);
    add_texel(&sum, image, right, bottom, linear, at.x * at.y);
    return sum;
}

DioTexel dio_noise_at(const DioTraceScene *scene, DioVec2 uv) {
    const double middle = 128.0 / 255;
    uv = (DioVec2){uv.x - floor(uv.x), uv.y - floor(uv.y)};
    DioTexel texel = dio_texture_at(&(DioModelTexture){&scene->noise}, uv, NULL);
    return (DioTexel){dio_sub3(texel.color, dio_all3(middle)), texel.alpha - middle};
}
