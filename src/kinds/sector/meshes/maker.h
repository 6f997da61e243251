/* What the parts that turn a level into meshes share. */
#ifndef DIO_SECTOR_MESHES_MAKER_H
#define DIO_SECTOR_MESHES_MAKER_H

#include "assets/model_builder.h"
#include "base/keys.h"
#include "kinds/sector/meshes/meshes.h"

typedef struct DioMeshMaker {
    const DioLevel *level;
    const DioSectorLens *lens; /* NULL for an export */
    DioArena *arena;           /* the new world's; its flag is set whenever memory runs out */
    DioKeys texels;            /* of each of the next */
    DIO_LIST(struct DioMeshPicture) pictures;
} DioMeshMaker;

static inline DioVec3 dio_mesh_point(const DioLevel *level, DioVec2 at, double z) {
    return (DioVec3){at.x, z * level->pixel_aspect, at.y};
}

/* coats.c: all that sets one material apart. It has no padding, so it can be a key. */
typedef struct DioCoat {
    int32_t picture;
    int32_t glow; /* in steps that look even */
    int32_t alpha, double_sided, wrap;
} DioCoat;

void dio_coats_begin(DioMeshMaker *maker);
DioCoat dio_coat_of(DioMeshMaker *maker, const DioTexture *texture, bool see_through, double glow);
DioModelMaterial dio_coat_material(DioMeshMaker *maker, DioCoat coat);
void dio_coats_release(DioMeshMaker *maker);

/* rooms.c: floors, ceilings and walls, with a primitive for each coat. NULL when out of memory. */
const DioModel *dio_mesh_rooms(DioMeshMaker *maker, const char *name);

/* world.c: it has no piece if the model is NULL. */
DioPrefab dio_mesh_prefab(DioMeshMaker *maker, const DioModel *model, bool casts_shadow);

/* things.c: a copy for each thing, in order. */
DioScatter dio_mesh_things(DioMeshMaker *maker);

/* light.c: what a white surface of a sector gives off by itself. */
double dio_mesh_glow(const DioMeshMaker *maker, const DioSector *sector, double shade);
double dio_mesh_thing_glow(const DioMeshMaker *maker, const DioThing *thing, bool holds_lamp);
bool dio_thing_holds_lamp(const DioLevel *level, const DioThing *thing); /* as a torch or a chandelier does */
DioLocalLight dio_mesh_lamp(const DioLevel *level, const DioLight *light);
const DioLight *dio_lamp_for_sun(const DioLevel *level); /* the one that the sun replaces; may be NULL */
const DioSun *dio_mesh_sun(DioMeshMaker *maker);         /* NULL if no ceiling is sky */

/* air.c */
void dio_mesh_air(DioMeshMaker *maker, DioScenery *scenery);

/* flats.c */
double dio_mesh_area(const DioLevel *level, const DioSector *sector);

#endif
