#include <stdlib.h>
#include <string.h>

#include "import/gltf/parts.h"
#include "scene/labels.h"

enum { MAX_KEYS = 16000000 }; // in the scene; any number of channels may share one array

static void read_curve(gltf_document *gltf, json_t *sampler, int which, scene_curve *curve) {
    static const gltf_role roles[CURVE_COUNT] = {ROLE_POSITION, ROLE_ROTATION, ROLE_SCALE};
    const char *between = gltf_text(sampler, "interpolation");
    gltf_array times = gltf_read_array(gltf, GLTF_GET(sampler, "input"), ROLE_TIME);
    gltf_array values = gltf_read_array(gltf, GLTF_GET(sampler, "output"), roles[which]);
    curve->between = !strcmp(between, "STEP")          ? KEYS_STEP
                     : !strcmp(between, "CUBICSPLINE") ? KEYS_CUBIC
                                                       : KEYS_LINEAR;
    if (times.count == 0 || values.count != times.count * (curve->between == KEYS_CUBIC ? 3 : 1)) {
        model_refuse(gltf->file, 0, "its times and values differ in number");
    }
    gltf->file->into->keys += values.count;
    bool fits = model_check_limit(gltf->file, gltf->file->into->keys, MAX_KEYS, "keys in clips") &&
                !model_failed(gltf->file);
    for (size_t i = 0; fits && i < times.count; i++) {
        arrput(curve->times, times.numbers[i]);
        fits = i == 0 || times.numbers[i] >= times.numbers[i - 1] ||
               model_refuse(gltf->file, 0, "its times run backward");
    }
    for (size_t i = 0; fits && i < values.count; i++) {
        arrput(curve->values, gltf_at(values, i, glms_vec4_zero()));
    }
}

// `tracks` has, for each of the model's nodes, the index of its track in the last clip that has
// one.
static void read_channel(gltf_document *gltf, json_t *animation, json_t *channel, const int *places,
                         size_t *tracks, scene_clip *clip) {
    json_t *target = GLTF_GET(channel, "target");
    int which = word_among(gltf_text(target, "path"), gltf_pose_keys);
    if (which < 0) {
        int number = (int)arrlen(gltf->file->content.clips);
        model_omit(gltf->file, OMITTED_SHAPE_CLIP, label_of("clip", clip->name, number));
        return;
    }
    json_t *index = GLTF_GET(target, "node");
    int node = gltf_element(gltf, "nodes", index) ? places[gltf_size(index)] : SCENE_NONE;
    if (node == SCENE_NONE) {
        return;
    }
    if (tracks[node] >= arrlenu(clip->tracks) || clip->tracks[tracks[node]].node != node) {
        tracks[node] = arrlenu(clip->tracks);
        arrput(clip->tracks, (scene_track){.node = node});
    }
    scene_curve *curve = &clip->tracks[tracks[node]].curves[which];
    json_t *sampler =
        json_array_get(GLTF_GET(animation, "samplers"), GLTF_SIZE(channel, "sampler"));
    if (!curve->times) {
        read_curve(gltf, sampler, which, curve);
    }
}

// A model still shows without a damaged clip, so that is only a warning.
void gltf_add_clips(gltf_document *gltf, const int *places, const node_pose *rest) {
    model_file *file = gltf->file;
    size_t *tracks = ALLOCATE(size_t, arrlen(file->content.nodes)), i, j;
    json_t *animation, *channel;
    json_array_foreach (GLTF_GET(gltf->root, "animations"), i, animation) {
        report *log = file->into->log, failure = {0};
        file->into->log = &failure;
        const char *name = gltf_text(animation, "name");
        scene_clip clip = {.name = format_text("%.*s", MAX_NAME_BYTES, name)};
        json_array_foreach (GLTF_GET(animation, "channels"), j, channel) {
            read_channel(gltf, animation, channel, places, tracks, &clip);
        }
        file->into->log = log;
        clip_start_at_zero(&clip);
        FOR_EACH (track, clip.tracks) {
            track_complete(track, rest[track->node]);
        }
        if (failure.error) {
            const char *label = model_keep(file, label_of("clip", clip.name, (int)i));
            report_warning_about(log, label, "%s, so %s is skipped", failure.error, label);
            clip_free(&clip);
        } else {
            arrput(file->content.clips, clip);
        }
        report_free(&failure);
    }
    free(tracks);
}
