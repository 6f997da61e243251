#include "render/marks.h"

/* A scatter with this many pixels for each copy has room for larger dots. */
enum { ROOMY = 60, SPARSE = 1500 };
enum { MOST_ALPHA = 215 }; /* so that hills show through the thickest forest */

static const double BLOCK_BOLDNESS = 1.3; /* or the ground would show where two share a pixel */

typedef struct Marking {
    const DioCells *cells;
    const DioView *view;
    const DioImage *image;
    int32_t width; /* of a dot */
    double room;   /* pixels for each copy */
    bool painted;
} Marking;

static DioRgb color_of(const DioScatter *scatter, size_t copy) {
    DioRgb own = scatter->prefabs[scatter->choices ? scatter->choices[copy] : 0].map_color;
    DioRgb plain = own ? own : scatter->map_color;
    DioRgb tinted = 0;
    for (int shift = 0; shift < 24; shift += 8)
        tinted |= (plain >> shift & 255) * (dio_copy_tint(scatter, copy) >> shift & 255) / 255 << shift;
    return tinted;
}

static void paint_dot(Marking *marking, int32_t left, int32_t top, DioRgb color,
                      uint32_t strength /* out of 256 */) {
    const DioImage *image = marking->image;
    uint32_t wanted[4] = {color >> 16 & 255, color >> 8 & 255, color & 255, 255};
    for (int32_t y = dio_max_int(top, 0); y < dio_min_int(top + marking->width, (int32_t)image->height); y++)
        for (int32_t x = dio_max_int(left, 0); x < dio_min_int(left + marking->width, (int32_t)image->width);
             x++) {
            uint8_t *pixel = image->pixels + (size_t)y * image->stride + 4 * (size_t)x;
            for (int c = 0; c < 4; c++)
                pixel[c] =
                    (uint8_t)((pixel[c] * (256 - strength) + wanted[c] * MOST_ALPHA / 255 * strength + 128) /
                              256);
            marking->painted = true;
        }
}

/* Blocks must meet, so each paints its own outline, with part of a pixel counting for that part. */
static void paint_block(Marking *marking, size_t copy, DioVec2 scale) {
    const DioScatter *scatter = marking->cells->scatter;
    const DioPrefab *prefab = &scatter->prefabs[scatter->choices ? scatter->choices[copy] : 0];
    DioAffine place = dio_copy_place(scatter, copy);
    for (const DioPiece *piece = prefab->pieces; piece < prefab->pieces + prefab->piece_count; piece++) {
        if (!piece->look.models[0]) continue;
        DioAffine map = dio_affine_product(&place, &piece->local);
        map.origin = dio_sub3(map.origin, marking->view->eye);
        DioBounds bounds = dio_bounds_through(piece->look.models[0]->bounds, &map);
        DioVec2 middle = {marking->image->width / 2.0, marking->image->height / 2.0};
        DioVec2 min = {bounds.min.x * scale.x + middle.x, bounds.min.z * scale.y + middle.y};
        DioVec2 max = {bounds.max.x * scale.x + middle.x, bounds.max.z * scale.y + middle.y};
        for (int32_t y = (int32_t)floor(min.y); y < max.y; y++)
            for (int32_t x = (int32_t)floor(min.x); x < max.x; x++) {
                double share =
                    (dio_min(max.x, x + 1) - dio_max(min.x, x)) * (dio_min(max.y, y + 1) - dio_max(min.y, y));
                paint_dot(marking, x, y, color_of(scatter, copy),
                          (uint32_t)dio_clamp(256 * BLOCK_BOLDNESS * share, 0, 256));
            }
    }
}

static void mark_scatter(Marking *marking, size_t count) {
    const DioView *view = marking->view;
    const DioScatter *scatter = marking->cells->scatter;
    DioVec2 size = {marking->image->width, marking->image->height};
    DioVec2 scale = {size.x / (2 * view->half.x), size.y / (2 * view->half.y)};
    double shift = (1 - marking->width) / 2.0;
    for (size_t i = 0; i < count; i++) {
        double x = (scatter->poses[i].position[0] - view->eye.x) * scale.x + size.x / 2;
        double y = (scatter->poses[i].position[2] - view->eye.z) * scale.y + size.y / 2;
        if (!(x >= 0 && y >= 0 && x < size.x && y < size.y)) continue;
        double reach = dio_copy_reach(marking->cells, i);
        if (!(reach < DIO_MARK_REACH * view->least_pixel)) continue;
        if (scatter->is_blockwork) {
            paint_block(marking, i, scale);
            continue;
        }
        /* Where there are many, each counts for less, and the smallest least, so that thick and thin places
         * differ. */
        double strength = marking->width > 1
                              ? 1
                              : dio_min(marking->room, 1) * dio_clamp(reach / view->least_pixel, 0.45, 1);
        paint_dot(marking, (int32_t)(x + shift + 1) - 1, (int32_t)(y + shift + 1) - 1, color_of(scatter, i),
                  (uint32_t)dio_clamp(256 * strength, 12, 256));
    }
}

bool dio_paint_marks(const DioThrong *throng, const DioVista *vista, const DioView *view,
                     const DioImage *image) {
    Marking marking = {NULL, view, image};
    for (uint32_t i = 0; i < throng->scatter_count; i++) {
        marking.cells = &throng->scatters[i].cells;
        const DioScatter *scatter = marking.cells->scatter;
        if (!scatter->map_color || !scatter->count) continue;
        const DioCell *all = marking.cells->cells.items;
        double room = (all->max[0] - all->min[0]) / view->least_pixel * (all->max[2] - all->min[2]) /
                      view->least_pixel / (double)scatter->count;
        marking.width =
            scatter->is_blockwork ? 1 : 1 + (room > ROOMY || scatter->count < ROOMY) + (room > SPARSE);
        marking.room = room;
        mark_scatter(&marking, dio_copies_shown(vista, i));
    }
    return marking.painted;
}
