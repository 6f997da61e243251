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
    dio_look_show(look, dio_state_shown(animation.machine, animation.first_state));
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
    const DioTexture **textures; /* with room for every frame, both ways round */
} Painter;

static void paste(const DioFrame *frame, DioVec2 pivot, bool mirrored, DioImage *canvas) {
    const DioImage *sheet = &frame->bitmap->image;
    DioVec2 corner = dio_add(pivot, dio_canvas_of(frame).min);
    int32_t left = (int32_t)floor(corner.x + 0.5) + frame->left;
    int32_t top = (int32_t)floor(corner.y + 0.5) + frame->top;
    for (int32_t y = dio_max_int(-top, 0); y < dio_min_int(frame->height, (int32_t)canvas->height - top); y++)
        for (int32_t x = dio_max_int(-left, 0); x < dio_min_int(frame->width, (int32_t)canvas->width - left);
             x++) {
            int32_t column = frame->x + (frame->rotated ? frame->height - 1 - y : x);
            int32_t row = frame->y + (frame->rotated ? x : y);
            int32_t across = mirrored ? (int32_t)canvas->width - 1 - (left + x) : left + x;
            memcpy(canvas->pixels + (size_t)(top + y) * canvas->stride + (size_t)across * 4,
                   sheet->pixels + (size_t)row * sheet->stride + (size_t)column * 4, 4);
        }
}

static const DioTexture *paint(Painter *painter, const DioFrame *frame, bool mirrored) {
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
    paste(frame, painter->pivot, mirrored, &canvas);
    const DioTexture *texture = dio_texture_create(reader->arena, &canvas, reader->mipmaps);
    free(canvas.pixels);
    return texture;
}

/* A frame that several clips use is painted once. */
static const DioTexture *texture_of(Painter *painter, const DioFrame *frame, bool mirrored) {
    DioArena *scratch = &painter->reader->scratch;
    DioVec2 corner = dio_canvas_of(frame).min;
    const char *key = dio_arena_print(scratch, "%p %d %d %d %d %d %d %g %g", (const void *)frame->bitmap,
                                      frame->x, frame->y, frame->width, frame->height, frame->rotated,
                                      mirrored, corner.x + frame->left, corner.y + frame->top);
    int32_t known = key ? dio_names_find(&painter->index_of_frame, key) : DIO_NONE;
    if (known != DIO_NONE) return painter->textures[known];
    const DioTexture *texture = key ? paint(painter, frame, mirrored) : NULL;
    size_t index = painter->index_of_frame.count;
    painter->textures[index] = texture;
    if (texture) scratch->failed |= !dio_names_set(&painter->index_of_frame, key, (int32_t)index);
    return texture;
}

static const DioTexture ***paint_clips(DioReader *reader, const DioMachine *machine, const DioViewClip *views,
                                       DioSpan span) {
    DioBox bounds = dio_machine_bounds(machine);
    /* With the pivot in the middle, a view can be mirrored. */
    if (views)
        bounds =
            dio_box_union(bounds, (DioBox){{-bounds.max.x, bounds.min.y}, {-bounds.min.x, bounds.max.y}});
    DioVec2 size = dio_sub(bounds.max, bounds.min);
    Painter painter = {reader, span, dio_scale(bounds.min, -1), {round(size.x), round(size.y)}};
    const DioTexture ***images = DIO_NEW(reader->arena, const DioTexture **, machine->clip_count);
    size_t frame_count = 0;
    for (uint32_t i = 0; i < machine->clip_count; i++) frame_count += machine->clips[i].frame_count;
    painter.textures = DIO_NEW(&reader->scratch, const DioTexture *, 2 * frame_count);
    uint32_t view_count = views ? DIO_VIEWS : 1;
    bool complete = images && painter.textures;
    for (uint32_t i = 0; complete && i < machine->clip_count; i++) {
        uint32_t count = machine->clips[i].frame_count * view_count;
        complete = (images[i] = DIO_NEW(reader->arena, const DioTexture *, count)) != NULL;
        for (uint32_t j = 0; complete && j < count; j++) {
            bool mirrored = false;
            const DioFrame *frame = views ? dio_view_frame(machine, views, (DioShown){i, j / DIO_VIEWS},
                                                           (int32_t)(j % DIO_VIEWS), &mirrored)
                                          : &machine->clips[i].frames[j];
            complete = (images[i][j] = texture_of(&painter, frame, mirrored)) != NULL;
        }
    }
    dio_names_release(&painter.index_of_frame);
    return complete ? images : NULL;
}

static const DioMachine *read_machine(DioReader *reader, const char *name, DioSpan span) {
    DioStore store = {.arena = reader->arena, .finder.watch = reader->finder.watch};
    const char *path = dio_finder_find(&reader->finder, name, "");
    if (!path) {
        dio_error(reader->reporter, "missing-file", span, "cannot find the animation \"%s\"", name);
        dio_did_you_mean(reader->reporter, dio_finder_suggest(&reader->finder, name, ""));
    }
    const DioMachine *machine = path ? dio_machine_read(&store, path, reader->reporter) : NULL;
    dio_store_release(&store);
    if (!machine || !machine->model) return machine;
    dio_error(reader->reporter, "bad-thing", span, "\"%s\" moves a model, and a thing is a sprite", name);
    return NULL;
}

void dio_animate_look(DioReader *reader, DioThingLook *look, const char *file, DioSpan span,
                      const char *state, DioSpan state_span) {
    const DioMachine *machine = reader->on_trial ? NULL : read_machine(reader, file, span);
    if (!machine) return;
    int32_t first =
        state ? dio_views_find_state(machine, state) : (int32_t)(machine->initial - machine->states);
    if (state && first == DIO_NONE) {
        dio_name_index_require(machine->state_names, state, "unknown-clip", "state", state_span,
                               reader->reporter);
        return;
    }
    const DioViewClip *views =
        look->directional ? dio_views_of(&reader->scratch, machine, span, reader->reporter) : NULL;
    const DioTexture ***images = dio_reader_failed(reader) ? NULL : paint_clips(reader, machine, views, span);
    if (images) attach(reader, look, (DioLookAnimation){machine, first, images});
}

void dio_read_animation(DioReader *reader, DioThingLook *look, const DioDefinitionRecord *record) {
    dio_no_effect(reader, record->texture, "beside \"animation\"");
    dio_no_effect(reader, record->clips, "beside \"animation\"");
    const DioNode *name = record->animation.node;
    const DioNode *clip = record->clip.node;
    if (name && look->type == DIO_THING_VOXEL) {
        dio_error(reader->reporter, "bad-thing", name->span, "a voxel model cannot have an animation");
    } else if (name) {
        dio_animate_look(reader, look, name->text, name->span, clip ? clip->text : NULL,
                         clip ? clip->span : name->span);
    }
}
