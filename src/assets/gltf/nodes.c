/* Places the nodes, with a child for each copy under EXT_mesh_gpu_instancing, and finds the model's box. */
#include "assets/gltf/reader.h"

#include <float.h>

enum { COST_OF_SHOWING = 64 }; /* a primitive at a node, in bytes of the allowance */

typedef struct Copies {
    const DioAccessor *positions, *rotations, *scales;
    uint32_t count;
} Copies;

static Copies find_copies(DioGltf *gltf, const DioNode *json) {
    const DioNode *attributes = dio_gltf_get(gltf, dio_gltf_extension(gltf, json, "EXT_mesh_gpu_instancing"),
                                             "attributes", DIO_NODE_TABLE);
    Copies copies = {0};
    copies.positions = dio_gltf_accessor(gltf, attributes, "TRANSLATION", DIO_WIDTH(3));
    copies.rotations = dio_gltf_accessor(gltf, attributes, "ROTATION", DIO_WIDTH(4));
    copies.scales = dio_gltf_accessor(gltf, attributes, "SCALE", DIO_WIDTH(3));
    const DioAccessor *given[] = {copies.positions, copies.rotations, copies.scales};
    for (size_t i = 0; i < 3; i++) {
        if (!given[i]) continue;
        if (!given[i]->count || (copies.count && copies.count != given[i]->count))
            dio_gltf_fail(gltf, attributes, "bad-model",
                          "these must all have the same number of elements, and at least one");
        copies.count = given[i]->count;
    }
    return copies;
}

static DioTransform copy_at(DioGltf *gltf, const Copies *copies, uint32_t index) {
    DioPose pose = dio_pose_of(DIO_NO_TRANSFORM);
    if (copies->positions) dio_gltf_read(gltf, copies->positions, index, pose.position);
    if (copies->rotations) dio_gltf_read(gltf, copies->rotations, index, pose.rotation);
    if (copies->scales) dio_gltf_read(gltf, copies->scales, index, pose.scale);
    DioTransform transform = dio_pose_transform(&pose);
    transform.rotation = dio_quat_unit(transform.rotation);
    return transform;
}

DioAffine dio_gltf_affine_of_matrix(const double columns[16]) {
    const double *m = columns;
    return (DioAffine){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

static DioAffine read_local(DioGltf *gltf, const DioNode *json, DioTransform *local) {
    double matrix[16];
    if (dio_gltf_numbers(gltf, json, "matrix", matrix, 16)) {
        DioAffine map = dio_gltf_affine_of_matrix(matrix);
        *local = dio_transform_of(&map);
        return map;
    }
    double t[3] = {0, 0, 0};
    double r[4] = {0, 0, 0, 1};
    double s[3] = {1, 1, 1};
    dio_gltf_numbers(gltf, json, "translation", t, 3);
    dio_gltf_numbers(gltf, json, "rotation", r, 4);
    dio_gltf_numbers(gltf, json, "scale", s, 3);
    *local = (DioTransform){
        {t[0], t[1], t[2]}, dio_quat_unit((DioQuat){r[0], r[1], r[2], r[3]}), {s[0], s[1], s[2]}};
    return dio_affine_of(*local);
}

static void rest_node(DioGltf *gltf, const DioNode *json, DioAffine local, DioModelNode *node) {
    node->rest =
        node->parent == DIO_NONE ? local : dio_affine_product(&gltf->model.nodes[node->parent].rest, &local);
    const DioAffine *rest = &node->rest;
    if (!(dio_length3(rest->x) + dio_length3(rest->y) + dio_length3(rest->z) + dio_length3(rest->origin) <
          FLT_MAX))
        dio_gltf_fail(gltf, json, "bad-number", "with its ancestors, this node is too large or too far away");
}

static void show_mesh(DioGltf *gltf, const DioNode *json, int32_t mesh, DioModelNode *node) {
    const DioMeshFacts *facts = &gltf->facts[mesh];
    int32_t skin = dio_gltf_link(gltf, json, "skin", DIO_GLTF_SKINS);
    node->mesh = &gltf->model.meshes[mesh];
    if (skin != DIO_NONE && facts->joints_used) node->skin = &gltf->model.skins[skin];
    if (node->skin && facts->joints_used > node->skin->joint_count)
        dio_gltf_fail(gltf, json, "out-of-range", "meshes[%d] uses joint %u, but skins[%d] has %u", mesh,
                      facts->joints_used - 1, skin, node->skin->joint_count);
    if (!dio_gltf_spend(gltf, json, (uint64_t)facts->box_count * COST_OF_SHOWING)) return;
    /* Whole-number positions of a skinned mesh get their size from the skin, not from the node. */
    DioAffine map = node->skin && facts->quantized ? dio_skin_at_rest(&gltf->model, node->skin) : node->rest;
    for (uint32_t i = 0; i < facts->box_count; i++)
        gltf->model.bounds = dio_bounds_union(gltf->model.bounds, dio_bounds_through(facts->boxes[i], &map));
}

static void show_node(DioGltf *gltf, const DioNode *json, DioModelNode *nodes, uint32_t place) {
    int32_t mesh = dio_gltf_link(gltf, json, "mesh", DIO_GLTF_MESHES);
    dio_gltf_ignore(gltf, dio_node_find(json, "camera"), DIO_GLTF_CAMERAS);
    if (mesh == DIO_NONE) return;
    Copies copies = find_copies(gltf, json);
    if (!copies.count) show_mesh(gltf, json, mesh, &nodes[place]);
    for (uint32_t i = 0; i < copies.count && !gltf->failed; i++) {
        DioModelNode *copy = &nodes[gltf->model.node_count++];
        *copy = (DioModelNode){"", (int32_t)place, .local = copy_at(gltf, &copies, i)};
        rest_node(gltf, json, dio_affine_of(copy->local), copy);
        show_mesh(gltf, json, mesh, copy);
    }
}

void dio_gltf_read_nodes(DioGltf *gltf) {
    DioHierarchy hierarchy;
    if (!dio_gltf_order_nodes(gltf, &hierarchy)) return;
    dio_gltf_read_skins(gltf);
    uint64_t most = hierarchy.count;
    for (uint32_t i = 0; i < hierarchy.shown; i++)
        most += find_copies(gltf, dio_gltf_item(gltf, DIO_GLTF_NODES, hierarchy.order[i])).count;
    if (most > INT32_MAX)
        dio_gltf_fail(gltf, gltf->lists[DIO_GLTF_NODES], "limit", "there are too many instances");
    DioModelNode *nodes = DIO_GLTF_KEEP(gltf, gltf->lists[DIO_GLTF_NODES], DioModelNode, most);
    if (!nodes) return;
    gltf->model.nodes = nodes;
    gltf->model.node_count = hierarchy.count;
    for (uint32_t i = 0; i < hierarchy.count; i++) {
        const DioNode *json = dio_gltf_item(gltf, DIO_GLTF_NODES, hierarchy.order[i]);
        int32_t parent = hierarchy.parents[hierarchy.order[i]];
        nodes[i] =
            (DioModelNode){dio_gltf_name(gltf, json), parent == DIO_NONE ? DIO_NONE : gltf->places[parent]};
        rest_node(gltf, json, read_local(gltf, json, &nodes[i].local), &nodes[i]);
    }
    gltf->model.bounds = DIO_EMPTY_BOUNDS;
    for (uint32_t i = 0; i < hierarchy.shown; i++)
        show_node(gltf, dio_gltf_item(gltf, DIO_GLTF_NODES, hierarchy.order[i]), nodes, i);
    if (dio_bounds_are_empty(gltf->model.bounds)) gltf->model.bounds = (DioBounds){0};
}
