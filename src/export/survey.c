#include "export/survey.h"

#include "assets/model_parts.h"
#include "world/landscape.h"

#include <stdlib.h>

static DioUsedModel measure(const DioModel *model) {
    DioUsedModel used = {model};
    const DioModelNode *last = NULL;
    for (DioPart part = {model}; dio_next_part(&part); last = part.node) {
        used.vertex_count += part.primitive->vertex_count;
        used.mesh_nodes += part.node != last;
        used.has_colors |= part.primitive->has_colors;
    }
    return used;
}

int32_t dio_survey_model(DioSurvey *survey, const DioModel *model) {
    if (model == survey->last_model) return survey->last_number;
    int32_t number = dio_keys_add(&survey->ids, &model->id, sizeof model->id);
    if (number == DIO_NONE ||
        ((size_t)number == survey->models.count && !DIO_APPEND(survey->models, measure(model))))
        return DIO_NONE;
    survey->last_model = model;
    survey->last_number = number;
    return number;
}

static bool count_placed(const DioPlaced *placed, void *context) {
    DioSurvey *survey = context;
    DioBounds bounds = dio_placed_bounds(placed);
    if (!dio_placed_fits(survey->job, placed, bounds)) return false;
    survey->footprint = dio_bounds_union(survey->footprint, bounds);
    survey->placed_count++;
    if (!placed->model) return true;
    int32_t number = dio_survey_model(survey, placed->model);
    if (number != DIO_NONE) survey->models.items[number].copies++;
    return number != DIO_NONE;
}

static bool add_scenery(DioSurvey *survey, DioModel *model, DioVec3 centre) {
    if (!model) return false;
    model->id = (uint64_t)dio_hash_name(model->name) << 32 | survey->scenery.count;
    DioTransform transform = {centre, DIO_NO_TURN, {1, 1, 1}};
    DioPlaced placed = {"", "", model->name, "", model, dio_affine_of(transform), transform};
    return DIO_APPEND(survey->scenery, placed) && count_placed(&placed, survey);
}

bool dio_survey_take(DioSurvey *survey) {
    const DioWorld *world = survey->job->world;
    survey->footprint = DIO_EMPTY_BOUNDS;
    bool taken = world->kind->each_placed(world, count_placed, survey);
    DioBounds footprint = survey->footprint;
    DioArena *arena = &survey->job->arena;
    for (uint32_t i = 0; taken && world->scenery && i < world->scenery->land_count; i++) {
        const DioLand *land = &world->scenery->lands[i];
        taken = add_scenery(survey, dio_model_of_land(arena, land, footprint), land->field.origin);
    }
    for (uint32_t i = 0; taken && world->scenery && i < world->scenery->water_count; i++) {
        const DioWater *water = &world->scenery->waters[i];
        taken = add_scenery(survey, dio_model_of_water(arena, water), water->centre);
    }
    return taken;
}

bool dio_survey_each(const DioSurvey *survey, DioPlacedVisitor *visit, void *context) {
    const DioWorld *world = survey->job->world;
    bool going = world->kind->each_placed(world, visit, context);
    for (size_t i = 0; going && i < survey->scenery.count; i++)
        going = visit(&survey->scenery.items[i], context);
    return going;
}

void dio_survey_release(DioSurvey *survey) {
    dio_keys_release(&survey->ids);
    free(survey->models.items);
    free(survey->scenery.items);
}

DioBytes dio_placed_title(const DioPlaced *placed) {
    const char *slash = strrchr(placed->url, '/');
    const char *file = slash ? slash + 1 : placed->url;
    const char *title = *placed->name              ? placed->name
                        : *file && !placed->symbol ? file
                                                   : dio_placed_maker(placed);
    const char *dot = title == file ? strrchr(file, '.') : NULL;
    return (DioBytes){(const uint8_t *)title, dot && dot != file ? (size_t)(dot - file) : strlen(title)};
}
