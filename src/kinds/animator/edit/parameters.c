/* Driving the running animator from the panel. The file changes only when the values are stored. */
#include "edit/ranges.h"
#include "kinds/animator/edit/editing.h"

#include <string.h>

/* The numbers that a parameter is weighed against. */
typedef struct Reach {
    double largest;
    bool is_signed;
} Reach;

static void reach_to(Reach *reach, double value) {
    reach->largest = dio_max(fabs(value), reach->largest);
    reach->is_signed |= value < 0;
}

static void reach_through_comparison(Reach *reach, const char *text) {
    reach->is_signed |= dio_condition_reads(text, "abs");
    for (const char *at = text; *at;) {
        double number = 0;
        if ((at == text || strchr(" <>=!(", at[-1])) && dio_scan_number(&at, &number)) {
            reach_to(reach, number);
            reach->is_signed |= number == 0 && strchr(text, '<') && !strchr(text, '=');
        } else {
            at++;
        }
    }
}

static void reach_through(Reach *reach, DioTransitions transitions, const char *name) {
    for (uint32_t i = 0; i < transitions.count; i++)
        for (const char *at = transitions.items[i].when; *at; at += strspn(at, "&|")) {
            char comparison[128] = ""; /* of a longer one, the start will do */
            size_t length = strcspn(at, "&|");
            memcpy(comparison, at, length < sizeof comparison ? length : sizeof comparison - 1);
            if (dio_condition_reads(comparison, name)) reach_through_comparison(reach, comparison);
            at += length;
        }
}

/* It comes from the file alone, so it stands still while the slider moves. */
static DioSliderRange range_of(const DioMachine *machine, uint32_t index) {
    const DioParameter *parameter = &machine->parameters[index];
    Reach reach = {0};
    reach_to(&reach, parameter->initial);
    reach_through(&reach, machine->states->transitions[0], parameter->name);
    for (const DioMachineState *state = machine->states; state < machine->states + machine->state_count;
         state++) {
        reach_through(&reach, state->transitions[1], parameter->name);
        for (uint32_t i = 0; state->blend && state->blend->parameter == index && i < state->blend->count; i++)
            reach_to(&reach, state->blend->stops[i].at);
    }
    DioSliderRange range = dio_slider_range(reach.largest, false);
    if (reach.is_signed) range.min = -range.max;
    return range;
}

static bool moves(const DioWidgets *widgets, const DioMachine *machine, uint32_t index, double *value) {
    const DioParameter *parameter = &machine->parameters[index];
    DioLabel label = {parameter->name, "Drives the preview, and leaves the file alone."};
    if (parameter->type == DIO_PARAMETER_TRIGGER) {
        *value = 1;
        return widgets->button(widgets->ui, (DioLabel){parameter->name, "Fires this trigger."});
    }
    if (parameter->type == DIO_PARAMETER_BOOLEAN) {
        bool flag = *value != 0;
        DioTouch touch = widgets->flag(widgets->ui, label, &flag);
        *value = flag;
        return touch != DIO_TOUCH_NONE;
    }
    DioSliderRange range = range_of(machine, index);
    return widgets->slider(widgets->ui, label, value, range.min, range.max, false) != DIO_TOUCH_NONE;
}

static bool differs(const DioPreview *preview, uint32_t index) {
    const DioParameter *parameter = &preview->machine->parameters[index];
    return parameter->type != DIO_PARAMETER_TRIGGER &&
           dio_animator_get(preview->set, preview->animator, (int32_t)index) != parameter->initial;
}

bool dio_parameters_differ(const DioDesk *desk) {
    const DioPreview *preview = desk->world_is_stale ? NULL : dio_desk_preview(desk);
    for (uint32_t i = 0; preview && i < preview->machine->parameter_count; i++)
        if (differs(preview, i)) return true;
    return false;
}

void dio_store_parameters(DioDesk *desk) {
    if (!dio_parameters_differ(desk)) return;
    const DioPreview *preview = dio_desk_preview(desk);
    const DioNode *table = dio_animator_part(desk, "parameters", DIO_NODE_TABLE);
    for (uint32_t i = 0; i < preview->machine->parameter_count; i++) {
        if (!differs(preview, i)) continue;
        double number = dio_animator_get(preview->set, preview->animator, (int32_t)i);
        bool is_flag = preview->machine->parameters[i].type == DIO_PARAMETER_BOOLEAN;
        DioNode value = is_flag ? dio_boolean_value(number != 0) : dio_number_value(number);
        const DioNode *written = &table->children[i];
        if (written->type == DIO_NODE_TABLE) {
            dio_document_put(desk->document, written, "value", &value);
        } else {
            dio_document_replace(desk->document, table, written, &value);
        }
    }
    dio_desk_commit(desk, "Store the parameters");
}

static void add(DioDesk *desk, const char *name, DioNode value) {
    if (dio_node_find(dio_animator_part(desk, "parameters", DIO_NODE_TABLE), name)) {
        dio_desk_say(desk, "There is already a parameter \"%s\"", name);
        return;
    }
    if (!*name || dio_expression_reserves(name)) {
        dio_desk_say(desk, "A parameter cannot be named \"%s\"", name);
        return;
    }
    value.key = name;
    dio_add_entries(desk, dio_document_root(desk->document), "parameters",
                    (DioNode){DIO_NODE_TABLE, 1, &value});
    dio_desk_commit(desk, "Add a parameter");
}

static void add_number(DioDesk *desk, const char *name) {
    add(desk, name, dio_number_value(0));
}

static void add_flag(DioDesk *desk, const char *name) {
    add(desk, name, dio_boolean_value(false));
}

static void add_trigger(DioDesk *desk, const char *name) {
    add(desk, name,
        (DioNode){DIO_NODE_TABLE, 1, &(DioNode){DIO_NODE_STRING, .key = "type", .text = "trigger"}});
}

void dio_list_parameters(DioDesk *desk, const DioWidgets *widgets) {
    static const struct {
        const char *label;
        void (*add)(DioDesk *desk, const char *name);
    } sorts[] = {{"+ number", add_number}, {"+ flag", add_flag}, {"+ trigger", add_trigger}};
    if (!widgets->section(widgets->ui, "Parameters", true)) return;
    DioPreview *preview = dio_desk_preview(desk);
    for (uint32_t i = 0; preview && i < preview->machine->parameter_count; i++) {
        double value = dio_animator_get(preview->set, preview->animator, (int32_t)i);
        const DioParameter *parameter = &preview->machine->parameters[i];
        if (i && parameter->type == DIO_PARAMETER_TRIGGER && parameter[-1].type == DIO_PARAMETER_TRIGGER)
            widgets->same_line(widgets->ui);
        if (!moves(widgets, preview->machine, i, &value)) continue;
        /* In a state that is held, it would do nothing, unless it is what that state blends by. */
        const DioBlend *blend = dio_preview_state(preview)->blend;
        if (!blend || blend->parameter != i) dio_preview_hold(preview, false);
        dio_animator_set(preview->set, preview->animator, (int32_t)i, value);
    }
    for (size_t i = 0; i < DIO_COUNT(sorts); i++) {
        if (i) widgets->same_line(widgets->ui);
        if (widgets->button(widgets->ui, (DioLabel){sorts[i].label, "Adds a parameter to the file."}))
            dio_desk_ask(desk, "The parameter's name", "", sorts[i].add);
    }
}
