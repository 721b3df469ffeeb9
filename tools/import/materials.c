#include "import/materials.h"

#include <stdlib.h>

#include "import/textures.h"

static const float SHARPEST = 1000; // a mirror's highlight would be too small to see
static const float FAINTEST = 1 / 255.0f;

void set_highlight(scene_material *material, vec3s color, float exponent) {
    if (exponent > 0 && glms_vec3_max(color) >= FAINTEST) {
        material->specular = SPECULAR_BLINN;
        material->shininess = scene_shininess_for(SPECULAR_BLINN, exponent);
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
    float exponent = fminf(2 / powf(roughness, 4) - 2, SHARPEST);
    float strength = fminf(1, glm_lerp(source->reflectance, 1, metallic) * exponent / 8);
    vec3s tint =
        glms_vec3_lerp(glms_vec3_one(), glms_vec3_mul(material->color, color_map), metallic);
    set_highlight(material, glms_vec3_scale(tint, strength), exponent);
}

static scene_material to_scene_material(model_textures *textures, const model_material *source) {
    const model_texture *color = texture_for(textures, source, MAP_COLOR);
    const model_texture *opacity = texture_for(textures, source, MAP_OPACITY);
    scene_material material = source->plain;
    material.name = format_text("%s", material.name);
    material.color = glms_vec3_clamp(material.color, 0, 1);
    material.texture =
        opacity->source ? with_opacity_map(textures, color, opacity) : color->texture;
    material.emission_texture = texture_for(textures, source, MAP_EMISSION)->texture;
    if (source->maps[MAP_EMISSION] != SCENE_NONE && material.emission_texture == SCENE_NONE) {
        material.emission = glms_vec3_zero(); // without its map, the whole would glow
    }
    // Alpha that is mostly partial is as likely to hold heights or gloss.
    bool has_holes = source->alpha_may_cut && color->clear_texels > color->partial_texels;
    unsigned omissions = source->omissions;
    if (material.alpha_mode == ALPHA_OPAQUE && (opacity->source || has_holes)) {
        material.alpha_mode = ALPHA_CUTOUT;
    } else if (material.alpha_mode == ALPHA_OPAQUE && source->alpha_may_cut) {
        omissions |= color->partial_texels ? 1u << OMITTED_ALPHA : 0;
    }
    for (omission_kind kind = 0; kind < OMISSION_KINDS; kind++) {
        if (omissions >> kind & 1) {
            model_omit(textures->file, kind, "material", material.name, material.number);
        }
    }
    set_rough_highlight(&material, source, texture_for(textures, source, MAP_ROUGHNESS)->mean,
                        color->mean);
    return material;
}

bool add_materials(model_file *file) {
    scene *world = file->into->world;
    int *places = ALLOCATE(int, arrlen(file->materials)); // among the used ones, plus one
    model_material *used = NULL;
    for (ptrdiff_t i = 0; i < arrlen(file->content.nodes); i++) {
        scene_part *parts = file->content.nodes[i].parts;
        FOR_EACH (part, parts) {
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
    model_textures textures = model_textures_read(file, used);
    for (ptrdiff_t i = 0; !file->into->log->error && i < arrlen(used); i++) {
        scene_material material = to_scene_material(&textures, &used[i]);
        arrput(world->materials, material);
    }
    model_textures_free(&textures);
    arrfree(used);
    free(places);
    return !file->into->log->error;
}
