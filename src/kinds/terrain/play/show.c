/* Listing what moves or glows, for a frame. */
#include "kinds/terrain/play/state.h"

static bool add_figure(DioVista *vista, const DioObject *object, DioAffine place, double lag) {
    const DioElement *element = object->element;
    if (element->look.models[0]->is_card && dio_object_is_free(object)) {
        /* A sprite stays upright, so it goes with the middle of a body that rolls. */
        DioVec3 middle =
            dio_mix3(element->look.models[0]->bounds.min, element->look.models[0]->bounds.max, 0.5);
        place.origin = dio_along3(dio_affine_point(&place, middle), DIO_UP, -middle.y * dio_length3(place.y));
    }
    return dio_guise_show(vista, (DioGuise){&element->look, element->machine, element->cards}, &place,
                          object->play->animators, object->animator, lag * DIO_TERRAIN_STEP);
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
            list->failed |= !add_figure(&list->vista, object, place, lag);
        if (element->light) list->failed |= !add_light(&list->vista, element->light, &place);
    }
    list->failed |= !dio_particles_show(play, lag, &list->vista);
}

DioAffine dio_terrain_play_place(const DioWorld *world, const DioElement *element) {
    const DioObject *object = element->moves ? dio_object_of(dio_play_of(world), element) : NULL;
    return object ? object->place : element->world;
}
