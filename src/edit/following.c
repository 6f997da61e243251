/* What other programs do to the file while it is open. */
#include "edit/inside.h"

bool dio_desk_read_file(const char *path, DioText *bytes, DioReporter *reporter) {
    DioFile file;
    const char *problem = dio_file_open(&file, path);
    if (!problem && !dio_check_text_size(&file, reporter)) {
        dio_file_close(&file);
        return false;
    }
    char part[16384];
    for (size_t done = 0; !problem && done < file.size; done += sizeof part) {
        size_t size = file.size - done < sizeof part ? file.size - done : sizeof part;
        if (dio_file_read(&file, done, part, size)) dio_text_add(bytes, part, size);
        if (bytes->length != done + size) problem = bytes->failed ? "out of memory" : "it was cut short";
    }
    dio_file_close(&file);
    if (problem) dio_error(reporter, "cannot-read", DIO_NO_SPAN, "cannot open the file: %s", problem);
    return !problem;
}

void dio_desk_encode(const DioDesk *desk, DioText *bytes) {
    const DioSource *source = dio_document_source(desk->document);
    dio_source_encode(desk->inside->disk.encoding, source->text, source->size, bytes);
}

static bool is_edited(const DioDesk *desk) {
    return dio_document_version(desk->document) != desk->inside->disk.version;
}

bool dio_desk_has_edits(const DioDesk *desk) {
    return is_edited(desk) || desk->inside->disk.is_gone;
}

bool dio_desk_file_changed(const DioDesk *desk) {
    return desk->inside->disk.has_changed;
}

void dio_desk_match_file(DioDesk *desk, DioText *bytes) {
    DioOnDisk *disk = &desk->inside->disk;
    dio_text_release(&disk->bytes);
    *disk = (DioOnDisk){*bytes, disk->encoding, dio_document_version(desk->document), disk->stamp,
                        .exists = true};
    *bytes = (DioText){0};
    dio_desk_drop_aside(desk);
}

static bool take_bytes(DioDesk *desk, const DioText *bytes, const char *failure) {
    DioFile file = dio_file_in_memory(dio_text_string(bytes), bytes->length);
    if (desk->editor->syntax(desk->path, &file) != dio_document_syntax(desk->document)) {
        dio_desk_say(desk, "%s: it is now in another format", failure);
        return false;
    }
    DioArena arena = {0};
    const DioSource *source = dio_source_create(&arena, file.memory, file.size);
    if (!source) dio_desk_say_why(desk, failure, NULL);
    bool taken = source && dio_desk_take_text(desk, source->text, source->size, "Reload the file", failure);
    if (taken) desk->inside->disk.encoding = source->encoding;
    dio_arena_release(&arena);
    return taken;
}

void dio_desk_take_file(DioDesk *desk) {
    static const char failure[] = "The file has changed and cannot be read, so the text here is kept";
    DioText bytes = {0};
    DioReporter reporter = {.list = dio_diagnostics_create()};
    desk->inside->disk.stamp = dio_file_stamp(desk->path);
    desk->inside->disk.has_changed = false;
    if (!dio_desk_read_file(desk->path, &bytes, &reporter)) {
        dio_desk_say_why(desk, failure, reporter.list);
    } else if (take_bytes(desk, &bytes, failure)) {
        dio_desk_match_file(desk, &bytes);
        dio_desk_say(desk, "Reloaded the file, which another program changed");
    }
    dio_diagnostics_destroy(reporter.list);
    dio_text_release(&bytes);
}

void dio_desk_keep_edits(DioDesk *desk) {
    DioOnDisk *disk = &desk->inside->disk;
    if (disk->has_changed) disk->version = UINT64_MAX; /* no undo leads to what the file now holds */
    disk->has_changed = false;
}

static void compare(DioDesk *desk) {
    DioOnDisk *disk = &desk->inside->disk;
    disk->has_changed = !disk->exists || !dio_file_holds(desk->path, dio_bytes_of(&disk->bytes));
    if (!disk->has_changed) return;
    DioText own = {0};
    dio_desk_encode(desk, &own);
    if (!own.failed && dio_file_holds(desk->path, dio_bytes_of(&own))) dio_desk_match_file(desk, &own);
    dio_text_release(&own);
}

void dio_desk_follow_file(DioDesk *desk) {
    DioOnDisk *disk = &desk->inside->disk;
    uint64_t stamp = dio_file_stamp(desk->path);
    bool is_gone = !stamp && disk->exists;
    if (is_gone && !disk->is_gone) dio_desk_say(desk, "The file is gone; saving will write it again");
    disk->is_gone = is_gone;
    if (!stamp) disk->has_changed = false;
    if (stamp && stamp != disk->stamp) compare(desk);
    disk->stamp = stamp;
    if (disk->has_changed && !is_edited(desk)) dio_desk_take_file(desk);
}
