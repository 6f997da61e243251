#include "base/text.h"

#include "base/digits.h"
#include "base/memory.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The host program may have chosen a decimal comma. */
static locale_t enter_c_locale(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : (locale_t)0;
}

static void leave_c_locale(locale_t previous) {
    if (previous) freelocale(uselocale(previous));
}

static char *extend(DioText *text, size_t length) {
    size_t wanted = text->length + length + 1;
    if (wanted > text->capacity && !dio_grow(&text->bytes, &text->capacity, wanted, 1)) {
        text->failed = true;
        return NULL;
    }
    text->length += length;
    text->bytes[text->length] = '\0';
    return text->bytes + text->length - length;
}

void dio_text_add(DioText *text, const char *bytes, size_t length) {
    char *room = extend(text, length);
    if (room && length) memcpy(room, bytes, length);
}

void dio_text_vprint(DioText *text, const char *format, va_list arguments) {
    locale_t previous = enter_c_locale();
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *room = length < 0 ? NULL : extend(text, (size_t)length);
    if (room) vsnprintf(room, (size_t)length + 1, format, arguments);
    leave_c_locale(previous);
}

void dio_vformat(char *buffer, size_t size, const char *format, va_list arguments) {
    locale_t previous = enter_c_locale();
    if (vsnprintf(buffer, size, format, arguments) < 0) buffer[0] = '\0';
    leave_c_locale(previous);
}

void dio_text_print(DioText *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    dio_text_vprint(text, format, arguments);
    va_end(arguments);
}

void dio_text_add_decimal(DioText *text, double number) {
    char digits[DIO_NUMBER_ROOM];
    dio_text_add(text, digits, (size_t)(dio_put_decimal(digits, number, 10000000) - digits));
}

void dio_text_add_code_point(DioText *text, uint32_t code_point) {
    static const uint8_t lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t length = code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    char bytes[4];
    for (size_t i = length - 1; i > 0; i--, code_point >>= 6) bytes[i] = (char)(0x80 | (code_point & 0x3F));
    bytes[0] = (char)(lead[length] | code_point);
    dio_text_add(text, bytes, length);
}

void dio_text_add_printable(DioText *text, const char *bytes, size_t length) {
    for (const char *end = bytes + length; bytes < end;) {
        uint32_t character = dio_utf8_next(&bytes, end);
        bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
        dio_text_add_code_point(text, character == '\t' ? ' '
                                      : control         ? DIO_REPLACEMENT_CHARACTER
                                                        : character);
    }
}

const char *dio_text_string(const DioText *text) {
    return text->bytes ? text->bytes : "";
}

void dio_text_release(DioText *text) {
    free(text->bytes);
    *text = (DioText){0};
}

char *dio_arena_print(DioArena *arena, const char *format, ...) {
    DioText text = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_vprint(&text, format, arguments);
    va_end(arguments);
    arena->failed |= text.failed;
    char *copy = text.failed ? NULL : dio_arena_string(arena, dio_text_string(&text), text.length);
    dio_text_release(&text);
    return copy;
}

bool dio_scan_number(const char **cursor, double *number) {
    char *end = NULL;
    locale_t previous = enter_c_locale();
    double value = strtod(*cursor, &end);
    leave_c_locale(previous);
    size_t length = (size_t)(end - *cursor);
    if (length == 0 || length > strspn(*cursor, " \t+-.0123456789eE") || !isfinite(value)) return false;
    *cursor = end;
    *number = value;
    return true;
}

bool dio_parse_number(const char *text, double *number) {
    return dio_scan_number(&text, number) && *text == '\0';
}

uint32_t dio_utf8_next(const char **cursor, const char *end) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*cursor)++;
    if (bytes[0] < 0x80) return bytes[0];
    int extra = bytes[0] >= 0xF0 ? 3 : bytes[0] >= 0xE0 ? 2 : 1;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || end - *cursor < extra) return DIO_REPLACEMENT_CHARACTER;
    uint32_t value = bytes[0] & (0x3FU >> extra);
    for (int i = 1; i <= extra; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return DIO_REPLACEMENT_CHARACTER;
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = value >= 0xD800 && value < 0xE000;
    if (value < smallest[extra] || value > 0x10FFFF || surrogate) return DIO_REPLACEMENT_CHARACTER;
    *cursor += extra;
    return value;
}

size_t dio_utf8_length(const char *begin, const char *end) {
    size_t length = 0;
    for (; begin < end; length++) dio_utf8_next(&begin, end);
    return length;
}

bool dio_equal_ignoring_case(const char *a, const char *b) {
    for (; dio_lower(*a) == dio_lower(*b); a++, b++)
        if (*a == '\0') return true;
    return false;
}

bool dio_ends_with_ignoring_case(const char *text, const char *ending) {
    size_t length = strlen(text);
    size_t ending_length = strlen(ending);
    return length >= ending_length && dio_equal_ignoring_case(text + length - ending_length, ending);
}

size_t dio_decode_base64(const char *text, uint8_t *bytes, const char **stray) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = 0;
    uint32_t bits = 0;
    for (int count = 0; *text; text++) {
        const char *digit = strchr(digits, *text);
        *stray = text;
        if (!digit && !strchr("= \t\r\n", *text)) return SIZE_MAX;
        if (!digit) continue;
        bits = bits << 6 | (uint32_t)(digit - digits);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes[size++] = (uint8_t)(bits >> count);
    }
    return size;
}
