/* Listing what moves or glows, for a frame. */
#include "kinds/terrain/play/state.h"

static bool add_figure(DioVista *vista, const DioObject *object, const DioAffine *place) {
    return DIO_APPEND(vista->figures, (DioFigure){&object->element->look, *place, DIO_NONE});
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
            list->failed |= !add_figure(&list->vista, object, &place);
        if (element->light) list->failed |= !add_light(&list->vista, element->light, &place);
    }
}
