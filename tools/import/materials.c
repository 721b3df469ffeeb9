#include "import/materials.h"

#include <gtelight/highlight.h>
#include <stdlib.h>
#include <string.h>

#include "import/textures.h"
#include "scene/labels.h"

static const float FAINTEST = 1 / 255.0f;

// The exponent stops where the console's does, so that a model looks the same on both pipelines.
void set_highlight(scene_material *material, vec3s color, float exponent) {
    if (exponent > 0 && glms_vec3_max(color) >= FAINTEST) {
        material->specular = SPECULAR_BLINN;
        material->shininess =
            scene_shininess_for(SPECULAR_BLINN, fminf(exponent, GTL_MAX_SHININESS));
        material->specular_color = glms_vec3_clamp(color, 0, 1);
    }
}

// Nobody exports an invisible material.
void set_opacity(scene_material *material, float opacity) {
    material->alpha = opacity > 0 && opacity < 1 ? opacity : 1;
    material->alpha_mode = material->alpha < 1 ? ALPHA_BLEND : ALPHA_OPAQUE;
}

// Blinn-Phong matches a microfacet lobe of width a = roughness^2 at the exponent 2 / a^2 - 2. Its
// peak grows as an eighth of the exponent, since the same light goes into a smaller spot. `map` is
// the mean of the roughness map, and a metal's highlight takes the mean of the colour map.
static void set_rough_highlight(scene_material *material, const model_material *source, vec3s map,
                                vec3s color_map) {
    float metallic = glm_clamp_zo(source->metallic * map.z);
    float roughness = glm_clamp(source->roughness * map.y, 0.01f, 1);
    float exponent = 2 / powf(roughness, 4) - 2;
    float strength = fminf(1, glm_lerp(source->reflectance, 1, metallic) * exponent / 8);
    vec3s tint =
        glms_vec3_lerp(glms_vec3_one(), glms_vec3_mul(material->color, color_map), metallic);
    set_highlight(material, glms_vec3_scale(tint, strength), exponent);
}

static scene_material to_scene_material(model_file *file, const model_material *source) {
    const image_use *color = texture_for(file, source, MAP_COLOR);
    const image_use *opacity = texture_for(file, source, MAP_OPACITY);
    scene_material material = source->plain;
    material.name = format_text("%s", material.name);
    material.color = glms_vec3_clamp(material.color, 0, 1);
    material.texture = with_opacity_map(file, color, opacity);
    memcpy(material.wrap, source->mapping.wrap, sizeof material.wrap);
    material.nearest = source->mapping.nearest;
    material.emission_texture = texture_for(file, source, MAP_EMISSION)->texture;
    if (source->maps[MAP_EMISSION] != SCENE_NONE && material.emission_texture == SCENE_NONE) {
        material.emission = glms_vec3_zero(); // without its map, the whole would glow
    }
    // Alpha that is mostly partial is as likely to hold heights or gloss.
    bool has_holes = source->alpha_may_cut && color->clear_texels > color->partial_texels;
    unsigned omissions = source->omissions;
    if (material.alpha_mode == ALPHA_OPAQUE && (opacity->texture != SCENE_NONE || has_holes)) {
        material.alpha_mode = ALPHA_CUTOUT;
    } else if (material.alpha_mode == ALPHA_OPAQUE && source->alpha_may_cut) {
        omissions |= color->partial_texels ? OMITTED_ALPHA : 0;
    }
    if (opacity->texture == color->texture && material.emission_texture == SCENE_NONE) {
        omissions &= ~(unsigned)OMITTED_MAP_UVS; // there is only one image
    }
    model_omit(file, omissions, label_of("material", material.name, material.number));
    set_rough_highlight(&material, source, texture_for(file, source, MAP_ROUGHNESS)->mean,
                        color->mean);
    return material;
}

bool add_materials(model_file *file) {
    scene *world = file->into->world;
    int *places = ALLOCATE(int, arrlen(file->materials)); // among the used ones, plus one
    model_material *used = NULL;
    FOR_EACH (node, file->content.nodes) {
        FOR_EACH (part, node->parts) {
            if (!places[part->material]) {
                arrput(used, file->materials[part->material]);
                places[part->material] = (int)arrlen(used);
                if (glms_vec3_eq(arrlast(used).plain.emission, 0)) {
                    arrlast(used).maps[MAP_EMISSION] = SCENE_NONE;
                }
            }
            part->material = (int)arrlen(world->materials) + places[part->material] - 1;
        }
    }
    read_textures(file, used);
    for (ptrdiff_t i = 0; !model_failed(file) && i < arrlen(used); i++) {
        scene_material material = to_scene_material(file, &used[i]);
        arrput(world->materials, material);
    }
    arrfree(used);
    free(places);
    return !model_failed(file);
}
