/* Packs under failing allocations, and with any one byte changed. */
#include "api/pack/pack.h"
#include "base/packed.h"
#include "base/zip.h"
#include "support/allocations.h"
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char pack_path[] = "/tmp/diorama-pack-XXXXXX";
static const DioLoadOptions options = {.struct_size = sizeof options, .thread_count = 1};

static bool pack(DioDiagnostics *diagnostics) {
    DioPacking packing = {0};
    DioText lines = {0};
    bool packed = dio_pack(&packing, "examples/starters/animator", &options, pack_path, diagnostics);
    if (packed) dio_list_left_out(&packing, pack_path, &lines);
    dio_text_release(&lines);
    dio_packing_release(&packing);
    return packed;
}

static DioBytes bytes_of(const char *path, DioArena *arena) {
    DioFile file;
    DioBytes bytes = dio_file_open(&file, path) ? (DioBytes){0} : dio_file_load(&file, 0, file.size, arena);
    dio_file_close(&file);
    return bytes;
}

static void a_pack_is_whole_or_the_failure_is_reported(void **state) {
    (void)state;
    DioArena arena = {0};
    DioDiagnostics *diagnostics = dio_diagnostics_create();
    allocations = 0;
    assert_true(pack(diagnostics));
    long needed = allocations;
    DioBytes whole = bytes_of(pack_path, &arena);
    for (long i = 0; i < needed; i++) {
        unlink(pack_path);
        dio_diagnostics_clear(diagnostics);
        allocations = 0;
        refused = i;
        bool packed = pack(diagnostics);
        refused = -1;
        assert_true(packed ? dio_file_holds(pack_path, whole) : access(pack_path, F_OK) != 0);
        assert_true(packed || dio_diagnostics_total(diagnostics, DIO_SEVERITY_ERROR) > 0);
    }
    dio_diagnostics_destroy(diagnostics);
    dio_arena_release(&arena);
}

static void a_changed_byte_never_gives_other_contents(void **state) {
    (void)state;
    DioArena arena = {0};
    assert_true(pack(NULL));
    DioBytes whole = bytes_of(pack_path, &arena);
    DioBytes text = bytes_of("examples/starters/animator/hero.anim.json", &arena);
    const char *inner = dio_path_join(&arena, pack_path, "hero.anim.json");
    FILE *stream = fopen(pack_path, "r+b");
    assert_non_null(stream);
    size_t refusals = 0;
    for (size_t i = 0; i < whole.size; i++) {
        assert_int_equal(pwrite(fileno(stream), &(uint8_t){whole.data[i] ^ 0xFF}, 1, (off_t)i), 1);
        DioZip zip;
        assert_null(dio_file_open(&zip.file, pack_path));
        if (!dio_zip_open(&zip)) dio_zip_check(&zip, &(DioReporter){0});
        dio_file_close(&zip.file);
        bool is_read = bytes_of(inner, &arena).data != NULL;
        assert_true(!is_read || dio_file_holds(inner, text));
        refusals += !is_read;
        assert_int_equal(pwrite(fileno(stream), whole.data + i, 1, (off_t)i), 1);
    }
    assert_in_range(refusals, 100, whole.size - 100);
    fclose(stream);
    dio_arena_release(&arena);
}

static void paths_are_tidied(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"/a//b/./c/", "a/b/c"}, {"a/b/../../c", "c"}, {"a/..", ""},
        {".../..a", ".../..a"},  {"..", NULL},         {"a/../../a", NULL}};
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        char path[32];
        snprintf(path, sizeof path, "%s", cases[i][0]);
        assert_int_equal(dio_path_tidy(path), cases[i][1] != NULL);
        if (cases[i][1]) assert_string_equal(path, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_pack_is_whole_or_the_failure_is_reported),
                                       cmocka_unit_test(a_changed_byte_never_gives_other_contents),
                                       cmocka_unit_test(paths_are_tidied)};
    int descriptor = mkstemp(pack_path);
    if (descriptor < 0) return 1;
    close(descriptor);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    unlink(pack_path);
    return failures;
}
