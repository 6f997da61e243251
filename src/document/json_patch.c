#include "document/json_patch.h"

#include "document/json.h"

#include <stdlib.h>
#include <string.h>

typedef struct Target {
    const DioNode *parent, *node; /* `node` is NULL for a new one */
    const char *key;
} Target;

/* Takes one part off a pointer, and undoes its escapes. */
static const char *next_part(const char **pointer, DioArena *arena) {
    size_t length = strcspn(++*pointer, "/");
    char *part = DIO_NEW(arena, char, length + 1);
    const char *end = *pointer + length;
    for (char *to = part; part && *pointer < end; to++) {
        const char *at = (*pointer)++;
        *to = *at;
        if (at[0] == '~' && (at[1] == '0' || at[1] == '1')) *to = *(*pointer)++ == '0' ? '~' : '/';
    }
    return part;
}

static const DioNode *child_of(const DioNode *parent, const char *part) {
    if (parent->type == DIO_NODE_TABLE) return dio_node_find(parent, part);
    bool digits = *part && !part[strspn(part, "0123456789")] && (part[0] != '0' || !part[1]);
    return digits ? dio_node_child(parent, strtoul(part, NULL, 10)) : NULL;
}

static bool follow(const DioNode *root, const char *pointer, DioArena *arena, Target *target) {
    *target = (Target){.node = root};
    while (*pointer == '/' && target->node) {
        target->parent = target->node;
        target->key = next_part(&pointer, arena);
        if (!target->key) return false;
        target->node = child_of(target->parent, target->key);
    }
    if (*pointer || (!target->node && !target->parent)) return false;
    return target->node || target->parent->type == DIO_NODE_TABLE ||
           (target->parent->type == DIO_NODE_ARRAY && strcmp(target->key, "-") == 0);
}

/* With the comma on one side of it. */
static DioSpan span_to_remove(Target target) {
    const DioNode *node = target.node;
    if (node > target.parent->children) return (DioSpan){node[-1].span.end, node->span.end};
    if (target.parent->count > 1) return (DioSpan){node->key_span.begin, node[1].key_span.begin};
    return (DioSpan){target.parent->span.begin + 1, target.parent->span.end - 1};
}

/* Writes what goes before a new value, and returns where it all belongs. */
static DioSpan lead_in(const DioSource *source, Target target, DioText *text) {
    const DioNode *last = target.parent->count ? &target.parent->children[target.parent->count - 1] : NULL;
    uint32_t at = last ? last->span.end : target.parent->span.begin + 1;
    if (last) {
        uint32_t blank = last->key_span.begin;
        while (strchr(" \t\r\n", source->text[blank - 1])) blank--;
        dio_text_add(text, ", ", blank == last->key_span.begin && target.parent->count == 1 ? 2 : 1);
        dio_text_add(text, source->text + blank, last->key_span.begin - blank);
    }
    if (target.parent->type == DIO_NODE_TABLE) {
        dio_json_write_string(target.key, text);
        dio_text_add(text, last ? source->text + last->key_span.end : ": ",
                     last ? last->span.begin - last->key_span.end : 2);
    }
    return (DioSpan){at, at};
}

/* Text such as `1, "x": 2` would fit where one value goes, and is not one. */
static bool is_one_value(const char *json, DioArena *arena, DioReporter *parent) {
    DioReporter reporter = dio_reporter_fork(parent, "the new value");
    reporter.source = dio_source_create(arena, json, strlen(json));
    bool parsed = reporter.source && dio_json_parse(arena, &reporter);
    return dio_reporter_join(parent, &reporter) && parsed;
}

bool dio_json_patch(const DioSource *source, const DioNode *root, const char *pointer, const char *json,
                    DioText *patched, DioReporter *reporter) {
    DioArena arena = {0};
    DioText added = {0};
    Target target;
    bool found = follow(root, pointer, &arena, &target) && (json || (target.node && target.parent));
    if (!found && !arena.failed)
        dio_error(reporter, "bad-pointer", DIO_NO_SPAN, "the pointer \"%s\" leads to no value", pointer);
    bool fits = found && (!json || is_one_value(json, &arena, reporter));
    if (fits) {
        DioSpan span = !json         ? span_to_remove(target)
                       : target.node ? target.node->span
                                     : lead_in(source, target, &added);
        dio_text_add(patched, source->text, span.begin);
        dio_text_print(patched, "%s%s", dio_text_string(&added), json ? json : "");
        dio_text_add(patched, source->text + span.end, source->size - span.end);
    }
    patched->failed |= added.failed;
    dio_text_release(&added);
    dio_arena_release(&arena);
    return fits && !patched->failed;
}
