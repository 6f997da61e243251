/* Reading, replacing and watching files. */
#ifndef DIO_BASE_FILES_H
#define DIO_BASE_FILES_H

#include "base/report.h"

typedef struct DioBytes {
    const uint8_t *data;
    size_t size;
} DioBytes;

/* Little-endian numbers. */
static inline uint32_t dio_u16(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8;
}
static inline uint32_t dio_u32(const uint8_t *bytes) {
    return dio_u16(bytes) | dio_u16(bytes + 2) << 16;
}
static inline int32_t dio_i8(const uint8_t *bytes) {
    return (bytes[0] ^ 0x80) - 0x80;
}
static inline int32_t dio_i16(const uint8_t *bytes) {
    return (int32_t)(dio_u16(bytes) ^ 0x8000) - 0x8000;
}
static inline int32_t dio_i32(const uint8_t *bytes) {
    return dio_i16(bytes + 2) * 0x10000 + (int32_t)dio_u16(bytes);
}

/* A file is read by offset, so a large archive costs only the parts that are used. */
typedef struct DioFile {
    int descriptor;        /* -1 for a file in memory */
    const uint8_t *memory; /* borrowed */
    size_t size;
} DioFile;

/* Opens a regular file. Returns NULL, or why it could not. */
const char *dio_file_open(DioFile *file, const char *path);
DioFile dio_file_in_memory(const void *bytes, size_t size);
void dio_file_close(DioFile *file);
/* False if the range is not all in the file, or cannot be read. */
bool dio_file_read(const DioFile *file, size_t offset, void *buffer, size_t size);
/* The same, into the arena; `data` is NULL on failure. */
DioBytes dio_file_load(const DioFile *file, size_t offset, size_t size, DioArena *arena);
bool dio_check_text_size(const DioFile *file, DioReporter *reporter);
/* Reads a whole text file and points the reporter at it. NULL on failure, which is reported. */
const DioSource *dio_file_load_text(const DioFile *file, DioArena *arena, DioReporter *reporter);
/* Reports the first byte of the reporter's source that is not UTF-8. */
bool dio_check_encoding(DioReporter *reporter);

/* Writes a temporary file, syncs it and renames it over `path`. */
bool dio_file_replace(const char *path, const void *bytes, size_t size, DioDiagnostics *diagnostics);

bool dio_file_holds(const char *path, DioBytes bytes);      /* exactly these, and nothing else */
bool dio_is_same_file(const char *path, const char *other); /* under any names; false if either is missing */

/* Makes the folders that lead to a file. */
bool dio_make_folders_for(const char *path, DioDiagnostics *diagnostics);

bool dio_path_exists(const char *path); /* a broken link counts */
bool dio_is_folder(const char *path);

/* Differs after the file or folder changes, appears or goes. */
uint64_t dio_file_stamp(const char *path);

/* These return NULL when out of memory. */
const char *dio_path_join(DioArena *arena, const char *folder, const char *name);
const char *dio_path_folder(DioArena *arena, const char *path);
const char *dio_path_stem(DioArena *arena, const char *path);

#endif
