/* Unsaved text is kept in the user's state folder, in a file that is named by the path being edited and has a
 * numbered slot for each editor of that path. An editor holds a lock on its own, so one with no lock was left
 * by a crash. The first line has a hash of the file that the edits were made to, and the rest is the text. */
#include "base/writer.h"
#include "edit/inside.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEADING "Unsaved edits of "
enum { SLOTS = 32, HEADER_SIZE = sizeof HEADING + 16, LONGEST_NAME = 64 };
static const double WAIT_SECONDS = 0.5;

static uint64_t hash_of(DioBytes bytes) {
    uint64_t hash = 0xCBF29CE484222325U; /* FNV-1a */
    for (size_t i = 0; i < bytes.size; i++) hash = (hash ^ bytes.data[i]) * 0x100000001B3U;
    return hash;
}

static void write_header(const DioDesk *desk, char header[HEADER_SIZE + 1]) {
    const DioOnDisk *disk = &desk->inside->disk;
    uint64_t hash = disk->must_ask ? 0 : hash_of(dio_bytes_of(&disk->bytes));
    snprintf(header, HEADER_SIZE + 1, HEADING "%016" PRIx64 "\n", hash);
}

/* All of a slot's path but its number. NULL if there is no home, or no memory. */
static const char *slots_of(const DioDesk *desk, DioArena *arena) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (!state || state[0] != '/')
        state = home && home[0] == '/' ? dio_path_join(arena, home, ".local/state") : NULL;
    const char *path = dio_path_past_links(arena, desk->path);
    if (!state || !path) return NULL;
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    return dio_arena_print(arena, "%s/diorama/%s-%016" PRIx64, state,
                           strlen(name) > LONGEST_NAME ? "file" : name,
                           hash_of((DioBytes){(const uint8_t *)path, strlen(path)}));
}

void dio_aside_let_go(DioAside *aside) {
    if (aside->path.length) close(aside->descriptor);
    dio_text_release(&aside->path);
}

static void remove_aside(DioAside *aside) {
    if (aside->path.length) unlink(aside->path.bytes);
    dio_aside_let_go(aside);
}

/* False if another editor has it. The owner may have put a new file there since this one was opened. */
static bool claim(DioAside *aside, const char *slots, int slot, int flags, struct stat *status) {
    dio_text_print(&aside->path, "%s.%d", slots, slot);
    aside->descriptor =
        aside->path.failed ? -1 : open(aside->path.bytes, O_RDWR | O_CLOEXEC | O_NOFOLLOW | flags, 0600);
    if (aside->descriptor < 0) {
        dio_text_release(&aside->path);
        return false;
    }
    bool claimed = flock(aside->descriptor, LOCK_EX | LOCK_NB) == 0 &&
                   fstat(aside->descriptor, status) == 0 && S_ISREG(status->st_mode) && status->st_nlink > 0;
    if (!claimed) dio_aside_let_go(aside);
    return claimed;
}

static bool claim_empty_slot(DioDesk *desk, DioReporter *reporter) {
    DioAside *own = &desk->inside->recovery.own;
    DioArena arena = {0};
    const char *slots = slots_of(desk, &arena);
    bool has_folder = slots && dio_make_folders_for(slots, reporter->list);
    struct stat status;
    for (int slot = 0; has_folder && !own->path.length && slot < SLOTS; slot++)
        if (claim(own, slots, slot, O_CREAT, &status) && status.st_size) dio_aside_let_go(own);
    if (has_folder && !own->path.length)
        dio_error(reporter, "cannot-write", DIO_NO_SPAN, "cannot make the file %s.0 or another like it",
                  slots);
    if (!slots && !arena.failed) dio_error(reporter, "cannot-write", DIO_NO_SPAN, "HOME is not set");
    dio_arena_release(&arena);
    return own->path.length > 0;
}

/* The new file is locked before it takes the old one's name. */
static bool write_aside(DioDesk *desk, DioDiagnostics *found) {
    DioAside *own = &desk->inside->recovery.own;
    const DioSource *source = dio_document_source(desk->document);
    char header[HEADER_SIZE + 1];
    write_header(desk, header);
    DioWriter writer = dio_writer_open(own->path.bytes);
    int lock = fcntl(writer.descriptor, F_DUPFD_CLOEXEC, 0);
    if (lock >= 0) flock(lock, LOCK_EX | LOCK_NB);
    dio_writer_put(&writer, 0, header, HEADER_SIZE);
    dio_writer_put(&writer, HEADER_SIZE, source->text, source->size);
    bool written = dio_writer_finish(&writer, found);
    if (lock >= 0) close(written ? own->descriptor : lock);
    if (lock >= 0 && written) own->descriptor = lock;
    return written;
}

static void keep_now(DioDesk *desk) {
    DioRecovery *recovery = &desk->inside->recovery;
    DioReporter reporter = {.list = dio_diagnostics_create()};
    bool kept =
        (recovery->own.path.length || claim_empty_slot(desk, &reporter)) && write_aside(desk, reporter.list);
    if (!kept && !recovery->has_complained)
        dio_desk_say_why(desk, "Unsaved edits would not outlast a crash", reporter.list);
    recovery->has_complained = !kept;
    recovery->is_current = kept;
    recovery->version = dio_document_version(desk->document);
    recovery->waited = kept ? 0 : -10 * WAIT_SECONDS;
    dio_diagnostics_destroy(reporter.list);
}

void dio_desk_drop_aside(DioDesk *desk) {
    remove_aside(&desk->inside->recovery.own);
    desk->inside->recovery.is_current = false;
}

void dio_desk_keep_aside(DioDesk *desk, double seconds) {
    DioRecovery *recovery = &desk->inside->recovery;
    if (!dio_desk_has_edits(desk)) {
        dio_desk_drop_aside(desk);
    } else if (!recovery->is_current || recovery->version != dio_document_version(desk->document)) {
        recovery->waited += seconds;
        if (recovery->waited >= WAIT_SECONDS) keep_now(desk);
    }
}

void dio_desk_leave_edits(DioDesk *desk) {
    dio_desk_interrupt(desk);
    if (!dio_desk_has_edits(desk)) return;
    keep_now(desk);
    dio_aside_let_go(&desk->inside->recovery.own);
}

static bool read_aside(const DioAside *aside, DioText *kept) {
    return dio_desk_read_file(aside->path.bytes, kept, &(DioReporter){0}) && kept->length >= HEADER_SIZE &&
           memcmp(kept->bytes, HEADING, strlen(HEADING)) == 0;
}

/* A crash just after a save leaves a copy of what the file holds. */
static void offer(DioDesk *desk, DioAside *aside) {
    DioRecovery *recovery = &desk->inside->recovery;
    const DioSource *source = dio_document_source(desk->document);
    DioText kept = {0};
    if (!read_aside(aside, &kept)) {
        dio_aside_let_go(aside);
    } else if (kept.length - HEADER_SIZE == source->size &&
               memcmp(kept.bytes + HEADER_SIZE, source->text, source->size) == 0) {
        remove_aside(aside);
    } else {
        char header[HEADER_SIZE + 1];
        write_header(desk, header);
        dio_aside_let_go(&recovery->offered);
        recovery->offered = *aside;
        recovery->offer_is_stale = memcmp(kept.bytes, header, HEADER_SIZE) != 0;
    }
    dio_text_release(&kept);
}

/* Of several, the newest is offered, and the others wait for the next time. */
void dio_desk_seek_lost_edits(DioDesk *desk) {
    DioArena arena = {0};
    const char *slots = slots_of(desk, &arena);
    for (int slot = 0; slots && slot < SLOTS; slot++) {
        DioAside aside = {0};
        struct stat status;
        struct stat offered;
        if (!claim(&aside, slots, slot, 0, &status)) continue;
        if (dio_desk_can_recover(desk) && fstat(desk->inside->recovery.offered.descriptor, &offered) == 0 &&
            offered.st_mtime > status.st_mtime) {
            dio_aside_let_go(&aside);
        } else {
            offer(desk, &aside);
        }
    }
    dio_arena_release(&arena);
    if (dio_desk_recovery_is_stale(desk))
        dio_desk_say(desk, "There are unsaved edits from before, but the file has changed since");
}

bool dio_desk_can_recover(const DioDesk *desk) {
    return desk->inside->recovery.offered.path.length > 0;
}

bool dio_desk_recovery_is_stale(const DioDesk *desk) {
    return dio_desk_can_recover(desk) && desk->inside->recovery.offer_is_stale;
}

static bool restore(DioDesk *desk) {
    static const char failure[] = "The edits cannot be recovered";
    DioRecovery *recovery = &desk->inside->recovery;
    DioText kept = {0};
    bool is_read = read_aside(&recovery->offered, &kept);
    if (!is_read) dio_desk_say(desk, "%s from %s", failure, recovery->offered.path.bytes);
    bool taken = is_read && dio_desk_take_text(desk, kept.bytes + HEADER_SIZE, kept.length - HEADER_SIZE,
                                               "Recover edits", failure);
    if (taken) {
        char header[HEADER_SIZE + 1];
        write_header(desk, header);
        bool is_stale = memcmp(kept.bytes, header, HEADER_SIZE) != 0;
        desk->inside->disk.must_ask |= is_stale;
        dio_desk_say(
            desk, is_stale ? "Recovered the edits, without the file's later changes; undo brings those back"
                           : "Recovered the unsaved edits");
    }
    dio_text_release(&kept);
    return taken;
}

void dio_desk_recover(DioDesk *desk, bool wanted) {
    DioRecovery *recovery = &desk->inside->recovery;
    if (!dio_desk_can_recover(desk)) return;
    if (!wanted) {
        remove_aside(&recovery->offered);
    } else if (restore(desk)) {
        /* It becomes this editor's own, so there is no moment without a copy. */
        dio_desk_drop_aside(desk);
        recovery->own = recovery->offered;
        recovery->offered = (DioAside){0};
    } else {
        dio_aside_let_go(&recovery->offered);
    }
}
