#ifndef DIO_ANIMATOR_KIND_H
#define DIO_ANIMATOR_KIND_H

#include "world/kind.h"

extern const DioKind dio_animator_kind;
extern const struct DioEditor dio_animator_editor;

#endif
