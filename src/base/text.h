/* Building and reading text, the same way in every locale. */
#ifndef DIO_BASE_TEXT_H
#define DIO_BASE_TEXT_H

#include "base/memory.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DIO_PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))

/* A growing string, empty when zeroed. */
typedef struct DioText {
    char *bytes;
    size_t length, capacity;
    bool failed; /* stays set once memory has run out */
} DioText;

void dio_text_add(DioText *text, const char *bytes, size_t length);
void dio_text_print(DioText *text, const char *format, ...) DIO_PRINTF(2, 3);
void dio_text_vprint(DioText *text, const char *format, va_list arguments) DIO_PRINTF(2, 0);
/* Prints as much as fits in a buffer, and so allocates nothing. */
void dio_vformat(char *buffer, size_t size, const char *format, va_list arguments) DIO_PRINTF(3, 0);
/* Adds a number under 10^11 with at most seven decimals and no trailing zeros, many times as fast as "%g". */
void dio_text_add_decimal(DioText *text, double number);
/* Adds text with control characters and broken UTF-8 replaced, one character for one. */
void dio_text_add_printable(DioText *text, const char *bytes, size_t length);
void dio_text_add_code_point(DioText *text, uint32_t code_point);
const char *dio_text_string(const DioText *text); /* never NULL */
void dio_text_release(DioText *text);
/* NULL when out of memory. */
char *dio_arena_print(DioArena *arena, const char *format, ...) DIO_PRINTF(2, 3);

/* Reads a finite decimal number and moves the cursor past it. */
bool dio_scan_number(const char **cursor, double *number);
/* The same for a string that holds nothing else. */
bool dio_parse_number(const char *text, double *number);

enum { DIO_REPLACEMENT_CHARACTER = 0xFFFD };
/* Decodes one character and moves the cursor past it. A broken byte decodes as the replacement character. */
uint32_t dio_utf8_next(const char **cursor, const char *end);
size_t dio_utf8_length(const char *begin, const char *end);

static inline char dio_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}
bool dio_equal_ignoring_case(const char *a, const char *b);
bool dio_ends_with_ignoring_case(const char *text, const char *ending);

/* Gives the count of bytes, or SIZE_MAX with `stray` at the character that is not base64. Works in place. */
size_t dio_decode_base64(const char *text, uint8_t *bytes, const char **stray);

#endif
