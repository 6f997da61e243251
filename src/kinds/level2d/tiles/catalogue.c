/* Reads `tilesets`. */
#include "kinds/level2d/tiles/catalogue.h"

#include "base/limits.h"
#include "kinds/level2d/tiles/records.h"

#include <stdlib.h>
#include <string.h>

#define USUAL_DURATION 0.1

typedef struct Reader {
    const DioTileSource *source;
    DioReporter *reporter;
    DioArena *arena;
    DioArena scratch;
    DioNames keyed_of_name; /* the copies that colour keys have made */
    DIO_LIST(const DioBitmap *) keyed;
    size_t keyed_texels;
    uint32_t next_number;
} Reader;

static const DioBitmap *copy_without(DioArena *arena, const DioImage *image, uint32_t color) {
    const uint8_t key[] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255};
    DioImage copy = {dio_arena_alloc(arena, (size_t)image->width * image->height, 4), image->width,
                     image->height, (size_t)image->width * 4};
    DioBitmap *bitmap = copy.pixels ? DIO_NEW(arena, DioBitmap, 1) : NULL;
    if (!bitmap) return NULL;
    for (size_t y = 0; y < image->height; y++)
        for (size_t x = 0; x < copy.stride; x += 4) {
            const uint8_t *pixel = image->pixels + y * image->stride + x;
            if (memcmp(pixel, key, 4) != 0) memcpy(copy.pixels + y * copy.stride + x, pixel, 4);
        }
    *bitmap = dio_bitmap_of(copy);
    return bitmap;
}

static const DioBitmap *apply_key(Reader *reader, const DioBitmap *bitmap, const char *path, DioValue key) {
    const char *name = dio_arena_print(&reader->scratch, "%s%s", key.text, path);
    if (!name) return NULL;
    int32_t known = dio_names_find(&reader->keyed_of_name, name);
    if (known != DIO_NONE) return reader->keyed.items[known];
    reader->keyed_texels += (size_t)bitmap->image.width * bitmap->image.height;
    if (reader->keyed_texels > (size_t)DIO_MAX_IMAGE_SIDE * DIO_MAX_IMAGE_SIDE) {
        dio_error(reader->reporter, "limit", key.node->span,
                  "the images that have colour keys pass the limit, %d by %d pixels in all",
                  DIO_MAX_IMAGE_SIDE, DIO_MAX_IMAGE_SIDE);
        return NULL;
    }
    bitmap = copy_without(reader->arena, &bitmap->image, (uint32_t)key.number);
    reader->arena->failed |= !DIO_APPEND(reader->keyed, bitmap) ||
                             !dio_names_set(&reader->keyed_of_name, name, (int32_t)reader->keyed.count - 1);
    return bitmap;
}

static const DioBitmap *read_image(Reader *reader, DioValue image, DioValue key) {
    if (!image.node) return NULL;
    const char *problem = "there is no such file";
    const char *path = dio_store_locate(reader->source->store, reader->source->path, image.text);
    const DioBitmap *bitmap = path ? dio_store_bitmap(reader->source->store, path, &problem) : NULL;
    if (!bitmap)
        dio_error(reader->reporter, path ? "bad-image" : "missing-image", image.node->span,
                  "cannot read the image \"%s\": %s", image.text, problem);
    return bitmap && key.node ? apply_key(reader, bitmap, path, key) : bitmap;
}

static DioFrame read_picture(Reader *reader, const DioTileRecord *record, const DioBitmap *bitmap) {
    if (!bitmap) return (DioFrame){0};
    DioVec2 size = {bitmap->image.width, bitmap->image.height};
    DioBox box = {.max = size};
    if (record->crop.node && !dio_read_pixel_box(record->crop.node, &box, reader->reporter))
        return (DioFrame){0};
    box = (DioBox){{floor(box.min.x), floor(box.min.y)}, {ceil(box.max.x), ceil(box.max.y)}};
    if (record->crop.node && (box.min.x < 0 || box.min.y < 0 || box.max.x > size.x || box.max.y > size.y)) {
        dio_error(reader->reporter, "bad-number", record->crop.node->span,
                  "the crop reaches outside the image, which is %.0f by %.0f", size.x, size.y);
        return (DioFrame){0};
    }
    return dio_frame_of(bitmap, (int32_t)box.min.x, (int32_t)box.min.y, (int32_t)(box.max.x - box.min.x),
                        (int32_t)(box.max.y - box.min.y));
}

static void read_steps(Reader *reader, const DioTileRecord *record, DioTileDetail *detail) {
    uint32_t count = dio_value_count(record->frames);
    DioTileStep *steps = DIO_NEW(reader->arena, DioTileStep, count);
    double duration = USUAL_DURATION;
    for (uint32_t i = 0; steps && i < count; i++) {
        if (i < dio_value_count(record->durations)) duration = record->durations.node->children[i].number;
        steps[i] = (DioTileStep){(uint32_t)record->frames.node->children[i].number,
                                 duration + (i ? steps[i - 1].end : 0)};
    }
    detail->steps = steps;
    detail->step_count = steps ? count : 0;
    if (dio_value_count(record->durations) > count)
        dio_warning(reader->reporter, "no-effect", record->durations.node->children[count].span,
                    "there are more durations than frames");
}

static DioTileDetail read_detail(Reader *reader, const DioNode *table, const DioTileset *set, DioValue key) {
    DioTileRecord record;
    dio_schema_read(&dio_tile_schema, table, &record, reader->reporter);
    DioTileDetail detail = {(uint32_t)record.tile.number,
                            record.tile.node ? record.tile.node->span : table->span,
                            .color = (DioColor)record.color.number};
    const DioBitmap *sheet = record.crop.node ? set->sheet : NULL;
    detail.frame =
        read_picture(reader, &record, record.image.node ? read_image(reader, record.image, key) : sheet);
    read_steps(reader, &record, &detail);
    DioBox *boxes = record.boxes.node ? DIO_NEW(reader->arena, DioBox, record.boxes.node->count) : NULL;
    for (uint32_t i = 0; boxes && i < record.boxes.node->count; i++)
        detail.box_count +=
            dio_read_pixel_box(&record.boxes.node->children[i], &boxes[detail.box_count], reader->reporter);
    detail.boxes = boxes;
    return detail;
}

static int compare_details(const void *first, const void *second) {
    const DioTileDetail *a = first;
    const DioTileDetail *b = second;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    return (a->span.begin > b->span.begin) - (a->span.begin < b->span.begin);
}

static void read_details(Reader *reader, const DioTilesetRecord *record, DioTileset *set) {
    DioTileDetail *details = DIO_NEW(reader->arena, DioTileDetail, dio_value_count(record->tiles));
    if (!details) return;
    bool bounded = record->count.node || (set->sheet && record->tile_size.node);
    for (uint32_t i = 0; i < dio_value_count(record->tiles); i++) {
        DioTileDetail detail = read_detail(reader, &record->tiles.node->children[i], set, record->color_key);
        if (!detail.number) continue;
        if (detail.number < set->first || (bounded && detail.number - set->first >= set->count)) {
            dio_error(reader->reporter, "unknown-tile", detail.span,
                      "tile %u is not in this tileset, which starts at %u", detail.number, set->first);
            if (bounded) dio_add_to_message(reader->reporter, " and ends at %u", set->first + set->count - 1);
            continue;
        }
        if (detail.number - set->first >= set->count) set->count = detail.number - set->first + 1;
        details[set->detail_count++] = detail;
    }
    qsort(details, set->detail_count, sizeof *details, compare_details);
    for (uint32_t i = 1; i < set->detail_count; i++)
        if (details[i].number == details[i - 1].number)
            dio_error(reader->reporter, "duplicate-tile", details[i].span, "tile %u is listed twice",
                      details[i].number);
    set->details = details;
}

static int32_t how_many_fit(const DioTileset *set, uint32_t side, int32_t size) {
    return dio_max_int(0, ((int32_t)side - set->margin + set->spacing) / (size + set->spacing));
}

static void cut_sheet(Reader *reader, const DioTilesetRecord *record, DioTileset *set) {
    const DioImage *image = &set->sheet->image;
    if (!set->width || !set->height) {
        set->width = (int32_t)image->width;
        set->height = (int32_t)image->height;
        set->margin = 0;
    }
    set->columns =
        record->columns.node ? (int32_t)record->columns.number : how_many_fit(set, image->width, set->width);
    set->rows = how_many_fit(set, image->height, set->height);
    set->count = (uint32_t)(set->columns * set->rows);
    set->rows += record->count.given;
    if (!set->count && !record->count.given)
        dio_error(reader->reporter, "bad-number", set->span,
                  "no tile of %d by %d fits in the image, which is %u by %u", set->width, set->height,
                  image->width, image->height);
}

static DioTileset read_tileset(Reader *reader, const DioNode *table) {
    DioTilesetRecord record;
    dio_schema_read(&dio_tileset_schema, table, &record, reader->reporter);
    DioVec2 size = dio_read_tile_pair(&dio_tileset_schema, "tileSize", record.tile_size, reader->reporter);
    DioTileset set = {
        .first = record.first.node ? (uint32_t)record.first.number : reader->next_number,
        .span = record.first.node ? record.first.node->span : table->span,
        .sheet = read_image(reader, record.image, record.color_key),
        .width = (int32_t)size.x,
        .height = (int32_t)size.y,
        .margin = (int32_t)record.margin.number,
        .spacing = (int32_t)record.spacing.number,
        .offset = dio_read_tile_pair(&dio_tileset_schema, "offset", record.offset, reader->reporter),
        .stretch = record.stretch.flag,
    };
    if (set.sheet) cut_sheet(reader, &record, &set);
    if (record.count.node) set.count = (uint32_t)record.count.number;
    read_details(reader, &record, &set);
    if (!record.image.given && !record.count.given && !record.tiles.given)
        dio_error(reader->reporter, "missing-key", table->span, "the tileset has no \"image\"");
    if (set.first + set.count > DIO_TILE_NUMBER + 1) {
        dio_error(reader->reporter, "limit", set.span, "tile numbers pass the limit, %u", DIO_TILE_NUMBER);
        set.count = 0;
    }
    if (set.first + set.count > reader->next_number) reader->next_number = set.first + set.count;
    return set;
}

static int compare_sets(const void *first, const void *second) {
    const DioTileset *a = first;
    const DioTileset *b = second;
    if (a->first != b->first) return a->first < b->first ? -1 : 1;
    return (a->span.begin > b->span.begin) - (a->span.begin < b->span.begin);
}

static void check_frames(const DioTileCatalogue *catalogue, const DioNode *tileset, DioReporter *reporter) {
    const DioNode *tiles = dio_node_find(tileset, "tiles");
    for (uint32_t i = 0; tiles && i < tiles->count; i++) {
        const DioNode *frames = dio_node_find(&tiles->children[i], "frames");
        for (uint32_t j = 0; frames && j < frames->count; j++)
            dio_tiles_resolve(&(DioTiles){.catalogue = catalogue}, &frames->children[j], &(DioTile){0},
                              reporter);
    }
}

const DioTileCatalogue *dio_tile_catalogue_read(const DioTileSource *source) {
    Reader reader = {source, source->reporter, source->store->arena, .next_number = 1};
    uint32_t count = source->tilesets ? source->tilesets->count : 0;
    size_t errors = reader.reporter->error_count;
    DioTileCatalogue *catalogue = DIO_NEW(reader.arena, DioTileCatalogue, 1);
    DioTileset *sets = DIO_NEW(reader.arena, DioTileset, count);
    if (!catalogue || !sets) return NULL;
    for (uint32_t i = 0; i < count; i++) {
        sets[catalogue->set_count] = read_tileset(&reader, &source->tilesets->children[i]);
        catalogue->set_count += sets[catalogue->set_count].count > 0;
    }
    qsort(sets, catalogue->set_count, sizeof *sets, compare_sets);
    for (uint32_t i = 1; i < catalogue->set_count; i++)
        if (sets[i].first - sets[i - 1].first < sets[i - 1].count)
            dio_error(reader.reporter, "duplicate-tile", sets[i].span,
                      "this tileset starts at %u, but another holds %u to %u", sets[i].first,
                      sets[i - 1].first, sets[i - 1].first + sets[i - 1].count - 1);
    catalogue->sets = sets;
    catalogue->incomplete = reader.reporter->error_count > errors;
    for (uint32_t i = 0; i < count && !catalogue->incomplete; i++)
        check_frames(catalogue, &source->tilesets->children[i], reader.reporter);
    reader.arena->failed |= reader.scratch.failed;
    dio_arena_release(&reader.scratch);
    dio_names_release(&reader.keyed_of_name);
    free(reader.keyed.items);
    return reader.arena->failed ? NULL : catalogue;
}
