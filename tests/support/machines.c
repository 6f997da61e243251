#include "support/machines.h"

#include "app/messages.h"

#include <stdio.h>
#include <unistd.h>

const char *write_json(const char *name, const char *text) {
    if (access(scratch_path("hero.png"), R_OK) != 0) write_plain_png("hero.png", 512, 256, 0xFF808080);
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "w");
    REQUIRE(file);
    for (; *text; text++) fputc(*text == '\'' ? '"' : *text, file);
    REQUIRE(fclose(file) == 0);
    return path;
}

DioMachine *load_machine(const char *path) {
    DioDiagnostics *found = dio_diagnostics_create();
    DioMachine *machine = dio_machine_load(path, NULL, found);
    if (!machine) dio_print_diagnostics(stderr, found);
    dio_diagnostics_destroy(found);
    REQUIRE(machine);
    return machine;
}

Rig rig_of(DioMachine *machine) {
    Rig rig = {machine, dio_animators_create()};
    REQUIRE(machine && rig.set);
    rig.id = dio_animator_add(rig.set, machine, 7);
    REQUIRE(rig.id);
    return rig;
}

Rig rig_from(const char *keys) {
    DioText text = {0};
    dio_text_print(&text, "{'image': 'hero.png', 'grid': {'w': 64, 'h': 64}, %s}", keys);
    DioMachine *machine = load_machine(write_json("hero.anim.json", dio_text_string(&text)));
    dio_text_release(&text);
    return rig_of(machine);
}

void rig_release(Rig *rig) {
    dio_animators_destroy(rig->set);
    dio_machine_destroy(rig->machine);
    dio_text_release(&rig->frames);
    dio_text_release(&rig->all);
}

void advance(Rig *rig, int count, double seconds) {
    for (int i = 0; i < count; i++) {
        REQUIRE(dio_animators_update(rig->set, seconds));
        rig->updates++;
        size_t cursor = 0;
        for (const DioAnimationEvent *event; (event = dio_animators_next_event(rig->set, &cursor));) {
            dio_text_print(&rig->all, "%s:%s ", event->state, event->name);
            if (event->type == DIO_ANIMATION_FRAME)
                dio_text_print(&rig->frames, "%s@%d ", event->name, rig->updates);
        }
    }
}

DioAnimatorStatus status_of(const Rig *rig) {
    DioAnimatorStatus status = DIO_ANIMATOR_STATUS;
    REQUIRE(dio_animator_status(rig->set, rig->id, &status));
    return status;
}

DioAnimationLayer layer_of(const Rig *rig, size_t index) {
    DioAnimationLayer layer = DIO_ANIMATION_LAYER;
    dio_animator_layer(rig->set, rig->id, index, &layer);
    return layer;
}

void assert_refused(const char *text, const char *words) {
    DioDiagnostics *found = dio_diagnostics_create();
    assert_null(dio_machine_load(write_json("wrong.anim.json", text), NULL, found));
    const char *message =
        dio_diagnostics_count(found) == 1 ? dio_diagnostics_get(found, 0)->message : "not one message";
    if (!strstr(message, words)) FAIL("expected %s\nbut got %s", words, message);
    dio_diagnostics_destroy(found);
}
