#include "cli/cli.h"

static int schema(const DioCall *call) {
    const DioKind *kind = dio_kind_operand(call);
    if (!kind) return DIO_EXIT_WRONG_CALL;
    DioText text = {0};
    dio_schema_write_json(kind->schema, &text);
    return dio_print_result(call, &text);
}

const DioCommand dio_schema_command = {
    .name = "schema",
    .operands = "KIND",
    .summary = "Print a kind's JSON Schema, for completion in text editors.",
    .example = "diorama schema sector > sector.schema.json",
    .fewest = 1,
    .most = 1,
    .run = schema,
};
