#include "document/schema.h"

#include "base/suggest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const DioField *dio_schema_field(const DioSchema *schema, const char *key) {
    for (size_t i = 0; i < schema->field_count; i++)
        if (strcmp(schema->fields[i].key, key) == 0) return &schema->fields[i];
    return NULL;
}

void dio_field_range(const DioField *field, double *min, double *max) {
    bool ranged = field->min < field->max;
    *min = ranged ? field->min : -DIO_LARGEST_NUMBER;
    *max = ranged ? field->max : DIO_LARGEST_NUMBER;
}

static bool expect(bool holds, const DioField *field, const DioNode *node, const char *wanted,
                   DioReporter *reporter) {
    if (!holds)
        dio_error(reporter, "wrong-type", node->span, "\"%s\" takes %s, not %s", field->key, wanted,
                  dio_node_type_name(node));
    return holds;
}

bool dio_field_check_number(const DioField *field, double number, DioSpan span, DioReporter *reporter) {
    bool single = field->type == DIO_FIELD_NUMBER || field->type == DIO_FIELD_INTEGER;
    double min = 0;
    double max = 0;
    dio_field_range(field, &min, &max);
    if (!isfinite(number)) {
        dio_error(reporter, "bad-number", span, "\"%s\" must be finite, not %s", field->key,
                  isnan(number) ? "NaN" : "infinity");
    } else if (field->positive && number <= 0) {
        dio_error(reporter, "bad-number", span, "\"%s\" must be above 0", field->key);
    } else if (number < min && max == DIO_NO_BOUND) {
        dio_error(reporter, "bad-number", span, "\"%s\" must be at least %.10g", field->key, min);
    } else if (number < min || number > max) {
        dio_error(reporter, "bad-number", span, "\"%s\" takes %s from %.10g to %.10g", field->key,
                  single ? "a number" : "numbers", min, max);
    } else if (field->type == DIO_FIELD_INTEGER && number != floor(number)) {
        dio_error(reporter, "bad-number", span, "\"%s\" takes a whole number", field->key);
    } else {
        return true;
    }
    return false;
}

static bool check_number(const DioField *field, const DioNode *node, DioReporter *reporter) {
    const char *wanted = field->type == DIO_FIELD_NUMBERS ? "numbers" : "a number";
    double quoted = 0;
    if (!expect(dio_node_is_number(node), field, node, wanted, reporter)) {
        if (node->text && dio_parse_number(node->text, &quoted)) dio_set_fix(reporter, "remove the quotes");
        if (node->type == DIO_NODE_ARRAY && field->type == DIO_FIELD_NUMBERS)
            dio_set_fix(reporter, "write one flat list, with no inner brackets");
        return false;
    }
    return dio_field_check_number(field, node->number, node->span, reporter);
}

static bool check_name(const DioField *field, const DioNode *node, DioReporter *reporter) {
    return expect(node->text != NULL, field, node, "a name in quotes", reporter);
}

static bool check_table(const DioField *field, const DioNode *node, DioReporter *reporter) {
    return expect(node->type == DIO_NODE_TABLE, field, node, "tables", reporter);
}

typedef bool Check(const DioField *field, const DioNode *node, DioReporter *reporter);

static bool check_children(Check *check, const DioField *field, const DioNode *node, DioReporter *reporter) {
    bool sound = true;
    for (uint32_t i = 0; i < node->count; i++) {
        const DioNode *child = &node->children[i];
        bool repeats_fault = !sound && child->type == DIO_NODE_ARRAY && child[-1].type == DIO_NODE_ARRAY;
        if (!repeats_fault) sound &= check(field, child, reporter);
    }
    return sound;
}

static bool check_array(Check *check, const char *wanted, const DioField *field, const DioNode *node,
                        DioReporter *reporter) {
    if (expect(node->type == DIO_NODE_ARRAY, field, node, wanted, reporter))
        return check_children(check, field, node, reporter);
    bool toml = !reporter->name_place;
    if (toml && field->type == DIO_FIELD_TABLES && node->type == DIO_NODE_TABLE)
        dio_set_fix(reporter, "a header for one of several tables has double brackets");
    return false;
}

void dio_field_report_choice(const DioField *field, const char *given, DioSpan span, DioReporter *reporter) {
    dio_error(reporter, "unknown-choice", span, "unknown %s \"%s\"", field->key, given);
    dio_did_you_mean(reporter, dio_nearest_name(given, field->choices));
    for (size_t i = 0; field->choices[i]; i++)
        dio_set_fix(reporter, "%s\"%s\"",
                    i == 0                  ? "use "
                    : field->choices[i + 1] ? ", "
                                            : " or ",
                    field->choices[i]);
}

static bool read_choice(const DioField *field, const DioNode *node, DioValue *value, DioReporter *reporter) {
    if (!check_name(field, node, reporter)) return false;
    for (size_t i = 0; field->choices[i]; i++) {
        if (strcmp(field->choices[i], node->text) != 0) continue;
        value->number = (double)i;
        return true;
    }
    dio_field_report_choice(field, node->text, node->span, reporter);
    return false;
}

static bool read_color(const DioField *field, const DioNode *node, DioValue *value, DioReporter *reporter) {
    const char *text = node->text ? node->text : "";
    if (strlen(text) != 7 || text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6) {
        dio_error(reporter, "wrong-type", node->span, "\"%s\" takes a colour such as \"#80a0c0\"",
                  field->key);
        return false;
    }
    value->number = (double)strtol(text + 1, NULL, 16);
    return true;
}

static bool read_rgba(const DioField *field, const DioNode *node, DioValue *value, DioReporter *reporter) {
    const DioField channel = {field->key, .type = DIO_FIELD_INTEGER, .max = 255};
    if (node->type != DIO_NODE_ARRAY || node->count != 4) {
        dio_error(reporter, "wrong-type", node->span,
                  "\"%s\" takes four whole numbers from 0 to 255: [red, green, blue, alpha]", field->key);
        return false;
    }
    if (!check_children(check_number, &channel, node, reporter)) return false;
    for (uint32_t i = 4; i-- > 0;) value->number = value->number * 256 + node->children[i].number;
    return true;
}

static bool read_value(const DioField *field, const DioNode *node, DioValue *value, DioReporter *reporter) {
    value->number = node->number;
    switch (field->type) {
    case DIO_FIELD_NUMBER:
    case DIO_FIELD_INTEGER: return check_number(field, node, reporter);
    case DIO_FIELD_BOOLEAN:
        return expect(node->type == DIO_NODE_BOOLEAN, field, node, "true or false", reporter);
    case DIO_FIELD_NAME: return check_name(field, node, reporter);
    case DIO_FIELD_STRING: return expect(node->type == DIO_NODE_STRING, field, node, "a string", reporter);
    case DIO_FIELD_RGBA: return read_rgba(field, node, value, reporter);
    case DIO_FIELD_ANY: return true;
    case DIO_FIELD_CHOICE: return read_choice(field, node, value, reporter);
    case DIO_FIELD_COLOR: return read_color(field, node, value, reporter);
    case DIO_FIELD_PAIR:
    case DIO_FIELD_VECTOR:
    case DIO_FIELD_EXTENT: /* only markup has these */
    case DIO_FIELD_NUMBERS: return check_array(check_number, "an array of numbers", field, node, reporter);
    case DIO_FIELD_NAMES: return check_array(check_name, "an array of names", field, node, reporter);
    case DIO_FIELD_NAME_OR_PAIR:
        if (node->type == DIO_NODE_ARRAY && node->count == 2)
            return check_children(check_name, field, node, reporter);
        return expect(node->text != NULL, field, node, "a name or a pair of names", reporter);
    case DIO_FIELD_TABLE: return expect(node->type == DIO_NODE_TABLE, field, node, "a table", reporter);
    case DIO_FIELD_TABLES: return check_array(check_table, "an array of tables", field, node, reporter);
    case DIO_FIELD_NAMED_TABLES:
        return expect(node->type == DIO_NODE_TABLE, field, node, "named tables", reporter) &&
               check_children(check_table, field, node, reporter);
    }
    return false;
}

static void report_unknown_key(const DioSchema *schema, const DioNode *node, DioReporter *reporter) {
    if (!dio_warning(reporter, "unknown-key", node->key_span, "unknown %s key \"%s\" is ignored",
                     schema->name, node->key))
        return;
    DioSuggestion suggestion = {.wanted = node->key};
    for (size_t i = 0; i < schema->field_count; i++) dio_suggestion_offer(&suggestion, schema->fields[i].key);
    dio_did_you_mean(reporter, suggestion.best);
}

static DioValue *value_of(const DioField *field, void *record) {
    return (DioValue *)(void *)((char *)record + field->offset);
}

bool dio_schema_read(const DioSchema *schema, const DioNode *table, void *record, DioReporter *reporter) {
    bool sound = true;
    for (size_t i = 0; i < schema->field_count; i++) {
        const DioField *field = &schema->fields[i];
        *value_of(field, record) = (DioValue){.number = field->initial, .flag = field->initial != 0};
    }
    if (!table) return true;
    for (uint32_t i = 0; i < table->count; i++) {
        const DioNode *node = &table->children[i];
        const DioField *field = dio_schema_field(schema, node->key);
        if (!field) {
            if (!schema->open) report_unknown_key(schema, node, reporter);
            continue;
        }
        const DioValue *earlier = value_of(field, record); /* fields that nothing reads may share one */
        if (earlier->given && (!earlier->node || dio_schema_field(schema, earlier->node->key) == field))
            dio_warning(reporter, "duplicate-key", node->key_span,
                        "\"%s\" is given again, and the last counts", node->key);
        DioValue value = {.node = node, .flag = node->number != 0, .text = node->text};
        if (read_value(field, node, &value, reporter)) {
            *value_of(field, record) = value;
        } else {
            sound = false;
        }
        value_of(field, record)->given = true;
    }
    for (size_t i = 0; i < schema->field_count; i++) {
        const DioField *field = &schema->fields[i];
        if (!field->required || value_of(field, record)->given) continue;
        dio_error(reporter, "missing-key", table->span, "the %s has no \"%s\"%s", schema->name, field->key,
                  field->type == DIO_FIELD_TABLE ? " table" : "");
        sound = false;
    }
    return sound;
}
