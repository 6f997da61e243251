/* What a 3D world has placed, as it was when loaded (a sector level: as it is now); and writing that for
 * other programs. */
#ifndef DIORAMA_INSTANCES_H
#define DIORAMA_INSTANCES_H

#include <diorama/world.h>

/* In world space. No string is NULL; one that does not apply is empty. */
typedef struct DioInstance {
    const char *recipe, *url, *name, *role;
    double position[3], rotation[4], scale[3]; /* the rotation is x, y, z, w */
    double bounds[2][3];                       /* least and greatest; the position if it has no shape */
    const char *symbol;                        /* a grammar has this in place of a recipe */
} DioInstance;

/* Calls `visit` for each instance in the order made, until it returns false. Returns how many it called it
 * for. With a NULL `visit` it only counts. */
typedef bool DioInstanceVisitor(const DioInstance *instance, void *user);
DIO_API size_t dio_world_each_instance(const DioWorld *world, DioInstanceVisitor *visit, void *user);

/* Writes .json (the instances), or .glb or .obj (all that is seen), by the path's ending. */
DIO_API bool dio_world_export(const DioWorld *world, const char *path, DioDiagnostics *diagnostics);

#endif
