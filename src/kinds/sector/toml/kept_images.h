/* Decoded images that outlast a load, so that an editor's reloads need not decode them again. */
#ifndef DIO_SECTOR_TOML_KEPT_IMAGES_H
#define DIO_SECTOR_TOML_KEPT_IMAGES_H

#include "base/names.h"
#include "kinds/sector/texture.h"

/* Empty when zeroed. */
typedef struct DioKeptImages {
    DioArena arena;
    DioNames paths;
    DIO_LIST(struct DioKeptImage) images;
} DioKeptImages;

/* NULL unless it was kept with this stamp. This and the next do nothing if `kept` is NULL. */
const DioTexture *dio_kept_image(const DioKeptImages *kept, const char *path, uint64_t stamp);
/* Keeps a copy, in place of any earlier one. False when out of memory. */
bool dio_keep_image(DioKeptImages *kept, const char *path, uint64_t stamp, const DioTexture *texture);
void dio_kept_images_release(DioKeptImages *kept);

#endif
