/* Skins and clips. Each copy of a model has joints of its own, and a clip moves all the copies. */
#include "export/glb/document.h"

bool dio_glb_is_skinned(const DioMesh *mesh) {
    for (uint32_t i = 0; i < mesh->primitive_count; i++)
        if (dio_has_triangles(&mesh->primitives[i]) && !mesh->primitives[i].joints) return false;
    return true;
}

static uint32_t add_inverse_binds(DioGlb *glb, const DioSkin *skin) {
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        const DioAffine *bind = &skin->inverse_binds[i];
        const DioVec3 columns[] = {bind->x, bind->y, bind->z, bind->origin};
        float matrix[4][4] = {[3][3] = 1};
        for (int column = 0; column < 4; column++) dio_store_vector(matrix[column], columns[column]);
        dio_glb_add(glb, matrix, sizeof matrix);
    }
    return dio_glb_accessor(glb, (DioGlbAccessor){"MAT4", DIO_GLB_FLOAT, skin->joint_count});
}

uint32_t dio_glb_skin(DioGlb *glb, const DioSkin *skin, uint32_t first_node, uint32_t *binds) {
    if (!*binds) *binds = add_inverse_binds(glb, skin) + 1;
    DioText *text = dio_glb_item(&glb->skins);
    dio_add_whole(text, "{\"inverseBindMatrices\":", *binds - 1);
    for (uint32_t i = 0; i < skin->joint_count; i++)
        dio_add_whole(text, i ? "," : ",\"joints\":[", first_node + skin->joints[i]);
    dio_add_words(text, "]}");
    return glb->skins.count - 1;
}

static uint32_t add_times(DioGlb *glb, const DioChannel *channel) {
    dio_glb_add(glb, channel->times, channel->key_count * sizeof(float));
    return dio_glb_accessor(glb, (DioGlbAccessor){"SCALAR", DIO_GLB_FLOAT, channel->key_count,
                                                  .min = channel->times,
                                                  .max = &channel->times[channel->key_count - 1]});
}

/* A lone key has no use for tangents, and glTF allows it none. */
static bool has_tangents(const DioChannel *channel) {
    return channel->interpolation == DIO_KEYS_CUBIC && channel->key_count > 1;
}

static uint32_t add_values(DioGlb *glb, const DioChannel *channel) {
    bool turns = channel->path == DIO_CHANNEL_ROTATION;
    bool tangents = has_tangents(channel);
    size_t width = turns ? 4 : 3;
    size_t count = (size_t)channel->key_count * (tangents ? 3 : 1);
    const float *value =
        channel->values + (channel->interpolation == DIO_KEYS_CUBIC && !tangents ? width : 0);
    for (size_t i = 0; i < count; i++, value += width) {
        if (turns && (!tangents || i % 3 == 1)) {
            DioQuat turn = dio_quat_unit((DioQuat){value[0], value[1], value[2], value[3]});
            const float unit[] = {(float)turn.x, (float)turn.y, (float)turn.z, (float)turn.w};
            dio_glb_add(glb, unit, sizeof unit);
        } else {
            dio_glb_add(glb, value, width * sizeof *value);
        }
    }
    return dio_glb_accessor(glb, (DioGlbAccessor){turns ? "VEC4" : "VEC3", DIO_GLB_FLOAT, count});
}

static void add_samplers(DioGlb *glb, DioText *text, const DioModelClip *clip) {
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const DioChannel *channel = &clip->channels[i];
        dio_add_whole(text, i ? ",{\"input\":" : "{\"samplers\":[{\"input\":", add_times(glb, channel));
        dio_add_whole(text, ",\"output\":", add_values(glb, channel));
        if (has_tangents(channel)) dio_add_words(text, ",\"interpolation\":\"CUBICSPLINE\"");
        if (channel->interpolation == DIO_KEYS_STEP) dio_add_words(text, ",\"interpolation\":\"STEP\"");
        dio_add_words(text, "}");
    }
}

static void add_clip(DioGlb *glb, const DioModelClip *clip, const DioGlbModel *copies) {
    static const char *const paths[] = {[DIO_CHANNEL_POSITION] = "translation",
                                        [DIO_CHANNEL_ROTATION] = "rotation",
                                        [DIO_CHANNEL_SCALE] = "scale"};
    DioText *text = dio_glb_item(&glb->animations);
    add_samplers(glb, text, clip);
    for (size_t copy = 0; copy < copies->trees.count; copy++) {
        for (uint32_t i = 0; i < clip->channel_count; i++) {
            dio_add_whole(text, copy || i ? ",{\"sampler\":" : "],\"channels\":[{\"sampler\":", i);
            dio_add_whole(text, ",\"target\":{\"node\":", copies->trees.items[copy] + clip->channels[i].node);
            dio_add_string(text, ",\"path\":", paths[clip->channels[i].path]);
            dio_add_words(text, "}}");
        }
    }
    dio_add_words(text, "]");
    dio_add_label(text, ",\"name\":", clip->name);
    dio_add_words(text, "}");
}

void dio_glb_add_clips(DioGlb *glb, int32_t model) {
    const DioModel *source = glb->plan->inventory.models.items[model].model;
    const DioGlbModel *copies = &glb->models[model];
    for (uint32_t i = 0; copies->trees.count && i < source->clip_count && dio_glb_spill(glb); i++)
        if (source->clips[i].channel_count) add_clip(glb, &source->clips[i], copies);
}
