#include "api/tour.h"
#include "app/messages.h"
#include "cli/cli.h"

#include <string.h>

static void write_diagnostic(DioJson *json, const DioDiagnostic *diagnostic) {
    dio_json_open_object(json, NULL);
    dio_json_string(json, "severity", diagnostic->severity == DIO_SEVERITY_ERROR ? "error" : "warning");
    dio_json_string(json, "file", diagnostic->file);
    dio_json_number(json, "line", diagnostic->line);
    dio_json_number(json, "column", diagnostic->column);
    dio_json_string(json, "message", diagnostic->message);
    dio_json_string(json, "code", diagnostic->code);
    dio_json_string(json, "fix", diagnostic->fix);
    dio_json_close_object(json);
}

static void write_outcome(DioJson *json, const DioOutcome *outcome) {
    dio_json_open_object(json, NULL);
    dio_json_string(json, "name", outcome->name);
    if (outcome->file) dio_json_string(json, "file", outcome->file);
    dio_json_number(json, "line", outcome->line);
    dio_json_number(json, "asked", (double)outcome->asked);
    dio_json_number(json, "made", (double)outcome->made);
    dio_json_open_object(json, "dropped");
    for (size_t i = 0; i < outcome->reason_count; i++)
        dio_json_number(json, outcome->dropped[i].name, (double)outcome->dropped[i].value);
    dio_json_close_object(json);
    dio_json_close_object(json);
}

static void write_json(DioText *text, const char *path, DioLoaded loaded, const DioDiagnostics *found,
                       const size_t *why) {
    DioJson json = dio_json_start(text, false);
    dio_json_string(&json, "file", path);
    dio_json_string(&json, "kind", loaded.kind ? loaded.kind->name : NULL);
    dio_json_boolean(&json, "ok", loaded.world != NULL);
    dio_json_number(&json, "errors", (double)dio_diagnostics_total(found, DIO_SEVERITY_ERROR));
    dio_json_number(&json, "warnings", (double)dio_diagnostics_total(found, DIO_SEVERITY_WARNING));
    dio_json_open_array(&json, "diagnostics");
    for (size_t i = 0; i < dio_diagnostics_count(found); i++)
        write_diagnostic(&json, dio_diagnostics_get(found, i));
    dio_json_close_array(&json);
    dio_json_open_object(&json, "stats");
    for (size_t i = 0; loaded.world && i < loaded.world->stats.count; i++)
        dio_json_number(&json, loaded.world->stats.items[i].name, (double)loaded.world->stats.items[i].value);
    dio_json_close_object(&json);
    dio_json_open_array(&json, "rules");
    for (size_t i = 0; loaded.world && i < loaded.world->outcomes.count; i++)
        write_outcome(&json, &loaded.world->outcomes.items[i]);
    dio_json_close_array(&json);
    if (why) dio_describe_trail(text, &json, loaded.world, *why);
    dio_json_finish(&json);
}

static void write_count(DioText *text, size_t count, const char *plural) {
    if (count) dio_text_print(text, ", %zu %.*s", count, (int)strlen(plural) - (count == 1), plural);
}

static void describe_outcome(DioText *text, const DioOutcome *outcome) {
    dio_text_print(text, "  line %u%s", outcome->line, *outcome->name ? ", " : "");
    dio_text_add_printable(text, outcome->name, strlen(outcome->name));
    dio_text_print(text, ": %zu of %zu", outcome->made, outcome->asked);
    for (size_t i = 0; i < outcome->reason_count; i++)
        dio_text_print(text, "%s %zu for %s", i ? "," : "; dropped", outcome->dropped[i].value,
                       outcome->dropped[i].name);
    dio_text_print(text, "\n");
}

static void write_summary(DioText *text, const char *path, const DioWorld *world, const DioDiagnostics *found,
                          const size_t *why) {
    dio_text_add_printable(text, path, strlen(path));
    dio_text_print(text, ": %s", world ? "ok" : "failed");
    for (size_t i = 0; world && i < world->stats.count; i++)
        write_count(text, world->stats.items[i].value, world->stats.items[i].name);
    write_count(text, dio_diagnostics_total(found, DIO_SEVERITY_ERROR), "errors");
    write_count(text, dio_diagnostics_total(found, DIO_SEVERITY_WARNING), "warnings");
    dio_text_print(text, "\n");
    if (why) {
        dio_describe_trail(text, NULL, world, *why);
    } else if (world && world->kind->grows) {
        dio_describe_symbols(text, world);
    } else {
        for (size_t i = 0; world && i < world->outcomes.count; i++)
            describe_outcome(text, &world->outcomes.items[i]);
    }
}

static bool stop_at_once(const char *symbol, const char *file, uint32_t line, void *user) {
    (void)symbol, (void)file, (void)line, (void)user;
    return false;
}

static bool can_explain(const DioCall *call, const char *path, const DioWorld *world, size_t shape) {
    DioReporter reporter = {.list = call->diagnostics, .file = path};
    if (!world->kind->grows) {
        dio_error(&reporter, "bad-option", DIO_NO_SPAN, "--why is for a grammar, whose rules lead to shapes");
    } else if (!world->kind->explain(world, shape, stop_at_once, NULL)) {
        dio_error(&reporter, "bad-option", DIO_NO_SPAN,
                  "--why asks for shape %zu, and the city has no such shape; they are counted from 0", shape);
    }
    return reporter.error_count == 0;
}

static int check(const DioCall *call) {
    DioLoadOptions options = dio_load_options(call);
    DioTour tour = {0};
    int status = DIO_EXIT_OK;
    for (size_t i = 0; i < call->operand_count; i++) {
        dio_print_diagnostics(stderr, call->diagnostics); /* any about the call itself */
        dio_diagnostics_clear(call->diagnostics);
        DioLoaded loaded = dio_load(call->operands[i], &options, NULL, call->diagnostics);
        if (loaded.world && !dio_tour_from(&tour, loaded.world, &options, call->diagnostics)) {
            dio_world_destroy(loaded.world);
            loaded.world = NULL;
        }
        size_t shape = (size_t)call->why.numbers[0];
        const size_t *why =
            call->why.text && loaded.world && can_explain(call, call->operands[i], loaded.world, shape)
                ? &shape
                : NULL;
        if (call->why.text && !why) status = DIO_EXIT_BAD_INPUT;
        DioText text = {0};
        if (call->json.text) {
            write_json(&text, call->operands[i], loaded, call->diagnostics, why);
        } else {
            dio_print_diagnostics(stderr, call->diagnostics);
            write_summary(&text, call->operands[i], loaded.world, call->diagnostics, why);
        }
        dio_diagnostics_clear(call->diagnostics);
        if (dio_print_result(call, &text) != DIO_EXIT_OK || !loaded.world) status = DIO_EXIT_BAD_INPUT;
        fflush(stdout);
        dio_world_destroy(loaded.world);
    }
    dio_tour_release(&tour);
    return status;
}

const DioCommand dio_check_command = {
    .name = "check",
    .operands = "FILE...",
    .summary = "Report every problem in each file, and in the worlds that its doors lead to.",
    .example = "diorama check levels/*.toml",
    .fewest = 1,
    .most = SIZE_MAX,
    .options = DIO_OPTIONS_JSON | DIO_OPTIONS_CHECK,
    .run = check,
};
