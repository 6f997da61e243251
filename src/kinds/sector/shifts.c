/* Floors and ceilings that a script moves. One that would crush the player waits. */
#include "kinds/sector/state.h"

/* At more than this the player could not ride it. */
static const double SAFE_SPEED = 20;

static DioFlat *flat_of(DioLevel *level, int32_t sector, bool ceiling) {
    return ceiling ? &level->sectors[sector].ceiling : &level->sectors[sector].floor;
}

/* The least that the ceiling's `z` may be over the floor's, which slopes make other than 0. */
static double least_gap(const DioLevel *level, const DioSector *sector) {
    double headroom = HUGE_VAL;
    for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector); wall++)
        headroom = dio_min(headroom, dio_flat_height(&sector->ceiling, wall->a) -
                                         dio_flat_height(&sector->floor, wall->a));
    double gap = sector->ceiling.z - sector->floor.z;
    return sector->floor.sloped || sector->ceiling.sloped ? dio_max(gap - dio_max(headroom, 0), 0) : 0;
}

static DioShift *find_shift(DioSectorState *state, int32_t sector, bool ceiling) {
    for (size_t i = 0; i < state->shifts.count; i++)
        if (state->shifts.items[i].sector == sector && state->shifts.items[i].ceiling == ceiling)
            return &state->shifts.items[i];
    return NULL;
}

/* Where a flat is going to be: at the end of its shift, or anywhere that its door or lift takes it. */
static DioRange prospect_of(DioSectorState *state, int32_t index, bool ceiling) {
    const DioSector *sector = &state->level.sectors[index];
    const DioFlat *flat = flat_of(&state->level, index, ceiling);
    if (sector->mover != DIO_NONE && state->level.movers[sector->mover].door == ceiling)
        return dio_flat_travel(&state->level, sector, flat);
    const DioShift *shift = find_shift(state, index, ceiling);
    return shift ? (DioRange){shift->goal, shift->goal} : (DioRange){flat->z, flat->z};
}

const char *dio_shift_start(DioWorld *world, DioShift shift) {
    DioSectorState *state = world->state;
    DioLevel *level = &state->level;
    const DioSector *sector = &level->sectors[shift.sector];
    const DioFlat *flat = flat_of(level, shift.sector, shift.ceiling);
    if (!(shift.speed > 0)) return "the speed must be above 0";
    if (flat->beyond) return "it opens into another storey, and a flat portal cannot move";
    if (shift.ceiling && flat->material.sky) return "the sky cannot move";
    if (sector->mover != DIO_NONE && level->movers[sector->mover].door == shift.ceiling)
        return shift.ceiling ? "that ceiling is a door, which open and close move"
                             : "that floor is a lift, which open and close move";
    shift.gap = least_gap(level, sector);
    DioRange other = prospect_of(state, shift.sector, !shift.ceiling);
    if (shift.ceiling && shift.goal < other.high + shift.gap - 1e-9) return "it would go through the floor";
    if (!shift.ceiling && shift.goal > other.low - shift.gap + 1e-9) return "it would go through the ceiling";
    DioShift *earlier = find_shift(state, shift.sector, shift.ceiling);
    if (!dio_links_prepare(&state->cast.links, level) || (!earlier && !DIO_APPEND(state->shifts, shift)))
        return DIO_NO_MEMORY;
    if (earlier) *earlier = shift;
    return NULL;
}

static bool advance(DioSectorState *state, const DioShift *shift, double speed) {
    const DioSector *sector = &state->level.sectors[shift->sector];
    DioFlat *flat = flat_of(&state->level, shift->sector, shift->ceiling);
    double stride = speed * DIO_STEP_SECONDS;
    double z = dio_clamp(shift->goal, flat->z - stride, flat->z + stride);
    /* It waits for the other flat, if that is still on its way. */
    double limit = shift->ceiling ? sector->floor.z + shift->gap : sector->ceiling.z - shift->gap;
    if (shift->ceiling ? z < limit - 1e-9 : z > limit + 1e-9) z = limit;
    return dio_flat_try_move(state, shift->sector, flat, z);
}

static void step_shifts(DioWorld *world) {
    DioSectorState *state = world->state;
    size_t kept = 0;
    for (size_t i = 0; i < state->shifts.count; i++) {
        DioShift shift = state->shifts.items[i];
        if (!advance(state, &shift, shift.speed) && shift.speed > SAFE_SPEED)
            advance(state, &shift, SAFE_SPEED);
        if (!shift.ceiling) dio_cast_ride(world, shift.sector);
        if (flat_of(&state->level, shift.sector, shift.ceiling)->z != shift.goal)
            state->shifts.items[kept++] = shift;
    }
    state->shifts.count = kept;
}

bool dio_shifts_install(DioWorld *world) {
    return dio_world_add_system(world, DIO_PRIORITY_PHYSICS, step_shifts);
}
