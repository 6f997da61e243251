/* Listing what moves or glows, for a frame. */
#include "animation/rig.h"
#include "kinds/terrain/play/state.h"

/* Further off than this many times its own size, a model is a few pixels and is not worth posing. */
static const double FURTHEST_POSED = 300;

static bool add_figure(DioVista *vista, const DioObject *object, const DioAffine *place, double lag) {
    const DioModelLook *look = &object->element->look;
    const DioModel *model = look->models[0];
    DioFigure figure = {look, *place, DIO_NONE};
    double distance = dio_length3(dio_sub3(place->origin, vista->lens.eye));
    double size = dio_length3(dio_affine_direction(place, dio_sub3(model->bounds.max, model->bounds.min)));
    bool is_map = vista->lens.map_span > 0;
    if (!is_map && look->max_distance > 0 && distance - size > look->max_distance) return true;
    if (object->animator && !is_map && distance < FURTHEST_POSED * size) {
        if (!DIO_RESERVE(vista->nodes, vista->nodes.count + model->node_count + 1)) return false;
        figure.first_node = (int64_t)vista->nodes.count;
        dio_rig_pose(object->play->animators, object->animator, model, lag * DIO_TERRAIN_STEP,
                     vista->nodes.items + vista->nodes.count);
        vista->nodes.count += model->node_count;
    }
    return DIO_APPEND(vista->figures, figure);
}

static bool add_light(DioVista *vista, const DioLightSource *light, const DioAffine *place) {
    return DIO_APPEND(vista->lights, (DioLocalLight){place->origin, dio_unit3(dio_scale3(place->z, -1)),
                                                     light->color, light->intensity, light->distance,
                                                     light->decay, light->angle, light->penumbra});
}

void dio_terrain_play_show(const DioWorld *world, double lag, DioDrawList *list) {
    const DioTerrainPlay *play = dio_play_of(world);
    for (const DioObject *object = play->objects; object < play->objects + play->object_count; object++) {
        const DioElement *element = object->element;
        if (object->removed) continue;
        DioAffine place = dio_object_seen(object, lag);
        if (element->moves && element->look.models[0])
            list->failed |= !add_figure(&list->vista, object, &place, lag);
        if (element->light) list->failed |= !add_light(&list->vista, element->light, &place);
    }
    list->failed |= !dio_particles_show(play, lag, &list->vista);
}

/* The objects of a scene's own elements come first, in order. */
DioAffine dio_terrain_play_place(const DioWorld *world, const DioElement *element) {
    const DioTerrainPlay *play = dio_play_of(world);
    for (size_t low = 0, high = element->moves ? play->object_count : 0; low < high;) {
        size_t middle = (low + high) / 2;
        const DioElement *found = play->objects[middle].element;
        if (found == element) return play->objects[middle].place;
        if (found->in_template || found > element)
            high = middle;
        else
            low = middle + 1;
    }
    return element->world;
}
