/* Playing and editing a session in a window. */
#ifndef DIO_APP_WINDOW_H
#define DIO_APP_WINDOW_H

#include "app/session.h"

typedef struct DioWindowOptions {
    DioRendererOptions renderer; /* its size is the window's first */
    double fov, pixel_aspect;    /* 0 keeps the world's */
    uint64_t last_step;          /* the window closes here */
} DioWindowOptions;

/* A session with no world starts in the editor. Returns when the user leaves; false if the file or the window
 * could not be opened or drawn. */
bool dio_window_run(DioSession *session, const DioWindowOptions *options, DioDiagnostics *diagnostics);

#endif
