/* Editing a grammar: finding the block under the pointer, beside one look at every shape's bounds; and an
 * edit, beside growing the city alone.
 *
 * Usage: bench_sliders GRAMMAR SIZE. The file's constant `size` is changed in memory, and never saved. */
#include "base/random.h"
#include "edit/desk.h"
#include "kinds/grammar/kind.h"
#include "kinds/grammar/world/town.h"
#include "timing.h"

#include <stdio.h>

enum { ROUNDS = 7, PICKS = 200, WIDTH = 1280, HEIGHT = 720 };

static double edit_ms(DioDesk *desk, double size) {
    double started = now_ms();
    dio_document_put_number(desk->document, dio_node_find(dio_document_root(desk->document), "constants"),
                            "size", size);
    return dio_desk_commit(desk, "Change the size") && !desk->world_is_stale ? now_ms() - started : NAN;
}

static double grow_ms(const DioTown *town) {
    double started = now_ms();
    dio_city_destroy(dio_grammar_build(town->grammar, NULL, NULL));
    return now_ms() - started;
}

static double pick_ms(DioDesk *desk, DioRandom *random) {
    double started = now_ms();
    for (int i = 0; i < PICKS; i++)
        dio_desk_point(desk, DIO_PANE_SCENE,
                       (DioVec2){dio_random_between(random, 0, WIDTH), dio_random_between(random, 0, HEIGHT)},
                       0);
    return (now_ms() - started) / PICKS;
}

static double sweep_ms(const DioTown *town) {
    double started = now_ms();
    DioBounds all = DIO_EMPTY_BOUNDS;
    for (size_t i = 0; i < town->city->shapes.count; i++)
        all = dio_bounds_union(all, dio_town_bounds(town, &town->city->shapes.items[i]));
    return dio_bounds_are_empty(all) ? NAN : now_ms() - started;
}

int main(int argc, char **argv) {
    DioDesk *desk = argc == 3 ? dio_desk_open(&dio_grammar_kind, argv[1], NULL, NULL, NULL) : NULL;
    double figures[4][ROUNDS] = {0};
    DioRandom random = {1};
    bool sound = desk != NULL;
    for (int round = 0; sound && round < ROUNDS; round++) {
        figures[0][round] = edit_ms(desk, strtod(argv[2], NULL) + round % 2);
        if (!(sound = !isnan(figures[0][round]))) break;
        dio_desk_resize(desk, DIO_PANE_SCENE, (DioVec2){WIDTH, HEIGHT});
        figures[1][round] = grow_ms(desk->world->state);
        figures[2][round] = pick_ms(desk, &random);
        figures[3][round] = sweep_ms(desk->world->state);
    }
    if (sound)
        printf("| Shapes | An edit, ms | Growing alone, ms | A pick, ms | Every shape's bounds, ms |\n"
               "|---|---|---|---|---|\n| %zu | %.1f | %.1f | %.3f | %.1f |\n",
               ((const DioTown *)desk->world->state)->city->shapes.count, median_of(figures[0], ROUNDS),
               median_of(figures[1], ROUNDS), median_of(figures[2], ROUNDS), median_of(figures[3], ROUNDS));
    if (!sound) fputs("the city could not be grown; give a grammar and a size\n", stderr);
    dio_desk_close(desk);
    return sound ? 0 : 1;
}
