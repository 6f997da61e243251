/* The lumps of a WAD, over those of its base. */
#ifndef DIO_SECTOR_WAD_ARCHIVE_H
#define DIO_SECTOR_WAD_ARCHIVE_H

#include "base/files.h"
#include "base/names.h"

typedef struct DioLumpName {
    char text[9]; /* upper case */
} DioLumpName;

/* One name can be a flat, a patch and a sound at once. */
typedef enum DioLumpSpace {
    DIO_LUMPS_GLOBAL,
    DIO_LUMPS_FLATS,
    DIO_LUMPS_SPRITES,
    DIO_LUMP_SPACES
} DioLumpSpace;

typedef struct DioLump {
    DioLumpName name;
    uint32_t offset, size;
    const DioFile *file;
    const char *path;
    DioLumpSpace space;
} DioLump;

/* Start one as `{.reporter = reporter, .scratch = arena}`. */
typedef struct DioWad {
    DioReporter *reporter;
    DioArena *scratch; /* holds the names and every lump read */
    DIO_LIST(DioLump) lumps;
    DioNames spaces[DIO_LUMP_SPACES];
} DioWad;

DioLumpName dio_lump_name(const uint8_t *bytes); /* from up to eight */

/* Puts a file's lumps over those already there. It must stay open. */
bool dio_wad_add(DioWad *wad, const DioFile *file, const char *path);
void dio_wad_release(DioWad *wad);
/* The last lump of that name, or DIO_NONE. */
int32_t dio_wad_find(const DioWad *wad, DioLumpSpace space, const char *name);
/* `data` is NULL for DIO_NONE, and on failure, which is reported. */
DioBytes dio_wad_read(DioWad *wad, int32_t index);

#endif
