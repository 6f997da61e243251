#include "base/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_ATTEMPTS = 100, WRITE_BACK_BYTES = 16 << 20 };

static const char *destination(const DioWriter *writer) {
    return writer->target ? writer->target : writer->path;
}

typedef struct Link {
    char path[32];
} Link;

static Link link_to(int descriptor) {
    Link link;
    snprintf(link.path, sizeof link.path, "/proc/self/fd/%d", descriptor);
    return link;
}

/* Where the system offers it, the file has no name until it is whole, so even a kill leaves nothing. */
static int open_unnamed(const char *path) {
    int descriptor = -1;
#ifdef O_TMPFILE
    char folder[4096];
    const char *slash = strrchr(path, '/');
    if (snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path) <
        (int)sizeof folder)
        descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor >= 0 && access(link_to(descriptor).path, F_OK) != 0) {
        close(descriptor);
        descriptor = -1;
    }
#endif
    (void)path;
    return descriptor;
}

static bool take_name(DioWriter *writer, const char *name) {
    if (writer->descriptor >= 0)
        return linkat(AT_FDCWD, link_to(writer->descriptor).path, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
    writer->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return writer->descriptor >= 0;
}

/* Names the open file, or makes one if there is none. */
static void name_temporary(DioWriter *writer) {
    DioText *name = &writer->temporary;
    writer->error = EEXIST;
    for (int attempt = 0; writer->error == EEXIST && attempt < MOST_ATTEMPTS; attempt++) {
        name->length = 0;
        dio_text_print(name, "%s.%ld-%d.tmp", destination(writer), (long)getpid(), attempt);
        writer->error = name->failed ? ENOMEM : take_name(writer, name->bytes) ? 0 : errno;
    }
    if (writer->error) dio_text_release(name);
}

DioWriter dio_writer_open(const char *path) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    /* A device or a pipe must stay what it is, and so must a link. */
    DioWriter writer = {.path = path, .in_place = exists && !S_ISREG(old.st_mode)};
    if (writer.in_place) {
        writer.descriptor = open(path, O_WRONLY | O_CLOEXEC);
        if (writer.descriptor < 0) writer.error = errno;
        return writer;
    }
    writer.target = exists ? realpath(path, NULL) : NULL;
    if (exists && !writer.target && errno == ENOMEM)
        return (DioWriter){path, .descriptor = -1, .error = ENOMEM};
    writer.descriptor = open_unnamed(destination(&writer));
    if (writer.descriptor < 0) name_temporary(&writer);
    if (exists && !writer.error) fchmod(writer.descriptor, old.st_mode & 0777);
    return writer;
}

/* The disk works while the rest is made, which leaves the final sync little to do. */
static void start_write_back(DioWriter *writer) {
#ifdef SYNC_FILE_RANGE_WRITE
    sync_file_range(writer->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
    writer->unsynced = 0;
}

bool dio_writer_put(DioWriter *writer, uint64_t offset, const void *bytes, size_t size) {
    bool in_order = offset == writer->position;
    for (size_t done = 0; !writer->error && done < size;) {
        const char *rest = (const char *)bytes + done;
        ssize_t written = in_order ? write(writer->descriptor, rest, size - done)
                                   : pwrite(writer->descriptor, rest, size - done, (off_t)(offset + done));
        if (written >= 0) done += (size_t)written;
        if (written < 0 && errno != EINTR) writer->error = errno;
    }
    if (in_order) writer->position += size;
    writer->synced = false;
    writer->unsynced += size;
    if (writer->unsynced >= WRITE_BACK_BYTES) start_write_back(writer);
    return !writer->error;
}

const char *dio_writer_draft(const DioWriter *writer, DioArena *arena) {
    if (writer->in_place || writer->error) return NULL;
    Link link = link_to(writer->descriptor);
    return dio_arena_print(arena, "%s", writer->temporary.length ? writer->temporary.bytes : link.path);
}

bool dio_writer_sync(DioWriter *writer) {
    if (!writer->error && !writer->in_place && !writer->synced && fsync(writer->descriptor) != 0)
        writer->error = errno;
    writer->synced = true;
    return !writer->error;
}

bool dio_writer_finish(DioWriter *writer, DioDiagnostics *diagnostics) {
    if (dio_writer_sync(writer) && !writer->in_place && !writer->temporary.bytes) name_temporary(writer);
    if (writer->descriptor >= 0 && close(writer->descriptor) != 0 && !writer->error) writer->error = errno;
    writer->descriptor = -1;
    if (!writer->error && writer->temporary.bytes &&
        rename(writer->temporary.bytes, destination(writer)) != 0)
        writer->error = errno;
    int error = writer->error;
    if (error) {
        dio_error(&(DioReporter){.list = diagnostics, .file = writer->path}, "cannot-write", DIO_NO_SPAN,
                  "cannot write the file: %s", strerror(error));
    } else {
        dio_text_release(&writer->temporary);
    }
    dio_writer_abandon(writer);
    return !error;
}

void dio_writer_abandon(DioWriter *writer) {
    if (writer->descriptor >= 0) close(writer->descriptor);
    if (writer->temporary.bytes) unlink(writer->temporary.bytes);
    dio_text_release(&writer->temporary);
    free(writer->target);
    *writer = (DioWriter){.descriptor = -1};
}
