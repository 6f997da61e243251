/* From an element's records to the components that play uses, with whatever has no effect reported. */
#include "base/suggest.h"
#include "kinds/terrain/read/reader.h"

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static const char *known_role(DioSceneReader *reader, const DioDraft *draft, const DioLabels *labels) {
    static const char *const roles[] = {"visual", "dynamic", "static", "kinematic", NULL};
    for (size_t i = 0; labels->role && roles[i]; i++)
        if (dio_equal_ignoring_case(labels->role, roles[i])) return roles[i];
    if (!labels->role) return "";
    dio_warning(reader->reporter, "unknown-choice", dio_written_span(draft, &labels->role),
                "unknown role \"%s\"", labels->role);
    dio_did_you_mean(reader->reporter, dio_nearest_name(labels->role, roles));
    dio_set_fix(reader->reporter, "use \"visual\", \"dynamic\", \"static\" or \"kinematic\"");
    return labels->role;
}

static void give_labels(DioSceneReader *reader, DioDraft *draft) {
    const DioLabels *labels = dio_part(draft, DIO_PART_LABELS);
    DioElement *element = draft->element;
    element->name = or_empty(labels->name);
    if (!*draft->host->element->name) draft->host->element->name = element->name;
    element->id = or_empty(labels->id);
    element->tag = or_empty(labels->tag);
    element->layer = or_empty(labels->layer);
    element->role = known_role(reader, draft, labels);
    if (labels->script)
        dio_warning(reader->reporter, "no-effect", dio_written_span(draft, &labels->script),
                    "the script \"%s\" is not run", labels->script);
    if (dio_written(draft, &labels->weight) && !dio_is_template(draft))
        dio_warning(reader->reporter, "no-effect", dio_written_span(draft, &labels->weight),
                    "\"weight\" has an effect only on a template");
}

static DioQuat rotation_of(DioSceneReader *reader, const DioDraft *draft, const DioTransformRecord *record) {
    const DioWritten *latest = draft->written;
    while (latest && latest->member != &record->rot && latest->member != &record->euler)
        latest = latest->earlier;
    if (!latest || latest->member != &record->rot || latest->refused) return dio_quat_of_euler(record->euler);
    const double *given = record->rot.items;
    if (record->rot.count == 1) return dio_quat_of_euler((DioVec3){given[0], given[0], given[0]});
    if (record->rot.count == 3) return dio_quat_of_euler((DioVec3){given[0], given[1], given[2]});
    if (record->rot.count == 4) return dio_quat_unit((DioQuat){given[0], given[1], given[2], given[3]});
    dio_error(reader->reporter, "wrong-type", latest->value->span,
              "\"rot\" takes three numbers or four, and has %zu", record->rot.count);
    return DIO_NO_TURN;
}

static void give_transform(DioSceneReader *reader, DioDraft *draft) {
    const DioTransformRecord *record = dio_part(draft, DIO_PART_TRANSFORM);
    if (!record) return;
    bool idle = draft->element->merged || draft->parts[DIO_PART_SCENE];
    if (!idle)
        draft->element->local =
            (DioTransform){record->position, rotation_of(reader, draft, record), record->scale};
    for (const DioWritten *written = draft->written; idle && written; written = written->earlier) {
        if ((uintptr_t)written->member - (uintptr_t)record >= sizeof *record) continue;
        dio_warning(reader->reporter, "no-effect", written->value->key_span, "\"%s\" has no effect: %s",
                    written->value->key,
                    draft->element->merged ? "this element merges into its parent" : "a scene does not move");
    }
}

void dio_report_idle_turn(DioSceneReader *reader, const DioDraft *draft, const char *what) {
    const DioTransformRecord *transform = dio_part(draft, DIO_PART_TRANSFORM);
    const void *const idle[] = {&transform->euler, &transform->rot, &transform->scale};
    for (size_t i = 0; i < DIO_COUNT(idle); i++)
        if (dio_written(draft, idle[i]))
            dio_warning(reader->reporter, "no-effect", dio_written_span(draft, idle[i]),
                        "rotation and scale have no effect on %s", what);
}

static void check_required(DioSceneReader *reader, const DioDraft *draft) {
    for (DioPart part = DIO_PART_BODY; part < DIO_PART_COUNT; part++)
        for (size_t i = 0; draft->parts[part] && i < dio_part_rows[part].schema.field_count; i++) {
            const DioField *field = &dio_part_rows[part].schema.fields[i];
            const char *const *url = (const void *)((char *)draft->parts[part] + field->offset);
            if (field->required && !*url && !dio_written(draft, url))
                dio_warning(reader->reporter, "missing-key", draft->element->span,
                            "it has no \"%s\", and so no effect", field->key);
        }
}

/* A scene has each of these once, or the first few, so copies of them could mean nothing. */
static void drop_unspawnable(DioSceneReader *reader, DioDraft *draft) {
    static const DioPart parts[] = {DIO_PART_WALKER,    DIO_PART_FOLLOW,      DIO_PART_ORBIT,
                                    DIO_PART_SKY_LIGHT, DIO_PART_SUN,         DIO_PART_SKYBOX,
                                    DIO_PART_FOG,       DIO_PART_WATER,       DIO_PART_NOISE,
                                    DIO_PART_VIGNETTE,  DIO_PART_TONEMAPPING, DIO_PART_LANDMARK};
    for (size_t i = 0; i < DIO_COUNT(parts); i++) {
        if (draft->parts[parts[i]])
            dio_warning(reader->reporter, "no-effect", draft->element->span,
                        "\"%s\" has no effect in a template", dio_part_rows[parts[i]].schema.name);
        draft->parts[parts[i]] = NULL;
    }
}

/* Of two parts that do one job, the first that the element has. */
static void *either(DioSceneReader *reader, const DioDraft *draft, DioPart first, DioPart second) {
    if (draft->parts[first] && draft->parts[second])
        dio_warning(reader->reporter, "no-effect", draft->element->span, "\"%s\" has no effect beside \"%s\"",
                    dio_part_rows[second].schema.name, dio_part_rows[first].schema.name);
    return draft->parts[first] ? draft->parts[first] : draft->parts[second];
}

static void give_body(DioSceneReader *reader, DioDraft *draft) {
    DioElement *element = draft->element;
    bool has_body = draft->parts[DIO_PART_BODY];
    if (!has_body && !draft->parts[DIO_PART_COLLIDER]) {
        element->body = element->breed ? element->breed->element.body : NULL;
        element->collider = element->breed ? element->breed->element.collider : NULL;
        return;
    }
    DioRigidbody *body = dio_add_part(reader, draft, DIO_PART_BODY);
    DioCollider *collider = dio_add_part(reader, draft, DIO_PART_COLLIDER);
    if (!body || !collider) return;
    if (!has_body) body->type = DIO_RIGID_FIXED;
    const DioShapeRecord *shape = dio_part(draft, DIO_PART_SHAPE);
    bool sized = dio_written(draft, &collider->size);
    collider->fitted = !sized && !shape && *element->url && element->look.models[0];
    if (shape && !sized) collider->size = shape->size;
    if (shape && !dio_written(draft, &collider->shape)) collider->shape = shape->solid;
    element->body = body;
    element->collider = collider;
    const DioDraft *above = draft->parent;
    while (above && !above->element->body) above = above->parent;
    if (above)
        dio_warning(reader->reporter, "nested-body", element->span,
                    "this body is inside another, and the two move apart");
}

static void give_senses(DioSceneReader *reader, DioDraft *draft) {
    DioElement *element = draft->element;
    DioEmitter *emitter = either(reader, draft, DIO_PART_EMITTER, DIO_PART_BURST);
    DioChaseCamera *camera = either(reader, draft, DIO_PART_FOLLOW, DIO_PART_ORBIT);
    DioAudioSource *sound = dio_part(draft, DIO_PART_SOUND);
    if (emitter) emitter->is_burst = !draft->parts[DIO_PART_EMITTER];
    if (camera) camera->follows = draft->parts[DIO_PART_FOLLOW];
    if (camera && fabs(camera->pitch) > DIO_PI / 2)
        dio_warning(reader->reporter, "bad-number", dio_written_span(draft, &camera->pitch),
                    "\"target-pitch\" is in radians, and %g is past upright", camera->pitch);
    if (sound) sound->bytes = dio_read_bytes(reader, draft, &sound->url);
    if (sound && !*element->url) element->url = or_empty(sound->url);
    element->emitter = emitter;
    element->camera = camera;
    element->sound = sound;
    element->light = either(reader, draft, DIO_PART_POINT_LIGHT, DIO_PART_SPOT_LIGHT);
    if (element->light && element->light->casts_shadow)
        dio_warning(reader->reporter, "no-effect", dio_written_span(draft, &element->light->casts_shadow),
                    "\"cast-shadow\" has no effect: only the sun casts shadows");
}

static void give_landmark(DioSceneReader *reader, DioDraft *draft) {
    DioLandmark *landmark = dio_part(draft, DIO_PART_LANDMARK);
    DioElement *element = draft->element;
    if (!landmark) return;
    element->landmark = landmark;
    landmark->span = dio_written_span(draft, &landmark->leads_to);
    if (landmark->leads_to && !*landmark->leads_to) landmark->leads_to = NULL;
    if (draft->recipe->is_door && !landmark->leads_to) {
        dio_error(reader->reporter, "missing-key", element->span, "it has no \"to\"");
        dio_set_fix(reader->reporter, "write to=\"FILE#SPOT\"");
        dio_note_unfinished(reader);
    } else if (!landmark->leads_to && !*element->name) {
        dio_warning(reader->reporter, "missing-key", element->span,
                    "it has no \"name\", so nothing can lead to it");
    }
}

void dio_give_components(DioSceneReader *reader, DioDraft *draft) {
    DioElement *element = draft->element;
    give_labels(reader, draft);
    give_transform(reader, draft);
    check_required(reader, draft);
    if (element->in_template) drop_unspawnable(reader, draft);
    dio_give_look(reader, draft);
    if (dio_reader_failed(reader)) return;
    give_body(reader, draft);
    give_senses(reader, draft);
    give_landmark(reader, draft);
    element->agent = dio_part(draft, DIO_PART_AGENT);
    element->player = dio_part(draft, DIO_PART_WALKER);
    element->moves = (element->parent && element->parent->moves) ||
                     (element->body && element->body->type != DIO_RIGID_FIXED) || element->agent ||
                     element->player || element->machine || element->custom || element->breed ||
                     element->landmark;
}

static const DioElement *supply(DioSceneReader *reader, const char *recipe) {
    DioDraft *draft = dio_supply_element(reader, recipe);
    if (!dio_reader_failed(reader)) dio_give_components(reader, draft);
    if (draft->element->player && reader->ground)
        draft->element->local.position.y = dio_heightfield_ground(reader->ground, 0, 0);
    draft->element->world = dio_affine_of(draft->element->local);
    return draft->element;
}

void dio_supply_player_and_camera(DioSceneReader *reader) {
    DioTerrainScene *scene = reader->scene;
    for (DioDraft *draft = reader->drafts; draft < reader->drafts + reader->count; draft++) {
        DioElement *element = draft->element;
        if (element->left_out) continue;
        dio_speak_of(reader, draft);
        if ((element->player && scene->player) || (element->camera && scene->camera))
            dio_warning(reader->reporter, "no-effect", element->span, "only the first %s is used",
                        element->player ? "player" : "camera");
        if (scene->player) element->player = NULL;
        if (scene->camera) element->camera = NULL;
        if (element->player) scene->player = element;
        if (element->camera) scene->camera = element;
    }
    if (!scene->player) scene->player = supply(reader, "Player");
    if (!scene->camera) scene->camera = supply(reader, "OrbitCamera");
}
