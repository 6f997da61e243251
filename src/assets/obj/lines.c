#include "assets/obj/reader.h"

#include <string.h>

enum { LONGEST_QUOTE = 40 };
#define LARGEST_NUMBER 1e15

static bool is_space(char character) {
    return character == ' ' || character == '\t';
}

static bool ends_line(char character) {
    return character == '\n' || character == '\r' || character == '\0';
}

/* A # inside a word is part of it, and so is one in a material's name, such as "Material #25". */
static bool starts_comment(const char *line, const char *at) {
    if (*at != '#' || (at > line && !is_space(at[-1]))) return false;
    bool naming = strncmp(line, "usemtl", 6) == 0 || strncmp(line, "newmtl", 6) == 0;
    return !naming || is_space(at[1]);
}

bool dio_obj_open(DioObjLines *lines, DioStore *store) {
    static const char pointer[] = "version https://git-lfs";
    DioReporter *reporter = &lines->reporter;
    if (!dio_store_text(store, lines->arena, reporter)) return false;
    const DioSource *source = reporter->source;
    if (strlen(source->text) < source->size)
        dio_error(reporter, "bad-model", DIO_NO_SPAN, "this is not a text file, as OBJ and MTL files are");
    else if (strncmp(source->text, pointer, strlen(pointer)) == 0)
        dio_error(reporter, "bad-model", DIO_NO_SPAN,
                  "this is a Git LFS pointer, not the model; run \"git lfs pull\"");
    else
        lines->text = dio_arena_string(lines->arena, source->text, source->size);
    return lines->text != NULL;
}

bool dio_obj_next_line(DioObjLines *lines) {
    char *line = lines->text + lines->line.end;
    for (line += strspn(line, " \t\r\n"); *line == '#'; line += strspn(line, " \t\r\n"))
        while (!ends_line(*line)) *line++ = ' ';
    char *at = line;
    for (bool comment = false; !ends_line(*at); at++) {
        comment = comment || starts_comment(line, at);
        if (!comment && *at == '\\' && at[1] && ends_line(at[1]))
            memset(at, ' ', at[1] == '\r' && at[2] == '\n' ? 3 : 2);
        if (comment) *at = ' ';
    }
    lines->line = lines->rest = (DioSpan){(uint32_t)(line - lines->text), (uint32_t)(at - lines->text)};
    while (lines->rest.end > lines->rest.begin && is_space(lines->text[lines->rest.end - 1]))
        lines->rest.end--;
    lines->keyword = dio_obj_next_word(lines);
    return at > line;
}

DioSpan dio_obj_next_word(DioObjLines *lines) {
    DioSpan *rest = &lines->rest;
    while (rest->begin < rest->end && is_space(lines->text[rest->begin])) rest->begin++;
    DioSpan word = {rest->begin, rest->begin};
    while (word.end < rest->end && !is_space(lines->text[word.end])) word.end++;
    for (rest->begin = word.end; rest->begin < rest->end && is_space(lines->text[rest->begin]);)
        rest->begin++;
    return word;
}

bool dio_obj_word_is(const DioObjLines *lines, DioSpan word, const char *text) {
    uint32_t at = word.begin;
    while (at < word.end && dio_lower(lines->text[at]) == dio_lower(*text)) at++, text++;
    return at == word.end && !*text;
}

const char *dio_obj_string(DioObjLines *lines, DioSpan span) {
    const char *copy = dio_arena_string(lines->arena, lines->text + span.begin, span.end - span.begin);
    return copy ? copy : "";
}

static int quoted_length(DioSpan span) {
    return dio_min_int((int32_t)(span.end - span.begin), LONGEST_QUOTE);
}

static bool read_number(DioObjLines *lines, DioSpan word, double *number) {
    const char *start = lines->text + word.begin;
    const char *end = start;
    bool read = dio_scan_number(&end, number) && end == lines->text + word.end;
    if (read && fabs(*number) <= LARGEST_NUMBER) return true;
    dio_error(&lines->reporter, "bad-number", word,
              read ? "%.*s is too large: the limit is 1e15" : "\"%.*s\" is not a number", quoted_length(word),
              start);
    return false;
}

size_t dio_obj_numbers(DioObjLines *lines, double *numbers, size_t fewest, size_t most) {
    size_t count = 0;
    for (; count < most && !dio_span_is_empty(lines->rest); count++)
        if (!read_number(lines, dio_obj_next_word(lines), &numbers[count])) return 0;
    if (count >= fewest && dio_span_is_empty(lines->rest)) return count;
    bool few = count < fewest;
    size_t bound = few ? fewest : most;
    dio_error(&lines->reporter, "bad-model", few ? lines->keyword : lines->rest, "%.*s takes %s %zu number%s",
              quoted_length(lines->keyword), lines->text + lines->keyword.begin, few ? "at least" : "at most",
              bound, bound == 1 ? "" : "s");
    return 0;
}

void dio_obj_ignore(DioObjLines *lines, const char *what) {
    char word[LONGEST_QUOTE + 1] = {0};
    memcpy(word, lines->text + lines->keyword.begin, (size_t)quoted_length(lines->keyword));
    if (dio_names_find(&lines->ignored, what ? what : word) != DIO_NONE) return;
    const char *key = what ? what : dio_arena_string(lines->arena, word, strlen(word));
    lines->arena->failed |= !key || !dio_names_set(&lines->ignored, key, 0);
    if (what)
        dio_warning(&lines->reporter, "unsupported", lines->keyword, "%s are ignored", what);
    else
        dio_warning(&lines->reporter, "unsupported", lines->keyword, "\"%s\" is ignored", word);
}
