/* In a very large world, things that differ only in their transforms share a node. */
#include "export/glb/document.h"
#include "export/glb/shear.h"

enum { MOST_PLAIN_NODES = 200000, SMALLEST_BATCH = 64, HELD_COPIES = 4096 };
enum { TRANSLATION, ROTATION, SCALE, NUMBER, COLUMN_COUNT };
static const size_t widths[COLUMN_COUNT] = {12, 16, 12, 4};

typedef struct DioGlbBatch {
    size_t count;
    size_t seen, held;              /* in this making */
    uint64_t offsets[COLUMN_COUNT]; /* in the file, of the copies that are held */
    uint8_t *columns[COLUMN_COUNT];
} DioGlbBatch;

/* Programs draw a batch with one winding, so mirror images get a mesh and a batch of their own. */
static bool is_mirrored(const DioPlaced *placed) {
    DioVec3 scale = placed->transform.scale;
    return placed->model && scale.x * scale.y * scale.z < 0;
}

/* NULL when out of memory. */
static DioGlbBatch *batch_of(DioGlbPlan *plan, const DioPlaced *placed) {
    DioText *key = &plan->key;
    const uint64_t head[] = {placed->model ? placed->model->id : 0,
                             (placed->model != NULL) + 2U * placed->is_instance + 4U * is_mirrored(placed) +
                                 8U * dio_placed_tint(placed)};
    const char *const labels[] = {dio_placed_maker(placed), placed->url, placed->name, placed->role};
    key->length = 0;
    dio_add_bytes(key, head, sizeof head);
    for (size_t i = 0; i < DIO_COUNT(labels); i++) dio_add_bytes(key, labels[i], strlen(labels[i]) + 1);
    int32_t number = key->failed ? DIO_NONE : dio_keys_add(&plan->batch_keys, key->bytes, key->length);
    if (number == DIO_NONE ||
        ((size_t)number == plan->batches.count && !DIO_APPEND(plan->batches, (DioGlbBatch){0})))
        return NULL;
    return &plan->batches.items[number];
}

static bool count_copy(const DioPlaced *placed, void *context) {
    if (dio_is_sheared(placed)) return true;
    DioGlbBatch *batch = batch_of(context, placed);
    if (batch) batch->count++;
    return batch != NULL;
}

bool dio_glb_plan_batches(DioGlbPlan *plan) {
    return dio_glb_node_estimate(&plan->inventory) <= MOST_PLAIN_NODES ||
           dio_inventory_each(&plan->inventory, count_copy, plan);
}

static uint32_t add_column(DioGlb *glb, DioGlbBatch *batch, int column) {
    static const char *const types[COLUMN_COUNT] = {"VEC3", "VEC4", "VEC3", "VEC2"};
    batch->offsets[column] = dio_glb_skip(glb, batch->count * widths[column]);
    if (glb->json.writer) {
        batch->columns[column] = dio_arena_alloc(
            &glb->arena, batch->count < HELD_COPIES ? batch->count : HELD_COPIES, widths[column]);
        glb->failed |= !batch->columns[column];
    }
    /* glTF keeps 32-bit whole numbers for indices, so these are in two halves. */
    return dio_glb_accessor(
        glb, (DioGlbAccessor){types[column], column == NUMBER ? DIO_GLB_U16 : DIO_GLB_FLOAT, batch->count});
}

static void add_node(DioGlb *glb, DioGlbBatch *batch, const DioPlaced *placed) {
    DioInventory *inventory = &glb->plan->inventory;
    int32_t model = placed->model ? dio_inventory_model(inventory, placed->model) : DIO_NONE;
    glb->failed |= placed->model && model == DIO_NONE;
    DioText *text = dio_glb_open_node(glb, true);
    dio_glb_describe(glb, placed);
    if (placed->is_instance) dio_add_whole(text, ",\"instances\":", add_column(glb, batch, NUMBER));
    if (is_mirrored(placed)) dio_add_words(text, ",\"mirrored\":true");
    bool has_mesh = model != DIO_NONE && inventory->models.items[model].mesh_nodes;
    if (has_mesh) {
        dio_add_whole(
            text, "},\"mesh\":", dio_glb_flat_mesh(glb, model, is_mirrored(placed), dio_placed_tint(placed)));
        dio_add_words(text, ",\"extensions\":{\"EXT_mesh_gpu_instancing\":{");
        glb->uses[DIO_GLB_INSTANCING] = true;
    }
    dio_add_words(text, has_mesh ? "" : ",");
    dio_add_whole(text, "\"attributes\":{\"TRANSLATION\":", add_column(glb, batch, TRANSLATION));
    dio_add_whole(text, ",\"ROTATION\":", add_column(glb, batch, ROTATION));
    dio_add_whole(text, ",\"SCALE\":", add_column(glb, batch, SCALE));
    dio_add_words(text, has_mesh ? "}}}}" : "}}}");
}

static void hold(DioGlbBatch *batch, const DioPlaced *placed, uint32_t number) {
    DioTransform transform = placed->transform;
    transform.rotation = dio_quat_unit(transform.rotation);
    if (is_mirrored(placed)) transform.scale.x = -transform.scale.x;
    DioPose pose = dio_pose_of(transform);
    const void *values[COLUMN_COUNT] = {pose.position, pose.rotation, pose.scale, &number};
#pragma GCC unroll 4
    for (int i = 0; i < COLUMN_COUNT; i++)
        if (batch->columns[i]) memcpy(batch->columns[i] + batch->held * widths[i], values[i], widths[i]);
    batch->held++;
}

static void send(DioGlb *glb, DioGlbBatch *batch) {
    for (int i = 0; i < COLUMN_COUNT; i++) {
        size_t size = batch->held * widths[i];
        if (batch->columns[i])
            glb->failed |= !dio_writer_put(glb->json.writer, batch->offsets[i], batch->columns[i], size);
        batch->offsets[i] += size;
    }
    batch->held = 0;
}

bool dio_glb_add_to_batch(DioGlb *glb, const DioPlaced *placed) {
    if (!glb->plan->batches.count || dio_is_sheared(placed)) return false;
    DioGlbBatch *batch = batch_of(glb->plan, placed);
    glb->failed |= !batch;
    if (!batch || batch->count < SMALLEST_BATCH) return false;
    if (batch->seen == 0) add_node(glb, batch, placed);
    batch->seen = batch->seen + 1 < batch->count ? batch->seen + 1 : 0;
    if (!glb->json.writer) return true;
    hold(batch, placed, (uint32_t)glb->instance_count);
    if (batch->held == HELD_COPIES || batch->seen == 0) send(glb, batch);
    return true;
}
