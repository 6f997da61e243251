#ifndef DIO_KINDS_GRAMMAR_TEXT_READ_H
#define DIO_KINDS_GRAMMAR_TEXT_READ_H

#include "kinds/grammar/syntax.h"
#include "world/kind.h"

/* Reads the load's file, its includes and its meshes, which are watched and are also sought in
 * `options.assets`. NULL after errors, which include those of dio_grammar_check. Release it with
 * dio_grammar_destroy. */
DioGrammar *dio_grammar_read(const DioLoad *load);

#endif
