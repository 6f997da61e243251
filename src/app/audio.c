#include "app/audio.h"

#include "base/report.h"

#include <SDL_mixer.h>
#include <math.h>

enum { RATE = 44100, BUFFER_SAMPLES = 1024, FADE_MILLISECONDS = 600 };

static void drop_chunks(DioAudio *audio) {
    while (audio->chunks.count) Mix_FreeChunk(audio->chunks.items[--audio->chunks.count]);
}

static void drop_ringing(DioAudio *audio) {
    while (audio->ringing.count) Mix_FreeChunk(audio->ringing.items[--audio->ringing.count]);
}

void dio_audio_stop(DioAudio *audio) {
    drop_chunks(audio);
    drop_ringing(audio);
}

void dio_audio_let_ring(DioAudio *audio) {
    drop_ringing(audio);
    while (audio->chunks.count && DIO_APPEND(audio->ringing, audio->chunks.items[audio->chunks.count - 1]))
        audio->chunks.count--;
    for (int voice = 0; audio->open && voice < DIO_AUDIO_VOICES; voice++) {
        if (audio->loops[voice]) Mix_FadeOutChannel(voice, FADE_MILLISECONDS);
        audio->voices[voice] = SIZE_MAX;
    }
}

static void balance(int voice, const DioSound *sound) {
    Mix_Volume(voice, (int)lround(MIX_MAX_VOLUME * (1 - sound->muffling)));
    Mix_SetPanning(voice, (Uint8)(UINT8_MAX * fmin(1 - sound->pan, 1)),
                   (Uint8)(UINT8_MAX * fmin(1 + sound->pan, 1)));
}

/* One that loops is not started twice. */
static void start(DioAudio *audio, const DioWorld *world, size_t index, bool loops) {
    if (!audio->chunks.items[index] || world->sounds.items[index].muffling >= 1) return;
    for (int voice = 0; loops && voice < DIO_AUDIO_VOICES; voice++)
        if (Mix_Playing(voice) && audio->voices[voice] == index) return;
    int voice = Mix_GroupAvailable(-1);
    if (voice < 0) return;
    audio->voices[voice] = index;
    audio->loops[voice] = loops;
    balance(voice, &world->sounds.items[index]);
    Mix_PlayChannel(voice, audio->chunks.items[index], loops ? -1 : 0);
}

void dio_audio_load(DioAudio *audio, const DioWorld *world, DioDiagnostics *diagnostics) {
    DioReporter reporter = {.list = diagnostics};
    drop_chunks(audio);
    if (world->sounds.count && !audio->open) {
        audio->open = Mix_OpenAudio(RATE, AUDIO_S16SYS, 2, BUFFER_SAMPLES) == 0;
        if (!audio->open)
            dio_warning(&reporter, "no-sound", DIO_NO_SPAN, "there is no sound: %s", Mix_GetError());
        if (audio->open) Mix_AllocateChannels(DIO_AUDIO_VOICES);
    }
    for (size_t i = 0; audio->open && i < world->sounds.count && DIO_RESERVE(audio->chunks, i + 1); i++) {
        const DioSound *sound = &world->sounds.items[i];
        Mix_Chunk *chunk = audio->chunks.items[audio->chunks.count++] =
            Mix_LoadWAV_RW(SDL_RWFromConstMem(sound->bytes, (int)sound->size), 1);
        if (!chunk)
            dio_warning(&reporter, "bad-sound", DIO_NO_SPAN, "the sound \"%s\" cannot be played: %s",
                        sound->name ? sound->name : sound->event, Mix_GetError());
        bool is_music = !sound->name && dio_equal_ignoring_case(sound->event, "music");
        if (is_music || sound->starts_playing) start(audio, world, i, is_music || sound->loops);
    }
}

/* It needs a voice only while it can be heard. */
static bool is_ambient(const DioSound *sound) {
    return sound->loops && sound->starts_playing;
}

void dio_audio_play(DioAudio *audio, const DioWorld *world) {
    for (size_t i = 0; i < audio->chunks.count; i++) {
        const DioSound *sound = &world->sounds.items[i];
        bool due = is_ambient(sound);
        for (size_t j = 0; sound->event && j < world->events.count; j++)
            due |= dio_equal_ignoring_case(world->events.items[j].name, sound->event);
        if (due) start(audio, world, i, sound->loops);
    }
    for (int voice = 0; audio->chunks.count && voice < DIO_AUDIO_VOICES; voice++) {
        if (!Mix_Playing(voice) || audio->voices[voice] == SIZE_MAX) continue;
        const DioSound *sound = &world->sounds.items[audio->voices[voice]];
        balance(voice, sound);
        if (is_ambient(sound) && sound->muffling >= 1) Mix_HaltChannel(voice);
    }
}

void dio_audio_close(DioAudio *audio) {
    dio_audio_stop(audio);
    free(audio->chunks.items);
    free(audio->ringing.items);
    if (audio->open) Mix_CloseAudio();
    Mix_Quit();
}
