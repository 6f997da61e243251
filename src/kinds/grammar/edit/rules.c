/* The panel's account of the city: what made a block, a symbol's rules, and how many there are of each. */
#include "kinds/grammar/build/define.h"
#include "kinds/grammar/edit/editing.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_LINKS = 24, MOST_RULES = 16, MOST_QUOTED = 1500, MOST_SYMBOLS = 500 };

const char *dio_grammar_file_name(const DioGrammarFile *file) {
    const char *slash = strrchr(file->path, '/');
    return slash ? slash + 1 : file->path;
}

static void print_place(DioText *text, DioWhere where) {
    dio_text_print(text, "%s:%u", dio_grammar_file_name(where.file), dio_line_of(where));
}

static void show(const DioWidgets *widgets, DioText *text, DioColor color) {
    widgets->text(widgets->ui, dio_text_string(text), color);
    dio_text_release(text);
}

/* A panel is narrow, so the spaces that line a rule up are left out. */
static void quote(const DioWidgets *widgets, const char *lead, DioWhere where) {
    DioText text = {0};
    dio_text_print(&text, "%s ", lead);
    print_place(&text, where);
    show(widgets, &text, DIO_REMARK_COLOR);
    DioSpan lines = dio_statement_at(where.file->source, where.span.begin);
    const char *at = where.file->source->text + lines.begin;
    const char *end = where.file->source->text + lines.end;
    while (at < end && text.length < MOST_QUOTED && !text.failed) {
        const char *start = at;
        size_t blanks = strspn(at, " \t\r\n");
        if (blanks) {
            at += blanks;
            if (at < end) dio_text_print(&text, "%s", memchr(start, '\n', blanks) ? "\n  " : " ");
        } else {
            dio_utf8_next(&at, end);
            dio_text_add_printable(&text, start, (size_t)(at - start));
        }
    }
    if (at < end) dio_text_print(&text, " ...");
    show(widgets, &text, DIO_RULE_COLOR);
}

static const DioNext *origin_of(const DioCity *city, uint32_t step) {
    return city->origins.items[city->steps.items[step - 1].origin];
}

/* A row for each symbol on the way back to the start; one that a line asked for many times over is one row.
 * Gives the symbol that was clicked. */
static int32_t list_chain(const DioDesk *desk, const DioWidgets *widgets, const DioCity *city,
                          uint32_t step) {
    int32_t clicked = DIO_NONE;
    DioText text = {0};
    for (int rows = 0; step && rows < MOST_LINKS; rows++) {
        const DioNext *origin = origin_of(city, step);
        size_t times = 0;
        for (; step && origin_of(city, step) == origin; step = city->steps.items[step - 1].parent) times++;
        dio_text_print(&text, "%s", city->counts[origin->index].symbol);
        if (times > 1) dio_text_print(&text, " x%zu", times);
        dio_text_print(&text, "  ");
        print_place(&text, origin->where);
        bool is_lit = dio_latest_selected(desk, DIO_PICK_SYMBOL) == (int32_t)origin->index;
        if (widgets->row(widgets->ui, dio_text_string(&text), 0, is_lit)) clicked = (int32_t)origin->index;
        dio_text_release(&text);
    }
    size_t more = 0;
    for (; step; step = city->steps.items[step - 1].parent) more++;
    if (more) {
        dio_text_print(&text, "and %zu more, back to the start", more);
        show(widgets, &text, DIO_REMARK_COLOR);
    }
    return clicked;
}

static void list_block(DioDesk *desk, const DioWidgets *widgets, const DioTown *town, size_t shape) {
    const DioCity *city = town->city;
    const DioGrown *grown = &city->shapes.items[shape];
    DioShapeUse use = city->uses.items[grown->use];
    uint32_t step = city->step_of_shape.items[shape];
    DioText text = {0};
    dio_text_print(&text, "%s: %s, shape %zu",
                   use.symbol == DIO_NONE ? "start" : dio_town_symbol(town, grown),
                   dio_town_shape(town, grown)->name, shape);
    show(widgets, &text, DIO_SELECTED_COLOR);
    quote(widgets, "Made at", use.written->where);
    if (!step) return;
    quote(widgets, "Asked for at", origin_of(city, step)->where);
    widgets->text(widgets->ui, "Back to the start; click one to light it:", DIO_REMARK_COLOR);
    int32_t clicked = list_chain(desk, widgets, city, step);
    if (clicked != DIO_NONE) dio_toggle_symbol(desk, clicked);
}

static void list_symbol(const DioWidgets *widgets, const DioSymbol *symbol, const DioSymbolCount *count) {
    DioText text = {0};
    dio_text_print(&text, "%s: %" PRIu64 " placed of %" PRIu64 " tried", symbol->name, count->placed,
                   count->attempts);
    if (count->over_limit) dio_text_print(&text, ", %" PRIu64 " at its limit", count->over_limit);
    if (count->out_of_bounds) dio_text_print(&text, ", %" PRIu64 " out of bounds", count->out_of_bounds);
    if (count->collided) dio_text_print(&text, ", %" PRIu64 " in collision", count->collided);
    show(widgets, &text, DIO_SELECTED_COLOR);
    if (symbol->has_node) quote(widgets, "Node at", symbol->where);
    DioWhere shown = {0};
    for (uint32_t i = 0, rules = 0; i < symbol->rules.count; i++) {
        DioWhere where = symbol->rules.options[i].where;
        if (i && where.file == shown.file && where.span.begin < shown.span.end) continue;
        if (rules++ == MOST_RULES) {
            widgets->text(widgets->ui, "and more rules", DIO_REMARK_COLOR);
            break;
        }
        shown = (DioWhere){where.file, dio_statement_at(where.file->source, where.span.begin)};
        quote(widgets, "Rule at", shown);
    }
}

void dio_list_selected_block(DioDesk *desk, const DioWidgets *widgets) {
    const DioTown *town = dio_desk_town(desk);
    if (!town) return;
    size_t block = (size_t)dio_latest_selected(desk, DIO_PICK_BLOCK);
    if (block < town->city->shapes.count && widgets->section(widgets->ui, "Block", true))
        list_block(desk, widgets, town, block);
}

void dio_list_symbol_counts(DioDesk *desk, const DioWidgets *widgets) {
    const DioTown *town = dio_desk_town(desk);
    if (!town || !widgets->section(widgets->ui, "Counts", true)) return;
    const DioCity *city = town->city;
    int32_t lit = dio_latest_selected(desk, DIO_PICK_SYMBOL);
    size_t listed = 0;
    size_t untried = 0;
    DioText text = {0};
    for (int32_t i = 0; (size_t)i < city->symbol_count; i++) {
        const DioSymbolCount *count = &city->counts[i];
        untried += !count->attempts;
        if (i != lit && (!count->attempts || listed++ >= MOST_SYMBOLS)) continue;
        dio_text_print(&text, "%s  %" PRIu64, count->symbol, count->placed);
        if (count->placed < count->attempts) dio_text_print(&text, " of %" PRIu64, count->attempts);
        if (widgets->row(widgets->ui, dio_text_string(&text), 0, i == lit)) dio_toggle_symbol(desk, i);
        dio_text_release(&text);
        if (i == lit) list_symbol(widgets, &town->grammar->symbols.items[i], count);
    }
    if (listed > MOST_SYMBOLS) dio_text_print(&text, "%zu more are not listed. ", listed - MOST_SYMBOLS);
    if (untried) dio_text_print(&text, "Never tried: %zu", untried);
    if (text.length) show(widgets, &text, DIO_REMARK_COLOR);
}
