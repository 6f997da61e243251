#include "assets/bitmap.h"

#include <zlib.h>

DioBitmap dio_bitmap_of(DioImage image) {
    uLong crc = image.width;
    uLong adler = image.height;
    for (uint32_t y = 0; y < image.height; y++) {
        crc = crc32(crc, image.pixels + y * image.stride, image.width * 4);
        adler = adler32(adler, image.pixels + y * image.stride, image.width * 4);
    }
    return (DioBitmap){image, (uint64_t)crc << 32 | (uint32_t)adler};
}
