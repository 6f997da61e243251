/* What is fuzzed. The same targets replay the corpus in the tests. A fault aborts. */
#ifndef DIO_FUZZ_TARGETS_H
#define DIO_FUZZ_TARGETS_H

#include "base/files.h"

#include <diorama/render.h>

/* One sort of input. It is saved under a name, and loaded itself or by way of a world that uses it. */
typedef struct FuzzForm {
    const char *sign; /* bytes that only this sort holds; NULL takes all the rest, and ends a list */
    const char *name;
    const char *host_name, *host; /* may be NULL */
} FuzzForm;

typedef struct Fuzzer {
    const struct FuzzTarget *target;
    DioText folder; /* for the input, beside links to the target's assets */
    DioRenderer *renderer;
    uint32_t opengl_every; /* software OpenGL is slow, so only one input in so many goes through it */
} Fuzzer;

typedef struct FuzzTarget {
    const char *name;
    const char *assets; /* a folder, from the repository's root; may be NULL */
    void (*run)(Fuzzer *fuzzer, const FuzzForm *form, DioBytes input);
    FuzzForm forms[5];
} FuzzTarget;

extern const FuzzTarget fuzz_targets[]; /* ends with one that has no name */

Fuzzer fuzzer_open(const FuzzTarget *target, uint32_t opengl_every);
void fuzzer_run(Fuzzer *fuzzer, DioBytes input);
void fuzzer_close(Fuzzer *fuzzer);

/* For the targets. */
const char *fuzzer_write(const Fuzzer *fuzzer, const char *name, DioBytes bytes, DioArena *arena);
uint32_t fuzz_hash(DioBytes input);
_Noreturn void fuzz_fail(const char *claim, const char *file, int line);
#define FUZZ_CHECK(claim) ((claim) ? (void)0 : fuzz_fail(#claim, __FILE__, __LINE__))

void fuzz_world(Fuzzer *fuzzer, const FuzzForm *form, DioBytes input);
void fuzz_recording(Fuzzer *fuzzer, const FuzzForm *form, DioBytes input);
void fuzz_patches(Fuzzer *fuzzer, const FuzzForm *form, DioBytes input);

#endif
