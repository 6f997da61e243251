#include "animation/guise.h"

#include "animation/cards.h"
#include "animation/reader.h"
#include "animation/rig.h"
#include "base/suggest.h"

#include <string.h>

/* Further off than this many times its own size, a model is a few pixels and is not worth posing. */
static const double FURTHEST_POSED = 300;
enum { MOST_NAMES_LISTED = 16 };

bool dio_names_a_sprite(const char *path) {
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".webp", ".json"};
    for (size_t i = 0; i < DIO_COUNT(endings); i++)
        if (dio_ends_with_ignoring_case(path, endings[i])) return true;
    return false;
}

static void report_unknown_clip(const DioGuiseWish *wish, const DioMachine *machine, DioReporter *reporter) {
    dio_error(reporter, "unknown-clip", wish->clip_span, "the %s has no clip \"%s\"",
              !machine || machine->model ? "model" : "sprite", wish->clip);
    DioSuggestion suggestion = {.wanted = wish->clip};
    uint32_t count = machine ? machine->state_count : 0;
    for (uint32_t i = 0; i < count; i++) dio_suggestion_offer(&suggestion, machine->states[i].name);
    dio_did_you_mean(reporter, suggestion.best);
    for (uint32_t i = 0; i < count && i < MOST_NAMES_LISTED && *machine->states[i].name; i++)
        dio_set_fix(reporter, "%s\"%s\"", i ? ", " : "its clips are ", machine->states[i].name);
}

static const DioMachine *started_in_clip(DioArena *arena, const DioGuiseWish *wish, const DioMachine *machine,
                                         DioReporter *reporter) {
    if (!machine || !wish->clip) return machine;
    int32_t state = dio_views_find_state(machine, wish->clip);
    if (state == DIO_NONE) report_unknown_clip(wish, machine, reporter);
    DioMachine *copy = state == DIO_NONE ? NULL : DIO_NEW(arena, DioMachine, 1);
    if (!copy) return NULL;
    *copy = *machine;
    copy->initial = &machine->states[state];
    return copy;
}

static const DioMachine *loop_clip(DioStore *store, const DioGuiseWish *wish, const DioModel *model,
                                   DioReporter *reporter) {
    for (uint32_t i = 0; i < model->clip_count; i++)
        if (strcmp(model->clips[i].name, wish->clip) == 0) return dio_rig_for_clip(store, model, i);
    report_unknown_clip(wish, dio_rig_for_clip(store, model, 0), reporter);
    return NULL;
}

static bool read_model(DioStore *store, const DioGuiseWish *wish, DioGuise *guise, const DioModel **model,
                       DioReporter *reporter) {
    *model = dio_store_model(store, wish->path, reporter);
    if (!*model) {
        dio_error(reporter, "cannot-read", wish->span, "cannot use the model \"%s\"", wish->path);
    } else if (wish->animator) {
        guise->machine = dio_rig_read(store, *model, wish->animator, reporter);
        if (!guise->machine)
            dio_error(reporter, "cannot-read", wish->clip_span, "cannot use the animator \"%s\"",
                      wish->animator);
    } else if (wish->clip) {
        guise->machine = loop_clip(store, wish, *model, reporter);
    } else if (wish->walks && (*model)->clip_count) {
        guise->machine = dio_rig_for_walker(store, *model, wish->speed);
        store->arena->failed |= !guise->machine;
    } else {
        return true;
    }
    return guise->machine;
}

static const DioMachine *read_picture(DioStore *store, const DioGuiseWish *wish, DioReporter *reporter) {
    const DioBitmap *bitmap = dio_require_bitmap(store, wish->path, wish->span, reporter);
    if (!bitmap) return NULL;
    return dio_machine_of_frame(store->arena, dio_frame_of(bitmap, 0, 0, (int32_t)bitmap->image.width,
                                                           (int32_t)bitmap->image.height));
}

static const DioMachine *read_animator(DioStore *store, const DioGuiseWish *wish, DioReporter *reporter) {
    const DioMachine *machine = dio_machine_read_with((DioMachineReader){store, reporter}, wish->path);
    if (!machine)
        dio_error(reporter, "cannot-read", wish->span, "cannot use the animator \"%s\"", wish->path);
    bool is_bare_sheet = machine && !machine->model && !machine->parameter_count &&
                         !dio_ends_with_ignoring_case(wish->path, ".anim.json");
    if (!is_bare_sheet || !wish->walks || wish->clip) return machine;
    const DioSheet *sheet = dio_sheet_read(store, wish->path, &(DioReporter){0});
    const DioMachine *walker = sheet ? dio_rig_for_walking_sprite(store, sheet, wish->speed) : NULL;
    return walker ? walker : machine;
}

static bool read_sprite(DioStore *store, const DioGuiseWish *wish, DioGuise *guise, const DioModel **model,
                        DioReporter *reporter) {
    const DioMachine *machine =
        (dio_ends_with_ignoring_case(wish->path, ".json") ? read_animator : read_picture)(store, wish,
                                                                                          reporter);
    machine = guise->machine = started_in_clip(store->arena, wish, machine, reporter);
    if (!machine) return false;
    *model = machine->model;
    if (*model) return true;
    const DioCards *cards = dio_cards_of(store->arena, machine, wish, reporter);
    if (!cards) return false;
    *model = dio_first_card(cards);
    if (dio_machine_is_still(machine)) guise->machine = NULL;
    if (guise->machine) guise->cards = cards;
    return true;
}

const DioGuise *dio_guise_read(DioStore *store, const DioGuiseWish *wish, DioReporter *reporter) {
    DioGuise *guise = DIO_NEW(store->arena, DioGuise, 1);
    DioModelLook *look = DIO_NEW(store->arena, DioModelLook, 1);
    if (!guise || !look) return NULL;
    guise->look = look;
    look->casts_shadow = true;
    return (dio_names_a_sprite(wish->path) ? read_sprite : read_model)(store, wish, guise, &look->models[0],
                                                                       reporter)
               ? guise
               : NULL;
}

DioGuiseWish dio_guise_wish_of(const DioBreed *breed, const char *path) {
    return (DioGuiseWish){path,
                          breed->clip,
                          .width = breed->height > 0 ? 0 : breed->width,
                          .height = breed->height,
                          .directional = breed->directional,
                          .bright = breed->bright,
                          .span = DIO_NO_SPAN,
                          .clip_span = DIO_NO_SPAN};
}

DioBounds dio_breed_bounds(const DioBreed *breed, const DioGuise *guise) {
    DioBounds bounds = guise ? guise->look->models[0]->bounds : (DioBounds){{-0.5, 0, -0.5}, {0.5, 1, 0.5}};
    if (breed->width > 0) {
        bounds.min.x = bounds.min.z = -breed->width / 2;
        bounds.max.x = bounds.max.z = breed->width / 2;
    }
    if (breed->height > 0) bounds.max.y = bounds.min.y + breed->height;
    return bounds;
}

bool dio_guise_show(DioVista *vista, DioGuise guise, const DioAffine *place, const DioAnimators *set,
                    DioAnimator animator, double seconds_ago) {
    const DioModelLook *look = guise.look;
    const DioModel *model = look->models[0];
    DioFigure figure = {look, *place, DIO_NONE};
    double distance = dio_length3(dio_sub3(place->origin, vista->lens.eye));
    double size = dio_length3(dio_affine_direction(place, dio_sub3(model->bounds.max, model->bounds.min)));
    bool is_map = vista->lens.map_span > 0;
    if (!is_map && look->max_distance > 0 && distance - size > look->max_distance) return true;
    if (guise.cards) {
        dio_choose_card(guise.cards, set, animator, &vista->lens, &figure);
    } else if (animator && !is_map && distance < FURTHEST_POSED * size) {
        if (!DIO_RESERVE(vista->nodes, vista->nodes.count + model->node_count + 1)) return false;
        figure.first_node = (int64_t)vista->nodes.count;
        dio_rig_pose(set, animator, model, seconds_ago, vista->nodes.items + vista->nodes.count);
        vista->nodes.count += model->node_count;
    }
    return DIO_APPEND(vista->figures, figure);
}
