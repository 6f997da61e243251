#include "render/trace/light_tree.h"

#include "assets/model.h"

#include <stdlib.h>

/* Nothing greater is kept, so that sums and squares stay within a float. */
static const float GREATEST = 1e15F;

static DioBounds bounds_of(const DioLightNode *lights, uint32_t count, double share_of_radius) {
    DioBounds box = DIO_EMPTY_BOUNDS;
    for (const DioLightNode *light = lights; light < lights + count; light++) {
        double radius = light->radius * share_of_radius;
        DioVec3 centre = dio_vec3_of_floats(light->centre);
        box = dio_bounds_union(box, (DioBounds){dio_sub3(centre, (DioVec3){radius, radius, radius}),
                                                dio_add3(centre, (DioVec3){radius, radius, radius})});
    }
    return box;
}

/* Puts the lower half along an axis first, by Hoare's selection. */
static void halve(DioLightNode *lights, uint32_t count, int axis) {
    const int64_t middle = count / 2;
    for (int64_t low = 0, high = count - 1; low < high;) {
        float pivot = lights[middle].centre[axis];
        int64_t i = low;
        int64_t j = high;
        while (i <= j) {
            while (lights[i].centre[axis] < pivot) i++;
            while (lights[j].centre[axis] > pivot) j--;
            if (i > j) break;
            DioLightNode first = lights[i];
            lights[i++] = lights[j];
            lights[j--] = first;
        }
        if (j < middle) low = i;
        if (middle < i) high = j;
    }
}

static DioLightNode joined(const DioLightNode *a, const DioLightNode *b, const DioLightNode *lights,
                           uint32_t count) {
    DioLightNode node = {.power = a->power + b->power, .reach = fmaxf(a->reach, b->reach)};
    DioBounds box = bounds_of(lights, count, 1);
    DioVec3 centre = dio_mix3(box.min, box.max, 0.5);
    DioVec3 facing =
        dio_mix3(dio_vec3_of_floats(a->facing), dio_vec3_of_floats(b->facing), b->power / node.power);
    double radius = 0;
    for (const DioLightNode *light = lights; light < lights + count; light++)
        radius =
            dio_max(radius, dio_length3(dio_sub3(dio_vec3_of_floats(light->centre), centre)) + light->radius);
    dio_vec3_to_floats(centre, node.centre);
    dio_vec3_to_floats(facing, node.facing);
    node.radius = (float)radius;
    node.slowness = a->slowness + (b->slowness - a->slowness) * (b->power / node.power);
    node.flatness = (float)dio_min(dio_length3(facing), 1);
    return node;
}

static void branch(DioLightNode *node, DioLightNode *lights, uint32_t count) {
    if (count == 1) {
        *node = *lights;
        return;
    }
    DioBounds box = bounds_of(lights, count, 0);
    DioVec3 size = dio_sub3(box.max, box.min);
    uint32_t half = count / 2;
    halve(lights, count, size.x >= dio_max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2);
    branch(node + 1, lights, half);
    branch(node + 2 * (size_t)half, lights + half, count - half);
    *node = joined(node + 1, node + 2 * (size_t)half, lights, count);
}

static bool is_usable(const DioLightNode *light) {
    return light->power > 0 &&
           fabsf(light->centre[0]) + fabsf(light->centre[1]) + fabsf(light->centre[2]) + light->radius <
               GREATEST;
}

bool dio_light_tree_build(DioLightTree *tree, uint32_t item_count, DioLightLister *describe,
                          const void *context, DioArena *arena) {
    DIO_LIST(DioLightNode) lights = {0};
    bool ok = true;
    *tree = (DioLightTree){0};
    for (uint32_t i = 0; ok && i < item_count; i++) {
        DioLightNode light = {.reach = GREATEST, .item = i};
        describe(context, i, &light);
        if (!is_usable(&light)) continue;
        light.power = fminf(light.power, GREATEST);
        light.flatness = (float)dio_min(dio_length3(dio_vec3_of_floats(light.facing)), 1);
        ok = DIO_APPEND(lights, light);
    }
    if (ok && lights.count) {
        tree->nodes = DIO_NEW(arena, DioLightNode, 2 * lights.count - 1);
        tree->ranks = DIO_NEW(arena, uint32_t, item_count);
        ok = tree->nodes && tree->ranks;
    }
    if (ok && lights.count) {
        tree->count = (uint32_t)lights.count;
        branch(tree->nodes, lights.items, tree->count);
        for (uint32_t i = 0; i < tree->count; i++) tree->ranks[lights.items[i].item] = i + 1;
    }
    free(lights.items);
    return ok;
}

/* A fraction, which saves a division. It is 0 only where the node can give nothing. */
static inline DioVec2 importance(const DioLightNode *node, DioVec3 place, DioVec3 normal) {
    DioVec3 to_light = dio_sub3(dio_vec3_of_floats(node->centre), place);
    double radius = node->radius;
    double square = dio_dot3(to_light, to_light) + 1e-12;
    double distance = sqrt(square);
    if (distance > radius + node->reach) return (DioVec2){0, 1};
    /* Each is a cosine times the distance. */
    double received = dio_clamp(dio_dot3(normal, to_light) + radius, 0, distance);
    double sent = 0.3 * (1 - node->flatness) * distance +
                  dio_clamp(node->flatness * radius - dio_dot3(dio_vec3_of_floats(node->facing), to_light), 0,
                            distance);
    return (DioVec2){node->power * (1 + node->slowness * dio_max(distance + radius - 1, 0)) * received * sent,
                     square * (square + 0.25 * radius * radius)};
}

/* Goes down to the leaf of this rank, or where the rank is 0 by luck. */
static double descend(const DioLightTree *tree, DioVec3 place, DioVec3 normal, double luck, uint32_t rank,
                      uint32_t *item) {
    const DioLightNode *node = tree->nodes;
    double chance = 1;
    for (uint32_t count = tree->count; count > 1;) {
        uint32_t half = count / 2;
        const DioLightNode *second = node + 2 * (size_t)half;
        DioVec2 a = importance(node + 1, place, normal);
        DioVec2 b = importance(second, place, normal);
        double first = a.x * b.y;
        double both = first + b.x * a.y;
        if (!(both > 0)) return 0;
        double share = first / both;
        bool takes_first = rank ? rank <= half : luck * both < first;
        if (!takes_first) {
            luck -= share;
            share = 1 - share;
            rank -= rank ? half : 0;
        }
        luck /= share;
        chance *= share;
        node = takes_first ? node + 1 : second;
        count = takes_first ? half : count - half;
    }
    *item = node->item;
    return chance;
}

double dio_light_tree_pick(const DioLightTree *tree, DioVec3 place, DioVec3 normal, double luck,
                           uint32_t *item) {
    return tree->count ? descend(tree, place, normal, luck, 0, item) : 0;
}

double dio_light_tree_chance(const DioLightTree *tree, DioVec3 place, DioVec3 normal, uint32_t item) {
    return tree->count && tree->ranks[item] ? descend(tree, place, normal, 0, tree->ranks[item], &item) : 0;
}
