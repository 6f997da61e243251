/* What a text format tells a document: how to parse it, and how changes to its tree become changes to its
 * text. */
#ifndef DIO_DOCUMENT_SYNTAX_H
#define DIO_DOCUMENT_SYNTAX_H

#include "base/files.h"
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
} DioChange;

/* The splices of one commit. They may come in any order but must not overlap; those that start at one place
 * keep their order, but that an empty span goes first. */
typedef struct DioTextPatch {
    const DioSource *source;
    const DioNode *root;
    DioReporter *reporter; /* an error refuses the whole commit */
    DioArena *arena;       /* lasts until the commit ends; its `failed` flag covers every call here */
    DIO_LIST(struct DioSplice) splices;
} DioTextPatch;

void dio_patch_splice(DioTextPatch *patch, DioSpan span, const char *text);
void dio_patch_splice_text(DioTextPatch *patch, DioSpan span, DioText *text); /* and releases it */
const char *dio_line_ending(const DioSource *source);                         /* the one that the text uses */
DioSpan dio_indentation_at(const DioSource *source, uint32_t offset); /* of the line that holds a byte */
/* Appends the shortest digits that read back as a number. `like`, which may be NULL, is the spelling that it
 * replaces or stands beside: after "2.0" or "2.50", 3 is "3.0". */
void dio_spell_number(DioText *text, double number, const char *like, size_t like_length);

struct DioMending;

typedef struct DioSyntax {
    /* Parses the reporter's source. NULL after an error. */
    const DioNode *(*parse)(DioArena *arena, DioReporter *reporter);
    /* Gets all changes to one table or array, in the order of their nodes; inserts at the end come last. */
    void (*patch)(DioTextPatch *patch, const DioChange *changes, size_t count);
    /* The child that one part of a JSON Pointer names. NULL here means by key or by index. */
    const DioNode *(*child)(const DioNode *parent, const char *part, DioArena *arena);
    /* Brings a tree up to date after splices, without parsing all the text again. May be NULL, and may give
     * false, having changed nothing. */
    bool (*mend)(const struct DioMending *mending);
} DioSyntax;

extern const DioSyntax dio_json_syntax, dio_toml_syntax;

#endif
