#include "kinds/level2d/import/draft.h"

#include <stdlib.h>

enum { MOST_CELLS = 64 << 20, MOST_DETAILS = 4 << 20 };

typedef struct DioDraftNote {
    DioReporter *reporter;
    DioSpan span;
    const char *message;
    size_t repeats;
} DioDraftNote;

void dio_draft_note(DioDraft *draft, DioPart where, const char *format, ...) {
    DioText text = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_vprint(&text, format, arguments);
    va_end(arguments);
    int32_t known = dio_names_find(&draft->note_of_message, dio_text_string(&text));
    draft->arena.failed |= text.failed;
    if (known != DIO_NONE) {
        draft->notes.items[known].repeats++;
    } else {
        const char *message = dio_arena_string(&draft->arena, text.bytes, text.length);
        draft->arena.failed |=
            !message ||
            !DIO_APPEND(draft->notes, (DioDraftNote){&where.file->reporter, dio_part_span(where), message}) ||
            !dio_names_set(&draft->note_of_message, message, (int32_t)draft->notes.count - 1);
    }
    dio_text_release(&text);
}

void dio_draft_report_notes(DioDraft *draft) {
    for (size_t i = 0; i < draft->notes.count; i++) {
        const DioDraftNote *note = &draft->notes.items[i];
        DioReporter *reporter = note->reporter;
        dio_warning(reporter, "not-imported", note->span, "%s", note->message);
        if (note->repeats) dio_add_to_message(reporter, " (here and in %zu more)", note->repeats);
    }
}

DioTile *dio_draft_cells(DioDraft *draft, DioPart where, double width, double height) {
    if (width * height > (double)(MOST_CELLS - draft->cell_count)) {
        DIO_PART_ERROR(where, "limit", "%.0f by %.0f cells take the level past the limit, %d cells in all",
                       width, height, MOST_CELLS);
        return NULL;
    }
    draft->cell_count += (size_t)(width * height);
    return DIO_NEW(&draft->arena, DioTile, width * height);
}

void *dio_draft_details(DioDraft *draft, DioPart where, size_t count, size_t size) {
    bool was_within = draft->detail_count <= MOST_DETAILS;
    draft->detail_count += count;
    if (draft->detail_count <= MOST_DETAILS) return dio_arena_alloc(&draft->arena, count, size);
    if (was_within)
        DIO_PART_ERROR(where, "limit", "the level has more properties and points than the limit, %d",
                       MOST_DETAILS);
    return NULL;
}

DioDraftTileset *dio_draft_tileset(DioDraft *draft, DioPart where, DioDraftTileset set) {
    if (set.first <= draft->last_number) set.first = draft->last_number + 1;
    if (!set.count) set.count = 1;
    if ((uint64_t)set.first + set.count - 1 > DIO_TILE_NUMBER) {
        DIO_PART_ERROR(where, "limit", "tile numbers pass the limit, %u", DIO_TILE_NUMBER);
        return NULL;
    }
    DioDraftTileset *kept = DIO_NEW(&draft->arena, DioDraftTileset, 1);
    if (!kept) return NULL;
    *kept = set;
    draft->last_number = set.first + set.count - 1;
    DIO_DRAFT_ADD(draft, draft->tilesets, kept);
    return draft->arena.failed ? NULL : kept;
}

void dio_draft_take_game(DioDraft *draft, DioDraftProperties properties) {
    for (uint32_t i = 0; i < properties.count; i++) {
        const DioDraftProperty *property = &properties.items[i];
        if (!dio_equal_ignoring_case(property->value.key, "game") || !property->value.text) {
            dio_draft_note(draft, property->origin, "a level's properties are left out, but for \"game\"");
        } else if (*property->value.text) {
            draft->game = property;
        }
    }
}

void dio_draft_add_layer(DioDraft *draft, DioDraftLayer layer) {
    layer.chunk_count = draft->chunks.count - layer.first_chunk;
    DIO_DRAFT_ADD(draft, draft->layers, layer);
}

void dio_draft_add_backdrop(DioDraft *draft, DioPart where, DioDraftLayer layer, DioDraftTileset set,
                            DioBox crop) {
    DioDraftTileset *kept = dio_draft_tileset(draft, where, set);
    DioTile *cell = dio_draft_cells(draft, where, 1, 1);
    if (!kept || !cell) return;
    if (crop.max.x > 0) DIO_DRAFT_ADD(draft, kept->tiles, (DioDraftTile){kept->first, .crop = crop});
    *cell = kept->first;
    layer.is_backdrop = true;
    layer.first_chunk = draft->chunks.count;
    DIO_DRAFT_ADD(draft, draft->chunks, (DioDraftChunk){{0, 0}, 1, 1, cell, 1});
    dio_draft_add_layer(draft, layer);
}

void dio_draft_release(DioDraft *draft) {
    for (size_t i = 0; i < draft->tilesets.count; i++) free(draft->tilesets.items[i]->tiles.items);
    free(draft->images.items);
    free(draft->tilesets.items);
    free(draft->layers.items);
    free(draft->chunks.items);
    free(draft->objects.items);
    free(draft->notes.items);
    free(draft->files.items);
    dio_names_release(&draft->note_of_message);
    dio_names_release(&draft->image_of_file);
    dio_names_release(&draft->file_of_path);
    dio_arena_release(&draft->arena);
}
