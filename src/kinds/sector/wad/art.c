#include "kinds/sector/wad/art.h"

#include <stdlib.h>
#include <string.h>

enum { FLAT_SIDE = 64, DEFINITION_SIZE = 22, PLACEMENT_SIZE = 10 };

static bool read_definitions(DioWadArt *art, const char *lump_name) {
    DioWad *wad = art->wad;
    DioBytes lump = dio_wad_read(wad, dio_wad_find(wad, DIO_LUMPS_GLOBAL, lump_name));
    for (size_t i = 0; lump.size >= 4 && i < dio_u32(lump.data); i++) {
        size_t offset = 8 + 4 * i <= lump.size ? dio_u32(lump.data + 4 + 4 * i) : lump.size;
        if (offset + DEFINITION_SIZE > lump.size) {
            dio_warning(wad->reporter, "bad-wad", DIO_NO_SPAN,
                        "%s is cut short at texture %zu; the rest are left out", lump_name, i);
            break;
        }
        DioLumpName *name = DIO_NEW(wad->scratch, DioLumpName, 1);
        if (!name) return false;
        *name = dio_lump_name(lump.data + offset);
        if (dio_names_find(&art->definition_names, name->text) != DIO_NONE) continue; /* the first wins */
        if (!dio_names_set(&art->definition_names, name->text, (int32_t)art->definitions.count) ||
            !DIO_APPEND(art->definitions, (DioBytes){lump.data + offset, lump.size - offset}))
            return false;
    }
    return true;
}

static void read_palette(DioWadArt *art) {
    int32_t lump = dio_wad_find(art->wad, DIO_LUMPS_GLOBAL, "PLAYPAL");
    DioBytes palette = dio_wad_read(art->wad, lump);
    art->absent = palette.size < 3 * DIO_COUNT(art->palette);
    for (size_t i = 0; i < DIO_COUNT(art->palette); i++) {
        for (size_t channel = 0; channel < 3; channel++)
            art->palette[i][channel] = art->absent ? (uint8_t)i : palette.data[3 * i + channel];
        art->palette[i][3] = 255;
    }
    if (!art->absent) return;
    dio_warning(art->wad->reporter, "missing-image", DIO_NO_SPAN,
                "%s, so walls and floors get plain stand-ins and things are left out",
                lump == DIO_NONE ? "there is no palette (PLAYPAL)" : "the palette (PLAYPAL) is cut short");
    if (lump == DIO_NONE)
        dio_set_fix(art->wad->reporter, "name the WAD that holds the art, as in --base freedoom2.wad");
}

bool dio_wad_art_open(DioWadArt *art, DioWad *wad, DioImport *import) {
    *art = (DioWadArt){
        .import = import, .wad = wad, .patches = DIO_NEW(wad->scratch, DioPatchImage, wad->lumps.count)};
    read_palette(art);
    art->patch_names = dio_wad_read(wad, dio_wad_find(wad, DIO_LUMPS_GLOBAL, "PNAMES"));
    return art->patches && read_definitions(art, "TEXTURE1") && read_definitions(art, "TEXTURE2");
}

void dio_wad_art_release(DioWadArt *art) {
    free(art->definitions.items);
    free(art->found.items);
    dio_names_release(&art->definition_names);
    dio_names_release(&art->found_walls);
    dio_names_release(&art->found_flats);
}

/* Doom moves a patch that overhangs the top down to it, and if there are others cuts as much off its bottom.
 */
static void stamp_as_doom(const DioImage *canvas, DioImage patch, int32_t left, int32_t top, bool alone) {
    if (top < 0 && !alone) patch.height = (uint32_t)dio_max_int((int32_t)patch.height + top, 0);
    dio_image_stamp(canvas, &patch, left, dio_max_int(top, 0), false);
}

/* False if there is no such picture. */
static bool place_patch(DioWadArt *art, const DioImage *canvas, const uint8_t *placement,
                        const char *texture_name, bool alone) {
    DioWad *wad = art->wad;
    size_t index = dio_u16(placement + 4);
    if (4 + 8 * (index + 1) > art->patch_names.size || index >= dio_u32(art->patch_names.data)) {
        dio_warning(wad->reporter, "missing-image", DIO_NO_SPAN,
                    "texture %s names patch %zu, past the end of PNAMES", texture_name, index);
        return false;
    }
    DioLumpName name = dio_lump_name(art->patch_names.data + 4 + 8 * index);
    int32_t lump = dio_wad_find(wad, DIO_LUMPS_GLOBAL, name.text);
    if (lump == DIO_NONE) lump = dio_wad_find(wad, DIO_LUMPS_SPRITES, name.text);
    const DioImage *patch = lump == DIO_NONE ? NULL : &dio_wad_patch(art, lump)->image;
    if (!patch || !patch->pixels) {
        dio_warning(wad->reporter, "missing-image", DIO_NO_SPAN, "texture %s: patch %s is %s", texture_name,
                    name.text, patch ? "not a whole Doom picture or PNG" : "missing");
    } else if (dio_import_spend_texels(art->import, (size_t)patch->width * patch->height / 16)) {
        /* That bounds the work of a texture that stamps one patch over and over. */
        stamp_as_doom(canvas, *patch, dio_i16(placement), dio_i16(placement + 2), alone);
    }
    return patch && patch->pixels;
}

static DioImage compose(DioWadArt *art, const char *name) {
    int32_t index = dio_names_find(&art->definition_names, name);
    if (index == DIO_NONE) return (DioImage){0};
    DioBytes definition = art->definitions.items[index];
    size_t patch_count = dio_u16(definition.data + 20);
    if (DEFINITION_SIZE + patch_count * PLACEMENT_SIZE > definition.size) return (DioImage){0};
    DioImage canvas =
        dio_import_canvas(art->import, dio_i16(definition.data + 12), dio_i16(definition.data + 14));
    bool drawn = patch_count == 0;
    for (size_t i = 0; canvas.pixels && i < patch_count; i++)
        drawn |= place_patch(art, &canvas, definition.data + DEFINITION_SIZE + i * PLACEMENT_SIZE, name,
                             patch_count == 1);
    if (!drawn) free(canvas.pixels);
    return drawn ? canvas : (DioImage){0};
}

static DioImage decode_flat(DioWadArt *art, const char *name) {
    int32_t index = dio_wad_find(art->wad, DIO_LUMPS_FLATS, name);
    DioBytes lump = dio_wad_read(art->wad, index);
    if (dio_is_png(lump)) {
        const DioImage *image = &dio_wad_patch(art, index)->image;
        DioImage canvas = dio_import_canvas(art->import, (int32_t)image->width, (int32_t)image->height);
        if (canvas.pixels) dio_image_stamp(&canvas, image, 0, 0, false);
        return canvas;
    }
    const size_t size = (size_t)FLAT_SIDE * FLAT_SIDE;
    DioImage canvas = lump.size < size ? (DioImage){0} : dio_import_canvas(art->import, FLAT_SIDE, FLAT_SIDE);
    for (size_t i = 0; canvas.pixels && i < size; i++)
        memcpy(canvas.pixels + 4 * i, art->palette[lump.data[i]], 4);
    return canvas;
}

static DioPicture find_once(DioWadArt *art, DioLumpName name, bool flat) {
    DioImport *import = art->import;
    DioNames *names = flat ? &art->found_flats : &art->found_walls;
    int32_t known = dio_names_find(names, name.text);
    if (known != DIO_NONE) return art->found.items[known];
    DioImage canvas = art->absent ? (DioImage){0}
                      : flat      ? decode_flat(art, name.text)
                                  : compose(art, name.text);
    if (!canvas.pixels && !art->absent && !import->scratch.failed)
        dio_warning(import->reporter, "missing-image", DIO_NO_SPAN,
                    "%s %s is missing or damaged, so it gets a plain stand-in", flat ? "flat" : "texture",
                    name.text);
    DioPicture picture =
        dio_import_add_picture(import, dio_import_safe_name(import, flat ? "flats/" : "", name.text),
                               canvas.pixels ? canvas : dio_import_stand_in(import, name.text));
    int32_t index = (int32_t)art->found.count;
    import->scratch.failed |= !DIO_APPEND(art->found, picture) ||
                              !dio_names_set(names, dio_import_text(import, "%s", name.text), index);
    return picture;
}

DioPicture dio_wad_wall_picture(DioWadArt *art, DioLumpName name) {
    bool none =
        name.text[0] == '-' || name.text[0] == '\0' || dio_names_find(&art->definition_names, name.text) == 0;
    return none ? (DioPicture){0} : find_once(art, name, false);
}

DioPicture dio_wad_flat_picture(DioWadArt *art, DioLumpName name) {
    return find_once(art, name, true);
}
