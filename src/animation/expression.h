/* The conditions written in "when": checked and compiled at load, and run without allocating. */
#ifndef DIO_ANIMATION_EXPRESSION_H
#define DIO_ANIMATION_EXPRESSION_H

#include "animation/name_index.h"
#include "document/node.h"

#include <diorama/animation.h>

/* Each instruction changes one running value. Those from LOAD on take an operand. */
typedef enum DioOperation {
    DIO_OPERATION_END,
    DIO_OPERATION_NOT,
    DIO_OPERATION_NEGATE,
    DIO_OPERATION_ABS,
    DIO_OPERATION_LOAD,
    DIO_OPERATION_LESS,
    DIO_OPERATION_AT_MOST,
    DIO_OPERATION_MORE,
    DIO_OPERATION_AT_LEAST,
    DIO_OPERATION_EQUAL,
    DIO_OPERATION_UNEQUAL,
    DIO_OPERATION_AND,
    DIO_OPERATION_OR,
} DioOperation;

typedef enum DioOperand {
    DIO_OPERAND_CONSTANT,
    DIO_OPERAND_PARAMETER,
    DIO_OPERAND_TIME,
    DIO_OPERAND_FINISHED,
    DIO_OPERAND_GROUP, /* the instructions that follow, up to their END */
} DioOperand;

typedef struct DioInstruction {
    DioOperation operation;
    DioOperand operand;
    uint32_t parameter;
    double constant;
} DioInstruction;

typedef struct DioExpression {
    const DioInstruction *code; /* NULL for no expression */
    uint32_t length;
    bool uses_time, uses_triggers, constant;
} DioExpression;

typedef struct DioExpressionScope {
    const DioParameter *parameters;
    DioNameIndex names;
} DioExpressionScope;

/* Compiles a string's text. On failure, which is reported at its place within the string, `code` is NULL. */
DioExpression dio_expression_compile(DioArena *arena, const DioNode *string, DioExpressionScope scope,
                                     DioReporter *reporter);
bool dio_expression_reserves(const char *name); /* such as "time" */

typedef struct DioExpressionInputs {
    const double *parameters;
    double time;
    bool finished;
} DioExpressionInputs;
bool dio_expression_holds(const DioExpression *expression, const DioExpressionInputs *inputs);

#endif
