#include "assets/uri.h"

#include "base/text.h"

#include <string.h>

bool dio_uri_has_scheme(const char *uri) {
    size_t length = strcspn(uri, ":/\\");
    return (uri[length] == ':' && length > 0) || strncmp(uri, "//", 2) == 0;
}

static int hex_digit(char letter) {
    static const char digits[] = "0123456789abcdef";
    const char *found = letter ? strchr(digits, dio_lower(letter)) : NULL;
    return found ? (int)(found - digits) : -1;
}

size_t dio_uri_unescape(const char *text, size_t length, char *bytes) {
    size_t size = 0;
    for (const char *end = text + length; text < end;) {
        bool escape = end - text >= 3 && text[0] == '%' && hex_digit(text[1]) >= 0 && hex_digit(text[2]) >= 0;
        bytes[size++] = (char)(escape ? hex_digit(text[1]) * 16 + hex_digit(text[2]) : text[0]);
        text += escape ? 3 : 1;
    }
    bytes[size] = 0;
    return size;
}
