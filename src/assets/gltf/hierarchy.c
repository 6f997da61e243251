/* Checks that the nodes form trees, and puts those that are needed in order. Nothing here recurses. */
#include "assets/gltf/reader.h"

static const DioNode *array_of(DioGltf *gltf, DioGltfList list, int32_t index, const char *key) {
    return dio_gltf_get(gltf, dio_gltf_item(gltf, list, index), key, DIO_NODE_ARRAY);
}

static void find_parents(DioGltf *gltf, int32_t *parents) {
    int32_t count = (int32_t)gltf->counts[DIO_GLTF_NODES];
    for (int32_t i = 0; i < count; i++) parents[i] = DIO_NONE;
    for (int32_t i = 0; i < count; i++) {
        const DioNode *children = array_of(gltf, DIO_GLTF_NODES, i, "children");
        for (uint32_t j = 0; children && j < children->count; j++) {
            int32_t child = dio_gltf_reference(gltf, &children->children[j], DIO_GLTF_NODES);
            if (child == DIO_NONE) return;
            if (parents[child] != DIO_NONE)
                dio_gltf_fail(gltf, &children->children[j], "bad-model",
                              "nodes[%d] is already a child of nodes[%d]", child, parents[child]);
            parents[child] = i;
        }
    }
}

/* Climbs from each node, marking the way, until it meets a root or an earlier climb. */
static void refuse_cycles(DioGltf *gltf, const int32_t *parents, int32_t *marks) {
    for (int32_t i = 0; i < (int32_t)gltf->counts[DIO_GLTF_NODES]; i++) {
        int32_t at = i;
        for (; at != DIO_NONE && !marks[at]; at = parents[at]) marks[at] = i + 1;
        if (at != DIO_NONE && marks[at] == i + 1)
            dio_gltf_fail(gltf, dio_gltf_item(gltf, DIO_GLTF_NODES, at), "bad-model",
                          "this node is its own ancestor");
    }
}

static void add_node(DioGltf *gltf, DioHierarchy *hierarchy, int32_t node) {
    if (node == DIO_NONE || gltf->places[node] != DIO_NONE) return;
    gltf->places[node] = (int32_t)hierarchy->count;
    hierarchy->order[hierarchy->count++] = node;
}

static void add_tree(DioGltf *gltf, DioHierarchy *hierarchy, int32_t root) {
    uint32_t next = hierarchy->count;
    add_node(gltf, hierarchy, root);
    for (; next < hierarchy->count; next++) {
        const DioNode *children = array_of(gltf, DIO_GLTF_NODES, hierarchy->order[next], "children");
        for (uint32_t i = 0; children && i < children->count; i++)
            add_node(gltf, hierarchy, dio_gltf_reference(gltf, &children->children[i], DIO_GLTF_NODES));
    }
}

/* A file without scenes shows every tree. */
static void add_scene(DioGltf *gltf, DioHierarchy *hierarchy) {
    int32_t scene = dio_gltf_link(gltf, gltf->root, "scene", DIO_GLTF_SCENES);
    if (!gltf->counts[DIO_GLTF_SCENES]) {
        for (int32_t i = 0; i < (int32_t)gltf->counts[DIO_GLTF_NODES]; i++)
            if (hierarchy->parents[i] == DIO_NONE) add_tree(gltf, hierarchy, i);
        return;
    }
    const DioNode *roots = array_of(gltf, DIO_GLTF_SCENES, scene == DIO_NONE ? 0 : scene, "nodes");
    for (uint32_t i = 0; roots && i < roots->count; i++) {
        int32_t root = dio_gltf_reference(gltf, &roots->children[i], DIO_GLTF_NODES);
        if (root != DIO_NONE && hierarchy->parents[root] != DIO_NONE)
            dio_gltf_fail(gltf, &roots->children[i], "bad-model",
                          "nodes[%d] is a child of nodes[%d], so it cannot be a root", root,
                          hierarchy->parents[root]);
        add_tree(gltf, hierarchy, root);
    }
}

static void add_skeletons(DioGltf *gltf, DioHierarchy *hierarchy) {
    for (int32_t i = 0; i < (int32_t)gltf->counts[DIO_GLTF_SKINS]; i++) {
        const DioNode *joints = array_of(gltf, DIO_GLTF_SKINS, i, "joints");
        for (uint32_t j = 0; joints && j < joints->count; j++) {
            int32_t root = dio_gltf_reference(gltf, &joints->children[j], DIO_GLTF_NODES);
            if (root == DIO_NONE || gltf->places[root] != DIO_NONE) continue;
            while (hierarchy->parents[root] != DIO_NONE) root = hierarchy->parents[root];
            add_tree(gltf, hierarchy, root);
        }
    }
}

bool dio_gltf_order_nodes(DioGltf *gltf, DioHierarchy *hierarchy) {
    uint32_t count = gltf->counts[DIO_GLTF_NODES];
    int32_t *room = DIO_GLTF_BORROW(gltf, gltf->lists[DIO_GLTF_NODES], int32_t, 3 * (uint64_t)count);
    if (!room) return false;
    *hierarchy = (DioHierarchy){room, room + count, 0, 0};
    gltf->places = hierarchy->parents + count;
    find_parents(gltf, hierarchy->parents);
    refuse_cycles(gltf, hierarchy->parents, gltf->places);
    for (uint32_t i = 0; i < count; i++) gltf->places[i] = DIO_NONE;
    add_scene(gltf, hierarchy);
    hierarchy->shown = hierarchy->count;
    add_skeletons(gltf, hierarchy);
    return !gltf->failed;
}
