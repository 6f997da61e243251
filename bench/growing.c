/* Growing a city to a million shapes and to ten million, beside just writing as many frames to memory.
 *
 * Usage: bench_growing GRAMMAR SIZE, where that `size` gives about a million. A growth's time is that of
 * dio_grammar_build on one thread: checking, compiling, growing and taking fresh memory, but not reading
 * files. */
#include "base/space.h"
#include "peak.h"
#include "timing.h"

#include <diorama/diorama.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 5 };

/* NaN on failure. */
static double grow_ms(DioGrammar *grammar, double size, size_t *shapes) {
    char define[32];
    snprintf(define, sizeof define, "size=%.0f", size);
    double started = now_ms();
    DioCity *city =
        dio_grammar_build(grammar, DIO_GROW_OPTIONS(.defines = (const char *const[]){define, NULL}), NULL);
    double ms = city && !dio_city_is_partial(city) ? now_ms() - started : NAN;
    *shapes = city ? dio_city_shape_count(city) : 0;
    dio_city_destroy(city);
    return ms;
}

static double write_ms(DioAffine *frames, size_t count) {
    double started = now_ms();
    for (size_t i = 0; i < count; i++)
        frames[i] = (DioAffine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {(int32_t)i, 0, 0}};
    __asm__ volatile("" : : "r"(frames) : "memory");
    return now_ms() - started;
}

typedef struct Growing {
    DioGrammar *grammar;
    double size;
} Growing;

static bool grow_once(void *context) {
    const Growing *growing = context;
    return !isnan(grow_ms(growing->grammar, growing->size, &(size_t){0}));
}

int main(int argc, char **argv) {
    DioGrammar *grammar = argc == 3 ? dio_grammar_load(argv[1], NULL) : NULL;
    double size = grammar ? strtod(argv[2], NULL) : 0;
    double bytes = grammar ? peak_bytes_of(grow_once, &(Growing){grammar, size}) : NAN;
    size_t shapes = 0;
    size_t more = 0;
    DioAffine *frames =
        grammar && !isnan(grow_ms(grammar, size, &shapes)) && shapes ? malloc(shapes * sizeof *frames) : NULL;
    double figures[4][ROUNDS] = {0};
    for (int round = 0; frames && round < ROUNDS; round++) {
        write_ms(frames, shapes);
        figures[1][round] = write_ms(frames, shapes);
        figures[0][round] = grow_ms(grammar, size, &shapes);
        figures[2][round] = figures[0][round] / figures[1][round];
        figures[3][round] = grow_ms(grammar, size * sqrt(10), &more) / figures[0][round];
    }
    bool sound = frames && !isnan(bytes + figures[3][0]);
    if (sound)
        printf("| Shapes | Grow, ms | Write, ms | Times as long | Bytes each | More shapes | Times as long "
               "as the first |\n"
               "|---|---|---|---|---|---|---|\n| %zu | %.0f | %.1f | %.1f | %.0f | %zu | %.1f |\n",
               shapes, median_of(figures[0], ROUNDS), median_of(figures[1], ROUNDS),
               median_of(figures[2], ROUNDS), bytes / (double)shapes, more, median_of(figures[3], ROUNDS));
    if (!sound) fputs("the city could not be grown; give a grammar and a size\n", stderr);
    free(frames);
    dio_grammar_destroy(grammar);
    return sound ? 0 : 1;
}
