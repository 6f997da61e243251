/* The quads that each type of thing is made of. */
#include "kinds/sector/things.h"

#include "kinds/sector/render/tile.h"

static const double SEAM = 4e-4; /* a voxel model's faces overlap by this share, so that no crack shows */

static DioVec3 level_vector(DioVec2 direction, double length) {
    return (DioVec3){direction.x * length, direction.y * length, 0};
}

static DioSheet sprite_sheet(const DioScene *scene, const DioThing *thing) {
    DioVec3 centre = {thing->spot.at.x, thing->spot.at.y, dio_thing_z(scene->level, thing)};
    DioVec2 facing = thing->look->type == DIO_THING_FACE ? scene->view.forward : dio_heading(thing->angle);
    DioSheet sheet = {.s_axis = level_vector(dio_right_of(facing), thing->size[0]),
                      .t_axis = {0, 0, -thing->size[1]}};
    if (thing->look->type == DIO_THING_FLAT)
        sheet = (DioSheet){.s_axis = level_vector(facing, thing->size[0]),
                           .t_axis = level_vector(dio_right_of(facing), thing->size[1])};
    sheet.origin = dio_along3(dio_along3(centre, sheet.s_axis, -0.5), sheet.t_axis, -0.5);
    return sheet;
}

/* A corner of a voxel model's top, and one cell along each of its axes. */
typedef struct Grid {
    DioVec3 origin, cell[3];
} Grid;

static Grid voxel_grid(const DioScene *scene, const DioThing *thing) {
    DioVec2 facing = dio_heading(thing->angle);
    Grid grid = {{thing->spot.at.x, thing->spot.at.y, dio_thing_heights(scene->level, thing).high},
                 {level_vector(facing, thing->size[0] / DIO_CELLS_PER_UNIT),
                  level_vector(dio_right_of(facing), thing->size[1] / DIO_CELLS_PER_UNIT),
                  {0, 0, -thing->size[2] / DIO_CELLS_PER_UNIT}}};
    for (int axis = 0; axis < 2; axis++)
        grid.origin = dio_along3(grid.origin, grid.cell[axis], -0.5 * thing->look->cells[axis]);
    return grid;
}

static DioSheet grid_sheet(const Grid *grid, const int32_t corner[3], int32_t axis, int32_t width,
                           int32_t height) {
    DioSheet sheet = {grid->origin,
                      dio_along3((DioVec3){0}, grid->cell[dio_voxel_s_axis(axis)], width * (1 + 2 * SEAM)),
                      dio_along3((DioVec3){0}, grid->cell[dio_voxel_t_axis(axis)], height * (1 + 2 * SEAM))};
    for (int i = 0; i < 3; i++) sheet.origin = dio_along3(sheet.origin, grid->cell[i], corner[i]);
    sheet.origin = dio_along3(dio_along3(sheet.origin, sheet.s_axis, -SEAM), sheet.t_axis, -SEAM);
    return sheet;
}

DioRect dio_thing_area(const DioTile *tile, const DioThing *thing) {
    if (thing->look->type != DIO_THING_VOXEL) return dio_sheet_area(tile, sprite_sheet(&tile->scene, thing));
    const int32_t *cells = thing->look->cells;
    Grid grid = voxel_grid(&tile->scene, thing);
    DioRect area = DIO_NO_AREA;
    for (int32_t side = 0; side < 6; side++) {
        int32_t axis = side % 3;
        int32_t corner[3] = {0};
        corner[axis] = side / 3 * cells[axis];
        area = dio_rect_joined(
            area, dio_sheet_area(tile, grid_sheet(&grid, corner, axis, cells[dio_voxel_s_axis(axis)],
                                                  cells[dio_voxel_t_axis(axis)])));
    }
    return area;
}

static DioAmbience ambience_of(const DioLevel *level, const DioThing *thing) {
    const DioSector *sector = &level->sectors[thing->spot.sector];
    if (thing->look->bright) return (DioAmbience){1 - thing->shade, 0};
    return (DioAmbience){(level->lighting == DIO_LIGHTING_DOOM ? sector->light : 1) - thing->shade,
                         sector->dimming};
}

/* What reaches into a flat of the thing's sector, from the side that the eye is on. */
static void paint_sunk_part(DioTile *tile, const DioThing *thing, DioQuad *quad, DioPart part) {
    DioSheet sheet = quad->sheet;
    const DioSector *sector = &tile->scene.level->sectors[thing->spot.sector];
    double up = part == DIO_PART_FLOOR ? 1 : -1;
    double z = dio_flat_height(up > 0 ? &sector->floor : &sector->ceiling, thing->spot.at);
    double end = sheet.origin.z + (up > 0 ? sheet.t_axis.z : 0);
    if (up * (end - z) >= 0 || up * (tile->scene.view.eye.z - z) <= 0) return;
    sheet.origin.z = z;
    sheet.t_axis.z = end - z;
    DioRect area = dio_rect_overlap(quad->area, dio_sheet_area(tile, sheet));
    if (!dio_rect_is_empty(area)) dio_quad_paint_sunk(tile, quad, area, &(DioHit){part, thing->spot.sector});
}

static void paint_sheet(DioTile *tile, const DioThing *thing, DioSheet sheet, const DioTexture *texture,
                        DioRect area) {
    if (dio_rect_is_empty(area)) return;
    DioQuad quad = {{.look = dio_look_of(&tile->scene, texture, ambience_of(tile->scene.level, thing), NULL),
                     .u = {0, 1, 0},
                     .v = {0, 0, 1}},
                    area,
                    sheet};
    if (!dio_aim_plane(&quad.job, tile, sheet)) return;
    dio_quad_paint(tile, &quad);
    if (!thing->look->overlaps_flats || !texture->partly_solid) return;
    paint_sunk_part(tile, thing, &quad, DIO_PART_FLOOR);
    paint_sunk_part(tile, thing, &quad, DIO_PART_CEILING);
}

static void paint_voxels(DioTile *tile, const DioThing *thing, DioRect area) {
    Grid grid = voxel_grid(&tile->scene, thing);
    DioSpot eye = tile->scene.view.eye;
    DioVec3 offset = dio_along3((DioVec3){eye.at.x, eye.at.y, eye.z}, grid.origin, -1);
    double eye_cell[3];
    for (int i = 0; i < 3; i++) {
        DioVec3 cell = grid.cell[i];
        eye_cell[i] = (offset.x * cell.x + offset.y * cell.y + offset.z * cell.z) /
                      (cell.x * cell.x + cell.y * cell.y + cell.z * cell.z);
    }
    for (int32_t i = 0; i < thing->look->face_count; i++) {
        const DioVoxelFace *face = &thing->look->faces[i];
        if ((eye_cell[face->axis] > face->corner[face->axis]) != face->positive) continue;
        DioSheet sheet =
            grid_sheet(&grid, face->corner, face->axis, face->texture->width, face->texture->height);
        paint_sheet(tile, thing, sheet, face->texture, dio_rect_overlap(area, dio_sheet_area(tile, sheet)));
    }
}

void dio_thing_paint(DioTile *tile, const DioThing *thing, DioRect area) {
    const DioScene *scene = &tile->scene;
    DioVec2 to_eye = dio_sub(scene->view.eye.at, thing->spot.at);
    switch (thing->look->type) {
    case DIO_THING_VOXEL: paint_voxels(tile, thing, area); return;
    case DIO_THING_WALL:
        if (!thing->shows_back && dio_dot(to_eye, dio_heading(thing->angle)) > 0) return;
        break;
    case DIO_THING_FLAT:
        if (!(scene->view.eye.z > dio_thing_z(scene->level, thing) ? thing->shows_top
                                                                   : thing->shows_underside))
            return;
        break;
    case DIO_THING_FACE: break;
    }
    paint_sheet(tile, thing, sprite_sheet(scene, thing), dio_thing_image(thing, scene->view.eye.at), area);
}
