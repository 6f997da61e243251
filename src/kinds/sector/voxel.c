/* Covers a voxel model's outside with as few rectangles as a greedy search finds. */
#include "kinds/sector/things.h"

#include <stdlib.h>
#include <string.h>

typedef struct Mesher {
    const int32_t *cells;
    const DioTexture *slices;
    DioArena *arena;
    uint32_t *layer; /* the colours of one layer's open faces not yet covered; 0 elsewhere */
    int32_t width, height;
    DIO_LIST(DioVoxelFace) faces;
} Mesher;

static uint32_t cell_color(const Mesher *mesher, const int32_t at[3]) {
    for (int i = 0; i < 3; i++)
        if (at[i] < 0 || at[i] >= mesher->cells[i]) return 0;
    uint32_t texel =
        dio_texel(mesher->slices, (mesher->cells[2] - 1 - at[2]) * mesher->cells[1] + at[1], at[0]);
    return texel >> 24 ? texel | 0xFF000000U : 0;
}

static uint32_t *layer_at(const Mesher *mesher, int32_t s, int32_t t) {
    return &mesher->layer[(ptrdiff_t)t * mesher->width + s];
}

static void fill_layer(Mesher *mesher, int32_t axis, bool positive, int32_t depth) {
    for (int32_t t = 0; t < mesher->height; t++)
        for (int32_t s = 0; s < mesher->width; s++) {
            int32_t at[3];
            at[axis] = depth;
            at[dio_voxel_s_axis(axis)] = s;
            at[dio_voxel_t_axis(axis)] = t;
            uint32_t color = cell_color(mesher, at);
            at[axis] += positive ? 1 : -1;
            *layer_at(mesher, s, t) = cell_color(mesher, at) ? 0 : color;
        }
}

static int32_t open_run(const Mesher *mesher, int32_t s, int32_t t) {
    int32_t length = 0;
    while (s + length < mesher->width && *layer_at(mesher, s + length, t)) length++;
    return length;
}

static bool cover_from(Mesher *mesher, DioVoxelFace face, int32_t s, int32_t t) {
    int32_t width = open_run(mesher, s, t);
    int32_t height = 1;
    while (t + height < mesher->height && open_run(mesher, s, t + height) >= width) height++;
    DioImage image = {(uint8_t *)layer_at(mesher, s, t), (uint32_t)width, (uint32_t)height,
                      (size_t)mesher->width * 4};
    face.corner[dio_voxel_s_axis(face.axis)] = s;
    face.corner[dio_voxel_t_axis(face.axis)] = t;
    face.texture = dio_texture_create(mesher->arena, &image, false);
    for (int32_t row = t; row < t + height; row++) memset(layer_at(mesher, s, row), 0, (size_t)width * 4);
    return face.texture && DIO_APPEND(mesher->faces, face);
}

static bool cover_side(Mesher *mesher, int32_t axis, bool positive) {
    mesher->width = mesher->cells[dio_voxel_s_axis(axis)];
    mesher->height = mesher->cells[dio_voxel_t_axis(axis)];
    mesher->layer = malloc((size_t)mesher->width * (size_t)mesher->height * sizeof *mesher->layer);
    bool complete = mesher->layer != NULL;
    for (int32_t depth = 0; complete && depth < mesher->cells[axis]; depth++) {
        DioVoxelFace face = {.axis = axis, .positive = positive};
        face.corner[axis] = depth + positive;
        fill_layer(mesher, axis, positive, depth);
        for (int32_t t = 0; t < mesher->height; t++)
            for (int32_t s = 0; complete && s < mesher->width; s++)
                if (*layer_at(mesher, s, t)) complete = cover_from(mesher, face, s, t);
    }
    free(mesher->layer);
    return complete;
}

bool dio_voxel_build(DioThingLook *look, const DioTexture *slices, DioArena *arena) {
    Mesher mesher = {.cells = look->cells, .slices = slices, .arena = arena};
    bool complete = true;
    for (int32_t side = 0; complete && side < 6; side++) complete = cover_side(&mesher, side % 3, side >= 3);
    DioVoxelFace *faces = complete ? DIO_NEW(arena, DioVoxelFace, mesher.faces.count) : NULL;
    if (faces && mesher.faces.count) memcpy(faces, mesher.faces.items, mesher.faces.count * sizeof *faces);
    look->faces = faces;
    look->face_count = faces ? (int32_t)mesher.faces.count : 0;
    free(mesher.faces.items);
    return faces != NULL;
}
