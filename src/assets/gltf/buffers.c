#include "assets/gltf/reader.h"

/* A file that many buffers name is read, and adds to the allowance, once. */
static DioUriTarget read_file(DioGltf *gltf, const char *path, int32_t buffer) {
    int32_t known = dio_names_find(&gltf->file_of_path, path);
    if (known != DIO_NONE) return (DioUriTarget){gltf->buffers[known]};
    DioUriTarget target = {0};
    target.bytes = dio_store_bytes(gltf->store, path, &gltf->scratch, &target.problem);
    if (target.bytes.data) dio_gltf_count_input(gltf, target.bytes);
    if (target.bytes.data && !dio_names_set(&gltf->file_of_path, path, buffer))
        return (DioUriTarget){.problem = "out of memory"};
    return target;
}

static DioBytes read_buffer(DioGltf *gltf, int32_t index) {
    const DioNode *json = dio_gltf_item(gltf, DIO_GLTF_BUFFERS, index);
    const DioNode *uri = dio_gltf_get(gltf, json, "uri", DIO_NODE_STRING);
    if (!uri && index == 0 && gltf->binary.data) return gltf->binary;
    if (!dio_gltf_require(gltf, json, "uri") || !uri) return (DioBytes){0};
    DioUriTarget target = dio_gltf_follow(gltf, uri);
    if (target.path) target = read_file(gltf, target.path, index);
    if (target.problem)
        dio_gltf_fail(gltf, uri, "cannot-read", "cannot read \"%.60s\": %s", uri->text, target.problem);
    return target.bytes;
}

DioBytes dio_gltf_range(DioGltf *gltf, const DioNode *table) {
    if (!dio_gltf_require(gltf, table, "buffer") || !dio_gltf_require(gltf, table, "byteLength"))
        return (DioBytes){0};
    size_t offset = dio_gltf_whole(gltf, table, "byteOffset", 0);
    size_t size = dio_gltf_whole(gltf, table, "byteLength", 0);
    int32_t index = dio_gltf_link(gltf, table, "buffer", DIO_GLTF_BUFFERS);
    if (index == DIO_NONE) return (DioBytes){0};
    DioBytes *buffer = &gltf->buffers[index];
    if (!buffer->data) *buffer = read_buffer(gltf, index);
    if (offset + size > buffer->size)
        dio_gltf_fail(gltf, table, "out-of-range", "it ends at byte %zu, but buffers[%d] has %zu",
                      offset + size, index, buffer->size);
    return gltf->failed ? (DioBytes){0} : (DioBytes){buffer->data + offset, size};
}

static DioBytes read_view(DioGltf *gltf, const DioNode *json) {
    const DioNode *packed = dio_gltf_extension(gltf, json, "EXT_meshopt_compression");
    if (!packed) return dio_gltf_range(gltf, json);
#ifndef DIO_HAS_MESHOPT
    /* The file may hold the same bytes unpacked. */
    int32_t plain = dio_gltf_link(gltf, json, "buffer", DIO_GLTF_BUFFERS);
    if (dio_node_find(dio_gltf_item(gltf, DIO_GLTF_BUFFERS, plain), "uri")) return dio_gltf_range(gltf, json);
#endif
    return dio_gltf_unpack_meshopt(gltf, packed);
}

DioBytes dio_gltf_view(DioGltf *gltf, const DioNode *table) {
    dio_gltf_require(gltf, table, "bufferView");
    int32_t index = dio_gltf_link(gltf, table, "bufferView", DIO_GLTF_VIEWS);
    if (index == DIO_NONE) return (DioBytes){0};
    if (!gltf->views[index].data)
        gltf->views[index] = read_view(gltf, dio_gltf_item(gltf, DIO_GLTF_VIEWS, index));
    return gltf->views[index];
}
