#include "kinds/sector/build/art.h"

#include "assets/finder.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_TILES = 32768,
    ART_HEADER = 16,
    BYTES_FOR_A_TILE = 8,
    CLEAR = 255,
    STAND_IN_SIDE = 64,
    MOST_FILES = 256
};

static void add_file(DioBuildArt *art, const char *path) {
    DioImport *import = art->import;
    DioFile file;
    import->scratch.failed |= !dio_watch_add(import->load->watch, path);
    const char *problem =
        art->opened.count < MOST_FILES ? dio_file_open(&file, path) : "there are too many files of art";
    if (problem) {
        dio_warning(import->reporter, "cannot-read", DIO_NO_SPAN, "cannot open %s: %s", path, problem);
    } else if (!DIO_APPEND(art->opened, file)) {
        dio_file_close(&file);
        import->scratch.failed = true;
    } else if (dio_ends_with_ignoring_case(path, ".grp")) {
        dio_group_list(&file, path, &import->scratch, &art->members, import->reporter);
    } else {
        import->scratch.failed |=
            !DIO_APPEND(art->members, (DioMember){dio_import_text(import, "%s", path), file, 0, file.size});
    }
}

/* Loose files win over archives, as in the games. */
static void add_folder(DioBuildArt *art, const char *folder) {
    static const char *const endings[] = {"palette.dat", ".art", ".grp"};
    DioFinder finder = {.watch = art->import->load->watch};
    DioPaths paths = {0};
    dio_finder_add_root(&finder, folder, "");
    for (size_t i = 0; i < DIO_COUNT(endings) && !finder.arena.failed; i++)
        dio_finder_list(&finder, 0, endings[i], &paths);
    for (size_t i = 0; i < paths.count; i++) add_file(art, paths.items[i]);
    art->import->scratch.failed |= finder.arena.failed;
    free(paths.items);
    dio_finder_release(&finder);
}

static void gather_files(DioBuildArt *art) {
    DioImport *import = art->import;
    const DioLoad *load = import->load;
    const char *folder = dio_path_folder(&import->scratch, load->path);
    if (load->options.assets)
        (dio_is_folder(load->options.assets) ? add_folder : add_file)(art, load->options.assets);
    if (dio_is_group(&load->file))
        dio_group_list(&load->file, load->path, &import->scratch, &art->members, &(DioReporter){0});
    if (folder) add_folder(art, folder);
}

static bool read_palette(DioBuildArt *art, const DioMember *member) {
    DioBytes colors = dio_member_read(member, 0, 3 * DIO_COUNT(art->palette), &art->import->scratch);
    if (!colors.data)
        dio_warning(art->import->reporter, "bad-map", DIO_NO_SPAN, "%s is cut short", member->name);
    for (size_t i = 0; colors.data && i < DIO_COUNT(art->palette); i++) {
        for (size_t channel = 0; channel < 3; channel++)
            art->palette[i][channel] = (uint8_t)((colors.data[3 * i + channel] & 63) * 255 / 63);
        art->palette[i][3] = i == CLEAR ? 0 : 255;
    }
    return colors.data != NULL;
}

static bool read_tile_sizes(DioBuildArt *art, size_t index) {
    const DioMember *member = &art->members.items[index];
    DioArena *scratch = &art->import->scratch;
    DioBytes header = dio_member_read(member, 0, ART_HEADER, scratch);
    size_t start = header.data && memcmp(header.data, "BUILDART", 8) == 0 ? 8 : 0; /* newer editors sign it */
    if (start) header = dio_member_read(member, start, ART_HEADER, scratch);
    if (!header.data || dio_u32(header.data) != 1) return false;
    size_t first = dio_u32(header.data + 8);
    size_t last = dio_u32(header.data + 12);
    if (first > last || last >= MOST_TILES) return false;
    size_t count = last - first + 1;
    DioBytes sizes = dio_member_read(member, start + ART_HEADER, count * BYTES_FOR_A_TILE, scratch);
    size_t offset = start + ART_HEADER + sizes.size;
    for (size_t i = 0; sizes.data && i < count; i++) {
        const uint8_t *attributes = sizes.data + 4 * (count + i);
        DioArtTile tile = {dio_i16(sizes.data + 2 * i),
                           dio_i16(sizes.data + 2 * (count + i)),
                           dio_i8(attributes + 1),
                           dio_i8(attributes + 2),
                           index,
                           offset};
        if (tile.width <= 0 || tile.height <= 0) continue;
        offset += (size_t)tile.width * (size_t)tile.height;
        if (offset > member->size) return false;
        if (art->tiles[first + i].width == 0) art->tiles[first + i] = tile;
    }
    return sizes.data != NULL;
}

void dio_build_art_open(DioBuildArt *art, DioImport *import) {
    *art = (DioBuildArt){.import = import, .tiles = DIO_NEW(&import->scratch, DioArtTile, MOST_TILES)};
    gather_files(art);
    bool has_palette = false;
    bool has_tiles = false;
    for (size_t i = 0; i < art->members.count && !import->scratch.failed; i++) {
        const DioMember *member = &art->members.items[i];
        if (!has_palette && dio_ends_with_ignoring_case(member->name, "palette.dat"))
            has_palette = read_palette(art, member);
        if (!dio_ends_with_ignoring_case(member->name, ".art")) continue;
        has_tiles = true;
        if (!read_tile_sizes(art, i) && !import->scratch.failed)
            dio_warning(import->reporter, "bad-map", DIO_NO_SPAN, "%s is not an ART file, or is cut short",
                        member->name);
    }
    art->absent = !has_palette || !has_tiles;
    if (!art->absent) return;
    dio_warning(import->reporter, "missing-image", DIO_NO_SPAN,
                "there is no %s, so every tile gets a plain stand-in", has_tiles ? "PALETTE.DAT" : "art");
    dio_set_fix(import->reporter, "put TILESnnn.ART and PALETTE.DAT, or the game's GRP, beside the map or in "
                                  "the folder that --assets names");
}

void dio_build_art_close(DioBuildArt *art) {
    if (!art->absent)
        dio_tally_report(art->import, &art->missing, "missing-image", "tile",
                         "not in the art, so given a plain stand-in");
    for (size_t i = 0; i < art->opened.count; i++) dio_file_close(&art->opened.items[i]);
    free(art->opened.items);
    free(art->members.items);
}

static bool has_tile(const DioBuildArt *art, int32_t number) {
    return !art->absent && number >= 0 && number < MOST_TILES && art->tiles[number].width > 0;
}

DioArtTile dio_build_tile(const DioBuildArt *art, int32_t number) {
    return has_tile(art, number) ? art->tiles[number] : (DioArtTile){STAND_IN_SIDE, STAND_IN_SIDE};
}

static DioImage decode_tile(DioBuildArt *art, int32_t number) {
    DioArtTile tile = dio_build_tile(art, number);
    DioImage image =
        has_tile(art, number) ? dio_import_canvas(art->import, tile.width, tile.height) : (DioImage){0};
    DioArena arena = {0};
    DioBytes texels = image.pixels ? dio_member_read(&art->members.items[tile.member], tile.offset,
                                                     (size_t)image.width * image.height, &arena)
                                   : (DioBytes){0};
    for (size_t i = 0; i < texels.size; i++)
        memcpy(image.pixels + i % image.height * image.stride + i / image.height * 4,
               art->palette[texels.data[i]], 4);
    art->import->scratch.failed |= arena.failed;
    dio_arena_release(&arena);
    if (image.pixels) return image;
    dio_tally(&art->missing, number);
    return dio_import_stand_in(art->import, dio_import_text(art->import, "%d", number));
}

static DioImage adapt(DioImport *import, const DioImage *tile, DioTileUse use) {
    DioImage canvas =
        dio_import_canvas(import, (int32_t)tile->width + 2 * abs(use.shift_x), (int32_t)tile->height);
    size_t left = (size_t)(abs(use.shift_x) - use.shift_x);
    for (size_t y = 0; canvas.pixels && y < tile->height; y++)
        for (size_t x = 0; x < tile->width; x++) {
            uint8_t *pixel = canvas.pixels + y * canvas.stride + 4 * (left + x);
            memcpy(pixel,
                   tile->pixels + (use.flip_y ? tile->height - 1 - y : y) * tile->stride +
                       4 * (use.flip_x ? tile->width - 1 - x : x),
                   4);
            if (use.opaque) pixel[3] = 255;
            if (use.thirds) pixel[3] = (uint8_t)(pixel[3] * use.thirds / 3);
        }
    return canvas;
}

DioPicture dio_build_picture(DioBuildArt *art, DioTileUse use) {
    DioImport *import = art->import;
    static const char *const opacities[] = {"", "-faint", "-translucent"};
    const char *name =
        dio_import_text(import, "tile%04d%s%s%s%s", use.number, use.flip_x ? "-mirrored" : "",
                        use.flip_y ? "-inverted" : "", use.opaque ? "-opaque" : "", opacities[use.thirds]);
    if (use.shift_x)
        name = dio_import_text(import, "%s-%s%d", name, use.shift_x > 0 ? "left" : "right", abs(use.shift_x));
    DioPicture known = dio_import_find_picture(import, name);
    if (known.texture || import->scratch.failed) return known;
    DioImage tile = decode_tile(art, use.number);
    DioImage canvas = tile.pixels ? adapt(import, &tile, use) : tile;
    free(tile.pixels);
    return dio_import_add_picture(import, name, canvas);
}
