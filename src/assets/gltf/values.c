/* Checked values from the file's JSON, and the allowance. */
#include "assets/gltf/reader.h"
#include "base/suggest.h"

#include <float.h>
#include <string.h>

enum { BYTES_FOR_A_BYTE = 256 };

static const char *const list_keys[DIO_GLTF_LIST_COUNT] = {
    "buffers",   "bufferViews", "accessors", "images", "samplers", "textures",
    "materials", "meshes",      "nodes",     "skins",  "scenes",   "animations"};

bool dio_gltf_fail(DioGltf *gltf, const DioNode *at, const char *code, const char *format, ...) {
    if (gltf->failed) return false;
    gltf->failed = true;
    char message[300];
    va_list arguments;
    va_start(arguments, format);
    dio_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    return dio_error(&gltf->reporter, code, at ? at->span : DIO_NO_SPAN, "%s", message);
}

void dio_gltf_ignore(DioGltf *gltf, const DioNode *at, DioGltfIgnored what) {
    static const char *const messages[] = {
        [DIO_GLTF_LINES] = "points and lines are not drawn",
        [DIO_GLTF_MORPHS] = "morph targets are ignored",
        [DIO_GLTF_CAMERAS] = "cameras are ignored",
        [DIO_GLTF_OCCLUSION] = "occlusion textures are ignored",
        [DIO_GLTF_MORE_JOINTS] = "joints past a vertex's first four are ignored",
        [DIO_GLTF_OTHER_MAPPING] = "a texture laid out differently from its material's first is ignored",
        [DIO_GLTF_OTHER_CHANNELS] =
            "channels that move anything but a node's translation, rotation or scale are ignored",
        [DIO_GLTF_KTX2] = "KTX2 images are not read; the fallback image or the plain colour is used",
        [DIO_GLTF_NO_POSITIONS] = "a primitive without POSITION is not drawn",
        [DIO_GLTF_SPECULAR] = "specular and glossiness textures are ignored",
    };
    if (!at || gltf->failed || gltf->ignored & 1U << what) return;
    gltf->ignored |= 1U << what;
    dio_warning(&gltf->reporter, "unsupported", at->span, "%s", messages[what]);
}

static bool has_type(DioGltf *gltf, const DioNode *value, DioNodeType type) {
    if (value->type == type || (type == DIO_NODE_FLOAT && dio_node_is_number(value))) return true;
    dio_gltf_fail(gltf, value, "wrong-type", "expected %s, not %s",
                  dio_node_type_name(&(DioNode){.type = type}), dio_node_type_name(value));
    return false;
}

/* A table can be looked into once for each thing that refers to it, so a long one is paid for each time. */
const DioNode *dio_gltf_get(DioGltf *gltf, const DioNode *table, const char *key, DioNodeType type) {
    const DioNode *value =
        table && dio_gltf_spend(gltf, table, table->count) ? dio_node_find(table, key) : NULL;
    return value && has_type(gltf, value, type) ? value : NULL;
}

bool dio_gltf_require(DioGltf *gltf, const DioNode *table, const char *key) {
    if (!gltf->failed && !dio_node_find(table, key))
        dio_gltf_fail(gltf, table, "missing-key", "\"%s\" is missing", key);
    return !gltf->failed;
}

const DioNode *dio_gltf_tables(DioGltf *gltf, const DioNode *table, const char *key) {
    const DioNode *list = dio_gltf_get(gltf, table, key, DIO_NODE_ARRAY);
    for (uint32_t i = 0; list && i < list->count; i++)
        if (!has_type(gltf, &list->children[i], DIO_NODE_TABLE)) return NULL;
    return list;
}

const DioNode *dio_gltf_extension(DioGltf *gltf, const DioNode *table, const char *name) {
    return dio_gltf_get(gltf, dio_gltf_get(gltf, table, "extensions", DIO_NODE_TABLE), name, DIO_NODE_TABLE);
}

static double number_of(DioGltf *gltf, const DioNode *value, double otherwise) {
    if (!value || !has_type(gltf, value, DIO_NODE_FLOAT)) return otherwise;
    if (fabs(value->number) <= FLT_MAX) return value->number;
    dio_gltf_fail(gltf, value, "bad-number", "this number is too large");
    return otherwise;
}

double dio_gltf_number(DioGltf *gltf, const DioNode *table, const char *key, double otherwise) {
    return number_of(gltf, dio_gltf_get(gltf, table, key, DIO_NODE_FLOAT), otherwise);
}

bool dio_gltf_numbers(DioGltf *gltf, const DioNode *table, const char *key, double *numbers, uint32_t count) {
    const DioNode *list = dio_gltf_get(gltf, table, key, DIO_NODE_ARRAY);
    if (list && list->count != count)
        dio_gltf_fail(gltf, list, "wrong-type", "expected %u numbers, not %u", count, list->count);
    if (!list || gltf->failed) return false;
    for (uint32_t i = 0; i < count; i++) numbers[i] = number_of(gltf, &list->children[i], 0);
    return !gltf->failed;
}

static bool is_whole(DioGltf *gltf, const DioNode *value) {
    if (!value || gltf->failed || !has_type(gltf, value, DIO_NODE_FLOAT)) return false;
    if (value->number >= 0 && value->number <= INT32_MAX && value->number == floor(value->number))
        return true;
    dio_gltf_fail(gltf, value, "bad-number", "expected a whole number from 0 to %d, not %g", INT32_MAX,
                  value->number);
    return false;
}

uint32_t dio_gltf_whole(DioGltf *gltf, const DioNode *table, const char *key, uint32_t otherwise) {
    const DioNode *value = dio_gltf_get(gltf, table, key, DIO_NODE_FLOAT);
    return is_whole(gltf, value) ? (uint32_t)value->number : otherwise;
}

bool dio_gltf_flag(DioGltf *gltf, const DioNode *table, const char *key) {
    return dio_node_boolean(dio_gltf_get(gltf, table, key, DIO_NODE_BOOLEAN), false);
}

uint32_t dio_gltf_choice(DioGltf *gltf, const DioNode *table, const char *key, const char *const *words) {
    const DioNode *word = dio_gltf_get(gltf, table, key, DIO_NODE_STRING);
    for (uint32_t i = 0; word && words[i]; i++)
        if (strcmp(words[i], word->text) == 0) return i;
    if (word && dio_gltf_fail(gltf, word, "unknown-choice", "glTF has no \"%.40s\" here", word->text))
        dio_did_you_mean(&gltf->reporter, dio_nearest_name(word->text, words));
    return 0;
}

const char *dio_gltf_name(DioGltf *gltf, const DioNode *table) {
    const char *name = dio_node_string(dio_node_find(table, "name"), "");
    size_t size = strlen(name) + 1;
    char *copy = size > 1 ? DIO_GLTF_KEEP(gltf, table, char, size) : NULL;
    return copy ? memcpy(copy, name, size) : "";
}

int32_t dio_gltf_index(DioGltf *gltf, const DioNode *value, uint32_t count, const char *of_what) {
    if (!is_whole(gltf, value)) return DIO_NONE;
    if (value->number < count) return (int32_t)value->number;
    dio_gltf_fail(gltf, value, "out-of-range", "there is no %s[%.0f]: the list has %u", of_what,
                  value->number, count);
    return DIO_NONE;
}

int32_t dio_gltf_reference(DioGltf *gltf, const DioNode *value, DioGltfList list) {
    return dio_gltf_index(gltf, value, gltf->counts[list], list_keys[list]);
}

int32_t dio_gltf_link(DioGltf *gltf, const DioNode *table, const char *key, DioGltfList list) {
    return dio_gltf_reference(gltf, dio_gltf_get(gltf, table, key, DIO_NODE_FLOAT), list);
}

const DioNode *dio_gltf_item(const DioGltf *gltf, DioGltfList list, int32_t index) {
    return index == DIO_NONE ? NULL : &gltf->lists[list]->children[index];
}

void dio_gltf_find_lists(DioGltf *gltf) {
    for (size_t i = 0; i < DIO_GLTF_LIST_COUNT; i++) {
        gltf->lists[i] = dio_gltf_tables(gltf, gltf->root, list_keys[i]);
        gltf->counts[i] = gltf->lists[i] ? gltf->lists[i]->count : 0;
    }
}

void dio_gltf_count_input(DioGltf *gltf, DioBytes bytes) {
    gltf->allowance += (uint64_t)bytes.size * BYTES_FOR_A_BYTE;
    gltf->model.id = dio_model_hash(gltf->model.id, bytes.data, bytes.size);
}

bool dio_gltf_spend(DioGltf *gltf, const DioNode *at, uint64_t bytes) {
    if (bytes <= gltf->allowance)
        gltf->allowance -= bytes;
    else
        dio_gltf_fail(gltf, at, "limit", "this unpacks to far more than a file of its size can hold");
    return !gltf->failed;
}

void *dio_gltf_take(DioGltf *gltf, DioArena *arena, const DioNode *at, uint64_t count, size_t size) {
    if (!dio_gltf_spend(gltf, at, count * size)) return NULL;
    void *memory = dio_arena_alloc(arena, count, size);
    if (!memory) dio_gltf_fail(gltf, NULL, "out-of-memory", "out of memory");
    return memory;
}
