/* A wall is cut into its parts along the same lines as the beams cut it. */
#include "kinds/sector/meshes/rooms.h"
#include "kinds/sector/render/tile.h"

static const double THINNEST = 1e-6;
static const double BEYOND_ALL = 1e15;
static const double GRATE_GAP = 0.0005; /* between its sides, for programs that draw a face's back */

/* Heights at the wall's two ends. */
typedef struct Line {
    double a, b;
} Line;

/* Convex, and anticlockwise from the room; x is a share of the wall's length and y a height. */
typedef struct Piece {
    int count;
    DioVec2 corners[24];
} Piece;

static double height_at(Line line, double share) {
    return line.a == line.b ? line.a : line.a * (1 - share) + line.b * share;
}

static Line level_line(double z) {
    return (Line){dio_clamp(z, -BEYOND_ALL, BEYOND_ALL), dio_clamp(z, -BEYOND_ALL, BEYOND_ALL)};
}

static Line flat_line(const DioWall *wall, const DioFlat *flat) {
    return (Line){dio_flat_height(flat, wall->a), dio_flat_height(flat, wall->b)};
}

static Line step_line(const DioWall *wall, const DioFlat *flat) {
    return (Line){dio_step_height(flat, wall->a), dio_step_height(flat, wall->b)};
}

/* The part above a line if `side` is 1, and below it if -1. */
static Piece part_of(const Piece *piece, Line line, double side) {
    Piece part = {0};
    bool has_area = false;
    for (int i = 0; i < piece->count && part.count + 2 <= (int)DIO_COUNT(part.corners); i++) {
        DioVec2 from = piece->corners[i];
        DioVec2 to = piece->corners[(i + 1) % piece->count];
        double before = side * (from.y - height_at(line, from.x));
        double after = side * (to.y - height_at(line, to.x));
        has_area |= before > THINNEST;
        if (before >= -THINNEST) part.corners[part.count++] = from;
        if (dio_min(before, after) >= -THINNEST || dio_max(before, after) <= THINNEST) continue;
        double share = from.x + (to.x - from.x) * before / (before - after);
        part.corners[part.count++] = (DioVec2){share, height_at(line, share)};
    }
    return has_area ? part : (Piece){0};
}

static Piece part_between(const Piece *piece, Line bottom, Line top) {
    Piece above = part_of(piece, bottom, 1);
    return part_of(&above, top, -1);
}

static void add_piece(DioRoomMeshes *rooms, const DioHit *hit, DioWallMapping mapping, const Piece *piece) {
    DioMeshMaker *maker = rooms->maker;
    const DioWall *wall = hit->wall;
    bool grate = hit->part == DIO_PART_OPENING;
    double glow = dio_mesh_glow(maker, &maker->level->sectors[wall->sector], wall->shade);
    uint32_t material = dio_room_material(rooms, dio_coat_of(maker, mapping.texture, grate, glow));
    DioVec2 inwards = dio_right_of(wall->direction);
    DioVec2 repeats = {0};
    DioVertex corners[3];
    for (int i = 0; i < piece->count; i++) {
        DioVec2 corner = piece->corners[i];
        DioVec2 at = dio_along(dio_scale(wall->a, 1 - corner.x), wall->b, corner.x);
        DioVec2 uv = dio_along(mapping.at_start, mapping.per_length, corner.x * wall->length);
        uv.y += mapping.v_per_z * corner.y;
        if (i == 0) repeats = dio_whole_repeats(uv);
        corners[i < 2 ? i : 2] = dio_vertex_of(
            dio_mesh_point(maker->level, dio_along(at, inwards, grate && !maker->lens ? GRATE_GAP : 0),
                           corner.y),
            (DioVec3){inwards.x, 0, inwards.y}, dio_sub(uv, repeats));
        if (i < 2) continue;
        dio_model_builder_add_triangle(&rooms->builder, material, corners);
        corners[1] = corners[2];
    }
}

static void add_surface(DioRoomMeshes *rooms, DioHit hit, const DioMaterial *material, const Piece *piece) {
    if (piece->count >= 3 && material->texture && !material->sky)
        add_piece(rooms, &hit, dio_wall_mapping(rooms->maker->level, &hit, material), piece);
}

/* Takes what is on one side of a line from `rest`, and shows it as a part. */
static void cut_off(DioRoomMeshes *rooms, DioHit hit, const DioMaterial *material, Piece *rest, Line line) {
    double side = hit.part == DIO_PART_LOWER || hit.part == DIO_PART_FLOOR_SIDE ? -1 : 1;
    Piece part = part_of(rest, line, side);
    add_surface(rooms, hit, material, &part);
    *rest = part_of(rest, line, -side);
}

static void add_grate(DioRoomMeshes *rooms, DioHit hit, const Piece *opening) {
    const DioLevel *level = rooms->maker->level;
    const DioWall *wall = hit.wall;
    const DioBand *band = hit.band;
    DioWallMapping mapping = dio_wall_mapping(level, &hit, &band->middle);
    Line bottom = level_line(band->middle_bottom);
    Line top = level_line(band->middle_top);
    if (band->rail > 0) { /* its picture hangs from the rail */
        top = (Line){dio_rail_top(level, wall, band, wall->a), dio_rail_top(level, wall, band, wall->b)};
        bottom = (Line){top.a - band->rail, top.b - band->rail};
        mapping.at_start.y -= mapping.v_per_z * top.a;
        mapping.per_length.y -= mapping.v_per_z * (top.b - top.a) / wall->length;
    }
    Piece piece = part_between(opening, bottom, top);
    piece = part_of(&piece, flat_line(wall, &level->sectors[wall->sector].ceiling), -1);
    piece = part_of(&piece, flat_line(wall, &level->sectors[band->next].ceiling), -1);
    if (piece.count >= 3) add_piece(rooms, &hit, mapping, &piece);
}

static void add_band(DioRoomMeshes *rooms, const DioWall *wall, const DioBand *band, Piece rest) {
#define PART(name) ((DioHit){DIO_PART_##name, wall->sector, wall, band})
    if (band->next == DIO_NONE) {
        add_surface(rooms, PART(UPPER), &band->upper, &rest);
        return;
    }
    const DioSector *next = &rooms->maker->level->sectors[band->next];
    cut_off(rooms, PART(LOWER), &band->lower, &rest, step_line(wall, &next->floor));
    if (!band->open_sky) cut_off(rooms, PART(UPPER), &band->upper, &rest, step_line(wall, &next->ceiling));
    cut_off(rooms, PART(FLOOR_SIDE), &next->floor.sidewall, &rest, flat_line(wall, &next->floor));
    if (!band->open_sky)
        cut_off(rooms, PART(CEILING_SIDE), &next->ceiling.sidewall, &rest, flat_line(wall, &next->ceiling));
    if (band->middle.texture) add_grate(rooms, PART(OPENING), &rest);
#undef PART
}

void dio_mesh_wall(DioRoomMeshes *rooms, const DioWall *wall) {
    const DioSector *sector = &rooms->maker->level->sectors[wall->sector];
    Line floor = flat_line(wall, &sector->floor);
    Line ceiling = wall->bands->open_sky ? level_line(sector->skyline) : flat_line(wall, &sector->ceiling);
    double low = dio_min(floor.a, floor.b);
    double high = dio_max(dio_max(ceiling.a, ceiling.b), low);
    Piece whole = part_between(&(Piece){4, {{0, low}, {1, low}, {1, high}, {0, high}}}, floor, ceiling);
    for (const DioBand *band = wall->bands; band < wall->bands + wall->band_count; band++)
        add_band(rooms, wall, band,
                 part_between(&whole, level_line(dio_band_bottom(wall, band)), level_line(band->top)));
}
