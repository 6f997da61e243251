/* What spots and doors do, in every kind. A waypoint's entity has the events "enter" and "exit" as the player
 * comes and goes, and a locked door has "locked" when it is tried. When the player presses `use`, the entity
 * that is within reach has the event "use". */
#ifndef DIO_WORLD_WAYPOINTS_H
#define DIO_WORLD_WAYPOINTS_H

#include "world/story.h"

/* For a world that has loaded. It also runs the caption's time down. False when out of memory. */
bool dio_waypoints_install(DioWorld *world);

/* The nearest entity within the player's reach that is a waypoint `by_use` or was made usable, or DIO_NONE.
 */
int32_t dio_usable_entity(const DioWorld *world);

/* The first of this name, or else of this name in another case, or NULL. */
const DioWaypoint *dio_waypoint_named(const DioWorld *world, const char *name);
/* Puts the player at a spot. False if there is none of that name, which is reported. */
bool dio_waypoints_arrive(DioWorld *world, const char *spot, DioReporter *reporter);
/* Call after moving a waypoint's entity. Among thousands, the move is otherwise noticed a little late. */
void dio_waypoints_moved(DioWorld *world);

#endif
