/* What the files that make up a document share. */
#ifndef DIO_DOCUMENT_DOCUMENT_INSIDE_H
#define DIO_DOCUMENT_DOCUMENT_INSIDE_H

#include "document/document.h"

typedef struct DioNoted {
    DioChange change;
    size_t order;
    bool is_put; /* an insert that a later one of its key replaces */
} DioNoted;

/* One block of memory holds both lists and their text. */
typedef struct DioStep {
    DioSplice *forwards, *backwards;
    size_t count;
    const char *label;
    uint64_t version; /* of the text after it */
    bool joins;
} DioStep;

struct DioDocument {
    const DioSyntax *syntax;
    DioArena arena; /* the source and the tree */
    const DioSource *source;
    const DioNode *root;

    DioArena pending; /* the values noted, and the patch */
    DIO_LIST(DioNoted) noted;
    DioTextPatch patch;

    DIO_LIST(DioStep) steps;
    size_t steps_done;
    uint64_t last_version;
};

/* changes.c: turns what was noted into the patch's splices. */
void dio_document_plan(DioDocument *document);

#endif
