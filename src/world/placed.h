/* How a 3D kind tells exporters what it holds. */
#ifndef DIO_WORLD_PLACED_H
#define DIO_WORLD_PLACED_H

#include "world/scenery.h"

/* As it was when loaded. No string is NULL. */
typedef struct DioPlaced {
    const char *recipe, *url, *name, *role;
    const DioModel *model;  /* NULL if it has no shape */
    DioAffine place;        /* in the world */
    DioTransform transform; /* the same, but for any shear */
    bool is_instance;       /* placed by a rule, and so in the instance list; if not, it has a model */
    bool is_tinted;
    DioRgb tint;                /* multiplies its base colours */
    const char *symbol, *shape; /* a grammar has these in place of a recipe; elsewhere they alone are NULL */
} DioPlaced;

static inline DioRgb dio_placed_tint(const DioPlaced *placed) {
    return placed->is_tinted ? placed->tint : DIO_RGB_WHITE;
}
static inline const char *dio_placed_maker(const DioPlaced *placed) {
    return placed->symbol ? placed->symbol : placed->recipe;
}

typedef bool DioPlacedVisitor(const DioPlaced *placed, void *context); /* false stops the visit */

#endif
