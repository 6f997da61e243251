/* Frame cost at 1920x1080 as a ratio to clearing the frame with memset, and the gain from a second thread.
 * Usage: bench_frames [--from X,Y,Z]... FILE ...; options apply to the next file. */
#include "timing.h"

#include <diorama/diorama.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Every round visits every spot with every contender, so a busy spell on the machine hits them all alike. */
enum { WIDTH = 1920, HEIGHT = 1080, VIEWS = 120, ROUNDS = 15, LOADS = 5, MOST_SPOTS = 32 };
/* Two renderers running apart, a thread each, show how much a second core can give on this machine. */
enum { CLEAR, ONE_THREAD, TWO_THREADS, FIRST_APART, SECOND_APART, CONTENDERS };

typedef struct Spot {
    const char *from; /* NULL for the player's start, which owns the world */
    DioWorld *world;
    DioCamera camera;
    double load_ms;
    double times[CONTENDERS][VIEWS][ROUNDS];
} Spot;

typedef struct Turn {
    Spot *spot;
    DioRenderer *renderer;
    int contender, round;
    bool failed;
} Turn;

static bool load(Spot *spot, const char *path) {
    double times[LOADS];
    for (int i = 0; i < LOADS; i++) {
        dio_world_destroy(spot->world);
        double started = now_ms();
        spot->world = dio_world_load(path, NULL, NULL);
        times[i] = now_ms() - started;
    }
    qsort(times, LOADS, sizeof *times, compare_times);
    spot->load_ms = times[LOADS / 2];
    spot->camera.struct_size = sizeof spot->camera;
    if (spot->world) dio_world_camera(spot->world, 1, &spot->camera);
    if (!spot->world) fprintf(stderr, "cannot load %s\n", path);
    return spot->world != NULL;
}

static void stand_at(Spot *spot, const char *from) {
    spot->from = from;
    spot->camera.struct_size = sizeof spot->camera;
    for (int i = 0; i < 3; i++) {
        char *end = NULL;
        spot->camera.position[i] = strtod(from, &end);
        from = end + (*end == ',');
    }
}

/* Returns the number of spots, or 0 on failure. Each file's start comes before its other spots. */
static int read_spots(Spot *spots, int argc, char **argv) {
    int start = 0;
    int count = 1;
    for (int i = 1; i < argc && count < MOST_SPOTS; i++) {
        if (strcmp(argv[i], "--from") == 0 && i + 1 < argc) {
            stand_at(&spots[count++], argv[++i]);
        } else {
            if (!load(&spots[start], argv[i])) return 0;
            for (int j = start + 1; j < count; j++) spots[j].world = spots[start].world;
            start = count++;
        }
    }
    return start;
}

static void *take_turn(void *argument) {
    static void *(*volatile const clear)(void *, int, size_t) = memset; /* or the compiler would drop it */
    Turn *turn = argument;
    DioCamera camera = turn->spot->camera;
    /* This first frame, which is not timed, brings the contender's memory back into the cache. */
    const DioImage *frame = dio_render(turn->renderer, turn->spot->world, &camera, NULL);
    for (int view = 0; frame && view < VIEWS; view++) {
        camera.yaw += 360.0 / VIEWS;
        double started = now_ms();
        if (turn->contender == CLEAR) {
            clear(frame->pixels, view, (size_t)WIDTH * HEIGHT * 4);
        } else {
            frame = dio_render(turn->renderer, turn->spot->world, &camera, NULL);
        }
        turn->spot->times[turn->contender][view][turn->round] = now_ms() - started;
    }
    turn->failed = !frame;
    return NULL;
}

static bool run_round(Spot *spot, DioRenderer *const renderers[CONTENDERS], int round) {
    Turn turns[CONTENDERS];
    for (int i = 0; i < CONTENDERS; i++) turns[i] = (Turn){spot, renderers[i], i, round};
    for (int i = CLEAR; i <= TWO_THREADS; i++) take_turn(&turns[i]);
    pthread_t other;
    if (pthread_create(&other, NULL, take_turn, &turns[SECOND_APART]) != 0) return false;
    take_turn(&turns[FIRST_APART]);
    pthread_join(other, NULL);
    for (int i = 0; i < CONTENDERS; i++)
        if (turns[i].failed) return false;
    return true;
}

/* Each view has a median time and a best one over the rounds; a turn's figures are their means. */
static void report(Spot *spot) {
    double median[CONTENDERS] = {0};
    double best[CONTENDERS] = {0};
    double slowest = 0;
    for (int who = 0; who < CONTENDERS; who++)
        for (int view = 0; view < VIEWS; view++) {
            double *times = spot->times[who][view];
            qsort(times, ROUNDS, sizeof *times, compare_times);
            median[who] += times[ROUNDS / 2] / VIEWS;
            best[who] += times[0] / VIEWS;
            if (who == ONE_THREAD && times[ROUNDS / 2] > slowest) slowest = times[ROUNDS / 2];
        }
    if (spot->from) printf("  %-20s", spot->from);
    if (!spot->from) printf("%-16s%6.1f", dio_world_name(spot->world), spot->load_ms);
    double one = median[ONE_THREAD];
    printf("%8.3f%9.3f%9.1f%6.1f%10.3f%6.2f%8.2f  |%9.1f%6.2f\n", median[CLEAR], one, one / median[CLEAR],
           slowest / median[CLEAR], median[TWO_THREADS], one / median[TWO_THREADS],
           one / median[FIRST_APART] + one / median[SECOND_APART], best[ONE_THREAD] / best[CLEAR],
           best[ONE_THREAD] / best[TWO_THREADS]);
}

int main(int argc, char **argv) {
    static Spot spots[MOST_SPOTS];
    int count = read_spots(spots, argc, argv);
    DioRenderer *renderers[CONTENDERS];
    bool timed = count > 0;
    for (int i = 0; i < CONTENDERS; i++) {
        renderers[i] = dio_renderer_create(DIO_RENDERER_OPTIONS(.width = WIDTH, .height = HEIGHT,
                                                                .thread_count = i == TWO_THREADS ? 2 : 1,
                                                                .simd = getenv("DIORAMA_SIMD")),
                                           NULL);
        timed &= renderers[i] != NULL;
    }
    if (timed)
        printf("%dx%d, %s; %d rounds of a full turn at each spot. Times in ms.\n", WIDTH, HEIGHT,
               dio_renderer_simd(renderers[0]), ROUNDS);
    fflush(stdout);
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; timed && i < count; i++) timed = run_round(&spots[i], renderers, round);
    if (timed)
        printf("%30s%50s| best times\n%-16s%6s%8s%9s%9s%6s%10s%6s%8s  |%9s%6s\n", "medians", "", "level",
               "load", "memset", "1 thread", "x memset", "worst", "2 threads", "gain", "ceiling", "x memset",
               "gain");
    for (int i = 0; timed && i < count; i++) report(&spots[i]);
    if (!timed) fputs("the benchmark could not run\n", stderr);
    for (int i = 0; i < count; i++)
        if (!spots[i].from) dio_world_destroy(spots[i].world);
    for (int i = 0; i < CONTENDERS; i++) dio_renderer_destroy(renderers[i]);
    return timed ? 0 : 1;
}
