/* The cells of a Tiled tile layer, in each of its encodings. */
#include "document/xml.h"
#include "kinds/level2d/import/tiled/tiled.h"

#include <string.h>

#define SPACE " \t\r\n"
#define GID DIO_WHOLE(0, UINT32_MAX)

enum { LISTED, CSV, BASE64 };
static const char *const encodings[] = {"", "csv", "base64", NULL};

typedef struct Cells {
    DioTiled *tiled;
    const DioDraftLayer *layer;
    DioVec2 at; /* of the chunk, in cells */
    size_t width;
    int encoding, compression;
    DioTile *tiles;
    size_t wanted, found;
    bool noted; /* finding a place in a long text is slow, so only the first stray gid gets one */
} Cells;

static void add_painted_object(const Cells *cells, const DioTiledTileset *set, const DioTiledTile *kind,
                               DioTile tile) {
    DioDraft *draft = cells->tiled->draft;
    const DioDraftStyle *style = &cells->layer->style;
    size_t row = cells->found / cells->width;
    DioVec2 foot = {(cells->at.x + (double)(cells->found % cells->width)) * draft->unit.x,
                    (cells->at.y + (double)row + 1) * draft->unit.y};
    foot = dio_add(foot, dio_add(style->offset, set->draft->offset));
    DioVec2 size = set->draft->stretch          ? draft->unit
                   : tile & DIO_TILE_TRANSPOSED ? (DioVec2){kind->size.y, kind->size.x}
                                                : kind->size;
    DioDraftObject object = {kind->origin,
                             .labels = {kind->class},
                             .tile = tile,
                             .layer = cells->layer->layer,
                             .opacity = style->opacity,
                             .hidden = style->hidden,
                             .properties = kind->properties};
    dio_draft_make_box(&object, (DioBox){{foot.x, foot.y - size.y}, {foot.x + size.x, foot.y}});
    if (dio_tiled_charge_for(draft, &object, 1)) DIO_DRAFT_ADD(draft, draft->objects, object);
}

static void add_gid(Cells *cells, uint32_t gid, DioPart where) {
    const DioTiledTileset *set = NULL;
    if (cells->found < cells->wanted) {
        DioTile tile = dio_tiled_tile(cells->tiled, &cells->tiled->gids, gid, where, &set);
        const DioTiledTile *kind =
            set ? dio_tiled_find_tile(set, (tile & DIO_TILE_NUMBER) - set->draft->first) : NULL;
        if (kind && kind->acts) add_painted_object(cells, set, kind, tile);
        cells->tiles[cells->found] = kind && kind->acts ? 0 : tile;
    }
    cells->found++;
}

static bool read_csv(Cells *cells, DioPart text) {
    for (const char *cursor = text.node->text; *(cursor += strspn(cursor, SPACE));) {
        const char *begin = cursor;
        uint64_t gid = 0;
        for (; *cursor >= '0' && *cursor <= '9' && gid <= UINT32_MAX; cursor++)
            gid = gid * 10 + (uint64_t)(*cursor - '0');
        DioNode storage;
        if (cursor == begin || gid > UINT32_MAX || !strchr(SPACE ",", *cursor)) {
            DioPart place = dio_part_within(text, begin, strcspn(begin, SPACE ","), &storage);
            DIO_PART_ERROR(place, "bad-data", "a tile is a whole number from 0 to %u", UINT32_MAX);
            return false;
        }
        bool stray = !cells->noted && !dio_tiled_is_known(&cells->tiled->gids, (uint32_t)gid);
        cells->noted |= stray;
        add_gid(cells, (uint32_t)gid,
                stray ? dio_part_within(text, begin, (size_t)(cursor - begin), &storage) : text);
        cursor += strspn(cursor, SPACE);
        cursor += *cursor == ',';
    }
    return true;
}

static bool read_base64(Cells *cells, DioPart text) {
    uint8_t *bytes = (uint8_t *)cells->tiles;
    if (!dio_tiled_unpack(cells->tiled->draft, text, cells->compression, bytes, cells->wanted * 4))
        return false;
    for (size_t i = 0; i < cells->wanted; i++) add_gid(cells, dio_u32(bytes + 4 * i), text);
    return true;
}

static bool read_list(Cells *cells, DioPart list) {
    for (uint32_t i = 0; list.node->children && i < list.node->count; i++) {
        DioPart value = {list.file, &list.node->children[i]};
        if (list.file->xml && strcmp(value.node->key, "tile") != 0) continue;
        if (list.file->xml) value = dio_part_value(value, "gid");
        double gid = 0;
        if (value.node && !dio_part_as_number(value, "gid", GID, &gid)) return false;
        add_gid(cells, (uint32_t)gid, value);
    }
    return true;
}

static bool read_data(Cells *cells, DioPart data) {
    if (data.file->xml) {
        DioPart text = {data.file, dio_node_find(data.node, DIO_XML_TEXT)};
        if (cells->encoding == LISTED) return read_list(cells, data);
        return !text.node || (cells->encoding == CSV ? read_csv : read_base64)(cells, text);
    }
    if (data.node->type == DIO_NODE_ARRAY) return read_list(cells, data);
    if (data.node->text) return read_base64(cells, data);
    DIO_PART_ERROR(data, "wrong-type", "\"data\" takes an array or a string, not %s",
                   dio_node_type_name(data.node));
    return false;
}

/* `sized` has the width and the height. */
static void read_chunk(Cells cells, DioPart sized, DioPart data, DioVec2 at) {
    DioDraft *draft = cells.tiled->draft;
    size_t errors = sized.file->reporter.error_count;
    double width = dio_part_needed_number(sized, "width", DIO_WHOLE(0, INT32_MAX));
    double height = dio_part_needed_number(sized, "height", DIO_WHOLE(0, INT32_MAX));
    if (sized.file->reporter.error_count == errors && data.node)
        cells.tiles = dio_draft_cells(draft, sized, width, height);
    cells.wanted = (size_t)(width * height);
    cells.width = (size_t)width;
    cells.at = at;
    if (!cells.tiles || !read_data(&cells, data)) return;
    if (cells.found != cells.wanted)
        DIO_PART_ERROR(data, "bad-data", "the data holds %zu tiles, but %.0f by %.0f needs %zu", cells.found,
                       width, height, cells.wanted);
    if (cells.wanted)
        DIO_DRAFT_ADD(draft, draft->chunks,
                      (DioDraftChunk){at, (uint32_t)width, (uint32_t)height, cells.tiles, 1});
}

static DioPart json_data(DioPart owner) {
    dio_part_need(owner, "data");
    return dio_part_value(owner, "data");
}

void dio_tiled_read_cells(DioTiled *tiled, DioPart layer, const DioDraftLayer *kept) {
    bool xml = layer.file->xml;
    DioPart holder = xml ? dio_part_table(layer, "data") : layer;
    size_t errors = layer.file->reporter.error_count;
    Cells cells = {tiled, kept};
    cells.encoding = dio_part_choice(holder, "encoding", encodings);
    cells.compression = dio_part_choice(holder, "compression", dio_tiled_compressions);
    if (layer.file->reporter.error_count > errors) return;
    DioVec2 shift = dio_part_point(layer, "x", "y", DIO_WHOLE(-1e6, 1e6), 0);
    bool chunked = false;
    DioPart chunk;
    for (DioParts parts = dio_parts(holder, "chunks", "chunk"); dio_parts_next(&parts, &chunk);
         chunked = true) {
        DioVec2 at = dio_add(shift, dio_part_point(chunk, "x", "y", DIO_WHOLE(INT32_MIN, INT32_MAX), 0));
        read_chunk(cells, chunk, xml ? chunk : json_data(chunk), at);
    }
    /* An empty layer of an infinite map has neither chunks nor tiles. */
    bool has_tiles = xml ? dio_node_find(holder.node, DIO_XML_TEXT) || dio_node_find(holder.node, "tile")
                         : dio_part_has(layer, "data");
    if (!chunked && (has_tiles || !tiled->infinite))
        read_chunk(cells, layer, xml ? holder : json_data(layer), shift);
}
