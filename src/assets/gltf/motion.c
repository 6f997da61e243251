/* Skins and clips. */
#include "assets/gltf/reader.h"

#include <string.h>

static DioAffine read_bind(DioGltf *gltf, const DioAccessor *matrices, uint32_t index) {
    float stored[16];
    double columns[16];
    if (!matrices || !dio_gltf_read(gltf, matrices, index, stored)) return DIO_IDENTITY;
    for (int i = 0; i < 16; i++) columns[i] = stored[i];
    return dio_gltf_affine_of_matrix(columns);
}

static DioSkin read_skin(DioGltf *gltf, const DioNode *json) {
    const DioNode *list = dio_gltf_get(gltf, json, "joints", DIO_NODE_ARRAY);
    uint32_t count = list ? list->count : 0;
    const DioAccessor *matrices = dio_gltf_accessor(gltf, json, "inverseBindMatrices", DIO_WIDTH(16));
    if (!count) dio_gltf_fail(gltf, json, "missing-key", "a skin needs \"joints\"");
    if (matrices && matrices->count < count)
        dio_gltf_fail(gltf, json, "bad-model", "it has %u joints but %u inverse bind matrices", count,
                      matrices->count);
    uint32_t *joints = DIO_GLTF_KEEP(gltf, json, uint32_t, count);
    DioAffine *binds = DIO_GLTF_KEEP(gltf, json, DioAffine, count);
    for (uint32_t i = 0; i < count && !gltf->failed; i++) {
        joints[i] = (uint32_t)gltf->places[dio_gltf_reference(gltf, &list->children[i], DIO_GLTF_NODES)];
        binds[i] = read_bind(gltf, matrices, i);
    }
    return (DioSkin){joints, binds, count};
}

void dio_gltf_read_skins(DioGltf *gltf) {
    const DioNode *list = gltf->lists[DIO_GLTF_SKINS];
    uint32_t count = gltf->counts[DIO_GLTF_SKINS];
    DioSkin *skins = DIO_GLTF_KEEP(gltf, list, DioSkin, count);
    for (uint32_t i = 0; i < count && !gltf->failed; i++) skins[i] = read_skin(gltf, &list->children[i]);
    gltf->model.skins = skins;
    gltf->model.skin_count = count;
}

/* Channels that share an accessor share its numbers. */
static const float *keep_numbers(DioGltf *gltf, DioAccessor *accessor) {
    if (accessor->kept) return accessor->kept;
    float *numbers = DIO_GLTF_KEEP(gltf, accessor->json, float, (uint64_t)accessor->count * accessor->width);
    for (uint32_t i = 0; i < accessor->count && !gltf->failed; i++)
        dio_gltf_read(gltf, accessor, i, numbers + (size_t)i * accessor->width);
    accessor->kept = numbers;
    return numbers;
}

static const float *keep_times(DioGltf *gltf, DioAccessor *accessor) {
    bool checked = accessor->kept;
    const float *times = keep_numbers(gltf, accessor);
    for (uint32_t i = 1; !checked && i < accessor->count && !gltf->failed; i++)
        if (times[i] < times[i - 1])
            dio_gltf_fail(gltf, accessor->json, "bad-model",
                          "times must rise, but element %u is before the one before it", i);
    return times;
}

static bool read_keys(DioGltf *gltf, const DioNode *sampler, DioChannel *channel) {
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    if (!dio_gltf_require(gltf, sampler, "input") || !dio_gltf_require(gltf, sampler, "output")) return false;
    channel->interpolation = dio_gltf_choice(gltf, sampler, "interpolation", interpolations);
    DioAccessor *times = dio_gltf_accessor(gltf, sampler, "input", DIO_WIDTH(1));
    DioAccessor *values =
        dio_gltf_accessor(gltf, sampler, "output", DIO_WIDTH(channel->path == DIO_CHANNEL_ROTATION ? 4 : 3));
    if (!times || !values) return false;
    if (!times->count ||
        values->count != (uint64_t)times->count * (channel->interpolation == DIO_KEYS_CUBIC ? 3 : 1))
        dio_gltf_fail(gltf, sampler, "bad-model", "%u values do not suit %u times", values->count,
                      times->count);
    channel->key_count = times->count;
    channel->times = keep_times(gltf, times);
    channel->values = keep_numbers(gltf, values);
    return !gltf->failed;
}

static bool read_channel(DioGltf *gltf, const DioNode *json, const DioNode *samplers, DioChannel *channel) {
    static const char *const paths[] = {"translation", "rotation", "scale"};
    if (!dio_gltf_require(gltf, json, "sampler") || !dio_gltf_require(gltf, json, "target")) return false;
    const DioNode *target = dio_gltf_get(gltf, json, "target", DIO_NODE_TABLE);
    const char *word = dio_node_string(dio_gltf_get(gltf, target, "path", DIO_NODE_STRING), "");
    int32_t sampler =
        dio_gltf_index(gltf, dio_node_find(json, "sampler"), samplers ? samplers->count : 0, "samplers");
    int32_t node = dio_gltf_link(gltf, target, "node", DIO_GLTF_NODES);
    uint32_t path = 0;
    while (path < DIO_COUNT(paths) && strcmp(paths[path], word) != 0) path++;
    if (path == DIO_COUNT(paths) || node == DIO_NONE) {
        dio_gltf_ignore(gltf, target,
                        strcmp(word, "weights") == 0 ? DIO_GLTF_MORPHS : DIO_GLTF_OTHER_CHANNELS);
        return false;
    }
    *channel = (DioChannel){.node = (uint32_t)gltf->places[node], .path = path};
    return gltf->places[node] != DIO_NONE &&
           read_keys(gltf, dio_node_child(samplers, (size_t)sampler), channel);
}

static DioModelClip read_clip(DioGltf *gltf, const DioNode *json) {
    const DioNode *list = dio_gltf_tables(gltf, json, "channels");
    const DioNode *samplers = dio_gltf_tables(gltf, json, "samplers");
    DioChannel *channels = DIO_GLTF_KEEP(gltf, json, DioChannel, list ? list->count : 0);
    DioModelClip clip = {dio_gltf_name(gltf, json), channels, 0, 0};
    for (uint32_t i = 0; list && i < list->count && !gltf->failed; i++) {
        DioChannel *channel = &channels[clip.channel_count];
        if (!read_channel(gltf, &list->children[i], samplers, channel)) continue;
        clip.seconds = dio_max(clip.seconds, channel->times[channel->key_count - 1]);
        clip.channel_count++;
    }
    return clip;
}

void dio_gltf_read_clips(DioGltf *gltf) {
    const DioNode *list = gltf->lists[DIO_GLTF_ANIMATIONS];
    uint32_t count = gltf->counts[DIO_GLTF_ANIMATIONS];
    DioModelClip *clips = DIO_GLTF_KEEP(gltf, list, DioModelClip, count);
    for (uint32_t i = 0; i < count && !gltf->failed; i++) clips[i] = read_clip(gltf, &list->children[i]);
    gltf->model.clips = clips;
    gltf->model.clip_count = count;
}
