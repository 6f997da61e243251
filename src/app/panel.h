/* A message over the picture. */
#ifndef DIO_APP_PANEL_H
#define DIO_APP_PANEL_H

#include "base/text.h"
#include "render/font.h"
#include "world/draw_list.h"

/* Those at the bottom stand on each other, and those at the top hang from each other. The last three are set
 * as prose: centred, and broken between words. */
typedef enum DioAnchor {
    DIO_ANCHOR_BOTTOM_LEFT,
    DIO_ANCHOR_TOP_LEFT,
    DIO_ANCHOR_TOP_RIGHT,
    DIO_ANCHOR_BOTTOM,
    DIO_ANCHOR_TOP,
    DIO_ANCHOR_MIDDLE
} DioAnchor;

typedef struct DioPanel {
    DioText text; /* empty hides it */
    DioColor ground;
    DioAnchor anchor;
    int32_t enlargement; /* of its letters, in per cent over the usual */
    double until;
    DioBitmap picture;   /* made when first shown */
    int32_t made_for[2]; /* the window's size */
} DioPanel;

/* A window's size, and how much of it panels have taken so far. */
typedef struct DioPanelRoom {
    int32_t width, height;
    int32_t top, bottom;
} DioPanelRoom;

void dio_panel_clear(DioPanel *panel);                  /* of its text and its picture */
void dio_panel_show(DioPanel *panel, const char *text); /* cheap if that is its text already */
/* Makes the picture if need be, and says where it goes. False if there is none. */
bool dio_panel_prepare(DioPanel *panel, DioFont *font, DioPanelRoom *room, DioBox *place);

#endif
