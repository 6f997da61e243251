#include "app/messages.h"
#include "base/suggest.h"
#include "cli/cli.h"

#include <stdlib.h>
#include <string.h>

static int print_overview(FILE *stream) {
    fputs("Diorama checks, plays, edits, renders, converts and exports game worlds written as text.\n\n"
          "Usage: diorama COMMAND ...\n\n",
          stream);
    for (size_t i = 0; dio_commands[i]; i++)
        fprintf(stream, "  %-9s%s\n", dio_commands[i]->name, dio_commands[i]->summary);
    fputs("\nExample: diorama new sector my-level && diorama play my-level/level.toml\n"
          "\"diorama COMMAND --help\" gives a command's options.\n",
          stream);
    return stream == stdout ? DIO_EXIT_OK : DIO_EXIT_WRONG_CALL;
}

static int print_help(const DioCommand *command) {
    printf("Usage: diorama %s %s [OPTIONS]\n\n%s\n\n", command->name, command->operands, command->summary);
    dio_print_options(command->options);
    printf("\nExample: %s\n", command->example);
    return DIO_EXIT_OK;
}

static int print_version(void) {
    printf("diorama %s\n", dio_version());
    return DIO_EXIT_OK;
}

static int run_command(DioCall *call) {
    const DioCommand *command = call->command;
    if (call->help.text) return print_help(command);
    if (call->version.text) return print_version();
    if (call->operand_count < command->fewest)
        return dio_wrong_call(call, NULL, "\"%s\" needs %s", command->name, command->operands);
    if (call->operand_count > command->most)
        return dio_wrong_call(call, NULL, "\"%s\" takes %s, so \"%s\" is one too many", command->name,
                              command->operands, call->operands[command->most]);
    DioReporter reporter = {.list = call->diagnostics};
    DioSimd simd = DIO_SIMD_SCALAR;
    if (!dio_simd_choose(getenv("DIORAMA_SIMD"), &simd, &reporter)) {
        dio_set_fix(&reporter, "change or unset DIORAMA_SIMD");
        return DIO_EXIT_WRONG_CALL;
    }
    return command->run(call);
}

static int dispatch(DioCall *call, char **words, size_t count) {
    if (count == 0) return print_overview(stderr);
    if (strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0 || strcmp(words[0], "help") == 0)
        return print_overview(stdout);
    if (strcmp(words[0], "--version") == 0) return print_version();
    DioSuggestion suggestion = {.wanted = words[0]};
    for (size_t i = 0; dio_commands[i]; i++) {
        if (strcmp(dio_commands[i]->name, words[0]) == 0) call->command = dio_commands[i];
        dio_suggestion_offer(&suggestion, dio_commands[i]->name);
    }
    if (!call->command && words[0][0] == '-')
        return dio_wrong_call(call, NULL, "the command comes first, before %s", words[0]);
    if (!call->command) return dio_wrong_call(call, suggestion.best, "unknown command \"%s\"", words[0]);
    return dio_parse_options(call, words + 1, count - 1) ? run_command(call) : DIO_EXIT_WRONG_CALL;
}

int dio_run_command_line(char **words, size_t count) {
    DioCall call = {.diagnostics = dio_diagnostics_create(), .growth = &(DioGrowthMeter){0}};
    if (!call.diagnostics) {
        fputs("diorama: error: out of memory\n", stderr);
        return DIO_EXIT_BAD_INPUT;
    }
    int status = dispatch(&call, words, count);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        dio_error(&(DioReporter){.list = call.diagnostics}, "cannot-write", DIO_NO_SPAN,
                  "cannot write to standard output");
        status = DIO_EXIT_BAD_INPUT;
    }
    dio_print_diagnostics(stderr, call.diagnostics);
    dio_diagnostics_destroy(call.diagnostics);
    dio_arena_release(&call.arena);
    return status;
}
