#include "import/highlight.h"

static const float SHARPEST = 1000; // a mirror's highlight would be too small to see
static const float FAINTEST = 1 / 255.0f;

// Blinn-Phong matches a microfacet lobe of width a = roughness^2 at the exponent 2 / a^2 - 2. Its
// peak grows as an eighth of the exponent, since the same light goes into a smaller spot.
void highlight_from_finish(scene_material *material, finish surface, vec3s base_color) {
    float metallic = glm_clamp_zo(surface.metallic);
    float exponent = fminf(2 / powf(glm_clamp(surface.roughness, 0.01f, 1), 4) - 2, SHARPEST);
    float strength = fminf(1, glm_lerp(surface.reflectance, 1, metallic) * exponent / 8);
    vec3s tint = glms_vec3_lerp(glms_vec3_one(), base_color, metallic);
    highlight_from_exponent(material, glms_vec3_scale(tint, strength), exponent);
}

void highlight_from_exponent(scene_material *material, vec3s color, float blinn_exponent) {
    if (blinn_exponent > 0 && glms_vec3_max(color) >= FAINTEST) {
        material->specular = SPECULAR_BLINN;
        material->shininess = scene_shininess_for(SPECULAR_BLINN, blinn_exponent);
        material->specular_color = glms_vec3_clamp(color, 0, 1);
    }
}
