/* The Draco decoder, from C. */
#ifndef DIO_ASSETS_GLTF_DRACO_BRIDGE_H
#define DIO_ASSETS_GLTF_DRACO_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct DioDracoMesh;

/* The vertices and triangles that the data says it has, for which the decoder takes memory on trust. 0 if it
 * is not a mesh in the version of Draco that glTF uses. */
uint64_t dio_draco_claim(const uint8_t *bytes, size_t size);
/* NULL if the data is damaged or memory runs out. */
struct DioDracoMesh *dio_draco_decode(const uint8_t *bytes, size_t size, uint32_t *vertex_count,
                                      uint32_t *triangle_count);
void dio_draco_indices(const struct DioDracoMesh *mesh, uint32_t *indices);
/* Gives `width` numbers for each vertex, whole ones as they are stored. False if there is no such attribute.
 */
bool dio_draco_attribute(struct DioDracoMesh *mesh, uint32_t id, uint32_t width, float *numbers, bool *whole);
void dio_draco_destroy(struct DioDracoMesh *mesh);

#ifdef __cplusplus
}
#endif

#endif
