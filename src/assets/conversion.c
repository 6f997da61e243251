#include "assets/conversion.h"

#include "base/names.h"
#include "document/json.h"

#include <string.h>

enum { CHECKSUM_DIGITS = 8, LONGEST_NAME = 100 };

const DioSeal dio_toml_seal = {
    "# Made by diorama convert, which replaces this file only until it is edited. ", "\n"};
const DioSeal dio_json_seal = {"{\n   \"" DIO_JSON_SEAL_KEY "\": \"", "\","};

static const char *sealed(const DioConversion *conversion, const char *body) {
    return dio_arena_print(conversion->arena, "%s%0*X%s%s", conversion->seal->before, CHECKSUM_DIGITS,
                           dio_hash_name(body), conversion->seal->after, body);
}

static bool is_untouched(const DioConversion *conversion) {
    DioFile file;
    DioReporter quiet = {0};
    const DioSource *old =
        dio_file_open(&file, conversion->path) ? NULL : dio_file_load_text(&file, conversion->arena, &quiet);
    dio_file_close(&file);
    size_t head = strlen(conversion->seal->before) + CHECKSUM_DIGITS + strlen(conversion->seal->after);
    const char *expected = old && old->size >= head ? sealed(conversion, old->text + head) : NULL;
    return old && (old->size == 0 || (expected && strcmp(old->text, expected) == 0));
}

/* Names come from the foreign file, and must not choose where we write. */
static const char *safe_name(DioArena *arena, const char *name) {
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\') name = at + 1;
    size_t length = strlen(name);
    if (length > LONGEST_NAME) name += length - LONGEST_NAME;
    while (*name == '.' || (*name & 0xC0) == 0x80) name++;
    char *safe = dio_arena_print(arena, "%s", *name ? name : "unnamed");
    for (char *at = safe; at && *at; at++)
        if ((uint8_t)*at < ' ' || strchr(":*?\"<>|", *at)) *at = '_';
    return safe;
}

bool dio_conversion_begin(DioConversion *conversion, const char *output, const char *stem,
                          const char *extension) {
    DioArena *arena = conversion->arena;
    const char *safe = safe_name(arena, stem);
    const char *name = safe ? dio_arena_print(arena, "%s%s", safe, extension) : NULL;
    if (!name) return false;
    conversion->path =
        dio_ends_with_ignoring_case(output, extension) ? output : dio_path_join(arena, output, name);
    conversion->folder = conversion->path ? dio_path_folder(arena, conversion->path) : NULL;
    if (!conversion->folder) return false;
    if (!dio_path_exists(conversion->path) || is_untouched(conversion)) return true;
    DioReporter reporter = dio_reporter_fork(conversion->reporter, conversion->path);
    dio_error(&reporter, "exists", DIO_NO_SPAN,
              "it already exists and is not an untouched conversion, so nothing was written");
    dio_set_fix(&reporter, "give another name, or remove it");
    return dio_reporter_join(conversion->reporter, &reporter);
}

static bool write_file(DioConversion *conversion, const char *path, const void *bytes, size_t size) {
    bool written =
        dio_batch_write(&conversion->batch, path, (DioBytes){bytes, size}, conversion->reporter->list);
    conversion->reporter->error_count += !written;
    return written;
}

const char *dio_conversion_add(DioConversion *conversion, const char *subfolder, const char *name,
                               DioBytes bytes) {
    DioArena *arena = conversion->arena;
    const char *safe = safe_name(arena, name);
    const char *stem = safe ? dio_path_stem(arena, safe) : NULL;
    for (int number = 1; stem; number++) {
        const char *file =
            number == 1 ? safe : dio_arena_print(arena, "%s-%d%s", stem, number, safe + strlen(stem));
        const char *relative = file ? dio_path_join(arena, subfolder, file) : NULL;
        const char *path = relative ? dio_path_join(arena, conversion->folder, relative) : NULL;
        if (!path) break;
        if (!dio_path_exists(path))
            return write_file(conversion, path, bytes.data, bytes.size) ? relative : NULL;
        if (dio_file_holds(path, bytes)) return relative;
    }
    return NULL;
}

bool dio_conversion_finish(DioConversion *conversion, const char *body, DioText *written) {
    const char *whole = sealed(conversion, body);
    bool complete =
        !conversion->arena->failed && write_file(conversion, conversion->path, whole, strlen(whole));
    if (complete) dio_text_print(written, "%s\n", conversion->path);
    return complete;
}

bool dio_conversion_finish_json(DioConversion *conversion, const DioNode *root, DioText *written) {
    DioText text = {0};
    dio_json_write(root, &text);
    dio_text_add(&text, "\n", 1);
    bool complete = !text.failed && dio_conversion_finish(conversion, text.bytes + 1, written);
    dio_text_release(&text);
    return complete;
}
