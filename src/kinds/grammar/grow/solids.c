#include "kinds/grammar/grow/solids.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 4, FIRST_SLOTS = 16, MOST_GRIDS = 32, LOOSEST_FIT = 8, CELL_STEP = 4 };
static const double INSET = 0.4 * DIO_TOUCHING; /* so that a box that fills a cell is in no other */
static const double ON_A_FACE = 1e-9;
static const uint32_t LONE = 0x80000000U; /* marks a claim's index where a link's would be */

typedef struct DioClaim {
    DioBounds hull;
    uint32_t symbol;
    uint32_t slanted; /* counted from 1; 0 if it is its hull */
} DioClaim;

/* A cell, or a link's `next`, is 0 for nothing, a lone claim, or a link counted from 1. */
typedef struct DioClaimLink {
    uint32_t claim, next;
} DioClaimLink;

typedef struct DioBrick {
    uint32_t cells[SIDE][SIDE][SIDE]; /* by y first, so that a flat city uses one cache line of each */
} DioBrick;

typedef struct Slot {
    uint32_t at[3];
    uint32_t brick; /* counted from 1 */
} Slot;

typedef struct DioClaimGrid {
    DioVec3 cell, cells_per_unit;
    DioBounds hull; /* of all in it */
    Slot *slots;
    uint32_t slot_count, brick_count;
} DioClaimGrid;

typedef struct Cells {
    uint32_t first[3], last[3];
} Cells;

/* A box that may collide, or a point that a symbol may hold. */
typedef struct Question {
    const DioSolidBox *box;
    DioVec3 point;
    uint32_t symbol;
} Question;

static inline void span_cells(double from, double to, double cells_per_unit, uint32_t *first,
                              uint32_t *last) {
    const double shift = 0x1p30; /* so that truncating rounds down */
    double middle = (from + to) / 2;
    *first = (uint32_t)(int32_t)dio_clamp(dio_min(from + INSET, middle) * cells_per_unit + shift, 0,
                                          2 * shift - 1);
    *last =
        (uint32_t)(int32_t)dio_clamp(dio_max(to - INSET, middle) * cells_per_unit + shift, 0, 2 * shift - 1);
}

static inline Cells cells_of(const DioSolids *solids, const DioClaimGrid *grid, const DioBounds *hull) {
    Cells cells;
    DioVec3 from = dio_sub3(hull->min, solids->corner);
    DioVec3 to = dio_sub3(hull->max, solids->corner);
    span_cells(from.x, to.x, grid->cells_per_unit.x, &cells.first[0], &cells.last[0]);
    span_cells(from.y, to.y, grid->cells_per_unit.y, &cells.first[1], &cells.last[1]);
    span_cells(from.z, to.z, grid->cells_per_unit.z, &cells.first[2], &cells.last[2]);
    return cells;
}

/* The brick's slot, or the empty one that it would take. */
static inline Slot *slot_for(const DioClaimGrid *grid, uint32_t x, uint32_t y, uint32_t z) {
    uint32_t hash = x * 0xC13FA9A9U + y * 0x85EBCA77U + z * 0x91E10DA5U;
    for (uint32_t i = (uint32_t)((uint64_t)hash * grid->slot_count >> 32);; i++) {
        Slot *slot = &grid->slots[i & (grid->slot_count - 1)];
        if (!slot->brick || (slot->at[0] == x && slot->at[1] == y && slot->at[2] == z)) return slot;
    }
}

static inline bool overlap_by(const DioBounds *a, const DioBounds *b, double least) {
    double along_x = dio_min(a->max.x - b->min.x, b->max.x - a->min.x);
    double along_y = dio_min(a->max.y - b->min.y, b->max.y - a->min.y);
    return dio_min(dio_min(along_x, along_y), dio_min(a->max.z - b->min.z, b->max.z - a->min.z)) > least;
}

static inline bool answers(const DioSolids *solids, const DioClaim *claim, const Question *question) {
    const DioAffine *slanted = claim->slanted ? &solids->slanted.items[claim->slanted - 1] : NULL;
    if (!question->box)
        return claim->symbol == question->symbol &&
               overlap_by(&claim->hull, &(DioBounds){question->point, question->point}, -ON_A_FACE) &&
               (!slanted || dio_solid_box_holds(slanted, question->point));
    if (!overlap_by(&claim->hull, &question->box->hull, DIO_TOUCHING)) return false;
    if (slanted) return dio_solid_boxes_collide(slanted, &question->box->halves);
    if (question->box->is_upright) return true;
    DioSolidBox upright = dio_solid_box(&DIO_IDENTITY, &claim->hull);
    return dio_solid_boxes_collide(&upright.halves, &question->box->halves);
}

static inline bool cell_answers(const DioSolids *solids, uint32_t cell, const Question *question) {
    for (; cell && !(cell & LONE); cell = solids->links.items[cell - 1].next)
        if (answers(solids, &solids->claims.items[solids->links.items[cell - 1].claim], question))
            return true;
    return cell && answers(solids, &solids->claims.items[cell - LONE], question);
}

/* For a box so large that it covers more cells than are in use. */
static bool any_brick_answers(const DioSolids *solids, const DioClaimGrid *grid, Cells cells,
                              const Question *question) {
    for (const Slot *slot = grid->slots; slot < grid->slots + grid->slot_count; slot++) {
        bool near = slot->brick != 0;
        for (int axis = 0; axis < 3; axis++)
            near &= slot->at[axis] >= cells.first[axis] / SIDE && slot->at[axis] <= cells.last[axis] / SIDE;
        for (int i = 0; near && i < SIDE * SIDE * SIDE; i++)
            if (cell_answers(
                    solids,
                    solids->bricks.items[slot->brick - 1].cells[i / SIDE / SIDE][i / SIDE % SIDE][i % SIDE],
                    question))
                return true;
    }
    return false;
}

static inline bool grid_answers(const DioSolids *solids, const DioClaimGrid *grid, const DioBounds *hull,
                                const Question *question) {
    if (!overlap_by(&grid->hull, hull, -ON_A_FACE)) return false;
    Cells cells = cells_of(solids, grid, hull);
    if (((cells.first[0] ^ cells.last[0]) | (cells.first[1] ^ cells.last[1]) |
         (cells.first[2] ^ cells.last[2])) == 0) {
        uint32_t brick =
            slot_for(grid, cells.first[0] / SIDE, cells.first[1] / SIDE, cells.first[2] / SIDE)->brick;
        return brick &&
               cell_answers(solids,
                            solids->bricks.items[brick - 1]
                                .cells[cells.first[1] % SIDE][cells.first[2] % SIDE][cells.first[0] % SIDE],
                            question);
    }
    double count = (cells.last[0] - cells.first[0] + 1.0) * (cells.last[1] - cells.first[1] + 1.0) *
                   (cells.last[2] - cells.first[2] + 1.0);
    if (count > 8.0 * grid->slot_count) return any_brick_answers(solids, grid, cells, question);
    for (uint32_t y = cells.first[1]; y <= cells.last[1]; y++)
        for (uint32_t z = cells.first[2]; z <= cells.last[2]; z++)
            for (uint32_t x = cells.first[0]; x <= cells.last[0]; x++) {
                uint32_t brick = slot_for(grid, x / SIDE, y / SIDE, z / SIDE)->brick;
                if (brick &&
                    cell_answers(solids, solids->bricks.items[brick - 1].cells[y % SIDE][z % SIDE][x % SIDE],
                                 question))
                    return true;
                if (!brick) x |= SIDE - 1;
            }
    return false;
}

bool dio_solids_collide(const DioSolids *solids, const DioSolidBox *box) {
    for (size_t i = 0; i < solids->grids.count; i++)
        if (grid_answers(solids, &solids->grids.items[i], &box->hull, &(Question){box})) return true;
    return false;
}

bool dio_solids_hold(const DioSolids *solids, uint32_t symbol, DioVec3 point) {
    const double reach = 2 * INSET + 2 * ON_A_FACE; /* both this and the claims are inset */
    DioBounds near = {dio_sub3(point, (DioVec3){reach, reach, reach}),
                      dio_add3(point, (DioVec3){reach, reach, reach})};
    for (size_t i = 0; i < solids->grids.count; i++)
        if (grid_answers(solids, &solids->grids.items[i], &near, &(Question){NULL, point, symbol}))
            return true;
    return false;
}

static double cell_for(double unit, double extent) {
    while (unit < extent) unit *= CELL_STEP;
    while (unit / CELL_STEP >= extent) unit /= CELL_STEP;
    return unit;
}

static bool resize_slots(DioSolids *solids, DioClaimGrid *grid, uint32_t count) {
    DioClaimGrid resized = *grid;
    resized.slots = calloc(count, sizeof(Slot));
    resized.slot_count = count;
    if (!resized.slots) return false;
    for (const Slot *slot = grid->slots; grid->slot_count && slot < grid->slots + grid->slot_count; slot++)
        if (slot->brick) *slot_for(&resized, slot->at[0], slot->at[1], slot->at[2]) = *slot;
    solids->bytes += (count - grid->slot_count) * sizeof(Slot);
    free(grid->slots);
    *grid = resized;
    return true;
}

static bool suits(double cell, double extent) {
    return extent <= cell && cell <= extent * LOOSEST_FIT;
}

/* Every grid costs each question something, so past a number of them, new ones are alike in their
 * proportions. */
static DioClaimGrid *grid_for(DioSolids *solids, DioVec3 extent) {
    DioVec3 unit = solids->unit;
    if (solids->grids.count >= MOST_GRIDS)
        extent = dio_scale3(unit, dio_max(dio_max(extent.x / unit.x, extent.y / unit.y), extent.z / unit.z));
    for (size_t i = 0; i < solids->grids.count; i++) {
        DioClaimGrid *grid = &solids->grids.items[i];
        if (suits(grid->cell.x, extent.x) && suits(grid->cell.y, extent.y) && suits(grid->cell.z, extent.z))
            return grid;
    }
    DioVec3 cell = {cell_for(unit.x, extent.x), cell_for(unit.y, extent.y), cell_for(unit.z, extent.z)};
    if (!DIO_APPEND(solids->grids,
                    (DioClaimGrid){cell, {1 / cell.x, 1 / cell.y, 1 / cell.z}, DIO_EMPTY_BOUNDS}))
        return NULL;
    DioClaimGrid *grid = &solids->grids.items[solids->grids.count - 1];
    bool made = resize_slots(solids, grid, FIRST_SLOTS);
    solids->grids.count -= !made;
    return made ? grid : NULL;
}

static bool enter(DioSolids *solids, DioClaimGrid *grid, uint32_t x, uint32_t y, uint32_t z, uint32_t claim) {
    if (2 * grid->brick_count >= grid->slot_count && !resize_slots(solids, grid, 2 * grid->slot_count))
        return false;
    Slot *slot = slot_for(grid, x / SIDE, y / SIDE, z / SIDE);
    if (!slot->brick) {
        if (!DIO_APPEND(solids->bricks, (DioBrick){0})) return false;
        *slot = (Slot){{x / SIDE, y / SIDE, z / SIDE}, (uint32_t)solids->bricks.count};
        grid->brick_count++;
        solids->bytes += sizeof(DioBrick);
    }
    uint32_t *cell = &solids->bricks.items[slot->brick - 1].cells[y % SIDE][z % SIDE][x % SIDE];
    if (*cell &&
        (solids->links.count + 1 == LONE || !DIO_APPEND(solids->links, (DioClaimLink){claim, *cell})))
        return false;
    solids->bytes += *cell ? sizeof(DioClaimLink) : 0;
    *cell = *cell ? (uint32_t)solids->links.count : claim + LONE;
    return true;
}

static DioVec3 at_least(DioVec3 size, double least) {
    return (DioVec3){dio_max(size.x, least), dio_max(size.y, least), dio_max(size.z, least)};
}

bool dio_solids_add(DioSolids *solids, const DioSolidBox *box, uint32_t symbol) {
    DioVec3 size = dio_sub3(box->hull.max, box->hull.min);
    if (!solids->claims.count) {
        solids->corner = box->hull.min;
        solids->unit = at_least(size, DIO_TOUCHING);
    }
    DioClaimGrid *grid =
        grid_for(solids, at_least(dio_sub3(size, (DioVec3){INSET, INSET, INSET}), DIO_TOUCHING));
    uint32_t claim = (uint32_t)solids->claims.count;
    if (!grid || claim == LONE || (!box->is_upright && !DIO_APPEND(solids->slanted, box->halves)) ||
        !DIO_APPEND(solids->claims,
                    (DioClaim){box->hull, symbol, box->is_upright ? 0 : (uint32_t)solids->slanted.count}))
        return false;
    solids->bytes += sizeof(DioClaim) + (box->is_upright ? 0 : sizeof(DioAffine));
    grid->hull = dio_bounds_union(grid->hull, box->hull);
    Cells cells = cells_of(solids, grid, &box->hull);
    for (uint32_t y = cells.first[1]; y <= cells.last[1]; y++)
        for (uint32_t z = cells.first[2]; z <= cells.last[2]; z++)
            for (uint32_t x = cells.first[0]; x <= cells.last[0]; x++)
                if (!enter(solids, grid, x, y, z, claim)) return false;
    return true;
}

void dio_solids_release(DioSolids *solids) {
    for (size_t i = 0; i < solids->grids.count; i++) free(solids->grids.items[i].slots);
    void *lists[] = {solids->claims.items, solids->slanted.items, solids->grids.items, solids->bricks.items,
                     solids->links.items};
    for (size_t i = 0; i < DIO_COUNT(lists); i++) free(lists[i]);
    *solids = (DioSolids){0};
}
