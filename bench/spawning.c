/* Spawning aligned, lifted trees, beside just writing as many transforms to memory.
 *
 * A spawn's time is that of loading the scene, less that of loading it with one tree. So it includes taking
 * fresh memory from the system, which the baseline does not. The baseline has one thread. */
#include "base/space.h"
#include "base/text.h"
#include "peak.h"
#include "timing.h"

#include <diorama/diorama.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 3, MILLION = 1000000 };

typedef struct Forest {
    const char *name, *path;
    double size, height; /* of the terrain for a million; ten million have ten times the area */
    const char *heightmap, *more;
} Forest;

static DioText describe(const Forest *forest, size_t count) {
    double scale = count > MILLION ? sqrt((double)count / MILLION) : 1;
    double reach = forest->size * scale * 330 / 768;
    DioText text = {0};
    dio_text_print(
        &text,
        "<Scene><Terrain %s world-size='%g' max-height='%g'></Terrain>"
        "<SpawnGroup profile='tree' count='%zu' seed='7' region-min='-%g 0 -%g' region-max='%g 0 %g' %s>"
        "<GLTFLoader url='/models/pine.glb'></GLTFLoader></SpawnGroup></Scene>",
        forest->heightmap, forest->size * scale, forest->height * scale, count, reach, reach, reach, reach,
        forest->more);
    return text;
}

/* NaN unless every tree is made. */
static double load_once_ms(const Forest *forest, size_t count, uint32_t threads) {
    DioText text = describe(forest, count);
    DioDiagnostics *found = dio_diagnostics_create();
    double started = now_ms();
    DioWorld *world =
        dio_world_load_memory(forest->path, text.bytes, text.length,
                              DIO_LOAD_OPTIONS(.assets = "examples/island", .thread_count = threads), found);
    double ms = world && dio_diagnostics_count(found) == 0 ? now_ms() - started : NAN;
    dio_world_destroy(world);
    dio_diagnostics_destroy(found);
    dio_text_release(&text);
    return ms;
}

/* The quicker of two, since a virtual machine may have given the memory that the first takes back to its
 * host. */
static double load_ms(const Forest *forest, size_t count, uint32_t threads) {
    double first = load_once_ms(forest, count, threads);
    return dio_min(first, load_once_ms(forest, count, threads));
}

static double write_ms(DioPose *poses, size_t count) {
    double started = now_ms();
    for (size_t i = 0; i < count; i++)
        poses[i] = (DioPose){{(float)(int32_t)i, 1, 2}, {0, 0, 0, 1}, {1, 1, 1}};
    __asm__ volatile("" : : "r"(poses) : "memory");
    return now_ms() - started;
}

typedef struct Planting {
    const Forest *forest;
    size_t count;
} Planting;

static bool plant_once(void *context) {
    const Planting *planting = context;
    return !isnan(load_once_ms(planting->forest, planting->count, 0));
}

static bool measure(const Forest *forest, DioPose *poses) {
    enum { SPAWN, WRITE, RATIO, RATIO_ALONE, GROWTH, FIGURES };
    double figures[FIGURES][ROUNDS];
    bool sound = true;
    for (int round = 0; round < ROUNDS; round++) {
        double rest = load_ms(forest, 1, 0);
        double spawn = figures[SPAWN][round] = load_ms(forest, MILLION, 0) - rest;
        write_ms(poses, MILLION);
        double write = figures[WRITE][round] = write_ms(poses, MILLION);
        figures[RATIO][round] = spawn / write;
        figures[RATIO_ALONE][round] = (load_ms(forest, MILLION, 1) - rest) / write;
        figures[GROWTH][round] = (load_ms(forest, 10 * (size_t)MILLION, 0) - rest) / spawn;
        sound &= !isnan(figures[GROWTH][round]);
    }
    printf("| %s |", forest->name);
    for (int i = 0; i < FIGURES; i++) printf(" %.1f |", median_of(figures[i], ROUNDS));
    printf(" %.0f |\n", (peak_bytes_of(plant_once, &(Planting){forest, 10 * (size_t)MILLION}) -
                         peak_bytes_of(plant_once, &(Planting){forest, MILLION})) /
                            (9 * MILLION));
    return sound;
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "forest.html";
    const char *heightmap = argc > 1 ? "heightmap='/assets/terrain/heightmap.png'" : "";
    const Forest forests[] = {
        {"no spacing", path, 768, 28, heightmap, ""},
        {"spaced", path, 768, 28, heightmap, "min-spacing='0.2'"},
        {"crowded", path, 768, 28, heightmap, "min-spacing='0.35' max-slope-attempts='200'"},
        {"steep", path, 768, 250, heightmap, "max-slope-attempts='200'"},
    };
    DioPose *poses = malloc(MILLION * sizeof *poses);
    bool sound = poses != NULL;
    printf("A million trees on %s:\n\n| Forest | Spawn, ms | Write, ms | Times as long | On one thread | "
           "Ten million, times as long | Bytes each |\n|---|---|---|---|---|---|---|\n",
           argc > 1 ? "the sample heightmap" : "the built-in hills");
    for (size_t i = 0; sound && i < DIO_COUNT(forests); i++) sound = measure(&forests[i], poses);
    if (!sound) fputs("a forest could not be spawned whole\n", stderr);
    free(poses);
    return sound ? 0 : 1;
}
