/* Writes a looping GIF, a frame at a time. */
#ifndef DIO_ASSETS_GIF_H
#define DIO_ASSETS_GIF_H

#include "assets/palette.h"
#include "base/report.h"

/* Start one zeroed. */
typedef struct DioGif {
    struct st_gif *encoder;
    DioText bytes;
    /* A frame is held back until one differs from it, since its time is written with it. */
    uint8_t *held, *next;
    DioPalette palette;
    uint32_t hundredths;
    bool failed;
} DioGif;

/* Every frame has the size of the first. False once it has failed; finishing says why. */
bool dio_gif_add(DioGif *gif, const DioImage *image, uint32_t hundredths);
/* Replaces the file whole or not at all, and releases the GIF. A NULL path only releases it. */
bool dio_gif_finish(DioGif *gif, const char *path, DioDiagnostics *diagnostics);

#endif
