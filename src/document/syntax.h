/* What a text format tells a document: how to parse it, and how changes to its tree become changes to its
 * text. */
#ifndef DIO_DOCUMENT_SYNTAX_H
#define DIO_DOCUMENT_SYNTAX_H

#include "base/files.h"
#include "base/names.h"
#include "document/node.h"

typedef enum DioChangeType {
    DIO_CHANGE_INSERT, /* `value` goes before `node`, or last if that is NULL */
    DIO_CHANGE_RENAME, /* `node` takes the key of `value` */
    DIO_CHANGE_REPLACE,
    DIO_CHANGE_REMOVE
} DioChangeType;

typedef struct DioChange {
    DioChangeType type;
    const DioNode *parent, *node;
    const DioNode *value; /* in a table, it has its key */
    bool holds_changes;   /* for a rename: something inside `node` changes too */
} DioChange;

typedef struct DioSplice {
    DioSpan span;
    const char *text;
    uint32_t length;
    int32_t rank; /* of those at one place, the lowest goes first */
    size_t order;
} DioSplice;

/* The splices of one commit. They may come in any order but must not overlap; those that start at one place
 * keep their order, but that an empty span goes first. */
typedef struct DioTextPatch {
    const DioSource *source;
    const DioNode *root;
    DioReporter *reporter; /* an error refuses the whole commit */
    DioArena *arena;       /* lasts until the commit ends; its `failed` flag covers every call here */
    DIO_LIST(DioSplice) splices;
    DioNames model_of_key; /* see dio_patch_model */
    DIO_LIST(const DioNode *) models;
} DioTextPatch;

void dio_patch_splice(DioTextPatch *patch, DioSpan span, const char *text);
void dio_patch_splice_text(DioTextPatch *patch, DioSpan span, DioText *text); /* and releases it */
const char *dio_line_ending(const DioSource *source);                         /* the one that the text uses */
DioSpan dio_indentation_at(const DioSource *source, uint32_t offset); /* of the line that holds a byte */
/* Appends the shortest digits that read back as a number. `like`, which may be NULL, is the spelling that it
 * replaces or stands beside: after "2.0" or "2.50", 3 is "3.0". */
void dio_spell_number(DioText *text, double number, const char *like, size_t like_length);

/* The splices are in order. NULL when out of memory. */
const DioSource *dio_source_spliced(const DioSource *source, const DioSplice *splices, size_t count,
                                    DioArena *arena);
/* The text's first table or array with this key that is not empty, to take a style from. NULL if none. */
const DioNode *dio_patch_model(DioTextPatch *patch, const char *key);

typedef struct DioMending {
    const DioSource *source_before, *source;
    const DioNode *root_before;
    const DioSplice *splices; /* in order, with spans in the text before */
    size_t splice_count;
} DioMending;

typedef struct DioSyntax {
    /* Parses the reporter's source. NULL after an error. */
    const DioNode *(*parse)(DioArena *arena, DioReporter *reporter);
    /* Gets all changes to one table or array, in the order of their nodes; inserts at the end come last. */
    void (*patch)(DioTextPatch *patch, const DioChange *changes, size_t count);
    /* The child that one part of a JSON Pointer names. NULL here means by key or by index. */
    const DioNode *(*child)(const DioNode *parent, const char *part, DioArena *arena);
    /* Makes the tree after some splices, parsing only what they touched. May be NULL, and may give NULL,
     * after which all is parsed. */
    const DioNode *(*mend)(const DioMending *mending, DioArena *arena);
    bool has_properties; /* a string of the form `key: value` takes new keys, as a table does */
} DioSyntax;

extern const DioSyntax dio_json_syntax, dio_toml_syntax;

#endif
