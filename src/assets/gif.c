#include "assets/gif.h"

#include "base/files.h"

#ifdef DIO_HAS_GIF

#include <cgif.h>
#include <stdlib.h>
#include <string.h>

static int collect(void *bytes, const uint8_t *data, size_t size) {
    dio_text_add(bytes, (const char *)data, size);
    return ((DioText *)bytes)->failed ? -1 : 0;
}

static void write_held(DioGif *gif) {
    CGIF_FrameConfig frame = {.pLocalPalette = gif->palette.colors[0],
                              .pImageData = gif->held,
                              .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE,
                              .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                              .delay = (uint16_t)gif->hundredths,
                              .numLocalPaletteEntries = gif->palette.count};
    gif->failed |= gif->hundredths && cgif_addframe(gif->encoder, &frame) != CGIF_OK;
    gif->hundredths = 0;
}

bool dio_gif_add(DioGif *gif, const DioImage *image, uint32_t hundredths) {
    size_t size = (size_t)image->width * image->height;
    if (!gif->encoder && !gif->failed) {
        gif->encoder =
            cgif_newgif(&(CGIF_Config){.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
                                       .width = (uint16_t)image->width,
                                       .height = (uint16_t)image->height,
                                       .pWriteFn = collect,
                                       .pContext = &gif->bytes});
        gif->held = calloc(size, 1);
        gif->next = malloc(size);
    }
    DioPalette palette = {0};
    gif->failed = gif->failed || !gif->encoder || !gif->held || !gif->next ||
                  !dio_palette_reduce(image, &palette, gif->next);
    if (gif->failed) return false;
    bool same = palette.count == gif->palette.count &&
                memcmp(palette.colors, gif->palette.colors, sizeof palette.colors) == 0 &&
                memcmp(gif->held, gif->next, size) == 0;
    if (!same || gif->hundredths + hundredths > UINT16_MAX) write_held(gif);
    memcpy(gif->held, gif->next, size);
    gif->palette = palette;
    gif->hundredths += hundredths;
    return !gif->failed;
}

bool dio_gif_finish(DioGif *gif, const char *path, DioDiagnostics *diagnostics) {
    if (gif->encoder && !gif->failed) write_held(gif);
    bool complete = gif->encoder && cgif_close(gif->encoder) == CGIF_OK && !gif->failed && !gif->bytes.failed;
    if (path && !complete) dio_report_out_of_memory(&(DioReporter){.list = diagnostics, .file = path});
    bool written =
        path && complete && dio_file_replace(path, gif->bytes.bytes, gif->bytes.length, diagnostics);
    dio_text_release(&gif->bytes);
    free(gif->held);
    free(gif->next);
    return written;
}

#else

bool dio_gif_add(DioGif *gif, const DioImage *image, uint32_t hundredths) {
    (void)image;
    gif->hundredths = hundredths;
    return false;
}

bool dio_gif_finish(DioGif *gif, const char *path, DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics, .file = path, .muted = !path};
    (void)gif;
    dio_error(&reporter, "unsupported", DIO_NO_SPAN, "this build writes no GIF");
    dio_set_fix(&reporter, "install libcgif-dev, and build with -DDIORAMA_GIF=ON");
    return false;
}

#endif
