/* The file in a pack that says how its game starts. */
#ifndef DIO_API_PACK_MANIFEST_H
#define DIO_API_PACK_MANIFEST_H

#include "api/doors.h"

#define DIO_MANIFEST_NAME "diorama-pack.json"

/* The paths in `start` are names within the pack. */
void dio_manifest_write(const DioAddress *start, DioText *text);

/* Leaves any other address as it is. That of a pack becomes that of its first world, once the pack has been
 * checked; and one in a pack gets the options that the game was packed with. False on failure, which is
 * reported. New strings are in the arena. */
bool dio_enter_pack(DioAddress *address, DioArena *arena, DioWatch *watch, DioDiagnostics *diagnostics);

#endif
