/* Worlds of any kinds as one game: going through doors, the game's state, and the text that it shows. See
 * docs/worlds.md.
 *
 *     dio_world_step(world);
 *     dio_world_take_problems(world, diagnostics);
 *     DioWorld *next = dio_world_travel(world, options, diagnostics);
 *     if (next) dio_world_destroy(world), world = next;
 */
#ifndef DIORAMA_GAME_H
#define DIORAMA_GAME_H

#include <diorama/world.h>

/* A string from a function here is valid until the world next steps, travels or is asked the same. */

DIO_API const char *dio_world_path(const DioWorld *world);
/* Where the player is leaving for, as the door has it ("FILE#SPOT"), or NULL. */
DIO_API const char *dio_world_destination(const DioWorld *world);
/* Loads that world, with the state, the progress, the texts, the step count, the time and the held input of
 * this one. `options` are those that the game's first world was loaded with. Gives NULL if the player is not
 * leaving, or on failure, which is reported. `world` is the caller's either way, and can go on. */
DIO_API DioWorld *dio_world_travel(DioWorld *world, const DioLoadOptions *options,
                                   DioDiagnostics *diagnostics);

/* The script's `diorama.state`, as a JSON object. NULL when out of memory. */
DIO_API const char *dio_world_state(DioWorld *world);

/* What the game wants shown, as UTF-8; empty if there is nothing. */
DIO_API const char *dio_world_caption(const DioWorld *world);
DIO_API const char *dio_world_status(const DioWorld *world);
DIO_API const char *dio_world_ending(const DioWorld *world); /* NULL until the game has ended */
/* What the `use` action would reach now, or NULL. */
DIO_API const DioEntity *dio_world_usable(const DioWorld *world);

/* Moves the problems that have arisen in play, such as a script's errors, to a list. Gives their number. */
DIO_API size_t dio_world_take_problems(DioWorld *world, DioDiagnostics *diagnostics);

#endif
