#ifndef DIO_BENCH_TIMING_H
#define DIO_BENCH_TIMING_H

#include <stdlib.h>
#include <time.h>

static inline double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static inline int compare_times(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

/* Sorts them. */
static inline double median_of(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_times);
    return values[count / 2];
}

#endif
