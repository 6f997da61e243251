/* What a script or a door may do to a level. */
#include "kinds/sector/state.h"
#include "kinds/sector/things.h"
#include "kinds/sector/trace.h"

/* Keeps what is on one storey from touching what is on the next. */
static const double CLEAR_OF_FLATS = 0.01;
static const char OUTSIDE[] = "no sector is at that place", REMOVED[] = "it has been removed";

static DioSectorState *state_of(const DioWorld *world) {
    return world->state;
}

static DioCastMember member_of(const DioWorld *world, int32_t entity) {
    return state_of(world)->cast.members.items[entity];
}

static DioThing *thing_of(const DioWorld *world, int32_t entity) {
    DioCastMember member = member_of(world, entity);
    return member.type == DIO_CAST_THING ? &state_of(world)->level.things[member.index] : NULL;
}

static DioBounds prism(const DioLevel *level, DioBox plan, DioRange heights) {
    DioVec3 a = dio_spot_to_file(level, (DioSpot){0, plan.min, heights.low});
    DioVec3 b = dio_spot_to_file(level, (DioSpot){0, plan.max, heights.high});
    return (DioBounds){{dio_min(a.x, b.x), dio_min(a.y, b.y), dio_min(a.z, b.z)},
                       {dio_max(a.x, b.x), dio_max(a.y, b.y), dio_max(a.z, b.z)}};
}

static DioBounds spot_bounds(const DioLevel *level, const DioNamedSpot *spot) {
    double low = dio_named_spot_floor(level, spot).z + CLEAR_OF_FLATS;
    double high = dio_flat_height(&level->sectors[spot->sector].ceiling, spot->at) - CLEAR_OF_FLATS;
    return prism(level, dio_box_around(spot->at, spot->radius), (DioRange){low, dio_max(low, high)});
}

/* A door is its doorway, and a lift the top of its platform. */
static DioBounds mover_bounds(const DioLevel *level, const DioMover *mover) {
    const DioSector *sector = &level->sectors[mover->sector];
    double high = mover->door ? mover->target - CLEAR_OF_FLATS : sector->floor.z + CLEAR_OF_FLATS;
    return prism(level, sector->box, (DioRange){sector->floor.z + CLEAR_OF_FLATS, high});
}

static bool bounds(const DioWorld *world, int32_t entity, DioBounds *found) {
    const DioLevel *level = &state_of(world)->level;
    const DioBody *body = &state_of(world)->player.body;
    const DioThing *thing = thing_of(world, entity);
    DioCastMember member = member_of(world, entity);
    if (thing) {
        *found = prism(level, dio_box_around(thing->spot.at, thing->reach), dio_thing_heights(level, thing));
    } else if (member.type == DIO_CAST_SPOT) {
        *found = spot_bounds(level, &level->spots[member.index]);
    } else if (member.type == DIO_CAST_MOVER) {
        *found = mover_bounds(level, &level->movers[member.index]);
    } else {
        *found = prism(level, dio_box_around(body->eye.at, level->body.radius),
                       (DioRange){dio_body_feet(body), body->eye.z + dio_body_crown(level)});
    }
    return !thing || !thing->removed;
}

/* Gives a spot the sector that holds it, or else the nearest above or below it. */
static bool find_sector(const DioLevel *level, DioSpot *spot) {
    spot->sector = dio_level_locate(level, spot->at, spot->z);
    if (spot->sector == DIO_NONE) spot->sector = dio_level_nearest_storey(level, spot->at, spot->z);
    return spot->sector != DIO_NONE;
}

/* Sectors may share one space, so the one that a straight way leads to comes first. */
static bool find_sector_from(const DioLevel *level, DioSpot from, DioSpot *spot) {
    spot->sector = from.sector;
    if (dio_spot_is_inside(level, *spot)) return true;
    DioSpot end = dio_trace(level, from, spot->at, spot->z);
    spot->sector = end.sector;
    return (end.at.x == spot->at.x && end.at.y == spot->at.y && end.z == spot->z) || find_sector(level, spot);
}

static const char *spawn(DioWorld *world, size_t breed, DioVec3 position, int32_t *entity) {
    const DioLevel *level = &state_of(world)->level;
    DioSpot spot = dio_spot_from_file(level, position);
    return find_sector(level, &spot) ? dio_cast_spawn(world, breed, spot, entity) : OUTSIDE;
}

static const char *remove_thing(DioWorld *world, int32_t entity) {
    const DioThing *thing = thing_of(world, entity);
    if (!thing) return "only a thing can be removed from a sector level";
    return thing->removed ? REMOVED : dio_cast_remove(world, member_of(world, entity).index);
}

static const char *move_player(DioWorld *world, DioSpot eye) {
    DioSectorState *state = world->state;
    if (!find_sector_from(&state->level, state->player.body.eye, &eye)) return OUTSIDE;
    eye = dio_spot_settle(&state->level, eye);
    if (!dio_spot_is_inside(&state->level, eye)) return OUTSIDE;
    dio_player_place(world, eye, state->player.yaw, state->player.pitch);
    return NULL;
}

static const char *move(DioWorld *world, int32_t entity, DioVec3 position) {
    const DioLevel *level = &state_of(world)->level;
    const DioThing *thing = thing_of(world, entity);
    DioSpot spot = dio_spot_from_file(level, position);
    if (entity == world->player) return move_player(world, spot);
    if (!thing) return "only a thing or the player can be moved in a sector level";
    if (thing->removed) return REMOVED;
    if (!find_sector_from(level, dio_thing_spot(level, thing), &spot)) return OUTSIDE;
    return dio_cast_move(world, member_of(world, entity).index, spot);
}

static const char *turn(DioWorld *world, int32_t entity, double yaw) {
    DioSectorState *state = world->state;
    DioThing *thing = thing_of(world, entity);
    double heading = dio_yaw_from_file(&state->level, yaw);
    if (entity == world->player) {
        state->player.yaw = state->player.before.yaw = heading;
        return NULL;
    }
    if (!thing) return "only a thing or the player can be turned in a sector level";
    if (thing->removed) return REMOVED;
    thing->angle = thing->look->type == DIO_THING_FACE ? -heading : heading;
    return NULL;
}

static const char *push(DioWorld *world, int32_t entity, DioVec3 velocity) {
    enum { FASTEST = 100 };
    DioSectorState *state = world->state;
    if (entity != world->player)
        return "only the player can be pushed in a sector level; move a thing instead";
    DioSpot rate = dio_spot_from_file(&state->level, velocity);
    state->player.velocity = dio_scale(rate.at, FASTEST / dio_max(dio_length(rate.at), FASTEST));
    state->player.climb = dio_clamp(rate.z, -DIO_FASTEST_FALL, DIO_FASTEST_FALL);
    state->player.grounded &= rate.z <= 0;
    return NULL;
}

static const char *set(DioWorld *world, int32_t entity, const char *parameter, double value) {
    const DioThing *thing = thing_of(world, entity);
    if (!thing) return "it has no animator";
    return thing->removed ? REMOVED
                          : dio_thing_animator_set(world, member_of(world, entity).index, parameter, value);
}

static const char *open_mover(DioWorld *world, int32_t entity, bool open) {
    DioCastMember member = member_of(world, entity);
    if (member.type != DIO_CAST_MOVER) return "only a door or a lift can be opened or closed";
    dio_movers_send(world, member.index, open);
    return NULL;
}

static const char *lock(DioWorld *world, int32_t entity, bool locked) {
    DioCastMember member = member_of(world, entity);
    if (member.type != DIO_CAST_MOVER) return "only a door, a lift or an exit can be locked or unlocked";
    dio_movers_lock(world, member.index, locked);
    return NULL;
}

static const char *move_flat(DioWorld *world, const char *name, bool ceiling, double z, double speed) {
    const DioLevel *level = &state_of(world)->level;
    int32_t sector = dio_names_find(&level->sector_names, name);
    if (sector == DIO_NONE) return "there is no sector of that name";
    return dio_shift_start(
        world, (DioShift){sector, ceiling, z / level->file_axes[2], speed / fabs(level->file_axes[2])});
}

static bool ground(const DioWorld *world, DioVec3 near, DioVec3 *rest) {
    const DioLevel *level = &state_of(world)->level;
    DioSpot spot = dio_spot_from_file(level, near);
    if (!find_sector(level, &spot)) return false;
    const DioFlat *floor = &level->sectors[spot.sector].floor;
    for (int32_t storeys = level->sector_count; floor->beyond && storeys > 0; storeys--)
        floor = &level->sectors[dio_flat_beyond(level, floor, spot.at)].floor;
    *rest = (DioVec3){near.x, near.y, dio_flat_height(floor, spot.at) * level->file_axes[2]};
    return true;
}

static void arrive(DioWorld *world, int32_t entity, double yaw) {
    const DioLevel *level = &state_of(world)->level;
    DioSpot eye = dio_named_spot_floor(level, &level->spots[member_of(world, entity).index]);
    double headroom = dio_flat_height(&level->sectors[eye.sector].ceiling, eye.at) - eye.z;
    eye.z += dio_clamp(headroom - dio_body_crown(level), 0, level->body.eye_height);
    dio_player_place(world, dio_spot_settle(level, eye), dio_yaw_from_file(level, yaw), 0);
}

static double reach(const DioWorld *world) {
    const DioLevel *level = &state_of(world)->level;
    return dio_max(level->body.reach - level->body.radius, 0) * fabs(level->file_axes[0]);
}

const DioStagehand dio_sector_stagehand = {.bounds = bounds,
                                           .spawn = spawn,
                                           .remove = remove_thing,
                                           .move = move,
                                           .turn = turn,
                                           .push = push,
                                           .set = set,
                                           .open = open_mover,
                                           .lock = lock,
                                           .move_flat = move_flat,
                                           .ground = ground,
                                           .arrive = arrive,
                                           .reach = reach};
