/* A model that is only a few pixels across is drawn as one card, which shows whichever of its portraits was
 * taken from the nearest direction. Portraits hold colours and normals, so cards are lit like the rest. */
#include "render/gl/vista/meshes.h"

/* As in shaders/model.glsl. Rows run from level to straight above. */
enum { AROUND = 8, ROWS = 4, TILE = 64 };
static const double MARGIN = 1.15; /* keeps neighbours apart in the smaller mipmaps */

/* Round the model: an upright cylinder. */
typedef struct Drum {
    DioVec3 centre;
    double radius, half_height;
} Drum;

static Drum drum_of(DioForm *form) {
    DioVec3 half = dio_scale3(dio_sub3(form->bounds.max, form->bounds.min), MARGIN / 2);
    double least = dio_length3(half) / 100;
    return (Drum){dio_mix3(form->bounds.min, form->bounds.max, 0.5),
                  dio_max(dio_form_girth(form) * MARGIN, least), dio_max(half.y, least)};
}

static DioView portrait_view(Drum drum, int column, int row) {
    double yaw = 2 * DIO_PI * column / AROUND;
    double rise = DIO_PI / 2 * row / (ROWS - 1);
    DioView view = {.right = {cos(yaw), 0, -sin(yaw)},
                    .forward = dio_gaze(yaw, -rise),
                    .is_parallel = true,
                    .half = {drum.radius, drum.half_height * cos(rise) + drum.radius * sin(rise)},
                    .centre = drum.centre,
                    .half_depth = drum.radius + drum.half_height};
    view.up = dio_cross3(view.right, view.forward);
    return view;
}

static GLuint take_portraits(DioMeshes *meshes, DioStage *stage, DioForm *form, DioLayer layer) {
    Drum drum = drum_of(form);
    DioBatch batch = {
        form, dio_form_level(&meshes->throng.forms, form, dio_max(drum.radius, drum.half_height) / TILE),
        .count = 1};
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int i = 0; i < AROUND * ROWS; i++) {
        DioView view = portrait_view(drum, i % AROUND, i / AROUND);
        dio_look_through(stage, &view);
        glViewport(i % AROUND * TILE, i / AROUND * TILE, TILE, TILE);
        dio_draw_batch(meshes, stage, &batch, layer);
    }
    DioArena arena = {0};
    DioImage image = {DIO_NEW(&arena, uint8_t, AROUND * ROWS * TILE * TILE * 4), AROUND * TILE, ROWS * TILE,
                      (size_t)AROUND * TILE * 4};
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    if (image.pixels) glReadPixels(0, 0, AROUND * TILE, ROWS * TILE, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels);
    GLuint texture = dio_make_texture(stage, image, (DioMipRules){layer == DIO_LAYER_COLORS, true, 0.5F},
                                      (DioWrap[]){DIO_WRAP_CLAMP, DIO_WRAP_CLAMP});
    if (texture) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 4);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    }
    dio_arena_release(&arena);
    return texture;
}

static void make_impostor(DioMeshes *meshes, DioStage *stage, DioForm *form, DioHeldModel *held) {
    GLuint framebuffer = 0;
    GLuint buffers[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT32F : GL_RGBA8, AROUND * TILE,
                              ROWS * TILE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, buffers[i]);
    }
    DioShownCopy unmoved = {dio_rows_of(&DIO_IDENTITY, (DioVec3){0, 0, 0}),
                            {UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX}};
    dio_upload_places(meshes, &unmoved, 1);
    held->portraits[0] = take_portraits(meshes, stage, form, DIO_LAYER_COLORS);
    if (held->portraits[0]) held->portraits[1] = take_portraits(meshes, stage, form, DIO_LAYER_NORMALS);
    glDeleteRenderbuffers(2, buffers);
    glDeleteFramebuffers(1, &framebuffer);
}

void dio_prepare_impostors(DioMeshes *meshes, DioStage *stage) {
    for (size_t i = 0; i < meshes->throng.batches.count; i++) {
        const DioBatch *batch = &meshes->throng.batches.items[i];
        if (batch->level != DIO_IMPOSTOR_LEVEL) continue;
        DioHeldModel *held = dio_held_model(meshes, batch->form->model);
        stage->is_out_of_memory |= !held;
        if (held && !held->portraits[0]) make_impostor(meshes, stage, batch->form, held);
        stage->is_out_of_memory |= meshes->throng.forms.arena.failed;
    }
}

void dio_draw_impostors(DioMeshes *meshes, DioStage *stage, const DioBatch *batch) {
    const DioHeldModel *held = dio_id_find(&meshes->held, batch->form->model->id);
    uint32_t features = DIO_WITH_IMPOSTOR | DIO_WITH_COLOR_MAP | DIO_WITH_CUT_OUT |
                        (stage->is_multisampled ? DIO_WITH_COVERAGE : 0);
    DioVariant variant = dio_lit_variant(stage, DIO_SHADER_MODEL, features);
    variant.lamps = 0;
    if (!held || !dio_use_program(stage, variant)) return;
    Drum drum = drum_of(batch->form);
    DioFloats own[] = {dio_floats_of(drum.centre, 0),
                       dio_floats(drum.radius, drum.half_height, 0, 0),
                       {0},
                       {1, 1, 1, 1},
                       {0},
                       {1, 0, 0, 0.5F}};
    DIO_SET_OWN(stage, own);
    dio_bind_texture(DIO_UNIT_COLOR, held->portraits[0]);
    dio_bind_texture(DIO_UNIT_NORMAL, held->portraits[1]);
    if (!meshes->card_layout) glGenVertexArrays(1, &meshes->card_layout);
    glBindVertexArray(meshes->card_layout);
    dio_point_at_places(meshes, batch->first);
    glDisable(GL_CULL_FACE);
    if (variant.features & DIO_WITH_COVERAGE) glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
}
