/* What kinds need beyond the public API: machines from a load's files, and frames for a draw list.
 *
 * Everything made here lives in the arena given, or the store's, and needs no freeing. A NULL result has been
 * reported, or else the arena has run out of memory. Nothing is cached but pictures. */
#ifndef DIO_ANIMATION_SPRITES_H
#define DIO_ANIMATION_SPRITES_H

#include "assets/store.h"
#include "base/geometry.h"

#include <diorama/animation.h>

typedef struct DioSheet DioSheet;

/* Both take a path from dio_store_locate, and report problems as that file's, adding to `parent`'s errors. */
const DioMachine *dio_machine_read(DioStore *store, const char *path, DioReporter *parent); /* or a sheet */
const DioSheet *dio_sheet_read(DioStore *store, const char *path, DioReporter *parent);

/* Whether it has a clip or a frame of this name. A frame's extension, as in "coin.png", may be left out. */
bool dio_sheet_has(const DioSheet *sheet, const char *name);
const char *dio_sheet_nearest(const DioSheet *sheet, const char *name); /* for did-you-mean; may be NULL */

/* A machine of one state, which plays that clip or shows that frame. NULL, unreported, if there is none. */
const DioMachine *dio_machine_of_name(DioArena *arena, const DioSheet *sheet, const char *name);
const DioMachine *dio_machine_of_frame(DioArena *arena, DioFrame frame);
/* A loop of frames, each with its own time, which is above 0. Both lists are copied. */
const DioMachine *dio_machine_of_loop(DioArena *arena, const char *name, const DioFrame *frames,
                                      const double *seconds, uint32_t count);

/* A still machine always shows its first frame and has no frame events, so it needs no animator. */
bool dio_machine_is_still(const DioMachine *machine);
const DioFrame *dio_machine_first_frame(const DioMachine *machine);          /* never NULL */
int32_t dio_machine_find_state(const DioMachine *machine, const char *name); /* DIO_NONE if unknown */

/* In pixels from the pivot: a frame's canvas, and the box that holds those of all a machine's frames. */
DioBox dio_canvas_of(const DioFrame *frame);
DioBox dio_machine_bounds(const DioMachine *machine);

/* What an animator shows, for dio_draw_mix. Returns how many, which is 0 where there is no picture. */
size_t dio_animator_shares(const DioAnimators *set, DioAnimator animator,
                           DioFrameShare shares[DIO_MOST_SHARES]);
/* Cuts to a time in a state, by its index, with no events for what is passed over. */
bool dio_animator_seek(DioAnimators *set, DioAnimator animator, int32_t state, double time);

#endif
