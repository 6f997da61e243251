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

/* The object of an index for dio_world_entity. NULL past the end, and in another kind of world. An object
 * lasts as long as its world. See docs/terrain-play.md. */
DIO_API DioObject *dio_world_object(DioWorld *world, size_t entity);
DIO_API DioWorld *dio_object_world(const DioObject *object);
DIO_API size_t dio_object_entity(const DioObject *object);
DIO_API const char *dio_object_name(const DioObject *object);
DIO_API void *dio_object_state(const DioObject *object); /* NULL unless its recipe has a `state_size` */

/* In world space, in metres and seconds. A rotation is a quaternion: x, y, z, w. */
DIO_API void dio_object_position(const DioObject *object, double position[3]);
DIO_API void dio_object_rotation(const DioObject *object, double rotation[4]);
DIO_API void dio_object_velocity(const DioObject *object, double velocity[3]);

/* Each of these returns false, and changes nothing, for a number that is not finite or an object that is
 * NULL, removed or unable to do it. What is under an object goes with it. */
DIO_API bool dio_object_set_position(DioObject *object, const double position[3]);
DIO_API bool dio_object_set_rotation(DioObject *object, const double rotation[4]);
DIO_API bool dio_object_set_velocity(DioObject *object, const double velocity[3]);
DIO_API bool dio_object_apply_impulse(DioObject *object, const double impulse[3]); /* to a dynamic body */
/* Of its animator, and those under it. Other than 0 is true, and fires a trigger. */
DIO_API bool dio_object_set_parameter(DioObject *object, const char *name, double value);
DIO_API bool dio_object_remove(DioObject *object); /* its entity stays, in the state "removed" */
DIO_API bool dio_object_emit(DioObject *object, const char *event);

#endif
