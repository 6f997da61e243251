/* Opens a .glb or .gltf, checks that it is one that can be read, and runs the parts of the reader. */
#include "assets/gltf/file.h"

#include "assets/gltf/reader.h"
#include "document/json.h"

#include <stdlib.h>
#include <string.h>

enum { GLB_HEADER = 12, CHUNK_HEADER = 8, FIRST_ALLOWANCE = 64 << 20 };

static bool starts_with(DioBytes bytes, const char *text) {
    return bytes.size >= strlen(text) && memcmp(bytes.data, text, strlen(text)) == 0;
}

/* Gives the JSON chunk, and notes the binary one. */
static DioBytes open_glb(DioGltf *gltf, DioBytes file) {
    DioBytes json = {0};
    if (file.size >= GLB_HEADER && dio_u32(file.data + 4) != 2)
        dio_gltf_fail(gltf, NULL, "unsupported", "this is glTF %u; only glTF 2 is read",
                      dio_u32(file.data + 4));
    if (file.size < GLB_HEADER || dio_u32(file.data + 8) > file.size)
        dio_gltf_fail(gltf, NULL, "bad-model", "the file is cut short, at %zu bytes", file.size);
    size_t end = gltf->failed ? 0 : dio_u32(file.data + 8);
    for (size_t at = GLB_HEADER; at + CHUNK_HEADER <= end;) {
        DioBytes type = {file.data + at + 4, 4};
        DioBytes chunk = {file.data + at + CHUNK_HEADER, dio_u32(file.data + at)};
        if (chunk.size > end - at - CHUNK_HEADER)
            dio_gltf_fail(gltf, NULL, "bad-model", "the chunk at byte %zu runs past the end of the file", at);
        else if (at == GLB_HEADER && starts_with(type, "JSON"))
            json = chunk;
        else if (!gltf->binary.data && starts_with(type, "BIN"))
            gltf->binary = chunk;
        at += CHUNK_HEADER + chunk.size;
    }
    if (!json.data) dio_gltf_fail(gltf, NULL, "bad-model", "the file does not start with a JSON chunk");
    while (json.size && json.data[json.size - 1] == 0) json.size--; /* padding should be spaces */
    return json;
}

static void parse(DioGltf *gltf, DioBytes file) {
    bool binary = starts_with(file, "glTF");
    DioBytes text = binary ? open_glb(gltf, file) : file;
    if (starts_with(file, "version https://git-lfs"))
        dio_gltf_fail(gltf, NULL, "bad-model",
                      "this is a Git LFS pointer, not the model; run \"git lfs pull\"");
    bool is_picture = starts_with(file, "\x89PNG") || starts_with(file, "\xFF\xD8");
    if (is_picture || (!binary && !memchr(file.data, '{', file.size < 256 ? file.size : 256)))
        dio_gltf_fail(gltf, NULL, "bad-model", "this is not a glTF file");
    if (gltf->failed) return;
    gltf->reporter.source = dio_source_create(&gltf->scratch, text.data, text.size);
    if (gltf->reporter.source) gltf->root = dio_json_parse(&gltf->scratch, &gltf->reporter);
    if (!gltf->root && !gltf->reporter.error_count) dio_report_out_of_memory(&gltf->reporter);
    gltf->failed = !gltf->root;
    if (binary) gltf->reporter.source = NULL; /* no editor shows its lines */
}

static void check_version(DioGltf *gltf) {
    const DioNode *version = dio_node_find(dio_node_find(gltf->root, "asset"), "version");
    const char *text = dio_node_string(version, NULL);
    if (!text)
        dio_gltf_fail(gltf, gltf->root, "bad-model", "this is not a glTF file: it has no asset.version");
    else if (text[0] != '2' || (text[1] && text[1] != '.'))
        dio_gltf_fail(gltf, version, "unsupported", "this is glTF %.20s; only glTF 2 is read", text);
}

static bool is_known(const char *extension) {
    static const char *const known[] = {"EXT_mesh_gpu_instancing",
                                        "EXT_meshopt_compression",
                                        "EXT_texture_webp",
                                        "KHR_draco_mesh_compression",
                                        "KHR_materials_emissive_strength",
                                        "KHR_materials_pbrSpecularGlossiness",
                                        "KHR_materials_unlit",
                                        "KHR_mesh_quantization",
                                        "KHR_texture_basisu",
                                        "KHR_texture_transform"};
    for (size_t i = 0; i < DIO_COUNT(known); i++)
        if (strcmp(known[i], extension) == 0) return true;
    return false;
}

static void check_extensions(DioGltf *gltf, const char *key, bool required) {
    const DioNode *list = dio_gltf_get(gltf, gltf->root, key, DIO_NODE_ARRAY);
    for (uint32_t i = 0; list && i < list->count; i++) {
        const DioNode *item = &list->children[i];
        const char *name = dio_node_string(item, "");
        if (is_known(name)) continue;
        if (required)
            dio_gltf_fail(gltf, item, "unsupported",
                          "the model needs the extension \"%.60s\", which is not read", name);
        else
            dio_warning(&gltf->reporter, "unsupported", item->span, "the extension \"%.60s\" is ignored",
                        name);
    }
}

static void read_document(DioGltf *gltf) {
    check_version(gltf);
    check_extensions(gltf, "extensionsRequired", true);
    check_extensions(gltf, "extensionsUsed", false);
    dio_gltf_find_lists(gltf);
    gltf->buffers = DIO_GLTF_BORROW(gltf, NULL, DioBytes, gltf->counts[DIO_GLTF_BUFFERS]);
    gltf->views = DIO_GLTF_BORROW(gltf, NULL, DioBytes, gltf->counts[DIO_GLTF_VIEWS]);
    gltf->accessors = DIO_GLTF_BORROW(gltf, NULL, DioAccessor, gltf->counts[DIO_GLTF_ACCESSORS]);
    gltf->images = DIO_GLTF_BORROW(gltf, NULL, DioGltfImage, gltf->counts[DIO_GLTF_IMAGES]);
    dio_gltf_read_materials(gltf);
    dio_gltf_read_meshes(gltf);
    dio_gltf_read_nodes(gltf);
    dio_gltf_read_clips(gltf);
    if (!gltf->failed) gltf->model.triangle_count = dio_model_count_triangles(&gltf->model);
    if (gltf->model.triangle_count > DIO_GLTF_MOST_TRIANGLES)
        dio_gltf_fail(gltf, gltf->lists[DIO_GLTF_NODES], "limit",
                      "they show more than 100 million triangles");
}

const DioModel *dio_gltf_read_file(DioStore *store, const char *path, DioReporter *reporter) {
    DioGltf gltf = {.store = store,
                    .arena = store->arena,
                    .reporter = dio_reporter_fork(reporter, path),
                    .allowance = FIRST_ALLOWANCE};
    const char *problem = NULL;
    DioBytes file = dio_store_bytes(store, path, &gltf.scratch, &problem);
    if (file.data) {
        dio_gltf_count_input(&gltf, file);
        parse(&gltf, file);
    } else {
        dio_gltf_fail(&gltf, NULL, "cannot-read", "cannot read the file: %s", problem);
    }
    if (!gltf.failed) read_document(&gltf);
    gltf.model.name = dio_path_stem(store->arena, path);
    if (store->arena->failed) dio_gltf_fail(&gltf, NULL, "out-of-memory", "out of memory");
    DioModel *model = DIO_GLTF_KEEP(&gltf, NULL, DioModel, 1);
    if (model) *model = gltf.model;
    dio_reporter_join(reporter, &gltf.reporter);
    dio_names_release(&gltf.file_of_path);
    dio_arena_release(&gltf.scratch);
    return model;
}
