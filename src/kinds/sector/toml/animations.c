/* Giving a look a machine, and a texture for each of its frames. */
#include "animation/machine.h"
#include "base/limits.h"
#include "kinds/sector/things.h"
#include "kinds/sector/toml/reader.h"

#include <stdlib.h>
#include <string.h>

/* The look shows its first picture until the world is stepped. */
static void attach(DioReader *reader, DioThingLook *look, DioLookAnimation animation) {
    DioLookAnimation *kept = DIO_NEW(reader->arena, DioLookAnimation, 1);
    if (!kept) return;
    *kept = animation;
    look->animation = kept;
    const DioAnimationClip *clip = animation.machine->states[animation.first_state].clip;
    if (clip == &dio_no_clip) clip = animation.machine->clips;
    dio_look_show(look, clip - animation.machine->clips, clip->timeline.steps[0].frame);
}

void dio_animate_clip(DioReader *reader, DioThingLook *look, const char *name, const DioClipRecord *clip,
                      const DioTexture **images) {
    uint32_t count = clip->frames.node->count;
    if (look->type == DIO_THING_VOXEL) {
        look->images[0] = images[0];
        if (count > 1)
            dio_warning(reader->reporter, "no-effect", clip->frames.node->children[1].span,
                        "a voxel model shows only its first frame");
        return;
    }
    const DioNode *times = dio_value_count(clip->times) == count ? clip->times.node : NULL;
    double total = 0;
    for (uint32_t i = 0; times && i < count; i++) total += times->children[i].number;
    double *seconds = DIO_NEW(&reader->scratch, double, count);
    const DioFrame *unused = DIO_NEW(&reader->scratch, DioFrame, count);
    const DioTexture ***clips = DIO_NEW(reader->arena, const DioTexture **, 1);
    if (!seconds || !unused || !clips) return;
    for (uint32_t i = 0; i < count; i++)
        seconds[i] = (times && total > 0 ? times->children[i].number / total * count : 1) / clip->fps.number;
    clips[0] = images;
    const DioMachine *machine = dio_machine_of_loop(reader->arena, name, unused, seconds, count);
    if (machine) attach(reader, look, (DioLookAnimation){machine, 0, clips});
}

/* Frames are drawn on one canvas that holds them all, with their pivots at one point. */
typedef struct Painter {
    DioReader *reader;
    DioSpan span;
    DioVec2 pivot, size;
    DioNames index_of_frame;
    const DioTexture **textures; /* with room for every frame */
} Painter;

static void paste(const DioFrame *frame, DioVec2 pivot, DioImage *canvas) {
    const DioImage *sheet = &frame->bitmap->image;
    DioVec2 corner = dio_add(pivot, dio_canvas_of(frame).min);
    int32_t left = (int32_t)floor(corner.x + 0.5) + frame->left;
    int32_t top = (int32_t)floor(corner.y + 0.5) + frame->top;
    for (int32_t y = dio_max_int(-top, 0); y < dio_min_int(frame->height, (int32_t)canvas->height - top); y++)
        for (int32_t x = dio_max_int(-left, 0); x < dio_min_int(frame->width, (int32_t)canvas->width - left);
             x++) {
            int32_t column = frame->x + (frame->rotated ? frame->height - 1 - y : x);
            int32_t row = frame->y + (frame->rotated ? x : y);
            memcpy(canvas->pixels + (size_t)(top + y) * canvas->stride + (size_t)(left + x) * 4,
                   sheet->pixels + (size_t)row * sheet->stride + (size_t)column * 4, 4);
        }
}

static const DioTexture *paint(Painter *painter, const DioFrame *frame) {
    DioReader *reader = painter->reader;
    reader->animation_texels += painter->size.x * (painter->size.y + DIO_TEXTURE_OVERRUN);
    if (dio_max(painter->size.x, painter->size.y) > DIO_MAX_IMAGE_SIDE ||
        reader->animation_texels > DIO_MAX_IMPORTED_MEGATEXELS * 1e6) {
        dio_error(reader->reporter, "limit", painter->span,
                  "the frames are larger than the limit, %d pixels a side and %d million in a level",
                  DIO_MAX_IMAGE_SIDE, DIO_MAX_IMPORTED_MEGATEXELS);
        return NULL;
    }
    DioImage canvas = {NULL, (uint32_t)painter->size.x, (uint32_t)painter->size.y,
                       (size_t)painter->size.x * 4};
    canvas.pixels = calloc(canvas.height, canvas.stride);
    reader->scratch.failed |= !canvas.pixels;
    if (!canvas.pixels) return NULL;
    paste(frame, painter->pivot, &canvas);
    const DioTexture *texture = dio_texture_create(reader->arena, &canvas, reader->mipmaps);
    free(canvas.pixels);
    return texture;
}

/* A frame that several clips use is painted once. */
static const DioTexture *texture_of(Painter *painter, const DioFrame *frame) {
    DioArena *scratch = &painter->reader->scratch;
    DioVec2 corner = dio_canvas_of(frame).min;
    const char *key = dio_arena_print(scratch, "%p %d %d %d %d %d %g %g", (const void *)frame->bitmap,
                                      frame->x, frame->y, frame->width, frame->height, frame->rotated,
                                      corner.x + frame->left, corner.y + frame->top);
    int32_t known = key ? dio_names_find(&painter->index_of_frame, key) : DIO_NONE;
    if (known != DIO_NONE) return painter->textures[known];
    const DioTexture *texture = key ? paint(painter, frame) : NULL;
    size_t index = painter->index_of_frame.count;
    painter->textures[index] = texture;
    if (texture) scratch->failed |= !dio_names_set(&painter->index_of_frame, key, (int32_t)index);
    return texture;
}

static const DioTexture ***paint_clips(DioReader *reader, const DioMachine *machine, DioSpan span) {
    DioBox bounds = dio_machine_bounds(machine);
    DioVec2 size = dio_sub(bounds.max, bounds.min);
    Painter painter = {reader, span, dio_scale(bounds.min, -1), {round(size.x), round(size.y)}};
    const DioTexture ***images = DIO_NEW(reader->arena, const DioTexture **, machine->clip_count);
    size_t frame_count = 0;
    for (uint32_t i = 0; i < machine->clip_count; i++) frame_count += machine->clips[i].frame_count;
    painter.textures = DIO_NEW(&reader->scratch, const DioTexture *, frame_count);
    bool complete = images && painter.textures;
    for (uint32_t i = 0; complete && i < machine->clip_count; i++) {
        const DioAnimationClip *clip = &machine->clips[i];
        complete = (images[i] = DIO_NEW(reader->arena, const DioTexture *, clip->frame_count)) != NULL;
        for (uint32_t j = 0; complete && j < clip->frame_count; j++)
            complete = (images[i][j] = texture_of(&painter, &clip->frames[j])) != NULL;
    }
    dio_names_release(&painter.index_of_frame);
    return complete ? images : NULL;
}

static const DioMachine *read_machine(DioReader *reader, const DioNode *name) {
    DioStore store = {.arena = reader->arena, .finder.watch = reader->finder.watch};
    const char *path = dio_finder_find(&reader->finder, name->text, "");
    if (!path) {
        dio_error(reader->reporter, "missing-file", name->span, "cannot find the animation \"%s\"",
                  name->text);
        dio_did_you_mean(reader->reporter, dio_finder_suggest(&reader->finder, name->text, ""));
    }
    const DioMachine *machine = path ? dio_machine_read(&store, path, reader->reporter) : NULL;
    dio_store_release(&store);
    return machine;
}

void dio_read_animation(DioReader *reader, DioThingLook *look, const DioDefinitionRecord *record) {
    dio_no_effect(reader, record->texture, "beside \"animation\"");
    dio_no_effect(reader, record->clips, "beside \"animation\"");
    if (look->directional) dio_no_effect(reader, record->directional, "beside \"animation\"");
    look->directional = false;
    const DioNode *name = record->animation.node;
    if (name && look->type == DIO_THING_VOXEL)
        dio_error(reader->reporter, "bad-thing", name->span, "a voxel model cannot have an animation");
    const DioMachine *machine =
        name && look->type != DIO_THING_VOXEL && !reader->on_trial ? read_machine(reader, name) : NULL;
    if (!machine) return;
    int32_t state = (int32_t)(machine->initial - machine->states);
    if (record->clip.node)
        state = dio_name_index_require(machine->state_names, record->clip.text, "unknown-clip", "state",
                                       record->clip.node->span, reader->reporter);
    const DioTexture ***images = state == DIO_NONE ? NULL : paint_clips(reader, machine, name->span);
    if (images) attach(reader, look, (DioLookAnimation){machine, state, images});
}
