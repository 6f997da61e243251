#ifndef DIO_BENCH_PEAK_H
#define DIO_BENCH_PEAK_H

#include <math.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* The most memory that a child process holds as it does the work. NaN if that fails. */
static inline double peak_bytes_of(bool (*work)(void *context), void *context) {
    pid_t child = fork();
    if (child == 0) _exit(!work(context));
    struct rusage usage;
    int status = 1;
    return child > 0 && wait4(child, &status, 0, &usage) == child && status == 0
               ? (double)usage.ru_maxrss * 1024
               : NAN;
}

#endif
