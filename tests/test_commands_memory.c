/* Whole commands, with each of their allocations and then each of their writes failing in turn.
 * Without --full, a long run of calls is sampled. */
#include "support/allocations.h"
#include "support/commands.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>

static atomic_long writes;
static long refused_write = -1;
static long most_turns = 120;

static bool may_write(void) {
    if (writes++ != refused_write) return true;
    errno = ENOSPC;
    return false;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WRAP_WRITE(Result, name, parameters, call)                                                           \
    Result __real_##name parameters;                                                                         \
    Result __wrap_##name parameters;                                                                         \
    Result __wrap_##name parameters {                                                                        \
        return may_write() ? (call) : -1;                                                                    \
    }
WRAP_WRITE(ssize_t, write, (int to, const void *bytes, size_t size), __real_write(to, bytes, size))
WRAP_WRITE(ssize_t, pwrite, (int to, const void *bytes, size_t size, off_t at),
           __real_pwrite(to, bytes, size, at))
WRAP_WRITE(int, fsync, (int file), 0 * file) /* a real one would only be slow */
WRAP_WRITE(int, linkat, (int a, const char *from, int b, const char *to, int flags),
           __real_linkat(a, from, b, to, flags))
WRAP_WRITE(int, rename, (const char *from, const char *to), __real_rename(from, to))
WRAP_WRITE(int, mkdir, (const char *path, mode_t mode), __real_mkdir(path, mode))
// NOLINTEND(bugprone-macro-parentheses)

typedef struct Outcome {
    int status;
    long calls;
    uint64_t before, after;
} Outcome;

typedef struct Faults {
    const char *name;
    atomic_long *calls;
    long *refused;
} Faults;

static Outcome run(const char *line, Faults faults, long turn) {
    char whole[400];
    snprintf(whole, sizeof whole, "%s --threads 1", line);
    reset_output_folder();
    Outcome outcome = {.before = digest_of(output_folder)};
    *faults.calls = 0;
    *faults.refused = turn;
    outcome.status = run_command(whole);
    *faults.refused = -1;
    outcome.calls = *faults.calls;
    outcome.after = digest_of(output_folder);
    return outcome;
}

static const char *const lines[] = {
    "new sector @/a/b",
    "set @/old.json /scene/dt 0.25",
    "convert " WORLDS "maps/doom.wad -o @/a/doom.toml",
    "convert " WORLDS "cave.tmj -o @/a",
    "convert " WORLDS "cave.ldtk -o @",
    "convert " WORLDS "sheet.json -o @/a",
    "export " WORLDS "city.grammar -o @/city.obj",
    "export " WORLDS "hills.xml -o @/hills.glb",
    "export " WORLDS "hills.xml -o @/old.json",
    "render " WORLDS "rooms.toml --no-script --size 32x18 -o @/old.png",
    "render " WORLDS "rooms.toml --no-script --size 32x18 --seconds 0.1 -o @/rooms.gif",
    "pack " WORLDS "hills.xml -o @/hills.diorama",
    "play " WORLDS "rooms.toml --no-script --headless --steps 3 --input " WORLDS
    "walk.txt --record @/walk.txt",
};

/* A failure may come after the work is done, as its result is printed; and some are no loss. */
static void fail_each(Faults faults) {
    for (size_t i = 0; i < DIO_COUNT(lines); i++) {
        Outcome sound = run(lines[i], faults, -1);
        if (sound.status != 0 || sound.after == sound.before) FAIL("%s does not work", lines[i]);
        long failures = 0;
        for (long turn = 0; turn < sound.calls; turn += 1 + sound.calls / most_turns) {
            Outcome outcome = run(lines[i], faults, turn);
            bool failed = outcome.status == DIO_EXIT_BAD_INPUT && strstr(what_was_said(), "error");
            failures += failed;
            if ((outcome.after == sound.after && (failed || outcome.status == 0)) ||
                (failed && outcome.after == outcome.before))
                continue;
            FAIL("%s: with %s %ld refused, the status is %d and the folder is %s", lines[i], faults.name,
                 turn, outcome.status,
                 outcome.after == outcome.before ? "as it was"
                 : outcome.after == sound.after  ? "complete"
                                                 : "neither old nor new");
        }
        if (!failures) FAIL("%s did not notice any of %ld refusals", lines[i], sound.calls);
    }
}

TEST(a_failed_write_leaves_the_folder_as_it_was) {
    fail_each((Faults){"write", &writes, &refused_write});
}

TEST(a_failed_allocation_leaves_the_folder_as_it_was) {
    fail_each((Faults){"allocation", &allocations, &refused});
}

int main(int count, char **words) {
    if (count > 1 && !strcmp(words[1], "--full")) most_turns = LONG_MAX;
    const struct CMUnitTest tests[] = {
        CASE(a_failed_write_leaves_the_folder_as_it_was),
        CASE(a_failed_allocation_leaves_the_folder_as_it_was),
    };
    return cmocka_run_group_tests(tests, begin_commands, NULL);
}
