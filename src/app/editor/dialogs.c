/* Questions. Each answer has a button and a key. */
#include "app/editor/inside.h"

#include <stdlib.h>

typedef struct Choice {
    const char *label;
    int key;
    void (*run)(DioShell *shell); /* may be NULL */
} Choice;

typedef struct Question {
    const char *name, *title, *text;
    bool has_field;
    Choice choices[3];
} Question;

static void accept_prompt(DioShell *shell) {
    if (shell->desk->prompt.question)
        dio_desk_answer(shell->desk, shell->answer.failed ? NULL : dio_text_string(&shell->answer));
}

static void discard_prompt(DioShell *shell) {
    if (shell->desk->prompt.question) dio_desk_answer(shell->desk, NULL);
}

/* From the folder of the file that is open. NULL if nothing was typed. */
static const char *typed_path(const DioShell *shell, DioArena *arena) {
    const char *typed = dio_text_string(&shell->answer);
    const char *home = getenv("HOME");
    if (!*typed || shell->answer.failed) return NULL;
    if (*typed == '/') return typed;
    if (home && strncmp(typed, "~/", 2) == 0) return dio_path_join(arena, home, typed + 2);
    const char *folder = dio_path_folder(arena, shell->desk->path);
    return folder ? dio_path_join(arena, folder, typed) : NULL;
}

static void open_typed(DioShell *shell) {
    DioArena arena = {0};
    const char *path = typed_path(shell, &arena);
    if (path) dio_shell_open(shell, path);
    dio_arena_release(&arena);
}

static void save_typed(DioShell *shell) {
    DioArena arena = {0};
    const char *path = typed_path(shell, &arena);
    if (path) {
        dio_text_release(&shell->save_path);
        dio_text_print(&shell->save_path, "%s", path);
        dio_shell_save(shell, false);
    }
    dio_arena_release(&arena);
}

static void save_first(DioShell *shell) {
    dio_shell_save_then(shell, shell->sequel);
}

static void overwrite(DioShell *shell) {
    dio_shell_save(shell, true);
}

static void ask_for_name(DioShell *shell) {
    dio_shell_ask(shell, DIO_DIALOG_SAVE_AS);
}

static void take_file(DioShell *shell) {
    dio_desk_take_file(shell->desk);
}

static void keep_edits(DioShell *shell) {
    dio_desk_keep_edits(shell->desk);
}

static void recover(DioShell *shell) {
    dio_desk_recover(shell->desk, true);
}

static void forget(DioShell *shell) {
    dio_desk_recover(shell->desk, false);
}

// clang-format off
static const Question questions[] = {
    [DIO_DIALOG_NONE] = {NULL},
    [DIO_DIALOG_PROMPT] = {"prompt", NULL, NULL, true,
        {{"OK", DIO_KEY_ENTER, accept_prompt}, {"Cancel", DIO_KEY_ESCAPE, discard_prompt}}},
    [DIO_DIALOG_OPEN] = {"open", "Open a file", "Type its path, in full or from this file's folder. A new name starts a new file.", true,
        {{"Open", DIO_KEY_ENTER, open_typed}, {"Cancel", DIO_KEY_ESCAPE}}},
    [DIO_DIALOG_SAVE_AS] = {"save as", "Save under a new name", "Type its path, in full or from this file's folder.", true,
        {{"Save", DIO_KEY_ENTER, save_typed}, {"Cancel", DIO_KEY_ESCAPE}}},
    [DIO_DIALOG_UNSAVED] = {"unsaved", "Save your edits?", "This file has edits that are not saved.", false,
        {{"Save", 's', save_first}, {"Discard", 'd', dio_shell_go_on}, {"Cancel", DIO_KEY_ESCAPE}}},
    [DIO_DIALOG_CONFLICT] = {"conflict", "Overwrite the file?", "It holds something that was not written here, which saving would lose.", false,
        {{"Overwrite", 'o', overwrite}, {"New name", 'n', ask_for_name}, {"Cancel", DIO_KEY_ESCAPE}}},
    [DIO_DIALOG_CHANGED] = {"changed", "Another program changed the file", "You have edits of your own. Taking the file's text can be undone.", false,
        {{"Take the file's", 't', take_file}, {"Keep mine", DIO_KEY_ESCAPE, keep_edits}}},
    [DIO_DIALOG_RECOVER] = {"recover", "Recover unsaved edits?", "The editor ended before the last edits to this file were saved.", false,
        {{"Recover", 'r', recover}, {"Discard", 'd', forget}}},
    [DIO_DIALOG_HELP] = {"help", .choices = {{"Close", DIO_KEY_ESCAPE}}},
};
// clang-format on

const char *dio_dialog_name(DioDialog dialog) {
    return questions[dialog].name;
}

void dio_shell_ask(DioShell *shell, DioDialog dialog) {
    const DioDesk *desk = shell->desk;
    const char *slash = strrchr(desk->path, '/');
    dio_ui_let_go(shell->ui);
    shell->dialog = dialog;
    shell->input.in_pane &= shell->input.buttons != 0;
    shell->frame_is_due = true;
    dio_text_release(&shell->answer);
    if (dialog == DIO_DIALOG_PROMPT)
        dio_text_print(&shell->answer, "%s", dio_text_string(&desk->prompt.answer));
    if (dialog == DIO_DIALOG_SAVE_AS) dio_text_print(&shell->answer, "%s", slash ? slash + 1 : desk->path);
}

void dio_shell_raise_dialogs(DioShell *shell) {
    const DioDesk *desk = shell->desk;
    if (shell->dialog) return;
    /* What is being typed is not meant as an answer. */
    bool is_idle = dio_ui_focus(shell->ui) == DIO_UI_FREE && !shell->input.buttons;
    DioDialog due = dio_desk_can_recover(desk)               ? DIO_DIALOG_RECOVER
                    : desk->prompt.question                  ? DIO_DIALOG_PROMPT
                    : is_idle && dio_desk_file_changed(desk) ? DIO_DIALOG_CHANGED
                                                             : DIO_DIALOG_NONE;
    if (due) dio_shell_ask(shell, due);
}

static void choose(DioShell *shell, const Choice *choice) {
    shell->dialog = DIO_DIALOG_NONE;
    shell->input.moved = true;
    dio_ui_let_go(shell->ui);
    if (choice->run) choice->run(shell);
    dio_shell_touch(shell);
}

bool dio_shell_answer_key(DioShell *shell, int key) {
    const Question *question = &questions[shell->dialog];
    /* Enter takes the first answer where that loses nothing. */
    bool is_safe = shell->dialog != DIO_DIALOG_CONFLICT;
    if ((key == DIO_KEY_ENTER && is_safe) || (key == DIO_KEY_F1 && shell->dialog == DIO_DIALOG_HELP))
        key = question->choices[0].key;
    for (size_t i = 0; key && i < DIO_COUNT(question->choices); i++) {
        if (question->choices[i].key != key) continue;
        choose(shell, &question->choices[i]);
        return true;
    }
    return false;
}

void dio_shell_list_dialog(DioShell *shell) {
    const Question *question = &questions[shell->dialog];
    DioWidgets widgets = dio_ui_widgets(shell->ui);
    const char *title = shell->dialog == DIO_DIALOG_PROMPT ? shell->desk->prompt.question : question->title;
    bool is_elsewhere = shell->dialog == DIO_DIALOG_CONFLICT && shell->save_path.length;
    dio_ui_begin_dialog(shell->ui, question->name, shell->dialog == DIO_DIALOG_HELP ? 680 : 480);
    if (title) dio_ui_heading(shell->ui, title);
    if (question->text) {
        widgets.text(shell->ui, is_elsewhere ? shell->save_path.bytes : shell->desk->path, DIO_UI_FAINT);
        widgets.text(shell->ui, question->text, 0);
    }
    if (shell->dialog == DIO_DIALOG_RECOVER && dio_desk_recovery_is_stale(shell->desk))
        widgets.text(shell->ui, "The file has changed since, and the edits do not have those changes.", 0);
    if (question->has_field) dio_ui_answer(shell->ui, &shell->answer);
    if (shell->dialog == DIO_DIALOG_HELP) dio_shell_list_help(shell);
    dio_ui_space(shell->ui);
    const Choice *chosen = NULL;
    for (size_t i = 0; i < DIO_COUNT(question->choices) && question->choices[i].label; i++) {
        const Choice *choice = &question->choices[i];
        char label[64];
        SDL_snprintf(label, sizeof label, "%s (%s)", choice->label, dio_key_name(choice->key, 0).text);
        if (dio_ui_tool(shell->ui, (DioUiTool){{label},
                                               .lit = i == 0 && shell->dialog != DIO_DIALOG_CONFLICT,
                                               .starts_group = true}))
            chosen = choice;
    }
    dio_ui_end_dialog(shell->ui);
    if (chosen) choose(shell, chosen);
}
