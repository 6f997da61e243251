/* Threads that share out numbered tasks, and sleep between jobs. */
#ifndef DIO_BASE_POOL_H
#define DIO_BASE_POOL_H

#include <stddef.h>
#include <stdint.h>

typedef struct DioPool DioPool;
/* `thread` is below the pool's thread count, and no two tasks run under the same one at once. */
typedef void DioTask(void *context, size_t task, uint32_t thread);

/* 0 means one thread per core. The caller counts as one. NULL when out of memory. */
DioPool *dio_pool_create(uint32_t thread_count);
void dio_pool_destroy(DioPool *pool); /* accepts NULL */
uint32_t dio_pool_thread_count(const DioPool *pool);
/* Returns when all the tasks, fewer than 2^32, are done. */
void dio_pool_run(DioPool *pool, size_t task_count, DioTask *task, void *context);

#endif
