#include "base/pool.h"

#include "base/limits.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

/* The caller gives way this many times before it sleeps: the last task is usually shorter than a wake-up. */
enum { YIELDS_BEFORE_SLEEP = 200 };

typedef struct Worker {
    DioPool *pool;
    pthread_t thread;
    uint32_t index;
} Worker;

struct DioPool {
    pthread_mutex_t lock;
    pthread_cond_t job_posted, workers_idle;
    DioTask *task; /* NULL once the job has no task left to hand out */
    void *context;
    size_t task_count;
    uint64_t job;
    bool closing;
    atomic_size_t next_task;
    atomic_uint busy_workers;
    uint32_t thread_count;
    Worker workers[];
};

static uint32_t core_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (uint32_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

static void take_tasks(DioPool *pool, DioTask *task, uint32_t thread) {
    for (size_t i; (i = atomic_fetch_add(&pool->next_task, 1)) < pool->task_count;)
        task(pool->context, i, thread);
}

static void *work(void *argument) {
    const Worker *worker = argument;
    DioPool *pool = worker->pool;
    uint64_t last_job = 0;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        DioTask *task = pool->task;
        if (!task || pool->job == last_job) {
            pthread_cond_wait(&pool->job_posted, &pool->lock);
            continue;
        }
        last_job = pool->job;
        pool->busy_workers++;
        pthread_mutex_unlock(&pool->lock);
        take_tasks(pool, task, worker->index);
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy_workers == 0) pthread_cond_signal(&pool->workers_idle);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

DioPool *dio_pool_create(uint32_t thread_count) {
    if (thread_count == 0) thread_count = core_count();
    if (thread_count > DIO_MAX_THREADS) thread_count = DIO_MAX_THREADS;
    DioPool *pool = calloc(1, sizeof *pool + thread_count * sizeof(Worker));
    if (!pool) return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->job_posted, NULL);
    pthread_cond_init(&pool->workers_idle, NULL);
    /* If the system refuses a thread, the pool works with those it has. */
    for (pool->thread_count = 1; pool->thread_count < thread_count; pool->thread_count++) {
        Worker *worker = &pool->workers[pool->thread_count];
        *worker = (Worker){.pool = pool, .index = pool->thread_count};
        if (pthread_create(&worker->thread, NULL, work, worker) != 0) break;
    }
    return pool;
}

void dio_pool_destroy(DioPool *pool) {
    if (!pool) return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->job_posted);
    for (uint32_t i = 1; i < pool->thread_count; i++) pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->workers_idle);
    pthread_cond_destroy(&pool->job_posted);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

uint32_t dio_pool_thread_count(const DioPool *pool) {
    return pool->thread_count;
}

void dio_pool_run(DioPool *pool, size_t task_count, DioTask *task, void *context) {
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->task_count = task_count;
    pool->next_task = 0;
    pool->job++;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->job_posted);

    take_tasks(pool, task, 0);

    for (int i = 0; i < YIELDS_BEFORE_SLEEP && pool->busy_workers > 0; i++) sched_yield();
    pthread_mutex_lock(&pool->lock);
    pool->task = NULL; /* a worker that wakes late is not waited for */
    while (pool->busy_workers > 0) pthread_cond_wait(&pool->workers_idle, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
