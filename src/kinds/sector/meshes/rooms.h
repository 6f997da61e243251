/* The triangles of a level's floors, ceilings and walls, as they are gathered. */
#ifndef DIO_SECTOR_MESHES_ROOMS_H
#define DIO_SECTOR_MESHES_ROOMS_H

#include "base/triangulate.h"
#include "kinds/sector/meshes/maker.h"

typedef struct DioRoomMeshes {
    DioMeshMaker *maker;
    DioModelBuilder builder;
    DioKeys coats; /* of the builder's materials */
    DioTriangulator triangulator;
    DIO_LIST(struct DioWallEnd) starts, ends;
} DioRoomMeshes;

uint32_t dio_room_material(DioRoomMeshes *rooms, DioCoat coat);
void dio_mesh_flats(DioRoomMeshes *rooms, const DioSector *sector);
void dio_mesh_wall(DioRoomMeshes *rooms, const DioWall *wall);

/* Textures repeat, and floats are finest near 0. */
static inline DioVec2 dio_whole_repeats(DioVec2 uv) {
    return (DioVec2){floor(uv.x), floor(uv.y)};
}

#endif
