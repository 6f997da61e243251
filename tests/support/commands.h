/* Running the command inside a test's own process. */
#ifndef DIO_TESTS_COMMANDS_H
#define DIO_TESTS_COMMANDS_H

#include "cli/cli.h"
#include "support/testing.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#define WORLDS "tests/frozen/0.1/worlds/"

static const char *output_folder, *transcript;
static uint64_t digest;

static inline int begin_commands(void **unused) {
    (void)unused;
    output_folder = scratch_path("out");
    transcript = scratch_path("said.txt");
    return 0;
}

static inline uint64_t hashed(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    return hash;
}

static inline int add_to_digest(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)place;
    uint64_t hash = hashed(1, path, strlen(path));
    FILE *file = type == FTW_F ? fopen(path, "rb") : NULL;
    char part[4096];
    for (size_t size; file && (size = fread(part, 1, sizeof part, file));) hash = hashed(hash, part, size);
    if (file) fclose(file);
    digest += hash;
    return 0;
}

/* Of every name and byte in a file or a folder. */
static inline uint64_t digest_of(const char *path) {
    digest = 0;
    REQUIRE(nftw(path, add_to_digest, 8, FTW_PHYS) == 0);
    return digest;
}

/* Leaves only an old.json, which is a 2D level, and an old.png. */
static inline void reset_output_folder(void) {
    static const char old[] = "{\"categories\": [\"Static\"], \"objects\": [], \"scene\": {\"dt\": 0.5, "
                              "\"pixelUnitSize\": {\"x\": 8, \"y\": 8},"
                              "\"rect\": {\"x\": 0, \"y\": 0, \"width\": 9, \"height\": 9, \"yUp\": false}}}";
    remove_scratch_folder("out");
    write_scratch("out/old.json", old, strlen(old));
    write_scratch("out/old.png", "old", 3);
}

/* A word's first @ stands for the output folder. All that it prints goes to the transcript. */
static inline int run_command(const char *line) {
    char words[16][400];
    char *pointers[16];
    size_t count = 0;
    for (; *line; count++, line += strspn(line, " ")) {
        bool is_output = *line == '@';
        int length = (int)strcspn(line += is_output, " ");
        snprintf(pointers[count] = words[count], sizeof *words, "%s%.*s", is_output ? output_folder : "",
                 length, line);
        line += length;
    }
    fflush(stdout);
    const int kept[] = {dup(STDOUT_FILENO), dup(STDERR_FILENO),
                        open(transcript, O_WRONLY | O_CREAT | O_TRUNC, 0666)};
    REQUIRE(dup2(kept[2], STDOUT_FILENO) >= 0 && dup2(kept[2], STDERR_FILENO) >= 0);
    int status = dio_run_command_line(pointers, count);
    REQUIRE(dup2(kept[0], STDOUT_FILENO) >= 0 && dup2(kept[1], STDERR_FILENO) >= 0);
    for (size_t i = 0; i < DIO_COUNT(kept); i++) close(kept[i]);
    return status;
}

static inline const char *what_was_said(void) {
    static char text[1 << 16];
    FILE *file = fopen(transcript, "rb");
    REQUIRE(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

#endif
