/* The cost of the same views in a generated level of 1,000 sectors and in one of 100,000. */
#include "halls.h"
#include "timing.h"

#include <diorama/diorama.h>

#include <stdio.h>
#include <stdlib.h>

enum { VIEWS = 120, ROUNDS = 15 };

static DioWorld *generate(int columns, int count) {
    DioText text = {0};
    write_halls(&text, columns, count);
    DioWorld *world = dio_world_load_memory("examples/keep/halls.toml", text.bytes, text.length, NULL, NULL);
    dio_text_release(&text);
    return world;
}

int main(void) {
    static double times[2][VIEWS][ROUNDS];
    DioWorld *worlds[] = {generate(32, 1000), generate(320, 100000)};
    DioRenderer *renderer =
        dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 1920, .height = 1080, .thread_count = 1), NULL);
    bool timed = worlds[0] && worlds[1] && renderer;
    for (int i = 0; timed && i < 2 * VIEWS * ROUNDS; i++) {
        DioCamera camera = {.struct_size = sizeof camera};
        int view = i % VIEWS;
        int size = i / VIEWS % 2;
        dio_world_camera(worlds[size], 1, &camera);
        camera.yaw = 360.0 * view / VIEWS;
        double started = now_ms();
        timed = dio_render(renderer, worlds[size], &camera, NULL);
        times[size][view][i / VIEWS / 2] = now_ms() - started;
    }
    double means[2] = {0};
    for (int i = 0; i < 2 * VIEWS; i++) {
        qsort(times[i % 2][i / 2], ROUNDS, sizeof(double), compare_times);
        means[i % 2] += times[i % 2][i / 2][ROUNDS / 2] / VIEWS;
    }
    if (timed)
        printf("The same views, one thread: %.3f ms among 1,000 sectors and %.3f ms among 100,000, or %.2f "
               "times.\n",
               means[0], means[1], means[1] / means[0]);
    if (!timed) fputs("the benchmark could not run\n", stderr);
    for (int i = 0; i < 2; i++) dio_world_destroy(worlds[i]);
    dio_renderer_destroy(renderer);
    return timed ? 0 : 1;
}
