/* Solids, and simpler models. */
#include "assets/model_surface.h"
#include "support/sketches.h"

static const DioPrimitive *first_of(const DioModel *model) {
    REQUIRE(model);
    check_model(model);
    return model->nodes[0].mesh->primitives;
}

static double volume_of(const DioPrimitive *primitive) {
    double volume = 0;
    for (uint32_t i = 0; i < primitive->index_count; i += 3)
        volume += dio_dot3(dio_corner_of(primitive, i),
                           dio_triangle_normal(primitive->vertices, primitive->indices + i)) /
                  6;
    return volume;
}

static double area_of(const DioPrimitive *primitive) {
    double area = 0;
    for (uint32_t i = 0; i < primitive->index_count; i += 3)
        area += dio_length3(dio_triangle_normal(primitive->vertices, primitive->indices + i)) / 2;
    return area;
}

TEST(solids_enclose_their_volumes_and_have_linear_colours) {
    DioArena arena = {0};
    const DioModel *box = dio_model_of_solid(&arena, DIO_SOLID_BOX, (DioVec3){2, 3, 4}, 0xFF8008);
    const DioModel *ball = dio_model_of_solid(&arena, DIO_SOLID_SPHERE, (DioVec3){2, 3, 4}, 0xFF8008);
    const DioModel *capsule = dio_model_of_solid(&arena, DIO_SOLID_CAPSULE, (DioVec3){2, 5, 4}, 0);
    assert_near(volume_of(first_of(box)), 24, 1e-9);
    assert_near(volume_of(first_of(ball)) / (4 * DIO_PI / 3), 0.98, 0.02);
    assert_near(volume_of(first_of(capsule)) / (4 * DIO_PI / 3 + 3 * DIO_PI), 0.98, 0.02);
    assert_vec3(capsule->bounds.min, -1, -2.5, -1, 0);
    assert_vec3(dio_vec3_of_floats(box->materials->color), 1, 0.2158605, 0.0024282, 1e-6);
    assert_true(box->id != ball->id);
    dio_arena_release(&arena);
}

/* A model of one primitive, in which no triangles share a vertex. */
typedef struct Shape {
    DioArena arena;
    DioModel model;
    DioModelNode node;
    DioMesh mesh;
    DioPrimitive primitive;
    DioModelMaterial material;
    DioVertex *vertices;
    DioVertexJoints *joints;
} Shape;

static void begin(Shape *shape, double scale) {
    enum { MOST = 6000 };
    static const DioBitmap picture = {0};
    *shape = (Shape){.material = {"", .color_texture.bitmap = &picture}, .mesh = {"", &shape->primitive, 1}};
    uint32_t *indices = DIO_NEW(&shape->arena, uint32_t, MOST);
    shape->vertices = DIO_NEW(&shape->arena, DioVertex, MOST);
    shape->joints = DIO_NEW(&shape->arena, DioVertexJoints, MOST);
    for (uint32_t i = 0; i < MOST; i++) indices[i] = i;
    shape->primitive = (DioPrimitive){shape->vertices, NULL, indices, .material = &shape->material};
    shape->node =
        (DioModelNode){"", DIO_NONE, &shape->mesh, .local = {{0}, DIO_NO_TURN, {scale, scale, scale}}};
    shape->node.rest = dio_affine_of(shape->node.local);
    shape->model = (DioModel){1,
                              "",
                              &shape->node,
                              &shape->mesh,
                              &shape->material,
                              .node_count = 1,
                              .mesh_count = 1,
                              .material_count = 1};
}

/* Each triangle is flat, and is one texel of a palette. */
static void add_triangle(Shape *shape, const DioVec3 *corners, float texel, uint16_t joint) {
    for (int i = 0; i < 3; i++) {
        DioVertex *vertex = &shape->vertices[shape->primitive.vertex_count];
        dio_vec3_to_floats(corners[i], vertex->position);
        dio_vec3_to_floats(
            dio_unit3(dio_cross3(dio_sub3(corners[1], corners[0]), dio_sub3(corners[2], corners[0]))),
            vertex->normal);
        vertex->uv[0] = texel;
        shape->joints[shape->primitive.vertex_count++] = (DioVertexJoints){{joint}, {1}};
    }
    shape->primitive.index_count += 3;
    shape->model.triangle_count++;
}

static void add_solid(Shape *shape, DioSolid solid, DioVec3 size, DioVec3 at, uint32_t texels,
                      uint16_t joint) {
    const DioPrimitive *source = first_of(dio_model_of_solid(&shape->arena, solid, size, 0));
    for (uint32_t i = 0; i < source->index_count; i += 3) {
        DioVec3 corners[3];
        for (uint32_t j = 0; j < 3; j++) corners[j] = dio_add3(dio_corner_of(source, i + j), at);
        add_triangle(shape, corners, (float)(i / 3 % texels), joint);
    }
}

static bool can_simplify(void) {
    Loaded loaded = try_model(sketch_write(&(Sketch){0}, "a.glb",
                                           "'images': [{'bufferView': 0}], 'textures': [{'source': 0}],"
                                           "'materials': [{'normalTexture': {'index': 0}}], 'bufferViews': "
                                           "[{'extensions': {'EXT_meshopt_compression': {}}}]"));
    if (lacks_library(&loaded)) return false;
    unload(&loaded);
    return true;
}

TEST(a_flat_shaded_palette_ball_loses_triangles_and_its_error_is_how_far_it_sank) {
    if (!can_simplify()) return;
    Shape shape;
    begin(&shape, 10);
    add_solid(&shape, DIO_SOLID_SPHERE, (DioVec3){2, 2, 2}, (DioVec3){0}, 5, 0);
    const double shares[] = {0.5, 0.2, 0.05};
    for (size_t i = 0; i < DIO_COUNT(shares); i++) {
        double error = 0;
        const DioModel *simple = dio_model_simplified(&shape.arena, &shape.model, shares[i], &error);
        const DioPrimitive *made = first_of(simple);
        assert_near((double)simple->triangle_count / (double)shape.model.triangle_count / shares[i], 1, 0.3);
        double sunk = 0;
        for (uint32_t j = 0; j < made->index_count; j++) {
            const DioVertex *vertex = &made->vertices[made->indices[j]];
            DioVec3 normal = dio_unit3(dio_triangle_normal(made->vertices, made->indices + j - j % 3));
            assert_near(vertex->uv[0], made->vertices[made->indices[j - j % 3]].uv[0], 0);
            assert_near(dio_dot3(dio_vec3_of_floats(vertex->normal), normal), 1, 1e-5);
            sunk = dio_max(sunk, 1 - dio_length3(dio_centre_of(made, j / 3)));
        }
        /* The ball itself is within 0.02 of a sphere. */
        assert_true(error >= 10 * (sunk - 0.02) && error <= 10 * (1.5 * sunk + 0.02));
        assert_true(simple->id != shape.model.id && volume_of(made) > 1.5);
    }
    dio_arena_release(&shape.arena);
}

TEST(a_thin_trunk_outlasts_the_detail_of_the_crown) {
    if (!can_simplify()) return;
    Shape shape;
    begin(&shape, 1);
    add_solid(&shape, DIO_SOLID_SPHERE, (DioVec3){4, 4, 4}, (DioVec3){0, 6, 0}, 1, 0);
    add_solid(&shape, DIO_SOLID_BOX, (DioVec3){0.1, 4, 0.1}, (DioVec3){0, 2, 0}, 1, 0);
    double error = 0;
    const DioPrimitive *made = first_of(dio_model_simplified(&shape.arena, &shape.model, 0.06, &error));
    assert_in_range(made->index_count / 3, 20, 46);
    assert_near(dio_primitive_bounds(made).min.y, 0, 0);
    assert_true(error < 1);
    dio_arena_release(&shape.arena);
}

static void add_card(Shape *shape, DioVec3 at, double turn) {
    DioVec3 across = {cos(turn), 0, sin(turn)};
    DioVec3 corners[] = {at, dio_add3(at, across), dio_add3(dio_add3(at, across), DIO_UP),
                         dio_add3(at, DIO_UP), at};
    add_triangle(shape, corners, 0, 0);
    add_triangle(shape, corners + 2, 0, 0);
    shape->material.alpha = DIO_ALPHA_MASK;
}

TEST(many_cut_out_cards_are_thinned_to_the_same_area_and_a_few_are_left_alone) {
    if (!can_simplify()) return;
    Random random = {3};
    for (int count = 10; count <= 400; count += 390) {
        Shape shape;
        begin(&shape, 1);
        for (int i = 0; i < count; i++)
            add_card(&shape,
                     (DioVec3){random_between(&random, 0, 20), random_between(&random, 0, 20),
                               random_between(&random, 0, 20)},
                     i);
        double error = 0;
        const DioModel *simple = dio_model_simplified(&shape.arena, &shape.model, 0.5, &error);
        assert_near((double)simple->triangle_count, count == 10 ? 20 : 400, count == 10 ? 0 : 6);
        assert_near(area_of(first_of(simple)) / count, 1, 0.03);
        assert_int_equal(error > 0, count != 10);
        dio_arena_release(&shape.arena);
    }
}

TEST(limbs_that_touch_are_not_joined) {
    if (!can_simplify()) return;
    Shape shape;
    begin(&shape, 1);
    for (uint16_t joint = 0; joint < 2; joint++)
        add_solid(&shape, DIO_SOLID_SPHERE, (DioVec3){2, 2, 2}, (DioVec3){0, 2 * joint, 0}, 3, joint);
    shape.primitive.joints = shape.joints;
    double error = 0;
    const DioPrimitive *made = first_of(dio_model_simplified(&shape.arena, &shape.model, 0.1, &error));
    assert_in_range(made->index_count / 3, 80, 150);
    for (uint32_t i = 0; i < made->index_count; i++)
        assert_int_equal(made->joints[made->indices[i]].joints[0], dio_centre_of(made, i / 3).y > 1);
    dio_arena_release(&shape.arena);
}

TEST(a_box_cannot_be_made_simpler) {
    DioArena arena = {0};
    const DioModel *box = dio_model_of_solid(&arena, DIO_SOLID_BOX, (DioVec3){1, 1, 1}, 0);
    double error = 1;
    assert_ptr_equal(dio_model_simplified(&arena, box, 0.1, &error), box);
    assert_near(error, 0, 0);
    dio_arena_release(&arena);
}

TEST(the_distance_to_a_surface_is_that_to_its_nearest_face_edge_or_corner) {
    DioArena arena = {0};
    DioSurface surface;
    REQUIRE(dio_surface_build(&surface, &arena,
                              first_of(dio_model_of_solid(&arena, DIO_SOLID_BOX, (DioVec3){2, 2, 2}, 0))));
    Random random = {9};
    for (int i = 0; i < 500; i++) {
        DioVec3 at = {random_between(&random, -2, 2), random_between(&random, -2, 2),
                      random_between(&random, -2, 2)};
        double outside = dio_length3(
            (DioVec3){dio_max(fabs(at.x) - 1, 0), dio_max(fabs(at.y) - 1, 0), dio_max(fabs(at.z) - 1, 0)});
        double inside = 1 - dio_max(fabs(at.x), dio_max(fabs(at.y), fabs(at.z)));
        assert_near(sqrt(dio_surface_nearest(&surface, at, 0, 0).squared_distance), dio_max(outside, inside),
                    1e-9);
    }
    dio_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(solids_enclose_their_volumes_and_have_linear_colours),
        CASE(a_flat_shaded_palette_ball_loses_triangles_and_its_error_is_how_far_it_sank),
        CASE(a_thin_trunk_outlasts_the_detail_of_the_crown),
        CASE(many_cut_out_cards_are_thinned_to_the_same_area_and_a_few_are_left_alone),
        CASE(limbs_that_touch_are_not_joined),
        CASE(a_box_cannot_be_made_simpler),
        CASE(the_distance_to_a_surface_is_that_to_its_nearest_face_edge_or_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
