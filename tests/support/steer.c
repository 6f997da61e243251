/* Plays a game by following a route, and prints the input that it gave, for `play --input`:
 *
 *     steer examples/showcase/main.html tests/levels/showcase-route.txt > examples/showcase/walkthrough.txt
 *
 * A route has an order on each line. Blank lines and comments are copied.
 *
 *     go X Y                  walks to a point of the plan (x and z on terrain), or through a door on the way
 *     meet NAME               walks up to an entity
 *     hold ACTION             and `release ACTION`; `tap ACTION` is both
 *     wait SECONDS
 *     until NAME AXIS > N     or <. NAME is an entity's name, or "player", and AXIS is x, y or z
 *     reach FILE              waits to be in that world
 *     finish                  waits for the ending
 */
#include <diorama/diorama.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATIENCE = 3000, STEPS_BETWEEN_TURNS = 6, MOST_WORDS = 5 };
static const double SHARPEST_TURN = 40, CLOSE_ENOUGH = 0.7, ARMS_LENGTH = 1.3, DEGREES = 57.29577951308232;

typedef struct Pilot {
    DioWorld *world;
    DioDiagnostics *problems;
    unsigned step, order_began, line, doors;
    bool walking;
} Pilot;

static _Noreturn void give_up(const Pilot *pilot, const char *why) {
    for (size_t i = 0; i < dio_diagnostics_count(pilot->problems); i++) {
        const DioDiagnostic *problem = dio_diagnostics_get(pilot->problems, i);
        fprintf(stderr, "%s:%u: %s\n", problem->file, problem->line, problem->message);
    }
    fprintf(stderr, "line %u of the route: %s\n", pilot->line, why);
    if (pilot->world) {
        const double *at = dio_world_player(pilot->world)->position;
        fprintf(stderr, "the player is at %.1f %.1f %.1f in %s: %s\n", at[0], at[1], at[2],
                dio_world_path(pilot->world), dio_world_status(pilot->world));
    }
    exit(1);
}

static void step(Pilot *pilot) {
    dio_world_step(pilot->world);
    if (dio_world_take_problems(pilot->world, pilot->problems)) give_up(pilot, "the game has a fault");
    if (++pilot->step - pilot->order_began > PATIENCE) give_up(pilot, "it takes too long");
    DioWorld *next = dio_world_travel(pilot->world, NULL, pilot->problems);
    if (!next) return;
    dio_world_destroy(pilot->world);
    pilot->world = next;
    pilot->doors++;
}

static void act(Pilot *pilot, const char *action, bool held) {
    if (!dio_world_set_action(pilot->world, action, held)) give_up(pilot, "there is no such action");
    printf("%u %c%s\n", pilot->step, held ? '+' : '-', action);
}

static void set_walking(Pilot *pilot, bool walking) {
    if (walking != pilot->walking) act(pilot, "forward", walking);
    pilot->walking = walking;
}

static const double *place_of(const Pilot *pilot, const char *name) {
    if (strcmp(name, "player") == 0) return dio_world_player(pilot->world)->position;
    const DioEntity *entity;
    for (size_t i = 0; (entity = dio_world_entity(pilot->world, i)); i++)
        if (strcmp(entity->name, name) == 0) return entity->position;
    give_up(pilot, "there is no such entity");
}

/* Towards the entity `name`, or with none, the point. It stands still for a sharp turn. */
static void walk(Pilot *pilot, const char *name, double x, double y) {
    bool y_is_up = strcmp(dio_world_kind(pilot->world), "sector") != 0;
    int depth = y_is_up ? 2 : 1;
    for (unsigned doors = pilot->doors; doors == pilot->doors; step(pilot)) {
        const double *at = place_of(pilot, "player");
        double dx = (name ? place_of(pilot, name)[0] : x) - at[0];
        double dy = (name ? place_of(pilot, name)[depth] : y) - at[depth];
        if (hypot(dx, dy) < (name ? ARMS_LENGTH : CLOSE_ENOUGH)) return;
        if (pilot->step % STEPS_BETWEEN_TURNS) continue;
        DioCamera camera = DIO_CAMERA();
        dio_world_camera(pilot->world, 1, &camera);
        double right =
            y_is_up ? camera.yaw - atan2(-dx, -dy) * DEGREES : atan2(dy, dx) * DEGREES - camera.yaw;
        right = round(remainder(right, 360));
        set_walking(pilot, fabs(right) < 2 * SHARPEST_TURN);
        if (fabs(right) < 3) continue;
        right = fmax(-SHARPEST_TURN, fmin(right, SHARPEST_TURN));
        dio_world_set_axis(pilot->world, "mouse-x", right);
        printf("%u axis mouse-x %g\n", pilot->step, right);
    }
}

static void obey(Pilot *pilot, char words[MOST_WORDS][64], int count) {
    const char *order = words[0];
    bool walks = strcmp(order, "go") == 0 || strcmp(order, "meet") == 0;
    if (!walks) set_walking(pilot, false);
    if (walks && count > 1) {
        walk(pilot, count == 2 ? words[1] : NULL, strtod(words[1], NULL), strtod(words[2], NULL));
    } else if (strcmp(order, "hold") == 0 || strcmp(order, "release") == 0) {
        act(pilot, words[1], *order == 'h');
    } else if (strcmp(order, "tap") == 0) {
        act(pilot, words[1], true);
        step(pilot);
        act(pilot, words[1], false);
    } else if (strcmp(order, "wait") == 0) {
        double end = dio_world_time(pilot->world) + strtod(words[1], NULL);
        while (dio_world_time(pilot->world) < end) step(pilot);
    } else if (strcmp(order, "until") == 0 && count == 5 && strchr("xyz", *words[2])) {
        double sign = *words[3] == '>' ? 1 : -1;
        while (sign * (place_of(pilot, words[1])[*words[2] - 'x'] - strtod(words[4], NULL)) <= 0) step(pilot);
    } else if (strcmp(order, "reach") == 0) {
        while (!strstr(dio_world_path(pilot->world), words[1])) step(pilot);
    } else if (strcmp(order, "finish") == 0) {
        while (!dio_world_ending(pilot->world)) step(pilot);
        act(pilot, "forward", false); /* a replay runs to its last line */
    } else {
        give_up(pilot, "that is not an order");
    }
}

int main(int argc, char **argv) {
    FILE *route = argc == 3 ? fopen(argv[2], "r") : NULL;
    if (!route) {
        fputs("usage: steer WORLD ROUTE > INPUT\n", stderr);
        return 2;
    }
    Pilot pilot = {.problems = dio_diagnostics_create()};
    pilot.world = dio_world_load(argv[1], NULL, pilot.problems);
    if (!pilot.world) give_up(&pilot, "the world does not load");
    char line[256];
    while (fgets(line, sizeof line, route)) {
        char words[MOST_WORDS][64] = {0};
        int count =
            sscanf(line, "%63s %63s %63s %63s %63s", words[0], words[1], words[2], words[3], words[4]);
        pilot.line++;
        pilot.order_began = pilot.step;
        if (count < 1 || *words[0] == '#') {
            fputs(line, stdout);
        } else {
            obey(&pilot, words, count);
        }
    }
    fclose(route);
    dio_world_destroy(pilot.world);
    dio_diagnostics_destroy(pilot.problems);
    return 0;
}
