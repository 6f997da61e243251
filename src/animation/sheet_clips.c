/* A sheet's clips: from Aseprite's tags, from an "animations" map, or from numbered names. */
#include "animation/machine.h"
#include "animation/sheet_reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const dio_direction_names[] = {"forward", "reverse", "pingpong", "pingpong_reverse", NULL};

typedef struct Tag {
    DioValue name, from, to, direction, repeat;
} Tag;
static const DioField tag_fields[] = {
    DIO_FIELD(Tag, name, "name", STRING, "", .required = true),
    DIO_FIELD(Tag, from, "from", INTEGER, "", .required = true, .max = 1e9),
    DIO_FIELD(Tag, to, "to", INTEGER, "", .required = true, .max = 1e9),
    DIO_FIELD(Tag, direction, "direction", CHOICE, "", .choices = dio_direction_names),
    DIO_FIELD(Tag, repeat, "repeat", ANY, ""),
};
static const DioSchema tag_schema = DIO_OPEN_SCHEMA("tag", tag_fields);

typedef struct Finder {
    const DioSheet *sheet;
    DioArena *arena;
    const uint32_t *in_order; /* 0, 1, 2...: a tag is a stretch of this */
    DIO_LIST(DioSheetClip) clips;
    DioNames uses_of_name, index_of_name;
    size_t frame_total;
} Finder;

/* Returns the name that the clip got, which is numbered if its own was taken. */
static const char *add_clip(Finder *finder, DioSheetClip clip) {
    const char *wanted = clip.name = dio_arena_string(finder->arena, clip.name, strlen(clip.name));
    int32_t uses = wanted ? dio_names_find(&finder->uses_of_name, wanted) : DIO_NONE;
    while (clip.name && dio_names_find(&finder->uses_of_name, clip.name) != DIO_NONE)
        clip.name = dio_arena_print(finder->arena, "%s_%d", wanted, ++uses);
    bool added = clip.name && dio_names_set(&finder->uses_of_name, wanted, uses) &&
                 dio_names_set(&finder->uses_of_name, clip.name, 1) && DIO_APPEND(finder->clips, clip) &&
                 dio_names_set(&finder->index_of_name, clip.name, (int32_t)finder->clips.count - 1);
    finder->arena->failed |= !added;
    return added ? clip.name : NULL;
}

static void add_written_clip(Finder *finder, DioSheetClip clip, DioSpan span, DioReporter *reporter) {
    bool within_limit = finder->frame_total <= DIO_MAX_CLIP_FRAMES;
    finder->frame_total += clip.frame_count;
    if (within_limit && finder->frame_total > DIO_MAX_CLIP_FRAMES)
        dio_error(reporter, "limit", span, "the clips have more frames in all than the limit, %d",
                  DIO_MAX_CLIP_FRAMES);
    const char *name = add_clip(finder, clip);
    if (name && strcmp(name, clip.name) != 0)
        dio_warning(reporter, "duplicate-name", span, "there is already a clip \"%s\", so this one is \"%s\"",
                    clip.name, name);
}

static uint32_t read_repeat(const DioNode *node, DioReporter *reporter) {
    if (!node) return 0;
    double passes = dio_node_is_number(node) ? node->number : -1;
    if (node->text && !dio_parse_number(node->text, &passes)) passes = -1;
    if (passes >= 0 && passes <= 1e9 && passes == floor(passes)) return (uint32_t)passes;
    dio_error(reporter, "bad-number", node->span,
              "\"repeat\" takes a whole number from 0 to 1000000000, such as \"3\"");
    return 0;
}

static void read_tag(Finder *finder, DioSheetPack *pack, const DioNode *node) {
    DioReporter *reporter = &pack->reporter;
    Tag tag;
    if (!dio_schema_read(&tag_schema, node, &tag, reporter)) return;
    uint32_t passes = read_repeat(tag.repeat.node, reporter);
    uint32_t from = (uint32_t)tag.from.number;
    uint32_t to = (uint32_t)tag.to.number;
    if (to < from) {
        dio_error(reporter, "no-frames", tag.to.node->span, "the tag \"%s\" ends before it starts",
                  tag.name.text);
    } else if (to >= pack->frame_count) {
        dio_error(reporter, "unknown-frame", tag.to.node->span,
                  "the tag \"%s\" runs to frame %u, but the sheet has only %u frames; the export has "
                  "probably left out empty or untagged ones",
                  tag.name.text, to, pack->frame_count);
        dio_set_fix(reporter, "export it again with all frames, and with \"Ignore Empty\" off");
    } else {
        DioSheetClip clip = {tag.name.text, finder->in_order + pack->first_frame + from, to - from + 1,
                             (DioDirection)tag.direction.number, passes};
        add_written_clip(finder, clip, tag.name.node->span, reporter);
    }
}

/* Each file of a sheet may repeat the whole map. */
static bool is_known(const Finder *finder, const DioSheetClip *clip) {
    int32_t index = dio_names_find(&finder->index_of_name, clip->name);
    const DioSheetClip *same = index == DIO_NONE ? NULL : &finder->clips.items[index];
    return same && same->frame_count == clip->frame_count &&
           memcmp(same->frames, clip->frames, clip->frame_count * sizeof *clip->frames) == 0;
}

static void read_animation(Finder *finder, const DioNode *list, DioReporter *reporter) {
    if (list->type != DIO_NODE_ARRAY || list->count == 0) {
        dio_error(reporter, "no-frames", list->span,
                  "an animation is an array of one or more names of frames");
        return;
    }
    uint32_t *frames = DIO_NEW(finder->arena, uint32_t, list->count);
    if (!frames) return;
    for (uint32_t i = 0; i < list->count; i++) {
        const DioNode *name = &list->children[i];
        int32_t index = DIO_NONE;
        if (name->text) {
            index = dio_name_index_require(finder->sheet->frame_names, name->text, "unknown-frame", "frame",
                                           name->span, reporter);
        } else {
            dio_error(reporter, "wrong-type", name->span, "an animation takes names of frames, not %s",
                      dio_node_type_name(name));
        }
        frames[i] = index == DIO_NONE ? 0 : (uint32_t)index;
    }
    DioSheetClip clip = {list->key, frames, list->count};
    if (!is_known(finder, &clip)) add_written_clip(finder, clip, list->key_span, reporter);
}

size_t dio_frame_stem_length(const char *name) {
    const char *dot = strrchr(name, '.');
    if (!dot || dot == name || !dot[1]) return strlen(name);
    for (const char *letter = dot + 1; *letter; letter++)
        if (dio_lower(*letter) < 'a' || dio_lower(*letter) > 'z') return strlen(name);
    return (size_t)(dot - name);
}

typedef struct Numbered {
    int32_t group;
    uint32_t frame;
    const char *series;
    double number;
} Numbered;

/* "walk_02.png" and "walk (2)" are both number 2 of "walk". */
static Numbered split_name(DioArena *arena, const char *name) {
    size_t stem = dio_frame_stem_length(name);
    size_t end = stem - (stem > 0 && name[stem - 1] == ')');
    size_t start = end;
    while (start > 0 && name[start - 1] >= '0' && name[start - 1] <= '9') start--;
    if (start == end) return (Numbered){.series = dio_arena_string(arena, name, stem), .number = -1};
    Numbered numbered = {0};
    for (size_t i = start; i < end; i++) numbered.number = numbered.number * 10 + (name[i] - '0');
    while (start > 0 && strchr(" _-./(", name[start - 1])) start--;
    numbered.series = start ? dio_arena_string(arena, name, start) : "default";
    return numbered;
}

static int compare_numbered(const void *first, const void *second) {
    const Numbered *a = first;
    const Numbered *b = second;
    if (a->group != b->group) return a->group < b->group ? -1 : 1;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    return (a->frame > b->frame) - (a->frame < b->frame);
}

static void group_by_name(Finder *finder) {
    uint32_t count = finder->sheet->frame_count;
    DioArena scratch = {0};
    DioNames groups[2] = {{0}}; /* a name with no number is not part of a series */
    Numbered *all = DIO_NEW(&scratch, Numbered, count);
    uint32_t *frames = DIO_NEW(finder->arena, uint32_t, count);
    bool complete = all && frames;
    for (uint32_t i = 0; complete && i < count; i++) {
        all[i] = split_name(&scratch, finder->sheet->frames[i].name);
        all[i].frame = i;
        DioNames *names = &groups[all[i].number < 0];
        all[i].group = all[i].series ? dio_names_find(names, all[i].series) : DIO_NONE;
        if (all[i].group == DIO_NONE) all[i].group = (int32_t)i;
        complete = all[i].series && dio_names_set(names, all[i].series, all[i].group);
    }
    if (complete) qsort(all, count, sizeof *all, compare_numbered);
    for (uint32_t i = 0, first = 0; complete && i < count; i++) {
        frames[i] = all[i].frame;
        if (i + 1 < count && all[i + 1].group == all[i].group) continue;
        add_clip(finder, (DioSheetClip){all[i].series, frames + first, i + 1 - first});
        first = i + 1;
    }
    finder->arena->failed |= !complete;
    dio_names_release(&groups[0]);
    dio_names_release(&groups[1]);
    dio_arena_release(&scratch);
}

static void keep_clips(const Finder *finder, DioSheet *sheet) {
    size_t count = finder->clips.count;
    DioSheetClip *clips = DIO_NEW(finder->arena, DioSheetClip, count);
    DioIndexedName *names = DIO_NEW(finder->arena, DioIndexedName, count);
    if (!clips || !names) return;
    for (size_t i = 0; i < count; i++) {
        clips[i] = finder->clips.items[i];
        names[i] = (DioIndexedName){clips[i].name, (int32_t)i};
    }
    sheet->clips = clips;
    sheet->clip_count = (uint32_t)count;
    sheet->clip_names = dio_name_index_of(names, count);
}

void dio_sheet_find_clips(DioSheet *sheet, DioArena *arena, DioSheetPack *packs, size_t pack_count) {
    uint32_t *in_order = DIO_NEW(arena, uint32_t, sheet->frame_count);
    if (!in_order) return;
    for (uint32_t i = 0; i < sheet->frame_count; i++) in_order[i] = i;
    Finder finder = {sheet, arena, in_order};
    for (DioSheetPack *pack = packs; pack < packs + pack_count; pack++) {
        for (uint32_t i = 0; i < dio_value_count(pack->tags); i++)
            read_tag(&finder, pack, &pack->tags.node->children[i]);
        for (uint32_t i = 0; i < dio_value_count(pack->animations); i++)
            read_animation(&finder, &pack->animations.node->children[i], &pack->reporter);
    }
    if (finder.clips.count == 0 && packs[0].timed)
        add_clip(&finder, (DioSheetClip){"default", in_order, sheet->frame_count});
    if (finder.clips.count == 0) group_by_name(&finder);
    keep_clips(&finder, sheet);
    free(finder.clips.items);
    dio_names_release(&finder.uses_of_name);
    dio_names_release(&finder.index_of_name);
}

bool dio_sheet_has(const DioSheet *sheet, const char *name) {
    return dio_name_index_find(sheet->clip_names, name) != DIO_NONE ||
           dio_name_index_find(sheet->frame_names, name) != DIO_NONE;
}

const char *dio_sheet_nearest(const DioSheet *sheet, const char *name) {
    const char *clip = dio_name_index_nearest(sheet->clip_names, name);
    return clip ? clip : dio_name_index_nearest(sheet->frame_names, name);
}
