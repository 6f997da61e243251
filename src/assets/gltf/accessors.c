/* Typed, strided and sparse views of the file's bytes. */
#include "assets/gltf/reader.h"

#include <string.h>

static size_t size_of(DioComponentType type) {
    return type <= DIO_GLTF_U8 ? 1 : type <= DIO_GLTF_U16 ? 2 : 4;
}

static size_t element_size(const DioAccessor *accessor) {
    return accessor->width * size_of(accessor->type);
}

static DioComponentType read_type(DioGltf *gltf, const DioNode *json) {
    dio_gltf_require(gltf, json, "componentType");
    uint32_t type = dio_gltf_whole(gltf, json, "componentType", DIO_GLTF_U8);
    if ((type >= DIO_GLTF_I8 && type <= DIO_GLTF_U16) || type == DIO_GLTF_U32 || type == DIO_GLTF_F32)
        return type;
    dio_gltf_fail(gltf, dio_node_find(json, "componentType"), "unknown-choice",
                  "glTF has no component type %u", type);
    return DIO_GLTF_U8;
}

/* Points the accessor at the view and offset that its JSON gives. */
static bool find_data(DioGltf *gltf, DioAccessor *accessor) {
    const DioNode *json = accessor->json;
    DioBytes view = dio_gltf_view(gltf, json);
    const DioNode *view_json =
        dio_gltf_item(gltf, DIO_GLTF_VIEWS, dio_gltf_link(gltf, json, "bufferView", DIO_GLTF_VIEWS));
    size_t size = element_size(accessor);
    size_t offset = dio_gltf_whole(gltf, json, "byteOffset", 0);
    size_t stride = dio_gltf_whole(gltf, view_json, "byteStride", 0);
    if (stride == 0) stride = size;
    if (stride < size)
        dio_gltf_fail(gltf, json, "bad-model", "its elements take %zu bytes, but its view's stride is %zu",
                      size, stride);
    uint64_t end = offset + (accessor->count ? (uint64_t)(accessor->count - 1) * stride + size : 0);
    if (end > view.size)
        dio_gltf_fail(gltf, json, "out-of-range", "it ends at byte %llu, but its view has %zu",
                      (unsigned long long)end, view.size);
    if (gltf->failed) return false;
    accessor->data = view.data + offset;
    accessor->stride = stride;
    return true;
}

static void apply_sparse(DioGltf *gltf, const DioNode *sparse, DioAccessor *accessor) {
    if (!dio_gltf_require(gltf, sparse, "indices") || !dio_gltf_require(gltf, sparse, "values")) return;
    DioAccessor values = *accessor;
    values.json = dio_gltf_get(gltf, sparse, "values", DIO_NODE_TABLE);
    values.count = dio_gltf_whole(gltf, sparse, "count", 0);
    DioAccessor places = {dio_gltf_get(gltf, sparse, "indices", DIO_NODE_TABLE), .count = values.count,
                          .width = 1};
    places.type = read_type(gltf, places.json);
    if (!dio_gltf_check_unsigned(gltf, &places) || !find_data(gltf, &places) || !find_data(gltf, &values))
        return;
    size_t size = element_size(accessor);
    dio_gltf_spend(gltf, sparse, (uint64_t)values.count * size);
    uint8_t *dense = dio_gltf_take(gltf, &gltf->scratch, sparse, accessor->count, size);
    if (!dense) return;
    for (size_t i = 0; i < accessor->count; i++)
        memcpy(dense + i * size, accessor->data + i * accessor->stride, size);
    for (uint32_t i = 0; i < places.count && !gltf->failed; i++) {
        uint32_t place = dio_accessor_whole(&places, i);
        if (place < accessor->count)
            memcpy(dense + place * size, values.data + i * values.stride, size);
        else
            dio_gltf_fail(gltf, places.json, "out-of-range", "it names element %u, but there are %u", place,
                          accessor->count);
    }
    accessor->data = dense;
    accessor->stride = size;
}

static DioAccessor read_accessor(DioGltf *gltf, const DioNode *json) {
    static const uint8_t zeros[16 * sizeof(float)] = {0};
    static const char *const shapes[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4", NULL};
    static const uint32_t widths[] = {1, 2, 3, 4, 0, 0, 16}; /* nothing that is read is a small matrix */
    static const float largest[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX, 0, 0, 0};
    dio_gltf_require(gltf, json, "type");
    dio_gltf_require(gltf, json, "count");
    DioAccessor accessor = {.json = json, .data = zeros};
    accessor.count = dio_gltf_whole(gltf, json, "count", 0);
    accessor.width = widths[dio_gltf_choice(gltf, json, "type", shapes)];
    accessor.type = read_type(gltf, json);
    if (dio_gltf_flag(gltf, json, "normalized")) accessor.largest = largest[accessor.type - DIO_GLTF_I8];
    if (dio_node_find(json, "bufferView")) find_data(gltf, &accessor);
    const DioNode *sparse = dio_gltf_get(gltf, json, "sparse", DIO_NODE_TABLE);
    if (sparse && accessor.width) apply_sparse(gltf, sparse, &accessor);
    return accessor;
}

DioAccessor *dio_gltf_accessor(DioGltf *gltf, const DioNode *table, const char *key, uint32_t widths) {
    int32_t index = dio_gltf_link(gltf, table, key, DIO_GLTF_ACCESSORS);
    if (index == DIO_NONE) return NULL;
    DioAccessor *accessor = &gltf->accessors[index];
    if (!accessor->json) *accessor = read_accessor(gltf, dio_gltf_item(gltf, DIO_GLTF_ACCESSORS, index));
    if (!(widths & DIO_WIDTH(accessor->width)))
        dio_gltf_fail(gltf, dio_node_find(table, key), "bad-model",
                      "accessors[%d] is a %s, which does not suit this", index,
                      dio_node_string(dio_node_find(accessor->json, "type"), ""));
    return gltf->failed ? NULL : accessor;
}

double dio_accessor_normalize(const DioAccessor *accessor, double number) {
    return accessor->largest > 0 ? dio_max(-1, number / accessor->largest) : number;
}

static uint32_t whole_at(const uint8_t *bytes, DioComponentType type) {
    return type == DIO_GLTF_U8 ? *bytes : type == DIO_GLTF_U16 ? dio_u16(bytes) : dio_u32(bytes);
}

static float number_at(const uint8_t *bytes, DioComponentType type) {
    if (type == DIO_GLTF_I8) return (float)dio_i8(bytes);
    if (type == DIO_GLTF_I16) return (float)dio_i16(bytes);
    union {
        uint32_t whole;
        float real;
    } bits = {whole_at(bytes, type)};
    return type == DIO_GLTF_F32 ? bits.real : (float)bits.whole;
}

bool dio_gltf_read(DioGltf *gltf, const DioAccessor *accessor, uint32_t index, float *numbers) {
    const uint8_t *bytes = accessor->data + index * accessor->stride;
    bool finite = true;
    for (uint32_t i = 0; i < accessor->width; i++, bytes += size_of(accessor->type)) {
        float number = number_at(bytes, accessor->type);
        finite &= isfinite(number) != 0;
        numbers[i] = (float)dio_accessor_normalize(accessor, number);
    }
    if (!finite && gltf)
        dio_gltf_fail(gltf, accessor->json, "bad-number", "element %u is not a finite number", index);
    return finite;
}

bool dio_gltf_check_unsigned(DioGltf *gltf, const DioAccessor *accessor) {
    if (accessor->type != DIO_GLTF_U8 && accessor->type != DIO_GLTF_U16 && accessor->type != DIO_GLTF_U32)
        dio_gltf_fail(gltf, accessor->json, "bad-model", "indices must be unsigned whole numbers");
    return !gltf->failed;
}

uint32_t dio_accessor_whole(const DioAccessor *accessor, uint32_t index) {
    return whole_at(accessor->data + index * accessor->stride, accessor->type);
}
