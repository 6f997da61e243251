/* A WAD file's directory of lumps. */
#ifndef DIO_SECTOR_WAD_ARCHIVE_H
#define DIO_SECTOR_WAD_ARCHIVE_H

#include "base/files.h"
#include "base/names.h"

typedef struct DioLumpName {
    char text[9]; /* upper case */
} DioLumpName;

typedef struct DioLump {
    DioLumpName name;
    uint32_t offset, size;
} DioLump;

/* One name can be a flat, a patch and a sound at once. */
typedef enum DioLumpSpace {
    DIO_LUMPS_GLOBAL,
    DIO_LUMPS_FLATS,
    DIO_LUMPS_SPRITES,
    DIO_LUMP_SPACES
} DioLumpSpace;

typedef struct DioWad {
    const DioFile *file;
    DioReporter *reporter;
    DioArena scratch; /* holds the directory and every lump read */
    DioLump *lumps;
    int32_t lump_count;
    DioNames spaces[DIO_LUMP_SPACES];
} DioWad;

static inline uint32_t dio_u16(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8;
}
static inline int32_t dio_i16(const uint8_t *bytes) {
    return (int32_t)(dio_u16(bytes) ^ 0x8000) - 0x8000;
}
static inline uint32_t dio_u32(const uint8_t *bytes) {
    return dio_u16(bytes) | dio_u16(bytes + 2) << 16;
}
DioLumpName dio_lump_name(const uint8_t *bytes); /* from up to eight */

/* Release it whether or not this succeeds. */
bool dio_wad_open(DioWad *wad, const DioFile *file, DioReporter *reporter);
void dio_wad_release(DioWad *wad);
/* The last lump of that name, or DIO_NONE. */
int32_t dio_wad_find(const DioWad *wad, DioLumpSpace space, const char *name);
/* `data` is NULL for DIO_NONE, and on failure, which is reported. */
DioBytes dio_wad_read(DioWad *wad, int32_t index);

#endif
