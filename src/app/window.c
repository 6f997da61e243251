/* The loop of a session in a window: input, reloading, stepping and drawing; and going to and from the
 * editor. */
#include "app/window.h"

#include "app/audio.h"
#include "app/controls.h"
#include "app/editor/shell.h"
#include "app/hud.h"
#include "app/messages.h"
#include "app/screen.h"

#include <math.h>

/* Seconds. */
static const double HELP_SHOWN = 10, WATCH_EVERY = 0.2, LONGEST_CATCH_UP = 0.25, SHORTEST_FRAME = 1.0 / 250,
                    FADE_IN = 0.35;
static const double ENDING_DARKNESS = 0.35;
static const DioColor HELP_GROUND = DIO_RGBA(16, 20, 24, 176), ERROR_GROUND = DIO_RGBA(144, 24, 24, 255),
                      WARNING_GROUND = DIO_RGBA(96, 72, 8, 224);
enum { PROBLEMS_SHOWN = 4 };

typedef struct Window {
    DioSession *session;
    const DioWindowOptions *options;
    DioReporter reporter;
    DioScreen screen;
    DioAudio audio;
    DioControls controls;
    DioPanel help, problems;
    bool has_failed_in_play; /* that is what `problems` shows */
    DioHud hud;
    DioDiagnostics *found; /* in play, and not yet shown */
    uint64_t helps_seen;   /* a bit for each, by its hash */
    double arrived_at;
    DioShell *shell; /* NULL until it is first wanted */
} Window;

static double seconds_now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static void set_title(Window *window, bool broken) {
    DioText title = {0};
    const char *name = dio_world_name(window->session->world);
    const DioRenderer *renderer = window->screen.renderer;
    uint32_t threads = renderer ? dio_renderer_thread_count(renderer) : 0;
    dio_text_add_printable(&title, name, strlen(name));
    dio_text_print(&title, "%s - Diorama", broken ? " (has errors)" : "");
    if (renderer)
        dio_text_print(&title, " (%s, %u thread%s)", dio_renderer_simd(renderer), threads,
                       threads == 1 ? "" : "s");
    SDL_SetWindowTitle(window->screen.window, dio_text_string(&title));
    dio_text_release(&title);
}

/* At first, and after each reload and each door. */
static bool greet_world(Window *window, DioDiagnostics *diagnostics) {
    const DioWorld *world = window->session->world;
    if (!dio_screen_suit(&window->screen, world->kind->compose != NULL)) return false;
    dio_audio_load(&window->audio, world, diagnostics);
    dio_controls_suit(&window->controls, window->session);
    const char *help = *world->help ? world->help : dio_controls_help;
    uint64_t bit = (uint64_t)1 << dio_hash_name(help) % 64;
    dio_panel_show(&window->help, help);
    if (!(window->helps_seen & bit))
        window->help.until = fmax(window->help.until, seconds_now() + HELP_SHOWN);
    window->helps_seen |= bit;
    set_title(window, false);
    return true;
}

static bool open_window(Window *window) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* With no display SDL succeeds, on a driver that shows nothing. */
    bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    if (!started || strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) {
        dio_error(&window->reporter, "no-window", DIO_NO_SPAN, "there is no display to open a window on");
        dio_set_fix(&window->reporter, "%s",
                    window->shell ? "use \"diorama set\" to change a value"
                                  : "use \"diorama render\" for a picture, or add --headless");
        return false;
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* a system without gamepads still plays */
    window->screen = (DioScreen){window->options->renderer, &window->reporter};
    if (window->session->world)
        dio_choose_size(window->session->world, DIO_SIGHT_WINDOW, &window->screen.options);
    window->help = (DioPanel){.ground = HELP_GROUND};
    window->problems.anchor = DIO_ANCHOR_TOP_LEFT;
    window->hud = dio_hud_start();
    window->found = dio_diagnostics_create();
    if (!window->found) dio_report_out_of_memory(&window->reporter);
    return window->found != NULL;
}

static void close_window(Window *window) {
    dio_panel_clear(&window->help);
    dio_panel_clear(&window->problems);
    dio_hud_release(&window->hud);
    dio_diagnostics_destroy(window->found);
    dio_audio_close(&window->audio);
    dio_shell_destroy(window->shell);
    dio_screen_close(&window->screen);
    SDL_Quit();
}

static void show_problems(DioPanel *panel, const DioDiagnostics *found, bool loaded) {
    dio_panel_clear(panel);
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
}

/* False only if the window is lost. */
static bool reload(Window *window) {
    DioDiagnostics *found = dio_diagnostics_create();
    if (!found) return true;
    bool loaded = dio_session_load(window->session, found);
    show_problems(&window->problems, found, loaded);
    window->has_failed_in_play = false;
    if (!loaded)
        dio_text_print(&window->problems.text, "\nThis is the last good world. It reloads when you save.");
    bool open = !loaded || greet_world(window, found);
    if (!loaded) set_title(window, true);
    dio_print_diagnostics(stderr, found);
    dio_diagnostics_destroy(found);
    return open;
}

/* An error stays until the next load, and a warning does not take its place. Says whether there were any. */
static bool show_problems_of_play(Window *window) {
    DioDiagnostics *found = window->found;
    if (!dio_diagnostics_count(found)) return false;
    bool has_errors = dio_diagnostics_total(found, DIO_SEVERITY_ERROR);
    bool shows_errors = window->problems.text.length && window->problems.ground == ERROR_GROUND;
    if (has_errors || !shows_errors) {
        show_problems(&window->problems, found, !has_errors);
        window->has_failed_in_play = has_errors;
    }
    if (has_errors) dio_text_print(&window->problems.text, "\nThe game goes on. F1 hides this.");
    dio_print_diagnostics(stderr, found);
    dio_diagnostics_clear(found);
    return true;
}

/* As with the first world, its warnings go only to the terminal. */
static bool come_through_door(Window *window) {
    window->controls.shows_map = false;
    dio_audio_let_ring(&window->audio);
    bool open = greet_world(window, window->found);
    dio_print_diagnostics(stderr, window->found);
    dio_diagnostics_clear(window->found);
    window->arrived_at = seconds_now();
    return open;
}

/* Steps up to the present, or through a door. False only if the window is lost. */
static bool catch_up(Window *window, double now, double *stepped_to) {
    DioSession *session = window->session;
    double step = session->world->step_seconds;
    *stepped_to = fmax(*stepped_to, now - step - LONGEST_CATCH_UP);
    while (now - *stepped_to >= step && session->world->step < window->options->last_step) {
        dio_session_step(session, window->found);
        dio_audio_play(&window->audio, session->world);
        *stepped_to += step;
        bool has_new_problems = show_problems_of_play(window);
        if (dio_session_travel(session, window->found)) {
            if (!has_new_problems) dio_panel_clear(&window->problems);
            if (!come_through_door(window)) return false;
            *stepped_to = window->arrived_at; /* loading is no part of the game's time */
        }
        show_problems_of_play(window);
    }
    return true;
}

static void toggle_help(Window *window, double now) {
    if (window->problems.text.length && window->has_failed_in_play) {
        dio_panel_clear(&window->problems);
    } else {
        window->help.until = now > window->help.until ? HUGE_VAL : 0;
    }
}

static bool draw(Window *window, double blend) {
    const DioWorld *world = window->session->world;
    DioCamera camera = {.struct_size = sizeof camera};
    dio_world_camera(world, blend, &camera);
    if (window->options->fov > 0) camera.fov = window->options->fov;
    camera.pixel_aspect = window->options->pixel_aspect;
    DioPanel *panels[DIO_HUD_PANELS + 3] = {0};
    size_t count = 0;
    double now = seconds_now();
    if (now <= window->help.until) panels[count++] = &window->help;
    if (now <= window->problems.until) panels[count++] = &window->problems;
    dio_hud_follow(&window->hud, world);
    for (size_t i = 0; i < DIO_HUD_PANELS; i++) panels[count++] = &window->hud.panels[i];
    double darkness =
        fmax(1 - (now - window->arrived_at) / FADE_IN, dio_world_ending(world) ? ENDING_DARKNESS : 0);
    window->screen.darkness = (uint8_t)(UINT8_MAX * darkness);
    if (!dio_screen_draw(&window->screen, world, &camera, window->controls.shows_map, panels)) return false;
    /* The mouse counts in points, which may be larger than pixels. */
    int width = 0;
    SDL_GetWindowSize(window->screen.window, &width, NULL);
    DioBox stage = window->screen.list.stage;
    double points = (double)width / SDL_max(window->screen.size.x, 1);
    window->controls.stage = (DioBox){dio_scale(stage.min, points), dio_scale(stage.max, points)};
    return true;
}

/* False if the file cannot be edited, which the window then says. */
static bool open_editor(Window *window) {
    DioDiagnostics *found = window->found;
    bool is_open = window->shell && dio_shell_follow(window->shell, found);
    if (!window->shell) {
        window->shell = dio_shell_create(window->session, found);
        is_open = window->shell != NULL;
    }
    if (!is_open) {
        show_problems(&window->problems, found, false);
        window->problems.until = seconds_now() + HELP_SHOWN;
        window->has_failed_in_play = false;
    }
    dio_diagnostics_clear(found);
    return is_open;
}

/* Events after the key that opens the editor are left for it. */
static void take_events(Window *window) {
    DioControls *controls = &window->controls;
    for (SDL_Event event; !controls->edits && !controls->quits && SDL_PollEvent(&event);) {
        dio_controls_handle(controls, &event, window->session);
        controls->edits = controls->edits && open_editor(window);
    }
}

static bool play(Window *window) {
    DioSession *session = window->session;
    window->controls.quits = window->controls.edits = false;
    dio_panel_clear(&window->problems);
    if (!greet_world(window, window->reporter.list)) return false;
    double stepped_to = seconds_now();
    double watched_at = stepped_to;
    while (!window->controls.quits && session->world->step < window->options->last_step) {
        double now = seconds_now();
        take_events(window);
        if (window->controls.edits) break;
        if (window->controls.toggles_help) toggle_help(window, now);
        window->controls.toggles_help = false;
        if (now - watched_at >= WATCH_EVERY) {
            watched_at = now;
            if (dio_watch_changed(&session->watch) && !reload(window)) return false;
        }
        if (!catch_up(window, now, &stepped_to)) return false;
        if (!draw(window, dio_clamp((now - stepped_to) / session->world->step_seconds, 0, 1))) return false;
        double spare = now + SHORTEST_FRAME - seconds_now(); /* where nothing waits for the display */
        if (spare > 0) SDL_Delay((Uint32)(spare * 1000));
    }
    return true;
}

/* Leaving a game that the editor started goes back to the editor. */
static bool take_turns(Window *window) {
    bool starts_in_editor = window->shell != NULL;
    for (bool edits = starts_in_editor;; edits = true) {
        DioShellEnd end = edits ? dio_shell_run(window->shell, &window->screen) : DIO_SHELL_PLAYS;
        if (end != DIO_SHELL_PLAYS) return end == DIO_SHELL_QUITS;
        if (!play(window)) return false;
        if (window->controls.closes || !(window->controls.edits || starts_in_editor)) return true;
        dio_controls_let_go(&window->controls, window->session);
        dio_audio_stop(&window->audio);
    }
}

bool dio_window_run(DioSession *session, const DioWindowOptions *options, DioDiagnostics *diagnostics) {
    Window window = {
        .session = session, .options = options, .reporter.list = diagnostics, .arrived_at = -HUGE_VAL};
    if (!session->world) window.shell = dio_shell_create(session, diagnostics);
    bool ran = (session->world || window.shell) && open_window(&window) && take_turns(&window);
    close_window(&window);
    return ran;
}
