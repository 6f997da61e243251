/* What the tests of 2D levels share. In JSON written here, ' stands for ". */
#ifndef DIO_TESTING_SCENES_H
#define DIO_TESTING_SCENES_H

#include "kinds/level2d/scene.h"
#include "support/testing.h"

/* An object is written with its category's name, which becomes an index. */
#define RECT(x, y, width, height)                                                                            \
    "'rect':{'x':" #x ",'y':" #y ",'width':" #width ",'height':" #height ",'yUp':false}"
#define RECT_UP(x, y, width, height)                                                                         \
    "'rect':{'x':" #x ",'y':" #y ",'width':" #width ",'height':" #height ",'yUp':true}"
#define OBJECT(category, ...) "{'category':<" category ">," __VA_ARGS__ "},"

/* A level of this game with these objects, in a scene from -50 to 350 across and -50 to 50 in y, at 0.01 s a
 * step. `extra` is more top-level keys, each followed by a comma. Valid until the next call. */
const char *level_text(const char *game, const char *extra, const char *objects);
char *with_double_quotes(const char *text); /* the caller frees it */
/* NULL if it has errors. The level stands in the scratch folder. */
DioWorld *try_scene(const char *text, const DioLoadOptions *options, DioDiagnostics *diagnostics);
DioWorld *load_scene(const char *game, const char *objects); /* fails the test on any error or warning */
/* NULL, after a report, where the samples are not installed. Valid until the next call. */
const char *sample_path(const char *name);

DioScene *scene_of(const DioWorld *world);
DioActor *actor_named(const DioWorld *world,
                      const char *name); /* the first; one with no name has its category's */
size_t count_living(const DioWorld *world, const char *category);

void hold(DioWorld *world, const char *action, bool held);
void tap(DioWorld *world, const char *action); /* for the next step alone */
/* Steps, and counts the events of a name, which may be NULL. */
size_t run_steps(DioWorld *world, int steps, const char *event);

/* Presses and lets go of `actions`, a list that ends with NULL, at random. `check` runs after each step. */
typedef void StepCheck(DioWorld *world, void *context);
void play_at_random(DioWorld *world, uint64_t seed, int steps, const char *const *actions, StepCheck *check,
                    void *context);

#endif
