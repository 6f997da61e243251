/* The panel of the current clip: its frames by their lengths, its events, and the shares of a fade. */
#include "animation/animators.h"
#include "kinds/animator/page.h"

enum { MOST_CELLS = 96 };

static double x_at(DioBox strip, const DioTimeline *timeline, double time) {
    return strip.min.x + (strip.max.x - strip.min.x) * time / timeline->lap_length;
}

static void draw_events(const DioPage *page, const DioStep *step, DioBox cell, double room_until) {
    const DioFrameEvents *events = step->events[0].count ? &step->events[0] : &step->events[1];
    if (events->count == 0) return;
    DioVec2 foot = {cell.min.x + 4, cell.min.y - 3};
    dio_page_pointer(page, (DioVec2){foot.x, foot.y - 7}, foot, 7, DIO_PAGE_EVENT);
    dio_page_text(page, (DioBox){{foot.x + 8, foot.y - 14}, {room_until, foot.y + 2}},
                  (DioLettering){DIO_LABEL_SIZE, DIO_PAGE_EVENT}, "%s%s", events->items[0].name,
                  step->events[0].count + step->events[1].count > 1 ? " +" : "");
}

/* A clip of very many frames shows some of them, each standing for those up to the next. */
static void draw_cells(const DioPage *page, DioClipShare now, DioBox strip) {
    const DioTimeline *timeline = &now.clip->timeline;
    uint32_t stride = (timeline->step_count + MOST_CELLS - 1) / MOST_CELLS;
    double end = strip.max.x;
    double next_event = strip.max.x;
    for (uint32_t i = (timeline->step_count + stride - 1) / stride; i-- > 0;) {
        const DioStep *step = &timeline->steps[i * stride];
        DioBox cell = {{x_at(strip, timeline, step->start), strip.min.y}, {end - 2, strip.max.y}};
        end = cell.min.x;
        cell.max.x = dio_max(cell.max.x, cell.min.x + 1);
        bool current = now.step / stride == i;
        dio_page_box(page, cell, 4, current ? DIO_PAGE_GROUND : DIO_PAGE_RAISED);
        DioBox picture = dio_box_grown(cell, -2);
        picture.max.y -= 16;
        const DioFrame *frame = now.clip->frames ? &now.clip->frames[step->frame] : NULL;
        if (frame)
            dio_draw_fitted(page->list, &(DioFrameShare){frame, 1}, 1, dio_canvas_of(frame),
                            dio_page_to_frame(page, picture));
        DioLettering lettering = {DIO_LABEL_SIZE, current ? DIO_PAGE_LIT : DIO_PAGE_QUIET,
                                  frame ? DIO_ALIGN_CENTRE : DIO_ALIGN_LEFT};
        DioBox label = {{cell.min.x + (frame ? 0 : 4), picture.max.y}, cell.max};
        double room = cell.max.x - cell.min.x;
        if (frame && room >= (step->frame < 100 ? 15 : 30))
            dio_page_text(page, label, lettering, "%u", step->frame);
        if (!frame && room >= 40)
            dio_page_text(page, label, lettering, "%.2f",
                          dio_motion_time((DioClipShare){now.clip, step->start}));
        draw_events(page, step, cell, next_event);
        if (step->events[0].count || step->events[1].count) next_event = cell.min.x;
    }
}

static void draw_shares(const DioPage *page, const DioClipShare *shares, size_t count, DioBox bar) {
    double width = bar.max.x - bar.min.x;
    for (size_t i = 0; i < count; i++) {
        bar.max.x = bar.min.x + width * shares[i].weight;
        dio_page_box(page, bar, 4,
                     i == 0 ? DIO_PAGE_LIT
                            : dio_color_between(DIO_PAGE_FADING, DIO_PAGE_INK, (double)(i - 1) * 0.2));
        dio_page_text(page, dio_box_grown(bar, -4),
                      (DioLettering){DIO_LABEL_SIZE, DIO_PAGE_BACK, DIO_ALIGN_CENTRE}, "%s %.0f%%",
                      shares[i].clip->name, shares[i].weight * 100);
        bar.min.x = bar.max.x;
    }
}

void dio_page_timeline(const DioPage *page) {
    DioBox panel = DIO_TIMELINE_PANEL;
    DioBox remark = dio_page_panel(page, panel, "CLIP");
    DioLettering lettering = {DIO_LABEL_SIZE, DIO_PAGE_QUIET, DIO_ALIGN_RIGHT};
    DioClipShare shares[DIO_MOST_CLIP_SHARES];
    size_t count = dio_animator_clips(page->preview->set, page->preview->animator, shares);
    const DioAnimationClip *clip = page->state->blend && count ? shares[0].clip : page->state->clip;
    const DioTimeline *timeline = &clip->timeline;
    if (page->state->clip == &dio_no_clip) {
        dio_page_text(page, remark, lettering, "none: the last picture stays");
    } else {
        dio_page_text(page, remark, lettering, "%s, %.3g s, %s", clip->name, timeline->length,
                      timeline->loops         ? "loops"
                      : page->status.finished ? "finished"
                                              : "then finishes");
    }
    if (count == 0) return;
    DioBox strip = {{panel.min.x + 14, panel.min.y + 50}, {panel.max.x - 12, panel.max.y - 46}};
    draw_cells(page, shares[0], strip);
    double x = dio_min(x_at(strip, &shares[0].clip->timeline, shares[0].time), strip.max.x - 3);
    dio_page_box(page, (DioBox){{x - 1, strip.min.y}, {x + 1, strip.max.y + 4}}, 0, DIO_PAGE_LIT);
    dio_page_pointer(page, (DioVec2){x, strip.max.y + 8}, (DioVec2){x, strip.max.y + 2}, 8, DIO_PAGE_LIT);
    draw_shares(page, shares, count,
                (DioBox){{strip.min.x, panel.max.y - 31}, {strip.max.x - 2, panel.max.y - 12}});
}
