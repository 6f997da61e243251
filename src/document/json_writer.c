#include "document/json_writer.h"

#include <math.h>
#include <string.h>
#include <yajl/yajl_gen.h>

static void collect(void *text, const char *bytes, size_t length) {
    dio_text_add(text, bytes, length);
}

/* File names may be any bytes, but JSON must be UTF-8. */
static void write_string(DioJson *json, const char *value) {
    DioText clean = {0};
    for (const char *end = value + strlen(value); value < end;)
        dio_text_add_code_point(&clean, dio_utf8_next(&value, end));
    yajl_gen_string(json->generator, (const unsigned char *)dio_text_string(&clean), clean.length);
    json->text->failed |= clean.failed;
    dio_text_release(&clean);
}

static bool write_key(DioJson *json, const char *key) {
    if (json->generator && key) write_string(json, key);
    return json->generator != NULL;
}

DioJson dio_json_start(DioText *text, bool indented) {
    DioJson json = {yajl_gen_alloc(NULL), text};
    if (json.generator) {
        yajl_gen_config(json.generator, yajl_gen_print_callback, collect, text);
        yajl_gen_config(json.generator, yajl_gen_beautify, (int)indented);
        yajl_gen_config(json.generator, yajl_gen_indent_string, "  ");
    }
    text->failed |= !json.generator;
    dio_json_open_object(&json, NULL);
    return json;
}

void dio_json_finish(DioJson *json) {
    dio_json_close_object(json);
    if (!dio_ends_with_ignoring_case(dio_text_string(json->text), "\n")) dio_text_add(json->text, "\n", 1);
    if (json->generator) yajl_gen_free(json->generator);
    json->generator = NULL;
}

void dio_json_open_object(DioJson *json, const char *key) {
    if (write_key(json, key)) yajl_gen_map_open(json->generator);
}

void dio_json_close_object(DioJson *json) {
    if (json->generator) yajl_gen_map_close(json->generator);
}

void dio_json_open_array(DioJson *json, const char *key) {
    if (write_key(json, key)) yajl_gen_array_open(json->generator);
}

void dio_json_close_array(DioJson *json) {
    if (json->generator) yajl_gen_array_close(json->generator);
}

void dio_json_string(DioJson *json, const char *key, const char *value) {
    if (!write_key(json, key)) return;
    if (value) {
        write_string(json, value);
    } else {
        yajl_gen_null(json->generator);
    }
}

void dio_json_number(DioJson *json, const char *key, double value) {
    if (!write_key(json, key)) return;
    DioText digits = {0};
    if (isfinite(value)) {
        dio_text_print(&digits, "%.12g", value == 0 ? 0 : value); /* never -0 */
    } else {
        dio_text_print(&digits, "null");
    }
    yajl_gen_number(json->generator, dio_text_string(&digits), digits.length);
    json->text->failed |= digits.failed;
    dio_text_release(&digits);
}

void dio_json_numbers(DioJson *json, const char *key, const double *values, size_t count) {
    dio_json_open_array(json, key);
    for (size_t i = 0; i < count; i++) dio_json_number(json, NULL, values[i]);
    dio_json_close_array(json);
}

void dio_json_boolean(DioJson *json, const char *key, bool value) {
    if (write_key(json, key)) yajl_gen_bool(json->generator, value);
}

void dio_json_verbatim(DioJson *json, const char *key, const char *value) {
    size_t length = strcspn(value, "\n");
    if (write_key(json, key)) yajl_gen_number(json->generator, value, length); /* it copies any text */
}
