/* Grows each <Grammar> in turn, before any group is spawned. */
#include "kinds/terrain/grown/land.h"
#include "kinds/terrain/read/rules.h"
#include "kinds/terrain/spawn/standing.h"
#include "world/engine.h"

#include <stdlib.h>
#include <string.h>

static const char *const refusal_names[DIO_PLOT_REFUSALS] = {"edge", "exclusion", "village", "water",
                                                             "slope"};

typedef struct Order {
    const DioDraft *draft;
    const DioGrammarRecord *record;
    DioLoad load;
    DioLease lease;
    DioAffine frame;
} Order;

static const char *const *read_defines(DioSceneReader *reader, const Order *order) {
    const DioWritten *written = dio_written(order->draft, &order->record->defines);
    if (!written || written->refused) return NULL;
    DioNode table = dio_attribute_properties(written->value, &reader->scratch, reader->reporter);
    const char **defines = DIO_NEW(&reader->scratch, const char *, table.count + 1);
    for (uint32_t i = 0; defines && i < table.count; i++)
        defines[i] =
            dio_arena_print(&reader->scratch, "%s=%s", table.children[i].key, table.children[i].text);
    return defines;
}

/* Its heading and its scale; the ground gives the rest. */
static bool find_frame(DioSceneReader *reader, Order *order) {
    const DioElement *element = order->draft->element;
    DioTransform transform = dio_transform_of(&element->world);
    const DioTransformRecord *record = dio_part(order->draft, DIO_PART_TRANSFORM);
    if (!(dio_affine_determinant(&element->world) != 0)) {
        dio_error(reader->reporter, "bad-number", dio_written_span(order->draft, &record->scale),
                  "it is scaled by zero");
        return false;
    }
    if (dio_rotate(dio_quat_of_euler(record->euler), DIO_UP).y < DIO_LEVEL_UPNESS)
        dio_warning(reader->reporter, "no-effect", dio_written_span(order->draft, &record->euler),
                    "its tilt is ignored: a grammar turns only about Y");
    DioVec3 ahead = dio_rotate(transform.rotation, (DioVec3){1, 0, 0});
    DioVec2 east = dio_length(dio_on_map(ahead)) > 1e-6 ? dio_on_map(ahead) : (DioVec2){1, 0};
    east = dio_scale(east, 1 / dio_length(east));
    order->frame = (DioAffine){dio_scale3((DioVec3){east.x, 0, east.y}, transform.scale.x),
                               {0, fabs(transform.scale.y), 0},
                               dio_scale3((DioVec3){-east.y, 0, east.x}, transform.scale.z),
                               {transform.position.x, 0, transform.position.z}};
    return true;
}

static bool prepare(DioSceneReader *reader, Order *order) {
    const DioGrammarRecord *record = order->record;
    const DioLoad *load = reader->load;
    const DioElement *element = order->draft->element;
    size_t errors = reader->reporter->error_count;
    const char *path =
        record->url ? dio_locate_url(reader, record->url, dio_written_span(order->draft, &record->url), true)
                    : NULL;
    bool is_seeded = dio_written(order->draft, &record->seed) || load->options.seed;
    order->load = (DioLoad){
        path,
        .options = {sizeof(DioLoadOptions), .thread_count = load->options.thread_count,
                    .assets = load->options.assets, .seed = dio_seed_of(reader, record->seed),
                    .flags = is_seeded ? DIO_LOAD_SEEDED : 0, .defines = read_defines(reader, order),
                    .cancel = load->options.cancel, .user = load->options.user},
        .watch = reader->assets->store.finder.watch, .outer = load};
    order->lease.ground = reader->ground;
    order->lease.least_upness = dio_least_upness(record->max_slope);
    order->lease.avoids_water = record->avoids_water;
    if (!reader->has_terrain && !order->draft->parts[DIO_PART_PLACE]) {
        dio_error(reader->reporter, "no-terrain", element->span,
                  "it needs a <Terrain>, and the scene has none");
        dio_note_unfinished(reader);
    }
    if (element->moves && !element->waits_for_script)
        dio_error(reader->reporter, "misplaced", element->span, "it cannot move, or be part of what does");
    return find_frame(reader, order) && path && reader->ground && load->engine &&
           !dio_reader_failed(reader) && reader->reporter->error_count == errors;
}

static uint64_t key_of(const DioSceneReader *reader, const Order *order) {
    const DioTerrainScene *scene = reader->scene;
    const DioLoadOptions *options = &order->load.options;
    const DioKeepOuts *keep_outs = &order->lease.keep_outs;
    const double numbers[] = {(double)options->seed, (double)options->flags, order->lease.least_upness,
                              order->lease.avoids_water, order->record->clearance};
    uint64_t hash =
        dio_model_hash(dio_hash_heights(reader->assets->id, reader->ground), numbers, sizeof numbers);
    hash = dio_model_hash(hash, &order->frame, sizeof order->frame);
    hash = dio_model_hash(hash, order->load.path, strlen(order->load.path) + 1);
    for (const char *const *define = options->defines; define && *define; define++)
        hash = dio_model_hash(hash, *define, strlen(*define) + 1);
    hash = dio_model_hash(hash, scene->scenery.waters, scene->scenery.water_count * sizeof(DioWater));
    hash = dio_model_hash(hash, keep_outs->items, keep_outs->count * sizeof *keep_outs->items);
    for (size_t i = 0; i < scene->villages.count; i++)
        hash = dio_model_hash(hash, &scene->villages.items[i]->key, sizeof hash);
    return hash | 1;
}

static DioVillage *grown_before(const DioSceneReader *reader, uint64_t key) {
    const DioTerrainScene *before = key && reader->reuse->before ? reader->reuse->before->state : NULL;
    for (size_t i = 0; before && i < before->villages.count; i++)
        if (before->villages.items[i]->key == key) return before->villages.items[i];
    return NULL;
}

static bool grow(DioSceneReader *reader, Order *order, DioVillage *village) {
    DioReporter reporter = dio_reporter_fork(reader->reporter, order->load.path);
    DioSpan span = dio_written_span(order->draft, &order->record->url);
    size_t errors = reader->reporter->error_count;
    order->lease.village = village;
    DioPlot plot = dio_plot_of(&order->lease, &order->frame);
    DioLoad load = order->load;
    load.plot = &plot;
    load.reporter = &reporter;
    load.options.max_instances = (uint64_t)dio_max(dio_instances_left(reader), 1);
    village->world = reader->load->engine->load_inner(&load);
    dio_reporter_join(reader->reporter, &reporter);
    if (village->world && village->world->kind->grows) {
        reader->scratch.failed |= !dio_village_index(village);
        return !reader->scratch.failed;
    }
    dio_error(reader->reporter, "bad-grammar", span,
              village->world ? "\"%s\" is not a grammar" : "\"%s\" did not grow", order->record->url);
    for (; errors < reader->reporter->error_count; errors++) dio_note_unfinished(reader);
    return false;
}

static void report_outcome(DioSceneReader *reader, const DioElement *element, const DioVillage *village) {
    DioStat *dropped = DIO_NEW(reader->arena, DioStat, DIO_PLOT_REFUSALS);
    DioOutcome outcome = {*element->name ? element->name : element->url,
                          dio_source_line_at(reader->reporter->source, element->span.begin) + 1,
                          village->instance_count, village->instance_count, dropped};
    for (size_t i = 0; dropped && i < DIO_PLOT_REFUSALS; i++) {
        if (village->refused[i])
            dropped[outcome.reason_count++] = (DioStat){refusal_names[i], village->refused[i]};
        outcome.asked += village->refused[i];
    }
    reader->arena->failed |= !DIO_APPEND(reader->world->outcomes, outcome);
    if (outcome.made || !outcome.reason_count) return;
    dio_warning(reader->reporter, "too-few", element->span, "nothing grew; the ground refused");
    for (size_t i = 0; i < outcome.reason_count; i++)
        dio_add_to_message(reader->reporter, "%s %zu for %s", i ? "," : "", dropped[i].value,
                           dropped[i].name);
    dio_set_fix(reader->reporter, "move it to ground that suits it, or raise \"max-slope-deg\"");
}

static void grow_element(DioSceneReader *reader, Order *order) {
    DioTerrainScene *scene = reader->scene;
    DioElement *element = order->draft->element;
    if (order->record->url) element->url = order->record->url;
    if (!prepare(reader, order)) return;
    uint64_t key = reader->reuse ? key_of(reader, order) : 0;
    DioVillage *known = grown_before(reader, key);
    bool has_room = DIO_RESERVE(scene->villages, scene->villages.count + 1);
    DioVillage *village = !has_room ? NULL : known ? known : malloc(sizeof *village);
    reader->scratch.failed |= !village;
    if (!village) return;
    if (!known)
        *village = (DioVillage){.box = DIO_EMPTY_BOX, .clearance = order->record->clearance, .key = key};
    village->shares++;
    if (!known && !grow(reader, order, village)) {
        dio_village_let_go(village);
        return;
    }
    element->village = scene->villages.items[scene->villages.count++] = village;
    report_outcome(reader, element, village);
    dio_adopt_spots(reader, element, order->load.path);
}

void dio_grow_villages(DioSceneReader *reader) {
    for (const DioDraft *draft = reader->drafts; draft < reader->drafts + reader->count; draft++) {
        Order order = {draft, dio_part(draft, DIO_PART_GRAMMAR),
                       .lease = {reader->scene, .keep_outs = *reader->keep_outs}};
        dio_speak_of(reader, draft);
        if (order.record && !draft->element->left_out && !dio_reader_failed(reader))
            grow_element(reader, &order);
    }
}
