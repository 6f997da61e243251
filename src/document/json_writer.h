/* Writes JSON into a DioText, whose `failed` flag covers every call here. In an array, keys are NULL. */
#ifndef DIO_DOCUMENT_JSON_WRITER_H
#define DIO_DOCUMENT_JSON_WRITER_H

#include "base/text.h"

typedef struct DioJson {
    struct yajl_gen_t *generator;
    DioText *text;
} DioJson;

/* Opens the outermost object; finishing closes it and ends the line. */
DioJson dio_json_start(DioText *text, bool indented);
void dio_json_finish(DioJson *json);

void dio_json_open_object(DioJson *json, const char *key);
void dio_json_close_object(DioJson *json);
void dio_json_open_array(DioJson *json, const char *key);
void dio_json_close_array(DioJson *json);
void dio_json_string(DioJson *json, const char *key, const char *value); /* NULL writes null */
void dio_json_number(DioJson *json, const char *key, double value);
void dio_json_numbers(DioJson *json, const char *key, const double *values, size_t count);
void dio_json_boolean(DioJson *json, const char *key, bool value);
void dio_json_verbatim(DioJson *json, const char *key, const char *value); /* which is JSON, on one line */

#endif
