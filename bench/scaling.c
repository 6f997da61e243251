/* For each kind, ten times the usual input beside the usual one: the time and memory to load it and play a
 * second. Each run is a process of its own, so both sizes start with fresh memory. */
#include "base/text.h"
#include "halls.h"
#include "peak.h"
#include "timing.h"

#include <diorama/diorama.h>

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { ROUNDS = 7 };

static void write_sectors(DioText *text, int count) {
    write_halls(text, (int)sqrt(count), count);
}

static void write_scene(DioText *text, int count) {
    double reach = 5 * sqrt(count);
    dio_text_print(text, "<Scene><Terrain world-size='%g' max-height='20'/><Player pos='0 30 0'/>\n",
                   2 * reach);
    for (int i = 0; i < count / 100; i++)
        dio_text_print(text,
                       "<GameObject place='at: %d %d'><GLTFLoader url='models/rock.glb'/></GameObject>\n",
                       i % 100, i / 100);
    dio_text_print(
        text,
        "<SpawnGroup profile='tree' count='%d' min-spacing='2' region-min='%g 0 %g' region-max='%g 0 %g'>"
        "<GLTFLoader url='models/pine.glb'/></SpawnGroup></Scene>",
        count, -reach, -reach, reach, reach);
}

static void write_grammar(DioText *text, int count) {
    dio_text_print(text,
                   "start Row(%d)\nRow(n) := Lane(100) and Row(n - 1) at(0, 0, 2) if n > 0\n"
                   "Lane(n) := Storey and Lane(n - 1) at(2, 0, 0) if n > 0\nnode Storey = box solid limit 4\n"
                   "Storey := (Storey else Roof | Roof) at(0, 1, 0)\nnode Roof = wedge\n",
                   count / 300);
}

static void write_level2d(DioText *text, int count) {
    dio_text_print(text,
                   "{\"game\": \"slopes\", \"categories\": [\"Player\", \"Static\", \"Coin\", \"Walker\"], "
                   "\"scene\": {\"dt\": 0.01,"
                   "\"rect\": {\"x\": 0, \"y\": 0, \"width\": %d, \"height\": 15, \"yUp\": false},"
                   "\"view\": {\"x\": 0, \"y\": 0, \"width\": 24, \"height\": 15, \"yUp\": false},"
                   "\"pixelUnitSize\": {\"x\": 16, \"y\": 16}}, \"objects\": [",
                   count);
    for (int i = 0; i < count; i++) {
        int category = i == 0 ? 0 : i % 2 ? 1 : i % 20 ? 2 : 3;
        dio_text_print(text,
                       "%s\n{\"category\": %d, \"rect\": {\"x\": %d, \"y\": %d, \"width\": %d, \"height\": "
                       "1, \"yUp\": false}}",
                       i ? "," : "", category, i - i % 2, 12 + i % 2, 1 + i % 2);
    }
    dio_text_print(text, "]}");
}

static void write_animator(DioText *text, int count) {
    dio_text_print(text, "{\"image\": \"hero.png\", \"grid\": {\"w\": 16, \"h\": 16}, \"parameters\": "
                         "{\"speed\": 0}, \"clips\": {");
    for (int i = 0; i < count; i++)
        dio_text_print(text, "%s\n\"c%d\": {\"frames\": [0, 1, 2, %d]}", i ? "," : "", i, i % 20);
    dio_text_print(text, "}, \"states\": {");
    for (int i = 0; i < count; i++)
        dio_text_print(text, "%s\n\"c%d\": {\"transitions\": [{\"to\": \"c%d\", \"when\": \"speed > %d\"}]}",
                       i ? "," : "", i, (i + 1) % count, i);
    dio_text_print(text, "}}");
}

typedef struct Subject {
    const char *kind, *unit;
    const char *path; /* beside the assets that it uses */
    int count;
    void (*write)(DioText *text, int count);
} Subject;

static const Subject subjects[] = {
    {"sector", "sectors", "examples/keep/large.toml", 2000, write_sectors},
    {"terrain", "trees", "examples/island/large.html", 100000, write_scene},
    {"grammar", "shapes", "large.grammar", 100000, write_grammar},
    {"level2d", "objects", "large.json", 10000, write_level2d},
    {"animator", "states", "examples/starters/animator/large.anim.json", 1000, write_animator},
};

typedef struct Run {
    const Subject *subject;
    int count;
    double *ms; /* shared with the child */
} Run;

static bool load_and_play(void *context) {
    const Run *run = context;
    DioText text = {0};
    DioDiagnostics *problems = dio_diagnostics_create();
    run->subject->write(&text, run->count);
    double started = now_ms();
    DioWorld *world = dio_world_load_memory(run->subject->path, text.bytes, text.length,
                                            DIO_LOAD_OPTIONS(.thread_count = 1), problems);
    while (world && dio_world_time(world) < 1) dio_world_step(world);
    *run->ms = now_ms() - started;
    if (!world) fprintf(stderr, "%s: %s\n", run->subject->kind, dio_diagnostics_get(problems, 0)->message);
    return world;
}

static bool do_nothing(void *context) {
    return !context;
}

int main(void) {
    double *ms = mmap(NULL, sizeof *ms, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    double idle = peak_bytes_of(do_nothing, NULL);
    bool sound = ms != MAP_FAILED;
    puts("| Kind | Usual input | ms | MiB | Ten times it: times as long | Times the memory "
         "|\n|---|---|---|---|---|---|");
    for (const Subject *subject = subjects; sound && subject < subjects + DIO_COUNT(subjects); subject++) {
        double figures[4][ROUNDS];
        for (int round = 0; sound && round < ROUNDS; round++) {
            double bytes = peak_bytes_of(load_and_play, &(Run){subject, subject->count, ms}) - idle;
            figures[0][round] = *ms;
            figures[1][round] = bytes / (1 << 20);
            figures[3][round] =
                (peak_bytes_of(load_and_play, &(Run){subject, 10 * subject->count, ms}) - idle) / bytes;
            figures[2][round] = *ms / figures[0][round];
            sound = !isnan(figures[3][round]);
        }
        printf("| `%s` | %d %s |", subject->kind, subject->count, subject->unit);
        for (int i = 0; sound && i < 4; i++) printf(" %.1f |", median_of(figures[i], ROUNDS));
        puts("");
        fflush(stdout);
    }
    return !sound;
}
