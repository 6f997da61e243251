/* Saving, other programs' changes, and crashes. The linker sends the calls that a save makes here, so that
 * something can happen at each. */
#include "support/dots.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define ONE DOTS(DOT_AT(0, 0))
#define MOVED DOTS(DOT_AT(1, 0))
#define THEIRS DOTS(DOT_AT(0, 7))

static bool (*at_each_call)(const char *name); /* false fails the call */
static int calls_left;
static DioArena arena;

static bool goes_ahead(const char *name) {
    bool (*hook)(const char *name) = at_each_call;
    at_each_call = NULL;
    bool goes = !hook || hook(name);
    at_each_call = hook;
    if (!goes) errno = ENOSPC;
    return goes;
}

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker chooses these names
#define WRAP(Result, name, parameters, arguments)                                                            \
    Result __real_##name parameters;                                                                         \
    Result __wrap_##name parameters;                                                                         \
    Result __wrap_##name parameters {                                                                        \
        return goes_ahead(#name) ? __real_##name arguments : -1;                                             \
    }
WRAP(ssize_t, write, (int file, const void *bytes, size_t size),
     (file, bytes, at_each_call &&size > 8 ? 8 : size))
WRAP(int, fsync, (int file), (file))
WRAP(int, linkat, (int a, const char *from, int b, const char *to, int flags), (a, from, b, to, flags))
WRAP(int, rename, (const char *from, const char *to), (from, to))
WRAP(int, unlink, (const char *path), (path))
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

static void move_a_dot(DioDesk *desk) {
    dio_desk_select(desk, DOT(0));
    desk_key(desk, DIO_KEY_RIGHT, 0);
}

static DioDesk *open_and_edit(void) {
    remove_scratch_folder("state");
    DioDesk *desk = dots_open(ONE);
    move_a_dot(desk);
    return desk;
}

static DioDesk *reopen(const char *name) {
    return desk_open_path(dots_kind(DIO_SCENE_NONE), scratch_path(name), NULL);
}

static void write_text(const char *name, const char *text) {
    write_scratch(name, text, strlen(text));
}

static size_t count_files(const char *pattern) {
    glob_t found = {0};
    glob(dio_path_join(&arena, scratch_path("."), pattern), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static size_t count_copies(void) {
    return count_files("state/diorama/*");
}

static void assert_says(const DioDesk *desk, const char *words) {
    if (!strstr(dio_desk_message(desk), words))
        FAIL("\"%s\" is not in \"%s\"", words, dio_desk_message(desk));
}

static void assert_saves(DioDesk *desk, const char *path, bool overwrite) {
    assert_int_equal(dio_desk_save(desk, path, overwrite), DIO_SAVED);
    assert_string_equal(desk_file_text(desk->path), desk_text(desk));
    assert_false(dio_desk_has_edits(desk));
}

static void assert_not_saved(DioDesk *desk, DioSaving result, const char *words, const char *on_disk) {
    assert_int_equal(dio_desk_save(desk, NULL, result == DIO_SAVE_FAILED), result);
    assert_says(desk, words);
    assert_string_equal(desk_file_text(desk->path), on_disk);
    assert_true(dio_desk_has_edits(desk));
}

TEST(a_save_writes_the_text_and_shows_the_full_path_for_two_seconds) {
    DioDesk *desk = open_and_edit();
    assert_saves(desk, NULL, false);
    assert_string_equal(desk_file_text(scratch_path("dots.json")), MOVED);
    desk_wait(desk, 1.9);
    assert_says(desk, scratch_path("dots.json"));
    desk_wait(desk, 0.2);
    assert_string_equal(dio_desk_message(desk), "");
    desk_undo(desk);
    assert_true(dio_desk_has_edits(desk));
    desk_redo(desk);
    assert_false(dio_desk_has_edits(desk));
    dio_desk_close(desk);
}

TEST(after_one_file_and_then_another_are_opened_only_the_second_is_saved) {
    DioDesk *first = open_and_edit();
    DioDesk *second = desk_open_as(first->kind, "second.json", ONE);
    dio_desk_close(first);
    move_a_dot(second);
    assert_saves(second, NULL, false);
    assert_string_equal(desk_file_text(scratch_path("dots.json")), ONE);
    assert_string_equal(desk_file_text(scratch_path("second.json")), MOVED);
    dio_desk_close(second);
}

TEST(a_change_of_only_a_property_is_an_unsaved_edit) {
    DioDesk *desk = dots_open(ONE);
    desk_click(desk, (DioVec2){0, 0}, 0);
    assert_false(dio_desk_has_edits(desk));
    desk_panel_set(desk, "name", "spot");
    assert_true(dio_desk_has_edits(desk));
    dio_desk_close(desk);
}

TEST(unchanged_text_is_written_under_a_new_name_which_becomes_its_own) {
    DioDesk *desk = dots_open(ONE);
    const char *path = dio_path_join(&arena, scratch_path("."), "new/folder/copy.json");
    assert_saves(desk, path, false);
    move_a_dot(desk);
    assert_saves(desk, NULL, false);
    assert_string_equal(desk_file_text(path), MOVED);
    assert_int_equal(dio_desk_save(desk, scratch_path("dots.json"), false), DIO_SAVE_CONFLICT);
    assert_string_equal(desk_file_text(scratch_path("dots.json")), ONE);
    assert_int_equal(dio_desk_save(desk, scratch_path("dots.txt"), true), DIO_SAVE_FAILED);
    assert_int_equal(dio_desk_save(desk, scratch_path("new"), true), DIO_SAVE_FAILED);
    assert_saves(desk, scratch_path("dots.json"), true);
    dio_desk_close(desk);
}

TEST(a_file_keeps_its_byte_order_mark_and_its_encoding) {
    for (size_t big_endian = 0; big_endian < 2; big_endian++) {
        uint8_t before[2 * sizeof ONE] = {0xFF - (uint8_t)big_endian, 0xFE + (uint8_t)big_endian};
        uint8_t after[2 * sizeof ONE] = {before[0], before[1]};
        for (size_t i = 0; i < strlen(ONE); i++) {
            before[2 + 2 * i + big_endian] = (uint8_t)ONE[i];
            after[2 + 2 * i + big_endian] = (uint8_t)MOVED[i];
        }
        write_scratch("wide.json", before, sizeof before);
        DioDesk *desk = reopen("wide.json");
        move_a_dot(desk);
        assert_int_equal(dio_desk_save(desk, NULL, false), DIO_SAVED);
        assert_true(dio_file_holds(desk->path, (DioBytes){after, sizeof after}));
        dio_desk_close(desk);
    }
}

TEST(a_new_file_is_made_by_its_first_save_even_unfinished) {
    DioDesk *desk = dots_open(NULL);
    desk_wait(desk, 1);
    assert_int_equal(desk->soundness, DIO_UNFINISHED);
    assert_int_not_equal(access(desk->path, F_OK), 0);
    assert_false(dio_desk_has_edits(desk));
    assert_saves(desk, NULL, false);
    assert_says(desk, "cannot be played yet");
    dio_desk_close(desk);
    desk = dots_open(NULL);
    write_text("dots.json", THEIRS);
    assert_int_equal(dio_desk_save(desk, NULL, false), DIO_SAVE_CONFLICT);
    dio_desk_close(desk);
}

TEST(a_broken_document_is_not_saved) {
    DioDesk *desk = dots_open(ONE);
    desk_drag(desk, (DioVec2){1, 0}, (DioVec2){-3, 0}, 0);
    assert_not_saved(desk, DIO_SAVE_FAILED, "line 1: \"size\" takes a number from 0 to 10", ONE);
    dio_desk_close(desk);
}

TEST(a_save_keeps_permissions_and_links_even_one_whose_file_is_gone) {
    write_text("real/dots.json", ONE);
    REQUIRE(chmod(scratch_path("real/dots.json"), 0640) == 0);
    REQUIRE(symlink("real/dots.json", scratch_path("link.json")) == 0);
    DioDesk *desk = reopen("link.json");
    move_a_dot(desk);
    assert_saves(desk, NULL, false);
    struct stat status;
    REQUIRE(stat(scratch_path("real/dots.json"), &status) == 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    remove(scratch_path("real/dots.json"));
    assert_saves(desk, NULL, false);
    assert_string_equal(desk_file_text(scratch_path("real/dots.json")), MOVED);
    assert_true(lstat(scratch_path("link.json"), &status) == 0 && S_ISLNK(status.st_mode));
    dio_desk_close(desk);
}

TEST(a_read_only_file_is_refused_until_it_may_be_written) {
    DioDesk *desk = open_and_edit();
    REQUIRE(chmod(desk->path, 0444) == 0);
    assert_not_saved(desk, DIO_SAVE_FAILED, "is read-only", ONE);
    REQUIRE(chmod(desk->path, 0644) == 0);
    assert_saves(desk, NULL, false);
    dio_desk_close(desk);
}

TEST(a_read_only_folder_gives_a_message_and_keeps_the_edits) {
    DioDesk *desk = desk_open_as(dots_kind(DIO_SCENE_NONE), "locked/dots.json", ONE);
    move_a_dot(desk);
    REQUIRE(chmod(scratch_path("locked"), 0555) == 0);
    enum { NOBODY = 65534 };
    bool is_root = geteuid() == 0; /* for whom no folder is read-only */
    if (is_root && (chmod(scratch_path("."), 0711) != 0 || seteuid(NOBODY) != 0)) {
        print_message("Skipped: no folder is read-only for this user\n");
    } else {
        DioSaving result = dio_desk_save(desk, NULL, false);
        REQUIRE(!is_root || seteuid(0) == 0);
        assert_int_equal(result, DIO_SAVE_FAILED);
        assert_says(desk, strerror(EACCES));
        assert_string_equal(desk_file_text(desk->path), ONE);
    }
    REQUIRE(chmod(scratch_path("locked"), 0755) == 0);
    assert_saves(desk, NULL, false);
    dio_desk_close(desk);
}

TEST(a_file_cut_short_by_the_system_is_not_saved_and_the_next_save_works) {
    DioDesk *desk = open_and_edit();
    struct rlimit limit;
    REQUIRE(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, limit.rlim_max});
    DioSaving result = dio_desk_save(desk, NULL, false);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_int_equal(result, DIO_SAVE_FAILED);
    assert_says(desk, strerror(EFBIG));
    assert_string_equal(desk_file_text(desk->path), ONE);
    assert_saves(desk, NULL, false);
    dio_desk_close(desk);
}

static bool fill_the_disk(const char *name) {
    return strcmp(name, "unlink") == 0 || calls_left-- > 0;
}

TEST(a_disk_that_fills_at_any_moment_keeps_the_file_and_the_edits) {
    DioDesk *desk = open_and_edit();
    int moment = 0;
    for (;; moment++) {
        calls_left = moment;
        at_each_call = fill_the_disk;
        DioSaving result = dio_desk_save(desk, NULL, false);
        at_each_call = NULL;
        assert_int_equal(count_files("dots.json*"), 1);
        if (result == DIO_SAVED) break;
        assert_says(desk, strerror(ENOSPC));
        assert_string_equal(desk_file_text(desk->path), ONE);
        assert_true(dio_desk_has_edits(desk));
    }
    assert_true(moment >= 6);
    assert_string_equal(desk_file_text(desk->path), MOVED);
    dio_desk_close(desk);
}

static bool die_in_turn(const char *name) {
    (void)name;
    if (calls_left-- == 0) raise(SIGKILL);
    return true;
}

/* The child keeps one edit aside and then a second, and saves. Gives whether it lived to the end. */
static bool edit_in_a_child(int moment) {
    remove_scratch_folder("state");
    write_text("killed/dots.json", ONE);
    pid_t child = fork();
    if (child == 0) {
        DioDesk *desk = reopen("killed/dots.json");
        move_a_dot(desk);
        desk_wait(desk, 1);
        calls_left = moment;
        at_each_call = die_in_turn;
        move_a_dot(desk);
        desk_wait(desk, 1);
        _exit(dio_desk_save(desk, NULL, false) != DIO_SAVED);
    }
    int status = 0;
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child);
    REQUIRE(WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL : WEXITSTATUS(status) == 0);
    return !WIFSIGNALED(status);
}

TEST(a_kill_at_any_moment_leaves_the_new_file_or_the_old_with_its_edits_on_offer) {
    static const char twice_moved[] = DOTS(DOT_AT(2, 0));
    int outcomes[3] = {0};
    desk_use_scratch_state();
    for (int moment = 0; !edit_in_a_child(moment); moment++) {
        DioDesk *desk = reopen("killed/dots.json");
        bool is_new = strcmp(desk_text(desk), twice_moved) == 0;
        if (!is_new) assert_string_equal(desk_text(desk), ONE);
        assert_int_equal(dio_desk_can_recover(desk), !is_new);
        dio_desk_recover(desk, true);
        bool has_both = strcmp(desk_text(desk), twice_moved) == 0;
        if (!has_both) assert_string_equal(desk_text(desk), MOVED);
        outcomes[has_both + is_new]++;
        dio_desk_close(desk);
    }
    assert_true(outcomes[0] >= 8 && outcomes[1] >= 6 && outcomes[2] >= 2);
}

TEST(a_change_with_the_same_size_and_time_is_still_a_conflict) {
    DioDesk *desk = open_and_edit();
    struct stat status;
    int file = open(desk->path, O_WRONLY);
    REQUIRE(file >= 0 && fstat(file, &status) == 0 && write(file, THEIRS, strlen(THEIRS)) == status.st_size);
    REQUIRE(futimens(file, (struct timespec[]){status.st_atim, status.st_mtim}) == 0 && close(file) == 0);
    assert_not_saved(desk, DIO_SAVE_CONFLICT, "changed by another program", THEIRS);
    assert_saves(desk, NULL, true);
    dio_desk_close(desk);
}

static bool write_theirs_during_the_sync(const char *name) {
    if (strcmp(name, "fsync") == 0) write_text("dots.json", THEIRS);
    return true;
}

TEST(a_change_made_during_the_save_is_a_conflict) {
    DioDesk *desk = open_and_edit();
    at_each_call = write_theirs_during_the_sync;
    assert_not_saved(desk, DIO_SAVE_CONFLICT, "changed by another program", THEIRS);
    at_each_call = NULL;
    assert_int_equal(count_files("dots.json*"), 1);
    dio_desk_close(desk);
}

TEST(a_file_that_is_touched_or_given_the_same_edits_is_no_conflict) {
    DioDesk *desk = open_and_edit();
    write_text("dots.json", ONE);
    desk_wait(desk, 1);
    assert_false(dio_desk_file_changed(desk));
    write_text("dots.json", MOVED);
    desk_wait(desk, 1);
    assert_false(dio_desk_file_changed(desk) || dio_desk_has_edits(desk));
    dio_desk_close(desk);
}

TEST(with_no_edits_the_file_is_followed_and_so_is_its_encoding) {
    DioDesk *desk = dots_open(ONE);
    write_text("dots.json", "\xEF\xBB\xBF" THEIRS);
    desk_wait(desk, 0.5);
    assert_string_equal(desk_text(desk), THEIRS);
    assert_false(dio_desk_file_changed(desk) || dio_desk_has_edits(desk));
    move_a_dot(desk);
    assert_int_equal(dio_desk_save(desk, NULL, false), DIO_SAVED);
    assert_string_equal(desk_file_text(desk->path), "\xEF\xBB\xBF" DOTS(DOT_AT(1, 7)));
    dio_desk_close(desk);
}

TEST(with_edits_either_version_may_be_chosen) {
    DioDesk *desk = open_and_edit();
    write_text("dots.json", THEIRS);
    desk_wait(desk, 1);
    assert_true(dio_desk_file_changed(desk));
    assert_string_equal(desk_text(desk), MOVED);
    dio_desk_take_file(desk);
    assert_string_equal(desk_text(desk), THEIRS);
    assert_false(dio_desk_file_changed(desk) || dio_desk_has_edits(desk));
    desk_undo(desk);
    assert_string_equal(desk_text(desk), MOVED);
    write_text("dots.json", THREE_DOTS);
    desk_wait(desk, 1);
    dio_desk_keep_edits(desk);
    desk_wait(desk, 1);
    assert_false(dio_desk_file_changed(desk));
    assert_not_saved(desk, DIO_SAVE_CONFLICT, "another program", THREE_DOTS);
    dio_desk_close(desk);
}

TEST(a_file_that_stops_parsing_is_reported_and_the_text_is_kept) {
    DioDesk *desk = dots_open(ONE);
    static const char *const spoilt[] = {"{\"foreign\": true}", "", "{\n\"dots\": oops"};
    for (size_t i = 0; i < DIO_COUNT(spoilt); i++) {
        dio_desk_say(desk, "nothing");
        write_text("dots.json", spoilt[i]);
        desk_wait(desk, 1);
        assert_says(desk, "the text here is kept");
        assert_string_equal(desk_text(desk), ONE);
        assert_int_equal(dio_desk_save(desk, NULL, false), DIO_SAVE_CONFLICT);
    }
    write_text("dots.json", THEIRS);
    desk_wait(desk, 1);
    assert_string_equal(desk_text(desk), THEIRS);
    dio_desk_close(desk);
}

TEST(a_deleted_file_counts_as_unsaved_and_is_written_again) {
    DioDesk *desk = desk_open_as(dots_kind(DIO_SCENE_NONE), "doomed/dots.json", ONE);
    remove_scratch_folder("doomed");
    desk_wait(desk, 1);
    assert_says(desk, "is gone");
    assert_true(dio_desk_has_edits(desk));
    assert_false(dio_desk_file_changed(desk));
    assert_saves(desk, NULL, false);
    dio_desk_close(desk);
}

TEST(edits_are_kept_aside_after_a_drag_and_until_they_are_saved_undone_or_given_up) {
    DioDesk *desk = open_and_edit();
    desk_hold(desk, (DioVec2){1, 0}, (DioVec2){3, 3}, 0);
    desk_wait(desk, 2);
    assert_int_equal(count_copies(), 0);
    desk_let_go(desk);
    desk_wait(desk, 1);
    assert_int_equal(count_copies(), 1);
    assert_int_equal(count_files("dots.json*") + count_files(".d*"), 1);
    assert_saves(desk, NULL, false);
    assert_int_equal(count_copies(), 0);
    desk_undo(desk);
    desk_wait(desk, 1);
    assert_int_equal(count_copies(), 1);
    desk_redo(desk);
    desk_wait(desk, 1);
    assert_int_equal(count_copies(), 0);
    desk_undo(desk);
    desk_wait(desk, 1);
    dio_desk_close(desk);
    assert_int_equal(count_copies(), 0);
}

static void crash(DioDesk *desk) {
    dio_desk_leave_edits(desk);
    dio_desk_close(desk);
}

TEST(lost_edits_are_offered_until_they_are_answered_and_come_back_as_a_step) {
    crash(open_and_edit());
    dio_desk_close(reopen("dots.json"));
    DioDesk *other = desk_open_as(dots_kind(DIO_SCENE_NONE), "elsewhere/dots.json", ONE);
    assert_false(dio_desk_can_recover(other));
    dio_desk_close(other);
    DioDesk *desk = reopen("dots.json");
    assert_true(dio_desk_can_recover(desk) && !dio_desk_recovery_is_stale(desk));
    dio_desk_recover(desk, true);
    assert_string_equal(desk_text(desk), MOVED);
    assert_false(dio_desk_can_recover(desk));
    desk_undo(desk);
    assert_string_equal(desk_text(desk), ONE);
    desk_redo(desk);
    crash(desk);
    desk = reopen("dots.json");
    dio_desk_recover(desk, false);
    assert_string_equal(desk_text(desk), ONE);
    assert_int_equal(count_copies(), 0);
    dio_desk_close(desk);
}

TEST(edits_to_a_file_that_has_changed_since_say_so_and_do_not_replace_it_unasked) {
    crash(open_and_edit());
    write_text("dots.json", THEIRS);
    DioDesk *desk = reopen("dots.json");
    assert_true(dio_desk_recovery_is_stale(desk));
    assert_says(desk, "has changed since");
    dio_desk_recover(desk, true);
    assert_string_equal(desk_text(desk), MOVED);
    assert_not_saved(desk, DIO_SAVE_CONFLICT, "another program", THEIRS);
    assert_saves(desk, NULL, true);
    dio_desk_close(desk);
}

TEST(two_editors_of_one_file_keep_their_copies_apart) {
    DioDesk *first = open_and_edit();
    desk_wait(first, 1);
    move_a_dot(first);
    desk_wait(first, 1);
    DioDesk *second = reopen("dots.json");
    assert_false(dio_desk_can_recover(second));
    move_a_dot(second);
    desk_wait(second, 1);
    assert_int_equal(count_copies(), 2);
    assert_saves(second, NULL, false);
    assert_int_equal(count_copies(), 1);
    desk_wait(first, 1);
    assert_true(dio_desk_file_changed(first));
    dio_desk_close(first);
    dio_desk_close(second);
}

TEST(without_a_state_folder_the_copy_goes_under_home_and_a_failure_is_told) {
    DioDesk *desk = open_and_edit();
    unsetenv("XDG_STATE_HOME");
    setenv("HOME", desk->path, 1);
    desk_wait(desk, 1);
    assert_says(desk, "would not outlast a crash");
    setenv("HOME", scratch_path("home"), 1);
    desk_wait(desk, 10);
    setenv("XDG_STATE_HOME", scratch_path("state"), 1);
    assert_int_equal(count_files("home/.local/state/diorama/dots.json-*"), 1);
    dio_desk_close(desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_save_writes_the_text_and_shows_the_full_path_for_two_seconds),
        CASE(after_one_file_and_then_another_are_opened_only_the_second_is_saved),
        CASE(a_change_of_only_a_property_is_an_unsaved_edit),
        CASE(unchanged_text_is_written_under_a_new_name_which_becomes_its_own),
        CASE(a_file_keeps_its_byte_order_mark_and_its_encoding),
        CASE(a_new_file_is_made_by_its_first_save_even_unfinished),
        CASE(a_broken_document_is_not_saved),
        CASE(a_save_keeps_permissions_and_links_even_one_whose_file_is_gone),
        CASE(a_read_only_file_is_refused_until_it_may_be_written),
        CASE(a_read_only_folder_gives_a_message_and_keeps_the_edits),
        CASE(a_file_cut_short_by_the_system_is_not_saved_and_the_next_save_works),
        CASE(a_disk_that_fills_at_any_moment_keeps_the_file_and_the_edits),
        CASE(a_kill_at_any_moment_leaves_the_new_file_or_the_old_with_its_edits_on_offer),
        CASE(a_change_with_the_same_size_and_time_is_still_a_conflict),
        CASE(a_change_made_during_the_save_is_a_conflict),
        CASE(a_file_that_is_touched_or_given_the_same_edits_is_no_conflict),
        CASE(with_no_edits_the_file_is_followed_and_so_is_its_encoding),
        CASE(with_edits_either_version_may_be_chosen),
        CASE(a_file_that_stops_parsing_is_reported_and_the_text_is_kept),
        CASE(a_deleted_file_counts_as_unsaved_and_is_written_again),
        CASE(edits_are_kept_aside_after_a_drag_and_until_they_are_saved_undone_or_given_up),
        CASE(lost_edits_are_offered_until_they_are_answered_and_come_back_as_a_step),
        CASE(edits_to_a_file_that_has_changed_since_say_so_and_do_not_replace_it_unasked),
        CASE(two_editors_of_one_file_keep_their_copies_apart),
        CASE(without_a_state_folder_the_copy_goes_under_home_and_a_failure_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
