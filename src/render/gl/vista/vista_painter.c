#include "render/gl/vista/vista_painter.h"

#include "render/gl/vista/air.h"
#include "render/gl/vista/ground.h"
#include "render/gl/vista/meshes.h"
#include "render/gl/vista/targets.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 4, MOST_SAMPLED_PIXELS = 1 << 25, ANISOTROPY = 8 };

struct DioVistaPainter {
    DioStage stage;
    DioMeshes meshes;
    DioGround ground;
    DioAir air;
    DioCanvas canvas;
    DioShadowMaps shadow_maps;
    const DioScenery *scenery; /* what is indexed; NULL if nothing is, or not all of it */
    uint64_t scenery_id;
    DioSkyGlow sky_glow;
    bool is_software;
};

static bool is_software(void) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software"};
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    for (size_t i = 0; renderer && i < DIO_COUNT(names); i++)
        if (strstr(renderer, names[i])) return true;
    return false;
}

DioVistaPainter *dio_vista_painter_create(void) {
    DioVistaPainter *painter = calloc(1, sizeof *painter);
    if (!painter) return NULL;
    DioStage *stage = &painter->stage;
    painter->is_software = is_software();
    stage->lowest_depth = epoxy_has_gl_extension("GL_ARB_clip_control") ? 0 : -1;
    if (!painter->is_software && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
        stage->anisotropy = ANISOTROPY;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &stage->most_side);
    glGenBuffers(1, &stage->block);
    glGenVertexArrays(1, &stage->no_vertices);
    return painter;
}

void dio_vista_painter_destroy(DioVistaPainter *painter) {
    if (!painter) return;
    dio_meshes_release(&painter->meshes);
    dio_ground_release(&painter->ground);
    dio_air_release(&painter->air);
    dio_canvas_release(&painter->canvas);
    dio_shadow_maps_release(&painter->shadow_maps);
    dio_release_textures(&painter->stage);
    dio_release_programs(&painter->stage);
    glDeleteBuffers(1, &painter->stage.block);
    glDeleteVertexArrays(1, &painter->stage.no_vertices);
    free(painter);
}

DioVistaHoldings dio_vista_holdings(const DioVistaPainter *painter) {
    return (DioVistaHoldings){painter->meshes.held.count, painter->stage.textures.count};
}

static void change_scenery(DioVistaPainter *painter) {
    DioStage *stage = &painter->stage;
    const DioScenery *scenery = stage->vista->scenery;
    stage->textures.now++;
    dio_meshes_change_scenery(&painter->meshes, stage);
    dio_ground_change_scenery(&painter->ground, stage);
    dio_keep_bitmap(stage, dio_skybox_texture(scenery));
    painter->sky_glow = dio_sky_glow(scenery->skybox.image);
    painter->scenery = scenery;
    painter->scenery_id = scenery->id;
}

/* Finds what a view sees and makes it ready to draw. The caller then binds its framebuffer. */
static void begin_pass(DioVistaPainter *painter, const DioView *view) {
    DioStage *stage = &painter->stage;
    DioThrong *throng = &painter->meshes.throng;
    if (!dio_throng_gather(throng, stage->vista, view, &stage->quality)) {
        stage->is_out_of_memory = true;
        throng->batches.count = 0;
    }
    dio_prepare_impostors(&painter->meshes, stage);
    dio_upload_places(&painter->meshes, throng->places.items, throng->places.count);
    dio_look_through(stage, view);
}

static void draw_shadows(DioVistaPainter *painter) {
    DioStage *stage = &painter->stage;
    for (int32_t i = 0; i < stage->cascades.count; i++) {
        begin_pass(painter, &stage->cascades.views[i]);
        dio_shadow_maps_bind(&painter->shadow_maps, &stage->cascades, i);
        glClear(GL_DEPTH_BUFFER_BIT);
        glEnable(GL_DEPTH_CLAMP);
        glEnable(GL_POLYGON_OFFSET_FILL);
        /* By slope, as far as the filter reaches. */
        glPolygonOffset(stage->quality.is_fine ? -1.5F : -1, -4);
        dio_draw_solid_batches(&painter->meshes, stage, 0, DIO_IMPOSTOR_LEVEL);
        if (stage->quality.is_fine) dio_draw_lands(&painter->ground, stage);
        glDisable(GL_POLYGON_OFFSET_FILL);
        glDisable(GL_DEPTH_CLAMP);
    }
}

static void blend(bool on) {
    if (on)
        glEnable(GL_BLEND);
    else
        glDisable(GL_BLEND);
    glDepthMask(!on);
}

/* Roughly from front to back, so that little is shaded and then hidden. */
static void draw_sight(DioVistaPainter *painter) {
    DioStage *stage = &painter->stage;
    dio_draw_solid_batches(&painter->meshes, stage, 0, DIO_MESH_LEVELS - 1);
    dio_draw_lands(&painter->ground, stage);
    dio_draw_solid_batches(&painter->meshes, stage, DIO_IMPOSTOR_LEVEL, DIO_IMPOSTOR_LEVEL);
    dio_draw_sky(stage);
    blend(true);
    dio_draw_waters(&painter->ground, stage);
}

static void draw_marks(DioVistaPainter *painter) {
    glDisable(GL_DEPTH_TEST);
    dio_draw_marks(&painter->stage, &painter->meshes.throng, painter->canvas.width, painter->canvas.height);
    glEnable(GL_DEPTH_TEST);
}

/* Marks lie on land and water, and under whatever is large enough to be seen; but small blocks stand on large
 * ones. */
static void draw_map(DioVistaPainter *painter) {
    DioStage *stage = &painter->stage;
    const DioScenery *scenery = stage->vista->scenery;
    bool marks_are_on_top = scenery->scatter_count && scenery->scatters[0].is_blockwork;
    glEnable(GL_DEPTH_CLAMP);
    dio_draw_lands(&painter->ground, stage);
    glEnable(GL_BLEND);
    dio_draw_waters(&painter->ground, stage);
    if (!marks_are_on_top) draw_marks(painter);
    blend(false);
    dio_draw_solid_batches(&painter->meshes, stage, 0, DIO_IMPOSTOR_LEVEL);
    blend(true);
    if (marks_are_on_top) draw_marks(painter);
}

static void draw_world(DioVistaPainter *painter, const DioView *view) {
    DioStage *stage = &painter->stage;
    begin_pass(painter, view);
    dio_canvas_bind(&painter->canvas);
    DioFloats backdrop = stage->lighting.block.horizon;
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    (view->is_map ? draw_map : draw_sight)(painter);
    dio_draw_blended_batches(&painter->meshes, stage);
    dio_draw_particles(&painter->air, stage);
    blend(false);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
}

static void show(DioVistaPainter *painter, const DioDrawList *list, GLuint framebuffer, bool to_window) {
    DioStage *stage = &painter->stage;
    const DioEffects *effects = &list->vista.scenery->effects;
    uint32_t features =
        (effects->vignette > 0 ? DIO_WITH_VIGNETTED : 0) | (effects->grain > 0 ? DIO_WITH_GRAINY : 0);
    dio_bind_texture(DIO_UNIT_COLOR, dio_canvas_picture(&painter->canvas));
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, list->width, list->height);
    if (!dio_use_program(stage, (DioVariant){stage->view.is_map ? 0 : features, DIO_SHADER_PICTURE})) return;
    DioFloats own[] = {
        dio_floats(to_window ? 1 : -1, effects->vignette, effects->vignette_offset, effects->grain)};
    DIO_SET_OWN(stage, own);
    glBindVertexArray(stage->no_vertices);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static DioView fit_frame(DioVistaPainter *painter, const DioDrawList *list) {
    DioStage *stage = &painter->stage;
    stage->quality = dio_quality_of(list->vista.is_still, painter->is_software);
    double pixels = (double)list->width * list->height;
    double scale = dio_min(sqrt(stage->quality.most_pixels / pixels), 1);
    stage->is_multisampled = stage->quality.is_fine && pixels <= MOST_SAMPLED_PIXELS;
    dio_canvas_fit(&painter->canvas, dio_ceil_within(list->width * scale, 1, list->width),
                   dio_ceil_within(list->height * scale, 1, list->height),
                   stage->is_multisampled ? SAMPLES : 0);
    DioView view = dio_view_of(&list->vista, list->width, list->height);
    view.least_pixel /= scale;
    view.pixel_growth /= scale;
    stage->cascades = dio_cascades_of(list->vista.scenery, &view, &stage->quality);
    dio_light_frame(&stage->lighting, &list->vista, &view, &stage->cascades, &stage->quality,
                    painter->sky_glow);
    return view;
}

static void draw_frame(DioVistaPainter *painter, const DioDrawList *list, bool to_window) {
    GLint framebuffer = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    DioView view = fit_frame(painter, list);
    if (painter->stage.lowest_depth == 0) glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GEQUAL);
    glClearDepth(0);
    draw_shadows(painter);
    draw_world(painter, &view);
    show(painter, list, (GLuint)framebuffer, to_window);
    dio_ground_tidy(&painter->ground);
}

bool dio_paint_vista(DioVistaPainter *painter, const DioDrawList *list, bool to_window,
                     DioReporter *reporter) {
    DioStage *stage = &painter->stage;
    const DioScenery *scenery = list->vista.scenery;
    stage->reporter = reporter;
    stage->vista = &list->vista;
    stage->is_out_of_memory = stage->lacks_shader = false;
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    bool is_new = painter->scenery != scenery || painter->scenery_id != scenery->id;
    if (is_new) change_scenery(painter);
    if (!stage->is_out_of_memory) draw_frame(painter, list, to_window);
    if (stage->is_out_of_memory) {
        painter->scenery = NULL;
        dio_report_out_of_memory(reporter);
        return false;
    }
    if (is_new) {
        dio_meshes_sweep(&painter->meshes, stage);
        dio_sweep_textures(stage);
    }
    return !stage->lacks_shader;
}
