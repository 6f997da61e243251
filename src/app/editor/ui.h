/* The bridge to Dear ImGui. Lengths are in points, from the window's top-left corner. One may exist at a
 * time, and it needs the OpenGL context that it was made in. Text is always shown as it is. */
#ifndef DIO_APP_EDITOR_UI_H
#define DIO_APP_EDITOR_UI_H

#include "edit/widgets.h"

/* As DioColor. */
#define DIO_UI_GROUND 0xFF1B1715U
#define DIO_UI_BAR 0xFF2A2421U
#define DIO_UI_PANEL 0xFF312A27U
#define DIO_UI_TEXT 0xFFE6DFDCU
#define DIO_UI_FAINT 0xFFA0948DU
#define DIO_UI_ACCENT 0xFFC07A3AU
#define DIO_UI_BRIGHT 0xFFFFC48AU
#define DIO_UI_WARNING 0xFF62BDE8U
#define DIO_UI_ERROR 0xFF7A80F4U

typedef struct DioUi DioUi;

typedef struct DioUiBox {
    float x, y, width, height;
} DioUiBox;

typedef struct DioUiHost {
    void *context;
    const char *font; /* a file that exists, or NULL */
    float scale;      /* pixels in a point */
    const char *(*paste)(void *context);
    void (*copy)(void *context, const char *text);
    /* A swatch's, or 0. It asks for the image if the name is new. */
    unsigned (*texture)(void *context, const char *name, const DioImage *(*image)(void *owner, size_t index),
                        void *owner, size_t index);
    void (*refuse)(void *context, const char *typed, const char *wanted);
    void (*place)(void *context, const char *label, DioUiBox box); /* told of each widget; may be NULL */
} DioUiHost;

DioUi *dio_ui_create(const DioUiHost *host); /* NULL on failure */
void dio_ui_destroy(DioUi *ui);              /* accepts NULL */
DioWidgets dio_ui_widgets(DioUi *ui);

/* What holds during one pass over the widgets. A change that no pass sees is lost. */
typedef struct DioUiInput {
    float width, height;
    float x, y, wheel;
    double seconds; /* since the pass before */
    bool button, shift, control;
    int key;          /* an SDL keycode, or 0 */
    const char *text; /* may be NULL */
} DioUiInput;

void dio_ui_begin(DioUi *ui, const DioUiInput *input);
bool dio_ui_end(DioUi *ui);        /* whether a widget gave a change */
void dio_ui_draw(const DioUi *ui); /* the last pass, over what is in the window */

typedef enum DioUiFocus { DIO_UI_FREE, DIO_UI_TYPING, DIO_UI_SLIDING, DIO_UI_CHOOSING } DioUiFocus;
DioUiFocus dio_ui_focus(const DioUi *ui);
bool dio_ui_has_pointer(const DioUi *ui);
bool dio_ui_points_at_text(const DioUi *ui);
/* What was typed is taken in during the next passes, and a slider ends without being DONE. */
void dio_ui_let_go(DioUi *ui);

/* Widgets go in areas. The name is the caller's own, and no user's. */
void dio_ui_begin_area(DioUi *ui, const char *name, DioUiBox box, uint32_t ground, bool scrolls);
float dio_ui_end_area(DioUi *ui); /* the height that it needs */
/* An area in the middle of the window, which shuts out the rest. */
void dio_ui_begin_dialog(DioUi *ui, const char *name, float width);
void dio_ui_end_dialog(DioUi *ui);

/* A button in a row that wraps. */
typedef struct DioUiTool {
    DioLabel label;  /* a faint one cannot be pressed */
    const char *key; /* for its tooltip */
    bool lit, starts_group;
} DioUiTool;
bool dio_ui_tool(DioUi *ui, DioUiTool tool);
void dio_ui_space(DioUi *ui);
void dio_ui_heading(DioUi *ui, const char *text);
void dio_ui_help_row(DioUi *ui, const char *key, const char *text);
void dio_ui_answer(DioUi *ui, DioText *text); /* a field that keeps the focus, and changes as it is typed */

/* These are over the panes and under all areas. */
void dio_ui_fill(DioUi *ui, DioUiBox box, uint32_t color);
void dio_ui_write(DioUi *ui, DioUiBox box, const char *text, uint32_t color); /* one line, cut to fit */
float dio_ui_text_width(const DioUi *ui, const char *text);

#endif
