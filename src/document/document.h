/* A text being edited, with its tree and its history.
 *
 * Changes are noted against the tree as it stands, and a commit makes them all at once, as one step of undo.
 * Until then no node moves; after a commit, an undo or a redo, every node and span must be found again. Only
 * the bytes of what changed are touched, and new text follows the style of what is round it.
 *
 * A value is a tree that is read while the change is noted: one from tree.h, or part of any document. Of two
 * changes to one value the later counts, and changes inside what is removed are dropped. */
#ifndef DIO_DOCUMENT_DOCUMENT_H
#define DIO_DOCUMENT_DOCUMENT_H

#include "document/syntax.h"

typedef struct DioDocument DioDocument;

/* Takes a file's bytes, in any encoding. NULL if they do not parse, which is reported. */
DioDocument *dio_document_open(const DioSyntax *syntax, DioBytes bytes, DioReporter *reporter);
void dio_document_close(DioDocument *document); /* accepts NULL */

const DioSyntax *dio_document_syntax(const DioDocument *document);
const DioNode *dio_document_root(const DioDocument *document);
const DioSource *dio_document_source(const DioDocument *document);
void dio_document_bytes(const DioDocument *document, DioText *bytes); /* as its file would hold them */

/* Gives a table's key this value, adding the key if need be. A NULL value removes the key, if it is there.
 * Tables and arrays are compared part by part, so that what is equal keeps its text. */
void dio_document_put(DioDocument *document, const DioNode *table, const char *key, const DioNode *value);
void dio_document_put_number(DioDocument *document, const DioNode *table, const char *key, double number);
void dio_document_put_string(DioDocument *document, const DioNode *table, const char *key, const char *text);
/* The same for a child of a table or an array that is there already. */
void dio_document_replace(DioDocument *document, const DioNode *parent, const DioNode *child,
                          const DioNode *value);
void dio_document_remove(DioDocument *document, const DioNode *parent, const DioNode *child);
/* Changes a child's key, and keeps its place and its value's text. */
void dio_document_rename(DioDocument *document, const DioNode *table, const DioNode *child, const char *key);
/* Adds a child before another, or last if that is NULL. In a table it has the value's own key. Several at one
 * place keep their order. */
void dio_document_insert(DioDocument *document, const DioNode *parent, const DioNode *before,
                         const DioNode *value);
/* For what the tree does not show: puts text in place of bytes that no other change of this commit touches.
 */
void dio_document_splice(DioDocument *document, DioSpan span, const char *text);

/* False, with nothing changed, if the new text would not parse or memory ran out, which is reported. Changes
 * that alter no byte make no step. One that `joins` the step before is undone with it. */
bool dio_document_commit(DioDocument *document, const char *label, bool joins, DioReporter *reporter);
void dio_document_discard(DioDocument *document); /* the changes noted since the last commit */

/* Both give false if there is no such step, or after reporting that memory ran out. */
bool dio_document_undo(DioDocument *document, DioReporter *reporter);
bool dio_document_redo(DioDocument *document, DioReporter *reporter);
const char *dio_document_undo_label(const DioDocument *document); /* NULL if there is no step */
const char *dio_document_redo_label(const DioDocument *document);
void dio_document_forget_redo(DioDocument *document);
/* Names the present text. Undo and redo give back the number that it had before. */
uint64_t dio_document_version(const DioDocument *document);

/* Where a JSON Pointer leads. `node` is NULL for a key that a table lacks, or "-" in an array. */
typedef struct DioTarget {
    const DioNode *parent, *node;
    const char *key; /* in the arena */
} DioTarget;
bool dio_document_follow(const DioDocument *document, const char *pointer, DioArena *arena, DioTarget *target,
                         DioReporter *reporter);

/* Puts a value at a JSON Pointer, or removes what is there if it is NULL, and commits. */
bool dio_document_set(DioDocument *document, const char *pointer, const DioNode *value,
                      DioReporter *reporter);

/* Values of one node. A whole number is written without a point, unless it replaces one that has one. */
DioNode dio_number_value(double number);
DioNode dio_string_value(const char *text);
DioNode dio_boolean_value(bool flag);
/* Sums of grid cells and sines leave dust in the last digits, which nobody wants in a file. */
double dio_tidy_number(double number); /* to the nearest millionth */

#endif
