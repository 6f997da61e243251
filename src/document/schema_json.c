/* A format's tables as JSON Schema, draft 7: the one that TOML editors support best. */
#include "document/json_writer.h"
#include "document/schema.h"

#include <stdio.h>

static void write_table(DioJson *json, const DioSchema *schema);

static void write_name(DioJson *json) {
    dio_json_open_array(json, "type");
    dio_json_string(json, NULL, "string");
    dio_json_string(json, NULL, "integer");
    dio_json_close_array(json);
}

static void write_number(DioJson *json, const DioField *field) {
    double min = 0;
    double max = 0;
    dio_field_range(field, &min, &max);
    dio_json_string(json, "type", field->type == DIO_FIELD_INTEGER ? "integer" : "number");
    dio_json_number(json, field->positive ? "exclusiveMinimum" : "minimum", field->positive ? 0 : min);
    dio_json_number(json, "maximum", max);
}

static void write_items(DioJson *json, const char *key, const DioField *field) {
    dio_json_open_object(json, key);
    if (field->element) {
        write_table(json, field->element);
    } else if (field->type == DIO_FIELD_NUMBERS) {
        write_number(json, field);
    } else {
        write_name(json);
    }
    dio_json_close_object(json);
}

static void write_color(DioJson *json, unsigned color) {
    char text[16];
    snprintf(text, sizeof text, "#%06x", color);
    dio_json_string(json, "default", text);
}

static void write_field(DioJson *json, const DioField *field) {
    bool has_default = !field->required && !field->computed;
    dio_json_string(json, "description", field->help);
    switch (field->type) {
    case DIO_FIELD_NUMBER:
    case DIO_FIELD_INTEGER:
        write_number(json, field);
        if (has_default) dio_json_number(json, "default", field->initial);
        break;
    case DIO_FIELD_BOOLEAN:
        dio_json_string(json, "type", "boolean");
        if (has_default) dio_json_boolean(json, "default", field->initial != 0);
        break;
    case DIO_FIELD_NAME: write_name(json); break;
    case DIO_FIELD_STRING: dio_json_string(json, "type", "string"); break;
    case DIO_FIELD_ANY:
        if (field->element) write_items(json, "items", field);
        break;
    case DIO_FIELD_RGBA:
        dio_json_string(json, "type", "array");
        dio_json_number(json, "minItems", 4);
        dio_json_number(json, "maxItems", 4);
        dio_json_open_object(json, "items");
        write_number(json, &(DioField){.type = DIO_FIELD_INTEGER, .max = 255});
        dio_json_close_object(json);
        break;
    case DIO_FIELD_CHOICE:
        dio_json_open_array(json, "enum");
        for (size_t i = 0; field->choices[i]; i++) dio_json_string(json, NULL, field->choices[i]);
        dio_json_close_array(json);
        if (has_default) dio_json_string(json, "default", field->choices[(size_t)field->initial]);
        break;
    case DIO_FIELD_COLOR:
        dio_json_string(json, "type", "string");
        dio_json_string(json, "pattern", "^#[0-9a-fA-F]{6}$");
        if (has_default && field->initial != 0) write_color(json, (unsigned)field->initial);
        break;
    case DIO_FIELD_PAIR:
    case DIO_FIELD_VECTOR:
    case DIO_FIELD_EXTENT:
        dio_json_string(json, "type", "array");
        dio_json_number(json, "minItems",
                        field->type == DIO_FIELD_EXTENT ? 1
                        : field->type == DIO_FIELD_PAIR ? 2
                                                        : 3);
        dio_json_number(json, "maxItems", field->type == DIO_FIELD_PAIR ? 2 : 3);
        dio_json_open_object(json, "items");
        write_number(json, field);
        if (has_default && field->initial != 0) dio_json_number(json, "default", field->initial);
        dio_json_close_object(json);
        break;
    case DIO_FIELD_NUMBERS:
    case DIO_FIELD_NAMES:
    case DIO_FIELD_TABLES:
        dio_json_string(json, "type", "array");
        write_items(json, "items", field);
        break;
    case DIO_FIELD_NAME_OR_PAIR:
        dio_json_open_array(json, "type");
        dio_json_string(json, NULL, "string");
        dio_json_string(json, NULL, "array");
        dio_json_close_array(json);
        dio_json_number(json, "minItems", 2);
        dio_json_number(json, "maxItems", 2);
        write_items(json, "items", field);
        break;
    case DIO_FIELD_TABLE: write_table(json, field->element); break;
    case DIO_FIELD_NAMED_TABLES:
        dio_json_string(json, "type", "object");
        write_items(json, "additionalProperties", field);
        break;
    }
}

static void write_table(DioJson *json, const DioSchema *schema) {
    dio_json_string(json, "title", schema->name);
    dio_json_string(json, "type", "object");
    dio_json_boolean(json, "additionalProperties", schema->open);
    dio_json_open_array(json, "required");
    for (size_t i = 0; i < schema->field_count; i++)
        if (schema->fields[i].required) dio_json_string(json, NULL, schema->fields[i].key);
    dio_json_close_array(json);
    dio_json_open_object(json, "properties");
    for (size_t i = 0; i < schema->field_count; i++) {
        dio_json_open_object(json, schema->fields[i].key);
        write_field(json, &schema->fields[i]);
        dio_json_close_object(json);
    }
    dio_json_close_object(json);
}

void dio_schema_write_json(const DioSchema *schema, DioText *text) {
    DioJson json = dio_json_start(text, true);
    dio_json_string(&json, "$schema", "http://json-schema.org/draft-07/schema#");
    write_table(&json, schema);
    dio_json_finish(&json);
}
