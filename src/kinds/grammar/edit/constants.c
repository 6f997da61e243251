/* The panel's sliders, and the seed. */
#include "base/random.h"
#include "kinds/grammar/build/define.h"
#include "kinds/grammar/edit/editing.h"

#include <inttypes.h>
#include <string.h>

enum { COLOR_DIGITS = 6, SEEDS = 100000, FEW = 2, MOST_LISTED = 500 };

/* NULL when out of memory. */
static DioConstantSlider *slider_of(DioGrammarEditing *editing, const DioNode *constant) {
    int32_t known = dio_names_find(&editing->slider_of_name, constant->key);
    if (known != DIO_NONE) return &editing->sliders.items[known];
    DioSliderRange range = dio_slider_range(constant->number, constant->type == DIO_NODE_INTEGER);
    const char *name = dio_arena_print(&editing->arena, "%s", constant->key);
    bool kept = name && DIO_APPEND(editing->sliders, (DioConstantSlider){range, range}) &&
                dio_names_set(&editing->slider_of_name, name, (int32_t)editing->sliders.count - 1);
    return kept ? &editing->sliders.items[editing->sliders.count - 1] : NULL;
}

static bool has_room(DioSliderRange range, double value) {
    return value >= range.min && fabs(value) < range.max;
}

/* While it is not held, a slider has its first range if the value fits there, and else one that gives it
 * room. */
static void fit(DioConstantSlider *slider, double value, bool whole) {
    if (slider->is_held) return;
    if (has_room(slider->first, value)) slider->range = slider->first;
    if (has_room(slider->range, value)) return;
    slider->range = dio_slider_range(value, whole);
    if (slider->first.min < 0) slider->range.min = -slider->range.max;
}

static DioRgb swap_red_and_blue(uint32_t color) {
    return (color & 0xFF) << 16 | (color & 0xFF00) | (color >> 16 & 0xFF);
}

static DioTouch show_number(DioDesk *desk, const DioWidgets *widgets, DioLabel label, const DioNode *constant,
                            double *value) {
    if (dio_hex_digits_of(dio_document_source(desk->document), constant) == COLOR_DIGITS) {
        uint32_t color = swap_red_and_blue((uint32_t)*value) | DIO_BLACK;
        DioTouch touch = widgets->color(widgets->ui, label, &color, false);
        *value = swap_red_and_blue(color);
        return touch;
    }
    DioConstantSlider *slider = slider_of(desk->state, constant);
    if (!slider) return widgets->numbers(widgets->ui, label, value, 1);
    bool whole = constant->type == DIO_NODE_INTEGER;
    fit(slider, *value, whole);
    DioTouch touch = widgets->slider(widgets->ui, label, value, slider->range.min, slider->range.max, whole);
    if (touch) slider->is_held = touch == DIO_TOUCH_HELD;
    return touch;
}

/* A growth that was cut short while the slider moved gets its full time when it is let go. */
static void commit(DioDesk *desk, DioTouch touch) {
    DioGrammarEditing *editing = desk->state;
    uint64_t version = dio_document_version(desk->document);
    editing->is_held = touch == DIO_TOUCH_HELD;
    (editing->is_held ? dio_desk_commit_held : dio_desk_commit)(desk, "Change a constant");
    editing->is_held = false;
    if (touch == DIO_TOUCH_DONE && editing->was_cut_short && version == dio_document_version(desk->document))
        dio_desk_reload(desk);
}

/* NULL if the city on show does not tell. */
static const double *value_of(const DioDesk *desk, const char *name) {
    const DioTown *town = desk->world_is_stale ? NULL : dio_desk_town(desk);
    int32_t index = town ? dio_names_find(&town->grammar->constant_of_name, name) : DIO_NONE;
    return index == DIO_NONE ? NULL : &town->city->constants[index];
}

static DioTouch show_formula(DioDesk *desk, const DioWidgets *widgets, DioText *help, const DioNode *constant,
                             DioText *formula) {
    const double *value = value_of(desk, constant->key);
    if (value) dio_text_print(help, "%sIt comes to %.10g.", help->length ? "\n" : "", *value);
    dio_text_print(formula, "%s", constant->text);
    return widgets->string(widgets->ui, (DioLabel){constant->key, help->length ? help->bytes : NULL},
                           formula);
}

static void edit_constant(DioDesk *desk, const DioWidgets *widgets, const DioNode *table,
                          const DioNode *constant) {
    DioText help = {0};
    DioText formula = {0};
    dio_comment_on(dio_document_source(desk->document), constant->span, &help);
    DioNode value = dio_number_value(constant->number);
    DioLabel label = {constant->key, help.length ? help.bytes : NULL};
    bool is_number = dio_node_is_number(constant);
    DioTouch touch = is_number ? show_number(desk, widgets, label, constant, &value.number)
                               : show_formula(desk, widgets, &help, constant, &formula);
    value = is_number ? dio_number_value(value.number) : dio_string_value(dio_text_string(&formula));
    if (formula.failed) touch = DIO_TOUCH_NONE;
    if (touch) {
        dio_document_replace(desk->document, table, constant, &value);
        commit(desk, touch);
    }
    dio_text_release(&help);
    dio_text_release(&formula);
}

/* The last one wins. NULL if the options leave the constant alone. */
static const char *define_for(const DioDesk *desk, const char *name) {
    const char *found = NULL;
    size_t length = strlen(name);
    for (const char *const *define = desk->options.defines; define && *define; define++)
        if (!strncmp(*define, name, length) && (*define)[length] == '=') found = *define;
    return found;
}

/* A slider would change the file and not the city, so there is none until the option is dropped. */
static void show_defined(DioDesk *desk, const DioWidgets *widgets, const DioNode *constant) {
    DioText text = {0};
    dio_text_print(&text, "--define %s hides the file's %.*s", define_for(desk, constant->key),
                   (int)(constant->span.end - constant->span.begin),
                   dio_document_source(desk->document)->text + constant->span.begin);
    widgets->text(widgets->ui, dio_text_string(&text), DIO_SELECTED_COLOR);
    dio_text_release(&text);
    if (!widgets->button(widgets->ui, (DioLabel){"Use the file's", "Drops every --define."})) return;
    desk->options.defines = NULL;
    dio_desk_reload(desk);
}

static void list_included(const DioDesk *desk, const DioWidgets *widgets) {
    const DioTown *town = dio_desk_town(desk);
    size_t listed = 0;
    for (size_t i = 0; town && i < town->grammar->constants.count && listed < MOST_LISTED; i++) {
        const DioConstant *constant = &town->grammar->constants.items[i];
        if (!dio_is_included(constant->where)) continue;
        if (!listed++ && !widgets->section(widgets->ui, "Constants of included files", false)) return;
        DioText text = {0};
        dio_text_print(&text, "%s = %.10g  %s:%u%s", constant->name, town->city->constants[i],
                       dio_grammar_file_name(constant->where.file), dio_line_of(constant->where),
                       define_for(desk, constant->name) ? ", by --define" : "");
        widgets->text(widgets->ui, dio_text_string(&text), DIO_REMARK_COLOR);
        dio_text_release(&text);
    }
}

static bool options_give_seed(const DioDesk *desk) {
    return desk->options.seed || desk->options.flags & DIO_LOAD_SEEDED;
}

static void print_seed(const DioDesk *desk, DioText *text) {
    const DioNode *seed = dio_node_find(dio_document_root(desk->document), "seed");
    if (options_give_seed(desk)) {
        dio_text_print(text, "%" PRIu64, desk->options.seed);
    } else {
        dio_text_print(text, "%s", seed ? seed->text : "0");
    }
}

/* It is written as text, since a double cannot hold every seed. One from the options gives way to it. */
static void sow(DioDesk *desk, const char *seed) {
    DioLoadOptions before = desk->options;
    bool was_given = options_give_seed(desk);
    desk->options.seed = 0;
    desk->options.flags &= ~(uint64_t)DIO_LOAD_SEEDED;
    dio_document_put_string(desk->document, dio_document_root(desk->document), "seed", seed);
    if (!dio_desk_commit(desk, "Change the seed")) {
        desk->options = before;
        return;
    }
    if (was_given) dio_desk_reload(desk);
    dio_desk_say(desk, "Seed %s%s", seed, was_given ? ", in place of --seed" : "");
}

/* It follows from the text and the history, so that one which was undone does not come straight back. */
void dio_sow_new_seed(DioDesk *desk) {
    DioGrammarEditing *editing = desk->state;
    DioText old = {0};
    DioText seed = {0};
    print_seed(desk, &old);
    DioRandom random = {dio_hash_name(dio_text_string(&old)) + ((uint64_t)editing->seeds_sown++ << 32)};
    do {
        seed.length = 0;
        dio_text_print(&seed, "%" PRIu64, dio_random_bits(&random) % SEEDS);
    } while (!seed.failed && !strcmp(seed.bytes, dio_text_string(&old)));
    if (!seed.failed) sow(desk, seed.bytes);
    dio_text_release(&old);
    dio_text_release(&seed);
}

static void edit_seed(DioDesk *desk, const DioWidgets *widgets) {
    bool is_given = options_give_seed(desk);
    DioLabel label = {is_given ? "--seed" : "seed", "Chance follows from this. N gives a new one.",
                      !is_given && !dio_node_find(dio_document_root(desk->document), "seed")};
    DioText seed = {0};
    print_seed(desk, &seed);
    bool typed = widgets->string(widgets->ui, label, &seed) == DIO_TOUCH_DONE && !seed.failed;
    if (typed) sow(desk, dio_text_string(&seed));
    dio_text_release(&seed);
}

/* Any of them may commit, and so move the nodes. Gives how many are of the other sort. */
static size_t list_own(DioDesk *desk, const DioWidgets *widgets, bool numbers) {
    size_t others = 0;
    for (uint32_t i = 0; i < dio_outline_constants(dio_document_root(desk->document))->count; i++) {
        const DioNode *table = dio_outline_constants(dio_document_root(desk->document));
        const DioNode *constant = &table->children[i];
        if (dio_node_is_number(constant) != numbers) {
            others++;
        } else if (define_for(desk, constant->key)) {
            show_defined(desk, widgets, constant);
        } else {
            edit_constant(desk, widgets, table, constant);
        }
    }
    return others;
}

void dio_list_constants(DioDesk *desk, const DioWidgets *widgets) {
    if (!widgets->section(widgets->ui, "Constants", true)) return;
    edit_seed(desk, widgets);
    size_t formulas = list_own(desk, widgets, true);
    if (formulas && widgets->section(widgets->ui, "Formulas", formulas <= FEW))
        list_own(desk, widgets, false);
    list_included(desk, widgets);
}
