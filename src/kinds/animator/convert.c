/* A sheet's export as an .anim.json that plays the same, with its images beside it. */
#include "animation/records.h"
#include "animation/sheet.h"
#include "assets/conversion.h"
#include "document/json.h"
#include "document/tree.h"
#include "kinds/animator/preview.h"

#include <stdlib.h>

typedef struct Converter {
    const DioSheet *sheet;
    DioTree tree;
    DioNames index_of_image;
    DIO_LIST(const char *) copies;
} Converter;

static bool copy_images(Converter *converter, DioStore *store, DioConversion *conversion) {
    for (uint32_t i = 0; i < converter->sheet->frame_count; i++) {
        const char *path = converter->sheet->frames[i].image_path;
        if (dio_names_find(&converter->index_of_image, path) != DIO_NONE) continue;
        const char *problem = NULL;
        DioBytes bytes = dio_store_bytes(store, path, conversion->arena, &problem);
        if (problem)
            dio_error(conversion->reporter, "cannot-read", DIO_NO_SPAN, "cannot copy \"%s\": %s", path,
                      problem);
        const char *copy = problem ? NULL : dio_conversion_add(conversion, ".", path, bytes);
        if (!copy || !dio_names_set(&converter->index_of_image, path, (int32_t)converter->copies.count) ||
            !DIO_APPEND(converter->copies, copy))
            return false;
    }
    return converter->copies.count > 0;
}

/* The shortest decimal that is this float. */
static double tidy(float number) {
    for (int digits = 1; digits < 9; digits++) {
        double rounded = round(number * pow(10, digits)) / pow(10, digits);
        if ((float)rounded == number) return rounded;
    }
    return number;
}

static void add_frame(Converter *converter, const DioSheetFrame *source) {
    DioTree *tree = &converter->tree;
    const DioFrame *frame = &source->frame;
    const DioFrame *first = &converter->sheet->frames[0].frame;
    dio_tree_open_table(tree, NULL);
    dio_tree_number(tree, "x", frame->x);
    dio_tree_number(tree, "y", frame->y);
    dio_tree_number(tree, "w", frame->width);
    dio_tree_number(tree, "h", frame->height);
    if (frame->rotated) dio_tree_boolean(tree, "rotated", true);
    if (frame->left || frame->top) dio_tree_pair(tree, "offset", frame->left, frame->top);
    if (frame->canvas_width != frame->width || frame->canvas_height != frame->height)
        dio_tree_pair(tree, "canvas", frame->canvas_width, frame->canvas_height);
    if (frame->pivot_x != first->pivot_x || frame->pivot_y != first->pivot_y)
        dio_tree_pair(tree, "pivot", tidy(frame->pivot_x), tidy(frame->pivot_y));
    int32_t image = dio_names_find(&converter->index_of_image, source->image_path);
    if (image > 0) dio_tree_string(tree, "image", converter->copies.items[image]);
    dio_tree_close(tree);
}

static void add_timing(DioTree *tree, const DioSheet *sheet, const DioSheetClip *clip) {
    double seconds = sheet->frames[clip->frames[0]].seconds;
    double fps = round(100 / seconds) / 100;
    bool even = fps > 0 && 1 / fps == seconds;
    for (uint32_t i = 1; i < clip->frame_count; i++)
        even &= sheet->frames[clip->frames[i]].seconds == seconds;
    if (even) {
        dio_tree_number(tree, "fps", fps);
    } else {
        dio_tree_open_array(tree, "durations");
        for (uint32_t i = 0; i < clip->frame_count; i++)
            dio_tree_number(tree, NULL, sheet->frames[clip->frames[i]].seconds);
        dio_tree_close(tree);
    }
    if (clip->direction != DIO_FORWARD)
        dio_tree_string(tree, "direction", dio_direction_names[clip->direction]);
    if (clip->passes) dio_tree_number(tree, "repeat", clip->passes);
}

static const DioNode *make_document(Converter *converter) {
    DioTree *tree = &converter->tree;
    const DioSheet *sheet = converter->sheet;
    dio_tree_number(tree, "version", DIO_MACHINE_VERSION);
    dio_tree_string(tree, "image", converter->copies.items[0]);
    dio_tree_pair(tree, "pivot", tidy(sheet->frames[0].frame.pivot_x), tidy(sheet->frames[0].frame.pivot_y));
    dio_tree_open_table(tree, "clips");
    for (const DioSheetClip *clip = sheet->clips; clip < sheet->clips + sheet->clip_count; clip++) {
        dio_tree_open_table(tree, clip->name);
        dio_tree_open_array(tree, "frames");
        for (uint32_t i = 0; i < clip->frame_count; i++)
            add_frame(converter, &sheet->frames[clip->frames[i]]);
        dio_tree_close(tree);
        add_timing(tree, sheet, clip);
        dio_tree_close(tree);
    }
    dio_tree_close(tree);
    return dio_tree_finish(tree);
}

static void report_unused_frames(const DioSheet *sheet, DioArena *arena, DioReporter *reporter) {
    bool *used = DIO_NEW(arena, bool, sheet->frame_count);
    for (const DioSheetClip *clip = sheet->clips; used && clip < sheet->clips + sheet->clip_count; clip++)
        for (uint32_t i = 0; i < clip->frame_count; i++) used[clip->frames[i]] = true;
    for (uint32_t i = 0; used && i < sheet->frame_count; i++)
        if (!used[i])
            dio_warning(reporter, "no-effect", DIO_NO_SPAN,
                        "the frame \"%s\" is in no clip, so it is left out", sheet->frames[i].name);
}

bool dio_convert_sheet(const DioLoad *load, const char *output, DioText *written) {
    if (dio_ends_with_ignoring_case(load->path, ".anim.json")) {
        dio_error(load->reporter, "unsupported", DIO_NO_SPAN, "it is in Diorama's own format already");
        return false;
    }
    DioArena arena = {0};
    DioStore store = {.arena = &arena};
    DioConversion conversion = {&arena, load->reporter, &dio_json_seal};
    Converter converter = {dio_sheet_read(&store, load->path, load->reporter), .tree.arena = &arena};
    const char *stem = dio_path_stem(&arena, load->path);
    bool ready = converter.sheet && stem && dio_conversion_begin(&conversion, output, stem, ".anim.json") &&
                 copy_images(&converter, &store, &conversion);
    if (ready) report_unused_frames(converter.sheet, &arena, load->reporter);
    const DioNode *root = ready ? make_document(&converter) : NULL;
    bool converted =
        dio_batch_end(&conversion.batch, root && dio_conversion_finish_json(&conversion, root, written));
    dio_names_release(&converter.index_of_image);
    free(converter.copies.items);
    dio_store_release(&store);
    dio_arena_release(&arena);
    return converted;
}
