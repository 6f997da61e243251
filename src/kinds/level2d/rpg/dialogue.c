/* NPCs, and the course of a talk with one. */
#include "kinds/level2d/rpg/dialogue.h"

#include <string.h>

static const DioVec2 SIZE = {1, 1.3};
static const double REACH = 1, LETTERS_PER_SECOND = 90;
static const char USUAL_TEXT[] = "Good day, traveller! Keep your sword close: there are soldiers about.";
static const char BLANKS[] = " \t\r\n";

typedef struct Npc {
    DioActor actor;
    const char *text;
} Npc;

void dio_rpg_add_npc(DioScene *scene, const DioRegion *region, const DioObjectRecord *properties) {
    static const DioActorType type = {"NPC", DIO_ANIMATED | DIO_RPG_CHARACTER | DIO_RPG_TALKS, sizeof(Npc)};
    (void)region;
    Npc *npc = (Npc *)dio_rpg_add_character(scene, &type, "npc", SIZE, (DioBox){.max = SIZE});
    npc->text = properties->text.node ? properties->text.text : USUAL_TEXT;
}

const DioActor *dio_rpg_npc_in_reach(const DioScene *scene) {
    const DioRpgPlayer *player = (const DioRpgPlayer *)scene->player;
    if (!dio_rpg_player_is_free(scene) || player->swinging) return NULL;
    DioBox box = player->actor.shape.box;
    DioBox ahead = dio_box_union(box, dio_box_moved(box, dio_scale(player->facing, REACH)));
    const DioActor *nearest = NULL;
    double least = HUGE_VAL;
    for (DioNear near = dio_near(scene, ahead, DIO_RPG_TALKS); dio_near_next(&near);) {
        DioVec2 way = dio_sub(dio_actor_centre(near.actor), dio_box_centre(box));
        if (dio_dot(way, player->facing) <= 0 || dio_length(way) >= least) continue;
        nearest = near.actor;
        least = dio_length(way);
    }
    return nearest;
}

DioRpgPage dio_rpg_page(const DioScene *scene) {
    const DioRpgDialogue *dialogue = &dio_rpg_game(scene)->dialogue;
    int32_t letters = dio_ceil_within((scene->time - dialogue->turned_at) * LETTERS_PER_SECOND, 0,
                                      DIO_RPG_PAGE_COLUMNS * DIO_RPG_PAGE_LINES);
    DioRpgPage page = {.complete = true, .next = dialogue->page};
    for (int i = 0; i < DIO_RPG_PAGE_LINES; i++) {
        const char *written = page.lines[i] = page.next;
        const char *end = written + dio_text_line(written, DIO_RPG_PAGE_COLUMNS, &page.next);
        for (; written < end && letters > 0; letters--) dio_utf8_next(&written, end);
        page.lengths[i] = (size_t)(written - page.lines[i]);
        page.complete &= written == end;
    }
    page.next += strspn(page.next, BLANKS);
    return page;
}

static void show(DioScene *scene, const DioActor *speaker, const char *page) {
    dio_rpg_game(scene)->dialogue = (DioRpgDialogue){speaker, page, scene->time, DIO_RPG_CHOICE_LEAVE};
    dio_actor_emit(scene, speaker, "talk");
}

/* The list does not wrap round, so a held key or stick may count at every step. */
static void choose(DioScene *scene, DioRpgDialogue *dialogue) {
    int32_t choice = dialogue->choice - (int32_t)round(dio_input_direction(&scene->input).y);
    if (choice == dialogue->choice || choice < 0 || choice >= DIO_RPG_CHOICE_COUNT) return;
    dialogue->choice = choice;
    dio_actor_emit(scene, dialogue->speaker, "step");
}

void dio_rpg_step_dialogue(DioScene *scene) {
    DioRpgDialogue *dialogue = &dio_rpg_game(scene)->dialogue;
    bool pressed = scene->input.pressed[DIO_ACTION_USE] || scene->input.pressed[DIO_ACTION_ENTER];
    if (dialogue->speaker && (dialogue->speaker->gone || scene->status != DIO_PLAYING))
        dialogue->speaker = NULL;
    if (!dialogue->speaker) {
        const DioActor *npc = pressed ? dio_rpg_npc_in_reach(scene) : NULL;
        if (npc) show(scene, npc, ((const Npc *)npc)->text);
        return;
    }
    DioRpgPage page = dio_rpg_page(scene);
    if (page.complete && !*page.next) choose(scene, dialogue);
    if (!pressed) return;
    if (!page.complete) {
        dialogue->turned_at = -HUGE_VAL;
    } else if (*page.next) {
        show(scene, dialogue->speaker, page.next);
    } else if (dialogue->choice == DIO_RPG_CHOICE_REPEAT) {
        show(scene, dialogue->speaker, ((const Npc *)dialogue->speaker)->text);
    } else {
        dialogue->speaker = NULL;
    }
}
