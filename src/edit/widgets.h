/* What a panel is made of. Each frame a kind lists its widgets from the top, and learns what the user did.
 * Labels are shown as they are, and need not differ. */
#ifndef DIO_EDIT_WIDGETS_H
#define DIO_EDIT_WIDGETS_H

#include "base/text.h"

#include <diorama/image.h>

/* A slider or a colour is HELD in each frame that it moves, and every widget is DONE once at the end. */
typedef enum DioTouch { DIO_TOUCH_NONE, DIO_TOUCH_HELD, DIO_TOUCH_DONE } DioTouch;

typedef struct DioLabel {
    const char *text, *help; /* the second may be NULL */
    bool faint;              /* a default, which the file does not give */
} DioLabel;

typedef struct DioWidgets {
    void *ui;                                                         /* the first argument of each */
    bool (*section)(void *ui, const char *title, bool open_at_first); /* whether it is open */
    void (*text)(void *ui, const char *text, uint32_t color);         /* wraps; a DioColor, or 0 */
    void (*same_line)(void *ui);
    bool (*button)(void *ui, DioLabel label);
    bool (*row)(void *ui, const char *text, uint32_t color,
                bool chosen); /* of a list; whether it was clicked */
    /* These change the value as they give other than NONE. Typed text is DONE on Enter or on leaving it. */
    DioTouch (*flag)(void *ui, DioLabel label, bool *value);
    DioTouch (*numbers)(void *ui, DioLabel label, double *values, size_t count);
    DioTouch (*slider)(void *ui, DioLabel label, double *value, double min, double max, bool whole);
    DioTouch (*string)(void *ui, DioLabel label, DioText *value);
    DioTouch (*choice)(void *ui, DioLabel label, const char *const *names, size_t count, size_t *chosen);
    DioTouch (*color)(void *ui, DioLabel label, uint32_t *color, bool has_alpha);
    /* A grid of pictures with a filter. Only those in view are asked for, and each name's only once. */
    DioTouch (*swatches)(void *ui, size_t count, const char *(*name)(void *context, size_t index),
                         const DioImage *(*image)(void *context, size_t index), void *context,
                         size_t *chosen);
} DioWidgets;

#endif
