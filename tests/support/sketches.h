/* What the tests of models share: writing small glTF files, and loading them. */
#ifndef DIO_TEST_SKETCHES_H
#define DIO_TEST_SKETCHES_H

#include "assets/model.h"
#include "support/testing.h"

enum { I8 = 5120, U8, I16, U16, U32 = 5125, F32 };

/* Empty when zeroed. Accessors are numbered as they are added, and each has the view of its own number. In
 * all JSON here, ' stands for ". */
typedef struct Sketch {
    DioText bytes, views, accessors;
    int count;
} Sketch;

/* The keys are the view's beyond its range, each after a comma, and the accessor's beyond its view. */
void sketch_add(Sketch *sketch, const void *bytes, size_t size, const char *view_keys,
                const char *accessor_keys);
void sketch_numbers(Sketch *sketch, int component, int width, const double *numbers, size_t count,
                    const char *keys);
#define NUMBERS(sketch, component, width, keys, ...)                                                         \
    sketch_numbers(sketch, component, width, (const double[]){__VA_ARGS__},                                  \
                   DIO_COUNT(((const double[]){__VA_ARGS__})), keys)
#define FLOATS(sketch, width, ...) NUMBERS(sketch, F32, width, "", __VA_ARGS__)
/* Writes a .glb, or a .gltf with "data.bin" beside it, and empties the sketch. `keys` are the root's. */
const char *sketch_write(Sketch *sketch, const char *name, const char *keys);

#define ONE_NODE "'nodes': [{'mesh': 0}], "
#define ONE_MESH(primitive) "'meshes': [{'primitives': [{" primitive "}]}]"
#define TRIANGLE 0, 0, 0, 1, 0, 0, 0, 1, 0

typedef struct Loaded {
    DioArena arena;
    DioDiagnostics *found;
    const DioModel *model; /* NULL on failure */
    DioText messages;      /* each on a line, after its code */
} Loaded;
Loaded try_model(const char *path);  /* a model is checked for all that its header promises */
Loaded load_model(const char *path); /* fails the test on any error or warning */
void unload(Loaded *loaded);
void check_model(const DioModel *model);
/* Prints why, and unloads, if the build has left out a library that the file needs. */
bool lacks_library(Loaded *loaded);

#define assert_says(loaded, words)                                                                           \
    (strstr(dio_text_string(&(loaded).messages), words)                                                      \
         ? (void)0                                                                                           \
         : FAIL("expected %s\nin %s", words, dio_text_string(&(loaded).messages)))
#define assert_vec3(value, x_, y_, z_, tolerance)                                                            \
    (assert_near((value).x, x_, tolerance), assert_near((value).y, y_, tolerance),                           \
     assert_near((value).z, z_, tolerance))

/* A vertex in the model's space, given the places of the nodes; NULL means at rest. */
DioVec3 place_vertex(const DioModel *model, const DioAffine *nodes, uint32_t node,
                     const DioPrimitive *primitive, uint32_t vertex);

#endif
