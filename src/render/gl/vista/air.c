#include "render/gl/vista/air.h"

#include "render/marks.h"

#include <stdlib.h>

typedef struct DioSpot {
    DioFloats place, color; /* from the eye, with the radius */
    float hiding;           /* 0 if it only adds light */
    float depth;
    uint32_t index;
} DioSpot;

DioTextureUse dio_skybox_texture(const DioScenery *scenery) {
    return (DioTextureUse){{scenery->skybox.image, {DIO_WRAP_REPEAT, DIO_WRAP_CLAMP}}, {true}};
}

void dio_draw_sky(DioStage *stage) {
    const DioLighting *lighting = &stage->lighting;

    if (lighting->has_skybox)
        dio_bind_bitmap(stage, DIO_UNIT_SKYBOX, dio_skybox_texture(stage->vista->scenery));
    DioVariant variant = {lighting->has_skybox ? DIO_WITH_SKYBOX : 0, DIO_SHADER_SKY,
                          lighting->sun_count > 0};
    if (!dio_use_program(stage, variant)) return;
    DioFloats own[] = {dio_floats(stage->lowest_depth, 0, 0, 0)};
    DIO_SET_OWN(stage, own);
    glBindVertexArray(stage->no_vertices);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static int farthest_first(const void *first, const void *second) {
    const DioSpot *a = first;
    const DioSpot *b = second;
    if (a->depth != b->depth) return a->depth > b->depth ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static bool list_spots(DioAir *air, const DioVista *vista, const DioView *view) {
    bool any_hides = false;
    air->spots.count = 0;
    for (size_t i = 0; i < vista->particles.count; i++) {
        const DioParticle *particle = &vista->particles.items[i];
        DioVec3 at = {particle->position[0], particle->position[1], particle->position[2]};
        DioVec3 from_eye = dio_sub3(at, view->eye);
        double depth = dio_dot3(from_eye, view->forward);
        if (!(depth < view->range) || !dio_view_touches(view, dio_bounds_around(at, particle->size)))
            continue;
        const float *color = particle->color;
        DioSpot spot = {dio_floats_of(from_eye, particle->size / 2),
                        {color[0], color[1], color[2], color[3]},
                        particle->adds ? 0.0F : 1.0F,
                        (float)depth,
                        (uint32_t)i};
        if (!DIO_APPEND(air->spots, spot)) return false;
        any_hides |= !particle->adds;
    }
    if (any_hides) qsort(air->spots.items, air->spots.count, sizeof *air->spots.items, farthest_first);
    return true;
}

void dio_draw_particles(DioAir *air, DioStage *stage) {
    stage->is_out_of_memory |= !list_spots(air, stage->vista, &stage->view);
    if (!air->spots.count ||
        !dio_use_program(stage, dio_lit_variant(stage, DIO_SHADER_PARTICLE, DIO_WITH_UNLIT)))
        return;
    if (!air->layout) {
        glGenVertexArrays(1, &air->layout);
        glGenBuffers(1, &air->buffer);
    }
    glBindVertexArray(air->layout);
    glBindBuffer(GL_ARRAY_BUFFER, air->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(air->spots.count * sizeof(DioSpot)), air->spots.items,
                 GL_STREAM_DRAW);
    for (GLuint i = 0; i < 3; i++) {
        dio_set_attribute(i, i < 2 ? 4 : 1, GL_FLOAT, sizeof(DioSpot), i * sizeof(DioFloats));
        glVertexAttribDivisor(i, 1);
    }
    glDisable(GL_CULL_FACE);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC1_COLOR);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)air->spots.count);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void dio_draw_marks(DioStage *stage, const DioThrong *throng, int32_t width, int32_t height) {
    DioImage image = {calloc((size_t)width * (size_t)height, 4), (uint32_t)width, (uint32_t)height,
                      (size_t)width * 4};
    stage->is_out_of_memory |= !image.pixels;
    if (image.pixels && dio_paint_marks(throng, stage->vista, &stage->view, &image) &&
        dio_use_program(stage, (DioVariant){DIO_WITH_BLENDED, DIO_SHADER_PICTURE})) {
        GLuint texture = dio_make_plain_texture(DIO_UNIT_COLOR, GL_TEXTURE_2D);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels);
        DioFloats own[] = {{-1}};
        DIO_SET_OWN(stage, own);
        glBindVertexArray(stage->no_vertices);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        glDeleteTextures(1, &texture);
    }
    free(image.pixels);
}

void dio_air_release(DioAir *air) {
    glDeleteVertexArrays(1, &air->layout);
    glDeleteBuffers(1, &air->buffer);
    free(air->spots.items);
}
