#include "app/hud.h"

#include "app/controls.h"

#include <diorama/game.h>

static const DioColor DARK = DIO_RGBA(12, 14, 20, 200), FAINT = DIO_RGBA(12, 14, 20, 160);

DioHud dio_hud_start(void) {
    return (DioHud){{[DIO_HUD_STATUS] = {.ground = FAINT, .anchor = DIO_ANCHOR_TOP_RIGHT, .enlargement = 25},
                     [DIO_HUD_CAPTION] = {.ground = DARK, .anchor = DIO_ANCHOR_BOTTOM, .enlargement = 40},
                     [DIO_HUD_HINT] = {.ground = FAINT, .anchor = DIO_ANCHOR_BOTTOM, .enlargement = 15},
                     [DIO_HUD_ENDING] = {.ground = DARK, .anchor = DIO_ANCHOR_MIDDLE, .enlargement = 100}}};
}

void dio_hud_follow(DioHud *hud, const DioWorld *world) {
    const char *ending = dio_world_ending(world);
    /* Side on, the player is at the bottom; from above, a level's own dialogue is. */
    hud->panels[DIO_HUD_CAPTION].anchor = hud->panels[DIO_HUD_HINT].anchor =
        world->kind->controls == DIO_CONTROLS_FLAT ? DIO_ANCHOR_TOP : DIO_ANCHOR_BOTTOM;
    dio_panel_show(&hud->panels[DIO_HUD_STATUS], dio_world_status(world));
    dio_panel_show(&hud->panels[DIO_HUD_CAPTION], dio_world_caption(world));
    dio_panel_show(&hud->panels[DIO_HUD_HINT], !ending && dio_world_usable(world) ? dio_use_hint(world) : "");
    dio_panel_show(&hud->panels[DIO_HUD_ENDING], !ending ? "" : *ending ? ending : "The end");
}

void dio_hud_release(DioHud *hud) {
    for (size_t i = 0; i < DIO_HUD_PANELS; i++) dio_panel_clear(&hud->panels[i]);
}
