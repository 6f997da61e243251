/* Chooses a model's reader by the file's ending, and reads each file once. */
#include "assets/gltf/file.h"
#include "assets/obj/obj.h"

#include <string.h>

static const DioModel *read_model(DioStore *store, const char *path, DioReporter *reporter) {
    if (!dio_ends_with_ignoring_case(path, ".obj")) return dio_gltf_read_file(store, path, reporter);
#ifdef DIO_HAS_OBJ
    return dio_obj_read_file(store, path, reporter);
#else
    DioReporter own = dio_reporter_fork(reporter, path);
    dio_error(&own, "unsupported", DIO_NO_SPAN,
              "this is an OBJ model, and this build was made without tinyobjloader (libtinyobjloader-dev)");
    dio_reporter_join(reporter, &own);
    return NULL;
#endif
}

const DioModel *dio_store_model(DioStore *store, const char *path, DioReporter *reporter) {
    int32_t known = dio_names_find(&store->model_of_path, path);
    if (known != DIO_NONE) {
        reporter->error_count += !store->models.items[known] && !reporter->muted;
        return store->models.items[known];
    }
    const DioModel *model = read_model(store, path, reporter);
    if (!model && reporter->muted) return NULL; /* it has yet to be reported */
    const char *key = dio_arena_string(&store->finder.arena, path, strlen(path));
    store->arena->failed |= !key || !DIO_APPEND(store->models, model) ||
                            !dio_names_set(&store->model_of_path, key, (int32_t)store->models.count - 1);
    return model;
}
