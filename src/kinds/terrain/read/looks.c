/* What an element is drawn as: a model, with its simpler forms and its animation, or a plain solid. */
#include "animation/rig.h"
#include "base/suggest.h"
#include "document/html.h"
#include "kinds/terrain/read/reader.h"

#include <string.h>

static const DioShapeRecord AGENT_BALL = {DIO_SOLID_SPHERE, {0.44, 0.44, 0.44}, 0x7E57C2};
static const DioShapeRecord PLAYER_CAPSULE = {DIO_SOLID_CAPSULE, {0.6, 1.5, 0.6}, 0xF2A33C};

static const DioModel *read_model(DioSceneReader *reader, const char *url, DioSpan span) {
    const char *path = dio_locate_url(reader, url, span, true);
    const DioModel *model = path ? dio_store_model(&reader->assets->store, path, reader->reporter) : NULL;
    if (path && !model) dio_error(reader->reporter, "cannot-read", span, "cannot use the model \"%s\"", path);
    return model;
}

/* Commas part the URLs where there are any, so that a URL may have spaces. */
static void read_listed_models(DioSceneReader *reader, DioDraft *draft, DioModelRecord *record) {
    DioSpan span = dio_written_span(draft, &record->lod_urls);
    const char *separators = strchr(record->lod_urls, ',') ? "," : DIO_HTML_SPACE;
    const char *next = record->lod_urls;
    for (size_t level = 0; *next && level < DIO_LOOK_LEVELS; level++) {
        size_t length = strcspn(next, separators);
        const char *url = dio_arena_string(reader->arena, next, length);
        if (url && (level || !record->url)) record->look.models[level] = read_model(reader, url, span);
        if (!level && !record->url) draft->element->url = url;
        if (url && !level && record->url && strcmp(url, record->url) != 0)
            dio_warning(reader->reporter, "no-effect", span,
                        "the first of \"lod-urls\" is the finest model, so \"url\" takes its place");
        next += length + strspn(next + length, "," DIO_HTML_SPACE);
    }
    if (*next)
        dio_warning(reader->reporter, "no-effect", span, "only the first %d of \"lod-urls\" are used",
                    DIO_LOOK_LEVELS);
}

static void read_models(DioSceneReader *reader, DioDraft *draft, DioModelRecord *record) {
    if (record->url) {
        draft->element->url = record->url;
        record->look.models[0] = read_model(reader, record->url, dio_written_span(draft, &record->url));
    }
    if (record->lod_urls) read_listed_models(reader, draft, record);
    for (size_t i = 0; i < DIO_COUNT(record->lod_url); i++)
        if (record->lod_url[i])
            record->look.models[i + 1] =
                read_model(reader, record->lod_url[i], dio_written_span(draft, &record->lod_url[i]));
    if (!record->url && !record->lod_urls && !dio_written(draft, &record->url) &&
        !draft->parts[DIO_PART_AGENT] && !draft->parts[DIO_PART_WALKER]) {
        dio_error(reader->reporter, "missing-key", draft->element->span, "it has no \"url\"");
        dio_note_unfinished(reader);
    }
    draft->element->look = record->look;
}

static const DioMachine *loop_clip(DioSceneReader *reader, const DioModel *model, const char *name,
                                   DioSpan span) {
    DioSuggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; i < model->clip_count; i++) {
        if (strcmp(model->clips[i].name, name) == 0)
            return dio_rig_for_clip(&reader->assets->store, model, i);
        dio_suggestion_offer(&suggestion, model->clips[i].name);
    }
    dio_error(reader->reporter, "unknown-clip", span, "the model has no clip \"%s\"", name);
    dio_did_you_mean(reader->reporter, suggestion.best);
    for (uint32_t i = 0; i < model->clip_count && i < 16; i++)
        dio_set_fix(reader->reporter, "%s\"%s\"", i ? ", " : "its clips are ", model->clips[i].name);
    return NULL;
}

static const DioMachine *read_animator(DioSceneReader *reader, const DioModel *model, const char *url,
                                       DioSpan span) {
    const char *path = dio_locate_url(reader, url, span, true);
    const DioMachine *machine =
        path ? dio_rig_read(&reader->assets->store, model, path, reader->reporter) : NULL;
    if (path && !machine)
        dio_error(reader->reporter, "cannot-read", span, "cannot use the animator \"%s\"", path);
    return machine;
}

static const DioMachine *machine_for(DioSceneReader *reader, const DioDraft *draft,
                                     const DioModelRecord *record) {
    const DioModel *model = record->look.models[0];
    const DioWalker *player = dio_part(draft, DIO_PART_WALKER);
    const DioAgent *agent = dio_part(draft, DIO_PART_AGENT);
    if (!model || !(record->animator || record->clip || (model->clip_count && (player || agent))))
        return NULL;
    if (record->animator && record->clip)
        dio_warning(reader->reporter, "no-effect", dio_written_span(draft, &record->clip),
                    "\"clip\" has no effect beside \"animator\"");
    double speed = player ? player->speed : agent ? agent->max_speed : 0;
    const char *key = dio_arena_print(&reader->scratch, "rig %p %g %d %s", (const void *)model, speed,
                                      record->animator != NULL,
                                      record->animator ? record->animator
                                      : record->clip   ? record->clip
                                                       : "");
    const DioMachine *machine = dio_made_before(reader, key);
    if (machine) return machine;
    machine = record->animator
                  ? read_animator(reader, model, record->animator, dio_written_span(draft, &record->animator))
              : record->clip ? loop_clip(reader, model, record->clip, dio_written_span(draft, &record->clip))
                             : dio_rig_for_walker(&reader->assets->store, model, speed);
    if (!machine && !record->animator && !record->clip) reader->arena->failed = true;
    dio_remember_made(reader, key, machine);
    return machine;
}

/* The same solid with its origin at the bottom. */
static const DioModel *stood_up(DioArena *arena, const DioModel *solid) {
    DioModel *model = DIO_NEW(arena, DioModel, 1);
    DioModelNode *node = DIO_NEW(arena, DioModelNode, 1);
    if (!solid || !model || !node) return NULL;
    *node = solid->nodes[0];
    node->local.position.y = -solid->bounds.min.y;
    node->rest = dio_affine_of(node->local);
    *model = *solid;
    model->id++;
    model->nodes = node;
    model->bounds = dio_bounds_through(solid->bounds, &node->rest);
    return model;
}

static const DioModel *solid_model(DioSceneReader *reader, const DioShapeRecord *shape) {
    const char *key = dio_arena_print(&reader->scratch, "solid %d %a %a %a %u", shape->solid, shape->size.x,
                                      shape->size.y, shape->size.z, shape->color);
    const DioModel *model = dio_made_before(reader, key);
    if (model) return model;
    model =
        dio_model_of_solid(reader->assets->store.arena, (DioSolid)shape->solid, shape->size, shape->color);
    reader->assets->store.arena->failed |= !model;
    dio_remember_made(reader, key, model);
    return model;
}

void dio_give_look(DioSceneReader *reader, DioDraft *draft) {
    DioElement *element = draft->element;
    DioModelRecord *record = dio_part(draft, DIO_PART_MODEL);
    const DioShapeRecord *shape = dio_part(draft, DIO_PART_SHAPE);
    element->look.casts_shadow = true;
    if (record) read_models(reader, draft, record);
    if (record) element->machine = machine_for(reader, draft, record);
    const DioModel **model = &element->look.models[0];
    if (*model && shape)
        dio_warning(reader->reporter, "no-effect", element->span, "its model is drawn, and not its solid");
    if (!*model && shape) *model = solid_model(reader, shape);
    if (!*model && draft->parts[DIO_PART_WALKER])
        *model = stood_up(reader->arena, solid_model(reader, &PLAYER_CAPSULE));
    if (!*model && draft->parts[DIO_PART_AGENT]) *model = solid_model(reader, &AGENT_BALL);

    const DioDraft *root = draft;
    while (root->element->in_template) root = root->parent;
    const DioGroupRecord *group = dio_part(root, DIO_PART_GROUP);
    if (group && !(record && dio_written(draft, &record->look.max_distance)))
        element->look.max_distance = group->max_distance;
}
