/* Reading an OBJ model and turning a level into meshes when memory runs out. */
#include "support/allocations.h"
#include "support/testing.h"
#include "world/kind.h"

/* Refuses each allocation in turn, until an attempt needs fewer. */
static void refuse_in_turn(bool (*attempt)(const void *subject, DioReporter *reporter), const void *subject) {
    for (long nth = 0;; nth += 1 + nth / 40) {
        DioReporter reporter = {0};
        refused = allocations + nth;
        bool done = attempt(subject, &reporter);
        bool was_refused = allocations > refused;
        refused = -1;
        assert_int_equal(done, !was_refused);
        assert_int_equal(reporter.error_count > 0, was_refused);
        if (!done) continue;
        assert_true(nth > 20);
        return;
    }
}

static bool read_model(const void *path, DioReporter *reporter) {
    DioArena arena = {0};
    DioStore store = {.arena = &arena};
    bool done = dio_store_model(&store, path, reporter) != NULL;
    if (done && arena.failed) dio_report_out_of_memory(reporter); /* as a kind does */
    done &= !arena.failed;
    dio_store_release(&store);
    dio_arena_release(&arena);
    return done;
}

TEST(any_allocation_may_fail_while_an_obj_is_read) {
    static const char library[] = "newmtl a\nmap_Kd a.png\nsheen 1\nnewmtl b\nKd 1 0 0\n";
    static const char model[] = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nusemtl a\ns 1\nf 1 2 3 "
                                "4\nusemtl b\nf 3 2 1\nl 1 2\n";
    write_plain_png("a.png", 1, 1, 0xFFFFFFFF);
    write_scratch("a.mtl", library, strlen(library));
    const char *path = write_scratch("a.obj", model, strlen(model));
    if (read_model(path, &(DioReporter){0})) {
        refuse_in_turn(read_model, path);
    } else {
        print_message("Skipped: this build does not read OBJ\n");
    }
}

static bool make_meshes(const void *subject, DioReporter *reporter) {
    const DioWorld *world = subject;
    DioWorld *meshes = world->kind->as_meshes(world, NULL, reporter);
    bool done = meshes != NULL;
    dio_world_destroy(meshes);
    return done;
}

TEST(any_allocation_may_fail_while_a_level_becomes_meshes) {
    DioWorld *world = load_level(KEEP);
    refuse_in_turn(make_meshes, world);
    dio_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(any_allocation_may_fail_while_an_obj_is_read),
        CASE(any_allocation_may_fail_while_a_level_becomes_meshes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
