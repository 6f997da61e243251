/* What something that stands in a world of meshes is seen as: a model, or a picture, a sheet or an animator
 * that stands as a sprite. It is read through a store, into the store's arena, and shown in a vista. */
#ifndef DIO_ANIMATION_GUISE_H
#define DIO_ANIMATION_GUISE_H

#include "world/stagehand.h"
#include "world/vista.h"

#include <diorama/animation.h>

/* Its front is towards its own +Z, and a sprite's pivot is at its origin. */
typedef struct DioGuise {
    const DioModelLook *look;     /* at rest; a sprite's is a card of its first frame */
    const DioMachine *machine;    /* for dio_animator_add; NULL if it never changes */
    const struct DioCards *cards; /* NULL for a model, and for a sprite that is one card from every side */
} DioGuise;

typedef struct DioGuiseWish {
    const char *path;     /* of a file that exists */
    const char *clip;     /* or state, that it starts in; may be NULL */
    const char *animator; /* the path of one for a model; may be NULL */
    /* Of a sprite's first canvas, in metres. One that is 0 follows from the other; with both, it is 1 high.
     */
    double width, height;
    bool directional;
    bool walks; /* clips with the usual names make it an animator, as in dio_rig_for_walker */
    double speed;
    DioSpan span, clip_span; /* for messages */
    bool bright;             /* a sprite is not shaded */
} DioGuiseWish;

/* Whether a file's name is that of a picture, a sheet or an animator, and not of a model. */
bool dio_names_a_sprite(const char *path);
/* NULL after a report, or when the store's arena has run out of memory. Each call makes a new one. */
const DioGuise *dio_guise_read(DioStore *store, const DioGuiseWish *wish, DioReporter *reporter);
/* For the file that a breed's look names. A sprite takes the breed's height and keeps its own shape. */
DioGuiseWish dio_guise_wish_of(const DioBreed *breed, const char *path);
/* Round its origin: as wide and high as the breed says, and otherwise as its guise, which may be NULL, is. */
DioBounds dio_breed_bounds(const DioBreed *breed, const DioGuise *guise);

/* Adds it to a vista whose lens is set, as it was a moment ago. `animator` is 0 if it has none. The guise's
 * look must outlast the frame. False when out of memory. */
bool dio_guise_show(DioVista *vista, DioGuise guise, const DioAffine *place, const DioAnimators *set,
                    DioAnimator animator, double seconds_ago);

#endif
