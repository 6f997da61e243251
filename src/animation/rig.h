/* Animating models: the machine says which clips show and how much, and this poses the nodes. */
#ifndef DIO_ANIMATION_RIG_H
#define DIO_ANIMATION_RIG_H

#include "assets/model.h"

#include <diorama/animation.h>

/* Gameplay sets those of these parameters that a machine has: "speed" (metres a second, over the ground),
 * "grounded", "verticalSpeed", and the triggers "jump", "attack" and "use".
 *
 * Each of these three makes a machine in the store's arena, and returns NULL on failure. The first is for a
 * walker whose `speed` is as given and nearly twice that at a run, from clips with the usual names (idle,
 * walk, run or sprint, jump, fall); it loops the first clip if there are none such. The model has at least
 * one clip. */
const DioMachine *dio_rig_for_walker(DioStore *store, const DioModel *model, double speed);
const DioMachine *dio_rig_for_clip(DioStore *store, const DioModel *model, uint32_t clip); /* loops it */
/* The first for a sheet; but NULL if it has no such clips. */
struct DioSheet;
const DioMachine *dio_rig_for_walking_sprite(DioStore *store, const struct DioSheet *sheet, double speed);
/* Reads the .anim.json at a path that exists. Problems in it are reported as that file's, and counted in
 * `reporter`. */
const DioMachine *dio_rig_read(DioStore *store, const DioModel *model, const char *path,
                               DioReporter *reporter);

/* A channel's value at a time: three numbers, or a rotation of length 1. Before its first key and after its
 * last, it holds. */
void dio_channel_sample(const DioChannel *channel, double time, double value[4]);

/* Gives each node its place in the model's space, as it was `seconds_ago`. `nodes` has room for them all. */
void dio_rig_pose(const DioAnimators *set, DioAnimator animator, const DioModel *model, double seconds_ago,
                  DioAffine *nodes);

#endif
