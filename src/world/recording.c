#include "world/recording.h"

#include "base/files.h"
#include "base/names.h"
#include "base/suggest.h"
#include "world/kind.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 5 };

typedef struct Word {
    char text[64];
    DioSpan span;
} Word;

static size_t split_words(const DioSource *source, DioSpan line, Word words[MOST_WORDS]) {
    const char *text = source->text;
    size_t count = 0;
    for (uint32_t at = line.begin; at < line.end && text[at] != '#' && count < MOST_WORDS;) {
        if (text[at] == ' ' || text[at] == '\t') {
            at++;
            continue;
        }
        Word *word = &words[count++];
        *word = (Word){.span.begin = at};
        for (size_t length = 0; at < line.end && text[at] != ' ' && text[at] != '\t'; at++, length++)
            if (length + 1 < sizeof word->text) word->text[length] = dio_lower(text[at]);
        word->span.end = at;
    }
    return count;
}

static bool read_name(const Word *word, const char *name, DioInputChange *change, DioReporter *reporter) {
    change->index = change->is_axis ? dio_axis_named(name) : dio_action_named(name);
    if (change->index != DIO_NONE) return true;
    dio_error(reporter, "unknown-input", word->span, "unknown %s \"%s\"", change->is_axis ? "axis" : "action",
              name);
    dio_did_you_mean(reporter, dio_nearest_name(name, change->is_axis ? dio_axis_names : dio_action_names));
    return false;
}

static bool read_parameter(const Word *words, DioArena *names, DioWorld *world, DioInputChange *change,
                           DioReporter *reporter) {
    change->parameter = dio_arena_string(names, reporter->source->text + words[2].span.begin,
                                         words[2].span.end - words[2].span.begin);
    change->value = strcmp(words[3].text, "true") == 0;
    if (!change->parameter) {
        dio_report_out_of_memory(reporter);
    } else if (world &&
               !(world->kind->set_parameter && world->kind->set_parameter(world, change->parameter, NAN))) {
        dio_error(reporter, "unknown-input", words[2].span, "the world has no parameter \"%s\"",
                  change->parameter);
    } else if (change->value == 0 && strcmp(words[3].text, "false") != 0 &&
               !dio_parse_number(words[3].text, &change->value)) {
        dio_error(reporter, "bad-number", words[3].span, "a parameter takes a number, true or false");
    } else {
        return true;
    }
    return false;
}

static bool read_change(const Word *words, size_t count, DioArena *names, DioWorld *world,
                        DioInputChange *change, DioReporter *reporter) {
    double step = 0;
    if (!dio_parse_number(words[0].text, &step) || step < 0 || step > 1e15 || step != floor(step)) {
        dio_error(reporter, "bad-number", words[0].span,
                  "a line starts with its step, a whole number from 0");
        return false;
    }
    *change = (DioInputChange){.step = (uint64_t)step};
    if (count == 2 && (words[1].text[0] == '+' || words[1].text[0] == '-')) {
        change->value = words[1].text[0] == '+';
        return read_name(&words[1], words[1].text + 1, change, reporter);
    }
    if (count == 4 && strcmp(words[1].text, "axis") == 0) {
        change->is_axis = true;
        if (dio_parse_number(words[3].text, &change->value))
            return read_name(&words[2], words[2].text, change, reporter);
        dio_error(reporter, "bad-number", words[3].span, "an axis takes a number");
    } else if (count == 4 && strcmp(words[1].text, "set") == 0) {
        return read_parameter(words, names, world, change, reporter);
    } else {
        dio_error(reporter, "syntax", words[count > 1].span,
                  "expected STEP +ACTION, STEP -ACTION, STEP axis NAME VALUE or STEP set NAME VALUE");
    }
    return false;
}

static void read_lines(DioRecording *recording, DioWorld *world, DioReporter *reporter) {
    uint64_t latest = 0;
    for (uint32_t line = 0; line < reporter->source->line_count; line++) {
        Word words[MOST_WORDS];
        DioInputChange change;
        size_t count = split_words(reporter->source, dio_source_line(reporter->source, line), words);
        if (count == 0 || !read_change(words, count, &recording->names, world, &change, reporter)) continue;
        if (change.step < latest)
            dio_error(reporter, "bad-number", words[0].span,
                      "step %" PRIu64 " comes after step %" PRIu64 "; put the lines in order", change.step,
                      latest);
        latest = change.step;
        if (!DIO_APPEND(recording->changes, change)) {
            dio_report_out_of_memory(reporter);
            return;
        }
    }
}

bool dio_recording_read(DioRecording *recording, const char *path, DioWorld *world,
                        DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics, .file = path};
    DioArena arena = {0};
    DioFile file;
    const char *problem = dio_file_open(&file, path);
    if (problem) {
        dio_error(&reporter, "cannot-read", DIO_NO_SPAN, "cannot open the file: %s", problem);
    } else if (dio_file_load_text(&file, &arena, &reporter)) {
        read_lines(recording, world, &reporter);
    }
    dio_file_close(&file);
    dio_arena_release(&arena);
    return reporter.error_count == 0;
}

bool dio_recording_write(const DioRecording *recording, const char *path, DioDiagnostics *diagnostics) {
    DioText text = {0};
    for (size_t i = 0; i < recording->changes.count; i++) {
        const DioInputChange *change = &recording->changes.items[i];
        dio_text_print(&text, "%" PRIu64 " ", change->step);
        if (change->parameter) {
            dio_text_print(&text, "set %s %.17g\n", change->parameter, change->value);
        } else if (change->is_axis) {
            dio_text_print(&text, "axis %s %.17g\n", dio_axis_names[change->index], change->value);
        } else {
            dio_text_print(&text, "%c%s\n", change->value != 0 ? '+' : '-', dio_action_names[change->index]);
        }
    }
    if (text.failed) dio_report_out_of_memory(&(DioReporter){.list = diagnostics, .file = path});
    bool written = !text.failed && dio_file_replace(path, dio_text_string(&text), text.length, diagnostics);
    dio_text_release(&text);
    return written;
}

bool dio_recording_next(DioRecording *recording, uint64_t step, DioInputChange *change) {
    if (recording->played == recording->changes.count ||
        recording->changes.items[recording->played].step > step)
        return false;
    *change = recording->changes.items[recording->played++];
    return true;
}

void dio_recording_release(DioRecording *recording) {
    free(recording->changes.items);
    dio_arena_release(&recording->names);
    *recording = (DioRecording){0};
}
