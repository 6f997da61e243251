/* Sector levels in TOML. */
#ifndef DIO_SECTOR_TOML_LEVEL_H
#define DIO_SECTOR_TOML_LEVEL_H

#include "assets/finder.h"
#include "kinds/sector/level.h"
#include "kinds/sector/pictures.h"
#include "world/kind.h"

extern const DioSchema dio_level_schema;

/* Reports every fault, and returns whether none was an error. The level's labels point into `document`. */
bool dio_toml_read_level(DioLevel *level, const char **name, DioArena *arena, DioArena *document,
                         const DioLoad *load);
/* The same for a document made in memory, whose images are given. `load` is for its breeds, and may be NULL.
 */
bool dio_read_level_tree(DioLevel *level, const char **name, DioArena *arena, const DioNode *root,
                         const DioPictures *pictures, const DioLoad *load, DioReporter *reporter);
/* Only reports a tree's faults, and reads no file. Sectors that overlap count as an error. The reporter needs
 * a source. False when out of memory. */
bool dio_try_level_tree(const DioNode *root, DioReporter *reporter);

/* Where a level's images are sought. The folders from the options and from the level itself may be NULL. */
void dio_add_level_folders(DioFinder *finder, const char *path, const char *given, const char *own);

#endif
