/* Drawing on the preview's page, in its units, at whatever size it is shown. */
#ifndef DIO_ANIMATOR_PAGE_H
#define DIO_ANIMATOR_PAGE_H

#include "kinds/animator/preview.h"

#define DIO_PAGE_BACK DIO_RGBA(0x14, 0x17, 0x1F, 255)
#define DIO_PAGE_PANEL DIO_RGBA(0x1D, 0x21, 0x2C, 255)
#define DIO_PAGE_RAISED DIO_RGBA(0x2E, 0x35, 0x46, 255)
#define DIO_PAGE_GROUND                                                                                      \
    DIO_RGBA(0x46, 0x52, 0x68, 255) /* behind a sprite: neither dark nor light art is lost */
#define DIO_PAGE_FAINT DIO_RGBA(0x56, 0x60, 0x78, 255)
#define DIO_PAGE_QUIET DIO_RGBA(0x93, 0x9D, 0xB3, 255)
#define DIO_PAGE_INK DIO_RGBA(0xE8, 0xEC, 0xF4, 255)
#define DIO_PAGE_LIT DIO_RGBA(0xFF, 0xB4, 0x4C, 255)
#define DIO_PAGE_FADING DIO_RGBA(0x62, 0xA8, 0xF0, 255)
#define DIO_PAGE_EVENT DIO_RGBA(0x6C, 0xDC, 0xA4, 255)

typedef struct DioPage {
    DioDrawList *list;
    DioVec2 origin;
    double scale;
    const DioWorld *world;
    const DioPreview *preview;
    const DioMachineState *state;
    DioAnimatorStatus status;
} DioPage;

typedef enum DioAlignment { DIO_ALIGN_LEFT, DIO_ALIGN_CENTRE, DIO_ALIGN_RIGHT } DioAlignment;
typedef struct DioLettering {
    int32_t size;
    DioColor color;
    DioAlignment alignment;
} DioLettering;

/* As large as a frame of this size allows, in its middle. */
DioPage dio_page_of(const DioWorld *world, DioVec2 size, DioDrawList *list);
DioColor dio_color_between(DioColor from, DioColor to, double share);
DioBox dio_page_to_frame(const DioPage *page, DioBox box);
void dio_page_box(const DioPage *page, DioBox box, double radius, DioColor color);
void dio_page_line(const DioPage *page, DioVec2 from, DioVec2 to, double width, DioColor color);
/* A triangle with its tip at `tip` and the middle of its base at `base`. */
void dio_page_pointer(const DioPage *page, DioVec2 base, DioVec2 tip, double width, DioColor color);
/* One line, in the middle of the box's height, and cut short to fit its width. */
void dio_page_text(const DioPage *page, DioBox box, DioLettering lettering, const char *format, ...)
    DIO_PRINTF(4, 5);
/* Returns the strip that holds the title, for a remark at its right. */
DioBox dio_page_panel(const DioPage *page, DioBox box, const char *title);

/* Draws a mix in a box of the frame, as large as a whole scale allows, so that `bounds` is in its middle.
 * Returns where the pivot is. */
DioVec2 dio_draw_fitted(DioDrawList *list, const DioFrameShare *shares, size_t count, DioBox bounds,
                        DioBox box);

void dio_page_graph(const DioPage *page);    /* draw_graph.c */
void dio_page_timeline(const DioPage *page); /* draw_timeline.c */

#endif
