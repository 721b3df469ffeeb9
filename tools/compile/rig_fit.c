#include "compile/rig_fit.h"

enum { NORMALS = 512, ROUNDS = 200 };

typedef struct fitting {
    vec3s normals[NORMALS];
    vec3s missing[NORMALS]; // the light that the rig does not give yet
} fitting;

// A Fibonacci spiral, which covers the sphere evenly.
static vec3s normal_at(int i) {
    const float golden_angle = 2.39996323f;
    float y = 1 - (float)(2 * i + 1) / NORMALS, radius = sqrtf(1 - y * y);
    float angle = golden_angle * (float)i;
    return (vec3s){{radius * cosf(angle), y, radius * sinf(angle)}};
}

static float facing(const fitting *fit, int i, const scene_light *light) {
    return fmaxf(glms_vec3_dot(fit->normals[i], light->to_light), 0);
}

static void add_to_missing(fitting *fit, const scene_light *light, float sign) {
    for (int i = 0; i < NORMALS; i++) {
        fit->missing[i] =
            glms_vec3_muladds(light->color, sign * facing(fit, i, light), fit->missing[i]);
    }
}

// The best direction for the half of the sphere that it lights now, then the best colour for that.
static void refit_light(fitting *fit, scene_light *light) {
    add_to_missing(fit, light, 1);
    vec3s pull = glms_vec3_zero(), color = glms_vec3_zero();
    for (int i = 0; i < NORMALS; i++) {
        if (facing(fit, i, light) > 0) {
            float weight = glms_vec3_dot(fit->missing[i], light->color);
            pull = glms_vec3_muladds(fit->normals[i], weight, pull);
        }
    }
    if (glms_vec3_dot(pull, light->to_light) > 1e-4f) {
        light->to_light = glms_vec3_normalize(pull);
    }
    float squares = 0;
    for (int i = 0; i < NORMALS; i++) {
        float share = facing(fit, i, light);
        color = glms_vec3_muladds(fit->missing[i], share, color);
        squares += share * share;
    }
    light->color = glms_vec3_clamp(glms_vec3_divs(color, squares), 0, BRIGHTEST_LIGHT);
    add_to_missing(fit, light, -1);
}

static vec3s refit_ambient(fitting *fit, vec3s ambient) {
    vec3s better = ambient;
    for (int i = 0; i < NORMALS; i++) {
        better = glms_vec3_muladds(fit->missing[i], 1.0f / NORMALS, better);
    }
    better = glms_vec3_maxv(better, glms_vec3_zero());
    for (int i = 0; i < NORMALS; i++) {
        fit->missing[i] = glms_vec3_add(fit->missing[i], glms_vec3_sub(ambient, better));
    }
    return better;
}

fitted_rig fit_rig(const scene_light *lights) {
    fitted_rig rig = {0};
    for (ptrdiff_t i = 0; i < arrlen(lights) && i < RIG_LIGHTS; i++) {
        rig.lights[i] = lights[i];
    }
    if (arrlen(lights) <= RIG_LIGHTS) {
        return rig;
    }
    fitting fit = {0};
    for (int i = 0; i < NORMALS; i++) {
        fit.normals[i] = normal_at(i);
    }
    for (ptrdiff_t i = RIG_LIGHTS; i < arrlen(lights); i++) {
        add_to_missing(&fit, &lights[i], 1);
    }
    for (int round = 0; round < ROUNDS; round++) {
        rig.ambient = refit_ambient(&fit, rig.ambient);
        for (int i = RIG_LIGHTS - 1; i >= 0; i--) {
            refit_light(&fit, &rig.lights[i]);
        }
    }
    float squares = 0;
    for (int i = 0; i < NORMALS; i++) {
        squares += glms_vec3_max(glms_vec3_mul(fit.missing[i], fit.missing[i]));
    }
    rig.error = sqrtf(squares / NORMALS);
    return rig;
}
