/* Doors and lifts. One that would crush the player turns back, or waits if a script has sent it. */
#include "kinds/sector/state.h"

static const char *phase_name(const DioMover *mover, DioMoverPhase phase) {
    static const char *const door[] = {"closed", "opening", "open", "closing"};
    static const char *const lift[] = {"resting", "leaving", "waiting", "returning"};
    return mover->door ? door[phase] : lift[phase];
}

static DioFlat *moving_flat(DioLevel *level, const DioMover *mover) {
    DioSector *sector = &level->sectors[mover->sector];
    return mover->door ? &sector->ceiling : &sector->floor;
}

static void publish(DioWorld *world, int32_t index) {
    DioSectorState *state = world->state;
    DioLevel *level = &state->level;
    const DioMover *mover = &level->movers[index];
    const DioSector *sector = &level->sectors[mover->sector];
    world->entities.items[state->movers[index].entity].state = phase_name(mover, state->movers[index].phase);
    dio_sector_place_entity(
        world, state->movers[index].entity,
        (DioSpot){mover->sector, dio_box_centre(sector->box), moving_flat(level, mover)->z});
    if (!mover->door) dio_cast_ride(world, mover->sector);
}

static void enter_phase(DioWorld *world, int32_t index, DioMoverPhase phase) {
    DioSectorState *state = world->state;
    state->movers[index].phase = phase;
    state->movers[index].waited = 0;
    dio_world_emit(world, state->movers[index].entity, phase_name(&state->level.movers[index], phase));
    publish(world, index);
}

static void turn_round(DioWorld *world, int32_t index) {
    DioMoverPhase phase = ((DioSectorState *)world->state)->movers[index].phase;
    enter_phase(world, index,
                phase == DIO_MOVER_RESTING || phase == DIO_MOVER_RETURNING ? DIO_MOVER_LEAVING
                                                                           : DIO_MOVER_RETURNING);
}

/* Turns a mover round for the player, unless it is locked. */
static void obey_player(DioWorld *world, int32_t index) {
    DioMoverState *now = &((DioSectorState *)world->state)->movers[index];
    if (now->locked) {
        dio_world_emit(world, now->entity, "locked");
        return;
    }
    now->order = DIO_ORDER_NONE;
    turn_round(world, index);
}

static bool are_partners(const DioLevel *level, int32_t a, int32_t b) {
    return a == b || (level->movers[a].tag && level->movers[a].tag == level->movers[b].tag);
}

/* It sets off in the next step, so that its event is one of that step's. */
void dio_movers_send(DioWorld *world, int32_t index, bool to_far_end) {
    DioSectorState *state = world->state;
    for (int32_t i = 0; i < state->level.mover_count; i++)
        if (are_partners(&state->level, index, i))
            state->movers[i].order = to_far_end ? DIO_ORDER_OPEN : DIO_ORDER_CLOSE;
}

void dio_movers_lock(DioWorld *world, int32_t index, bool locked) {
    DioSectorState *state = world->state;
    for (int32_t i = 0; i < state->level.mover_count; i++)
        if (are_partners(&state->level, index, i)) state->movers[i].locked = locked;
}

/* Starts each mover of a tag. A switch also sends back those that wait for ever. */
static void call_tag(DioWorld *world, int32_t tag, bool by_switch) {
    const DioSectorState *state = world->state;
    for (int32_t i = 0; i < state->level.mover_count; i++) {
        const DioMover *mover = &state->level.movers[i];
        DioMoverPhase phase = state->movers[i].phase;
        bool idle = phase == DIO_MOVER_RESTING || (phase == DIO_MOVER_RETURNING && mover->door) ||
                    (phase == DIO_MOVER_WAITING && by_switch && mover->wait == 0);
        if (mover->tag == tag && idle) obey_player(world, i);
    }
}

/* Turns a mover round, with those of its tag that are doing the same. */
static void use_mover(DioWorld *world, int32_t index) {
    const DioSectorState *state = world->state;
    DioMoverPhase phase = state->movers[index].phase;
    for (int32_t i = 0; i < state->level.mover_count; i++)
        if (are_partners(&state->level, index, i) && state->movers[i].phase == phase) obey_player(world, i);
}

static const DioBand *band_at(const DioWall *wall, double z) {
    const DioBand *band = wall->bands;
    while (z > band->top) band++;
    return band;
}

static void spring_tripwires(DioWorld *world, DioSpot from, DioSpot to) {
    const DioLevel *level = &((const DioSectorState *)world->state)->level;
    DioVec2 move = dio_sub(to.at, from.at);
    DioFlood rooms = {0};
    dio_flood_add(&rooms, from.sector);
    for (int32_t i = 0; i < rooms.count; i++) {
        const DioSector *sector = &level->sectors[rooms.items[i]];
        for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector);
             wall++) {
            if (dio_wall_side(wall, from.at) < 0 || dio_wall_side(wall, to.at) >= 0 ||
                dio_cross(move, dio_sub(wall->a, from.at)) > 0 ||
                dio_cross(move, dio_sub(wall->b, from.at)) <= 0)
                continue;
            const DioBand *band = band_at(wall, to.z);
            if (band->next != DIO_NONE) dio_flood_add(&rooms, band->next);
            if (band->tripwire_tag) call_tag(world, band->tripwire_tag, false);
        }
    }
}

typedef struct Surroundings {
    DioFlood in_reach;  /* movers, in any direction */
    int32_t to_use;     /* the nearest one ahead, or else the one stood in */
    int32_t switch_tag; /* of a switch, if that is nearer */
    double distance;
} Surroundings;

static void notice_mover(Surroundings *around, int32_t mover, double distance, bool ahead) {
    if (mover == DIO_NONE) return;
    dio_flood_add(&around->in_reach, mover);
    if (ahead && distance < around->distance) {
        around->to_use = mover;
        around->switch_tag = 0;
        around->distance = distance;
    }
}

/* A lift can be called from any height, but a door must be in front of the body. */
static bool is_on_this_storey(const DioLevel *level, const DioSector *sector, const DioBody *body) {
    return sector->mover == DIO_NONE || !level->movers[sector->mover].door ||
           (sector->floor.z <= body->eye.z && level->movers[sector->mover].target >= dio_body_feet(body));
}

static void look_around(const DioLevel *level, const DioPlayer *player, Surroundings *around) {
    DioSpot eye = player->body.eye;
    double reach = level->body.reach;
    *around = (Surroundings){.to_use = DIO_NONE, .distance = HUGE_VAL};
    notice_mover(around, level->sectors[eye.sector].mover, reach, true);
    DioFlood rooms = {0};
    dio_flood_add(&rooms, eye.sector);
    for (int32_t i = 0; i < rooms.count; i++) {
        const DioSector *sector = &level->sectors[rooms.items[i]];
        for (const DioWall *wall = dio_walls_begin(level, sector); wall < dio_walls_end(level, sector);
             wall++) {
            double side = dio_wall_side(wall, eye.at);
            if (side < 0 || side > reach || dio_wall_distance(wall, eye.at) > reach) continue;
            const DioBand *band = band_at(wall, eye.z);
            DioVec2 nearest = dio_wall_nearest(wall, eye.at);
            bool ahead = dio_cross(wall->direction, dio_heading(player->yaw)) < 0;
            if (band->switch_tag && ahead && dio_wall_distance(wall, eye.at) < around->distance) {
                around->switch_tag = band->switch_tag;
                around->distance = dio_wall_distance(wall, eye.at);
            }
            if (band->next == DIO_NONE) continue;
            if (is_on_this_storey(level, &level->sectors[band->next], &player->body))
                notice_mover(around, level->sectors[band->next].mover, dio_wall_distance(wall, eye.at),
                             ahead);
            DioRange open = dio_band_opening(level, wall, band, nearest);
            if (open.low < open.high && open.low < eye.z + reach && open.high > eye.z - reach)
                dio_flood_add(&rooms, band->next);
        }
    }
}

static bool is_touched(const DioSectorState *state, const Surroundings *around, int32_t index) {
    const DioMover *mover = &state->level.movers[index];
    if (mover->trigger != DIO_TRIGGER_TOUCH) return false;
    if (!mover->door) return state->player.grounded && state->player.body.eye.sector == mover->sector;
    for (int32_t i = 0; i < around->in_reach.count; i++)
        if (around->in_reach.items[i] == index) return true;
    return false;
}

bool dio_flat_try_move(DioSectorState *state, int32_t sector, DioFlat *flat, double z) {
    DioLevel *level = &state->level;
    const DioBody *body = &state->player.body;
    double old_z = flat->z;
    if (!dio_boxes_touch(level->sectors[sector].box, dio_box_around(body->eye.at, level->body.radius))) {
        flat->z = z;
        return true;
    }
    DioClearance before = dio_body_clearance(level, body);
    flat->z = z;
    DioClearance after = dio_body_clearance(level, body);
    /* The body could duck, but a door or a lift does not make it. */
    double needed = dio_min(body->stance + dio_body_crown(level), before.ceiling - before.floor);
    bool tighter = after.depth > before.depth + 1e-3 || after.ceiling - after.floor < needed - 1e-9;
    if (!tighter && dio_spot_is_inside(level, body->eye)) return true;
    flat->z = old_z;
    return false;
}

static void travel(DioWorld *world, int32_t index, bool leaving) {
    DioSectorState *state = world->state;
    const DioMover *mover = &state->level.movers[index];
    DioFlat *flat = moving_flat(&state->level, mover);
    double goal = leaving ? mover->target : flat->rest;
    double stride = mover->speed * DIO_STEP_SECONDS;
    if (!dio_flat_try_move(state, mover->sector, flat, dio_clamp(goal, flat->z - stride, flat->z + stride))) {
        if (state->movers[index].order == DIO_ORDER_NONE) turn_round(world, index);
    } else if (flat->z == goal) {
        enter_phase(world, index, leaving ? DIO_MOVER_WAITING : DIO_MOVER_RESTING);
    } else {
        publish(world, index);
    }
}

static void step_mover(DioWorld *world, int32_t index, bool touched) {
    DioSectorState *state = world->state;
    const DioMover *mover = &state->level.movers[index];
    DioMoverState *now = &state->movers[index];
    /* A door answers to anyone near it; a lift only to someone who steps on. */
    bool called = touched && !now->locked && (mover->door || !now->touched);
    if (touched && now->locked && !now->touched && now->phase == DIO_MOVER_RESTING)
        dio_world_emit(world, now->entity, "locked");
    now->touched = touched;
    now->waited = touched && !now->locked ? 0 : now->waited + DIO_STEP_SECONDS;
    bool waited = now->waited >= mover->wait - 1e-9;
    bool loops = mover->trigger == DIO_TRIGGER_LOOP;
    bool turns = false;
    switch (now->phase) {
    case DIO_MOVER_RESTING: turns = called || (loops && waited); break;
    case DIO_MOVER_LEAVING: break;
    case DIO_MOVER_WAITING: turns = (called && !mover->door) || (waited && (loops || mover->wait > 0)); break;
    case DIO_MOVER_RETURNING: turns = called && mover->door; break;
    }
    bool is_out = now->phase == DIO_MOVER_LEAVING || now->phase == DIO_MOVER_WAITING;
    /* An order to close is done with at rest, but for one that would set off again by itself. */
    if (now->order == DIO_ORDER_CLOSE && now->phase == DIO_MOVER_RESTING && !loops)
        now->order = DIO_ORDER_NONE;
    if (now->order != DIO_ORDER_NONE) turns = is_out != (now->order == DIO_ORDER_OPEN);
    if (turns) turn_round(world, index);
    if (now->phase == DIO_MOVER_LEAVING || now->phase == DIO_MOVER_RETURNING)
        travel(world, index, now->phase == DIO_MOVER_LEAVING);
}

static void step_movers(DioWorld *world) {
    DioSectorState *state = world->state;
    Surroundings around;
    look_around(&state->level, &state->player, &around);
    if (world->input.pressed[DIO_ACTION_USE] && around.switch_tag) {
        call_tag(world, around.switch_tag, true);
    } else if (world->input.pressed[DIO_ACTION_USE] && around.to_use != DIO_NONE) {
        use_mover(world, around.to_use);
    }
    spring_tripwires(world, state->player.came_from, state->player.body.eye);
    for (int32_t i = 0; i < state->level.mover_count; i++)
        step_mover(world, i, is_touched(state, &around, i));
}

void dio_movers_resume(DioWorld *world, const DioSectorState *before) {
    DioSectorState *state = world->state;
    DioLevel *level = &state->level;
    for (int32_t i = 0; i < level->mover_count; i++) {
        const DioMover *mover = &level->movers[i];
        int32_t namesake = dio_names_find(&before->level.sector_names, level->sectors[mover->sector].name);
        const DioSector *old = namesake == DIO_NONE ? NULL : &before->level.sectors[namesake];
        if (!old || old->mover == DIO_NONE || before->level.movers[old->mover].door != mover->door) continue;
        const DioFlat *old_flat = mover->door ? &old->ceiling : &old->floor;
        DioFlat *flat = moving_flat(level, mover);
        if (old_flat->rest != flat->rest || before->level.movers[old->mover].target != mover->target)
            continue;
        int32_t entity = state->movers[i].entity;
        state->movers[i] = before->movers[old->mover];
        state->movers[i].entity = entity;
        state->movers[i].locked = false; /* the script starts again, and may no longer lock it */
        flat->z = old_flat->z;
        publish(world, i);
    }
}

bool dio_movers_install(DioWorld *world) {
    DioSectorState *state = world->state;
    const DioLevel *level = &state->level;
    if (level->mover_count == 0) return true;
    state->movers = DIO_NEW(&world->arena, DioMoverState, level->mover_count);
    if (!state->movers) return false;
    for (int32_t i = 0; i < level->mover_count; i++) {
        const DioMover *mover = &level->movers[i];
        if (!dio_cast_add(world, level->sectors[mover->sector].name, mover->door ? "door" : "lift",
                          (DioCastMember){DIO_CAST_MOVER, i}, &state->movers[i].entity))
            return false;
        publish(world, i);
    }
    return dio_world_add_system(world, DIO_PRIORITY_PHYSICS, step_movers);
}
