/* How a talk looks. Lengths are in ems, the height of the text. */
#include "kinds/level2d/rpg/dialogue.h"

#include <string.h>

static const DioColor EDGE = DIO_RGBA(34, 26, 44, 255), FRAME = DIO_RGBA(246, 226, 180, 255),
                      PAPER = DIO_RGBA(44, 42, 78, 255), GOLD = DIO_RGBA(255, 216, 96, 255),
                      FAINT = DIO_RGBA(176, 176, 204, 255);
static const double PADDING = 0.75, LINE = 1.3, PORTRAIT = 3.2;
static const char *const choices[DIO_RPG_CHOICE_COUNT] = {"Thank you", "Once more?"};

/* Its corners are notched, as round ones are in pixel art. */
static void draw_plate(DioDrawList *list, DioBox box, double notch, DioColor color) {
    dio_draw_box(list, (DioBox){{box.min.x + notch, box.min.y}, {box.max.x - notch, box.max.y}}, color);
    dio_draw_box(list, (DioBox){{box.min.x, box.min.y + notch}, {box.max.x, box.max.y - notch}}, color);
}

static void draw_panel(DioDrawList *list, DioBox box, int32_t em) {
    double stroke = ceil(em / 8.0);
    draw_plate(list, dio_box_grown(box, 2 * stroke), stroke, EDGE);
    draw_plate(list, dio_box_grown(box, stroke), stroke, FRAME);
    draw_plate(list, box, stroke, PAPER);
}

static void draw_pointer(DioDrawList *list, DioVec2 centre, DioVec2 way, int32_t em) {
    DioVec2 base = dio_along(centre, way, -0.2 * em);
    DioVec2 tip = dio_along(centre, way, 0.25 * em);
    const DioVec2 corners[] = {dio_along(base, dio_right_of(way), 0.3 * em), tip, tip,
                               dio_along(base, dio_right_of(way), -0.3 * em)};
    dio_draw_shape(list, corners, GOLD);
}

/* One line in a panel of its own, from the bottom-left corner. */
static void draw_label(DioDrawList *list, const char *text, DioVec2 corner, int32_t em) {
    const char *rest = NULL;
    size_t length = dio_text_line(text, DIO_RPG_PAGE_COLUMNS * 2 / 3, &rest);
    double width = (double)dio_utf8_length(text, text + length) * dio_text_advance(em) + em;
    DioBox box = {{corner.x, corner.y - LINE * em}, {corner.x + width, corner.y}};
    draw_panel(list, box, em);
    dio_draw_text(list, text, length, dio_along(box.min, (DioVec2){0.5, (LINE - 1) / 2}, em), em, GOLD);
}

/* From the bottom-right corner. */
static void draw_choices(DioDrawList *list, int32_t chosen, DioVec2 corner, int32_t em) {
    const DioVec2 size = {7.5, DIO_RPG_CHOICE_COUNT * LINE + 0.5};
    DioBox box = {dio_along(corner, size, -em), corner};
    draw_panel(list, box, em);
    for (int32_t i = 0; i < DIO_RPG_CHOICE_COUNT; i++) {
        DioVec2 at = dio_along(box.min, (DioVec2){1.5, 0.4 + i * LINE}, em);
        dio_draw_text(list, choices[i], strlen(choices[i]), at, em, i == chosen ? DIO_WHITE : FAINT);
        if (i == chosen) draw_pointer(list, dio_along(at, (DioVec2){-0.7, 0.5}, em), (DioVec2){1, 0}, em);
    }
}

static void draw_portrait(const DioScene *scene, const DioActor *speaker, DioVec2 centre, int32_t em,
                          const DioView *view) {
    const DioFrame *frame = dio_look_frame(&scene->looks, speaker->look);
    if (!frame) return;
    double zoom =
        dio_min(PORTRAIT * em / frame->canvas_width, DIO_RPG_PAGE_LINES * LINE * em / frame->canvas_height);
    if (zoom > 1) zoom = floor(zoom);
    dio_look_draw(&scene->looks, speaker->look, speaker->animator,
                  dio_place_of(dio_box_at(centre, frame->canvas_width * zoom, frame->canvas_height * zoom)),
                  DIO_WHITE, view);
}

static void draw_box(const DioScene *scene, const DioRpgDialogue *dialogue, int32_t em, const DioView *view) {
    DioDrawList *list = view->list;
    DioRpgPage page = dio_rpg_page(scene);
    double width = DIO_RPG_PAGE_COLUMNS * dio_text_advance(em) + (PORTRAIT + 4 * PADDING) * em;
    double height = ((DIO_RPG_PAGE_LINES - 1) * LINE + 1 + 2 * PADDING) * em;
    DioBox box =
        dio_box_at((DioVec2){dio_box_centre(list->stage).x, list->stage.max.y - PADDING * em - height / 2},
                   width, height);
    draw_panel(list, box, em);
    draw_portrait(scene, dialogue->speaker,
                  (DioVec2){box.min.x + (PADDING + PORTRAIT / 2) * em, dio_box_centre(box).y}, em, view);
    for (int i = 0; i < DIO_RPG_PAGE_LINES; i++)
        dio_draw_text(list, page.lines[i], page.lengths[i],
                      dio_along(box.min, (DioVec2){PORTRAIT + 2 * PADDING, PADDING + i * LINE}, em), em,
                      DIO_WHITE);
    const char *name = dialogue->speaker->region->name;
    if (*name) draw_label(list, name, dio_along(box.min, (DioVec2){PADDING, 0.1}, em), em);
    if (!page.complete) return;
    if (*page.next) {
        double bob = fmod(view->time * 2, 1) < 0.5 ? 0 : 0.15;
        draw_pointer(list, dio_along(box.max, (DioVec2){-PADDING, bob - PADDING}, em), (DioVec2){0, 1}, em);
    } else {
        draw_choices(list, dialogue->choice, (DioVec2){box.max.x - PADDING * em, box.min.y + 0.1 * em}, em);
    }
}

/* The key that starts a talk shows over the NPC's head. */
static void draw_prompt(const DioActor *npc, int32_t em, const DioView *view) {
    DioVec2 head = dio_view_point(view, (DioVec2){dio_actor_centre(npc).x, npc->shape.box.min.y});
    draw_label(view->list, "I", (DioVec2){head.x - (dio_text_advance(em) + em) / 2.0, head.y - em / 2.0}, em);
}

void dio_rpg_draw_dialogue(const DioScene *scene, const DioView *view) {
    const DioVec2 stage_in_ems = {33, 22}; /* at the least */
    const DioRpgDialogue *dialogue = &dio_rpg_game(scene)->dialogue;
    DioVec2 stage = dio_box_size(view->list->stage);
    int32_t em = (int32_t)dio_clamp(dio_min(stage.x / stage_in_ems.x, stage.y / stage_in_ems.y), 4, 120);
    const DioActor *npc = dio_rpg_npc_in_reach(scene);
    if (npc) draw_prompt(npc, em * 3 / 4, view);
    if (dialogue->speaker) draw_box(scene, dialogue, em, view);
}
