/* A root node for each placed thing, followed by any that its model needs. */
#include "export/glb/document.h"
#include "export/glb/shear.h"

enum { MOST_ANIMATED_COPIES = 100 };

/* Where a model's node or skin is. Each is an index + 1, or 0 for none. */
typedef struct DioGlbLink {
    uint32_t first_child, next_sibling; /* in the model */
    uint32_t binds;                     /* in the document, for the model's skin of this index */
    uint32_t skin, skin_tree;           /* that skin as last made, and for which copy */
} DioGlbLink;

/* Any other model is one mesh or none, and needs no nodes of its own. */
static bool is_tree(const DioUsedModel *used) {
    return used->mesh_nodes > 1 || (used->mesh_nodes && (used->model->skin_count || used->model->clip_count));
}

uint64_t dio_glb_node_estimate(const DioInventory *inventory) {
    uint64_t count = inventory->placed_count;
    for (size_t i = 0; i < inventory->models.count; i++) {
        const DioUsedModel *used = &inventory->models.items[i];
        if (is_tree(used)) count += (uint64_t)used->copies * used->model->node_count;
    }
    return count;
}

DioText *dio_glb_open_node(DioGlb *glb, bool is_root) {
    if (is_root) dio_add_whole(dio_glb_item(&glb->roots), "", glb->node_count);
    dio_add_words(&glb->json.text, glb->node_count++ ? ",\n{" : ",\"nodes\":[\n{");
    return &glb->json.text;
}

/* Names differ unless the author repeats one, which spares importers a slow search for free ones. */
static void add_name(DioGlb *glb, const DioPlaced *placed) {
    DioText *name = &glb->plan->key;
    DioBytes title = dio_placed_title(placed);
    name->length = 0;
    dio_add_bytes(name, title.data, title.size);
    if (!*placed->name) dio_add_whole(name, "_", glb->node_count - 1);
    dio_text_add(name, "", 0);
    glb->failed |= name->failed;
    dio_add_string(&glb->json.text, "\"name\":", name->failed ? "" : name->bytes);
}

void dio_glb_describe(DioGlb *glb, const DioPlaced *placed) {
    DioText *text = &glb->json.text;
    add_name(glb, placed);
    dio_add_words(text, ",\"extras\":{");
    dio_add_labels(text, placed);
}

static bool is_all(DioVec3 vector, double value) {
    return vector.x == value && vector.y == value && vector.z == value;
}

static void add_transform(DioText *text, DioTransform transform) {
    DioQuat turn = dio_quat_unit(transform.rotation);
    if (!is_all(transform.position, 0)) dio_add_vector(text, ",\"translation\":", transform.position);
    if (!is_all((DioVec3){turn.x, turn.y, turn.z}, 0)) dio_add_rotation(text, ",\"rotation\":", turn);
    if (!is_all(transform.scale, 1)) dio_add_vector(text, ",\"scale\":", transform.scale);
}

/* The link after the last node's leads to the model's roots. */
static DioGlbLink *link_nodes(DioArena *arena, const DioModel *model) {
    DioGlbLink *links = DIO_NEW(arena, DioGlbLink, (size_t)model->node_count + 1 + model->skin_count);
    for (uint32_t i = model->node_count; links && i-- > 0;) {
        int32_t parent = model->nodes[i].parent;
        DioGlbLink *above = &links[parent == DIO_NONE ? model->node_count : (uint32_t)parent];
        links[i].next_sibling = above->first_child;
        above->first_child = i + 1;
    }
    return links;
}

static void add_children(DioText *text, const DioGlbLink *links, uint32_t parent, uint32_t first_node) {
    uint32_t first = links[parent].first_child;
    for (uint32_t child = first; child; child = links[child - 1].next_sibling)
        dio_add_whole(text, child == first ? ",\"children\":[" : ",", first_node + child - 1);
    if (first) dio_add_words(text, "]");
}

static bool shows_anything(const DioMesh *mesh) {
    for (uint32_t i = 0; mesh && i < mesh->primitive_count; i++)
        if (dio_has_triangles(&mesh->primitives[i])) return true;
    return false;
}

static void add_mesh_and_skin(DioGlb *glb, const DioModel *model, const DioModelNode *node, DioGlbLink *links,
                              uint32_t first_node, DioRgb tint) {
    dio_add_whole(&glb->json.text, ",\"mesh\":", dio_glb_mesh(glb, node->mesh, tint));
    if (!node->skin || !dio_glb_is_skinned(node->mesh)) return;
    DioGlbLink *link = &links[node->skin - model->skins];
    if (link->skin_tree != first_node + 1)
        link->skin = dio_glb_skin(glb, node->skin, first_node, &link->binds) + 1;
    link->skin_tree = first_node + 1;
    dio_add_whole(&glb->json.text, ",\"skin\":", link->skin - 1);
}

static void note_animated_copy(DioGlb *glb, const DioUsedModel *used, DioGlbModel *copies) {
    if (used->model->clip_count && copies->trees.count < MOST_ANIMATED_COPIES)
        glb->failed |= !DIO_APPEND(copies->trees, glb->node_count);
}

/* Goes on from the open node, and leaves the last one open. */
static void add_tree(DioGlb *glb, const DioUsedModel *used, DioGlbModel *copies, DioRgb tint) {
    const DioModel *model = used->model;
    if (!copies->links) copies->links = link_nodes(&glb->arena, model);
    glb->failed |= !copies->links;
    if (!copies->links) return;
    note_animated_copy(glb, used, copies);
    DioText *text = &glb->json.text;
    uint32_t first_node = glb->node_count;
    add_children(text, copies->links, model->node_count, first_node);
    for (uint32_t i = 0; i < model->node_count; i++) {
        const DioModelNode *node = &model->nodes[i];
        dio_add_words(text, "}");
        dio_add_string(dio_glb_open_node(glb, false), "\"name\":", node->name);
        add_transform(text, node->local);
        add_children(text, copies->links, i, first_node);
        if (shows_anything(node->mesh)) add_mesh_and_skin(glb, model, node, copies->links, first_node, tint);
    }
}

/* The thing's own node must keep the listed transform, so its shape goes into a root beside it. */
static void add_shear(DioGlb *glb, const DioPlaced *placed) {
    DioTransform parent;
    DioTransform child;
    dio_split_shear(&placed->place, &parent, &child);
    DioText *text = &glb->json.text;
    dio_add_words(text, "}");
    dio_add_words(dio_glb_open_node(glb, true), "\"name\":\"shear\"");
    add_transform(text, parent);
    dio_add_whole(text, ",\"children\":[", glb->node_count);
    dio_add_words(text, "]}");
    dio_glb_open_node(glb, false);
    add_name(glb, placed);
    add_transform(text, child);
}

static void add_shape(DioGlb *glb, const DioPlaced *placed) {
    int32_t model = dio_inventory_model(&glb->plan->inventory, placed->model);
    glb->failed |= model == DIO_NONE;
    const DioUsedModel *used = glb->failed ? NULL : &glb->plan->inventory.models.items[model];
    if (!used || !used->mesh_nodes) return;
    if (dio_is_sheared(placed)) add_shear(glb, placed);
    if (is_tree(used)) {
        add_tree(glb, used, &glb->models[model], dio_placed_tint(placed));
    } else {
        dio_add_whole(&glb->json.text,
                      ",\"mesh\":", dio_glb_flat_mesh(glb, model, false, dio_placed_tint(placed)));
    }
}

static bool add_placed(const DioPlaced *placed, void *context) {
    DioGlb *glb = context;
    if (!dio_glb_add_to_batch(glb, placed)) {
        DioText *text = dio_glb_open_node(glb, true);
        dio_glb_describe(glb, placed);
        if (placed->is_instance) dio_add_whole(text, ",\"instance\":", glb->instance_count);
        dio_add_words(text, "}");
        add_transform(text, placed->transform);
        if (placed->model) add_shape(glb, placed);
        dio_add_words(text, "}");
    }
    glb->instance_count += placed->is_instance;
    return dio_glb_spill(glb);
}

static void add_sun(DioGlb *glb, const DioSun *sun) {
    float color[3];
    dio_rgb_to_linear(sun->color, color);
    DioText *light = dio_glb_item(&glb->lights);
    dio_add_floats(light, "{\"type\":\"directional\",\"color\":", color, 3);
    dio_add_float(light, ",\"intensity\":", dio_max(sun->intensity, 0));
    dio_add_words(light, "}");
    glb->uses[DIO_GLB_LIGHTS] = true;

    /* It shines along its node's -Z. */
    DioVec3 to = sun->direction;
    DioText *text = dio_glb_open_node(glb, true);
    dio_add_rotation(text, "\"name\":\"sun\",\"rotation\":",
                     to.z > -1 + 1e-12 ? dio_quat_unit((DioQuat){-to.y, to.x, 0, 1 + to.z})
                                       : (DioQuat){0, 1, 0, 0});
    dio_add_whole(text, ",\"extensions\":{\"KHR_lights_punctual\":{\"light\":", glb->lights.count - 1);
    dio_add_words(text, "}}}");
}

static void report_still_copies(const DioGlb *glb, size_t model) {
    const DioUsedModel *used = &glb->plan->inventory.models.items[model];
    size_t moving = glb->models[model].trees.count;
    if (glb->json.writer && used->mesh_nodes && used->model->clip_count && moving < used->copies)
        dio_warning(&glb->plan->inventory.job->reporter, "limit", DIO_NO_SPAN,
                    "the clips of \"%s\" move %zu of its %zu copies, and the others stand at rest",
                    used->model->name, moving, used->copies);
}

bool dio_glb_add_nodes(DioGlb *glb) {
    const DioInventory *inventory = &glb->plan->inventory;
    if (!dio_inventory_each(inventory, add_placed, glb)) return false;
    const DioScenery *scenery = inventory->job->world->scenery;
    for (uint32_t i = 0; scenery && i < scenery->sun_count; i++) add_sun(glb, &scenery->suns[i]);
    if (glb->node_count) dio_add_words(&glb->json.text, "]");
    for (size_t i = 0; i < inventory->models.count; i++) {
        dio_glb_add_clips(glb, (int32_t)i);
        report_still_copies(glb, i);
    }
    return dio_glb_spill(glb);
}
