/* Statements and comments, as lines of text. */
#include "kinds/grammar/edit/outline.h"

#include <string.h>

static bool ends_line(char letter) {
    return letter == '\n' || letter == '\r';
}

static DioSpan line_at(const DioSource *source, uint32_t offset) {
    DioSpan line = {offset, offset};
    while (line.begin > 0 && !ends_line(source->text[line.begin - 1])) line.begin--;
    while (line.end < source->size && !ends_line(source->text[line.end])) line.end++;
    return line;
}

static DioSpan line_before(const DioSource *source, uint32_t line_start) {
    bool is_pair = line_start >= 2 && memcmp(source->text + line_start - 2, "\r\n", 2) == 0;
    return line_at(source, line_start - 1 - is_pair);
}

static bool has_code(const DioSource *source, DioSpan line) {
    size_t first = line.begin + strspn(source->text + line.begin, " \t");
    return first < line.end && source->text[first] != '#';
}

static bool opens_statement(const DioSource *source, DioSpan line) {
    return has_code(source, line) && source->text[line.begin] != ' ' && source->text[line.begin] != '\t';
}

DioSpan dio_first_code_line(const DioSource *source, uint32_t offset) {
    while (offset < source->size) {
        DioSpan line = line_at(source, offset);
        if (line.begin == offset && has_code(source, line)) return line;
        offset = line.end + 1;
    }
    return (DioSpan){source->size, source->size};
}

DioSpan dio_statement_at(const DioSource *source, uint32_t offset) {
    DioSpan line = line_at(source, offset);
    DioSpan all = line;
    while (line.begin > 0 && !opens_statement(source, line)) {
        line = line_before(source, line.begin);
        if (has_code(source, line)) all.begin = line.begin;
    }
    for (line = dio_first_code_line(source, all.end + 1);
         line.begin < source->size && !opens_statement(source, line);
         line = dio_first_code_line(source, line.end + 1))
        all.end = line.end;
    return all;
}

uint32_t dio_comments_above(const DioSource *source, uint32_t line_start) {
    for (uint32_t top = line_start; top > 0;) {
        DioSpan line = line_before(source, top);
        if (source->text[line.begin] != '#') return top;
        top = line.begin;
    }
    return line_start;
}

static void add_comments(const DioSource *source, DioSpan span, DioText *words) {
    const char *end = source->text + span.end;
    for (const char *at = source->text + span.begin; (at = memchr(at, '#', (size_t)(end - at)));) {
        at += strspn(at, "# \t");
        size_t length = strcspn(at, "\r\n");
        if (words->length) dio_text_add(words, " ", 1);
        dio_text_add_printable(words, at, length);
        at += length;
    }
}

void dio_comment_on(const DioSource *source, DioSpan value, DioText *words) {
    DioSpan statement = dio_statement_at(source, value.begin);
    add_comments(source, (DioSpan){value.end, statement.end}, words);
    if (!words->length)
        add_comments(source, (DioSpan){dio_comments_above(source, statement.begin), statement.begin}, words);
}

uint32_t dio_hex_digits_of(const DioSource *source, const DioNode *number) {
    const char *text = source->text + number->span.begin;
    bool is_hex = number->type == DIO_NODE_INTEGER && text[0] == '0' && dio_lower(text[1]) == 'x';
    return is_hex ? number->span.end - number->span.begin - 2 : 0;
}
