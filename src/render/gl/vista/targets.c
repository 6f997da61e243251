#include "render/gl/vista/targets.h"

void dio_canvas_release(DioCanvas *canvas) {
    glDeleteFramebuffers(1, &canvas->drawn);
    glDeleteFramebuffers(1, &canvas->resolved);
    glDeleteRenderbuffers(2, canvas->buffers);
    glDeleteTextures(1, &canvas->picture);
    *canvas = (DioCanvas){0};
}

static void attach_buffer(const DioCanvas *canvas, GLuint *buffer, GLenum format, GLenum attachment) {
    glGenRenderbuffers(1, buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, *buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, canvas->samples, format, canvas->width, canvas->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *buffer);
}

void dio_canvas_fit(DioCanvas *canvas, int32_t width, int32_t height, int32_t samples) {
    if (canvas->width == width && canvas->height == height && canvas->samples == samples) return;
    dio_canvas_release(canvas);
    *canvas = (DioCanvas){width, height, samples};
    canvas->picture = dio_make_plain_texture(DIO_UNIT_SPARE, GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glGenFramebuffers(1, &canvas->resolved);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->resolved);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, canvas->picture, 0);
    if (samples) {
        glGenFramebuffers(1, &canvas->drawn);
        glBindFramebuffer(GL_FRAMEBUFFER, canvas->drawn);
        attach_buffer(canvas, &canvas->buffers[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
    }
    attach_buffer(canvas, &canvas->buffers[1], GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
}

void dio_canvas_bind(const DioCanvas *canvas) {
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->drawn ? canvas->drawn : canvas->resolved);
    glViewport(0, 0, canvas->width, canvas->height);
}

GLuint dio_canvas_picture(const DioCanvas *canvas) {
    if (canvas->drawn) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->drawn);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->resolved);
        glBlitFramebuffer(0, 0, canvas->width, canvas->height, 0, 0, canvas->width, canvas->height,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    return canvas->picture;
}

void dio_shadow_maps_release(DioShadowMaps *maps) {
    glDeleteFramebuffers(1, &maps->framebuffer);
    glDeleteTextures(1, &maps->texture);
    *maps = (DioShadowMaps){0};
}

void dio_shadow_maps_bind(DioShadowMaps *maps, const DioCascades *cascades, int32_t cascade) {
    if (maps->side != cascades->side || maps->count != cascades->count) {
        dio_shadow_maps_release(maps);
        *maps = (DioShadowMaps){cascades->side, cascades->count};
        maps->texture = dio_make_plain_texture(DIO_UNIT_SHADOW, GL_TEXTURE_2D_ARRAY);
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, maps->side, maps->side, maps->count, 0,
                     GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
        glGenFramebuffers(1, &maps->framebuffer);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, maps->framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps->texture, 0, cascade);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, maps->side, maps->side);
}
