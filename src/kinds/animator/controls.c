/* Steering the preview by keys and clicks. */
#include "kinds/animator/preview.h"

enum { ROW_HEIGHT = 30, REPEAT_AFTER = 24, REPEAT_EVERY = 5 }; /* the last two in steps */

DioAnimatorStatus dio_preview_status(const DioPreview *preview) {
    DioAnimatorStatus status = DIO_ANIMATOR_STATUS;
    dio_animator_status(preview->set, preview->animator, &status);
    return status;
}

const DioMachineState *dio_preview_state(const DioPreview *preview) {
    return &preview->machine
                ->states[dio_machine_find_state(preview->machine, dio_preview_status(preview).state)];
}

bool dio_preview_restart(DioPreview *preview, const DioPreview *before) {
    DioAnimators *set = preview->set;
    DioAnimator fresh = dio_animator_add(set, preview->holding ? preview->held : preview->machine, 0);
    if (!fresh) return false;
    for (uint32_t i = 0; i < preview->machine->parameter_count; i++) {
        const DioParameter *parameter = &preview->machine->parameters[i];
        int32_t old = dio_machine_find_parameter(before->machine, parameter->name);
        if (old == DIO_NONE || before->machine->parameters[old].type != parameter->type) continue;
        /* One that was left alone takes what the file now says. */
        double value = dio_animator_get(before->set, before->animator, old);
        if (value != before->machine->parameters[old].initial)
            dio_animator_set(set, fresh, (int32_t)i, value);
    }
    DioAnimatorStatus status = dio_preview_status(before);
    dio_animator_seek(set, fresh, dio_machine_find_state(preview->machine, status.state), status.time);
    dio_animator_set_speed(set, fresh, status.speed);
    if (status.paused) dio_animator_pause(set, fresh);
    dio_animator_remove(set, preview->animator);
    preview->animator = fresh;
    return true;
}

void dio_preview_hold(DioPreview *preview, bool holding) {
    if (preview->holding == holding) return;
    preview->holding = holding;
    if (!dio_preview_restart(preview, preview)) preview->holding = !holding;
}

int32_t dio_preview_row_count(const DioPreview *preview) {
    return (int32_t)preview->machine->parameter_count + DIO_SETTING_COUNT;
}

DioBox dio_row_box(int32_t place) {
    double top = DIO_CONTROLS_PANEL.min.y + 34 + place * ROW_HEIGHT;
    return (DioBox){{DIO_CONTROLS_PANEL.min.x + 8, top},
                    {DIO_CONTROLS_PANEL.max.x - 8, top + ROW_HEIGHT - 2}};
}

DioBox dio_row_button(DioBox row, int side) {
    double left = row.max.x - (side < 0 ? 160 : 28);
    return (DioBox){{left, row.min.y + 3}, {left + 24, row.max.y - 3}};
}

DioVec2 dio_pointer_on_page(const DioInput *input) {
    return (DioVec2){(1 + input->axes[DIO_AXIS_POINTER_X]) * DIO_PAGE_WIDTH / 2,
                     (1 - input->axes[DIO_AXIS_POINTER_Y]) * DIO_PAGE_HEIGHT / 2};
}

static void change_parameter(DioPreview *preview, double amount) {
    const DioParameter *parameter = &preview->machine->parameters[preview->picked];
    double value = dio_animator_get(preview->set, preview->animator, preview->picked);
    switch (parameter->type) {
    case DIO_PARAMETER_NUMBER:
        value = amount != 0 ? round((value + amount) * 1e6) / 1e6 + 0.0 : value == 0;
        break;
    case DIO_PARAMETER_BOOLEAN: value = amount != 0 ? amount > 0 : value == 0; break;
    case DIO_PARAMETER_TRIGGER: value = amount >= 0; break;
    }
    dio_animator_set(preview->set, preview->animator, preview->picked, value);
}

/* Moves the picked row by an amount; 0 toggles, fires or restarts it. */
static void change(DioPreview *preview, double amount) {
    const DioMachine *machine = preview->machine;
    int32_t way = (amount > 0) - (amount < 0);
    int64_t state = dio_preview_state(preview) - machine->states + way + machine->state_count;
    double rate = way ? dio_clamp(ldexp(dio_preview_status(preview).speed, way), 1.0 / 16, 16) : 1;
    switch (preview->picked - (int32_t)machine->parameter_count) {
    case DIO_SETTING_STATE:
        dio_animator_play(preview->set, preview->animator,
                          machine->states[state % machine->state_count].name);
        break;
    case DIO_SETTING_RATE: dio_animator_set_speed(preview->set, preview->animator, rate); break;
    case DIO_SETTING_TRANSITIONS: dio_preview_hold(preview, way ? way < 0 : !preview->holding); break;
    default: change_parameter(preview, amount);
    }
}

static void click(DioPreview *preview, DioVec2 at, double stride) {
    for (size_t i = 0; i < preview->graph.node_count; i++) {
        const DioGraphNode *node = &preview->graph.nodes[i];
        if (node->state && dio_box_holds(node->box, at))
            dio_animator_play(preview->set, preview->animator, node->state->name);
    }
    for (int32_t place = 0;
         place < DIO_ROWS_SHOWN && preview->first_row + place < dio_preview_row_count(preview); place++) {
        DioBox row = dio_row_box(place);
        if (!dio_box_holds(row, at)) continue;
        preview->picked = preview->first_row + place;
        const DioParameter *parameter = dio_machine_parameter(preview->machine, (size_t)preview->picked);
        bool is_switch = parameter ? parameter->type != DIO_PARAMETER_NUMBER
                                   : preview->picked + 1 == dio_preview_row_count(preview);
        int side = dio_box_holds(dio_row_button(row, 1), at) - dio_box_holds(dio_row_button(row, -1), at);
        if (is_switch || side) change(preview, is_switch ? 0 : side * stride);
    }
}

/* A key that is held goes on pressing. */
static int presses(const DioPreview *preview, const DioInput *input, DioAction action) {
    bool repeats = preview->steps_held >= REPEAT_AFTER && preview->steps_held % REPEAT_EVERY == 0;
    return input->pressed[action] || (input->held[action] && repeats);
}

void dio_preview_steer(DioPreview *preview, const DioInput *input) {
    const bool *held = input->held;
    bool holds =
        held[DIO_ACTION_LEFT] || held[DIO_ACTION_RIGHT] || held[DIO_ACTION_UP] || held[DIO_ACTION_DOWN];
    preview->steps_held = holds ? preview->steps_held % (1 << 30) + 1 : 0;
    double stride = held[DIO_ACTION_RUN] ? 0.1 : 1;
    int32_t rows = dio_preview_row_count(preview);
    int32_t down = presses(preview, input, DIO_ACTION_DOWN) - presses(preview, input, DIO_ACTION_UP);
    preview->picked = (preview->picked + down + rows) % rows;
    preview->picked = (int32_t)dio_clamp(preview->picked - round(input->axes[DIO_AXIS_WHEEL]), 0, rows - 1);
    int side = presses(preview, input, DIO_ACTION_RIGHT) - presses(preview, input, DIO_ACTION_LEFT);
    if (side || input->pressed[DIO_ACTION_JUMP]) change(preview, side * stride);
    if (input->pressed[DIO_ACTION_CLICK]) click(preview, dio_pointer_on_page(input), stride);
    if (input->pressed[DIO_ACTION_PAUSE])
        (dio_preview_status(preview).paused ? dio_animator_resume : dio_animator_pause)(preview->set,
                                                                                        preview->animator);
    preview->first_row =
        dio_max_int(dio_min_int(preview->first_row, preview->picked), preview->picked + 1 - DIO_ROWS_SHOWN);
}
