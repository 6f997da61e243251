/* Block grammars as a kind of world. */
#include "kinds/grammar/kind.h"

#include "kinds/grammar/play/folk.h"
#include "kinds/grammar/play/stroll.h"
#include "kinds/grammar/text/read.h"

#include <diorama/grammar.h>
#include <string.h>

static const double LEAST_MAP_SPAN = 16;               /* in blocks */
static const double FARTHEST = 1e15, SMALLEST = 1e-15; /* so that a float holds the square of any length */

static bool recognise(const char *path, const DioFile *file) {
    (void)file;
    return dio_ends_with_ignoring_case(path, ".grammar");
}

static bool check_sun(const double *sun, DioReporter *reporter) {
    if (!sun || (isfinite(sun[0]) && fabs(sun[1]) <= 90)) return true;
    dio_error(reporter, "bad-option", DIO_NO_SPAN,
              "the sun needs a finite azimuth, and an elevation between -90 and 90 degrees");
    return false;
}

static bool check_size(const DioTown *town, DioReporter *reporter) {
    double reach = dio_length3(town->scenery.bounds.min) + dio_length3(town->scenery.bounds.max);
    if (reach < FARTHEST && town->unit > SMALLEST) return true;
    dio_error(
        reporter, "limit", DIO_NO_SPAN,
        "the city reaches %.3g from the origin in blocks of %.3g, and a world holds sizes from %g to %g",
        reach, town->unit, SMALLEST, FARTHEST);
    return false;
}

static bool grow(DioTown *town, const DioLoad *request, DioSiting *siting) {
    const DioLoadOptions *options = &request->options;
    town->grammar = dio_grammar_read(request);
    if (!town->grammar) return false;
    town->city = dio_grow_city_on(
        town->grammar,
        DIO_GROW_OPTIONS(.has_seed = options->seed || options->flags & DIO_LOAD_SEEDED,
                         .keep_trails = options->flags & DIO_LOAD_TRAILS, .seed = options->seed,
                         .defines = options->defines, .cancel = options->cancel, .user = options->user,
                         .max_shapes = options->max_instances),
        siting, request->reporter);
    if (options->cancel) options->cancel(0, options->user);
    if (town->city && town->city->partial && !request->reporter->error_count)
        dio_error(request->reporter, "cancelled", DIO_NO_SPAN, "growing was cancelled");
    return town->city && !request->reporter->error_count;
}

static bool grow_on_plot(DioTown *town, const DioLoad *request) {
    DioSiting siting = {request->plot};
    bool grown = grow(town, request, &siting) &&
                 dio_settle(town->grammar, town->city, &siting, &town->paving, request->reporter);
    dio_siting_release(&siting);
    return grown;
}

static bool load(DioWorld *world, const DioLoad *request) {
    DioTown *town = world->state = DIO_NEW(&world->arena, DioTown, 1);
    if (!town || !check_sun(request->options.sun, request->reporter)) return false;
    if (!(request->plot ? grow_on_plot(town, request) : grow(town, request, NULL))) return false;
    world->name = dio_path_stem(&world->arena, request->path);
    world->scenery = &town->scenery;
    if (request->plot)
        return world->name && dio_town_gather_settled(town, &world->arena) &&
               check_size(town, request->reporter) && dio_town_count(world) && dio_folk_start(world, request);
    return world->name && dio_town_gather_scenery(town, &world->arena, request->options.sun) &&
           check_size(town, request->reporter) && dio_town_count(world) && dio_stroll_start(world) &&
           dio_folk_start(world, request);
}

static void release(DioWorld *world) {
    DioTown *town = world->state;
    dio_stroll_release(town);
    dio_folk_release(town->folk);
    dio_city_destroy(town->city);
    dio_grammar_destroy(town->grammar);
}

static void compose(const DioWorld *world, const DioCamera *camera, DioSight sight, DioDrawList *list) {
    const DioTown *town = world->state;
    dio_compose_scenery(world, camera, sight, (DioMapFloor){town->ground, LEAST_MAP_SPAN * town->unit}, list);
    list->vista.lens.near = DIO_HERO_RADIUS / 2 * town->stroll->metre;
    dio_folk_show(world, camera ? camera->lag : 0, list);
    if (town->grow_seconds <= 0) return;
    double grown = dio_clamp((list->vista.time - town->grow_from) / town->grow_seconds, 0, 1);
    list->vista.hidden_copies = (size_t)((1 - grown) * (double)town->city->shapes.count);
}

static bool set_parameter(DioWorld *world, const char *name, double value) {
    if (strcmp(name, "grow") != 0) return false;
    if (!isnan(value)) dio_town_replay(world, value);
    return true;
}

const DioKind dio_grammar_kind = {
    .name = "grammar",
    .files = "block grammars (.grammar)",
    .recognise = recognise,
    .load = load,
    .extension = ".grammar",
    .release = release,
    .resume = dio_stroll_resume,
    .camera = dio_stroll_camera,
    .overview = dio_town_overview,
    .compose = compose,
    .best_size = dio_best_size_for_scenery,
    .set_parameter = set_parameter,
    .each_placed = dio_town_each_placed,
    .explain = dio_town_explain,
    .editor = &dio_grammar_editor,
    .stagehand = &dio_town_stagehand,
    .controls = DIO_CONTROLS_FIRST_PERSON,
    .grows = true,
};
