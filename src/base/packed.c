#include "base/packed.h"

#include "base/zip.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_pack(const char *path, const struct stat *status) {
    if (!S_ISREG(status->st_mode)) return false;
    if (dio_ends_with_ignoring_case(path, ".diorama")) return true;
    DioFile file = {.descriptor = open(path, O_RDONLY | O_CLOEXEC), .size = (size_t)status->st_size};
    bool zip = file.descriptor >= 0 && dio_is_zip(&file);
    dio_file_close(&file);
    return zip;
}

bool dio_path_split(const char *path, DioPackedPath *split) {
    size_t length = strlen(path);
    if (length >= sizeof split->pack) return false;
    memcpy(split->pack, path, length + 1);
    struct stat status;
    while (stat(split->pack, &status) != 0) {
        char *slash = strrchr(split->pack, '/');
        if (!slash) return false;
        *slash = '\0';
    }
    split->rest = path + strlen(split->pack);
    return is_pack(split->pack, &status);
}

bool dio_path_is_packed(const char *path) {
    DioPackedPath split;
    return dio_path_split(path, &split);
}

bool dio_refuse_packed(const char *path, DioReporter *reporter) {
    if (!dio_path_is_packed(path)) return false;
    dio_error(reporter, "packed", DIO_NO_SPAN, "a pack is for playing, and is not changed");
    dio_set_fix(reporter, "change the game's own files and pack them again; unzip takes them out of a pack");
    return true;
}

bool dio_path_tidy(char *path) {
    size_t kept = 0;
    for (const char *part = path; *part; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        if (length == 2 && part[0] == '.' && part[1] == '.') {
            if (kept == 0) return false;
            while (kept > 0 && path[--kept] != '/') continue;
        } else if (length > 1 || (length == 1 && part[0] != '.')) {
            if (kept) path[kept++] = '/';
            memmove(path + kept, part, length);
            kept += length;
        }
        part += length;
    }
    path[kept] = '\0';
    return true;
}

typedef struct Name {
    char text[PATH_MAX + 1];
} Name;

/* A folder's name ends with a slash, but for the top one, which is empty. */
static bool name_of(const DioPackedPath *path, bool folder, Name *name) {
    snprintf(name->text, sizeof name->text, "%s", path->rest);
    if (!dio_path_tidy(name->text)) return false;
    size_t length = strlen(name->text);
    if (folder && length) memcpy(name->text + length, "/", 2);
    return true;
}

bool dio_real_path(const char *path, char resolved[PATH_MAX]) {
    if (realpath(path, resolved)) return true;
    DioPackedPath split;
    Name name;
    if (!dio_path_split(path, &split) || !name_of(&split, false, &name) || !realpath(split.pack, resolved))
        return false;
    size_t length = strlen(resolved);
    return snprintf(resolved + length, PATH_MAX - length, "/%s", name.text) < (int)(PATH_MAX - length);
}

bool dio_is_same_packed_file(const char *path, const char *other) {
    DioPackedPath a;
    DioPackedPath b;
    Name first;
    Name second;
    return dio_path_split(path, &a) && dio_path_split(other, &b) && dio_is_same_file(a.pack, b.pack) &&
           name_of(&a, false, &first) && name_of(&b, false, &second) && strcmp(first.text, second.text) == 0;
}

/* Close `zip->file` either way. */
static const char *search(const DioPackedPath *path, const char *prefix, DioZip *zip, DioZipVisitor *visit,
                          void *context) {
    const char *problem = dio_file_open(&zip->file, path->pack);
    if (!problem) problem = dio_zip_open(zip);
    return problem ? problem : dio_zip_each(zip, prefix, visit, context);
}

typedef struct Wanted {
    const DioZip *zip;
    Name name;
    DioZipEntry entry;
    bool found;
} Wanted;

static bool match(const DioZipEntry *entry, void *context) {
    Wanted *wanted = context;
    wanted->found = strcmp(entry->name, wanted->name.text) == 0;
    if (wanted->found) wanted->entry = *entry;
    return !wanted->found && !wanted->zip->stride; /* in order, an exact name comes first */
}

const char *dio_packed_read(const DioPackedPath *path, uint8_t **bytes, size_t *size) {
    DioZip zip;
    Wanted wanted = {&zip};
    if (!name_of(path, false, &wanted.name)) return "the path leads out of the pack";
    const char *problem = search(path, wanted.name.text, &zip, match, &wanted);
    if (!problem)
        problem =
            wanted.found ? dio_zip_unpack(&zip, &wanted.entry, bytes) : "there is no such file in the pack";
    *size = wanted.entry.size;
    dio_file_close(&zip.file);
    return problem;
}

static bool note_any(const DioZipEntry *entry, void *found) {
    (void)entry;
    *(bool *)found = true;
    return false;
}

bool dio_packed_is_folder(const DioPackedPath *path) {
    DioZip zip;
    Name name;
    bool found = false;
    if (!name_of(path, true, &name)) return false;
    search(path, name.text, &zip, note_any, &found);
    dio_file_close(&zip.file);
    return found;
}

typedef struct Lister {
    size_t folder_length;
    DioNameVisitor *visit;
    void *context;
} Lister;

static bool list_entry(const DioZipEntry *entry, void *context) {
    const Lister *lister = context;
    const char *name = entry->name + lister->folder_length;
    return !*name || lister->visit(name, strcspn(name, "/"), lister->context);
}

void dio_packed_list(const DioPackedPath *path, DioNameVisitor *visit, void *context) {
    DioZip zip;
    Name name;
    if (!name_of(path, true, &name)) return;
    if (!visit(".", 1, context) || (*name.text && !visit("..", 2, context))) return;
    search(path, name.text, &zip, list_entry, &(Lister){strlen(name.text), visit, context});
    dio_file_close(&zip.file);
}
