/* Decoded pictures, and the parts of them that sprites show. */
#ifndef DIO_ASSETS_BITMAP_H
#define DIO_ASSETS_BITMAP_H

#include <diorama/image.h>

typedef struct DioBitmap {
    DioImage image; /* alpha is not multiplied in */
    uint64_t id;    /* a hash of the pixels, by which a renderer knows what it already holds */
} DioBitmap;

/* The pixels are borrowed, and must not change afterwards. */
DioBitmap dio_bitmap_of(DioImage image);

typedef struct DioFrame {
    const DioBitmap *bitmap;
    int32_t x, y, width, height; /* the size is the upright one */
    bool rotated;                /* stored turned 90 degrees clockwise, so `height` wide and `width` tall */
    int32_t left, top;           /* its place on the canvas that it was trimmed from */
    int32_t canvas_width, canvas_height;
    float pivot_x, pivot_y; /* fractions of the canvas */
} DioFrame;

/* An untrimmed frame with its pivot at the bottom centre. */
static inline DioFrame dio_frame_of(const DioBitmap *bitmap, int32_t x, int32_t y, int32_t width,
                                    int32_t height) {
    return (DioFrame){bitmap, x, y, width, height, false, 0, 0, width, height, 0.5F, 1};
}

/* One frame of a crossfade. The weights of a mix add up to 1, and the newest comes first. */
typedef struct DioFrameShare {
    const DioFrame *frame;
    float weight;
} DioFrameShare;
enum { DIO_MOST_SHARES = 4 };

#endif
