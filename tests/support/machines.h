/* What the tests of animation share: one animator, with a log of its events. */
#ifndef DIO_TEST_MACHINES_H
#define DIO_TEST_MACHINES_H

#include "support/testing.h"

#define HERO "examples/starters/animator/hero.anim.json"

/* Writes a scratch file of JSON in which ' stands for ". The folder has "hero.png", of 8 by 4 cells of 64. */
const char *write_json(const char *name, const char *text);
DioMachine *load_machine(const char *path);               /* fails the test on any error */
void assert_refused(const char *text, const char *words); /* with one message, which has these words */

typedef struct Rig {
    DioMachine *machine;
    DioAnimators *set;
    DioAnimator id;
    int updates;
    DioText frames; /* frame events, as "name@update" and a space */
    DioText all;    /* every event, as "state:name" and a space */
} Rig;

Rig rig_of(DioMachine *machine); /* takes the machine */
/* `keys` go in a file after "image" and "grid". */
Rig rig_from(const char *keys);
void rig_release(Rig *rig);
void advance(Rig *rig, int count, double seconds);
DioAnimatorStatus status_of(const Rig *rig);
DioAnimationLayer layer_of(const Rig *rig, size_t index); /* with a weight of 0 past the end */

#define assert_text(text, expected) assert_string_equal(dio_text_string(&(text)), expected)

#endif
