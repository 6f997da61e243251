#include "base/source.h"

#include "base/text.h"

#include <string.h>

static uint32_t utf16_unit(const uint8_t *bytes, bool big_endian) {
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

static void decode_utf16(DioText *text, const uint8_t *bytes, size_t size, bool big_endian) {
    for (size_t at = 0; at + 2 <= size; at += 2) {
        uint32_t unit = utf16_unit(bytes + at, big_endian);
        uint32_t next = at + 4 <= size ? utf16_unit(bytes + at + 2, big_endian) : 0;
        if ((unit & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            unit = 0x10000 + ((unit & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        /* A lone surrogate comes out as broken UTF-8, which the parser reports where it stands. */
        dio_text_add_code_point(text, unit);
    }
    if (size % 2) dio_text_add(text, "\xFF", 1);
}

static bool copy_text(DioSource *source, DioArena *arena, const uint8_t *bytes, size_t size) {
    DioText decoded = {0};
    bool little = size >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] && !bytes[1]));
    bool big = size >= 2 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (!bytes[0] && bytes[1]));
    if (little || big) {
        decode_utf16(&decoded, bytes, size, big);
        bytes = (const uint8_t *)dio_text_string(&decoded);
        size = decoded.length;
    }
    for (; size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0; size -= 3, bytes += 3)
        source->encoding.marks++;
    source->encoding.utf16 = little || big;
    source->encoding.big_endian = big;
    char *text = decoded.failed ? NULL : dio_arena_string(arena, (const char *)bytes, size);
    dio_text_release(&decoded);
    source->text = text;
    source->size = (uint32_t)size;
    return text != NULL;
}

const DioSource *dio_source_around(DioArena *arena, DioEncoding encoding, const char *text, size_t size) {
    const char *end = text + size;
    size_t count = 1;
    for (const char *at = text; (at = memchr(at, '\n', (size_t)(end - at))); at++) count++;
    DioSource *source = DIO_NEW(arena, DioSource, 1);
    uint32_t *starts = DIO_NEW(arena, uint32_t, count);
    if (!source || !starts) return NULL;
    *source = (DioSource){encoding, text, (uint32_t)size, starts, 1};
    for (const char *at = text; (at = memchr(at, '\n', (size_t)(end - at)));)
        starts[source->line_count++] = (uint32_t)(++at - text);
    return source;
}

const DioSource *dio_source_create(DioArena *arena, const void *bytes, size_t size) {
    DioSource copy = {0};
    return copy_text(&copy, arena, bytes, size)
               ? dio_source_around(arena, copy.encoding, copy.text, copy.size)
               : NULL;
}

static void add_encoded(DioEncoding encoding, uint32_t character, DioText *bytes) {
    if (!encoding.utf16) {
        dio_text_add_code_point(bytes, character);
    } else if (character >= 0x10000) {
        add_encoded(encoding, 0xD800 | (character - 0x10000) >> 10, bytes);
        add_encoded(encoding, 0xDC00 | (character & 0x3FF), bytes);
    } else {
        const char pair[] = {(char)(character >> 8 * encoding.big_endian),
                             (char)(character >> 8 * !encoding.big_endian)};
        dio_text_add(bytes, pair, 2);
    }
}

void dio_source_encode(DioEncoding encoding, const char *text, size_t size, DioText *bytes) {
    for (uint32_t i = 0; i < encoding.marks; i++) add_encoded(encoding, 0xFEFF, bytes);
    if (!encoding.utf16) dio_text_add(bytes, text, size);
    for (const char *end = text + size; encoding.utf16 && text < end;)
        add_encoded(encoding, dio_utf8_next(&text, end), bytes);
}

uint32_t dio_source_line_at(const DioSource *source, uint32_t offset) {
    uint32_t low = 0;
    for (uint32_t high = source->line_count; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        *(source->line_starts[middle] <= offset ? &low : &high) = middle;
    }
    return low;
}

DioSpan dio_source_line(const DioSource *source, uint32_t line) {
    DioSpan span = {source->line_starts[line], source->size};
    if (line + 1 < source->line_count) span.end = source->line_starts[line + 1] - 1;
    if (span.end > span.begin && source->text[span.end - 1] == '\r') span.end--;
    return span;
}
