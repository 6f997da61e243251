/* A message over the picture. */
#ifndef DIO_APP_PANEL_H
#define DIO_APP_PANEL_H

#include "base/text.h"
#include "render/font.h"
#include "world/draw_list.h"

typedef struct DioPanel {
    DioText text; /* empty hides it */
    DioColor ground;
    double until;
    bool at_top;
    DioBitmap picture;   /* made when first shown */
    int32_t made_for[2]; /* the window's size */
} DioPanel;

void dio_panel_clear(DioPanel *panel); /* of its text and its picture */
/* Makes the picture if need be, and says where it goes in a window of this size. False if there is none. */
bool dio_panel_prepare(DioPanel *panel, DioFont *font, int32_t width, int32_t height, DioBox *place);

#endif
