/* The elements of an .anim.json, as its schema reads them. */
#ifndef DIO_ANIMATION_RECORDS_H
#define DIO_ANIMATION_RECORDS_H

#include "document/schema.h"

enum { DIO_MACHINE_VERSION = 1 };

typedef struct DioMachineRecord {
    DioValue schema, converted, version, image, sheet, grid, pivot, parameters, clips, events, initial, any,
        states, blend_time, model;
} DioMachineRecord;

typedef struct DioGridRecord {
    DioValue w, h, margin, spacing;
} DioGridRecord;

typedef struct DioRectangleRecord {
    DioValue x, y, w, h, rotated, offset, canvas, pivot, image;
} DioRectangleRecord;

typedef struct DioClipRecord {
    DioValue frames, fps, durations, direction, loop, repeat, events, animation, speed;
} DioClipRecord;

typedef struct DioFrameEventRecord {
    DioValue frame, name, time;
} DioFrameEventRecord;

typedef struct DioParameterRecord {
    DioValue type, value, hold;
} DioParameterRecord;

typedef struct DioStateRecord {
    DioValue clip, speed, transitions, blend, clips;
} DioStateRecord;

typedef struct DioTransitionRecord {
    DioValue to, when, blend_time, has_exit_time, self;
} DioTransitionRecord;

extern const DioSchema dio_machine_schema, dio_grid_schema, dio_rectangle_schema, dio_animation_clip_schema,
    dio_frame_event_schema, dio_parameter_schema, dio_machine_state_schema, dio_transition_schema;
extern const char *const dio_parameter_type_names[]; /* ends with NULL */

#endif
