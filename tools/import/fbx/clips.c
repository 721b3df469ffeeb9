// assimp keys each pivot of a node apart. A track is their product, at every time that one is
// keyed.
#include "import/fbx/parts.h"
#include "scene/labels.h"

static void add_key(scene_curve *curve, double seconds, vec4s value) {
    if (glms_vec4_isvalid(value) && fabs(seconds) < FLT_MAX &&
        (!curve->times || seconds >= arrlast(curve->times))) {
        arrput(curve->times, (float)seconds);
        arrput(curve->values, value);
    }
}

static scene_track keys_of(const struct aiNodeAnim *channel, double ticks_a_second) {
    scene_track track = {0};
    for (const struct aiVectorKey *key = channel->mPositionKeys;
         key < channel->mPositionKeys + channel->mNumPositionKeys; key++) {
        add_key(&track.curves[CURVE_TRANSLATION], key->mTime / ticks_a_second,
                glms_vec4(to_vec3(key->mValue), 0));
    }
    for (const struct aiQuatKey *key = channel->mRotationKeys;
         key < channel->mRotationKeys + channel->mNumRotationKeys; key++) {
        add_key(&track.curves[CURVE_ROTATION], key->mTime / ticks_a_second,
                (vec4s){{key->mValue.x, key->mValue.y, key->mValue.z, key->mValue.w}});
    }
    for (const struct aiVectorKey *key = channel->mScalingKeys;
         key < channel->mScalingKeys + channel->mNumScalingKeys; key++) {
        add_key(&track.curves[CURVE_SCALE], key->mTime / ticks_a_second,
                glms_vec4(to_vec3(key->mValue), 0));
    }
    return track;
}

// Exact where `outer` scales evenly or `inner` does not turn, as in a chain of pivots.
static node_pose within(node_pose outer, node_pose inner) {
    vec4s *own = inner.parts;
    own[CURVE_TRANSLATION] =
        glms_vec4(glms_mat4_mulv3(pose_matrix(outer), glms_vec3(own[CURVE_TRANSLATION]), 1), 0);
    vec4s turn = own[CURVE_ROTATION];
    glm_quat_mul(outer.parts[CURVE_ROTATION].raw, turn.raw, own[CURVE_ROTATION].raw);
    own[CURVE_SCALE] = glms_vec4_mul(outer.parts[CURVE_SCALE], own[CURVE_SCALE]);
    return inner;
}

// An array of tracks for the node and then the pivots above it. Adds their keys' times to `times`.
static scene_track *chain_of(const conversion *work, const struct aiAnimation *animation,
                             text_index *channels, const struct aiNode *node, float **times) {
    scene_track *chain = NULL;
    // A channel of the node itself already has the pivots in it, as on a Mixamo skeleton.
    bool is_whole = shget(channels, node->mName.data) >= 0;
    do {
        int channel = shget(channels, node->mName.data);
        scene_track link = channel < 0
                               ? (scene_track){0}
                               : keys_of(animation->mChannels[channel], animation->mTicksPerSecond);
        for (int i = 0; i < CURVE_COUNT; i++) {
            ARRAY_APPEND(*times, link.curves[i].times);
        }
        track_complete(&link, pose_from_matrix(to_mat4(node->mTransformation)));
        if (!is_pivot(node, is_whole ? "" : "Geometric")) {
            arrput(chain, link);
        }
        node = node->mParent;
    } while (is_pivot(node, ""));
    if (!node->mParent) {
        // A mirror among the axes is taken as an even, negative scale.
        float sign = glms_mat4_det(work->to_scene) < 0 ? -1 : 1;
        node_pose to_scene = pose_from_matrix(glms_scale_uni(work->to_scene, sign));
        to_scene.parts[CURVE_SCALE] = glms_vec4_scale(to_scene.parts[CURVE_SCALE], sign);
        arrput(chain, (scene_track){0});
        track_complete(&arrlast(chain), to_scene);
    }
    return chain;
}

static void add_track(const conversion *work, const struct aiAnimation *animation,
                      text_index *channels, int node, scene_clip *clip) {
    float *times = NULL;
    scene_track *chain = chain_of(work, animation, channels, work->nodes[node].source, &times),
                track = {.node = node};
    if (times) {
        qsort(times, arrlenu(times), sizeof *times, by_leading_float);
    }
    for (ptrdiff_t i = 0; i < arrlen(times); i++) {
        if (i > 0 && times[i] == times[i - 1]) {
            continue;
        }
        node_pose pose = pose_identity();
        for (ptrdiff_t j = arrlen(chain) - 1; j >= 0; j--) {
            pose = within(pose, track_pose(&chain[j], times[i]));
        }
        for (int j = 0; j < CURVE_COUNT; j++) {
            add_key(&track.curves[j], times[i], pose.parts[j]);
        }
    }
    if (times) {
        arrput(clip->tracks, track);
    }
    clip_free(&(scene_clip){.tracks = chain});
    arrfree(times);
}

void convert_clips(conversion *work) {
    for (unsigned i = 0; i < work->source->mNumAnimations; i++) {
        const struct aiAnimation *animation = work->source->mAnimations[i];
        scene_clip clip = {.name = format_text("%s", animation->mName.data)};
        text_index *channels = text_index_create();
        for (unsigned j = 0; j < animation->mNumChannels; j++) {
            shput(channels, animation->mChannels[j]->mNodeName.data, (int)j);
        }
        for (int node = 0; node < arrlen(work->nodes); node++) {
            add_track(work, animation, channels, node, &clip);
        }
        if (animation->mNumMorphMeshChannels > 0) {
            model_omit(work->file, OMITTED_SHAPE_CLIP, label_of("clip", clip.name, (int)i));
        }
        clip_start_at_zero(&clip);
        FOR_EACH (track, clip.tracks) {
            track_complete(track, pose_identity());
        }
        arrput(work->file->content.clips, clip);
    }
}
