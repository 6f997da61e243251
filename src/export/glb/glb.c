/* The container, and the document's top level. */
#include "export/glb/document.h"

#include <stdlib.h>

enum { JSON_START = 20, CHUNK_HEADER = 8 };

typedef struct Sizes {
    uint64_t json, binary; /* padded */
} Sizes;

static void add_array(DioGlb *glb, const char *before, const DioGlbArray *array, const char *after) {
    glb->failed |= array->text.failed;
    if (!array->count) return;
    dio_add_words(&glb->json.text, before);
    dio_add_bytes(&glb->json.text, array->text.bytes, array->text.length);
    dio_add_words(&glb->json.text, after);
    dio_glb_spill(glb);
}

static void add_keys(DioText *text, const char *before, const DioKeys *keys) {
    for (size_t i = 0; i < dio_keys_count(keys); i++) {
        DioBytes item = dio_keys_get(keys, i);
        dio_add_words(text, i ? "," : before);
        dio_add_bytes(text, item.data, item.size);
    }
    if (dio_keys_count(keys)) dio_add_words(text, "]");
}

static void add_extension_names(DioGlb *glb) {
    static const char *const names[DIO_GLB_EXTENSION_COUNT] = {
        "KHR_materials_unlit", "KHR_materials_emissive_strength", "KHR_lights_punctual",
        "EXT_mesh_gpu_instancing"};
    DioText *text = &glb->json.text;
    int count = 0;
    for (int i = 0; i < DIO_GLB_EXTENSION_COUNT; i++)
        if (glb->uses[i]) dio_add_string(text, count++ ? "," : ",\n\"extensionsUsed\":[", names[i]);
    if (count) dio_add_words(text, "]");
    /* A program without it would show one tree for a forest, and say nothing. */
    if (glb->uses[DIO_GLB_INSTANCING])
        dio_add_words(text, ",\"extensionsRequired\":[\"EXT_mesh_gpu_instancing\"]");
}

static void add_document(DioGlb *glb) {
    DioText *text = &glb->json.text;
    dio_text_print(text, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Diorama %s\"}", DIO_VERSION);
    glb->failed |= !dio_glb_add_nodes(glb);
    add_array(glb, ",\n\"scene\":0,\"scenes\":[{\"nodes\":[", &glb->roots, "]}]");
    add_array(glb, ",\n\"meshes\":[", &glb->meshes, "]");
    add_array(glb, ",\n\"skins\":[", &glb->skins, "]");
    add_array(glb, ",\n\"animations\":[", &glb->animations, "]");
    add_keys(text, ",\n\"materials\":[", &glb->materials);
    add_keys(text, ",\n\"textures\":[", &glb->textures);
    add_keys(text, ",\n\"samplers\":[", &glb->samplers);
    add_array(glb, ",\n\"images\":[", &glb->images, "]");
    add_array(glb, ",\n\"accessors\":[", &glb->accessors, "]");
    add_array(glb, ",\n\"bufferViews\":[", &glb->views, "]");
    if (glb->views.count) {
        dio_add_whole(text, ",\n\"buffers\":[{\"byteLength\":", glb->view_start);
        dio_add_words(text, "}]");
    }
    add_array(glb, ",\n\"extensions\":{\"KHR_lights_punctual\":{\"lights\":[", &glb->lights, "]}}");
    add_extension_names(glb);
    dio_add_words(text, "}");
    dio_add_bytes(text, "   ", -dio_stream_end(&glb->json) % 4);
}

static void release(DioGlb *glb) {
    for (size_t i = 0; glb->models && i < glb->plan->inventory.models.count; i++)
        free(glb->models[i].trees.items);
    DioText *texts[] = {&glb->json.text,   &glb->binary.text, &glb->accessors.text, &glb->views.text,
                        &glb->meshes.text, &glb->images.text, &glb->skins.text,     &glb->animations.text,
                        &glb->lights.text, &glb->roots.text};
    for (size_t i = 0; i < DIO_COUNT(texts); i++) dio_text_release(texts[i]);
    dio_keys_release(&glb->mesh_keys);
    dio_keys_release(&glb->sources);
    free(glb->geometries.items);
    dio_keys_release(&glb->samplers);
    dio_keys_release(&glb->textures);
    dio_keys_release(&glb->materials);
    dio_arena_release(&glb->arena);
}

static void report(const DioGlb *glb) {
    DioReporter *reporter = &glb->plan->inventory.job->reporter;
    if (dio_glb_is_too_large(glb)) {
        dio_error(reporter, "limit", DIO_NO_SPAN, "it would be larger than the limit for a .glb, 4 GiB");
        dio_set_fix(reporter, "export less of the world, or export .obj or .json");
    } else if (glb->json.writer && !glb->failed && glb->uses[DIO_GLB_INSTANCING]) {
        dio_warning(reporter, "instancing", DIO_NO_SPAN,
                    "a world this large needs EXT_mesh_gpu_instancing, which not every program reads");
    }
}

/* With no writer it only finds the sizes, which it needs to write. */
static bool make(DioGlbPlan *plan, DioWriter *writer, Sizes *sizes) {
    uint64_t binary_start = JSON_START + sizes->json + CHUNK_HEADER;
    DioGlb glb = {.plan = plan,
                  .json = {.writer = writer},
                  .binary = {.writer = writer, .offset = binary_start},
                  .binary_start = binary_start};
    uint64_t total = sizes->binary ? binary_start + sizes->binary : JSON_START + sizes->json;
    const uint32_t header[] = {dio_u32((const uint8_t *)"glTF"), 2, (uint32_t)total, (uint32_t)sizes->json,
                               dio_u32((const uint8_t *)"JSON")};
    dio_add_bytes(&glb.json.text, header, sizeof header);
    glb.models = DIO_NEW(&glb.arena, DioGlbModel, plan->inventory.models.count);
    if (glb.models) add_document(&glb);
    *sizes = (Sizes){dio_stream_end(&glb.json) - JSON_START, glb.view_start};
    const uint32_t binary_header[] = {(uint32_t)sizes->binary, dio_u32((const uint8_t *)"BIN")};
    if (sizes->binary) dio_add_bytes(&glb.json.text, binary_header, sizeof binary_header);
    glb.failed =
        !glb.models || !dio_glb_spill(&glb) || !dio_stream_flush(&glb.json) || !dio_stream_flush(&glb.binary);
    report(&glb);
    release(&glb);
    return !glb.failed;
}

bool dio_write_glb(DioExport *job) {
    DioGlbPlan plan = {.inventory = {.job = job}};
    Sizes sizes = {0};
    bool written = dio_inventory_take(&plan.inventory) && dio_glb_plan_batches(&plan) &&
                   make(&plan, NULL, &sizes) && make(&plan, &job->writer, &sizes);
    dio_inventory_release(&plan.inventory);
    dio_keys_release(&plan.bitmaps);
    dio_keys_release(&plan.batch_keys);
    dio_text_release(&plan.key);
    free(plan.pngs.items);
    free(plan.batches.items);
    return written;
}
