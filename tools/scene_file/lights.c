#include "scene_file/lights.h"

enum { MAX_LIGHTS = 256 };

static const float DEFAULT_SPOT_ANGLE = 30;
static const float DEFAULT_INNER_SHARE = 0.75f; // of the angle

static bool check_keys_fit(const document *source, const light_keys *keys, light_type type) {
    enum { FAR = 1 << LIGHT_DIRECTIONAL, SPOT = 1 << LIGHT_SPOT, PLACED = 1 << LIGHT_POINT | SPOT };
    const struct {
        const char *key;
        int line, allowed, required;
    } rules[] = {
        {"to_light", keys->to_light.line, FAR, FAR},
        {"position", keys->position.line, PLACED, PLACED},
        {"range", keys->range.line, PLACED, 0},
        {"target", keys->target.line, SPOT, SPOT},
        {"angle", keys->angle.line, SPOT, 0},
        {"inner_angle", keys->inner_angle.line, SPOT, 0},
    };
    const char *missing = NULL;
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].line && !(rules[i].allowed & 1 << type)) {
            return document_refuse(source, rules[i].line, "a %s light has no %s; that needs %s",
                                   light_type_names[type], rules[i].key,
                                   rules[i].allowed == FAR    ? "type: directional"
                                   : rules[i].allowed == SPOT ? "type: spot"
                                                              : "type: point or type: spot");
        }
        missing =
            !missing && !rules[i].line && rules[i].required & 1 << type ? rules[i].key : missing;
    }
    return !missing || document_refuse(source, keys->line, "a %s light needs the key \"%s\"",
                                       light_type_names[type], missing);
}

static bool check_carrying(const document *source, const light_keys *keys, const scene *world) {
    if (keys->carried.value && keys->dynamic.line && !keys->dynamic.value) {
        return document_refuse(source, keys->dynamic.line, "a carried light is always dynamic");
    }
    for (ptrdiff_t i = 0; keys->carried.value && i < arrlen(world->lights); i++) {
        if (world->lights[i].carried) {
            return document_refuse(source, keys->carried.line, "the camera carries only one light");
        }
    }
    return true;
}

static bool aim_spot(const document *source, const light_keys *keys, scene_light *light) {
    light->to_light = unit_or_zero(glms_vec3_sub(light->position, keys->target.value));
    light->angle = GIVEN_OR(keys->angle, DEFAULT_SPOT_ANGLE);
    light->inner_angle = GIVEN_OR(keys->inner_angle, light->angle * DEFAULT_INNER_SHARE);
    if (glms_vec3_eq(light->to_light, 0)) {
        return document_refuse(source, keys->target.line,
                               "the light's position and target are the same point");
    }
    return light->inner_angle <= light->angle ||
           document_refuse(source, keys->inner_angle.line,
                           "inner_angle must not be greater than angle, which is %g", light->angle);
}

bool add_lights(const document *source, given_list lights, scene *world) {
    if (arrlen(lights.items) > MAX_LIGHTS) {
        return document_refuse(source, lights.items[MAX_LIGHTS]->line,
                               "over the limit of %d lights", MAX_LIGHTS);
    }
    world->uses_default_rig = lights.line == 0;
    for (ptrdiff_t i = 0; i < arrlen(lights.items); i++) {
        light_keys keys = {.line = lights.items[i]->line};
        if (!read_map(source, &light_schema, lights.items[i], &keys)) {
            return false;
        }
        scene_light light = {
            .type = (light_type)GIVEN_OR(keys.type, LIGHT_DIRECTIONAL),
            .to_light = GIVEN_OR(keys.to_light, ((vec3s){{0, 1, 0}})),
            .color = GIVEN_OR(keys.color, glms_vec3_one()),
            .position = keys.position.value,
            .range = keys.range.value,
            .dynamic = keys.dynamic.value || keys.carried.value,
            .carried = keys.carried.value,
        };
        if (!check_keys_fit(source, &keys, light.type) || !check_carrying(source, &keys, world) ||
            (light.type == LIGHT_SPOT && !aim_spot(source, &keys, &light))) {
            return false;
        }
        arrput(world->lights, light);
    }
    return true;
}

light_keys light_as_keys(const scene_light *light) {
    bool is_placed = light->type != LIGHT_DIRECTIONAL, is_spot = light->type == LIGHT_SPOT;
    // Far enough for the direction to survive rounding.
    float reach = fmaxf(1, glms_vec3_norm(light->position));
    return (light_keys){
        .type = {true, (int)light->type},
        .to_light = {!is_placed, light->to_light},
        .color = {true, light->color},
        .position = {is_placed, light->position},
        .range = {is_placed && light->range > 0, light->range},
        .target = {is_spot, glms_vec3_muladds(light->to_light, -reach, light->position)},
        .angle = {is_spot, light->angle},
        .inner_angle = {is_spot, light->inner_angle},
        .dynamic = {light->dynamic && !light->carried, true},
        .carried = {light->carried, true},
    };
}
