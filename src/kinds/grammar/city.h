/* What a grammar grew. */
#ifndef DIO_KINDS_GRAMMAR_CITY_H
#define DIO_KINDS_GRAMMAR_CITY_H

#include "kinds/grammar/syntax.h"

/* A shape as one node or rule places it; or a marker. */
typedef struct DioShapeUse {
    int32_t shape;          /* in the grammar's list; DIO_NONE for a marker */
    int32_t symbol;         /* DIO_NONE for a shape that is the start */
    const DioNext *written; /* NULL for a marker */
} DioShapeUse;

typedef struct DioGrown {
    float frame[12]; /* the axes, then the origin; finite, and perhaps sheared or mirrored */
    DioRgb color;
    uint32_t use;
} DioGrown;

typedef struct DioTrailStep {
    uint32_t parent; /* counted from 1; 0 at the start */
    uint32_t origin; /* in `origins` */
} DioTrailStep;

struct DioCity {
    const DioGrammar *grammar;
    DioArena arena;
    DIO_LIST(DioGrown) shapes, markers;
    DIO_LIST(DioShapeUse) uses;
    DioSymbolCount *counts; /* one for each symbol */
    size_t symbol_count;
    const double *constants; /* the value of each */
    uint64_t attempts;
    bool partial;
    DIO_LIST(const DioNext *) origins; /* each successor that names a symbol */
    DIO_LIST(DioTrailStep) steps;      /* these two are empty without trails */
    DIO_LIST(uint32_t) step_of_shape;  /* counted from 1 */
};

/* dio_grammar_build, for a caller that has a reporter. */
DioCity *dio_grow_city(DioGrammar *grammar, const DioGrowOptions *options, DioReporter *reporter);

static inline DioAffine dio_grown_frame(const DioGrown *grown) {
    const float *f = grown->frame;
    return (DioAffine){{f[0], f[1], f[2]}, {f[3], f[4], f[5]}, {f[6], f[7], f[8]}, {f[9], f[10], f[11]}};
}

#endif
