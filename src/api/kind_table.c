/* The kinds of world. Each is a folder of src/kinds, and the first that recognises a file opens it. */
#include "api/kinds.h"

#define KINDS ROW(sector) ROW(animator) ROW(level2d) ROW(terrain) ROW(grammar)

#define ROW(name) extern const DioKind dio_##name##_kind;
KINDS
#undef ROW

#define ROW(name) &dio_##name##_kind,
const DioKind *const dio_kinds[] = {KINDS NULL};
