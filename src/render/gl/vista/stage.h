/* What the parts of the 3D painter share: the pass being drawn, shaders and textures. */
#ifndef DIO_RENDER_GL_VISTA_STAGE_H
#define DIO_RENDER_GL_VISTA_STAGE_H

#include "base/report.h"
#include "render/id_table.h"
#include "render/lighting.h"
#include "render/mipmaps.h"

#include <epoxy/gl.h>

typedef enum DioShader {
    DIO_SHADER_MODEL,
    DIO_SHADER_LAND,
    DIO_SHADER_SKY,
    DIO_SHADER_WATER,
    DIO_SHADER_PARTICLE,
    DIO_SHADER_PICTURE
} DioShader;

/* A shader is compiled for each set of these that is used, so that nothing pays for what it lacks. In the
 * shader each is a macro, without the prefix. */
// clang-format off
#define DIO_FEATURES(X) \
    X(DEPTH_ONLY) X(FINE) X(FOG) X(MIST) X(FILMIC) X(SKYBOX) X(COLOR_MAP) X(GLOW_MAP) X(NORMAL_MAP) \
    X(METAL_MAP) X(CUT_OUT) X(COVERAGE) X(BLENDED) X(UNLIT) X(GLOSS) X(SKINNED) X(IMPOSTOR) X(PORTRAIT) \
    X(LIT_AT_CORNERS) X(BANDS) X(BORDERS) X(VIGNETTED) X(GRAINY) X(CARD)
// clang-format on
#define DIO_FEATURE_BIT(name) DIO_BIT_OF_##name,
#define DIO_FEATURE_FLAG(name) DIO_WITH_##name = 1 << DIO_BIT_OF_##name,
enum { DIO_FEATURES(DIO_FEATURE_BIT) };
enum { DIO_FEATURES(DIO_FEATURE_FLAG) };

typedef struct DioVariant {
    uint32_t features;
    uint8_t shader, suns, cascades, lamps;
} DioVariant;

/* Of textures. The first four are a material's. */
typedef enum DioUnit {
    DIO_UNIT_COLOR,
    DIO_UNIT_GLOW,
    DIO_UNIT_NORMAL,
    DIO_UNIT_METAL,
    DIO_UNIT_SHADOW,
    DIO_UNIT_NOISE,
    DIO_UNIT_SKYBOX,
    DIO_UNIT_JOINTS,
    DIO_UNIT_SPARE /* for making textures */
} DioUnit;

typedef struct DioStage {
    DioReporter *reporter;
    const DioVista *vista;
    DioQuality quality;
    DioView view; /* the lens's, or the sun's while shadows are drawn */
    DioCascades cascades;
    DioLighting lighting;
    bool is_multisampled;
    bool is_out_of_memory, lacks_shader;

    double lowest_depth; /* of clip space */
    float anisotropy;    /* 0 where it is missing or slow */
    GLint most_side;
    GLuint block, no_vertices, noise;
    DioIdTable programs, textures;
    GLint own; /* the current program's uniform of that name */
} DioStage;

/* For a surface in the current pass: with the frame's light and air, or none of it in a shadow's. */
DioVariant dio_lit_variant(const DioStage *stage, DioShader shader, uint32_t features);
bool dio_use_program(DioStage *stage, DioVariant variant);
void dio_release_programs(DioStage *stage);
/* Fills the array `own`, whose entries each shader names for itself. */
#define DIO_SET_OWN(stage, values) glUniform4fv((stage)->own, DIO_COUNT(values), &(values)[0].x)
void dio_look_through(DioStage *stage, const DioView *view);
void dio_set_attribute(GLuint index, GLint size, GLenum type, size_t stride, size_t offset);

/* A new texture with mipmaps, or 0 when out of memory. */
GLuint dio_make_texture(DioStage *stage, DioImage image, DioMipRules rules, const DioWrap wrap[2]);
/* A new texture with none, bound to a unit, whose pixels the caller then gives. */
GLuint dio_make_plain_texture(DioUnit unit, GLenum target);
void dio_bind_texture(DioUnit unit, GLuint texture);
void dio_bind_noise(DioStage *stage);

typedef struct DioTextureUse {
    DioModelTexture texture; /* may have no bitmap */
    DioMipRules rules;
} DioTextureUse;
void dio_bind_bitmap(DioStage *stage, DioUnit unit, DioTextureUse use);
void dio_keep_bitmap(DioStage *stage, DioTextureUse use); /* through the next sweep, if it is held */
void dio_sweep_textures(DioStage *stage);
void dio_release_textures(DioStage *stage);

#endif
