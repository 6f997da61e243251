/* What the widgets need of the system: a font, a scale, the clipboard and textures. */
#include "app/editor/inside.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { USUAL_DPI = 96, LARGEST_SWATCH = 128, LEAST_WIDTH = 800 };

static const char *find_font(void) {
    static const char *const paths[] = {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                                        "/usr/share/fonts/TTF/DejaVuSans.ttf",
                                        "/usr/share/fonts/dejavu/DejaVuSans.ttf",
                                        "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
                                        "/System/Library/Fonts/Supplemental/Arial.ttf"};
    for (size_t i = 0; i < DIO_COUNT(paths); i++)
        if (access(paths[i], R_OK) == 0) return paths[i];
    return NULL;
}

static const char *paste(void *context) {
    DioShell *shell = context;
    SDL_free(shell->clipboard);
    return shell->clipboard = SDL_GetClipboardText();
}

static void copy(void *context, const char *text) {
    (void)context;
    SDL_SetClipboardText(text);
}

static void load_swatch(DioGlPicture *picture, const DioImage *image) {
    uint32_t pixels[LARGEST_SWATCH * LARGEST_SWATCH];
    DioImage small = {(uint8_t *)pixels, SDL_min(image->width, LARGEST_SWATCH),
                      SDL_min(image->height, LARGEST_SWATCH), sizeof *pixels * LARGEST_SWATCH};
    for (size_t y = 0; y < small.height; y++)
        for (size_t x = 0; x < small.width; x++)
            memcpy(&pixels[y * LARGEST_SWATCH + x],
                   image->pixels + y * image->height / small.height * image->stride +
                       x * image->width / small.width * 4,
                   4);
    dio_gl_picture_load(picture, &small);
}

static unsigned texture(void *context, const char *name, const DioImage *(*image)(void *, size_t),
                        void *owner, size_t index) {
    DioShellPictures *pictures = &((DioShell *)context)->pictures;
    int32_t known = dio_names_find(&pictures->swatch_names, name);
    if (known != DIO_NONE) return pictures->swatches.items[known].texture;
    const char *kept = dio_arena_string(&pictures->arena, name, strlen(name));
    known = (int32_t)pictures->swatches.count;
    if (!kept || !DIO_APPEND(pictures->swatches, (DioGlPicture){0}) ||
        !dio_names_set(&pictures->swatch_names, kept, known))
        return 0;
    const DioImage *given = image(owner, index);
    if (given && given->pixels) load_swatch(&pictures->swatches.items[known], given);
    return pictures->swatches.items[known].texture;
}

static void refuse(void *context, const char *typed, const char *wanted) {
    dio_desk_say(((DioShell *)context)->desk, "\"%.40s\" is not %s", typed, wanted);
}

/* X11 has no points, but says how fine the display is. */
static float suitable_scale(SDL_Window *window, float density, int width) {
    double asked = 0;
    const char *text = getenv("DIORAMA_SCALE");
    if (text && dio_parse_number(text, &asked)) return (float)dio_clamp(asked, 0.5, 4);
    float dpi = 0;
    if (density > 1.1F || SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window), NULL, &dpi, NULL) != 0)
        return fmaxf(roundf(density * 4) / 4, 1);
    return (float)dio_clamp(floor(fmin(dpi / USUAL_DPI + 0.1, (double)width / LEAST_WIDTH) * 2) / 2, 1, 4);
}

float dio_shell_measure(DioShell *shell) {
    DioScreen *screen = shell->screen;
    int width = 0;
    SDL_GetWindowSize(screen->window, &width, NULL);
    SDL_GL_GetDrawableSize(screen->window, &screen->size.x, &screen->size.y);
    float density = (float)SDL_max(screen->size.x, 1) / (float)SDL_max(width, 1);
    float scale = suitable_scale(screen->window, density, width);
    shell->pointer_scale = density / scale;
    shell->input.ui.width = (float)screen->size.x / scale;
    shell->input.ui.height = (float)screen->size.y / scale;
    return scale;
}

bool dio_shell_start_ui(DioShell *shell) {
    dio_shell_stop_ui(shell);
    shell->scale = dio_shell_measure(shell);
    shell->ui = dio_ui_create(&(DioUiHost){shell, find_font(), shell->scale, paste, copy, texture, refuse,
                                           shell->report_path ? dio_shell_report_widget : NULL});
    if (!shell->ui) dio_error(shell->screen->reporter, "no-window", DIO_NO_SPAN, "cannot start Dear ImGui");
    if (shell->ui) dio_shell_settle(shell);
    dio_shell_touch(shell);
    return shell->ui != NULL;
}

void dio_shell_stop_ui(DioShell *shell) {
    dio_shell_release_pictures(shell);
    dio_ui_destroy(shell->ui);
    SDL_free(shell->clipboard);
    shell->ui = NULL;
    shell->clipboard = NULL;
}
