#include "support/sketches.h"

#include <stdio.h>

void sketch_add(Sketch *sketch, const void *bytes, size_t size, const char *view_keys,
                const char *accessor_keys) {
    const char *comma = sketch->count ? ",\n" : "";
    dio_text_print(&sketch->views, "%s{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu%s}", comma,
                   sketch->bytes.length, size, view_keys);
    dio_text_print(&sketch->accessors, "%s{'bufferView': %d, %s}", comma, sketch->count++, accessor_keys);
    dio_text_add(&sketch->bytes, bytes, size);
    dio_text_add(&sketch->bytes, "\0\0\0", -size % 4);
}

void sketch_numbers(Sketch *sketch, int component, int width, const double *numbers, size_t count,
                    const char *keys) {
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    DioText bytes = {0};
    DioText accessor = {0};
    for (size_t i = 0; i < count; i++) {
        if (component == F32)
            dio_text_add(&bytes, (const char *)&(float){(float)numbers[i]}, 4);
        else
            dio_text_add(&bytes, (const char *)&(int64_t){(int64_t)numbers[i]},
                         component <= U8    ? 1
                         : component <= U16 ? 2
                                            : 4);
    }
    dio_text_print(&accessor, "'componentType': %d, 'type': '%s', 'count': %zu%s", component, types[width],
                   count / (size_t)width, keys);
    sketch_add(sketch, bytes.bytes, bytes.length, "", accessor.bytes);
    dio_text_release(&bytes);
    dio_text_release(&accessor);
}

const char *sketch_write(Sketch *sketch, const char *name, const char *keys) {
    bool binary = dio_ends_with_ignoring_case(name, ".glb");
    DioText json = {0};
    dio_text_print(&json,
                   "{'asset': {'version': '2.0'},\n'buffers': [{'byteLength': %zu%s}],\n'bufferViews': "
                   "[%s],\n'accessors': [%s],\n%s}",
                   sketch->bytes.length, binary ? "" : ", 'uri': 'data.bin'", dio_text_string(&sketch->views),
                   dio_text_string(&sketch->accessors), keys);
    dio_text_add(&json, "   ", -json.length % 4);
    for (char *quote = json.bytes; (quote = strchr(quote, '\''));) *quote = '"';
    DioText file = {0};
    const uint32_t head[] = {0x46546C67, 2, (uint32_t)(28 + json.length + sketch->bytes.length),
                             (uint32_t)json.length, 0x4E4F534A};
    if (binary) dio_text_add(&file, (const char *)head, sizeof head);
    dio_text_add(&file, json.bytes, json.length);
    if (binary) {
        dio_text_add(&file, (const char *)(const uint32_t[]){(uint32_t)sketch->bytes.length, 0x4E4942}, 8);
        dio_text_add(&file, dio_text_string(&sketch->bytes), sketch->bytes.length);
    } else {
        write_scratch("data.bin", dio_text_string(&sketch->bytes), sketch->bytes.length);
    }
    const char *path = write_scratch(name, file.bytes, file.length);
    DioText *texts[] = {&file, &json, &sketch->bytes, &sketch->views, &sketch->accessors};
    for (size_t i = 0; i < DIO_COUNT(texts); i++) dio_text_release(texts[i]);
    *sketch = (Sketch){0};
    return path;
}

static void check_primitive(const DioModel *model, const DioPrimitive *primitive) {
    REQUIRE(primitive->index_count > 0 && primitive->index_count % 3 == 0);
    REQUIRE(primitive->material >= model->materials &&
            primitive->material < model->materials + model->material_count);
    for (uint32_t i = 0; i < primitive->index_count; i++)
        REQUIRE(primitive->indices[i] < primitive->vertex_count);
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        const DioVertex *vertex = &primitive->vertices[i];
        REQUIRE(isfinite(dio_length3(dio_vec3_of_floats(vertex->position))) && isfinite(vertex->uv[0]) &&
                isfinite(vertex->uv[1]));
        assert_near(dio_length3(dio_vec3_of_floats(vertex->normal)), 1, 1e-5);
        const float *weights = primitive->joints ? primitive->joints[i].weights : NULL;
        if (weights) assert_near(weights[0] + weights[1] + weights[2] + weights[3], 1, 1e-5);
    }
}

static void check_node(const DioModel *model, uint32_t index) {
    const DioModelNode *node = &model->nodes[index];
    REQUIRE(node->name && node->parent >= DIO_NONE && node->parent < (int32_t)index);
    if (!node->skin) return;
    for (uint32_t i = 0; i < node->skin->joint_count; i++) REQUIRE(node->skin->joints[i] < model->node_count);
    for (uint32_t i = 0; i < node->mesh->primitive_count; i++) {
        const DioPrimitive *primitive = &node->mesh->primitives[i];
        for (uint32_t j = 0; primitive->joints && j < 4 * primitive->vertex_count; j++)
            REQUIRE(primitive->joints[j / 4].joints[j % 4] < node->skin->joint_count);
    }
}

void check_model(const DioModel *model) {
    REQUIRE(!dio_bounds_are_empty(model->bounds) &&
            isfinite(dio_length3(dio_sub3(model->bounds.max, model->bounds.min))));
    for (uint32_t i = 0; i < model->mesh_count; i++)
        for (uint32_t j = 0; j < model->meshes[i].primitive_count; j++)
            check_primitive(model, &model->meshes[i].primitives[j]);
    for (uint32_t i = 0; i < model->node_count; i++) check_node(model, i);
    for (uint32_t i = 0; i < model->clip_count; i++)
        for (uint32_t j = 0; j < model->clips[i].channel_count; j++) {
            const DioChannel *channel = &model->clips[i].channels[j];
            REQUIRE(channel->node < model->node_count && channel->key_count > 0);
            for (uint32_t k = 1; k < channel->key_count; k++)
                REQUIRE(channel->times[k] >= channel->times[k - 1]);
        }
}

Loaded try_model(const char *path) {
    Loaded loaded = {.found = dio_diagnostics_create()};
    DioStore store = {.arena = &loaded.arena};
    DioReporter reporter = {.list = loaded.found};
    loaded.model = dio_store_model(&store, path, &reporter);
    dio_store_release(&store);
    for (size_t i = 0; i < dio_diagnostics_count(loaded.found); i++) {
        const DioDiagnostic *found = dio_diagnostics_get(loaded.found, i);
        dio_text_print(&loaded.messages, "%s %s\n", found->code, found->message);
    }
    assert_int_equal(reporter.error_count > 0, !loaded.model);
    if (loaded.model) check_model(loaded.model);
    return loaded;
}

Loaded load_model(const char *path) {
    Loaded loaded = try_model(path);
    if (!loaded.model || loaded.messages.length) FAIL("%s: %s", path, dio_text_string(&loaded.messages));
    return loaded;
}

void unload(Loaded *loaded) {
    dio_arena_release(&loaded->arena);
    dio_diagnostics_destroy(loaded->found);
    dio_text_release(&loaded->messages);
}

bool lacks_library(Loaded *loaded) {
    if (!strstr(dio_text_string(&loaded->messages), "this build was made without")) return false;
    printf("Skipped: %s", loaded->messages.bytes);
    unload(loaded);
    return true;
}

DioVec3 place_vertex(const DioModel *model, const DioAffine *nodes, uint32_t node,
                     const DioPrimitive *primitive, uint32_t vertex) {
    DioVec3 position = dio_vec3_of_floats(primitive->vertices[vertex].position);
    const DioSkin *skin = model->nodes[node].skin;
    if (!skin || !primitive->joints)
        return dio_affine_point(nodes ? &nodes[node] : &model->nodes[node].rest, position);
    DioVec3 sum = {0};
    for (int i = 0; i < 4; i++) {
        uint16_t joint = primitive->joints[vertex].joints[i];
        const DioAffine *place =
            nodes ? &nodes[skin->joints[joint]] : &model->nodes[skin->joints[joint]].rest;
        sum =
            dio_along3(sum, dio_affine_point(place, dio_affine_point(&skin->inverse_binds[joint], position)),
                       primitive->joints[vertex].weights[i]);
    }
    return sum;
}
