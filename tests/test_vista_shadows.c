/* Where the sun's shadows fall. */
#include "support/vistas.h"

/* The sun is to the right, 45 degrees up, so a shadow lies as far to the left as its caster is high. */
static void begin_floor(bool is_still) {
    begin_world();
    vista->is_still = is_still;
    vista->lens = (DioLens){{0, 8, 0}, 0, -1.2, DIO_PI / 2};
    set_sun((DioVec3){1, 1, 0}, DIO_PI, true)->distance = 10;
    add_figure(&card_of(matte(1, 1, 1))->model, laid(0, 0, 0, 500));
}

TEST(a_shadow_falls_along_the_suns_rays_even_from_out_of_view_and_nowhere_else) {
    for (int is_still = 0; is_still < 2; is_still++) {
        begin_floor(is_still);
        add_figure(&card_of(matte(1, 1, 1))->model, laid(198, 200, -3, 1.5));
        draw();
        for (int i = 0; i < 41 * 25; i++) {
            int row = i / 41;
            DioVec2 at = {-5 + 0.25 * (i % 41), -6 + 0.25 * row};
            double outside = dio_max(fabs(at.x + 2), fabs(at.y + 3)) - 1.5;
            if (fabs(outside) > 0.45)
                assert_color(seen_at(at.x, 0, at.y), outside < 0 ? BLACK : grey_of(sqrt(0.5)), 1);
        }
    }
}

TEST(a_shadow_starts_at_the_foot_of_its_caster_unless_the_look_casts_none) {
    begin_floor(true);
    vista->lens = (DioLens){{-0.5, 2, 0}, 0, -1.5, 0.8};
    DioFigure *wall =
        add_figure(&card_of(matte(1, 1, 1))->model, (DioAffine){{0, 0, -1}, {0, 1, 0}, {1, 0, 0}, {0, 1, 0}});
    draw();
    assert_color(seen_at(-0.15, 0, 0), BLACK, 2);
    wall->look = KEPT(DioModelLook, {wall->look->models[0]});
    draw();
    assert_color(seen_at(-0.15, 0, 0), grey_of(sqrt(0.5)), 1);
}

TEST(what_is_cut_out_of_a_leaf_is_cut_out_of_its_shadow) {
    begin_floor(true);
    Card *leaf = card_of(unlit(1, 1, 1));
    uint32_t texels[16 * 16];
    for (int i = 0; i < 16 * 16; i++) texels[i] = i % 16 < 8 ? RED : 0;
    leaf->material.alpha = DIO_ALPHA_MASK;
    leaf->material.color_texture.bitmap = bitmap_of(texels, 16, 16);
    add_figure(&leaf->model, laid(2, 4, -3, 1));
    draw();
    assert_color(seen_at(1.5, 4, -3), RED, 0);
    assert_color(seen_at(2.5, 4, -3), grey_of(sqrt(0.5)), 1);
    assert_color(seen_at(-2.5, 0, -3), BLACK, 2);
    assert_color(seen_at(-1.5, 0, -3), grey_of(sqrt(0.5)), 1);
}

static double ridge(double x, double z) {
    return dio_max(1 - fabs(x - 20) / 5, 0 * z);
}

TEST(in_a_still_a_hill_shades_the_land_behind_it_and_no_lit_ground_shades_itself) {
    static uint32_t unshaded[HEIGHT][WIDTH];
    begin_world();
    vista->lens = (DioLens){{0, 60, 40}, 0, -1, DIO_PI / 2};
    set_land(256, 20, 257, ridge)->color = 0xa0a0a0;
    DioSun *sun = set_sun((DioVec3){2, 1, 0}, DIO_PI, false);
    draw();
    memcpy(unshaded, pixels, sizeof pixels);
    sun->casts_shadow = true;
    draw_changed();
    for (int x = -50; x < 50; x++) {
        DioVec2 at = project((DioVec3){x, 0, 0});
        if (x > -15 && x < 14) assert_color(seen_at(x, 0, 0), BLACK, 0);
        if (x < -22 || x > 33) assert_color(seen_at(x, 0, 0), unshaded[(int)at.y][(int)at.x], 1);
    }
    assert_true((seen_at(-30, 0, 0) & 255) > 80);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_shadow_falls_along_the_suns_rays_even_from_out_of_view_and_nowhere_else),
        CASE(a_shadow_starts_at_the_foot_of_its_caster_unless_the_look_casts_none),
        CASE(what_is_cut_out_of_a_leaf_is_cut_out_of_its_shadow),
        CASE(in_a_still_a_hill_shades_the_land_behind_it_and_no_lit_ground_shades_itself),
    };
    return cmocka_run_group_tests(tests, NULL, end_vistas);
}
