#include "render/gl/vista/ground.h"

#include "render/land_maps.h"
#include "render/land_tree.h"

#include <stdlib.h>

typedef struct DioHeldLand {
    DioLandTree tree;
    GLuint layout, normals, indices[DIO_CHUNK_GRADES];
    DioChunkIndices counts[DIO_CHUNK_GRADES];
    DioVec2 normal_count;
} DioHeldLand;

typedef struct DioHeldWater {
    GLuint texture;
    DioDepths depths; /* without its samples */
} DioHeldWater;

static const DioWrap CLAMPED[2] = {DIO_WRAP_CLAMP, DIO_WRAP_CLAMP};

static void release_chunk(void *record) {
    glDeleteBuffers(1, &((DioChunk *)record)->buffer);
}

void dio_ground_release(DioGround *ground) {
    for (uint32_t i = 0; i < ground->land_count; i++) {
        DioHeldLand *land = &ground->lands[i];
        dio_land_release(&land->tree, release_chunk);
        glDeleteVertexArrays(1, &land->layout);
        glDeleteTextures(1, &land->normals);
        glDeleteBuffers(DIO_CHUNK_GRADES, land->indices);
    }
    for (uint32_t i = 0; i < ground->water_count; i++) glDeleteTextures(1, &ground->waters[i].texture);
    free(ground->lands);
    free(ground->waters);
    *ground = (DioGround){0};
}

static DioTextureUse texture_of(const DioLand *land) {
    return (DioTextureUse){{land->texture, {DIO_WRAP_CLAMP, DIO_WRAP_CLAMP}}, {true}};
}

void dio_ground_change_scenery(DioGround *ground, DioStage *stage) {
    const DioScenery *scenery = stage->vista->scenery;
    if (ground->id && ground->id == scenery->ground_id) {
        for (uint32_t i = 0; i < ground->land_count; i++) {
            ground->lands[i].tree.land = &scenery->lands[i];
            dio_keep_bitmap(stage, texture_of(&scenery->lands[i]));
        }
        return;
    }
    dio_ground_release(ground);
    ground->lands = calloc((size_t)scenery->land_count + 1, sizeof *ground->lands);
    ground->waters = calloc((size_t)scenery->water_count + 1, sizeof *ground->waters);
    if (!ground->lands || !ground->waters) {
        stage->is_out_of_memory = true;
        return;
    }
    ground->id = scenery->ground_id;
    ground->land_count = scenery->land_count;
    ground->water_count = scenery->water_count;
    for (uint32_t i = 0; i < ground->land_count; i++) {
        ground->lands[i].tree = dio_land_tree_of(&scenery->lands[i]);
        dio_keep_bitmap(stage, texture_of(&scenery->lands[i]));
    }
}

void dio_ground_tidy(DioGround *ground) {
    for (uint32_t i = 0; i < ground->land_count; i++) dio_land_tidy(&ground->lands[i].tree, release_chunk);
}

static bool bind_indices(DioHeldLand *held, int32_t grade) {
    if (!held->indices[grade]) {
        uint16_t *indices =
            malloc(6 * dio_chunk_side(&held->tree) * dio_chunk_side(&held->tree) * sizeof *indices);
        if (!indices) return false;
        held->counts[grade] = dio_chunk_indices(&held->tree, grade, indices);
        glGenBuffers(1, &held->indices[grade]);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, held->indices[grade]);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(held->counts[grade].count * sizeof *indices),
                     indices, GL_STATIC_DRAW);
        free(indices);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, held->indices[grade]);
    return true;
}

static void bind_heights(const DioLandTree *tree, DioChunk *chunk) {
    bool is_new = !chunk->buffer;
    if (is_new) glGenBuffers(1, &chunk->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, chunk->buffer);
    if (is_new)
        glBufferData(GL_ARRAY_BUFFER,
                     (GLsizeiptr)(dio_chunk_side(tree) * dio_chunk_side(tree) * sizeof(float)),
                     chunk->heights, GL_STATIC_DRAW);
    dio_set_attribute(0, 1, GL_FLOAT, 0, 0);
}

static void bind_land_textures(DioHeldLand *held, DioStage *stage) {
    if (!held->normals) {
        DioArena arena = {0};
        DioImage normals = dio_land_normals(&held->tree.land->field, &arena);
        held->normals = dio_make_texture(stage, normals, (DioMipRules){0}, CLAMPED);
        held->normal_count = (DioVec2){normals.width, normals.height};
        dio_arena_release(&arena);
    }
    dio_bind_texture(DIO_UNIT_NORMAL, held->normals);
    dio_bind_bitmap(stage, DIO_UNIT_COLOR, texture_of(held->tree.land));
    dio_bind_noise(stage);
}

static void draw_chunk(DioHeldLand *held, DioStage *stage, DioChunkChoice choice) {
    const DioLand *land = held->tree.land;
    DioBounds bounds = choice.chunk->bounds;
    uint32_t features = land->texture ? DIO_WITH_COLOR_MAP : land->has_bands ? DIO_WITH_BANDS : 0;
    if (land->shows_chunk_borders) features |= DIO_WITH_BORDERS;
    if (!stage->view.is_map && (land->metalness > 0 || land->roughness < 0.6)) features |= DIO_WITH_GLOSS;
    DioVariant variant = dio_lit_variant(stage, DIO_SHADER_LAND, features);
    if (!dio_lamps_reach(&stage->lighting, bounds)) variant.lamps = 0;
    stage->is_out_of_memory |= !bind_indices(held, choice.grade);
    if (stage->is_out_of_memory || !dio_use_program(stage, variant)) return;
    DioVec3 corner = {bounds.min.x, land->field.origin.y, bounds.min.z};
    DioVec3 within = dio_scale3(dio_sub3(corner, land->field.origin), 1 / land->field.size);
    DioFloats own[] = {
        dio_floats_of(dio_sub3(corner, stage->view.eye), (bounds.max.x - bounds.min.x) / held->tree.segments),
        dio_floats(0.5 + within.x, 0.5 - within.z, 1 / land->field.size, choice.chunk->skirt_lean),
        dio_floats(held->tree.segments, 1 / dio_max(land->field.max_height, 1e-9), 1 / held->normal_count.x,
                   1 / held->normal_count.y),
        dio_floats(land->roughness, land->metalness, land->normal_strength, 0),
        dio_floats_of(dio_linear_of(land->has_bands ? land->low : land->color), land->shore_height),
        dio_floats_of(dio_linear_of(land->mid), land->snow_height),
        dio_floats_of(dio_linear_of(land->high), land->slope_threshold),
        dio_floats_of(dio_linear_of(land->rock), dio_max(land->slope_softness, 1e-4))};
    DIO_SET_OWN(stage, own);
    bind_heights(&held->tree, choice.chunk);
    DioChunkIndices counts = held->counts[choice.grade];
    glDrawElements(GL_TRIANGLES,
                   (GLsizei)(land->wireframe || stage->view.is_shadow ? counts.surface_count : counts.count),
                   GL_UNSIGNED_SHORT, NULL);
}

void dio_draw_lands(DioGround *ground, DioStage *stage) {
    for (uint32_t i = 0; i < ground->land_count; i++) {
        DioHeldLand *held = &ground->lands[i];
        bool is_wire = held->tree.land->wireframe;
        if (is_wire && stage->view.is_shadow) continue;
        stage->is_out_of_memory |= !dio_land_choose(&held->tree, &stage->view, &stage->quality);
        if (!held->tree.chosen.count) continue;
        if (!stage->view.is_shadow) bind_land_textures(held, stage);
        if (!held->layout) glGenVertexArrays(1, &held->layout);
        glBindVertexArray(held->layout);
        glEnable(GL_CULL_FACE);
        glPolygonMode(GL_FRONT_AND_BACK, is_wire ? GL_LINE : GL_FILL);
        for (size_t j = 0; j < held->tree.chosen.count; j++)
            draw_chunk(held, stage, held->tree.chosen.items[j]);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
}

static void bind_depths(DioHeldWater *held, DioStage *stage, const DioWater *water) {
    if (!held->texture) {
        DioArena arena = {0};
        held->depths = dio_water_depths(stage->vista->scenery, water, &arena);
        stage->is_out_of_memory |= !held->depths.metres;
        if (held->depths.metres) {
            held->texture = dio_make_plain_texture(DIO_UNIT_SPARE, GL_TEXTURE_2D);
            glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, held->depths.side, held->depths.side, 0, GL_RED, GL_FLOAT,
                         held->depths.metres);
        }
        held->depths.metres = NULL;
        dio_arena_release(&arena);
    }
    dio_bind_texture(DIO_UNIT_COLOR, held->texture);
}

void dio_draw_waters(DioGround *ground, DioStage *stage) {
    const DioView *view = &stage->view;
    glDisable(GL_CULL_FACE);
    glBindVertexArray(stage->no_vertices);
    for (uint32_t i = 0; i < ground->water_count; i++) {
        const DioWater *water = &stage->vista->scenery->waters[i];
        DioVec3 half = {water->size / 2, 0, water->size / 2};
        DioBounds sheet = {dio_sub3(water->centre, half), dio_add3(water->centre, half)};
        DioVariant variant =
            dio_lit_variant(stage, DIO_SHADER_WATER, stage->lighting.has_skybox ? DIO_WITH_SKYBOX : 0);
        variant.lamps = 0;
        if (!dio_view_touches(view, sheet) || !dio_use_program(stage, variant)) continue;
        bind_depths(&ground->waters[i], stage, water);
        dio_bind_noise(stage);
        const DioDepths *depths = &ground->waters[i].depths;
        double texel = (depths->area.max.x - depths->area.min.x) / (depths->side - 1);
        DioFloats own[] = {dio_floats_of(dio_sub3(water->centre, view->eye), half.x),
                           dio_floats(depths->area.min.x - texel / 2 - view->eye.x,
                                      depths->area.min.y - texel / 2 - view->eye.z,
                                      1 / (texel * depths->side), 0),
                           dio_floats_of(water->tint, dio_clamp(water->opacity, 0, 0.9999)),
                           dio_floats(fmod(stage->vista->time * water->wave_speed, 1000),
                                      view->is_map ? 0 : water->wave_scale, 0, 0)};
        DIO_SET_OWN(stage, own);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
}
