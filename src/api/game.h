/* Travel and reloading, with the extras that the command needs. Watches may be NULL. */
#ifndef DIO_API_GAME_H
#define DIO_API_GAME_H

#include "api/doors.h"

#include <diorama/game.h>

/* As dio_world_travel. It also says what it loaded, in strings that last as long as the finder, the options
 * and `world` do. */
DioWorld *dio_travel(DioWorld *world, const DioLoadOptions *options, DioFinder *finder, DioAddress *to,
                     DioWatch *watch, DioDiagnostics *diagnostics);
/* Loads a world's file again, with the game going on and the player in place. NULL on failure. */
DioWorld *dio_reload(DioWorld *before, DioAddress address, DioWatch *watch, DioDiagnostics *diagnostics);

#endif
