/* Paths that lead through a pack as if it were a folder, as game.diorama/maps/hills.png does. Nothing is kept
 * between calls. The functions of files.h that read take such paths, and ".." never leads out of the pack. */
#ifndef DIO_BASE_PACKED_H
#define DIO_BASE_PACKED_H

#include "base/files.h"

#include <limits.h>

typedef struct DioPackedPath {
    char pack[PATH_MAX];
    const char *rest; /* within the path that was split; empty for the pack itself */
} DioPackedPath;

/* False unless the path is, or leads through, a ZIP archive or a file named *.diorama. */
bool dio_path_split(const char *path, DioPackedPath *split);
bool dio_path_is_packed(const char *path); /* the same */
/* Whether two paths name one entry of one pack. */
bool dio_is_same_packed_file(const char *path, const char *other);
/* For what would change the file: reports that it is packed, if it is. */
bool dio_refuse_packed(const char *path, DioReporter *reporter);

/* Removes "." and ".." and doubled slashes, in place. False if it climbs above where it starts. */
bool dio_path_tidy(char *path);
/* As realpath, but it may lead through a pack. */
bool dio_real_path(const char *path, char resolved[PATH_MAX]);

/* The caller frees `bytes`. Returns NULL, or why it could not. */
const char *dio_packed_read(const DioPackedPath *path, uint8_t **bytes, size_t *size);
bool dio_packed_is_folder(const DioPackedPath *path);
/* Tells of each name in a folder, perhaps more than once, until the visitor returns false. */
typedef bool DioNameVisitor(const char *name, size_t length, void *context);
void dio_packed_list(const DioPackedPath *path, DioNameVisitor *visit, void *context);

#endif
