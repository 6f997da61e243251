#include "kinds/grammar/play/folk.h"

#include "animation/entities.h"
#include "kinds/grammar/build/define.h"
#include "kinds/grammar/play/stroll.h"
#include "world/breed_place.h"
#include "world/story.h"

#include <stdlib.h>

/* Metres. */
static const DioBounds LEAST_SPOT = {{-0.5, 0, -0.5}, {0.5, DIO_HERO_HEIGHT, 0.5}};
static const double LONGEST_GLIDE = 2; /* a longer move is drawn as a cut */
static const char NO_MEMORY[] = "there is not enough memory";

static DioBounds scaled(DioBounds bounds, double factor) {
    return (DioBounds){dio_scale3(bounds.min, factor), dio_scale3(bounds.max, factor)};
}

static void publish(DioWorld *world, int32_t index) {
    DioVec3 at = dio_folk_of(world)->entities.items[index].position;
    double *position = world->entities.items[index].position;
    position[0] = at.x;
    position[1] = at.y;
    position[2] = at.z;
}

static void disturb(const DioWorld *world, const DioTownEntity *entity) {
    if (dio_town_entity_is_solid(entity)) dio_stroll_disturb(world->state, dio_town_entity_bounds(entity));
}

/* It starts as one that is removed. */
static bool add_entity(DioWorld *world, int32_t *index) {
    DioFolk *folk = dio_folk_of(world);
    if (!DIO_RESERVE(folk->entities, folk->entities.count + 1) || !dio_world_add_entity(world, "", "", index))
        return false;
    folk->entities.items[folk->entities.count++] = (DioTownEntity){.removed = true};
    world->entities.items[*index].state = "removed";
    return true;
}

static void put(DioWorld *world, int32_t index, DioTownEntity entity, const char *name,
                const char *category) {
    entity.last_position = entity.position;
    dio_folk_of(world)->entities.items[index] = entity;
    world->entities.items[index] = (DioEntity){name, category, "", ""};
    publish(world, index);
}

/* When out of memory it changes nothing. */
static bool give_birth(DioWorld *world, int32_t index, DioTownEntity entity) {
    DioFolk *folk = dio_folk_of(world);
    const DioTownBreed *breed = entity.breed;
    const DioMachine *machine = breed->guise ? breed->guise->machine : NULL;
    entity.extent = scaled(breed->bounds, entity.scale);
    entity.animator = machine ? dio_animator_add(folk->animators, machine, (uint64_t)index) : 0;
    if ((machine && !entity.animator) ||
        !dio_story_born(world, index, (size_t)(breed - folk->breeds), NULL)) {
        if (entity.animator) dio_animator_remove(folk->animators, entity.animator);
        return false;
    }
    put(world, index, entity, breed->defined->name, breed->defined->name);
    if (machine) dio_animator_describe(folk->animators, entity.animator, &world->entities.items[index]);
    disturb(world, &entity);
    return true;
}

const char *dio_folk_spawn(DioWorld *world, size_t breed, DioVec3 position, int32_t *entity) {
    DioFolk *folk = dio_folk_of(world);
    if (!folk->vacant.count) {
        if (folk->spawned_count == DIO_MAX_SPAWNED)
            return "there are already 10,000 spawned entities, which is the limit";
        /* With room for all to be vacant, removing one needs no memory. */
        if (!DIO_RESERVE(folk->vacant, folk->spawned_count + 1) || !add_entity(world, entity))
            return NO_MEMORY;
        folk->vacant.items[folk->vacant.count++] = *entity;
        folk->spawned_count++;
    }
    *entity = folk->vacant.items[folk->vacant.count - 1];
    DioTownEntity born = {&folk->breeds[breed], position, .yaw = DIO_PI, .scale = 1, .spawned = true};
    if (!give_birth(world, *entity, born)) return NO_MEMORY;
    folk->vacant.count--;
    return NULL;
}

const char *dio_folk_remove(DioWorld *world, int32_t index) {
    DioFolk *folk = dio_folk_of(world);
    DioTownEntity *entity = &folk->entities.items[index];
    if (!dio_story_gone(world, index)) return NO_MEMORY;
    disturb(world, entity);
    if (entity->animator) dio_animator_remove(folk->animators, entity->animator);
    entity->animator = 0;
    entity->removed = true;
    world->entities.items[index].state = "removed";
    if (entity->spawned) folk->vacant.items[folk->vacant.count++] = index;
    return NULL;
}

void dio_folk_move(DioWorld *world, int32_t index, DioVec3 position) {
    DioTownEntity *entity = &dio_folk_of(world)->entities.items[index];
    disturb(world, entity);
    if (dio_length3(dio_sub3(position, entity->position)) > LONGEST_GLIDE * dio_town_metre(world->state))
        entity->last_position = position;
    entity->position = position;
    disturb(world, entity);
    publish(world, index);
}

static void step(DioWorld *world) {
    DioFolk *folk = dio_folk_of(world);
    if (folk->animators) dio_animators_update(folk->animators, world->step_seconds);
    for (size_t i = 0; i < folk->entities.count; i++) {
        DioTownEntity *entity = &folk->entities.items[i];
        entity->last_position = entity->position;
        if (entity->animator && folk->animators)
            dio_animator_describe(folk->animators, entity->animator, &world->entities.items[i]);
    }
    size_t cursor = 0;
    for (const DioAnimationEvent *event;
         folk->animators && (event = dio_animators_next_event(folk->animators, &cursor));)
        if (event->type == DIO_ANIMATION_FRAME) dio_world_emit(world, (int32_t)event->entity, event->name);
}

void dio_folk_show(const DioWorld *world, double lag, DioDrawList *list) {
    const DioFolk *folk = dio_folk_of(world);
    for (size_t i = 0; i < folk->entities.count; i++) {
        const DioTownEntity *entity = &folk->entities.items[i];
        if (entity->removed || !entity->breed || !entity->breed->guise) continue;
        /* A guise's front is towards +Z, and a yaw of 0 towards -Z. */
        DioAffine place = dio_affine_of((DioTransform){dio_mix3(entity->position, entity->last_position, lag),
                                                       dio_quat_about(DIO_UP, entity->yaw + DIO_PI),
                                                       {entity->scale, entity->scale, entity->scale}});
        list->failed |= !dio_guise_show(&list->vista, *entity->breed->guise, &place, folk->animators,
                                        entity->animator, lag * world->step_seconds);
    }
}

static const DioGuise *read_guise(DioGrammar *grammar, const DioBreed *breed, DioSpan span,
                                  DioReporter *script) {
    const char *path =
        dio_grammar_locate(grammar, "look", breed->look, (DioWhere){grammar->main}, &(DioReporter){0});
    if (!path && !grammar->arena.failed)
        dio_error(script, "missing-file", span, "cannot find the look \"%s\" beside %s", breed->look,
                  grammar->main->path);
    if (!path) return NULL;
    DioGuiseWish wish = dio_guise_wish_of(breed, path);
    wish.span = wish.clip_span = span;
    return dio_guise_read(&grammar->store, &wish, script);
}

static bool read_breeds(DioWorld *world, const DioLoad *load) {
    DioGrammar *grammar = ((DioTown *)world->state)->grammar;
    DioFolk *folk = dio_folk_of(world);
    DioArena scratch = {0};
    DioReporter script = dio_reporter_fork(load->reporter, load->path);
    bool is_animated = false;
    grammar->store.finder.watch = load->watch;
    for (size_t i = 0; i < load->breed_count; i++) {
        const DioBreed *breed = &load->breeds[i];
        DioSpan span = dio_breed_place(breed, &scratch, &script);
        const DioGuise *guise = breed->look ? read_guise(grammar, breed, span, &script) : NULL;
        folk->breeds[i] = (DioTownBreed){breed, guise, dio_breed_bounds(breed, guise)};
        folk->has_solids |= breed->solid;
        is_animated |= guise && guise->machine;
    }
    grammar->store.finder.watch = NULL;
    dio_arena_release(&scratch);
    return dio_reporter_join(load->reporter, &script) && !grammar->arena.failed &&
           (!is_animated || (folk->animators = dio_animators_create()));
}

/* What a symbol's markers become. */
typedef struct Calling {
    const DioTownBreed *breed;
    bool has_spot;
} Calling;

static bool is_marker(const DioSymbol *symbol) {
    return !symbol->shape_count && !symbol->rules.count;
}

static bool find_callings(const DioTown *town, const DioLoad *load, Calling *callings) {
    const DioGrammar *grammar = town->grammar;
    for (size_t i = 0; i < load->breed_count; i++) {
        int32_t index = dio_names_find(&grammar->symbol_of_name, load->breeds[i].name);
        const DioSymbol *symbol = index == DIO_NONE ? NULL : &grammar->symbols.items[index];
        if (!symbol) continue;
        if (symbol->leads_to) {
            dio_grammar_error(load->reporter, "bad-door", symbol->where,
                              "\"%s\" is a door, so the script cannot also define it", symbol->name);
        } else if (!is_marker(symbol)) {
            dio_grammar_warning(load->reporter, "no-effect", symbol->where,
                                "\"%s\" has shapes or rules, so it is not the one that the script defines",
                                symbol->name);
        }
        callings[index].breed = &town->folk->breeds[i];
    }
    for (const DioSymbol *symbol = grammar->symbols.items;
         symbol < grammar->symbols.items + grammar->symbols.count; symbol++) {
        if (!symbol->leads_to || is_marker(symbol)) continue;
        dio_grammar_error(load->reporter, "bad-door", symbol->leads_where,
                          "a door is a marker, and \"%s\" has shapes or rules", symbol->name);
        dio_set_fix(load->reporter,
                    "give the door a node of its own, and grow the two together with \"and\"");
    }
    return load->reporter->error_count == 0;
}

static bool add_waypoint(DioWorld *world, int32_t index, const DioSymbol *symbol, const DioAffine *frame) {
    DioAffine axes = {frame->x, frame->y, frame->z};
    DioBounds box = dio_bounds_through((DioBounds){{-0.5, 0, -0.5}, {0.5, 1, 0.5}}, &axes);
    DioTownEntity entity = {.position = frame->origin,
                            .extent = dio_bounds_union(box, scaled(LEAST_SPOT, dio_town_metre(world->state))),
                            .yaw = dio_yaw_along(frame->x)};
    put(world, index, entity, symbol->name, symbol->leads_to ? "door" : "spot");
    const DioGrammarFile *file = symbol->leads_where.file;
    return dio_story_add_waypoint(
        world, (DioWaypoint){index, dio_degrees(entity.yaw), symbol->leads_to, symbol->by_use,
                             symbol->leads_to ? symbol->leads_where.span : DIO_NO_SPAN,
                             .file = file && file->includer ? file->path : NULL});
}

/* There may be millions, so of those that are only spots the first of each name stands for the rest. */
static bool wake_markers(DioWorld *world, Calling *callings, DioReporter *reporter) {
    const DioTown *town = world->state;
    const DioCity *city = town->city;
    size_t live = 0;
    for (const DioGrown *marker = city->markers.items; marker < city->markers.items + city->markers.count;
         marker++) {
        int32_t number = city->uses.items[marker->use].symbol;
        const DioSymbol *symbol = &town->grammar->symbols.items[number];
        Calling *calling = &callings[number];
        bool all_count = calling->breed || symbol->leads_to;
        if (!all_count && calling->has_spot) continue;
        calling->has_spot = true;
        if (all_count && ++live > DIO_MAX_LIVE_MARKERS) {
            dio_grammar_error(reporter, "limit", symbol->where,
                              "there are more doors and scripted markers than the limit, %d",
                              DIO_MAX_LIVE_MARKERS);
            dio_set_fix(reporter, "give \"%s\" a limit", symbol->name);
            return false;
        }
        DioAffine frame = dio_grown_frame(marker);
        DioTownEntity bred = {calling->breed, frame.origin, .yaw = dio_yaw_along(frame.x),
                              .scale = dio_length3(frame.y)};
        int32_t index = 0;
        if (!add_entity(world, &index) ||
            !(calling->breed ? give_birth(world, index, bred) : add_waypoint(world, index, symbol, &frame)))
            return false;
    }
    return true;
}

bool dio_folk_start(DioWorld *world, const DioLoad *load) {
    DioTown *town = world->state;
    DioFolk *folk = town->folk = DIO_NEW(&world->arena, DioFolk, 1);
    Calling *callings = DIO_NEW(&world->arena, Calling, town->grammar->symbols.count);
    if (!folk || !callings) return false;
    folk->breeds = DIO_NEW(&world->arena, DioTownBreed, load->breed_count);
    return folk->breeds && (world->player == DIO_NONE || DIO_APPEND(folk->entities, (DioTownEntity){0})) &&
           read_breeds(world, load) && find_callings(town, load, callings) &&
           wake_markers(world, callings, load->reporter) &&
           dio_world_add_system(world, DIO_PRIORITY_ANIMATION, step);
}

void dio_folk_release(DioFolk *folk) {
    if (!folk) return;
    free(folk->entities.items);
    free(folk->vacant.items);
    dio_animators_destroy(folk->animators);
}
