/* Sprites, breeds and spawning in a terrain scene when an allocation fails. The sanitizers find what leaks.
 */
#include "support/allocations.h"
#include "support/troupes.h"

static const char SCENE[] =
    "<Terrain heightmap='black.png' world-size='40'/><Gem value='3' place='at: 1 1'/><Spot name='a' pos='5 0 "
    "5'/>"
    "<Sprite url='views.anim.json' directional='1'/><static-part name='wall' pos='0 0 -3'/>"
    "<SpawnGroup count='3' region-min='9 0 9' region-max='15 0 15'><Imp/><static-part/></SpawnGroup>";

static void write_files(void) {
    write_sprites();
    write_plain_png("black.png", 2, 2, 0xFF000000);
}

TEST(a_load_fails_or_is_whole) {
    write_files();
    size_t entities = 0;
    for (long turn = -1, count = 0; turn < count; turn++) {
        allocations = 0;
        refused = turn;
        DioWorld *world = try_troupe(SCENE, BREEDS, DIO_COUNT(BREEDS), NULL);
        refused = -1;
        if (turn < 0) {
            REQUIRE(world);
            count = allocations;
            entities = world->entities.count;
        }
        if (world) {
            assert_int_equal(world->entities.count, entities);
            assert_int_equal(world->story->waypoints.count, 1);
            dio_world_step(world);
            DioDrawList list = frame_of(world, 1);
            assert_int_equal(list.vista.figures.count, entities - 1);
            dio_draw_release(&list);
        }
        dio_world_destroy(world);
    }
}

static size_t count_living_entities(const DioWorld *world) {
    size_t living = 0;
    for (size_t i = 0; i < world->entities.count; i++)
        living += strcmp(world->entities.items[i].state, "removed") != 0;
    return living;
}

TEST(a_refused_spawn_or_removal_changes_nothing) {
    write_files();
    for (long turn = -1, count = 0; turn < count; turn++) {
        DioWorld *world = try_troupe(SCENE, BREEDS, DIO_COUNT(BREEDS), NULL);
        REQUIRE(world);
        size_t living = count_living_entities(world);
        allocations = 0;
        refused = turn;
        for (size_t i = 0; i < 40; i++) {
            int32_t entity = DIO_NONE;
            if (hand->spawn(world, i % DIO_COUNT(BREEDS), (DioVec3){(double)i - 20, 1, 9}, &entity)) continue;
            living++;
            hand->push(world, entity, (DioVec3){0, 1, 0});
            if (i % 10 == 0) dio_world_step(world);
            if (i % 3 == 0) living -= !hand->remove(world, entity);
        }
        living -= !hand->remove(world, entity_named(world, "wall"));
        refused = -1;
        if (turn < 0) count = allocations;
        dio_world_step(world);
        assert_int_equal(count_living_entities(world), living);
        dio_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_load_fails_or_is_whole),
        CASE(a_refused_spawn_or_removal_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
