#include "app/window.h"

#include "app/controls.h"
#include "app/font.h"
#include "app/messages.h"

#include <math.h>

/* Seconds. */
static const double HELP_SHOWN = 10, WATCH_EVERY = 0.2, LONGEST_CATCH_UP = 0.25, SHORTEST_FRAME = 1.0 / 250;
static const uint32_t HELP_GROUND = 0xB0101418, ERROR_GROUND = 0xFF901818, WARNING_GROUND = 0xE0604808;
enum { FIRST_WIDTH = 1280, FIRST_HEIGHT = 720, PROBLEMS_SHOWN = 4 };

typedef struct Panel {
    DioText text; /* empty hides it */
    uint32_t ground;
    double until;
    SDL_Texture *texture; /* made when first shown */
} Panel;

typedef struct Window {
    DioSession *session;
    const DioWindowOptions *options;
    DioReporter reporter;
    SDL_Window *window;
    SDL_Renderer *screen;
    SDL_Texture *picture;
    SDL_Point size;
    DioRenderer *renderer;
    DioFont *font;
    DioControls controls;
    Panel help, problems;
} Window;

static double seconds_now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static bool fail(Window *window, const char *doing) {
    dio_error(&window->reporter, "no-window", DIO_NO_SPAN, "cannot %s: %s", doing, SDL_GetError());
    return false;
}

static void drop_texture(SDL_Texture **texture) {
    if (*texture) SDL_DestroyTexture(*texture);
    *texture = NULL;
}

static void set_title(Window *window, bool broken) {
    DioText title = {0};
    const char *name = dio_world_name(window->session->world);
    uint32_t threads = dio_renderer_thread_count(window->renderer);
    dio_text_add_printable(&title, name, strlen(name));
    dio_text_print(&title, "%s - Diorama (%s, %u thread%s)", broken ? " (has errors)" : "",
                   dio_renderer_simd(window->renderer), threads, threads == 1 ? "" : "s");
    SDL_SetWindowTitle(window->window, dio_text_string(&title));
    dio_text_release(&title);
}

static bool fit_to_window(Window *window) {
    SDL_Point size = {0};
    SDL_GetRendererOutputSize(window->screen, &size.x, &size.y);
    size = (SDL_Point){SDL_max(size.x, 1), SDL_max(size.y, 1)};
    if (size.x == window->size.x && size.y == window->size.y) return true;
    window->size = size;
    drop_texture(&window->picture);
    drop_texture(&window->help.texture);
    drop_texture(&window->problems.texture);
    DioRendererOptions options = window->options->renderer;
    options.width = (uint32_t)size.x;
    options.height = (uint32_t)size.y;
    dio_renderer_destroy(window->renderer);
    window->renderer = dio_renderer_create(&options, window->reporter.list);
    window->picture = SDL_CreateTexture(window->screen, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                        size.x, size.y);
    return window->renderer && (window->picture || fail(window, "make the window's picture"));
}

static bool open_window(Window *window) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* With no display SDL succeeds, on a driver that shows nothing. */
    bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    if (!started || strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) {
        dio_error(&window->reporter, "no-window", DIO_NO_SPAN, "there is no display to open a window on");
        dio_set_fix(&window->reporter, "use \"diorama render\" for a picture, or add --headless");
        return false;
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* a system without gamepads still plays */
    const DioRendererOptions *wanted = &window->options->renderer;
    window->window = SDL_CreateWindow("Diorama", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      wanted->width ? (int)wanted->width : FIRST_WIDTH,
                                      wanted->height ? (int)wanted->height : FIRST_HEIGHT,
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->window) window->screen = SDL_CreateRenderer(window->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!window->screen) return fail(window, "open a window");
    SDL_StopTextInput(); /* or an input method would take the keys */
    window->font = dio_font_open();
    if (!window->font)
        dio_warning(&window->reporter, "no-font", DIO_NO_SPAN,
                    "the window shows no text without the font DejaVu Sans Mono");
    window->help = (Panel){.ground = HELP_GROUND, .until = seconds_now() + HELP_SHOWN};
    dio_text_print(&window->help.text, "%s", dio_controls_help);
    if (!fit_to_window(window)) return false;
    set_title(window, false);
    return true;
}

static void close_window(Window *window) {
    dio_text_release(&window->help.text);
    dio_text_release(&window->problems.text);
    dio_font_close(window->font);
    dio_renderer_destroy(window->renderer);
    if (window->screen) SDL_DestroyRenderer(window->screen); /* and its textures */
    if (window->window) SDL_DestroyWindow(window->window);
    SDL_Quit();
}

static void reload(Window *window) {
    DioDiagnostics *found = dio_diagnostics_create();
    if (!found) return;
    bool loaded = dio_session_load(window->session, found);
    dio_print_diagnostics(stderr, found);
    Panel *panel = &window->problems;
    drop_texture(&panel->texture);
    panel->text.length = 0;
    panel->ground = loaded ? WARNING_GROUND : ERROR_GROUND;
    panel->until = loaded ? seconds_now() + HELP_SHOWN : HUGE_VAL;
    DioSeverity severity = loaded ? DIO_SEVERITY_WARNING : DIO_SEVERITY_ERROR;
    size_t shown = 0;
    for (size_t i = 0; i < dio_diagnostics_count(found) && shown < PROBLEMS_SHOWN; i++) {
        if (dio_diagnostics_get(found, i)->severity != severity) continue;
        dio_describe(&panel->text, dio_diagnostics_get(found, i), false);
        shown++;
    }
    if (dio_diagnostics_total(found, severity) > shown)
        dio_text_print(&panel->text, "... and %zu more\n", dio_diagnostics_total(found, severity) - shown);
    if (!loaded) dio_text_print(&panel->text, "\nThis is the last good world. It reloads when you save.");
    set_title(window, !loaded);
    dio_diagnostics_destroy(found);
}

static void show_panel(Window *window, Panel *panel, bool at_top) {
    if (panel->text.length == 0 || seconds_now() > panel->until) return;
    int size = SDL_max(window->size.y / 45, 12);
    if (!panel->texture) {
        SDL_Surface *surface =
            dio_font_panel(window->font, panel->text.bytes, size, window->size.x - 2 * size, panel->ground);
        if (surface) panel->texture = SDL_CreateTextureFromSurface(window->screen, surface);
        SDL_FreeSurface(surface);
    }
    SDL_Rect place = {.x = size};
    if (!panel->texture || SDL_QueryTexture(panel->texture, NULL, NULL, &place.w, &place.h) != 0) return;
    place.y = at_top ? size : window->size.y - size - place.h;
    SDL_RenderCopy(window->screen, panel->texture, NULL, &place);
}

static bool draw(Window *window, double blend) {
    if (!fit_to_window(window)) return false;
    const DioWorld *world = window->session->world;
    DioCamera camera = {.struct_size = sizeof camera};
    dio_world_camera(world, blend, &camera);
    if (window->options->fov > 0) camera.fov = window->options->fov;
    camera.pixel_aspect = window->options->pixel_aspect;
    const DioImage *frame = (window->controls.shows_map ? dio_render_map : dio_render)(
        window->renderer, world, &camera, window->reporter.list);
    if (!frame) return false;
    SDL_UpdateTexture(window->picture, NULL, frame->pixels, (int)frame->stride);
    SDL_RenderCopy(window->screen, window->picture, NULL, NULL);
    show_panel(window, &window->help, false);
    show_panel(window, &window->problems, true);
    SDL_RenderPresent(window->screen);
    return true;
}

static bool run(Window *window) {
    DioSession *session = window->session;
    double stepped_to = seconds_now();
    double watched_at = stepped_to;
    while (!window->controls.quits && session->world->step < window->options->last_step) {
        double now = seconds_now();
        for (SDL_Event event; SDL_PollEvent(&event);) dio_controls_handle(&window->controls, &event, session);
        if (window->controls.toggles_help) window->help.until = now > window->help.until ? HUGE_VAL : 0;
        window->controls.toggles_help = false;
        if (now - watched_at >= WATCH_EVERY) {
            watched_at = now;
            if (dio_watch_changed(&session->watch)) reload(window);
        }
        stepped_to = fmax(stepped_to, now - LONGEST_CATCH_UP);
        while (now - stepped_to >= DIO_STEP_SECONDS && session->world->step < window->options->last_step) {
            dio_session_step(session);
            stepped_to += DIO_STEP_SECONDS;
        }
        if (!draw(window, (now - stepped_to) / DIO_STEP_SECONDS)) return false;
        double spare = now + SHORTEST_FRAME - seconds_now(); /* where nothing waits for the display */
        if (spare > 0) SDL_Delay((Uint32)(spare * 1000));
    }
    return true;
}

bool dio_window_play(DioSession *session, const DioWindowOptions *options, DioDiagnostics *diagnostics) {
    Window window = {.session = session, .options = options, .reporter.list = diagnostics};
    bool played = open_window(&window) && run(&window);
    close_window(&window);
    return played;
}
