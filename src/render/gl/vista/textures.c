#include "render/gl/vista/stage.h"

#include "base/random.h"
#include "render/land_maps.h"

typedef struct Texture {
    DioRecord record;
    GLuint name;
} Texture;

static void set_wrap(GLenum target, const DioWrap wrap[2]) {
    static const GLint modes[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    glTexParameteri(target, GL_TEXTURE_WRAP_S, modes[wrap[0]]);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, modes[wrap[1]]);
}

GLuint dio_make_plain_texture(DioUnit unit, GLenum target) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    set_wrap(target, (DioWrap[]){DIO_WRAP_CLAMP, DIO_WRAP_CLAMP});
    return texture;
}

/* Colours stay in sRGB until a shader has them: Mesa's software filters plain bytes several times faster. */
GLuint dio_make_texture(DioStage *stage, DioImage image, DioMipRules rules, const DioWrap wrap[2]) {
    DioArena arena = {0};
    DioImage levels[DIO_MOST_MIPMAPS];
    int32_t count = image.pixels ? dio_make_mipmaps(image, rules, &arena, levels) : 0;
    GLuint texture = count ? dio_make_plain_texture(DIO_UNIT_SPARE, GL_TEXTURE_2D) : 0;
    for (int32_t i = 0, level = 0; i < count; i++) {
        if (dio_max(levels[i].width, levels[i].height) > stage->most_side) continue;
        glPixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)(levels[i].stride / 4));
        glTexImage2D(GL_TEXTURE_2D, level++, GL_RGBA8, (GLsizei)levels[i].width, (GLsizei)levels[i].height, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, levels[i].pixels);
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    dio_arena_release(&arena);
    stage->is_out_of_memory |= !texture;
    if (!texture) return 0;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    if (stage->anisotropy > 0)
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, stage->anisotropy);
    set_wrap(GL_TEXTURE_2D, wrap);
    return texture;
}

void dio_bind_texture(DioUnit unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

void dio_bind_noise(DioStage *stage) {
    if (!stage->noise) {
        DioArena arena = {0};
        stage->noise = dio_make_texture(stage, dio_noise_image(&arena), (DioMipRules){0},
                                        (DioWrap[]){DIO_WRAP_REPEAT, DIO_WRAP_REPEAT});
        dio_arena_release(&arena);
    }
    dio_bind_texture(DIO_UNIT_NOISE, stage->noise);
}

static uint64_t id_of(DioTextureUse use) {
    DioRandom manner = {(uint64_t)dio_ceil_within(255 * use.rules.cutoff, 0, 255) << 8 |
                        use.texture.wrap[0] << 5 | use.texture.wrap[1] << 3 |
                        (uint64_t)use.texture.nearest << 2 | (uint64_t)use.rules.is_color << 1 |
                        use.rules.has_alpha};
    return use.texture.bitmap->id ^ dio_random_bits(&manner);
}

void dio_bind_bitmap(DioStage *stage, DioUnit unit, DioTextureUse use) {
    if (!use.texture.bitmap) return;
    Texture *texture = dio_id_claim(&stage->textures, id_of(use), sizeof *texture);
    stage->is_out_of_memory |= !texture;
    if (texture && !texture->name) {
        texture->name = dio_make_texture(stage, use.texture.bitmap->image, use.rules, use.texture.wrap);
        if (texture->name && use.texture.nearest)
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    dio_bind_texture(unit, texture ? texture->name : 0);
}

void dio_keep_bitmap(DioStage *stage, DioTextureUse use) {
    if (use.texture.bitmap) dio_id_find(&stage->textures, id_of(use));
}

static void release_texture(void *record) {
    glDeleteTextures(1, &((Texture *)record)->name);
}

void dio_sweep_textures(DioStage *stage) {
    dio_id_sweep(&stage->textures, release_texture);
}

void dio_release_textures(DioStage *stage) {
    dio_id_release(&stage->textures, release_texture);
    glDeleteTextures(1, &stage->noise);
}
