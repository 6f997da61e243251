/* EXT_meshopt_compression. The library asserts what it is given, so that is all checked first. */
#include "assets/gltf/reader.h"

#ifdef DIO_HAS_MESHOPT

#include <meshoptimizer.h>

typedef enum Mode { ATTRIBUTES, TRIANGLES, INDICES } Mode;
typedef enum Filter { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL } Filter;

static bool fits(Mode mode, Filter filter, size_t count, size_t stride) {
    if (mode != ATTRIBUTES)
        return filter == NO_FILTER && (stride == 2 || stride == 4) && (mode == INDICES || count % 3 == 0);
    if (filter == OCTAHEDRAL) return stride == 4 || stride == 8;
    return filter == QUATERNION ? stride == 8 : stride > 0 && stride <= 256 && stride % 4 == 0;
}

DioBytes dio_gltf_unpack_meshopt(DioGltf *gltf, const DioNode *extension) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
    DioBytes packed = dio_gltf_range(gltf, extension);
    size_t count = dio_gltf_whole(gltf, extension, "count", 0);
    size_t stride = dio_gltf_whole(gltf, extension, "byteStride", 0);
    Mode mode = dio_gltf_choice(gltf, extension, "mode", modes);
    Filter filter = dio_gltf_choice(gltf, extension, "filter", filters);
    if (!fits(mode, filter, count, stride))
        dio_gltf_fail(gltf, extension, "bad-model",
                      "%zu elements of %zu bytes do not suit its mode and filter", count, stride);
    uint8_t *bytes = DIO_GLTF_BORROW(gltf, extension, uint8_t, count * stride);
    if (!bytes) return (DioBytes){0};
    int status =
        mode == ATTRIBUTES  ? meshopt_decodeVertexBuffer(bytes, count, stride, packed.data, packed.size)
        : mode == TRIANGLES ? meshopt_decodeIndexBuffer(bytes, count, stride, packed.data, packed.size)
                            : meshopt_decodeIndexSequence(bytes, count, stride, packed.data, packed.size);
    if (status != 0) {
        dio_gltf_fail(gltf, extension, "bad-model", "its meshopt data is damaged, or of a newer version");
        return (DioBytes){0};
    }
    if (filter == OCTAHEDRAL) meshopt_decodeFilterOct(bytes, count, stride);
    if (filter == QUATERNION) meshopt_decodeFilterQuat(bytes, count, stride);
    if (filter == EXPONENTIAL) meshopt_decodeFilterExp(bytes, count, stride);
    return (DioBytes){bytes, count * stride};
}

#else

DioBytes dio_gltf_unpack_meshopt(DioGltf *gltf, const DioNode *extension) {
    dio_gltf_fail(gltf, extension, "unsupported",
                  "this build was made without meshoptimizer (libmeshoptimizer-dev)");
    return (DioBytes){0};
}

#endif
