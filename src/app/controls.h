/* Keyboard, mouse and gamepad, turned into a session's input. */
#ifndef DIO_APP_CONTROLS_H
#define DIO_APP_CONTROLS_H

#include "app/session.h"

#include <SDL.h>

/* Ready when zeroed. */
typedef struct DioControls {
    SDL_GameController *gamepad;
    uint64_t down;  /* a bit for each binding: an action holds while any of its keys does */
    DioBox stage;   /* the part of the window that the pointer's axes span */
    bool is_flat;   /* which bindings are in use */
    bool had_mouse; /* before a 2D world freed it */
    bool shows_map, toggles_help, edits;
    bool quits, closes; /* the game, and the window */
} DioControls;

extern const char dio_controls_help[]; /* for a world seen in the first person */

const char *dio_use_hint(const DioWorld *world);

/* For each new world, before any event. */
void dio_controls_suit(DioControls *controls, DioSession *session);
void dio_controls_handle(DioControls *controls, const SDL_Event *event, DioSession *session);
void dio_controls_let_go(DioControls *controls,
                         DioSession *session); /* of every key and stick, and the mouse */
/* A key's code. A layout with no Latin letters has them where an American keyboard does. */
int dio_letter_of(SDL_Keysym keysym);

#endif
