#include "render/trace/scene.h"

#include "assets/model_parts.h"
#include "render/id_table.h"
#include "render/land_maps.h"
#include "render/trace/lights.h"
#include "render/trace/rays.h"
#include "world/landscape.h"

#include <stdlib.h>
#include <string.h>

/* Of triangles, and of vertices. Those of a model count once, however many copies it has at rest. */
enum { MOST_POINTS = 30000000 };
static const double FARTHEST = 1e15, THINNEST = 1e-6;

typedef struct Builder {
    DioTraceScene *scene;
    DioIdTable at_rest; /* hulls, by their models' addresses */
    size_t triangle_count, vertex_count;
    DioReporter *reporter;
} Builder;

typedef struct Known {
    DioRecord record;
    DioHull *hull;
} Known;

static void add_part(DioHull *hull, const DioPart *part, uint32_t material) {
    const DioPrimitive *primitive = part->primitive;
    uint32_t first = hull->vertex_count;
    uint32_t swap = dio_part_is_mirrored(part);
    hull->materials[material] = primitive->material;
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        DioVertex *vertex = &hull->vertices[hull->vertex_count++];
        *vertex = dio_part_vertex(part, i);
        hull->bounds = dio_bounds_with(hull->bounds, dio_vec3_of_floats(vertex->position));
    }
    for (uint32_t i = 0; i + 2 < primitive->index_count; i += 3) {
        const uint32_t *corners = primitive->indices + i;
        hull->triangles[hull->triangle_count++] = (DioHullTriangle){
            {first + corners[0], first + corners[1 + swap], first + corners[2 - swap]}, material};
    }
}

static DioHull *make_hull(Builder *builder, const DioModel *model) {
    DioArena *arena = &builder->scene->arena;
    size_t triangles = 0;
    size_t vertices = 0;
    uint32_t parts = 0;
    for (DioPart part = {model}; dio_next_part(&part); parts++) {
        triangles += part.primitive->index_count / 3;
        vertices += part.primitive->vertex_count;
        if (builder->triangle_count + triangles <= MOST_POINTS &&
            builder->vertex_count + vertices <= MOST_POINTS)
            continue;
        dio_error(builder->reporter, "limit", DIO_NO_SPAN,
                  "the models have more triangles or vertices than the limit for path tracing, %d million",
                  MOST_POINTS / 1000000);
        return NULL;
    }
    builder->triangle_count += triangles;
    builder->vertex_count += vertices;
    DioHull *hull = DIO_NEW(arena, DioHull, 1);
    if (!hull) return NULL;
    *hull = (DioHull){DIO_NEW(arena, DioVertex, vertices + 1), DIO_NEW(arena, DioHullTriangle, triangles + 1),
                      DIO_NEW(arena, const DioModelMaterial *, parts + 1), .bounds = DIO_EMPTY_BOUNDS};
    if (arena->failed || !DIO_APPEND(builder->scene->hulls, hull)) return NULL;
    parts = 0;
    for (DioPart part = {model}; dio_next_part(&part);) add_part(hull, &part, parts++);
    if (model->is_card) hull->card = model, hull->bounds = model->bounds;
    return hull;
}

static DioHull *hull_at_rest(Builder *builder, const DioModel *model) {
    Known *known = dio_id_claim(&builder->at_rest, (uintptr_t)model, sizeof *known);
    if (known && !known->hull) known->hull = make_hull(builder, model);
    return known ? known->hull : NULL;
}

static DioHull *hull_posed(Builder *builder, const DioModel *model, const DioAffine *places) {
    DioModelNode *nodes = calloc(model->node_count + 1, sizeof *nodes);
    if (!nodes) return NULL;
    DioModel posed = *model;
    posed.nodes = nodes;
    for (uint32_t i = 0; i < model->node_count; i++) {
        nodes[i] = model->nodes[i];
        nodes[i].rest = places[i];
    }
    DioHull *hull = make_hull(builder, &posed);
    free(nodes);
    return hull;
}

/* A copy scaled to nothing along an axis still shows, but a ray could not be carried into it. */
static void thicken(DioVec3 *axis, DioVec3 second, DioVec3 third) {
    DioVec3 across = dio_cross3(second, third);
    if (dio_dot3(*axis, *axis) == 0)
        *axis = dio_scale3(dio_unit3(across), THINNEST * sqrt(dio_length3(across)));
}

static bool store_axes(float axes[3][3], const DioAffine *map) {
    if (!(dio_length3(map->x) + dio_length3(map->y) + dio_length3(map->z) < FARTHEST)) return false;
    dio_vec3_to_floats(map->x, axes[0]);
    dio_vec3_to_floats(map->y, axes[1]);
    dio_vec3_to_floats(map->z, axes[2]);
    return true;
}

static bool add_copy(DioTraceScene *scene, const DioHull *hull, DioAffine place, DioRgb tint) {
    if (!hull) return false;
    if (hull->card) place = dio_card_place(&scene->view, hull->card, &place);
    thicken(&place.x, place.y, place.z);
    thicken(&place.y, place.z, place.x);
    thicken(&place.z, place.x, place.y);
    place.origin = dio_sub3(place.origin, scene->view.eye);
    DioAffine inverse = dio_affine_inverse(&place);
    DioHullCopy copy = {.tint = tint, .hull = hull};
    if (!hull->triangle_count || dio_affine_determinant(&inverse) == 0 ||
        !(dio_length3(place.origin) < FARTHEST) || !store_axes(copy.axes, &place) ||
        !store_axes(copy.inverse, &inverse))
        return true;
    dio_vec3_to_floats(place.origin, copy.origin);
    return DIO_APPEND(scene->copies, copy);
}

static bool add_scatter(Builder *builder, const DioScatter *scatter, size_t hidden) {
    for (size_t i = 0; i + hidden < scatter->count; i++) {
        const DioPrefab *prefab = &scatter->prefabs[scatter->choices ? scatter->choices[i] : 0];
        DioAffine place = dio_copy_place(scatter, i);
        for (uint32_t j = 0; j < prefab->piece_count; j++) {
            const DioPiece *piece = &prefab->pieces[j];
            if (piece->look.models[0] &&
                !add_copy(builder->scene, hull_at_rest(builder, piece->look.models[0]),
                          dio_affine_product(&place, &piece->local), dio_copy_tint(scatter, i)))
                return false;
        }
    }
    return true;
}

static bool add_figure(Builder *builder, const DioFigure *figure) {
    const DioModel *model = figure->look->models[0];
    if (!model) return true;
    const DioHull *hull =
        figure->first_node < 0
            ? hull_at_rest(builder, model)
            : hull_posed(builder, model, builder->scene->vista->nodes.items + figure->first_node);
    return add_copy(builder->scene, hull, figure->place, 0xffffff);
}

static bool add_land(Builder *builder, const DioLand *land) {
    DioTraceScene *scene = builder->scene;
    /* Land too large to take whole is finest round the eye. */
    double reach = 500 * land->field.size / dio_max(land->field.columns, land->field.rows);
    DioBounds fine = dio_bounds_around(scene->view.eye, scene->view.is_map ? scene->view.half.x : reach);
    const DioModel *model = dio_model_of_land(&scene->arena, land, fine);
    DioHull *hull = model ? make_hull(builder, model) : NULL;
    DioAffine place = DIO_IDENTITY;
    place.origin = land->field.origin;
    if (hull) hull->land = land;
    return add_copy(scene, hull, place, 0xffffff);
}

static bool add_copies(DioTraceScene *scene, DioReporter *reporter) {
    const DioVista *vista = scene->vista;
    const DioScenery *scenery = vista->scenery;
    Builder builder = {scene, .reporter = reporter};
    bool ok = true;
    for (uint32_t i = 0; ok && i < scenery->land_count; i++) ok = add_land(&builder, &scenery->lands[i]);
    for (uint32_t i = 0; ok && i < scenery->scatter_count; i++)
        ok = add_scatter(&builder, &scenery->scatters[i], i ? 0 : vista->hidden_copies);
    for (size_t i = 0; ok && i < vista->figures.count; i++)
        ok = add_figure(&builder, &vista->figures.items[i]);
    dio_id_release(&builder.at_rest, NULL);
    return ok;
}

bool dio_trace_scene_build(DioTraceScene *scene, const DioVista *vista, int32_t width, int32_t height,
                           DioReporter *reporter) {
    if (!dio_rays_open(scene, reporter)) return false;
    scene->vista = vista;
    scene->view = dio_view_of(vista, width, height);
    dio_light_frame(&scene->lighting, vista, &scene->view, &(DioCascades){0}, &(DioQuality){0},
                    (DioSkyGlow){0});
    for (DioRgb level = 0; level < DIO_COUNT(scene->linear); level++)
        scene->linear[level] = (float)dio_linear_of(level).z;
    dio_gloss_table_fill(&scene->gloss);
    if (vista->scenery->land_count || vista->scenery->water_count)
        scene->noise.image = dio_noise_image(&scene->arena);
    return !scene->arena.failed && add_copies(scene, reporter) && dio_lights_gather(scene) &&
           dio_rays_index(scene, reporter);
}

void dio_trace_scene_release(DioTraceScene *scene) {
    dio_rays_close(scene);
    free(scene->hulls.items);
    free(scene->copies.items);
    dio_arena_release(&scene->arena);
}
