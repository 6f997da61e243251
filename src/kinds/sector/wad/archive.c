#include "kinds/sector/wad/archive.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 12, ENTRY_SIZE = 16 };

DioLumpName dio_lump_name(const uint8_t *bytes) {
    DioLumpName name = {{0}};
    for (int i = 0; i < 8 && bytes[i]; i++)
        name.text[i] = (char)(bytes[i] >= 'a' && bytes[i] <= 'z' ? bytes[i] - 'a' + 'A' : bytes[i]);
    return name;
}

static DioLumpSpace space_after(const char *marker, DioLumpSpace space) {
    if (marker[0] != 'F' && marker[0] != 'S') return space;
    const char *rest = marker + (marker[1] == marker[0] ? 2 : 1);
    if (strcmp(rest, "_START") == 0) return marker[0] == 'F' ? DIO_LUMPS_FLATS : DIO_LUMPS_SPRITES;
    return strcmp(rest, "_END") == 0 ? DIO_LUMPS_GLOBAL : space;
}

static DioBytes read_directory(DioWad *wad, const DioFile *file) {
    uint8_t header[HEADER_SIZE];
    if (!dio_file_read(file, 0, header, 4) || memcmp(header + 1, "WAD", 3) != 0) {
        dio_error(wad->reporter, "bad-wad", DIO_NO_SPAN, "the file does not start with a WAD header");
        return (DioBytes){0};
    }
    if (!dio_file_read(file, 0, header, sizeof header)) {
        dio_error(wad->reporter, "bad-wad", DIO_NO_SPAN, "the file is cut short in its header");
        return (DioBytes){0};
    }
    size_t count = dio_u32(header + 4);
    DioBytes directory = dio_file_load(file, dio_u32(header + 8), count * ENTRY_SIZE, wad->scratch);
    if (!directory.data && !wad->scratch->failed)
        dio_error(wad->reporter, "bad-wad", DIO_NO_SPAN,
                  "the directory of %zu lumps at byte %u runs past the end of the file (%zu bytes); it may "
                  "be cut short",
                  count, dio_u32(header + 8), file->size);
    return directory;
}

bool dio_wad_add(DioWad *wad, const DioFile *file, const char *path) {
    const char *reported = wad->reporter->file;
    wad->reporter->file = path;
    DioBytes directory = read_directory(wad, file);
    wad->reporter->file = reported;
    size_t count = directory.size / ENTRY_SIZE;
    DioLumpName *names = directory.data ? DIO_NEW(wad->scratch, DioLumpName, count) : NULL;
    if (!names) return false;
    DioLumpSpace space = DIO_LUMPS_GLOBAL;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *entry = directory.data + i * ENTRY_SIZE;
        names[i] = dio_lump_name(entry + 8);
        space = space_after(names[i].text, space);
        if (!dio_names_set(&wad->spaces[space], names[i].text, (int32_t)wad->lumps.count) ||
            !DIO_APPEND(wad->lumps,
                        (DioLump){names[i], dio_u32(entry), dio_u32(entry + 4), file, path, space}))
            return false;
    }
    return true;
}

void dio_wad_release(DioWad *wad) {
    for (int i = 0; i < DIO_LUMP_SPACES; i++) dio_names_release(&wad->spaces[i]);
    free(wad->lumps.items);
}

int32_t dio_wad_find(const DioWad *wad, DioLumpSpace space, const char *name) {
    return dio_names_find(&wad->spaces[space], name);
}

DioBytes dio_wad_read(DioWad *wad, int32_t index) {
    if (index == DIO_NONE) return (DioBytes){0};
    const DioLump *lump = &wad->lumps.items[index];
    DioBytes bytes = dio_file_load(lump->file, lump->offset, lump->size, wad->scratch);
    if (bytes.data || wad->scratch->failed) return bytes;
    const char *reported = wad->reporter->file;
    wad->reporter->file = lump->path;
    dio_error(wad->reporter, "bad-wad", DIO_NO_SPAN,
              "lump %s (%u bytes at byte %u) runs past the end of the file", lump->name.text, lump->size,
              lump->offset);
    wad->reporter->file = reported;
    return bytes;
}
