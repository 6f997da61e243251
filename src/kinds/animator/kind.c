/* Animators and sprite sheets as a kind of world. */
#include "kinds/animator/kind.h"

#include "animation/reader.h"
#include "document/json.h"
#include "kinds/animator/preview.h"
#include "world/stagehand.h"

#include <string.h>

static const char EXTENSION[] = ".anim.json";
static const char *const state_events[] = {"enter", "exit",
                                           "finish"}; /* as they follow DIO_ANIMATION_ENTER */

static bool recognise(const char *path, const DioFile *file) {
    return dio_ends_with_ignoring_case(path, EXTENSION) ||
           (dio_ends_with_ignoring_case(path, ".json") &&
            dio_json_has_key(file, (const char *const[]){"frames", NULL}));
}

static void describe(DioWorld *world) {
    const DioPreview *preview = world->state;
    DioAnimatorStatus status = dio_preview_status(preview);
    world->entities.items[preview->entity].state = status.state;
    world->entities.items[preview->entity].frame = status.frame;
}

static void report(DioWorld *world, const DioAnimationEvent *event) {
    DioPreview *preview = world->state;
    const char *name = event->name;
    if (event->type != DIO_ANIMATION_FRAME) {
        size_t state = (size_t)dio_machine_find_state(preview->machine, event->state);
        name = preview->event_names[state * DIO_COUNT(state_events) + event->type - DIO_ANIMATION_ENTER];
    }
    dio_world_emit(world, preview->entity, name);
    if (event->type == DIO_ANIMATION_EXIT) return; /* the entry that follows says as much */
    preview->recent_count += preview->recent_count < DIO_RECENT_EVENTS;
    memmove(preview->recent + 1, preview->recent, (preview->recent_count - 1) * sizeof *preview->recent);
    preview->recent[0] = (DioRecentEvent){*event, world->step};
}

static void run(DioWorld *world) {
    DioPreview *preview = world->state;
    dio_preview_steer(preview, &world->input);
    bool nudged = world->input.pressed[DIO_ACTION_ENTER] && dio_preview_status(preview).paused;
    if (nudged) dio_animator_resume(preview->set, preview->animator);
    dio_animators_update(preview->set, world->step_seconds);
    if (nudged) dio_animator_pause(preview->set, preview->animator);
    size_t cursor = 0;
    for (const DioAnimationEvent *event; (event = dio_animators_next_event(preview->set, &cursor));)
        report(world, event);
    describe(world);
}

static const DioMachine *read_machine(DioWorld *world, const DioLoad *request) {
    DioArena text = {0};
    DioStore store = {.arena = &world->arena, .finder.watch = request->watch};
    DioReporter reporter = dio_reporter_fork(request->reporter, request->path);
    const DioMachine *machine = dio_file_load_text(&request->file, &text, &reporter)
                                    ? dio_machine_from_text(&(DioMachineReader){&store, &reporter})
                                    : NULL;
    dio_reporter_join(request->reporter, &reporter);
    dio_store_release(&store);
    dio_arena_release(&text);
    return machine;
}

static const DioMachine *without_transitions(DioArena *arena, const DioMachine *machine) {
    DioMachine *copy = DIO_NEW(arena, DioMachine, 1);
    DioMachineState *states = DIO_NEW(arena, DioMachineState, machine->state_count);
    if (!copy || !states) return NULL;
    for (uint32_t i = 0; i < machine->state_count; i++)
        states[i] = (DioMachineState){.speed = machine->states[i].speed,
                                      .clip = machine->states[i].clip,
                                      .name = machine->states[i].name};
    for (uint32_t i = 0; i < machine->state_count; i++) {
        if (!machine->states[i].blend) continue;
        DioBlend *blend = DIO_NEW(arena, DioBlend, 1);
        if (!blend) return NULL;
        *blend = *machine->states[i].blend;
        if (!(blend->copies = DIO_NEW(arena, DioMachineState, blend->count))) return NULL;
        states[i].blend = blend;
    }
    dio_states_prepare(states, machine->state_count);
    *copy = *machine;
    copy->states = states;
    copy->initial = states + (machine->initial - machine->states);
    return copy;
}

static const char **name_events(DioArena *arena, const DioMachine *machine) {
    size_t each = DIO_COUNT(state_events);
    const char **names = DIO_NEW(arena, const char *, machine->state_count *each);
    for (size_t i = 0; names && i < machine->state_count * each; i++)
        names[i] = dio_arena_print(arena, "%s:%s", state_events[i % each], machine->states[i / each].name);
    return names;
}

static const char *name_of(DioArena *arena, const char *path) {
    const char *stem = dio_path_stem(arena, path);
    return stem && dio_ends_with_ignoring_case(path, EXTENSION) ? dio_path_stem(arena, stem) : stem;
}

static bool start(DioPreview *preview, const DioLoad *request) {
    const DioLoadOptions *options = &request->options;
    const char *const unused[] = {options->base, options->game, options->assets};
    for (size_t i = 0; i < DIO_COUNT(unused); i++)
        if (unused[i])
            dio_warning(request->reporter, "no-effect", DIO_NO_SPAN,
                        "an animator has no base, game or folder of assets, so \"%s\" is ignored", unused[i]);
    preview->set = dio_animators_create();
    if (!preview->set || !(preview->animator = dio_animator_add(preview->set, preview->machine, 0)))
        return false;
    if (!options->level) return true;
    int32_t state = dio_name_index_require(preview->machine->state_names, options->level, "unknown-state",
                                           "state", DIO_NO_SPAN, request->reporter);
    return dio_animator_seek(preview->set, preview->animator, state, 0);
}

static bool load(DioWorld *world, const DioLoad *request) {
    DioArena *arena = &world->arena;
    const DioMachine *machine = read_machine(world, request);
    DioPreview *preview = world->state = machine ? DIO_NEW(arena, DioPreview, 1) : NULL;
    const char *name = name_of(arena, request->path);
    if (!preview || !name) return false;
    preview->machine = machine;
    preview->held = without_transitions(arena, machine);
    preview->event_names = name_events(arena, machine);
    preview->bounds = dio_machine_bounds(machine);
    if (machine->model) dio_stage_set_up(&preview->stage, machine->model);
    DioBox area = dio_box_grown(DIO_GRAPH_PANEL, -12);
    area.min.y += 16;
    dio_graph_lay_out(&preview->graph, machine, area, arena);
    world->name = name;
    world->help = "Up, Down  pick a row    Left, Right  change it (Shift: by 0.1)\n"
                  "Space  toggle or fire it    Click  a row, or a state to play it\n"
                  "Esc  pause    Enter  one step while paused    E  edit";
    if (arena->failed || !start(preview, request) ||
        !dio_world_add_entity(world, name, "animator", &preview->entity))
        return false;
    describe(world);
    return dio_world_add_system(world, DIO_PRIORITY_ANIMATION, run) &&
           DIO_APPEND(world->stats, (DioStat){"states", machine->state_count}) &&
           DIO_APPEND(world->stats, (DioStat){"clips", machine->clip_count});
}

static void release(DioWorld *world) {
    dio_animators_destroy(((DioPreview *)world->state)->set);
}

static void resume(DioWorld *world, const DioWorld *before) {
    DioPreview *preview = world->state;
    const DioPreview *old = before->state;
    preview->holding = old->holding;
    if (!dio_preview_restart(preview, old)) preview->holding = false;
    preview->picked = dio_min_int(old->picked, dio_preview_row_count(preview) - 1);
    describe(world);
}

static bool set_parameter(DioWorld *world, const char *name, double value) {
    const DioPreview *preview = world->state;
    int32_t index = dio_machine_find_parameter(preview->machine, name);
    if (index == DIO_NONE || isnan(value)) return index != DIO_NONE;
    bool is_number = preview->machine->parameters[index].type == DIO_PARAMETER_NUMBER;
    return dio_animator_set(preview->set, preview->animator, index, is_number ? value : value != 0);
}

/* In the sprite's pixels, or the model's own units. */
static bool bounds_of(const DioWorld *world, int32_t entity, DioBounds *bounds) {
    const DioPreview *preview = world->state;
    DioBox box = preview->bounds;
    *bounds = preview->machine->model ? preview->machine->model->bounds
                                      : (DioBounds){{box.min.x, box.min.y, -1}, {box.max.x, box.max.y, 1}};
    return entity == preview->entity;
}

static const char *set(DioWorld *world, int32_t entity, const char *name, double value) {
    (void)entity;
    return set_parameter(world, name, value) ? NULL : "its animator has no such parameter";
}

static double reach(const DioWorld *world) {
    (void)world;
    return 0;
}

static const DioStagehand stagehand = {.bounds = bounds_of, .set = set, .reach = reach};

const DioKind dio_animator_kind = {
    .name = "animator",
    .files = "animators (.anim.json) and the sprite sheets of Aseprite and TexturePacker (.json)",
    .schema = &dio_machine_schema,
    .recognise = recognise,
    .load = load,
    .convert = dio_convert_sheet,
    .extension = EXTENSION,
    .release = release,
    .resume = resume,
    .compose = dio_preview_compose,
    .best_size = dio_preview_best_size,
    .set_parameter = set_parameter,
    .editor = &dio_animator_editor,
    .stagehand = &stagehand,
    .controls = DIO_CONTROLS_FLAT,
};
