/* The top of an .anim.json and its parameters, and the ways in to reading one. */
#include "animation/reader.h"

#include "document/json.h"

#include <math.h>
#include <string.h>

const char *dio_machine_string(DioMachineReader *reader, const char *text) {
    const char *copy = dio_arena_string(reader->arena, text, strlen(text));
    return copy ? copy : "";
}

DioNameIndex dio_index_keys(DioMachineReader *reader, const DioNode *table, const char *what) {
    DioIndexedName *entries = table ? DIO_NEW(reader->arena, DioIndexedName, table->count) : NULL;
    if (!entries) return (DioNameIndex){0};
    for (uint32_t i = 0; i < table->count; i++)
        entries[i] = (DioIndexedName){dio_machine_string(reader, table->children[i].key), (int32_t)i};
    DioNameIndex names = dio_name_index_of(entries, table->count);
    for (uint32_t i = 1; i < table->count && !reader->arena->failed; i++)
        if (strcmp(entries[i].name, entries[i - 1].name) == 0)
            dio_error(reader->reporter, "duplicate-name", table->children[entries[i].index].key_span,
                      "there is already a %s \"%s\"", what, entries[i].name);
    return names;
}

void dio_entry_enter(DioMachineReader *reader, const char *label, const char *name) {
    if (!reader->reporter->source) dio_scope_enter(reader->reporter, label, name, 0);
}

void dio_entry_leave(DioMachineReader *reader) {
    if (!reader->reporter->source) dio_scope_leave(reader->reporter);
}

const DioNode *dio_find_of_type(const DioNode *table, const char *key, DioNodeType type) {
    const DioNode *node = dio_node_find(table, key);
    return node && node->type == type ? node : NULL;
}

const char *dio_machine_locate(DioMachineReader *reader, const DioNode *name) {
    const char *path = dio_store_locate(reader->store, reader->reporter->file, name->text);
    if (!path)
        dio_error(reader->reporter, "missing-file", name->span, "cannot find the %s \"%s\"", name->key,
                  name->text);
    return path;
}

void dio_ignore_key(DioMachineReader *reader, DioValue value, const char *because) {
    if (value.node)
        dio_warning(reader->reporter, "no-effect", value.node->key_span, "\"%s\" is ignored: %s",
                    value.node->key, because);
}

bool dio_read_event(DioMachineReader *reader, const DioNode *node, bool timed, DioFrameEventRecord *record) {
    bool read = dio_schema_read(&dio_frame_event_schema, node, record, reader->reporter);
    const char *rule =
        timed ? "a model's events are placed by \"time\"" : "a sprite's events are placed by \"frame\"";
    if ((timed ? record->time : record->frame).given) {
        dio_ignore_key(reader, timed ? record->frame : record->time, rule);
        return read;
    }
    if (node->type != DIO_NODE_TABLE) return false;
    dio_error(reader->reporter, "missing-key", (DioSpan){node->span.begin, node->span.begin + 1},
              "the event has no \"%s\"", timed ? "time" : "frame");
    dio_set_fix(reader->reporter, "%s", rule);
    return false;
}

static void read_first_value(DioParameter *parameter, const DioNode *value, DioReporter *reporter) {
    if (parameter->type == DIO_PARAMETER_TRIGGER) {
        dio_warning(reporter, "no-effect", value->key_span,
                    "a trigger starts unset, so \"value\" is ignored");
    } else if (parameter->type == DIO_PARAMETER_NUMBER ? !dio_node_is_number(value)
                                                       : value->type != DIO_NODE_BOOLEAN) {
        dio_error(reporter, "wrong-type", value->span, "this parameter takes a %s, not %s",
                  dio_parameter_type_names[parameter->type], dio_node_type_name(value));
    } else if (!isfinite(value->number)) {
        dio_error(reporter, "bad-number", value->span, "a parameter must be finite");
    } else {
        parameter->initial = value->number;
    }
}

static void read_parameter(DioParameter *parameter, const DioNode *node, DioReporter *reporter) {
    if (dio_expression_reserves(node->key))
        dio_error(reporter, "duplicate-name", node->key_span, "\"%s\" already has a meaning in conditions",
                  node->key);
    parameter->type = dio_node_is_number(node) ? DIO_PARAMETER_NUMBER : DIO_PARAMETER_BOOLEAN;
    if (dio_node_is_number(node) || node->type == DIO_NODE_BOOLEAN) {
        read_first_value(parameter, node, reporter);
        return;
    }
    if (node->type != DIO_NODE_TABLE) {
        dio_error(reporter, "wrong-type", node->span,
                  "a parameter is a number, a boolean or {\"type\": \"trigger\"}, not %s",
                  dio_node_type_name(node));
        return;
    }
    DioParameterRecord record;
    dio_schema_read(&dio_parameter_schema, node, &record, reporter);
    if (!record.type.node) return;
    parameter->type = (DioParameterType)record.type.number;
    parameter->hold = record.hold.number;
    if (record.value.node) read_first_value(parameter, record.value.node, reporter);
    if (record.hold.node && parameter->type != DIO_PARAMETER_TRIGGER)
        dio_warning(reporter, "no-effect", record.hold.node->key_span,
                    "\"hold\" is ignored: it is for triggers");
}

static void read_parameters(DioMachineReader *reader) {
    const DioNode *table = reader->top.parameters.node;
    if (!table) return;
    if (table->type != DIO_NODE_TABLE) {
        dio_error(reader->reporter, "wrong-type", table->span, "\"parameters\" takes a table, not %s",
                  dio_node_type_name(table));
        return;
    }
    DioParameter *parameters = DIO_NEW(reader->arena, DioParameter, table->count);
    if (!parameters) return;
    for (uint32_t i = 0; i < table->count; i++) {
        parameters[i] = DIO_PARAMETER(.name = dio_machine_string(reader, table->children[i].key));
        dio_entry_enter(reader, "parameter", parameters[i].name);
        read_parameter(&parameters[i], &table->children[i], reader->reporter);
        dio_entry_leave(reader);
    }
    reader->machine->parameters = parameters;
    reader->machine->parameter_count = table->count;
    reader->machine->parameter_names = dio_index_keys(reader, table, "parameter");
}

/* Nothing else is said about a newer file, whose keys may mean anything. */
static bool is_readable(const DioNode *root, DioReporter *reporter) {
    const DioNode *version = dio_node_find(root, "version");
    if (root->type != DIO_NODE_TABLE) {
        dio_error(reporter, "wrong-type", root->span, "an animator is a table, not %s",
                  dio_node_type_name(root));
    } else if (version && dio_node_is_number(version) && version->number > DIO_MACHINE_VERSION) {
        dio_error(reporter, "newer-version", version->span,
                  "this file is of version %.10g, and the newest known here is %d", version->number,
                  DIO_MACHINE_VERSION);
    } else {
        return true;
    }
    return false;
}

DioMachine *dio_machine_from_document(DioMachineReader *reader, const DioNode *root) {
    DioReporter *reporter = reader->reporter;
    size_t errors = reporter->error_count;
    if (!is_readable(root, reporter)) return NULL;
    reader->root = root;
    reader->arena = reader->store->arena;
    reader->machine = DIO_NEW(reader->arena, DioMachine, 1);
    dio_schema_read(&dio_machine_schema, root, &reader->top, reporter);
    if (reader->machine) read_parameters(reader);
    bool of_model = reader->model || reader->top.model.given;
    if (!reader->arena->failed) (of_model ? dio_read_model_clips : dio_read_machine_clips)(reader);
    if (!reader->arena->failed && !reader->scratch.failed) dio_read_machine_states(reader);
    reader->arena->failed |= reader->scratch.failed;
    dio_arena_release(&reader->scratch);
    if (reader->arena->failed) dio_report_out_of_memory(reporter);
    return reporter->error_count == errors && !reader->arena->failed ? reader->machine : NULL;
}

DioMachine *dio_machine_from_text(DioMachineReader *reader) {
    DioReporter *reporter = reader->reporter;
    size_t errors = reporter->error_count;
    DioArena scratch = {0};
    const DioNode *root = dio_json_parse(&scratch, reporter);
    /* A sheet plays as a file that says nothing but its name would. */
    const DioNode nothing = {DIO_NODE_TABLE};
    if (!reader->model && dio_is_sheet(root) && !dio_ends_with_ignoring_case(reporter->file, ".anim.json")) {
        reader->sheet = dio_sheet_from(reader->store, root, reporter);
        root = reader->sheet ? &nothing : NULL;
    }
    DioMachine *machine = root ? dio_machine_from_document(reader, root) : NULL;
    reader->root = reporter->document = NULL;
    reporter->name_place = NULL;
    dio_arena_release(&scratch);
    if (!machine && reporter->error_count == errors) dio_report_out_of_memory(reporter);
    return machine;
}

static DioMachine *read_file(DioMachineReader reader) {
    DioArena scratch = {0};
    DioMachine *machine =
        dio_store_text(reader.store, &scratch, reader.reporter) ? dio_machine_from_text(&reader) : NULL;
    dio_arena_release(&scratch);
    return machine;
}

const DioMachine *dio_machine_read_with(DioMachineReader reader, const char *path) {
    DioReporter *parent = reader.reporter;
    /* Errors are counted even for a muted parent, since they are what keeps a broken machine from running. */
    DioReporter reporter = {.list = parent->muted ? NULL : parent->list, .file = path};
    reader.reporter = &reporter;
    const DioMachine *machine = read_file(reader);
    if (!parent->muted) dio_reporter_join(parent, &reporter);
    return machine;
}

const DioMachine *dio_machine_read(DioStore *store, const char *path, DioReporter *parent) {
    return dio_machine_read_with((DioMachineReader){store, parent, .sprites_only = true}, path);
}

const DioSheet *dio_sheet_read(DioStore *store, const char *path, DioReporter *parent) {
    DioReporter reporter = {.list = parent->muted ? NULL : parent->list, .file = path};
    DioArena scratch = {0};
    const DioNode *root =
        dio_store_text(store, &scratch, &reporter) ? dio_json_parse(&scratch, &reporter) : NULL;
    const DioSheet *sheet = root ? dio_sheet_from(store, root, &reporter) : NULL;
    if (!sheet && reporter.error_count == 0) dio_report_out_of_memory(&reporter);
    if (!parent->muted) dio_reporter_join(parent, &reporter);
    dio_arena_release(&scratch);
    return sheet;
}

DioMachine *dio_machine_own(DioMachine *machine, DioArena *arena) {
    if (machine) {
        machine->arena = *arena;
    } else {
        dio_arena_release(arena);
    }
    return machine;
}

DioMachine *dio_machine_load(const char *path, const DioMachineOptions *options,
                             DioDiagnostics *diagnostics) {
    DioMachineOptions known = {.struct_size = sizeof known};
    dio_copy_sized(&known, options);
    DioArena arena = {0};
    DioStore store = {.arena = &arena};
    DioMachine *machine = read_file(
        (DioMachineReader){&store, &(DioReporter){.list = diagnostics, .file = path},
                           .conditions = known.conditions, .condition_count = known.condition_count});
    dio_store_release(&store);
    return dio_machine_own(machine, &arena);
}

void dio_machine_destroy(DioMachine *machine) {
    DioArena arena = machine ? machine->arena : (DioArena){0};
    dio_arena_release(&arena);
}
