/* Any allocation may fail while a sector level is edited. */
#include "support/allocations.h"
#include "support/remodels.h"

static const char LEVEL[] =
    "player = {x = 1, y = 1, z = 1}\n"
    "[[sectors]]\nname = \"main\"\nfloor = {texture = \"tiles\"}\nceiling = {z = 6, texture = \"-\"}\n"
    "loops = [{name = \"border\", v = [0,0, 8,0, 0,8], walls = [{texture = \"-\"}, {texture = \"-\"}, "
    "{texture = \"-\"}]}]\n";

static bool operate(DioRemodel *remodel, int operation) {
    switch (operation) {
    case 0: return dio_remodel_draw(remodel, OBLONG(1, -2, 3, 0));
    case 1: return dio_remodel_bridge(remodel, OBLONG(1, 0, 2, 3), 3, 0.5);
    case 2: return dio_remodel_opening(remodel, OBLONG(3, 1, 4, 2), true);
    case 3: return dio_remodel_move(remodel, ONE(VERTEX, 0, 0, 0), (DioVec2){-1, 0});
    case 4: return dio_remodel_add_light(remodel, (DioVec2){0.5, 4});
    case 5: return dio_remodel_rename(remodel, 0, "hall");
    case 6: return dio_remodel_paste(remodel, LEVEL, (DioVec2){20, 0});
    default: return dio_remodel_delete(remodel, ONE(SECTOR, 1));
    }
}

TEST(an_edit_that_runs_out_of_memory_changes_nothing) {
    Works works;
    DioRemodel *remodel = works_open(&works, LEVEL);
    for (int operation = 0; operation < 8; operation++) {
        uint64_t version = dio_document_version(remodel->document);
        long failures = 0;
        /* Under a sanitizer every node is an allocation of its own. */
        for (long index = 0;; index += 1 + index / 40, failures++) {
            allocations = 0;
            refused = index;
            bool done = operate(remodel, operation);
            refused = -1;
            if (allocations <= index) {
                works_commit(&works, done);
                break;
            }
            if (done) dio_document_discard(remodel->document);
            works_commit(&works, true);
            assert_int_equal(dio_document_version(remodel->document), version);
        }
        assert_true(failures > 0 && dio_document_version(remodel->document) != version);
    }
    works_close(&works);
}

TEST(a_reload_that_runs_out_of_memory_spoils_no_later_one) {
    Works works;
    DioRemodel *remodel = works_open(&works, LEVEL);
    DioLevelMemory memory = {0};
    DioSoundness soundness = DIO_BROKEN;
    for (long index = 0; index == 0 || allocations >= index; index++) {
        DioLoad load = {KEEP, .reporter = &(DioReporter){.file = ""},
                        .source = dio_document_source(remodel->document), .root = works.survey.root};
        DioWorld *world = NULL;
        allocations = 0;
        refused = index;
        soundness = dio_load_edited_level(&memory, &load, &world);
        refused = -1;
        assert_true(world || load.reporter->error_count > 0);
        dio_world_destroy(world);
    }
    assert_int_equal(soundness, DIO_SOUND);
    dio_level_memory_release(&memory);
    works_close(&works);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(an_edit_that_runs_out_of_memory_changes_nothing),
        CASE(a_reload_that_runs_out_of_memory_spoils_no_later_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
