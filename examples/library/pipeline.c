/* Draws a level and spawns a forest, with no window and no OpenGL. Usage: pipeline LEVEL OUT.png */
#include <diorama/diorama.h>

#include <stdio.h>

static const char SCENE[] = "<Scene><Terrain world-size='256' max-height='20'/>"
                            "<SpawnGroup count='2000' region-min='-99 0 -99' region-max='99 0 99'>"
                            "<GameObject renderer='shape: box; size: 1 6 1'/></SpawnGroup></Scene>";

int main(int argc, char **argv) {
    DioWorld *level = argc == 3 ? dio_world_load(argv[1], NULL, NULL) : NULL;
    DioRenderer *renderer = dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 640, .height = 360), NULL);
    const DioImage *frame = level && renderer ? dio_render(renderer, level, NULL, NULL) : NULL;
    bool saved = frame && dio_image_write_png(frame, argv[2], NULL);

    DioWorld *forest = dio_world_load_memory("forest.xml", SCENE, sizeof SCENE - 1, NULL, NULL);
    if (forest) printf("%zu trees\n", dio_world_each_instance(forest, NULL, NULL));

    dio_world_destroy(forest);
    dio_renderer_destroy(renderer);
    dio_world_destroy(level);
    return saved && forest ? 0 : 1;
}
