/* The window's own commands, and the toolbar, hints and help that they and the desk's make. */
#include "app/editor/inside.h"

#include <stdio.h>

typedef struct Command {
    int key;
    unsigned modifiers;
    const char *label, *help;
    void (*run)(DioShell *shell);
} Command;

static void open_other(DioShell *shell) {
    dio_shell_ask(shell, DIO_DIALOG_OPEN);
}

static void save(DioShell *shell) {
    dio_shell_save_then(shell, DIO_THEN_STAY);
}

static void save_as(DioShell *shell) {
    shell->sequel = DIO_THEN_STAY;
    dio_shell_ask(shell, DIO_DIALOG_SAVE_AS);
}

static void play(DioShell *shell) {
    dio_shell_save_then(shell, DIO_THEN_PLAY);
}

static void leave(DioShell *shell) {
    dio_shell_save_then(shell, shell->returns_to_play ? DIO_THEN_PLAY : DIO_THEN_QUIT);
}

static bool copy_selection(DioShell *shell) {
    DioText text = {0};
    dio_desk_copy(shell->desk, &text);
    bool copied = text.length && !text.failed && SDL_SetClipboardText(text.bytes) == 0;
    dio_text_release(&text);
    return copied;
}

static void copy(DioShell *shell) {
    copy_selection(shell);
}

static void cut(DioShell *shell) {
    if (copy_selection(shell)) dio_desk_key(shell->desk, DIO_KEY_DELETE, 0);
}

static void paste(DioShell *shell) {
    char *text = SDL_GetClipboardText();
    if (text && *text) dio_desk_paste(shell->desk, text);
    SDL_free(text);
}

static void toggle_hints(DioShell *shell) {
    shell->layout.hides_hints = !shell->layout.hides_hints;
}

static void show_help(DioShell *shell) {
    dio_shell_ask(shell, DIO_DIALOG_HELP);
}

enum { OPEN, SAVE, PLAY, HELP, LEAVE };
static const Command commands[] = {
    [OPEN] = {'o', DIO_CONTROL, "Open", "Open another file.", open_other},
    [SAVE] = {'s', DIO_CONTROL, "Save", "Save the file.", save},
    [PLAY] = {DIO_KEY_F5, 0, "Play", "Save, and play. E comes back.", play},
    [HELP] = {DIO_KEY_F1, 0, "Help", "Show every key.", show_help},
    [LEAVE] = {'q', 0, "Save and leave", "Save, and leave the editor.", leave},
    {'s', DIO_CONTROL | DIO_SHIFT, "Save as", "Save under a new name.", save_as},
    {'c', DIO_CONTROL, "Copy", "Copy the selection, as text.", copy},
    {'x', DIO_CONTROL, "Cut", "Copy the selection, and delete it.", cut},
    {'v', DIO_CONTROL, "Paste", "Paste at the pointer.", paste},
    {'h', 0, "Hints", "Hide or show the line of keys.", toggle_hints},
};

DioKeyName dio_key_name(int key, unsigned modifiers) {
    static const char *const names[] = {
        [' '] = "Space",         [DIO_KEY_ENTER] = "Enter",    [DIO_KEY_BACKSPACE] = "Backspace",
        [DIO_KEY_TAB] = "Tab",   [DIO_KEY_ESCAPE] = "Esc",     [DIO_KEY_DELETE] = "Delete",
        [DIO_KEY_LEFT] = "Left", [DIO_KEY_RIGHT] = "Right",    [DIO_KEY_UP] = "Up",
        [DIO_KEY_DOWN] = "Down", [DIO_KEY_PAGE_UP] = "PageUp", [DIO_KEY_PAGE_DOWN] = "PageDown",
        [DIO_KEY_HOME] = "Home", [DIO_KEY_F1] = "F1",          [DIO_KEY_F5] = "F5"};
    DioKeyName name = {""};
    char letter[] = {(char)SDL_toupper(key), 0};
    if (key > 0)
        snprintf(name.text, sizeof name.text, "%s%s%s%s", modifiers & DIO_CONTROL ? "Ctrl+" : "",
                 modifiers & DIO_ALT ? "Alt+" : "", modifiers & DIO_SHIFT ? "Shift+" : "",
                 (size_t)key < DIO_COUNT(names) && names[key] ? names[key] : letter);
    return name;
}

bool dio_shell_command(DioShell *shell, int key, unsigned modifiers) {
    bool meant = key < DIO_KEY_F1 && dio_desk_key(shell->desk, key, modifiers);
    for (size_t i = 0; !meant && !shell->desk->drag && i < DIO_COUNT(commands); i++) {
        meant = commands[i].key == key && commands[i].modifiers == modifiers;
        if (meant) commands[i].run(shell);
    }
    if (meant) dio_shell_touch(shell);
    return meant;
}

static bool applies(const DioDesk *desk, const DioEditCommand *command) {
    return !command->applies || command->applies(desk);
}

static void list_own_tool(DioShell *shell, const Command *command, bool starts_group) {
    DioKeyName key = dio_key_name(command->key, command->modifiers);
    if (!dio_ui_tool(shell->ui, (DioUiTool){{command->label, command->help}, key.text, false, starts_group}))
        return;
    command->run(shell);
    dio_shell_touch(shell);
}

static void list_desk_tools(DioShell *shell, size_t from, size_t to) {
    DioDesk *desk = shell->desk;
    bool starts_group = true;
    for (const DioEditCommand *command; from < to && (command = dio_desk_command(desk, from)); from++) {
        if (!command->in_toolbar) continue;
        DioKeyName key = dio_key_name(command->key, command->modifiers);
        bool lit = !command->run && command->tool == desk->tool;
        DioLabel label = {command->label, command->help, !lit && !applies(desk, command)};
        if (dio_ui_tool(shell->ui, (DioUiTool){label, key.text, lit, starts_group})) {
            dio_desk_run(desk, command);
            dio_shell_touch(shell);
        }
        starts_group = false;
    }
}

static size_t count_of_kind(const DioDesk *desk) {
    size_t count = 0;
    while (desk->editor->commands && desk->editor->commands[count].label) count++;
    return count;
}

void dio_shell_list_tools(DioShell *shell) {
    list_own_tool(shell, &commands[OPEN], false);
    list_own_tool(shell, &commands[SAVE], false);
    list_desk_tools(shell, count_of_kind(shell->desk), SIZE_MAX);
    list_desk_tools(shell, 0, count_of_kind(shell->desk));
    list_own_tool(shell, &commands[PLAY], true);
    list_own_tool(shell, &commands[HELP], false);
}

static void list_gestures(DioShell *shell) {
    const DioEditor *editor = shell->desk->editor;
    bool orbits = editor->scene == DIO_SCENE_ORBIT;
    bool flies = orbits || editor->scene == DIO_SCENE_FLY;
    const struct {
        bool applies;
        const char *gesture, *help;
    } rows[] = {
        {editor->pick != NULL, "Click", "Select; with Shift, add to the selection."},
        {editor->drop != NULL, "Drag", "Move what is under the pointer."},
        {editor->pick_within != NULL, "Drag on nothing", "Select all in a band."},
        {editor->has_plan, "Middle drag, wheel", "Pan the plan."},
        {editor->has_plan, "Alt+wheel", "Zoom the plan."},
        {editor->has_plan || editor->drop, "Ctrl+wheel", "Double or halve the grid's cell."},
        {flies, "Middle drag, wheel", "Move across the scene, and in and out."},
        {flies, "Right drag", orbits ? "Circle the scene." : "Look round the scene."},
        {flies, "Right button held", "Fly with W, A, S, D, Space and C; Shift is faster."},
    };
    dio_ui_heading(shell->ui, "The mouse");
    for (size_t i = 0; i < DIO_COUNT(rows); i++)
        if (rows[i].applies) dio_ui_help_row(shell->ui, rows[i].gesture, rows[i].help);
}

static void list_desk_help(DioShell *shell, const char *heading, size_t from, size_t to) {
    if (from < to) dio_ui_heading(shell->ui, heading);
    for (const DioEditCommand *command; from < to && (command = dio_desk_command(shell->desk, from));
         from++) {
        DioKeyName key = dio_key_name(command->key, command->modifiers);
        dio_ui_help_row(shell->ui, command->key ? key.text : command->label,
                        command->help ? command->help : command->label);
    }
}

void dio_shell_list_help(DioShell *shell) {
    list_desk_help(shell, "This kind of file", 0, count_of_kind(shell->desk));
    list_gestures(shell);
    list_desk_help(shell, "Editing", count_of_kind(shell->desk), SIZE_MAX);
    dio_ui_help_row(shell->ui, "Esc", "Drop the typing, the drag, the tool or the selection.");
    dio_ui_heading(shell->ui, "Files and the window");
    for (size_t i = 0; i < DIO_COUNT(commands); i++)
        dio_ui_help_row(shell->ui, dio_key_name(commands[i].key, commands[i].modifiers).text,
                        commands[i].help);
}

static void write_hint(DioUi *ui, DioUiBox *room, DioKeyName key, const char *label) {
    float key_width = dio_ui_text_width(ui, key.text) + 5;
    float width = key_width + dio_ui_text_width(ui, label) + 14;
    if (width > room->width) return;
    dio_ui_write(ui, *room, key.text, DIO_UI_BRIGHT);
    dio_ui_write(ui, (DioUiBox){room->x + key_width, room->y, width, room->height}, label, DIO_UI_FAINT);
    room->x += width;
    room->width -= width;
}

/* Whether an earlier command that applies has its key, or its name. */
static bool is_covered(const DioDesk *desk, size_t index) {
    const DioEditCommand *command = dio_desk_command(desk, index);
    for (size_t i = 0; i < index; i++) {
        const DioEditCommand *other = dio_desk_command(desk, i);
        bool is_alike = (other->key == command->key && other->modifiers == command->modifiers) ||
                        strcmp(other->label, command->label) == 0;
        if (is_alike && applies(desk, other)) return true;
    }
    return false;
}

void dio_shell_write_hints(DioShell *shell, DioUiBox box) {
    write_hint(shell->ui, &box, dio_key_name(commands[HELP].key, 0), commands[HELP].label);
    write_hint(shell->ui, &box, dio_key_name(commands[LEAVE].key, 0),
               shell->returns_to_play ? "Save and play" : commands[LEAVE].label);
    const DioEditCommand *command = NULL;
    for (size_t i = 0; (command = dio_desk_command(shell->desk, i)); i++)
        if (command->key && applies(shell->desk, command) && !is_covered(shell->desk, i))
            write_hint(shell->ui, &box, dio_key_name(command->key, command->modifiers), command->label);
}
