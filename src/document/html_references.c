/* Character references, of which HTML names over two thousand. Gumbo knows them, and their odd rules. */
#include "document/html.h"

#include <gumbo.h>
#include <stdalign.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_REFERENCE = 40 };

/* Gumbo cannot survive a failed allocation. It is given one short tag at a time, which needs under 4 KiB. */
typedef struct Room {
    size_t used;
    alignas(max_align_t) char bytes[32 * 1024];
} Room;

static void *take(void *context, size_t size) {
    Room *room = context;
    void *memory = room->bytes + room->used;
    room->used += (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    return room->used <= sizeof room->bytes ? memory : NULL;
}

static void give_back(void *context, void *memory) {
    (void)context, (void)memory;
}

static const GumboNode *last_child(const GumboNode *element) {
    const GumboVector *children = &element->v.element.children;
    return children->data[children->length - 1];
}

static void decode_reference(const char *reference, size_t length, DioText *text) {
    Room room;
    room.used = 0;
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = take;
    options.deallocator = give_back;
    options.userdata = &room;
    options.max_errors = 0;
    char page[LONGEST_REFERENCE + 16];
    int size = snprintf(page, sizeof page, "<br a=\"%.*s\">", (int)length, reference);
    const GumboNode *tag =
        last_child(last_child(gumbo_parse_with_options(&options, page, (size_t)size)->root));
    const char *value = gumbo_get_attribute(&tag->v.element.attributes, "a")->value;
    dio_text_add(text, value, strlen(value));
}

static bool is_in_reference(char letter) {
    return (dio_lower(letter) >= 'a' && dio_lower(letter) <= 'z') || (letter >= '0' && letter <= '9') ||
           letter == '#' || letter == ';' || letter == '=';
}

void dio_html_decode(const char *value, size_t length, DioText *text) {
    for (const char *end = value + length; value < end;) {
        const char *mark = memchr(value, '&', (size_t)(end - value));
        dio_text_add(text, value, (size_t)((mark ? mark : end) - value));
        if (!mark) return;
        for (value = mark + 1; value < end && value - mark < LONGEST_REFERENCE && is_in_reference(*value);)
            value++;
        decode_reference(mark, (size_t)(value - mark), text);
    }
}
