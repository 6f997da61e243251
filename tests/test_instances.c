/* Exporters on a kind that is made up here, and so on what no scene file can ask for. */
#include "support/testing.h"
#include "world/kind.h"

#include <unistd.h>

typedef struct Row {
    const DioModel *model;
    size_t count;
    double spacing;
} Row;

/* Every other one is an instance. */
static bool each_in_row(const DioWorld *world, DioPlacedVisitor *visit, void *context) {
    const Row *row = world->state;
    for (size_t i = 0; i < row->count; i++) {
        DioTransform transform = {
            {(double)i * row->spacing, 0, 0}, dio_quat_about(DIO_UP, DIO_PI / 2), {1, 1, 2}};
        DioPlaced placed = {"Box",     "",        "a\xFF", "static", row->model, dio_affine_of(transform),
                            transform, i % 2 == 0};
        if (!visit(&placed, context)) return false;
    }
    return true;
}

static const DioKind row_kind = {.name = "row", .each_placed = each_in_row};

static bool keep_until_third(const DioInstance *instance, void *user) {
    *(DioInstance *)user = *instance;
    return instance->position[0] < 40;
}

TEST(a_visitor_sees_instances_in_order_until_it_stops) {
    DioArena arena = {0};
    Row row = {dio_model_of_solid(&arena, DIO_SOLID_BOX, (DioVec3){2, 4, 6}, 0), 10, 10};
    DioWorld world = {.kind = &row_kind, .state = &row};
    DioInstance last = {0};
    assert_int_equal(dio_world_each_instance(&world, NULL, NULL), 5);
    assert_int_equal(dio_world_each_instance(&world, keep_until_third, &last), 3);
    assert_string_equal(last.role, "static");
    const double bounds[2][3] = {{34, -2, -1}, {46, 2, 1}};
    for (int i = 0; i < 6; i++) assert_near(last.bounds[i / 3][i % 3], bounds[i / 3][i % 3], 1e-9);
    dio_arena_release(&arena);
}

static void expect_refusal(const DioWorld *world, const char *name, const char *words) {
    DioDiagnostics *found = dio_diagnostics_create();
    const char *path = scratch_path(name);
    REQUIRE(!dio_world_export(world, path, found) && dio_diagnostics_count(found) == 1);
    if (!strstr(dio_diagnostics_get(found, 0)->message, words))
        FAIL("%s", dio_diagnostics_get(found, 0)->message);
    REQUIRE(access(path, F_OK) != 0);
    dio_diagnostics_destroy(found);
}

TEST(a_world_of_another_kind_has_no_instances) {
    DioWorld *world = load_level("examples/slopes/level.json");
    assert_int_equal(dio_world_each_instance(world, NULL, NULL), 0);
    expect_refusal(world, "flat.glb", "no instances or meshes");
    dio_world_destroy(world);
}

TEST(an_unknown_ending_and_a_place_past_any_float_are_refused) {
    DioWorld world = {.kind = &row_kind, .state = &(Row){NULL, 3, 1e300}};
    expect_refusal(&world, "far.fbx", ".glb, .obj or .json");
    expect_refusal(&world, "far.json", "too far away");
    expect_refusal(&world, "far.glb", "too far away");
    expect_refusal(&world, "far.obj", "too far away");
}

TEST(broken_text_is_mended_so_that_json_stays_utf8) {
    DioWorld world = {.kind = &row_kind, .state = &(Row){NULL, 1, 0}};
    const char *path = scratch_path("one.JSON");
    static const char expected[] =
        "{\"instances\":[\n{\"recipe\":\"Box\",\"name\":\"a\xEF\xBF\xBD\",\"role\":\"static\",\"position\":["
        "0,0,0],"
        "\"rotation\":[0,0.70710677,0,0.70710677],\"scale\":[1,1,2],\"bounds\":[[0,0,0],[0,0,0]]}\n]}\n";
    REQUIRE(dio_world_export(&world, path, NULL));
    REQUIRE(dio_file_holds(path, (DioBytes){(const uint8_t *)expected, strlen(expected)}));
}

TEST(a_small_model_that_flattens_to_a_huge_one_is_refused) {
    enum { NODES = 4000, VERTICES = 60000 };
    DioArena arena = {0};
    DioModel model = *dio_model_of_solid(&arena, DIO_SOLID_BOX, (DioVec3){1, 1, 1}, 0);
    DioPrimitive primitive = model.meshes[0].primitives[0];
    primitive.vertices = DIO_NEW(&arena, DioVertex, VERTICES);
    primitive.vertex_count = VERTICES;
    DioMesh mesh = {"", &primitive, 1};
    DioModelNode *nodes = DIO_NEW(&arena, DioModelNode, NODES);
    for (int i = 0; i < NODES; i++)
        nodes[i] = (DioModelNode){"", DIO_NONE, &mesh, NULL, DIO_NO_TRANSFORM, DIO_IDENTITY};
    model.nodes = nodes;
    model.node_count = NODES;
    model.meshes = &mesh;
    DioWorld world = {.kind = &row_kind, .state = &(Row){&model, 1000, 1}};
    expect_refusal(&world, "huge.glb", "4 GiB");
    expect_refusal(&world, "huge.obj", "16 million");
    dio_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_visitor_sees_instances_in_order_until_it_stops),
        CASE(a_world_of_another_kind_has_no_instances),
        CASE(an_unknown_ending_and_a_place_past_any_float_are_refused),
        CASE(broken_text_is_mended_so_that_json_stays_utf8),
        CASE(a_small_model_that_flattens_to_a_huge_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
