#include "kinds/sector/trace.h"

static const double ROUNDING = 1e-9;
static const double STOP_SHORT = 1e-4;

typedef struct Path {
    DioSpot from;
    DioVec2 to, move;
    double to_z;
} Path;

typedef struct Crossing {
    double share; /* of the whole path; 1 if nothing is crossed */
    const DioWall *wall;
    const DioFlat *flat;
} Crossing;

static DioSpot spot_on(const Path *path, int32_t sector, double share) {
    return (DioSpot){sector, dio_along(path->from.at, path->move, share),
                     path->from.z + (path->to_z - path->from.z) * share};
}

/* Where a distance that runs from `before` to `after` goes below zero; 1 if it does not. */
static double share_at_zero(double before, double after) {
    return after < -ROUNDING && before > after ? before / (before - after) : 1;
}

/* A vertex exactly on the path counts as left of it for every wall, so the path takes one way round it. */
static bool is_right_of(const Path *path, DioVec2 vertex) {
    return dio_cross(path->move, dio_sub(vertex, path->from.at)) > 0;
}

static Crossing next_crossing(const DioLevel *level, const DioSector *sector, const Path *path,
                              Crossing last) {
    Crossing next = {.share = 1};
    for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector); wall++) {
        if (wall == last.wall || is_right_of(path, wall->a) || !is_right_of(path, wall->b)) continue;
        double share = share_at_zero(dio_wall_side(wall, path->from.at), dio_wall_side(wall, path->to));
        if (share >= last.share - ROUNDING && share < next.share) next = (Crossing){share, wall, NULL};
    }
    for (int up = -1; up <= 1; up += 2) {
        const DioFlat *flat = up > 0 ? &sector->ceiling : &sector->floor;
        double share = share_at_zero(up * (dio_flat_height(flat, path->from.at) - path->from.z),
                                     up * (dio_flat_height(flat, path->to) - path->to_z));
        if (share < next.share) next = (Crossing){share, NULL, flat};
    }
    next.share = dio_max(next.share, last.share);
    return next;
}

/* The sector beyond a crossing, or DIO_NONE if it is shut. */
static int32_t pass(const DioLevel *level, Crossing crossing, DioSpot spot) {
    if (crossing.flat)
        return crossing.flat->beyond ? dio_flat_beyond(level, crossing.flat, spot.at) : DIO_NONE;
    const DioBand *band = crossing.wall->bands;
    while (spot.z > band->top) band++;
    DioRange open = dio_band_passage(level, crossing.wall, band, spot.at);
    bool passes = open.low < open.high && spot.z >= open.low - ROUNDING && spot.z <= open.high + ROUNDING;
    return passes ? band->next : DIO_NONE;
}

DioSpot dio_trace(const DioLevel *level, DioSpot from, DioVec2 to, double to_z) {
    Path path = {.from = dio_spot_settle(level, from), .to = to, .to_z = to_z};
    path.move = dio_sub(to, path.from.at);
    int32_t sector = from.sector;
    Crossing last = {0};
    /* A straight path crosses each wall and flat at most once. */
    for (int32_t budget = level->wall_count + level->sector_count; budget >= 0; budget--) {
        Crossing next = next_crossing(level, &level->sectors[sector], &path, last);
        bool arrived = !next.wall && !next.flat;
        int32_t beyond = arrived ? DIO_NONE : pass(level, next, spot_on(&path, sector, next.share));
        if (beyond != DIO_NONE) {
            sector = beyond;
            last = next;
            continue;
        }
        double margin = STOP_SHORT / hypot(dio_length(path.move), to_z - path.from.z);
        DioSpot end =
            arrived ? (DioSpot){sector, to, to_z}
                    : spot_on(&path, sector, dio_max(next.share - margin, (last.share + next.share) / 2));
        /* A portal may lead nowhere, or an imported sector may leak: then there is no move. */
        return dio_spot_is_inside(level, end) ? end : from;
    }
    return from;
}
