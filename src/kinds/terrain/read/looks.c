/* What an element is drawn as: a model, with its simpler forms and its animation, a sprite, or a plain solid.
 */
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

/* Reads all but the first, whose URL it gives. Commas part them where there are any, so that one may have
 * spaces. */
static const char *read_listed_models(DioSceneReader *reader, DioDraft *draft, DioModelRecord *record) {
    DioSpan span = dio_written_span(draft, &record->lod_urls);
    const char *separators = strchr(record->lod_urls, ',') ? "," : DIO_HTML_SPACE;
    const char *next = record->lod_urls;
    const char *first = NULL;
    for (size_t level = 0; *next && level < DIO_LOOK_LEVELS; level++) {
        size_t length = strcspn(next, separators);
        const char *url = dio_arena_string(reader->arena, next, length);
        if (url && level) record->look.models[level] = read_model(reader, url, span);
        if (!level) first = url;
        if (url && !level && record->url && strcmp(url, record->url) != 0)
            dio_warning(reader->reporter, "no-effect", span,
                        "the first of \"lod-urls\" is the finest model, so \"url\" takes its place");
        next += length + strspn(next + length, "," DIO_HTML_SPACE);
    }
    if (*next)
        dio_warning(reader->reporter, "no-effect", span, "only the first %d of \"lod-urls\" are used",
                    DIO_LOOK_LEVELS);
    return first;
}

const DioGuise *dio_read_guise(DioSceneReader *reader, const DioGuiseWish *wish) {
    const char *key =
        dio_arena_print(&reader->scratch, "guise %a %a %d %d %d %a %d %s\n%s\n%s", wish->width, wish->height,
                        wish->directional, wish->bright, wish->walks, wish->speed, wish->clip != NULL,
                        wish->path, wish->clip ? wish->clip : "", wish->animator ? wish->animator : "");
    const DioGuise *guise = dio_made_before(reader, key);
    if (guise || !key) return guise;
    guise = dio_guise_read(&reader->assets->store, wish, reader->reporter);
    if (guise) dio_remember_made(reader, key, guise);
    return guise;
}

static void report_idle(DioSceneReader *reader, const DioDraft *draft, const void *member,
                        const char *where) {
    const DioWritten *written = dio_written(draft, member);
    if (written)
        dio_warning(reader->reporter, "no-effect", written->value->span, "\"%s\" has no effect %s",
                    written->value->key, where);
}

static DioGuiseWish wish_of(DioSceneReader *reader, const DioDraft *draft, const DioModelRecord *record,
                            const char *path, DioSpan span) {
    const DioWalker *player = dio_part(draft, DIO_PART_WALKER);
    const DioAgent *agent = dio_part(draft, DIO_PART_AGENT);
    DioGuiseWish wish = {path,
                         record->clip,
                         NULL,
                         record->width,
                         record->height,
                         record->directional,
                         player || agent,
                         player  ? player->speed
                         : agent ? agent->max_speed
                                 : 0,
                         span,
                         dio_written_span(draft, &record->clip)};
    if (player && wish.width <= 0 && wish.height <= 0) wish.height = PLAYER_CAPSULE.size.y;
    if (record->animator && dio_names_a_sprite(path)) {
        report_idle(reader, draft, &record->animator, "on a sprite, whose \"url\" may be an animator");
    } else if (record->animator) {
        report_idle(reader, draft, &record->clip, "beside \"animator\"");
        wish.clip = NULL;
        wish.clip_span = dio_written_span(draft, &record->animator);
        wish.animator = dio_locate_url(reader, record->animator, wish.clip_span, true);
    }
    return wish;
}

static void wear(DioSceneReader *reader, DioDraft *draft, DioModelRecord *record, const char *url,
                 DioSpan span) {
    DioElement *element = draft->element;
    element->url = url;
    const char *path = dio_locate_url(reader, url, span, true);
    if (!path) return;
    DioGuiseWish wish = wish_of(reader, draft, record, path, span);
    const DioGuise *guise = dio_read_guise(reader, &wish);
    if (!guise) return;
    record->look.models[0] = guise->look->models[0];
    element->machine = guise->machine;
    element->cards = guise->cards;
    const void *const of_sprites[] = {&record->width, &record->height, &record->directional};
    for (size_t i = 0; !record->look.models[0]->is_card && i < DIO_COUNT(of_sprites); i++)
        report_idle(reader, draft, of_sprites[i], "on a model");
}

static void read_models(DioSceneReader *reader, DioDraft *draft, DioModelRecord *record) {
    if (record->url) wear(reader, draft, record, record->url, dio_written_span(draft, &record->url));
    const char *first = record->lod_urls ? read_listed_models(reader, draft, record) : NULL;
    if (first && !record->url) wear(reader, draft, record, first, dio_written_span(draft, &record->lod_urls));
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

static void take_after(DioElement *element, const DioElement *breed) {
    element->url = breed->url;
    element->machine = breed->machine;
    element->cards = breed->cards;
    element->look.models[0] = breed->look.models[0];
}

void dio_give_look(DioSceneReader *reader, DioDraft *draft) {
    DioElement *element = draft->element;
    DioModelRecord *record = dio_part(draft, DIO_PART_MODEL);
    const DioShapeRecord *shape = dio_part(draft, DIO_PART_SHAPE);
    element->look.casts_shadow = true;
    if (record) read_models(reader, draft, record);
    if (element->breed) take_after(element, &element->breed->element);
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
