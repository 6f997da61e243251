/* A renderer of draw lists. It lives outside the core library, which links no graphics library. */
#ifndef DIO_WORLD_BACKEND_H
#define DIO_WORLD_BACKEND_H

#include "base/report.h"
#include "world/draw_list.h"

typedef struct DioBackend {
    void *(*create)(DioReporter *reporter); /* NULL on failure */
    bool (*draw)(void *state, const DioDrawList *list, DioImage *frame, DioReporter *reporter);
    void (*destroy)(void *state);
} DioBackend;

#endif
