/* What is said about glTF files that are wrong, or hold more than is read. */
#include "support/sketches.h"

#define PLAIN "'attributes': {'POSITION': 0}"
#define POSITIONS(keys) ", {'componentType': 5126, 'type': 'VEC3', " keys "}"
#define FROM_EXTRA ONE_NODE ONE_MESH("'attributes': {'POSITION': 6}")
#define CLIP(sampler, path)                                                                                  \
    "'nodes': [{}], 'animations': [{'samplers': [{" sampler                                                  \
    "}], 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': '" path "'}}]}]"
#define TEXTURED(image)                                                                                      \
    "'images': [{" image "}], 'textures': [{'source': 0}], 'materials': [{'normalTexture': {'index': 0}}]"

typedef struct Case {
    const char *keys, *says;
    const char *extra_accessor; /* number 6 */
} Case;

static Loaded try_case(const Case *it, const char *name) {
    Sketch sketch = {0};
    FLOATS(&sketch, 3, TRIANGLE);
    NUMBERS(&sketch, U8, 1, "", 0, 1, 3);
    FLOATS(&sketch, 3, 0, 0, 0, 0, NAN, 0, 0, 0, 0);
    FLOATS(&sketch, 1, 0, 2, 1);
    FLOATS(&sketch, 4, 5, 0, 0, 0, 5, 0, 0, 0, 5, 0, 0, 0);
    FLOATS(&sketch, 3, 0, 0, 1);
    dio_text_print(&sketch.accessors, "%s", it->extra_accessor ? it->extra_accessor : "");
    return try_model(sketch_write(&sketch, name, it->keys));
}

TEST(each_error_names_its_place_and_its_cause) {
    static const Case cases[] = {
        {"'nodes': [{'mesh': 3}]", "out-of-range nodes[0].mesh: there is no meshes[3]: the list has 0"},
        {"'nodes': [{'mesh': 'tree'}]", "wrong-type nodes[0].mesh: expected a number, not a string"},
        {"'nodes': [{'mesh': -1}]", "bad-number nodes[0].mesh: expected a whole number"},
        {"'nodes': [7]", "nodes[0]: expected a table"},
        {"'nodes': [{'scale': [1, 1]}]", "nodes[0].scale: expected 3 numbers, not 2"},
        {"'nodes': [{'scale': [1, 1e300, 1]}]", "nodes[0].scale[1]: this number is too large"},
        {"'nodes': [{'scale': [1e30, 1, 1], 'children': [1]}, {'scale': [1e30, 1, 1]}]",
         "nodes[1]: with its ancestors"},
        {"'nodes': [{'children': [0]}]", "nodes[0]: this node is its own ancestor"},
        {"'nodes': [{}, {'children': [2]}, {'children': [0, 1]}]", "this node is its own ancestor"},
        {"'nodes': [{'children': [2]}, {'children': [2]}, {}]",
         "nodes[1].children[0]: nodes[2] is already a child of nodes[0]"},
        {"'scenes': [{'nodes': [1]}], 'nodes': [{'children': [1]}, {}]",
         "scenes[0].nodes[0]: nodes[1] is a child"},
        {"'scene': 1, 'scenes': [{}]", "scene: there is no scenes[1]"},
        {"'asset': {'version': '1.0'}", "asset.version: this is glTF 1.0"},
        {"'extensionsRequired': ['ACME_wings']",
         "extensionsRequired[0]: the model needs the extension \"ACME_wings\""},
        {"'materials': [{'alphaMode': 'MASKED'}]", "did you mean \"MASK\"?"},
        {ONE_MESH(""), "meshes[0].primitives[0]: \"attributes\" is missing"},
        {ONE_MESH(PLAIN ", 'mode': 7"), "mode: glTF has no mode 7"},
        {ONE_MESH(PLAIN ", 'indices': 1"), "accessors[1]: element 2 names vertex 3, but there are 3"},
        {ONE_MESH(PLAIN ", 'indices': 3"), "accessors[3]: indices must be unsigned"},
        {ONE_MESH("'attributes': {'POSITION': 2}"), "accessors[2]: element 1 is not a finite number"},
        {ONE_MESH("'attributes': {'POSITION': 4}"), "attributes.POSITION: accessors[4] is a VEC4"},
        {ONE_MESH("'attributes': {'POSITION': 0, 'NORMAL': 5}"),
         "NORMAL: it has 1 elements, but POSITION has 3"},
        {FROM_EXTRA, "accessors[6]: it ends at byte 40, but its view has 36",
         POSITIONS("'count': 3, 'bufferView': 0, 'byteOffset': 4")},
        {FROM_EXTRA, "accessors[6].sparse.indices: it names element 3, but there are 3",
         POSITIONS("'count': 3, 'sparse': {'count': 3, 'indices': {'bufferView': 1, 'componentType': 5121}, "
                   "'values': {'bufferView': 0}}")},
        {FROM_EXTRA, "limit accessors[6]", POSITIONS("'count': 2000000000")},
        {FROM_EXTRA, "limit meshes[0].primitives[0]",
         POSITIONS("'count': 90000000, 'min': [0, 0, 0], 'max': [0, 0, 0]")},
        {"'nodes': [{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'SCALE': "
         "6}}}}]," ONE_MESH(PLAIN),
         "limit nodes", POSITIONS("'count': 2000000000")},
        {"'bufferViews': [{'buffer': 0, 'byteLength': 999}]," ONE_MESH(PLAIN),
         "bufferViews[0]: it ends at byte 999"},
        {"'bufferViews': [{'buffer': 0, 'byteLength': 36, 'byteStride': 8}]," ONE_MESH(PLAIN),
         "its view's stride is 8"},
        {"'buffers': [{'uri': 'gone.bin'}]," ONE_MESH(PLAIN),
         "buffers[0].uri: cannot read \"gone.bin\": there is no such file"},
        {"'buffers': [{'uri': 'file:data.bin'}]," ONE_MESH(PLAIN), "only data URIs and paths"},
        {"'buffers': [{'uri': 'data:;base64,AA!A'}]," ONE_MESH(PLAIN), "not valid base64"},
        {"'bufferViews': [{'extensions': {'EXT_meshopt_compression': {'buffer': 0, 'byteLength': 36, "
         "'count': 3, 'byteStride': 12}}}]," ONE_MESH(PLAIN),
         "bufferViews[0].extensions.EXT_meshopt_compression: "},
        {"'skins': [{'joints': [0]}], 'nodes': [{'mesh': 0, 'skin': 0}]," ONE_MESH(
             "'attributes': {'POSITION': 0, 'JOINTS_0': 4, 'WEIGHTS_0': 4}"),
         "nodes[0]: meshes[0] uses joint 5, but skins[0] has 1"},
        {"'skins': [{}]", "skins[0]: a skin needs \"joints\""},
        {CLIP("'input': 3, 'output': 0", "scale"), "accessors[3]: times must rise"},
        {CLIP("'input': 3, 'output': 0, 'interpolation': 'CUBICSPLINE'", "scale"),
         "samplers[0]: 3 values do not suit 3 times"},
        {CLIP("'input': 3, 'output': 0", "rotation"), "output: accessors[0] is a VEC3"},
    };
    for (const Case *it = cases; it < cases + DIO_COUNT(cases); it++) {
        Loaded loaded = try_case(it, "a.glb");
        assert_says(loaded, it->says);
        assert_null(loaded.model);
        assert_int_equal(dio_diagnostics_count(loaded.found), 1);
        assert_int_equal(dio_diagnostics_get(loaded.found, 0)->line, 0);
        unload(&loaded);
    }
}

TEST(what_is_left_out_is_one_warning_and_the_model_still_loads) {
    static const Case cases[] = {
        {"'meshes': [{'primitives': [{" PLAIN ", 'mode': 0}, {" PLAIN ", 'mode': 1}]}]",
         "primitives[0]: points and lines are not drawn"},
        {ONE_MESH(PLAIN ", 'targets': [{}]"), "morph targets are ignored"},
        {CLIP("", "weights"), "morph targets are ignored"},
        {CLIP("", "pointer"), "channels that move anything but"},
        {ONE_MESH("'attributes': {}"), "without POSITION"},
        {ONE_MESH("'attributes': {'POSITION': 0, 'JOINTS_1': 4}"), "joints past a vertex's first four"},
        {"'nodes': [{'camera': 0}]", "cameras are ignored"},
        {"'materials': [{'occlusionTexture': {}}]", "occlusion textures are ignored"},
        {"'extensionsUsed': ['KHR_lights_punctual']", "\"KHR_lights_punctual\" is ignored"},
        {TEXTURED("'uri': 'gone.png'"), "missing-image images[0].uri: cannot use \"gone.png\""},
        {TEXTURED("'uri': 'scheme://a.png'"), "only data URIs and paths"},
        {TEXTURED("'bufferView': 0"), "bad-image images[0]: cannot use the image"},
        {"'images': [{'uri': 'a.png'}], 'textures': [{'source': 0}], 'materials': [{'emissiveTexture': "
         "{'index': 0},"
         "'normalTexture': {'index': 0, 'texCoord': 1}}]",
         "normalTexture: a texture laid out differently"},
    };
    write_plain_png("a.png", 1, 1, 0xFFFFFFFF);
    for (const Case *it = cases; it < cases + DIO_COUNT(cases); it++) {
        Loaded loaded = try_case(it, "a.glb");
        assert_says(loaded, it->says);
        assert_non_null(loaded.model);
        assert_int_equal(dio_diagnostics_count(loaded.found), 1);
        unload(&loaded);
    }
}

TEST(draco_data_that_claims_a_huge_mesh_is_refused_before_it_is_decoded) {
    static const char header[] = "DRACO\2\2\1\1\0\0\0\200\200\200\40\200\200\200\40";
    Sketch sketch = {0};
    sketch_add(&sketch, header, sizeof header, "", "'count': 0");
    dio_text_print(&sketch.accessors, POSITIONS("'count': 3"));
    Loaded loaded = try_model(sketch_write(
        &sketch, "a.glb",
        ONE_MESH("'attributes': {'POSITION': 1}, 'extensions':"
                 "{'KHR_draco_mesh_compression': {'bufferView': 0, 'attributes': {'POSITION': 0}}}")));
    if (lacks_library(&loaded)) return;
    assert_says(loaded, "far more than a file of its size can hold");
    unload(&loaded);
}

TEST(an_error_in_a_gltf_has_its_file_line_and_column) {
    const char *path = sketch_write(&(Sketch){0}, "a.gltf", "'nodes': [{'mesh': 3}]");
    Loaded loaded = try_model(path);
    const DioDiagnostic *found = dio_diagnostics_get(loaded.found, 0);
    assert_string_equal(found->file, path);
    assert_int_equal(found->line, 5);
    assert_int_equal(found->column, 20);
    unload(&loaded);
}

TEST(a_file_that_is_no_model_is_told_what_it_is) {
#define BYTES(text) text, sizeof(text) - 1
    static const struct {
        const char *bytes;
        size_t size;
        const char *says;
    } cases[] = {
        {BYTES(""), "not a glTF file"},
        {BYTES("v 0 0 0\n"), "not a glTF file"},
        {BYTES("{}"), "no asset.version"},
        {BYTES("{\"asset\": "), "syntax"},
        {BYTES("version https://git-lfs"), "Git LFS pointer"},
        {BYTES("glTF\1\0\0\0\14\0\0\0"), "this is glTF 1"},
        {BYTES("glTF\2\0\0\0\77\0\0\0"), "cut short"},
        {BYTES("glTF\2\0\0\0\24\0\0\0\1\0\0\0JSON"), "runs past the end"},
        {BYTES("glTF\2\0\0\0\24\0\0\0\0\0\0\0BIN\0"), "does not start with a JSON chunk"},
    };
    for (size_t i = 0; i < DIO_COUNT(cases); i++) {
        Loaded loaded = try_model(write_scratch("a.glb", cases[i].bytes, cases[i].size));
        assert_says(loaded, cases[i].says);
        unload(&loaded);
    }
}

TEST(a_broken_model_is_reported_once_but_counted_for_each_use) {
    DioArena arena = {0};
    DioStore store = {.arena = &arena};
    DioReporter reporter = {.list = dio_diagnostics_create()};
    const char *path = write_scratch("a.glb", "{}", 2);
    assert_null(dio_store_model(&store, path, &(DioReporter){.list = reporter.list, .muted = true}));
    for (int i = 0; i < 2; i++) assert_null(dio_store_model(&store, path, &reporter));
    assert_int_equal(reporter.error_count, 2);
    assert_int_equal(dio_diagnostics_count(reporter.list), 1);
    dio_diagnostics_destroy(reporter.list);
    dio_store_release(&store);
    dio_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_error_names_its_place_and_its_cause),
        CASE(what_is_left_out_is_one_warning_and_the_model_still_loads),
        CASE(draco_data_that_claims_a_huge_mesh_is_refused_before_it_is_decoded),
        CASE(an_error_in_a_gltf_has_its_file_line_and_column),
        CASE(a_file_that_is_no_model_is_told_what_it_is),
        CASE(a_broken_model_is_reported_once_but_counted_for_each_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
