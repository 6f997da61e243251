/* Moving a thousand things about a sector level in each step, beside linking them all afresh.
 *
 * Usage: bench_things LEVEL. */
#include "base/random.h"
#include "kinds/sector/kind.h"
#include "kinds/sector/state.h"
#include "timing.h"
#include "world/story.h"

#include <stdio.h>

enum { THINGS = 1000, STEPS = 300 };

typedef struct Roamer {
    int32_t entity;
    DioVec3 at, stride;
} Roamer;

static DioVec3 random_place(const DioLevel *level, DioRandom *random) {
    for (;;) {
        const DioSector *sector = &level->sectors[dio_random_bits(random) % (uint32_t)level->sector_count];
        DioVec2 size = dio_sub(sector->box.max, sector->box.min);
        DioVec2 at = {sector->box.min.x + size.x * dio_random_between(random, 0, 1),
                      sector->box.min.y + size.y * dio_random_between(random, 0, 1)};
        DioSpot spot = {(int32_t)(sector - level->sectors), at, dio_flat_height(&sector->floor, at) + 0.5};
        if (dio_spot_is_inside(level, spot)) return dio_spot_to_file(level, spot);
    }
}

/* Each goes straight on, and turns back at the edge of the map. */
static double move_ms(DioWorld *world, Roamer *roamers) {
    double started = now_ms();
    for (Roamer *roamer = roamers; roamer < roamers + THINGS; roamer++) {
        DioVec3 to = dio_add3(roamer->at, roamer->stride);
        if (dio_sector_stagehand.move(world, roamer->entity, to)) {
            roamer->stride = dio_scale3(roamer->stride, -1);
        } else {
            roamer->at = to;
        }
    }
    return now_ms() - started;
}

static double link_ms(DioLevel level) {
    DioArena arena = {0};
    DioSector *sectors = DIO_NEW(&arena, DioSector, level.sector_count);
    for (int32_t i = 0; sectors && i < level.sector_count; i++) {
        sectors[i] = level.sectors[i];
        sectors[i].thing_count = level.towering_count = 0;
    }
    level.sectors = sectors;
    double started = now_ms();
    double taken = sectors && dio_things_link(&level, &arena) ? now_ms() - started : NAN;
    dio_arena_release(&arena);
    return taken;
}

static bool measure(DioWorld *world) {
    static Roamer roamers[THINGS];
    const DioLevel *level = &((const DioSectorState *)world->state)->level;
    DioRandom random = {0};
    for (Roamer *roamer = roamers; roamer < roamers + THINGS; roamer++) {
        DioVec2 way =
            dio_scale(dio_heading(2 * DIO_PI * dio_random_between(&random, 0, 1)), 2 * DIO_STEP_SECONDS);
        *roamer = (Roamer){0, random_place(level, &random), dio_spot_to_file(level, (DioSpot){0, way, 0})};
        if (dio_sector_stagehand.spawn(world, 0, roamer->at, &roamer->entity)) return false;
    }
    double moves[STEPS];
    double links[STEPS];
    for (int i = 0; i < STEPS; i++) {
        moves[i] = move_ms(world, roamers);
        links[i] = link_ms(*level);
    }
    printf("%s: moving %d things %.3f ms a step; linking all afresh %.3f ms\n", world->name, THINGS,
           median_of(moves, STEPS), median_of(links, STEPS));
    return true;
}

int main(int count, char **arguments) {
    static const DioBreed roamer = {"Roamer", "#ff8000", .width = 0.5, .height = 0.5};
    DioReporter reporter = {.file = count == 2 ? arguments[1] : ""};
    DioLoad load = {reporter.file, .options = {sizeof load.options}, &reporter, .breeds = &roamer,
                    .breed_count = 1};
    DioWorld *world = dio_world_create(&dio_sector_kind);
    bool measured = world && !dio_file_open(&load.file, load.path) && dio_sector_kind.load(world, &load) &&
                    measure(world);
    if (!measured) (void)fputs("Usage: bench_things LEVEL\n", stderr);
    dio_world_destroy(world);
    dio_file_close(&load.file);
    return !measured;
}
