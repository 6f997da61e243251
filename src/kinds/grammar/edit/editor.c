/* Grammars at the desk: a city to circle, sliders for its constants, and the rule behind each block. */
#include "kinds/grammar/edit/editing.h"
#include "kinds/grammar/kind.h"

#include <stdlib.h>

static const char BLANK[] =
    "# Towers on a grid. Things grow along their own +X; `|` draws one option, and `and` grows both.\n"
    "\n"
    "seed 1\n"
    "const size   = 7          # plots along each side\n"
    "const floors = 9          # the most that a tower may have\n"
    "const parks  = 0.25       # the share of plots with a tree\n"
    "const street = 4.0        # metres between plots\n"
    "const roof   = 0xB5533C\n"
    "const cell   = 8 + street\n"
    "\n"
    "start Rows(size)\n"
    "\n"
    "Rows(n) := Row(size) and Rows(n - 1) at(0, 0, cell) if n > 0\n"
    "Row(n)  := Plot and Row(n - 1) at(cell, 0, 0) if n > 0\n"
    "\n"
    "node Plot = box at(0, -0.4, 0) scale(cell, 0.2, cell) color(0x77736F)\n"
    "Plot := Tower color(pick(0xF2E2C0, 0xE8B583, 0xD98E78, 0xB5CCD0)) weight 1 - parks\n"
    "      | Park weight parks\n"
    "\n"
    "node Tower = box at(0, -0.2, 0) scale(8, 0.2, 8) color(0xCFCAC0)\n"
    "Tower := Storey(randint(1, max(floors, 1)))\n"
    "\n"
    "node Storey(n) = box scale(6, 3, 6)\n"
    "    and box at(0, 1, 0) scale(6.1, 1.2, 4.4) color(0x3C5568)\n"
    "    and box at(0, 1, 0) scale(4.4, 1.2, 6.1) color(0x3C5568)\n"
    "Storey(n) := Storey(n - 1) at(0, 3, 0) if n > 1\n"
    "           | Roof at(0, 3, 0) otherwise\n"
    "node Roof = pyramid scale(6.8, 2.5, 6.8) color(roof)\n"
    "\n"
    "node Park = box at(0, -0.2, 0) scale(8, 0.2, 8) color(0x86AC52)\n"
    "    and cylinder scale(0.6, 2.5, 0.6) color(0x6E5038)\n"
    "    and sphere at(0, 2, 0) scale(rand(4, 6)) color(0x4F8442)\n";

static const DioSyntax *syntax(const char *path, const DioFile *file) {
    (void)path, (void)file;
    return &dio_grammar_syntax;
}

static void blank(const DioDesk *desk, DioText *text) {
    (void)desk;
    dio_text_add(text, BLANK, sizeof BLANK - 1);
}

static void release(DioDesk *desk) {
    DioGrammarEditing *editing = desk->state;
    dio_names_release(&editing->slider_of_name);
    free(editing->sliders.items);
    dio_arena_release(&editing->arena);
}

static bool refresh(DioDesk *desk) {
    DioGrammarEditing *editing = desk->state;
    if (editing->blocks_differ) {
        int32_t symbol = dio_latest_selected(desk, DIO_PICK_SYMBOL);
        dio_desk_select_none(desk);
        if (symbol != DIO_NONE) dio_desk_select(desk, (DioPick){DIO_PICK_SYMBOL, {symbol}});
        editing->blocks_differ = false;
    }
    dio_light_symbol(desk);
    return true;
}

/* Rules are not in the tree, so the root stands for all that exists. */
static const DioNode *node_of(const DioDesk *desk, DioPick pick) {
    const DioTown *town = dio_desk_town(desk);
    if (!town) return NULL;
    size_t count = pick.type == DIO_PICK_BLOCK ? town->city->shapes.count : town->city->symbol_count;
    return (size_t)pick.index[0] < count ? dio_document_root(desk->document) : NULL;
}

static bool is_within(DioWhere where, DioSpan lines) {
    return where.file && !where.file->includer && where.span.begin >= lines.begin &&
           where.span.begin < lines.end;
}

static DioPick symbol_at(const DioDesk *desk, uint32_t offset) {
    const DioTown *town = dio_desk_town(desk);
    const DioSource *source = town ? town->grammar->main->source : NULL;
    if (!source) return (DioPick){0};
    /* The city may be of an older text, whose lines are the same if only values have changed. */
    uint32_t line = dio_source_line_at(dio_document_source(desk->document), offset);
    if (line >= source->line_count) return (DioPick){0};
    DioSpan lines = dio_statement_at(source, source->line_starts[line]);
    for (int32_t i = 0; (size_t)i < town->grammar->symbols.count; i++) {
        const DioSymbol *symbol = &town->grammar->symbols.items[i];
        bool found = is_within(symbol->where, lines);
        for (uint32_t j = 0; j < symbol->rules.count; j++)
            found |= is_within(symbol->rules.options[j].where, lines);
        if (found) return (DioPick){DIO_PICK_SYMBOL, {i}};
    }
    return (DioPick){0};
}

static bool has_block(const DioDesk *desk) {
    return dio_latest_selected(desk, DIO_PICK_BLOCK) != DIO_NONE;
}

static void light_its_symbol(DioDesk *desk) {
    const DioTown *town = dio_desk_town(desk);
    size_t block = (size_t)dio_latest_selected(desk, DIO_PICK_BLOCK);
    if (town && block < town->city->shapes.count)
        dio_toggle_symbol(desk, town->city->uses.items[town->city->shapes.items[block].use].symbol);
}

static bool was_cut_short(const DioDesk *desk) {
    return ((const DioGrammarEditing *)desk->state)->was_cut_short;
}

static void panel(DioDesk *desk, const DioWidgets *widgets) {
    dio_light_symbol(desk);
    dio_list_constants(desk, widgets);
    dio_list_selected_block(desk, widgets);
    dio_list_symbol_counts(desk, widgets);
}

static void describe(const DioDesk *desk, DioText *status) {
    const DioTown *town = dio_desk_town(desk);
    if (was_cut_short(desk)) dio_text_print(status, "Too slow to grow in time. ");
    if (!town) return;
    size_t count = town->city->shapes.count;
    dio_text_print(status, "%zu shape%s%s. ", count, count == 1 ? "" : "s",
                   desk->world_is_stale ? ", from before" : "");
    size_t lit = (size_t)dio_latest_selected(desk, DIO_PICK_SYMBOL);
    if (lit < town->city->symbol_count) dio_text_print(status, "%s is lit. ", town->city->counts[lit].symbol);
    if (desk->hovered.type == DIO_PICK_BLOCK && (size_t)desk->hovered.index[0] < count) {
        const DioGrown *grown = &town->city->shapes.items[desk->hovered.index[0]];
        dio_text_print(status, "%s %s: click for its rule", dio_town_symbol(town, grown),
                       dio_town_shape(town, grown)->name);
    } else {
        dio_text_print(status, "Click a block for the rule that made it");
    }
}

static const DioEditCommand commands[] = {
    {'n', 0, "New seed", "Write a new seed into the file.", NULL, dio_sow_new_seed, .in_toolbar = true},
    {'l', 0, "Light", "Light up every block of the selected block's symbol.", has_block, light_its_symbol,
     .in_toolbar = true},
    {'m', 0, "More time", "Let a slow grammar grow four times as long.", was_cut_short, dio_regrow_for_longer,
     .in_toolbar = true},
    {0},
};

const DioEditor dio_grammar_editor = {
    .scene = DIO_SCENE_ORBIT,
    .cell = 1,
    .commands = commands,
    .state_size = sizeof(DioGrammarEditing),
    .release = release,
    .syntax = syntax,
    .blank = blank,
    .load = dio_regrow,
    .refresh = refresh,
    .node_of = node_of,
    .pick = dio_block_under,
    .pick_at_offset = symbol_at,
    .bounds = dio_bounds_of_blocks,
    .draw = dio_outline_blocks,
    .panel = panel,
    .describe = describe,
};
