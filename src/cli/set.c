/* One change to a file, through the desk that the editor uses. */
#include "app/messages.h"
#include "cli/cli.h"
#include "document/json.h"
#include "edit/desk.h"

#include <string.h>

/* JSON, but that a word needs no quotes, and nor does a number that replaces a string. */
static const DioNode *value_of(const char *text, const DioNode *old, DioNode *plain, DioArena *arena,
                               DioReporter *reporter) {
    if (*text && strchr("[{\"", *text)) return dio_json_parse_value(text, "the new value", arena, reporter);
    bool stays_text = old && old->type == DIO_NODE_STRING;
    const DioNode *parsed = stays_text ? NULL : dio_json_parse_value(text, "", arena, &(DioReporter){0});
    double number = 0;
    *plain = dio_string_value(text);
    if (!stays_text && dio_parse_number(text, &number)) *plain = dio_number_value(number);
    if (parsed && parsed->type == DIO_NODE_INTEGER)
        *plain = (DioNode){DIO_NODE_INTEGER, .text = text, .number = number};
    return parsed && !dio_node_is_number(parsed) ? parsed : plain;
}

static bool change(DioDesk *desk, const char *pointer, const char *text, DioReporter *reporter) {
    DioArena arena = {0};
    DioTarget target;
    DioNode plain;
    const DioNode *value = dio_document_follow(desk->document, pointer, &arena, &target, reporter)
                               ? value_of(text, target.node, &plain, &arena, reporter)
                               : NULL;
    bool changed = value && dio_document_set(desk->document, pointer, value, reporter);
    dio_arena_release(&arena);
    return changed;
}

static bool check_and_save(DioDesk *desk, DioReporter *reporter) {
    size_t errors_before = dio_diagnostics_total(desk->problems, DIO_SEVERITY_ERROR);
    dio_desk_reload(desk);
    dio_print_diagnostics(stderr, desk->problems);
    if (desk->soundness == DIO_BROKEN ||
        dio_diagnostics_total(desk->problems, DIO_SEVERITY_ERROR) > errors_before) {
        dio_error(reporter, "refused", DIO_NO_SPAN,
                  "the file would not be valid with this value, so it is unchanged");
        return false;
    }
    if (dio_desk_save(desk, NULL, false) == DIO_SAVED) return true;
    dio_error(reporter, "cannot-write", DIO_NO_SPAN, "%s", dio_desk_message(desk));
    return false;
}

static int set(const DioCall *call) {
    const char *path = call->operands[0];
    DioReporter reporter = {.list = call->diagnostics, .file = path};
    DioFile file;
    const char *problem = dio_file_open(&file, path);
    dio_file_close(&file);
    if (problem) dio_error(&reporter, "cannot-read", DIO_NO_SPAN, "cannot open the file: %s", problem);
    const DioKind *kind = problem ? NULL : dio_kind_at(path, call->diagnostics);
    DioLoadOptions options = dio_load_options(call);
    DioDesk *desk =
        kind ? dio_desk_open_in(&dio_engine, kind, path, &options, NULL, call->diagnostics) : NULL;
    bool done = desk && change(desk, call->operands[1], call->operands[2], &reporter) &&
                check_and_save(desk, &reporter);
    dio_desk_close(desk);
    return done ? DIO_EXIT_OK : DIO_EXIT_BAD_INPUT;
}

const DioCommand dio_set_command = {
    .name = "set",
    .operands = "FILE POINTER VALUE",
    .summary = "Change one value, named by a JSON Pointer, and no other byte.",
    .example = "diorama set level.toml /sectors/0/light 0.25",
    .fewest = 3,
    .most = 3,
    .run = set,
};
