// Each format's account of a material's finish.
#include <assimp/material.h>

#include "import/assimp/conversion.h"

// Blender writes a roughness r as the exponent `sharpest` * (1 - r)^2.
static float blender_roughness(float exponent, float sharpest) {
    return 1 - sqrtf(fmaxf(exponent, 0) / sharpest);
}

void convert_finish(conversion *work, const struct aiMaterial *source, const material_note *note,
                    parsed_material *parsed) {
    scene_material *material = &parsed->plain;
    finish surface = {.roughness = 1, .reflectance = PLAIN_REFLECTANCE};
    bool from_blender = note->linear_color;
    if (work->file->format == FORMAT_GLTF) {
        surface.roughness = number_or(source, AI_MATKEY_ROUGHNESS_FACTOR, 1);
        surface.metallic = number_or(source, AI_MATKEY_METALLIC_FACTOR, 1);
        struct aiString name =
            text_of(source, AI_MATKEY_TEXTURE(aiTextureType_DIFFUSE_ROUGHNESS, 0));
        parsed->roughness_image = convert_image(work, name.data, note->named_in);
    } else if (work->file->format == FORMAT_FBX && from_blender) {
        surface.roughness = blender_roughness(number_or(source, AI_MATKEY_SHININESS, 0), 100);
        surface.metallic = number_or(source, AI_MATKEY_REFLECTIVITY, 0);
    } else if (work->file->format == FORMAT_FBX) {
        struct aiColor4D color = {0};
        aiGetMaterialColor(source, AI_MATKEY_COLOR_SPECULAR, &color);
        float strength = number_or(source, AI_MATKEY_SHININESS_STRENGTH, 1);
        highlight_from_exponent(material, glms_vec3_scale(display_color(color, false), strength),
                                number_or(source, AI_MATKEY_SHININESS, 0));
    } else if (note->illumination >= MTL_HIGHLIGHT && from_blender) {
        // Ns holds the roughness, and Ks a slider that is 0.5 for a plain surface.
        surface.roughness = blender_roughness(note->exponent, 1000);
        surface.reflectance *= 2 * note->specular.x;
        surface.metallic = note->illumination == MTL_MIRROR ? 1 : 0;
    } else if (note->illumination >= MTL_HIGHLIGHT) {
        highlight_from_exponent(material, note->specular, note->exponent);
    }
    parsed->surface = surface;
}
