#include "assets/png.h"

#include "base/limits.h"

#include <spng.h>
#include <stdlib.h>
#include <string.h>

enum { BEST_DEFLATE_RATIO = 1032 };

static const char *decode(spng_ctx *context, DioBytes file, DioArena *arena, bool deep, DioImage *image) {
    if (file.size < 8 || memcmp(file.data, "\x89PNG", 4) != 0) return "it is not a PNG file";
    struct spng_ihdr header;
    int error = spng_set_png_buffer(context, file.data, file.size);
    if (!error) error = spng_get_ihdr(context, &header);
    if (error) return spng_strerror(error);
    if (header.width > DIO_MAX_IMAGE_SIDE || header.height > DIO_MAX_IMAGE_SIDE)
        return "it is larger than the limit, 16384 pixels a side";
    size_t pixel_count = (size_t)header.width * header.height;
    if (pixel_count * header.bit_depth / 8 / BEST_DEFLATE_RATIO > file.size) return "it is cut short";

    size_t pixel_size = deep && header.bit_depth == 16 ? 8 : 4;
    *image = (DioImage){DIO_NEW(arena, uint8_t, pixel_count * pixel_size), header.width, header.height,
                        header.width * pixel_size};
    if (!image->pixels) return "out of memory";
    error = spng_decode_image(context, image->pixels, pixel_count * pixel_size,
                              pixel_size == 8 ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    return error ? spng_strerror(error) : NULL;
}

static const char *decode_file(DioBytes file, DioArena *arena, bool deep, DioImage *image) {
    spng_ctx *context = spng_ctx_new(0);
    const char *problem = context ? decode(context, file, arena, deep, image) : "out of memory";
    spng_ctx_free(context);
    return problem;
}

const char *dio_png_decode(DioBytes file, DioArena *arena, DioImage *image) {
    return decode_file(file, arena, false, image);
}

const char *dio_png_decode_deep(DioBytes file, DioArena *arena, DioImage *image) {
    return decode_file(file, arena, true, image);
}

const char *dio_png_read(const char *path, DioArena *arena, DioImage *image) {
    DioFile file;
    const char *problem = dio_file_open(&file, path);
    if (problem) return problem;
    DioArena scratch = {0};
    DioBytes bytes = dio_file_load(&file, 0, file.size, &scratch);
    problem = bytes.data ? dio_png_decode(bytes, arena, image) : "it cannot be read";
    dio_arena_release(&scratch);
    dio_file_close(&file);
    return problem;
}

static int encode(spng_ctx *context, const DioImage *image) {
    struct spng_ihdr header = {.width = image->width,
                               .height = image->height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    /* Four times as fast as the defaults, for a file a third larger. */
    spng_set_option(context, SPNG_IMG_COMPRESSION_LEVEL, 1);
    spng_set_option(context, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
    spng_set_option(context, SPNG_ENCODE_TO_BUFFER, 1);
    int error = spng_set_ihdr(context, &header);
    if (!error)
        error =
            spng_encode_image(context, NULL, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    for (uint32_t y = 0; !error && y < image->height; y++)
        error = spng_encode_row(context, image->pixels + y * image->stride, (size_t)image->width * 4);
    return error == SPNG_EOI ? 0 : error;
}

const char *dio_png_encode(const DioImage *image, DioArena *arena, DioBytes *file) {
    spng_ctx *context = spng_ctx_new(SPNG_CTX_ENCODER);
    int error = context ? encode(context, image) : SPNG_EMEM;
    size_t size = 0;
    char *bytes = error ? NULL : spng_get_png_buffer(context, &size, &error);
    *file = (DioBytes){bytes ? (const uint8_t *)dio_arena_string(arena, bytes, size) : NULL, size};
    free(bytes);
    spng_ctx_free(context);
    return file->data ? NULL : error ? spng_strerror(error) : "out of memory";
}

bool dio_image_write_png(const DioImage *image, const char *path, DioDiagnostics *diagnostics) {
    DioArena arena = {0};
    DioBytes file;
    const char *problem = dio_png_encode(image, &arena, &file);
    DioReporter reporter = {.list = diagnostics, .file = path};
    if (problem) dio_error(&reporter, "cannot-write", DIO_NO_SPAN, "cannot encode the image: %s", problem);
    bool written = !problem && dio_file_replace(path, file.data, file.size, diagnostics);
    dio_arena_release(&arena);
    return written;
}
