/* The expansion itself, on a stack for each stage. */
#ifndef DIO_KINDS_GRAMMAR_GROW_GROWER_H
#define DIO_KINDS_GRAMMAR_GROW_GROWER_H

#include "kinds/grammar/grow/program.h"
#include "kinds/grammar/grow/solids.h"

/* The latest symbols on the way to an instance, itself first, with repeats left out. Each counts from 1. */
typedef struct DioLineage {
    uint32_t symbols[6];
} DioLineage;

typedef struct DioGrowth {
    const DioProgram *program;
    DioCity *city;
    DioGrowOptions options; /* with its limits filled in */
    uint64_t seed, budget;
    DioAffine first_frame;
    DioBounds bounds;
    DioEvaluator evaluator; /* its fault ends the growth */
    DioLineage lineage;     /* of that fault */
} DioGrowth;

void dio_run_growth(DioGrowth *growth);

/* verdict.c */
void dio_report_fault(const DioGrowth *growth, DioReporter *reporter);
void dio_report_barrenness(const DioGrowth *growth, DioReporter *reporter);

#endif
