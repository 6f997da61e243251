#include "kinds/grammar/grow/frames.h"

/* The cosine and the sine: exact at right angles, and alike on every machine. */
static DioVec3 heading_of(double degrees) {
    double within = fabs(degrees) < 360 ? degrees : fmod(degrees, 360);
    int32_t quarters = (int32_t)(within / 90 + 4.5) - 4;
    double x = dio_radians(within - 90 * quarters);
    double cosine = 1;
    double sine = 1;
    for (int power = 16; x != 0 && power > 0; power -= 2) {
        cosine = 1 - cosine * (x * x / (power * (power - 1)));
        sine = 1 - sine * (x * x / (power * (power + 1)));
    }
    sine *= x;
    const double circle[] = {cosine, -sine, -cosine, sine};
    return (DioVec3){circle[(quarters + 4) % 4], circle[(quarters + 7) % 4]};
}

DioVec3 dio_move_amount(DioEvaluator *evaluator, const DioModifier *modifier, const DioAffine *frame) {
    if (modifier->type == DIO_MODIFY_SNAP)
        return (DioVec3){.y = dio_ground_at(evaluator, frame->origin, modifier->where)};
    const DioTerm *terms = modifier->arguments.items;
    DioVec3 amount = {dio_evaluate(evaluator, terms)};
    amount.y = modifier->arguments.count == 3 ? dio_evaluate(evaluator, terms + 1) : amount.x;
    amount.z = modifier->arguments.count == 3 ? dio_evaluate(evaluator, terms + 2) : amount.x;
    switch (modifier->type) {
    case DIO_MODIFY_AT: return amount;
    case DIO_MODIFY_SCALE:
        if (amount.x == 0 || amount.y == 0 || amount.z == 0)
            dio_fault(evaluator, DIO_FAULT_ZERO_SCALE, modifier->where, 0);
        return amount;
    case DIO_MODIFY_COLOR:
        if (amount.x >= 0 && amount.x < 0x1000000) return amount;
        dio_fault(evaluator, DIO_FAULT_COLOR, modifier->where, amount.x);
        return (DioVec3){0};
    default: return heading_of(amount.x);
    }
}

static bool amount_is_fixed(const DioModifier *modifier, const double *constants, DioVec3 *amount) {
    double value = 0;
    for (uint32_t i = 0; i < modifier->arguments.count; i++)
        if (!dio_term_is_fixed(&modifier->arguments.items[i], constants, &value)) return false;
    DioEvaluator evaluator = {constants, .scope = {&DIO_IDENTITY, constants}};
    *amount = dio_move_amount(&evaluator, modifier, &DIO_IDENTITY);
    return modifier->type != DIO_MODIFY_SNAP && !evaluator.fault;
}

bool dio_modifiers_are_fixed(const DioModifier *modifiers, uint32_t count, const double *constants,
                             DioAffine *frame) {
    DioAffine moved = *frame;
    DioRgb color = 0;
    for (uint32_t i = 0; i < count; i++) {
        DioVec3 amount = {0};
        if (modifiers[i].type == DIO_MODIFY_COLOR) continue;
        if (!amount_is_fixed(&modifiers[i], constants, &amount)) return false;
        dio_move_by(modifiers[i].type, &amount, &moved, &color);
    }
    *frame = moved;
    return true;
}

DioMoves dio_moves_of(DioArena *arena, const DioModifier *modifiers, uint32_t count,
                      const double *constants) {
    DioMove *moves = DIO_NEW(arena, DioMove, count);
    for (uint32_t i = 0; moves && i < count; i++) {
        moves[i].type = modifiers[i].type;
        DioModifier *folded = amount_is_fixed(&modifiers[i], constants, &moves[i].amount)
                                  ? NULL
                                  : DIO_NEW(arena, DioModifier, 1);
        if (!folded) continue;
        *folded = modifiers[i];
        folded->arguments.items =
            dio_terms_folded(arena, folded->arguments.items, folded->arguments.count, constants);
        moves[i].modifier = folded;
    }
    return (DioMoves){moves, count};
}
