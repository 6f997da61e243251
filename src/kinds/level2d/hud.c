/* Words over the game. */
#include "kinds/level2d/scene.h"

#include <string.h>

int32_t dio_hud_text_size(const DioView *view) {
    return (int32_t)dio_clamp(dio_box_size(view->list->stage).y / 22, 10, 120);
}

void dio_hud_text(const DioView *view, const char *text, DioVec2 at, int32_t size, double align,
                  DioColor color) {
    size_t length = strlen(text);
    double edge = ceil(size / 20.0);
    at.x -= align * dio_text_advance(size) * (double)dio_utf8_length(text, text + length);
    const DioVec2 offsets[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {1, 1}};
    for (size_t i = 0; i < DIO_COUNT(offsets); i++)
        dio_draw_text(view->list, text, length, dio_along(at, offsets[i], edge), size,
                      DIO_RGBA(34, 26, 44, color >> 24));
    dio_draw_text(view->list, text, length, at, size, color);
}

static void draw_banner(const DioView *view, const char *title, const char *hint, DioColor color) {
    int32_t size = dio_hud_text_size(view);
    DioBox stage = view->list->stage;
    DioVec2 at = {dio_box_centre(stage).x, stage.min.y + dio_box_size(stage).y / 4};
    dio_draw_box(view->list,
                 (DioBox){{stage.min.x, at.y - size * 0.6}, {stage.max.x, at.y + size * (*hint ? 3.9 : 2.6)}},
                 DIO_RGBA(20, 16, 28, 170));
    dio_hud_text(view, title, at, 2 * size, 0.5, color);
    dio_hud_text(view, hint, (DioVec2){at.x, at.y + size * 2.3}, size, 0.5, DIO_WHITE);
}

void dio_hud_draw(const DioScene *scene, const DioView *view) {
    if (scene->rules->draw_hud) scene->rules->draw_hud(scene, view);
    if (scene->paused) {
        draw_banner(view, "Paused", "Esc goes on, Q leaves", DIO_WHITE);
    } else if (scene->status == DIO_WON) {
        draw_banner(view, "You made it!", "Space plays again, Q leaves", DIO_RGBA(255, 216, 96, 255));
    } else if (scene->status == DIO_LOST) {
        draw_banner(view, scene->rules->counts_lives && scene->lives == 1 ? "Game over" : "Try again", "",
                    DIO_RGBA(255, 140, 120, 255));
    }
}
