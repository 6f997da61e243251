#include "support/playgrounds.h"

#include "assets/png.h"
#include "support/sketches.h"

#include <stdio.h>

static DioWorld *load_markup(const DioLoadOptions *options, const char *format, va_list values)
    DIO_PRINTF(2, 0);
static DioWorld *load_markup(const DioLoadOptions *options, const char *format, va_list values) {
    char body[8192];
    char text[sizeof body + 32];
    REQUIRE((size_t)vsnprintf(body, sizeof body, format, values) < sizeof body);
    snprintf(text, sizeof text, "<Scene>%s</Scene>", body);
    static const char *path;
    if (!path) path = scratch_path("playground.xml");
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = dio_world_load_memory(path, text, strlen(text), options, found);
    for (size_t i = 0; !world && i < dio_diagnostics_count(found); i++)
        print_error("%s\n", dio_diagnostics_get(found, i)->message);
    dio_diagnostics_destroy(found);
    if (!world) FAIL("could not load %s", text);
    return world;
}

DioWorld *playground(const char *format, ...) {
    va_list values;
    va_start(values, format);
    DioWorld *world = load_markup(NULL, format, values);
    va_end(values);
    return world;
}

DioWorld *playground_with(const DioLoadOptions *options, const char *format, ...) {
    va_list values;
    va_start(values, format);
    DioWorld *world = load_markup(options, format, values);
    va_end(values);
    return world;
}

void write_profile(const char *name, const uint8_t *heights, uint32_t count) {
    DioArena arena = {0};
    uint8_t *pixels = DIO_NEW(&arena, uint8_t, 8 * count);
    for (uint32_t i = 0; i < 8 * count; i++) pixels[i] = heights[i / 4 % count];
    DioImage image = {.width = count, .height = 2, .stride = 4 * (size_t)count, .pixels = pixels};
    DioBytes file = {0};
    REQUIRE(!dio_png_encode(&image, &arena, &file));
    write_scratch(name, file.data, file.size);
    dio_arena_release(&arena);
}

const char *slope(double degrees) {
    static char text[200];
    if (!*text) write_profile("ramp.png", (const uint8_t[]){0, 255}, 2);
    double rise = 100 * tan(dio_radians(degrees));
    snprintf(text, sizeof text,
             "<Terrain heightmap='ramp.png' world-size='100' max-height='%.9f' pos='0 %.9f 0' "
             "height-smoothing='0'/>",
             rise, -rise / 2);
    return text;
}

void write_box_model(void) {
    Sketch sketch = {0};
    NUMBERS(&sketch, F32, 3, ", 'min': [-1, 0, -0.5], 'max': [1, 3, 0.5]", -1, 0, -0.5, 1, 3, 0.5, 1, 0,
            -0.5);
    FLOATS(&sketch, 1, 0, 1);
    FLOATS(&sketch, 3, 0, 0, 0, 0, 1, 0);
    sketch_write(
        &sketch, "box.glb",
        ONE_NODE ONE_MESH("'attributes': {'POSITION': 0}") ", 'animations': [{'name': 'rise', "
                                                           "'samplers': [{'input': 1, 'output': 2}], "
                                                           "'channels': [{'sampler': 0, 'target': {'node': "
                                                           "0, 'path': 'translation'}}]}]");
}

DioObject *object_named(DioWorld *world, const char *name) {
    for (size_t i = 0; dio_world_entity(world, i); i++)
        if (strcmp(dio_world_entity(world, i)->name, name) == 0) return dio_world_object(world, i);
    FAIL("there is no entity called %s", name);
}

DioVec3 place_of(const DioEntity *entity) {
    return (DioVec3){entity->position[0], entity->position[1], entity->position[2]};
}

DioVec3 where(DioWorld *world, const char *name) {
    return place_of(dio_world_entity(world, dio_object_entity(object_named(world, name))));
}

const char *state_of(DioWorld *world, const char *name) {
    return dio_world_entity(world, dio_object_entity(object_named(world, name)))->state;
}

double ground_at(const DioWorld *world, DioVec3 point) {
    double height = 0;
    REQUIRE(dio_world_ground(world, point.x, point.z, &height, NULL));
    return height;
}

int count_events(DioWorld *world, double seconds, const char *name) {
    return (int)run_steps(world, (int)lround(seconds / dio_world_step_seconds(world)), name);
}

void hold_for(DioWorld *world, const char *action, double seconds) {
    REQUIRE(dio_world_set_action(world, action, true));
    step_for(world, seconds);
    dio_world_set_action(world, action, false);
}

DioDrawList frame_of(const DioWorld *world, double blend) {
    DioCamera camera = DIO_CAMERA(.fov = 0);
    DioDrawList list = {0};
    dio_world_camera(world, blend, &camera);
    dio_draw_begin(&list, 160, 90);
    world->kind->compose(world, &camera, DIO_SIGHT_WINDOW, &list);
    REQUIRE(dio_draw_end(&list));
    return list;
}

bool lacks_physics(void) {
    if (!dio_dynamics_is_built_in()) print_message("Skipped: this build has no Bullet\n");
    return !dio_dynamics_is_built_in();
}
