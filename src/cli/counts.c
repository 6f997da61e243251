/* What `check` says of a world that grew: each symbol's fate, and the rules that led to a shape. */
#include "cli/cli.h"

#include <string.h>

enum { PAGE_WIDTH = 100, WIDEST_NAME = 32 };

static int name_width(const DioWorld *world) {
    size_t width = strlen("symbol");
    for (const DioOutcome *row = world->outcomes.items; row < world->outcomes.items + world->outcomes.count;
         row++)
        if (row->reason_count && strlen(row->name) > width && strlen(row->name) <= WIDEST_NAME)
            width = strlen(row->name);
    return (int)width;
}

static void describe_refused(DioText *text, const DioWorld *world) {
    int width = name_width(world);
    size_t rows = 0;
    for (size_t i = 0; i < world->outcomes.count; i++) {
        const DioOutcome *row = &world->outcomes.items[i];
        if (!row->reason_count) continue;
        if (rows++ == 0)
            dio_text_print(text, "  %-*s %10s %10s %10s\n", width, "symbol", "tried", "placed", "refused");
        dio_text_print(text, "  %-*s %10zu %10zu %10zu", width, row->name, row->asked, row->made,
                       row->asked - row->made);
        for (size_t j = 0; j < row->reason_count; j++)
            dio_text_print(text, "%s %zu for %s", j ? "," : " ", row->dropped[j].value, row->dropped[j].name);
        dio_text_print(text, "\n");
    }
}

/* Those with nothing to explain share lines. */
static void list_unrefused(DioText *text, const DioWorld *world, const char *title, bool tried) {
    size_t line_start = text->length;
    size_t listed = 0;
    for (size_t i = 0; i < world->outcomes.count; i++) {
        const DioOutcome *row = &world->outcomes.items[i];
        if (row->reason_count || (row->asked > 0) != tried) continue;
        dio_text_print(text, listed++ ? "," : "  %s:", title);
        if (text->length - line_start + strlen(row->name) > PAGE_WIDTH - strlen(" 1000000,")) {
            line_start = text->length + 1;
            dio_text_print(text, "\n   ");
        }
        dio_text_print(text, tried ? " %s %zu" : " %s", row->name, row->made);
    }
    if (listed) dio_text_print(text, "\n");
}

void dio_describe_symbols(DioText *text, const DioWorld *world) {
    if (!world->outcomes.count) return;
    describe_refused(text, world);
    list_unrefused(text, world, "placed every time", true);
    list_unrefused(text, world, "never tried", false);
}

/* A chain may be a million deep, so steps that repeat are counted. */
typedef struct Trail {
    DioText *text;
    DioJson *json;
    const char *symbol, *file;
    uint32_t line;
    size_t times;
} Trail;

static void end_run(const Trail *trail) {
    if (!trail->times) return;
    if (trail->json) {
        dio_json_open_object(trail->json, NULL);
        dio_json_string(trail->json, "symbol", trail->symbol);
        dio_json_string(trail->json, "file", trail->file);
        dio_json_number(trail->json, "line", trail->line);
        dio_json_number(trail->json, "times", (double)trail->times);
        dio_json_close_object(trail->json);
        return;
    }
    dio_text_print(trail->text, "  ");
    dio_text_add_printable(trail->text, trail->file, strlen(trail->file));
    dio_text_print(trail->text, trail->times > 1 ? ":%u: %s, %zu times\n" : ":%u: %s\n", trail->line,
                   trail->symbol, trail->times);
}

static bool add_step(const char *symbol, const char *file, uint32_t line, void *user) {
    Trail *trail = user;
    if (trail->times && line == trail->line && strcmp(symbol, trail->symbol) == 0 &&
        strcmp(file, trail->file) == 0) {
        trail->times++;
    } else {
        end_run(trail);
        *trail = (Trail){trail->text, trail->json, symbol, file, line, 1};
    }
    return true;
}

void dio_describe_trail(DioText *text, DioJson *json, const DioWorld *world, size_t shape) {
    Trail trail = {text, json};
    if (json) dio_json_open_array(json, "why");
    if (!json) dio_text_print(text, "shape %zu comes from these, the start last:\n", shape);
    world->kind->explain(world, shape, add_step, &trail);
    end_run(&trail);
    if (json) dio_json_close_array(json);
}
