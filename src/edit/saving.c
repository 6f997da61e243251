#include "base/writer.h"
#include "edit/inside.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, SAVED_SECONDS = 2 };

/* A last part that is a link stays one, so that assets are found where a plain load finds them. */
const char *dio_full_path(DioArena *arena, const char *path) {
    char full[PATH_MAX];
    const char *folder = dio_path_folder(arena, path);
    if (!folder) return NULL;
    if (realpath(folder, full))
        return dio_path_join(arena, full, strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    return dio_path_join(arena, path[0] != '/' && getcwd(full, sizeof full) ? full : ".", path);
}

/* Unlike realpath, this follows a link whose file is gone. */
const char *dio_path_past_links(DioArena *arena, const char *path) {
    char target[PATH_MAX];
    ssize_t length = 0;
    for (int i = 0; path && i < MOST_LINKS && (length = readlink(path, target, sizeof target - 1)) > 0; i++) {
        target[length] = '\0';
        const char *folder = target[0] == '/' ? "." : dio_path_folder(arena, path);
        path = folder ? dio_path_join(arena, folder, target) : NULL;
    }
    return path ? dio_full_path(arena, path) : NULL;
}

typedef struct Save {
    DioDesk *desk;
    const char *path, *target; /* the second is past any links */
    bool is_own, overwrite;
    DioText bytes;
    DioReporter reporter;
} Save;

static bool conflicts(const Save *save) {
    const DioOnDisk *disk = &save->desk->inside->disk;
    if (save->overwrite || access(save->target, F_OK) != 0) return false;
    return !save->is_own || !disk->exists || disk->must_ask ||
           !dio_file_holds(save->target, dio_bytes_of(&disk->bytes));
}

static bool refuse(Save *save, const char *why) {
    dio_error(&save->reporter, "cannot-write", DIO_NO_SPAN, "%s %s", save->path, why);
    return false;
}

/* A rename would replace a read-only file, and root may write to any. */
static bool may_replace(Save *save) {
    struct stat status;
    if (stat(save->target, &status) != 0) return errno != ELOOP || refuse(save, "is a loop of links");
    if (!S_ISREG(status.st_mode)) return refuse(save, "is not a regular file");
    return ((status.st_mode & 0222) && access(save->target, W_OK) == 0) || refuse(save, "is read-only");
}

static bool opens_as(const Save *save, const char *path) {
    const DioKind *kind = save->desk->kind;
    DioFile file = dio_file_in_memory(dio_text_string(&save->bytes), save->bytes.length);
    return (!kind->recognise || kind->recognise(path, &file)) &&
           kind->editor->syntax(path, &file) == dio_document_syntax(save->desk->document);
}

static bool name_suits(Save *save) {
    return save->is_own || opens_as(save, save->path) || !opens_as(save, save->desk->path) ||
           refuse(save, "would not be opened as this kind of file; keep the ending of its name");
}

/* Without the right to give the file away, it may still keep its group. */
static bool keep_owner(const DioWriter *writer) {
    struct stat old;
    return stat(writer->path, &old) != 0 || fchown(writer->descriptor, old.st_uid, old.st_gid) == 0 ||
           fchown(writer->descriptor, (uid_t)-1, old.st_gid) == 0;
}

/* The new name must be on the disk before the copy kept aside is removed. */
static void sync_folder(const char *path) {
    DioArena arena = {0};
    const char *folder = dio_path_folder(&arena, path);
    int descriptor = folder ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    dio_arena_release(&arena);
}

static DioSaving write_file(Save *save) {
    if (save->is_own && dio_file_holds(save->target, dio_bytes_of(&save->bytes))) return DIO_SAVED;
    if (!may_replace(save) || !name_suits(save)) return DIO_SAVE_FAILED;
    if (conflicts(save)) return DIO_SAVE_CONFLICT;
    if (!dio_make_folders_for(save->target, save->reporter.list)) return DIO_SAVE_FAILED;
    DioWriter writer = dio_writer_open(save->target);
    keep_owner(&writer);
    dio_writer_put(&writer, 0, save->bytes.bytes, save->bytes.length);
    /* The sync takes most of a save's time, in which another program may write. */
    if (dio_writer_sync(&writer) && conflicts(save)) {
        dio_writer_abandon(&writer);
        return DIO_SAVE_CONFLICT;
    }
    if (!dio_writer_finish(&writer, save->reporter.list)) return DIO_SAVE_FAILED;
    sync_folder(save->target);
    return DIO_SAVED;
}

static bool prepare(Save *save, const char *path) {
    DioDesk *desk = save->desk;
    DioArena *arena = &desk->inside->arena;
    const char *own = dio_path_past_links(arena, desk->path);
    save->path = path ? dio_full_path(arena, path) : desk->path;
    save->target = dio_path_past_links(arena, save->path);
    dio_desk_encode(desk, &save->bytes);
    if (!own || !save->target || save->bytes.failed) return false;
    save->is_own = strcmp(own, save->target) == 0;
    return true;
}

static void finish(Save *save) {
    DioDesk *desk = save->desk;
    bool moved = strcmp(desk->path, save->path) != 0;
    desk->path = save->path;
    dio_desk_match_file(desk, &save->bytes);
    desk->inside->disk.stamp = 0; /* the next look is at the content, in case it has changed already */
    if (moved) dio_desk_reload(desk);
    bool is_sound = desk->soundness == DIO_SOUND;
    dio_desk_say(desk, "Saved %s%s", desk->path, is_sound ? "" : ", which cannot be played yet");
    if (is_sound) desk->inside->message_seconds = SAVED_SECONDS;
}

DioSaving dio_desk_save(DioDesk *desk, const char *path, bool overwrite) {
    dio_desk_interrupt(desk);
    if (desk->soundness == DIO_BROKEN) dio_desk_reload(desk); /* the cause may have passed */
    if (desk->soundness == DIO_BROKEN) {
        dio_desk_say_why(desk, "Not saved, since it has an error", desk->problems);
        return DIO_SAVE_FAILED;
    }
    Save save = {desk, .overwrite = overwrite, .reporter.list = dio_diagnostics_create()};
    DioSaving result = prepare(&save, path) ? write_file(&save) : DIO_SAVE_FAILED;
    if (result == DIO_SAVED) finish(&save);
    if (result == DIO_SAVE_FAILED) dio_desk_say_why(desk, "Not saved", save.reporter.list);
    if (result == DIO_SAVE_CONFLICT)
        dio_desk_say(desk, "Not saved: %s %s", save.path,
                     save.is_own ? "has been changed by another program" : "is there already");
    dio_text_release(&save.bytes);
    dio_diagnostics_destroy(save.reporter.list);
    return result;
}
