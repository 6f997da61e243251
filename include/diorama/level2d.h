/* A 2D level's file: reading it, changing it and saving it. This part knows no game. To play a level, load it
 * as a world; scene.h adds your own categories to that. */
#ifndef DIORAMA_LEVEL2D_H
#define DIORAMA_LEVEL2D_H

#include <diorama/diagnostics.h>
#include <diorama/document.h>

/* It covers x..x+width and y..y+height, whichever way y runs. This struct will not grow. */
typedef struct DioRect {
    double x, y, width, height;
} DioRect;

typedef enum DioShape { DIO_SHAPE_RECT, DIO_SHAPE_ROT_RECT, DIO_SHAPE_MULTILINE } DioShape;

/* One of the file's objects. */
typedef struct DioRegion {
    size_t index;
    const char *category; /* as the file spells it */
    const char *name;     /* empty for none */
    const DioNode *node;  /* the whole object, with its properties */
    DioShape shape;
    bool y_up;
    DioRect rect;         /* before it is turned about its centre; a multiline's bounds */
    double angle;         /* radians, counter-clockwise on the screen */
    const double *points; /* of a multiline: x, y, x, y... */
    size_t point_count;
} DioRegion;

/* The file's `scene`. */
typedef struct DioSceneSettings {
    DioRect rect;
    DioRect view; /* of width 0 if the file gives none */
    bool y_up;
    uint8_t background[4]; /* red, green, blue, alpha */
    double pixels_per_unit[2];
    double step_seconds;
} DioSceneSettings;

typedef struct DioLevel2d DioLevel2d;

/* Runs the format's checks, and returns NULL if any fails. */
DIO_API DioLevel2d *dio_level2d_open(const char *path, DioDiagnostics *diagnostics);
DIO_API void dio_level2d_close(DioLevel2d *level); /* accepts NULL */

/* What these return is valid until the level is changed or closed. */
DIO_API const char *dio_level2d_path(const DioLevel2d *level);
DIO_API const DioNode *dio_level2d_document(const DioLevel2d *level);
DIO_API const DioSceneSettings *dio_level2d_settings(const DioLevel2d *level);
DIO_API const DioRegion *dio_level2d_region(const DioLevel2d *level, size_t index); /* NULL past the end */
/* Reads a value shaped like a `rect`, such as a `patrolRect`. False if it is not one. */
DIO_API bool dio_node_rect(const DioNode *node, DioRect *rect);

/* Puts `json` at a JSON Pointer, such as "/objects/3/rect/x", and changes no other byte. A new key is added,
 * as is an array's element "-"; a NULL `json` removes the value. A change that fails the format's checks is
 * refused. */
DIO_API bool dio_level2d_set(DioLevel2d *level, const char *pointer, const char *json,
                             DioDiagnostics *diagnostics);
/* Replaces the file whole or not at all, in the encoding that the level came in. */
DIO_API bool dio_level2d_save(const DioLevel2d *level, const char *path, DioDiagnostics *diagnostics);

#endif
