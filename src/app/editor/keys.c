/* A key goes to a dialog, a field, the flying camera or a command. */
#include "app/controls.h"
#include "app/editor/inside.h"

/* In pairs: left and right, back and forwards, down and up. */
static const SDL_Scancode flight[] = {SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_SCANCODE_S,
                                      SDL_SCANCODE_W, SDL_SCANCODE_C, SDL_SCANCODE_SPACE};

static int key_of(SDL_Keysym keysym) {
    switch (keysym.sym) {
    case SDLK_LEFT: return DIO_KEY_LEFT;
    case SDLK_RIGHT: return DIO_KEY_RIGHT;
    case SDLK_UP: return DIO_KEY_UP;
    case SDLK_DOWN: return DIO_KEY_DOWN;
    case SDLK_PAGEUP: return DIO_KEY_PAGE_UP;
    case SDLK_PAGEDOWN: return DIO_KEY_PAGE_DOWN;
    case SDLK_HOME: return DIO_KEY_HOME;
    case SDLK_KP_ENTER: return DIO_KEY_ENTER;
    case SDLK_KP_PLUS: return '+';
    case SDLK_KP_MINUS: return '-';
    case SDLK_F1: return DIO_KEY_F1;
    case SDLK_F5: return DIO_KEY_F5;
    default: return dio_letter_of(keysym) <= SDLK_DELETE ? dio_letter_of(keysym) : 0;
    }
}

static void set_modifiers(DioShellInput *input, unsigned held) {
    unsigned modifiers = (held & KMOD_SHIFT ? DIO_SHIFT : 0U) |
                         (held & (KMOD_CTRL | KMOD_GUI) ? DIO_CONTROL : 0U) |
                         (held & KMOD_ALT ? DIO_ALT : 0U);
    input->moved |= modifiers != input->modifiers;
    input->modifiers = modifiers;
    input->ui.shift = modifiers & DIO_SHIFT;
    input->ui.control = (modifiers & (DIO_CONTROL | DIO_ALT)) == DIO_CONTROL; /* both are AltGr */
}

static unsigned flight_bit(SDL_Scancode code) {
    for (unsigned i = 0; i < DIO_COUNT(flight); i++)
        if (flight[i] == code) return 1U << i;
    return 0;
}

DioVec3 dio_shell_take_flight(DioShell *shell) {
    int keys = dio_desk_is_flying(shell->desk) ? (int)(shell->input.held | shell->input.hit) : 0;
    shell->input.hit = 0;
    return (DioVec3){(keys >> 1 & 1) - (keys & 1), (keys >> 3 & 1) - (keys >> 2 & 1),
                     (keys >> 5 & 1) - (keys >> 4 & 1)};
}

/* Steps and undo repeat; toggles and tools do not. */
static bool repeats(int key, unsigned modifiers) {
    if (modifiers & DIO_CONTROL && (key == 'z' || key == 'y')) return true;
    return (key >= DIO_KEY_LEFT && key <= DIO_KEY_PAGE_DOWN) || (key > ' ' && key < '~' && !SDL_isalnum(key));
}

static bool works_while_typing(int key, unsigned modifiers) {
    return key == DIO_KEY_F5 || (key == 's' && modifiers & DIO_CONTROL);
}

static void press(DioShell *shell, const SDL_KeyboardEvent *event) {
    DioShellInput *input = &shell->input;
    int key = key_of(event->keysym);
    DioUiFocus focus = dio_ui_focus(shell->ui);
    if (focus == DIO_UI_TYPING && works_while_typing(key, input->modifiers)) {
        if (shell->dialog == DIO_DIALOG_PROMPT) dio_shell_answer_key(shell, DIO_KEY_ENTER);
        if (!shell->dialog) dio_shell_leave_field(shell);
        if (!shell->dialog) dio_shell_command(shell, key, input->modifiers);
    } else if (shell->dialog && !event->repeat && !input->ui.control && dio_shell_answer_key(shell, key)) {
        dio_shell_touch(shell);
    } else if (shell->dialog && (key == DIO_KEY_PAGE_UP || key == DIO_KEY_PAGE_DOWN)) {
        input->ui.wheel = key == DIO_KEY_PAGE_UP ? 4 : -4;
    } else if (focus == DIO_UI_TYPING) {
        input->is_spent = false;
        input->ui.key = dio_letter_of(event->keysym);
    } else if (focus != DIO_UI_FREE && key == DIO_KEY_ESCAPE) {
        dio_ui_let_go(shell->ui);
        if (focus == DIO_UI_SLIDING) dio_shell_command(shell, key, 0);
    } else if (dio_desk_is_flying(shell->desk)) {
        input->hit |= flight_bit(event->keysym.scancode);
    } else if (!shell->dialog && focus != DIO_UI_SLIDING &&
               (!event->repeat || repeats(key, input->modifiers))) {
        if (!key || !dio_shell_command(shell, key, input->modifiers)) input->unused_key = event->keysym.sym;
    }
}

void dio_shell_handle_key(DioShell *shell, const SDL_KeyboardEvent *event) {
    DioShellInput *input = &shell->input;
    SDL_Scancode code = event->keysym.scancode;
    bool down = event->state == SDL_PRESSED;
    set_modifiers(input, event->keysym.mod);
    input->held = down ? input->held | flight_bit(code) : input->held & ~flight_bit(code);
    input->is_spent &= down;
    if (!down || (code >= SDL_SCANCODE_LCTRL && code <= SDL_SCANCODE_RGUI)) return;
    if (event->keysym.sym == SDLK_PAUSE) {
        input->marks++;
    } else {
        if (!event->repeat) shell->alert.length = 0;
        input->is_spent = true;
        input->unused_key = 0;
        press(shell, event);
    }
    dio_shell_settle(shell);
}

/* A key's text follows it. A sign that takes Shift or AltGr on this keyboard is known only by its text. */
void dio_shell_handle_text(DioShell *shell, const char *text) {
    DioShellInput *input = &shell->input;
    bool is_sign = text[0] > ' ' && text[0] <= '~' && !text[1] && !SDL_isalpha(text[0]);
    if (!input->is_spent && dio_ui_focus(shell->ui) == DIO_UI_TYPING) input->ui.text = text;
    if (is_sign && input->unused_key && input->unused_key != text[0]) dio_shell_command(shell, text[0], 0);
    input->unused_key = 0;
    input->is_spent = false;
    dio_shell_settle(shell);
}
