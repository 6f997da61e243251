/* The expansion itself, on a stack for each stage. */
#ifndef DIO_KINDS_GRAMMAR_GROW_GROWER_H
#define DIO_KINDS_GRAMMAR_GROW_GROWER_H

#include "kinds/grammar/grow/program.h"
#include "kinds/grammar/grow/siting.h"
#include "kinds/grammar/grow/solids.h"

/* The latest symbols on the way to an instance, with repeats left out: four of them, each counted from 1,
 * with the latest in the low half of `newer`. */
typedef struct DioLineage {
    uint64_t newer, older;
} DioLineage;

static inline DioLineage dio_lineage_with(DioLineage lineage, uint32_t symbol) {
    bool repeats = (uint32_t)lineage.newer == symbol + 1;
    return (DioLineage){repeats ? lineage.newer : lineage.newer << 32 | (symbol + 1),
                        repeats ? lineage.older : lineage.older << 32 | lineage.newer >> 32};
}

typedef struct DioGrowth {
    const DioProgram *program;
    DioCity *city;
    DioGrowOptions options; /* with its limits filled in */
    uint64_t seed, budget;
    DioAffine first_frame;
    DioBounds bounds;
    DioSiting *siting;      /* NULL with no plot */
    DioEvaluator evaluator; /* its fault ends the growth */
    DioLineage lineage;     /* of that fault */
} DioGrowth;

void dio_run_growth(DioGrowth *growth);

/* verdict.c */
void dio_report_fault(const DioGrowth *growth, DioReporter *reporter);
void dio_report_barrenness(const DioGrowth *growth, DioReporter *reporter);

#endif
