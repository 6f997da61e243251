#include "kinds/sector/meshes/rooms.h"

#include <stdlib.h>

uint32_t dio_room_material(DioRoomMeshes *rooms, DioCoat coat) {
    size_t count = dio_keys_count(&rooms->coats);
    int32_t number = dio_keys_add(&rooms->coats, &coat, sizeof coat);
    if ((size_t)number == count) {
        DioModelMaterial material = dio_coat_material(rooms->maker, coat);
        dio_model_builder_add_material(&rooms->builder, &material);
    }
    rooms->builder.failed |= number == DIO_NONE;
    return (uint32_t)number;
}

const DioModel *dio_mesh_rooms(DioMeshMaker *maker, const char *name) {
    const DioLevel *level = maker->level;
    DioRoomMeshes rooms = {maker};
    for (int32_t i = 0; i < level->sector_count; i++) dio_mesh_flats(&rooms, &level->sectors[i]);
    for (int32_t i = 0; i < level->wall_count; i++) dio_mesh_wall(&rooms, &level->walls[i]);
    dio_keys_release(&rooms.coats);
    dio_triangulator_release(&rooms.triangulator);
    free(rooms.starts.items);
    free(rooms.ends.items);
    return dio_model_builder_finish(&rooms.builder, maker->arena, name);
}
