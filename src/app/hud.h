/* What a game shows over its world: a status line, a caption, the key that uses a thing, and the ending. */
#ifndef DIO_APP_HUD_H
#define DIO_APP_HUD_H

#include "app/panel.h"
#include "world/world.h"

enum { DIO_HUD_STATUS, DIO_HUD_CAPTION, DIO_HUD_HINT, DIO_HUD_ENDING, DIO_HUD_PANELS };

typedef struct DioHud {
    DioPanel panels[DIO_HUD_PANELS];
} DioHud;

DioHud dio_hud_start(void);
void dio_hud_follow(DioHud *hud, const DioWorld *world); /* before each frame */
void dio_hud_release(DioHud *hud);

#endif
