/* Wavefront OBJ: an object for each placed thing that has a shape, in world space. */
#include "export/obj/queue.h"

enum { MOST_MILLIONS_OF_VERTICES = 16 }; /* in one model; a few bytes of nodes can ask for far more */

typedef struct Objects {
    DioObj obj;
    DioInventory inventory;
    DioStamp *stamps; /* for each of its models */
    DioObjQueue *queue;
    DioText heading;
    uint64_t count;
} Objects;

/* A model's first copy, and any of a large one. */
static bool write_at_once(Objects *objects, DioStamp *stamp, const DioUsedModel *used,
                          const DioImprint *copy) {
    DioObj *obj = &objects->obj;
    if (!dio_obj_queue_drain(objects->queue)) return false;
    dio_add_bytes(&obj->stream.text, objects->heading.bytes, objects->heading.length);
    bool written = (stamp->model || dio_stamp_make(stamp, obj, used)) &&
                   dio_stamp_add_materials(stamp, obj, copy->tint) && dio_stamp_write(stamp, obj, copy);
    if (used->copies == 1) dio_stamp_release(stamp);
    return written;
}

static bool write_object(const DioPlaced *placed, void *context) {
    if (!placed->model) return true;
    Objects *objects = context;
    int32_t model = dio_inventory_model(&objects->inventory, placed->model);
    if (model == DIO_NONE) return false;
    const DioUsedModel *used = &objects->inventory.models.items[model];
    if (!used->mesh_nodes) return true;
    DioText *text = &objects->heading;
    text->length = 0;
    dio_add_words(text, "o ");
    dio_add_safe_name(text, dio_placed_title(placed));
    dio_add_whole(text, "_", objects->count++);
    dio_add_words(text, "\n");
    if (text->failed) return false;
    DioStamp *stamp = &objects->stamps[model];
    DioImprint copy = {placed->place, dio_placed_tint(placed)};
    return stamp->model && dio_stamp_is_small(stamp)
               ? dio_stamp_add_materials(stamp, &objects->obj, copy.tint) &&
                     dio_obj_queue_add(objects->queue, text, stamp, &copy)
               : write_at_once(objects, stamp, used, &copy);
}

static bool prepare(Objects *objects) {
    DioExport *job = objects->inventory.job;
    for (size_t i = 0; i < objects->inventory.models.count; i++) {
        const DioUsedModel *used = &objects->inventory.models.items[i];
        objects->obj.has_colors |= used->has_colors;
        if (used->vertex_count > (uint64_t)MOST_MILLIONS_OF_VERTICES * 1000000)
            dio_error(&job->reporter, "limit", DIO_NO_SPAN,
                      "the model \"%s\" has more vertices than the limit for an OBJ, %d million",
                      used->model->name, MOST_MILLIONS_OF_VERTICES);
    }
    objects->stamps = DIO_NEW(&job->arena, DioStamp, objects->inventory.models.count);
    objects->queue = dio_obj_queue_create(&objects->obj, job->thread_count);
    if (job->reporter.error_count || !objects->stamps || !objects->queue || !dio_mtl_start(&objects->obj.mtl))
        return false;
    dio_text_print(&objects->obj.stream.text, "# Diorama %s: metres, with +Y up\nmtllib %s\n", DIO_VERSION,
                   objects->obj.mtl.file);
    return true;
}

bool dio_write_obj(DioExport *job) {
    Objects objects = {.obj = {.stream.writer = &job->writer, .mtl.job = job}, .inventory.job = job};
    /* An earlier export's library stays as it is until the new OBJ is safe on the disk. */
    bool written = dio_inventory_take(&objects.inventory) && prepare(&objects) &&
                   dio_inventory_each(&objects.inventory, write_object, &objects) &&
                   dio_obj_queue_drain(objects.queue) && dio_stream_flush(&objects.obj.stream) &&
                   dio_writer_sync(&job->writer) && dio_mtl_finish(&objects.obj.mtl);
    for (size_t i = 0; objects.stamps && i < objects.inventory.models.count; i++)
        dio_stamp_release(&objects.stamps[i]);
    dio_obj_queue_destroy(objects.queue);
    dio_text_release(&objects.heading);
    dio_mtl_release(&objects.obj.mtl);
    dio_text_release(&objects.obj.stream.text);
    dio_inventory_release(&objects.inventory);
    return written;
}
