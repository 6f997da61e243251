/* An archive comes from a stranger. */
#include "base/names.h"
#include "base/zip_format.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DEFLATE_GROWS = 1032 };

const char *dio_zip_check_name(const char *name) {
    if (strlen(name) > DIO_ZIP_LONGEST_NAME) return "its name is longer than the limit, 1,024 bytes";
    for (const char *letter = name; *letter; letter++)
        if ((uint8_t)*letter < ' ' || *letter == '\\')
            return "its name has a backslash or a control character";
    do {
        size_t length = strcspn(name, "/");
        if (length <= 2 && strspn(name, ".") >= length) return "its name is not a plain path within the pack";
        name += length + (name[length] == '/');
    } while (*name);
    return NULL;
}

const char *dio_zip_check_entry(const DioZipEntry *entry) {
    if (entry->flags & DIO_ZIP_ENCRYPTED) return "it is encrypted";
    if (entry->method != DIO_ZIP_STORED && entry->method != DIO_ZIP_DEFLATED)
        return "it is compressed by a method other than deflate";
    if (entry->size == UINT32_MAX) return "it is in the ZIP64 format";
    if (entry->size > DIO_ZIP_LARGEST_ENTRY) return "it is larger than the limit, 256 MiB";
    bool possible = entry->method == DIO_ZIP_STORED ? entry->size == entry->packed_size
                                                    : entry->size / MOST_DEFLATE_GROWS <= entry->packed_size;
    return possible ? NULL : "it cannot be the size that the pack says";
}

typedef struct Extent {
    size_t begin, end;
    const char *name;
} Extent;

typedef struct Check {
    const DioZip *zip;
    DioReporter *reporter;
    DioArena arena;
    DioNames names;
    Extent *extents;
    size_t count;
    uint64_t unpacked;
} Check;

static bool refuse(Check *check, const char *name, const char *problem) {
    dio_error(check->reporter, "bad-pack", DIO_NO_SPAN, "the pack's \"%s\" cannot be used: %s", name,
              problem);
    return false;
}

static bool is_in_order(const Check *check, const DioZipEntry *entry) {
    return entry->record_size == check->zip->stride &&
           (check->count == 0 || strcmp(check->extents[check->count - 1].name, entry->name) < 0);
}

static bool check_entry(const DioZipEntry *entry, void *context) {
    Check *check = context;
    size_t data = 0;
    const char *problem = dio_zip_check_name(entry->name);
    if (!problem) problem = dio_zip_check_entry(entry);
    if (!problem) problem = dio_zip_find_data(check->zip, entry, &data);
    if (!problem && dio_names_find(&check->names, entry->name) != DIO_NONE) problem = "it is there twice";
    if (!problem && check->zip->stride && !is_in_order(check, entry))
        problem = "it is out of place in the index";
    if (problem) return refuse(check, entry->name, problem);
    const char *name = dio_arena_string(&check->arena, entry->name, strlen(entry->name));
    if (!name || !dio_names_set(&check->names, name, 0)) {
        dio_report_out_of_memory(check->reporter);
        return false;
    }
    check->extents[check->count++] = (Extent){entry->header, data + entry->packed_size, name};
    check->unpacked += entry->size;
    return true;
}

static int compare_extents(const void *a, const void *b) {
    size_t first = ((const Extent *)a)->begin;
    size_t second = ((const Extent *)b)->begin;
    return (first > second) - (first < second);
}

static bool check_together(Check *check) {
    qsort(check->extents, check->count, sizeof *check->extents, compare_extents);
    for (size_t i = 1; i < check->count; i++)
        if (check->extents[i].begin < check->extents[i - 1].end)
            return refuse(check, check->extents[i].name, "it overlaps another file");
    if (check->unpacked <= DIO_ZIP_LARGEST_ENTRY + (uint64_t)DIO_ZIP_MOST_GROWTH * check->zip->file.size)
        return true;
    dio_error(check->reporter, "limit", DIO_NO_SPAN,
              "the pack would unpack to %llu MiB; the limit is 256 MiB and 100 times its own size",
              (unsigned long long)(check->unpacked >> 20));
    return false;
}

bool dio_zip_check(const DioZip *zip, DioReporter *reporter) {
    Check check = {zip, reporter};
    check.extents = DIO_NEW(&check.arena, Extent, zip->count + 1);
    if (!check.extents) dio_report_out_of_memory(reporter);
    const char *problem = check.extents ? dio_zip_each(zip, "", check_entry, &check) : NULL;
    if (problem) dio_error(reporter, "bad-pack", DIO_NO_SPAN, "the pack cannot be used: %s", problem);
    bool sound = check.extents && check.count == zip->count && check_together(&check);
    dio_names_release(&check.names);
    dio_arena_release(&check.arena);
    return sound;
}
