#include "cli/describe/describe.h"

#include <string.h>

typedef enum Value { VALUE_NONE, VALUE_TYPED, VALUE_FILE, VALUE_FOLDER, VALUE_CHOICE } Value;

/* Help that ends ": a, b or c" lists all of an option's values. */
static const char *choices_of(const DioOptionRule *rule) {
    const char *list = strstr(rule->help, ": ");
    return list && strstr(list, " or ") ? list + 2 : NULL;
}

static void add_choices(DioText *text, const DioOptionRule *rule) {
    const char *gap = "";
    for (const char *word = choices_of(rule); word && *word; word += strspn(word, ", ")) {
        size_t length = strcspn(word, ", ");
        if (strncmp(word, "or ", 3) != 0) dio_text_print(text, "%s%.*s", gap, (int)length, word);
        word += length;
        gap = " ";
    }
}

static Value value_of(const DioOptionRule *rule) {
    static const char *const files[] = {"OUT", "FILE", "WAD"};
    if (!rule->value) return VALUE_NONE;
    for (size_t i = 0; i < DIO_COUNT(files); i++)
        if (strcmp(rule->value, files[i]) == 0) return VALUE_FILE;
    if (strcmp(rule->value, "DIR") == 0) return VALUE_FOLDER;
    return strcmp(rule->value, "NAME") == 0 && choices_of(rule) ? VALUE_CHOICE : VALUE_TYPED;
}

static bool takes(const DioCommand *command, const DioOptionRule *rule) {
    return rule->group & (command->options | DIO_OPTIONS_EVERYWHERE);
}

static bool starts_with_kind(const DioCommand *command) {
    return strncmp(command->operands, "KIND", strlen("KIND")) == 0;
}

static void add_kinds(DioText *text) {
    for (const DioKind *const *kind = dio_kinds; *kind; kind++)
        dio_text_print(text, "%s%s", kind == dio_kinds ? "" : " ", (*kind)->name);
}

/* For use between single quotes, with a backslash before each of `special`. */
static void add_quoted(DioText *text, const char *words, const char *special) {
    for (; *words; words++) {
        if (*words == '\'') {
            dio_text_print(text, "'\\''");
        } else {
            dio_text_print(text, "%s%c", strchr(special, *words) ? "\\" : "", *words);
        }
    }
}

static void add_bash_value(DioText *text, const DioOptionRule *rule) {
    Value value = value_of(rule);
    if (value == VALUE_NONE) return;
    dio_text_print(text, "    %s%s%s) ", rule->name, rule->letter ? "|" : "",
                   rule->letter ? rule->letter : "");
    if (value == VALUE_FILE || value == VALUE_FOLDER) {
        dio_text_print(text, "paths=%s ;;\n", value == VALUE_FILE ? "-f" : "-d");
    } else {
        dio_text_print(text, "words='");
        if (value == VALUE_CHOICE) add_choices(text, rule);
        dio_text_print(text, "' ;;\n");
    }
}

void dio_describe_bash(DioText *text) {
    const DioOptionRule *rule = NULL;
    dio_text_print(text, "_diorama() {\n"
                         "    local word=$2 before=$3 options= first= words= paths=\n"
                         "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
                         "    case $COMP_CWORD:${COMP_WORDS[1]} in\n"
                         "    1:*) options='--help --version' first='");
    for (const DioCommand *const *command = dio_commands; *command; command++)
        dio_text_print(text, " %s", (*command)->name);
    dio_text_print(text, "' ;;\n");
    for (const DioCommand *const *command = dio_commands; *command; command++) {
        dio_text_print(text, "    *:%s) options='", (*command)->name);
        for (size_t i = 0; (rule = dio_option_rule(i)); i++)
            if (takes(*command, rule)) dio_text_print(text, " %s", rule->name);
        dio_text_print(text, "' first='");
        if (starts_with_kind(*command)) add_kinds(text);
        dio_text_print(text, "' ;;\n");
    }
    dio_text_print(text, "    esac\n    case $before in\n");
    for (size_t i = 0; (rule = dio_option_rule(i)); i++) add_bash_value(text, rule);
    dio_text_print(text, "    *) if [[ $word == -* ]]; then words=$options\n"
                         "       elif [[ $first && $COMP_CWORD -le 2 ]]; then words=$first\n"
                         "       else paths=-f; fi ;;\n"
                         "    esac\n"
                         "    [[ $paths ]] && compopt -o filenames 2>/dev/null\n"
                         "    COMPREPLY=()\n"
                         "    while IFS= read -r words; do COMPREPLY+=(\"$words\")\n"
                         "    done < <(compgen $paths -W \"$words\" -- \"$word\")\n"
                         "}\n"
                         "complete -F _diorama diorama\n");
}

static void add_zsh_option(DioText *text, const DioOptionRule *rule, const char *name) {
    Value value = value_of(rule);
    dio_text_print(text, "        '*%s%s[", name, value != VALUE_NONE && name[1] == '-' ? "=" : "");
    add_quoted(text, rule->help, "[]\\");
    dio_text_print(text, "]");
    if (value != VALUE_NONE) dio_text_print(text, ":%s:", rule->value);
    if (value == VALUE_CHOICE) {
        dio_text_print(text, "(");
        add_choices(text, rule);
        dio_text_print(text, ")");
    }
    dio_text_print(text, "%s' \\\n",
                   value == VALUE_FILE     ? "_files"
                   : value == VALUE_FOLDER ? "_files -/"
                   : value == VALUE_TYPED  ? " "
                                           : "");
}

void dio_describe_zsh(DioText *text) {
    dio_text_print(text, "#compdef diorama\nif (( CURRENT == 2 )); then\n    local -a verbs=(\n");
    for (const DioCommand *const *command = dio_commands; *command; command++) {
        dio_text_print(text, "        '%s:", (*command)->name);
        add_quoted(text, (*command)->summary, "\\");
        dio_text_print(text, "'\n");
    }
    dio_text_print(text, "    )\n    _describe command verbs\n    return\nfi\n"
                         "shift words\n(( CURRENT-- ))\ncase $words[1] in\n");
    for (const DioCommand *const *command = dio_commands; *command; command++) {
        dio_text_print(text, "%s)\n    _arguments -S \\\n", (*command)->name);
        const DioOptionRule *rule = NULL;
        for (size_t i = 0; (rule = dio_option_rule(i)); i++) {
            if (takes(*command, rule)) add_zsh_option(text, rule, rule->name);
            if (takes(*command, rule) && rule->letter) add_zsh_option(text, rule, rule->letter);
        }
        if (starts_with_kind(*command)) {
            dio_text_print(text, "        '1:kind:(");
            add_kinds(text);
            dio_text_print(text, ")' \\\n");
        }
        dio_text_print(text, "        '*:file:_files' ;;\n");
    }
    dio_text_print(text, "esac\n");
}

static void add_fish_option(DioText *text, const DioOptionRule *rule) {
    static const char *const flags[] = {[VALUE_NONE] = "",
                                        [VALUE_TYPED] = " -x",
                                        [VALUE_FILE] = " -r",
                                        [VALUE_FOLDER] = " -x -a '(__fish_complete_directories)'",
                                        [VALUE_CHOICE] = " -x -a '"};
    bool is_long = rule->name[1] == '-';
    dio_text_print(text, "complete -c diorama -n '__fish_seen_subcommand_from");
    for (const DioCommand *const *command = dio_commands; *command; command++)
        if (takes(*command, rule)) dio_text_print(text, " %s", (*command)->name);
    dio_text_print(text, "' %s %s", is_long ? "-l" : "-s", rule->name + 1 + is_long);
    if (rule->letter) dio_text_print(text, " -s %s", rule->letter + 1);
    dio_text_print(text, "%s", flags[value_of(rule)]);
    if (value_of(rule) == VALUE_CHOICE) add_choices(text, rule);
    dio_text_print(text, "%s -d '", value_of(rule) == VALUE_CHOICE ? "'" : "");
    add_quoted(text, rule->help, "\\");
    dio_text_print(text, "'\n");
}

void dio_describe_fish(DioText *text) {
    for (const DioCommand *const *command = dio_commands; *command; command++) {
        dio_text_print(text, "complete -c diorama -f -n __fish_use_subcommand -a %s -d '", (*command)->name);
        add_quoted(text, (*command)->summary, "\\");
        dio_text_print(text, "'\n");
        if (!starts_with_kind(*command)) continue;
        dio_text_print(text, "complete -c diorama -f -n 'string match -q %s -- (commandline -opc)[-1]' -a '",
                       (*command)->name);
        add_kinds(text);
        dio_text_print(text, "'\n");
    }
    const DioOptionRule *rule = NULL;
    for (size_t i = 0; (rule = dio_option_rule(i)); i++) add_fish_option(text, rule);
}
