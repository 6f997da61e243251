/* A city's shapes and its ground, for renderers. */
#include "base/random.h"
#include "kinds/grammar/world/town.h"

#include <stdlib.h>

static const DioRgb GROUND_COLOR = 0xA9B592;
static const double SQUARE_ENOUGH = 1e-6; /* a float's rounding leans an axis by less */
/* The ground lies this far under the city: a share of a block, and a share of the whole, as depth is coarser
 * from afar. */
static const double GAP_PER_UNIT = 0.004, GAP_PER_SPAN = 1e-5;
enum { SAMPLES = 2048 };

/* Gram and Schmidt's method: what is taken from each axis to set it square to those before is its lean. */
static DioLean square_up(DioAffine *frame) {
    DioVec3 x = dio_scale3(dio_unit3(frame->x), dio_affine_determinant(frame) < 0 ? -1 : 1);
    double y_along_x = dio_dot3(frame->y, x);
    double z_along_x = dio_dot3(frame->z, x);
    frame->y = dio_along3(frame->y, x, -y_along_x);
    DioVec3 y = dio_unit3(frame->y);
    double z_along_y = dio_dot3(frame->z, y);
    frame->z = dio_along3(dio_along3(frame->z, x, -z_along_x), y, -z_along_y);
    return (DioLean){(float)y_along_x, (float)z_along_x, (float)z_along_y};
}

static bool are_square(DioVec3 a, DioVec3 b) {
    double overlap = dio_dot3(a, b);
    return overlap * overlap <= SQUARE_ENOUGH * SQUARE_ENOUGH * dio_dot3(a, a) * dio_dot3(b, b);
}

/* For a map: its materials' colours, each by the area that faces upwards. It is never quite black, which
 * means none. */
static DioRgb color_from_above(const DioModel *model) {
    DioVec3 sum = {0, 0, 0};
    double total = 0;
    for (const DioMesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++)
        for (const DioPrimitive *part = mesh->primitives; part < mesh->primitives + mesh->primitive_count;
             part++) {
            double area = 0;
            for (uint32_t i = 0; i + 2 < part->index_count; i += 3)
                area += dio_max(dio_triangle_normal(part->vertices, part->indices + i).y, 0);
            sum = dio_along3(sum, dio_vec3_of_floats(part->material->color), area);
            total += area;
        }
    DioRgb color = 0;
    for (int i = 0; i < 3; i++)
        color =
            color << 8 |
            (DioRgb)lround(255 * pow(dio_clamp((double[]){sum.x, sum.y, sum.z}[i] / total, 0, 1), 1 / 2.2));
    return total > 0 ? color | 1 : 0;
}

static DioPrefab *prefabs_of(const DioGrammar *grammar, DioArena *arena) {
    DioPiece *pieces = DIO_NEW(arena, DioPiece, grammar->shapes.count + 1);
    DioPrefab *prefabs = DIO_NEW(arena, DioPrefab, grammar->shapes.count + 1);
    for (size_t i = 0; pieces && prefabs && i < grammar->shapes.count; i++) {
        pieces[i] = (DioPiece){{{grammar->shapes.items[i].model}, .casts_shadow = true}, DIO_IDENTITY};
        prefabs[i] = (DioPrefab){&pieces[i], 1, color_from_above(grammar->shapes.items[i].model)};
    }
    return prefabs;
}

/* Tints and leans take memory only in a city that has any. */
static bool gather_shapes(DioTown *town, DioArena *arena) {
    size_t count = town->city->shapes.count - town->paving.shape_count;
    DioPose *poses = DIO_NEW(arena, DioPose, count + 1);
    uint32_t *choices = DIO_NEW(arena, uint32_t, count + 1);
    const DioPrefab *prefabs = prefabs_of(town->grammar, arena);
    DioBounds *runs = DIO_NEW(arena, DioBounds, count / DIO_TOWN_RUN + 1);
    DioRgb *tints = NULL;
    DioLean *leans = NULL;
    DioBounds bounds = DIO_EMPTY_BOUNDS;
    for (size_t i = 0; i < count && !arena->failed; i++) {
        const DioGrown *grown = &town->city->shapes.items[i];
        DioAffine frame = dio_grown_frame(grown);
        DioBounds box = dio_town_bounds(town, grown);
        bounds = dio_bounds_union(bounds, box);
        runs[i / DIO_TOWN_RUN] = i % DIO_TOWN_RUN ? dio_bounds_union(runs[i / DIO_TOWN_RUN], box) : box;
        if (!are_square(frame.x, frame.y) || !are_square(frame.x, frame.z) || !are_square(frame.y, frame.z)) {
            if (!leans) leans = DIO_NEW(arena, DioLean, count);
            if (leans) leans[i] = square_up(&frame);
        }
        poses[i] = dio_pose_of(dio_transform_of(&frame));
        choices[i] = (uint32_t)town->city->uses.items[grown->use].shape;
        if (grown->color != DIO_RGB_WHITE && !tints) tints = DIO_NEW(arena, DioRgb, count);
    }
    for (size_t i = 0; tints && i < count; i++) tints[i] = town->city->shapes.items[i].color;
    town->scatters[DIO_TOWN_SHAPES] =
        (DioScatter){poses,         choices, count, prefabs, (uint32_t)town->grammar->shapes.count,
                     DIO_RGB_WHITE, tints,   leans, true};
    town->runs = runs;
    town->scenery.bounds = count ? bounds : (DioBounds){{0, 0, 0}, {0, 0, 0}};
    return !arena->failed;
}

static int compare_sizes(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

/* The middle of its three sides, which neither a mast nor a paving stone distorts. */
static double size_of(const DioTown *town, const DioGrown *grown) {
    DioAffine frame = dio_grown_frame(grown);
    DioBounds box = dio_town_shape(town, grown)->model->bounds;
    DioVec3 sides = dio_times3(dio_sub3(box.max, box.min),
                               (DioVec3){dio_length3(frame.x), dio_length3(frame.y), dio_length3(frame.z)});
    return dio_clamp(sides.y, dio_min(sides.x, sides.z), dio_max(sides.x, sides.z));
}

/* The median of a sample, in which each shape counts by its size, so that trim does not outvote walls. */
static double unit_of(const DioTown *town) {
    size_t count = town->city->shapes.count;
    size_t taken = count < SAMPLES ? count : SAMPLES;
    double sizes[SAMPLES];
    double total = 0;
    DioRandom random = {0};
    for (size_t i = 0; i < taken; i++) {
        sizes[i] =
            size_of(town, &town->city->shapes.items[taken == count ? i : dio_random_bits(&random) % count]);
        total += sizes[i];
    }
    qsort(sizes, taken, sizeof *sizes, compare_sizes);
    double sum = 0;
    for (size_t i = 0; i < taken; i++) {
        sum += sizes[i];
        if (sum > total / 2) return sizes[i];
    }
    return 1;
}

static bool lay_ground(DioTown *town, DioArena *arena) {
    DioPose *pose = DIO_NEW(arena, DioPose, 1);
    DioPiece *piece = DIO_NEW(arena, DioPiece, 1);
    DioPrefab *prefab = DIO_NEW(arena, DioPrefab, 1);
    const DioModel *slab = dio_model_of_solid(arena, DIO_SOLID_BOX, (DioVec3){1, 1, 1}, GROUND_COLOR);
    if (arena->failed) return false;
    DioVec3 middle = dio_mix3(town->scenery.bounds.min, town->scenery.bounds.max, 0.5);
    *pose = dio_pose_of((DioTransform){{middle.x, town->ground, middle.z}, DIO_NO_TURN, {1, 1, 1}});
    double thickness = town->horizon / 1000;
    *piece = (DioPiece){{{slab}},
                        dio_affine_of((DioTransform){{0, -thickness / 2, 0},
                                                     DIO_NO_TURN,
                                                     {2 * town->horizon, thickness, 2 * town->horizon}})};
    *prefab = (DioPrefab){piece, 1};
    town->scatters[DIO_TOWN_GROUND] = (DioScatter){pose, NULL, 1, prefab, 1};
    return true;
}

bool dio_town_gather_scenery(DioTown *town, DioArena *arena, const double *sun) {
    DioScenery *scenery = &town->scenery;
    if (!gather_shapes(town, arena)) return false;
    town->unit = unit_of(town);
    DioVec3 middle = dio_mix3(scenery->bounds.min, scenery->bounds.max, 0.5);
    DioVec3 least = {town->unit / 2, 0, town->unit / 2};
    scenery->bounds =
        dio_bounds_union(scenery->bounds, (DioBounds){dio_sub3(middle, least), dio_add3(middle, least)});
    double span = dio_length3(dio_sub3(scenery->bounds.max, scenery->bounds.min));
    town->ground = scenery->bounds.min.y - GAP_PER_UNIT * town->unit - GAP_PER_SPAN * span;
    dio_town_light(town, sun);
    scenery->scatters = town->scatters;
    scenery->scatter_count = DIO_TOWN_SCATTERS;
    scenery->id = dio_scenery_fresh_id(scenery);
    return lay_ground(town, arena);
}

/* Simpler paving would not follow the ground. */
bool dio_town_gather_settled(DioTown *town, DioArena *arena) {
    uint32_t count = town->paving.model_count;
    DioPose *poses = DIO_NEW(arena, DioPose, count + 1);
    uint32_t *choices = DIO_NEW(arena, uint32_t, count + 1);
    DioPiece *pieces = DIO_NEW(arena, DioPiece, count + 1);
    DioPrefab *prefabs = DIO_NEW(arena, DioPrefab, count + 1);
    if (!gather_shapes(town, arena)) return false;
    for (uint32_t i = 0; i < count; i++) {
        const DioModel *model = town->paving.models[i];
        poses[i] = dio_pose_of(DIO_NO_TRANSFORM);
        choices[i] = i;
        pieces[i] = (DioPiece){{{model, model, model}}, DIO_IDENTITY};
        prefabs[i] = (DioPrefab){&pieces[i], 1};
        bool is_first = i == 0 && !town->scatters[DIO_TOWN_SHAPES].count;
        town->scenery.bounds =
            is_first ? model->bounds : dio_bounds_union(town->scenery.bounds, model->bounds);
    }
    town->scatters[DIO_TOWN_GROUND] =
        (DioScatter){poses, choices, count, prefabs, count, .is_blockwork = true};
    town->scenery.scatters = town->scatters;
    town->scenery.scatter_count = DIO_TOWN_SCATTERS;
    town->scenery.id = dio_scenery_fresh_id(&town->scenery);
    town->unit = 1;
    return true;
}

const DioGrown *dio_town_next_near(DioTownQuery *query, DioBounds *bounds) {
    const DioTown *town = query->town;
    while (query->next < town->city->shapes.count) {
        if (query->next % DIO_TOWN_RUN == 0 &&
            !dio_bounds_touch(town->runs[query->next / DIO_TOWN_RUN], query->box)) {
            query->next += DIO_TOWN_RUN;
            continue;
        }
        const DioGrown *grown = &town->city->shapes.items[query->next++];
        *bounds = dio_town_bounds(town, grown);
        if (dio_bounds_touch(*bounds, query->box)) return grown;
    }
    return NULL;
}
