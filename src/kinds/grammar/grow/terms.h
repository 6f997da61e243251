/* The values of expressions, and chance. */
#ifndef DIO_KINDS_GRAMMAR_GROW_TERMS_H
#define DIO_KINDS_GRAMMAR_GROW_TERMS_H

#include "base/random.h"
#include "kinds/grammar/syntax.h"

/* There is no shared stream: each instance has a key, made from its parent's. */
static inline uint64_t dio_key(uint64_t key, uint64_t number) {
    return dio_random_bits(&(DioRandom){key + 0x9E3779B97F4A7C15U * number});
}
static inline double dio_key_fraction(uint64_t key) {
    return (double)(int64_t)(key >> 11) * 0x1p-53;
}

/* What an expression can see. */
typedef struct DioTermScope {
    const DioAffine *frame;
    const double *parameters;
    uint32_t depth;
} DioTermScope;

typedef enum DioFault {
    DIO_FAULT_NONE,
    DIO_FAULT_NOT_FINITE,
    DIO_FAULT_ZERO_SCALE,
    DIO_FAULT_COLOR,
    DIO_FAULT_WEIGHT,
    DIO_FAULT_SOLID,
    DIO_FAULT_FRAME,
    DIO_FAULT_BUDGET,
    DIO_FAULT_SHAPES,
    DIO_FAULT_BYTES,
    DIO_FAULT_CANCELLED,
    DIO_FAULT_MEMORY
} DioFault;

typedef struct DioEvaluator {
    const double *constants;
    const struct DioSolids *solids;
    double (*ground)(double x, double z, void *user);
    void *user;
    DioTermScope scope;
    uint64_t key, draws;
    DioFault fault; /* the first; work goes on with finite values, to no effect */
    DioWhere where;
    double value;
} DioEvaluator;

void dio_fault(DioEvaluator *evaluator, DioFault fault, DioWhere where, double value);
double dio_ground_at(DioEvaluator *evaluator, DioVec3 point, DioWhere where);
double dio_evaluate_fully(DioEvaluator *evaluator, const DioTerm *term);

static inline double dio_evaluate(DioEvaluator *evaluator, const DioTerm *term) {
    if (term->type == DIO_TERM_NUMBER) return term->number;
    return term->type == DIO_TERM_PARAMETER ? evaluator->scope.parameters[term->index]
                                            : dio_evaluate_fully(evaluator, term);
}

/* Copies with each fixed part worked out. NULL when out of memory, or for no terms. */
DioTerm *dio_terms_folded(DioArena *arena, const DioTerm *terms, uint32_t count, const double *constants);

#endif
