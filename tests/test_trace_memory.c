/* A path-traced frame when memory runs out, and when its numbers are absurd. */
#include "support/allocations.h"
#include "support/traces.h"

static Card *build_everything(void) {
    begin_world();
    vista->lens = (DioLens){{0, 12, 20}, 0, -0.3, DIO_PI / 2};
    set_land(64, 8, 9, rough_ground)->has_bands = true;
    scenery.waters = KEPT(DioWater, {0, 3, 0}, 80, 0.8, 1, 0.3, {0.1, 0.3, 0.5});
    scenery.water_count = 1;
    set_sun((DioVec3){1, 2, 1}, 3, true);
    set_scatter((DioModelLook){{&card_of(glowing(0.5F, 2))->model}},
                (DioPose[]){pose_at(-3, 9, 10, 1), pose_at(3, 9, 10, 1)}, 2);
    Card *card = card_of(glowing(1, 1));
    card->material.alpha = DIO_ALPHA_BLEND;
    card->material.color_texture.bitmap = card->material.normal_texture.bitmap =
        bitmap_of((uint32_t[]){0x80000000, RED}, 2, 1);
    add_figure(&card->model, placed(0, 10, 15, 3))->first_node = 0;
    for (int i = 0; i < 3; i++) REQUIRE(DIO_APPEND(vista->nodes, DIO_IDENTITY));
    add_lamp((DioLocalLight){{0, 12, 17}, .color = 0xffffff, 9, .decay = 2});
    REQUIRE(DIO_APPEND(vista->particles, (DioParticle){{2, 10, 15}, 1, {1, 1, 1, 1}}));
    return card;
}

static bool trace_small(void) {
    DioTracing tracing = tracing_of(2);
    memset(pixels, 0, sizeof pixels);
    return dio_path_trace(vista, &tracing, &(DioImage){(uint8_t *)pixels, 16, 12, sizeof pixels[0]});
}

TEST(any_allocation_may_fail) {
    build_everything();
    REQUIRE(trace_small());
    for (long nth = 0;; nth++) {
        refused = allocations + nth;
        bool traced = trace_small();
        bool was_refused = allocations > refused;
        refused = -1;
        assert_int_equal(traced, !was_refused);
        if (!traced) continue;
        assert_true(nth > 10);
        break;
    }
}

TEST(absurd_numbers_give_some_picture) {
    const double numbers[] = {0, -1, 1e-30, 1e12, 1e30, 1e300};
    for (size_t i = 0; i < 5 * DIO_COUNT(numbers); i++) {
        double number = numbers[i / 5];
        float narrow = (float)dio_min(number, 3e38);
        Card *card = build_everything();
        DioLand land = scenery.lands[0];
        DioLocalLight *lamp = vista->lights.items;
        scenery.lands = &land;
        if (i % 5 == 0) vista->figures.items[0].place.x.x = vista->particles.items[0].size = narrow;
        if (i % 5 == 1) land.field.size = fabs(land.field.max_height = vista->lens.eye.x = number) + 1e-9;
        if (i % 5 == 2)
            set_sun(DIO_UP, lamp->intensity = lamp->decay = lamp->distance = vista->time = number, true);
        if (i % 5 == 3) card->vertices[0].uv[0] = card->vertices[3].position[1] = narrow;
        if (i % 5 == 4)
            card->material.color[0] = card->material.emissive[1] = card->material.roughness =
                card->material.metalness = card->material.normal_scale = narrow;
        assert_true(trace_small());
        assert_int_equal(pixels[11][15] >> 24, 255);
    }
}

TEST(too_many_triangles_are_refused_before_their_memory_is_taken) {
    begin_world();
    Card *card = card_of(matte(1, 1, 1));
    card->primitive.index_count = 3 * 30000001;
    add_figure(&card->model, DIO_IDENTITY);
    DioTracing tracing = tracing_of(1);
    tracing.reporter = &(DioReporter){.list = dio_diagnostics_create()};
    assert_false(try_to_trace(tracing));
    assert_non_null(strstr(dio_diagnostics_get(tracing.reporter->list, 0)->message, "30 million"));
    dio_diagnostics_destroy(tracing.reporter->list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(any_allocation_may_fail),
        CASE(absurd_numbers_give_some_picture),
        CASE(too_many_triangles_are_refused_before_their_memory_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, end_traces);
}
