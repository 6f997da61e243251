/* A model's animations as clips. Each is cut into frames at its events, which then fire as a sprite's do. */
#include "animation/reader.h"

#include <stdlib.h>

#define END_TOLERANCE 1e-3 /* a length of 2/3 may be written as 0.667 */

typedef struct TimedEvent {
    const char *name;
    double time;
    uint32_t order;
} TimedEvent;

typedef struct TimedEvents {
    TimedEvent *items;
    uint32_t count;
} TimedEvents;

typedef struct ClipReader {
    DioMachineReader *reader;
    DioNameIndex animations;
    TimedEvents shared_events;
    size_t frame_total;
} ClipReader;

static void find_model(DioMachineReader *reader) {
    const DioMachineRecord *top = &reader->top;
    const DioNode *picture = top->image.node ? top->image.node : top->sheet.node;
    if (picture)
        dio_error(reader->reporter, "conflict", picture->key_span, "an animator for a model has no \"%s\"",
                  picture->key);
    dio_ignore_key(reader, top->grid, "it is for sprites");
    dio_ignore_key(reader, top->pivot, "it is for sprites");
    if (reader->model || !top->model.node) return;
    if (reader->sprites_only) {
        dio_error(reader->reporter, "conflict", top->model.node->key_span,
                  "this animator is for a model, but a sprite is using it");
        return;
    }
    const char *path = dio_machine_locate(reader, top->model.node);
    if (path) reader->model = dio_store_model(reader->store, path, reader->reporter);
}

static TimedEvents read_events(DioMachineReader *reader, DioValue list, double length) {
    TimedEvents events = {DIO_NEW(&reader->scratch, TimedEvent, dio_value_count(list)), 0};
    for (uint32_t i = 0; events.items && i < dio_value_count(list); i++) {
        DioFrameEventRecord record;
        if (!dio_read_event(reader, &list.node->children[i], true, &record)) continue;
        if (record.time.number > length + END_TOLERANCE)
            dio_error(reader->reporter, "event-past-end", record.time.node->span,
                      "the event \"%s\" is past the animation's end, which is at %.4g", record.name.text,
                      length);
        events.items[events.count++] =
            (TimedEvent){dio_machine_string(reader, record.name.text), record.time.number, 0};
    }
    return events;
}

static int compare_events(const void *first, const void *second) {
    const TimedEvent *a = first;
    const TimedEvent *b = second;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time)
                              : (a->order > b->order) - (a->order < b->order);
}

/* The clip's own and then the machine's, in the order of play and at the clip's times. */
static TimedEvents merge_events(ClipReader *clips, const DioAnimationClip *clip, TimedEvents own) {
    uint32_t most = own.count + clips->shared_events.count;
    TimedEvents all = {DIO_NEW(&clips->reader->scratch, TimedEvent, most), 0};
    double length = clip->motion->seconds;
    for (uint32_t i = 0; all.items && i < most; i++) {
        TimedEvent event = i < own.count ? own.items[i] : clips->shared_events.items[i - own.count];
        if (event.time <= length + END_TOLERANCE)
            all.items[all.count++] =
                (TimedEvent){event.name, (dio_min(event.time, length) - clip->start) / clip->rate, i};
    }
    if (all.count) qsort(all.items, all.count, sizeof *all.items, compare_events);
    return all;
}

static void cut_into_frames(DioMachineReader *reader, DioAnimationClip *clip, TimedEvents timed,
                            DioTiming timing) {
    double *seconds = DIO_NEW(&reader->scratch, double, timed.count + 1);
    DioFrameEvent *events = DIO_NEW(reader->arena, DioFrameEvent, timed.count);
    if (!seconds || !events) return;
    uint32_t frame = 0;
    double start = 0;
    for (uint32_t i = 0; i < timed.count; i++) {
        if (timed.items[i].time > start) {
            seconds[frame++] = timed.items[i].time - start;
            start = timed.items[i].time;
        }
        events[i] = (DioFrameEvent){frame, timed.items[i].name};
    }
    /* A single pose lasts as long as a sprite's frame. */
    double length = clip->motion->seconds > END_TOLERANCE ? clip->motion->seconds : 1 / DIO_DEFAULT_FPS;
    seconds[frame] = length / fabs(clip->rate) - start;
    clip->frame_count = frame + 1;
    dio_timeline_build(
        &clip->timeline, reader->arena,
        &(DioTiming){seconds, clip->frame_count, DIO_FORWARD, timing.passes, {{events, timed.count}}});
}

static int32_t find_animation(ClipReader *clips, const DioNode *node, const DioClipRecord *record) {
    const DioNode *name = record->animation.node;
    DioReporter *reporter = clips->reader->reporter;
    int32_t index = dio_name_index_require(clips->animations, name ? name->text : node->key, "unknown-clip",
                                           "animation", name ? name->span : node->key_span, reporter);
    const DioModel *model = clips->reader->model;
    if (index != DIO_NONE) return index;
    dio_set_fix(reporter, "\"animation\" names one of the model's:");
    for (uint32_t i = 0; i < model->clip_count && i < 12; i++)
        dio_set_fix(reporter, "%s \"%.40s\"", i ? "," : "", clips->reader->machine->clips[i].name);
    if (model->clip_count > 12) dio_set_fix(reporter, " and %u more", model->clip_count - 12);
    return DIO_NONE;
}

static bool has_room(ClipReader *clips, const DioNode *node, size_t frames) {
    bool had_room = clips->frame_total <= DIO_MAX_CLIP_FRAMES;
    clips->frame_total += frames;
    if (had_room && clips->frame_total > DIO_MAX_CLIP_FRAMES)
        dio_error(clips->reader->reporter, "limit", node ? node->key_span : DIO_NO_SPAN,
                  "the clips have more events in all than the limit, %d", DIO_MAX_CLIP_FRAMES);
    return clips->frame_total <= DIO_MAX_CLIP_FRAMES;
}

/* A clip is written in the file, or is an animation of the model, or both. */
static void read_clip(ClipReader *clips, DioAnimationClip *clip, const DioNode *node, int32_t animation) {
    DioMachineReader *reader = clips->reader;
    if (node && node->type != DIO_NODE_TABLE) return;
    DioClipRecord record;
    dio_schema_read(&dio_animation_clip_schema, node, &record, reader->reporter);
    dio_ignore_key(reader, record.frames, "it is for sprites");
    dio_ignore_key(reader, record.fps, "a model's clip has \"speed\"");
    dio_ignore_key(reader, record.durations, "a model's clip has \"speed\"");
    if (node && (record.animation.node || animation == DIO_NONE))
        animation = find_animation(clips, node, &record);
    if (animation == DIO_NONE) return;
    DioTiming timing = {0};
    dio_read_clip_order(&record, &timing, reader->reporter);
    if (dio_is_pingpong(timing.direction))
        dio_error(reader->reporter, "unsupported", record.direction.node->span,
                  "a model's clip plays \"forward\" or in \"reverse\"");
    clip->motion = &reader->model->clips[animation];
    clip->start = timing.direction == DIO_REVERSE ? clip->motion->seconds : 0;
    clip->rate = timing.direction == DIO_REVERSE ? -record.speed.number : record.speed.number;
    TimedEvents own = read_events(reader, record.events, clip->motion->seconds);
    if (has_room(clips, node, (size_t)own.count + clips->shared_events.count))
        cut_into_frames(reader, clip, merge_events(clips, clip, own), timing);
}

/* One without a name, or with an earlier one's, is told apart by its number in the file. */
static DioNameIndex name_animations(DioMachineReader *reader, DioAnimationClip *all) {
    const DioModel *model = reader->model;
    DioIndexedName *names = DIO_NEW(&reader->scratch, DioIndexedName, model->clip_count);
    if (!names) return (DioNameIndex){0};
    for (uint32_t i = 0; i < model->clip_count; i++)
        names[i] = (DioIndexedName){model->clips[i].name, (int32_t)i};
    DioNameIndex given = dio_name_index_of(names, model->clip_count);
    for (uint32_t i = 0; i < model->clip_count; i++) {
        const char *name = model->clips[i].name;
        bool own = name[0] && dio_name_index_find(given, name) == (int32_t)i;
        all[i].name = own ? name : dio_arena_print(reader->arena, "%s_%u", name[0] ? name : "animation", i);
        if (!all[i].name) return (DioNameIndex){0};
    }
    for (uint32_t i = 0; i < model->clip_count; i++) names[i] = (DioIndexedName){all[i].name, (int32_t)i};
    return dio_name_index_of(names, model->clip_count);
}

void dio_read_model_clips(DioMachineReader *reader) {
    find_model(reader);
    const DioModel *model = reader->machine->model = reader->model;
    if (model && !model->clip_count)
        dio_error(reader->reporter, "no-frames",
                  reader->top.model.node ? reader->top.model.node->span : DIO_NO_SPAN,
                  "the model \"%s\" has no animations", model->name);
    reader->clips_unknown = !model || !model->clip_count;
    if (!model || !model->clip_count) return;
    const DioNode *table = dio_find_of_type(reader->root, "clips", DIO_NODE_TABLE);
    DioNameIndex written = dio_index_keys(reader, table, "clip");
    uint32_t count = model->clip_count;
    DioAnimationClip *all = DIO_NEW(reader->arena, DioAnimationClip, count + written.count);
    DioIndexedName *names = DIO_NEW(reader->arena, DioIndexedName, count + written.count);
    if (!all || !names) return;
    reader->machine->clips = all;
    ClipReader clips = {reader, name_animations(reader, all),
                        read_events(reader, reader->top.events, HUGE_VAL)};
    if (!clips.animations.count) return;
    for (uint32_t i = 0; i < count; i++) {
        int32_t index = table ? dio_name_index_find(written, all[i].name) : DIO_NONE;
        read_clip(&clips, &all[i], index == DIO_NONE ? NULL : &table->children[index], (int32_t)i);
    }
    for (uint32_t i = 0; table && i < written.count; i++) {
        const DioNode *node = &table->children[i];
        if (dio_name_index_find(clips.animations, node->key) != DIO_NONE) continue;
        all[count].name = dio_machine_string(reader, node->key);
        read_clip(&clips, &all[count++], node, DIO_NONE);
    }
    for (uint32_t i = 0; i < count; i++) names[i] = (DioIndexedName){all[i].name, (int32_t)i};
    reader->clip_names = dio_name_index_of(names, count);
    reader->machine->clip_count = count;
}
