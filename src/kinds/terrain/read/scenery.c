/* Gathers what stands still, for renderers. */
#include "kinds/terrain/read/reader.h"

static const DioRgb MAP_COLORS[] = {0x1B5E20, 0xE65100, 0x4A148C, 0xFDD835,
                                    0x01579B, 0xC62828, 0x00BFA5, 0xF06292};
static const double LEAST_SIDE = 20; /* of the bounds of a scene with no land */

static bool stands_still(const DioElement *element) {
    return element->look.models[0] && !element->moves && !element->left_out;
}

static DioPrefab prefab_of(DioArena *arena, const DioElement *root) {
    DioPiece *pieces = DIO_NEW(arena, DioPiece, root->extent);
    DioPrefab prefab = {pieces};
    for (const DioElement *element = root; pieces && element < root + root->extent; element++)
        if (stands_still(element)) pieces[prefab.piece_count++] = (DioPiece){element->look, element->world};
    return prefab;
}

static DioScatter scatter_of_group(DioArena *arena, const DioGroup *group, DioRgb map_color) {
    DioPrefab *prefabs = DIO_NEW(arena, DioPrefab, group->template_count);
    size_t pieces = 0;
    for (uint32_t i = 0; prefabs && i < group->template_count; i++) {
        prefabs[i] = prefab_of(arena, group->templates[i]);
        pieces += prefabs[i].piece_count;
    }
    return (DioScatter){group->poses, group->choices,        pieces ? group->count : 0,
                        prefabs,      group->template_count, map_color};
}

/* Each is a prefab of its own, whose piece keeps whatever a pose cannot. */
static DioScatter scatter_of_the_rest(DioSceneReader *reader) {
    uint32_t count = 0;
    for (size_t i = 0; i < reader->count; i++)
        count += !reader->elements[i].in_template && stands_still(&reader->elements[i]);
    DioPose *poses = DIO_NEW(reader->arena, DioPose, count);
    uint32_t *choices = DIO_NEW(reader->arena, uint32_t, count);
    DioPrefab *prefabs = DIO_NEW(reader->arena, DioPrefab, count);
    DioPiece *pieces = DIO_NEW(reader->arena, DioPiece, count);
    if (!poses || !choices || !prefabs || !pieces) return (DioScatter){0};
    count = 0;
    for (const DioElement *element = reader->elements; element < reader->elements + reader->count;
         element++) {
        if (element->in_template || !stands_still(element)) continue;
        poses[count] = dio_pose_of((DioTransform){element->world.origin, DIO_NO_TURN, {1, 1, 1}});
        pieces[count] = (DioPiece){element->look, {element->world.x, element->world.y, element->world.z}};
        prefabs[count] = (DioPrefab){&pieces[count], 1};
        choices[count] = count;
        count++;
    }
    return (DioScatter){poses, choices, count, prefabs, count, 0xFFFFFF};
}

static DioBounds bounds_of(const DioSceneReader *reader) {
    const DioScenery *scenery = &reader->scene->scenery;
    DioBounds bounds = DIO_EMPTY_BOUNDS;
    for (const DioLand *land = scenery->lands; land < scenery->lands + scenery->land_count; land++) {
        double half = land->field.size / 2;
        bounds = dio_bounds_with(bounds, dio_add3(land->field.origin, (DioVec3){-half, 0, -half}));
        bounds = dio_bounds_with(bounds,
                                 dio_add3(land->field.origin, (DioVec3){half, land->field.max_height, half}));
    }
    if (scenery->land_count) return bounds;
    for (const DioElement *element = reader->elements; element < reader->elements + reader->count; element++)
        if (element->look.models[0])
            bounds = dio_bounds_union(bounds,
                                      dio_bounds_through(element->look.models[0]->bounds, &element->world));
    DioVec3 centre = dio_mix3(bounds.min, bounds.max, 0.5); /* there is always a player */
    DioVec3 half = {LEAST_SIDE / 2, 0, LEAST_SIDE / 2};
    return dio_bounds_union(bounds, (DioBounds){dio_sub3(centre, half), dio_add3(centre, half)});
}

void dio_gather_scenery(DioSceneReader *reader) {
    DioTerrainScene *scene = reader->scene;
    DioScenery *scenery = &scene->scenery;
    size_t most = scene->group_count + 1;
    for (size_t i = 0; i < scene->villages.count; i++)
        most += scene->villages.items[i]->world->scenery->scatter_count;
    DioScatter *scatters = DIO_NEW(reader->arena, DioScatter, most);
    for (size_t i = 0; scatters && i <= scene->group_count; i++) {
        DioScatter scatter = i < scene->group_count ? scatter_of_group(reader->arena, &scene->groups[i],
                                                                       MAP_COLORS[i % DIO_COUNT(MAP_COLORS)])
                                                    : scatter_of_the_rest(reader);
        if (scatter.count) scatters[scenery->scatter_count++] = scatter;
    }
    for (size_t i = 0; scatters && i < scene->villages.count; i++) {
        const DioScenery *inner = scene->villages.items[i]->world->scenery;
        for (uint32_t j = 0; j < inner->scatter_count; j++)
            if (inner->scatters[j].count) scatters[scenery->scatter_count++] = inner->scatters[j];
    }
    scenery->scatters = scatters;
    scenery->bounds = bounds_of(reader);
    scenery->id = dio_scenery_fresh_id(scenery);
    if (!reader->reuse) return;
    scenery->assets_id = reader->assets->id;
    scenery->ground_id = dio_model_hash(
        dio_model_hash(scenery->assets_id, scenery->lands, scenery->land_count * sizeof(DioLand)),
        scenery->waters, scenery->water_count * sizeof(DioWater));
    for (size_t i = 0; i < scene->villages.count; i++) /* each has models of its own */
        scenery->assets_id = dio_model_hash(scenery->assets_id, &scene->villages.items[i]->world->scenery->id,
                                            sizeof scenery->id);
}
