#include "kinds/terrain/grown/walls.h"

#include "physics/triangles.h"

#include <stdlib.h>
#include <string.h>

static const double SIDE = 4; /* of a cell, in metres */
/* The second is for a cell, and the third for one search. */
enum { MOST_BODIES = 1 << 17, MOST_LOOKED_AT = 1 << 19, MOST_HULLS = 2048, WIDEST_SUMMONS = 32 };

typedef struct DioWallCell {
    int32_t column, row;
    uint64_t used_at;
    DIO_LIST(DioMass *) bodies;
} Cell;

typedef struct Filling {
    DioWalls *walls;
    Cell *cell;
} Filling;

static bool take(const DioVec3 corners[3], void *context) {
    const Filling *filling = context;
    Cell *cell = filling->cell;
    if (filling->walls->body_count == MOST_BODIES || !DIO_RESERVE(cell->bodies, cell->bodies.count + 1))
        return false;
    cell->bodies.items[cell->bodies.count++] =
        dio_mass_create_triangle(filling->walls->dynamics, corners, DIO_NONE);
    filling->walls->body_count++;
    return true;
}

static void fill(DioWalls *walls, Cell *cell) {
    DioBox box = {{cell->column * SIDE, cell->row * SIDE},
                  {(cell->column + 1) * SIDE, (cell->row + 1) * SIDE}};
    DioTriangleSearch search = {{{box.min.x, -HUGE_VAL, box.min.y}, {box.max.x, HUGE_VAL, box.max.y}},
                                MOST_LOOKED_AT,
                                take,
                                &(Filling){walls, cell}};
    for (size_t i = 0; i < walls->scene->villages.count; i++) {
        const DioVillage *village = walls->scene->villages.items[i];
        DioBoxQuery query = {&village->shape_tree, box};
        for (int32_t index = 0; search.left > 0 && dio_box_query_next(&query, &index);)
            dio_find_triangles(&search, village->shapes.items[index].model,
                               &village->shapes.items[index].place);
    }
}

static void summon_cell(DioWalls *walls, int32_t column, int32_t row, uint64_t tick) {
    size_t at = 0;
    for (size_t end = walls->cells.count; at < end;) {
        size_t middle = (at + end) / 2;
        const Cell *cell = &walls->cells.items[middle];
        if (cell->row < row || (cell->row == row && cell->column < column))
            at = middle + 1;
        else
            end = middle;
    }
    if (at == walls->cells.count || walls->cells.items[at].row != row ||
        walls->cells.items[at].column != column) {
        if (walls->body_count == MOST_BODIES || !DIO_RESERVE(walls->cells, walls->cells.count + 1)) return;
        Cell *cell = &walls->cells.items[at];
        memmove(cell + 1, cell, (walls->cells.count++ - at) * sizeof *cell);
        *cell = (Cell){column, row};
        fill(walls, cell);
    }
    walls->cells.items[at].used_at = tick;
}

static int32_t cell_at(double metres) {
    return (int32_t)floor(dio_clamp(metres / SIDE, -1e9, 1e9));
}

static bool has_shapes(const DioWalls *walls, DioBox box) {
    int32_t index = 0;
    for (size_t i = 0; i < walls->scene->villages.count; i++)
        if (dio_box_query_next(&(DioBoxQuery){&walls->scene->villages.items[i]->shape_tree, box}, &index))
            return true;
    return false;
}

void dio_walls_summon(DioWalls *walls, DioBox box, uint64_t tick) {
    if (!walls->dynamics || !has_shapes(walls, box)) return;
    DioBox most = dio_box_around(dio_box_centre(box), WIDEST_SUMMONS * SIDE / 2);
    int32_t last_row = cell_at(dio_min(box.max.y, most.max.y));
    int32_t last_column = cell_at(dio_min(box.max.x, most.max.x));
    for (int32_t row = cell_at(dio_max(box.min.y, most.min.y)); row <= last_row; row++)
        for (int32_t column = cell_at(dio_max(box.min.x, most.min.x)); column <= last_column; column++)
            summon_cell(walls, column, row, tick);
}

void dio_walls_dismiss(DioWalls *walls, uint64_t unused_since) {
    size_t kept = 0;
    bool has_worked = false;
    for (size_t i = 0; i < walls->cells.count; i++) {
        Cell cell = walls->cells.items[i];
        if (cell.used_at >= unused_since || (has_worked && cell.bodies.count)) {
            walls->cells.items[kept++] = cell;
            continue;
        }
        for (size_t j = 0; j < cell.bodies.count; j++)
            dio_mass_destroy(walls->dynamics, cell.bodies.items[j], false);
        walls->body_count -= cell.bodies.count;
        has_worked |= cell.bodies.count > 0;
        free(cell.bodies.items);
    }
    walls->cells.count = kept;
}

static DioHull hull_round(const DioVillageShape *shape) {
    DioFootprint foot = dio_footprint_under(shape->model->bounds, &shape->place);
    DioBounds bounds = dio_bounds_through(shape->model->bounds, &shape->place);
    return (DioHull){DIO_HULL_BOX,
                     {2 * foot.half.x, bounds.max.y - bounds.min.y, 2 * foot.half.y},
                     dio_mix3(bounds.min, bounds.max, 0.5),
                     dio_quat_about(DIO_UP, atan2(-foot.along.y, foot.along.x))};
}

void dio_walls_each_hull(const DioWalls *walls, DioBox box, void (*visit)(const DioHull *hull, void *context),
                         void *context) {
    int left = MOST_HULLS;
    for (size_t i = 0; i < walls->scene->villages.count; i++) {
        const DioVillage *village = walls->scene->villages.items[i];
        DioBoxQuery query = {&village->shape_tree, box};
        for (int32_t index = 0; left-- > 0 && dio_box_query_next(&query, &index);) {
            if (village->shapes.items[index].is_paving) continue;
            DioHull hull = hull_round(&village->shapes.items[index]);
            visit(&hull, context);
        }
    }
}

void dio_walls_release(DioWalls *walls) {
    for (size_t i = 0; i < walls->cells.count; i++) free(walls->cells.items[i].bodies.items);
    free(walls->cells.items);
}
