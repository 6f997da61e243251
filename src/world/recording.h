/* Input as text, a line for each change: `STEP +ACTION`, `STEP -ACTION` or `STEP axis NAME VALUE`. */
#ifndef DIO_WORLD_RECORDING_H
#define DIO_WORLD_RECORDING_H

#include "base/report.h"
#include "world/input.h"

/* Empty when zeroed. */
typedef struct DioRecording {
    DIO_LIST(DioInputChange) changes; /* in order of step */
    size_t played;
} DioRecording;

/* Reports every bad line. */
bool dio_recording_read(DioRecording *recording, const char *path, DioDiagnostics *diagnostics);
bool dio_recording_write(const DioRecording *recording, const char *path, DioDiagnostics *diagnostics);
/* Gives the next change that is due by `step`, or returns false. */
bool dio_recording_next(DioRecording *recording, uint64_t step, DioInputChange *change);
void dio_recording_release(DioRecording *recording);

#endif
