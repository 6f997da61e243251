/* The command line's options: one table reads them, checks them and prints their help. */
#include "cli/options.h"

#include "base/limits.h"
#include "base/suggest.h"
#include "cli/cli.h"
#include "render/trace/trace.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define RULE(name, letter, value, member, group, ...)                                                        \
    { name, letter, value, offsetof(DioCall, member), DIO_OPTIONS_##group, __VA_ARGS__ }
#define NUMBER(low, high) 1, 1, low, high, false
#define WHOLE(low, high) 1, 1, low, high, true

// clang-format off
static const DioOptionRule rules[] = {
    RULE("--output", "-o", "OUT", output, OUTPUT, "where to write the result"),
    RULE("--json", NULL, NULL, json, JSON, "print JSON"),
    RULE("--why", NULL, "N", why, CHECK, "the rules that led to a grammar's shape N, counted from 0", WHOLE(0, INT32_MAX)),
    RULE("--frames", NULL, "N", frames, BENCH, "frames in one full turn (240)", WHOLE(1, 1e7)),
    RULE("--size", NULL, "WxH", size, LENS, "size in pixels (1280x720; a 2D world picks its own)", 2, 2, 1, DIO_MAX_IMAGE_SIDE, true),
    RULE("--fov", NULL, "DEGREES", fov, LENS, "horizontal field of view (90)", NUMBER(1, 179)),
    RULE("--pixel-aspect", NULL, "R", pixel_aspect, LENS, "vertical stretch (1; 1.2 for Doom maps)", NUMBER(0.1, 10)),
    RULE("--sun", NULL, "AZIMUTH,ELEVATION", sun, LENS, "a grammar's sun, in degrees clockwise from -Z and up (220,40)", 2, 2, -360, 360),
    RULE("--camera", NULL, "X,Y,Z,YAW,PITCH", camera, SHOT, "the eye, in the file's units and degrees; in 2D, X,Y[,HEIGHT]", 2, 5, -1e9, 1e9),
    RULE("--sector", NULL, "NAME", sector, SHOT, "the camera's sector, where rooms overlap"),
    RULE("--time", NULL, "SECONDS", time, SHOT, "let the world run this long first", NUMBER(0, 86400)),
    RULE("--map", NULL, NULL, map, SHOT, "from above: all of it, or round --camera"),
    RULE("--path-trace", NULL, NULL, path_trace, TRACE, "soft shadows and bounced light, for a 3D world; slow"),
    RULE("--samples", NULL, "N", samples, TRACE, "paths for each pixel (16); more is cleaner", WHOLE(1, DIO_MOST_SAMPLES)),
    RULE("--seconds", NULL, "S", seconds, MOVIE, "how long a GIF runs (3; 6 with --grow)", NUMBER(0.01, 3600)),
    RULE("--fps", NULL, "N", fps, MOVIE, "frames in each second of a GIF (50, or 25 if it is large)", NUMBER(1, 50)),
    RULE("--grow", NULL, NULL, grow, MOVIE, "show a grammar's city growing, in the order made"),
    RULE("--record", NULL, "FILE", record, PLAY, "write the input to a file"),
    RULE("--input", NULL, "FILE", input, INPUT, "replay input from a file"),
    RULE("--spot", NULL, "NAME", spot, INPUT, "start at this spot or door"),
    RULE("--saves", NULL, "DIR", saves, PLAY, "the folder for progress (yours; none with --headless)"),
    RULE("--headless", NULL, NULL, headless, PLAY, "step as fast as possible, with no window"),
    RULE("--steps", NULL, "N", steps, PLAY, "stop after this many steps", WHOLE(0, 1e15)),
    RULE("--dump", NULL, NULL, dump, PLAY, "print the final state as JSON"),
    RULE("--level", NULL, "NAME", level, EVERYWHERE, "which map of a WAD, a GRP or an LDtk project; an animator's state"),
    RULE("--base", NULL, "WAD", base, EVERYWHERE, "the WAD that a PWAD extends"),
    RULE("--assets", NULL, "DIR", assets, EVERYWHERE, "look here first for images, or for Build's art"),
    RULE("--threads", NULL, "N", threads, EVERYWHERE, "how many threads; 0 is one for each core", WHOLE(0, DIO_MAX_THREADS)),
    RULE("--seed", NULL, "N", seed, EVERYWHERE, "seed for a world that uses chance", WHOLE(0, 0x1p64)),
    RULE("--game", NULL, "NAME", game, EVERYWHERE, "a 2D level's rule set: platformer, slopes, physics, rpg or none"),
    RULE("--define", NULL, "NAME=VALUE", define, EVERYWHERE, "set a grammar's constant; may be given again"),
    RULE("-d", NULL, "N", city_size, EVERYWHERE, "short for --define size=N", NUMBER(-1e15, 1e15)),
    RULE("--no-script", NULL, NULL, no_script, EVERYWHERE, "do not run the Lua script beside the file"),
    RULE("--max-instances", NULL, "N", max_instances, EVERYWHERE, "the most instances that a world may ask for (20 million)", WHOLE(1, INT32_MAX)),
    RULE("--help", "-h", NULL, help, EVERYWHERE, "show this"),
    RULE("--version", NULL, NULL, version, EVERYWHERE, "show the version"),
};
// clang-format on

const DioOptionRule *dio_option_rule(size_t index) {
    return index < DIO_COUNT(rules) ? &rules[index] : NULL;
}

int dio_wrong_call(const DioCall *call, const char *nearest, const char *format, ...) {
    DioText message = {0};
    va_list arguments;
    va_start(arguments, format);
    dio_text_vprint(&message, format, arguments);
    va_end(arguments);
    DioReporter reporter = {.list = call->diagnostics};
    dio_error(&reporter, "wrong-call", DIO_NO_SPAN, "%s", dio_text_string(&message));
    dio_did_you_mean(&reporter, nearest);
    dio_set_fix(&reporter, "see \"diorama %s%s--help\"", call->command ? call->command->name : "",
                call->command ? " " : "");
    dio_text_release(&message);
    return DIO_EXIT_WRONG_CALL;
}

static bool read_numbers(const DioOptionRule *rule, DioOption *option) {
    const char *separators = rule->offset == offsetof(DioCall, size) ? "xX" : ",";
    for (const char *cursor = option->text; option->count < rule->most; cursor++) {
        double *number = &option->numbers[option->count++];
        if (!dio_scan_number(&cursor, number) || *number < rule->min || *number > rule->max ||
            (rule->whole && *number != floor(*number)))
            return false;
        if (*cursor == '\0') return option->count >= rule->fewest;
        if (!strchr(separators, *cursor)) return false;
    }
    return false;
}

static const DioOptionRule *find_rule(const DioCall *call, const char *name) {
    DioSuggestion suggestion = {.wanted = name};
    for (const DioOptionRule *rule = rules; rule < rules + DIO_COUNT(rules); rule++) {
        bool allowed = rule->group & (call->command->options | DIO_OPTIONS_EVERYWHERE);
        if (allowed && (strcmp(name, rule->name) == 0 || (rule->letter && strcmp(name, rule->letter) == 0)))
            return rule;
        if (allowed) dio_suggestion_offer(&suggestion, rule->name);
    }
    dio_wrong_call(call, suggestion.best, "\"%s\" has no option %s", call->command->name, name);
    return NULL;
}

static bool add_define(DioCall *call, const DioOptionRule *rule, const char *value) {
    if (rule->offset == offsetof(DioCall, city_size)) value = dio_arena_print(&call->arena, "size=%s", value);
    if (!value || !call->defines) {
        dio_report_out_of_memory(&(DioReporter){.list = call->diagnostics});
    } else if (!strchr(value, '=') || *value == '=') {
        dio_wrong_call(call, NULL, "%s takes %s, not \"%s\"", rule->name, rule->value, value);
    } else {
        call->defines[call->define_count++] = value;
        return true;
    }
    return false;
}

static bool set_option(DioCall *call, const DioOptionRule *rule, const char *value) {
    DioOption *option = (DioOption *)(void *)((char *)call + rule->offset);
    if (option == &call->base && option->text) {
        dio_wrong_call(call, NULL, "a PWAD has only one --base");
        return false;
    }
    *option = (DioOption){.text = rule->value ? value : rule->name};
    if (!rule->value && value) {
        dio_wrong_call(call, NULL, "%s takes no value", rule->name);
    } else if (rule->value && !value) {
        dio_wrong_call(call, NULL, "%s needs a value, %s", rule->name, rule->value);
    } else if (rule->most && !read_numbers(rule, option)) {
        dio_wrong_call(call, NULL, "%s takes %s, within the limits %.10g to %.10g, not \"%s\"", rule->name,
                       rule->value, rule->min, rule->max, value);
    } else {
        return (option != &call->define && option != &call->city_size) || add_define(call, rule, value);
    }
    return false;
}

bool dio_parse_options(DioCall *call, char **words, size_t count) {
    call->operands = words;
    call->defines = DIO_NEW(&call->arena, const char *, count + 1);
    bool options_ended = false;
    for (size_t i = 0; i < count; i++) {
        char *word = words[i];
        if (options_ended || word[0] != '-' ||
            strchr(".0123456789", word[1])) { /* a lone dash, or a number */
            call->operands[call->operand_count++] = word;
            continue;
        }
        options_ended = strcmp(word, "--") == 0;
        if (options_ended) continue;
        char *value = strchr(word, '=');
        if (value) *value++ = '\0';
        const DioOptionRule *rule = find_rule(call, word);
        if (rule && rule->value && !value && i + 1 < count) value = words[++i];
        if (!rule || !set_option(call, rule, value)) return false;
    }
    return true;
}

void dio_print_options(unsigned groups) {
    for (const DioOptionRule *rule = rules; rule < rules + DIO_COUNT(rules); rule++) {
        if (!(rule->group & (groups | DIO_OPTIONS_EVERYWHERE))) continue;
        int width = printf("  %s%s%s %s", rule->letter ? rule->letter : "", rule->letter ? ", " : "",
                           rule->name, rule->value ? rule->value : "");
        printf("%*s%s\n", 29 - width, "", rule->help);
    }
}
