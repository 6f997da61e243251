#include "assets/webp.h"

#ifdef DIO_HAS_WEBP

#include <webp/decode.h>

/* The format's own limit on a side is below ours. */
const char *dio_webp_decode(DioBytes file, DioArena *arena, DioImage *image) {
    int width = 0;
    int height = 0;
    if (!WebPGetInfo(file.data, file.size, &width, &height)) return "its WebP header is damaged";
    size_t size = (size_t)width * (size_t)height * 4;
    *image = (DioImage){DIO_NEW(arena, uint8_t, size), (uint32_t)width, (uint32_t)height, (size_t)width * 4};
    if (!image->pixels) return "out of memory";
    bool decoded = WebPDecodeRGBAInto(file.data, file.size, image->pixels, size, width * 4);
    return decoded ? NULL : "its WebP data is damaged, cut short or animated";
}

#else

const char *dio_webp_decode(DioBytes file, DioArena *arena, DioImage *image) {
    (void)file, (void)arena, (void)image;
    return "it is a WebP image, and this build was made without libwebp (libwebp-dev)";
}

#endif
