/* Where models are drawn, and with what material. */
#include "render/gl/headless.h"
#include "render/gl/vista/vista_painter.h"
#include "support/vistas.h"

/* The middle of all that is red, and how many pixels of it there are. */
static DioVec3 red_patch(void) {
    DioVec3 sum = {0, 0, 0};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            sum = dio_along3(sum, (DioVec3){x + 0.5, y + 0.5, 1}, (pixels[y][x] & 255) / 255.0);
    return (DioVec3){sum.x / sum.z, sum.y / sum.z, sum.z};
}

TEST(a_point_lands_where_perspective_puts_it_even_far_from_the_origin) {
    Random random = {1};
    const DioModel *dot = &card_of(unlit(1, 0, 0))->model;
    for (int i = 0; i < 12; i++) {
        begin_world();
        vista->lens = (DioLens){{i % 2 ? 3e6 : 5, 7, i % 2 ? -8e6 : 2},
                                random_between(&random, -4, 4),
                                random_between(&random, -1.4, 1.4),
                                random_between(&random, 0.8, 1.8)};
        DioQuat turn = dio_quat_product(dio_quat_about(DIO_UP, vista->lens.yaw),
                                        dio_quat_about((DioVec3){1, 0, 0}, vista->lens.pitch));
        DioVec3 ahead = {random_between(&random, -3, 3), random_between(&random, -2, 2), -10};
        DioVec3 at = dio_add3(vista->lens.eye, dio_rotate(turn, ahead));
        add_figure(dot, dio_affine_of((DioTransform){at, turn, {0.5, 0.5, 0.5}}));
        draw();
        assert_near(red_patch().x, project(at).x, 0.2);
        assert_near(red_patch().y, project(at).y, 0.2);
        assert_near(sqrt(red_patch().z), WIDTH / 20.0 / tan(vista->lens.fov / 2), 0.3);
    }
}

TEST(the_nearer_of_two_close_surfaces_wins_from_ten_centimetres_to_fifty_kilometres) {
    const DioModel *near = &card_of(unlit(1, 0, 0))->model;
    const DioModel *far = &card_of(unlit(0, 1, 0))->model;
    for (int i = 0; i < 7; i++) {
        double distance = 0.1 * pow(9, i);
        begin_world();
        vista->lens.yaw = 0.2;
        add_figure(near, placed(0, 0, -distance, distance / 4));
        add_figure(far, placed(0, 0, -distance * 1.0001, distance / 5));
        draw();
        assert_true(count_of(RED) > 1000);
        assert_int_equal(count_of(GREEN), 0);
    }
}

TEST(flat_items_lie_over_the_world_and_a_flat_frame_after_it_starts_black) {
    begin_world();
    add_figure(&card_of(unlit(1, 0, 0))->model, placed(0, 0, -1, 5));
    dio_draw_box(&list, (DioBox){{0, 0}, {10, 5}}, GREEN);
    draw();
    assert_int_equal(pixels[4][9], GREEN);
    assert_int_equal(count_of(RED), WIDTH * HEIGHT - 50);
    dio_draw_begin(&list, WIDTH, HEIGHT);
    draw();
    assert_int_equal(count_of(BLACK), WIDTH * HEIGHT);
}

TEST(a_texture_is_upright_and_multiplies_the_vertex_colours_as_light) {
    begin_world();
    Card *card = card_of(unlit(1, 1, 1));
    card->material.color_texture =
        (DioModelTexture){bitmap_of((uint32_t[]){RED, GREEN, BLUE, 0xFF808080}, 2, 2), .nearest = true};
    for (int i = 0; i < 4; i++) card->vertices[i].color[0] = 32768;
    card->primitive.has_colors = true;
    add_figure(&card->model, placed(0, 0, -2, 1));
    draw();
    assert_color(seen_at(-0.5, 0.5, -2), rgb(srgb(0.5), 0, 0), 1);
    assert_color(seen_at(0.5, 0.5, -2), GREEN, 1);
    assert_color(seen_at(-0.5, -0.5, -2), BLUE, 1);
    assert_color(seen_at(0.5, -0.5, -2), rgb(srgb(0.2159 / 2), 128 / 255.0, 128 / 255.0), 1);
}

TEST(a_back_is_hidden_unless_double_sided_and_a_mirror_does_not_turn_a_front_into_one) {
    begin_world();
    Card *card = card_of(unlit(1, 0, 0));
    Card *mirrored_node = card_of(unlit(0, 0, 1));
    Card *both = card_of(unlit(0, 1, 0));
    mirrored_node->nodes[0].rest.y.y = -1;
    both->material.double_sided = true;
    add_figure(&card->model, (DioAffine){{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}, {-6, 0, -10}});
    add_figure(&both->model, (DioAffine){{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}, {-3, 0, -10}});
    add_figure(&card->model, (DioAffine){{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, -10}});
    add_figure(&card->model, placed(3, 0, -10, 1));
    add_figure(&mirrored_node->model, placed(6, 0, -10, 1));
    draw();
    const uint32_t expected[] = {BLACK, GREEN, RED, RED, BLUE};
    for (int i = 0; i < 5; i++) assert_color(seen_at(3 * i - 6, 0, -10), expected[i], 0);
}

TEST(sparse_leaves_cover_about_as_much_far_off_as_near) {
    enum { SIDE = 128 };
    static uint32_t texels[SIDE * SIDE];
    Random random = {2};
    for (int i = 0; i < SIDE * SIDE; i++) texels[i] = random_below(&random, 4) ? 0 : RED;
    Card *card = card_of(unlit(1, 1, 1));
    card->material.alpha = DIO_ALPHA_MASK;
    card->material.color_texture.bitmap = bitmap_of(texels, SIDE, SIDE);
    for (int distance = 2; distance <= 8; distance *= 2) {
        begin_world();
        add_figure(&card->model, placed(0, 0, -distance, 1));
        draw();
        assert_near(red_patch().z / pow((double)WIDTH / distance, 2), 0.25, 0.13);
    }
}

TEST(blended_surfaces_are_laid_from_back_to_front_whatever_their_order) {
    begin_world();
    Card *cards[] = {card_of(unlit(1, 0, 0)), card_of(unlit(0, 0, 1)), card_of(unlit(0, 1, 0))};
    const double depths[] = {-3, -5, -4};
    for (int i = 0; i < 3; i++) {
        cards[i]->material.alpha = DIO_ALPHA_BLEND;
        cards[i]->material.color[3] = 0.5F;
        add_figure(&cards[i]->model, placed(0, 0, depths[i], 1));
    }
    draw();
    assert_color(seen_at(0, 0, -1), rgb(0.5, 0.25, 0.125), 2);
}

/* Its left edge follows node 1; its right edge follows nodes 1 and 2 equally. The mesh's own node counts for
 * nothing. */
static Card *skinned_card(void) {
    static const uint32_t joints[] = {1, 2};
    static const DioVertexJoints weights[] = {
        {{0}, {1}}, {{0, 1}, {0.5F, 0.5F}}, {{0}, {1}}, {{0, 1}, {0.5F, 0.5F}}};
    const DioAffine binds[] = {DIO_IDENTITY, placed(-1, 0, 0, 1)};
    Card *card = card_of(unlit(1, 0, 0));
    card->primitive.joints = weights;
    card->nodes[0].skin = KEPT(DioSkin, joints, kept(binds, sizeof binds), 2);
    card->nodes[0].rest = placed(0, 50, 0, 1);
    card->nodes[2].rest = placed(3, 0, 0, 1);
    return card;
}

static void check_red_span(double left, double right, double middle_y) {
    assert_near(red_patch().x, project((DioVec3){(left + right) / 2, 0, -10}).x, 0.2);
    assert_near(red_patch().y, project((DioVec3){0, middle_y, -10}).y, 0.2);
    assert_near(red_patch().z, (right - left) * 2 * 64, 8);
}

TEST(a_skin_follows_its_joints_by_weight_when_posed_and_at_rest_in_a_scatter) {
    begin_world();
    add_figure(&skinned_card()->model, placed(0, 0, -10, 1))->first_node = 1;
    const DioAffine nodes[] = {DIO_IDENTITY, DIO_IDENTITY, placed(-2, 1, 0, 1), placed(7, 1, 0, 1)};
    for (int i = 0; i < 4; i++) REQUIRE(DIO_APPEND(vista->nodes, nodes[i]));
    draw();
    check_red_span(-3, 3, 1);
    begin_world();
    set_scatter((DioModelLook){{&skinned_card()->model}}, (DioPose[]){pose_at(0, 0, -10, 1)}, 1);
    draw();
    check_red_span(-1, 2, 0);
}

TEST(a_node_carries_its_mesh_into_view_from_a_figure_that_stands_outside_it) {
    begin_world();
    add_figure(&card_of(unlit(1, 0, 0))->model, placed(40, 0, -10, 1))->first_node = 0;
    for (int i = 0; i < 3; i++) REQUIRE(DIO_APPEND(vista->nodes, placed(-38, -2, 0, 1)));
    draw();
    check_red_span(1, 3, -2);
}

TEST(a_look_changes_model_at_its_distances_and_ends_at_its_greatest) {
    begin_world();
    DioModelLook look = {
        {&card_of(unlit(1, 0, 0))->model, &card_of(unlit(0, 1, 0))->model, &card_of(unlit(0, 0, 1))->model},
        {20, 40},
        60};
    const double distances[] = {19.9, 20.1, 39.9, 40.1, 59.9, 60.1};
    const uint32_t expected[] = {RED, GREEN, GREEN, BLUE, BLUE, BLACK};
    DioPose poses[6];
    for (int i = 0; i < 6; i++)
        poses[i] = pose_at(distances[i] * sin(0.2 * i - 0.5), 0, -distances[i] * cos(0.2 * i - 0.5), 1.5);
    set_scatter(look, poses, 6);
    draw();
    for (int i = 0; i < 6; i++)
        assert_color(seen_at(poses[i].position[0], 0, poses[i].position[2]), expected[i], 0);
}

static void check_holdings(size_t models, size_t textures) {
    DioVistaHoldings holdings = dio_vista_holdings(dio_gl_vista_painter(dio_headless_painter(backend)));
    assert_int_equal(holdings.models, models);
    assert_int_equal(holdings.textures, textures);
}

TEST(only_what_is_seen_is_uploaded_and_a_reload_keeps_only_what_recurs) {
    Card *cards[3];
    for (int i = 0; i < 3; i++) {
        cards[i] = card_of(unlit(1, 1, 1));
        cards[i]->material.color_texture.bitmap = bitmap_of((uint32_t[]){0xFF000010 + (uint32_t)i}, 1, 1);
    }
    begin_world();
    for (int i = 0; i < 3; i++) add_figure(&cards[i]->model, placed(i, 0, i < 2 ? -5 : 5, 1));
    draw();
    check_holdings(2, 2);
    begin_world();
    set_scatter((DioModelLook){{&cards[0]->model}}, (DioPose[]){pose_at(0, 0, 5, 1)}, 1);
    draw();
    check_holdings(1, 1);
    vista->lens.eye.z = 10;
    draw();
    assert_color(seen_at(0, 0, 5), 0xFF000010, 1);
}

TEST(particles_add_or_hide_in_order_of_depth_and_are_hidden_by_walls) {
    begin_world();
    const DioParticle particles[] = {{{-5, 0, -10}, 4, {1, 0, 0, 1}, true},
                                     {{-5, 0, -10}, 4, {0, 1, 0, 1}, true},
                                     {{0, 0, -9}, 4, {1, 0, 0, 0.5F}, false},
                                     {{0, 0, -10}, 4, {0, 0, 1, 1}, false},
                                     {{5, 0, -10}, 4, {1, 0, 0, 1}, false}};
    for (size_t i = 0; i < DIO_COUNT(particles); i++) REQUIRE(DIO_APPEND(vista->particles, particles[i]));
    add_figure(&card_of(unlit(0, 1, 0))->model, placed(4, 0, -8, 1));
    draw();
    assert_color(seen_at(-5, 0, -10), rgb(1, 1, 0), 2);
    assert_color(seen_at(-5, 2.1, -10), BLACK, 0);
    assert_color(seen_at(0, 0, -10), rgb(0.5, 0, 0.5), 2);
    assert_color(seen_at(5, 0, -10), GREEN, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_point_lands_where_perspective_puts_it_even_far_from_the_origin),
        CASE(the_nearer_of_two_close_surfaces_wins_from_ten_centimetres_to_fifty_kilometres),
        CASE(flat_items_lie_over_the_world_and_a_flat_frame_after_it_starts_black),
        CASE(a_texture_is_upright_and_multiplies_the_vertex_colours_as_light),
        CASE(a_back_is_hidden_unless_double_sided_and_a_mirror_does_not_turn_a_front_into_one),
        CASE(sparse_leaves_cover_about_as_much_far_off_as_near),
        CASE(blended_surfaces_are_laid_from_back_to_front_whatever_their_order),
        CASE(a_skin_follows_its_joints_by_weight_when_posed_and_at_rest_in_a_scatter),
        CASE(a_node_carries_its_mesh_into_view_from_a_figure_that_stands_outside_it),
        CASE(a_look_changes_model_at_its_distances_and_ends_at_its_greatest),
        CASE(only_what_is_seen_is_uploaded_and_a_reload_keeps_only_what_recurs),
        CASE(particles_add_or_hide_in_order_of_depth_and_are_hidden_by_walls),
    };
    return cmocka_run_group_tests(tests, NULL, end_vistas);
}
