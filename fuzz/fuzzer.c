/* A target's scratch folder, and giving it an input. */
#include "targets.h"

#include <diorama/opengl.h>

#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void fuzz_fail(const char *claim, const char *file, int line) {
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, claim);
    abort();
}

uint32_t fuzz_hash(DioBytes input) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < input.size; i++) hash = (hash ^ input.data[i]) * 16777619U;
    return hash ^ hash >> 16;
}

static void link_assets(const char *folder, const char *assets) {
    char full[PATH_MAX];
    DIR *stream = realpath(assets, full) ? opendir(full) : NULL;
    FUZZ_CHECK(stream);
    DioArena arena = {0};
    for (const struct dirent *entry; (entry = readdir(stream));)
        FUZZ_CHECK(entry->d_name[0] == '.' || symlink(dio_path_join(&arena, full, entry->d_name),
                                                      dio_path_join(&arena, folder, entry->d_name)) == 0);
    dio_arena_release(&arena);
    closedir(stream);
}

Fuzzer fuzzer_open(const FuzzTarget *target, uint32_t opengl_every) {
    Fuzzer fuzzer = {target, .opengl_every = opengl_every};
    dio_text_print(&fuzzer.folder, "%s/diorama-fuzz-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    FUZZ_CHECK(fuzzer.folder.bytes && mkdtemp(fuzzer.folder.bytes));
    if (target->assets) link_assets(fuzzer.folder.bytes, target->assets);
    fuzzer.renderer =
        dio_renderer_create(DIO_RENDERER_OPTIONS(.width = 48, .height = 32, .thread_count = 1,
                                                 .backend = dio_opengl(), .flags = DIO_RENDER_FOR_PLAY),
                            NULL);
    FUZZ_CHECK(fuzzer.renderer);
    return fuzzer;
}

const char *fuzzer_write(const Fuzzer *fuzzer, const char *name, DioBytes bytes, DioArena *arena) {
    const char *path = dio_path_join(arena, fuzzer->folder.bytes, name);
    FUZZ_CHECK(path);
    unlink(path); /* so that nothing is written through a link */
    FILE *file = fopen(path, "wb");
    FUZZ_CHECK(file && (!bytes.size || fwrite(bytes.data, bytes.size, 1, file) == 1) && fclose(file) == 0);
    return path;
}

void fuzzer_run(Fuzzer *fuzzer, DioBytes input) {
    const FuzzForm *form = fuzzer->target->forms;
    while (form->sign && !memmem(input.data, input.size, form->sign, strlen(form->sign))) form++;
    fuzzer->target->run(fuzzer, form, input);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

void fuzzer_close(Fuzzer *fuzzer) {
    nftw(fuzzer->folder.bytes, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    dio_renderer_destroy(fuzzer->renderer);
    dio_text_release(&fuzzer->folder);
}
