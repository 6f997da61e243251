/* Loads a world, walks forward for two seconds, and saves what the player sees. */
#include <diorama/diorama.h>

#include <stdio.h>

int main(int argc, char **argv) {
    DioDiagnostics *problems = argc == 3 ? dio_diagnostics_create() : NULL;
    if (!problems) {
        fputs("usage: walk WORLD OUT.png\n", stderr);
        return 2;
    }
    DioWorld *world = dio_world_load(argv[1], NULL, problems);
    DioRenderer *renderer = dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 640, .height = 360), problems);
    bool saved = false;
    if (world && renderer) {
        dio_world_set_action(world, "forward", true);
        while (dio_world_time(world) < 2) dio_world_step(world);
        printf("the player is in %s\n", dio_world_player(world)->sector);
        const DioImage *frame = dio_render(renderer, world, NULL, problems);
        saved = frame && dio_image_write_png(frame, argv[2], problems);
    }
    for (size_t i = 0; i < dio_diagnostics_count(problems); i++) {
        const DioDiagnostic *problem = dio_diagnostics_get(problems, i);
        fprintf(stderr, "%s:%u:%u: %s\n", problem->file, problem->line, problem->column, problem->message);
    }
    dio_renderer_destroy(renderer);
    dio_world_destroy(world);
    dio_diagnostics_destroy(problems);
    return saved ? 0 : 1;
}
