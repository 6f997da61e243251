/* Small terrain scenes for the tests of play. In their markup, ' stands as it does in HTML. */
#ifndef DIO_TEST_PLAYGROUNDS_H
#define DIO_TEST_PLAYGROUNDS_H

#include "kinds/terrain/play/state.h"
#include "support/scenes.h"

/* Level land at a height of 0; and a camera that never turns, so that forward is -Z and right is +X. */
#define LEVEL "<Terrain world-size='200' max-height='0'/>"
#define FAR_PLAYER "<Player pos='90 0 90'/>"

/* Each fails the test on any error. */
DioWorld *playground(const char *format, ...) DIO_PRINTF(1, 2);
DioWorld *playground_with(const DioLoadOptions *options, const char *format, ...) DIO_PRINTF(2, 3);
/* Land 100 m across that rises along +X at this angle, and passes through the origin. Valid until the next
 * call. */
const char *slope(double degrees);
void write_profile(const char *name, const uint8_t *heights, uint32_t count); /* a heightmap, along +X */
/* "box.glb": the corners of a box from (-1, 0, -0.5) to (1, 3, 0.5), with a clip that lifts it by 1 in 1 s.
 */
void write_box_model(void);

DioObject *object_named(DioWorld *world, const char *name);
DioVec3 place_of(const DioEntity *entity);
DioVec3 where(DioWorld *world, const char *name);
const char *state_of(DioWorld *world, const char *name);
double ground_at(const DioWorld *world, DioVec3 point);
int count_events(DioWorld *world, double seconds, const char *name); /* while stepping */
void hold_for(DioWorld *world, const char *action, double seconds);
/* What would be drawn from the player's camera. Release it with dio_draw_release. */
DioDrawList frame_of(const DioWorld *world, double blend);
bool lacks_physics(void); /* prints why, if so */

#endif
