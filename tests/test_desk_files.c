/* Every example and sample file, opened in its kind's editor and saved elsewhere. */
#include "support/desks.h"

#include <ftw.h>
#include <stdio.h>

static int saved, refused;
static bool are_ours; /* and so all sound */

static bool has_ending(const char *path, const char *const *endings) {
    while (*endings && !dio_ends_with_ignoring_case(path, *endings)) endings++;
    return *endings != NULL;
}

static void save_a_copy(DioDesk *desk, DioBytes original) {
    const char *copy = scratch_path(strrchr(desk->path, '/') + 1);
    assert_false(dio_desk_has_edits(desk));
    if (desk->soundness == DIO_BROKEN && !are_ours) {
        assert_int_equal(dio_desk_save(desk, copy, false), DIO_SAVE_FAILED);
        return;
    }
    if (dio_desk_save(desk, copy, false) != DIO_SAVED) FAIL("%s: %s", desk->path, dio_desk_message(desk));
    if (!dio_file_holds(copy, original)) FAIL("%s has changed", copy);
    remove(copy);
    saved++;
}

static void check_file(const DioKind *kind, const char *path, DioBytes original) {
    bool is_foreign = has_ending(path, (const char *const[]){".tmx", ".tmj", ".ldtk", ".wad", ".map", NULL});
    DioDiagnostics *found = dio_diagnostics_create();
    DioDesk *desk = dio_desk_open(kind, path, NULL, NULL, found);
    const DioDiagnostic *error = dio_diagnostics_get(found, 0);
    if (desk) {
        if (is_foreign) FAIL("%s was opened", path);
        save_a_copy(desk, original);
    } else {
        REQUIRE(error);
        if ((is_foreign || are_ours) && !strstr(error->fix, "diorama convert"))
            FAIL("%s: %s", path, error->message);
        refused++;
    }
    dio_desk_close(desk);
    dio_diagnostics_destroy(found);
}

static int visit(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)place;
    const DioKind *kind = type == FTW_F ? desk_kind_of(path) : NULL;
    if (!kind || !kind->editor) return 0;
    DioArena arena = {0};
    DioFile file;
    REQUIRE(!dio_file_open(&file, path));
    DioBytes original = dio_file_load(&file, 0, file.size, &arena);
    dio_file_close(&file);
    uint64_t stamp = dio_file_stamp(path);
    check_file(kind, path, original);
    assert_true(dio_file_stamp(path) == stamp);
    dio_arena_release(&arena);
    return 0;
}

static void walk(const char *folder, bool ours) {
    desk_use_scratch_state();
    saved = refused = 0;
    are_ours = ours;
    REQUIRE(nftw(folder, visit, 8, 0) == 0);
    print_message("%d saved, %d refused\n", saved, refused);
}

TEST(opening_and_saving_an_example_changes_no_byte) {
    walk("examples", true);
    assert_true(saved >= 10);
}

TEST(opening_and_saving_a_sample_changes_no_byte_and_foreign_ones_are_refused) {
    const char *data = getenv("DIORAMA_DATA");
    if (!data) data = "../shared/data";
    if (!dio_is_folder(data)) {
        print_message("Skipped: the sample files are not here\n");
        return;
    }
    walk(data, false);
    assert_true(saved >= 5 && refused >= 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(opening_and_saving_an_example_changes_no_byte),
        CASE(opening_and_saving_a_sample_changes_no_byte_and_foreign_ones_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
