/* A foreign file, XML or JSON, read the same way: an attribute is a key, and repeated elements are an array.
 * Each getter reports a bad value at its place and gives the default instead; a NULL table has no keys. */
#ifndef DIO_LEVEL2D_IMPORT_PART_H
#define DIO_LEVEL2D_IMPORT_PART_H

#include "base/geometry.h"
#include "base/report.h"
#include "document/node.h"
#include "world/draw_list.h"

typedef struct DioForeignFile {
    DioReporter reporter;
    bool xml;
    const DioNode *root;
} DioForeignFile;

/* A table or a value, and the file that it is in. */
typedef struct DioPart {
    DioForeignFile *file;
    const DioNode *node; /* may be NULL */
} DioPart;

typedef struct DioRange {
    double min, max;
    bool whole;
} DioRange;
#define DIO_PIXELS ((DioRange){-1e7, 1e7})
#define DIO_LENGTH ((DioRange){0, 1e7})
#define DIO_FRACTION ((DioRange){0, 1})
#define DIO_WHOLE(low, high) ((DioRange){low, high, true})

/* Its node is NULL if the key is absent or null. */
DioPart dio_part_value(DioPart table, const char *key);
DioPart dio_part_table(DioPart table, const char *key); /* the same for a nested table or element */
static inline bool dio_part_has(DioPart table, const char *key) {
    return dio_part_value(table, key).node != NULL;
}
bool dio_part_need(DioPart table, const char *key); /* reports its absence */

bool dio_part_as_number(DioPart value, const char *label, DioRange range, double *number);
double dio_part_number(DioPart table, const char *key, DioRange range, double initial);
double dio_part_needed_number(DioPart table, const char *key, DioRange range); /* range.min after an error */
DioVec2 dio_part_point(DioPart table, const char *x_key, const char *y_key, DioRange range, double initial);
/* An array of exactly `count` numbers. False if it is absent or bad. */
bool dio_part_numbers(DioPart table, const char *key, DioRange range, double *numbers, uint32_t count);
bool dio_part_flag(DioPart table, const char *key, bool initial);
const char *dio_part_text(DioPart table, const char *key); /* NULL if absent or empty */
DioColor dio_part_color(DioPart table, const char *key, DioColor initial);
/* The index in a list that ends with NULL; 0 if absent. */
int dio_part_choice(DioPart table, const char *key, const char *const *choices);

/* "#AARRGGBB" or "#RRGGBB", with or without the sign. */
bool dio_parse_argb(const char *text, DioColor *color);

typedef struct DioParts {
    DioPart list;
    const char *element;
    uint32_t next;
} DioParts;
/* The tables of the JSON array `key`, or the XML elements of a name; a NULL `element` means all. */
DioParts dio_parts(DioPart table, const char *key, const char *element);
bool dio_parts_next(DioParts *parts, DioPart *part);

/* Where to point for a part: an element's name, or else the value. */
DioSpan dio_part_span(DioPart part);
/* A part for some bytes of a string, good for its place alone. It is kept in `storage`. */
DioPart dio_part_within(DioPart string, const char *begin, size_t length, DioNode *storage);
#define DIO_PART_ERROR(part, code, ...)                                                                      \
    dio_error(&(part).file->reporter, code, dio_part_span(part), __VA_ARGS__)

#endif
