/* ZIP archives, stored or deflated, without ZIP64. A function that gives text gives NULL, or why it failed.
 */
#ifndef DIO_BASE_ZIP_H
#define DIO_BASE_ZIP_H

#include "base/files.h"
#include "base/writer.h"

enum {
    DIO_ZIP_MOST_ENTRIES = 0xFFFE,
    DIO_ZIP_LONGEST_NAME = 1024,
    DIO_ZIP_LARGEST_ENTRY = 256 << 20,
    /* All entries together may come to DIO_ZIP_LARGEST_ENTRY and this many times the archive's size. */
    DIO_ZIP_MOST_GROWTH = 100,
};

typedef struct DioZip {
    DioFile file;
    size_t count, directory, directory_size;
    /* In an archive of ours the directory is sorted, and its records are padded to this size, so an entry is
     * found by halving and nothing need be kept between lookups. In any other archive it is 0. */
    size_t stride;
} DioZip;

typedef struct DioZipEntry {
    uint32_t flags, method, crc;
    size_t packed_size, size, header, record_size;
    char name[DIO_ZIP_LONGEST_NAME + 1]; /* a folder's ends with a slash */
} DioZipEntry;

bool dio_is_zip(const DioFile *file);
/* Finds the directory of `zip->file`. */
const char *dio_zip_open(DioZip *zip);
/* Visits the entries whose names begin with `prefix`, until the visitor returns false. */
typedef bool DioZipVisitor(const DioZipEntry *entry, void *context);
const char *dio_zip_each(const DioZip *zip, const char *prefix, DioZipVisitor *visit, void *context);
/* Gives the entry's bytes, checked against its CRC. The caller frees them. */
const char *dio_zip_unpack(const DioZip *zip, const DioZipEntry *entry, uint8_t **bytes);

/* zip_check.c */
const char *dio_zip_check_name(const char *name);
const char *dio_zip_check_entry(const DioZipEntry *entry);
/* Reports what makes the whole archive unfit to use, without unpacking anything. */
bool dio_zip_check(const DioZip *zip, DioReporter *reporter);

/* zip_writer.c. Start one as `{.writer = writer, .longest_name = ...}`, and add entries in strcmp's order.
 * The bytes depend on nothing but the names and contents. */
typedef struct DioZipWriter {
    DioWriter *writer; /* which reports its own failures */
    size_t longest_name;
    DioText directory;
    size_t count;
    uint64_t position, unpacked;
} DioZipWriter;

const char *dio_zip_add(DioZipWriter *zip, const char *name, DioBytes bytes);
const char *dio_zip_finish(DioZipWriter *zip); /* call it even after a failure */

#endif
