/* What the path tracer's rays meet: copies, textures, clear things and poses. */
#include "support/traces.h"

static void trace(void) {
    REQUIRE(try_to_trace(tracing_of(1)));
}

TEST(a_tint_multiplies_a_copys_colour_and_the_light_it_bounces) {
    begin_world();
    set_white_sky();
    DioPose poses[2];
    for (int i = 0; i < 2; i++)
        poses[i] = dio_pose_of((DioTransform){
            {2000.0 * i, 0, 0}, dio_quat_about((DioVec3){1, 0, 0}, -DIO_PI / 2), {900, 900, 1}});
    set_scatter((DioModelLook){{&card_of(matte(0.5F, 1, 1))->model}, .max_distance = 0.01}, poses, 2)->tints =
        (DioRgb[]){0xffffff, 0xff8000};
    assert_near(light_on_floor(0, 0, 1).z, 1, 1e-5);
    DioVec3 light = light_on_floor(2000, 0, 1);
    assert_near(light.x, 0.5, 1e-5);
    assert_near(light.y, 0.2159, 1e-4);
    assert_near(light.z, 0, 0);

    add_figure(&card_of(matte(1, 1, 1))->model, hung(2000, 1, 0, 0.001));
    aim((DioVec3){2000, 0.5, 0.01}, (DioVec3){2000, 1, 0}, 1e-4);
    expose(4, 4, 64);
    assert_near(mean_light().x, 0.5, 0.02);
    assert_near(mean_light().z, 0, 0.002);
}

TEST(mirrored_sheared_and_flattened_copies_keep_their_fronts_and_get_their_own_normals) {
    const DioAffine places[] = {{{-1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
                                {{1, 0.75, 0}, {0.5, 0.375, -2}, {3, 4, 1}},
                                {{1, 0, 0}, {0, 0, -1}, {0, 0, 0}}};
    const double cosines[] = {1, 0.8, 1};
    for (size_t i = 0; i < 2 * DIO_COUNT(places); i++) {
        begin_world();
        set_sun(DIO_UP, DIO_PI, true);
        Card *card = card_of(matte(1, 1, 1));
        if (i % 2) card->nodes[0].rest.y.y = -1;
        add_figure(&card->model, places[i / 2]);
        assert_near(light_on_floor(0, 0, 16).y, cosines[i / 2], 1e-3);
    }
}

TEST(the_eye_sees_through_a_back_unless_it_is_double_sided) {
    begin_world();
    Card *near = card_of(unlit(1, 0, 0));
    add_figure(&near->model, (DioAffine){{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, -2}});
    add_figure(&card_of(unlit(0, 1, 0))->model, placed(0, 0, -3, 1));
    vista->lens.fov = 0.1;
    expose(1, 1, 1);
    assert_near(mean_light().y, 1, 1e-5);
    near->material.double_sided = true;
    expose(1, 1, 1);
    assert_near(mean_light().x, 1, 1e-5);
}

TEST(a_cut_out_casts_its_holes_and_a_blend_its_alpha) {
    begin_world();
    add_floor(matte(1, 1, 1));
    set_sun(DIO_UP, DIO_PI, true);
    Card *leaf = card_of(matte(0, 0, 0));
    leaf->material.color_texture =
        (DioModelTexture){bitmap_of((uint32_t[]){0x40FFFFFF, 0xC0FFFFFF}, 2, 1), .nearest = true};
    add_figure(&leaf->model, laid(0, 1, 0, 1));
    const double left[] = {0, 1, 1 - 0x40 / 255.0};
    const double right[] = {0, 0, 1 - 0xC0 / 255.0};
    for (int mode = DIO_ALPHA_OPAQUE; mode <= DIO_ALPHA_BLEND; mode++) {
        leaf->material.alpha = (DioAlphaMode)mode;
        assert_near(light_on_floor(-0.5, 0.1, 1024).y, left[mode], 0.01);
        assert_near(light_on_floor(0.5, 0.1, 1024).y, right[mode], 0.01);
    }
}

TEST(blended_layers_each_take_their_share) {
    begin_world();
    for (int i = 0; i < 3; i++) {
        Card *card = card_of(unlit(0, 0, 0));
        card->material.color[i] = 1;
        card->material.alpha = DIO_ALPHA_BLEND;
        card->material.color[3] = i < 2 ? 0.5F : 1;
        add_figure(&card->model, placed(3, 0, -1 - i, 10));
    }
    expose(8, 8, 256);
    assert_near(mean_light().x, 0.5, 0.01);
    assert_near(mean_light().y, 0.25, 0.01);
    assert_near(mean_light().z, 0.25, 0.01);
}

TEST(textures_wrap_and_filter_as_their_samplers_say) {
    const struct {
        DioWrap wrap;
        bool nearest;
        double u, expected;
    } cases[] = {{DIO_WRAP_REPEAT, true, 1.25, 0},  {DIO_WRAP_REPEAT, true, -0.25, 1},
                 {DIO_WRAP_CLAMP, true, 1.25, 1},   {DIO_WRAP_CLAMP, true, -0.25, 0},
                 {DIO_WRAP_MIRROR, true, 1.25, 1},  {DIO_WRAP_MIRROR, true, 1.75, 0},
                 {DIO_WRAP_MIRROR, true, -0.75, 1}, {DIO_WRAP_CLAMP, false, 0.375, 0.25},
                 {DIO_WRAP_REPEAT, false, 1, 0.5}};
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        begin_world();
        Card *card = add_floor(unlit(1, 1, 1));
        card->material.color_texture =
            (DioModelTexture){bitmap_of((uint32_t[]){BLACK, WHITE}, 2, 1), {cases[i].wrap}, cases[i].nearest};
        for (int j = 0; j < 4; j++) {
            card->vertices[j].uv[0] = (float)cases[i].u;
            card->vertices[j].color[0] = j % 2 ? UINT16_MAX : 0;
        }
        DioVec3 light = light_on_floor(500, 0, 1);
        assert_near(light.y, cases[i].expected, 1e-4);
        assert_near(light.x, 0.75 * cases[i].expected, 1e-4);
    }
}

TEST(a_normal_map_leans_right_with_red_and_up_the_image_with_green) {
    const uint32_t texels[] = {DIO_RGBA(204, 128, 230, 255), DIO_RGBA(128, 204, 230, 255)};
    const DioVec3 leans[] = {{0.6, 0.8, 0}, {0, 0.8, -0.6}};
    for (int i = 0; i < 2; i++) {
        begin_world();
        add_floor(matte(1, 1, 1))->material.normal_texture.bitmap = bitmap_of(&texels[i], 1, 1);
        set_sun(leans[i], DIO_PI, true);
        assert_near(light_on_floor(0, 0, 4).y, 1, 0.002);
    }
}

TEST(a_skin_is_drawn_where_its_joints_are) {
    begin_world();
    Card *card = card_of(unlit(0.5F, 0, 0));
    DioVertexJoints joints[4];
    for (int i = 0; i < 4; i++) joints[i] = (DioVertexJoints){{(uint16_t)(i % 2)}, {1}};
    card->primitive.joints = joints;
    card->nodes[0].skin = &(DioSkin){(uint32_t[]){1, 2}, (DioAffine[]){DIO_IDENTITY, DIO_IDENTITY}, 2};
    add_figure(&card->model, placed(0, 0, -10, 1))->first_node = 0;
    for (int i = 0; i < 3; i++) REQUIRE(DIO_APPEND(vista->nodes, placed(3.0 * i, 0, 0, 1)));
    trace();
    assert_color(seen_at(1.7, 0, -10), BLACK, 0);
    assert_color(seen_at(2.3, 0, -10), rgb(srgb(0.5), 0, 0), 1);
    assert_color(seen_at(6.7, 0, -10), rgb(srgb(0.5), 0, 0), 1);
    assert_color(seen_at(7.3, 0, -10), BLACK, 0);
}

TEST(copies_that_a_growing_city_hides_are_left_out) {
    begin_world();
    set_scatter((DioModelLook){{&card_of(unlit(0.5F, 0.5F, 0.5F))->model}},
                (DioPose[]){pose_at(-3, 0, -10, 1), pose_at(3, 0, -10, 1)}, 2);
    vista->hidden_copies = 1;
    trace();
    assert_color(seen_at(-3, 0, -10), grey_of(0.5), 1);
    assert_color(seen_at(3, 0, -10), BLACK, 0);
    vista->hidden_copies = 0;
}

TEST(a_tilted_plane_far_from_the_origin_does_not_shadow_itself) {
    const DioVec3 normal = dio_unit3((DioVec3){1, 2, 3});
    const DioVec3 far = {3e6, 1e5, -2e6};
    DioVec3 across = dio_scale3(dio_unit3(dio_cross3(DIO_UP, normal)), 3000);
    begin_world();
    add_figure(&card_of(matte(1, 1, 1))->model, (DioAffine){across, dio_cross3(normal, across), normal, far});
    set_sun(normal, DIO_PI, true);
    aim(dio_along3(far, normal, 500), far, 1.5);
    expose(32, 32, 1);
    assert_true(error_from(1) < 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_tint_multiplies_a_copys_colour_and_the_light_it_bounces),
        CASE(mirrored_sheared_and_flattened_copies_keep_their_fronts_and_get_their_own_normals),
        CASE(the_eye_sees_through_a_back_unless_it_is_double_sided),
        CASE(a_cut_out_casts_its_holes_and_a_blend_its_alpha),
        CASE(blended_layers_each_take_their_share),
        CASE(textures_wrap_and_filter_as_their_samplers_say),
        CASE(a_normal_map_leans_right_with_red_and_up_the_image_with_green),
        CASE(a_skin_is_drawn_where_its_joints_are),
        CASE(copies_that_a_growing_city_hides_are_left_out),
        CASE(a_tilted_plane_far_from_the_origin_does_not_shadow_itself),
    };
    return cmocka_run_group_tests(tests, NULL, end_traces);
}
