/* A picture that OpenGL keeps, so that it can be shown again without being drawn again. */
#ifndef DIO_RENDER_GL_PICTURE_H
#define DIO_RENDER_GL_PICTURE_H

#include "render/gl/painter.h"

/* Empty when zeroed. Its top row is first. */
typedef struct DioGlPicture {
    unsigned texture, framebuffer;
    int32_t width, height;
} DioGlPicture;

/* Each of these gives the picture the size of what goes into it, and leaves the window current. */
void dio_gl_picture_load(DioGlPicture *picture, const DioImage *image);
void dio_gl_picture_copy(DioGlPicture *picture, const DioGlPicture *from);
bool dio_gl_picture_paint(DioGlPicture *picture, DioGlPainter *painter, const DioDrawList *list,
                          DioReporter *reporter);
void dio_gl_picture_release(DioGlPicture *picture);

void dio_gl_clear_window(DioColor color);
/* In the window's pixels, from its bottom-left corner. */
void dio_gl_picture_show(const DioGlPicture *picture, int32_t left, int32_t top);

#endif
