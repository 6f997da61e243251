/* A WAD's wall textures and flats, in full colour. */
#ifndef DIO_SECTOR_WAD_ART_H
#define DIO_SECTOR_WAD_ART_H

#include "kinds/sector/texture.h"
#include "kinds/sector/wad/archive.h"

typedef struct DioWadArt {
    DioWad *wad;
    DioArena *arena; /* the level's */
    DioBytes palette, patch_names;
    DIO_LIST(DioBytes) definitions;
    DioNames definition_names;
    DIO_LIST(const DioTexture *) loaded;
    DioNames loaded_walls, loaded_flats;
    const DioTexture *stand_in;
} DioWadArt;

/* Release it whether or not this succeeds. */
bool dio_wad_art_open(DioWadArt *art, DioWad *wad, DioArena *arena);
void dio_wad_art_release(DioWadArt *art);
/* What is missing is reported once, and the stand-in is used. A wall texture is NULL for "-". */
const DioTexture *dio_wad_wall_texture(DioWadArt *art, DioLumpName name);
const DioTexture *dio_wad_flat(DioWadArt *art, DioLumpName name);

#endif
