/* Altered copies of a tree's nodes. A copy keeps its original's span, by which the two are matched when their
 * differences are noted in the document. When memory runs out, the arena's flag is set and nothing is
 * altered. */
#ifndef DIO_SECTOR_EDIT_TABLES_H
#define DIO_SECTOR_EDIT_TABLES_H

#include "document/document.h"

const char *dio_name_in(const DioNode *table, const char *key); /* NULL unless it is a string or an integer */
double dio_number_in(const DioNode *table, const char *key, double otherwise);
bool dio_flag_in(const DioNode *table, const char *key);
const DioNode *dio_array_in(const DioNode *table, const char *key); /* an empty one if there is none */

/* A NULL table is an empty one. None of these gives NULL. */
const DioNode *dio_with(DioArena *arena, const DioNode *table, const char *key, DioNode value);
const DioNode *dio_with_name(DioArena *arena, const DioNode *table, const char *key, const char *name);
/* The number is tidied, unless it is the one that is there. */
const DioNode *dio_with_number(DioArena *arena, const DioNode *table, const char *key, double number);
const DioNode *dio_with_array(DioArena *arena, const DioNode *table, const char *key, const DioNode *children,
                              size_t count);
const DioNode *dio_without(DioArena *arena, const DioNode *table, const char *key);
/* With the key as `from` has it, if it does. */
const DioNode *dio_with_key_of(DioArena *arena, const DioNode *table, const char *key, const DioNode *from);
const DioNode *dio_placeless(DioArena *arena, const DioNode *node); /* a deep copy that has no spans */

bool dio_tables_alike(const DioNode *a, const DioNode *b); /* in value; accepts NULL */
/* Notes what turns a table or an array of the document into its altered copy. */
void dio_note_differences(DioDocument *document, const DioNode *node, const DioNode *altered);

#endif
