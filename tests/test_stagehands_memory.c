/* The stagehands of sector levels and cities, when memory runs out and over a long game. */
#include "support/allocations.h"
#include "support/staged_worlds.h"

static const char LEVEL[] =
    HOUSE("things.man = {animation = 'guard.anim.json', directional = true}",
          "things = [{thing = 'man', x = 4, y = 3, z = 1}, {thing = 'Gem', x = 2, y = 2, z = 1, "
          "name = 'ruby', properties = {value = 2}}]\nspots = [{name = 'a', x = 6, y = 1, to = '#up'}]");
static const char CITY[] =
    "node Guard\nnode Gate door(\"#Gate\")\nTown := Guard and box scale(5) and Gate at(9, 0, 0)\n";
static const char *const texts[] = {LEVEL, CITY}, *const names[] = {"house.toml", "city.grammar"};

static size_t living(const DioWorld *world) {
    size_t count = 0;
    for (size_t i = 0; i < world->entities.count; i++)
        count += world->kind->stagehand->bounds(world, (int32_t)i, &(DioBounds){0});
    return count;
}

/* What is refused must change nothing. */
static void play_a_round(DioWorld *world) {
    const DioStagehand *hand = world->kind->stagehand;
    int32_t made[8];
    size_t count = 0;
    size_t expected = living(world);
    hand->set(world, entity_named(world, hand->move_flat ? "man" : "Guard"), "alarmed", 1);
    if (hand->move_flat) hand->move_flat(world, "loft", false, 3.5, 10);
    for (size_t i = 0; i < DIO_COUNT(made); i++)
        count += !hand->spawn(world, i % 4, AT(4, 3, 1), &made[count]);
    expected += count;
    for (size_t i = 0; i < count; i++) {
        bool stayed = hand->move(world, made[i], AT(8.1, 3, 4.8));
        assert_near(ENTITY(world, made[i]).position[0], stayed ? 4 : 8.1, 0);
        dio_world_step(world);
    }
    for (size_t i = 0; i < count; i++) expected -= !hand->remove(world, made[i]);
    assert_int_equal(living(world), expected);
    world->story->news.count = 0; /* as a script would have heard it */
}

TEST(any_allocation_may_fail) {
    for (size_t i = 0; i < DIO_COUNT(texts); i++) {
        const char *path = scratch_path(names[i]);
        long loads = 0;
        for (long nth = 0, was_refused = true; was_refused; nth++) {
            refused = allocations + nth;
            DioWorld *world = try_stage(path, dio_file_in_memory(texts[i], strlen(texts[i])), NULL);
            if (world) play_a_round(world);
            loads += world != NULL;
            was_refused = allocations > refused;
            refused = -1;
            if (world) play_a_round(world);
            dio_world_destroy(world);
        }
        assert_true(loads > 5);
    }
}

TEST(spawning_moving_and_removing_for_ever_takes_no_more_memory) {
    DioWorld *world = open_stage(names[0], LEVEL);
    for (int round = 0; round < 20; round++) play_a_round(world);
    long before = allocations;
    size_t entities = world->entities.count;
    for (int round = 0; round < 200; round++) play_a_round(world);
    /* Only an animator's parameters are allocated, and they are freed with it. */
    assert_true(allocations - before <= 200L * 2);
    assert_int_equal(world->entities.count, entities);
    dio_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(any_allocation_may_fail),
        CASE(spawning_moving_and_removing_for_ever_takes_no_more_memory),
    };
    write_art();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
