/* Adds a category of its own to a 2D level, and plays the level with no window.
 * Usage: springs LEVEL.json */
#include <diorama/diorama.h>

#include <stdio.h>

static void fling(DioWorld *world, size_t spring, void *unused) {
    (void)unused;
    dio_scene_move(world, DIO_THE_PLAYER, 0, -5);
    dio_scene_emit(world, spring, "boing");
}

static const char *make_spring(DioWorld *world, const DioRegion *region, void *unused) {
    (void)unused;
    if (region->shape != DIO_SHAPE_RECT) return "a spring is an upright rectangle";
    dio_scene_add(world, DIO_SCENE_ENTITY(.rect = region->rect, .sprite = "platform", .on_touch = fling),
                  NULL);
    return NULL;
}

int main(int argc, char **argv) {
    const DioCategory spring = DIO_CATEGORY(.name = "Spring", .construct = make_spring);
    DioDiagnostics *problems = argc == 2 ? dio_diagnostics_create() : NULL;
    if (!problems) return 2;
    DioWorld *world =
        dio_world_load(argv[1], DIO_LOAD_OPTIONS(.categories = &spring, .category_count = 1), problems);
    for (size_t i = 0; i < dio_diagnostics_count(problems); i++)
        fprintf(stderr, "%s\n", dio_diagnostics_get(problems, i)->message);
    dio_diagnostics_destroy(problems);
    if (!world) return 1;

    dio_world_set_action(world, "right", true);
    while (dio_world_time(world) < 3) {
        dio_world_step(world);
        for (size_t i = 0; dio_world_event(world, i); i++) puts(dio_world_event(world, i)->name);
    }
    dio_world_destroy(world);
    return 0;
}
