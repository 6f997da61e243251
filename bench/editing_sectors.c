/* Dragging in the keep, and in a map of a WAD once it is converted: editing_sectors [WAD MAP OUTPUT.toml]. */
#include "api/kinds.h"
#include "editing.h"
#include "kinds/sector/edit/studio.h"
#include "kinds/sector/kind.h"

enum { SCENE_WIDTH = 640, NEAR_ZOOM = 32 };

/* The first vertex or thing, by the order of the file, that can be dragged and leaves the level sound. */
static bool find_grip(DioDesk *desk, int32_t type, DioVec2 by, DioVec2 *at) {
    const DioSurvey *survey = &dio_studio(desk)->survey;
    DioDrawList list = {0};
    bool found = false;
    for (int32_t i = 0; !found && i < survey->sector_count; i++) {
        const DioSurveySector *sector = &survey->sectors[i];
        if (type == DIO_PICKED_THING && sector->thing_count == 0) continue;
        *at = desk->plan.centre =
            type == DIO_PICKED_THING ? sector->things->spot.at : sector->loops->walls->at;
        dio_desk_point(desk, DIO_PANE_PLAN, dio_plan_to_pixel(desk, *at), 0);
        found = desk->hovered.type == type && time_drag(desk, *at, dio_add(*at, by), &list, &(DragTimes){0});
        while (dio_desk_key(desk, 'z', DIO_CONTROL)) continue;
    }
    dio_draw_release(&list);
    return found;
}

/* What the 3D pane adds to each frame: its picture on one thread, and the marks over it. */
static double time_scene(const DioDesk *desk) {
    DioRenderer *renderer = dio_renderer_create(
        DIO_RENDERER_OPTIONS(.thread_count = 1, .width = SCENE_WIDTH, .height = EDITING_HEIGHT), NULL);
    DioDrawList list = {0};
    double frames[EDITING_FRAMES];
    bool drawn = renderer != NULL;
    for (int i = 0; drawn && i < EDITING_FRAMES; i++) {
        double started = cpu_ms();
        dio_draw_begin(&list, SCENE_WIDTH, EDITING_HEIGHT);
        dio_desk_draw(desk, DIO_PANE_SCENE, &list);
        drawn = dio_draw_end(&list) && dio_render(renderer, desk->world, &desk->camera, NULL);
        frames[i] = cpu_ms() - started;
    }
    dio_draw_release(&list);
    dio_renderer_destroy(renderer);
    return drawn ? median_of(frames, EDITING_FRAMES) : NAN;
}

static bool measure(const char *path) {
    DioDesk *desk =
        dio_desk_open(&dio_sector_kind, path, &(DioLoadOptions){sizeof(DioLoadOptions)}, NULL, NULL);
    bool sound = desk && desk->world;
    if (!sound) {
        dio_desk_close(desk);
        return false;
    }
    print_editing_header(desk->world->name);
    dio_desk_resize(desk, DIO_PANE_PLAN, (DioVec2){EDITING_WIDTH, EDITING_HEIGHT});
    dio_desk_resize(desk, DIO_PANE_SCENE, (DioVec2){SCENE_WIDTH, EDITING_HEIGHT});
    const DioPlanView whole = desk->plan;
    static const char *const names[] = {"a vertex, zoomed in", "a vertex, all in view", "a thing, zoomed in",
                                        "a thing, all in view"};
    for (size_t i = 0; sound && i < DIO_COUNT(names); i++) {
        DioVec2 from = {0};
        DioVec2 by = {-2, -1};
        desk->plan.zoom = NEAR_ZOOM;
        if (i % 2) desk->plan = whole;
        sound = find_grip(desk, i < 2 ? DIO_PICKED_VERTEX : DIO_PICKED_THING, by, &from);
        if (i % 2) desk->plan = whole;
        sound = sound && measure_drag(desk, names[i], from, dio_add(from, by));
    }
    double scene = time_scene(desk);
    printf("\nThe 3D pane adds %.3g to a frame.\n\n", scene);
    dio_desk_close(desk);
    return sound && !isnan(scene);
}

int main(int count, char **words) {
    bool sound = measure("examples/keep/keep.toml");
    if (count == 4) {
        DioText written = {0};
        DioLoadOptions options = {sizeof options, .level = words[2]};
        sound &= dio_convert(words[1], &options, words[3], &written, NULL) && measure(words[3]);
        dio_text_release(&written);
    }
    return sound ? 0 : 1;
}
