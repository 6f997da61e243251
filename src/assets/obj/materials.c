/* MTL files. One that cannot be had is a warning, as is a picture. */
#include "assets/obj/reader.h"

#include <string.h>

enum { MOST_MEGATEXELS = 256, GREY = 0xA0A0A0 };
#define BRIGHTEST_GLOW 1e6

typedef struct Library {
    DioObjReader *reader;
    DioObjLines lines;
    struct Given {
        bool color, glow, opacity, roughness;
    } given; /* for the newest material, by the line that wins */
} Library;

static float share(double number) {
    return (float)dio_clamp(number, 0, 1);
}

/* A colour is sRGB. Where a channel is above 1, the largest is also a factor on the light. */
static void read_color(DioObjLines *lines, float linear[3], double brightest) {
    DioSpan rest = lines->rest;
    DioSpan form = dio_obj_next_word(lines);
    if (dio_obj_word_is(lines, form, "spectral") || dio_obj_word_is(lines, form, "xyz")) {
        dio_obj_ignore(lines, "spectral and XYZ colours");
        return;
    }
    lines->rest = rest;
    double levels[4] = {0};
    if (dio_obj_numbers(lines, levels, 1, 4) == 1) levels[1] = levels[2] = levels[0];
    double factor = dio_clamp(dio_max(levels[0], dio_max(levels[1], levels[2])), 1, brightest);
    for (int i = 0; i < 3; i++) linear[i] = (float)(factor * dio_srgb_to_linear(share(levels[i] / factor)));
}

static double read_number(DioObjLines *lines) {
    double number = 0;
    dio_obj_numbers(lines, &number, 1, 1);
    return number;
}

static bool has_holes(const DioImage *image) {
    for (size_t y = 0; y < image->height; y++)
        for (size_t x = 0; x < image->width; x++)
            if (image->pixels[y * image->stride + 4 * x + 3] < 128) return true;
    return false;
}

/* Exporters often write a picture's whole path on its author's machine, so it is also sought by its name. */
static const char *locate(DioObjReader *reader, const DioObjLines *lines, const char *name) {
    const char *path = *name ? dio_store_locate(reader->store, lines->reporter.file, name) : NULL;
    const char *last = name + strlen(name);
    while (last > name && last[-1] != '/' && last[-1] != '\\') last--;
    return path || last == name || !*last ? path
                                          : dio_store_locate(reader->store, lines->reporter.file, last);
}

static const DioBitmap *read_image(Library *library, DioSpan span, bool *holes) {
    DioObjReader *reader = library->reader;
    const char *name = dio_obj_string(&library->lines, span);
    const char *path = locate(reader, &library->lines, name);
    int32_t known = path ? dio_names_find(&reader->images, path) : DIO_NONE;
    const char *problem = path ? "the model's images already hold 256 million pixels, which is the limit"
                               : "there is no such file";
    bool allowed = known != DIO_NONE || reader->texels < (uint64_t)MOST_MEGATEXELS << 20;
    const DioBitmap *bitmap = path && allowed ? dio_store_bitmap(reader->store, path, &problem) : NULL;
    if (!bitmap) {
        reader->scratch.failed |= strcmp(problem, "out of memory") == 0;
        dio_warning(&library->lines.reporter, "missing-image", span, "cannot use \"%.60s\": %s", name,
                    problem);
        return NULL;
    }
    *holes = known == DIO_NONE ? has_holes(&bitmap->image) : known;
    if (known == DIO_NONE) reader->texels += (uint64_t)bitmap->image.width * bitmap->image.height;
    reader->scratch.failed |= !dio_names_set(&reader->images, path, *holes);
    return bitmap;
}

static bool is_laid_alike(const struct DioObjMap *a, const struct DioObjMap *b) {
    return a->offset[0] == b->offset[0] && a->offset[1] == b->offset[1] && a->scale[0] == b->scale[0] &&
           a->scale[1] == b->scale[1];
}

static void read_texture(Library *library, DioObjMaterial *read, DioModelTexture *texture) {
    DioObjLines *lines = &library->lines;
    DioModelMaterial *material = &read->material;
    struct DioObjMap map = {0};
    library->reader->scratch.failed |= !dio_tinyobj_read_map(dio_obj_string(lines, lines->rest), &map);
    if (read->mapped && !is_laid_alike(&map, &read->map)) {
        dio_obj_ignore(lines, "textures whose -o or -s differs from that of their material's first");
        return;
    }
    bool holes = false;
    DioWrap wrap = map.clamp ? DIO_WRAP_CLAMP : DIO_WRAP_REPEAT;
    DioSpan name = {lines->rest.end - (uint32_t)map.name_length, lines->rest.end};
    *texture = (DioModelTexture){read_image(library, name, &holes), {wrap, wrap}};
    read->lacks_glow_map |= !texture->bitmap && texture == &material->emissive_texture;
    if (!texture->bitmap) return;
    read->map = map;
    read->mapped = true;
    if (texture == &material->normal_texture && isfinite(map.strength)) material->normal_scale = map.strength;
    if (texture == &material->color_texture && holes) material->alpha = DIO_ALPHA_MASK;
    for (int i = 0; i < 3; i++) {
        if (texture == &material->color_texture && !library->given.color) material->color[i] = 1;
        if (texture == &material->emissive_texture && !library->given.glow) material->emissive[i] = 1;
    }
}

static bool is(const Library *library, const char *keyword) {
    return dio_obj_word_is(&library->lines, library->lines.keyword, keyword);
}

/* Nearly every file has these, for a way of lighting that the others replace. */
static bool is_outdated(const Library *library) {
    static const char *const keywords[] = {"Ka", "Ks", "Ni", "Tf", "illum", "map_Ka"};
    for (size_t i = 0; i < DIO_COUNT(keywords); i++)
        if (is(library, keywords[i])) return true;
    return false;
}

static void read_property(Library *library, DioObjMaterial *read) {
    DioObjLines *lines = &library->lines;
    DioModelMaterial *material = &read->material;
    struct Given *given = &library->given;
    if (is(library, "Kd")) {
        read_color(lines, material->color, 1);
        given->color = true;
    } else if (is(library, "Ke")) {
        read_color(lines, material->emissive, BRIGHTEST_GLOW);
        given->glow = true;
    } else if (is(library, "d")) {
        material->color[3] = share(read_number(lines));
        given->opacity = true;
    } else if (is(library, "Tr")) {
        float opacity = share(1 - read_number(lines));
        if (!given->opacity) material->color[3] = opacity;
    } else if (is(library, "Pr")) {
        material->roughness = share(read_number(lines));
        given->roughness = true;
    } else if (is(library, "Ns")) {
        float roughness = share(1 - sqrt(dio_max(read_number(lines), 0) / 1000));
        if (!given->roughness) material->roughness = roughness;
    } else if (is(library, "Pm")) {
        material->metalness = share(read_number(lines));
    } else if (is(library, "map_Kd")) {
        read_texture(library, read, &material->color_texture);
    } else if (is(library, "map_Ke")) {
        read_texture(library, read, &material->emissive_texture);
    } else if (is(library, "norm")) {
        read_texture(library, read, &material->normal_texture);
    } else if (!is_outdated(library) && !(is(library, "map_d") && material->color_texture.bitmap)) {
        dio_obj_ignore(lines, NULL);
    }
}

static DioObjMaterial grey_material(void) {
    DioObjMaterial grey = {DIO_PLAIN_MATERIAL, .map.scale = {1, 1}};
    dio_rgb_to_linear(GREY, grey.material.color);
    return grey;
}

static void read_library(DioObjReader *reader, const char *path) {
    if (dio_names_find(&reader->libraries, path) != DIO_NONE) return;
    reader->scratch.failed |= !dio_names_set(&reader->libraries, path, 0);
    Library library = {reader, {dio_reporter_fork(&reader->lines.reporter, path), .arena = &reader->scratch}};
    DioObjLines *lines = &library.lines;
    size_t first = reader->materials.count;
    for (bool open = dio_obj_open(lines, reader->store);
         open && !reader->scratch.failed && dio_obj_next_line(lines);) {
        if (is(&library, "newmtl")) {
            library.given = (struct Given){0};
            const char *name = dio_obj_string(lines, lines->rest);
            reader->scratch.failed |=
                !dio_names_set(&reader->material_of_name, name, (int32_t)reader->materials.count) ||
                !DIO_APPEND(reader->materials, grey_material());
        } else if (reader->materials.count > first) {
            read_property(&library, &reader->materials.items[reader->materials.count - 1]);
        } else {
            dio_obj_ignore(lines, "lines before the first \"newmtl\"");
        }
    }
    dio_reporter_join(&reader->lines.reporter, &lines->reporter);
    dio_names_release(&lines->ignored);
}

/* The format parts names with spaces, but exporters write names that hold them. So a name ends with ".mtl".
 */
void dio_obj_read_libraries(DioObjReader *reader) {
    DioObjLines *lines = &reader->lines;
    for (DioSpan span = lines->rest; !dio_span_is_empty(lines->rest); span.begin = lines->rest.begin) {
        DioSpan word = dio_obj_next_word(lines);
        while (!dio_span_is_empty(lines->rest) &&
               !dio_obj_word_is(lines, (DioSpan){word.end - 4, word.end}, ".mtl"))
            word = dio_obj_next_word(lines);
        span.end = word.end;
        const char *name = dio_obj_string(lines, span);
        const char *path = locate(reader, lines, name);
        if (path) read_library(reader, path);
        if (!path)
            dio_warning(&lines->reporter, "missing-material", span,
                        "there is no file \"%.60s\", so its materials are drawn grey", name);
        reader->lacks_library |= !path;
    }
}

DioObjMaterial dio_obj_material_for(DioObjReader *reader, const DioObjUse *use) {
    int32_t index = dio_names_find(&reader->material_of_name, use->name);
    DioReporter *reporter = &reader->lines.reporter;
    if (index == DIO_NONE && *use->name && !reader->lacks_library &&
        dio_warning(reporter, "missing-material", use->span,
                    "there is no material \"%.60s\", so it is drawn grey", use->name))
        dio_did_you_mean(reporter, dio_names_nearest(&reader->material_of_name, use->name));
    DioObjMaterial found = index == DIO_NONE ? grey_material() : reader->materials.items[index];
    const char *name = dio_arena_string(reader->store->arena, use->name, strlen(use->name));
    if (name) found.material.name = name;
    /* Without the picture that masks it, the whole surface would shine. */
    if (found.lacks_glow_map) memset(found.material.emissive, 0, sizeof found.material.emissive);
    found.material.double_sided = found.material.alpha == DIO_ALPHA_MASK; /* as leaves and fences need */
    if (found.material.color[3] < 1) found.material.alpha = DIO_ALPHA_BLEND;
    return found;
}
