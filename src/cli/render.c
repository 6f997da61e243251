#include "cli/cli.h"

static int render(const DioCall *call) {
    const char *output = call->output.text;
    if (!output) return dio_wrong_call(call, NULL, "\"render\" needs -o OUT.png");
    if (!dio_ends_with_ignoring_case(output, ".png"))
        return dio_wrong_call(call, NULL, "the picture is a PNG, so \"%s\" must end in .png", output);
    DioShot shot;
    const DioImage *image = dio_shot_prepare(&shot, call) ? dio_shot_draw(&shot, call) : NULL;
    bool written = image && dio_image_write_png(image, output, call->diagnostics);
    dio_shot_release(&shot);
    return written ? DIO_EXIT_OK : DIO_EXIT_BAD_INPUT;
}

const DioCommand dio_render_command = {
    .name = "render",
    .operands = "FILE",
    .summary = "Draw a world into a PNG.",
    .example = "diorama render level.toml -o view.png --size 1920x1080 --camera 2,5,1.5,30,10",
    .fewest = 1,
    .most = 1,
    .options = DIO_OPTIONS_OUTPUT | DIO_OPTIONS_LENS | DIO_OPTIONS_SHOT,
    .run = render,
};
