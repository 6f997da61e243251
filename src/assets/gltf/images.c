/* A texture's picture. One that cannot be had is a warning, and the material's plain colour shows. */
#include "assets/gltf/reader.h"

#include <string.h>

enum { MOST_MEGATEXELS = 256 };

static const DioBitmap *decode(DioGltf *gltf, const DioNode *json, const DioNode *uri, const char **problem) {
    *problem = "the model's images already hold 256 million pixels, which is the limit";
    if (gltf->texels >= (uint64_t)MOST_MEGATEXELS << 20) return NULL;
    DioUriTarget target = uri ? dio_gltf_follow(gltf, uri) : (DioUriTarget){dio_gltf_view(gltf, json)};
    *problem = target.problem;
    if (target.path) return dio_store_bitmap(gltf->store, target.path, problem);
    if (!target.bytes.data || !dio_gltf_spend(gltf, json, target.bytes.size)) return NULL;
    return dio_store_decode(gltf->store, target.bytes, problem);
}

static const DioBitmap *read_image(DioGltf *gltf, const DioNode *json) {
    const DioNode *uri = dio_gltf_get(gltf, json, "uri", DIO_NODE_STRING);
    const char *problem = NULL;
    const DioBitmap *bitmap = decode(gltf, json, uri, &problem);
    if (bitmap) {
        gltf->texels += (uint64_t)bitmap->image.width * bitmap->image.height;
        gltf->model.id = dio_model_hash(gltf->model.id, &bitmap->id, sizeof bitmap->id);
    } else if (problem && strcmp(problem, "out of memory") == 0) {
        dio_gltf_fail(gltf, NULL, "out-of-memory", "out of memory");
    } else if (uri && !gltf->failed) {
        dio_warning(&gltf->reporter, "missing-image", uri->span, "cannot use \"%.60s\": %s", uri->text,
                    problem);
    } else if (!gltf->failed) {
        dio_warning(&gltf->reporter, "bad-image", json->span, "cannot use the image: %s", problem);
    }
    return bitmap;
}

static const DioBitmap *source_of(DioGltf *gltf, const DioNode *table) {
    int32_t index = dio_gltf_link(gltf, table, "source", DIO_GLTF_IMAGES);
    if (index == DIO_NONE) return NULL;
    DioGltfImage *image = &gltf->images[index];
    if (!image->tried)
        *image = (DioGltfImage){read_image(gltf, dio_gltf_item(gltf, DIO_GLTF_IMAGES, index)), true};
    return image->bitmap;
}

const DioBitmap *dio_gltf_texture_image(DioGltf *gltf, const DioNode *texture) {
    dio_gltf_ignore(gltf, dio_gltf_extension(gltf, texture, "KHR_texture_basisu"), DIO_GLTF_KTX2);
    const DioBitmap *webp = source_of(gltf, dio_gltf_extension(gltf, texture, "EXT_texture_webp"));
    return webp ? webp : source_of(gltf, texture);
}
