/* Block grammars, read from text. See docs/grammar.md, and city.h for growing one. */
#ifndef DIORAMA_GRAMMAR_H
#define DIORAMA_GRAMMAR_H

#include <diorama/city.h>

/* These return NULL after errors. Includes and meshes are found beside `path`, which messages name too. */
DIO_API DioGrammar *dio_grammar_load(const char *path, DioDiagnostics *diagnostics);
DIO_API DioGrammar *dio_grammar_parse(const char *path, const char *text, size_t size,
                                      DioDiagnostics *diagnostics);
DIO_API DioGrammar *dio_grammar_create(void);          /* an empty one; NULL when out of memory */
DIO_API void dio_grammar_destroy(DioGrammar *grammar); /* accepts NULL */

#endif
