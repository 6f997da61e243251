/* Images that come from a game's own files and not from a folder. */
#ifndef DIO_SECTOR_PICTURES_H
#define DIO_SECTOR_PICTURES_H

#include "kinds/sector/texture.h"

typedef struct DioPicture {
    const char *name; /* as a texture value gives it, and safe as a path */
    const DioTexture *texture;
} DioPicture;

typedef DIO_LIST(DioPicture) DioPictures;

#endif
