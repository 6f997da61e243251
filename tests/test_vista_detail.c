/* Culling and levels of detail: what they leave out, and that the picture does not show it. */
#include "render/land_tree.h"
#include "render/throng.h"
#include "support/vistas.h"

static const DioModel *ball(DioRgb color) {
    const DioModel *model = dio_model_of_solid(&arena, DIO_SOLID_SPHERE, (DioVec3){2, 2, 2}, color);
    REQUIRE(model);
    return model;
}

static void gather(DioThrong *throng) {
    DioView view = dio_view_of(vista, WIDTH, HEIGHT);
    DioQuality quality = dio_quality_of(true, true);
    REQUIRE(dio_throng_gather(throng, vista, &view, &quality));
}

static double sum_of_places(const DioThrong *throng) {
    double sum = 0;
    for (size_t i = 0; i < throng->places.count; i++)
        sum += fabsf(throng->places.items[i].place.rows[0].w) +
               3.0 * fabsf(throng->places.items[i].place.rows[2].w);
    return sum;
}

static DioPose random_pose(Random *random) {
    double spread = pow(10, random_between(random, 0, 3.5));
    DioQuat turn =
        dio_quat_of_euler((DioVec3){random_between(random, 0, 360), random_between(random, 0, 360), 0});
    return dio_pose_of(
        (DioTransform){{random_between(random, -spread, spread), random_between(random, -20, 20),
                        random_between(random, -spread, spread)},
                       turn,
                       {random_between(random, -3, 3), random_between(random, 0.1, 8), 1}});
}

/* Figures are each tested in turn, with no cells. */
TEST(cells_find_exactly_what_testing_every_copy_finds) {
    enum { COUNT = 20000 };
    static DioPose poses[COUNT];
    Random random = {5};
    for (int i = 0; i < COUNT; i++) poses[i] = i % 100 ? random_pose(&random) : pose_at(7, 0, 7, 1);
    poses[1].position[0] = INFINITY;
    poses[2].scale[1] = NAN;
    poses[3].position[2] = NAN;
    begin_world();
    DioScatter *scatter = set_scatter((DioModelLook){0}, poses, COUNT);
    const DioPiece *piece =
        KEPT(DioPiece, {{&card_of(matte(1, 1, 1))->model}, .max_distance = 300}, placed(4, 1, 0, 2));
    scatter->prefabs = KEPT(DioPrefab, piece, 1);
    DioThrong by_cell = {0};
    DioThrong by_copy = {0};
    REQUIRE(dio_throng_index(&by_cell, &scenery));
    for (int i = 0; i < COUNT; i++) {
        DioAffine place = dio_affine_of(dio_pose_transform(&poses[i]));
        REQUIRE(DIO_APPEND(vista->figures,
                           (DioFigure){&piece->look, dio_affine_product(&place, &piece->local), -1}));
    }
    for (int i = 0; i < 30; i++) {
        vista->lens = (DioLens){{random_between(&random, -200, 200), 0, random_between(&random, -200, 200)},
                                random_between(&random, 0, 7),
                                random_between(&random, -0.3, 0.3),
                                random_between(&random, 1, 2.5)};
        vista->figures.count = COUNT;
        gather(&by_copy);
        vista->figures.count = 0;
        gather(&by_cell);
        assert_true(by_copy.places.count > 10 && by_copy.places.count < COUNT);
        assert_int_equal(by_cell.places.count, by_copy.places.count);
        assert_near(sum_of_places(&by_cell), sum_of_places(&by_copy), 1e-3);
    }
    dio_throng_release(&by_cell);
    dio_throng_release(&by_copy);
}

static void count_copies(void *context, const uint32_t *copies, uint32_t count) {
    (void)copies;
    *(size_t *)context += count;
}

TEST(a_view_visits_few_more_copies_than_are_in_range_and_the_index_is_small) {
    enum { SIDE = 500, COUNT = SIDE * SIDE };
    static DioPose poses[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int row = i / SIDE;
        poses[i] = pose_at(4 * (i % SIDE), 0, 4 * row, 1);
    }
    poses[0] = pose_at(1e7, 0, 0, 1);
    begin_world();
    vista->lens.eye = (DioVec3){1000, 2, 1000};
    DioCells cells = {set_scatter((DioModelLook){0}, poses, COUNT), (double[]){1}};
    REQUIRE(dio_cells_build(&cells));
    DioView view = dio_view_of(vista, WIDTH, HEIGHT);
    size_t visited = 0;
    dio_cells_visit(&cells, &(DioCellQuery){&view, 200, 0, count_copies, &visited});
    double in_range = DIO_PI * 200 * 200 / 4 / 16;
    assert_true((double)visited > in_range && (double)visited < 1.6 * in_range);
    assert_true(cells.cells.count * sizeof(DioCell) < (size_t)4 * COUNT);
    dio_cells_release(&cells);
}

TEST(what_is_under_a_pixel_or_lost_in_fog_is_dropped) {
    begin_world();
    set_scatter((DioModelLook){{ball(0)}},
                (DioPose[]){pose_at(0, 0, -50, 1), pose_at(0, 0, -150, 1), pose_at(0, 0, -400, 1)}, 3);
    DioThrong throng = {0};
    REQUIRE(dio_throng_index(&throng, &scenery));
    gather(&throng);
    assert_int_equal(throng.places.count, 2);
    scenery.fog = &(DioFog){DIO_FOG_LINEAR, .near = 1, .far = 100};
    gather(&throng);
    assert_int_equal(throng.places.count, 1);
    dio_throng_release(&throng);
}

TEST(the_chunks_of_a_long_walk_stay_within_their_budget) {
    begin_world();
    DioLand *land = set_land(1024, 40, 513, rough_ground);
    land->resolution = 4;
    land->levels = 10;
    DioLandTree tree = dio_land_tree_of(land);
    DioQuality quality = dio_quality_of(false, true);
    size_t most = 0;
    size_t made = 0;
    for (int step = 0; step < 200; step++) {
        vista->lens = (DioLens){{400 * sin(step / 10.0), 30, 4 * step - 400}, step, 0, DIO_PI / 2};
        DioView view = dio_view_of(vista, 1280, 720);
        size_t before = tree.chunks.count;
        REQUIRE(dio_land_choose(&tree, &view, &quality));
        made += tree.chunks.count - before;
        dio_land_tidy(&tree, NULL);
        if (tree.chunks.count > most) most = tree.chunks.count;
    }
    assert_true(made > 12000 && most <= 4096);
    dio_land_release(&tree, NULL);
}

static DioVec3 mean_color(void) {
    DioVec3 sum = {0, 0, 0};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        uint32_t pixel = pixels[i / WIDTH][i % WIDTH];
        sum = dio_add3(sum, (DioVec3){pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255});
    }
    return dio_scale3(sum, 1.0 / (WIDTH * HEIGHT));
}

/* 108 turned and stretched balls, each a few pixels across. */
static DioScatter *set_balls(void) {
    DioPose poses[12 * 9];
    for (int i = 0; i < 12 * 9; i++) {
        int row = i / 12;
        poses[i] = dio_pose_of((DioTransform){
            {3 * (i % 12) - 16.5, 3 * row - 12, -20}, dio_quat_about(DIO_UP, i), {1, 1.3, 0.8}});
    }
    return set_scatter((DioModelLook){{ball(0xff8040)}, .casts_shadow = true}, poses, DIO_COUNT(poses));
}

TEST(far_copies_become_cards_that_look_like_the_model_under_any_sun) {
    for (int i = 0; i < 3; i++) {
        begin_world();
        set_sun((DioVec3){2 * i - 2, 1 - i, 0.5}, DIO_PI, false);
        const DioScatter *scatter = set_balls();
        DioThrong throng = {0};
        REQUIRE(dio_throng_index(&throng, &scenery));
        gather(&throng);
        assert_true(throng.batches.count == 1 && throng.batches.items[0].level == DIO_IMPOSTOR_LEVEL);
        dio_throng_release(&throng);
        draw();
        DioVec3 of_cards = mean_color();
        scenery.scatter_count = 0;
        const DioModel *model = scatter->prefabs->pieces->look.models[0];
        for (size_t j = 0; j < scatter->count; j++)
            add_figure(model, dio_affine_of(dio_pose_transform(&scatter->poses[j])))->look =
                KEPT(DioModelLook, {model, model}, {1e9});
        draw_changed();
        assert_near(of_cards.x / mean_color().x, 1, 0.12);
        assert_near(of_cards.z / mean_color().z, 1, 0.12);
    }
}

TEST(a_still_is_the_same_whatever_was_drawn_before) {
    static uint32_t first[HEIGHT][WIDTH];
    close_backend();
    begin_world();
    set_land(256, 20, 129, rough_ground)->field.origin.y = -30;
    set_sun((DioVec3){1, 1, 1}, DIO_PI, false);
    set_balls();
    vista->lens.eye.z = -12;
    DioLens lens = vista->lens;
    draw();
    memcpy(first, pixels, sizeof pixels);
    assert_true(count_of(BLACK) < WIDTH * HEIGHT * 2 / 3);
    for (int i = 0; i < 6; i++) {
        vista->is_still = false;
        vista->lens = (DioLens){{8 * i - 20, -12, -10 * i}, 1 - 0.2 * i, -0.2, 1.5};
        draw();
    }
    vista->is_still = true;
    vista->lens = lens;
    draw();
    assert_memory_equal(first, pixels, sizeof pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(cells_find_exactly_what_testing_every_copy_finds),
        CASE(a_view_visits_few_more_copies_than_are_in_range_and_the_index_is_small),
        CASE(what_is_under_a_pixel_or_lost_in_fog_is_dropped),
        CASE(the_chunks_of_a_long_walk_stay_within_their_budget),
        CASE(far_copies_become_cards_that_look_like_the_model_under_any_sun),
        CASE(a_still_is_the_same_whatever_was_drawn_before),
    };
    return cmocka_run_group_tests(tests, NULL, end_vistas);
}
