/* tinyobjloader, from C. It takes what it cannot read for zero and checks no index, so give it checked text.
 */
#ifndef DIO_ASSETS_OBJ_TINYOBJ_BRIDGE_H
#define DIO_ASSETS_OBJ_TINYOBJ_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct DioObjCorner {
    int32_t position, normal, uv; /* from 0; the last two may be -1 */
};

struct DioObjArrays {
    const float *positions, *colors, *normals, *uvs;
    const struct DioObjCorner *corners; /* of every face, in order */

    struct DioTinyObj *owner;
};

/* Takes `v`, `vn`, `vt` and `f` lines. False when out of memory. Release the arrays either way. */
bool dio_tinyobj_read(char *text, size_t size, struct DioObjArrays *arrays);
void dio_tinyobj_release(struct DioObjArrays *arrays);

struct DioObjMap {
    size_t name_length; /* the file's name ends the text */
    float offset[2], scale[2], strength;
    bool clamp;
};

/* Takes what follows a word such as `map_Kd`. False when out of memory. */
bool dio_tinyobj_read_map(const char *text, struct DioObjMap *map);

#ifdef __cplusplus
}
#endif

#endif
