/* The cost of the same views in a generated level of 1,000 sectors and in one of 100,000. */
#include "base/text.h"
#include "timing.h"

#include <diorama/diorama.h>

#include <stdio.h>
#include <stdlib.h>

/* The level is a square of halls, each 5 by 5 sectors, with a doorway in each wall and a bush in some. */
enum { HALL = 5, CELL = 4, VIEWS = 120, ROUNDS = 15 };

/* The doorways of a hall are never in line, so no view is longer than three halls. */
static bool is_open(int line, int along) {
    return line % HALL != 0 || along % HALL == (line / HALL % 2 ? 0 : HALL - 1);
}

static void add_wall(DioText *text, int columns, int count, int x, int y, bool open) {
    if (open && x >= 0 && y >= 0 && x < columns && y * columns + x < count) {
        dio_text_print(text, "{next = '%d', texture = 'brick 2,2'}, ", y * columns + x);
    } else {
        dio_text_print(text, "{texture = 'stone 4,4'}, ");
    }
}

static DioWorld *generate(int columns, int count) {
    DioText text = {0};
    dio_text_print(&text,
                   "player = {sector = '%d', x = 50, y = 50, z = 1.8}\nthings.bush = {texture = 'bush'}\n",
                   12 * columns + 12);
    for (int i = 0; i < count; i++) {
        int x = i % columns;
        int y = i / columns;
        dio_text_print(&text, "[[sectors]]\nname = '%d'\nfloor = {z = 0.%d, texture = 'slabs 2,2'}\n", i,
                       (x + 2 * y) % 4);
        dio_text_print(&text, "ceiling = {z = 4.%d, texture = 'beams 2,2'}\n", (x * y) % 5);
        if ((x + 3 * y) % 7 == 0)
            dio_text_print(&text, "things = [{thing = 'bush', x = %d, y = %d, z = 0.8}]\n", CELL * x + 1,
                           CELL * y + 1);
        dio_text_print(&text, "loops = [{name = 'border', v = [%d,%d, %d,%d, %d,%d, %d,%d], walls = [",
                       CELL * x, CELL * y, CELL * x + CELL, CELL * y, CELL * x + CELL, CELL * y + CELL,
                       CELL * x, CELL * y + CELL);
        add_wall(&text, columns, count, x, y - 1, is_open(y, x));
        add_wall(&text, columns, count, x + 1, y, is_open(x + 1, y));
        add_wall(&text, columns, count, x, y + 1, is_open(y + 1, x));
        add_wall(&text, columns, count, x - 1, y, is_open(x, y));
        dio_text_print(&text, "]}]\n");
    }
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
