#include "assets/gif.h"
#include "cli/cli.h"

enum { SMALL_PIXELS = 640 * 480, SMALL_FPS = 50, LARGE_FPS = 25 };

/* A GIF counts time in hundredths of a second. */
static bool write_gif(const DioCall *call, DioShot *shot, const DioImage *image) {
    double fps = call->fps.text                                 ? call->fps.numbers[0]
                 : image->width * image->height <= SMALL_PIXELS ? SMALL_FPS
                                                                : LARGE_FPS;
    long length = lround(dio_shot_seconds(call) * 100);
    double started = dio_seconds_now();
    DioGif gif = {0};
    for (long frame = 1, shown = 0; image; frame++) {
        long next = lround(fmin((double)frame * 100 / fps, (double)length));
        if (!dio_gif_add(&gif, image, (uint32_t)(next - shown)) || next == length) break;
        shown = next;
        dio_show_progress(started, (double)shown / (double)length);
        dio_shot_advance(shot, call, call->time.numbers[0] + (double)shown / 100);
        image = dio_shot_draw(shot, call);
    }
    dio_show_progress(started, -1);
    return dio_gif_finish(&gif, image ? call->output.text : NULL, call->diagnostics);
}

static int render(const DioCall *call) {
    const char *output = call->output.text;
    if (!output) return dio_wrong_call(call, NULL, "\"render\" needs -o OUT.png or -o OUT.gif");
    bool moving = dio_ends_with_ignoring_case(output, ".gif");
    if (!moving && !dio_ends_with_ignoring_case(output, ".png"))
        return dio_wrong_call(call, NULL, "the picture is a PNG or a GIF, so \"%s\" must end in .png or .gif",
                              output);
    if (!moving && (call->seconds.text || call->fps.text))
        return dio_wrong_call(call, NULL, "--seconds and --fps are for a GIF, and \"%s\" is none", output);
    if (call->samples.text && !call->path_trace.text)
        return dio_wrong_call(call, NULL, "--samples is for --path-trace");
    if (!moving && call->grow.text && !call->time.text)
        return dio_wrong_call(call, NULL, "--grow needs a GIF, or --time to say which moment a PNG shows");
    DioShot shot;
    int status = dio_shot_prepare(&shot, call);
    if (status == DIO_EXIT_OK) {
        const DioImage *image = dio_shot_draw(&shot, call);
        if (call->path_trace.text) dio_show_progress(shot.started, -1);
        bool written = image && (moving ? write_gif(call, &shot, image)
                                        : dio_image_write_png(image, output, call->diagnostics));
        if (!written || dio_diagnostics_total(call->diagnostics, DIO_SEVERITY_ERROR))
            status = DIO_EXIT_BAD_INPUT;
    }
    dio_shot_release(&shot);
    return status;
}

const DioCommand dio_render_command = {
    .name = "render",
    .operands = "FILE",
    .summary = "Draw a world into a PNG, or as it runs into a GIF.",
    .example = "diorama render level.toml -o view.png --size 1920x1080 --camera 2,5,1.5,30,10",
    .fewest = 1,
    .most = 1,
    .options = DIO_OPTIONS_OUTPUT | DIO_OPTIONS_LENS | DIO_OPTIONS_SHOT | DIO_OPTIONS_INPUT |
               DIO_OPTIONS_MOVIE | DIO_OPTIONS_TRACE,
    .run = render,
};
