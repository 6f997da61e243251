/* The least world that can run a script: boxes a unit wide. It has a player at the origin, a "lever" at x =
 * 10, a door "gate" at x = 20, and the things that a test lists. A removed entity's number is the next one
 * used. */
#ifndef DIO_TESTS_STAGES_H
#define DIO_TESTS_STAGES_H

#include "document/json.h"
#include "script/script.h"
#include "support/testing.h"
#include "world/waypoints.h"

#include <stdio.h>

enum { PLAYER, LEVER, GATE };

typedef struct Stage {
    const DioBreed *breeds;
    DIO_LIST(int32_t) vacant;
    char asked[200]; /* the last thing that it was asked to do and has no way to show */
} Stage;

static inline Stage *stage_of(const DioWorld *world) {
    return world->state;
}

static inline bool stage_bounds(const DioWorld *world, int32_t entity, DioBounds *bounds) {
    const double *at = world->entities.items[entity].position;
    *bounds = (DioBounds){{at[0] - 0.5, at[1] - 0.5, at[2] - 0.5}, {at[0] + 0.5, at[1] + 0.5, at[2] + 0.5}};
    return strcmp(world->entities.items[entity].state, "removed") != 0;
}

static inline const char *stage_move(DioWorld *world, int32_t entity, DioVec3 to) {
    memcpy(world->entities.items[entity].position, &to, sizeof to);
    return NULL;
}

static inline int32_t stage_add(DioWorld *world, const char *name, const char *category, DioVec3 at) {
    Stage *stage = stage_of(world);
    int32_t entity = stage->vacant.count ? stage->vacant.items[--stage->vacant.count] : DIO_NONE;
    if (entity == DIO_NONE && !dio_world_add_entity(world, "", "", &entity)) return DIO_NONE;
    world->entities.items[entity] = (DioEntity){name, category, "idle", "", {at.x, at.y, at.z}, 7};
    return entity;
}

static inline const char *stage_spawn(DioWorld *world, size_t breed, DioVec3 at, int32_t *entity) {
    if (at.y < -100) return "that is under the stage";
    *entity = stage_add(world, "", stage_of(world)->breeds[breed].name, at);
    return *entity != DIO_NONE && dio_story_born(world, *entity, breed, NULL) ? NULL : "out of memory";
}

static inline const char *stage_remove(DioWorld *world, int32_t entity) {
    if (entity == world->player) return "the player cannot be removed";
    world->entities.items[entity].state = "removed";
    return DIO_APPEND(stage_of(world)->vacant, entity) && dio_story_gone(world, entity) ? NULL
                                                                                        : "out of memory";
}

#define ASKED(...) (snprintf(stage_of(world)->asked, sizeof stage_of(world)->asked, __VA_ARGS__), NULL)
static inline const char *stage_turn(DioWorld *world, int32_t entity, double yaw) {
    return ASKED("turn %d %g", entity, yaw);
}
static inline const char *stage_push(DioWorld *world, int32_t entity, DioVec3 velocity) {
    return ASKED("push %d %g %g %g", entity, velocity.x, velocity.y, velocity.z);
}
static inline const char *stage_set(DioWorld *world, int32_t entity, const char *parameter, double value) {
    return ASKED("set %d %s %g", entity, parameter, value);
}
static inline const char *stage_open(DioWorld *world, int32_t entity, bool open) {
    return ASKED("open %d %d", entity, open);
}
static inline const char *stage_flat(DioWorld *world, const char *sector, bool ceiling, double z,
                                     double speed) {
    return ASKED("flat %s %d %g %g", sector, ceiling, z, speed);
}

static inline bool stage_ground(const DioWorld *world __attribute__((unused)), DioVec3 near, DioVec3 *rest) {
    *rest = (DioVec3){near.x, -2, near.z};
    return near.x >= 0;
}

static inline double stage_reach(const DioWorld *world __attribute__((unused))) {
    return 2;
}

static inline void stage_release(DioWorld *world) {
    free(stage_of(world)->vacant.items);
}

/* `things` is a JSON array of objects, each with a breed's index, a name, an x and properties. */
static inline bool stage_fill(DioWorld *world, const char *things, DioReporter *reporter) {
    world->player = stage_add(world, "", "player", (DioVec3){0});
    if (world->player != PLAYER || stage_add(world, "lever", "switch", (DioVec3){10}) != LEVER ||
        stage_add(world, "gate", "door", (DioVec3){20}) != GATE ||
        !dio_story_add_waypoint(world, (DioWaypoint){GATE, .leads_to = "beyond.toml"}))
        return false;
    const DioNode *list = dio_json_parse_value(things ? things : "[]", "things", &world->arena, reporter);
    for (size_t i = 0; list && i < list->count; i++) {
        const DioNode *thing = &list->children[i];
        size_t breed = (size_t)thing->children[0].number;
        int32_t entity = stage_add(world, thing->children[1].text, stage_of(world)->breeds[breed].name,
                                   (DioVec3){thing->children[2].number});
        if (entity == DIO_NONE || !dio_story_born(world, entity, breed, dio_node_child(thing, 3)))
            return false;
    }
    return list != NULL;
}

typedef struct Staging {
    const char *things;
    DioLoadOptions options;
    DioDiagnostics *diagnostics;
    DioWatch *watch;
} Staging;

/* Runs the scratch folder's stage.lua. */
static inline DioWorld *stage_open_file(Staging staging) {
    static const DioStagehand stagehand = {stage_bounds, stage_spawn, stage_remove, stage_move, stage_turn,
                                           stage_push,   stage_set,   stage_open,   NULL,       stage_flat,
                                           stage_ground, NULL,        stage_reach};
    static const DioKind kind = {.name = "stage", .release = stage_release, .stagehand = &stagehand};
    static const char *path;
    if (!path) path = scratch_path("stage.txt");
    DioReporter reporter = {.list = staging.diagnostics, .file = path};
    DioLoad load = {.path = path, .options = staging.options, .reporter = &reporter, .watch = staging.watch};
    DioScript *script;
    if (!dio_script_open(&load, &script)) return NULL;
    DioWorld *world = dio_world_create(&kind);
    if (world && (world->state = DIO_NEW(&world->arena, Stage, 1))) {
        stage_of(world)->breeds = load.breeds;
        world->story->keeps_news = true;
    }
    if (world && world->state && stage_fill(world, staging.things, &reporter) &&
        dio_waypoints_install(world)) {
        if (dio_script_attach(script, world, &reporter)) return world;
        script = NULL;
    }
    dio_world_destroy(world);
    dio_script_close(script);
    return NULL;
}

static inline void write_lua(const char *name, const char *text) {
    write_scratch(name, text, strlen(text));
}

/* The script's first line also gets `d`. */
static inline DioWorld *stage_with(const char *script, Staging staging) {
    DioText text = {0};
    dio_text_print(&text, "local d = diorama; %s", script);
    write_lua("stage.lua", dio_text_string(&text));
    dio_text_release(&text);
    if (staging.diagnostics) return stage_open_file(staging);
    staging.diagnostics = dio_diagnostics_create();
    DioWorld *world = stage_open_file(staging);
    const DioDiagnostic *first = dio_diagnostics_get(staging.diagnostics, 0);
    if (first) FAIL("line %u: %s", first->line, first->message);
    dio_diagnostics_destroy(staging.diagnostics);
    REQUIRE(world);
    return world;
}

static inline DioWorld *stage(const char *script) {
    return stage_with(script, (Staging){0});
}

static inline void steps(DioWorld *world, int count) {
    while (count-- > 0) dio_world_step(world);
}

static inline size_t problem_count(const DioWorld *world) {
    return world->story->problems ? dio_diagnostics_count(world->story->problems) : 0;
}

static inline void expect_status(const DioWorld *world, const char *status) {
    const DioDiagnostic *first = problem_count(world) ? dio_diagnostics_get(world->story->problems, 0) : NULL;
    if (first) FAIL("line %u: %s", first->line, first->message);
    assert_string_equal(dio_text_string(&world->story->status), status);
}

/* The list holds this and nothing else. It is then cleared. */
static inline void expect_only(DioDiagnostics *list, uint32_t line, const char *words, const char *script) {
    const DioDiagnostic *found = list ? dio_diagnostics_get(list, 0) : NULL;
    if (!found) FAIL("nothing was reported of: %s", script);
    if (found->line != line || !strstr(found->message, words) || dio_diagnostics_count(list) != 1)
        FAIL("%s\nexpected line %u: %s\nfound %zu, from line %u: %s", script, line, words,
             dio_diagnostics_count(list), found->line, found->message);
    assert_non_null(strstr(found->file, ".lua"));
    dio_diagnostics_clear(list);
}

static inline void expect_problem(const DioWorld *world, uint32_t line, const char *words) {
    expect_only(world->story->problems, line, words, "");
}

static inline void expect_refusal(const char *script, uint32_t line, const char *words) {
    DioDiagnostics *list = dio_diagnostics_create();
    if (stage_with(script, (Staging){.diagnostics = list})) FAIL("this was loaded: %s", script);
    expect_only(list, line, words, script);
    dio_diagnostics_destroy(list);
}

/* The body, on line 2, is a step handler. It must fail once, and leave the next handler running. */
static inline void expect_failure(const char *body, const char *words) {
    DioText text = {0};
    dio_text_print(&text,
                   "d.define('Gem', {}) d.on('step', function()\n%s\nend)\n"
                   "local n = 0 d.on('step', function() n = n + 1 d.status(n) end)",
                   body);
    DioWorld *world = stage(dio_text_string(&text));
    steps(world, 3);
    expect_only(world->story->problems, 2, words, body);
    expect_status(world, "3");
    dio_world_destroy(world);
    dio_text_release(&text);
}

/* The body is a start handler, which must run to its end. */
static inline void expect_success(const char *body) {
    DioText text = {0};
    dio_text_print(&text, "d.define('Gem', {}) d.on('start', function() %s\nd.status('done') end)", body);
    DioWorld *world = stage(dio_text_string(&text));
    steps(world, 1);
    expect_status(world, "done");
    dio_world_destroy(world);
    dio_text_release(&text);
}

#endif
