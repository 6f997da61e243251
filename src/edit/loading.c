/* Making the world from the text, and running one that is live. */
#include "edit/inside.h"

static const double LONGEST_TICK = 0.25; /* seconds; after a stall, a world does not race to catch up */

static DioSoundness load_plainly(DioDesk *desk, const DioLoad *load, DioWorld **world) {
    *world = dio_world_create(desk->kind);
    if (*world && desk->kind->load(*world, load)) return DIO_SOUND;
    dio_world_destroy(*world);
    *world = NULL;
    return DIO_BROKEN;
}

static void resume(DioWorld *world, const DioWorld *before) {
    world->step = before->step;
    if (world->kind->resume) world->kind->resume(world, before);
}

static void take_world(DioDesk *desk, DioWorld *world) {
    const DioWorld *before = desk->world ? desk->world : desk->played;
    if (desk->editor->scene == DIO_SCENE_LIVE && before) resume(world, before);
    dio_world_destroy(desk->world);
    desk->world = world;
    desk->camera.sector = NULL; /* it was the old world's */
    if (desk->inside->has_camera || desk->editor->scene == DIO_SCENE_NONE) return;
    desk->inside->has_camera = true;
    dio_desk_take_camera(desk, desk->played ? desk->played : world);
}

bool dio_desk_load(DioDesk *desk) {
    const DioSource *source = dio_document_source(desk->document);
    dio_diagnostics_clear(desk->problems);
    dio_watch_release(&desk->inside->watch);
    DioReporter reporter = {.list = desk->problems, .file = desk->path, .source = source};
    dio_desk_follow_script(desk);
    DioLoad load = dio_desk_request(desk, &reporter);
    load.file = dio_file_in_memory(source->text, source->size);
    load.watch = &desk->inside->watch;
    load.source = source;
    load.root = dio_document_root(desk->document);
    DioWorld *world = NULL;
    desk->soundness = (desk->editor->load ? desk->editor->load : load_plainly)(desk, &load, &world);
    if (desk->soundness == DIO_BROKEN && !dio_diagnostics_total(desk->problems, DIO_SEVERITY_ERROR))
        dio_report_out_of_memory(&reporter);
    desk->world_is_stale = !world;
    if (world && world != desk->world) take_world(desk, world);
    desk->hovered = (DioPick){0};
    if (desk->editor->refresh && !desk->editor->refresh(desk)) {
        dio_desk_select_none(desk);
        return false;
    }
    if (desk->played && desk->editor->scene == DIO_SCENE_ORBIT) dio_orbit_start(desk, desk->played);
    dio_desk_prune_selection(desk);
    dio_desk_hover(desk);
    return true;
}

void dio_desk_reload(DioDesk *desk) {
    if (!dio_desk_load(desk)) dio_desk_say_out_of_memory(desk);
}

void dio_desk_step_world(DioDesk *desk, double seconds) {
    double *unstepped = &desk->inside->unstepped;
    *unstepped += dio_min(seconds, LONGEST_TICK);
    int steps = (int)(*unstepped / desk->world->step_seconds + 1e-9);
    *unstepped -= steps * desk->world->step_seconds;
    for (int i = 0; i < steps; i++) dio_world_step(desk->world);
    dio_desk_take_camera(desk, desk->world);
}

/* The pointer's axes span the stage, which only drawing the world tells. */
static bool aim(DioDesk *desk) {
    DioVec2 size = desk->pane_sizes[DIO_PANE_SCENE];
    DioDrawList list = {0};
    dio_draw_begin(&list, (uint32_t)size.x, (uint32_t)size.y);
    if (desk->kind->compose) desk->kind->compose(desk->world, &desk->camera, DIO_SIGHT_WINDOW, &list);
    DioVec2 from_centre = dio_sub(desk->pointer.pixel, dio_box_centre(list.stage));
    DioVec2 half = dio_scale(dio_sub(list.stage.max, list.stage.min), 0.5);
    dio_draw_release(&list);
    return fabs(from_centre.x) < half.x && fabs(from_centre.y) < half.y &&
           dio_world_set_axis(desk->world, dio_axis_names[DIO_AXIS_POINTER_X], from_centre.x / half.x) &&
           dio_world_set_axis(desk->world, dio_axis_names[DIO_AXIS_POINTER_Y], -from_centre.y / half.y);
}

void dio_desk_click_world(DioDesk *desk, DioButton button, bool down) {
    DioAction action = button == DIO_BUTTON_LEFT ? DIO_ACTION_CLICK : DIO_ACTION_RIGHT_CLICK;
    if (desk->world && (!down || aim(desk)))
        dio_world_set_action(desk->world, dio_action_names[action], down);
}
