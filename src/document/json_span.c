/* Finds places inside JSON strings. */
#include "document/json.h"

#include <stdlib.h>

/* The bytes of UTF-8 that the digits of a \u escape stand for; each half of a surrogate pair gives two. */
static size_t escaped_length(const char *digits) {
    const char copy[] = {digits[0], digits[1], digits[2], digits[3], '\0'};
    long unit = strtol(copy, NULL, 16);
    return unit < 0x80 ? 1 : unit < 0x800 || (unit & 0xF800) == 0xD800 ? 2 : 3;
}

static uint32_t skip_bytes(const char *text, uint32_t at, uint32_t end, size_t count) {
    for (size_t passed = 0; passed < count && at < end;) {
        bool numbered = text[at] == '\\' && text[at + 1] == 'u' && at + 6 <= end;
        passed += numbered ? escaped_length(text + at + 2) : 1;
        at += numbered ? 6 : text[at] == '\\' ? 2 : 1;
    }
    return at;
}

DioSpan dio_json_span_within(const DioSource *source, const DioNode *string, size_t begin, size_t end) {
    DioSpan span = string->span;
    if (!source || span.end > source->size || span.end - span.begin < 2) return span;
    uint32_t first = skip_bytes(source->text, span.begin + 1, span.end - 1, begin);
    return (DioSpan){first, skip_bytes(source->text, first, span.end - 1, end - begin)};
}
