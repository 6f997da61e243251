/* Every input in fuzz/corpus, among them all that ever showed a fault, goes through its target. */
#include "support/testing.h"

#include "assets/finder.h"
#include "targets.h"

static size_t replay(const FuzzTarget *target) {
    DioFinder finder = {0};
    DioPaths paths = {0};
    dio_finder_add_root(&finder, "fuzz/corpus", target->name);
    dio_finder_list(&finder, 0, "", &paths);
    Fuzzer fuzzer = fuzzer_open(target, 1);
    size_t count = 0;
    for (size_t i = 0; i < paths.count; i++) {
        DioFile file;
        if (dio_file_open(&file, paths.items[i])) continue;
        print_message("%s\n", paths.items[i]);
        fuzzer_run(&fuzzer, dio_file_load(&file, 0, file.size, &finder.arena));
        dio_file_close(&file);
        count++;
    }
    fuzzer_close(&fuzzer);
    free(paths.items);
    dio_finder_release(&finder);
    return count;
}

TEST(each_target_has_inputs_and_none_shows_a_fault) {
    for (const FuzzTarget *target = fuzz_targets; target->name; target++)
        if (!replay(target)) FAIL("fuzz/corpus/%s is empty", target->name);
}

int main(void) {
    const struct CMUnitTest tests[] = {CASE(each_target_has_inputs_and_none_shows_a_fault)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
