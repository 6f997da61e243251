#include "render/throng.h"

#include <stdlib.h>

enum { FEWEST_FOR_IMPOSTORS = 100 }; /* copies in a scatter; fewer do not repay the taking of pictures */
static const double BLOCK_CARD_RADIUS = 1.5; /* pixels, under which even a block may be a flat picture */
static const double SHRINKING_SHARE = 0.08;  /* of its range, over which a thing dwindles in play */

static bool find_forms(DioThrong *throng, const DioModelLook *look, DioLookForms *found) {
    *found = (DioLookForms){0};
    for (int i = 0; look->models[0] && i < DIO_LOOK_LEVELS; i++) {
        if (!look->models[i]) continue;
        found->forms[i] = dio_form_of(&throng->forms, look->models[i]);
        if (!found->forms[i]) return false;
    }
    return true;
}

static double farthest_corner(DioBounds box) {
    return dio_length3((DioVec3){dio_max(-box.min.x, box.max.x), dio_max(-box.min.y, box.max.y),
                                 dio_max(-box.min.z, box.max.z)});
}

static double reach_of(const DioPiece *piece, const DioLookForms *look) {
    DioBounds box = {piece->local.origin, piece->local.origin};
    for (int i = 0; i < DIO_LOOK_LEVELS; i++)
        if (look->forms[i])
            box = dio_bounds_union(box, dio_bounds_through(look->forms[i]->bounds, &piece->local));
    return farthest_corner(box);
}

static bool index_scatter(DioThrong *throng, const DioScatter *scatter, DioScatterIndex *index) {
    double *reaches = DIO_NEW(&throng->arena, double, scatter->prefab_count + 1);
    index->looks = DIO_NEW(&throng->arena, DioLookForms *, scatter->prefab_count + 1);
    if (!reaches || !index->looks) return false;
    for (uint32_t i = 0; i < scatter->prefab_count; i++) {
        const DioPrefab *prefab = &scatter->prefabs[i];
        DioLookForms *looks = index->looks[i] =
            DIO_NEW(&throng->arena, DioLookForms, prefab->piece_count + 1);
        if (!looks) return false;
        for (uint32_t j = 0; j < prefab->piece_count; j++) {
            const DioPiece *piece = &prefab->pieces[j];
            if (!find_forms(throng, &piece->look, &looks[j])) return false;
            if (!looks[j].forms[0]) continue;
            reaches[i] = dio_max(reach_of(piece, &looks[j]), reaches[i]);
            index->range =
                dio_max(index->range, piece->look.max_distance > 0 ? piece->look.max_distance : HUGE_VAL);
        }
    }
    index->cells = (DioCells){scatter, reaches};
    return dio_cells_build(&index->cells);
}

static void forget_scatters(DioThrong *throng) {
    for (uint32_t i = 0; i < throng->scatter_count; i++) dio_cells_release(&throng->scatters[i].cells);
    dio_arena_release(&throng->arena);
    throng->arena = (DioArena){0};
    throng->scatter_count = 0;
}

bool dio_throng_index(DioThrong *throng, const DioScenery *scenery) {
    for (DioRgb level = 0; level < DIO_COUNT(throng->linear); level++) {
        float linear[3];
        dio_rgb_to_linear(level, linear);
        throng->linear[level] = (uint16_t)lrintf(linear[2] * UINT16_MAX);
    }
    forget_scatters(throng);
    dio_forms_change_scenery(&throng->forms);
    throng->scatters = DIO_NEW(&throng->arena, DioScatterIndex, scenery->scatter_count + 1);
    if (!throng->scatters) return false;
    throng->scatter_count = scenery->scatter_count;
    for (uint32_t i = 0; i < scenery->scatter_count; i++)
        if (!index_scatter(throng, &scenery->scatters[i], &throng->scatters[i])) return false;
    return true;
}

void dio_throng_release(DioThrong *throng) {
    forget_scatters(throng);
    dio_forms_release(&throng->forms);
    free(throng->sightings.items);
    free(throng->batches.items);
    free(throng->places.items);
}

typedef struct Gathering {
    DioThrong *throng;
    const DioView *view;
    const DioQuality *quality;
    const DioScatterIndex *scatter; /* NULL for figures */
    double least_reach;
    size_t most_sightings, shown_copies;
    DioRgb tint; /* of the copy in hand */
    bool failed;
} Gathering;

static bool are_alike(DioBatch a, DioBatch b) {
    return a.form == b.form && a.level == b.level && a.is_mirrored == b.is_mirrored &&
           a.is_small == b.is_small && a.nodes == b.nodes;
}

static void add_sighting(Gathering *gathering, DioBatch wanted, const DioAffine *place) {
    DioThrong *throng = gathering->throng;
    uint32_t *index = &wanted.form->levels[wanted.level].batches[wanted.is_mirrored][wanted.is_small];
    bool joins = *index < throng->batches.count && are_alike(throng->batches.items[*index], wanted);
    uint32_t batch = joins ? *index : (uint32_t)throng->batches.count;
    if (!wanted.nodes) *index = batch;
    DioRgb tint = gathering->tint;
    DioShownCopy shown = {dio_rows_of(place, gathering->view->eye),
                          {throng->linear[tint >> 16 & 255], throng->linear[tint >> 8 & 255],
                           throng->linear[tint & 255], UINT16_MAX}};
    if ((joins || DIO_APPEND(throng->batches, wanted)) &&
        DIO_APPEND(throng->sightings, (DioSighting){shown, batch}))
        throng->batches.items[batch].count++;
    else
        gathering->failed = true;
}

static DioForm *form_at(const DioModelLook *look, const DioLookForms *forms, double distance) {
    DioForm *form = forms->forms[0];
    for (int i = 1; i < DIO_LOOK_LEVELS; i++)
        if (forms->forms[i] && distance > look->level_distances[i - 1]) form = forms->forms[i];
    return form;
}

/* No part of a posed model is farther from some node than the whole is long at rest. */
static DioBounds posed_bounds(const DioForm *form, const DioAffine *nodes) {
    double reach = 2 * farthest_corner(form->bounds);
    DioBounds bounds = form->bounds;
    for (uint32_t i = 0; i < form->model->node_count; i++)
        bounds = dio_bounds_union(bounds, dio_bounds_around(nodes[i].origin, reach));
    return bounds;
}

static double least_radius(const Gathering *gathering) {
    return gathering->view->is_shadow ? gathering->quality->least_caster : gathering->quality->least_radius;
}

static void shrink(DioAffine *place, double factor) {
    *place = (DioAffine){dio_scale3(place->x, factor), dio_scale3(place->y, factor),
                         dio_scale3(place->z, factor), place->origin};
}

static void consider(Gathering *gathering, const DioModelLook *look, const DioLookForms *forms,
                     DioAffine place, const DioAffine *nodes) {
    const DioView *view = gathering->view;
    const DioQuality *quality = gathering->quality;
    if (!forms->forms[0] || (view->is_shadow && !look->casts_shadow)) return;
    double distance = view->is_map ? 0 : dio_length3(dio_sub3(place.origin, view->eye));
    double left = look->max_distance > 0 ? 1 - distance / look->max_distance : 1;
    if (left < 0) return;
    if (left < SHRINKING_SHARE && !quality->is_still) shrink(&place, left / SHRINKING_SHARE);

    DioForm *form = nodes ? forms->forms[0] : form_at(look, forms, distance);
    if (form->model->is_card) place = dio_card_place(view, form->model, &place);
    DioBounds box = dio_bounds_through(nodes ? posed_bounds(form, nodes) : form->bounds, &place);
    double nearest = dio_distance_to_box(view->eye, box);
    if (!(nearest <= view->range) || !dio_view_touches(view, box)) return;

    DioVec3 half = dio_scale3(dio_sub3(form->bounds.max, form->bounds.min), 0.5);
    DioVec3 stretch = {dio_dot3(place.x, place.x), dio_dot3(place.y, place.y), dio_dot3(place.z, place.z)};
    double pixel = dio_view_pixel(view, nearest);
    double radius = sqrt(dio_dot3(dio_times3(half, half), stretch));
    if (!(radius >= least_radius(gathering) * dio_view_speck(view, nearest))) return;

    DioBatch batch = {form, 0, dio_affine_determinant(&place) < 0,
                      radius < quality->small_radius * pixel && !view->is_shadow, nodes};
    const DioScatter *scatter = gathering->scatter ? gathering->scatter->cells.scatter : NULL;
    bool is_common = scatter && scatter->count >= FEWEST_FOR_IMPOSTORS;
    double card_radius = is_common && scatter->is_blockwork && quality->is_fine && !view->is_shadow
                             ? BLOCK_CARD_RADIUS
                             : quality->impostor_radius;
    bool has_own_levels = !nodes && (forms->forms[1] || forms->forms[2]);
    double scale = sqrt(dio_max(dio_max(stretch.x, stretch.y), stretch.z));
    if (is_common && form->suits_impostor && radius < card_radius * pixel)
        batch.level = DIO_IMPOSTOR_LEVEL;
    else if (!has_own_levels || view->is_map)
        batch.level = dio_form_level(&gathering->throng->forms, form, quality->model_error * pixel / scale);
    add_sighting(gathering, batch, &place);
}

static void consider_copies(void *context, const uint32_t *copies, uint32_t count) {
    Gathering *gathering = context;
    const DioScatterIndex *index = gathering->scatter;
    const DioScatter *scatter = index->cells.scatter;
    for (uint32_t i = 0; i < count; i++) __builtin_prefetch(&scatter->poses[copies[i]]);
    for (uint32_t i = 0; i < count && gathering->throng->sightings.count < gathering->most_sightings; i++) {
        if (copies[i] >= gathering->shown_copies ||
            dio_copy_reach(&index->cells, copies[i]) < gathering->least_reach * gathering->view->least_pixel)
            continue;
        uint32_t choice = scatter->choices ? scatter->choices[copies[i]] : 0;
        const DioPrefab *prefab = &scatter->prefabs[choice];
        DioAffine place = dio_copy_place(scatter, copies[i]);
        gathering->tint = dio_copy_tint(scatter, copies[i]);
        for (uint32_t j = 0; j < prefab->piece_count; j++)
            consider(gathering, &prefab->pieces[j].look, &index->looks[choice][j],
                     dio_affine_product(&place, &prefab->pieces[j].local), NULL);
    }
}

static bool sort_by_batch(DioThrong *throng) {
    if (!DIO_RESERVE(throng->places, throng->sightings.count)) return false;
    for (size_t i = 0; i < throng->batches.count; i++) {
        DioBatch *batch = &throng->batches.items[i];
        batch->first = throng->places.count;
        throng->places.count += batch->count;
        batch->count = 0;
    }
    for (size_t i = 0; i < throng->sightings.count; i++) {
        DioBatch *batch = &throng->batches.items[throng->sightings.items[i].batch];
        throng->places.items[batch->first + batch->count++] = throng->sightings.items[i].shown;
    }
    return true;
}

bool dio_throng_gather(DioThrong *throng, const DioVista *vista, const DioView *view,
                       const DioQuality *quality) {
    Gathering gathering = {throng, view, quality, .tint = DIO_RGB_WHITE};
    throng->sightings.count = throng->batches.count = throng->places.count = 0;
    for (size_t i = 0; i < vista->figures.count; i++) {
        const DioFigure *figure = &vista->figures.items[i];
        DioLookForms forms;
        if (!find_forms(throng, figure->look, &forms)) return false;
        consider(&gathering, figure->look, &forms, figure->place,
                 figure->first_node < 0 ? NULL : vista->nodes.items + figure->first_node);
    }
    for (uint32_t i = 0; i < throng->scatter_count; i++) {
        const DioScatterIndex *index = gathering.scatter = &throng->scatters[i];
        gathering.most_sightings = view->is_map ? SIZE_MAX : throng->sightings.count + quality->most_copies;
        gathering.shown_copies = dio_copies_shown(vista, i);
        bool is_marked = view->is_map && index->cells.scatter->map_color;
        gathering.least_reach = is_marked ? DIO_MARK_REACH : least_radius(&gathering);
        dio_cells_visit(&index->cells,
                        &(DioCellQuery){view, view->is_map ? HUGE_VAL : dio_min(index->range, view->range),
                                        gathering.least_reach, consider_copies, &gathering});
    }
    return !gathering.failed && !throng->forms.arena.failed && sort_by_batch(throng);
}
