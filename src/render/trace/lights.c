/* Glowing triangles are found through two trees: the scene's, of its copies, and then that hull's. So their
 * memory follows the copies, and not the copies times their windows. */
#include "render/trace/lights.h"

#include "assets/model_parts.h"

typedef struct Glowing {
    DioTraceScene *scene;
    DioHull *hull;
} Glowing;

/* A patch too small for these draws is still found by bounced rays. */
static double mean_glow(const DioTraceScene *scene, DioHullPoint point) {
    uint32_t count = dio_material_at(point)->emissive_texture.bitmap ? 32 : 1;
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        double root = sqrt((i + 0.5) / count);
        point.u = root * (dio_reversed_bits(i) * 0x1p-32 + 0.5 / count);
        point.v = root - point.u;
        sum += dio_brightness(dio_emission_at(scene, point));
    }
    return sum / count;
}

/* What only shows its own colours is dim and broad, as a sector's walls are. Bounced rays find it cheaply. */
static bool is_self_lit(const DioModelMaterial *material) {
    return material->color_texture.bitmap &&
           material->emissive_texture.bitmap == material->color_texture.bitmap &&
           dio_greatest3(dio_vec3_of_floats(material->emissive)) < 1;
}

static void describe_triangle(const void *context, uint32_t item, DioLightNode *light) {
    const Glowing *glowing = context;
    DioHullPoint point = {glowing->hull, item, 1.0 / 3, 1.0 / 3};
    DioHull *hull = glowing->hull;
    double glow = is_self_lit(dio_material_at(point)) ? 0 : mean_glow(glowing->scene, point);
    if (!(glow > 0)) return;
    glowing->scene->brightest_glow = dio_max(glowing->scene->brightest_glow, glow);
    DioTraceFacet facet = dio_facet_at(&(DioHullCopy){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, point);
    bool is_two_sided = dio_material_at(point)->double_sided;
    dio_store_vector(light->centre, facet.place);
    if (!is_two_sided) dio_vec3_to_floats(facet.front, light->facing);
    for (int i = 0; i < 3; i++) {
        light->radius = fmaxf(light->radius, (float)dio_length3(dio_sub3(facet.corners[i], facet.place)));
        hull->glow_bounds = dio_bounds_with(hull->glow_bounds, facet.corners[i]);
    }
    light->power = (float)(glow * facet.area * (1 + is_two_sided));
    hull->glow_sides = dio_along3(hull->glow_sides, dio_times3(facet.front, facet.front), light->power);
}

static void describe_copy(const void *context, uint32_t item, DioLightNode *light) {
    const DioHullCopy *copy = (const DioHullCopy *)context + item;
    const DioLightNode *all = copy->hull->emitters.nodes;
    if (!all) return;
    DioAffine place = dio_hull_place(copy);
    DioAffine inverse = dio_hull_inverse(copy);
    DioBounds box = dio_bounds_through(copy->hull->glow_bounds, &place);
    DioAffine sides = dio_normal_map(&place);
    DioVec3 areas = {dio_length3(sides.x), dio_length3(sides.y), dio_length3(sides.z)};
    DioVec3 facing = dio_unit3(dio_onto_axes(&inverse, dio_vec3_of_floats(all->facing)));
    dio_store_vector(light->centre, dio_mix3(box.min, box.max, 0.5));
    dio_vec3_to_floats(dio_scale3(facing, all->flatness), light->facing);
    light->radius = (float)(dio_length3(dio_sub3(box.max, box.min)) / 2);
    light->power = (float)dio_dot3(copy->hull->glow_sides, areas);
}

static void describe_lamp(const void *context, uint32_t item, DioLightNode *light) {
    const DioTraceScene *scene = context;
    const DioLocalLight *lamp = &scene->vista->lights.items[item];
    DioVec3 place = dio_sub3(lamp->position, scene->view.eye);
    dio_store_vector(light->centre, place);
    light->radius = (float)(1e-6 * dio_length3(place));
    light->power = (float)dio_brightness(scene->lamp_colors[item]);
    light->slowness = (float)dio_clamp(2 - lamp->decay, 0, 1);
    if (lamp->distance > 0) light->reach = (float)lamp->distance;
}

bool dio_lights_gather(DioTraceScene *scene) {
    DioArena *arena = &scene->arena;
    uint32_t lamp_count = scene->view.is_map ? 0 : (uint32_t)scene->vista->lights.count;
    scene->lamp_colors = DIO_NEW(arena, DioVec3, lamp_count + 1);
    if (!scene->lamp_colors) return false;
    for (uint32_t i = 0; i < lamp_count; i++) {
        const DioLocalLight *lamp = &scene->vista->lights.items[i];
        scene->lamp_colors[i] = dio_scale3(dio_linear_of(lamp->color), lamp->intensity);
    }
    for (size_t i = 0; i < scene->hulls.count; i++) {
        DioHull *hull = scene->hulls.items[i];
        hull->glow_bounds = DIO_EMPTY_BOUNDS;
        if (!dio_light_tree_build(&hull->emitters, hull->triangle_count, describe_triangle,
                                  &(Glowing){scene, hull}, arena))
            return false;
    }
    return dio_light_tree_build(&scene->emitters, (uint32_t)scene->copies.count, describe_copy,
                                scene->copies.items, arena) &&
           dio_light_tree_build(&scene->lamps, lamp_count, describe_lamp, scene, arena);
}

DioLightDraw dio_draw_sunlight(const DioTraceScene *scene, int32_t sun, DioVec2 luck) {
    const DioFrameBlock *block = &scene->lighting.block;
    DioAffine axes = dio_axes_round(dio_vec3_of_block(block->sun_directions[sun]));
    DioVec3 on_disc = dio_on_sphere(1 - luck.x * (1 - cos(DIO_SUN_RADIUS)), luck.y);
    return (DioLightDraw){dio_scale3(dio_vec3_of_block(block->sun_colors[sun]), DIO_PI),
                          dio_affine_direction(&axes, on_disc), HUGE_VAL};
}

/* As in light.glsl. */
static double lamp_falloff(const DioLocalLight *lamp, DioVec3 to_lamp, double distance) {
    double spent = lamp->distance > 0 ? distance * distance / (lamp->distance * lamp->distance) : 0;
    double window = dio_max(1 - spent * spent, 0);
    double share =
        window * window / dio_max(lamp->decay == 2 ? distance * distance : pow(distance, lamp->decay), 0.01);
    if (!(lamp->angle > 0)) return share;
    double outer = cos(lamp->angle);
    double inner = cos(lamp->angle * (1 - dio_clamp(lamp->penumbra, 0, 1)));
    double cone = dio_clamp(
        (-dio_dot3(dio_unit3(lamp->direction), to_lamp) - outer) / dio_max(inner - outer, 1e-4), 0, 1);
    return share * cone * cone * (3 - 2 * cone);
}

DioLightDraw dio_draw_lamplight(const DioTraceScene *scene, const DioTraceSurface *at, double luck) {
    uint32_t item = 0;
    double chance = dio_light_tree_pick(&scene->lamps, at->place, at->normal, luck, &item);
    if (!(chance > 0)) return (DioLightDraw){0};
    const DioLocalLight *lamp = &scene->vista->lights.items[item];
    DioVec3 way = dio_sub3(dio_sub3(lamp->position, scene->view.eye), at->place);
    DioLightDraw draw = {.direction = dio_unit3(way), .distance = dio_length3(way) * (1 - 1e-4)};
    draw.light =
        dio_scale3(scene->lamp_colors[item], lamp_falloff(lamp, draw.direction, dio_length3(way)) / chance);
    return draw;
}

static DioVec3 normal_within(const DioHullCopy *copy, DioVec3 normal) {
    DioAffine place = dio_hull_place(copy);
    return dio_unit3(dio_onto_axes(&place, normal));
}

DioLightDraw dio_draw_glow(const DioTraceScene *scene, const DioTraceSurface *at, DioVec2 choice,
                           DioVec2 luck) {
    uint32_t item = 0;
    double chance = dio_light_tree_pick(&scene->emitters, at->place, at->normal, choice.x, &item);
    if (!(chance > 0)) return (DioLightDraw){0};
    const DioHullCopy *copy = &scene->copies.items[item];
    double root = sqrt(luck.x);
    DioHullPoint point = {copy->hull, 0, root * luck.y, root * (1 - luck.y)};
    chance *= dio_light_tree_pick(&copy->hull->emitters, dio_into_hull(copy, at->place),
                                  normal_within(copy, at->normal), choice.y, &point.triangle);
    if (!(chance > 0)) return (DioLightDraw){0};
    DioTraceFacet facet = dio_facet_at(copy, point);
    DioVec3 way = dio_sub3(facet.place, at->place);
    DioLightDraw draw = {.direction = dio_unit3(way), .distance = dio_length3(way)};
    double cosine = -dio_dot3(facet.front, draw.direction);
    if (dio_material_at(point)->double_sided) cosine = fabs(cosine);
    if (!(cosine > 1e-6)) return (DioLightDraw){0};
    draw.density = chance * draw.distance * draw.distance / (facet.area * cosine);
    draw.distance = draw.distance * (1 - 1e-5) - 2 * facet.margin / cosine;
    draw.light = dio_scale3(dio_emission_at(scene, point), dio_opacity_at(scene, point) / draw.density);
    return draw;
}

double dio_glow_density(const DioTraceScene *scene, const DioTraceSurface *from, const DioTraceHit *hit,
                        const DioTraceSurface *found) {
    const DioHullCopy *copy = &scene->copies.items[hit->copy];
    double chance = dio_light_tree_chance(&copy->hull->emitters, dio_into_hull(copy, from->place),
                                          normal_within(copy, from->normal), hit->point.triangle);
    if (!(chance > 0)) return 0;
    chance *= dio_light_tree_chance(&scene->emitters, from->place, from->normal, hit->copy);
    double cosine = fabs(dio_dot3(found->plane, dio_unit3(dio_sub3(found->place, from->place))));
    return chance * hit->distance * hit->distance / (found->area * dio_max(cosine, 1e-6));
}
