/* Definitions of things, and their placements in sectors. */
#include "kinds/sector/things.h"

#include "base/suggest.h"
#include "kinds/sector/toml/reader.h"

#include <string.h>

static void read_images(DioReader *reader, const DioNode *name, bool directional, const DioTexture **images) {
    if (strpbrk(name->text, " \t")) {
        dio_error(reader->reporter, "bad-texture", name->span, "\"%s\" is not an image's name", name->text);
        dio_set_fix(reader->reporter, "a name has no spaces, and a thing's size goes in its placement");
        return;
    }
    DioText numbered = {0};
    for (int i = 0; i < (directional ? DIO_FACINGS : 1); i++) {
        numbered.length = 0;
        dio_text_print(&numbered, "%s%.*s", name->text, (int)directional, &"12345678"[i]);
        /* If the first of eight is missing, one message is enough. */
        images[i] = i > 0 && dio_is_stand_in(reader, images[0])
                        ? images[0]
                        : dio_read_image(reader, dio_text_string(&numbered), name->span);
    }
    reader->scratch.failed |= numbered.failed;
    dio_text_release(&numbered);
}

/* Checks a clip and its images. If `look` is given, it plays them. */
static void read_clip(DioReader *reader, const DioNode *table, bool directional, DioThingLook *look) {
    DioClipRecord record;
    dio_scope_enter(reader->reporter, "clip", table->key, 0);
    dio_schema_read(&dio_clip_schema, table, &record, reader->reporter);
    if (record.directional.node) directional = record.directional.flag;
    uint32_t count = dio_value_count(record.frames);
    if (record.frames.node && count == 0)
        dio_error(reader->reporter, "bad-thing", record.frames.node->span, "the clip has no frames");
    if (count > 0 && record.times.node && record.times.node->count != count)
        dio_error(reader->reporter, "bad-thing", record.times.node->span,
                  "\"times\" has %u values but \"frames\" has %u", record.times.node->count, count);
    size_t facings = directional ? DIO_FACINGS : 1;
    const DioTexture **images =
        DIO_NEW(look ? reader->arena : &reader->scratch, const DioTexture *, count *facings);
    for (uint32_t i = 0; images && i < count; i++)
        read_images(reader, &record.frames.node->children[i], directional, images + i * facings);
    if (look) look->directional = directional;
    if (look && images && count > 0) dio_animate_clip(reader, look, table->key, &record, images);
    dio_scope_leave(reader->reporter);
}

static const char *nearest_key(const DioNode *table, const char *name) {
    DioSuggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; table && i < table->count; i++)
        dio_suggestion_offer(&suggestion, table->children[i].key);
    return suggestion.best;
}

static void read_pictures(DioReader *reader, const DioNode *table, const DioDefinitionRecord *record,
                          DioThingLook *look) {
    if (record->animation.given) {
        dio_read_animation(reader, look, record);
        return;
    }
    const DioNode *clips = dio_value_count(record->clips) ? record->clips.node : NULL;
    const DioNode *shown = clips ? clips->children : NULL;
    if (record->clip.node) shown = clips ? dio_node_find(clips, record->clip.text) : NULL;
    if (record->clip.node && !shown) {
        dio_error(reader->reporter, "unknown-clip", record->clip.node->span, "unknown clip \"%s\"",
                  record->clip.text);
        dio_did_you_mean(reader->reporter, nearest_key(clips, record->clip.text));
    }
    for (uint32_t i = 0; clips && i < clips->count; i++)
        read_clip(reader, &clips->children[i], record->directional.flag,
                  &clips->children[i] == shown ? look : NULL);
    if (clips) {
        dio_no_effect(reader, record->texture, "beside \"clips\"");
    } else if (record->texture.node) {
        read_images(reader, record->texture.node, look->directional, look->images);
    } else if (!record->texture.given && (!record->clips.given || record->clips.node)) {
        dio_error(reader->reporter, "missing-key", table->span,
                  "the definition has no \"texture\", \"clips\" or \"animation\"");
    }
}

static void read_voxels(DioReader *reader, const DioNode *table, const DioDefinitionRecord *record,
                        DioThingLook *look) {
    const DioValue cells[] = {record->h, record->w, record->d};
    for (int i = 0; i < 3; i++) {
        if (!cells[i].given)
            dio_error(reader->reporter, "missing-key", table->span,
                      "a voxel model needs \"%c\", its size in cells", "hwd"[i]);
        look->cells[i] = (int32_t)cells[i].number;
    }
    const DioTexture *slices = look->images[0];
    if (!record->w.node || !record->h.node || !record->d.node || !slices) return;
    if (dio_is_stand_in(reader, slices)) {
        look->type = DIO_THING_FACE; /* a magenta square marks the place */
    } else if (slices->width != look->cells[1] * look->cells[2] || slices->height != look->cells[0]) {
        dio_error(reader->reporter, "bad-thing", dio_span_of(table, "texture"),
                  "the voxel image is %dx%d, but w * d by h is %dx%d", slices->width, slices->height,
                  look->cells[1] * look->cells[2], look->cells[0]);
    } else {
        reader->scratch.failed |= !dio_voxel_build(look, slices, reader->arena);
    }
}

static void read_definition(DioReader *reader, const DioNode *table, DioThingLook *look) {
    DioDefinitionRecord record;
    dio_scope_enter(reader->reporter, "thing", table->key, 0);
    dio_schema_read(&dio_definition_schema, table, &record, reader->reporter);
    bool type_known = record.type.node || !record.type.given;
    *look = (DioThingLook){dio_arena_string(reader->arena, table->key, strlen(table->key)),
                           (DioThingType)record.type.number, .solid = record.solid.flag,
                           .bright = record.bright.flag};
    if (look->type != DIO_THING_FACE && record.directional.flag)
        dio_no_effect(reader, record.directional, "except on a face sprite");
    if (look->type != DIO_THING_FACE && record.overlaps_flats.flag)
        dio_no_effect(reader, record.overlaps_flats, "except on a face sprite");
    look->overlaps_flats = record.overlaps_flats.flag && look->type == DIO_THING_FACE;
    look->directional = record.directional.flag &= look->type == DIO_THING_FACE;
    read_pictures(reader, table, &record, look);
    if (look->type == DIO_THING_VOXEL) read_voxels(reader, table, &record, look);
    const DioValue cells[] = {record.w, record.h, record.d};
    for (size_t i = 0; type_known && record.type.number != DIO_THING_VOXEL && i < DIO_COUNT(cells); i++)
        dio_no_effect(reader, cells[i],
                      "here except on a voxel model; a sprite's size goes in its placement");
    dio_scope_leave(reader->reporter);
}

typedef struct Definitions {
    const DioNode *table;
    DioThingLook *looks;
    DioNames names;
} Definitions;

/* A key left at its default is let pass: level editors write them all. */
static void check_keys_fit(DioReader *reader, const DioPlacementRecord *record, const DioThingLook *look) {
    if (look->cells[0] == 0 && record->d.number != 1)
        dio_no_effect(reader, record->d, "except on a voxel model");
    if (look->type != DIO_THING_WALL && !record->double_side.flag)
        dio_no_effect(reader, record->double_side, "except on a wall sprite");
    if (look->type != DIO_THING_FLAT && !record->floor.flag)
        dio_no_effect(reader, record->floor, "except on a flat sprite");
    if (look->type != DIO_THING_FLAT && !record->ceiling.flag)
        dio_no_effect(reader, record->ceiling, "except on a flat sprite");
}

static void read_placement(DioReader *reader, const Definitions *definitions, int32_t sector,
                           const DioNode *table) {
    DioPlacementRecord record;
    if (!dio_schema_read(&dio_placement_schema, table, &record, reader->reporter)) return;
    int32_t known = dio_names_find(&definitions->names, record.thing.text);
    if (known == DIO_NONE) {
        if (dio_warning(reader->reporter, "unknown-thing", record.thing.node->span,
                        "there is no [things.%s], so it is left out", record.thing.text))
            dio_did_you_mean(reader->reporter, nearest_key(definitions->table, record.thing.text));
        return;
    }
    check_keys_fit(reader, &record, &definitions->looks[known]);
    DioThing *thing = &reader->level->things[reader->level->thing_count++];
    *thing = (DioThing){
        .look = &definitions->looks[known],
        .spot = {sector, {record.x.number, record.y.number}, record.z.number},
        .size = {record.w.number, record.h.number, record.d.number},
        .angle = dio_radians(record.angle.number),
        .shade = record.shade.number,
        .shows_back = record.double_side.flag,
        .shows_top = record.floor.flag,
        .shows_underside = record.ceiling.flag,
    };
    dio_check_inside(reader, "the thing", thing->spot, table->span, DIO_SEVERITY_WARNING);
}

void dio_read_things(DioReader *reader, DioValue table) {
    DioLevel *level = reader->level;
    size_t placed = 0;
    for (int32_t i = 0; i < level->sector_count; i++)
        placed += reader->drafts[i].things ? reader->drafts[i].things->count : 0;
    level->things = DIO_NEW(reader->arena, DioThing, placed);
    Definitions definitions = {table.node, DIO_NEW(reader->arena, DioThingLook, dio_value_count(table)), {0}};
    level->looks = definitions.looks;
    level->look_count = (int32_t)dio_value_count(table);
    for (uint32_t i = 0; i < dio_value_count(table) && !dio_reader_failed(reader); i++) {
        read_definition(reader, &table.node->children[i], &definitions.looks[i]);
        reader->scratch.failed |= !dio_names_set(&definitions.names, table.node->children[i].key, (int32_t)i);
    }
    for (int32_t i = 0; i < level->sector_count && !dio_reader_failed(reader); i++) {
        const DioNode *things = reader->drafts[i].things;
        dio_enter_sector(reader, i);
        for (uint32_t j = 0; things && j < things->count; j++) {
            dio_scope_enter(reader->reporter, "thing", NULL, j);
            read_placement(reader, &definitions, i, &things->children[j]);
            dio_scope_leave(reader->reporter);
        }
        dio_scope_leave(reader->reporter);
    }
    dio_names_release(&definitions.names);
}
