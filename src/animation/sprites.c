/* Turning an animator's clips, times and weights into frames. */
#include "animation/animators.h"

#include <string.h>

DioBox dio_canvas_of(const DioFrame *frame) {
    DioVec2 size = {frame->canvas_width, frame->canvas_height};
    DioVec2 corner = {-size.x * frame->pivot_x, -size.y * frame->pivot_y};
    return (DioBox){corner, dio_add(corner, size)};
}

DioBox dio_machine_bounds(const DioMachine *machine) {
    DioBox bounds = DIO_EMPTY_BOX;
    for (const DioAnimationClip *clip = machine->clips; clip < machine->clips + machine->clip_count; clip++)
        for (uint32_t i = 0; clip->frames && i < clip->frame_count; i++)
            bounds = dio_box_union(bounds, dio_canvas_of(&clip->frames[i]));
    return bounds;
}

static uint32_t frame_index(DioClipShare share) {
    return share.clip->timeline.steps[share.step].frame;
}

/* Drops the lightest, and shares its weight out among the rest. */
static size_t drop_lightest(DioFrameShare *mix, size_t count) {
    size_t lightest = 0;
    for (size_t i = 1; i < count; i++)
        if (mix[i].weight <= mix[lightest].weight) lightest = i;
    float rest = 1 - mix[lightest].weight;
    memmove(&mix[lightest], &mix[lightest + 1], (--count - lightest) * sizeof *mix);
    for (size_t i = 0; i < count; i++) mix[i].weight /= rest;
    return count;
}

size_t dio_animator_shares(const DioAnimators *set, DioAnimator animator,
                           DioFrameShare shares[DIO_MOST_SHARES]) {
    DioClipShare clips[DIO_MOST_CLIP_SHARES];
    DioFrameShare mix[DIO_MOST_CLIP_SHARES];
    size_t clip_count = dio_animator_clips(set, animator, clips);
    size_t count = 0;
    for (size_t i = 0; i < clip_count && clips[i].clip->frames; i++) {
        const DioFrame *frame = &clips[i].clip->frames[frame_index(clips[i])];
        size_t at = 0;
        while (at < count && mix[at].frame != frame) at++;
        if (at == count) mix[count++] = (DioFrameShare){frame, 0};
        mix[at].weight += (float)clips[i].weight;
    }
    while (count > DIO_MOST_SHARES) count = drop_lightest(mix, count);
    for (size_t i = 0; i < count; i++) shares[i] = mix[i];
    return count;
}

bool dio_animator_layer(const DioAnimators *set, DioAnimator animator, size_t index,
                        DioAnimationLayer *layer) {
    DioClipShare clips[DIO_MOST_CLIP_SHARES];
    if (index >= dio_animator_clips(set, animator, clips)) return false;
    DioClipShare share = clips[index];
    const DioModelClip *motion = share.clip->motion;
    const DioFrame *frame = motion ? &(DioFrame){0} : &share.clip->frames[frame_index(share)];
    DioAnimationLayer whole = {
        sizeof whole,
        frame_index(share),
        share.clip->name,
        share.time,
        share.weight,
        frame->bitmap ? &frame->bitmap->image : NULL,
        {frame->x, frame->y, frame->width, frame->height},
        frame->rotated,
        frame->left,
        frame->top,
        frame->canvas_width,
        frame->canvas_height,
        {frame->pivot_x, frame->pivot_y},
        motion ? (int32_t)(motion - dio_animator_record(set, animator)->machine->model->clips) : DIO_NONE,
        motion ? dio_motion_time(share) : 0};
    dio_copy_sized(layer, &whole);
    return true;
}
