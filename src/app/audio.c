#include "app/audio.h"

#include "base/report.h"

#include <SDL_mixer.h>

enum { RATE = 44100, BUFFER_SAMPLES = 1024, VOICES = 16 };

static void drop_chunks(DioAudio *audio) {
    for (size_t i = 0; i < audio->chunks.count; i++) Mix_FreeChunk(audio->chunks.items[i]);
    audio->chunks.count = 0;
}

void dio_audio_load(DioAudio *audio, const DioWorld *world, DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics};
    drop_chunks(audio);
    if (world->sounds.count && !audio->open) {
        audio->open = Mix_OpenAudio(RATE, AUDIO_S16SYS, 2, BUFFER_SAMPLES) == 0;
        if (!audio->open)
            dio_warning(&reporter, "no-sound", DIO_NO_SPAN, "there is no sound: %s", Mix_GetError());
        if (audio->open) Mix_AllocateChannels(VOICES);
    }
    for (size_t i = 0; audio->open && i < world->sounds.count && DIO_RESERVE(audio->chunks, i + 1); i++) {
        const DioSound *sound = &world->sounds.items[i];
        Mix_Chunk *chunk = audio->chunks.items[audio->chunks.count++] =
            Mix_LoadWAV_RW(SDL_RWFromConstMem(sound->bytes, (int)sound->size), 1);
        if (!chunk)
            dio_warning(&reporter, "bad-sound", DIO_NO_SPAN, "the sound \"%s\" cannot be played: %s",
                        sound->event, Mix_GetError());
        if (chunk && dio_equal_ignoring_case(sound->event, "music")) Mix_PlayChannel(-1, chunk, -1);
    }
}

void dio_audio_play(const DioAudio *audio, const DioWorld *world) {
    for (size_t i = 0; world->events.count && i < audio->chunks.count; i++) {
        bool due = false;
        for (size_t j = 0; j < world->events.count; j++)
            due |= dio_equal_ignoring_case(world->events.items[j].name, world->sounds.items[i].event);
        if (due && audio->chunks.items[i]) Mix_PlayChannel(-1, audio->chunks.items[i], 0);
    }
}

void dio_audio_close(DioAudio *audio) {
    drop_chunks(audio);
    free(audio->chunks.items);
    if (audio->open) Mix_CloseAudio();
    Mix_Quit();
}
