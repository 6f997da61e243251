#ifndef DIO_KINDS_GRAMMAR_KIND_H
#define DIO_KINDS_GRAMMAR_KIND_H

#include "world/kind.h"

extern const DioKind dio_grammar_kind;
extern const struct DioEditor dio_grammar_editor;

#endif
