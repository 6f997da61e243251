#ifndef DIO_KINDS_TERRAIN_KIND_H
#define DIO_KINDS_TERRAIN_KIND_H

#include "kinds/terrain/scene.h"
#include "world/kind.h"

extern const DioKind dio_terrain_kind;
extern const struct DioEditor dio_terrain_editor;

/* instances.c */
bool dio_terrain_each_placed(const DioWorld *world, DioPlacedVisitor *visitor, void *context);
size_t dio_terrain_count_instances(const DioTerrainScene *scene);

struct DioSceneReuse;
bool dio_terrain_fill(DioWorld *world, const DioLoad *request,
                      struct DioSceneReuse *reuse); /* the kind's load */

#endif
