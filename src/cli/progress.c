/* Bars on a terminal, for work that has taken a second. */
#include "cli/cli.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { BAR_WIDTH = 30 };

static bool start_line(double started) {
    if (!isatty(STDERR_FILENO) || dio_seconds_now() - started < 1) return false;
    fputs("\r\033[K", stderr);
    return true;
}

void dio_show_progress(double started, double share) {
    if (!start_line(started)) return;
    for (int i = 0; share >= 0 && i < BAR_WIDTH; i++) fputc(i < share * BAR_WIDTH ? '#' : '.', stderr);
}

/* A city's size is known only by growing it, so the bar runs to and fro. */
bool dio_show_growth(uint64_t attempts, void *user) {
    DioGrowthMeter *meter = user;
    double now = dio_seconds_now();
    if (meter->started == 0) meter->started = now;
    if (attempts == 0) {
        start_line(meter->started);
        meter->started = 0;
    } else if (now - meter->shown_at > 1.0 / BAR_WIDTH && start_line(meter->started)) {
        meter->shown_at = now;
        int at = (int)fabs(remainder(now * BAR_WIDTH, 2 * BAR_WIDTH - 1));
        for (int i = 0; i < BAR_WIDTH; i++) fputc(abs(i - at) < 3 ? '#' : '.', stderr);
        fprintf(stderr, " growing: %.1f million tried", (double)attempts / 1e6);
    }
    return false;
}
