#include "kinds/grammar/grow/terms.h"

#include "kinds/grammar/grow/solids.h"

#include <stdlib.h>

enum { FEW = 8 };

void dio_fault(DioEvaluator *evaluator, DioFault fault, DioWhere where, double value) {
    if (evaluator->fault) return;
    evaluator->fault = fault;
    evaluator->where = where;
    evaluator->value = value;
}

static double finite_only(DioEvaluator *evaluator, double value, const DioWhere *where) {
    if (isfinite(value)) return value;
    dio_fault(evaluator, DIO_FAULT_NOT_FINITE, *where, value);
    return 1;
}

double dio_ground_at(DioEvaluator *evaluator, DioVec3 point, DioWhere where) {
    bool asks = evaluator->ground && isfinite(point.x + point.z);
    return asks ? finite_only(evaluator, evaluator->ground(point.x, point.z, evaluator->user), &where) : 0;
}

static double draw(DioEvaluator *evaluator) {
    return dio_key_fraction(dio_key(evaluator->key, ((uint64_t)1 << 32) + evaluator->draws++));
}

static double modulo(double a, double b) {
    double rest = fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static double operate(DioOperator operation, double a, double b) {
    switch (operation) {
    case DIO_OP_OR:
    case DIO_OP_AND: return b != 0; /* the first operand did not decide it */
    case DIO_OP_LESS: return a < b;
    case DIO_OP_AT_MOST: return a <= b;
    case DIO_OP_MORE: return a > b;
    case DIO_OP_AT_LEAST: return a >= b;
    case DIO_OP_EQUAL: return a == b;
    case DIO_OP_UNEQUAL: return a != b;
    case DIO_OP_PLUS: return a + b;
    case DIO_OP_MINUS: return a - b;
    case DIO_OP_TIMES: return a * b;
    case DIO_OP_OVER: return a / b;
    case DIO_OP_MODULO: return modulo(a, b);
    }
    return 0;
}

static double run_series(DioEvaluator *evaluator, const DioTerm *series) {
    double value = dio_evaluate(evaluator, series->operands);
    for (const DioTerm *next = series->operands + 1; next < series->operands + series->count; next++) {
        if (next->before == (value != 0 ? DIO_OP_OR : DIO_OP_AND)) return value != 0;
        value = finite_only(evaluator, operate(next->before, value, dio_evaluate(evaluator, next)),
                            &series->where);
    }
    return value;
}

static double extreme(DioEvaluator *evaluator, const DioTerm *term) {
    double value = dio_evaluate(evaluator, term->operands);
    for (uint32_t i = 1; i < term->count; i++) {
        double next = dio_evaluate(evaluator, &term->operands[i]);
        value = term->type == DIO_TERM_MIN ? dio_min(value, next) : dio_max(value, next);
    }
    return value;
}

static double pick(DioEvaluator *evaluator, const DioTerm *term) {
    double few[FEW] = {0};
    double *values = term->count <= FEW ? few : calloc(term->count, sizeof *values);
    if (!values) dio_fault(evaluator, DIO_FAULT_MEMORY, term->where, 0);
    for (uint32_t i = 0; values && i < term->count; i++)
        values[i] = dio_evaluate(evaluator, &term->operands[i]);
    double value = values ? values[(size_t)dio_min(term->count * draw(evaluator), term->count - 1)] : 1;
    if (values != few) free(values);
    return value;
}

static double channel(double share) {
    return floor(dio_clamp(share, 0, 1) * 255 + 0.5);
}

static double call(DioEvaluator *evaluator, const DioTerm *term) {
    double values[3] = {0};
    for (uint32_t i = 0; i < term->count && i < DIO_COUNT(values); i++)
        values[i] = dio_evaluate(evaluator, &term->operands[i]);
    const double a = values[0];
    const double b = values[1];
    const DioAffine *frame = evaluator->scope.frame;
    switch (term->type) {
    case DIO_TERM_ABS: return fabs(a);
    case DIO_TERM_FLOOR: return floor(a);
    case DIO_TERM_SQRT: return sqrt(a);
    case DIO_TERM_RGB: return channel(a) * 0x10000 + channel(b) * 0x100 + channel(values[2]);
    case DIO_TERM_RAND: return a + (b - a) * draw(evaluator);
    case DIO_TERM_RANDINT: return a + floor((b - a + 1) * draw(evaluator));
    case DIO_TERM_PROBE:
        return dio_solids_hold(evaluator->solids, term->index,
                               dio_affine_point(frame, (DioVec3){a, b, values[2]}));
    default: return dio_ground_at(evaluator, dio_affine_point(frame, (DioVec3){a, 0, b}), term->where);
    }
}

double dio_evaluate_fully(DioEvaluator *evaluator, const DioTerm *term) {
    switch (term->type) {
    case DIO_TERM_NUMBER: return term->number;
    case DIO_TERM_CONSTANT: return evaluator->constants[term->index];
    case DIO_TERM_PARAMETER: return evaluator->scope.parameters[term->index];
    case DIO_TERM_SERIES: return run_series(evaluator, term);
    case DIO_TERM_NEGATIVE: return -dio_evaluate(evaluator, term->operands);
    case DIO_TERM_NOT: return dio_evaluate(evaluator, term->operands) == 0;
    case DIO_TERM_MIN:
    case DIO_TERM_MAX: return extreme(evaluator, term);
    case DIO_TERM_PICK: return pick(evaluator, term);
    case DIO_TERM_DEPTH: return evaluator->scope.depth;
    case DIO_TERM_X: return evaluator->scope.frame->origin.x;
    case DIO_TERM_Y: return evaluator->scope.frame->origin.y;
    case DIO_TERM_Z: return evaluator->scope.frame->origin.z;
    default: return finite_only(evaluator, call(evaluator, term), &term->where);
    }
}

static bool varies_itself(const DioTerm *term) {
    return term->type == DIO_TERM_NAME || term->type == DIO_TERM_PARAMETER || term->type >= DIO_TERM_RAND;
}

static bool varies(const DioTerm *term) {
    for (uint32_t i = 0; i < term->count; i++)
        if (varies(&term->operands[i])) return true;
    return varies_itself(term);
}

/* What is not finite is left as it is, to be an error only if it is reached. */
bool dio_term_is_fixed(const DioTerm *term, const double *constants, double *value) {
    if (varies(term)) return false;
    DioEvaluator evaluator = {constants, .scope = {&DIO_IDENTITY, constants}};
    *value = dio_evaluate(&evaluator, term);
    return !evaluator.fault;
}

DioTerm *dio_terms_folded(DioArena *arena, const DioTerm *terms, uint32_t count, const double *constants) {
    DioTerm *copies = terms && count ? DIO_NEW(arena, DioTerm, count) : NULL;
    for (uint32_t i = 0; copies && i < count; i++) {
        DioTerm *copy = &copies[i];
        *copy = terms[i];
        copy->operands = dio_terms_folded(arena, copy->operands, copy->count, constants);
        bool fixed = !arena->failed && !varies_itself(copy);
        for (uint32_t j = 0; fixed && j < copy->count; j++) fixed = copy->operands[j].type == DIO_TERM_NUMBER;
        double value = 0;
        if (fixed && dio_term_is_fixed(copy, constants, &value))
            *copy = (DioTerm){DIO_TERM_NUMBER, copy->before, value, .where = copy->where};
    }
    return copies;
}
