/* A grammar's own settings and constants, as a document:
 *
 *     {"seed": 7, "budget": 5000, "start": "Lane(3)", "bounds": [...], "constants": {"half": "size / 2"}}
 *
 * A value that is not a plain number is a string of its text. "constants" is always there, and is last.
 * Nodes, rules and included files are not in the tree, and their mistakes are left to the loader. */
#ifndef DIO_KINDS_GRAMMAR_EDIT_OUTLINE_H
#define DIO_KINDS_GRAMMAR_EDIT_OUTLINE_H

#include "document/syntax.h"

extern const DioSyntax dio_grammar_syntax;

static inline const DioNode *dio_outline_constants(const DioNode *root) {
    return &root->children[root->count - 1];
}

/* patch.c */
void dio_outline_patch(DioTextPatch *patch, const DioChange *changes, size_t count);

/* statements.c. The lines of the statement that holds a byte, without the last one's ending. */
DioSpan dio_statement_at(const DioSource *source, uint32_t offset);
/* The first line from a byte on that is not blank or a comment; at the end of the text if there is none. */
DioSpan dio_first_code_line(const DioSource *source, uint32_t offset);
/* Where the comment lines just above a line begin. Those that open the file are its own, and do not count. */
uint32_t dio_comments_above(const DioSource *source, uint32_t line_start);
/* Appends the words of the comment after a value, or else of those above its statement. */
void dio_comment_on(const DioSource *source, DioSpan value, DioText *words);
/* How many digits follow "0x" in a number's text; 0 if it is decimal. */
uint32_t dio_hex_digits_of(const DioSource *source, const DioNode *number);

#endif
