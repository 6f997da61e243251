#include "render/gl/picture.h"

#include <epoxy/gl.h>

/* Leaves it bound, as a texture and as the framebuffer. */
static void fit(DioGlPicture *picture, int32_t width, int32_t height) {
    if (!picture->texture) glGenTextures(1, &picture->texture);
    if (!picture->framebuffer) glGenFramebuffers(1, &picture->framebuffer);
    glBindTexture(GL_TEXTURE_2D, picture->texture);
    glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
    if (picture->width == width && picture->height == height) return;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture->texture, 0);
    picture->width = width;
    picture->height = height;
}

static void blit(const DioGlPicture *from, int32_t left, int32_t first_row, int32_t last_row) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBlitFramebuffer(0, 0, from->width, from->height, left, first_row, left + from->width, last_row,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void dio_gl_picture_load(DioGlPicture *picture, const DioImage *image) {
    fit(picture, (int32_t)image->width, (int32_t)image->height);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)(image->stride / 4));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, picture->width, picture->height, GL_RGBA, GL_UNSIGNED_BYTE,
                    image->pixels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void dio_gl_picture_copy(DioGlPicture *picture, const DioGlPicture *from) {
    fit(picture, from->width, from->height);
    blit(from, 0, 0, from->height);
}

bool dio_gl_picture_paint(DioGlPicture *picture, DioGlPainter *painter, const DioDrawList *list,
                          DioReporter *reporter) {
    fit(picture, list->width, list->height);
    glBindTexture(GL_TEXTURE_2D, 0);
    bool painted = dio_gl_paint(painter, list, false, reporter);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return painted;
}

void dio_gl_picture_release(DioGlPicture *picture) {
    if (picture->framebuffer) glDeleteFramebuffers(1, &picture->framebuffer);
    if (picture->texture) glDeleteTextures(1, &picture->texture);
    *picture = (DioGlPicture){0};
}

void dio_gl_clear_window(DioColor color) {
    glClearColor((float)(color & 255) / 255, (float)(color >> 8 & 255) / 255,
                 (float)(color >> 16 & 255) / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void dio_gl_picture_show(const DioGlPicture *picture, int32_t left, int32_t top) {
    if (picture->framebuffer) blit(picture, left, top, top - picture->height);
}
