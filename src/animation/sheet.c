/* Reading a sheet's files: images, frames and pivots. */
#include "animation/machine.h"
#include "animation/sheet_reader.h"
#include "base/limits.h"
#include "document/json.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PACKS = 256 };

typedef struct Top {
    DioValue frames, meta, animations;
} Top;
static const DioField top_fields[] = {
    DIO_FIELD(Top, frames, "frames", ANY, "", .required = true),
    DIO_FIELD(Top, meta, "meta", TABLE, ""),
    DIO_FIELD(Top, animations, "animations", TABLE, ""),
};
static const DioSchema top_schema = DIO_OPEN_SCHEMA("sheet", top_fields);

typedef struct Meta {
    DioValue image, tags, slices, siblings;
} Meta;
static const DioField meta_fields[] = {
    DIO_FIELD(Meta, image, "image", STRING, ""),
    DIO_FIELD(Meta, tags, "frameTags", TABLES, ""),
    DIO_FIELD(Meta, slices, "slices", TABLES, ""),
    DIO_FIELD(Meta, siblings, "related_multi_packs", NAMES, ""),
};
static const DioSchema meta_schema = DIO_OPEN_SCHEMA("meta", meta_fields);

typedef struct Entry {
    DioValue name, area, rotated, trimmed, trim, canvas, duration, pivot, anchor;
} Entry;
static const DioField entry_fields[] = {
    DIO_FIELD(Entry, name, "filename", STRING, ""),
    DIO_FIELD(Entry, area, "frame", TABLE, "", .required = true),
    DIO_FIELD(Entry, rotated, "rotated", BOOLEAN, ""),
    DIO_FIELD(Entry, trimmed, "trimmed", BOOLEAN, "", .initial = 1),
    DIO_FIELD(Entry, trim, "spriteSourceSize", TABLE, ""),
    DIO_FIELD(Entry, canvas, "sourceSize", TABLE, ""),
    DIO_FIELD(Entry, duration, "duration", NUMBER, "", .positive = true, .max = 1e9),
    DIO_FIELD(Entry, pivot, "pivot", TABLE, ""),
    DIO_FIELD(Entry, anchor, "anchor", TABLE, ""),
};
static const DioSchema entry_schema = DIO_OPEN_SCHEMA("frame", entry_fields);

typedef struct Area {
    DioValue x, y, w, h;
} Area;
static const DioField area_fields[] = {
    DIO_FIELD(Area, x, "x", INTEGER, "", .required = true),
    DIO_FIELD(Area, y, "y", INTEGER, "", .required = true),
    DIO_FIELD(Area, w, "w", INTEGER, "", .required = true, .min = 1, .max = DIO_MAX_IMAGE_SIDE),
    DIO_FIELD(Area, h, "h", INTEGER, "", .required = true, .min = 1, .max = DIO_MAX_IMAGE_SIDE),
};
static const DioSchema area_schema = DIO_OPEN_SCHEMA("rectangle", area_fields);
static const DioSchema size_schema = {"size", area_fields + 2, 2, true};
static const DioField point_fields[] = {
    DIO_FIELD(Area, x, "x", NUMBER, "", .required = true),
    DIO_FIELD(Area, y, "y", NUMBER, "", .required = true),
};
static const DioSchema point_schema = DIO_OPEN_SCHEMA("point", point_fields);

typedef struct SliceKey {
    DioValue frame, bounds, pivot;
} SliceKey;
static const DioField slice_key_fields[] = {
    DIO_FIELD(SliceKey, frame, "frame", INTEGER, "", .max = 1e9),
    DIO_FIELD(SliceKey, bounds, "bounds", TABLE, "", .required = true),
    DIO_FIELD(SliceKey, pivot, "pivot", TABLE, ""),
};
static const DioSchema slice_key_schema = DIO_OPEN_SCHEMA("slice's key", slice_key_fields);

typedef struct Reader {
    DioStore *store;
    DioArena scratch;
    DioSheetPack *packs; /* MOST_PACKS of them */
    size_t pack_count;
    DIO_LIST(DioSheetFrame) frames;
} Reader;

bool dio_check_frame(const DioFrame *frame, DioSpan span, DioReporter *reporter) {
    if (!frame->bitmap) return true;
    const DioImage *image = &frame->bitmap->image;
    int64_t width = frame->rotated ? frame->height : frame->width;
    int64_t height = frame->rotated ? frame->width : frame->height;
    if (frame->x >= 0 && frame->y >= 0 && frame->x + width <= image->width &&
        frame->y + height <= image->height)
        return true;
    dio_error(reporter, "frame-outside", span,
              "the frame, %d by %d at %d, %d, is outside the image, which is %u by %u", (int)width,
              (int)height, frame->x, frame->y, image->width, image->height);
    return false;
}

const DioBitmap *dio_require_bitmap(DioStore *store, const char *path, DioSpan span, DioReporter *reporter) {
    const char *problem = NULL;
    const DioBitmap *bitmap = dio_store_bitmap(store, path, &problem);
    if (!bitmap) dio_error(reporter, "bad-image", span, "cannot use the image \"%s\": %s", path, problem);
    return bitmap;
}

static const char *base_name(const char *path) {
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\') path = at + 1;
    return path;
}

/* An export names its image as the artist's machine saw it. */
static DioSheetFrame find_image(Reader *reader, DioValue image, DioReporter *reporter) {
    const char *stem = dio_path_stem(&reader->scratch, reporter->file);
    const char *own = stem ? dio_arena_print(&reader->scratch, "%s.png", stem) : NULL;
    const char *names[] = {image.text, image.text ? base_name(image.text) : NULL, own};
    const char *path = NULL;
    for (size_t i = 0; !path && i < DIO_COUNT(names); i++)
        if (names[i] && names[i][0]) path = dio_store_locate(reader->store, reporter->file, names[i]);
    DioSpan span = image.node ? image.node->span : (DioSpan){0, 1};
    if (!path && own) {
        dio_error(reporter, "missing-file", span, "cannot find the image \"%s\"",
                  image.text ? image.text : own);
        dio_set_fix(reporter, "put it beside this file, under that name or as \"%s\"", own);
    }
    if (!path) return (DioSheetFrame){0};
    return (DioSheetFrame){.frame.bitmap = dio_require_bitmap(reader->store, path, span, reporter),
                           .image_path = dio_arena_string(reader->store->arena, path, strlen(path))};
}

static bool read_part(const DioSchema *schema, DioValue value, Area *area, DioReporter *reporter) {
    return value.node && dio_schema_read(schema, value.node, area, reporter);
}

static void read_shape(const Entry *entry, DioFrame *frame, DioReporter *reporter) {
    Area area;
    if (!read_part(&area_schema, entry->area, &area, reporter)) return;
    *frame = dio_frame_of(frame->bitmap, (int32_t)area.x.number, (int32_t)area.y.number,
                          (int32_t)area.w.number, (int32_t)area.h.number);
    frame->rotated = entry->rotated.flag;
    dio_check_frame(frame, entry->area.node->span, reporter);
    if (entry->trimmed.flag && read_part(&size_schema, entry->canvas, &area, reporter)) {
        frame->canvas_width = (int32_t)area.w.number;
        frame->canvas_height = (int32_t)area.h.number;
    }
    if (entry->trimmed.flag && read_part(&point_schema, entry->trim, &area, reporter)) {
        frame->left = (int32_t)area.x.number;
        frame->top = (int32_t)area.y.number;
    }
    if (read_part(&point_schema, entry->anchor.node ? entry->anchor : entry->pivot, &area, reporter)) {
        frame->pivot_x = (float)area.x.number;
        frame->pivot_y = (float)area.y.number;
    }
}

static void read_frame(Reader *reader, DioSheetPack *pack, const DioNode *node, DioSheetFrame frame) {
    DioArena *arena = reader->store->arena;
    Entry entry;
    bool table = node->type == DIO_NODE_TABLE;
    if (!table)
        dio_error(&pack->reporter, "wrong-type", node->span, "a frame is a table, not %s",
                  dio_node_type_name(node));
    dio_schema_read(&entry_schema, table ? node : NULL, &entry, &pack->reporter);
    frame.frame = dio_frame_of(frame.frame.bitmap, 0, 0, 1, 1);
    read_shape(&entry, &frame.frame, &pack->reporter);
    const char *name = node->key ? node->key : entry.name.text;
    frame.name = name ? dio_arena_string(arena, name, strlen(name))
                      : dio_arena_print(arena, "%zu", reader->frames.count);
    frame.seconds = entry.duration.node ? entry.duration.number / 1000 : 1 / DIO_DEFAULT_FPS;
    pack->timed |= entry.duration.given;
    arena->failed |= !frame.name || !DIO_APPEND(reader->frames, frame);
}

/* A key holds from its frame until the next one's. Returns whether any had a pivot. */
static bool apply_pivots(Reader *reader, DioSheetPack *pack, const DioNode *keys) {
    bool applied = false;
    uint32_t end = pack->frame_count;
    for (uint32_t i = keys && keys->type == DIO_NODE_ARRAY ? keys->count : 0; i-- > 0;) {
        SliceKey key;
        Area corner;
        Area pivot;
        if (keys->children[i].type != DIO_NODE_TABLE ||
            !dio_schema_read(&slice_key_schema, &keys->children[i], &key, &pack->reporter) ||
            !read_part(&point_schema, key.pivot, &pivot, &pack->reporter) ||
            !read_part(&point_schema, key.bounds, &corner, &pack->reporter))
            continue;
        for (; end > key.frame.number; end--) {
            DioFrame *frame = &reader->frames.items[pack->first_frame + end - 1].frame;
            frame->pivot_x = (float)((corner.x.number + pivot.x.number) / frame->canvas_width);
            frame->pivot_y = (float)((corner.y.number + pivot.y.number) / frame->canvas_height);
        }
        applied = true;
    }
    return applied;
}

static void read_slices(Reader *reader, DioSheetPack *pack, DioValue slices) {
    bool has_pivot = false;
    for (uint32_t i = 0; i < dio_value_count(slices); i++) {
        const DioNode *slice = &slices.node->children[i];
        if (!has_pivot && (has_pivot = apply_pivots(reader, pack, dio_node_find(slice, "keys")))) continue;
        dio_warning(&pack->reporter, "no-effect", slice->span,
                    "this slice is ignored: only the first with a pivot is used, for that pivot");
    }
}

/* Siblings name each other, and by any path, so a file is known by its own name. */
static void add_sibling(Reader *reader, DioSheetPack *pack, const DioNode *name) {
    for (size_t i = 0; i < reader->pack_count; i++)
        if (dio_equal_ignoring_case(base_name(reader->packs[i].reporter.file), base_name(name->text))) return;
    const char *path = dio_store_locate(reader->store, pack->reporter.file, name->text);
    if (!path) {
        dio_error(&pack->reporter, "missing-file", name->span, "cannot find the related sheet \"%s\"",
                  name->text);
    } else if (reader->pack_count == MOST_PACKS) {
        dio_error(&pack->reporter, "limit", name->span, "a sheet has more related files than the limit, %d",
                  MOST_PACKS);
    } else {
        DioSheetPack *sibling = &reader->packs[reader->pack_count++];
        sibling->reporter = dio_reporter_fork(&pack->reporter, path);
        if (dio_store_text(reader->store, &reader->scratch, &sibling->reporter))
            sibling->root = dio_json_parse(&reader->scratch, &sibling->reporter);
        reader->scratch.failed |= !sibling->root && !sibling->reporter.error_count;
    }
}

static void read_pack(Reader *reader, DioSheetPack *pack) {
    DioReporter *reporter = &pack->reporter;
    if (!dio_is_sheet(pack->root)) {
        dio_error(reporter, "unknown-format", pack->root->span,
                  "this has no \"frames\", so it is not an export of Aseprite or TexturePacker");
        return;
    }
    Top top;
    Meta meta;
    dio_schema_read(&top_schema, pack->root, &top, reporter);
    dio_schema_read(&meta_schema, top.meta.node, &meta, reporter);
    DioSheetFrame blank = find_image(reader, meta.image, reporter);
    const DioNode *frames = top.frames.node;
    if (frames->count == 0) dio_error(reporter, "no-frames", frames->span, "the sheet has no frames");
    pack->first_frame = (uint32_t)reader->frames.count;
    if (reader->frames.count + frames->count > DIO_MAX_CLIP_FRAMES) {
        dio_error(reporter, "limit", frames->key_span, "the sheet has more frames than the limit, %d",
                  DIO_MAX_CLIP_FRAMES);
        return;
    }
    for (uint32_t i = 0; i < frames->count; i++) read_frame(reader, pack, &frames->children[i], blank);
    pack->frame_count = (uint32_t)reader->frames.count - pack->first_frame;
    pack->tags = meta.tags;
    pack->animations = top.animations;
    read_slices(reader, pack, meta.slices);
    for (uint32_t i = 0; i < dio_value_count(meta.siblings); i++)
        add_sibling(reader, pack, &meta.siblings.node->children[i]);
}

/* A frame also answers to its name without the extension, where no other frame has that name. */
static DioSheet *keep_frames(const Reader *reader) {
    DioArena *arena = reader->store->arena;
    size_t count = reader->frames.count;
    DioSheet *sheet = DIO_NEW(arena, DioSheet, 1);
    DioSheetFrame *frames = DIO_NEW(arena, DioSheetFrame, count);
    DioIndexedName *names = DIO_NEW(arena, DioIndexedName, 2 * count);
    if (!sheet || !frames || !names || count == 0) return NULL;
    memcpy(frames, reader->frames.items, count * sizeof *frames);
    for (size_t i = 0; i < count; i++) names[i] = (DioIndexedName){frames[i].name, (int32_t)i};
    DioNameIndex whole_names = dio_name_index_of(names, count);
    size_t name_count = count;
    for (size_t i = 0; i < count; i++) {
        size_t length = dio_frame_stem_length(frames[i].name);
        const char *stem = frames[i].name[length] ? dio_arena_string(arena, frames[i].name, length) : NULL;
        if (stem && dio_name_index_find(whole_names, stem) == DIO_NONE)
            names[name_count++] = (DioIndexedName){stem, (int32_t)i};
    }
    *sheet = (DioSheet){frames, .frame_count = (uint32_t)count,
                        .frame_names = dio_name_index_of(names, name_count)};
    return sheet;
}

bool dio_is_sheet(const DioNode *root) {
    return dio_node_find(root, "frames") != NULL;
}

const DioSheet *dio_sheet_from(DioStore *store, const DioNode *root, DioReporter *reporter) {
    Reader reader = {store, .pack_count = 1};
    DioSheet *sheet = NULL;
    bool sound = true;
    reader.packs = DIO_NEW(&reader.scratch, DioSheetPack, MOST_PACKS);
    if (reader.packs) {
        reader.packs[0] = (DioSheetPack){*reporter, root};
        reader.packs[0].reporter.error_count = 0;
        for (size_t i = 0; i < reader.pack_count; i++)
            if (reader.packs[i].root) read_pack(&reader, &reader.packs[i]);
        sheet = keep_frames(&reader);
        if (sheet) dio_sheet_find_clips(sheet, store->arena, reader.packs, reader.pack_count);
        for (size_t i = 0; i < reader.pack_count; i++)
            sound &= dio_reporter_join(reporter, &reader.packs[i].reporter);
    }
    store->arena->failed |= reader.scratch.failed;
    free(reader.frames.items);
    dio_arena_release(&reader.scratch);
    return sound && !store->arena->failed ? sheet : NULL;
}
