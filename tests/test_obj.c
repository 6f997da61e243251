/* OBJ models and their MTL libraries. */
#include "base/triangulate.h"
#include "support/sketches.h"

#include <glob.h>
#include <stdio.h>

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define FACE CORNERS "f 1 2 3\n"

static const char *write_text(const char *name, const char *text) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb"); /* not synced, as there are thousands */
    REQUIRE(file && fputs(text, file) >= 0 && fclose(file) == 0);
    return path;
}

static Loaded try_obj(const char *text) {
    Loaded loaded = try_model(write_text("model.obj", text));
    if (lacks_library(&loaded)) skip();
    return loaded;
}

static Loaded load_obj(const char *text) {
    Loaded loaded = try_obj(text);
    if (!loaded.model || loaded.messages.length) FAIL("%s", dio_text_string(&loaded.messages));
    return loaded;
}

static const DioPrimitive *part(const Loaded *loaded, uint32_t index) {
    REQUIRE(loaded->model && index < loaded->model->meshes->primitive_count);
    return &loaded->model->meshes->primitives[index];
}

/* The first sums the triangles as vectors, so any that is turned over or overlaps makes the two differ. */
typedef struct Areas {
    DioVec3 facing;
    double total;
} Areas;

static Areas areas_of(const DioModel *model) {
    Areas areas = {0};
    for (uint32_t i = 0; i < model->meshes->primitive_count; i++) {
        const DioPrimitive *primitive = &model->meshes->primitives[i];
        for (uint32_t j = 0; j < primitive->index_count; j += 3) {
            DioVec3 twice = dio_triangle_normal(primitive->vertices, primitive->indices + j);
            areas = (Areas){dio_along3(areas.facing, twice, 0.5), areas.total + dio_length3(twice) / 2};
        }
    }
    return areas;
}

TEST(a_concave_face_is_cut_inside_itself) {
    /* The dart's shorter diagonal is outside it. */
    static const char *const faces[] = {"f 1 2 3 4\n", "f 2 3 4 1\n", "f 4 3 2 1\n"};
    for (size_t i = 0; i < DIO_COUNT(faces); i++) {
        char text[128];
        snprintf(text, sizeof text, "v -1 0 0\nv 0 1 0\nv 1 0 0\nv 0 9 0\n%s", faces[i]);
        Loaded dart = load_obj(text);
        assert_near(areas_of(dart.model).total, 8, 1e-6);
        assert_vec3(areas_of(dart.model).facing, 0, 0, i < 2 ? 8 : -8, 1e-6);
        assert_near(part(&dart, 0)->vertices->normal[2], i < 2 ? 1 : -1, 0);
        assert_int_equal(part(&dart, 0)->vertex_count, 4);
        unload(&dart);
    }
}

TEST(a_face_may_have_hundreds_of_corners) {
    DioText text = {0};
    for (int i = 0; i < 600; i++)
        dio_text_print(&text, "v %.9f 0 %.9f\n", (1 + i % 2) * sin(i * DIO_PI / 300),
                       (1 + i % 2) * cos(i * DIO_PI / 300));
    for (int i = 1; i <= 600; i++) dio_text_print(&text, "%s %d", i == 1 ? "f" : "", i);
    Loaded star = load_obj(dio_text_string(&text));
    assert_near(areas_of(star.model).total, 600 * sin(DIO_PI / 300), 1e-4);
    assert_int_equal(star.model->triangle_count, 598);
    dio_text_release(&text);
    unload(&star);
}

static double area_of_polygons(const char *path) {
    static DioVec3 points[4096];
    FILE *file = fopen(path, "r");
    REQUIRE(file);
    size_t count = 0;
    double area = 0;
    for (char line[1024]; fgets(line, sizeof line, file);) {
        char *at = line + 2;
        if (strncmp(line, "v ", 2) == 0) {
            REQUIRE(++count < DIO_COUNT(points));
            points[count].x = strtod(at, &at), points[count].y = strtod(at, &at),
            points[count].z = strtod(at, &at);
        }
        if (strncmp(line, "f ", 2) != 0) continue;
        DioVec3 sum = {0};
        long first = strtol(at, &at, 10);
        for (long from = first, to = 1; to; from = to) {
            to = strtol(at + strcspn(at, " \r\n"), &at, 10);
            sum = dio_add3(sum, dio_cross3(points[from], points[to ? to : first]));
        }
        area += dio_length3(sum) / 2;
    }
    fclose(file);
    return area;
}

TEST(the_sample_models_have_the_areas_of_their_polygons) {
    const char *data = getenv("DIORAMA_DATA");
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/grammar/models/*.obj", data ? data : "../shared/data");
    glob_t found = {0};
    if (glob(pattern, 0, NULL, &found) != 0) print_message("Skipped: the sample models are not here\n");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Loaded loaded = try_model(found.gl_pathv[i]);
        if (lacks_library(&loaded)) break;
        if (loaded.messages.length) FAIL("%s: %s", found.gl_pathv[i], loaded.messages.bytes);
        bool bent = strstr(found.gl_pathv[i], "_0082"); /* one of its faces is far from flat */
        assert_near(areas_of(loaded.model).total / area_of_polygons(found.gl_pathv[i]), 1,
                    bent ? 0.04 : 1e-5);
        unload(&loaded);
    }
    globfree(&found);
}

TEST(loops_that_touch_and_nest_are_filled_where_an_odd_number_lie) {
    enum { SIDE = 7 };
    DioTriangulator work = {0};
    Random random = {1};
    for (int round = 0; round < 500; round++) {
        bool filled[SIDE][SIDE] = {0};
        DioVec2 slant = {round % 3, round % 2};
        work.outline.count = 0;
        for (uint32_t loop = 0; loop < 20; loop++) { /* squares of one cell share edges but never cross */
            uint32_t x = random_below(&random, SIDE);
            uint32_t y = random_below(&random, SIDE);
            filled[y][x] ^= true;
            for (uint32_t i = 0; i < 4; i++) {
                DioVec2 at = {x + (i == 1 || i == 2), y + (i >= 2)};
                at.x += slant.x * at.y;
                at.y += slant.y * at.x;
                REQUIRE(
                    DIO_APPEND(work.outline, (DioOutlinePoint){at, 4 * loop + (i + (loop % 2 ? 1 : 3)) % 4}));
            }
        }
        REQUIRE(dio_triangulate(&work));
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            int row = cell / SIDE;
            DioVec2 at = {cell % SIDE + 0.3141, row + 0.5772};
            at.x += slant.x * at.y;
            at.y += slant.y * at.x;
            int covers = 0;
            for (size_t i = 0; i < work.corners.count; i += 3) {
                bool inside = true;
                for (size_t j = 0; j < 3; j++) {
                    DioVec2 from = work.outline.items[work.corners.items[i + j]].at;
                    inside &=
                        dio_cross(dio_sub(work.outline.items[work.corners.items[i + (j + 1) % 3]].at, from),
                                  dio_sub(at, from)) > 0;
                }
                covers += inside;
            }
            assert_int_equal(covers, filled[row][cell % SIDE]);
        }
    }
    dio_triangulator_release(&work);
}

TEST(a_scribble_gives_few_triangles_and_no_harm) {
    DioTriangulator work = {0};
    Random random = {2};
    for (uint32_t round = 0; round <= 2000; round++) {
        uint32_t count = round < 2000 ? 3 + round % 30 : 5000;
        uint32_t side = round % 2 ? 5 : 1000;
        work.outline.count = 0;
        for (uint32_t i = 0; i < count; i++) {
            DioOutlinePoint point = {{random_below(&random, side) * 0.1, random_below(&random, side) * 0.1},
                                     (i + 1) % count};
            REQUIRE(DIO_APPEND(work.outline, point));
        }
        REQUIRE(dio_triangulate(&work));
        assert_true(work.corners.count < (size_t)60 * count);
        for (size_t i = 0; i < work.corners.count; i++) REQUIRE(work.corners.items[i] < count);
    }
    dio_triangulator_release(&work);
}

TEST(the_ways_that_exporters_write_one_triangle_give_the_same_model) {
    static const char *const texts[] = {
        "\xEF\xBB\xBFv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3 \r\n",
        "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3",
        "o thing\ng\n\tv\t-0 .0 0. 1 # weighted\nv +1 0e999 0\nv 0 10e-001 0\n  # a note \\\nf -3 -2 -1 # "
        "last\n",
        "f 1 \\\r\n 2 \\\n 3\n" CORNERS,
        CORNERS "vn 0 0 7\nvt 0 1\nf 1//1 2/1/1 3/1\n",
        CORNERS "vn 0 0 0\nF 1// 2/ 3//-1\nf 1 1 2\n",
    };
    Loaded plain = load_obj(FACE);
    assert_vec3(areas_of(plain.model).facing, 0, 0, 0.5, 0);
    for (size_t i = 0; i < DIO_COUNT(texts); i++) {
        Loaded other = load_obj(texts[i]);
        if (other.model->id != plain.model->id) FAIL("text %zu differs", i);
        unload(&other);
    }
    unload(&plain);
}

TEST(each_error_has_its_line_and_column) {
    static const struct {
        const char *text, *says;
        uint32_t line, column;
    } cases[] = {
        {"v 0 abc 0\n" FACE, "\"abc\" is not a number", 1, 5},
        {"v 0 1,5 0\n" FACE, "\"1,5\" is not a number", 1, 5},
        {"vn nan 0 0\n" FACE, "\"nan\" is not a number", 1, 4},
        {"v 0 0 1e39\n" FACE, "1e39 is too large", 1, 7},
        {FACE "v 1 2\n", "v takes at least 3 numbers", 5, 1},
        {FACE "vn 1 2 3 4\n", "vn takes at most 3 numbers", 5, 10},
        {CORNERS "f 1 2 4\n", "there is no vertex 4: the file has 3", 4, 7},
        {CORNERS "f 1 2 4294967297\n", "there is no vertex 4294967297", 4, 7},
        {CORNERS "f 1 \\\n2 0\n", "\"0\" is not the number of a vertex", 5, 3},
        {"v 0 0 0\nf -1 -2 -1\n" CORNERS, "the file has 1 before this line", 2, 6},
        {CORNERS "f 1/1 2 3\n", "there is no texture coordinate 1", 4, 5},
        {CORNERS "f 1//2 2 3\n", "there is no normal 2", 4, 6},
        {CORNERS "vn 0 0 1\nf 1//1/1 2 3\n", "\"1/1\" is not the number of a normal", 5, 6},
        {CORNERS "f 1 2 /\n", "is not the number of a vertex", 4, 7},
        {CORNERS "f 1 2\n", "a face has 3 to 10,000 corners, not 2", 4, 1},
        {CORNERS, "the file has no faces"},
        {"version https://git-lfs.example/spec/v1\n", "Git LFS"},
        {"mtllib bad.mtl\n" FACE, "\"red\" is not a number", 2, 4},
    };
    write_text("bad.mtl", "newmtl a\nKd red\n");
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        Loaded loaded = try_obj(cases[i].text);
        assert_null(loaded.model);
        assert_says(loaded, cases[i].says);
        REQUIRE(dio_diagnostics_count(loaded.found) == 1);
        const DioDiagnostic *found = dio_diagnostics_get(loaded.found, 0);
        assert_int_equal(found->line, cases[i].line);
        assert_int_equal(found->column, cases[i].column);
        assert_non_null(strstr(found->file, i + 1 < DIO_COUNT(cases) ? "model.obj" : "bad.mtl"));
        unload(&loaded);
    }
}

TEST(what_is_not_drawn_is_reported_once) {
    Loaded loaded =
        try_obj(FACE "l 1 2\nl 2 3\np 1\ncstype bezier\ncurv 0 1 1 2\nend\nbevel on\nbevel off\n");
    assert_string_equal(
        dio_text_string(&loaded.messages),
        "unsupported lines are ignored\nunsupported points are ignored\n"
        "unsupported curves and curved surfaces are ignored\nunsupported \"bevel\" is ignored\n");
    assert_int_equal(part(&loaded, 0)->index_count, 3);
    unload(&loaded);
}

TEST(normals_are_flat_unless_faces_share_a_smoothing_group) {
    static const char *const groups[][2] = {{"off", "0"}, {"1", "2"}, {"4", "4"}};
    for (size_t i = 0; i < DIO_COUNT(groups); i++) {
        char text[256];
        snprintf(text, sizeof text, CORNERS "v 0 0 5\ns %s\nf 1 2 3\ns %s\nf 1 3 4\n", groups[i][0],
                 groups[i][1]);
        Loaded loaded = load_obj(text);
        const DioPrimitive *fold = part(&loaded, 0);
        assert_int_equal(fold->vertex_count, i < 2 ? 6 : 4);
        assert_vec3(dio_vec3_of_floats(fold->vertices->normal), i < 2 ? 0 : sqrt(0.5), 0,
                    i < 2 ? 1 : sqrt(0.5), 1e-6);
        unload(&loaded);
    }
}

TEST(vertex_colours_are_srgb_up_to_1_or_to_255) {
    static const char *const texts[] = {"v 0 0 0 1 0.5 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
                                        "v 0 0 0 255 127.5 0\nv 1 0 0 255 255 255\nv 0 1 0 1 1 1\nf 1 2 3\n"};
    for (size_t i = 0; i < DIO_COUNT(texts); i++) {
        Loaded loaded = load_obj(texts[i]);
        const DioPrimitive *primitive = part(&loaded, 0);
        assert_true(primitive->has_colors);
        assert_memory_equal(primitive->vertices[0].color, ((uint16_t[]){65535, 14027, 0, 65535}), 8);
        assert_int_equal(primitive->vertices[1].color[2], 65535);
        unload(&loaded);
    }
}

TEST(each_material_is_one_primitive_with_its_numbers) {
    write_text("My Paints.mtl",
               "\xEF\xBB\xBFnewmtl Material #25 \r\nKd 1 0.5 0\r\nKe 0 0.5 0\r\nNs 250\r\nTr 0.25\r\n"
               "newmtl unused\r\n");
    write_text("more.mtl",
               "newmtl lamp # bright\nKd 0.5\nKe 10 5 0\nPr 0.2\nNs 0\nPm 1\nd 1\nTr 1\nKs 1 1 1\nillum 2\n");
    Loaded loaded =
        load_obj("mtllib my paints.MTL more.mtl\nusemtl Material #25\n" FACE "usemtl lamp\nf 3 2 1\n"
                 "usemtl Material #25\nv 1 1 0\nf 2 4 3\n");
    assert_int_equal(loaded.model->material_count, 2);
    assert_int_equal(part(&loaded, 0)->index_count, 6);
    assert_int_equal(part(&loaded, 0)->vertex_count, 4);
    const DioModelMaterial *paint = part(&loaded, 0)->material;
    assert_string_equal(paint->name, "Material #25");
    assert_vec3(dio_vec3_of_floats(paint->color), 1, 0.214041, 0, 1e-6);
    assert_vec3(dio_vec3_of_floats(paint->emissive), 0, 0.214041, 0, 1e-6);
    assert_true(paint->roughness == 0.5F && paint->color[3] == 0.75F && paint->alpha == DIO_ALPHA_BLEND);
    const DioModelMaterial *lamp = part(&loaded, 1)->material;
    assert_vec3(dio_vec3_of_floats(lamp->color), 0.214041, 0.214041, 0.214041, 1e-6);
    assert_vec3(dio_vec3_of_floats(lamp->emissive), 10, 2.14041, 0, 1e-5);
    assert_true(lamp->roughness == 0.2F && lamp->metalness == 1 && lamp->alpha == DIO_ALPHA_OPAQUE);
    unload(&loaded);
}

TEST(pictures_are_found_laid_and_watched) {
    write_plain_png("old wall.png", 2, 1, 0xFF0000FF);
    write_plain_png("leaf.png", 3, 1, 0x0000FF00);
    const char *library =
        write_text("art.mtl", "newmtl wall\nmap_Kd -s 2 4 1 -o 0.5 0 0 -clamp on C:\\art\\Old Wall.png\n"
                              "newmtl leaf\nmap_Kd leaf.png\nmap_d leaf.png\nmap_Ke leaf.png\n");
    Loaded loaded = load_obj("mtllib art.mtl\n" CORNERS
                             "vt 0.25 0.125\nusemtl wall\nf 1/1 2/1 3/1\nusemtl leaf\nf 1 2 3\n");
    const DioModelMaterial *wall = part(&loaded, 0)->material;
    const DioModelMaterial *leaf = part(&loaded, 1)->material;
    REQUIRE(wall->color_texture.bitmap && leaf->emissive_texture.bitmap);
    assert_int_equal(wall->color_texture.bitmap->image.width, 2);
    assert_true(wall->color_texture.wrap[1] == DIO_WRAP_CLAMP && wall->alpha == DIO_ALPHA_OPAQUE &&
                wall->color[0] == 1);
    assert_true(part(&loaded, 0)->vertices->uv[0] == 1 && part(&loaded, 0)->vertices->uv[1] == 0.5F);
    assert_true(leaf->alpha == DIO_ALPHA_MASK && leaf->emissive[1] == 1 && leaf->double_sided &&
                !wall->double_sided);

    DioWatch watch = {0};
    DioStore store = {.arena = &loaded.arena, .finder.watch = &watch};
    assert_non_null(dio_store_model(&store, scratch_path("model.obj"), &(DioReporter){0}));
    assert_true(dio_watch_holds(&watch, library) && dio_watch_holds(&watch, scratch_path("leaf.png")));
    dio_store_release(&store);
    dio_watch_release(&watch);
    unload(&loaded);
}

TEST(a_missing_library_material_or_picture_is_a_warning) {
    static const char *const cases[][2] = {
        {"mtllib gone.mtl\nusemtl brick\n" FACE,
         "there is no file \"gone.mtl\", so its materials are drawn grey"},
        {"mtllib some.mtl\nusemtl brik\n" FACE,
         "there is no material \"brik\", so it is drawn grey; did you mean \"brick\"?"},
        {"mtllib bare.mtl\nusemtl brick\n" FACE, "cannot use \"gone.png\": there is no such file"},
        {"mtllib glow.mtl\nusemtl brick\n" FACE, "cannot use \"gone.png\": there is no such file"},
    };
    write_text("some.mtl", "newmtl brick\nKd 1 0 0\n");
    write_text("bare.mtl", "newmtl brick\nmap_Kd gone.png\n");
    write_text("glow.mtl", "newmtl brick\nmap_Ke gone.png\nKe 1 1 1\n");
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        Loaded loaded = try_obj(cases[i][0]);
        assert_says(loaded, cases[i][1]);
        assert_int_equal(dio_diagnostics_count(loaded.found), 1);
        const DioModelMaterial *grey = part(&loaded, 0)->material;
        assert_true(grey->color[0] > 0.1F && grey->color[0] < 0.6F && grey->color[2] == grey->color[0] &&
                    grey->emissive[0] == 0);
        unload(&loaded);
    }
}

TEST(any_damage_gives_a_sound_model_or_an_error) {
    static const char *const texts[] = {
        "mtllib a.mtl\nusemtl a\n" CORNERS
        "v 2 2 0 1 0 1\nvt 0 1\nvn 0 0 1\ns 1\nf 1/1/1 2//1 -1/-1 \\\n3\nf 1 2 3 # x\n",
        "newmtl a\nKd 1 0 0\nKe 3 2 1\nd 0.5\nNs 10\nmap_Kd -s 1 1 1 -o 0 0 0 a.png\nnorm -bm 2 a.png\n"};
    static const char letters[] = "  \n\r\t\\/#-+.e019fvnt\xFF";
    write_plain_png("a.png", 1, 1, 0xFFFFFFFF);
    Random random = {4};
    for (size_t round = 0; round < 1500; round++) {
        char text[2][256];
        for (int i = 0; i < 2; i++) snprintf(text[i], sizeof text[i], "%s", texts[i]);
        for (size_t i = 0; i <= round % 3; i++)
            text[round % 2][random_below(&random, (uint32_t)strlen(texts[round % 2]))] =
                letters[random_below(&random, sizeof letters - 1)];
        write_text("a.mtl", text[1]);
        Loaded loaded = try_obj(text[0]);
        assert_null(strstr(dio_text_string(&loaded.messages), "out of memory"));
        unload(&loaded);
    }
}

TEST(primitives_stand_on_the_origin_and_enclose_their_volumes) {
    static const double volumes[] = {1, DIO_PI / 4, DIO_PI / 12, DIO_PI / 6, 1.0 / 3, 0.5};
    for (size_t shape = 0; shape < DIO_COUNT(volumes); shape++) {
        Loaded loaded = {0};
        loaded.model = dio_model_of_primitive(&loaded.arena, (DioPrimitiveShape)shape);
        const DioPrimitive *primitive = part(&loaded, 0);
        check_model(loaded.model);
        assert_vec3(dio_primitive_bounds(primitive).min, -0.5, 0, -0.5, 1e-6);
        assert_vec3(dio_primitive_bounds(primitive).max, 0.5, 1, 0.5, 1e-6);
        assert_vec3(areas_of(loaded.model).facing, 0, 0, 0, 1e-6); /* it is closed */
        double volume = 0;
        for (uint32_t i = 0; i < primitive->index_count; i++) {
            const DioVertex *vertex = &primitive->vertices[primitive->indices[i]];
            DioVec3 twice = dio_triangle_normal(primitive->vertices, primitive->indices + (i - i % 3));
            assert_true(dio_dot3(dio_unit3(twice), dio_vec3_of_floats(vertex->normal)) > 0.97);
            volume += dio_dot3(dio_vec3_of_floats(vertex->position), twice) / 18;
        }
        assert_near(volume / volumes[shape], 0.985, 0.016);
        unload(&loaded);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_concave_face_is_cut_inside_itself),
        CASE(a_face_may_have_hundreds_of_corners),
        CASE(the_sample_models_have_the_areas_of_their_polygons),
        CASE(loops_that_touch_and_nest_are_filled_where_an_odd_number_lie),
        CASE(a_scribble_gives_few_triangles_and_no_harm),
        CASE(the_ways_that_exporters_write_one_triangle_give_the_same_model),
        CASE(each_error_has_its_line_and_column),
        CASE(what_is_not_drawn_is_reported_once),
        CASE(normals_are_flat_unless_faces_share_a_smoothing_group),
        CASE(vertex_colours_are_srgb_up_to_1_or_to_255),
        CASE(each_material_is_one_primitive_with_its_numbers),
        CASE(pictures_are_found_laid_and_watched),
        CASE(a_missing_library_material_or_picture_is_a_warning),
        CASE(any_damage_gives_a_sound_model_or_an_error),
        CASE(primitives_stand_on_the_origin_and_enclose_their_volumes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
