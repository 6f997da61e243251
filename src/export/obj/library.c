#include "export/obj/library.h"

#include "assets/conversion.h"
#include "assets/model_parts.h"
#include "base/limits.h"

#include <stdlib.h>

enum { LONGEST_NAME = 100 };
#define SEAL "# Made by diorama export, which replaces this file only until it is edited. %08X\n"

typedef struct DioMtlImage {
    const char *file;
    DioBytes png;
} DioMtlImage;

static bool is_safe(uint32_t character, bool first) {
    if (character >= 0x80) /* not spaces, marks or line ends */
        return character >= 0xC0 && (character < 0x2000 || character > 0x206F) && character != 0x3000 &&
               character != 0xFEFF && character != DIO_REPLACEMENT_CHARACTER;
    char letter = dio_lower((char)character);
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
           (!first && (letter == '.' || letter == '-'));
}

void dio_add_safe_name(DioText *text, DioBytes name) {
    char *to = dio_room(text, LONGEST_NAME + 4);
    if (!to) return;
    const char *first = (const char *)name.data;
    const char *end = first + name.size;
    for (const char *at = first; at < end && at - first < LONGEST_NAME;) {
        const char *start = at;
        bool safe = is_safe((uint8_t)*at < 0x80 ? (uint8_t)*at++ : dio_utf8_next(&at, end), start == first);
        if (!safe) *to++ = '_';
        while (safe && start < at) *to++ = *start++;
    }
    dio_room_ends(text, to);
}

static const char *safe_name(DioArena *arena, const char *name, const char *otherwise) {
    DioText text = {0};
    dio_add_safe_name(&text, (DioBytes){(const uint8_t *)name, strlen(name)});
    const char *safe = text.failed   ? NULL
                       : text.length ? dio_arena_string(arena, text.bytes, text.length)
                                     : otherwise;
    dio_text_release(&text);
    return safe;
}

static const char *numbered(DioArena *arena, const char *stem, size_t number, const char *ending) {
    if (!stem) return NULL;
    return number == 1 ? dio_arena_print(arena, "%s%s", stem, ending)
                       : dio_arena_print(arena, "%s-%zu%s", stem, number, ending);
}

static const char *path_of(const DioMtl *mtl, const char *file) {
    return file ? dio_path_join(&mtl->job->arena, mtl->folder, file) : NULL;
}

/* The checksum covers the OBJ's name too, since two names can come out as the same safe one. */
static const char *sealed(const DioMtl *mtl, const char *body) {
    const char *slash = strrchr(mtl->job->path, '/');
    uint32_t checksum = dio_hash_name(body) ^ dio_hash_name(slash ? slash + 1 : mtl->job->path);
    return dio_arena_print(&mtl->job->arena, SEAL "%s", checksum, body);
}

static bool is_ours(const DioMtl *mtl, const char *path) {
    DioFile file;
    bool readable = !dio_file_open(&file, path) && file.size < (size_t)DIO_MAX_TEXT_MIB << 20;
    char *old = readable ? DIO_NEW(&mtl->job->arena, char, file.size + 1) : NULL;
    const char *line_end = old && dio_file_read(&file, 0, old, file.size) ? strchr(old, '\n') : NULL;
    dio_file_close(&file);
    const char *expected = line_end ? sealed(mtl, line_end + 1) : NULL;
    return expected && strlen(expected) == file.size && strcmp(expected, old) == 0 &&
           !dio_watch_holds(mtl->job->sources, path);
}

/* The first name that is free or already holds `bytes`, or with none an earlier export's library. */
static const char *choose_file(const DioMtl *mtl, const char *stem, const char *ending, DioBytes bytes) {
    for (size_t number = 1; !mtl->job->arena.failed; number++) {
        const char *file = numbered(&mtl->job->arena, stem, number, ending);
        const char *path = path_of(mtl, file);
        if (!path) break;
        if (!dio_path_exists(path) || (bytes.data ? dio_file_holds(path, bytes) : is_ours(mtl, path)))
            return file;
    }
    return NULL;
}

bool dio_mtl_start(DioMtl *mtl) {
    DioArena *arena = &mtl->job->arena;
    const char *stem = dio_path_stem(arena, mtl->job->path);
    mtl->stem = stem ? safe_name(arena, stem, "export") : NULL;
    mtl->folder = dio_path_folder(arena, mtl->job->path);
    mtl->file = mtl->folder ? choose_file(mtl, mtl->stem, ".mtl", (DioBytes){0}) : NULL;
    return mtl->file != NULL;
}

/* Some readers take opacity from an image's alpha and some from its colour, so this has it in both. */
static DioBytes mask_of(DioExport *job, const DioImage *image) {
    DioImage mask = {malloc((size_t)image->width * image->height * 4), image->width, image->height,
                     (size_t)image->width * 4};
    for (size_t y = 0; mask.pixels && y < mask.height; y++)
        for (size_t x = 0; x < mask.stride; x++)
            mask.pixels[y * mask.stride + x] = image->pixels[y * image->stride + (x | 3)];
    DioBytes png = mask.pixels ? dio_export_png(job, &mask) : (DioBytes){0};
    free(mask.pixels);
    return png;
}

/* It is named after its pixels, so an export made again finds it already there. */
static const char *image_file(DioMtl *mtl, const DioBitmap *bitmap, bool mask) {
    const uint64_t key[] = {bitmap->id, mask};
    int32_t number = dio_keys_add(&mtl->bitmaps, key, sizeof key);
    if (number == DIO_NONE) return NULL;
    if ((size_t)number < mtl->images.count) return mtl->images.items[number].file;
    DioBytes png = mask ? mask_of(mtl->job, &bitmap->image) : dio_export_png(mtl->job, &bitmap->image);
    const char *stem = dio_arena_print(&mtl->job->arena, "%s-%016llx%s", mtl->stem,
                                       (unsigned long long)bitmap->id, mask ? "-alpha" : "");
    const char *file = png.data ? choose_file(mtl, stem, ".png", png) : NULL;
    return file && DIO_APPEND(mtl->images, (DioMtlImage){file, png}) ? file : NULL;
}

static void add_map(DioMtl *mtl, DioText *text, const char *key, const DioModelTexture *texture, bool mask) {
    if (!texture->bitmap || text->failed) return;
    const char *file = image_file(mtl, texture->bitmap, mask);
    text->failed = !file;
    if (file) dio_text_print(text, "%s %s\n", key, file);
}

static void add_color(DioText *text, const char *key, const float linear[3]) {
    dio_text_print(text, "%s %.4g %.4g %.4g\n", key, dio_linear_to_srgb(linear[0]),
                   dio_linear_to_srgb(linear[1]), dio_linear_to_srgb(linear[2]));
}

static void add_body(DioMtl *mtl, DioText *text, const DioModelMaterial *material) {
    double roughness = dio_clamp(material->roughness, 0, 1);
    double gloss = 1 - roughness;
    bool opaque = material->alpha == DIO_ALPHA_OPAQUE;
    add_color(text, "Kd", material->color);
    add_color(text, "Ke", material->emissive);
    dio_text_print(text, "Ks %.4g %.4g %.4g\nNs %.4g\nd %.4g\nillum %d\nPr %.4g\nPm %.4g\n", gloss / 2,
                   gloss / 2, gloss / 2, 1000 * gloss * gloss,
                   opaque ? 1 : dio_clamp(material->color[3], 0, 1), material->unlit ? 0 : 2, roughness,
                   dio_clamp(material->metalness, 0, 1));
    add_map(mtl, text, "map_Kd", &material->color_texture, false);
    if (!opaque) add_map(mtl, text, "map_d", &material->color_texture, true);
    add_map(mtl, text, "map_Ke", &material->emissive_texture, false);
    add_map(mtl, text, "norm", &material->normal_texture, false);
}

/* Gives the newest material a name that no other has. */
static bool add_material(DioMtl *mtl, const char *stem, const char *body) {
    size_t count = dio_keys_count(&mtl->names);
    for (size_t attempt = 0;; attempt++) {
        const char *name = numbered(&mtl->job->arena, stem, attempt ? count + attempt : 1, "");
        int32_t number = name ? dio_keys_add(&mtl->names, name, strlen(name)) : DIO_NONE;
        if (number == DIO_NONE) return false;
        if ((size_t)number < count) continue;
        dio_text_print(&mtl->text, "\nnewmtl %s\n%s", name, body);
        return !mtl->text.failed;
    }
}

int32_t dio_mtl_add(DioMtl *mtl, const DioModelMaterial *material) {
    const char *stem = safe_name(&mtl->job->arena, material->name, "material");
    if (!stem) return DIO_NONE;
    DioText key = {0};
    dio_text_print(&key, "%s ", stem);
    add_body(mtl, &key, material);
    int32_t number = key.failed ? DIO_NONE : dio_keys_add(&mtl->bodies, key.bytes, key.length);
    if (number != DIO_NONE && (size_t)number == dio_keys_count(&mtl->names) &&
        !add_material(mtl, stem, key.bytes + strlen(stem) + 1))
        number = DIO_NONE;
    dio_text_release(&key);
    return number;
}

void dio_end_material_name(DioText *text, DioRgb tint) {
    char ending[] = "+rrggbb\n";
    for (int i = 0; i < 6; i++) ending[6 - i] = "0123456789abcdef"[tint >> 4 * i & 15];
    dio_add_words(text, tint == DIO_RGB_WHITE ? "\n" : ending);
}

bool dio_mtl_add_tinted(DioMtl *mtl, int32_t number, const DioModelMaterial *material, DioRgb tint) {
    const uint32_t key[] = {(uint32_t)number, tint};
    size_t count = dio_keys_count(&mtl->tinted);
    int32_t found = dio_keys_add(&mtl->tinted, key, sizeof key);
    if (found == DIO_NONE || (size_t)found < count) return found != DIO_NONE;
    DioBytes name = dio_keys_get(&mtl->names, (size_t)number);
    dio_text_print(&mtl->text, "\nnewmtl %.*s", (int)name.size, (const char *)name.data);
    dio_end_material_name(&mtl->text, tint);
    DioModelMaterial tinted = dio_material_tinted(material, tint);
    add_body(mtl, &mtl->text, &tinted);
    return !mtl->text.failed;
}

static bool write_companion(DioMtl *mtl, const char *file, DioBytes bytes) {
    DioExport *job = mtl->job;
    const char *path = path_of(mtl, file);
    if (!path) return false;
    bool written =
        dio_file_holds(path, bytes) || dio_batch_write(&job->companions, path, bytes, job->reporter.list);
    job->reporter.error_count += !written;
    return written;
}

bool dio_mtl_finish(DioMtl *mtl) {
    const char *whole = sealed(mtl, dio_text_string(&mtl->text));
    bool written = whole != NULL;
    for (size_t i = 0; written && i < mtl->images.count; i++)
        written = write_companion(mtl, mtl->images.items[i].file, mtl->images.items[i].png);
    return written && write_companion(mtl, mtl->file, (DioBytes){(const uint8_t *)whole, strlen(whole)});
}

void dio_mtl_release(DioMtl *mtl) {
    dio_text_release(&mtl->text);
    dio_keys_release(&mtl->bodies);
    dio_keys_release(&mtl->names);
    dio_keys_release(&mtl->tinted);
    dio_keys_release(&mtl->bitmaps);
    free(mtl->images.items);
}
