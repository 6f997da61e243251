/* Definitions of things, and their placements in sectors. */
#include "kinds/sector/things.h"

#include "base/suggest.h"
#include "kinds/sector/toml/reader.h"
#include "world/breed_place.h"
#include "world/breeds.h"

#include <string.h>

static void read_images(DioReader *reader, const char *name, DioSpan span, bool directional,
                        const DioTexture **images) {
    if (strpbrk(name, " \t")) {
        dio_error(reader->reporter, "bad-texture", span, "\"%s\" is not an image's name", name);
        dio_set_fix(reader->reporter, "a name has no spaces, and a thing's size goes in its placement");
    } else if (directional) {
        dio_read_views(reader, name, span, images);
    } else {
        images[0] = dio_read_image(reader, name, span);
    }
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
    size_t facings = directional ? DIO_VIEWS : 1;
    const DioTexture **images =
        DIO_NEW(look ? reader->arena : &reader->scratch, const DioTexture *, count *facings);
    for (uint32_t i = 0; images && i < count; i++)
        read_images(reader, record.frames.node->children[i].text, record.frames.node->children[i].span,
                    directional, images + i * facings);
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
        read_images(reader, record->texture.text, record->texture.node->span, look->directional,
                    look->images);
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
                           .bright = record.bright.flag, .size = {1, 1}};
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

/* What is wrong with them is the script's fault, and is reported there. */
static void read_breed_pictures(DioReader *reader, const DioBreed *breed, DioThingLook *look) {
    DioReporter *own = reader->reporter;
    DioReporter script = dio_reporter_fork(own, own->file);
    DioSpan span = dio_breed_place(breed, &reader->scratch, &script);
    reader->reporter = &script;
    if (dio_ends_with_ignoring_case(breed->look, ".json")) {
        dio_animate_look(reader, look, breed->look, span, breed->clip, span);
    } else {
        if (breed->clip)
            dio_warning(&script, "no-effect", span,
                        "\"clip\" has no effect unless the look is an animator or a sheet");
        read_images(reader, breed->look, span, look->directional, look->images);
    }
    reader->reporter = own;
    dio_reporter_join(own, &script);
}

/* A breed that the file also defines is drawn as the file says. */
static void read_breed(DioReader *reader, Definitions *definitions, const DioBreed *breed,
                       DioThingLook *look) {
    int32_t defined = dio_names_find(&definitions->names, breed->name);
    if (defined == DIO_NONE) {
        *look = (DioThingLook){breed->name, .directional = breed->directional && breed->look};
    } else {
        *look = definitions->looks[defined];
    }
    look->breed = true;
    look->solid |= breed->solid;
    look->bright |= breed->bright;
    look->size[0] = look->type != DIO_THING_VOXEL && breed->width > 0 ? breed->width : 1;
    look->size[1] = look->type != DIO_THING_VOXEL && breed->height > 0 ? breed->height : 1;
    if (breed->look && defined == DIO_NONE) read_breed_pictures(reader, breed, look);
    if (breed->look && defined != DIO_NONE)
        dio_warning(reader->reporter, "no-effect", definitions->table->children[defined].key_span,
                    "[things.%s] takes the place of the look that the script gives it, \"%s\"", breed->name,
                    breed->look);
    reader->scratch.failed |=
        !dio_names_set(&definitions->names, breed->name, (int32_t)(look - definitions->looks));
}

static const DioNode *read_properties(DioReader *reader, DioValue value, const DioThingLook *look) {
    if (!value.node) return NULL;
    if (value.node->type != DIO_NODE_TABLE) {
        dio_error(reader->reporter, "wrong-type", value.node->span,
                  "\"properties\" must be a table, as in {value = 5}");
        return NULL;
    }
    if (look->breed) {
        dio_breed_check_properties(&reader->load->breeds[look - reader->level->breeds], value.node,
                                   reader->reporter);
    } else {
        dio_no_effect(reader, value, "except on a thing that the script defines");
    }
    return value.node;
}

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
            dio_did_you_mean(reader->reporter, dio_names_nearest(&definitions->names, record.thing.text));
        return;
    }
    const DioThingLook *look = &definitions->looks[known];
    check_keys_fit(reader, &record, look);
    reader->level->labels[reader->level->thing_count] = (DioThingLabel){
        record.name.node ? dio_arena_string(reader->arena, record.name.text, strlen(record.name.text)) : NULL,
        read_properties(reader, record.properties, look)};
    DioThing *thing = &reader->level->things[reader->level->thing_count++];
    *thing = (DioThing){
        .look = look,
        .spot = {sector, {record.x.number, record.y.number}, record.z.number},
        .size = {record.w.node ? record.w.number : look->size[0],
                 record.h.node ? record.h.number : look->size[1], record.d.number},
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
    level->labels = DIO_NEW(reader->arena, DioThingLabel, placed);
    size_t breed_count = reader->load ? reader->load->breed_count : 0;
    level->look_count = (int32_t)(dio_value_count(table) + breed_count);
    level->looks = DIO_NEW(reader->arena, DioThingLook, level->look_count);
    if (dio_reader_failed(reader)) return;
    level->breeds = level->looks + dio_value_count(table);
    Definitions definitions = {table.node, level->looks, {0}};
    for (uint32_t i = 0; i < dio_value_count(table) && !dio_reader_failed(reader); i++) {
        read_definition(reader, &table.node->children[i], &definitions.looks[i]);
        reader->scratch.failed |= !dio_names_set(&definitions.names, table.node->children[i].key, (int32_t)i);
    }
    for (size_t i = 0; i < breed_count && !dio_reader_failed(reader); i++)
        read_breed(reader, &definitions, &reader->load->breeds[i], &level->breeds[i]);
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
