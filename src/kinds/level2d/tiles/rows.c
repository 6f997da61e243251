#include "kinds/level2d/tiles/rows.h"

#include "document/json.h"

#include <stdlib.h>
#include <string.h>

#define SEPARATORS " ,\t"
#define FLIP_HELP "write a number, then any of the flip letters h, v and d"

typedef struct DioLegendEntry {
    uint32_t character;
    DioTile tile;
} DioLegendEntry;

static DioTile flip_of(char letter) {
    return letter == 'h'   ? DIO_TILE_MIRRORED
           : letter == 'v' ? DIO_TILE_UPSIDE_DOWN
           : letter == 'd' ? DIO_TILE_TRANSPOSED
                           : 0;
}

void dio_tile_write(DioTile tile, DioText *text) {
    dio_text_add_decimal(text, tile & DIO_TILE_NUMBER);
    for (const char *letter = "hvd"; *letter; letter++)
        if (tile & flip_of(*letter)) dio_text_add(text, letter, 1);
}

static bool parse_tile(const char *text, size_t length, DioTile *tile) {
    size_t at = 0;
    *tile = 0;
    if (length == 1 && *text == '.') return true;
    for (; at < length && text[at] >= '0' && text[at] <= '9'; at++) {
        *tile = *tile * 10 + (DioTile)(text[at] - '0');
        if (*tile > DIO_TILE_NUMBER) return false;
    }
    for (; *tile && at < length && (flip_of(text[at]) & ~*tile); at++) *tile |= flip_of(text[at]);
    return length > 0 && at == length;
}

bool dio_tiles_resolve(const DioTiles *tiles, const DioNode *value, DioTile *tile, DioReporter *reporter) {
    bool whole = dio_node_is_number(value) && value->number >= 0 && value->number <= DIO_TILE_NUMBER &&
                 value->number == floor(value->number);
    *tile = whole ? (DioTile)value->number : 0;
    if (whole || (value->text && parse_tile(value->text, strlen(value->text), tile))) {
        if (dio_tile_check(tiles->catalogue, *tile, value->span, reporter)) return true;
    } else {
        dio_error(reporter, "bad-tile", value->span,
                  "a tile is a whole number from 1, or a string such as \"13h\"");
        if (value->text) dio_set_fix(reporter, FLIP_HELP);
    }
    *tile = 0;
    return false;
}

static int compare_entries(const void *first, const void *second) {
    const DioLegendEntry *a = first;
    const DioLegendEntry *b = second;
    return (a->character > b->character) - (a->character < b->character);
}

void dio_rows_set_legend(DioRowReader *reader, const DioNode *legend) {
    reader->has_legend = legend != NULL;
    reader->legend.count = 0;
    if (!legend) return;
    if (legend->type != DIO_NODE_TABLE) {
        dio_error(reader->reporter, "wrong-type", legend->span,
                  "\"legend\" takes a table such as {\"#\": 1}, not %s", dio_node_type_name(legend));
        return;
    }
    DioNames seen = {0};
    for (uint32_t i = legend->count; i-- > 0;) {
        const DioNode *child = &legend->children[i];
        const char *cursor = child->key;
        DioLegendEntry entry = {*cursor ? dio_utf8_next(&cursor, cursor + strlen(cursor)) : 0};
        dio_tiles_resolve(&(DioTiles){.catalogue = reader->catalogue}, child, &entry.tile, reader->reporter);
        if (*cursor || !entry.character) {
            dio_error(reader->reporter, "bad-tile", child->key_span, "a legend's key is one character");
        } else if (dio_names_find(&seen, child->key) != DIO_NONE) {
            dio_warning(reader->reporter, "duplicate-key", child->key_span,
                        "\"%s\" is given again, and the last counts", child->key);
        } else {
            reader->failed |= !dio_names_set(&seen, child->key, 0) || !DIO_APPEND(reader->legend, entry);
        }
    }
    dio_names_release(&seen);
    if (reader->legend.count)
        qsort(reader->legend.items, reader->legend.count, sizeof(DioLegendEntry), compare_entries);
}

static DioSpan span_in(const DioRowReader *reader, const DioNode *row, const char *begin, const char *end) {
    return dio_json_span_within(reader->reporter->source, row, (size_t)(begin - row->text),
                                (size_t)(end - row->text));
}

static void read_characters(DioRowReader *reader, const DioNode *row) {
    for (const char *cursor = row->text, *end = cursor + strlen(cursor); cursor < end;) {
        const char *begin = cursor;
        DioLegendEntry wanted = {dio_utf8_next(&cursor, end)};
        const DioLegendEntry *entry =
            reader->legend.count
                ? bsearch(&wanted, reader->legend.items, reader->legend.count, sizeof wanted, compare_entries)
                : NULL;
        if (!entry && *begin != ' ' && *begin != '.') {
            dio_error(reader->reporter, "bad-tile", span_in(reader, row, begin, cursor),
                      "\"%.*s\" is not in the legend", (int)(cursor - begin), begin);
            dio_set_fix(reader->reporter, "add it there, or write a dot or a space for an empty cell");
            return;
        }
        reader->failed |= !DIO_APPEND(reader->cells, entry ? entry->tile : 0);
    }
}

static void read_numbers(DioRowReader *reader, const DioNode *row) {
    enum { LONGEST_QUOTE = 20 };
    for (const char *cursor = row->text; *(cursor += strspn(cursor, SEPARATORS));) {
        size_t length = strcspn(cursor, SEPARATORS);
        DioTile tile = 0;
        if (!parse_tile(cursor, length, &tile)) {
            dio_error(reader->reporter, "bad-tile", span_in(reader, row, cursor, cursor + length),
                      "\"%.*s\" is not a tile", length < LONGEST_QUOTE ? (int)length : LONGEST_QUOTE, cursor);
            dio_set_fix(reader->reporter, *cursor >= '0' && *cursor <= '9'
                                              ? FLIP_HELP
                                              : "write tile numbers, or give the layer a \"legend\"");
            return;
        }
        if (tile && !dio_tile_look(reader->catalogue, tile).set) {
            dio_tile_check(reader->catalogue, tile, span_in(reader, row, cursor, cursor + length),
                           reader->reporter);
            return;
        }
        reader->failed |= !DIO_APPEND(reader->cells, tile);
        cursor += length;
    }
}

void dio_rows_read(DioRowReader *reader, const DioNode *row) {
    reader->cells.count = 0;
    (reader->has_legend ? read_characters : read_numbers)(reader, row);
}

void dio_rows_release(DioRowReader *reader) {
    free(reader->legend.items);
    free(reader->cells.items);
}
