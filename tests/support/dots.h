/* A tiny kind for testing the desk: {"dots": [{"x": 0, "y": 0, "size": 1}, ...], "skin": "a file"}.
 * With no dots it is unfinished, and with the key "foreign" it is another program's. */
#ifndef DIO_TESTS_DOTS_H
#define DIO_TESTS_DOTS_H

#include "support/desks.h"

#define DOT(index) ((DioPick){1, {index}})
#define DOTS(...) "{\"dots\": [" __VA_ARGS__ "]}\n"
#define DOT_AT(x, y) "{\"x\": " #x ", \"y\": " #y "}"
#define THREE_DOTS DOTS(DOT_AT(0, 0) ", " DOT_AT(4, 0) ", " DOT_AT(8, 6))

enum { DOT_TOOL = 1, DOT_SIZE_HANDLE = 1 }; /* the tool is on the key T, and the handle is 1 to the right */

typedef struct DotsState {
    int loads, put_downs;
    bool is_previewed;
    DioVec2 previewed; /* how far */
    double notches;
    DioVec3 flown;
    DioVec2 turned;
} DotsState;

typedef struct DotsWorld {
    int clicks; /* carried over reloads */
} DotsWorld;

/* With DIO_SCENE_NONE or DIO_SCENE_FLY it has a plan. In an orbiting scene a dot is at (x, 0, y). */
const DioKind *dots_kind(DioSceneView scene);
DioDesk *dots_open(const char *text); /* with a plan alone, as dots.json */

#endif
