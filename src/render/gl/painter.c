#include "render/gl/painter.h"

#include "render/gl/atlas.h"
#include "render/gl/shaders.h"
#include "render/gl/vista/vista_painter.h"

#include <stdlib.h>
#include <string.h>

typedef struct Vertex {
    float corner[4];
    int16_t area[4];
    DioColor color;
} Vertex;

/* Items that one call draws. A crossfade is a batch of its own. */
typedef struct Batch {
    GLuint texture; /* 0 while it has only flat colours */
    const DioItem *first;
    GLint first_vertex;
    GLsizei vertex_count;
} Batch;

struct DioGlPainter {
    GLuint sprite_program, mix_program, layout, buffer;
    DioAtlas atlas;
    DIO_LIST(Vertex) vertices;
    DIO_LIST(Batch) batches;
    bool warned_of_font;
    DioVistaPainter *vista; /* made for the first 3D frame */
};

static GLuint make_program(const char *fragment_source, DioReporter *reporter) {
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &(const char *){i ? fragment_source : DIO_VERTEX_SHADER}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return program;
    char log[400] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    dio_error(reporter, "no-opengl", DIO_NO_SPAN, "OpenGL refuses a shader: %s", log);
    glDeleteProgram(program);
    return 0;
}

static void describe(GLuint index, GLenum type, size_t offset) {
    glEnableVertexAttribArray(index);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer */
    glVertexAttribPointer(index, 4, type, type == GL_UNSIGNED_BYTE, sizeof(Vertex), (const void *)offset);
}

DioGlPainter *dio_gl_painter_create(DioReporter *reporter) {
    DioGlPainter *painter = calloc(1, sizeof *painter);
    if (!painter) {
        dio_report_out_of_memory(reporter);
        return NULL;
    }
    glGenVertexArrays(1, &painter->layout);
    glBindVertexArray(painter->layout);
    glGenBuffers(1, &painter->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, painter->buffer);
    describe(0, GL_FLOAT, offsetof(Vertex, corner));
    describe(1, GL_SHORT, offsetof(Vertex, area));
    describe(2, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
    painter->sprite_program = make_program(DIO_SPRITE_SHADER, reporter);
    painter->mix_program = painter->sprite_program ? make_program(DIO_MIX_SHADER, reporter) : 0;
    if (painter->mix_program) return painter;
    dio_gl_painter_destroy(painter);
    return NULL;
}

void dio_gl_painter_destroy(DioGlPainter *painter) {
    if (!painter) return;
    dio_vista_painter_destroy(painter->vista);
    dio_atlas_release(&painter->atlas);
    glDeleteProgram(painter->sprite_program);
    glDeleteProgram(painter->mix_program);
    glDeleteBuffers(1, &painter->buffer);
    glDeleteVertexArrays(1, &painter->layout);
    free(painter->vertices.items);
    free(painter->batches.items);
    free(painter);
}

static double along(const double map[3], const float corner[2]) {
    return map[0] * corner[0] + map[1] * corner[1] + map[2];
}

/* These two fill in an item's corners, and return its texture. */
static GLuint lay_out_sprite(DioGlPainter *painter, const DioItem *item, const DioSampling *paint,
                             Vertex corners[4]) {
    DioAtlasSlot slot = dio_atlas_bitmap(&painter->atlas, paint->bitmap);
    bool repeats = item->type == DIO_ITEM_PATTERN;
    /* Whole copies are taken off here, in doubles, so that far from the origin is as exact as near it. */
    double skipped_u = repeats ? floor(along(paint->u, item->corners[0]) / paint->width) * paint->width : 0;
    double skipped_v = repeats ? floor(along(paint->v, item->corners[0]) / paint->height) * paint->height : 0;
    for (int i = 0; i < 4; i++) {
        corners[i].corner[2] = (float)dio_clamp(along(paint->u, item->corners[i]) - skipped_u, -1e9, 1e9);
        corners[i].corner[3] = (float)dio_clamp(along(paint->v, item->corners[i]) - skipped_v, -1e9, 1e9);
        memcpy(corners[i].area,
               (int16_t[]){(int16_t)(slot.x + paint->x), (int16_t)(slot.y + paint->y),
                           (int16_t)(repeats ? -paint->width : paint->width), (int16_t)paint->height},
               sizeof corners[i].area);
    }
    return slot.texture;
}

static GLuint lay_out_glyph(DioGlPainter *painter, const DioItem *item, Vertex corners[4]) {
    DioAtlasSlot slot = dio_atlas_glyph(&painter->atlas, item->first, (int32_t)item->count);
    for (int i = 0; i < 4; i++) {
        float u = i == 1 || i == 2 ? (float)slot.width : 0;
        float v = i >= 2 ? (float)slot.height : 0;
        corners[i] = (Vertex){
            {item->corners[0][0] + (float)slot.left + u, item->corners[0][1] + (float)slot.top + v, u, v},
            {(int16_t)slot.x, (int16_t)slot.y, (int16_t)slot.width, (int16_t)slot.height},
            item->color};
    }
    return slot.texture;
}

static bool joins(const Batch *batch, const DioItem *item, GLuint texture) {
    return item->type != DIO_ITEM_MIX && batch->first->type != DIO_ITEM_MIX &&
           (!texture || !batch->texture || texture == batch->texture) &&
           memcmp(batch->first->clip, item->clip, sizeof item->clip) == 0;
}

static bool add_item(DioGlPainter *painter, const DioDrawList *list, const DioItem *item) {
    Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const float *at = item->corners[i];
        corners[i] = (Vertex){
            {at[0], at[1], at[0] - item->corners[0][0], at[1] - item->corners[0][1]}, {0}, item->color};
    }
    GLuint texture = 0;
    if (item->type == DIO_ITEM_GLYPH) texture = lay_out_glyph(painter, item, corners);
    if (item->type == DIO_ITEM_SPRITE || item->type == DIO_ITEM_PATTERN)
        texture = lay_out_sprite(painter, item, &list->paints.items[item->first], corners);
    bool joined =
        painter->batches.count && joins(&painter->batches.items[painter->batches.count - 1], item, texture);
    if (!joined && !DIO_APPEND(painter->batches, (Batch){0, item, (GLint)painter->vertices.count}))
        return false;
    Batch *batch = &painter->batches.items[painter->batches.count - 1];
    if (texture) batch->texture = texture;
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < DIO_COUNT(order); i++)
        painter->vertices.items[painter->vertices.count++] = corners[order[i]];
    batch->vertex_count += (GLsizei)DIO_COUNT(order);
    return true;
}

static void prepare_mix(DioGlPainter *painter, const DioDrawList *list, const DioItem *item) {
    float areas[DIO_MOST_SHARES][4] = {0};
    float us[DIO_MOST_SHARES][4] = {0};
    float vs[DIO_MOST_SHARES][4] = {0};
    for (uint32_t i = item->count; i-- > 0;) {
        const DioSampling *paint = &list->paints.items[item->first + i];
        glActiveTexture(GL_TEXTURE0 + i);
        DioAtlasSlot slot = dio_atlas_bitmap(&painter->atlas, paint->bitmap);
        glBindTexture(GL_TEXTURE_2D, slot.texture);
        memcpy(areas[i],
               (float[]){(float)(slot.x + paint->x), (float)(slot.y + paint->y), (float)paint->width,
                         (float)paint->height},
               sizeof areas[i]);
        memcpy(us[i],
               (float[]){(float)paint->u[0], (float)paint->u[1], (float)along(paint->u, item->corners[0]),
                         paint->weight},
               sizeof us[i]);
        memcpy(vs[i],
               (float[]){(float)paint->v[0], (float)paint->v[1], (float)along(paint->v, item->corners[0]), 0},
               sizeof vs[i]);
    }
    GLuint program = painter->mix_program;
    glUniform1iv(glGetUniformLocation(program, "pages"), DIO_MOST_SHARES, (GLint[]){0, 1, 2, 3});
    glUniform4fv(glGetUniformLocation(program, "areas"), DIO_MOST_SHARES, areas[0]);
    glUniform4fv(glGetUniformLocation(program, "us"), DIO_MOST_SHARES, us[0]);
    glUniform4fv(glGetUniformLocation(program, "vs"), DIO_MOST_SHARES, vs[0]);
}

static void draw_batches(DioGlPainter *painter, const DioDrawList *list, bool to_window) {
    float down = to_window ? -1 : 1;
    glEnable(GL_SCISSOR_TEST);
    for (size_t i = 0; i < painter->batches.count; i++) {
        const Batch *batch = &painter->batches.items[i];
        const int32_t *clip = batch->first->clip;
        bool mixes = batch->first->type == DIO_ITEM_MIX;
        GLuint program = mixes ? painter->mix_program : painter->sprite_program;
        glUseProgram(program);
        glUniform4f(glGetUniformLocation(program, "to_clip"), 2 / (float)list->width,
                    2 * down / (float)list->height, -1, -down);
        if (mixes) prepare_mix(painter, list, batch->first);
        if (batch->texture) glBindTexture(GL_TEXTURE_2D, batch->texture);
        glScissor(clip[0], to_window ? list->height - clip[3] : clip[1], clip[2] - clip[0],
                  clip[3] - clip[1]);
        glDrawArrays(GL_TRIANGLES, batch->first_vertex, batch->vertex_count);
    }
    glDisable(GL_SCISSOR_TEST);
}

static bool paint_backdrop(DioGlPainter *painter, const DioDrawList *list, bool to_window,
                           DioReporter *reporter) {
    glViewport(0, 0, list->width, list->height);
    glDisable(GL_DITHER);
    if (!list->vista.scenery) {
        glClearColor(0, 0, 0, 1);
        if (!list->is_overlay) glClear(GL_COLOR_BUFFER_BIT);
        return true;
    }
    if (!painter->vista) painter->vista = dio_vista_painter_create();
    if (!painter->vista) dio_report_out_of_memory(reporter);
    bool painted = painter->vista && dio_paint_vista(painter->vista, list, to_window, reporter);
    glBindVertexArray(painter->layout);
    glBindBuffer(GL_ARRAY_BUFFER, painter->buffer);
    glActiveTexture(GL_TEXTURE0);
    return painted;
}

bool dio_gl_paint(DioGlPainter *painter, const DioDrawList *list, bool to_window, DioReporter *reporter) {
    dio_atlas_tidy(&painter->atlas);
    painter->vertices.count = painter->batches.count = 0;
    bool complete =
        list->order.count < INT32_MAX / 6 && DIO_RESERVE(painter->vertices, 6 * list->order.count);
    for (size_t i = 0; complete && i < list->order.count; i++)
        complete = add_item(painter, list, &list->items.items[list->order.items[i].item]);
    if (!complete || painter->atlas.failed) {
        dio_report_out_of_memory(reporter);
        return false;
    }
    if (painter->atlas.font_sought && !painter->atlas.font && !painter->warned_of_font)
        dio_warning(reporter, "no-font", DIO_NO_SPAN, "no text is shown without the font DejaVu Sans Mono");
    painter->warned_of_font |= painter->atlas.font_sought;

    if (!paint_backdrop(painter, list, to_window, reporter)) return false;
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(painter->vertices.count * sizeof(Vertex)),
                 painter->vertices.items, GL_STREAM_DRAW);
    draw_batches(painter, list, to_window);
    GLenum error = glGetError();
    if (error)
        dio_error(reporter, "no-opengl", DIO_NO_SPAN,
                  "OpenGL cannot draw the frame (error 0x%X); a picture may be too large for it", error);
    return !error;
}

const DioVistaPainter *dio_gl_vista_painter(const DioGlPainter *painter) {
    return painter->vista;
}

size_t dio_gl_batch_count(const DioGlPainter *painter) {
    return painter->batches.count;
}
