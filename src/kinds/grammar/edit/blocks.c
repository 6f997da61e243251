/* Showing which blocks are meant: an outline round one, and light on all of a symbol's. */
#include "kinds/grammar/edit/editing.h"

#include <stdlib.h>

static const DioRgb LIT = 0xFFA820, DIM = 0x565C68;

int32_t dio_latest_selected(const DioDesk *desk, int32_t type) {
    for (size_t i = desk->selection.count; i-- > 0;)
        if (desk->selection.items[i].type == type) return desk->selection.items[i].index[0];
    return DIO_NONE;
}

static void outline(const DioDesk *desk, DioPick pick, double width, DioColor color, DioDrawList *list) {
    const DioTown *town = dio_desk_town(desk);
    if (!town || pick.type != DIO_PICK_BLOCK || (size_t)pick.index[0] >= town->city->shapes.count) return;
    const DioGrown *grown = &town->city->shapes.items[pick.index[0]];
    DioAffine frame = dio_grown_frame(grown);
    DioBounds box = dio_town_shape(town, grown)->model->bounds;
    DioVec2 pixels[8];
    bool seen[8];
    for (int i = 0; i < 8; i++) {
        DioVec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                          i & 4 ? box.max.z : box.min.z};
        seen[i] = dio_scene_to_pixel(desk, dio_affine_point(&frame, corner), &pixels[i]);
    }
    for (int i = 0; i < 8; i++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(i & axis) && seen[i] && seen[i | axis])
                dio_draw_line(list, pixels[i], pixels[i | axis], width, color);
}

void dio_outline_blocks(const DioDesk *desk, DioPane pane, DioDrawList *list) {
    (void)pane;
    outline(desk, desk->hovered, 1, DIO_HOVERED_COLOR, list);
    for (size_t i = 0; i < desk->selection.count; i++) {
        outline(desk, desk->selection.items[i], 4, DIO_RGBA(0, 0, 0, 140), list);
        outline(desk, desk->selection.items[i], 2, DIO_SELECTED_COLOR, list);
    }
}

static int32_t symbol_of(const DioCity *city, size_t shape) {
    return city->uses.items[city->shapes.items[shape].use].symbol;
}

DioBounds dio_bounds_of_blocks(const DioDesk *desk, DioPick pick) {
    const DioTown *town = dio_desk_town(desk);
    DioBounds bounds = DIO_EMPTY_BOUNDS;
    if (!town) return bounds;
    const DioCity *city = town->city;
    if (pick.type == DIO_PICK_BLOCK && (size_t)pick.index[0] < city->shapes.count)
        return dio_town_bounds(town, &city->shapes.items[pick.index[0]]);
    for (size_t i = 0; pick.type == DIO_PICK_SYMBOL && i < city->shapes.count; i++)
        if (symbol_of(city, i) == pick.index[0])
            bounds = dio_bounds_union(bounds, dio_town_bounds(town, &city->shapes.items[i]));
    return dio_bounds_are_empty(bounds) ? town->scenery.bounds : bounds;
}

/* A symbol with no blocks of its own is shown by those that come of it. */
static bool tint(const DioCity *city, int32_t symbol, DioRgb *tints) {
    bool has_blocks = false;
    for (size_t i = 0; i < city->shapes.count; i++) {
        tints[i] = symbol_of(city, i) == symbol ? LIT : DIM;
        has_blocks |= tints[i] == LIT;
    }
    if (has_blocks) return true;
    bool *descends = calloc(city->steps.count + 1, sizeof *descends);
    if (!descends) return false;
    for (size_t i = 0; i < city->steps.count; i++) {
        DioTrailStep step = city->steps.items[i];
        descends[i + 1] = descends[step.parent] || (int32_t)city->origins.items[step.origin]->index == symbol;
    }
    for (size_t i = 0; i < city->step_of_shape.count; i++)
        if (descends[city->step_of_shape.items[i]]) tints[i] = LIT;
    free(descends);
    return true;
}

void dio_light_symbol(DioDesk *desk) {
    DioGrammarEditing *editing = desk->state;
    if (!desk->world) return;
    DioTown *town = desk->world->state;
    DioScatter *shapes = &town->scatters[DIO_TOWN_SHAPES];
    if (editing->lit_scenery != town->scenery.id) {
        editing->lit_scenery = town->scenery.id;
        editing->lit_symbol = DIO_NONE;
        editing->lit_tints = NULL;
        editing->own_tints = shapes->tints;
    }
    int32_t symbol = dio_latest_selected(desk, DIO_PICK_SYMBOL);
    if (symbol == editing->lit_symbol) return;
    if (!editing->lit_tints) editing->lit_tints = DIO_NEW(&desk->world->arena, DioRgb, shapes->count + 1);
    bool is_lit = symbol != DIO_NONE && editing->lit_tints && tint(town->city, symbol, editing->lit_tints);
    if (symbol != DIO_NONE && !is_lit) dio_desk_say(desk, "Out of memory");
    shapes->tints = is_lit ? editing->lit_tints : editing->own_tints;
    editing->lit_symbol = symbol;
    editing->lit_scenery = town->scenery.id = dio_scenery_fresh_id(&town->scenery);
}

void dio_toggle_symbol(DioDesk *desk, int32_t symbol) {
    int32_t block = dio_latest_selected(desk, DIO_PICK_BLOCK);
    bool was_lit = dio_latest_selected(desk, DIO_PICK_SYMBOL) == symbol;
    dio_desk_select_none(desk);
    if (block != DIO_NONE) dio_desk_select(desk, (DioPick){DIO_PICK_BLOCK, {block}});
    if (!was_lit && symbol != DIO_NONE) dio_desk_select(desk, (DioPick){DIO_PICK_SYMBOL, {symbol}});
    dio_light_symbol(desk);
}

DioPick dio_block_under(const DioDesk *desk, const DioPointer *pointer, int32_t *handle) {
    const DioTown *town = dio_desk_town(desk);
    size_t shape = 0;
    *handle = 0;
    bool found = town && isfinite(dio_town_cast_ray(town, pointer->eye, pointer->direction, &shape));
    return found ? (DioPick){DIO_PICK_BLOCK, {(int32_t)shape}} : (DioPick){0};
}
