/* Plays a world's sounds at its events. The one called "music" loops for as long as the world does. */
#ifndef DIO_APP_AUDIO_H
#define DIO_APP_AUDIO_H

#include "world/world.h"

#include <diorama/diagnostics.h>

enum { DIO_AUDIO_VOICES = 32 };

/* Silent when zeroed. */
typedef struct DioAudio {
    bool open;
    DIO_LIST(struct Mix_Chunk *) chunks; /* one for each of the world's sounds; NULL if it cannot be played */
    size_t voices[DIO_AUDIO_VOICES];     /* the sound that each last played; SIZE_MAX if another world's */
    bool loops[DIO_AUDIO_VOICES];
    DIO_LIST(struct Mix_Chunk *) ringing; /* those of the world that the player has left */
} DioAudio;

/* After each load. A machine with no sound still plays the game, with a warning. */
void dio_audio_load(DioAudio *audio, const DioWorld *world, DioDiagnostics *diagnostics);
void dio_audio_play(DioAudio *audio, const DioWorld *world); /* after each step */
/* Before the load that follows a door: sounds that have begun play to their end, and loops fade out. */
void dio_audio_let_ring(DioAudio *audio);
void dio_audio_stop(DioAudio *audio); /* until the next load */
void dio_audio_close(DioAudio *audio);

#endif
