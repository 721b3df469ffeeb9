// Lights and cameras.
#include <assimp/camera.h>
#include <assimp/light.h>
#include <stdlib.h>

#include "import/assimp/conversion.h"

// A node outside the default scene has no index.
static void attach(conversion *work, const char *node, fixture attached) {
    const scene_light *light = &attached.light;
    if (!glms_vec3_isvalid(light->color) ||
        !isfinite(light->angle + light->inner_angle + attached.fov)) {
        model_file_refuse(work->file, 0, "a light or camera has a number that is not finite");
    }
    attached.node = shget(work->nodes_by_name, node);
    if (attached.node >= 0) {
        arrput(work->out->fixtures, attached);
    }
}

static void convert_fbx_light(conversion *work, const struct aiLight *source) {
    scene_light light = {
        .type = source->mType == aiLightSource_SPOT    ? LIGHT_SPOT
                : source->mType == aiLightSource_POINT ? LIGHT_POINT
                                                       : LIGHT_DIRECTIONAL,
        .color = {{source->mColorDiffuse.r, source->mColorDiffuse.g, source->mColorDiffuse.b}},
        .angle = glm_deg(source->mAngleOuterCone) / 2,
        .inner_angle = glm_deg(source->mAngleInnerCone) / 2,
    };
    if (light.type != LIGHT_DIRECTIONAL) { // Blender writes the power in all directions
        light.color = glms_vec3_divs(light.color, 4 * GLM_PIf);
    } else if (source->mType != aiLightSource_DIRECTIONAL) {
        report_warning(work->file->into->log, "%s: the area or volume light \"%s\" is skipped",
                       work->file->path, source->mName.data);
        return;
    }
    attach(work, source->mName.data, (fixture){.ahead = {{0, -1, 0}}, .light = light});
}

void convert_fixtures(conversion *work) {
    for (ptrdiff_t i = 0; i < arrlen(work->file->fixtures); i++) {
        char *node = format_text("%d", work->file->fixtures[i].node);
        attach(work, node, work->file->fixtures[i]);
        free(node);
    }
    if (work->file->format != FORMAT_FBX) {
        return;
    }
    for (unsigned i = 0; i < work->source->mNumLights; i++) {
        convert_fbx_light(work, work->source->mLights[i]);
    }
    for (unsigned i = 0; i < work->source->mNumCameras; i++) {
        const struct aiCamera *camera = work->source->mCameras[i];
        // From FBX, assimp 5.2 gives the whole angle, though its header says half.
        float fov = glm_deg(2 * atanf(tanf(camera->mHorizontalFOV / 2) / camera->mAspect));
        if (fov > 0 || isnan(fov)) { // the latter to be refused
            attach(work, camera->mName.data, (fixture){.ahead = {{1, 0, 0}}, .fov = fov});
        }
    }
}
