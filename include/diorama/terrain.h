/* Terrain scenes: asking about the ground, and tags of your own. See docs/terrain.md. */
#ifndef DIORAMA_TERRAIN_H
#define DIORAMA_TERRAIN_H

#include <diorama/document.h>
#include <diorama/world.h>

/* The height of the first terrain's surface, and its normal. `normal` may be NULL. False if there is none. */
DIO_API bool dio_world_ground(const DioWorld *world, double x, double z, double *height, double normal[3]);

/* One entity of a running scene. */
typedef struct DioObject DioObject;

/* A tag of your own, for DioLoadOptions.recipes. It may stand wherever its base may, templates included. */
typedef struct DioRecipe {
    uint32_t struct_size;
    const char *name;
    const char *base;              /* the built-in tag whose attributes it has; NULL means "GameObject" */
    const char *defaults;          /* for those, as a property string: "url: lamp.glb; mass: 4" */
    const char *const *attributes; /* its own, in lower case; the list ends with NULL */
    /* Each may be NULL. `attributes` is a table of the strings that the file gives for its own. The first
     * returns NULL, or a message that refuses the file. */
    const char *(*construct)(DioObject *object, const DioNode *attributes, void *user);
    void (*step)(DioObject *object, void *user);
    void *user;
    size_t state_size; /* zeroed bytes that each of its entities has for you */
} DioRecipe;
#define DIO_RECIPE(...) ((DioRecipe){.struct_size = sizeof(DioRecipe), __VA_ARGS__})

#endif
