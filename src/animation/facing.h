/* The eight views of a sprite that stands in a 3D world: which one an eye sees, and where its picture is.
 *
 *   view        0        1        2       3        4       5        6       7
 *   it looks    at you   .        left    .        away    .        right   .
 *   clip        walk_s   walk_sw  walk_w  walk_nw  walk_n  walk_ne  walk_e  walk_se
 *   image       NAME1    NAME2    NAME3   NAME4    NAME5   NAME6    NAME7   NAME8
 *
 * The front clip may be plain `walk`. A view that is left out is its opposite number, mirrored. */
#ifndef DIO_ANIMATION_FACING_H
#define DIO_ANIMATION_FACING_H

#include "animation/sprites.h"

enum { DIO_VIEWS = 8 };

/* Both are in a plan seen from above, whose second axis runs down the page: (x, y) in a sector level, and
 * (x, z) where y is up. The sprite faces (cos heading, sin heading), and `to_eye` runs from it to the eye. */
static inline int32_t dio_view_seen(double heading, DioVec2 to_eye) {
    double view = floor(0.5 - (atan2(to_eye.y, to_eye.x) - heading) * DIO_VIEWS / (2 * DIO_PI));
    return (int32_t)((int64_t)view & (DIO_VIEWS - 1));
}

/* The front and the back are their own. */
static inline int32_t dio_view_mirror(int32_t view) {
    return (DIO_VIEWS - view) % DIO_VIEWS;
}

/* What follows NAME in the name of a view's image. */
static inline char dio_view_digit(int32_t view) {
    return (char)('1' + view);
}

typedef struct DioViewClip {
    uint32_t clip; /* its index in the machine; it has as many frames as the clip that it stands for */
    bool mirrored; /* about the pivot */
} DioViewClip;

/* DIO_VIEWS for each of a machine's clips. A view that is missing on both sides is the nearest that there is.
 * Warns at `span` of views whose lengths differ, and of a machine with none. NULL when out of memory. */
const DioViewClip *dio_views_of(DioArena *arena, const DioMachine *machine, DioSpan span,
                                DioReporter *reporter);

/* As dio_machine_find_state, but "walk" also finds "walk_s". */
int32_t dio_views_find_state(const DioMachine *machine, const char *name);

/* A place in a machine's clips. */
typedef struct DioShown {
    uint32_t clip, frame;
} DioShown;

/* The heaviest frame that an animator shows; false if there is none. Views do not crossfade. */
bool dio_animator_shown(const DioAnimators *set, DioAnimator animator, DioShown *shown);
/* What a machine shows as it enters a state. */
DioShown dio_state_shown(const DioMachine *machine, int32_t state);
const DioFrame *dio_view_frame(const DioMachine *machine, const DioViewClip *views, DioShown shown,
                               int32_t view, bool *mirrored);

#endif
