/* What the steps of settling share. Lengths are the outer world's metres. */
#ifndef DIO_KINDS_GRAMMAR_SETTLE_SETTLER_H
#define DIO_KINDS_GRAMMAR_SETTLE_SETTLER_H

#include "base/box_tree.h"
#include "kinds/grammar/settle/settle.h"

/* A shape, or after those a marker. Blocks that must move as one are a piece, for which its root speaks. */
typedef struct DioLoose {
    DioVolume volume;
    uint32_t step;
    uint32_t link;      /* towards its root */
    DioSettling manner; /* that its symbol or an ancestor asks for */
    bool is_paving, is_on_paving, stands;
    /* These hold for the piece, at its root. */
    bool is_grounded, is_dropped;
} DioLoose;

typedef struct DioSettler {
    DioGrammar *grammar;
    DioCity *city;
    const DioSiting *siting;
    const DioPlot *plot;
    DioArena scratch;
    DioLoose *blocks;
    uint32_t shape_count, count;
    DioBoxTree tree; /* of the shapes */
    double lift;     /* of paving, above the ground */
} DioSettler;

static inline const DioGrammarShape *dio_settler_shape(const DioSettler *settler, const DioGrown *grown) {
    return &settler->grammar->shapes.items[settler->city->uses.items[grown->use].shape];
}
static inline DioAffine dio_settler_place(const DioSettler *settler, const DioGrown *grown) {
    DioAffine frame = dio_grown_frame(grown);
    return dio_affine_product(&settler->plot->frame, &frame);
}
static inline double dio_settler_ground(const DioSettler *settler, DioVec2 at) {
    return settler->plot->height(settler->plot->context, at);
}

/* pieces.c. Fills the blocks; false when out of memory. */
bool dio_find_pieces(DioSettler *settler);
uint32_t dio_piece_root(const DioSettler *settler, uint32_t block);

/* paving.c. The first gives the lift; the second is false after an error or when out of memory. */
double dio_paving_lift(const DioSettler *settler);
bool dio_lay_paving(DioSettler *settler, DioPaving *paving, DioReporter *reporter);

#endif
