/* What is read from glTF files. The expected values are worked out from the format's rules. */
#include "support/sketches.h"

static Loaded load(Sketch *sketch, const char *keys) {
    return load_model(sketch_write(sketch, "a.glb", keys));
}

static const DioPrimitive *first_of(const Loaded *loaded) {
    REQUIRE(loaded->model && loaded->model->mesh_count && loaded->model->meshes[0].primitive_count);
    return loaded->model->meshes[0].primitives;
}

static DioVec3 corner_of(const DioPrimitive *primitive, uint32_t index) {
    return dio_vec3_of_floats(primitive->vertices[primitive->indices[index]].position);
}

TEST(a_bare_triangle_gets_a_flat_normal_and_the_default_material) {
    for (int binary = 0; binary < 2; binary++) {
        Sketch sketch = {0};
        FLOATS(&sketch, 3, 0, 0, 0, 0, 0, 2, 3, 0, 0);
        Loaded loaded = load_model(sketch_write(&sketch, binary ? "a.glb" : "a.gltf",
                                                ONE_NODE ONE_MESH("'attributes': {'POSITION': 0}")));
        const DioPrimitive *primitive = first_of(&loaded);
        assert_vec3(dio_vec3_of_floats(primitive->vertices[2].normal), 0, 1, 0, 0);
        assert_vec3(loaded.model->bounds.max, 3, 0, 2, 0);
        assert_int_equal(primitive->vertices[0].color[1], UINT16_MAX);
        assert_near(primitive->material->metalness, 1, 0);
        assert_int_equal(loaded.model->triangle_count, 1);
        assert_string_equal(loaded.model->name, "a");
        unload(&loaded);
    }
}

TEST(bounds_carry_the_stated_corners_through_the_default_scene) {
    Sketch sketch = {0};
    NUMBERS(&sketch, F32, 3, ", 'min': [0, 0, 0], 'max': [1, 1, 0]", TRIANGLE);
    /* Turned by 45 degrees the corner (1, 1) reaches the root of 2, though no vertex does. */
    Loaded loaded =
        load(&sketch, "'scene': 1, 'scenes': [{'nodes': [2]}, {'nodes': [1]}], 'nodes': ["
                      "{'mesh': 0, 'rotation': [0, 0, 0.38268343236509, 0.92387953251129]},"
                      "{'children': [0], 'matrix': [2,0,0,0, 0,-2,0,0, 0,0,2,0, 0,10,5,1]}, {'mesh': 0, "
                      "'translation': [0, -99, 0]}]," ONE_MESH("'attributes': {'POSITION': 0}"));
    assert_int_equal(loaded.model->node_count, 2);
    assert_vec3(loaded.model->bounds.min, -sqrt(2), 10 - 2 * sqrt(2), 5, 1e-12);
    assert_vec3(loaded.model->bounds.max, sqrt(2), 10, 5, 1e-12);
    DioAffine again = dio_affine_of(loaded.model->nodes[0].local);
    assert_vec3(dio_affine_point(&again, (DioVec3){1, 1, 1}), 2, 8, 7, 1e-12);
    unload(&loaded);
}

TEST(quantized_numbers_are_scaled_only_if_normalized) {
    Sketch sketch = {0};
    NUMBERS(&sketch, I16, 3, ", 'normalized': true, 'min': [-32768, 0, 0], 'max': [32767, 32767, 0]", -32768,
            0, 0, 32767, 0, 0, 0, 32767, 0);
    NUMBERS(&sketch, I8, 3, ", 'normalized': true", 0, 0, 127, 0, 0, 127, -90, 0, 90);
    NUMBERS(&sketch, U16, 2, "", 0, 0, 300, 7, 0, 0);
    NUMBERS(&sketch, U8, 4, ", 'normalized': true", 255, 51, 0, 102, 0, 0, 0, 0, 0, 0, 0, 0);
    Loaded loaded =
        load(&sketch,
             ONE_NODE ONE_MESH("'attributes': {'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2, 'COLOR_0': 3}"));
    const DioVertex *vertices = first_of(&loaded)->vertices;
    assert_vec3(loaded.model->bounds.min, -1, 0, 0, 0);
    assert_vec3(loaded.model->bounds.max, 1, 1, 0, 0);
    assert_near(vertices[0].position[0], -1, 0);
    assert_vec3(dio_vec3_of_floats(vertices[2].normal), -sqrt(0.5), 0, sqrt(0.5), 1e-6);
    assert_near(vertices[1].uv[0], 300, 0);
    assert_memory_equal(vertices[0].color, ((uint16_t[]){65535, 13107, 0, 26214}), 8);
    assert_true(first_of(&loaded)->has_colors);
    unload(&loaded);
}

TEST(strides_skip_and_sparse_values_replace) {
    Sketch sketch = {0};
    const float woven[] = {9, 0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0};
    sketch_add(&sketch, woven, sizeof woven, ", 'byteStride': 16",
               "'byteOffset': 4, 'componentType': 5126, 'type': 'VEC3', 'count': 3,"
               "'sparse': {'count': 1, 'indices': {'bufferView': 1, 'componentType': 5121}, 'values': "
               "{'bufferView': 2}}");
    NUMBERS(&sketch, U8, 1, "", 2);
    FLOATS(&sketch, 3, 4, 5, 6);
    dio_text_print(&sketch.accessors,
                   ", {'componentType': 5126, 'type': 'VEC3', 'count': 3, 'sparse': {'count': 1,"
                   "'indices': {'bufferView': 1, 'componentType': 5121}, 'values': {'bufferView': 2}}}");
    Loaded loaded = load(
        &sketch, ONE_NODE
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}, {'attributes': {'POSITION': 3}}]}]");
    assert_vec3(corner_of(first_of(&loaded), 1), 1, 0, 0, 0);
    assert_vec3(corner_of(first_of(&loaded), 2), 4, 5, 6, 0);
    assert_vec3(corner_of(first_of(&loaded) + 1, 1), 0, 0, 0, 0);
    assert_vec3(corner_of(first_of(&loaded) + 1, 2), 4, 5, 6, 0);
    unload(&loaded);
}

TEST(strips_and_fans_cover_their_area_facing_one_way) {
    Sketch sketch = {0};
    FLOATS(&sketch, 3, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0, 2, 1, 0, 2, 0, 0);
    NUMBERS(&sketch, U32, 1, "", 1, 5, 4, 2, 0);
    Loaded loaded =
        load(&sketch, ONE_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 5},"
                               "{'attributes': {'POSITION': 0}, 'mode': 6, 'indices': 1}]}]");
    assert_int_equal(loaded.model->triangle_count, 4 + 3);
    for (int i = 0; i < 2; i++) {
        const DioPrimitive *primitive = first_of(&loaded) + i;
        double area = 0;
        for (uint32_t j = 0; j < primitive->index_count; j += 3)
            area += dio_triangle_normal(primitive->vertices, primitive->indices + j).z / 2;
        assert_near(area, 2, 0);
    }
    unload(&loaded);
}

TEST(a_primitive_keeps_only_its_part_of_a_shared_accessor) {
    Sketch sketch = {0};
    FLOATS(&sketch, 3, 7, 7, 7, 7, 7, 8, TRIANGLE, 1, 1, 0, 7, 8, 7);
    NUMBERS(&sketch, U16, 1, "", 4, 2, 3, 3, 5, 4);
    Loaded loaded =
        load(&sketch, ONE_NODE ONE_MESH("'attributes': {'POSITION': 0, 'NORMAL': 0}, 'indices': 1"));
    assert_int_equal(first_of(&loaded)->vertex_count, 4);
    assert_vec3(corner_of(first_of(&loaded), 4), 1, 1, 0, 0);
    assert_vec3(corner_of(first_of(&loaded), 5), 0, 1, 0, 0);
    unload(&loaded);
}

TEST(a_texture_transform_is_baked_into_the_set_that_it_names) {
    write_plain_png("my bark.png", 4, 2, 0xFF332211);
    Sketch sketch = {0};
    FLOATS(&sketch, 3, TRIANGLE);
    FLOATS(&sketch, 2, 9, 9, 9, 9, 9, 9);
    FLOATS(&sketch, 2, 0, 0, 1, 0, 0, 1);
    Loaded loaded =
        load(&sketch,
             ONE_NODE ONE_MESH("'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 2}, 'material': "
                               "0") ", 'images': [{'uri': 'My%20Bark.png'}], 'samplers': [{'wrapS': 33071, "
                                    "'wrapT': 33648, 'magFilter': 9728}],"
                                    "'textures': [{'source': 0, 'sampler': 0}], 'materials': "
                                    "[{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0,"
                                    "'extensions': {'KHR_texture_transform': {'texCoord': 1, 'offset': [10, "
                                    "20], 'scale': [2, 3], 'rotation': 1.5707963267949}}}}}]");
    /* Anticlockwise, in an image whose v runs down. */
    const DioVertex *vertices = first_of(&loaded)->vertices;
    assert_vec3(((DioVec3){vertices[1].uv[0], vertices[1].uv[1], 0}), 10, 18, 0, 1e-5);
    assert_vec3(((DioVec3){vertices[2].uv[0], vertices[2].uv[1], 0}), 13, 20, 0, 1e-5);
    const DioModelTexture *texture = &first_of(&loaded)->material->color_texture;
    assert_int_equal(pixel_of(&texture->bitmap->image, 3, 1), 0xFF332211);
    assert_true(texture->nearest && texture->wrap[0] == DIO_WRAP_CLAMP &&
                texture->wrap[1] == DIO_WRAP_MIRROR);
    unload(&loaded);
}

TEST(materials_are_read_with_their_extensions) {
    Loaded loaded =
        load(&(Sketch){0},
             "'materials': [{'name': 'leaf', 'alphaMode': 'MASK', 'alphaCutoff': 0.25, 'doubleSided': true,"
             "'emissiveFactor': [1, 0.5, 0], 'pbrMetallicRoughness': {'baseColorFactor': [0, 0.5, 1, 0.75], "
             "'metallicFactor': 0},"
             "'extensions': {'KHR_materials_unlit': {}, 'KHR_materials_emissive_strength': "
             "{'emissiveStrength': 4}}},"
             "{'extensions': {'KHR_materials_pbrSpecularGlossiness': {'diffuseFactor': [0.25, 0, 0, 1], "
             "'glossinessFactor': 0.75}}}]");
    const DioModelMaterial *leaf = &loaded.model->materials[0];
    assert_string_equal(leaf->name, "leaf");
    assert_true(leaf->alpha == DIO_ALPHA_MASK && leaf->double_sided && leaf->unlit);
    assert_vec3(dio_vec3_of_floats(leaf->color + 1), 0.5, 1, 0.75, 0);
    assert_vec3(dio_vec3_of_floats(leaf->emissive), 4, 2, 0, 0);
    assert_vec3(((DioVec3){leaf->cutoff, leaf->metalness, leaf->roughness}), 0.25, 0, 1, 0);
    assert_vec3(((DioVec3){leaf[1].color[0], leaf[1].metalness, leaf[1].roughness}), 0.25, 0, 0.25, 0);
    assert_vec3(loaded.model->bounds.max, 0, 0, 0, 0);
    unload(&loaded);
}

#define TEXTURED(texture)                                                                                    \
    "'textures': [" texture "], 'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]"

TEST(a_webp_is_read_from_a_data_uri_or_a_file) {
    /* Two pixels, from libwebp's lossless encoder. */
#define WEBP "UklGRiAAAABXRUJQVlA4TBQAAAAvAQAAEA8wQPs/gC/7Dy1UIKL/AQ=="
    uint8_t bytes[64];
    const char *stray = NULL;
    write_scratch("a.webp", bytes, dio_decode_base64(WEBP, bytes, &stray));
    for (int embedded = 0; embedded < 2; embedded++) {
        Loaded loaded = try_model(
            sketch_write(&(Sketch){0}, "a.gltf",
                         embedded ? "'images': [{'uri': 'data:image/webp;base64," WEBP
                                    "'}], " TEXTURED("{'extensions': {'EXT_texture_webp': {'source': 0}}}")
                                  : "'images': [{'uri': 'a.webp'}], " TEXTURED("{'source': 0}")));
        if (lacks_library(&loaded)) return;
        const DioBitmap *bitmap = loaded.model->materials[0].color_texture.bitmap;
        REQUIRE(bitmap);
        assert_int_equal(pixel_of(&bitmap->image, 0, 0), 0xFF0000FF);
        assert_int_equal(pixel_of(&bitmap->image, 1, 0), 0x64804000);
        unload(&loaded);
    }
}

TEST(an_embedded_png_stands_in_for_a_ktx2_image) {
    write_plain_png("a.png", 2, 2, 0xFF00FF00);
    DioArena arena = {0};
    const char *problem = NULL;
    DioBytes png = dio_store_bytes(&(DioStore){.arena = &arena}, scratch_path("a.png"), &arena, &problem);
    Sketch sketch = {0};
    sketch_add(&sketch, png.data, png.size, "", "'count': 0");
    Loaded loaded =
        try_model(sketch_write(&sketch, "a.glb",
                               "'images': [{'bufferView': 0}, {'uri': 'a.ktx2'}], " TEXTURED(
                                   "{'source': 0, 'extensions': {'KHR_texture_basisu': {'source': 1}}}")));
    assert_says(loaded, "KTX2 images are not read");
    assert_int_equal(pixel_of(&loaded.model->materials[0].color_texture.bitmap->image, 1, 1), 0xFF00FF00);
    unload(&loaded);
    dio_arena_release(&arena);
}

/* An octahedron of radius 2, packed by glTF Transform. Each channel of its colour is 0.4 + 0.2 * the normal.
 */
TEST(draco_gives_back_the_shape_that_was_packed) {
    Loaded loaded = try_model("tests/models/draco.gltf");
    if (lacks_library(&loaded)) return;
    const DioPrimitive *primitive = first_of(&loaded);
    double volume = 0;
    for (uint32_t i = 0; i < primitive->index_count; i += 3)
        volume += dio_dot3(corner_of(primitive, i),
                           dio_triangle_normal(primitive->vertices, primitive->indices + i)) /
                  6;
    assert_near(volume, 4.0 / 3 * 8, 0.01);
    for (const DioVertex *vertex = primitive->vertices;
         vertex < primitive->vertices + primitive->vertex_count; vertex++)
        for (int i = 0; i < 3; i++) {
            assert_near(vertex->normal[i], vertex->position[i] / 2, 0.01);
            assert_near(vertex->color[i] / 65535.0, 0.4 + 0.1 * vertex->position[i], 0.001);
        }
    unload(&loaded);
}

TEST(instances_become_children_of_their_node) {
    Sketch sketch = {0};
    FLOATS(&sketch, 3, TRIANGLE);
    FLOATS(&sketch, 3, 0, 0, 0, 5, 0, 0);
    NUMBERS(&sketch, I16, 4, ", 'normalized': true", 0, 0, 0, 32767, 0, 0, 32767, 0);
    Loaded loaded = load(
        &sketch,
        "'nodes': [{'mesh': 0, 'scale': [2, 2, 2], 'extensions': {'EXT_mesh_gpu_instancing':"
        "{'attributes': {'TRANSLATION': 1, 'ROTATION': 2}}}}]," ONE_MESH("'attributes': {'POSITION': 0}"));
    assert_int_equal(loaded.model->triangle_count, 2);
    assert_null(loaded.model->nodes[0].mesh);
    assert_vec3(place_vertex(loaded.model, NULL, 2, first_of(&loaded), 1), 8, 0, 0, 1e-12);
    assert_vec3(loaded.model->bounds.min, 0, -2, 0, 1e-12);
    unload(&loaded);
}

TEST(a_skeleton_outside_the_scene_is_brought_in_and_weights_add_up) {
    Sketch sketch = {0};
    FLOATS(&sketch, 3, TRIANGLE);
    NUMBERS(&sketch, U8, 4, "", 0, 1, 99, 99, 1, 0, 0, 0, 7, 7, 7, 7);
    FLOATS(&sketch, 4, 1, 3, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    Loaded loaded =
        load(&sketch,
             "'scenes': [{'nodes': [0]}], 'skins': [{'joints': [1, 2]}], 'nodes': [{'mesh': 0, 'skin': 0},"
             "{'translation': [0, 0, 8]}, {'children': [1], 'translation': [4, 0, 0], 'mesh': 0}]," ONE_MESH(
                 "'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}"));
    assert_vec3(place_vertex(loaded.model, NULL, 0, first_of(&loaded), 0), 4, 0, 2, 1e-12);
    assert_int_equal(loaded.model->triangle_count, 1);
    unload(&loaded);
}

TEST(a_chain_of_fifty_thousand_nodes_is_followed) {
    enum { COUNT = 50000 };
    DioText keys = {0};
    dio_text_print(&keys, "'nodes': [{}");
    for (int i = 0; i < COUNT; i++) dio_text_print(&keys, ",{'children':[%d],'translation':[1,0,0]}", i);
    dio_text_print(&keys, "]");
    Loaded loaded = load(&(Sketch){0}, keys.bytes);
    assert_near(loaded.model->nodes[COUNT].rest.origin.x, COUNT, 0);
    unload(&loaded);
    dio_text_release(&keys);
}

TEST(a_file_is_read_once_and_its_id_follows_its_texture) {
    const char *path =
        sketch_write(&(Sketch){0}, "a.glb", "'images': [{'uri': 'b.png'}], " TEXTURED("{'source': 0}"));
    uint64_t ids[3];
    for (size_t i = 0; i < DIO_COUNT(ids); i++) {
        write_plain_png("b.png", 1, 1, i == 1 ? 0xFF000000 : 0xFFFFFFFF);
        DioArena arena = {0};
        DioStore store = {.arena = &arena};
        const DioModel *model = dio_store_model(&store, path, &(DioReporter){0});
        assert_ptr_equal(dio_store_model(&store, path, &(DioReporter){0}), model);
        ids[i] = model->id;
        dio_store_release(&store);
        dio_arena_release(&arena);
    }
    assert_true(ids[0] != ids[1] && ids[0] == ids[2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_bare_triangle_gets_a_flat_normal_and_the_default_material),
        CASE(bounds_carry_the_stated_corners_through_the_default_scene),
        CASE(quantized_numbers_are_scaled_only_if_normalized),
        CASE(strides_skip_and_sparse_values_replace),
        CASE(strips_and_fans_cover_their_area_facing_one_way),
        CASE(a_primitive_keeps_only_its_part_of_a_shared_accessor),
        CASE(a_texture_transform_is_baked_into_the_set_that_it_names),
        CASE(materials_are_read_with_their_extensions),
        CASE(a_webp_is_read_from_a_data_uri_or_a_file),
        CASE(an_embedded_png_stands_in_for_a_ktx2_image),
        CASE(draco_gives_back_the_shape_that_was_packed),
        CASE(instances_become_children_of_their_node),
        CASE(a_skeleton_outside_the_scene_is_brought_in_and_weights_add_up),
        CASE(a_chain_of_fifty_thousand_nodes_is_followed),
        CASE(a_file_is_read_once_and_its_id_follows_its_texture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
