/* What the parts of the OBJ reader share. */
#ifndef DIO_ASSETS_OBJ_READER_H
#define DIO_ASSETS_OBJ_READER_H

#include "assets/model_builder.h"
#include "assets/obj/tinyobj_bridge.h"

/* An OBJ or MTL file, a line at a time. */
typedef struct DioObjLines {
    DioReporter reporter;
    char *text; /* a copy, in which comments and the joins of continued lines are spaces */
    DioSpan line, keyword, rest;
    DioNames ignored; /* what has been reported as that */
    DioArena *arena;
} DioObjLines;

/* Opens the reporter's file. A failure is reported. */
bool dio_obj_open(DioObjLines *lines, DioStore *store);
bool dio_obj_next_line(DioObjLines *lines);    /* passes over empty ones */
DioSpan dio_obj_next_word(DioObjLines *lines); /* from `rest`; empty at the end of the line */
bool dio_obj_word_is(const DioObjLines *lines, DioSpan word, const char *text);
const char *dio_obj_string(DioObjLines *lines, DioSpan span); /* empty when out of memory */
/* Reads the rest of the line, and gives how many numbers it held: 0 if that is reported as wrong. */
size_t dio_obj_numbers(DioObjLines *lines, double *numbers, size_t fewest, size_t most);
/* Warns about the line, unless that has been done for the same `what`. NULL stands for its keyword. */
void dio_obj_ignore(DioObjLines *lines, const char *what);

static inline bool dio_span_is_empty(DioSpan span) {
    return span.begin == span.end;
}

typedef struct DioObjMaterial {
    DioModelMaterial material;
    struct DioObjMap map; /* of its first texture, since a vertex has one pair of coordinates */
    bool mapped, lacks_glow_map;
} DioObjMaterial;

typedef struct DioObjFace {
    uint32_t corner_count, use;
    uint32_t smoothing; /* 0 for flat */
} DioObjFace;

typedef struct DioObjUse {
    const char *name;
    DioSpan span; /* where it is first used */
} DioObjUse;

typedef struct DioObjReader {
    DioStore *store;
    DioArena scratch; /* its flag is set whenever memory runs out */
    DioObjLines lines;
    DIO_LIST(DioObjFace) faces;
    DIO_LIST(DioObjUse) uses;
    DIO_LIST(DioObjMaterial) materials;
    DioNames use_of_name, material_of_name, libraries, images;
    uint64_t texels;
    bool lacks_library;
    double brightest_color; /* of any vertex */
} DioObjReader;

/* Checks every line, reads the libraries and lists the faces. Leaves in the text only what makes arrays. */
void dio_obj_check(DioObjReader *reader);
void dio_obj_read_libraries(DioObjReader *reader); /* those of the current line */
DioObjMaterial dio_obj_material_for(DioObjReader *reader, const DioObjUse *use);
void dio_obj_add_faces(DioObjReader *reader, const struct DioObjArrays *arrays,
                       const DioObjMaterial *materials, DioModelBuilder *builder);

#endif
