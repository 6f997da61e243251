/* Particles have no state: each one's place is a formula of the time and its number. So an emitter that is
 * out of sight costs nothing, and one that loops is in full flow from the start. */
#include "kinds/terrain/play/state.h"

enum { MOST_PER_EMITTER = 4000, MOST_PER_FRAME = 60000 };
static const double LONGEST_LIFE = 3600, FURTHEST_IN_SIZES = 1500;

typedef struct Preset {
    float color[4];
    bool adds;
    double speed, radius;
    double rate, life, size; /* factors on the element's own */
    /* The rest is how it looks. It leaves along `rise` times up, plus `spread` times any direction. */
    double rise, spread;
    double drag, gravity, sway;
    double last_size, fade_in, fade_out; /* a factor, and two shares of its life */
    double cooling;                      /* the share of green and blue that it loses */
} Preset;

static const Preset presets[] = {
    [DIO_PRESET_FIRE] =
        {{1, 0.4F, 0.1F, 1}, true, 2, 0.12, 1, 1, 1, 1, 0.22, 2.2, 0, 0.04, 0.45, 0.05, 0.7, 0.75},
    [DIO_PRESET_SMOKE] =
        {{0.5F, 0.5F, 0.5F, 0.6F}, true, 2.1, 0.14, 1, 1, 1, 1, 0.25, 0.6, 0, 0.15, 3, 0.15, 0.8, 0},
    [DIO_PRESET_EXPLOSION] = {{1, 1, 0.3F, 1}, true, 8, 0.16, 1, 1, 1, 0, 1, 2.5, 1, 0, 0.5, 0, 0.8, 0.85},
    [DIO_PRESET_SPARKS] =
        {{0.82F, 0.9F, 1, 0.75F}, true, 1.25, 0.055, 0.4, 0.22, 0.32, 0.5, 1, 0, 3, 0, 0.6, 0, 0.5, 0},
    [DIO_PRESET_RAIN] = {{0.6F, 0.8F, 1, 0.7F}, false, 15, 3, 4, 1, 0.4, -1, 0.03, 0, 0, 0, 1, 0.05, 0.1, 0},
    [DIO_PRESET_SNOW] = {{1, 1, 1, 0.9F}, false, 0.5, 4, 0.6, 3, 1.5, -1, 0.3, 0, 0, 0.2, 1, 0.1, 0.2, 0},
    [DIO_PRESET_CUSTOM] = {{1, 1, 1, 1}, false, 3, 0.15, 1, 1, 1, 0, 1, 0, 0, 0, 1, 0, 0.5, 0},
};

typedef struct Flow {
    const Preset *preset;
    double rate, life, size;
} Flow;

static Flow flow_of(const DioEmitter *emitter) {
    const Preset *preset = &presets[emitter->preset];
    Flow flow = {preset, emitter->rate * preset->rate, emitter->lifetime * preset->life,
                 emitter->size * preset->size};
    if (emitter->preset == DIO_PRESET_SPARKS)
        flow =
            (Flow){preset, dio_max(flow.rate, 1), dio_clamp(flow.life, 0.12, 0.5), dio_max(flow.size, 0.035)};
    if (emitter->preset == DIO_PRESET_RAIN) flow.life = 0.6;
    flow.life = dio_clamp(flow.life, 1e-3, LONGEST_LIFE);
    flow.rate = dio_clamp(flow.rate, 0, MOST_PER_EMITTER / flow.life);
    flow.size = dio_clamp(flow.size, 0, 1e6);
    return flow;
}

bool dio_particles_start(DioTerrainPlay *play) {
    for (DioObject *object = play->objects; object < play->objects + play->object_count; object++) {
        const DioEmitter *emitter = object->element->emitter;
        if (!emitter || !emitter->playing) continue;
        if (!DIO_APPEND(play->emitters, object)) return false;
        if (!object->element->moves) continue;
        object->trail = DIO_NEW(&play->world->arena, DioTrail, 1);
        if (!object->trail) return false;
        object->trail->interval =
            (uint64_t)(flow_of(emitter).life / DIO_TERRAIN_STEP / (DIO_TRAIL_LENGTH - 3)) + 1;
        for (size_t i = 0; i < DIO_TRAIL_LENGTH; i++) object->trail->places[i] = object->place.origin;
    }
    return true;
}

void dio_particles_step(DioTerrainPlay *play) {
    for (size_t i = 0; i < play->emitters.count; i++) {
        const DioObject *object = play->emitters.items[i];
        DioTrail *trail = object->trail;
        if (trail && play->tick % trail->interval == 0)
            trail->places[play->tick / trail->interval % DIO_TRAIL_LENGTH] = object->place.origin;
    }
}

static DioVec3 place_before(const DioObject *object, double seconds_ago) {
    const DioTrail *trail = object->trail;
    if (!trail) return object->place.origin;
    uint64_t tick = object->play->tick;
    double steps = seconds_ago / DIO_TERRAIN_STEP;
    double since_noted = (double)(tick % trail->interval);
    uint64_t latest = tick / trail->interval + DIO_TRAIL_LENGTH;
    if (steps < since_noted)
        return dio_mix3(object->place.origin, trail->places[latest % DIO_TRAIL_LENGTH], steps / since_noted);
    double back = dio_min((steps - since_noted) / (double)trail->interval, DIO_TRAIL_LENGTH - 2);
    uint64_t newer = latest - (uint64_t)back;
    return dio_mix3(trail->places[newer % DIO_TRAIL_LENGTH], trail->places[(newer - 1) % DIO_TRAIL_LENGTH],
                    back - floor(back));
}

static DioVec3 any_direction(DioRandom *random) {
    double height = dio_random_between(random, -1, 1);
    DioVec2 round =
        dio_scale(dio_heading(dio_random_between(random, 0, 2 * DIO_PI)), sqrt(1 - height * height));
    return (DioVec3){round.x, height, round.y};
}

static DioVec3 path_at(const Preset *preset, DioRandom *random, double age) {
    DioVec3 outward = any_direction(random);
    DioVec3 start = dio_scale3(outward, preset->radius * cbrt(dio_random_between(random, 0, 1)));
    DioVec3 way =
        dio_unit3(dio_along3(dio_scale3(any_direction(random), preset->spread), DIO_UP, preset->rise));
    double drag = preset->drag * dio_random_between(random, 0.7, 1.5);
    DioVec3 at = dio_along3(start, way, preset->speed * (drag > 0 ? (1 - exp(-drag * age)) / drag : age));
    DioVec2 sway = dio_scale(dio_heading(2 * age + 9 * outward.x), preset->sway * dio_min(age, 1));
    return dio_add3(at, (DioVec3){sway.x, -preset->gravity * age * age / 2, sway.y});
}

static DioParticle particle_of(const DioObject *object, const Flow *flow, int64_t number, double age,
                               double lag) {
    const Preset *preset = flow->preset;
    DioRandom seed = {object->play->scene->seed ^ (uint64_t)dio_object_index(object) << 40 ^
                      (uint64_t)number};
    DioRandom random = {dio_random_bits(&seed)};
    DioVec3 at = dio_add3(place_before(object, age + lag * DIO_TERRAIN_STEP), path_at(preset, &random, age));
    double spent = age / flow->life;
    double shown = dio_min(spent / preset->fade_in, 1) * dio_min((1 - spent) / preset->fade_out, 1);
    float warmth = (float)(1 - preset->cooling * spent);
    return (DioParticle){{(float)at.x, (float)at.y, (float)at.z},
                         (float)(flow->size * (1 + (preset->last_size - 1) * spent)),
                         {preset->color[0], preset->color[1] * warmth, preset->color[2] * warmth * warmth,
                          preset->color[3] * (float)shown},
                         preset->adds};
}

static bool is_in_sight(const DioObject *object, const Flow *flow, const DioLens *lens) {
    if (lens->map_span > 0) return false;
    DioVec3 offset = dio_sub3(object->place.origin, lens->eye);
    double reach = flow->preset->radius + flow->preset->speed * flow->life + 3 * flow->size +
                   dio_length3(dio_sub3(place_before(object, flow->life), object->place.origin));
    return dio_length3(offset) - reach < FURTHEST_IN_SIZES * flow->size &&
           dio_dot3(offset, dio_gaze(lens->yaw, lens->pitch)) > -reach;
}

/* Particle n is born at n / rate. One that does not loop emits for one lifetime; a burst does so at once. */
static bool show_emitter(const DioObject *object, double time, double lag, DioVista *vista) {
    const DioEmitter *emitter = object->element->emitter;
    Flow flow = flow_of(emitter);
    if (object->removed || !is_in_sight(object, &flow, &vista->lens)) return true;
    double first = floor((time - flow.life) * flow.rate) + 1;
    double last = floor(time * flow.rate);
    if (emitter->is_burst) {
        first = 0;
        last = time < flow.life ? floor(dio_clamp(emitter->count, 0, MOST_PER_EMITTER)) - 1 : -1;
    } else if (!emitter->looping) {
        first = dio_max(first, 0);
        last = dio_min(last, ceil(flow.life * flow.rate) - 1);
    }
    for (int64_t n = (int64_t)first; n <= (int64_t)last && vista->particles.count < MOST_PER_FRAME; n++) {
        double age = emitter->is_burst ? time : dio_clamp(time - (double)n / flow.rate, 0, flow.life);
        if (!DIO_APPEND(vista->particles, particle_of(object, &flow, n, age, lag))) return false;
    }
    return true;
}

bool dio_particles_show(const DioTerrainPlay *play, double lag, DioVista *vista) {
    double time = dio_max(dio_world_time(play->world) - lag * DIO_TERRAIN_STEP, 0);
    for (size_t i = 0; i < play->emitters.count; i++)
        if (!show_emitter(play->emitters.items[i], time, lag, vista)) return false;
    return true;
}
