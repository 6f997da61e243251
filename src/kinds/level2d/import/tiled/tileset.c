/* One Tiled tileset: its sheet, and what it says of single tiles. */
#include "base/limits.h"
#include "kinds/level2d/import/categories.h"
#include "kinds/level2d/import/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>

#define SIDE DIO_WHOLE(0, DIO_MAX_IMAGE_SIDE)
#define TILE_ID DIO_WHOLE(0, DIO_TILE_NUMBER - 1)

enum { GUESSED_COUNT = 65536 }; /* for an old tileset that gives no count and has lost its image */

static const char *const alignments[] = {"unspecified", "topleft",     "top",   "topright",
                                         "left",        "center",      "right", "bottomleft",
                                         "bottom",      "bottomright", NULL};
enum { BOTTOM_LEFT = 7 };

static bool names_image(DioPart owner) {
    return owner.file->xml ? dio_part_table(owner, "image").node != NULL
                           : dio_part_text(owner, "image") != NULL;
}

const DioDraftImage *dio_tiled_image(DioDraft *draft, DioPart owner, DioColor *key) {
    bool xml = owner.file->xml;
    DioPart holder = xml ? dio_part_table(owner, "image") : owner;
    const char *path_key = xml ? "source" : "image";
    if (key) *key = dio_part_color(holder, xml ? "trans" : "transparentcolor", 0);
    if (dio_part_text(holder, path_key)) return dio_draft_image(draft, dio_part_value(holder, path_key));
    if (xml && dio_part_table(holder, "data").node)
        dio_draft_note(draft, holder, "an image that is stored inside the file is not drawn");
    return NULL;
}

static DioVec2 stated_size(DioPart owner) {
    if (owner.file->xml)
        return dio_part_point(dio_part_table(owner, "image"), "width", "height", DIO_PIXELS, 0);
    return dio_part_point(owner, "imagewidth", "imageheight", DIO_PIXELS, 0);
}

static double how_many_fit(const DioDraftTileset *set, DioVec2 size) {
    return floor(dio_max(0, size.x - set->margin + set->spacing) / (set->tile_size.x + set->spacing)) *
           floor(dio_max(0, size.y - set->margin + set->spacing) / (set->tile_size.y + set->spacing));
}

/* As in Tiled, the image that is there counts, and not the size that the file remembers. */
static void read_sheet(DioDraft *draft, DioPart table, DioDraftTileset *set) {
    set->tile_size.x = dio_part_needed_number(table, "tilewidth", DIO_WHOLE(1, DIO_MAX_IMAGE_SIDE));
    set->tile_size.y = dio_part_needed_number(table, "tileheight", DIO_WHOLE(1, DIO_MAX_IMAGE_SIDE));
    set->margin = dio_part_number(table, "margin", SIDE, 0);
    set->spacing = dio_part_number(table, "spacing", SIDE, 0);
    set->image = dio_tiled_image(draft, table, &set->key);
    DioVec2 stated = stated_size(table);
    double count = how_many_fit(set, set->image ? set->image->size : stated);
    if (set->image && stated.x > 0 && stated.x != set->image->size.x)
        dio_draft_note(draft, table,
                       "the tileset's image is %.0f pixels wide, not %.0f as when it was saved, so tiles may "
                       "be mixed up",
                       set->image->size.x, stated.x);
    if (set->image && count == 0) {
        dio_draft_note(draft, table, "no tile of %.0f by %.0f fits in the tileset's image", set->tile_size.x,
                       set->tile_size.y);
        set->image = NULL;
    }
    if (!set->image) count = dio_part_number(table, "tilecount", TILE_ID, count > 0 ? count : GUESSED_COUNT);
    set->count = (uint32_t)dio_min(count, DIO_TILE_NUMBER);
}

static int compare_ids(const void *first, const void *second) {
    const DioTiledTile *a = first;
    const DioTiledTile *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

const DioTiledTile *dio_tiled_find_tile(const DioTiledTileset *set, uint32_t id) {
    return bsearch(&(DioTiledTile){id}, set->tiles, set->tile_count, sizeof *set->tiles, compare_ids);
}

static void list_tiles(DioDraft *draft, DioPart table, DioTiledTileset *set) {
    DioPart keyed = dio_part_value(table, "tiles"); /* a table by id, before Tiled 1.2 */
    bool old = keyed.node && keyed.node->type == DIO_NODE_TABLE;
    DioParts parts = old ? (DioParts){keyed} : dio_parts(table, "tiles", "tile");
    set->tiles = DIO_NEW(&draft->arena, DioTiledTile, parts.list.node ? parts.list.node->count : 0);
    if (!set->tiles) return;
    for (DioPart tile; dio_parts_next(&parts, &tile);) {
        DioNode key = {DIO_NODE_STRING, .span = tile.node->key_span, .text = tile.node->key};
        DioPart id = old ? (DioPart){tile.file, &key} : dio_part_value(tile, "id");
        double number = 0;
        if ((old || dio_part_need(tile, "id")) && dio_part_as_number(id, "id", TILE_ID, &number))
            set->tiles[set->tile_count++] = (DioTiledTile){(uint32_t)number, tile, dio_tiled_class(tile)};
    }
    qsort(set->tiles, set->tile_count, sizeof *set->tiles, compare_ids);
    for (uint32_t i = 1; i < set->tile_count; i++)
        if (set->tiles[i].id == set->tiles[i - 1].id)
            DIO_PART_ERROR(set->tiles[i].origin, "duplicate-tile", "tile %u is listed twice",
                           set->tiles[i].id);
}

static void read_picture(DioDraft *draft, DioTiledTile *tile, DioDraftTile *kept) {
    kept->image = dio_tiled_image(draft, tile->origin, NULL);
    DioVec2 whole = kept->image ? kept->image->size : stated_size(tile->origin);
    DioVec2 corner = dio_part_point(tile->origin, "x", "y", SIDE, 0);
    tile->size.x = dio_min(dio_part_number(tile->origin, "width", SIDE, whole.x), whole.x - corner.x);
    tile->size.y = dio_min(dio_part_number(tile->origin, "height", SIDE, whole.y), whole.y - corner.y);
    if (!kept->image) return;
    if (tile->size.x <= 0 || tile->size.y <= 0) {
        dio_draft_note(draft, tile->origin, "a tile that lies outside its image is not drawn");
        kept->image = NULL;
    } else if (tile->size.x != whole.x || tile->size.y != whole.y) {
        kept->crop = (DioBox){corner, dio_add(corner, tile->size)};
    }
}

static void read_animation(DioDraft *draft, DioPart tile, const DioDraftTileset *set, DioDraftTile *kept) {
    DioParts parts =
        dio_parts(tile.file->xml ? dio_part_table(tile, "animation") : tile, "animation", "frame");
    if (!parts.list.node) return;
    double *frames = DIO_NEW(&draft->arena, double, parts.list.node->count);
    double *durations = DIO_NEW(&draft->arena, double, parts.list.node->count);
    for (DioPart frame; frames && durations && dio_parts_next(&parts, &frame);) {
        double id = dio_part_needed_number(frame, "tileid", TILE_ID);
        frames[kept->frame_count] = set->first + id;
        durations[kept->frame_count] =
            dio_part_needed_number(frame, "duration", DIO_WHOLE(0, INT32_MAX)) / 1000;
        if (id >= set->count) dio_draft_note(draft, frame, "a frame that is not in its tileset is left out");
        /* Tiled stops at a frame of no duration. */
        if (durations[kept->frame_count] == 0) durations[kept->frame_count] = INT32_MAX / 1000.0;
        kept->frame_count += id < set->count;
    }
    kept->frames = frames;
    kept->durations = durations;
}

static void read_tile(DioDraft *draft, DioTiledTile *tile, DioDraftTileset *set) {
    DioDraftTile kept = {set->first + tile->id};
    tile->size = set->tile_size;
    if (names_image(tile->origin)) read_picture(draft, tile, &kept);
    read_animation(draft, tile->origin, set, &kept);
    dio_tiled_read_boxes(draft, dio_part_table(tile->origin, "objectgroup"), &kept);
    tile->properties = dio_tiled_properties(draft, tile->origin);
    const DioCategoryRule *rule = dio_any_category(tile->class);
    bool solid = dio_category_is(rule, "Static") || dio_category_is(rule, "Terrain");
    tile->acts = rule && !solid && !dio_category_is(rule, "Decoration");
    for (const DioDraftProperty *item = tile->properties.items;
         item && item < tile->properties.items + tile->properties.count; item++)
        if (!dio_tiled_solidity(item, &solid) && !tile->acts)
            dio_draft_note(draft, item->origin, "a tile's properties reach only the objects that show it");
    DioBox *whole = solid && !kept.box_count && tile->size.x > 0 && tile->size.y > 0
                        ? DIO_NEW(&draft->arena, DioBox, 1)
                        : NULL;
    if (whole) {
        whole->max =
            (DioVec2){dio_min(tile->size.x, DIO_MAX_IMAGE_SIDE), dio_min(tile->size.y, DIO_MAX_IMAGE_SIDE)};
        kept.boxes = whole;
        kept.box_count = 1;
    }
    if (kept.image || kept.frame_count || kept.box_count) DIO_DRAFT_ADD(draft, set->tiles, kept);
}

const DioTiledTileset *dio_tiled_read_tileset(DioDraft *draft, DioPart table, uint32_t first) {
    DioTiledTileset *set = DIO_NEW(&draft->arena, DioTiledTileset, 1);
    if (!set) return NULL;
    DioDraftTileset kept = {dio_part_text(table, "name"), .first = first};
    kept.offset = dio_part_point(dio_part_table(table, "tileoffset"), "x", "y", DIO_PIXELS, 0);
    kept.stretch = dio_part_choice(table, "tilerendersize", (const char *const[]){"tile", "grid", NULL});
    if (dio_part_choice(table, "fillmode", (const char *const[]){"stretch", "preserve-aspect-fit", NULL}))
        dio_draft_note(draft, dio_part_value(table, "fillmode"),
                       "tiles are stretched, not fitted in proportion");
    int alignment = dio_part_choice(table, "objectalignment", alignments);
    div_t place = div((alignment ? alignment : BOTTOM_LEFT) - 1, 3);
    set->anchor = (DioVec2){place.rem / 2.0, place.quot / 2.0};
    bool sheet = names_image(table);
    if (sheet) read_sheet(draft, table, &kept);
    list_tiles(draft, table, set);
    if (!sheet && set->tile_count) kept.count = set->tiles[set->tile_count - 1].id + 1;
    set->draft = set->tiles ? dio_draft_tileset(draft, table, kept) : NULL;
    if (!set->draft) return NULL;
    for (uint32_t i = 0; i < set->tile_count && set->tiles[i].id < set->draft->count; i++)
        read_tile(draft, &set->tiles[i], set->draft);
    DioDraftProperties properties = dio_tiled_properties(draft, table);
    if (properties.count)
        dio_draft_note(draft, properties.items->origin, "a tileset's properties are left out");
    return set;
}
