#include "assets/jpeg.h"

#include "base/limits.h"

#include <turbojpeg.h>

static const char *decode(tjhandle decoder, DioBytes file, DioArena *arena, DioImage *image) {
    int width = 0;
    int height = 0;
    int sampling = 0;
    int space = 0;
    if (tjDecompressHeader3(decoder, file.data, file.size, &width, &height, &sampling, &space) != 0 ||
        width < 1 || height < 1)
        return "its JPEG header is damaged";
    if (width > DIO_MAX_IMAGE_SIDE || height > DIO_MAX_IMAGE_SIDE)
        return "it is larger than the limit, 16384 pixels a side";
    *image = (DioImage){DIO_NEW(arena, uint8_t, (size_t)width * (size_t)height * 4), (uint32_t)width,
                        (uint32_t)height, (size_t)width * 4};
    if (!image->pixels) return "out of memory";
    bool decoded = tjDecompress2(decoder, file.data, file.size, image->pixels, width, 0, height, TJPF_RGBA,
                                 TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS) == 0;
    return decoded ? NULL : "its JPEG data is damaged or cut short";
}

const char *dio_jpeg_decode(DioBytes file, DioArena *arena, DioImage *image) {
    tjhandle decoder = tjInitDecompress();
    if (!decoder) return "out of memory";
    const char *problem = decode(decoder, file, arena, image);
    tjDestroy(decoder);
    return problem;
}
