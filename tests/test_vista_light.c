/* Light, against the formulas of three.js; and shadows. */
#include "support/vistas.h"

static uint32_t middle(void) {
    return pixels[HEIGHT / 2][WIDTH / 2];
}

TEST(a_matte_surface_obeys_lambert_and_the_sky_lights_it_by_how_far_it_faces_up) {
    const DioModel *card = &card_of(matte(0.6F, 0.6F, 0.6F))->model;
    for (int i = 0; i < 12; i++) {
        double tilt = 0.35 * (i % 4) - 0.4;
        double size = i < 8 ? 1 : 0.1; /* small enough, in play, to be lit at its corners */
        DioVec3 normal = {0, sin(tilt), cos(tilt)};
        begin_world();
        vista->is_still = i < 4;
        const DioSun *sun = set_sun((DioVec3){1, 2, 2}, 2, false);
        scenery.sky_light = (DioSkyLight){0xffffff, 0, 0.8};
        add_figure(card, dio_affine_of((DioTransform){
                             {0, 0, -2}, dio_quat_about((DioVec3){1, 0, 0}, -tilt), {size, size, size}}));
        draw();
        assert_color(middle(),
                     grey_of(0.6 / DIO_PI * (2 * dio_dot3(normal, sun->direction) + 0.4 * (1 + normal.y))),
                     1);
    }
}

TEST(normals_stay_square_to_a_stretched_or_mirrored_surface_and_a_back_faces_the_other_way) {
    Card *card = card_of(matte(1, 1, 1));
    card->nodes[0].rest =
        dio_affine_of((DioTransform){{0, 0, 0}, dio_quat_about(DIO_UP, DIO_PI / 4), {1, 1, 1}});
    card->material.double_sided = true;
    card->model.bounds = (DioBounds){{-1, -1, -1}, {1, 1, 1}};
    const DioVec3 scales[] = {{3, 1, 1}, {-3, 1, 1}, {3, 1, -1}};
    for (int i = 0; i < 3; i++) {
        begin_world();
        const DioSun *sun = set_sun((DioVec3){1, 0, 1}, DIO_PI, false);
        add_figure(&card->model, dio_affine_of((DioTransform){{0, 0, -4}, DIO_NO_TURN, scales[i]}));
        draw();
        assert_color(middle(), grey_of(dio_dot3(dio_unit3((DioVec3){i ? -1 : 1, 0, 3}), sun->direction)), 1);
    }
}

TEST(a_normal_map_leans_right_with_red_and_up_with_green) {
    Card *card = card_of(matte(1, 1, 1));
    card->material.normal_texture.bitmap =
        bitmap_of((uint32_t[]){rgb(0.5 + 0.18, 0.5 + 0.24, 0.5 + 0.4)}, 1, 1);
    begin_world();
    const DioSun *sun = set_sun((DioVec3){3, -1, 2}, DIO_PI, false);
    add_figure(&card->model, placed(0, 0, -2, 1));
    draw();
    assert_color(middle(), grey_of(dio_dot3((DioVec3){0.36, 0.48, 0.8}, sun->direction)), 2);
}

TEST(a_highlight_has_the_peak_of_ggx_and_a_glow_needs_no_light) {
    Card *card = card_of(matte(0.2F, 0.2F, 0.2F));
    card->material.roughness = 0.7F;
    card->material.metalness = 1;
    card->material.emissive[0] = 0.3F;
    begin_world();
    set_sun((DioVec3){0, 0, 1}, 2, false);
    add_figure(&card->model, placed(0, 0, -2, 1));
    draw();
    double peak = 2 * 0.2 / (4 * DIO_PI * pow(0.7, 4));
    assert_color(middle(), rgb(srgb(peak + 0.3), srgb(peak), srgb(peak)), 1);
}

TEST(a_lamp_fades_by_its_decay_and_its_range_and_a_spot_keeps_to_its_cone) {
    begin_world();
    add_figure(&card_of(matte(1, 1, 1))->model, placed(0, 0, -10, 10));
    REQUIRE(DIO_APPEND(vista->lights, (DioLocalLight){{0, 0, -8}, {0, 0, -1}, 0xffffff, 9, 6, 1.5}));
    draw();
    for (int i = 0; i < 7; i++) {
        double x = i + 1.0 / 16;
        double distance = hypot(x, 2);
        double window = pow(dio_max(1 - pow(distance / 6, 4), 0), 2);
        assert_color(seen_at(x, 0, -10), grey_of(9 / DIO_PI * window / pow(distance, 1.5) * 2 / distance), 2);
    }
    uint32_t inside = seen_at(1.8, 0, -10);
    vista->lights.items[0].angle = DIO_PI / 4;
    draw();
    assert_color(seen_at(1.8, 0, -10), inside, 1);
    assert_color(seen_at(2.2, 0, -10), BLACK, 0);
}

TEST(of_many_lamps_the_nearest_shine) {
    begin_world();
    vista->is_still = false;
    add_figure(&card_of(matte(1, 1, 1))->model, placed(0, 0, -10, 10));
    for (int i = 0; i < 30; i++)
        REQUIRE(DIO_APPEND(vista->lights,
                           (DioLocalLight){{0, 0, i == 20 ? -9 : -50}, {0, 0, 0}, 0xffffff, 1, 0, 2}));
    draw();
    assert_color(middle(), grey_of(1 / DIO_PI), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_matte_surface_obeys_lambert_and_the_sky_lights_it_by_how_far_it_faces_up),
        CASE(normals_stay_square_to_a_stretched_or_mirrored_surface_and_a_back_faces_the_other_way),
        CASE(a_normal_map_leans_right_with_red_and_up_with_green),
        CASE(a_highlight_has_the_peak_of_ggx_and_a_glow_needs_no_light),
        CASE(a_lamp_fades_by_its_decay_and_its_range_and_a_spot_keeps_to_its_cone),
        CASE(of_many_lamps_the_nearest_shine),
    };
    return cmocka_run_group_tests(tests, NULL, end_vistas);
}
