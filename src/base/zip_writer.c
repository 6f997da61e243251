#include "base/zip_format.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    VERSION = 20,
    MADE_ON_UNIX = 3 << 8,
    FIRST_DAY_OF_1980 = 1 << 5 | 1,
    PADDING_FIELD = 0xD935, /* as zipalign's */
    FIELD_HEAD = 4,
};

static void add_number(DioText *text, size_t size, uint64_t number) {
    for (size_t i = 0; i < size; i++, number >>= 8) dio_text_add(text, &(char){(char)(number & 0xFF)}, 1);
}

static bool is_utf8(const char *name) {
    for (const char *end = name + strlen(name); name < end;) {
        const char *start = name;
        if (dio_utf8_next(&name, end) == DIO_REPLACEMENT_CHARACTER && name - start == 1) return false;
    }
    return true;
}

/* The fields that a header and its record share. */
static void add_description(DioText *text, const char *name, const DioZipEntry *entry) {
    add_number(text, 2, VERSION);
    add_number(text, 2, is_utf8(name) ? DIO_ZIP_UTF8 : 0);
    add_number(text, 2, entry->method);
    add_number(text, 2, 0);
    add_number(text, 2, FIRST_DAY_OF_1980);
    add_number(text, 4, entry->crc);
    add_number(text, 4, entry->packed_size);
    add_number(text, 4, entry->size);
    add_number(text, 2, strlen(name));
}

static void add_record(DioZipWriter *zip, const char *name, const DioZipEntry *entry) {
    DioText *text = &zip->directory;
    size_t padding = zip->longest_name - strlen(name);
    dio_text_add(text, DIO_ZIP_RECORD_MARK, 4);
    add_number(text, 2, MADE_ON_UNIX | VERSION);
    add_description(text, name, entry);
    add_number(text, 2, FIELD_HEAD + padding);
    add_number(text, 6, 0); /* no comment, the first disk, and not known to be text */
    add_number(text, 4, (uint64_t)(dio_ends_with_ignoring_case(name, "/") ? 040755 : 0100644) << 16);
    add_number(text, 4, zip->position);
    dio_text_add(text, name, strlen(name));
    add_number(text, 2, PADDING_FIELD);
    add_number(text, 2, padding);
    add_number(text, padding, 0);
    zip->count++;
}

static void put(DioZipWriter *zip, const void *bytes, size_t size) {
    dio_writer_put(zip->writer, zip->position, bytes, size);
    zip->position += size;
}

/* Gives 0 if it does not fit, and SIZE_MAX when out of memory. */
static size_t deflate_into(DioBytes bytes, uint8_t *room, size_t room_size) {
    z_stream stream = {.next_in = bytes.data, .avail_in = (uInt)bytes.size, .avail_out = (uInt)room_size};
    stream.next_out = room;
    if (deflateInit2(&stream, 6, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK) return SIZE_MAX;
    bool fitted = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    deflateEnd(&stream);
    return fitted ? room_size - stream.avail_out : 0;
}

const char *dio_zip_add(DioZipWriter *zip, const char *name, DioBytes bytes) {
    DioZipEntry entry = {.size = bytes.size, .packed_size = bytes.size};
    const char *problem = dio_zip_check_name(name);
    if (!problem) problem = dio_zip_check_entry(&entry);
    if (problem) return problem;
    if (zip->count == DIO_ZIP_MOST_ENTRIES) return "the limit for a pack is 65,534 files";
    /* What would hardly shrink, such as a PNG, is quicker to read if it is stored. */
    size_t room_size = bytes.size - bytes.size / 16;
    uint8_t *room = malloc(room_size + 1);
    size_t deflated = room ? deflate_into(bytes, room, room_size) : SIZE_MAX;
    zip->unpacked += bytes.size;
    if (deflated && deflated != SIZE_MAX &&
        zip->unpacked <= DIO_ZIP_LARGEST_ENTRY + DIO_ZIP_MOST_GROWTH * (zip->position + deflated)) {
        entry.method = DIO_ZIP_DEFLATED;
        entry.packed_size = deflated;
    }
    entry.crc = (uint32_t)crc32(0, bytes.data, (uInt)bytes.size);
    DioText header = {0};
    dio_text_add(&header, DIO_ZIP_HEADER_MARK, 4);
    add_description(&header, name, &entry);
    add_number(&header, 2, 0);
    dio_text_add(&header, name, strlen(name));
    add_record(zip, name, &entry);
    put(zip, header.bytes, header.length);
    put(zip, entry.method == DIO_ZIP_DEFLATED ? room : bytes.data, entry.packed_size);
    if (header.failed || zip->directory.failed || deflated == SIZE_MAX) problem = "out of memory";
    if (zip->position + zip->directory.length >= UINT32_MAX) problem = "the limit for a pack is 4 GiB";
    dio_text_release(&header);
    free(room);
    return problem;
}

const char *dio_zip_finish(DioZipWriter *zip) {
    DioText *text = &zip->directory;
    size_t size = text->length;
    char comment[DIO_ZIP_COMMENT_ROOM];
    snprintf(comment, sizeof comment, DIO_ZIP_SORTED_COMMENT, (size_t)zip->position, size);
    dio_text_add(text, DIO_ZIP_END_MARK, 4);
    add_number(text, 4, 0);
    add_number(text, 2, zip->count);
    add_number(text, 2, zip->count);
    add_number(text, 4, size);
    add_number(text, 4, zip->position);
    add_number(text, 2, strlen(comment));
    dio_text_add(text, comment, strlen(comment));
    put(zip, text->bytes, text->length);
    bool failed = text->failed;
    dio_text_release(text);
    return failed ? "out of memory" : NULL;
}
