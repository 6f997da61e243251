/* Machines for models. Those made here are written as the documents that they would be as files. */
#include "animation/rig.h"

#include "animation/reader.h"
#include "document/tree.h"
#include "world/walking.h"

#include <string.h>
#include <strings.h>

const DioMachine *dio_rig_read(DioStore *store, const DioModel *model, const char *path,
                               DioReporter *reporter) {
    return dio_machine_read_with((DioMachineReader){store, reporter, .model = model}, path);
}

/* What has the clips: one or the other. */
typedef struct Source {
    const DioModel *model;
    const DioSheet *sheet;
    uint32_t clip_count;
} Source;

static DioMachine *finish(DioTree *tree, DioStore *store, Source source) {
    const DioNode *root = dio_tree_finish(tree);
    store->arena->failed |= !root;
    DioMachineReader reader = {store, &(DioReporter){0}, source.sheet, .model = source.model};
    DioMachine *machine = root ? dio_machine_from_document(&reader, root) : NULL;
    dio_arena_release(tree->arena);
    return machine;
}

/* Without states, each animation is one, in the model's order. */
const DioMachine *dio_rig_for_clip(DioStore *store, const DioModel *model, uint32_t clip) {
    DioMachine *machine =
        clip < model->clip_count ? finish(&(DioTree){.arena = &(DioArena){0}}, store, (Source){model}) : NULL;
    if (machine) machine->initial = &machine->states[clip];
    return machine;
}

static bool is_small(char letter) {
    return letter >= 'a' && letter <= 'z';
}

static bool is_letter(char letter) {
    return is_small(dio_lower(letter));
}

/* How many other letters a name has, after any "Armature|", if one of its words starts so; or SIZE_MAX. */
static size_t distance_to(const char *name, const char *word) {
    if (strrchr(name, '|')) name = strrchr(name, '|') + 1;
    for (const char *at = name; *at; at++) {
        bool starts_word = at == name || !is_letter(at[-1]) || (is_small(at[-1]) && !is_small(*at));
        if (starts_word && strncasecmp(at, word, strlen(word)) == 0) return strlen(name) - strlen(word);
    }
    return SIZE_MAX;
}

/* The name that is nearest to one of the words, which end with NULL; or NULL. */
static const char *find_clip(Source source, const char *const *words) {
    const char *best = NULL;
    size_t least = SIZE_MAX;
    for (; *words; words++)
        for (uint32_t i = 0; i < source.clip_count; i++) {
            const char *name = source.sheet ? source.sheet->clips[i].name : source.model->clips[i].name;
            size_t distance = distance_to(name, *words);
            if (distance < least) best = name, least = distance;
        }
    return best;
}
#define FIND_CLIP(source, ...) find_clip(source, (const char *const[]){__VA_ARGS__, NULL})

typedef struct Gaits {
    const char *idle, *walk, *run, *jump, *fall; /* each may be NULL */
} Gaits;

static void add_transition(DioTree *tree, const char *to, const char *when, double blend_time) {
    dio_tree_open_table(tree, NULL);
    dio_tree_string(tree, "to", to);
    dio_tree_string(tree, "when", when);
    dio_tree_number(tree, "blendTime", blend_time);
    dio_tree_close(tree);
}

static void add_parameters(DioTree *tree) {
    dio_tree_open_table(tree, "parameters");
    dio_tree_number(tree, "speed", 0);
    dio_tree_number(tree, "verticalSpeed", 0);
    dio_tree_boolean(tree, "grounded", true);
    dio_tree_open_table(tree, "jump");
    dio_tree_string(tree, "type", "trigger");
    dio_tree_close(tree);
    dio_tree_close(tree);
}

static void close_state(DioTree *tree) {
    dio_tree_close(tree);
    dio_tree_close(tree);
}

/* A short drop, as down a step, is not a fall. */
static void open_ground_transitions(DioTree *tree, Gaits gaits) {
    dio_tree_open_array(tree, "transitions");
    if (!gaits.jump) return;
    add_transition(tree, "jump", "jump", 0.08);
    add_transition(tree, "fall", "!grounded && verticalSpeed < -3", 0.2);
}

/* Without an idle clip, the walker stands in the first pose of its walk. */
static void add_ground_states(DioTree *tree, Gaits gaits, double speed) {
    dio_tree_open_table(tree, "move");
    dio_tree_string(tree, "blend", "speed");
    dio_tree_open_table(tree, "clips");
    if (gaits.idle) dio_tree_number(tree, gaits.idle, 0);
    if (gaits.walk) dio_tree_number(tree, gaits.walk, speed);
    if (gaits.run) dio_tree_number(tree, gaits.run, gaits.walk ? speed * DIO_RUN_FACTOR : speed);
    dio_tree_close(tree);
    open_ground_transitions(tree, gaits);
    if (!gaits.idle) add_transition(tree, "stand", "speed < 0.05", 0.2);
    close_state(tree);
    if (gaits.idle) return;
    dio_tree_open_table(tree, "stand");
    dio_tree_string(tree, "clip", gaits.walk ? gaits.walk : gaits.run);
    dio_tree_number(tree, "speed", 0);
    open_ground_transitions(tree, gaits);
    add_transition(tree, "move", "speed >= 0.05", 0.15);
    close_state(tree);
}

static void add_air_states(DioTree *tree, Gaits gaits) {
    dio_tree_open_table(tree, "jump");
    dio_tree_string(tree, "clip", gaits.jump);
    dio_tree_open_array(tree, "transitions");
    add_transition(tree, "move", "grounded && time > 0.1", 0.12);
    if (gaits.fall) add_transition(tree, "fall", "!grounded && verticalSpeed < 0", 0.2);
    close_state(tree);
    dio_tree_open_table(tree, "fall");
    dio_tree_string(tree, "clip", gaits.fall ? gaits.fall : gaits.jump);
    dio_tree_open_array(tree, "transitions");
    add_transition(tree, "jump", "jump", 0.08);
    add_transition(tree, "move", "grounded", 0.12);
    close_state(tree);
}

static Gaits gaits_of(Source source) {
    Gaits gaits = {FIND_CLIP(source, "idle", "stand"), FIND_CLIP(source, "walk"),
                   FIND_CLIP(source, "run", "sprint", "jog"), FIND_CLIP(source, "jump"),
                   FIND_CLIP(source, "fall")};
    if (!gaits.jump) gaits.jump = gaits.fall;
    return gaits;
}

static const DioMachine *make_walker(DioStore *store, Source source, Gaits gaits, double speed) {
    DioTree tree = {.arena = &(DioArena){0}};
    add_parameters(&tree);
    if (gaits.jump && source.model) {
        dio_tree_open_table(&tree, "clips");
        dio_tree_open_table(&tree, "jump once");
        dio_tree_string(&tree, "animation", gaits.jump);
        dio_tree_boolean(&tree, "loop", false);
        close_state(&tree);
        gaits.jump = "jump once";
    }
    dio_tree_open_table(&tree, "states");
    add_ground_states(&tree, gaits, dio_clamp(speed, 0.1, 1e4));
    if (gaits.jump) add_air_states(&tree, gaits);
    dio_tree_close(&tree);
    return finish(&tree, store, source);
}

const DioMachine *dio_rig_for_walker(DioStore *store, const DioModel *model, double speed) {
    Source source = {model, NULL, model->clip_count};
    Gaits gaits = gaits_of(source);
    return gaits.idle || gaits.walk || gaits.run ? make_walker(store, source, gaits, speed)
                                                 : dio_rig_for_clip(store, model, 0);
}

const DioMachine *dio_rig_for_walking_sprite(DioStore *store, const DioSheet *sheet, double speed) {
    Source source = {NULL, sheet, sheet->clip_count};
    Gaits gaits = gaits_of(source);
    return gaits.idle || gaits.walk || gaits.run ? make_walker(store, source, gaits, speed) : NULL;
}
