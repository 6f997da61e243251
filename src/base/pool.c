#include "base/pool.h"

#include "base/limits.h"

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The caller gives way this many times before it sleeps: the last task is usually shorter than a wake-up. */
enum { YIELDS_BEFORE_SLEEP = 200 };

/* Each thread has its own run of tasks, and takes from the far end of the others' when that is done. So a
 * job that repeats gives a task the same core again, whose cache still holds its memory. Across the chiplets
 * of a large processor that matters more than anything else here. */
typedef struct Worker {
    alignas(128) atomic_uint_least64_t tasks; /* first | end << 32 */
    DioPool *pool;
    pthread_t thread;
    uint32_t index;
} Worker;

struct DioPool {
    pthread_mutex_t lock;
    pthread_cond_t job_posted, workers_idle;
    DioTask *task; /* NULL once the job has no task left to hand out */
    void *context;
    uint64_t job;
    bool closing;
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

static bool take_one(Worker *owner, bool from_end, uint32_t *task) {
    uint64_t run = owner->tasks;
    do {
        if ((uint32_t)run == run >> 32) return false;
        *task = from_end ? (uint32_t)(run >> 32) - 1 : (uint32_t)run;
    } while (
        !atomic_compare_exchange_weak(&owner->tasks, &run, from_end ? run - ((uint64_t)1 << 32) : run + 1));
    return true;
}

static void take_tasks(DioPool *pool, DioTask *task, uint32_t thread) {
    void *context = pool->context;
    /* Neighbours work towards each other, so that what one takes over joins on to its own run. */
    int32_t count = (int32_t)pool->thread_count;
    int32_t onwards = thread % 2 ? count - 1 : 1;
    for (int32_t i = 0, owner = (int32_t)thread; i < count; i++, owner = (owner + onwards) % count)
        for (uint32_t number = 0; take_one(&pool->workers[owner], (owner % 2 == 1) == (i == 0), &number);)
            task(context, number, thread);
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
    size_t size = sizeof(DioPool) + thread_count * sizeof(Worker);
    DioPool *pool = aligned_alloc(alignof(DioPool), size);
    if (!pool) return NULL;
    memset(pool, 0, size);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->job_posted, NULL);
    pthread_cond_init(&pool->workers_idle, NULL);
    /* If the system refuses a thread, the pool works with those it has. */
    for (pool->thread_count = 1; pool->thread_count < thread_count; pool->thread_count++) {
        Worker *worker = &pool->workers[pool->thread_count];
        worker->pool = pool;
        worker->index = pool->thread_count;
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
    for (uint64_t i = 0; i < pool->thread_count; i++)
        pool->workers[i].tasks =
            task_count * i / pool->thread_count | task_count * (i + 1) / pool->thread_count << 32;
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
