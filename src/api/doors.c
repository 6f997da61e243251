#include "api/doors.h"

#include "script/script.h"

#include <string.h>

bool dio_next_doorway(const DioWorld *world, size_t *cursor, DioDoorway *door) {
    const DioStory *story = world->story;
    while (*cursor < story->waypoints.count) {
        const DioWaypoint *waypoint = &story->waypoints.items[(*cursor)++];
        *door =
            (DioDoorway){waypoint->leads_to, waypoint->file ? waypoint->file : story->path, waypoint->span};
        if (door->leads_to) return true;
    }
    const DioScriptDoor *declared =
        story->script ? dio_script_door(story->script, (*cursor)++ - story->waypoints.count) : NULL;
    if (declared) *door = (DioDoorway){declared->leads_to, declared->file, DIO_NO_SPAN, declared->line};
    return declared != NULL;
}

/* An imported level's spans are not of its file, so the destination is looked for, and may not be found. */
static DioSpan place_in(const DioSource *source, const DioDoorway *door) {
    DioSpan hint = door->span;
    if (door->line && door->line <= source->line_count) hint = dio_source_line(source, door->line - 1);
    bool is_hinted = hint.begin <= hint.end && hint.end <= source->size;
    const char *found = is_hinted ? strstr(source->text + hint.begin, door->leads_to) : NULL;
    bool is_there = found && found < source->text + hint.end;
    if (!is_there && door->line) return hint;
    if (!is_there) found = strstr(source->text, door->leads_to);
    if (!found) return hint;
    uint32_t begin = (uint32_t)(found - source->text);
    return (DioSpan){begin, begin + (uint32_t)strlen(door->leads_to)};
}

void dio_doorway_error(DioReporter *reporter, const DioDoorway *door, const char *code, const char *format,
                       ...) {
    DioArena arena = {0};
    DioFile file;
    DioReporter there = dio_reporter_fork(reporter, door->file);
    if (!dio_file_open(&file, door->file))
        there.source = dio_file_load_text(&file, &arena, &(DioReporter){0});
    dio_file_close(&file);
    DioText message = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_vprint(&message, format, arguments);
    va_end(arguments);
    dio_error(&there, code, there.source ? place_in(there.source, door) : DIO_NO_SPAN, "%s",
              message.failed ? "out of memory" : dio_text_string(&message));
    dio_reporter_join(reporter, &there);
    dio_text_release(&message);
    dio_arena_release(&arena);
}

/* Without "." and "FOLDER/..", so that a path does not grow at each door. */
static const char *tidied(DioArena *arena, const char *path) {
    char *tidy = DIO_NEW(arena, char, strlen(path) + 2);
    if (!tidy) return NULL;
    size_t length = 0;
    size_t folders = 0; /* that a ".." can take back */
    if (*path == '/') tidy[length++] = '/';
    for (const char *part = path; *(part += strspn(part, "/")); part += strcspn(part, "/")) {
        size_t size = strcspn(part, "/");
        bool goes_up = size == 2 && strncmp(part, "..", 2) == 0;
        if (goes_up && folders) {
            for (length--, folders--; length && tidy[length - 1] != '/';) length--;
        } else if (size != 1 || *part != '.') {
            memcpy(tidy + length, part, size);
            length += size;
            tidy[length++] = '/';
            folders += !goes_up;
        }
    }
    tidy[length - (length > 0)] = '\0';
    return dio_is_same_file(tidy, path) ? tidy : path; /* a link leads somewhere else */
}

static void suggest_file(DioFinder *finder, const char *folder, const char *file, DioReporter *reporter) {
    const char *name = file;
    for (const char *at = file; *at; at++)
        if (*at == '/' || *at == '\\') name = at + 1;
    const char *folders = dio_arena_string(&finder->arena, file, (size_t)(name - file));
    if (!folders) return;
    finder->roots.count = 0;
    dio_finder_add_root(finder, folder, folders);
    const char *nearest = dio_finder_suggest(finder, name, "");
    if (nearest) dio_did_you_mean(reporter, dio_arena_print(&finder->arena, "%s%s", folders, nearest));
}

/* NULL on failure, which is reported unless memory has run out. */
static const char *find_file(DioFinder *finder, const char *from, const char *file, const DioDoorway *door,
                             DioReporter *reporter) {
    if (!*file) return from;
    if (*file == '/' || *file == '\\' || strchr(file, ':')) {
        dio_doorway_error(reporter, door, "bad-door", "a door cannot lead to an absolute path or a URL");
        dio_set_fix(reporter, "name the file from this world's folder, as in \"../keep/keep.toml#gate\"");
        return NULL;
    }
    const char *folder = dio_path_folder(&finder->arena, from);
    const char *path = folder ? dio_finder_follow(finder, folder, file) : NULL;
    if (path) return tidied(&finder->arena, path);
    if (finder->arena.failed) return NULL;
    dio_doorway_error(reporter, door, "missing-world", "this door leads to \"%s\", and there is no such file",
                      file);
    suggest_file(finder, folder, file, reporter);
    return NULL;
}

/* Ends the text at a mark, and gives what followed it, or NULL if nothing did. */
static const char *cut_at(char *text, char mark) {
    char *at = strchr(text, mark);
    if (at) *at++ = '\0';
    return at && *at ? at : NULL;
}

bool dio_follow_doorway(DioFinder *finder, const DioAddress *first, const char *from, const DioDoorway *door,
                        DioAddress *to, DioReporter *reporter) {
    char *file = dio_arena_string(&finder->arena, door->leads_to, strlen(door->leads_to));
    const char *spot = file ? cut_at(file, '#') : NULL;
    const char *level = file ? cut_at(file, '?') : NULL;
    *to = (DioAddress){file ? find_file(finder, from, file, door, reporter) : NULL, first->options};
    if (finder->arena.failed) dio_report_out_of_memory(reporter);
    if (!to->path || finder->arena.failed) return false;
    DioLoadOptions *options = &to->options;
    if (!dio_is_same_file(to->path, first->path)) {
        options->level = options->game = options->base = NULL;
        options->defines = NULL;
        options->sun = NULL;
    }
    if (level) options->level = level;
    options->spot = spot;
    return true;
}
