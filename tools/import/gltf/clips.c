#include <stdlib.h>
#include <string.h>

#include "import/gltf/parts.h"
#include "scene/labels.h"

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
    bool fits = gltf_spend(gltf, times.count + 4 * values.count);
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
    static const char *const paths[CURVE_COUNT] = {"translation", "rotation", "scale"};
    json_t *target = GLTF_GET(channel, "target");
    int which = CURVE_COUNT;
    while (--which >= 0 && strcmp(gltf_text(target, "path"), paths[which]) != 0) {
    }
    if (which < 0) {
        model_omit(gltf->file, OMITTED_SHAPE_CLIP, "clip", clip->name,
                   (int)arrlen(gltf->file->content.clips));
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
    if (!curve->times) {
        read_curve(gltf,
                   json_array_get(GLTF_GET(animation, "samplers"),
                                  gltf_size(GLTF_GET(channel, "sampler"))),
                   which, curve);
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
        scene_clip clip = {.name =
                               format_text("%.*s", MAX_NAME_BYTES, gltf_text(animation, "name"))};
        json_array_foreach (GLTF_GET(animation, "channels"), j, channel) {
            read_channel(gltf, animation, channel, places, tracks, &clip);
        }
        file->into->log = log;
        clip_start_at_zero(&clip);
        for (ptrdiff_t k = 0; k < arrlen(clip.tracks); k++) {
            track_complete(&clip.tracks[k], rest[clip.tracks[k].node]);
        }
        if (failure.error) {
            char *label = label_of("clip", clip.name, (int)i);
            report_warning_about(log, label, "%s, so %s is skipped", failure.error, label);
            free(label);
            clip_free(&clip);
        } else {
            arrput(file->content.clips, clip);
        }
        report_free(&failure);
    }
    free(tracks);
}
