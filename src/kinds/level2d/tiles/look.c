/* From a tile's number to its picture and its place. */
#include "kinds/level2d/tiles/catalogue.h"

#include <stdlib.h>

static int compare_with_set(const void *key, const void *element) {
    uint32_t number = *(const uint32_t *)key;
    const DioTileset *set = element;
    return number < set->first ? -1 : number - set->first >= set->count;
}

static int compare_with_detail(const void *key, const void *element) {
    uint32_t number = *(const uint32_t *)key;
    const DioTileDetail *detail = element;
    return (number > detail->number) - (number < detail->number);
}

static DioFrame frame_in_sheet(const DioTileset *set, int32_t index) {
    if (!set->sheet || index >= set->columns * set->rows)
        return dio_frame_of(NULL, 0, 0, set->width, set->height);
    int32_t x = set->margin + index % set->columns * (set->width + set->spacing);
    int32_t y = set->margin + index / set->columns * (set->height + set->spacing);
    DioFrame frame = dio_frame_of(set->sheet, x, y, set->width, set->height);
    /* With `columns` or `count` given, the image's edge may cut a tile short. */
    frame.width = dio_min_int(frame.width, (int32_t)set->sheet->image.width - x);
    frame.height = dio_min_int(frame.height, (int32_t)set->sheet->image.height - y);
    if (frame.width <= 0 || frame.height <= 0) frame.bitmap = NULL;
    return frame;
}

DioTileLook dio_tile_look(const DioTileCatalogue *catalogue, DioTile tile) {
    uint32_t number = tile & DIO_TILE_NUMBER;
    DioTileLook look = {0};
    if (catalogue && catalogue->set_count)
        look.set =
            bsearch(&number, catalogue->sets, catalogue->set_count, sizeof *look.set, compare_with_set);
    if (!look.set) return look;
    if (look.set->detail_count)
        look.detail = bsearch(&number, look.set->details, look.set->detail_count, sizeof *look.detail,
                              compare_with_detail);
    if (look.detail && (look.detail->frame.bitmap || look.detail->color)) {
        look.frame = look.detail->frame;
    } else {
        look.frame = frame_in_sheet(look.set, (int32_t)(number - look.set->first));
    }
    return look;
}

DioTileLook dio_tile_look_at(const DioTileCatalogue *catalogue, DioTile tile, double time) {
    DioTileLook look = dio_tile_look(catalogue, tile);
    if (!look.detail || !look.detail->step_count) return look;
    const DioTileStep *steps = look.detail->steps;
    uint32_t low = 0;
    uint32_t high = look.detail->step_count - 1;
    const double past_noise = 1e-9; /* sums of steps fall just short of round times */
    time = fmod(time + past_noise, steps[high].end);
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (steps[middle].end <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return dio_tile_look(catalogue, steps[low].number);
}

bool dio_tile_check(const DioTileCatalogue *catalogue, DioTile tile, DioSpan span, DioReporter *reporter) {
    enum { MOST_LISTED = 4 };
    if (!tile || (catalogue && catalogue->incomplete) || dio_tile_look(catalogue, tile).set) return true;
    uint32_t count = catalogue ? catalogue->set_count : 0;
    dio_error(reporter, "unknown-tile", span, "there is no tile %u; %s", tile & DIO_TILE_NUMBER,
              count ? "the tilesets hold" : "the level has no \"tilesets\"");
    for (uint32_t i = 0; i < count && i < MOST_LISTED; i++)
        dio_add_to_message(reporter, "%s %u to %u", i ? "," : "", catalogue->sets[i].first,
                           catalogue->sets[i].first + catalogue->sets[i].count - 1);
    if (count > MOST_LISTED) dio_add_to_message(reporter, " and more");
    return false;
}

DioBox dio_tile_box(const DioTileLook *look, DioTile tile, DioBox cell, DioVec2 pixels_per_unit) {
    if (!look->set) return cell;
    if (!look->set->stretch && look->frame.canvas_width) {
        bool swapped = tile & DIO_TILE_TRANSPOSED;
        double width = swapped ? look->frame.canvas_height : look->frame.canvas_width;
        double height = swapped ? look->frame.canvas_width : look->frame.canvas_height;
        cell.max.x = cell.min.x + width / pixels_per_unit.x;
        cell.min.y = cell.max.y - height / pixels_per_unit.y;
    }
    DioVec2 offset = {look->set->offset.x / pixels_per_unit.x, look->set->offset.y / pixels_per_unit.y};
    return (DioBox){dio_add(cell.min, offset), dio_add(cell.max, offset)};
}

DioPlace dio_tile_flipped(DioTile tile, DioPlace place) {
    if (tile & DIO_TILE_MIRRORED) place = dio_place_mirrored(place);
    if (tile & DIO_TILE_UPSIDE_DOWN) place = dio_place_upside_down(place);
    return tile & DIO_TILE_TRANSPOSED ? (DioPlace){place.corner, place.down, place.across} : place;
}
