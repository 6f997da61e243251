/* Screens text for what toml++ would crash on or describe badly. */
#include "document/toml.h"

#include "base/files.h"
#include "base/limits.h"

#include <string.h>

/* Returns the offset of the string's last byte. */
static uint32_t skip_string(const DioSource *source, uint32_t at) {
    const char *text = source->text;
    char quote = text[at];
    bool multiline = text[at + 1] == quote && text[at + 2] == quote;
    for (at += multiline ? 3 : 1; at < source->size; at++) {
        if (text[at] == '\\' && quote == '"') {
            at++;
        } else if (!multiline && (text[at] == quote || text[at] == '\n')) {
            break;
        } else if (text[at] == quote && text[at + 1] == quote && text[at + 2] == quote) {
            while (text[at + 1] == quote) at++;
            break;
        }
    }
    return at;
}

/* toml++ limits brackets, but recurses without limit on the parts of dotted keys. */
static bool check_nesting(DioReporter *reporter) {
    const DioSource *source = reporter->source;
    uint32_t outer_depths[DIO_MAX_NESTING + 1];
    uint32_t brackets = 0;
    uint32_t depth = 0;
    for (uint32_t at = 0; at < source->size; at++) {
        char byte = source->text[at];
        if (byte == '"' || byte == '\'') {
            at = skip_string(source, at);
        } else if (byte == '#') {
            at += (uint32_t)strcspn(source->text + at + 1, "\n");
        } else if (byte == '[' || byte == '{') {
            outer_depths[brackets++] = ++depth;
        } else if (byte == '.') {
            depth++;
        } else if (byte == ']' || byte == '}' || byte == ',' || byte == '\n') {
            brackets -= brackets > 0 && (byte == ']' || byte == '}');
            depth = brackets ? outer_depths[brackets - 1] : 0;
        }
        if (depth > DIO_MAX_NESTING) {
            dio_error(reporter, "limit", (DioSpan){at, at + 1},
                      "keys and values nest deeper than the limit, %d", DIO_MAX_NESTING);
            return false;
        }
    }
    return true;
}

const DioNode *dio_toml_parse(DioArena *arena, DioReporter *reporter) {
    return dio_check_encoding(reporter) && check_nesting(reporter) ? dio_toml_bridge_parse(arena, reporter)
                                                                   : NULL;
}
