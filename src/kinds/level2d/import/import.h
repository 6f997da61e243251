/* Tiled maps and LDtk projects, as our own JSON. */
#ifndef DIO_LEVEL2D_IMPORT_H
#define DIO_LEVEL2D_IMPORT_H

#include "assets/store.h"
#include "world/kind.h"

bool dio_level2d_is_foreign(const char *path, const DioFile *file);
/* Appends the level's text, whose paths lead from `load->path`. The images are left decoded in the store. */
bool dio_level2d_import(const DioLoad *load, DioStore *store, DioText *json);
/* Writes the same text, with its images beside it. */
bool dio_level2d_convert(const DioLoad *load, const char *output, DioText *written);

#endif
