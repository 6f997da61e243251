/* The two views of an animator: the sprite alone, and the preview's page. */
#include "kinds/animator/page.h"

enum { PICTURE_SIDE = 256, MODEL_SIDE = 480, LARGEST_PICTURE = 4096, ROW_TEXT_SIZE = 15 };

static DioVec2 draw_sprite(const DioPreview *preview, DioDrawList *list, DioBox box) {
    DioFrameShare shares[DIO_MOST_SHARES];
    size_t count = dio_animator_shares(preview->set, preview->animator, shares);
    return dio_draw_fitted(list, shares, count, preview->bounds, box);
}

static void draw_heading(const DioPage *page) {
    DioBox line = {{DIO_SPRITE_PANEL.min.x + 2, 10}, {DIO_SPRITE_PANEL.max.x, 48}};
    dio_page_text(page, line, (DioLettering){24, DIO_PAGE_INK}, "%s", page->world->name);
    line = (DioBox){{DIO_GRAPH_PANEL.min.x, 12}, {DIO_GRAPH_PANEL.max.x - 2, 48}};
    if (page->status.paused) dio_page_text(page, line, (DioLettering){ROW_TEXT_SIZE, DIO_PAGE_LIT}, "paused");
    line.min.x += 64;
    dio_page_text(page, line, (DioLettering){ROW_TEXT_SIZE, DIO_PAGE_QUIET, DIO_ALIGN_RIGHT},
                  "%s   frame %2u %8.2f s", page->status.state, page->status.frame, page->status.time);
}

/* A model shows through a gap in the page. */
static void draw_ground_around(DioDrawList *list, DioBox frame, DioBox gap) {
    dio_draw_box(list, (DioBox){frame.min, {frame.max.x, gap.min.y}}, DIO_PAGE_BACK);
    dio_draw_box(list, (DioBox){{frame.min.x, gap.max.y}, frame.max}, DIO_PAGE_BACK);
    dio_draw_box(list, (DioBox){frame.min, {gap.min.x, frame.max.y}}, DIO_PAGE_BACK);
    dio_draw_box(list, (DioBox){{gap.max.x, frame.min.y}, frame.max}, DIO_PAGE_BACK);
}

static void draw_stage(const DioPage *page) {
    if (page->preview->machine->model) {
        DioBox gap = dio_page_to_frame(page, DIO_SPRITE_PANEL);
        draw_ground_around(page->list, (DioBox){{0, 0}, {page->list->width, page->list->height}}, gap);
        dio_stage_show(page->preview, page->list, gap);
        return;
    }
    dio_page_box(page, DIO_SPRITE_PANEL, 8, DIO_PAGE_GROUND);
    DioVec2 pivot =
        draw_sprite(page->preview, page->list, dio_page_to_frame(page, dio_box_grown(DIO_SPRITE_PANEL, -20)));
    pivot = dio_scale(dio_sub(pivot, page->origin), 1 / page->scale);
    if (!dio_box_holds(dio_box_grown(DIO_SPRITE_PANEL, -8), pivot)) return;
    dio_page_box(page, (DioBox){{pivot.x - 6, pivot.y - 1}, {pivot.x + 6, pivot.y + 1}}, 0, DIO_PAGE_INK);
    dio_page_box(page, (DioBox){{pivot.x - 1, pivot.y - 6}, {pivot.x + 1, pivot.y + 6}}, 0, DIO_PAGE_INK);
}

/* Draws the two buttons, and returns the room between them. */
static DioBox draw_stepper(const DioPage *page, DioBox row) {
    for (int side = -1; side <= 1; side += 2) {
        DioBox button = dio_row_button(row, side);
        DioVec2 centre = dio_box_centre(button);
        dio_page_box(page, button, 4, DIO_PAGE_GROUND);
        dio_page_pointer(page, (DioVec2){centre.x - 2 * side, centre.y},
                         (DioVec2){centre.x + 3 * side, centre.y}, 8, DIO_PAGE_INK);
    }
    return (DioBox){{dio_row_button(row, -1).max.x + 2, row.min.y},
                    {dio_row_button(row, 1).min.x - 2, row.max.y}};
}

static void draw_switch(const DioPage *page, DioBox row, bool on) {
    DioBox track = dio_box_grown(dio_row_button(row, 1), -1);
    track.min.x -= 18;
    dio_page_box(page, track, 10, on ? DIO_PAGE_LIT : DIO_PAGE_GROUND);
    dio_page_box(
        page, dio_box_around((DioVec2){on ? track.max.x - 10 : track.min.x + 10, dio_box_centre(track).y}, 7),
        7, on ? DIO_PAGE_BACK : DIO_PAGE_QUIET);
}

static void draw_parameter(const DioPage *page, DioBox row, int32_t index) {
    double value = dio_animator_get(page->preview->set, page->preview->animator, index);
    DioBox button = dio_box_union(dio_row_button(row, -1), dio_row_button(row, 1));
    switch (page->preview->machine->parameters[index].type) {
    case DIO_PARAMETER_NUMBER:
        dio_page_text(page, draw_stepper(page, row),
                      (DioLettering){ROW_TEXT_SIZE, DIO_PAGE_INK, DIO_ALIGN_CENTRE}, "%g", value);
        break;
    case DIO_PARAMETER_BOOLEAN: draw_switch(page, row, value != 0); break;
    case DIO_PARAMETER_TRIGGER:
        button.min.x = button.max.x - 72;
        dio_page_box(page, button, 4, value != 0 ? DIO_PAGE_LIT : DIO_PAGE_GROUND);
        dio_page_text(
            page, button,
            (DioLettering){DIO_LABEL_SIZE, value != 0 ? DIO_PAGE_BACK : DIO_PAGE_INK, DIO_ALIGN_CENTRE}, "%s",
            value != 0 ? "waiting" : "fire");
        break;
    }
}

static void draw_row(const DioPage *page, DioBox row, int32_t index) {
    static const char *const settings[] = {"play state", "playback rate", "transitions"};
    const DioPreview *preview = page->preview;
    int32_t setting = index - (int32_t)preview->machine->parameter_count;
    if (index == preview->picked) {
        dio_page_box(page, row, 5, DIO_PAGE_RAISED);
        dio_page_box(page, (DioBox){{row.min.x, row.min.y + 5}, {row.min.x + 3, row.max.y - 5}}, 1,
                     DIO_PAGE_LIT);
    }
    DioBox label = {{row.min.x + 10, row.min.y}, {dio_row_button(row, -1).min.x - 4, row.max.y}};
    dio_page_text(page, label, (DioLettering){ROW_TEXT_SIZE, setting < 0 ? DIO_PAGE_INK : DIO_PAGE_QUIET},
                  "%s", setting < 0 ? preview->machine->parameters[index].name : settings[setting]);
    DioLettering value = {ROW_TEXT_SIZE, DIO_PAGE_INK, DIO_ALIGN_CENTRE};
    switch (setting) {
    case DIO_SETTING_STATE:
        dio_page_text(page, draw_stepper(page, row), value, "%s", page->status.state);
        break;
    case DIO_SETTING_RATE:
        dio_page_text(page, draw_stepper(page, row), value, "%g", page->status.speed);
        break;
    case DIO_SETTING_TRANSITIONS: draw_switch(page, row, !preview->holding); break;
    default: draw_parameter(page, row, index);
    }
}

static void draw_controls(const DioPage *page) {
    DioBox remark = dio_page_panel(page, DIO_CONTROLS_PANEL, "PARAMETERS");
    int32_t first = page->preview->first_row;
    int32_t count = dio_preview_row_count(page->preview);
    for (int32_t place = 0; place < DIO_ROWS_SHOWN && first + place < count; place++)
        draw_row(page, dio_row_box(place), first + place);
    if (count > DIO_ROWS_SHOWN)
        dio_page_text(page, remark, (DioLettering){DIO_LABEL_SIZE, DIO_PAGE_QUIET, DIO_ALIGN_RIGHT},
                      "%d to %d of %d", first + 1, first + DIO_ROWS_SHOWN, count);
}

static void draw_events(const DioPage *page) {
    DioBox panel = DIO_EVENTS_PANEL;
    dio_page_panel(page, panel, "EVENTS");
    for (size_t i = 0; i < page->preview->recent_count; i++) {
        const DioRecentEvent *recent = &page->preview->recent[i];
        const DioAnimationEvent *event = &recent->event;
        double top = panel.min.y + 34 + 20 * (double)i;
        double age = (double)(page->world->step - recent->step) * page->world->step_seconds;
        bool of_frame = event->type == DIO_ANIMATION_FRAME;
        DioColor color = dio_color_between(of_frame ? DIO_PAGE_EVENT : DIO_PAGE_INK, DIO_PAGE_PANEL,
                                           dio_min(age / 3, 0.4));
        dio_page_text(page, (DioBox){{panel.min.x + 8, top}, {panel.min.x + 64, top + 20}},
                      (DioLettering){DIO_LABEL_SIZE, DIO_PAGE_QUIET, DIO_ALIGN_RIGHT}, "%.2f",
                      (double)(recent->step + 1) * page->world->step_seconds);
        DioBox line = {{panel.min.x + 76, top}, {panel.max.x - 10, top + 20}};
        if (of_frame) {
            dio_page_text(page, line, (DioLettering){DIO_LABEL_SIZE, color}, "%s (%s %u)", event->name,
                          event->state, event->frame);
        } else {
            dio_page_text(page, line, (DioLettering){DIO_LABEL_SIZE, color}, "%s %s", event->name,
                          event->state);
        }
    }
}

void dio_preview_compose(const DioWorld *world, const DioCamera *camera, DioSight sight, DioDrawList *list) {
    (void)camera;
    const DioPreview *preview = world->state;
    DioBox frame = {{0, 0}, {list->width, list->height}};
    const DioModel *model = preview->machine->model;
    list->vista.is_still = sight != DIO_SIGHT_WINDOW;
    if (!model) dio_draw_box(list, frame, sight == DIO_SIGHT_PICTURE ? DIO_PAGE_GROUND : DIO_PAGE_BACK);
    if (sight == DIO_SIGHT_PICTURE) {
        if (model)
            dio_stage_show(preview, list, frame);
        else
            draw_sprite(preview, list, frame);
        return;
    }
    DioPage page = dio_page_of(world, frame.max, list);
    list->stage = dio_page_to_frame(&page, (DioBox){{0, 0}, {DIO_PAGE_WIDTH, DIO_PAGE_HEIGHT}});
    draw_stage(&page);
    draw_heading(&page);
    draw_controls(&page);
    dio_page_graph(&page);
    dio_page_timeline(&page);
    draw_events(&page);
}

void dio_preview_best_size(const DioWorld *world, DioSight sight, uint32_t size[2]) {
    const DioPreview *preview = world->state;
    DioBox bounds = preview->machine->model ? (DioBox){{0, 0}, {MODEL_SIDE, MODEL_SIDE}} : preview->bounds;
    DioVec2 sprite = {ceil(bounds.max.x - bounds.min.x - 1e-3), ceil(bounds.max.y - bounds.min.y - 1e-3)};
    double scale = dio_max(floor(PICTURE_SIDE / dio_max(sprite.x, sprite.y)), 1);
    /* A margin too small for the next scale up. */
    double margin = dio_min(floor((dio_max(sprite.x, sprite.y) - 1) / 2), 16);
    size[0] = sight == DIO_SIGHT_PICTURE ? (uint32_t)dio_min(sprite.x * scale + 2 * margin, LARGEST_PICTURE)
                                         : DIO_PAGE_WIDTH;
    size[1] = sight == DIO_SIGHT_PICTURE ? (uint32_t)dio_min(sprite.y * scale + 2 * margin, LARGEST_PICTURE)
                                         : DIO_PAGE_HEIGHT;
}
