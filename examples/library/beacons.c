/* Adds a tag of its own to a terrain scene, and plays the scene with no window.
 * Usage: beacons SCENE.xml */
#include <diorama/diorama.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Beacon {
    double reach;
    bool lit;
} Beacon;

static const char *make_beacon(DioObject *object, const DioNode *attributes, void *unused) {
    (void)unused;
    Beacon *beacon = dio_object_state(object);
    beacon->reach = strtod(dio_node_string(dio_node_find(attributes, "reach"), "2"), NULL);
    return beacon->reach > 0 ? NULL : "\"reach\" takes a number above 0";
}

/* It rises into the sky once the player comes near. */
static void step_beacon(DioObject *object, void *unused) {
    (void)unused;
    Beacon *beacon = dio_object_state(object);
    const double *player = dio_world_player(dio_object_world(object))->position;
    double at[3];
    dio_object_position(object, at);
    if (beacon->lit || hypot(at[0] - player[0], at[2] - player[2]) > beacon->reach) return;
    beacon->lit = true;
    dio_object_set_velocity(object, (double[]){0, 8, 0});
    dio_object_emit(object, "lit");
}

int main(int argc, char **argv) {
    const DioRecipe beacon =
        DIO_RECIPE(.name = "Beacon", .base = "kinematic-part",
                   .defaults = "shape: sphere; size: 0.5; color: gold",
                   .attributes = (const char *const[]){"reach", NULL}, .construct = make_beacon,
                   .step = step_beacon, .state_size = sizeof(Beacon));
    DioDiagnostics *problems = argc == 2 ? dio_diagnostics_create() : NULL;
    if (!problems) return 2;
    DioWorld *world =
        dio_world_load(argv[1], DIO_LOAD_OPTIONS(.recipes = &beacon, .recipe_count = 1), problems);
    for (size_t i = 0; i < dio_diagnostics_count(problems); i++)
        fprintf(stderr, "%s\n", dio_diagnostics_get(problems, i)->message);
    dio_diagnostics_destroy(problems);
    if (!world) return 1;

    dio_world_set_action(world, "forward", true);
    while (dio_world_time(world) < 5) {
        dio_world_step(world);
        const DioEvent *event = NULL;
        for (size_t i = 0; (event = dio_world_event(world, i)); i++)
            printf("%s: %s\n", dio_world_entity(world, event->entity)->name, event->name);
    }
    dio_world_destroy(world);
    return 0;
}
