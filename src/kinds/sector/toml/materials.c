/* Texture values, and the images they name. */
#include "assets/png.h"
#include "kinds/sector/toml/reader.h"

#include <string.h>

static const char STAND_IN[] = "-";
static const char BLANKS[] = " \t";

static const DioTexture *load_image(DioReader *reader, const char *name, DioSpan span) {
    uint8_t color[4];
    if (reader->on_trial) return NULL;
    if (dio_names_a_color(name, color))
        return dio_texture_create(reader->arena, &(DioImage){color, 1, 1, sizeof color}, false);
    const char *path = dio_finder_find(&reader->finder, name, ".png");
    if (!path) {
        if (!dio_warning(reader->reporter, "missing-image", span,
                         "there is no image \"%s.png\", so it is drawn magenta", name))
            return NULL;
        dio_did_you_mean(reader->reporter, dio_finder_suggest(&reader->finder, name, ".png"));
        for (size_t i = 0; i < reader->finder.roots.count; i++)
            dio_set_fix(reader->reporter, "%s%s", i ? " or " : "put it in ", reader->finder.roots.items[i]);
        return NULL;
    }
    uint64_t stamp = reader->kept ? dio_file_stamp(path) ^ reader->mipmaps : 0;
    const DioTexture *kept = dio_kept_image(reader->kept, path, stamp);
    if (kept) return dio_texture_copy(reader->arena, kept);
    DioArena pixels = {0};
    DioImage image;
    const char *problem = dio_png_read(path, &pixels, &image);
    if (problem) dio_error(reader->reporter, "bad-image", span, "cannot decode %s: %s", path, problem);
    const DioTexture *texture = problem ? NULL : dio_texture_create(reader->arena, &image, reader->mipmaps);
    dio_arena_release(&pixels);
    reader->scratch.failed |= texture && !dio_keep_image(reader->kept, path, stamp, texture);
    return texture;
}

static const DioTexture *remember(DioReader *reader, const char *name, const DioTexture *texture) {
    int32_t index = (int32_t)reader->textures.count;
    const char *key = dio_arena_string(reader->arena, name, strlen(name));
    DioTextureName *named = key && texture ? DIO_NEW(reader->arena, DioTextureName, 1) : NULL;
    if (named) {
        *named = (DioTextureName){key, texture, reader->level->texture_names};
        reader->level->texture_names = named;
    }
    reader->scratch.failed |=
        !key || !DIO_APPEND(reader->textures, texture) || !dio_names_set(&reader->texture_names, key, index);
    return texture;
}

static const DioTexture *stand_in(DioReader *reader) {
    return reader->textures.count ? reader->textures.items[0]
                                  : remember(reader, STAND_IN, dio_texture_stand_in(reader->arena));
}

void dio_give_images(DioReader *reader, const DioPictures *pictures) {
    stand_in(reader);
    for (size_t i = 0; i < pictures->count; i++)
        remember(reader, pictures->items[i].name, pictures->items[i].texture);
}

bool dio_is_stand_in(const DioReader *reader, const DioTexture *texture) {
    return !texture || texture == reader->textures.items[0];
}

const DioTexture *dio_read_image(DioReader *reader, const char *name, DioSpan span) {
    const DioTexture *fallback = stand_in(reader);
    int32_t known = dio_names_find(&reader->texture_names, name);
    if (known != DIO_NONE) return reader->textures.items[known];
    const DioTexture *texture = dio_reader_failed(reader) ? NULL : load_image(reader, name, span);
    return remember(reader, name, texture ? texture : fallback);
}

static bool has_image(DioReader *reader, const char *name) {
    int32_t known = dio_names_find(&reader->texture_names, name);
    if (known != DIO_NONE) return !dio_is_stand_in(reader, reader->textures.items[known]);
    return !reader->on_trial && dio_finder_find(&reader->finder, name, ".png");
}

void dio_read_views(DioReader *reader, const char *name, DioSpan span, const DioTexture *images[DIO_VIEWS]) {
    for (int32_t view = 0; view < DIO_VIEWS; view++) {
        /* If the first of eight is missing, one message is enough. */
        if (view > 0 && dio_is_stand_in(reader, images[0])) {
            images[view] = images[0];
            continue;
        }
        const char *own = dio_arena_print(&reader->scratch, "%s%c", name, dio_view_digit(view));
        const char *opposite =
            dio_arena_print(&reader->scratch, "%s%c", name, dio_view_digit(dio_view_mirror(view)));
        if (!own || !opposite) return;
        if (has_image(reader, own) || !has_image(reader, opposite)) {
            images[view] = dio_read_image(reader, own, span);
            continue;
        }
        const DioTexture *drawn = dio_read_image(reader, opposite, span);
        images[view] = drawn ? remember(reader, own, dio_texture_mirrored(reader->arena, drawn)) : NULL;
    }
}

const DioTexture *dio_flat_texture(DioReader *reader, const DioTexture *texture) {
    for (size_t i = 0; i < reader->flat_textures.count; i++)
        if (reader->flat_textures.items[i]->texels == texture->texels) return reader->flat_textures.items[i];
    const DioTexture *squared = dio_texture_with_squares(reader->arena, texture);
    reader->scratch.failed |= squared && squared != texture && !DIO_APPEND(reader->flat_textures, squared);
    return squared;
}

/* Reads "a,b" if anything is left. */
static bool scan_pair(const char **cursor, DioVec2 *pair) {
    *cursor += strspn(*cursor, BLANKS);
    if (**cursor == '\0') return true;
    if (!dio_scan_number(cursor, &pair->x)) return false;
    *cursor += strspn(*cursor, BLANKS);
    if (**cursor != ',') return false;
    ++*cursor;
    return dio_scan_number(cursor, &pair->y) && (**cursor == '\0' || strchr(BLANKS, **cursor)) &&
           dio_max(fabs(pair->x), fabs(pair->y)) <= DIO_LARGEST_NUMBER;
}

DioMaterial dio_read_material(DioReader *reader, DioValue value, DioVec2 origin, DioProjection projection) {
    DioMaterial material = {
        .scale = {1, 1}, .sky = projection != DIO_ON_SURFACE, .backdrop = projection == DIO_AS_BACKDROP};
    if (value.given) material.texture = stand_in(reader);
    if (!value.node) return material;
    const char *text = value.text + strspn(value.text, BLANKS);
    size_t name_length = strcspn(text, BLANKS);
    const char *rest = text + name_length;
    DioVec2 size = {1, 1};
    DioVec2 shift = {0};
    if (name_length == 0 || !scan_pair(&rest, &size) || !scan_pair(&rest, &shift) ||
        rest[strspn(rest, BLANKS)] != '\0') {
        dio_error(reader->reporter, "bad-texture", value.node->span, "\"%s\" is not a texture value",
                  value.text);
        dio_set_fix(reader->reporter,
                    "write \"NAME\", \"NAME su,sv\" or \"NAME su,sv ou,ov\"; a name has no spaces");
        return material;
    }
    if (dio_min(fabs(size.x), fabs(size.y)) < 1 / DIO_LARGEST_NUMBER) {
        dio_error(reader->reporter, "bad-texture", value.node->span, "a texture's scale cannot be zero");
        return material;
    }
    const char *name = dio_arena_string(&reader->scratch, text, name_length);
    if (name) material.texture = dio_read_image(reader, name, value.node->span);
    if (!material.texture) return material;
    material.scale = (DioVec2){1 / size.x, 1 / size.y};
    /* The sky starts a quarter turn to the left of +x, and stands on the horizon. */
    material.offset = projection == DIO_AS_SKY
                          ? (DioVec2){0.25 / size.x, 1}
                          : (DioVec2){-origin.x / size.x - shift.x / material.texture->width,
                                      -origin.y / size.y - shift.y / material.texture->height};
    return material;
}
