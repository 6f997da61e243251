/* Input as text, a line for each change: `STEP +ACTION`, `STEP -ACTION`, `STEP axis NAME VALUE` or `STEP set
 * NAME VALUE`. */
#ifndef DIO_WORLD_RECORDING_H
#define DIO_WORLD_RECORDING_H

#include "base/report.h"
#include "world/world.h"

/* Empty when zeroed. */
typedef struct DioRecording {
    DIO_LIST(DioInputChange) changes; /* in order of step */
    size_t played;
    DioArena names;
} DioRecording;

/* Reports every bad line. The world, which may be NULL, is asked about parameters. */
bool dio_recording_read(DioRecording *recording, const char *path, DioWorld *world,
                        DioDiagnostics *diagnostics);
bool dio_recording_write(const DioRecording *recording, const char *path, DioDiagnostics *diagnostics);
/* Gives the next change that is due by `step`, or returns false. */
bool dio_recording_next(DioRecording *recording, uint64_t step, DioInputChange *change);
void dio_recording_release(DioRecording *recording);

#endif
