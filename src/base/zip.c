#include "base/zip_format.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const char damaged_directory[] = "its list of files is damaged";

bool dio_is_zip(const DioFile *file) {
    char mark[4];
    return dio_file_read(file, 0, mark, sizeof mark) && memcmp(mark, DIO_ZIP_HEADER_MARK, sizeof mark) == 0;
}

static const char *read_end(DioZip *zip, const uint8_t *end, size_t offset) {
    zip->count = dio_u16(end + 10);
    zip->directory_size = dio_u32(end + 12);
    zip->directory = dio_u32(end + 16);
    if (zip->count > DIO_ZIP_MOST_ENTRIES || zip->directory == UINT32_MAX)
        return "it is in the ZIP64 format; the limits are 65,534 files and 4 GiB";
    if (dio_u32(end + 4) != 0) return "it is one part of a split archive";
    if (zip->directory > offset || zip->directory_size > offset - zip->directory ||
        zip->count > zip->directory_size / DIO_ZIP_RECORD_SIZE)
        return damaged_directory;
    char comment[DIO_ZIP_COMMENT_ROOM];
    size_t length = (size_t)snprintf(comment, sizeof comment, DIO_ZIP_SORTED_COMMENT, zip->directory,
                                     zip->directory_size);
    bool sorted = dio_u16(end + 20) == length && memcmp(end + DIO_ZIP_END_SIZE, comment, length) == 0;
    zip->stride = sorted && zip->count ? zip->directory_size / zip->count : 0;
    return NULL;
}

const char *dio_zip_open(DioZip *zip) {
    uint8_t tail[DIO_ZIP_END_SIZE + UINT16_MAX];
    const size_t sizes[] = {DIO_ZIP_END_SIZE + DIO_ZIP_COMMENT_ROOM, sizeof tail};
    for (size_t i = 0; i < DIO_COUNT(sizes); i++) {
        size_t size = sizes[i] < zip->file.size ? sizes[i] : zip->file.size;
        if (!dio_file_read(&zip->file, zip->file.size - size, tail, size)) return "it cannot be read";
        for (size_t left = DIO_ZIP_END_SIZE; left <= size; left++) {
            const uint8_t *end = tail + size - left;
            if (memcmp(end, DIO_ZIP_END_MARK, 4) == 0 && dio_u16(end + 20) == left - DIO_ZIP_END_SIZE)
                return read_end(zip, end, zip->file.size - left);
        }
    }
    return dio_is_zip(&zip->file) ? "it is cut short" : "it is not a ZIP archive";
}

/* A part of the directory. */
typedef struct Window {
    const DioZip *zip;
    size_t offset, size;
    size_t ahead; /* how much to read at a time */
    uint8_t bytes[32768];
} Window;

static const uint8_t *look_at(Window *window, size_t offset, size_t size) {
    size_t whole = window->zip->directory_size;
    if (offset > whole || size > whole - offset) return NULL;
    if (offset < window->offset || offset + size > window->offset + window->size) {
        size_t wanted = size > window->ahead ? size : window->ahead;
        window->offset = offset;
        window->size = wanted < whole - offset ? wanted : whole - offset;
        if (!dio_file_read(&window->zip->file, window->zip->directory + offset, window->bytes, window->size))
            return NULL;
    }
    return window->bytes + (offset - window->offset);
}

/* Reads an entry's name and record size, and sets `order` as strncmp would for the name and the prefix. The
 * rest is read only where that is 0. */
static const char *read_record(Window *window, size_t offset, DioBytes prefix, DioZipEntry *entry,
                               int *order) {
    const uint8_t *record = look_at(window, offset, DIO_ZIP_RECORD_SIZE);
    if (!record || memcmp(record, DIO_ZIP_RECORD_MARK, 4) != 0) return damaged_directory;
    size_t length = dio_u16(record + 28);
    if (length > DIO_ZIP_LONGEST_NAME) return "a name in it is longer than the limit, 1,024 bytes";
    record = look_at(window, offset, DIO_ZIP_RECORD_SIZE + length);
    if (!record) return damaged_directory;
    const uint8_t *name = record + DIO_ZIP_RECORD_SIZE;
    entry->record_size = DIO_ZIP_RECORD_SIZE + length + dio_u16(record + 30) + dio_u16(record + 32);
    *order = memcmp(name, prefix.data, length < prefix.size ? length : prefix.size);
    if (*order == 0 && length < prefix.size) *order = -1;
    if (*order != 0) return NULL;
    entry->flags = dio_u16(record + 8);
    entry->method = dio_u16(record + 10);
    entry->crc = dio_u32(record + 16);
    entry->packed_size = dio_u32(record + 20);
    entry->size = dio_u32(record + 24);
    entry->header = dio_u32(record + 42);
    memcpy(entry->name, name, length);
    entry->name[length] = '\0';
    return strlen(entry->name) == length ? NULL : damaged_directory;
}

const char *dio_zip_each(const DioZip *zip, const char *prefix, DioZipVisitor *visit, void *context) {
    DioBytes wanted = {(const uint8_t *)prefix, strlen(prefix)};
    Window window;
    window.zip = zip;
    window.offset = window.size = 0;
    window.ahead = zip->stride ? 2048 : sizeof window.bytes;
    DioZipEntry entry;
    int order = 0;
    size_t first = 0;
    for (size_t last = zip->stride ? zip->count : 0; first < last;) {
        size_t middle = first + (last - first) / 2;
        const char *problem = read_record(&window, middle * zip->stride, wanted, &entry, &order);
        if (problem) return problem;
        if (order < 0) first = middle + 1;
        if (order >= 0) last = middle;
    }
    for (size_t i = first, offset = first * zip->stride; i < zip->count; i++, offset += entry.record_size) {
        const char *problem = read_record(&window, offset, wanted, &entry, &order);
        if (problem) return problem;
        if (order == 0 ? !visit(&entry, context) : zip->stride != 0) break;
    }
    return NULL;
}

const char *dio_zip_find_data(const DioZip *zip, const DioZipEntry *entry, size_t *offset) {
    uint8_t header[DIO_ZIP_HEADER_SIZE + DIO_ZIP_LONGEST_NAME];
    size_t length = strlen(entry->name);
    if (!dio_file_read(&zip->file, entry->header, header, DIO_ZIP_HEADER_SIZE + length) ||
        memcmp(header, DIO_ZIP_HEADER_MARK, 4) != 0 || dio_u16(header + 26) != length ||
        memcmp(header + DIO_ZIP_HEADER_SIZE, entry->name, length) != 0)
        return "it is not where the pack says, or overlaps another file";
    *offset = entry->header + DIO_ZIP_HEADER_SIZE + length + dio_u16(header + 28);
    return *offset <= zip->directory && entry->packed_size <= zip->directory - *offset ? NULL
                                                                                       : "it is cut short";
}

static const char *inflate_entry(const DioZip *zip, const DioZipEntry *entry, size_t offset, uint8_t *bytes) {
    z_stream stream = {0};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) return "out of memory";
    stream.next_out = bytes;
    stream.avail_out = (uInt)entry->size;
    uint8_t part[32768];
    int status = Z_OK;
    for (size_t done = 0; status == Z_OK && !stream.avail_in && done < entry->packed_size;
         done += sizeof part) {
        stream.next_in = part;
        stream.avail_in =
            (uInt)(entry->packed_size - done < sizeof part ? entry->packed_size - done : sizeof part);
        status = dio_file_read(&zip->file, offset + done, part, stream.avail_in)
                     ? inflate(&stream, Z_NO_FLUSH)
                     : Z_ERRNO;
    }
    inflateEnd(&stream);
    if (status == Z_STREAM_END && stream.avail_out == 0) return NULL;
    return status == Z_MEM_ERROR ? "out of memory" : "it is damaged, or is not the size that the pack says";
}

const char *dio_zip_unpack(const DioZip *zip, const DioZipEntry *entry, uint8_t **bytes) {
    size_t offset = 0;
    const char *problem = dio_zip_check_entry(entry);
    if (!problem) problem = dio_zip_find_data(zip, entry, &offset);
    *bytes = problem ? NULL : malloc(entry->size + 1);
    if (!*bytes) return problem ? problem : "out of memory";
    if (entry->method == DIO_ZIP_DEFLATED) {
        problem = inflate_entry(zip, entry, offset, *bytes);
    } else if (!dio_file_read(&zip->file, offset, *bytes, entry->size)) {
        problem = "it cannot be read";
    }
    if (!problem && crc32(0, *bytes, (uInt)entry->size) != entry->crc)
        problem = "it is damaged: its checksum is wrong";
    if (problem) {
        free(*bytes);
        *bytes = NULL;
    }
    return problem;
}
