/* One view of a forest of a million trees, against the same view of only the trees in range. */
#include "base/random.h"
#include "timing.h"
#include "world/backend.h"

#include <diorama/opengl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TREES = 1000000, WORLD_SIZE = 8000, RANGE = 300, WIDTH = 1280, HEIGHT = 720, ROUNDS = 5 };
enum { FIRST, STILL, PLAY, MAP, FIGURE_COUNT };
static const double MOST_RATIO = 1.5;

typedef struct Contender {
    DioScenery scenery;
    DioScatter scatter;
    DioImage frame;
    void *backend;
    double times[FIGURE_COUNT][ROUNDS];
} Contender;

static void plant(const DioLand *land, DioVec3 eye, DioPose *all, DioPose *near, size_t *near_count) {
    DioRandom random = {1};
    for (size_t i = 0; i < TREES; i++) {
        DioVec3 at = {dio_random_between(&random, -0.5, 0.5) * WORLD_SIZE, 0, 0};
        at.z = dio_random_between(&random, -0.5, 0.5) * WORLD_SIZE;
        at.y = dio_heightfield_ground(&land->field, at.x, at.z);
        double scale = dio_random_between(&random, 0.8, 1.3);
        all[i] = dio_pose_of((DioTransform){at, dio_quat_about(DIO_UP, (double)i), {scale, scale, scale}});
        if (dio_length3(dio_sub3(at, eye)) < RANGE + 10) near[(*near_count)++] = all[i];
    }
}

static bool time_frame(Contender *contender, DioLens lens, int figure, int round) {
    DioDrawList list = {0};
    dio_draw_begin(&list, WIDTH, HEIGHT);
    lens.map_span = figure == MAP ? WORLD_SIZE : 0;
    list.vista = (DioVista){&contender->scenery, lens, 0, figure != PLAY};
    double start = now_ms();
    bool drawn = dio_opengl()->draw(contender->backend, &list, &contender->frame, &(DioReporter){0});
    contender->times[figure][round] = now_ms() - start;
    dio_draw_release(&list);
    return drawn;
}

static bool race(Contender contenders[2], DioLens lens, int figure) {
    static const char *const names[] = {"First frame after a load", "Still", "Frame of play", "Map"};
    for (int i = 0; i < 2 * ROUNDS; i++) {
        Contender *contender = &contenders[(i + i / 2) % 2];
        if (figure == FIRST) contender->scenery.id += 2;
        if (!time_frame(contender, lens, figure, i / 2)) return false;
    }
    double medians[2];
    for (int i = 0; i < 2; i++) {
        qsort(contenders[i].times[figure], ROUNDS, sizeof(double), compare_times);
        medians[i] = contenders[i].times[figure][ROUNDS / 2];
    }
    if (figure == MAP) {
        printf("| %s | %.0f | | |\n", names[figure], medians[0]);
        return true;
    }
    printf("| %s | %.0f | %.0f | %.2f |\n", names[figure], medians[0], medians[1], medians[0] / medians[1]);
    /* Where two trees meet at one depth, the order of drawing picks the pixel. */
    size_t different = 0;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        different += memcmp(contenders[0].frame.pixels + 4 * i, contenders[1].frame.pixels + 4 * i, 4) != 0;
    if (different > WIDTH * HEIGHT / 10000) printf("The pictures differ in %zu pixels.\n", different);
    return different <= WIDTH * HEIGHT / 10000 && (figure == FIRST || medians[0] <= MOST_RATIO * medians[1]);
}

static bool measure(DioArena *arena, Contender contenders[2]) {
    DioLand land = {{.size = WORLD_SIZE, .max_height = 400, .smoothing = 0.35, .spread = 1.25},
                    .color = 0x4a7a3a,
                    .roughness = 0.85,
                    .normal_strength = 1,
                    .levels = 6,
                    .resolution = 64,
                    .lod_distance_ratio = 2,
                    .lod_hysteresis = 1.2};
    const DioModel *trunk = dio_model_of_solid(arena, DIO_SOLID_BOX, (DioVec3){0.4, 4, 0.4}, 0x6b4a2b);
    const DioModel *crown = dio_model_of_solid(arena, DIO_SOLID_CAPSULE, (DioVec3){3, 5, 3}, 0x2f6b35);
    DioPose *poses = DIO_NEW(arena, DioPose, 2 * TREES);
    if (!trunk || !crown || !poses || !dio_heightfield_generate(&land.field, 1, arena)) return false;
    DioPiece pieces[] = {{{{trunk}, .max_distance = RANGE, .casts_shadow = true}, DIO_IDENTITY},
                         {{{crown}, .max_distance = RANGE, .casts_shadow = true}, DIO_IDENTITY}};
    pieces[1].local.origin.y = 4;
    DioPrefab tree = {pieces, 2};
    DioSun sun = {0xffffff, 3, dio_unit3((DioVec3){-1, 2, 1}), true, 4096, 30};
    DioLens lens = {{0, dio_heightfield_ground(&land.field, 0, 0) + 12, 0}, 0.5, -0.15, DIO_PI / 2};
    size_t near_count = 0;
    plant(&land, lens.eye, poses, poses + TREES, &near_count);
    for (size_t i = 0; i < 2; i++) {
        Contender *contender = &contenders[i];
        contender->scatter =
            (DioScatter){poses + i * TREES, NULL, i ? near_count : TREES, &tree, 1, 0x123a18};
        contender->scenery = (DioScenery){
            .id = i,
            .lands = &land,
            .land_count = 1,
            .scatters = &contender->scatter,
            .scatter_count = 1,
            .suns = &sun,
            .sun_count = 1,
            .sky_color = 0x87ceeb,
            .sky_light = {0x87ceeb, 0x4a4a4a, 1},
            .bounds = {{-WORLD_SIZE / 2.0, 0, -WORLD_SIZE / 2.0}, {WORLD_SIZE / 2.0, 400, WORLD_SIZE / 2.0}}};
        contender->frame =
            (DioImage){DIO_NEW(arena, uint8_t, WIDTH * HEIGHT * 4), WIDTH, HEIGHT, (size_t)WIDTH * 4};
        contender->backend = dio_opengl()->create(&(DioReporter){0});
        if (!contender->frame.pixels || !contender->backend) return false;
    }
    printf("Milliseconds at %dx%d:\n\n| | %d trees | The %zu in range | × |\n|---|---|---|---|\n", WIDTH,
           HEIGHT, TREES, near_count);
    bool sound = true;
    for (int figure = 0; figure < FIGURE_COUNT; figure++) sound &= race(contenders, lens, figure);
    return sound;
}

int main(void) {
    DioArena arena = {0};
    Contender contenders[2] = {0};
    bool sound = measure(&arena, contenders);
    for (int i = 0; i < 2; i++)
        if (contenders[i].backend) dio_opengl()->destroy(contenders[i].backend);
    dio_arena_release(&arena);
    return sound ? 0 : 1;
}
