/* libFuzzer's way in. DIORAMA_FUZZ names the target; without it, they are listed. */
#include "targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OPENGL_EVERY = 128 };

static Fuzzer fuzzer;

static void finish(void) {
    fuzzer_close(&fuzzer);
}

__attribute__((visibility("default"))) int LLVMFuzzerInitialize(const int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(const int *count, char ***words) {
    (void)count, (void)words;
    const char *name = getenv("DIORAMA_FUZZ");
    for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
        if (!name) puts(target->name);
        if (!name || strcmp(name, target->name) != 0) continue;
        fuzzer = fuzzer_open(target, OPENGL_EVERY);
        return atexit(finish);
    }
    if (name) fprintf(stderr, "There is no target \"%s\".\n", name);
    exit(name ? 2 : 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzzer_run(&fuzzer, (DioBytes){data, size});
    return 0;
}
