#include "support/scenes.h"

#include <stdio.h>
#include <unistd.h>

char *with_double_quotes(const char *text) {
    char *copy = strdup(text);
    REQUIRE(copy);
    for (char *at = copy; (at = strchr(at, '\''));) *at = '"';
    return copy;
}

const char *level_text(const char *game, const char *extra, const char *objects) {
    static DioText text;
    DioText categories = {0};
    text.length = 0;
    dio_text_print(&text,
                   "{%s%s%s%s\n'scene':{'rect':{'x':-50,'y':-50,'width':400,'height':100,'yUp':%s},"
                   "'pixelUnitSize':{'x':16,'y':16},'dt':0.01},\n'objects':[\n",
                   *game ? "'game':'" : "", game, *game ? "'," : "", extra,
                   strcmp(game, "physics") == 0 ? "true" : "false");
    for (int count = 0; *objects; objects++) {
        size_t length = strcspn(objects, ">");
        if (*objects == '<') {
            dio_text_print(&categories, "'%.*s',", (int)length - 1, objects + 1);
            dio_text_print(&text, "%d", count++);
            objects += length;
        } else if (objects[1] || *objects != ',') {
            dio_text_add(&text, objects, 1);
            dio_text_add(&text, "\n", strncmp(objects, ",{'category'", strlen(",{'category'")) == 0);
        }
    }
    dio_text_print(&text, "],\n'categories':[%s'Spare']}\n", dio_text_string(&categories));
    dio_text_release(&categories);
    return dio_text_string(&text);
}

DioWorld *try_scene(const char *text, const DioLoadOptions *options, DioDiagnostics *diagnostics) {
    static const char *path;
    if (!path) path = scratch_path("level.json");
    char *json = with_double_quotes(text);
    DioWorld *world = dio_world_load_memory(path, json, strlen(json), options, diagnostics);
    free(json);
    return world;
}

DioWorld *load_scene(const char *game, const char *objects) {
    DioDiagnostics *found = dio_diagnostics_create();
    DioWorld *world = try_scene(level_text(game, "", objects), NULL, found);
    if (!world || dio_diagnostics_count(found)) FAIL("%s", dio_diagnostics_get(found, 0)->message);
    dio_diagnostics_destroy(found);
    return world;
}

const char *sample_path(const char *name) {
    static char path[1024];
    const char *data = getenv("DIORAMA_DATA");
    snprintf(path, sizeof path, "%s/levels2d/%s", data ? data : "../shared/data", name);
    if (access(path, R_OK) == 0) return path;
    printf("Skipped: the sample 2D levels are not installed\n");
    return NULL;
}

DioScene *scene_of(const DioWorld *world) {
    return world->state;
}

DioActor *actor_named(const DioWorld *world, const char *name) {
    for (size_t i = 0; dio_world_entity(world, i); i++)
        if (strcmp(dio_world_entity(world, i)->name, name) == 0) return scene_of(world)->actors.items[i];
    FAIL("no entity is called %s", name);
}

size_t count_living(const DioWorld *world, const char *category) {
    size_t count = 0;
    for (size_t i = 0; dio_world_entity(world, i); i++)
        count += strcmp(dio_world_entity(world, i)->category, category) == 0 &&
                 strcmp(dio_world_entity(world, i)->state, "removed") != 0;
    return count;
}

void hold(DioWorld *world, const char *action, bool held) {
    assert_true(dio_world_set_action(world, action, held));
}

void tap(DioWorld *world, const char *action) {
    hold(world, action, true);
    hold(world, action, false);
}

size_t run_steps(DioWorld *world, int steps, const char *event) {
    size_t count = 0;
    for (; steps > 0; steps--) {
        dio_world_step(world);
        for (size_t i = 0; event && dio_world_event(world, i); i++)
            count += strcmp(dio_world_event(world, i)->name, event) == 0;
    }
    return count;
}

/* The first action is held most of the time, so that the player gets somewhere. */
void play_at_random(DioWorld *world, uint64_t seed, int steps, const char *const *actions, StepCheck *check,
                    void *context) {
    enum { STEPS_BETWEEN_CHANGES = 25 };
    Random random = {seed};
    for (; steps > 0; steps--) {
        for (size_t i = 0; actions[i]; i++)
            if (random_below(&random, STEPS_BETWEEN_CHANGES) == 0)
                hold(world, actions[i], random_below(&random, 10) < (i ? 4U : 8U));
        dio_world_step(world);
        check(world, context);
    }
}
