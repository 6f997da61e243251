#include "render/gl/vista/stage.h"

#include "base/embedded.h"

#include <string.h>

extern const DioEmbeddedFile dio_shader_files[];

typedef struct Program {
    DioRecord record;
    GLuint name; /* 0 if it was refused */
    GLint own;
} Program;

static void add_file(DioText *text, const char *name) {
    for (const DioEmbeddedFile *file = dio_shader_files; file->path; file++)
        if (strcmp(strchr(file->path, '/') + 1, name) == 0)
            dio_text_print(text, "%.*s", (int)file->size, (const char *)file->bytes);
}

static bool attach(GLuint program, GLenum type, DioVariant variant) {
#define FEATURE_NAME(name) #name,
    static const char *const features[] = {DIO_FEATURES(FEATURE_NAME)};
    static const char *const files[] = {"model.glsl", "land.glsl",     "sky.glsl",
                                        "water.glsl", "particle.glsl", "picture.glsl"};
    DioText text = {0};
    dio_text_print(
        &text,
        "#version 330 core\n#define VERTEX %d\n#define SUNS %d\n#define CASCADES %d\n#define LAMPS %d\n",
        type == GL_VERTEX_SHADER, variant.suns, variant.cascades, variant.lamps);
    for (size_t i = 0; i < DIO_COUNT(features); i++)
        dio_text_print(&text, "#define %s %u\n", features[i], variant.features >> i & 1);
    add_file(&text, "common.glsl");
    add_file(&text, "light.glsl");
    add_file(&text, files[variant.shader]);
    bool is_whole = !text.failed;
    if (is_whole) {
        GLuint shader = glCreateShader(type);
        glShaderSource(shader, 1, &(const char *){dio_text_string(&text)}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    dio_text_release(&text);
    return is_whole;
}

static void report_refusal(DioStage *stage, GLuint program) {
    char log[400] = "";
    GLuint shaders[2];
    GLsizei count = 0;
    glGetAttachedShaders(program, 2, &count, shaders);
    for (GLsizei i = 0; i < count && !*log; i++) glGetShaderInfoLog(shaders[i], sizeof log, NULL, log);
    if (!*log) glGetProgramInfoLog(program, sizeof log, NULL, log);
    dio_error(stage->reporter, "no-opengl", DIO_NO_SPAN, "OpenGL refuses a shader: %s", log);
    stage->lacks_shader = true;
}

static GLuint make_program(DioStage *stage, DioVariant variant) {
    static const char *const samplers[] = {"color_map",  "glow_map",  "normal_map", "metal_map",
                                           "shadow_map", "noise_map", "skybox_map", "joint_rows"};
    GLuint program = glCreateProgram();
    GLint linked = 0;
    if (attach(program, GL_VERTEX_SHADER, variant) && attach(program, GL_FRAGMENT_SHADER, variant)) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (!linked) report_refusal(stage, program);
    } else {
        stage->is_out_of_memory = true;
    }
    if (!linked) {
        glDeleteProgram(program);
        return 0;
    }
    glUseProgram(program);
    for (size_t i = 0; i < DIO_COUNT(samplers); i++)
        glUniform1i(glGetUniformLocation(program, samplers[i]), (GLint)i);
    return program;
}

bool dio_use_program(DioStage *stage, DioVariant variant) {
    uint64_t id = 0;
    _Static_assert(sizeof variant == sizeof id, "a variant is its own id");
    memcpy(&id, &variant, sizeof id);
    Program *program = dio_id_claim(&stage->programs, id, sizeof *program);
    stage->is_out_of_memory |= !program;
    if (!program || stage->lacks_shader) return false;
    if (!program->name) {
        program->name = make_program(stage, variant);
        if (!program->name) return false;
        program->own = glGetUniformLocation(program->name, "own");
    }
    glUseProgram(program->name);
    stage->own = program->own;
    return true;
}

static void release_program(void *record) {
    glDeleteProgram(((Program *)record)->name);
}

void dio_release_programs(DioStage *stage) {
    dio_id_release(&stage->programs, release_program);
}

DioVariant dio_lit_variant(const DioStage *stage, DioShader shader, uint32_t features) {
    const uint32_t of_outline = DIO_WITH_SKINNED | DIO_WITH_IMPOSTOR | DIO_WITH_CUT_OUT;

    const DioLighting *lighting = &stage->lighting;
    if (stage->view.is_shadow)
        return (DioVariant){
            DIO_WITH_DEPTH_ONLY |
                (features & (of_outline | (features & DIO_WITH_CUT_OUT ? DIO_WITH_COLOR_MAP : 0))),
            (uint8_t)shader};
    features |= (stage->quality.is_fine ? DIO_WITH_FINE : 0) | (lighting->has_fog ? DIO_WITH_FOG : 0) |
                (lighting->has_mist ? DIO_WITH_MIST : 0) | (lighting->is_filmic ? DIO_WITH_FILMIC : 0);
    if (features & DIO_WITH_UNLIT) return (DioVariant){features, (uint8_t)shader};
    return (DioVariant){features, (uint8_t)shader, (uint8_t)lighting->sun_count,
                        (uint8_t)stage->cascades.count,
                        (uint8_t)(lighting->lamp_count ? lighting->lamp_slots : 0)};
}

void dio_look_through(DioStage *stage, const DioView *view) {
    stage->view = *view;
    dio_block_set_view(&stage->lighting.block, view, stage->lowest_depth);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, stage->block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof stage->lighting.block, &stage->lighting.block, GL_STREAM_DRAW);
}

void dio_set_attribute(GLuint index, GLint size, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(index);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer */
    glVertexAttribPointer(index, size, type, type != GL_FLOAT, (GLsizei)stride, (const void *)offset);
}
