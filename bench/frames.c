/* Frame cost at 1920x1080, as a ratio to clearing the same frame with memset, and the gain from a second
 * thread. Usage: bench_frames [--level NAME] [--from X,Y,Z]... FILE ...; options apply to the next file. */
#include <diorama/diorama.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The contenders take turns for many short rounds, so that a busy spell on the machine hits them all. */
enum { WIDTH = 1920, HEIGHT = 1080, VIEWS = 120, ROUNDS = 11, LOADS = 5, MOST_SPOTS = 16 };
/* Two renderers running apart, a thread each, show how much a second core can give on this machine. */
enum { CLEAR, ONE_THREAD, TWO_THREADS, FIRST_APART, SECOND_APART, CONTENDERS };

typedef struct Scene {
    const char *path, *level;
    const char *spots[MOST_SPOTS];
    int spot_count;
} Scene;

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static int compare(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare);
    return values[count / 2];
}

static DioWorld *load(const Scene *scene, double *load_ms) {
    double times[LOADS];
    DioWorld *world = NULL;
    for (int i = 0; i < LOADS; i++) {
        dio_world_destroy(world);
        double started = now_ms();
        world = dio_world_load(scene->path, DIO_LOAD_OPTIONS(.level = scene->level), NULL);
        times[i] = now_ms() - started;
    }
    *load_ms = median(times, LOADS);
    return world;
}

typedef struct Contender {
    DioRenderer *renderer;
    const DioImage *cleared; /* if set, it only clears this frame */
    const DioWorld *world;
    DioCamera camera;
    int round;
    double times[VIEWS][ROUNDS];
    double mean, slowest; /* of each view's median */
} Contender;

static void *take_turn(void *argument) {
    static void *(*volatile const clear)(void *, int, size_t) = memset; /* or the compiler would drop it */
    Contender *who = argument;
    /* View -1 brings this contender's frame back into the cache. */
    for (int view = -1; view < VIEWS; view++) {
        who->camera.yaw = view * 360.0 / VIEWS;
        double started = now_ms();
        if (who->cleared) clear(who->cleared->pixels, view, (size_t)WIDTH * HEIGHT * 4);
        if (!who->cleared) dio_render(who->renderer, who->world, &who->camera, NULL);
        if (view >= 0) who->times[view][who->round] = now_ms() - started;
    }
    who->round++;
    return NULL;
}

static bool time_turn(DioRenderer *const renderers[CONTENDERS], const DioWorld *world, DioCamera camera) {
    static Contender all[CONTENDERS];
    for (int i = 0; i < CONTENDERS; i++) {
        const DioImage *frame = dio_render(renderers[i], world, &camera, NULL);
        if (!frame) return false;
        all[i] = (Contender){renderers[i], i == CLEAR ? frame : NULL, world, camera};
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = CLEAR; i <= TWO_THREADS; i++) take_turn(&all[i]);
        pthread_t other;
        if (pthread_create(&other, NULL, take_turn, &all[SECOND_APART]) != 0) return false;
        take_turn(&all[FIRST_APART]);
        pthread_join(other, NULL);
    }
    for (Contender *who = all; who < all + CONTENDERS; who++)
        for (int view = 0; view < VIEWS; view++) {
            double typical = median(who->times[view], ROUNDS);
            who->mean += typical / VIEWS;
            if (typical > who->slowest) who->slowest = typical;
        }
    double one = all[ONE_THREAD].mean;
    printf("%8.3f %8.3f %8.1f %6.1f %9.3f %5.2f %7.2f\n", all[CLEAR].mean, one, one / all[CLEAR].mean,
           all[ONE_THREAD].slowest / all[CLEAR].mean, all[TWO_THREADS].mean, one / all[TWO_THREADS].mean,
           one / all[FIRST_APART].mean + one / all[SECOND_APART].mean);
    return true;
}

static DioCamera camera_at(const char *spot) {
    DioCamera camera = {.struct_size = sizeof camera};
    for (int i = 0; i < 3; i++) {
        char *end = NULL;
        camera.position[i] = strtod(spot, &end);
        spot = end + (*end == ',');
    }
    return camera;
}

static bool time_scene(DioRenderer *const renderers[CONTENDERS], const Scene *scene) {
    double load_ms = 0;
    DioWorld *world = load(scene, &load_ms);
    bool timed = world != NULL;
    for (int i = -1; timed && i < scene->spot_count; i++) {
        DioCamera camera = camera_at(i < 0 ? "" : scene->spots[i]);
        if (i < 0) dio_world_camera(world, 1, &camera);
        if (i < 0) printf("%-20s %7.1f ", dio_world_name(world), load_ms);
        if (i >= 0) printf("  %-26s ", scene->spots[i]);
        timed = time_turn(renderers, world, camera);
    }
    if (!timed) fprintf(stderr, "cannot load or draw %s\n", scene->path);
    dio_world_destroy(world);
    return timed;
}

int main(int argc, char **argv) {
    DioRenderer *renderers[CONTENDERS] = {NULL};
    bool timed = true;
    for (int i = 0; i < CONTENDERS; i++) {
        renderers[i] = dio_renderer_create(DIO_RENDERER_OPTIONS(.width = WIDTH, .height = HEIGHT,
                                                                .thread_count = i == TWO_THREADS ? 2 : 1,
                                                                .simd = getenv("DIORAMA_SIMD")),
                                           NULL);
        timed &= renderers[i] != NULL;
    }
    if (timed)
        printf("%dx%d, %s. Times in ms, over a full turn.\n%-20s %7s %8s %8s %8s %6s %9s %5s %7s\n", WIDTH,
               HEIGHT, dio_renderer_simd(renderers[ONE_THREAD]), "level", "load", "memset", "1 thread",
               "x memset", "worst", "2 threads", "gain", "ceiling");
    Scene scene = {0};
    for (int i = 1; timed && i < argc; i++) {
        if (strcmp(argv[i], "--level") == 0 && i + 1 < argc) {
            scene.level = argv[++i];
        } else if (strcmp(argv[i], "--from") == 0 && i + 1 < argc && scene.spot_count < MOST_SPOTS) {
            scene.spots[scene.spot_count++] = argv[++i];
        } else {
            scene.path = argv[i];
            timed = time_scene(renderers, &scene);
            scene = (Scene){0};
        }
    }
    for (int i = 0; i < CONTENDERS; i++) dio_renderer_destroy(renderers[i]);
    return timed ? 0 : 1;
}
