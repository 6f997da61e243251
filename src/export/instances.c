/* The instance list, for a program and as JSON. */
#include "export/job.h"

#include <diorama/instances.h>

static const double FARTHEST = 1e37; /* a little less than a float holds */

DioBounds dio_placed_bounds(const DioPlaced *placed) {
    if (!placed->model) return (DioBounds){placed->transform.position, placed->transform.position};
    return dio_bounds_through(placed->model->bounds, &placed->place);
}

static double magnitude(DioVec3 a) {
    return fabs(a.x) + fabs(a.y) + fabs(a.z);
}

bool dio_placed_fits(DioExport *job, const DioPlaced *placed, DioBounds bounds) {
    const DioTransform *t = &placed->transform;
    if (magnitude(bounds.min) + magnitude(bounds.max) + magnitude(t->position) + magnitude(t->scale) +
            fabs(t->rotation.w) <
        FARTHEST)
        return true;
    dio_error(&job->reporter, "limit", DIO_NO_SPAN, "%s is too large or too far away for 32-bit numbers",
              *placed->name  ? placed->name
              : *placed->url ? placed->url
                             : dio_placed_maker(placed));
    return false;
}

typedef struct Visit {
    DioInstanceVisitor *visit;
    void *user;
    size_t count;
} Visit;

static bool visit_instance(const DioPlaced *placed, void *context) {
    Visit *visit = context;
    visit->count += placed->is_instance;
    if (!placed->is_instance || !visit->visit) return true;
    DioTransform t = placed->transform;
    DioBounds box = dio_placed_bounds(placed);
    DioInstance instance = {.recipe = placed->recipe,
                            .url = placed->url,
                            .name = placed->name,
                            .role = placed->role,
                            .position = {t.position.x, t.position.y, t.position.z},
                            .rotation = {t.rotation.x, t.rotation.y, t.rotation.z, t.rotation.w},
                            .scale = {t.scale.x, t.scale.y, t.scale.z},
                            .bounds = {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}},
                            .symbol = placed->symbol ? placed->symbol : ""};
    return visit->visit(&instance, visit->user);
}

size_t dio_world_each_instance(const DioWorld *world, DioInstanceVisitor *visit, void *user) {
    Visit context = {visit, user, 0};
    DioWorld *meshes = world->kind->as_meshes ? world->kind->as_meshes(world, NULL, &(DioReporter){0}) : NULL;
    if (meshes) world = meshes;
    if (world->kind->each_placed) world->kind->each_placed(world, visit_instance, &context);
    dio_world_destroy(meshes);
    return context.count;
}

void dio_add_labels(DioText *text, const DioPlaced *placed) {
    dio_add_string(text, placed->symbol ? "\"symbol\":" : "\"recipe\":", dio_placed_maker(placed));
    dio_add_label(text, ",\"url\":", placed->url);
    dio_add_label(text, ",\"name\":", placed->name);
    dio_add_label(text, ",\"role\":", placed->role);
}

typedef struct List {
    DioExport *job;
    DioStream stream;
    bool started;
} List;

static bool write_instance(const DioPlaced *placed, void *context) {
    if (!placed->is_instance) return true;
    List *list = context;
    DioBounds bounds = dio_placed_bounds(placed);
    if (!dio_placed_fits(list->job, placed, bounds)) return false;
    DioText *text = &list->stream.text;
    dio_add_words(text, list->started ? ",\n{" : "\n{");
    dio_add_labels(text, placed);
    if (placed->symbol) dio_add_label(text, ",\"shape\":", placed->shape);
    if (placed->symbol) dio_add_whole(text, ",\"color\":", dio_placed_tint(placed));
    dio_add_vector(text, ",\"position\":", placed->transform.position);
    dio_add_rotation(text, ",\"rotation\":", placed->transform.rotation);
    dio_add_vector(text, ",\"scale\":", placed->transform.scale);
    dio_add_vector(text, ",\"bounds\":[", bounds.min);
    dio_add_vector(text, ",", bounds.max);
    dio_add_words(text, "]}");
    list->started = true;
    return dio_stream_spill(&list->stream);
}

bool dio_write_json(DioExport *job) {
    List list = {job, {.writer = &job->writer}};
    dio_add_words(&list.stream.text, "{\"instances\":[");
    bool written = job->world->kind->each_placed(job->world, write_instance, &list);
    dio_add_words(&list.stream.text, "\n]}\n");
    written = written && dio_stream_flush(&list.stream);
    if (written && !list.started)
        dio_warning(&job->reporter, "no-effect", DIO_NO_SPAN,
                    "the list is empty: it holds only what a rule has placed");
    dio_text_release(&list.stream.text);
    return written;
}
