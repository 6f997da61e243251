/* What modifiers do to a frame and its colour. */
#ifndef DIO_KINDS_GRAMMAR_GROW_FRAMES_H
#define DIO_KINDS_GRAMMAR_GROW_FRAMES_H

#include "kinds/grammar/grow/terms.h"

typedef struct DioMove {
    DioModifierType type;
    DioVec3 amount; /* an offset, factors, a cosine and a sine, or a colour */
    const DioModifier
        *modifier; /* with its terms folded, if the amount must be worked out each time; else NULL */
} DioMove;

typedef struct DioMoves {
    const DioMove *items;
    uint32_t count;
} DioMoves;

DioMoves dio_moves_of(DioArena *arena, const DioModifier *modifiers, uint32_t count, const double *constants);
DioVec3 dio_move_amount(DioEvaluator *evaluator, const DioModifier *modifier, const DioAffine *frame);

/* Turns `from` towards `to`. */
static inline void dio_swing(DioVec3 *from, DioVec3 *to, double cosine, double sine) {
    DioVec3 turned = dio_along3(dio_scale3(*from, cosine), *to, sine);
    *to = dio_along3(dio_scale3(*to, cosine), *from, -sine);
    *from = turned;
}

static inline void dio_move_by(DioModifierType type, const DioVec3 *amount, DioAffine *frame, DioRgb *color) {
    switch (type) {
    case DIO_MODIFY_AT: frame->origin = dio_affine_point(frame, *amount); break;
    case DIO_MODIFY_TURN: dio_swing(&frame->z, &frame->x, amount->x, amount->y); break;
    case DIO_MODIFY_PITCH: dio_swing(&frame->x, &frame->y, amount->x, amount->y); break;
    case DIO_MODIFY_ROLL: dio_swing(&frame->y, &frame->z, amount->x, amount->y); break;
    case DIO_MODIFY_SCALE:
        frame->x = dio_scale3(frame->x, amount->x);
        frame->y = dio_scale3(frame->y, amount->y);
        frame->z = dio_scale3(frame->z, amount->z);
        break;
    case DIO_MODIFY_COLOR: *color = (DioRgb)(int32_t)amount->x; break;
    case DIO_MODIFY_SNAP: frame->origin.y = amount->y; break;
    }
}

static inline void dio_apply_moves(DioEvaluator *evaluator, DioMoves moves, DioAffine *frame, DioRgb *color) {
    for (uint32_t i = 0; i < moves.count; i++) {
        const DioMove *move = &moves.items[i];
        DioVec3 amount = move->modifier ? dio_move_amount(evaluator, move->modifier, frame) : move->amount;
        dio_move_by(move->type, &amount, frame, color);
    }
}

#endif
