/* Timing a desk: the frames of a drag, and the edit that ends it. All times are the CPU's. */
#ifndef DIO_BENCH_EDITING_H
#define DIO_BENCH_EDITING_H

#include "edit/plan.h"
#include "timing.h"

#include <stdio.h>

enum { EDITING_WIDTH = 1280, EDITING_HEIGHT = 720, EDITING_ROUNDS = 9, EDITING_FRAMES = 15 };

static inline double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

/* The baseline: a plain load of the desk's text. NaN on failure. */
static inline double time_plain_load(const DioDesk *desk) {
    const DioSource *source = dio_document_source(desk->document);
    double started = cpu_ms();
    DioWorld *world = dio_world_load_memory(desk->path, source->text, source->size, NULL, NULL);
    double spent = world ? cpu_ms() - started : NAN;
    dio_world_destroy(world);
    return spent;
}

static inline bool list_plan(const DioDesk *desk, DioDrawList *list) {
    DioVec2 size = desk->pane_sizes[DIO_PANE_PLAN];
    dio_draw_begin(list, (uint32_t)size.x, (uint32_t)size.y);
    dio_desk_draw(desk, DIO_PANE_PLAN, list);
    return dio_draw_end(list);
}

typedef struct DragTimes {
    double frame, edit; /* the median frame; and from letting go to the next list */
    size_t items;       /* in the drag's last list */
} DragTimes;

/* Drags between two points of the plan, and undoes it. False unless that changed the text and left it sound.
 */
static inline bool time_drag(DioDesk *desk, DioVec2 from, DioVec2 to, DioDrawList *list, DragTimes *times) {
    uint64_t version = dio_document_version(desk->document);
    double frames[EDITING_FRAMES];
    bool sound = true;
    dio_desk_point(desk, DIO_PANE_PLAN, dio_plan_to_pixel(desk, from), 0);
    dio_desk_press(desk, DIO_BUTTON_LEFT);
    for (int i = 0; i < EDITING_FRAMES; i++) {
        double started = cpu_ms();
        DioVec2 at = dio_along(from, dio_sub(to, from), (i + 1.0) / EDITING_FRAMES);
        dio_desk_point(desk, DIO_PANE_PLAN, dio_plan_to_pixel(desk, at), 0);
        sound &= list_plan(desk, list);
        frames[i] = cpu_ms() - started;
    }
    *times = (DragTimes){median_of(frames, EDITING_FRAMES), .items = list->items.count};
    double started = cpu_ms();
    dio_desk_release(desk, DIO_BUTTON_LEFT);
    sound &= list_plan(desk, list);
    times->edit = cpu_ms() - started;
    return sound && desk->soundness == DIO_SOUND && dio_document_version(desk->document) != version &&
           dio_desk_key(desk, 'z', DIO_CONTROL);
}

static inline void print_editing_header(const char *subject) {
    printf("Milliseconds of CPU in %s, each followed by its ratio to a plain load of the file:\n\n"
           "| Drag | Items drawn | Plain load | Frame | × | Finished edit | × "
           "|\n|---|---|---|---|---|---|---|\n",
           subject);
}

/* Prints a row of medians, in the view and with the selection that the desk has. */
static inline bool measure_drag_by(DioDesk *desk, const char *name, DioVec2 from, DioVec2 to,
                                   bool (*drag)(DioDesk *, DioVec2, DioVec2, DioDrawList *, DragTimes *)) {
    enum { LOAD, FRAME, FRAME_RATIO, EDIT, EDIT_RATIO, FIGURE_COUNT };
    double figures[FIGURE_COUNT][EDITING_ROUNDS];
    DioDrawList list = {0};
    DragTimes times = {0};
    bool sound = true;
    for (int round = 0; sound && round < EDITING_ROUNDS; round++) {
        double load = time_plain_load(desk);
        sound = !isnan(load) && drag(desk, from, to, &list, &times);
        const double row[] = {load, times.frame, times.frame / load, times.edit, times.edit / load};
        for (int i = 0; i < FIGURE_COUNT; i++) figures[i][round] = row[i];
    }
    printf("| %s | %zu |", name, times.items);
    for (int i = 0; sound && i < FIGURE_COUNT; i++) printf(" %.3g |", median_of(figures[i], EDITING_ROUNDS));
    puts(sound ? "" : " could not be made");
    dio_draw_release(&list);
    return sound;
}

static inline bool measure_drag(DioDesk *desk, const char *name, DioVec2 from, DioVec2 to) {
    return measure_drag_by(desk, name, from, to, time_drag);
}

#endif
