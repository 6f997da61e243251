#include "export/inventory.h"

#include "assets/model_parts.h"
#include "world/landscape.h"

#include <stdlib.h>

static DioUsedModel measure(const DioModel *model) {
    DioUsedModel used = {model};
    const DioModelNode *last = NULL;
    for (DioPart part = {model}; dio_next_part(&part); last = part.node) {
        used.vertex_count += part.primitive->vertex_count;
        used.mesh_nodes += part.node != last;
        used.has_colors |= part.primitive->has_colors;
    }
    return used;
}

int32_t dio_inventory_model(DioInventory *inventory, const DioModel *model) {
    if (model == inventory->last_model) return inventory->last_number;
    int32_t number = dio_keys_add(&inventory->ids, &model->id, sizeof model->id);
    if (number == DIO_NONE ||
        ((size_t)number == inventory->models.count && !DIO_APPEND(inventory->models, measure(model))))
        return DIO_NONE;
    inventory->last_model = model;
    inventory->last_number = number;
    return number;
}

static bool count_placed(const DioPlaced *placed, void *context) {
    DioInventory *inventory = context;
    DioBounds bounds = dio_placed_bounds(placed);
    if (!dio_placed_fits(inventory->job, placed, bounds)) return false;
    inventory->footprint = dio_bounds_union(inventory->footprint, bounds);
    inventory->placed_count++;
    if (!placed->model) return true;
    int32_t number = dio_inventory_model(inventory, placed->model);
    if (number != DIO_NONE) inventory->models.items[number].copies++;
    return number != DIO_NONE;
}

static bool add_scenery(DioInventory *inventory, DioModel *model, DioVec3 centre) {
    if (!model) return false;
    model->id = (uint64_t)dio_hash_name(model->name) << 32 | inventory->scenery.count;
    DioTransform transform = {centre, DIO_NO_TURN, {1, 1, 1}};
    DioPlaced placed = {"", "", model->name, "", model, dio_affine_of(transform), transform};
    return DIO_APPEND(inventory->scenery, placed) && count_placed(&placed, inventory);
}

static void report_sprites(DioInventory *inventory) {
    size_t sprites = 0;
    for (size_t i = 0; i < inventory->models.count; i++)
        if (inventory->models.items[i].model->is_card) sprites += inventory->models.items[i].copies;
    if (sprites)
        dio_warning(&inventory->job->reporter, "flat-sprites", DIO_NO_SPAN,
                    "each sprite is written as a flat picture of its first frame, which does not turn to the "
                    "camera; there %s %zu",
                    sprites == 1 ? "is" : "are", sprites);
}

bool dio_inventory_take(DioInventory *inventory) {
    const DioWorld *world = inventory->job->world;
    inventory->footprint = DIO_EMPTY_BOUNDS;
    bool taken = world->kind->each_placed(world, count_placed, inventory);
    if (taken) report_sprites(inventory);
    DioBounds footprint = inventory->footprint;
    DioArena *arena = &inventory->job->arena;
    for (uint32_t i = 0; taken && world->scenery && i < world->scenery->land_count; i++) {
        const DioLand *land = &world->scenery->lands[i];
        taken = add_scenery(inventory, dio_model_of_land(arena, land, footprint), land->field.origin);
    }
    for (uint32_t i = 0; taken && world->scenery && i < world->scenery->water_count; i++) {
        const DioWater *water = &world->scenery->waters[i];
        taken = add_scenery(inventory, dio_model_of_water(arena, water), water->centre);
    }
    return taken;
}

bool dio_inventory_each(const DioInventory *inventory, DioPlacedVisitor *visit, void *context) {
    const DioWorld *world = inventory->job->world;
    bool going = world->kind->each_placed(world, visit, context);
    for (size_t i = 0; going && i < inventory->scenery.count; i++)
        going = visit(&inventory->scenery.items[i], context);
    return going;
}

void dio_inventory_release(DioInventory *inventory) {
    dio_keys_release(&inventory->ids);
    free(inventory->models.items);
    free(inventory->scenery.items);
}

DioBytes dio_placed_title(const DioPlaced *placed) {
    const char *slash = strrchr(placed->url, '/');
    const char *file = slash ? slash + 1 : placed->url;
    const char *title = *placed->name              ? placed->name
                        : *file && !placed->symbol ? file
                                                   : dio_placed_maker(placed);
    const char *dot = title == file ? strrchr(file, '.') : NULL;
    return (DioBytes){(const uint8_t *)title, dot && dot != file ? (size_t)(dot - file) : strlen(title)};
}
