#include "base/files.h"

#include "base/limits.h"
#include "base/packed.h"
#include "base/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { UNPACKED = -2 }; /* in place of a descriptor: the file's memory is its own */

static const char *open_packed(DioFile *file, const char *path) {
    DioPackedPath split;
    uint8_t *bytes = NULL;
    size_t size = 0;
    const char *problem =
        dio_path_split(path, &split) ? dio_packed_read(&split, &bytes, &size) : strerror(ENOTDIR);
    if (!problem) *file = (DioFile){UNPACKED, bytes, size};
    return problem;
}

const char *dio_file_open(DioFile *file, const char *path) {
    /* Without O_NONBLOCK, opening a pipe would wait for a writer. */
    *file = (DioFile){.descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    if (file->descriptor < 0 && errno == ENOTDIR) return open_packed(file, path);
    struct stat status;
    const char *problem = NULL;
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0) {
        problem = strerror(errno);
    } else if (!S_ISREG(status.st_mode)) {
        problem = S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file";
    } else {
        file->size = (size_t)status.st_size;
    }
    if (problem) dio_file_close(file);
    return problem;
}

DioFile dio_file_in_memory(const void *bytes, size_t size) {
    return (DioFile){.descriptor = -1, .memory = bytes, .size = size};
}

void dio_file_close(DioFile *file) {
    if (file->descriptor >= 0) close(file->descriptor);
    if (file->descriptor == UNPACKED) {
        union {
            const uint8_t *lent;
            uint8_t *owned;
        } memory = {file->memory};
        free(memory.owned);
        file->memory = NULL;
    }
    file->descriptor = -1;
}

static bool holds(const DioFile *file, size_t offset, size_t size) {
    return size == 0 || (offset <= file->size && size <= file->size - offset);
}

bool dio_file_read(const DioFile *file, size_t offset, void *buffer, size_t size) {
    if (!holds(file, offset, size)) return false;
    if (file->memory && size) {
        memcpy(buffer, file->memory + offset, size);
        return true;
    }
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(file->descriptor, (char *)buffer + done, size - done, (off_t)(offset + done));
        if (got < 0 && errno == EINTR) continue;
        if (got <= 0) return false;
        done += (size_t)got;
    }
    return true;
}

DioBytes dio_file_load(const DioFile *file, size_t offset, size_t size, DioArena *arena) {
    uint8_t *data = holds(file, offset, size) ? DIO_NEW(arena, uint8_t, size) : NULL;
    return data && dio_file_read(file, offset, data, size) ? (DioBytes){data, size} : (DioBytes){0};
}

bool dio_check_text_size(const DioFile *file, DioReporter *reporter) {
    if (file->size <= (size_t)DIO_MAX_TEXT_MIB << 20) return true;
    dio_error(reporter, "limit", DIO_NO_SPAN, "the file is larger than the limit for text, %d MiB",
              DIO_MAX_TEXT_MIB);
    return false;
}

const DioSource *dio_file_load_text(const DioFile *file, DioArena *arena, DioReporter *reporter) {
    if (!dio_check_text_size(file, reporter)) return NULL;
    DioArena scratch = {0};
    DioBytes bytes = dio_file_load(file, 0, file->size, &scratch);
    reporter->source = bytes.data ? dio_source_create(arena, bytes.data, bytes.size) : NULL;
    if (!bytes.data && !scratch.failed) {
        dio_error(reporter, "cannot-read", DIO_NO_SPAN, "cannot read the whole file");
    } else if (!reporter->source) {
        dio_report_out_of_memory(reporter);
    }
    dio_arena_release(&scratch);
    return reporter->source;
}

bool dio_file_replace(const char *path, const void *bytes, size_t size, DioDiagnostics *diagnostics) {
    DioWriter writer = dio_writer_open(path);
    dio_writer_put(&writer, 0, bytes, size);
    return dio_writer_finish(&writer, diagnostics);
}

bool dio_file_holds(const char *path, DioBytes bytes) {
    DioFile file;
    bool same = !dio_file_open(&file, path) && file.size == bytes.size;
    uint8_t part[16384];
    for (size_t done = 0; same && done < bytes.size; done += sizeof part) {
        size_t size = bytes.size - done < sizeof part ? bytes.size - done : sizeof part;
        same = dio_file_read(&file, done, part, size) && memcmp(part, bytes.data + done, size) == 0;
    }
    dio_file_close(&file);
    return same;
}

bool dio_is_same_file(const char *path, const char *other) {
    struct stat a;
    struct stat b;
    if (stat(path, &a) == 0) return stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    return errno == ENOTDIR && dio_is_same_packed_file(path, other);
}

bool dio_make_folders_for(const char *path, DioDiagnostics *diagnostics) {
    DioArena arena = {0};
    char *folder = dio_arena_string(&arena, path, strlen(path));
    bool made = folder != NULL;
    if (!made) dio_report_out_of_memory(&(DioReporter){.list = diagnostics});
    for (char *slash = folder; made && *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        made = mkdir(folder, 0777) == 0 || errno == EEXIST;
        if (!made)
            dio_error(&(DioReporter){.list = diagnostics, .file = folder}, "cannot-write", DIO_NO_SPAN,
                      "cannot make the folder: %s", strerror(errno));
    }
    dio_arena_release(&arena);
    return made;
}

bool dio_path_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool dio_is_folder(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) return S_ISDIR(status.st_mode);
    DioPackedPath split;
    return errno == ENOTDIR && dio_path_split(path, &split) && dio_packed_is_folder(&split);
}

uint64_t dio_file_stamp(const char *path) {
    struct stat status;
    DioPackedPath split;
    if (stat(path, &status) != 0 &&
        (errno != ENOTDIR || !dio_path_split(path, &split) || stat(split.pack, &status) != 0))
        return 0;
#ifdef __APPLE__
    struct timespec changed = status.st_mtimespec;
#else
    struct timespec changed = status.st_mtim;
#endif
    const uint64_t parts[] = {(uint64_t)changed.tv_sec, (uint64_t)changed.tv_nsec, (uint64_t)status.st_size,
                              (uint64_t)status.st_ino};
    uint64_t stamp = 1;
    for (size_t i = 0; i < DIO_COUNT(parts); i++) stamp = (stamp ^ parts[i]) * 0x9E3779B97F4A7C15U;
    return stamp;
}

const char *dio_path_join(DioArena *arena, const char *folder, const char *name) {
    if (strcmp(folder, ".") == 0) return dio_arena_string(arena, name, strlen(name));
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = DIO_NEW(arena, char, size);
    if (path) snprintf(path, size, dio_ends_with_ignoring_case(folder, "/") ? "%s%s" : "%s/%s", folder, name);
    return path;
}

const char *dio_path_folder(DioArena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return !slash ? "." : slash == path ? "/" : dio_arena_string(arena, path, (size_t)(slash - path));
}

const char *dio_path_stem(DioArena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return dio_arena_string(arena, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

bool dio_check_encoding(DioReporter *reporter) {
    const DioSource *source = reporter->source;
    const char *end = source->text + source->size;
    for (const char *cursor = source->text; cursor < end;) {
        const char *start = cursor++;
        if ((uint8_t)*start < 0x80) continue;
        cursor = start;
        if (dio_utf8_next(&cursor, end) != DIO_REPLACEMENT_CHARACTER || cursor - start > 1) continue;
        uint32_t at = (uint32_t)(start - source->text);
        dio_error(reporter, "syntax", (DioSpan){at, at + 1}, "the byte 0x%02X is not UTF-8 text",
                  (uint8_t)*start);
        dio_set_fix(reporter, "save the file as UTF-8");
        return false;
    }
    return true;
}
