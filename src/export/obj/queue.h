/* Copies that wait to be written. Threads make the text of one round of them while the round before goes to
 * the disk, in order, so the file is the same at any thread count. */
#ifndef DIO_EXPORT_OBJ_QUEUE_H
#define DIO_EXPORT_OBJ_QUEUE_H

#include "export/obj/stamp.h"

typedef struct DioObjQueue DioObjQueue;

/* NULL when out of memory. Drain it before adding anything else to the stream. */
DioObjQueue *dio_obj_queue_create(DioObj *obj, uint32_t thread_count);
void dio_obj_queue_destroy(DioObjQueue *queue); /* accepts NULL */

/* For a small stamp, which must last until the queue is drained. `heading` goes before the copy. */
bool dio_obj_queue_add(DioObjQueue *queue, const DioText *heading, DioStamp *stamp, const DioImprint *copy);
bool dio_obj_queue_drain(DioObjQueue *queue);

#endif
