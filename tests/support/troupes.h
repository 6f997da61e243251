/* Terrain scenes loaded as under a script, with breeds given in C; and sprites for them. */
#ifndef DIO_TEST_TROUPES_H
#define DIO_TEST_TROUPES_H

#include "assets/png.h"
#include "kinds/terrain/kind.h"
#include "support/playgrounds.h"
#include "world/story.h"
#include "world/waypoints.h"

#include <stdio.h>

enum { GEM, POST, CRATE, IMP };
static const char *const GEM_KEYS[] = {"value", "shinesAt", NULL};
static const DioBreed BREEDS[] = {
    [GEM] = {"Gem", "strip.anim.json", "walk", 0.5, 0.75, .properties = GEM_KEYS},
    [POST] = {"Post", .width = 2, .height = 3, .solid = true},
    [CRATE] = {"Crate", "plain.png", .width = 1, .height = 1, .dynamic = true},
    [IMP] = {"Imp", "views.anim.json", "idle", .height = 2, .directional = true},
};

static inline void write_json(const char *name, const char *text) {
    char *json = with_double_quotes(text);
    write_scratch(name, json, strlen(json));
    free(json);
}

/* "strip.png" is five frames of 2 by 4 pixels. The red of each pixel is 10 times its column. */
static inline void write_sprites(void) {
    uint8_t pixels[4][10][4];
    for (int i = 0; i < 40; i++)
        memcpy(pixels[i / 10][i % 10], (uint8_t[]){(uint8_t)(i % 10 * 10), 0, 0, 255}, 4);
    REQUIRE(dio_image_write_png(&(DioImage){pixels[0][0], 10, 4, sizeof pixels[0]}, scratch_path("strip.png"),
                                NULL));
    write_plain_png("plain.png", 8, 4, 0xFF00FF00);
    write_json(
        "strip.anim.json",
        "{'image': 'strip.png', 'grid': {'w': 2, 'h': 4}, 'blendTime': 0, 'parameters': {'speed': 0, 'gone': "
        "false},"
        "'clips': {'idle': {'frames': [0]}, 'walk': {'frames': [1, 2], 'fps': 2, "
        "'events': [{'frame': 1, 'name': 'step'}]}, 'fade': {'frames': [4]}},"
        "'states': {'idle': {'transitions': [{'to': 'walk', 'when': 'speed > 1'}]}, 'walk': {}, 'fade': {}},"
        "'any': [{'to': 'fade', 'when': 'gone'}]}");
    write_json("views.anim.json",
               "{'image': 'strip.png', 'grid': {'w': 2, 'h': 4}, 'clips': {'idle_s': {'frames': [0]}, "
               "'idle_sw': {'frames': [1]}, 'idle_w': {'frames': [2]}, 'idle_nw': {'frames': [3]}, "
               "'idle_n': {'frames': [4]}}}");
}

/* NULL if it has errors. `found` may be NULL. */
static inline DioWorld *try_troupe(const char *body, const DioBreed *breeds, size_t count,
                                   DioDiagnostics *found) {
    static const char *path;
    if (!path) path = scratch_path("troupe.xml");
    char text[4096];
    snprintf(text, sizeof text, "<Scene>%s</Scene>", body);
    DioLoad load = {path,
                    dio_file_in_memory(text, strlen(text)),
                    *DIO_LOAD_OPTIONS(.thread_count = 1),
                    &(DioReporter){found, path},
                    .breeds = breeds,
                    .breed_count = count};
    DioWorld *world = dio_world_create(&dio_terrain_kind);
    if (world) world->story->keeps_news = true;
    if (world && dio_terrain_kind.load(world, &load) && dio_waypoints_install(world)) return world;
    dio_world_destroy(world);
    return NULL;
}

/* Fails the test on any error or warning. */
static inline DioWorld *troupe(const char *body) {
    write_sprites();
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = try_troupe(body, BREEDS, DIO_COUNT(BREEDS), found);
    if (dio_diagnostics_count(found)) FAIL("%s", dio_diagnostics_get(found, 0)->message);
    dio_diagnostics_destroy(found);
    REQUIRE(world);
    return world;
}

static const DioStagehand *const hand = &dio_terrain_stagehand;

static inline int32_t entity_named(DioWorld *world, const char *name) {
    return dio_object_index(object_named(world, name));
}

static inline int32_t spawned(DioWorld *world, size_t breed, double x, double y, double z) {
    int32_t entity = DIO_NONE;
    const char *refusal = hand->spawn(world, breed, (DioVec3){x, y, z}, &entity);
    if (refusal) FAIL("%s", refusal);
    return entity;
}

#endif
