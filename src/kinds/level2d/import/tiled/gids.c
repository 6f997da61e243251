/* The tilesets that a map or a template lists, and from its gids to our tile numbers. */
#include "kinds/level2d/import/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>

typedef struct DioTiledGidRange {
    uint32_t first;
    DioPart origin;
    const DioTiledTileset *set;
} DioTiledGidRange;

bool dio_tiled_is(DioPart root, const char *kind) {
    const char *found = root.file->xml ? root.node->key : dio_part_text(root, "type");
    if (!found || strcmp(found, kind) == 0) return true;
    DIO_PART_ERROR(root.file->xml ? root : dio_part_value(root, "type"), "wrong-file",
                   "this is a \"%s\" where a Tiled %s is needed", found, kind);
    if (strcmp(kind, "map") == 0) dio_set_fix(&root.file->reporter, "open a map that uses it");
    return false;
}

static const DioTiledTileset *read_external(DioTiled *tiled, DioPart source, uint32_t first) {
    DioPart root = dio_draft_open(tiled->draft, source, "tileset");
    if (!root.node) return NULL;
    int32_t known = dio_names_find(&tiled->tileset_of_path, root.file->reporter.file);
    if (known != DIO_NONE) return tiled->tilesets.items[known];
    const DioTiledTileset *set =
        dio_tiled_is(root, "tileset") ? dio_tiled_read_tileset(tiled->draft, root, first) : NULL;
    tiled->draft->arena.failed |=
        !DIO_APPEND(tiled->tilesets, set) ||
        !dio_names_set(&tiled->tileset_of_path, root.file->reporter.file, (int32_t)tiled->tilesets.count - 1);
    return set;
}

static int compare_ranges(const void *first, const void *second) {
    const DioTiledGidRange *a = first;
    const DioTiledGidRange *b = second;
    if (a->first != b->first) return a->first < b->first ? -1 : 1;
    return a->origin.node < b->origin.node ? -1 : 1;
}

DioTiledGids dio_tiled_read_tilesets(DioTiled *tiled, DioPart owner) {
    DioParts parts = dio_parts(owner, "tilesets", "tileset");
    DioPart single = owner.file->xml ? (DioPart){0} : dio_part_table(owner, "tileset"); /* of a template */
    DioTiledGids gids = {
        DIO_NEW(&tiled->draft->arena, DioTiledGidRange, parts.list.node ? parts.list.node->count + 1 : 1)};
    if (!gids.ranges) return (DioTiledGids){.incomplete = true};
    for (DioPart table = single; table.node || dio_parts_next(&parts, &table); table.node = NULL)
        gids.ranges[gids.count++] = (DioTiledGidRange){
            (uint32_t)dio_part_needed_number(table, "firstgid", DIO_WHOLE(1, DIO_TILE_NUMBER)), table};
    qsort(gids.ranges, gids.count, sizeof *gids.ranges, compare_ranges);
    for (DioTiledGidRange *range = gids.ranges; range < gids.ranges + gids.count; range++) {
        range->set = dio_part_text(range->origin, "source")
                         ? read_external(tiled, dio_part_value(range->origin, "source"), range->first)
                         : dio_tiled_read_tileset(tiled->draft, range->origin, range->first);
        gids.incomplete |= !range->set;
    }
    return gids;
}

static const DioTiledGidRange *range_of(const DioTiledGids *gids, uint32_t number) {
    uint32_t low = 0;
    for (uint32_t high = gids->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (gids->ranges[middle].first <= number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const DioTiledGidRange *range = low ? &gids->ranges[low - 1] : NULL;
    return range && range->set && number - range->first < range->set->draft->count ? range : NULL;
}

bool dio_tiled_is_known(const DioTiledGids *gids, uint32_t gid) {
    return !(gid & DIO_TILE_NUMBER) || range_of(gids, gid & DIO_TILE_NUMBER);
}

DioTile dio_tiled_tile(DioTiled *tiled, const DioTiledGids *gids, uint32_t gid, DioPart where,
                       const DioTiledTileset **set) {
    uint32_t number = gid & DIO_TILE_NUMBER;
    if (!number) return 0;
    const DioTiledGidRange *range = range_of(gids, number);
    if (!range) {
        if (!tiled->first_stray) tiled->first_stray = number;
        if (!gids->incomplete)
            dio_draft_note(tiled->draft, where, "a tile that is in no tileset, such as %u, is left out",
                           tiled->first_stray);
        return 0;
    }
    if (set) *set = range->set;
    return (range->set->draft->first + number - range->first) |
           (gid & (DIO_TILE_MIRRORED | DIO_TILE_UPSIDE_DOWN | DIO_TILE_TRANSPOSED));
}
