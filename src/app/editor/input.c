/* Events, in order. Dear ImGui sees only the state at each pass, so every press and release gets passes of
 * its own. A pass draws nothing. */
#include "app/editor/inside.h"

enum { PASSES_TO_SETTLE = 2, MOST_PASSES = 6 };
static const float GRIP = 2; /* on either side of a divider */

void dio_shell_settle(DioShell *shell) {
    for (int calm = 0, passes = 0; calm <= PASSES_TO_SETTLE && passes < MOST_PASSES; passes++) {
        dio_shell_raise_dialogs(shell);
        calm = dio_shell_pass(shell) ? 0 : calm + 1;
    }
    shell->frame_is_due = true;
}

void dio_shell_leave_field(DioShell *shell) {
    if (dio_ui_focus(shell->ui) != DIO_UI_TYPING) return;
    dio_ui_let_go(shell->ui);
    dio_shell_settle(shell);
}

static bool is_free(const DioShell *shell) {
    return !shell->dialog && !dio_ui_has_pointer(shell->ui);
}

DioDivider dio_shell_divider(const DioShell *shell) {
    const DioShellInput *input = &shell->input;
    if (input->divider || input->buttons || !is_free(shell)) return input->divider;
    for (DioDivider divider = DIO_DIVIDER_PANES; divider <= DIO_DIVIDER_PANEL; divider++) {
        DioUiBox box = shell->layout.dividers[divider];
        if (dio_ui_box_holds((DioUiBox){box.x - GRIP, box.y, box.width + 2 * GRIP, box.height}, input->ui.x,
                             input->ui.y))
            return divider;
    }
    return DIO_DIVIDER_NONE;
}

static void find_pane(DioShell *shell) {
    DioShellInput *input = &shell->input;
    input->in_pane = false;
    for (DioPane pane = 0; pane < DIO_PANE_COUNT && is_free(shell) && !dio_shell_divider(shell); pane++) {
        if (!dio_ui_box_holds(shell->layout.panes[pane], input->ui.x, input->ui.y)) continue;
        input->in_pane = true;
        input->pane = pane;
    }
}

void dio_shell_follow_pointer(DioShell *shell) {
    DioShellInput *input = &shell->input;
    DioShellLayout *layout = &shell->layout;
    if (!input->moved) return;
    input->moved = false;
    shell->frame_is_due = true;
    if (input->divider == DIO_DIVIDER_PANES) layout->plan_share = input->ui.x / layout->stage.width;
    if (input->divider == DIO_DIVIDER_PANEL) layout->panel_width = input->ui.width - input->ui.x;
    if (!input->buttons) {
        dio_shell_pass(shell);
        find_pane(shell);
    }
    if (!input->in_pane) {
        shell->pictures.panes_are_due |= shell->desk->hovered.type != 0;
        shell->desk->hovered = (DioPick){0};
        return;
    }
    DioUiBox box = layout->panes[input->pane];
    dio_desk_point(shell->desk, input->pane, (DioVec2){input->ui.x - box.x, input->ui.y - box.y},
                   input->modifiers);
    shell->pictures.panes_are_due = true;
    shell->pictures.scene_is_due |= shell->desk->drag != NULL;
}

static void move_to(DioShell *shell, int x, int y) {
    shell->input.ui.x = (float)x * shell->pointer_scale;
    shell->input.ui.y = (float)y * shell->pointer_scale;
    shell->input.moved = true;
}

void dio_shell_start_input(DioShell *shell) {
    SDL_Point at = {-1, -1};
    if (SDL_GetMouseFocus()) SDL_GetMouseState(&at.x, &at.y);
    shell->input = (DioShellInput){.time = SDL_GetTicks(), .marks = shell->input.marks};
    move_to(shell, at.x, at.y);
}

static void press(DioShell *shell, DioButton button) {
    DioShellInput *input = &shell->input;
    shell->alert.length = 0;
    if (button == DIO_BUTTON_LEFT) input->divider = dio_shell_divider(shell);
    if (input->in_pane) {
        dio_shell_leave_field(shell);
        input->buttons |= 1U << button;
        dio_desk_press(shell->desk, button);
        shell->pictures.panes_are_due = true;
        if (shell->desk->tool) dio_shell_touch(shell);
    }
    input->ui.button |= button == DIO_BUTTON_LEFT;
}

static void release(DioShell *shell, DioButton button) {
    DioShellInput *input = &shell->input;
    if (input->buttons >> button & 1) {
        input->buttons &= ~(1U << button);
        dio_desk_release(shell->desk, button);
        dio_shell_touch(shell);
    }
    if (button != DIO_BUTTON_LEFT) return;
    input->divider = DIO_DIVIDER_NONE;
    input->ui.button = false;
}

static void click(DioShell *shell, const SDL_MouseButtonEvent *event) {
    if (event->button < SDL_BUTTON_LEFT || event->button > SDL_BUTTON_RIGHT) return;
    move_to(shell, event->x, event->y);
    dio_shell_follow_pointer(shell);
    (event->state == SDL_PRESSED ? press : release)(shell, (DioButton)(event->button - SDL_BUTTON_LEFT));
    dio_shell_settle(shell);
}

static void turn_wheel(DioShell *shell, const SDL_MouseWheelEvent *event) {
    if (shell->input.in_pane && !shell->dialog) {
        dio_desk_wheel(shell->desk, (DioVec2){event->preciseX, event->preciseY});
        dio_shell_touch(shell);
    } else {
        shell->input.ui.wheel = event->preciseY;
        dio_shell_settle(shell);
    }
}

static void change_window(DioShell *shell, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_LEAVE && !shell->input.buttons && !shell->input.ui.button)
        move_to(shell, -1, -1);
    if (event->event == SDL_WINDOWEVENT_SIZE_CHANGED) dio_shell_measure(shell);
    if (event->event == SDL_WINDOWEVENT_SIZE_CHANGED) dio_shell_settle(shell);
    shell->frame_is_due = true;
}

/* By the events' own clock, so that a slow frame neither makes nor breaks a double click. */
static void advance_to(DioShellInput *input, uint32_t time) {
    if (!SDL_TICKS_PASSED(time, input->time)) return;
    input->ui.seconds += (time - input->time) / 1000.0;
    input->time = time;
}

void dio_shell_handle(DioShell *shell, const SDL_Event *event) {
    advance_to(&shell->input, event->common.timestamp);
    if (event->type != SDL_MOUSEMOTION) dio_shell_follow_pointer(shell);
    switch (event->type) {
    case SDL_MOUSEMOTION: move_to(shell, event->motion.x, event->motion.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: click(shell, &event->button); break;
    case SDL_MOUSEWHEEL: turn_wheel(shell, &event->wheel); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: dio_shell_handle_key(shell, &event->key); break;
    case SDL_TEXTINPUT: dio_shell_handle_text(shell, event->text.text); break;
    case SDL_WINDOWEVENT: change_window(shell, &event->window); break;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
        if (event->type == SDL_DROPFILE && !shell->dialog) dio_shell_open(shell, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_QUIT: dio_shell_ask_then(shell, DIO_THEN_QUIT); break;
    default: break;
    }
}
