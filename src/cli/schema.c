#include "cli/cli.h"

static int schema(const DioCall *call) {
    const DioKind *kind = dio_kind_operand(call);
    if (!kind) return DIO_EXIT_WRONG_CALL;
    if (!kind->schema) {
        DioReporter reporter = {.list = call->diagnostics};
        dio_error(&reporter, "unsupported", DIO_NO_SPAN,
                  "%s are a language of their own, which JSON Schema cannot describe", kind->files);
        dio_set_fix(&reporter,
                    "\"diorama check\" finds the mistakes in a file, and docs/%s.md has the syntax",
                    kind->name);
        return DIO_EXIT_BAD_INPUT;
    }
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
