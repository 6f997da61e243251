/* A level and a city with a script's breeds but no script, for the stagehands' tests. */
#ifndef DIO_TESTS_STAGED_WORLDS_H
#define DIO_TESTS_STAGED_WORLDS_H

#include "support/testing.h"

#include "api/kinds.h"
#include "world/waypoints.h"

#include <stdio.h>

enum { GEM, POST, GUARD, GHOST };
static const char *const gem_keys[] = {"value", "color", NULL};
static const DioBreed level_breeds[] = {
    {"Gem", "gem", NULL, 0.5, 0.75, .properties = gem_keys},
    {"Post", "gem", NULL, 1, 2, .solid = true},
    {"Guard", "guard.anim.json", NULL, 1, 1, .directional = true},
    {"Ghost", NULL, NULL, 1, 1},
};
static const DioBreed city_breeds[] = {
    {"Gem", "gem.png", NULL, 0.5, 0.75},
    {"Post", "gem.png", NULL, 1, 2, .solid = true},
    {"Guard", "guard.anim.json", NULL, 1, 1, .directional = true},
    {"Ghost", NULL, NULL, 1, 1},
};

/* A hall from 0,0 to 8,6. To the east is a shop with a loft over it, which opens up into an attic; to the
 * west a door, and beyond it a porch; to the south a lift. */
#define WALL "{texture = '#808080'}"
#define ROOM(name, floor, ceiling, more, v, walls)                                                           \
    "[[sectors]]\nname = '" name "'\nfloor = {" floor "}\nceiling = {" ceiling "}\n" more                    \
    "\nloops = [{name = 'border', v = [" v "], walls = [" walls "]}]\n"
#define FLAT(z) "z = " #z ", texture = '#404040'"
#define TO(name) "{next = '" name "', texture = '#606060'}"
// clang-format off
#define HOUSE(top, in_hall)                                                                                  \
    "player = {sector = 'hall', x = 1, y = 3, z = 1.5}\n" top "\n"                                           \
    ROOM("hall", FLAT(0), FLAT(5), in_hall, "0,0, 8,0, 8,6, 0,6",                                            \
         WALL ", {walls = [{next = 'shop', upper = '#606060', z = 3}, {next = 'loft'}]}, " TO("lift") ", " TO("gate")) \
    ROOM("shop", FLAT(0), FLAT(2.5), "", "8,0, 12,0, 12,6, 8,6", WALL "," WALL "," WALL ", {next = 'hall'}") \
    ROOM("loft", FLAT(3), "z = 5, next = 'attic-loft'", "spots = [{name = 'up', x = 10, y = 1, angle = 90}]", \
         "8,0, 12,0, 12,6, 8,6", WALL "," WALL "," WALL ", {next = 'hall'}")                                 \
    ROOM("attic", "z = 5, next = 'attic-loft'", FLAT(8), "", "8,0, 12,0, 12,6, 8,6", WALL "," WALL "," WALL "," WALL) \
    ROOM("gate", FLAT(0), FLAT(0), "door = {to = 3, speed = 3, wait = 1}", "-1,0, 0,0, 0,6, -1,6",           \
         WALL "," TO("hall") "," WALL "," TO("porch"))                                                       \
    ROOM("porch", FLAT(0), "z = 4, texture = '#4060ff', parallax = true", "", "-5,0, -1,0, -1,6, -5,6",      \
         WALL "," TO("gate") "," WALL "," WALL)                                                              \
    ROOM("lift", FLAT(0), FLAT(5), "lift = {to = 2, speed = 2}", "0,6, 8,6, 8,9, 0,9", TO("hall") "," WALL "," WALL "," WALL)
// clang-format on

/* The guard's cell n, 2 pixels square, has a red of 16 n + 8. Only its left column has any green. */
static inline void write_art(void) {
    static const char animator[] =
        "{\"image\": \"guard.png\", \"grid\": {\"w\": 2, \"h\": 2}, \"blendTime\": 0,\n"
        " \"parameters\": {\"alarmed\": false},\n"
        " \"clips\": {\"idle_s\": {\"frames\": [0, 1], \"fps\": 2, \"events\": [{\"frame\": 1, \"name\": "
        "\"tick\"}]},\n"
        "  \"idle_sw\": {\"frames\": [2, 3]}, \"idle_w\": {\"frames\": [4, 5]}, \"idle_nw\": {\"frames\": "
        "[6, 7]},\n"
        "  \"idle_n\": {\"frames\": [8, 9]},\n"
        "  \"shout\": {\"frames\": [10, 11], \"fps\": 10, \"events\": [{\"frame\": 1, \"name\": \"hey\"}]},\n"
        "  \"shout_e\": {\"frames\": [12, 13]}},\n"
        " \"states\": {\"idle\": {\"clip\": \"idle_s\", \"transitions\": [{\"to\": \"shout\", \"when\": "
        "\"alarmed\"}]},\n"
        "  \"shout\": {}}}";
    uint32_t pixels[2][28];
    for (uint32_t i = 0; i < 56; i++)
        pixels[i / 28][i % 28] = 0xFF000008 | (i % 28 / 2) << 4 | (i % 2 ? 0 : 0xFF00);
    REQUIRE(dio_image_write_png(&(DioImage){(uint8_t *)pixels, 28, 2, sizeof pixels[0]},
                                scratch_path("guard.png"), NULL));
    write_scratch("guard.anim.json", animator, strlen(animator));
    write_plain_png("gem.png", 4, 4, 0xFF20E0A0);
}

/* NULL on failure. */
static inline DioWorld *try_stage(const char *path, DioFile file, DioDiagnostics *found) {
    const DioKind *const *kind = dio_kinds;
    while (!(*kind)->recognise(path, &file)) kind++;
    DioReporter reporter = {.list = found, .file = path};
    DioLoad load = {path,
                    file,
                    {sizeof load.options, 1, TEST_ASSETS},
                    &reporter,
                    .breeds = (*kind)->grows ? city_breeds : level_breeds,
                    .breed_count = DIO_COUNT(level_breeds)};
    DioWorld *world = dio_world_create(*kind);
    if (world) world->story->keeps_news = true;
    if (world && (*kind)->load(world, &load) && dio_waypoints_install(world)) return world;
    dio_world_destroy(world);
    return NULL;
}

/* A line for each. */
static inline const char *problems_of(const char *name, const char *text) {
    static char lines[2048];
    DioDiagnostics *found = dio_diagnostics_create();
    dio_world_destroy(try_stage(scratch_path(name), dio_file_in_memory(text, strlen(text)), found));
    size_t length = 0;
    lines[0] = 0;
    for (size_t i = 0; i < dio_diagnostics_count(found); i++) {
        const DioDiagnostic *problem = dio_diagnostics_get(found, i);
        length += (size_t)snprintf(lines + length, sizeof lines - length, "%u:%u %s\n", problem->line,
                                   problem->column, problem->message);
        REQUIRE(length < sizeof lines);
    }
    dio_diagnostics_destroy(found);
    return lines;
}

static inline DioWorld *open_stage(const char *name, const char *text) {
    assert_string_equal(problems_of(name, text), "");
    DioWorld *world = try_stage(scratch_path(name), dio_file_in_memory(text, strlen(text)), NULL);
    REQUIRE(world);
    return world;
}

static inline int32_t entity_named(const DioWorld *world, const char *name) {
    for (size_t i = 0; i < world->entities.count; i++)
        if (strcmp(world->entities.items[i].name, name) == 0) return (int32_t)i;
    FAIL("no entity \"%s\"", name);
}

static inline int32_t spawn(DioWorld *world, size_t breed, double x, double y, double z) {
    int32_t entity = DIO_NONE;
    assert_null(world->kind->stagehand->spawn(world, breed, (DioVec3){x, y, z}, &entity));
    return entity;
}

/* Steps, and counts one of an entity's events. */
static inline int events_in(DioWorld *world, double seconds, int32_t entity, const char *name) {
    int count = 0;
    for (long steps = lround(seconds * 60); steps > 0; steps--) {
        dio_world_step(world);
        for (size_t i = 0; i < world->events.count; i++)
            count += world->events.items[i].entity == (size_t)entity &&
                     strcmp(world->events.items[i].name, name) == 0;
    }
    return count;
}

static inline void tap(DioWorld *world, const char *action) {
    dio_world_set_action(world, action, true);
    dio_world_set_action(world, action, false);
}

static inline void assert_holds(const char *text, const char *part) {
    if (!text || !strstr(text, part)) FAIL("no \"%s\" in \"%s\"", part, text ? text : "");
}

#define ENTITY(world, index) ((world)->entities.items[index])
#define AT(x, y, z) ((DioVec3){x, y, z})

#endif
