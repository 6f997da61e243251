/* A program written against this release's API. It runs in the folder of worlds. */
#include <diorama/diorama.h>
#include <diorama/opengl.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(claim) ((claim) ? (void)0 : fail(#claim, __LINE__))
#define SAME(a, b) EXPECT(strcmp(a, b) == 0)
#define NEAR(a, b) EXPECT(fabs((a) - (b)) < 1e-3)

static _Noreturn void fail(const char *claim, int line) {
    fprintf(stderr, "line %d: not true: %s\n", line, claim);
    exit(1);
}

static void run(DioWorld *world, double seconds) {
    while (dio_world_time(world) < seconds) dio_world_step(world);
}

static void report_a_bad_file(void) {
    static const char text[] = "# A start\nname = = 1\n";
    DioDiagnostics *problems = dio_diagnostics_create();
    EXPECT(problems && !dio_world_load_memory("bad.toml", text, strlen(text), NULL, problems));
    const DioDiagnostic *first = dio_diagnostics_get(problems, 0);
    EXPECT(dio_diagnostics_total(problems, DIO_SEVERITY_ERROR) == 1 && first->line == 2 &&
           first->column == 8);
    SAME(first->code, "syntax");
    SAME(first->excerpt, "name = = 1");
    dio_diagnostics_destroy(problems);
}

static void walk_draw_and_travel(void) {
    DioWorld *world = dio_world_load("rooms.toml", NULL, NULL);
    DioRenderer *renderer = dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 64, .height = 36), NULL);
    EXPECT(world && renderer);
    SAME(dio_world_kind(world), "sector");
    SAME(dio_world_player(world)->sector, "yard");
    EXPECT(dio_world_set_action(world, "forward", true) && !dio_world_set_action(world, "dance", true));
    run(world, 0.5);
    EXPECT(dio_world_player(world)->position[0] > 2 && strstr(dio_world_state(world), "\"gems\":2"));
    DioCamera under = DIO_CAMERA(.position = {9, 5, 1}, .yaw = 90, .sector = "under");
    const DioImage *frame = dio_render(renderer, world, &under, NULL);
    EXPECT(frame && frame->width == 64 && frame->height == 36 && frame->pixels[3] == 255);
    dio_renderer_destroy(renderer);
    dio_world_destroy(world);

    world = dio_world_load("slopes.json", DIO_LOAD_OPTIONS(.spot = "mouth"), NULL);
    renderer =
        dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 64, .height = 36, .backend = dio_opengl()), NULL);
    EXPECT(world && renderer && dio_render_map(renderer, world, NULL, NULL));
    run(world, 0.1);
    dio_world_set_action(world, "use", true);
    dio_world_step(world);
    DioWorld *next = dio_world_travel(world, NULL, NULL);
    EXPECT(next && dio_world_take_problems(next, NULL) == 0);
    NEAR(dio_world_player(next)->position[1], 8.5);
    dio_renderer_destroy(renderer);
    dio_world_destroy(next);
    dio_world_destroy(world);
}

static bool stands_on_the_ground(const DioInstance *instance, void *world) {
    double height = 0;
    EXPECT(dio_world_ground(world, instance->position[0], instance->position[2], &height, NULL));
    return fabs(instance->position[1] - height) < 2;
}

static void rise(DioObject *object, void *unused) {
    (void)unused;
    double at[3];
    dio_object_position(object, at);
    at[1] = ++*(int *)dio_object_state(object);
    EXPECT(dio_object_set_position(object, at));
}

static void spawn_and_add_a_tag(void) {
    DioWorld *world = dio_world_load("hills.xml", DIO_LOAD_OPTIONS(.thread_count = 2), NULL);
    EXPECT(world && dio_world_each_instance(world, stands_on_the_ground, world) == 10);
    dio_world_destroy(world);

    static const char text[] = "<Scene><Balloon name='red' pos='1 0 0'/></Scene>";
    DioRecipe balloon = DIO_RECIPE(.name = "Balloon", .step = rise, .state_size = sizeof(int));
    world = dio_world_load_memory("sky.xml", text, strlen(text),
                                  DIO_LOAD_OPTIONS(.recipes = &balloon, .recipe_count = 1), NULL);
    EXPECT(world);
    for (int i = 0; i < 3; i++) dio_world_step(world);
    SAME(dio_world_entity(world, 0)->name, "red");
    NEAR(dio_world_entity(world, 0)->position[1], 3);
    dio_world_destroy(world);
}

static void grow_a_tower(void) {
    DioGrammar *grammar = dio_grammar_create();
    const DioSuccessor *box = DIO_SUCCESSOR(.symbol = "box");
    EXPECT(dio_grammar_node(grammar, "Floor", NULL));
    EXPECT(dio_grammar_set_node(
        grammar, "Floor", DIO_NODE_PLAN(.shapes = &box, .shape_count = 1, .limit = DIO_NUMBER(5)), NULL));
    EXPECT(dio_grammar_and(
        grammar, "Floor",
        DIO_SUCCESSORS(DIO_SUCCESSOR(.symbol = "Floor", .at = {[1] = DIO_FORMULA("1 + 1")})), NULL, NULL));
    DioCity *city = dio_grammar_build(grammar, DIO_GROW_OPTIONS(.has_seed = true, .seed = 2), NULL);
    DioBlock top = DIO_BLOCK_RESULT;
    EXPECT(city && dio_city_shape_count(city) == 5 && dio_city_shape(city, 4, &top));
    NEAR(top.frame[10], 8);
    dio_city_destroy(city);
    dio_grammar_destroy(grammar);
}

static void edit_a_2d_level(void) {
    DioLevel2d *level = dio_level2d_open("slopes.json", NULL);
    EXPECT(level && dio_level2d_set(level, "/objects/2/rect/x", "4.25", NULL));
    SAME(dio_level2d_region(level, 2)->category, "Coin");
    NEAR(dio_level2d_region(level, 2)->rect.x, 4.25);
    SAME(dio_node_string(dio_node_find(dio_level2d_document(level), "game"), ""), "slopes");
    dio_level2d_close(level);
}

static void animate(void) {
    DioMachine *machine = dio_machine_load("hero.anim.json", NULL, NULL);
    DioAnimators *set = dio_animators_create();
    EXPECT(machine && set);
    DioAnimator hero = dio_animator_add(set, machine, 7);
    EXPECT(dio_animator_trigger(set, hero, "cheer") && dio_animators_update(set, 0.05));
    EXPECT(dio_animator_is_playing(set, hero, "cheer"));
    dio_animators_destroy(set);
    dio_machine_destroy(machine);
}

int main(void) {
    report_a_bad_file();
    walk_draw_and_travel();
    spawn_and_add_a_tag();
    grow_a_tower();
    edit_a_2d_level();
    animate();
    return 0;
}
