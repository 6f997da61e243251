/* JSON Pointers (RFC 6901), in a document of any syntax. */
#include "document/document.h"

#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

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

static bool report_missing(const DioDocument *document, const char *pointer, DioTarget target,
                           DioReporter *parent) {
    DioReporter reporter = dio_reporter_fork(parent, parent->file);
    const DioNode *holder = target.parent;
    reporter.source = dio_document_source(document);
    dio_error(&reporter, "bad-pointer", holder == dio_document_root(document) ? DIO_NO_SPAN : holder->span,
              "the pointer \"%s\" leads to no value: ", pointer);
    if (holder->type == DIO_NODE_TABLE) {
        DioSuggestion suggestion = {.wanted = target.key};
        for (uint32_t i = 0; i < holder->count; i++)
            dio_suggestion_offer(&suggestion, holder->children[i].key);
        dio_add_to_message(&reporter, "there is no \"%s\"", target.key);
        dio_did_you_mean(&reporter, suggestion.best);
    } else if (holder->type == DIO_NODE_ARRAY) {
        dio_add_to_message(&reporter, "there is no element \"%s\" among %u, counted from 0", target.key,
                           holder->count);
        dio_set_fix(&reporter, "\"-\" adds an element at the end");
    } else {
        dio_add_to_message(&reporter, "%s has no \"%s\" in it", dio_node_type_name(holder), target.key);
    }
    dio_reporter_join(parent, &reporter);
    return false;
}

bool dio_document_follow(const DioDocument *document, const char *pointer, DioArena *arena, DioTarget *target,
                         DioReporter *reporter) {
    const DioSyntax *syntax = dio_document_syntax(document);
    if (*pointer != '/') {
        dio_error(reporter, "bad-pointer", DIO_NO_SPAN, "a pointer starts with \"/\", and \"%s\" does not",
                  pointer);
        return false;
    }
    *target = (DioTarget){.node = dio_document_root(document)};
    const char *rest = pointer;
    while (*rest && target->node) {
        target->parent = target->node;
        target->key = next_part(&rest, arena);
        if (!target->key) break;
        target->node = syntax->child ? syntax->child(target->parent, target->key, arena)
                                     : child_of(target->parent, target->key);
    }
    if (arena->failed || !target->key) {
        dio_report_out_of_memory(reporter);
        return false;
    }
    bool can_be_added = target->parent->type == DIO_NODE_TABLE ||
                        (syntax->has_properties && target->parent->type == DIO_NODE_STRING &&
                         strchr(target->parent->text, ':')) ||
                        (target->parent->type == DIO_NODE_ARRAY && strcmp(target->key, "-") == 0);
    return target->node || (!*rest && can_be_added) || report_missing(document, pointer, *target, reporter);
}

bool dio_document_set(DioDocument *document, const char *pointer, const DioNode *value,
                      DioReporter *reporter) {
    DioArena arena = {0};
    DioTarget target;
    bool set = dio_document_follow(document, pointer, &arena, &target, reporter) &&
               (value || target.node || report_missing(document, pointer, target, reporter));
    if (set && !value && target.parent->type == DIO_NODE_TABLE && !dio_document_syntax(document)->child) {
        dio_document_put(document, target.parent, target.key, NULL); /* however often it is given */
    } else if (set && target.node) {
        dio_document_replace(document, target.parent, target.node, value);
    } else if (set && value) {
        DioNode keyed = *value;
        keyed.key = target.key;
        dio_document_insert(document, target.parent, NULL, &keyed);
    }
    /* The syntax may have made the nodes of the path, in the arena. */
    set = set && dio_document_commit(document, "Set", false, reporter);
    dio_arena_release(&arena);
    return set;
}
