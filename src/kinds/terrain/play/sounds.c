/* Each AudioSource element is one of the world's sounds. Of a spawned one's copies, the nearest is heard. */
#include "kinds/terrain/play/state.h"

#include <stdlib.h>

static const double FULL_WITHIN = 4, SILENT_FROM = 80, WIDEST_PAN = 0.8;

static int compare_elements(const void *first, const void *second) {
    const DioObject *a = *(DioObject *const *)first;
    const DioObject *b = *(DioObject *const *)second;
    return a->element != b->element ? (a->element < b->element ? -1 : 1)
                                    : dio_object_index(a) - dio_object_index(b);
}

static bool starts_a_sound(const DioObjects *sounding, size_t index) {
    return index == 0 || sounding->items[index]->element != sounding->items[index - 1]->element;
}

bool dio_sounds_start(DioTerrainPlay *play) {
    for (DioObject *object = play->objects; object < play->objects + play->object_count; object++)
        if (object->element->sound && object->element->sound->bytes.data &&
            !DIO_APPEND(play->sounding, object))
            return false;
    if (play->sounding.count)
        qsort(play->sounding.items, play->sounding.count, sizeof(DioObject *), compare_elements);
    for (size_t i = 0; i < play->sounding.count; i++) {
        const DioAudioSource *source = play->sounding.items[i]->element->sound;
        DioSound sound = {source->event, source->bytes.data, source->bytes.size,
                          source->url,   source->playing,    source->loop};
        if (starts_a_sound(&play->sounding, i) && !DIO_APPEND(play->world->sounds, sound)) return false;
    }
    dio_sounds_step(play);
    return true;
}

/* The ears are the player's, and face as the camera does. */
static void hear(const DioObject *object, DioSound *sound) {
    const DioAudioSource *source = object->element->sound;
    const DioBoom *view = &object->play->chase.now;
    DioVec3 offset = source->spatial ? dio_sub3(object->place.origin, view->focus) : (DioVec3){0};
    double distance = dio_max(dio_length3(offset), FULL_WITHIN);
    double reaching =
        FULL_WITHIN / distance * dio_max((SILENT_FROM - distance) / (SILENT_FROM - FULL_WITHIN), 0);
    double muffling = 1 - dio_clamp(source->volume, 0, 1) * reaching;
    if (object->removed || muffling >= sound->muffling) return;
    sound->muffling = muffling;
    sound->pan = WIDEST_PAN * dio_dot3(offset, dio_gaze(view->yaw - DIO_PI / 2, 0)) / distance;
}

void dio_sounds_step(DioTerrainPlay *play) {
    DioSound *sounds = play->world->sounds.items;
    for (size_t i = 0, count = 0; i < play->sounding.count; i++) {
        if (starts_a_sound(&play->sounding, i)) sounds[count++].muffling = 1;
        hear(play->sounding.items[i], &sounds[count - 1]);
    }
}
