/* A level's sprites, found by name: in its sheets, in its sprites folder, or among our own. */
#ifndef DIO_LEVEL2D_LOOKS_H
#define DIO_LEVEL2D_LOOKS_H

#include "animation/sprites.h"
#include "kinds/level2d/view.h"

/* What a game tells its characters' animators, each of which may declare any of them. */
typedef enum DioSignal {
    DIO_SIGNAL_SPEED,
    DIO_SIGNAL_VEL_Y,  /* positive is up */
    DIO_SIGNAL_FACING, /* 0 down, 1 up, 2 sideways */
    DIO_SIGNAL_GROUNDED,
    DIO_SIGNAL_CROUCHING,
    DIO_SIGNAL_SKIDDING,
    DIO_SIGNAL_ATTACKING,
    DIO_SIGNAL_DASHING,
    DIO_SIGNAL_HOLDING,
    DIO_SIGNAL_CHASING,
    DIO_SIGNAL_DEAD,
    DIO_SIGNAL_WON,
    DIO_SIGNAL_COUNT
} DioSignal;

typedef struct DioLook {
    const char *name;
    const DioMachine *machine; /* NULL for a `map` picture */
    bool built_in, repeats;
    bool anchored;             /* its copies line up across the whole scene */
    bool fits_across;          /* it repeats only downwards */
    DioVec2 size;              /* of one copy, in units */
    const struct DioLook *cap; /* drawn over the top row; may be NULL */
    DioAnimator animator;      /* shared; 0 if it is still */
    int32_t parameters[DIO_SIGNAL_COUNT];
} DioLook;

enum { DIO_MOST_SPRITE_HOMES = 2 };

/* Fill in the first fields and call dio_looks_open. */
typedef struct DioLooks {
    DioStore *store;
    const char *game;
    DioVec2 pixels_per_unit;
    DioAnimators *animators;
    const char *homes[DIO_MOST_SPRITE_HOMES]; /* paths of files beside which to search; NULL ends them */
    DIO_LIST(const DioSheet *) sheets;
    DIO_LIST(const DioLook *) all; /* NULL for one that failed */
    DioNames names;
} DioLooks;

void dio_looks_open(DioLooks *looks, const char *level_path, const char *assets, DioReporter *reporter);
/* NULL if it cannot be had, which is reported at `span`. */
const DioLook *dio_looks_load(DioLooks *looks, const char *name, DioSpan span, DioReporter *reporter);
const DioLook *dio_looks_find(const DioLooks *looks, const char *name); /* NULL unless it has been loaded */
void dio_looks_release(DioLooks *looks);

/* These accept NULL for the look. With 0 for the animator, they use the shared one. */
void dio_look_draw(const DioLooks *looks, const DioLook *look, DioAnimator animator, DioPlace place,
                   DioColor tint, const DioView *view);
/* Covers `place` with copies at their own size, from its top-left corner. */
void dio_look_repeat(const DioLooks *looks, const DioLook *look, DioPlace place, DioColor tint,
                     const DioView *view);
/* Covers a convex shape, given in units, with copies that line up across the whole scene. */
void dio_look_fill(const DioLooks *looks, const DioLook *look, const DioVec2 corners[4], const DioView *view);
/* One row of copies, hanging below a line that is given in units from left to right. */
void dio_look_line(const DioLooks *looks, const DioLook *look, DioVec2 from, DioVec2 to, const DioView *view);
const DioFrame *dio_look_frame(const DioLooks *looks, const DioLook *look);

#endif
