/* Running a compiled condition. */
#include "animation/expression.h"

#include <math.h>

static double run(const DioInstruction **next, const DioExpressionInputs *inputs) {
    for (double value = 0;;) {
        const DioInstruction *instruction = (*next)++;
        double operand = instruction->constant;
        switch (instruction->operand) {
        case DIO_OPERAND_CONSTANT: break;
        case DIO_OPERAND_PARAMETER: operand = inputs->parameters[instruction->parameter]; break;
        /* In whole microseconds, so that three steps of 0.1 are 0.3. */
        case DIO_OPERAND_TIME: operand = round(inputs->time * 1e6) / 1e6; break;
        case DIO_OPERAND_FINISHED: operand = inputs->finished; break;
        case DIO_OPERAND_GROUP: operand = run(next, inputs); break;
        }
        switch (instruction->operation) {
        case DIO_OPERATION_END: return value;
        case DIO_OPERATION_NOT: value = value == 0; break;
        case DIO_OPERATION_NEGATE: value = -value; break;
        case DIO_OPERATION_ABS: value = fabs(value); break;
        case DIO_OPERATION_LOAD: value = operand; break;
        case DIO_OPERATION_LESS: value = value < operand; break;
        case DIO_OPERATION_AT_MOST: value = value <= operand; break;
        case DIO_OPERATION_MORE: value = value > operand; break;
        case DIO_OPERATION_AT_LEAST: value = value >= operand; break;
        case DIO_OPERATION_EQUAL: value = value == operand; break;
        case DIO_OPERATION_UNEQUAL: value = value != operand; break;
        case DIO_OPERATION_AND: value = value != 0 && operand != 0; break;
        case DIO_OPERATION_OR: value = value != 0 || operand != 0; break;
        }
    }
}

bool dio_expression_holds(const DioExpression *expression, const DioExpressionInputs *inputs) {
    const DioInstruction *next = expression->code;
    return run(&next, inputs) != 0;
}
