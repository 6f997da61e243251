#include "export/obj/queue.h"

#include <stdlib.h>

enum {
    CHUNKS = 16,
    CHUNK_BYTES = 192 << 10,
    MOST_THREADS = 6
}; /* more would only wait for the one that writes */

typedef struct Copy {
    const DioStamp *stamp;
    DioImprint imprint;
    size_t heading_end;
} Copy;

struct DioObjQueue {
    DioObj *obj;
    DioPool *pool;
    DIO_LIST(Copy) copies;
    DioText headings;
    size_t starts[CHUNKS + 1]; /* each chunk's first copy */
    size_t chunk_count, open_bytes;
    DioText texts[2][CHUNKS];
    size_t round, unsent_count; /* the last round's chunks */
    bool failed;
};

DioObjQueue *dio_obj_queue_create(DioObj *obj, uint32_t thread_count) {
    DioObjQueue *queue = calloc(1, sizeof *queue);
    if (!queue) return NULL;
    queue->obj = obj;
    queue->pool = dio_pool_create(thread_count);
    if (queue->pool && dio_pool_thread_count(queue->pool) > MOST_THREADS) {
        dio_pool_destroy(queue->pool);
        queue->pool = dio_pool_create(MOST_THREADS);
    }
    if (queue->pool) return queue;
    free(queue);
    return NULL;
}

void dio_obj_queue_destroy(DioObjQueue *queue) {
    if (!queue) return;
    dio_pool_destroy(queue->pool);
    for (size_t i = 0; i < CHUNKS; i++) {
        dio_text_release(&queue->texts[0][i]);
        dio_text_release(&queue->texts[1][i]);
    }
    dio_text_release(&queue->headings);
    free(queue->copies.items);
    free(queue);
}

static void send_last_round(DioObjQueue *queue) {
    for (size_t i = 0; i < queue->unsent_count; i++)
        queue->failed |= !dio_stream_send(&queue->obj->stream, &queue->texts[(queue->round + 1) % 2][i]);
}

static void make_text(DioObjQueue *queue, size_t chunk) {
    DioText text = queue->texts[queue->round % 2][chunk]; /* a copy, off its neighbours' cache line */
    for (size_t i = queue->starts[chunk]; i < queue->starts[chunk + 1]; i++) {
        const Copy *copy = &queue->copies.items[i];
        size_t start = i ? copy[-1].heading_end : 0;
        dio_add_bytes(&text, queue->headings.bytes + start, copy->heading_end - start);
        dio_stamp_add_copy(copy->stamp, &text, &copy->imprint);
    }
    queue->texts[queue->round % 2][chunk] = text;
}

static void run_task(void *context, size_t task, uint32_t thread) {
    (void)thread;
    if (task == 0) send_last_round(context);
    if (task > 0) make_text(context, task - 1);
}

static void close_chunk(DioObjQueue *queue) {
    queue->starts[++queue->chunk_count] = queue->copies.count;
    queue->open_bytes = 0;
}

static bool run_round(DioObjQueue *queue) {
    dio_pool_run(queue->pool, queue->chunk_count + 1, run_task, queue);
    queue->round++;
    queue->unsent_count = queue->chunk_count;
    queue->chunk_count = queue->copies.count = queue->headings.length = 0;
    return !queue->failed;
}

bool dio_obj_queue_add(DioObjQueue *queue, const DioText *heading, DioStamp *stamp, const DioImprint *copy) {
    dio_add_bytes(&queue->headings, heading->bytes, heading->length);
    if (queue->headings.failed || !dio_stamp_keep_faces(stamp, queue->obj, &copy->place) ||
        !DIO_APPEND(queue->copies, (Copy){stamp, *copy, queue->headings.length}))
        return false;
    queue->open_bytes += stamp->usual_bytes;
    if (queue->open_bytes >= CHUNK_BYTES) close_chunk(queue);
    return queue->chunk_count < CHUNKS || run_round(queue);
}

bool dio_obj_queue_drain(DioObjQueue *queue) {
    if (queue->open_bytes) close_chunk(queue);
    while (!queue->failed && queue->chunk_count + queue->unsent_count) run_round(queue);
    return !queue->failed;
}
