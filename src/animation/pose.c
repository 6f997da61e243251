/* Turning an animator's clips, times and weights into the places of a model's nodes. */
#include "animation/animators.h"
#include "animation/rig.h"

#include <assert.h>
#include <string.h>

/* The last key that is not after the time, or the first. */
static uint32_t key_before(const DioChannel *channel, double time) {
    uint32_t low = 0;
    for (uint32_t high = channel->key_count; low + 1 < high;) {
        uint32_t middle = low + (high - low) / 2;
        *(channel->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

static DioQuat quat_of(const double *numbers) {
    return (DioQuat){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static void store_quat(DioQuat turn, double *numbers) {
    numbers[0] = turn.x, numbers[1] = turn.y, numbers[2] = turn.z, numbers[3] = turn.w;
}

void dio_channel_sample(const DioChannel *channel, double time, double value[4]) {
    bool turns = channel->path == DIO_CHANNEL_ROTATION;
    bool cubic = channel->interpolation == DIO_KEYS_CUBIC;
    size_t width = turns ? 4 : 3;
    size_t stride = cubic ? 3 * width : width;
    /* A key's time is a float, so the step at 0.1 is a little after 0.1. */
    uint32_t key =
        key_before(channel, channel->interpolation == DIO_KEYS_STEP ? time + DIO_TIME_SLACK : time);
    const float *from = channel->values + key * stride + (cubic ? width : 0);
    for (size_t i = 0; i < width; i++) value[i] = from[i];
    if (key + 1 < channel->key_count && time > channel->times[key] &&
        channel->interpolation != DIO_KEYS_STEP) {
        const float *to = from + stride;
        double span = (double)channel->times[key + 1] - channel->times[key];
        double t = (time - channel->times[key]) / span;
        if (turns && !cubic) {
            store_quat(dio_quat_mix(quat_of(value), (DioQuat){to[0], to[1], to[2], to[3]}, t), value);
            return;
        }
        for (size_t i = 0; i < width; i++) {
            value[i] += (to[i] - value[i]) * (cubic ? t * t * (3 - 2 * t) : t);
            if (cubic) value[i] += span * t * (1 - t) * ((1 - t) * from[width + i] - t * (to - width)[i]);
        }
    }
    if (turns) store_quat(dio_quat_unit(quat_of(value)), value);
}

/* What the clips do to a node, by weight. It is kept where the node's place will go. */
typedef struct Sum {
    DioVec3 shift, growth; /* from rest */
    double turn[4], turn_weight;
} Sum;
static_assert(sizeof(Sum) <= sizeof(DioAffine), "a sum must fit in a place");

static void add_turn(Sum *sum, const double *turn, double weight) {
    double agreement = 0;
    for (int i = 0; i < 4; i++) agreement += sum->turn[i] * turn[i];
    for (int i = 0; i < 4; i++) sum->turn[i] += (agreement < 0 ? -weight : weight) * turn[i];
    sum->turn_weight += weight;
}

static void add_clip(DioClipShare share, const DioModel *model, DioAffine *nodes) {
    const DioModelClip *motion = share.clip->motion;
    double time = dio_motion_time(share);
    for (const DioChannel *channel = motion->channels; channel < motion->channels + motion->channel_count;
         channel++) {
        if (channel->node >= model->node_count) continue;
        const DioTransform *rest = &model->nodes[channel->node].local;
        double value[4];
        dio_channel_sample(channel, time, value);
        DioVec3 vector = {value[0], value[1], value[2]};
        Sum sum;
        memcpy(&sum, &nodes[channel->node], sizeof sum);
        if (channel->path == DIO_CHANNEL_ROTATION)
            add_turn(&sum, value, share.weight);
        else if (channel->path == DIO_CHANNEL_SCALE)
            sum.growth = dio_along3(sum.growth, dio_sub3(vector, rest->scale), share.weight);
        else
            sum.shift = dio_along3(sum.shift, dio_sub3(vector, rest->position), share.weight);
        memcpy(&nodes[channel->node], &sum, sizeof sum);
    }
}

static DioAffine local_place(Sum sum, DioTransform rest) {
    double turn[4];
    store_quat(rest.rotation, turn);
    add_turn(&sum, turn, dio_max(1 - sum.turn_weight, 0));
    return dio_affine_of((DioTransform){dio_add3(rest.position, sum.shift), dio_quat_unit(quat_of(sum.turn)),
                                        dio_add3(rest.scale, sum.growth)});
}

void dio_rig_pose(const DioAnimators *set, DioAnimator animator, const DioModel *model, double seconds_ago,
                  DioAffine *nodes) {
    DioClipShare shares[DIO_MOST_CLIP_SHARES];
    size_t count = dio_animator_clips_before(set, animator, seconds_ago, shares);
    for (uint32_t i = 0; i < model->node_count; i++) nodes[i] = (DioAffine){0};
    for (size_t i = 0; i < count; i++)
        if (shares[i].clip->motion && shares[i].weight > 0) add_clip(shares[i], model, nodes);
    for (uint32_t i = 0; i < model->node_count; i++) {
        Sum sum;
        memcpy(&sum, &nodes[i], sizeof sum);
        DioAffine local = local_place(sum, model->nodes[i].local);
        int32_t parent = model->nodes[i].parent;
        nodes[i] = parent == DIO_NONE ? local : dio_affine_product(&nodes[parent], &local);
    }
}
