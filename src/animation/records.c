#include "animation/records.h"

#include "animation/machine.h"
#include "animation/sheet.h"
#include "assets/conversion.h"
#include "base/limits.h"

#define SCHEMA(name, fields)                                                                                 \
    { name, fields, DIO_COUNT(fields) }
#define SIDE .required = true, .min = 1, .max = DIO_MAX_IMAGE_SIDE

const char *const dio_parameter_type_names[] = {"number", "boolean", "trigger", NULL};

static const DioField grid_fields[] = {
    DIO_FIELD(DioGridRecord, w, "w", INTEGER, "A cell's width in pixels.", SIDE),
    DIO_FIELD(DioGridRecord, h, "h", INTEGER, "A cell's height in pixels.", SIDE),
    DIO_FIELD(DioGridRecord, margin, "margin", INTEGER, "Pixels before the first row and column.",
              .max = DIO_MAX_IMAGE_SIDE),
    DIO_FIELD(DioGridRecord, spacing, "spacing", INTEGER, "Pixels between cells.", .max = DIO_MAX_IMAGE_SIDE),
};
const DioSchema dio_grid_schema = SCHEMA("grid", grid_fields);

static const DioField rectangle_fields[] = {
    DIO_FIELD(DioRectangleRecord, x, "x", INTEGER, "Its left edge in the image.", .required = true),
    DIO_FIELD(DioRectangleRecord, y, "y", INTEGER, "Its top edge in the image.", .required = true),
    DIO_FIELD(DioRectangleRecord, w, "w", INTEGER, "Its upright width.", SIDE),
    DIO_FIELD(DioRectangleRecord, h, "h", INTEGER, "Its upright height.", SIDE),
    DIO_FIELD(DioRectangleRecord, rotated, "rotated", BOOLEAN, "It is stored turned 90 degrees clockwise."),
    DIO_FIELD(DioRectangleRecord, offset, "offset", NUMBERS,
              "[x, y]: its place on the canvas that it was trimmed from."),
    DIO_FIELD(DioRectangleRecord, canvas, "canvas", NUMBERS, "[w, h] before it was trimmed.", .min = 1,
              .max = DIO_MAX_IMAGE_SIDE),
    DIO_FIELD(DioRectangleRecord, pivot, "pivot", NUMBERS, "Its own pivot."),
    DIO_FIELD(DioRectangleRecord, image, "image", STRING, "Its own image."),
};
const DioSchema dio_rectangle_schema = SCHEMA("frame", rectangle_fields);

static const DioField event_fields[] = {
    DIO_FIELD(DioFrameEventRecord, frame, "frame", INTEGER, "An index into the clip's frames.",
              .computed = true, .max = DIO_MAX_CLIP_FRAMES),
    DIO_FIELD(DioFrameEventRecord, time, "time", NUMBER,
              "For a model, in place of frame: seconds into the animation.", .computed = true,
              .max = DIO_LARGEST_NUMBER),
    DIO_FIELD(DioFrameEventRecord, name, "name", STRING, "What is reported when that frame is entered.",
              .required = true),
};
const DioSchema dio_frame_event_schema = SCHEMA("event", event_fields);

static const DioField clip_fields[] = {
    DIO_FIELD(
        DioClipRecord, frames, "frames", ANY,
        "An array. Each is an index into the grid or the sheet, a sheet frame's name, or {x, y, w, h}."),
    DIO_FIELD(DioClipRecord, fps, "fps", NUMBER, "Frames a second.", .initial = DIO_DEFAULT_FPS,
              .positive = true, .max = 1e9),
    DIO_FIELD(DioClipRecord, durations, "durations", NUMBERS, "Seconds for each frame, in place of fps.",
              .positive = true, .max = 1e9),
    DIO_FIELD(DioClipRecord, direction, "direction", CHOICE, "The order of play.",
              .choices = dio_direction_names),
    DIO_FIELD(DioClipRecord, loop, "loop", BOOLEAN,
              "If false it plays once, or there and back, and finishes.", .initial = 1),
    DIO_FIELD(DioClipRecord, repeat, "repeat", INTEGER, "Plays this many passes and finishes.",
              .computed = true, .min = 1, .max = 1e9),
    DIO_FIELD(DioClipRecord, events, "events", TABLES, "Reported as their frames are entered.",
              .element = &dio_frame_event_schema),
    DIO_FIELD(DioClipRecord, animation, "animation", STRING,
              "For a model: its name in the glTF file, by default the clip's own."),
    DIO_FIELD(DioClipRecord, speed, "speed", NUMBER, "For a model: multiplies the animation's rate.",
              .initial = 1, .min = 1e-3, .max = 1e3),
};
const DioSchema dio_animation_clip_schema = SCHEMA("clip", clip_fields);

static const DioField parameter_fields[] = {
    DIO_FIELD(DioParameterRecord, type, "type", CHOICE, "What it holds.", .required = true,
              .choices = dio_parameter_type_names),
    DIO_FIELD(DioParameterRecord, value, "value", ANY, "A number's or a boolean's first value."),
    DIO_FIELD(DioParameterRecord, hold, "hold", NUMBER, "Seconds that a trigger waits to be used.",
              .max = DIO_LARGEST_NUMBER),
};
const DioSchema dio_parameter_schema = SCHEMA("parameter", parameter_fields);

static const DioField transition_fields[] = {
    DIO_FIELD(DioTransitionRecord, to, "to", STRING, "The state that it leads to.", .required = true),
    DIO_FIELD(DioTransitionRecord, when, "when", STRING,
              "A condition, or \"@name\" for a callback. Without one it always passes."),
    DIO_FIELD(DioTransitionRecord, blend_time, "blendTime", NUMBER, "Seconds of crossfade; 0 is a cut.",
              .computed = true, .max = DIO_LARGEST_NUMBER),
    DIO_FIELD(DioTransitionRecord, has_exit_time, "hasExitTime", BOOLEAN,
              "It waits for the end of the clip."),
    DIO_FIELD(DioTransitionRecord, self, "self", BOOLEAN, "In \"any\": it may restart its own target."),
};
const DioSchema dio_transition_schema = SCHEMA("transition", transition_fields);

static const DioField state_fields[] = {
    DIO_FIELD(DioStateRecord, clip, "clip", ANY,
              "A clip's name, by default the state's own; null keeps the last picture."),
    DIO_FIELD(DioStateRecord, blend, "blend", STRING, "A number parameter, by which \"clips\" are mixed."),
    DIO_FIELD(DioStateRecord, clips, "clips", ANY,
              "With \"blend\": for each clip's name, the value at which it alone shows."),
    DIO_FIELD(DioStateRecord, speed, "speed", NUMBER, "Multiplies the clip's rate.", .initial = 1,
              .max = DIO_LARGEST_NUMBER),
    DIO_FIELD(DioStateRecord, transitions, "transitions", TABLES, "The first that passes is taken.",
              .element = &dio_transition_schema),
};
const DioSchema dio_machine_state_schema = SCHEMA("state", state_fields);

static const DioField machine_fields[] = {
    DIO_FIELD(DioMachineRecord, schema, "$schema", STRING, "For text editors."),
    DIO_FIELD(DioMachineRecord, converted, DIO_JSON_SEAL_KEY, STRING,
              "Written by convert, to know a file that it may replace."),
    DIO_FIELD(DioMachineRecord, version, "version", INTEGER, "Of the format.", .initial = DIO_MACHINE_VERSION,
              .min = 1, .max = DIO_LARGEST_NUMBER),
    DIO_FIELD(DioMachineRecord, image, "image", STRING, "A PNG, JPEG or WebP, relative to this file."),
    DIO_FIELD(DioMachineRecord, sheet, "sheet", STRING,
              "An export of Aseprite or TexturePacker, whose tags become clips."),
    DIO_FIELD(DioMachineRecord, model, "model", STRING, "A glTF file, whose animations become clips."),
    DIO_FIELD(DioMachineRecord, grid, "grid", TABLE, "Cuts the image into cells, numbered row by row.",
              .element = &dio_grid_schema),
    DIO_FIELD(DioMachineRecord, pivot, "pivot", NUMBERS,
              "[x, y], as fractions of an untrimmed frame; by default the bottom centre."),
    DIO_FIELD(DioMachineRecord, parameters, "parameters", ANY,
              "By name: a number, a boolean, or {\"type\": \"trigger\", \"hold\": seconds}."),
    DIO_FIELD(DioMachineRecord, clips, "clips", NAMED_TABLES, "By name.",
              .element = &dio_animation_clip_schema),
    DIO_FIELD(DioMachineRecord, events, "events", TABLES, "Frame events for every state.",
              .element = &dio_frame_event_schema),
    DIO_FIELD(DioMachineRecord, initial, "initial", STRING, "The state to start in; by default the first."),
    DIO_FIELD(DioMachineRecord, any, "any", TABLES, "Transitions from every state, tested first.",
              .element = &dio_transition_schema),
    DIO_FIELD(DioMachineRecord, states, "states", NAMED_TABLES,
              "By name. Without this, each clip is a state.", .element = &dio_machine_state_schema),
    DIO_FIELD(DioMachineRecord, blend_time, "blendTime", NUMBER, "For transitions that give none.",
              .initial = DIO_DEFAULT_BLEND_TIME, .max = DIO_LARGEST_NUMBER),
};
const DioSchema dio_machine_schema = SCHEMA("animator", machine_fields);
