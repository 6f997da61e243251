#include "kinds/level2d/import/import.h"

#include "assets/conversion.h"
#include "base/limits.h"
#include "document/json.h"
#include "kinds/level2d/import/writer.h"

#include <stdlib.h>

static bool has_extension(const char *path, const char *const *extensions) {
    for (; *extensions; extensions++)
        if (dio_ends_with_ignoring_case(path, *extensions)) return true;
    return false;
}

static const char *const ldtk_extensions[] = {".ldtk", ".ldtkl", NULL};

/* Tiled once saved maps as .xml, which other kinds use too. */
static bool starts_as_tiled_xml(const DioFile *file) {
    char head[1024] = {0};
    dio_file_read(file, 0, head, file->size < sizeof head ? file->size : sizeof head - 1);
    return strstr(head, "<map ") && strstr(head, "tilewidth=");
}

bool dio_level2d_is_foreign(const char *path, const DioFile *file) {
    /* Tilesets and templates are taken only to say what they are. */
    static const char *const tiled_extensions[] = {".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", NULL};
    static const char *const foreign_keys[] = {"tilewidth", "tiledversion", "jsonVersion", "layerInstances",
                                               NULL};
    static const char *const own_keys[] = {"categories", "scene", NULL};
    if (has_extension(path, tiled_extensions) || has_extension(path, ldtk_extensions)) return true;
    if (dio_ends_with_ignoring_case(path, ".xml")) return starts_as_tiled_xml(file);
    return dio_ends_with_ignoring_case(path, ".json") && dio_json_has_key(file, foreign_keys) &&
           !dio_json_has_key(file, own_keys);
}

static bool is_sound(const DioDraft *draft) {
    return !draft->load->reporter->error_count && !draft->arena.failed && !draft->store->arena->failed;
}

static bool has_solids(const DioWriter *writer) {
    const DioDraft *draft = writer->draft;
    bool found = false;
    for (size_t i = 0; i < draft->layers.count; i++) found |= draft->layers.items[i].style.solid;
    for (size_t i = 0; i < draft->tilesets.count; i++)
        for (size_t j = 0; j < draft->tilesets.items[i]->tiles.count; j++)
            found |= draft->tilesets.items[i]->tiles.items[j].box_count > 0;
    for (size_t i = 0; i < writer->cast.count; i++) {
        const DioCategoryRule *rule = writer->cast.items[i].rule;
        found |= !dio_category_is(rule, DIO_PLAYER_CATEGORY) && !dio_category_is(rule, "Decoration");
    }
    return found;
}

static bool read_level(DioWriter *writer) {
    DioDraft *draft = writer->draft;
    DioPart root = dio_draft_open_main(draft);
    if (!root.node) return false;
    bool ldtk =
        !root.file->xml && (has_extension(draft->load->path, ldtk_extensions) ||
                            dio_part_has(root, "jsonVersion") || dio_part_has(root, "layerInstances"));
    (ldtk ? dio_read_ldtk : dio_read_tiled)(draft, root);
    writer->rules = is_sound(draft) ? dio_draft_choose_rules(draft) : NULL;
    if (writer->rules) dio_cast_objects(writer);
    if (writer->rules && writer->rules->side_on && !has_solids(writer)) {
        dio_warning(&draft->origin.file->reporter, "no-effect", dio_part_span(draft->origin),
                    "nothing is solid, so the player will fall");
        dio_set_fix(&draft->origin.file->reporter,
                    ldtk ? "name an IntGrid value \"wall\"" : "give a tile layer the property solid = true");
    }
    dio_draft_report_notes(draft);
    return writer->rules && is_sound(draft);
}

static bool write_text(DioWriter *writer, DioText *json) {
    const DioNode *root = dio_write_level(writer);
    if (root) dio_json_write(root, json);
    dio_text_add(json, "\n", 1);
    writer->draft->arena.failed |= json->failed;
    if (json->length > (size_t)DIO_MAX_TEXT_MIB << 20)
        DIO_PART_ERROR(writer->draft->origin, "limit",
                       "as our own text, the level would be larger than the limit, %d MiB", DIO_MAX_TEXT_MIB);
    return is_sound(writer->draft);
}

static bool finish(DioWriter *writer, bool done) {
    DioDraft *draft = writer->draft;
    if (!done && !draft->load->reporter->error_count) dio_report_out_of_memory(draft->load->reporter);
    free(writer->cast.items);
    dio_names_release(&writer->object_of_id);
    dio_names_release(&writer->tile_of_sprite);
    dio_draft_release(draft);
    return done;
}

bool dio_level2d_import(const DioLoad *load, DioStore *store, DioText *json) {
    DioDraft draft = {load, store};
    DioWriter writer = {&draft};
    return finish(&writer, read_level(&writer) && write_text(&writer, json));
}

static bool copy_images(DioDraft *draft, DioConversion *conversion) {
    bool copied = true;
    for (size_t i = 0; copied && i < draft->images.count; i++) {
        DioDraftImage *image = draft->images.items[i];
        DioArena scratch = {0};
        const char *problem = NULL;
        DioBytes bytes = dio_store_bytes(draft->store, image->path, &scratch, &problem);
        if (!bytes.data)
            dio_error(draft->load->reporter, "cannot-read", DIO_NO_SPAN, "cannot copy \"%s\": %s",
                      image->path, problem);
        image->name = bytes.data ? dio_conversion_add(conversion, "images", image->path, bytes) : NULL;
        copied = image->name != NULL;
        dio_arena_release(&scratch);
    }
    return copied;
}

static bool write_files(DioWriter *writer, const char *output, DioText *written) {
    DioDraft *draft = writer->draft;
    DioConversion conversion = {&draft->arena, draft->load->reporter, &dio_json_seal};
    const char *stem = draft->name ? draft->name : dio_path_stem(&draft->arena, draft->load->path);
    DioText json = {0};
    /* The seal stands in for the text's opening brace. */
    bool done = stem && dio_conversion_begin(&conversion, output, stem, ".json") &&
                copy_images(draft, &conversion) && write_text(writer, &json) &&
                dio_conversion_finish(&conversion, json.bytes + 1, written);
    dio_text_release(&json);
    return dio_batch_end(&conversion.batch, done);
}

bool dio_level2d_convert(const DioLoad *load, const char *output, DioText *written) {
    DioArena images = {0};
    DioStore store = {.arena = &images};
    DioDraft draft = {load, &store};
    DioWriter writer = {&draft};
    bool done = finish(&writer, read_level(&writer) && write_files(&writer, output, written));
    dio_store_release(&store);
    dio_arena_release(&images);
    return done;
}
