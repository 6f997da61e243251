/* The pictures that an import makes. */
#include "base/limits.h"
#include "kinds/sector/import/import.h"

#include <stdlib.h>
#include <string.h>

enum { STAND_IN_SIDE = 64 };

DioPicture dio_import_find_picture(const DioImport *import, const char *name) {
    int32_t index = dio_names_find(&import->picture_names, name);
    return index == DIO_NONE ? (DioPicture){0} : import->pictures.items[index];
}

bool dio_import_spend_texels(DioImport *import, size_t count) {
    import->texel_count += count;
    if (import->texel_count <= (size_t)DIO_MAX_IMPORTED_MEGATEXELS << 20) return true;
    if (!import->scratch.failed)
        dio_error(import->reporter, "limit", DIO_NO_SPAN,
                  "the map's art is larger than the limit, %d million texels", DIO_MAX_IMPORTED_MEGATEXELS);
    import->scratch.failed = true;
    return false;
}

DioImage dio_import_canvas(DioImport *import, int32_t width, int32_t height) {
    DioImage canvas = {NULL, (uint32_t)width, (uint32_t)height, (size_t)width * 4};
    if (canvas.width - 1 >= DIO_MAX_IMAGE_SIDE || canvas.height - 1 >= DIO_MAX_IMAGE_SIDE ||
        !dio_import_spend_texels(import, (size_t)canvas.width * canvas.height))
        return (DioImage){0};
    canvas.pixels = calloc(canvas.height, canvas.stride);
    import->scratch.failed |= !canvas.pixels;
    return canvas;
}

void dio_image_stamp(const DioImage *canvas, const DioImage *image, int32_t left, int32_t top,
                     bool mirrored) {
    int32_t width = (int32_t)image->width;
    int32_t x1 = dio_min_int(width, (int32_t)canvas->width - left);
    int32_t y1 = dio_min_int((int32_t)image->height, (int32_t)canvas->height - top);
    for (ptrdiff_t y = dio_max_int(-top, 0); y < y1; y++) {
        const uint8_t *from = image->pixels + y * (ptrdiff_t)image->stride;
        uint8_t *to = canvas->pixels + (top + y) * (ptrdiff_t)canvas->stride;
        for (ptrdiff_t x = dio_max_int(-left, 0); x < x1; x++) {
            const uint8_t *pixel = from + 4 * (mirrored ? width - 1 - x : x);
            if (pixel[3]) memcpy(to + 4 * (left + x), pixel, 4);
        }
    }
}

DioPicture dio_import_add_picture(DioImport *import, const char *name, DioImage canvas) {
    DioPicture picture = {name, canvas.pixels ? dio_texture_create(import->arena, &canvas, false) : NULL};
    free(canvas.pixels);
    if (!picture.texture) return picture;
    int32_t index = (int32_t)import->pictures.count;
    import->scratch.failed |=
        !DIO_APPEND(import->pictures, picture) || !dio_names_set(&import->picture_names, name, index);
    return picture;
}

DioImage dio_import_stand_in(DioImport *import, const char *kin) {
    DioImage canvas = dio_import_canvas(import, STAND_IN_SIDE, STAND_IN_SIDE);
    uint32_t tint = dio_hash_name(kin) * 0x9E3779B1U >> 8;
    for (size_t i = 0; canvas.pixels && i < (size_t)STAND_IN_SIDE * STAND_IN_SIDE; i++) {
        size_t x = i % STAND_IN_SIDE;
        size_t y = i / STAND_IN_SIDE;
        uint32_t sixteenths = x == 0 || y == 0                                     ? 10
                              : (x < STAND_IN_SIDE / 2) == (y < STAND_IN_SIDE / 2) ? 16
                                                                                   : 14;
        for (size_t channel = 0; channel < 3; channel++)
            canvas.pixels[4 * i + channel] =
                (uint8_t)((120 + (tint >> 8 * channel & 255) / 3) * sixteenths / 16);
        canvas.pixels[4 * i + 3] = 255;
    }
    return canvas;
}

const char *dio_import_safe_name(DioImport *import, const char *folder, const char *name) {
    enum { LONGEST = 60 };
    char safe[LONGEST + 4] = {0};
    for (size_t length = 0; *name && length < LONGEST; name++) {
        char letter = dio_lower(*name);
        bool plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_' ||
                     (letter == '-' && length > 0);
        safe[length++] = (char)(plain ? *name : '~');
        for (int shift = 4; !plain && shift >= 0; shift -= 4)
            safe[length++] = "0123456789ABCDEF"[(uint8_t)*name >> shift & 15];
    }
    return dio_import_text(import, "%s%s", folder, *safe ? safe : "~");
}
