/* Exports a generated city and the Kenney city, and compares each format's rate with that of copying the file
 * it made. Usage: bench_export [FOLDER [BLOCKS]] */
#include "timing.h"
#include "world/kind.h"

#include <diorama/instances.h>

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { ROUNDS = 3, SHAPES = 8, COPY_BYTES = 1 << 20, STREET = 1000 };
static const double LEAST_OBJ_RATIO = 0.25;

typedef struct City {
    const DioModel *shapes[SHAPES];
    size_t count;
} City;

/* Every block has its own turn and scale, so no number is short and none repeats. */
static bool each_block(const DioWorld *world, DioPlacedVisitor *visit, void *context) {
    const City *city = world->state;
    for (size_t i = 0; i < city->count; i++) {
        uint64_t bits = (i + 1) * 0x9E3779B97F4A7C15U;
        double chance = (double)(bits >> 11) * 0x1p-53;
        size_t street = i / STREET;
        DioTransform transform = {
            {(double)(i % STREET) * 3 + chance, chance * 40, (double)street * 3 - chance},
            dio_quat_unit((DioQuat){0.1 * chance, chance - 0.5, 0.05, 0.7}),
            {1 + chance, 2 + chance, 1 + chance}};
        DioPlaced placed = {"Block",
                            "blocks/house.glb",
                            "",
                            "",
                            city->shapes[(bits >> 20) % SHAPES],
                            dio_affine_of(transform),
                            transform,
                            true};
        if (!visit(&placed, context)) return false;
    }
    return true;
}

typedef struct Copy {
    double megabytes, ms, synced_ms;
} Copy;

/* From the page cache, where the export has just left it. */
static Copy copy_file(const char *from, const char *to, char *buffer) {
    double start = now_ms();
    int source = open(from, O_RDONLY);
    int target = open(to, O_WRONLY | O_CREAT | O_EXCL, 0666);
    Copy copy = {0};
    for (ssize_t got = 0; (got = read(source, buffer, COPY_BYTES)) != 0;) {
        copy.megabytes += (double)got / 1e6;
        if (got > 0 && write(target, buffer, (size_t)got) == got) continue;
        perror(to);
        exit(1);
    }
    copy.ms = now_ms() - start;
    fsync(target);
    copy.synced_ms = now_ms() - start;
    close(source);
    close(target);
    unlink(to);
    return copy;
}

/* Its best speed, as a share of the best copy's before and after that is synced. */
static void measure(const DioWorld *world, DioArena *arena, const char *folder, const char *ending,
                    size_t count) {
    const char *path = dio_arena_print(arena, "%s/bench-city.%s", folder, ending);
    const char *other = dio_arena_print(arena, "%s/bench-city.copy", folder);
    char *buffer = DIO_NEW(arena, char, COPY_BYTES);
    double best = HUGE_VAL;
    Copy fastest = {0, HUGE_VAL, HUGE_VAL};
    for (int round = 0; round < ROUNDS; round++) {
        double start = now_ms();
        if (arena->failed || !dio_world_export(world, path, NULL)) {
            fprintf(stderr, "cannot export into %s\n", folder);
            exit(1);
        }
        best = fmin(best, now_ms() - start);
        Copy copy = copy_file(path, other, buffer);
        fastest = (Copy){copy.megabytes, fmin(fastest.ms, copy.ms), fmin(fastest.synced_ms, copy.synced_ms)};
        unlink(path);
    }
    printf("%-6s %8.0f %8.0f %8.0f %12.2f %10.2f %12.2f\n", ending, fastest.megabytes, best,
           fastest.megabytes * 1e3 / best, (double)count / best / 1e3, fastest.ms / best,
           fastest.synced_ms / best);
}

static void measure_all(const DioWorld *world, DioArena *arena, const char *folder, const char *what) {
    size_t count = dio_world_each_instance(world, NULL, NULL);
    printf("Exporting %zu %s, synced\n%-6s %8s %8s %8s %12s %10s %12s\n", count, what, "format", "MB", "ms",
           "MB/s", "M blocks/s", "of a copy", "of one synced");
    measure(world, arena, folder, "obj", count);
    measure(world, arena, folder, "json", count);
    measure(world, arena, folder, "glb", count);
}

int main(int argc, char **argv) {
    const char *folder = argc > 1 ? argv[1] : ".";
    City city = {.count = argc > 2 ? strtoul(argv[2], NULL, 10) : 1000000};
    DioArena arena = {0};
    for (int i = 0; i < SHAPES; i++)
        city.shapes[i] =
            dio_model_of_solid(&arena, DIO_SOLID_BOX, (DioVec3){1, 1 + i * 0.3, 1.7}, 0x102030U * (DioRgb)i);
    const DioKind kind = {.name = "city", .each_placed = each_block};
    const DioWorld world = {.kind = &kind, .state = &city};

    measure_all(&world, &arena, folder, "turned boxes");
    const char *data = getenv("DIORAMA_DATA");
    const char *path =
        dio_arena_print(&arena, "%s/grammar/kenney-city.grammar", data ? data : "../shared/data");
    DioWorld *kenney =
        path ? dio_world_load(path, DIO_LOAD_OPTIONS(.defines = (const char *[]){"size=150", NULL}), NULL)
             : NULL;
    if (kenney) measure_all(kenney, &arena, folder, "shapes of the Kenney city");
    if (!kenney) printf("Skipped: the Kenney city is not in DIORAMA_DATA\n");
    dio_world_destroy(kenney);
    unlink(dio_arena_print(&arena, "%s/bench-city.mtl", folder));
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("The aim for OBJ is %.2f of a copy. An export is synced, so a slow disk caps the first "
           "ratio.\nPeak memory %.1f MiB\n",
           LEAST_OBJ_RATIO, (double)usage.ru_maxrss / 1024);
    dio_arena_release(&arena);
    return 0;
}
