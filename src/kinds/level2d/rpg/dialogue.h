/* Talking to an NPC. A page holds the same text at any size of window, so that a recording replays. */
#ifndef DIO_RPG_DIALOGUE_H
#define DIO_RPG_DIALOGUE_H

#include "kinds/level2d/rpg/rpg.h"

enum { DIO_RPG_PAGE_COLUMNS = 44, DIO_RPG_PAGE_LINES = 3 };
enum { DIO_RPG_CHOICE_LEAVE, DIO_RPG_CHOICE_REPEAT, DIO_RPG_CHOICE_COUNT };

/* The page that shows, as far as it has been written out. */
typedef struct DioRpgPage {
    const char *lines[DIO_RPG_PAGE_LINES];
    size_t lengths[DIO_RPG_PAGE_LINES]; /* in bytes */
    bool complete;
    const char *next; /* empty after the last page */
} DioRpgPage;

/* dialogue.c */
DioRpgPage dio_rpg_page(const DioScene *scene);
const DioActor *dio_rpg_npc_in_reach(const DioScene *scene); /* NULL if the player faces none */
void dio_rpg_step_dialogue(DioScene *scene);

/* dialogue_box.c */
void dio_rpg_draw_dialogue(const DioScene *scene, const DioView *view);

#endif
