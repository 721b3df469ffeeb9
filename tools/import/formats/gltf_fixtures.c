// Lights and cameras, which assimp gives without ranges, and only once however many nodes use them.
#include "import/formats/gltf_json.h"

static bool has_type(json_t *light, const char *type) {
    return gltf_text_is(light, "type", type);
}

static scene_light to_light(json_t *source) {
    scene_light light = {
        .type = has_type(source, "spot")    ? LIGHT_SPOT
                : has_type(source, "point") ? LIGHT_POINT
                                            : LIGHT_DIRECTIONAL,
        .angle = glm_deg(gltf_number(GLTF_GET(source, "spot", "outerConeAngle"), GLM_PI_4f)),
        .inner_angle = glm_deg(gltf_number(GLTF_GET(source, "spot", "innerConeAngle"), 0)),
    };
    if (light.type != LIGHT_DIRECTIONAL) {
        light.range = fmaxf(0, gltf_number(GLTF_GET(source, "range"), 0));
    }
    for (size_t i = 0; i < 3; i++) {
        light.color.raw[i] = gltf_number(json_array_get(GLTF_GET(source, "color"), i), 1) *
                             gltf_number(GLTF_GET(source, "intensity"), 1);
    }
    return light;
}

void gltf_take_fixtures(model_file *file, json_t *root) {
    json_t *lights = GLTF_GET(root, "extensions", "KHR_lights_punctual"), *node;
    size_t i;
    json_array_foreach(GLTF_GET(root, "nodes"), i, node) {
        json_t *index = GLTF_GET(node, "extensions", "KHR_lights_punctual", "light");
        json_t *light = gltf_element(lights, "lights", index);
        json_t *camera = gltf_element(root, "cameras", GLTF_GET(node, "camera"));
        float fov = glm_deg(gltf_number(GLTF_GET(camera, "perspective", "yfov"), 0));
        const vec3s ahead = {{0, 0, -1}};
        if (has_type(light, "directional") || has_type(light, "point") || has_type(light, "spot")) {
            arrput(file->fixtures, ((fixture){(int)i, ahead, .light = to_light(light)}));
        } else if (index) {
            report_warning(file->into->log,
                           "%s: a light that is missing or of an unknown type is skipped",
                           file->path);
        }
        if (fov > 0) {
            arrput(file->fixtures, ((fixture){(int)i, ahead, .fov = fov}));
        } else if (camera) {
            report_warning(file->into->log, "%s: a camera without perspective is skipped",
                           file->path);
        }
        json_object_del(node, "camera");
        json_object_del(GLTF_GET(node, "extensions"), "KHR_lights_punctual");
    }
}
