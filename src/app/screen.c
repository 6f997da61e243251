#include "app/screen.h"

enum { FIRST_WIDTH = 1280, FIRST_HEIGHT = 720 };

static bool fail(DioScreen *screen, const char *doing) {
    dio_error(screen->reporter, "no-window", DIO_NO_SPAN, "cannot %s: %s", doing, SDL_GetError());
    return false;
}

static bool fit_frames(DioScreen *screen) {
    SDL_Point size = {0};
    SDL_GetRendererOutputSize(screen->output, &size.x, &size.y);
    size = (SDL_Point){SDL_max(size.x, 1), SDL_max(size.y, 1)};
    if (size.x == screen->size.x && size.y == screen->size.y) return true;
    screen->size = size;
    DioRendererOptions options = screen->options;
    options.width = (uint32_t)size.x;
    options.height = (uint32_t)size.y;
    dio_renderer_destroy(screen->renderer);
    screen->renderer = dio_renderer_create(&options, screen->reporter->list);
    if (screen->picture) SDL_DestroyTexture(screen->picture);
    screen->picture = SDL_CreateTexture(screen->output, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                        size.x, size.y);
    return screen->renderer && (screen->picture || fail(screen, "make the window's picture"));
}

static bool start_opengl(DioScreen *screen) {
    screen->context = SDL_GL_CreateContext(screen->window);
    if (!screen->context) return fail(screen, "start OpenGL 3.3");
    SDL_GL_SetSwapInterval(1);
    screen->painter = dio_gl_painter_create(screen->reporter);
    return screen->painter != NULL;
}

static void stop_drawing(DioScreen *screen) {
    dio_renderer_destroy(screen->renderer);
    dio_draw_release(&screen->list);
    dio_gl_painter_destroy(screen->painter);
    if (screen->context) SDL_GL_DeleteContext(screen->context);
    if (screen->output) SDL_DestroyRenderer(screen->output); /* and its textures */
    *screen = (DioScreen){screen->options, screen->reporter, screen->window, .font = screen->font};
}

/* One that is open already is replaced by another in the same place. */
static void open_window(DioScreen *screen, bool lists) {
    SDL_Rect place = {SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                      screen->options.width ? (int)screen->options.width : FIRST_WIDTH,
                      screen->options.height ? (int)screen->options.height : FIRST_HEIGHT};
    if (screen->window) {
        SDL_GetWindowPosition(screen->window, &place.x, &place.y);
        SDL_GetWindowSize(screen->window, &place.w, &place.h);
        SDL_DestroyWindow(screen->window);
    }
    screen->window =
        SDL_CreateWindow("Diorama", place.x, place.y, place.w, place.h,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | (lists ? SDL_WINDOW_OPENGL : 0));
    SDL_StopTextInput(); /* or an input method would take the keys */
}

bool dio_screen_suit(DioScreen *screen, bool lists) {
    if (screen->window && lists == (screen->context != NULL)) return true;
    stop_drawing(screen);
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    if (lists) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    }
    if (!screen->window || (lists && !(SDL_GetWindowFlags(screen->window) & SDL_WINDOW_OPENGL)))
        open_window(screen, lists);
    if (screen->window && !lists)
        screen->output = SDL_CreateRenderer(screen->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!screen->window || (!lists && !screen->output)) return fail(screen, "open a window");
    if (!screen->font) screen->font = dio_font_open(false);
    if (!screen->font)
        dio_warning(screen->reporter, "no-font", DIO_NO_SPAN,
                    "the window shows no text without the font DejaVu Sans Mono");
    return lists ? start_opengl(screen) : fit_frames(screen);
}

static void show_panel(DioScreen *screen, const DioImage *image, DioBox place) {
    SDL_Rect to = {(int)place.min.x, (int)place.min.y, (int)image->width, (int)image->height};
    SDL_Texture *texture =
        SDL_CreateTexture(screen->output, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, to.w, to.h);
    if (!texture) return;
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_UpdateTexture(texture, NULL, image->pixels, (int)image->stride);
    SDL_RenderCopy(screen->output, texture, NULL, &to);
    SDL_DestroyTexture(texture);
}

static bool draw_frame(DioScreen *screen, const DioWorld *world, const DioCamera *camera, bool map,
                       DioPanel *const *panels) {
    const DioImage *frame =
        fit_frames(screen)
            ? (map ? dio_render_map : dio_render)(screen->renderer, world, camera, screen->reporter->list)
            : NULL;
    if (!frame) return false;
    SDL_UpdateTexture(screen->picture, NULL, frame->pixels, (int)frame->stride);
    Uint8 light = (Uint8)(UINT8_MAX - screen->darkness);
    SDL_SetTextureColorMod(screen->picture, light, light, light);
    SDL_RenderCopy(screen->output, screen->picture, NULL, NULL);
    DioPanelRoom room = {screen->size.x, screen->size.y};
    for (DioBox place; *panels; panels++)
        if (dio_panel_prepare(*panels, screen->font, &room, &place))
            show_panel(screen, &(*panels)->picture.image, place);
    SDL_RenderPresent(screen->output);
    return true;
}

static bool draw_list(DioScreen *screen, const DioWorld *world, const DioCamera *camera, bool map,
                      DioPanel *const *panels) {
    DioDrawList *list = &screen->list;
    SDL_GL_GetDrawableSize(screen->window, &screen->size.x, &screen->size.y);
    dio_draw_begin(list, (uint32_t)SDL_max(screen->size.x, 1), (uint32_t)SDL_max(screen->size.y, 1));
    DioBox whole = list->clip;
    world->kind->compose(world, map ? NULL : camera, map ? DIO_SIGHT_MAP : DIO_SIGHT_WINDOW, list);
    list->clip = whole;
    list->plane = INT16_MAX - 1;
    if (screen->darkness) dio_draw_box(list, whole, DIO_RGBA(0, 0, 0, screen->darkness));
    list->plane = INT16_MAX;
    DioPanelRoom room = {list->width, list->height};
    for (DioBox place; *panels; panels++) {
        if (!dio_panel_prepare(*panels, screen->font, &room, &place)) continue;
        const DioBitmap *picture = &(*panels)->picture;
        DioFrame frame =
            dio_frame_of(picture, 0, 0, (int32_t)picture->image.width, (int32_t)picture->image.height);
        dio_draw_frame(list, &frame, dio_place_of(place), DIO_WHITE);
    }
    if (!dio_draw_end(list)) dio_report_out_of_memory(screen->reporter);
    if (list->failed || !dio_gl_paint(screen->painter, list, true, screen->reporter)) return false;
    SDL_GL_SwapWindow(screen->window);
    return true;
}

bool dio_screen_draw(DioScreen *screen, const DioWorld *world, const DioCamera *camera, bool map,
                     DioPanel *const *panels) {
    return (screen->context ? draw_list : draw_frame)(screen, world, camera, map, panels);
}

void dio_screen_close(DioScreen *screen) {
    stop_drawing(screen);
    dio_font_close(screen->font);
    if (screen->window) SDL_DestroyWindow(screen->window);
    *screen = (DioScreen){screen->options, screen->reporter};
}
