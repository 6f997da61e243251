/* A 3D frame when memory runs out, and when its numbers are absurd. */
#include "support/allocations.h"
#include "support/vistas.h"

static void build_everything(void) {
    begin_world();
    vista->is_still = false;
    vista->lens = (DioLens){{0, 12, 20}, 0, -0.3, DIO_PI / 2};
    DioLand *land = set_land(64, 8, 17, rough_ground);
    land->levels = 2;
    scenery.waters = KEPT(DioWater, {0, 3, 0}, 80, 0.8, 1, 0.3, {0.1, 0.3, 0.5});
    scenery.water_count = 1;
    set_sun((DioVec3){1, 2, 1}, 3, true);
    DioPose poses[120];
    for (int i = 0; i < 120; i++) poses[i] = pose_at(i % 11 - 5, 8, i / -4.0, 1);
    set_scatter(
        (DioModelLook){{dio_model_of_solid(&arena, DIO_SOLID_SPHERE, (DioVec3){2, 2, 2}, (DioRgb)last_id)}},
        poses, 120)
        ->map_color = 0xff;
    Card *card = card_of(unlit(1, 1, 1));
    card->material.alpha = DIO_ALPHA_BLEND;
    card->material.color_texture.bitmap = bitmap_of((uint32_t[]){0x80000000 + (uint32_t)last_id, RED}, 2, 1);
    add_figure(&card->model, placed(0, 10, 15, 1));
    REQUIRE(DIO_APPEND(vista->particles, (DioParticle){{2, 10, 15}, 1, {1, 1, 1, 1}}));
}

TEST(any_allocation_may_fail_and_the_next_frame_is_whole) {
    static uint32_t recovered[HEIGHT][WIDTH];
    for (long nth = 0;; nth += 1 + nth / 15) {
        build_everything();
        if (!backend) backend = dio_opengl()->create(&(DioReporter){0});
        DioReporter reporter = {0};
        refused = allocations + nth;
        bool drawn = try_to_draw(&reporter);
        bool was_refused = allocations > refused;
        refused = -1;
        assert_int_equal(drawn, !was_refused);
        assert_int_equal(reporter.error_count > 0, was_refused);
        if (drawn) {
            assert_true(nth > 30);
            break;
        }
        draw();
        memcpy(recovered, pixels, sizeof pixels);
        draw_changed();
        assert_memory_equal(recovered, pixels, sizeof pixels);
    }
}

TEST(absurd_numbers_give_some_picture) {
    const double numbers[] = {0, -1, 1e-30, 1e30, 1e300};
    for (size_t i = 0; i < 2 * DIO_COUNT(numbers); i++) {
        double number = numbers[i / 2];
        build_everything();
        DioLand land = scenery.lands[0];
        land.levels = land.resolution = land.lod_distance_ratio = land.lod_hysteresis = land.skirt_depth =
            land.skirt_width = number;
        scenery.lands = &land;
        DioSun *sun = set_sun(DIO_UP, number, true);
        sun->distance = sun->shadow_map_size = number;
        vista->figures.items[0].place.x.x = number;
        if (i % 2) {
            land.field.max_height = number;
            land.field.size = fabs(number) + 1e-9;
            vista->lens.eye.x = number;
        }
        dio_draw_box(&list, (DioBox){{0, 0}, {1, 1}}, GREEN);
        draw();
        assert_int_equal(pixels[0][0], GREEN);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(any_allocation_may_fail_and_the_next_frame_is_whole),
        CASE(absurd_numbers_give_some_picture),
    };
    return cmocka_run_group_tests(tests, NULL, end_vistas);
}
