/* The pictures and clips of an .anim.json. */
#include "animation/reader.h"

#include "base/geometry.h"

#include <math.h>
#include <stdlib.h>

typedef struct ClipReader {
    DioMachineReader *reader;
    DioReporter *reporter;
    DioGridRecord grid;
    bool has_grid, has_pivot;
    double pivot[2];
    DioFrameEvents shared_events;
    size_t frame_total;
} ClipReader;

static bool read_pair(DioValue value, double pair[2], DioReporter *reporter) {
    if (!value.node) return false;
    if (value.node->count != 2) {
        dio_error(reporter, "wrong-type", value.node->span, "\"%s\" takes two numbers", value.node->key);
        return false;
    }
    pair[0] = value.node->children[0].number;
    pair[1] = value.node->children[1].number;
    return true;
}

static const DioBitmap *read_image(DioMachineReader *reader, const DioNode *name) {
    const char *path = dio_machine_locate(reader, name);
    return path ? dio_require_bitmap(reader->store, path, name->span, reader->reporter) : NULL;
}

static void read_pictures(ClipReader *clips) {
    DioMachineReader *reader = clips->reader;
    const DioMachineRecord *top = &reader->top;
    const char *sheet_path = top->sheet.node ? dio_machine_locate(reader, top->sheet.node) : NULL;
    if (sheet_path) reader->sheet = dio_sheet_read(reader->store, sheet_path, clips->reporter);
    reader->clips_unknown = top->sheet.given && !reader->sheet;
    if (reader->sheet) reader->bitmap = reader->sheet->frames[0].frame.bitmap;
    if (top->image.node && top->sheet.given) {
        dio_error(clips->reporter, "conflict", top->image.node->key_span,
                  "give \"image\" or \"sheet\", not both");
    } else if (top->image.node) {
        reader->bitmap = read_image(reader, top->image.node);
    } else if (clips->reporter->source && !top->image.given && !top->sheet.given && !reader->sheet) {
        dio_error(clips->reporter, "missing-key",
                  (DioSpan){reader->root->span.begin, reader->root->span.begin + 1},
                  "the animator has no \"image\" or \"sheet\"");
        if (!reader->sprites_only)
            dio_set_fix(clips->reporter, "an animator for a glTF file names it as \"model\"");
    }
    clips->has_grid =
        top->grid.node && dio_schema_read(&dio_grid_schema, top->grid.node, &clips->grid, clips->reporter);
    if (top->grid.node && top->sheet.given)
        dio_warning(clips->reporter, "no-effect", top->grid.node->key_span,
                    "\"grid\" is ignored: indices count the sheet's frames");
    clips->has_pivot = read_pair(top->pivot, clips->pivot, clips->reporter);
}

static DioFrame with_pivot(DioFrame frame, const double *pivot) {
    if (!pivot) return frame;
    frame.pivot_x = (float)pivot[0];
    frame.pivot_y = (float)pivot[1];
    return frame;
}

static DioFrame with_common_pivot(const ClipReader *clips, DioFrame frame) {
    return with_pivot(frame, clips->has_pivot ? clips->pivot : NULL);
}

static DioFrame read_rectangle(ClipReader *clips, const DioNode *node) {
    DioRectangleRecord record;
    if (!dio_schema_read(&dio_rectangle_schema, node, &record, clips->reporter)) return (DioFrame){0};
    const DioBitmap *bitmap =
        record.image.node ? read_image(clips->reader, record.image.node) : clips->reader->bitmap;
    DioFrame frame = dio_frame_of(bitmap, (int32_t)record.x.number, (int32_t)record.y.number,
                                  (int32_t)record.w.number, (int32_t)record.h.number);
    frame.rotated = record.rotated.flag;
    dio_check_frame(&frame, node->span, clips->reporter);
    double pair[2];
    if (read_pair(record.offset, pair, clips->reporter)) {
        frame.left = (int32_t)round(pair[0]);
        frame.top = (int32_t)round(pair[1]);
    }
    if (read_pair(record.canvas, pair, clips->reporter)) {
        frame.canvas_width = (int32_t)round(pair[0]);
        frame.canvas_height = (int32_t)round(pair[1]);
    }
    return read_pair(record.pivot, pair, clips->reporter) ? with_pivot(frame, pair)
                                                          : with_common_pivot(clips, frame);
}

static DioFrame read_cell(ClipReader *clips, const DioNode *index) {
    const DioBitmap *bitmap = clips->reader->bitmap;
    if (!clips->reader->top.grid.given) {
        dio_error(clips->reporter, "unknown-frame", index->span,
                  "a frame by number needs a \"grid\" or a \"sheet\"");
    }
    if (!clips->has_grid || !bitmap) return (DioFrame){0};
    int32_t margin = (int32_t)clips->grid.margin.number;
    int32_t spacing = (int32_t)clips->grid.spacing.number;
    int32_t width = (int32_t)clips->grid.w.number;
    int32_t height = (int32_t)clips->grid.h.number;
    int32_t columns = dio_max_int((int32_t)bitmap->image.width - margin + spacing, 0) / (width + spacing);
    int32_t rows = dio_max_int((int32_t)bitmap->image.height - margin + spacing, 0) / (height + spacing);
    if (columns == 0 || index->number >= columns * rows) {
        dio_error(clips->reporter, "frame-outside", index->span,
                  "frame %.10g is outside the image, which has %d cells (%d by %d), counted from 0",
                  index->number, columns * rows, columns, rows);
        return (DioFrame){0};
    }
    int32_t cell = (int32_t)index->number;
    return with_common_pivot(clips,
                             dio_frame_of(bitmap, margin + cell % columns * (width + spacing),
                                          margin + cell / columns * (height + spacing), width, height));
}

/* An index into the sheet's frames, or DIO_NONE. */
static int32_t find_in_sheet(ClipReader *clips, const DioNode *node) {
    const DioSheet *sheet = clips->reader->sheet;
    if (node->text)
        return dio_name_index_require(sheet->frame_names, node->text, "unknown-frame", "frame", node->span,
                                      clips->reporter);
    if (node->number < sheet->frame_count) return (int32_t)node->number;
    dio_error(clips->reporter, "unknown-frame", node->span,
              "unknown frame %.10g: the sheet has %u, counted from 0", node->number, sheet->frame_count);
    return DIO_NONE;
}

static void take_from_sheet(const ClipReader *clips, uint32_t index, DioFrame *frame, double *seconds) {
    *frame = with_common_pivot(clips, clips->reader->sheet->frames[index].frame);
    *seconds = clips->reader->sheet->frames[index].seconds;
}

static void read_frame(ClipReader *clips, const DioNode *node, DioFrame *frame, double *seconds) {
    *seconds = 1 / DIO_DEFAULT_FPS;
    bool is_index = dio_node_is_number(node) && node->number >= 0 && node->number == floor(node->number);
    if (node->type == DIO_NODE_TABLE) {
        *frame = read_rectangle(clips, node);
    } else if (!is_index && !node->text) {
        dio_error(clips->reporter, "wrong-type", node->span,
                  "a frame is a whole number from 0, a name, or {\"x\", \"y\", \"w\", \"h\"}");
    } else if (clips->reader->sheet) {
        int32_t index = find_in_sheet(clips, node);
        if (index != DIO_NONE) take_from_sheet(clips, (uint32_t)index, frame, seconds);
    } else if (clips->reader->clips_unknown) {
        return;
    } else if (is_index) {
        *frame = read_cell(clips, node);
    } else {
        dio_error(clips->reporter, "unknown-frame", node->span,
                  "unknown frame \"%s\": only a \"sheet\" names its frames", node->text);
    }
}

typedef struct OrderedEvent {
    DioFrameEvent event;
    uint32_t order;
} OrderedEvent;

static int compare_events(const void *first, const void *second) {
    const OrderedEvent *a = first;
    const OrderedEvent *b = second;
    if (a->event.frame != b->event.frame) return a->event.frame < b->event.frame ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* A `frame_count` of 0 allows any frame. */
static DioFrameEvents read_events(DioMachineReader *reader, DioValue list, uint32_t frame_count) {
    uint32_t count = dio_value_count(list);
    OrderedEvent *ordered = count ? DIO_NEW(&reader->scratch, OrderedEvent, count) : NULL;
    DioFrameEvent *events = ordered ? DIO_NEW(reader->arena, DioFrameEvent, count) : NULL;
    if (!events) return (DioFrameEvents){0};
    for (uint32_t i = 0; i < count; i++) {
        DioFrameEventRecord record;
        if (!dio_read_event(reader, &list.node->children[i], false, &record)) continue;
        ordered[i] =
            (OrderedEvent){{(uint32_t)record.frame.number, dio_machine_string(reader, record.name.text)}, i};
        if (frame_count && ordered[i].event.frame >= frame_count)
            dio_error(reader->reporter, "event-past-end", record.frame.node->span,
                      "the event \"%s\" is past the clip's last frame, which is %u", record.name.text,
                      frame_count - 1);
    }
    qsort(ordered, count, sizeof *ordered, compare_events);
    for (uint32_t i = 0; i < count; i++) events[i] = ordered[i].event;
    return (DioFrameEvents){events, count};
}

static void read_durations(const DioClipRecord *record, double *seconds, uint32_t count,
                           DioReporter *reporter) {
    const DioNode *durations = record->durations.node;
    if (durations && record->fps.node)
        dio_warning(reporter, "no-effect", record->fps.node->key_span,
                    "\"fps\" is ignored: \"durations\" replaces it");
    if (durations && durations->count != count) {
        dio_error(reporter, "wrong-count", durations->span,
                  "\"durations\" takes one for each of the %u frames, not %u", count, durations->count);
        return;
    }
    for (uint32_t i = 0; i < count && (durations || record->fps.node); i++)
        seconds[i] = durations ? durations->children[i].number : dio_min(1 / record->fps.number, 1e9);
}

void dio_read_clip_order(const DioClipRecord *record, DioTiming *timing, DioReporter *reporter) {
    if (record->direction.node) timing->direction = (DioDirection)record->direction.number;
    if (record->loop.node && record->loop.flag) timing->passes = 0;
    if (!record->loop.flag && timing->passes == 0)
        timing->passes = dio_is_pingpong(timing->direction) ? 2 : 1;
    if (!record->repeat.node) return;
    timing->passes = (uint32_t)record->repeat.number;
    if (record->loop.node && record->loop.flag)
        dio_warning(reporter, "no-effect", record->loop.node->key_span,
                    "\"loop\" is ignored: a clip with \"repeat\" finishes");
}

/* 0 if there are none that can be read, which is reported. */
static uint32_t count_frames(ClipReader *clips, const DioNode *node, const DioNode *list,
                             const DioSheetClip *tag) {
    uint32_t count = list ? list->count : tag ? tag->frame_count : 0;
    DioSpan span = list ? list->span : node ? node->key_span : DIO_NO_SPAN;
    if (list && list->type != DIO_NODE_ARRAY) {
        dio_error(clips->reporter, "wrong-type", span, "\"frames\" takes an array, not %s",
                  dio_node_type_name(list));
        return 0;
    }
    if (count == 0 && (list || !clips->reader->clips_unknown) &&
        dio_error(clips->reporter, "no-frames", span, "the clip has no frames") && node && !list &&
        clips->reader->sheet)
        dio_did_you_mean(clips->reporter,
                         dio_name_index_nearest(clips->reader->sheet->clip_names, node->key));
    if (clips->frame_total <= DIO_MAX_CLIP_FRAMES && clips->frame_total + count > DIO_MAX_CLIP_FRAMES)
        dio_error(clips->reporter, "limit", span, "the clips have more frames in all than the limit, %d",
                  DIO_MAX_CLIP_FRAMES);
    clips->frame_total += count;
    return clips->frame_total > DIO_MAX_CLIP_FRAMES ? 0 : count;
}

/* A clip is written in the file, or is a tag of the sheet, or both. */
static void read_clip(ClipReader *clips, DioAnimationClip *clip, const DioNode *node,
                      const DioSheetClip *tag) {
    DioMachineReader *reader = clips->reader;
    if (node && node->type != DIO_NODE_TABLE) return;
    DioClipRecord record;
    dio_schema_read(&dio_animation_clip_schema, node, &record, clips->reporter);
    dio_ignore_key(reader, record.animation, "it is for a model's clips");
    dio_ignore_key(reader, record.speed, "a sprite's clip has \"fps\", and a state has \"speed\"");
    const DioNode *list = record.frames.node;
    uint32_t count = count_frames(clips, node, list, tag);
    DioFrameEvents events = read_events(reader, record.events, count);
    DioFrame *frames = count ? DIO_NEW(reader->arena, DioFrame, count) : NULL;
    double *seconds = frames ? DIO_NEW(&reader->scratch, double, count) : NULL;
    if (!seconds) return;
    for (uint32_t i = 0; i < count; i++) {
        if (list) read_frame(clips, &list->children[i], &frames[i], &seconds[i]);
        if (!list && tag) take_from_sheet(clips, tag->frames[i], &frames[i], &seconds[i]);
    }
    DioTiming timing = {seconds,
                        count,
                        tag ? tag->direction : DIO_FORWARD,
                        tag ? tag->passes : 0,
                        {events, clips->shared_events}};
    read_durations(&record, seconds, count, clips->reporter);
    dio_read_clip_order(&record, &timing, clips->reporter);
    clip->frames = frames;
    clip->frame_count = count;
    dio_timeline_build(&clip->timeline, reader->arena, &timing);
}

void dio_read_machine_clips(DioMachineReader *reader) {
    ClipReader clips = {reader, reader->reporter};
    read_pictures(&clips);
    clips.shared_events = read_events(reader, reader->top.events, 0);
    const DioSheet *sheet = reader->sheet;
    const DioNode *table = dio_find_of_type(reader->root, "clips", DIO_NODE_TABLE);
    DioNameIndex written = dio_index_keys(reader, table, "clip");
    uint32_t count = sheet ? sheet->clip_count : 0;
    DioAnimationClip *all = DIO_NEW(reader->arena, DioAnimationClip, count + written.count);
    DioIndexedName *names = DIO_NEW(reader->arena, DioIndexedName, count + written.count);
    if (!all || !names) return;
    for (uint32_t i = 0; i < count; i++) {
        int32_t index = table ? dio_name_index_find(written, sheet->clips[i].name) : DIO_NONE;
        all[i].name = sheet->clips[i].name;
        read_clip(&clips, &all[i], index == DIO_NONE ? NULL : &table->children[index], &sheet->clips[i]);
    }
    for (uint32_t i = 0; table && i < written.count; i++) {
        const DioNode *node = &table->children[i];
        if (sheet && dio_name_index_find(sheet->clip_names, node->key) != DIO_NONE) continue;
        all[count].name = dio_machine_string(reader, node->key);
        dio_entry_enter(reader, "clip", node->key);
        read_clip(&clips, &all[count++], node, NULL);
        dio_entry_leave(reader);
    }
    for (uint32_t i = 0; i < count; i++) names[i] = (DioIndexedName){all[i].name, (int32_t)i};
    reader->clips_unknown |= reader->top.clips.given && !table;
    if (count == 0 && !reader->clips_unknown)
        dio_error(reader->reporter, "missing-key",
                  table ? table->span : (DioSpan){reader->root->span.begin, reader->root->span.begin + 1},
                  "the animator has no \"clips\"");
    reader->clips_unknown |= count == 0;
    reader->clip_names = dio_name_index_of(names, count);
    reader->machine->clips = all;
    reader->machine->clip_count = count;
}
