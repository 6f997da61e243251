/* What the mouse does. */
#include "edit/inside.h"

enum { DRAG_PIXELS = 4, WHEEL_PIXELS = 48 };
static const double LEAST_CELL = 1.0 / 16, LARGEST_CELL = 64;

static bool scene_is(const DioDesk *desk, DioSceneView view) {
    return desk->pointer.pane == DIO_PANE_SCENE && desk->editor->scene == view;
}

static bool adds(const DioPointer *pointer) {
    return pointer->modifiers & (DIO_SHIFT | DIO_CONTROL);
}

DioPointer dio_desk_pointer(const DioDesk *desk, DioPane pane, DioVec2 pixel, unsigned modifiers) {
    DioPointer pointer = {pane, pixel, .modifiers = modifiers};
    if (pane == DIO_PANE_PLAN) {
        pointer.at = dio_plan_from_pixel(desk, pixel);
    } else if (desk->editor->scene == DIO_SCENE_ORBIT) {
        pointer.eye = dio_orbit_eye(desk);
        pointer.direction = dio_orbit_ray(desk, pixel);
    }
    return pointer;
}

static DioPick pick_under_pointer(const DioDesk *desk, int32_t *handle) {
    DioVec2 pixel = desk->pointer.pixel;
    DioVec2 size = desk->pane_sizes[desk->pointer.pane];
    bool is_inside = pixel.x >= 0 && pixel.y >= 0 && pixel.x < size.x && pixel.y < size.y;
    *handle = 0;
    return is_inside && desk->inside->has_pointer && desk->editor->pick
               ? desk->editor->pick(desk, &desk->pointer, handle)
               : (DioPick){0};
}

void dio_desk_hover(DioDesk *desk) {
    DioGestureType gesture = desk->inside->gesture.type;
    desk->hovered = (DioPick){0};
    desk->hovered_handle = 0;
    if (!desk->tool && (gesture == DIO_GESTURE_NONE || gesture == DIO_GESTURE_PRESS))
        desk->hovered = pick_under_pointer(desk, &desk->hovered_handle);
}

static void begin_drag(DioDesk *desk, DioGesture *gesture) {
    const DioDrag *drag = &gesture->drag;
    gesture->type = DIO_GESTURE_DRAG;
    desk->drag = drag;
    if (drag->handle || dio_desk_is_selected(desk, drag->pick)) return;
    if (!adds(&drag->from)) dio_desk_select_none(desk);
    dio_desk_select(desk, drag->pick);
}

/* A press has gone too far to be a click. */
static void set_off(DioDesk *desk, DioGesture *gesture) {
    bool is_left = gesture->button == DIO_BUTTON_LEFT;
    DioPick pick = gesture->drag.pick;
    bool is_ground =
        desk->editor->is_ground && desk->editor->is_ground(pick) && !dio_desk_is_selected(desk, pick);
    if (is_left && pick.type && !is_ground && desk->editor->drop) {
        begin_drag(desk, gesture);
    } else {
        gesture->type = is_left && desk->editor->pick_within ? DIO_GESTURE_BAND : DIO_GESTURE_VIEW;
    }
}

void dio_desk_point(DioDesk *desk, DioPane pane, DioVec2 pixel, unsigned modifiers) {
    DioGesture *gesture = &desk->inside->gesture;
    DioDrag *drag = &gesture->drag;
    if (gesture->type != DIO_GESTURE_NONE && pane != drag->from.pane) return;
    if (gesture->type == DIO_GESTURE_PRESS && dio_length(dio_sub(pixel, drag->from.pixel)) >= DRAG_PIXELS)
        set_off(desk, gesture);
    if (gesture->type == DIO_GESTURE_VIEW) dio_desk_drag_view(desk, gesture->button, drag->to.pixel, pixel);
    desk->inside->has_pointer = true;
    desk->pointer = dio_desk_pointer(desk, pane, pixel, modifiers);
    if (gesture->type != DIO_GESTURE_PRESS) drag->to = desk->pointer;
    dio_desk_hover(desk);
    if (desk->drag && desk->editor->preview) desk->editor->preview(desk, drag);
}

void dio_desk_point_again(DioDesk *desk) {
    const DioPointer *pointer = &desk->pointer;
    if (desk->inside->has_pointer) dio_desk_point(desk, pointer->pane, pointer->pixel, pointer->modifiers);
}

static bool kind_uses_click(DioDesk *desk, DioButton button) {
    DioPointer pointer = desk->pointer;
    dio_desk_begin_action(desk);
    bool used = desk->editor->click && desk->editor->click(desk, &pointer, button);
    dio_desk_end_action(desk);
    return used;
}

void dio_desk_press(DioDesk *desk, DioButton button) {
    DioGesture *gesture = &desk->inside->gesture;
    if (gesture->type != DIO_GESTURE_NONE || (desk->prompt.question && button != DIO_BUTTON_MIDDLE)) return;
    desk->inside->steps.is_held = false;
    bool is_left = button == DIO_BUTTON_LEFT;
    bool used = is_left && desk->tool && kind_uses_click(desk, button);
    *gesture = (DioGesture){
        used ? DIO_GESTURE_SPENT : DIO_GESTURE_PRESS, button, {.from = desk->pointer, .to = desk->pointer}};
    if (button == DIO_BUTTON_MIDDLE) gesture->type = DIO_GESTURE_VIEW;
    if (used || !is_left) return;
    gesture->drag.pick = pick_under_pointer(desk, &gesture->drag.handle);
    if (gesture->drag.pick.type || !scene_is(desk, DIO_SCENE_LIVE)) return;
    gesture->type = DIO_GESTURE_PLAY;
    dio_desk_select_none(desk);
    dio_desk_click_world(desk, button, true);
}

static void choose(DioDesk *desk, const DioPointer *pointer, DioPick pick) {
    if (!adds(pointer)) {
        if (desk->editor->pick_again && desk->selection.count == 1 && dio_desk_is_selected(desk, pick))
            pick = desk->editor->pick_again(desk, pointer, pick);
        dio_desk_select_none(desk);
    }
    dio_desk_toggle(desk, pick);
    if (desk->editor->chosen && dio_desk_is_selected(desk, pick)) desk->editor->chosen(desk, pick);
}

static void click(DioDesk *desk, const DioGesture *gesture) {
    if (gesture->button == DIO_BUTTON_LEFT) {
        choose(desk, &gesture->drag.from, gesture->drag.pick);
    } else if (!kind_uses_click(desk, gesture->button) && scene_is(desk, DIO_SCENE_LIVE)) {
        dio_desk_click_world(desk, gesture->button, true);
        dio_desk_click_world(desk, gesture->button, false);
    }
}

static void drop(DioDesk *desk, const DioDrag *drag) {
    desk->drag = NULL;
    if (desk->editor->preview && !desk->inside->steps.is_held) desk->editor->preview(desk, NULL);
    dio_desk_begin_action(desk);
    desk->editor->drop(desk, drag);
    dio_desk_end_action(desk);
    desk->inside->steps.is_held = false;
}

/* In a plan, a band's first corner stays on the ground as the view moves. */
bool dio_desk_band(const DioDesk *desk, DioBox *band) {
    const DioGesture *gesture = &desk->inside->gesture;
    const DioPointer *from = &gesture->drag.from;
    DioVec2 corner = from->pane == DIO_PANE_PLAN ? dio_plan_to_pixel(desk, from->at) : from->pixel;
    *band = dio_box_with((DioBox){corner, corner}, gesture->drag.to.pixel);
    return gesture->type == DIO_GESTURE_BAND;
}

void dio_desk_release(DioDesk *desk, DioButton button) {
    DioGesture gesture = desk->inside->gesture;
    if (gesture.type == DIO_GESTURE_NONE || gesture.button != button) return;
    DioBox band;
    if (dio_desk_band(desk, &band)) {
        if (!adds(&gesture.drag.from)) dio_desk_select_none(desk);
        dio_desk_select_within(desk, gesture.drag.from.pane, &band);
    }
    desk->inside->gesture.type = DIO_GESTURE_NONE;
    if (gesture.type == DIO_GESTURE_PRESS) click(desk, &gesture);
    if (gesture.type == DIO_GESTURE_DRAG) drop(desk, &gesture.drag);
    if (gesture.type == DIO_GESTURE_PLAY) dio_desk_click_world(desk, button, false);
    dio_desk_hover(desk);
}

bool dio_desk_cancel_gesture(DioDesk *desk) {
    DioGesture *gesture = &desk->inside->gesture;
    DioGestureType type = gesture->type;
    if (type != DIO_GESTURE_PRESS && type != DIO_GESTURE_DRAG && type != DIO_GESTURE_BAND) return false;
    gesture->type = DIO_GESTURE_SPENT;
    if (type != DIO_GESTURE_DRAG) return type == DIO_GESTURE_BAND;
    desk->drag = NULL;
    if (desk->editor->preview) desk->editor->preview(desk, NULL);
    dio_desk_cancel_held(desk);
    return true;
}

void dio_desk_interrupt(DioDesk *desk) {
    dio_desk_answer(desk, NULL);
    dio_desk_cancel_gesture(desk);
    desk->inside->steps.is_held = false;
}

bool dio_desk_is_flying(const DioDesk *desk) {
    const DioGesture *gesture = &desk->inside->gesture;
    return gesture->type != DIO_GESTURE_NONE && gesture->button == DIO_BUTTON_RIGHT &&
           (scene_is(desk, DIO_SCENE_FLY) || scene_is(desk, DIO_SCENE_ORBIT));
}

/* A touchpad sends parts of a notch. */
static void change_cell(DioDesk *desk, double notches) {
    double whole = 0;
    desk->inside->spare_notches = modf(desk->inside->spare_notches + notches, &whole);
    desk->cell = dio_clamp(desk->cell * exp2(whole), LEAST_CELL, LARGEST_CELL);
    dio_desk_say(desk, "Grid: %g", desk->cell);
}

static bool kind_uses_wheel(DioDesk *desk, double notches) {
    if (!desk->editor->wheel || desk->inside->gesture.type != DIO_GESTURE_NONE || desk->prompt.question)
        return false;
    DioPointer pointer = desk->pointer;
    dio_desk_begin_action(desk);
    bool used = desk->editor->wheel(desk, &pointer, notches);
    dio_desk_end_action(desk);
    return used;
}

static void scroll_plan(DioDesk *desk, DioVec2 notches) {
    DioVec2 middle = dio_scale(desk->pane_sizes[DIO_PANE_PLAN], 0.5);
    desk->plan.centre =
        dio_plan_from_pixel(desk, dio_along(middle, (DioVec2){notches.x, -notches.y}, WHEEL_PIXELS));
}

void dio_desk_wheel(DioDesk *desk, DioVec2 notches) {
    const DioPointer *pointer = &desk->pointer;
    bool is_plan = pointer->pane == DIO_PANE_PLAN;
    if (pointer->modifiers & DIO_SHIFT) {
        double turned = notches.y != 0 ? notches.y : -notches.x; /* some systems turn it sideways */
        if (!kind_uses_wheel(desk, turned) && is_plan) scroll_plan(desk, (DioVec2){-turned, 0});
    } else if (pointer->modifiers & DIO_CONTROL) {
        change_cell(desk, notches.y);
    } else if (is_plan && !(pointer->modifiers & DIO_ALT)) {
        scroll_plan(desk, notches);
    } else {
        dio_desk_zoom(desk, pointer->pane, pointer->pixel, notches.y);
    }
    dio_desk_point_again(desk);
}
