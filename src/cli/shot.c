/* A world, a renderer and a camera, as `render` and `bench` ask for them. */
#include "cli/cli.h"
#include "world/story.h"

static const double USUAL_ASPECT = 16.0 / 9, USUAL_SECONDS = 3, GROWING_SECONDS = 6;
static const double GROWING_SHARE = 5.0 / 6; /* of a GIF; the rest shows the whole city */

double dio_shot_seconds(const DioCall *call) {
    return call->seconds.text ? call->seconds.numbers[0] : call->grow.text ? GROWING_SECONDS : USUAL_SECONDS;
}

/* To the nearest step. */
static bool is_before(const DioWorld *world, double seconds) {
    const DioStory *story = world->story;
    return (double)(world->step - story->paced_from_step) <
           round((seconds - story->paced_from_time) / world->step_seconds);
}

void dio_shot_advance(DioShot *shot, const DioCall *call, double seconds) {
    while (is_before(shot->session.world, seconds)) {
        dio_session_step(&shot->session, call->diagnostics);
        dio_session_travel(&shot->session, call->diagnostics);
    }
    const DioWorld *world = shot->session.world;
    const double *given = call->camera.numbers;
    if (call->camera.text) {
        shot->camera =
            DIO_CAMERA(.position = {given[0], given[1], given[2]}, .yaw = given[3], .pitch = given[4]);
    } else if (world->kind->overview && !call->input.text && !call->spot.text &&
               call->command != &dio_bench_command) {
        double stretch = call->pixel_aspect.text ? call->pixel_aspect.numbers[0] : 1;
        shot->camera = DIO_CAMERA(.fov = call->fov.numbers[0]);
        world->kind->overview(
            world, stretch * (call->size.text ? call->size.numbers[0] / call->size.numbers[1] : USUAL_ASPECT),
            &shot->camera);
    } else {
        dio_world_camera(world, 1, &shot->camera);
    }
    if (call->sector.text) shot->camera.sector = call->sector.text;
    if (call->fov.text) shot->camera.fov = call->fov.numbers[0];
    shot->camera.pixel_aspect = call->pixel_aspect.numbers[0];
}

static bool check_options(const DioCall *call, const DioWorld *world) {
    bool flat = world->kind->controls == DIO_CONTROLS_FLAT;
    const double *camera = call->camera.numbers;
    if (flat &&
        (call->fov.text || call->pixel_aspect.text || call->sector.text || camera[3] != 0 || camera[4] != 0))
        dio_warning(&(DioReporter){.list = call->diagnostics}, "no-effect", DIO_NO_SPAN,
                    "a 2D view ignores --fov, --pixel-aspect, --sector and the camera's angles");
    if (call->grow.text && !world->kind->grows) {
        dio_wrong_call(call, NULL, "--grow is for a grammar, and this is a world of the kind \"%s\"",
                       world->kind->name);
        return false;
    }
    if (flat || call->camera.count != 2) return true;
    dio_wrong_call(call, NULL, "in a 3D world, --camera takes X,Y,Z or X,Y,Z,YAW,PITCH");
    return false;
}

static void show_tracing(void *shot, double share) {
    dio_show_progress(((const DioShot *)shot)->started, share);
}

int dio_shot_prepare(DioShot *shot, const DioCall *call) {
    double started = dio_seconds_now();
    *shot = (DioShot){{call->operands[0], dio_load_options(call)}, .camera.struct_size = sizeof(DioCamera)};
    dio_session_load(&shot->session, call->diagnostics);
    DioWorld *world = shot->session.world;
    shot->load_seconds = dio_seconds_now() - started;
    if (!world ||
        (call->input.text && !dio_session_read_input(&shot->session, call->input.text, call->diagnostics)))
        return DIO_EXIT_BAD_INPUT;
    if (!check_options(call, world)) return DIO_EXIT_WRONG_CALL;
    if (call->grow.text) dio_world_set_parameter(world, "grow", GROWING_SHARE * dio_shot_seconds(call));
    dio_shot_advance(shot, call, call->time.numbers[0]);
    DioRendererOptions renderer = dio_renderer_options(call);
    if (call->command == &dio_bench_command) renderer.flags |= DIO_RENDER_FOR_PLAY;
    if (call->path_trace.text) {
        renderer.flags |= DIO_RENDER_PATH_TRACE;
        renderer.samples = (uint64_t)call->samples.numbers[0];
        /* A GIF has a bar of its own. */
        renderer.progress = dio_ends_with_ignoring_case(call->output.text, ".png") ? show_tracing : NULL;
        renderer.progress_context = shot;
        shot->started = started;
    }
    dio_choose_size(shot->session.world, call->map.text ? DIO_SIGHT_MAP : DIO_SIGHT_PICTURE, &renderer);
    shot->renderer = dio_renderer_create(&renderer, call->diagnostics);
    return shot->renderer ? DIO_EXIT_OK : DIO_EXIT_BAD_INPUT;
}

const DioImage *dio_shot_draw(const DioShot *shot, const DioCall *call) {
    const DioWorld *world = shot->session.world;
    if (call->map.text)
        return dio_render_map(shot->renderer, world, call->camera.text ? &shot->camera : NULL,
                              call->diagnostics);
    return dio_render(shot->renderer, world, &shot->camera, call->diagnostics);
}

void dio_shot_release(DioShot *shot) {
    dio_renderer_destroy(shot->renderer);
    dio_session_release(&shot->session);
}
