/* One table for each element of a format. It drives reading, validation, did-you-mean and JSON Schema. */
#ifndef DIO_DOCUMENT_SCHEMA_H
#define DIO_DOCUMENT_SCHEMA_H

#include "base/report.h"
#include "document/node.h"

typedef enum DioFieldType {
    DIO_FIELD_NUMBER,
    DIO_FIELD_INTEGER,
    DIO_FIELD_BOOLEAN,
    DIO_FIELD_NAME, /* a string, or an integer standing for its digits */
    DIO_FIELD_STRING,
    DIO_FIELD_RGBA,         /* [r, g, b, a], each from 0 to 255 */
    DIO_FIELD_ANY,          /* the caller checks it */
    DIO_FIELD_CHOICE,       /* one of `choices` */
    DIO_FIELD_COLOR,        /* "#rrggbb" */
    DIO_FIELD_NUMBERS,      /* an array */
    DIO_FIELD_PAIR,         /* two numbers */
    DIO_FIELD_VECTOR,       /* three */
    DIO_FIELD_EXTENT,       /* three, or one that stands for them all */
    DIO_FIELD_NAMES,        /* an array */
    DIO_FIELD_NAME_OR_PAIR, /* a name, or an array of two */
    DIO_FIELD_TABLE,        /* of `element` */
    DIO_FIELD_TABLES,       /* an array of `element` */
    DIO_FIELD_NAMED_TABLES, /* a table whose keys are free and whose values are `element` */
} DioFieldType;

typedef struct DioField {
    const char *key;
    size_t offset; /* of this field's DioValue in the record */
    DioFieldType type;
    const char *help;
    bool required;
    bool computed;              /* the default depends on other values, so `initial` is not published */
    double initial;             /* a number, 1 for true, or a choice's index */
    double min, max;            /* equal means DIO_LARGEST_NUMBER either way */
    bool positive;              /* a number must be above 0; give `max` too */
    const char *const *choices; /* ends with NULL */
    const struct DioSchema *element;
    const char *const
        *synonyms; /* in markup: another word, then the choice that it stands for; ends with NULL */
} DioField;

#define DIO_LARGEST_NUMBER 1e6
#define DIO_NO_BOUND 1e300

typedef struct DioSchema {
    const char *name; /* "sector", for messages */
    const DioField *fields;
    size_t field_count;
    bool open; /* other keys are not reported, since another schema reads them */
} DioSchema;

/* A row of a table of fields, whose record is `Record`. */
#define DIO_FIELD(Record, member, name, field_type, ...)                                                     \
    { .key = (name), .offset = offsetof(Record, member), .type = DIO_FIELD_##field_type, .help = __VA_ARGS__ }

/* A record is a struct of these, one for each field. */
typedef struct DioValue {
    const DioNode *node; /* NULL if the key is absent or its value was refused */
    bool given;          /* the key is there, whatever its value */
    bool flag;
    double number; /* also a choice's index, a colour as 0xrrggbb, or RGBA as 0xaabbggrr */
    const char *text;
} DioValue;

/* Fills a record from a table, and reports what is wrong at this level; the caller reads nested tables.
 * Returns whether there was no error. */
bool dio_schema_read(const DioSchema *schema, const DioNode *table, void *record, DioReporter *reporter);
const DioField *dio_schema_field(const DioSchema *schema, const char *key); /* NULL if unknown */
void dio_field_range(const DioField *field, double *min, double *max);
bool dio_field_check_number(const DioField *field, double number, DioSpan span, DioReporter *reporter);
void dio_field_report_choice(const DioField *field, const char *given, DioSpan span, DioReporter *reporter);

/* Appends the format as JSON Schema. */
void dio_schema_write_json(const DioSchema *schema, DioText *text);

static inline uint32_t dio_value_count(DioValue value) {
    return value.node ? value.node->count : 0;
}

#endif
