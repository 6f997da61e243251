#include "kinds/sector/import/import.h"

#include "kinds/sector/toml/toml_level.h"

#include <stdlib.h>
#include <string.h>

DioNode *dio_import_read(DioImport *import, const DioImporter *importer) {
    import->reporter = import->load->reporter;
    import->tree.arena = import->rooms.arena = &import->scratch;
    bool read = importer->read(import) && import->reporter->error_count == 0 && !import->arena->failed;
    DioNode *root = dio_tree_finish(&import->tree);
    return read ? root : NULL;
}

void dio_import_release(DioImport *import) {
    dio_rooms_release(&import->rooms);
    free(import->pictures.items);
    free(import->definitions.items);
    free(import->placements.items);
    dio_names_release(&import->picture_names);
    dio_names_release(&import->definition_names);
    dio_text_release(&import->words);
    dio_arena_release(&import->scratch);
}

bool dio_import_level(const DioImporter *importer, DioLevel *level, const char **name, DioArena *arena,
                      const DioLoad *load) {
    DioImport import = {.load = load, .arena = arena};
    const DioNode *root = dio_import_read(&import, importer);
    bool read = root && dio_read_level_tree(level, name, arena, root, &import.pictures, load, load->reporter);
    level->file_sector_count = import.rooms.sector_count;
    memcpy(level->file_axes, importer->file_axes, sizeof level->file_axes);
    dio_import_release(&import);
    return read;
}

const char *dio_import_keep_words(DioImport *import) {
    import->scratch.failed |= import->words.failed;
    const char *copy =
        dio_arena_string(&import->scratch, dio_text_string(&import->words), import->words.length);
    return copy ? copy : "";
}

const char *dio_import_text(DioImport *import, const char *format, ...) {
    import->words.length = 0;
    va_list arguments;
    va_start(arguments, format);
    dio_text_vprint(&import->words, format, arguments);
    va_end(arguments);
    return dio_import_keep_words(import);
}

void dio_tally(DioTally *tally, int32_t record) {
    for (size_t i = 0; i < tally->count && i < DIO_COUNT(tally->first); i++)
        if (tally->first[i] == record) return;
    if (tally->count < DIO_COUNT(tally->first)) tally->first[tally->count] = record;
    tally->count++;
}

void dio_tally_report(DioImport *import, const DioTally *tally, const char *code, const char *label,
                      const char *fault) {
    if (tally->count == 0) return;
    dio_warning(import->reporter, code, DIO_NO_SPAN, "%s%s", label, tally->count > 1 ? "s" : "");
    for (size_t i = 0; i < tally->count && i < DIO_COUNT(tally->first); i++)
        dio_add_to_message(import->reporter, "%s%d",
                           i == 0                  ? " "
                           : i + 1 == tally->count ? " and "
                                                   : ", ",
                           tally->first[i]);
    if (tally->count > DIO_COUNT(tally->first))
        dio_add_to_message(import->reporter, " and %zu more", tally->count - DIO_COUNT(tally->first));
    dio_add_to_message(import->reporter, ": %s", fault);
}

bool dio_import_make_rooms(DioImport *import, int32_t sector_count, const char *code) {
    DioRooms *rooms = &import->rooms;
    dio_rooms_make(rooms, sector_count);
    if (import->scratch.failed) return false;
    DioTally unclosed = {0};
    DioTally self_referencing = {0};
    DioTally unused = {0};
    for (int32_t i = 0; i < sector_count; i++) {
        if (rooms->faults[i] & DIO_SECTOR_UNCLOSED) dio_tally(&unclosed, i);
        if (rooms->faults[i] & DIO_SECTOR_SELF_REFERENCING) dio_tally(&self_referencing, i);
        if (!rooms->faults[i] && dio_room_count(rooms, i) == 0) dio_tally(&unused, i);
    }
    dio_tally_report(import, &unclosed, code, "sector",
                     "not closed by lines that face it (a gap, a spare line or one the wrong way round); "
                     "mended from those nearby");
    dio_tally_report(import, &self_referencing, code, "sector",
                     "self-referencing; drawn and walked as part of the sector round it");
    dio_tally_report(import, &unused, code, "sector", "no outline, so left out");
    if (rooms->rooms.count == 0) dio_error(import->reporter, code, DIO_NO_SPAN, "no sector has an outline");
    return rooms->rooms.count > 0;
}
